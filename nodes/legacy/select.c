// vvvv's add-on Select, whose Former Slice counts vectors. That of Select (Value Bin) counts bins.
#include "common/bins.h"
#include "legacy/legacy.h"

enum { INPUT, VECTOR_SIZE, BIN_SIZE, SELECT };

static void select_vectors(weft_node *node, output_builder *out) {
    bins bins = cut_input_vectors(node, INPUT, BIN_SIZE, VECTOR_SIZE);
    weft_spread counts = weft->input(node, SELECT);
    size_t passed = 0; // vectors in the bins so far
    for (size_t i = 0; i < joint_count(bins.count, counts.count) && composing(node); i++) {
        bin bin = bin_at(&bins, i);
        size_t vectors = bin.count / bins.width, times = to_count(WEFT_AT(double, counts, i));
        put_within_bin(&out[0], &bins, bin, 0, bin.count * times);
        double *former = put_values(&out[1], vectors * times);
        for (size_t j = 0; former && j < vectors * times; j++)
            former[j] = (double)(passed + j % vectors);
        passed += vectors;
    }
}

const weft_node_type select_type = {
    .name = "Select (Value Vector)",
    .help = "Drops, keeps or repeats each bin of vectors.",
    .inputs = WEFT_PINS(
        {"Input", "The slices.", WEFT_ANY, .flags = WEFT_WHOLE}, VECTOR_SIZE_PIN, BIN_SIZE_PIN("Bin Size", 1),
        {"Select", "How many times each bin comes; 0 drops it.", .initial = "1", .flags = WEFT_INTEGER}),
    .outputs = WEFT_PINS({"Output", "What is selected.", WEFT_ANY},
                         {"Former Slice", "The index in Input of each vector.", .flags = WEFT_INTEGER}),
    COMPOSED(select_vectors),
    .flags = WEFT_LEGACY,
};
