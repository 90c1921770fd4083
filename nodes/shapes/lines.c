// Layers of strokes, which are as many pixels wide near and far. See shaders/.parts/Strokes.fx.
#include "shapes/shapes.h"

#include "common/billboard.h"
#include "common/bins.h"
#include "common/quads.h"

typedef struct stroke {
    float from[4], to[4];
    weft_color color;
    float width[4]; // then the two halves of a dash pattern, as bits that are set for gaps, and their length
} stroke;

typedef struct lines {
    composer_state composer; // for cutting bins
    quads quads;
} lines;

static stroke make_stroke(const weft_transform *transform, const double *from, const double *to,
                          weft_color color, double width) {
    stroke made = {.color = color, .width = {width}};
    apply_transform(transform, from[0], from[1], from[2], 1, made.from);
    apply_transform(transform, to[0], to[1], to[2], 1, made.to);
    return made;
}

// NULL if there is nothing to write.
static stroke *renew(weft_node *node, size_t count) {
    quads *quads = &((lines *)node->state)->quads;
    if (count && is_billboard(weft->input(node, TRANSFORM).slices)) {
        weft->fail(node, WEFT_BAD_VALUE, "Transform: lines take no Billboard; use FaceCamera");
        count = 0;
    }
    stroke *strokes = quads_reset(node, quads, ".parts/Strokes.fx", count);
    if (strokes)
        quads->space = space_of(weft->input(node, TRANSFORM).slices);
    return strokes;
}

static void draw(weft_node *node, const weft_scene *scene) {
    quads_draw(node, &((lines *)node->state)->quads, scene, RENDER_STATE);
}

static void destroy(weft_node *node) {
    composer_destroy(node);
    quads_free(&((lines *)node->state)->quads);
}

// The rest of a type's description, given the inputs that follow Transform.
#define STROKES(update_strokes, ...) \
    .inputs = \
        WEFT_PINS({"Render State", "Blending and depth, the same for all slices.", WEFT_RENDER_STATE, \
                   .flags = WEFT_WHOLE}, \
                  {"Transform", "Places each slice.", WEFT_TRANSFORM}, __VA_ARGS__, \
                  {"Enabled", "Slices that are off are not drawn.", .initial = "1", .flags = WEFT_TOGGLE}), \
    .outputs = LAYER_OUTPUT, .update = (update_strokes), .draw = draw, .destroy = destroy, \
    .state_size = sizeof(lines)
#define PEN \
    {"Color", "Of each line.", WEFT_COLOR}, { \
        "Width", "Of each line, in pixels.", .initial = "1", .maximum = 16 \
    }

enum { FROM = TRANSFORM + 1, TO, COLOR, WIDTH, FROM_TO_ENABLED };

WEFT_VECTORIZED static void write_pairs(const weft_run *run) {
    const weft_transform *transforms = run->in[TRANSFORM];
    const double *from = run->in[FROM], *to = run->in[TO], *widths = run->in[WIDTH],
                 *enabled = run->in[FROM_TO_ENABLED];
    const weft_color *colors = run->in[COLOR];
    stroke *strokes = (stroke *)run->state + run->first;
    for (size_t i = 0; i < run->count; i++)
        strokes[i] = make_stroke(&transforms[i], from + 3 * i, to + 3 * i, colors[i],
                                 weft_is_on(enabled[i]) ? widths[i] : 0);
}

static void update_pairs(weft_node *node) {
    size_t count = weft->spread_max(node);
    stroke *strokes = renew(node, count);
    if (strokes)
        weft->stream(node, count, write_pairs, strokes);
}

const weft_node_type from_to_type = {
    .name = "Line (Layer FromTo)",
    .help = "Draws a straight line for each pair of points.",
    STROKES(update_pairs, {"From XYZ", "Where each starts.", .initial = "[-0.5, 0, 0]", .width = 3},
            {"To XYZ", "Where each ends.", .initial = "[0.5, 0, 0]", .width = 3}, PEN),
};

enum { VERTICES = FROM, BIN_SIZE, CLOSED = WIDTH + 1, PATTERN, PATTERN_SCALE, LINE_ENABLED };

