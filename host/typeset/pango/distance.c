// FreeType can do this too, but it is many times slower and gives only eight bits, which show in large letters.
#include "typeset/pango/distance.h"

#include <glib.h>
#include <math.h>
#include <weft/text.h>

enum { UNITS_IN_TEXEL = 64, MAX_EDGES = 1 << 14, MAX_PIECES = 64 };
static const float TEXELS_IN_PIECE = 1.5F, BESIDE = 0.05F;

// In the picture, where the middles of the texels are at whole numbers.
typedef struct point {
    float x, y;
} point;

typedef struct edge {
    point from, to;
} edge;

// An outline as short straight edges.
typedef struct polygon {
    frame frame;
    point pen;
    size_t count;
    edge edges[MAX_EDGES];
} polygon;

frame frame_outline(const FT_Outline *outline) {
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    int left = (int)floor((double)box.xMin / UNITS_IN_TEXEL),
        right = (int)ceil((double)box.xMax / UNITS_IN_TEXEL);
    int bottom = (int)floor((double)box.yMin / UNITS_IN_TEXEL),
        top = (int)ceil((double)box.yMax / UNITS_IN_TEXEL);
    return (frame){left - WEFT_GLYPH_REACH, top + WEFT_GLYPH_REACH, right - left + 2 * WEFT_GLYPH_REACH,
                   top - bottom + 2 * WEFT_GLYPH_REACH};
}

static point to_point(const polygon *polygon, const FT_Vector *vector) {
    return (point){(float)vector->x / UNITS_IN_TEXEL - (float)polygon->frame.left - 0.5F,
                   (float)polygon->frame.top - (float)vector->y / UNITS_IN_TEXEL - 0.5F};
}

static point between(point a, point b, float t) {
    return (point){a.x * (1 - t) + b.x * t, a.y * (1 - t) + b.y * t};
}

// A Bézier curve from the pen through these further points.
static int add_curve(polygon *polygon, const FT_Vector *const *vectors, size_t degree) {
    point controls[4] = {polygon->pen};
    float length = 0;
    for (size_t i = 0; i < degree; i++) {
        controls[i + 1] = to_point(polygon, vectors[i]);
        length += hypotf(controls[i + 1].x - controls[i].x, controls[i + 1].y - controls[i].y);
    }
    int pieces = (int)fminf(ceilf(length / TEXELS_IN_PIECE), MAX_PIECES);
    for (int piece = 1; piece <= pieces && polygon->count < MAX_EDGES; piece++) {
        point mixed[4] = {controls[0], controls[1], controls[2], controls[3]};
        for (size_t level = degree; level > 0; level--)
            for (size_t i = 0; i < level; i++)
                mixed[i] = between(mixed[i], mixed[i + 1], (float)piece / (float)pieces);
        polygon->edges[polygon->count++] = (edge){polygon->pen, mixed[0]};
        polygon->pen = mixed[0];
    }
    return 0;
}

static int move_to(const FT_Vector *to, void *user) {
    ((polygon *)user)->pen = to_point(user, to);
    return 0;
}

static int line_to(const FT_Vector *to, void *user) {
    return add_curve(user, &to, 1);
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *user) {
    return add_curve(user, (const FT_Vector *[]){control, to}, 2);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *user) {
    return add_curve(user, (const FT_Vector *[]){first, second, to}, 3);
}

// 1 or -1 if the edge goes down or up through a height, and then also where.
static int crossing(edge edge, float y, float *x) {
    int direction = (edge.from.y <= y) - (edge.to.y <= y);
    if (direction)
        *x = edge.from.x + (y - edge.from.y) / (edge.to.y - edge.from.y) * (edge.to.x - edge.from.x);
    return direction;
}

static bool is_inside(const polygon *polygon, point point) {
    int winding = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        float x = 0;
        int direction = crossing(polygon->edges[i], point.y, &x);
        winding += x < point.x ? direction : 0;
    }
    return winding;
}

// Where a letter's strokes overlap, edges lie within it.
static bool is_on_outline(const polygon *polygon, edge edge) {
    point middle = between(edge.from, edge.to, 0.5F);
    float dx = edge.to.x - edge.from.x, dy = edge.to.y - edge.from.y, length = hypotf(dx, dy);
    return length > 0 &&
           !(is_inside(polygon, (point){middle.x - dy / length * BESIDE, middle.y + dx / length * BESIDE}) &&
             is_inside(polygon, (point){middle.x + dy / length * BESIDE, middle.y - dx / length * BESIDE}));
}

// Lowers the squared distances of the texels near an edge.
static void apply_edge(float *squares, frame frame, edge edge) {
    float dx = edge.to.x - edge.from.x, dy = edge.to.y - edge.from.y, scale = 1 / (dx * dx + dy * dy);
    int left = MAX((int)fminf(edge.from.x, edge.to.x) - WEFT_GLYPH_REACH, 0),
        top = MAX((int)fminf(edge.from.y, edge.to.y) - WEFT_GLYPH_REACH, 0);
    int right = MIN((int)fmaxf(edge.from.x, edge.to.x) + WEFT_GLYPH_REACH + 1, frame.width),
        bottom = MIN((int)fmaxf(edge.from.y, edge.to.y) + WEFT_GLYPH_REACH + 1, frame.height);
    for (int row = top; row < bottom; row++) {
        for (int column = left; column < right; column++) {
            float x = (float)column - edge.from.x, y = (float)row - edge.from.y,
                  along = (x * dx + y * dy) * scale;
            along = MIN(MAX(along, 0), 1);
            float square = (x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy),
                  *least = &squares[row * frame.width + column];
            *least = MIN(*least, square);
        }
    }
}

// Turns one row from squares to distances with a sign. `steps` is zeros before and after.
static void finish_row(const polygon *polygon, int row, float *distances, int *steps) {
    int width = polygon->frame.width;
    for (size_t i = 0; i < polygon->count; i++) {
        float x = 0;
        int direction = crossing(polygon->edges[i], (float)row, &x);
        steps[MIN((int)x + 1, width - 1)] += direction;
    }
    for (int column = 0, winding = 0; column < width; steps[column++] = 0) {
        winding += steps[column];
        distances[column] = winding ? sqrtf(distances[column]) : -sqrtf(distances[column]);
    }
}

void measure_distances(FT_Outline *outline, frame frame, float *distances) {
    g_autofree polygon *polygon = g_malloc(sizeof *polygon);
    int *steps = g_new0(int, frame.width);
    polygon->frame = frame;
    polygon->count = 0;
    FT_Outline_Decompose(outline, &(FT_Outline_Funcs){move_to, line_to, conic_to, cubic_to}, polygon);
    for (int i = 0; i < frame.width * frame.height; i++)
        distances[i] = WEFT_GLYPH_REACH * WEFT_GLYPH_REACH;
    for (size_t i = 0; i < polygon->count; i++)
        if (is_on_outline(polygon, polygon->edges[i]))
            apply_edge(distances, frame, polygon->edges[i]);
    for (int row = 0; row < frame.height; row++)
        finish_row(polygon, row, distances + row * frame.width, steps);
    g_free(steps);
}
