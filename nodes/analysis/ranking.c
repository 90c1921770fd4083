// Sorting values, and finding them once they are sorted.
#include "analysis/analysis.h"

enum { MAX_INSERTION_SORT = 24, RADIX = 256 };

// An integer that sorts as the value does. Both zeros get the same key, and every NaN gets the highest.
static uint64_t key_of(double value) {
    uint64_t bits;
    value += 0.0; // turns -0 into 0
    memcpy(&bits, &value, sizeof bits);
    if (isnan(value))
        return UINT64_MAX;
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

static void sort_by_insertion(ranked *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        ranked item = items[i];
        size_t at = i;
        for (; at > 0 && key_of(items[at - 1].value) > key_of(item.value); at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

// A radix sort from the highest bits in which the keys differ, so that the parts soon fit the cache.
static void sort_items(ranked *items, ranked *scratch, size_t count) {
    if (count <= MAX_INSERTION_SORT) {
        sort_by_insertion(items, count);
        return;
    }
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= key_of(items[i].value) ^ key_of(items[0].value);
    if (!differing)
        return;
    int shift = 0;
    while (differing >> shift >= RADIX)
        shift++;
    uint32_t ends[RADIX + 1] = {0};
    for (size_t i = 0; i < count; i++)
        ends[(key_of(items[i].value) >> shift) % RADIX + 1]++;
    for (size_t digit = 0; digit < RADIX; digit++)
        ends[digit + 1] += ends[digit];
    for (size_t i = 0; i < count; i++)
        scratch[ends[(key_of(items[i].value) >> shift) % RADIX]++] = items[i];
    memcpy(items, scratch, count * sizeof *items);
    for (size_t digit = 0, start = 0; digit < RADIX; start = ends[digit++])
        if (ends[digit] > start + 1)
            sort_items(items + start, scratch, ends[digit] - start);
}

// `items` has room for twice the bin.
static void rank_bin(ranked *items, weft_spread values, bin bin) {
    for (size_t i = 0; i < bin.count; i++)
        items[i] = (ranked){WEFT_AT(double, values, bin.first + i), i};
    sort_items(items, items + bin.count, bin.count);
}

ranking rank_values(weft_node *node, weft_spread values) {
    ranked *items = scratch_array(node, 2 * values.count, sizeof *items);
    if (items)
        rank_bin(items, values, (bin){0, values.count});
    return (ranking){items, items ? values.count : 0};
}

static size_t count_below(ranking ranking, uint64_t key) {
    size_t low = 0;
    for (size_t high = ranking.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (key_of(ranking.items[middle].value) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

ranking ranked_near(ranking ranking, double value, double epsilon) {
    double tolerance = epsilon > 0 && isfinite(value) ? epsilon : 0;
    size_t first = count_below(ranking, key_of(value - tolerance));
    size_t end = isnan(value) ? ranking.count : count_below(ranking, key_of(value + tolerance) + 1);
    return first < end ? (struct ranking){ranking.items + first, end - first} : (struct ranking){0};
}

// How many items must be searched for the lowest or highest index: none if all have the same value, as equal
// values are in the order of their indices.
static size_t count_to_search(weft_node *node, ranking near) {
    bool differ = key_of(near.items[0].value) != key_of(near.items[near.count - 1].value);
    return differ && count_work(node, near.count) ? near.count : 0;
}

size_t earliest_index(weft_node *node, ranking near) {
    size_t index = near.items[0].index;
    for (size_t i = count_to_search(node, near); i-- > 0;)
        index = MIN(index, near.items[i].index);
    return index;
}

size_t latest_index(weft_node *node, ranking near) {
    size_t index = near.items[near.count - 1].index;
    for (size_t i = count_to_search(node, near); i-- > 0;)
        index = MAX(index, near.items[i].index);
    return index;
}

static void sort(weft_node *node, output_builder *out) {
    bins bins = cut_input(node, 0, 1);
    ranked *items = bins.count && bins.spread.count ? scratch_array(node, 2 * bins.round, sizeof *items) : NULL;
    for (size_t pin = 0; pin < 2; pin++)
        output_expect(&out[pin], bins.spread, binned_count(&bins));
    for (size_t i = 0; items && i < bins.count && composing(node); i++) {
        bin bin = bin_at(&bins, i);
        rank_bin(items, bins.spread, bin);
        for (size_t j = 0; j < bin.count; j++) {
            size_t index = bin.first + items[j].index;
            put_value(&out[0], items[j].value);
            put_value(&out[1], (double)(index < bins.spread.count ? index : index % bins.spread.count));
        }
    }
}

const weft_node_type sort_type = {
    .name = "Sort (Spreads)",
    .help = "Sorts a spread, or each bin, from low to high. Equal values keep their order.",
    .inputs = WEFT_PINS(VALUES_PIN, BIN_SIZE_PIN("Input Bin Size", -1)),
    .outputs =
        WEFT_PINS({"Output", "The sorted values."},
                  {"Former Index", "Where each was in Input. With GetSlice, this sorts any other spread alike.",
                   .flags = WEFT_INTEGER}),
    COMPOSED(sort),
};
