// Places and moves points: grids, hits, attractors, limbs and paths.
#include "common/composer.h"
#include "common/vector.h"

#define GRID_PINS \
    {"Rows", "Cells from top to bottom.", .initial = "1", .flags = WEFT_INTEGER}, { \
        "Columns", "Cells from left to right.", .initial = "1", .flags = WEFT_INTEGER \
    }

INLINE double cell_count(double value) {
    return clamped(rint(value), 1, 0x1p26);
}

SLICEWISE(grid_split) {
    double index = rint(IN(0)), rows = cell_count(IN(1)), columns = cell_count(IN(2));
    double line = floor(index / columns), column = index - line * columns,
           row = line - rows * floor(line / rows);
    OUT(0) = (column + 0.5) / columns - 0.5;
    OUT(1) = 0.5 - (row + 0.5) / rows;
    OUT(2) = 1 / columns;
    OUT(3) = 1 / rows;
}

static const weft_node_type grid_split_type = {
    .name = "GridSplit (2d)",
    .help = "Gives one cell of a grid that fills the square from -0.5 to 0.5.",
    .inputs = WEFT_PINS({"Index", "Row by row from the top left, round and round.", .flags = WEFT_INTEGER},
                        GRID_PINS),
    .outputs = WEFT_PINS({"X", "The x of the cell's middle."}, {"Y", "The y of the cell's middle."},
                         {"Width", "The cell's width."}, {"Height", "The cell's height."}),
    .kernel = grid_split,
};

SLICEWISE(grid_pick) {
    double rows = cell_count(IN(2)), columns = cell_count(IN(3));
    double column = floor((IN(0) / IN(4) + 0.5) * columns), row = floor((0.5 - IN(1) / IN(5)) * rows);
    OUT(0) = column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : -1;
}

static const weft_node_type grid_pick_type = {
    .name = "GridPick (2d)",
    .help = "Tells in which cell of a grid about the origin a point lies.",
    .inputs = WEFT_PINS({"X", "The point's x."}, {"Y", "The point's y."}, GRID_PINS,
                        {"Width", "The grid's width.", .initial = "1"},
                        {"Height", "The grid's height.", .initial = "1"}),
    .outputs =
        WEFT_PINS({"Index", "Row by row from the top left; -1 outside the grid.", .flags = WEFT_INTEGER}),
    .kernel = grid_pick,
};

// Whether a point lies within the square from -0.5 to 0.5, once that is transformed and seen along z.
static bool covers(const weft_transform *quad, double x, double y) {
    vector2 across = {quad->m[0][0], quad->m[0][1]}, up = {quad->m[1][0], quad->m[1][1]};
    vector2 offset = {x - quad->m[3][0], y - quad->m[3][1]};
    double half_area = fabs(across.x * up.y - across.y * up.x) / 2;
    return fabs(offset.x * up.y - offset.y * up.x) < half_area &&
           fabs(across.x * offset.y - across.y * offset.x) < half_area;
}

static void hit_test(weft_node *node, output_builder *out) {
    enum { POINT_ID, OBJECT_ID, POINT_HIT, OBJECT_HIT };
    weft_spread quads = weft->input(node, 0), points = weft->input(node, 1);
    double *quads_hit = put_values(&out[OBJECT_HIT], quads.count);
    if (quads_hit)
        memset(quads_hit, 0, quads.count * sizeof *quads_hit);
    count_work(node, weft->slices(node, 1) * quads.count);
    for (size_t point = 0; 2 * point < points.count && composing(node); point++) {
        double x = WEFT_AT(double, points, 2 * point), y = WEFT_AT(double, points, 2 * point + 1);
        bool hits = false;
        for (size_t quad = 0; quads_hit && quad < quads.count; quad++) {
            if (covers(&WEFT_AT(weft_transform, quads, quad), x, y)) {
                put_value(&out[POINT_ID], (double)point);
                put_value(&out[OBJECT_ID], (double)quad);
                quads_hit[quad] = hits = true;
            }
        }
        put_value(&out[POINT_HIT], hits);
    }
}

