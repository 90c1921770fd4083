// Changing some slices of a spread. With no index, the spread stays as it is.
#include "slices/slices.h"

enum { SPREAD, INPUT, BIN_SIZE, INDEX };

#define EDIT_INPUTS(index_help) \
    WEFT_PINS(SPREAD_PIN("Spread", "The slices to start from."), \
              SPREAD_PIN("Input", "The new slices. Each index takes the next ones, as many as its bin has."), \
              BIN_SIZE_PIN("Bin Size", 1), INDEX_PIN(index_help))
#define EDIT_OUTPUTS WEFT_PINS({"Output", "The changed spread.", WEFT_ANY}, BIN_SIZE_OUTPUT("Output Bin Size"))

static void set_slice(weft_node *node, output_builder *out) {
    bins bins = cut_input(node, SPREAD, BIN_SIZE);
    weft_spread input = weft->input(node, INPUT), indices = weft->input(node, INDEX);
    if (!bins.count || (indices.count && !input.count))
        return;
    output_expect(&out[0], input, binned_count(&bins));
    put_slices(&out[0], bins.spread, 0, binned_count(&bins));
    for (size_t i = 0, taken = 0; i < indices.count; i++) {
        bin bin = bin_at(&bins, pick_index(WEFT_AT(double, indices, i), bins.count));
        if (!count_work(node, bin.count))
            return;
        for (size_t j = 0; j < bin.count; j++)
            overwrite_slice(&out[0], bin.first + j, input, taken++);
    }
    double *sizes = put_values(&out[1], bins.count);
    for (size_t i = 0; sizes && i < bins.count; i++)
        sizes[i] = (double)bin_at(&bins, i).count;
}

const weft_node_type set_slice_type = {
    .name = "SetSlice (Spreads)",
    .help = "Replaces slices, or bins of them.",
    .inputs = EDIT_INPUTS("Which bins to replace, from 0. Goes round, so -1 is the last."),
    .outputs = EDIT_OUTPUTS,
    COMPOSED(set_slice),
};

// The insertions at one place form a linked list, in the order of the Index pin.
typedef struct insertion {
    bin slices;
    const struct insertion *next;
} insertion;

static void insert_slice(weft_node *node, output_builder *out) {
    bins bins = cut_input(node, SPREAD, BIN_SIZE);
    weft_spread input = weft->input(node, INPUT), indices = weft->input(node, INDEX);
    // Nil has no bins whose size the new ones could take, so the sizes cut the input instead.
    struct bins sizes = bins.spread.count ? bins : cut_input(node, INPUT, BIN_SIZE);
    size_t kept = bins.spread.count ? bins.count : 0, count = input.count && sizes.count ? indices.count : 0;
    insertion *insertions = scratch_array(node, count, sizeof *insertions);
    const insertion **heads = scratch_array(node, kept + 1, sizeof *heads);
    if (!insertions || !heads)
        return;
    memset(heads, 0, (kept + 1) * sizeof *heads);
    for (size_t i = 0, taken = 0; i < count; taken += insertions[i++].slices.count) {
        size_t place = kept ? pick_index(WEFT_AT(double, indices, i), kept + 1) : i;
        insertions[i].slices = (bin){taken, bin_at(&sizes, place).count};
    }
    for (size_t i = count; i-- > 0;) {
        const insertion **head = &heads[pick_index(WEFT_AT(double, indices, i), kept + 1)];
        insertions[i].next = *head;
        *head = &insertions[i];
    }
    for (size_t place = 0; place <= kept; place++) {
        for (const insertion *next = heads[place]; next; next = next->next) {
            put_slices(&out[0], input, next->slices.first, next->slices.count);
            put_value(&out[1], (double)next->slices.count);
        }
        if (place < kept) {
            put_bin(&out[0], &bins, bin_at(&bins, place));
            put_value(&out[1], (double)bin_at(&bins, place).count);
        }
    }
}

const weft_node_type insert_slice_type = {
    .name = "InsertSlice (Spreads)",
    .help = "Inserts slices, or bins of them.",
    .inputs = EDIT_INPUTS("Before which bins of Spread the new ones go. -1 puts them at the end."),
    .outputs = EDIT_OUTPUTS,
    COMPOSED(insert_slice),
};

