// Changing the order of all slices.
#include "slices/slices.h"

enum { INPUT, BIN_SIZE, VECTOR_SIZE };
enum { REVERSE = VECTOR_SIZE + 1 };
enum { PHASE = VECTOR_SIZE + 1, STEPS };

#define ORDER_INPUTS SPREAD_PIN("Input", "The slices."), BIN_SIZE_PIN("Bin Size", -1), VECTOR_SIZE_PIN
#define REORDERED_PIN \
    { "Output", "The slices in their new order.", WEFT_ANY }

static void reverse(weft_node *node, output_builder *out) {
    bins bins = cut_input_vectors(node, INPUT, BIN_SIZE, VECTOR_SIZE);
    weft_spread wanted = weft->input(node, REVERSE);
    size_t total = joint_count(bins.count, wanted.count);
    if (total == bins.count)
        output_expect(out, bins.spread, binned_count(&bins));
    for (size_t i = 0; i < total && composing(node); i++) {
        bin bin = bin_at(&bins, i);
        if (weft_is_on(WEFT_AT(double, wanted, i)))
            for (size_t end = bin.count; end > 0; end -= bins.width)
                put_slices(out, bins.spread, bin.first + end - bins.width, bins.width);
        else
            put_bin(out, &bins, bin);
    }
}

const weft_node_type reverse_type = {
    .name = "Reverse (Spreads)",
    .help = "Turns a spread, or each bin, back to front.",
    .inputs = WEFT_PINS(ORDER_INPUTS,
                        {"Reverse", "Off leaves a bin as it is.", .initial = "1", .flags = WEFT_TOGGLE}),
    .outputs = WEFT_PINS(REORDERED_PIN),
    COMPOSED(reverse),
};

static void shift(weft_node *node, output_builder *out) {
    bins bins = cut_input_vectors(node, INPUT, BIN_SIZE, VECTOR_SIZE);
    weft_spread phases = weft->input(node, PHASE), steps = weft->input(node, STEPS);
    size_t total = joint_count(bins.count, weft->spread_max(node));
    for (size_t i = 0; i < total && composing(node); i++) {
        bin bin = bin_at(&bins, i);
        size_t vectors = bin.count / bins.width;
        double forwards = WEFT_AT(double, phases, i) * (double)vectors + WEFT_AT(double, steps, i);
        if (vectors)
            put_within_bin(out, &bins, bin, pick_index(-forwards, vectors) * bins.width, bin.count);
    }
}

const weft_node_type shift_type = {
    .name = "Shift (Spreads)",
    .help = "Moves slices towards the end of a spread or bin, from where they come round to the start.",
    .inputs = WEFT_PINS(ORDER_INPUTS, {"Phase", "How far, in cycles: 1 is all the way round.", .maximum = 1},
                        {"Steps", "How many slices further.", .flags = WEFT_INTEGER}),
    .outputs = WEFT_PINS(REORDERED_PIN),
    COMPOSED(shift),
};

static void swap_dimensions(weft_node *node, output_builder *out) {
    weft_spread input = weft->input(node, 0);
    size_t width = to_count(first_value(node, 3));
    size_t columns = to_count(first_value(node, 1)), rows = to_count(first_value(node, 2));
    size_t total = to_count((double)width * (double)columns * (double)rows);
    if (!input.count || !total)
        return;
    output_expect(out, input, total);
    for (size_t column = 0; column < columns && composing(node); column++)
        for (size_t row = 0; row < rows; row++)
            put_slices(out, input, (row * columns + column) * width, width);
}

const weft_node_type swap_dimensions_type = {
    .name = "SwapDim (Spreads)",
    .help = "Takes a table row by row, and gives it column by column.",
    .inputs = WEFT_PINS(SPREAD_PIN("Input", "The table."),
                        {"Column Count", "How many cells a row has.", .initial = "1", .flags = WEFT_INTEGER},
                        {"Row Count", "How many rows there are.", .initial = "1", .flags = WEFT_INTEGER},
                        {"Bin Size", "How many slices a cell has.", .initial = "1", .flags = WEFT_INTEGER}),
    .outputs = WEFT_PINS(REORDERED_PIN),
    COMPOSED(swap_dimensions),
};
