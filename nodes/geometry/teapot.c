// A teapot of four parts, each a circle that is swept along a curve.
#include "geometry/geometry.h"

#include "common/matrix.h"

#include <cglm/vec3.h>

static const float SIZE = 0.4F; // of a unit in the tables, so that it goes with the other shapes

// Where the circle's center is, and how large it is.
typedef double ring[3];

static const ring lid[] = {{0, 0.79, 0},   {0, 0.775, 0.13}, {0, 0.72, 0.16}, {0, 0.64, 0.08},
                           {0, 0.57, 0.1}, {0, 0.52, 0.33},  {0, 0.47, 0.58}, {0, 0.4, 0.66}};
static const ring body[] = {{0, 0.39, 0.62},  {0, 0.45, 0.69}, {0, 0.41, 0.76},  {0, 0.15, 0.88},
                            {0, -0.12, 0.97}, {0, -0.36, 1},   {0, -0.56, 0.92}, {0, -0.71, 0.77},
                            {0, -0.78, 0.68}, {0, -0.79, 0}};
static const ring handle[] = {{-0.74, 0.27, 0.08}, {-1.08, 0.28, 0.08}, {-1.35, 0.23, 0.08},
                              {-1.42, 0.04, 0.08}, {-1.3, -0.22, 0.08}, {-1.1, -0.38, 0.08},
                              {-0.86, -0.46, 0.08}};
static const ring spout[] = {{1.58, 0.41, 0.02}, {1.6, 0.43, 0.09},  {1.44, 0.27, 0.1},
                             {1.33, 0.03, 0.13}, {1.17, -0.2, 0.18}, {0.82, -0.31, 0.24}};

static const struct part {
    const ring *rings;
    size_t count;
    bool is_bent; // its circles lie across the curve, and not level
} parts[TEAPOT_PARTS] = {{lid, COUNT_OF(lid)},
                         {body, COUNT_OF(body)},
                         {handle, COUNT_OF(handle), true},
                         {spout, COUNT_OF(spout), true}};

static const double SMALL_STEP = 1e-3;

// Samples the Catmull-Rom spline through the rings' x (`which` is 0), y (1) or radius (2).
static double spline_at(const struct part *part, size_t which, double v) {
    double place = v * (double)(part->count - 1);
    size_t span = MIN((size_t)fmax(place, 0), part->count - 2);
    double t = place - (double)span, b = part->rings[span][which], c = part->rings[span + 1][which];
    double a = span ? part->rings[span - 1][which] : 2 * b - c;
    double d = span + 2 < part->count ? part->rings[span + 2][which] : 2 * c - b;
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static void position_at(const struct part *part, double u, double v, vec3 position) {
    double side[] = {1, 0}, radius = spline_at(part, 2, v);
    if (part->is_bent) {
        // The spout's first span is its lip, which turns back on itself.
        double ahead = fmax(v, 0.3);
        double dx = spline_at(part, 0, ahead + SMALL_STEP) - spline_at(part, 0, ahead),
               dy = spline_at(part, 1, ahead + SMALL_STEP) - spline_at(part, 1, ahead);
        side[0] = -dy / hypot(dx, dy);
        side[1] = dx / hypot(dx, dy);
    }
    for (size_t axis = 0; axis < 2; axis++)
        position[axis] = (float)(spline_at(part, axis, v) - radius * sine(u) * side[axis]);
    position[2] = (float)(radius * cosine(u));
}

surface_point teapot_point(const double *settings, size_t part, double u, double v) {
    (void)settings;
    surface_point point;
    position_at(&parts[part], u, v, point.position);
    glm_vec3_scale(point.position, SIZE, point.position);
    // The normal is sampled slightly inside the ends, where the radius can be 0.
    double inside = 0.005 + 0.99 * v;
    vec3 left, right, above, below;
    position_at(&parts[part], u - SMALL_STEP, inside, left);
    position_at(&parts[part], u + SMALL_STEP, inside, right);
    position_at(&parts[part], u, inside - SMALL_STEP, above);
    position_at(&parts[part], u, inside + SMALL_STEP, below);
    glm_vec3_sub(right, left, right);
    glm_vec3_sub(below, above, below);
    glm_vec3_crossn(right, below, point.normal);
    return point;
}