static bool is_on_at(weft_node *node, size_t pin, size_t slice) {
    return weft_is_on(WEFT_AT(double, weft->input(node, pin), slice));
}

static size_t count_strokes(weft_node *node, const bins *bins, size_t line) {
    size_t points = bin_at(bins, line).count / 3;
    return points < 2 || !is_on_at(node, LINE_ENABLED, line)
               ? 0
               : points - 1 + (points > 2 && is_on_at(node, CLOSED, line));
}

static uint32_t read_gaps(weft_node *node) {
    uint32_t gaps = 0;
    for (size_t i = 0; i < 32 && weft->input(node, PATTERN).count; i++)
        gaps |= (uint32_t)!is_on_at(node, PATTERN, i) << i;
    return gaps;
}

static stroke *write_line(weft_node *node, const bins *bins, size_t line, uint32_t gaps, stroke *next) {
    bin bin = bin_at(bins, line);
    weft_transform transform = transform_at(node, TRANSFORM, line);
    weft_color color = WEFT_AT(weft_color, weft->input(node, COLOR), line);
    double width = WEFT_AT(double, weft->input(node, WIDTH), line);
    for (size_t i = 0, count = count_strokes(node, bins, line); i < count; i++) {
        size_t from = bin.first + 3 * i, to = 3 * i + 3 < bin.count ? from + 3 : bin.first;
        double ends[2][3];
        for (size_t axis = 0; axis < 3; axis++) {
            ends[0][axis] = WEFT_AT(double, bins->spread, from + axis);
            ends[1][axis] = WEFT_AT(double, bins->spread, to + axis);
        }
        stroke made = make_stroke(&transform, ends[0], ends[1], color, width);
        made.width[1] = (float)(gaps & 0xFFFF);
        made.width[2] = (float)(gaps >> 16);
        made.width[3] = (float)WEFT_AT(double, weft->input(node, PATTERN_SCALE), line);
        *next++ = made;
    }
    return next;
}

static void update_lines(weft_node *node) {
    // Reuses the scratch memory of the last run, as `compose` would. That is not called, as it would overwrite
    // the Layer output.
    composer_state *composer = node->state;
    *composer = (composer_state){.scratch = composer->scratch};
    bins bins = cut_vectors(node, weft->input(node, VERTICES), weft->input(node, BIN_SIZE), 3);
    size_t count = joint_count(bins.count, weft->spread_max(node)), total = 0;
    for (size_t line = 0; line < count; line++)
        total += count_strokes(node, &bins, line);
    stroke *next = renew(node, total);
    uint32_t gaps = read_gaps(node);
    for (size_t line = 0; next && line < count; line++)
        next = write_line(node, &bins, line, gaps, next);
}

const weft_node_type line_type = {
    .name = "Line (Layer)",
    .help = "Draws a line through the points of each bin.",
    STROKES(
        update_lines,
        {"VerticesXYZ", "The points.", .initial = "[-0.5, 0, 0, 0.5, 0, 0]", .width = 3, .flags = WEFT_WHOLE},
        BIN_SIZE_PIN("BinSize", -1), PEN, {"Closed", "Joins a line's end to its start.", .flags = WEFT_TOGGLE},
        {"Pattern", "Dashes: up to 32 steps that are drawn or not. It starts anew at each point.",
         .initial = "1", .flags = WEFT_TOGGLE | WEFT_WHOLE},
        {"PatternScale", "The pixels in a step of the pattern.", .initial = "1", .maximum = 16}),
};

enum { SHOW_AXIS = TRANSFORM + 1, SHOW_GRID, SHOW_LABELS, GUIDE_ENABLED };
enum { GRID_REACH = 10, MAX_GUIDE_STROKES = 2 * (2 * GRID_REACH + 1) + 3 * (7 + 3) };

