// All combinations of the slices of several spreads. Each output goes with the input of the same index.
#include "common/composer.h"
#include "spreads/spreads.h"

WEFT_VECTORIZED static void cross(const weft_run *run) {
    size_t repeats = 1;
    for (size_t axis = 0; axis < run->node->output_count; axis++) {
        weft_spread input = *(const weft_spread *)run->in[axis];
        double *output = run->out[axis];
        if (repeats == 1)
            weft->copy(output, input, run->first, run->count);
        for (size_t i = 0; repeats > 1 && i < run->count;) {
            size_t at = run->first + i, end = MIN(run->count, i + repeats - at % repeats);
            for (double value = WEFT_AT(double, input, at / repeats); i < end; i++)
                output[i] = value;
        }
        repeats *= input.count;
    }
}

static void cross_all(weft_node *node) {
    double count = 1;
    for (size_t axis = 0; axis < node->output_count; axis++)
        count *= (double)weft->slices(node, axis);
    weft->generate(node, to_count(count));
}

enum { X, Y, UPPER, LOWER, EQUAL };

static bool includes(weft_node *node, size_t pin) {
    return weft_is_on(first_value(node, pin));
}

static void put_row(output_builder *out, weft_spread xs, size_t first, size_t end, weft_spread ys, size_t row) {
    put_slices(&out[X], xs, first, end - first);
    ys.slices = weft_slice(ys, row);
    ys.count = 1;
    put_slices(&out[Y], ys, 0, end - first);
}

static void cross_some(weft_node *node, output_builder *out) {
    weft_spread xs = weft->input(node, X), ys = weft->input(node, Y);
    bool upper = includes(node, UPPER), lower = includes(node, LOWER), equal = includes(node, EQUAL);
    for (size_t row = 0; row < ys.count && composing(node); row++) {
        size_t diagonal = MIN(row, xs.count), beyond = MIN(row + 1, xs.count);
        put_row(out, xs, lower ? 0 : diagonal, equal ? beyond : diagonal, ys, row);
        put_row(out, xs, beyond, upper ? xs.count : beyond, ys, row);
    }
}

static void cross_2d(weft_node *node) {
    if (includes(node, UPPER) && includes(node, LOWER) && includes(node, EQUAL))
        cross_all(node);
    else
        compose(node, cross_some);
}

#define AXIS_INPUTS \
    {"X In", "The values that change fastest.", .flags = WEFT_WHOLE}, { \
        "Y In", "Each of these comes with all of X In.", .flags = WEFT_WHOLE \
    }
#define AXIS_OUTPUTS \
    {"X Out", "The x of each combination."}, { \
        "Y Out", "The y of each combination." \
    }
#define INCLUDE_PIN(name, help) \
    { "Include " name, help, .initial = "1", .flags = WEFT_WHOLE | WEFT_TOGGLE | WEFT_UNSEEN }

const weft_node_type cross_2d_type = {
    .name = "Cross (2d)",
    .help = "Pairs each x with each y, which makes a grid.",
    .inputs = WEFT_PINS(AXIS_INPUTS, INCLUDE_PIN("Upper", "Keeps the pairs whose x has the higher index."),
                        INCLUDE_PIN("Lower", "Keeps the pairs whose x has the lower index."),
                        INCLUDE_PIN("Equal", "Keeps the pairs whose x and y have the same index.")),
    .outputs = WEFT_PINS(AXIS_OUTPUTS),
    .update = cross_2d,
    .kernel = cross,
    COMPOSER_STATE,
};

const weft_node_type cross_3d_type = {
    .name = "Cross (3d)",
    .help = "Combines each x with each y and each z, which makes a lattice.",
    .inputs =
        WEFT_PINS(AXIS_INPUTS, {"Z In", "Each of these comes with all pairs of x and y.", .flags = WEFT_WHOLE}),
    .outputs = WEFT_PINS(AXIS_OUTPUTS, {"Z Out", "The z of each combination."}),
    .update = cross_all,
    .kernel = cross,
};
