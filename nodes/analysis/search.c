// Looking values up in a spread.
#include "analysis/analysis.h"

#include <stdlib.h>

static double *put_zeros(output_builder *out, size_t count) {
    double *values = put_values(out, count);
    return values ? memset(values, 0, count * sizeof *values) : NULL;
}

static int compare_values(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void sift(weft_node *node, output_builder *out) {
    enum { INPUT, FILTER, EPSILON, FIND };
    enum { FIRST, LAST, ALL };
    ranking ranking = rank_values(node, weft->input(node, INPUT));
    weft_spread filters = weft->input(node, FILTER), epsilons = weft->input(node, EPSILON);
    int find = first_entry(node, FIND);
    double *hits = epsilons.count ? put_zeros(&out[0], ranking.count) : NULL;
    for (size_t filter = 0; hits && filter < filters.count && composing(node); filter++) {
        struct ranking near =
            ranked_near(ranking, WEFT_AT(double, filters, filter), WEFT_AT(double, epsilons, filter));
        size_t count = find == ALL ? near.count : MIN(near.count, 1);
        double *indices = put_values(&out[1], count);
        for (size_t i = 0; indices && i < count; i++) {
            size_t index;
            if (find == ALL)
                index = near.items[i].index;
            else if (find == FIRST)
                index = earliest_index(node, near);
            else
                index = latest_index(node, near);
            indices[i] = (double)index;
            hits[index] = 1;
            put_value(&out[2], (double)filter);
        }
        if (indices && near.items[0].value != near.items[count - 1].value)
            qsort(indices, count, sizeof *indices, compare_values);
    }
}

const weft_node_type sift_type = {
    .name = "Sift (Value)",
    .help = "Finds values in a spread.",
    .inputs = WEFT_PINS(VALUES_PIN, {"Filter", "The values to look for."}, EPSILON_PIN,
                        {"Find", "Which finds count, if a value comes several times.", WEFT_ENUM,
                         .entries = WEFT_ENTRIES("First", "Last", "All")}),
    .outputs =
        WEFT_PINS({"Hits", "For each slice of Input, whether it is a find.", .flags = WEFT_TOGGLE},
                  {"Input Index", "Where each find is in Input, filter by filter.", .flags = WEFT_INTEGER},
                  {"Filter Index", "Which filter found it.", .flags = WEFT_INTEGER}),
    COMPOSED(sift),
};

static void substitute(weft_node *node, output_builder *out) {
    weft_spread input = weft->input(node, 0), replacements = weft->input(node, 2);
    ranking originals = rank_values(node, weft->input(node, 1));
    for (size_t i = 0; i < input.count; i++) {
        double value = WEFT_AT(double, input, i);
        ranking same = ranked_near(originals, value, 0);
        put_value(out,
                  same.count && replacements.count ? WEFT_AT(double, replacements, same.items->index) : value);
    }
}

const weft_node_type substitute_type = {
    .name = "Substitute (Spreads)",
    .help = "Replaces certain values with others.",
    .inputs = WEFT_PINS(VALUES_PIN, {"From", "The values to replace."}, {"To", "What each of them becomes."}),
    .outputs = WEFT_PINS({"Output", "Input, with the replacements."}),
    COMPOSED(substitute),
};

static void count_indices(weft_node *node, output_builder *out) {
    weft_spread indices = weft->input(node, 0);
    size_t count = to_count(first_value(node, 1));
    double *hits = put_zeros(out, count);
    for (size_t i = 0; hits && i < indices.count; i++)
        hits[pick_index(WEFT_AT(double, indices, i), count)]++;
}

const weft_node_type count_indices_type = {
    .name = "CountIndices (Spreads)",
    .help = "Counts how often each index comes, which makes a histogram.",
    .inputs =
        WEFT_PINS({"Indices", "The indices. They go round at Spread Count.", .flags = WEFT_INTEGER},
                  {"Spread Count", "How many counters there are.", .initial = "1", .flags = WEFT_INTEGER}),
    .outputs =
        WEFT_PINS({"Index Hit Count", "How often 0 comes, how often 1, and so on.", .flags = WEFT_INTEGER}),
    COMPOSED(count_indices),
};

static void find_intervals(const weft_run *run) {
    weft_spread starts = *(const weft_spread *)run->in[1];
    const double *values = run->in[0];
    double *indices = run->out[0];
    for (size_t i = 0; i < run->count; i++) {
        size_t passed = 0;
        for (size_t high = starts.count; passed < high;) {
            size_t middle = (passed + high) / 2;
            if (WEFT_AT(double, starts, middle) <= values[i])
                passed = middle + 1;
            else
                high = middle;
        }
        indices[i] = (double)passed - 1;
    }
}

const weft_node_type interval_type = {
    .name = "Interval (Spreads)",
    .help = "Tells in which of several ranges a value lies, such as the scene for a time.",
    .inputs = WEFT_PINS({"Input", "The value.", .initial = "0.5"},
                        {"Intervals", "Where the ranges start, from low to high.", .flags = WEFT_WHOLE}),
    .outputs = WEFT_PINS({"Index", "The last start that the value has reached, or -1.", .flags = WEFT_INTEGER}),
    .kernel = find_intervals,
};