static void delete_slice(weft_node *node, output_builder *out) {
    bins bins = cut_input(node, 0, 1);
    weft_spread indices = weft->input(node, 2);
    bool *deleted = bins.count ? scratch_array(node, bins.count, sizeof *deleted) : NULL;
    if (!deleted)
        return;
    memset(deleted, false, bins.count * sizeof *deleted);
    for (size_t i = 0; i < indices.count; i++)
        deleted[pick_index(WEFT_AT(double, indices, i), bins.count)] = true;
    for (size_t i = 0; i < bins.count; i++) {
        if (deleted[i])
            continue;
        bin bin = bin_at(&bins, i);
        put_bin(&out[0], &bins, bin);
        put_value(&out[1], (double)bin.count);
    }
}

const weft_node_type delete_slice_type = {
    .name = "DeleteSlice (Spreads)",
    .help = "Removes slices, or bins of them.",
    .inputs = WEFT_PINS(SPREAD_PIN("Input", "The slices to start from."), BIN_SIZE_PIN("Bin Size", 1),
                        INDEX_PIN("Which bins to remove, from 0. Goes round, so -1 is the last.")),
    .outputs = EDIT_OUTPUTS,
    COMPOSED(delete_slice),
};

static void set_spread(weft_node *node, output_builder *out) {
    bins targets = cut_input(node, 0, 1), runs = cut_input(node, 2, 3);
    weft_spread offsets = weft->input(node, 4);
    size_t total = joint_count(joint_count(targets.count, runs.count), offsets.count);
    for (size_t i = 0; i < total && composing(node); i++) {
        bin target = bin_at(&targets, i), run = bin_at(&runs, i);
        size_t start = out[0].count, offset = pick_index(WEFT_AT(double, offsets, i), target.count);
        put_bin(&out[0], &targets, target);
        put_value(&out[1], (double)target.count);
        // A run that is longer than its bin goes round, and only its end remains.
        for (size_t j = run.count - MIN(run.count, target.count); j < run.count && target.count; j++)
            overwrite_slice(&out[0], start + (offset + j) % target.count, runs.spread, run.first + j);
    }
}

const weft_node_type set_spread_type = {
    .name = "SetSpread (Spreads)",
    .help = "Makes a copy of a spread for each run of new slices, with that run written into it.",
    .inputs = WEFT_PINS(
        SPREAD_PIN("Spread", "The slices to start from."), BIN_SIZE_PIN("Spread Bin Size", -1),
        SPREAD_PIN("Input", "The new slices."),
        {"Count", "The length of each run of Input; -1 is all.", .initial = "1", .flags = WEFT_INTEGER},
        {"Offset", "Where in its copy each run goes.", .flags = WEFT_INTEGER}),
    .outputs = EDIT_OUTPUTS,
    COMPOSED(set_spread),
};

static void swap(weft_node *node, output_builder *out) {
    weft_spread input = weft->input(node, 0), sources = weft->input(node, 1), targets = weft->input(node, 2);
    size_t *order = input.count ? scratch_array(node, input.count, sizeof *order) : NULL;
    if (!order)
        return;
    for (size_t i = 0; i < input.count; i++)
        order[i] = i;
    for (size_t i = 0; i < joint_count(sources.count, targets.count); i++) {
        size_t *source = &order[to_count(WEFT_AT(double, sources, i)) % input.count];
        size_t *target = &order[to_count(WEFT_AT(double, targets, i)) % input.count], held = *source;
        *source = *target;
        *target = held;
    }
    output_expect(out, input, input.count);
    for (size_t i = 0; i < input.count; i++)
        put_slices(out, input, order[i], 1);
}

const weft_node_type swap_type = {
    .name = "Swap (Spreads)",
    .help = "Has pairs of slices change places, one pair after the other.",
    .inputs = WEFT_PINS(SPREAD_PIN("Input", "The slices."),
                        {"Source Index", "One slice of each pair. Below 0 counts as 0.", .flags = WEFT_INTEGER},
                        {"Target Index", "The other one.", .flags = WEFT_INTEGER}),
    .outputs = WEFT_PINS({"Output", "The changed spread.", WEFT_ANY}),
    COMPOSED(swap),
};