static const weft_node_type hit_test_type = {
    .name = "HitTest (2d Quad)",
    .help = "Tells which points lie on which quads, as for buttons under the mouse.",
    .inputs =
        WEFT_PINS({"Transform In", "Places each quad, as it would place one to be drawn.", WEFT_TRANSFORM},
                  {"PointsXY", "The points.", .width = 2}),
    .outputs = WEFT_PINS({"Point Id", "For each hit, the index of its point.", .flags = WEFT_INTEGER},
                         {"Object Id", "For each hit, the index of its quad.", .flags = WEFT_INTEGER},
                         {"Point Hit", "For each point, 1 if it lies on any quad.", .flags = WEFT_TOGGLE},
                         {"Object Hit", "For each quad, 1 if any point lies on it.", .flags = WEFT_TOGGLE}),
    COMPOSED(hit_test),
};

// ---- Attractors --------------------------------------------------------------------------------------------

// Every point is measured against every attractor; past this many pairs a frame would take many seconds.
#define MAX_PAIRS 0x1p30

// A slice of a WEFT_WHOLE input.
INLINE double value_at(const weft_run *run, size_t pin, size_t index) {
    const weft_spread *values = run->in[pin];
    return values->count ? WEFT_AT(double, *values, index) : 0;
}

#define FORCE_PINS(radius) \
    {"Attractor Strength", "Scales the shift.", .initial = "1", .flags = WEFT_WHOLE}, \
        {"Attractor Power", "Above 1 it pulls, below 1 it pushes.", .initial = "1", .flags = WEFT_WHOLE}, { \
        "Attractor Radius", "Points further away stay where they are.", .initial = (radius), \
                                                                        .flags = WEFT_WHOLE \
    }

// How far an attractor moves a point, as a fraction of the distance between them. `pin` is the first of
// FORCE_PINS.
INLINE double shift(const weft_run *run, size_t pin, size_t attractor, double squared_distance) {
    double radius = value_at(run, pin + 2, attractor);
    if (!(squared_distance > 0 && squared_distance < radius * fabs(radius)))
        return 0;
    double power = value_at(run, pin + 1, attractor);
    return value_at(run, pin, attractor) * (pow(sqrt(squared_distance) / radius, power - 1) - 1);
}

// The larger of `position_count` and the slice counts of the three FORCE_PINS from `pin` on; 0 if any is 0.
static size_t attractor_count(weft_node *node, size_t position_count, size_t pin) {
    for (size_t force = pin; force < pin + 3 && position_count; force++)
        position_count = weft->slices(node, force) ? MAX(position_count, weft->slices(node, force)) : 0;
    return position_count;
}

typedef struct attraction {
    size_t attractors, dimensions;
} attraction;

static void attract(weft_node *node, size_t count, attraction wanted) {
    if ((double)count * (double)wanted.attractors * (double)wanted.dimensions > MAX_PAIRS) {
        weft->fail(node, WEFT_RUNTIME, "%zu slices and %zu attractors are too many to pair up", count,
                   wanted.attractors);
        count = 0;
    }
    *(attraction *)node->state = wanted;
    weft->generate(node, count);
}

static void update_2d(weft_node *node) {
    size_t xs = weft->slices(node, 2), ys = weft->slices(node, 3);
    attract(node, weft->spread_max(node),
            (attraction){attractor_count(node, xs && ys ? MAX(xs, ys) : 0, 4), 1});
}

SLICEWISE(attract_2d) {
    const attraction *attraction = run->node->state;
    vector2 point = {IN(0), IN(1)};
    for (size_t k = 0; k < attraction->attractors; k++) {
        double x = IN(0) - value_at(run, 2, k), y = IN(1) - value_at(run, 3, k);
        double factor = shift(run, 4, k, x * x + y * y);
        point = (vector2){point.x + x * factor, point.y + y * factor};
    }
    OUT(0) = point.x;
    OUT(1) = point.y;
}

