// Taking slices out of a spread.
#include "slices/slices.h"

enum { GET_INPUT, GET_BIN_SIZE, GET_INDEX };

static void get_bins(weft_node *node, output_builder *out) {
    bins bins = cut_input(node, GET_INPUT, GET_BIN_SIZE);
    weft_spread indices = weft->input(node, GET_INDEX);
    for (size_t i = 0; i < indices.count && bins.count && composing(node); i++) {
        bin bin = bin_at(&bins, pick_index(WEFT_AT(double, indices, i), bins.count));
        put_bin(&out[0], &bins, bin);
        put_value(&out[1], (double)bin.count);
    }
}

static void get_single_slices(const weft_run *run) {
    weft_spread input = *(const weft_spread *)run->in[GET_INPUT];
    const double *indices = run->in[GET_INDEX];
    double *sizes = run->out[1];
    for (size_t i = 0; i < run->count; i++) {
        copy_slices((char *)run->out[0] + i * input.slice_size, input, pick_index(indices[i], input.count), 1);
        sizes[i] = 1;
    }
}

static void get_slice(weft_node *node) {
    if (weft->slices(node, GET_INPUT) && !varies(node, GET_BIN_SIZE) && first_value(node, GET_BIN_SIZE) == 1)
        weft->generate(node, weft->slices(node, GET_INDEX));
    else
        compose(node, get_bins);
}

const weft_node_type get_slice_type = {
    .name = "GetSlice (Spreads)",
    .help = "Picks slices, or bins of them, by their index.",
    .inputs = WEFT_PINS(SPREAD_PIN("Input", "What to pick from."), BIN_SIZE_PIN("Bin Size", 1),
                        INDEX_PIN("Which bins to pick, from 0. Goes round, so -1 is the last.")),
    .outputs = WEFT_PINS({"Output", "A bin for each index.", WEFT_ANY}, BIN_SIZE_OUTPUT("Output Bins")),
    .update = get_slice,
    .kernel = get_single_slices,
    COMPOSER_STATE,
};

static void put_backwards(output_builder *out, const bins *bins, bin bin, size_t offset, size_t count) {
    weft_spread from = bins->spread;
    char *to = output_extend(out, count, from.slice_size, is_of_objects(from));
    for (size_t i = 0; to && i < count; i++) {
        offset = (offset ? offset : bin.count) - 1;
        copy_slices(to + i * from.slice_size, from, bin.first + offset, 1);
    }
}

static void get_spread(weft_node *node, output_builder *out) {
    enum { INPUT, OFFSET, COUNT, BIN_SIZE };
    bins bins = cut_input(node, INPUT, BIN_SIZE);
    weft_spread offsets = weft->input(node, OFFSET), counts = weft->input(node, COUNT);
    size_t runs = joint_count(bins.count, weft->spread_max(node));
    for (size_t i = 0; i < runs && composing(node); i++) {
        bin bin = bin_at(&bins, i);
        int64_t count = bin.count ? to_integer(WEFT_AT(double, counts, i)) : 0;
        size_t offset = pick_index(WEFT_AT(double, offsets, i), bin.count);
        if (count < 0)
            put_backwards(&out[0], &bins, bin, offset, (size_t)-count);
        else
            put_within_bin(&out[0], &bins, bin, offset, (size_t)count);
        put_value(&out[1], fabs((double)count));
    }
}

const weft_node_type get_spread_type = {
    .name = "GetSpread (Spreads)",
    .help = "Takes runs of slices, going round at the end of the spread or of each bin.",
    .inputs = WEFT_PINS(SPREAD_PIN("Input", "What to take from."),
                        {"Offset", "Where each run starts.", .flags = WEFT_INTEGER},
                        {"Count", "The length of each run. Below 0, it goes backwards from before the offset.",
                         .initial = "1", .flags = WEFT_INTEGER},
                        BIN_SIZE_PIN("Input Bin Size", -1)),
    .outputs = WEFT_PINS({"Output", "The runs, joined.", WEFT_ANY}, BIN_SIZE_OUTPUT("Output Bin Size")),
    COMPOSED(get_spread),
};

static void repeat_bins(weft_node *node, output_builder *out, const bins *bins, weft_spread counts) {
    size_t total = joint_count(bins->count, counts.count);
    for (size_t i = 0; i < total && composing(node); i++) {
        double wanted = WEFT_AT(double, counts, i);
        size_t times = wanted == 1 ? 1 : to_count(wanted);
        double *former = put_values(&out[1], times);
        if (!former)
            continue;
        for (size_t j = 0; j < times; j++)
            former[j] = (double)i;
        bin bin = bin_at(bins, i);
        if (times == 1)
            put_bin(&out[0], bins, bin);
        else
            put_within_bin(&out[0], bins, bin, 0, bin.count * times);
        if (node->output_count > 2)
            put_bin_size(&out[2], bins, bin.count * times);
    }
}

static void select_slices(weft_node *node, output_builder *out) {
    bins vectors = cut_evenly(weft->input(node, 0), vector_size(node, 2));
    repeat_bins(node, out, &vectors, weft->input(node, 1));
}

static void select_bins(weft_node *node, output_builder *out) {
    bins bins = cut_input_vectors(node, 0, 1, 3);
    repeat_bins(node, out, &bins, weft->input(node, 2));
}

#define SELECT_PIN \
    { "Select", "How many times each one comes; 0 drops it.", .initial = "1", .flags = WEFT_INTEGER }
#define SELECT_OUTPUTS \
    {"Output", "What is selected.", WEFT_ANY}, { \
        "Former Slice", "The index in Input of each one.", .flags = WEFT_INTEGER \
    }