// No stroke lies on another, as the two would flicker in a depth buffer.
static stroke *write_grid(const weft_transform *transform, bool has_axes, stroke *next) {
    static const weft_color gray = {0.5F, 0.5F, 0.5F, 0.4F};
    for (int i = -GRID_REACH; i <= GRID_REACH; i++) {
        if (i == 0 && has_axes)
            continue;
        *next++ = make_stroke(transform, (double[]){i, 0, -GRID_REACH}, (double[]){i, 0, GRID_REACH}, gray, 1);
        *next++ = make_stroke(transform, (double[]){-GRID_REACH, 0, i}, (double[]){GRID_REACH, 0, i}, gray, 1);
    }
    return next;
}

static weft_color axis_color(size_t axis, float alpha) {
    static const weft_color colors[] = {{1, 0.2F, 0.2F}, {0.2F, 0.9F, 0.2F}, {0.3F, 0.45F, 1}};
    return (weft_color){colors[axis].r, colors[axis].g, colors[axis].b, alpha};
}

static stroke *write_axis(const weft_transform *transform, size_t axis, stroke *next) {
    double from[3] = {0}, to[3] = {0}, tip[3] = {0};
    from[axis] = -GRID_REACH, to[axis] = GRID_REACH, tip[axis] = 1;
    *next++ = make_stroke(transform, from, (double[3]){0}, axis_color(axis, 0.4F), 1);
    *next++ = make_stroke(transform, tip, to, axis_color(axis, 0.4F), 1);
    *next++ = make_stroke(transform, (double[3]){0}, tip, axis_color(axis, 1), 2);
    for (size_t barb = 0; barb < 4; barb++) {
        double end[3] = {0};
        end[axis] = 0.9;
        end[(axis + 1 + barb / 2) % 3] = barb % 2 ? 0.03 : -0.03;
        *next++ = make_stroke(transform, tip, end, axis_color(axis, 1), 2);
    }
    return next;
}

static stroke *write_label(const weft_transform *transform, size_t axis, stroke *next) {
    // The strokes of X, Y and Z, each from one point of the square from -1 to 1 to another.
    static const double letters[3][3][4] = {{{-1, 1, 1, -1}, {-1, -1, 0, 0}, {0, 0, 1, 1}},
                                            {{-1, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 0, -1}},
                                            {{-1, 1, 1, 1}, {1, 1, -1, -1}, {-1, -1, 1, -1}}};
    weft_transform placed = matrix_2d(0.03F, 0.04F, 0, 0);
    placed.m[3][axis] = 1.1F;
    placed = matrix_product(placed, *transform);
    for (size_t i = 0; i < 3; i++) {
        const double *ends = letters[axis][i];
        *next++ = make_stroke(&placed, (double[]){ends[0], ends[1], 0}, (double[]){ends[2], ends[3], 0},
                              axis_color(axis, 1), 1.5);
    }
    return next;
}

static void update_guides(weft_node *node) {
    size_t count = weft->spread_max(node);
    stroke *strokes = renew(node, count * MAX_GUIDE_STROKES), *next = strokes;
    if (!strokes)
        return;
    for (size_t i = 0; i < count; i++) {
        weft_transform transform = transform_at(node, TRANSFORM, i);
        if (!is_on_at(node, GUIDE_ENABLED, i))
            continue;
        if (is_on_at(node, SHOW_GRID, i))
            next = write_grid(&transform, is_on_at(node, SHOW_AXIS, i), next);
        for (size_t axis = 0; axis < 3 && is_on_at(node, SHOW_AXIS, i); axis++)
            next = write_axis(&transform, axis, next);
        for (size_t axis = 0; axis < 3 && is_on_at(node, SHOW_LABELS, i); axis++)
            next = write_label(&transform, axis, next);
    }
    ((lines *)node->state)->quads.count = next - strokes;
}

#define SHOW(name, help) \
    { "Show " name, help, .initial = "1", .flags = WEFT_TOGGLE }

const weft_node_type axis_and_grid_type = {
    .name = "AxisAndGrid (Layer)",
    .help = "Draws the axes and a floor, to find your way in space.",
    STROKES(update_guides, SHOW("Axis", "Arrows of length 1: x is red, y green and z blue."),
            SHOW("Grid", "20 by 20 squares of size 1, at y = 0."),
            SHOW("Labels", "The letters at the arrows' tips.")),
};