static const weft_node_type attractor_2d_type = {
    .name = "Attractor (2d)",
    .help = "Draws points in the plane towards attractors, or drives them away.",
    .inputs = WEFT_PINS({"X", "The point's x."}, {"Y", "The point's y."},
                        {"Attractor X", "The x of each attractor.", .flags = WEFT_WHOLE},
                        {"Attractor Y", "The y of each attractor.", .flags = WEFT_WHOLE}, FORCE_PINS("0.1")),
    .outputs = WEFT_PINS({"Output X", "The new x."}, {"Output Y", "The new y."}),
    .update = update_2d,
    .kernel = attract_2d,
    .state_size = sizeof(attraction),
};

static void update_any(weft_node *node) {
    size_t wanted = to_count(first_value(node, 5)), size = MAX(wanted, 1);
    size_t position_count = (weft->slices(node, 1) + size - 1) / size;
    size_t points = (weft->slices(node, 0) + size - 1) / size;
    attract(node, points * size, (attraction){attractor_count(node, position_count, 2), size});
}

// A slice is one coordinate.
SLICEWISE(attract_any) {
    const attraction *attraction = run->node->state;
    size_t size = attraction->dimensions, own_axis = (run->first + i) % size, start = run->first + i - own_axis;
    double own = value_at(run, 0, start + own_axis), moved = own;
    for (size_t k = 0; k < attraction->attractors; k++) {
        double squared = 0;
        for (size_t axis = 0; axis < size; axis++) {
            double gap = value_at(run, 0, start + axis) - value_at(run, 1, k * size + axis);
            squared += gap * gap;
        }
        moved += (own - value_at(run, 1, k * size + own_axis)) * shift(run, 2, k, squared);
    }
    OUT(0) = moved;
}

static const weft_node_type attractor_type = {
    .name = "Attractor (Value)",
    .help = "Draws points of any number of coordinates towards attractors, or drives them away.",
    .inputs = WEFT_PINS({"Input", "The points.", .flags = WEFT_WHOLE},
                        {"Attractor", "The attractors' places.", .flags = WEFT_WHOLE}, FORCE_PINS("1"),
                        {"Vector Size", "Coordinates to a point.", .initial = "1",
                         .flags = WEFT_WHOLE | WEFT_INTEGER, .minimum = 1, .maximum = 4}),
    .outputs = WEFT_PINS({"Output", "The moved points."}),
    .update = update_any,
    .kernel = attract_any,
    .state_size = sizeof(attraction),
};

// ---- Limbs and paths ---------------------------------------------------------------------------------------

SLICEWISE(bend_knee) {
    double thigh = fabs(IN(0)), shin = IN(1), reach = length3((vector3){IN(2), IN(3)});
    vector3 forward = reach > 0 ? unit3((vector3){IN(2), IN(3)}) : (vector3){1, 0};
    double along =
        reach > 0 ? clamped((thigh * thigh - shin * shin + reach * reach) / (2 * reach), -thigh, thigh) : 0;
    double aside = sqrt(thigh * thigh - along * along);
    OUT(0) = along * forward.x - aside * forward.y;
    OUT(1) = along * forward.y + aside * forward.x;
    OUT(2) = along * forward.x + aside * forward.y;
    OUT(3) = along * forward.y - aside * forward.x;
}

static const weft_node_type knee_type = {
    .name = "InverseKinematics (2d 2Bone)",
    .help = "Finds the knee of a leg that starts at the origin; a foot out of reach straightens the leg.",
    .inputs = WEFT_PINS({"Length Bone1", "From the hip to the knee.", .initial = "1"},
                        {"Length Bone2", "From the knee to the foot.", .initial = "1"},
                        {"Foot X", "The foot's x."}, {"Foot Y", "The foot's y."}),
    .outputs = WEFT_PINS({"Knee1 X", "The x of a knee that bends to the left."}, {"Knee1 Y", "Its y."},
                         {"Knee2 X", "The x of a knee that bends to the right."}, {"Knee2 Y", "Its y."}),
    .kernel = bend_knee,
};

