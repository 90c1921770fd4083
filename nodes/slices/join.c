// Between several pins and one spread.
#include "slices/slices.h"

#define REPEATED_PIN(name, help) \
    { name, help, WEFT_ANY, .flags = WEFT_REPEATS }

static void cons(weft_node *node, output_builder *out) {
    size_t total = 0;
    for (size_t pin = 0; pin < node->input_count; pin++)
        total += weft->slices(node, pin);
    output_expect(&out[0], weft->input(node, 0), total);
    for (size_t pin = 0; pin < node->input_count; pin++) {
        put_spread(&out[0], weft->input(node, pin));
        put_value(&out[1], (double)weft->slices(node, pin));
    }
}

const weft_node_type cons_type = {
    .name = "Cons (Spreads)",
    .help = "Joins spreads of any type end to end.",
    .inputs = WEFT_PINS(REPEATED_PIN("Input", "A part. Nil adds nothing.")),
    .outputs = WEFT_PINS({"Output", "All slices of Input 1, then those of Input 2, and so on.", WEFT_ANY},
                         {"Output Bin Size", "How many slices each input has.", .flags = WEFT_INTEGER}),
    COMPOSED(cons),
};

enum { ZIP_VECTOR_SIZE, ZIP_ALLOW_EMPTY, ZIP_INPUTS };

// The type with bins has a second output, and two pins for each input.
static void zip(weft_node *node, output_builder *out) {
    bool has_bins = node->output_count > 1, allows_empty = weft_is_on(first_value(node, ZIP_ALLOW_EMPTY));
    size_t width = vector_size(node, ZIP_VECTOR_SIZE), count = 0, rounds = 0;
    bins *inputs = scratch_array(node, node->input_count, sizeof *inputs);
    if (!inputs)
        return;
    for (size_t pin = ZIP_INPUTS; pin < node->input_count; pin += 1 + has_bins) {
        weft_spread input = weft->input(node, pin);
        inputs[count] =
            has_bins ? cut_vectors(node, input, weft->input(node, pin + 1), width) : cut_evenly(input, width);
        if (!inputs[count].count && !allows_empty)
            return;
        rounds = MAX(rounds, inputs[count].count);
        count += inputs[count].count > 0;
    }
    if (!has_bins && count)
        output_expect(&out[0], inputs->spread, rounds * width * count);
    for (size_t round = 0; round < rounds && composing(node); round++) {
        for (const bins *input = inputs; input < inputs + count; input++) {
            bin bin = bin_at(input, round);
            put_bin(&out[0], input, bin);
            if (has_bins)
                put_bin_size(&out[1], input, bin.count);
        }
    }
}

#define ZIP_PINS \
    VECTOR_SIZE_PIN, \
        {"Allow Empty Spreads", "Leaves out inputs that are nil, rather than giving nil.", \
         .flags = WEFT_TOGGLE | WEFT_UNSEEN}, \
        REPEATED_PIN("Input", "A spread. Shorter ones repeat.")

const weft_node_type zip_type = {
    .name = "Zip (Value)",
    .help = "Interleaves spreads of any type.",
    .inputs = WEFT_PINS(ZIP_PINS),
    .outputs = WEFT_PINS({"Output", "The first slice of each input, then the second, and so on.", WEFT_ANY}),
    COMPOSED(zip),
};

const weft_node_type zip_bins_type = {
    .name = "Zip (Value Bin)",
    .help = "Interleaves spreads of any type, bin by bin.",
    .inputs = WEFT_PINS(ZIP_PINS, {"Input Bin Size", "Cuts that input into bins of this many; -1 is all.",
                                   .initial = "-1", .flags = WEFT_REPEATS | WEFT_INTEGER}),
    .outputs = WEFT_PINS({"Output", "The first bin of each input, then the second, and so on.", WEFT_ANY},
                         BIN_SIZE_OUTPUT("Output Bin Size")),
    COMPOSED(zip),
};

// The type with bins has a third input, and two pins for each output.
static void unzip(weft_node *node, output_builder *out) {
    bool has_bins = node->input_count > 2;
    bins bins =
        has_bins ? cut_input_vectors(node, 0, 1, 2) : cut_evenly(weft->input(node, 0), vector_size(node, 1));
    size_t branch_count = node->output_count / (1 + has_bins), rounds = divide_up(bins.count, branch_count);
    for (size_t branch = 0; branch < branch_count; branch++, out += 1 + has_bins) {
        if (!has_bins)
            output_expect(out, bins.spread, rounds * bins.width);
        for (size_t round = 0; round < rounds; round++) {
            bin bin = bin_at(&bins, round * branch_count + branch);
            put_bin(out, &bins, bin);
            if (has_bins)
                put_bin_size(out + 1, &bins, bin.count);
        }
    }
}

#define UNZIP_INPUT SPREAD_PIN("Input", "The slices. They repeat until all outputs have as many.")

const weft_node_type unzip_type = {
    .name = "Unzip (Value)",
    .help = "Deals slices of any type out to its outputs in turn.",
    .inputs = WEFT_PINS(UNZIP_INPUT, VECTOR_SIZE_PIN),
    .outputs = WEFT_PINS(REPEATED_PIN("Output", "Its share of the slices.")),
    COMPOSED(unzip),
};

const weft_node_type unzip_bins_type = {
    .name = "Unzip (Value Bin)",
    .help = "Deals bins of any type out to its outputs in turn.",
    .inputs = WEFT_PINS(UNZIP_INPUT, BIN_SIZE_PIN("Input Bin Size", -2), VECTOR_SIZE_PIN),
    .outputs = WEFT_PINS(
        REPEATED_PIN("Output", "Its share of the bins."),
        {"Output Bin Size", "How many slices each of those bins has.", .flags = WEFT_REPEATS | WEFT_INTEGER}),
    COMPOSED(unzip),
};