const weft_node_type select_type = {
    .name = "Select (Value)",
    .help = "Drops, keeps or repeats each slice, of any type.",
    .inputs = WEFT_PINS(SPREAD_PIN("Input", "The slices."), SELECT_PIN, VECTOR_SIZE_PIN),
    .outputs = WEFT_PINS(SELECT_OUTPUTS),
    COMPOSED(select_slices),
};

const weft_node_type select_bins_type = {
    .name = "Select (Value Bin)",
    .help = "Drops, keeps or repeats each bin of slices, of any type.",
    .inputs = WEFT_PINS(SPREAD_PIN("Input", "The slices."), BIN_SIZE_PIN("Input Bin Size", 1), SELECT_PIN,
                        VECTOR_SIZE_PIN),
    .outputs = WEFT_PINS(SELECT_OUTPUTS, BIN_SIZE_OUTPUT("Output Bin Size")),
    COMPOSED(select_bins),
};

static void count_slices(weft_node *node) {
    size_t count = divide_up(weft->slices(node, 0), MAX(vector_size(node, 1), 1));
    output_value(node, 0, (double)count);
    output_value(node, 1, (double)count - 1);
}

const weft_node_type count_type = {
    .name = "Count (Value)",
    .help = "Counts slices of any type.",
    .inputs = WEFT_PINS(SPREAD_PIN("Input", "The slices."), VECTOR_SIZE_PIN),
    .outputs = WEFT_PINS({"Count", "How many there are; 0 for nil.", .flags = WEFT_INTEGER},
                         {"High", "The index of the last one: Count less 1.", .flags = WEFT_INTEGER}),
    .update = count_slices,
};

// A type's `data`: which part of each bin goes to its two outputs.
typedef enum bin_part { FIRST, LAST, ALL_BUT_FIRST, ALL_BUT_LAST } bin_part;
typedef struct bin_split {
    composer composer;
    bin_part parts[2];
} bin_split;

static void split_bins(weft_node *node, output_builder *out) {
    const bin_split *bin_split = node->data;
    bins bins = cut_input_vectors(node, 0, 1, 2);
    for (size_t i = 0; i < bins.count; i++) {
        bin whole = bin_at(&bins, i);
        size_t one = MIN(whole.count, bins.width), rest = whole.count - one;
        const bin parts[] = {[FIRST] = {whole.first, one},
                             [LAST] = {whole.first + rest, one},
                             [ALL_BUT_FIRST] = {whole.first + one, rest},
                             [ALL_BUT_LAST] = {whole.first, rest}};
        for (size_t pin = 0; pin < 2; pin++)
            put_bin(&out[pin], &bins, parts[bin_split->parts[pin]]);
        for (size_t pin = 2; pin < node->output_count; pin++)
            put_bin_size(&out[pin], &bins, rest);
    }
}

#define BIN_SPLIT(size_name, ...) \
    .inputs = WEFT_PINS(SPREAD_PIN("Input", "The slices."), BIN_SIZE_PIN(size_name, -1), VECTOR_SIZE_PIN), \
    .data = &(const bin_split){{split_bins}, {__VA_ARGS__}}, .update = composer_update, COMPOSER_STATE

const weft_node_type car_type = {
    .name = "CAR (Spreads)",
    .help = "Splits off the first slice of a spread, or of each bin.",
    .outputs = WEFT_PINS({"First Slice", "The first slice.", WEFT_ANY}, {"Remainder", "The others.", WEFT_ANY}),
    BIN_SPLIT("Bin Size", FIRST, ALL_BUT_FIRST),
};

const weft_node_type cdr_type = {
    .name = "CDR (Spreads)",
    .help = "Splits off the last slice of a spread, or of each bin.",
    .outputs = WEFT_PINS({"Remainder", "All but the last slice.", WEFT_ANY},
                         {"Last Slice", "The last slice.", WEFT_ANY}),
    BIN_SPLIT("Bin Size", ALL_BUT_LAST, LAST),
};

const weft_node_type pairwise_type = {
    .name = "Pairwise (Spreads)",
    .help = "Pairs each slice with the next, such as for the lines between points.",
    .outputs =
        WEFT_PINS({"Output 1", "The first of each pair.", WEFT_ANY},
                  {"Output 2", "The second of each pair.", WEFT_ANY}, BIN_SIZE_OUTPUT("Output Bin Size")),
    BIN_SPLIT("Input Bin Size", ALL_BUT_LAST, ALL_BUT_FIRST),
};

static void split_at(weft_node *node, output_builder *out) {
    weft_spread input = weft->input(node, 0), indices = weft->input(node, 1);
    for (size_t i = 0; i < indices.count && composing(node); i++) {
        int64_t index = to_integer(WEFT_AT(double, indices, i));
        size_t left =
            index < 0 ? input.count - MIN((size_t)-index, input.count) : MIN((size_t)index, input.count);
        put_slices(&out[0], input, 0, left);
        put_slices(&out[1], input, left, input.count - left);
    }
}

const weft_node_type split_at_type = {
    .name = "SplitAt (Spreads)",
    .help = "Cuts a spread in two.",
    .inputs = WEFT_PINS(SPREAD_PIN("Input", "The slices."),
                        INDEX_PIN("Where the right part starts. Below 0, it counts from the end.")),
    .outputs =
        WEFT_PINS({"Left", "The slices before the index.", WEFT_ANY}, {"Right", "The others.", WEFT_ANY}),
    COMPOSED(split_at),
};