SLICEWISE(triad) {
    vector3 velocity = IN_AS(vector3, 1), upwards = cross3(velocity, IN_AS(vector3, 2));
    vector3 tangent = unit3(velocity), up = unit3(upwards);
    double speed = length3(velocity);
    OUT_AS(vector3, 0) = tangent;
    OUT_AS(vector3, 1) = up;
    OUT_AS(vector3, 2) = cross3(up, tangent);
    OUT(3) = speed > 0 ? length3(upwards) / (speed * speed * speed) : 0;
}

static const weft_node_type triad_type = {
    .name = "MovingTriad (3d Vector)",
    .help = "Gives three axes that travel with a point along its path.",
    .inputs = WEFT_PINS({"Position XYZ", "The point; only its slice count matters.", .width = 3},
                        {"Velocity XYZ", "How it moves.", .initial = "[0, 0, 1]", .width = 3},
                        {"Acceleration XYZ", "How its velocity changes.", .initial = "[1, 0, 0]", .width = 3}),
    .outputs =
        WEFT_PINS({"Tangent XYZ", "Along the path.", .width = 3},
                  {"Up XYZ", "At right angles to the bend; 0 where the path is straight.", .width = 3},
                  {"Normal XYZ", "Into the bend.", .width = 3}, {"Curvature", "1 over the bend's radius."}),
    .kernel = triad,
};

// The point of the box's diagonal that is nearest, as a fraction of it.
static double along_diagonal(const double *point, const double *low, const double *high) {
    double product = 0, square = 0;
    for (size_t k = 0; k < 3; k++) {
        product += (point[k] - low[k]) * (high[k] - low[k]);
        square += (high[k] - low[k]) * (high[k] - low[k]);
    }
    return clamped(product / square, 0, 1);
}

SLICEWISE(clamp_to_box) {
    enum { AXES, CENTER, DIAGONAL };
    const double *point = (const double *)run->in[0] + 3 * i, *low = (const double *)run->in[1] + 3 * i,
                 *high = (const double *)run->in[2] + 3 * i;
    double along = ENTRY(3) == DIAGONAL ? along_diagonal(point, low, high) : 0.5, goal[3], inside[3], reach = 1;
    for (size_t k = 0; k < 3; k++) {
        goal[k] = mix(low[k], high[k], along);
        inside[k] = clamped(point[k], fmin(low[k], high[k]), fmax(low[k], high[k]));
        if (inside[k] != point[k])
            reach = fmin(reach, (inside[k] - goal[k]) / (point[k] - goal[k]));
    }
    for (size_t k = 0; k < 3; k++)
        ((double *)run->out[0])[3 * i + k] = ENTRY(3) == AXES ? inside[k] : mix(goal[k], point[k], reach);
}

static const weft_node_type clamp_type = {
    .name = "Clamp (3d)",
    .help = "Brings points that are outside a box onto its surface.",
    .inputs =
        WEFT_PINS({"Input XYZ", "The points.", .width = 3}, {"Min XYZ", "One corner of the box.", .width = 3},
                  {"Max XYZ", "The opposite one.", .initial = "[1, 1, 1]", .width = 3},
                  {"Direction", "Along each axis by itself, or straight towards the box's center or diagonal.",
                   WEFT_ENUM, .entries = WEFT_ENTRIES("Axes", "Center", "Diagonal")}),
    .outputs = WEFT_PINS({"Output XYZ", "The points, all within the box.", .width = 3}),
    .kernel = clamp_to_box,
};

WEFT_PLUGIN(&clamp_type, &grid_split_type, &grid_pick_type, &hit_test_type, &attractor_2d_type, &attractor_type,
            &knee_type, &triad_type);
