// Spreads as sets, in which order and repeats do not count. Results are sorted.
#include "analysis/analysis.h"

enum { EPSILON, FIRST_SET };

// Of values within `epsilon` of each other, keeps the one that comes first.
static ranking distinct_values(weft_node *node, weft_spread values, double epsilon) {
    enum { UNSEEN, KEPT, DUPLICATE };
    ranking ranking = rank_values(node, values);
    char *marks = scratch_array(node, values.count, sizeof *marks);
    if (!marks)
        return (struct ranking){0};
    memset(marks, UNSEEN, values.count);
    for (size_t i = 0; i < values.count; i++) {
        if (marks[i] != UNSEEN)
            continue;
        struct ranking near = ranked_near(ranking, WEFT_AT(double, values, i), epsilon);
        for (size_t j = 0; j < near.count; j++)
            if (near.items[j].index > i)
                marks[near.items[j].index] = DUPLICATE;
        marks[i] = KEPT;
    }
    size_t kept = 0;
    for (size_t i = 0; i < ranking.count; i++)
        if (marks[ranking.items[i].index] == KEPT)
            ranking.items[kept++] = ranking.items[i];
    return (struct ranking){ranking.items, kept};
}

static void unify(weft_node *node, output_builder *out) {
    for (size_t pin = FIRST_SET; pin < node->input_count; pin++)
        put_spread(out, weft->input(node, pin));
    weft_spread all = {out->slices, out->count, sizeof(double)};
    ranking distinct = distinct_values(node, all, first_value(node, EPSILON));
    out->count = 0;
    for (size_t i = 0; i < distinct.count; i++)
        put_value(out, distinct.items[i].value);
}

// Sorts each input set. NULL if the composition has failed.
static const ranking *rank_sets(weft_node *node) {
    ranking *sets = scratch_array(node, node->input_count - FIRST_SET, sizeof *sets);
    for (size_t pin = FIRST_SET; sets && pin < node->input_count; pin++)
        sets[pin - FIRST_SET] = rank_values(node, weft->input(node, pin));
    return composing(node) ? sets : NULL;
}

static size_t count_sets_containing(const ranking *sets, size_t count, double value, double epsilon) {
    size_t set_count = 0;
    for (size_t i = 0; i < count; i++)
        set_count += ranked_near(sets[i], value, epsilon).count > 0;
    return set_count;
}

// Outputs the values of the first set that are in exactly `set_count` sets. Any further outputs get the value's
// index in each set.
static void put_values_in_n_sets(weft_node *node, output_builder *out, size_t set_count) {
    double epsilon = first_value(node, EPSILON);
    ranking distinct = distinct_values(node, weft->input(node, FIRST_SET), epsilon);
    const ranking *sets = rank_sets(node);
    for (size_t i = 0; sets && i < distinct.count; i++) {
        ranked item = distinct.items[i];
        if (count_sets_containing(sets, node->input_count - FIRST_SET, item.value, epsilon) != set_count)
            continue;
        put_value(&out[0], item.value);
        for (size_t pin = 1; pin < node->output_count; pin++) {
            size_t index =
                pin == 1 ? item.index : earliest_index(node, ranked_near(sets[pin - 1], item.value, epsilon));
            put_value(&out[pin], (double)index);
        }
    }
}

static void intersect(weft_node *node, output_builder *out) {
    put_values_in_n_sets(node, out, node->input_count - FIRST_SET);
}

static void subtract(weft_node *node, output_builder *out) {
    put_values_in_n_sets(node, out, 1);
}

static void same_set(weft_node *node, output_builder *out) {
    double epsilon = first_value(node, EPSILON);
    size_t count = node->input_count - FIRST_SET;
    const ranking *sets = rank_sets(node);
    bool same = sets;
    for (size_t set = 0; set < count && same; set++)
        for (size_t i = 0; i < sets[set].count && same; i++)
            same = count_sets_containing(sets, count, sets[set].items[i].value, epsilon) == count;
    put_value(out, same);
}

#define SET_INPUTS \
    WEFT_PINS(EPSILON_PIN, {"Input", "A set of values; nil is the empty one.", .flags = WEFT_REPEATS})
#define SET_OUTPUT \
    { "Output", "Each of those values once, from low to high." }

const weft_node_type unify_type = {
    .name = "Unify (Spreads Sets)",
    .help = "Gives the values that are in any of its inputs.",
    .inputs = SET_INPUTS,
    .outputs = WEFT_PINS(SET_OUTPUT),
    COMPOSED(unify),
};

const weft_node_type intersect_type = {
    .name = "Intersect (Spreads Sets)",
    .help = "Gives the values that are in all of its inputs.",
    .inputs = SET_INPUTS,
    .outputs =
        WEFT_PINS(SET_OUTPUT, {"Former Index", "Where each value first comes in the input of that number.",
                               .flags = WEFT_REPEATS | WEFT_INTEGER}),
    COMPOSED(intersect),
};

const weft_node_type subtract_type = {
    .name = "Subtract (Spreads Sets)",
    .help = "Gives the values of Input 1 that are in no other input.",
    .inputs = SET_INPUTS,
    .outputs = WEFT_PINS(SET_OUTPUT),
    COMPOSED(subtract),
};

const weft_node_type same_set_type = {
    .name = "EQ (Spreads Sets)",
    .help = "Tells whether its inputs hold the same values, in any order and any number of times.",
    .inputs = SET_INPUTS,
    .outputs = WEFT_PINS({"Output", "On if they do.", .flags = WEFT_TOGGLE}),
    COMPOSED(same_set),
};
