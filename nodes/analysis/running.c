// Running sums, and the steps between neighbours.
#include "analysis/analysis.h"

enum { INPUT, BIN_SIZE, OFFSET, APPEND_OFFSET, INTEGRAL_VECTOR_SIZE, KEEP_NIL };

static void integral(weft_node *node, output_builder *out) {
    bins bins = cut_input_vectors(node, INPUT, BIN_SIZE, INTEGRAL_VECTOR_SIZE);
    weft_spread offsets = weft->input(node, OFFSET), appends = weft->input(node, APPEND_OFFSET);
    if (!bins.count || !offsets.count || keeps_nil(node, KEEP_NIL))
        return;
    const double *values = binned_values(node, &bins);
    size_t width = bins.width;
    size_t total = joint_count(bins.count, joint_count(divide_up(offsets.count, width), appends.count));
    for (size_t i = 0; i < total && composing(node); i++) {
        bin bin = bin_at(&bins, i);
        size_t lead = weft_is_on(WEFT_AT(double, appends, i)) ? width : 0;
        double *sums = put_values(&out[0], lead + bin.count);
        for (size_t axis = 0; sums && axis < width; axis++) {
            double sum = WEFT_AT(double, offsets, i *width + axis);
            sums[axis] = sum;
            for (size_t j = axis; j < bin.count; j += width) {
                sum += values[bin.first + j];
                sums[lead + j] = sum;
            }
        }
        put_bin_size(&out[1], &bins, lead + bin.count);
    }
}

const weft_node_type integral_type = {
    .name = "Integral (Spreads)",
    .help = "Adds values up one by one, such as to turn widths into positions.",
    .inputs =
        WEFT_PINS(VALUES_PIN, BIN_SIZE_PIN("Input Bin Size", -1), {"Offset", "Where each bin's sum starts."},
                  {"Append Offset", "Gives the offset as well, before the first sum.", .initial = "1",
                   .flags = WEFT_TOGGLE | WEFT_UNSEEN},
                  VECTOR_SIZE_PIN, KEEP_NIL_PIN),
    .outputs =
        WEFT_PINS({"Output", "The offset, then the sum after each value."}, BIN_SIZE_OUTPUT("Output Bin Size")),
    COMPOSED(integral),
};

static void differential(weft_node *node, output_builder *out) {
    bins bins = cut_input_vectors(node, INPUT, BIN_SIZE, 2);
    const double *values = binned_values(node, &bins);
    for (size_t i = 0; i < bins.count && composing(node); i++) {
        bin bin = bin_at(&bins, i);
        size_t count = bin.count ? bin.count - bins.width : 0;
        double *steps = put_values(&out[0], count), *offset = put_values(&out[2], bins.width);
        for (size_t j = 0; steps && j < count; j++)
            steps[j] = values[bin.first + j + bins.width] - values[bin.first + j];
        for (size_t axis = 0; offset && axis < bins.width; axis++)
            offset[axis] = bin.count ? values[bin.first + axis] : 0;
        put_bin_size(&out[1], &bins, count);
    }
}

const weft_node_type differential_type = {
    .name = "Differential (Spreads)",
    .help = "Gives the step from each value to the next. Integral undoes it.",
    .inputs = WEFT_PINS(VALUES_PIN, BIN_SIZE_PIN("Input Bin Size", -1), VECTOR_SIZE_PIN),
    .outputs = WEFT_PINS({"Output", "The steps: one fewer than there are values."},
                         BIN_SIZE_OUTPUT("Output Bin Size"), {"Offset", "The first value of each bin."}),
    COMPOSED(differential),
};
