// How a Bin Size pin cuts a spread into groups. A size above 0 is that many slices, 0 is an empty bin, and -k
// is a k-th of the spread, rounded up. The list of sizes repeats whole until the spread is used up, and the
// spread repeats to fill the last bins. Of nil, all bins are empty.
#pragma once

#include "common/composer.h"
#include "common/kit.h"

#define BIN_SIZE_PIN(name, size) \
    { \
        name, "Cuts the slices into bins of this many. -1 is one bin of all, -2 two halves, and so on.", \
            .initial = #size, .flags = WEFT_WHOLE | WEFT_INTEGER \
    }
#define VECTOR_SIZE_PIN \
    { \
        "Vector Size", "How many slices stay together and count as one, such as 2 for XY.", \
            .initial = "1", .flags = WEFT_WHOLE | WEFT_INTEGER, .minimum = 1, .maximum = 4 \
    }
#define BIN_SIZE_OUTPUT(name) \
    { name, "How many slices each bin of the result has.", .flags = WEFT_INTEGER }

// May reach beyond the end of its spread, which repeats.
typedef struct bin {
    size_t first, count;
} bin;

typedef struct bins {
    weft_spread spread;
    size_t count;
    size_t width;         // slices in a vector
    size_t period, round; // the length of the list of sizes, and the slices that it takes
    const size_t *starts; // of the bins in one round, and its end
} bins;

// Within a composition. The sizes count vectors of `width` slices. No bins if `sizes` is nil or `width` is 0.
bins cut_vectors(weft_node *node, weft_spread spread, weft_spread sizes, size_t width);
// The same for two inputs, and for single slices.
bins cut_input(weft_node *node, size_t pin, size_t size_pin);
// With the width from a VECTOR_SIZE_PIN.
bins cut_input_vectors(weft_node *node, size_t pin, size_t size_pin, size_t width_pin);
// Each vector is a bin, and nil has none.
bins cut_evenly(weft_spread spread, size_t width);

// What a VECTOR_SIZE_PIN asks for: at least 1, or 0 for nil.
size_t vector_size(weft_node *node, size_t pin);

static inline size_t divide_up(size_t count, size_t divisor) {
    return (count + divisor - 1) / divisor;
}

// The slices that come of two spreads side by side: as many as the longer has, and none if one is nil.
static inline size_t joint_count(size_t a, size_t b) {
    return a && b ? MAX(a, b) : 0;
}

// The place among `count` that a value picks, going round at both ends; 0 if there is none.
static inline size_t pick_index(double value, size_t count) {
    if (value >= 0 && value < (double)count && value == (double)(int64_t)value)
        return (size_t)(int64_t)value;
    int64_t index = count ? to_integer(value) % (int64_t)count : 0;
    return (size_t)(index < 0 ? index + (int64_t)count : index);
}

// The bins repeat, as slices do. If there are none, it is empty.
static inline bin bin_at(const bins *bins, size_t index) {
    if (bins->count == 0)
        return (bin){0};
    if (index >= bins->count)
        index %= bins->count;
    if (!bins->starts)
        return (bin){index * bins->round, bins->round};
    const size_t *start = &bins->starts[index % bins->period];
    return (bin){index / bins->period * bins->round + start[0], start[1] - start[0]};
}

// Slices in all bins together.
static inline size_t binned_count(const bins *bins) {
    return bins->count ? bins->count / bins->period * bins->round : 0;
}

static inline void put_bin(output_builder *out, const bins *bins, bin bin) {
    put_slices(out, bins->spread, bin.first, bin.count);
}

static inline void put_bin_size(output_builder *out, const bins *bins, size_t slices) {
    size_t vectors = bins->width > 1 ? slices / bins->width : slices;
    put_value(out, (double)vectors);
}

// `count` slices from `offset` on, going round within the bin.
void put_within_bin(output_builder *out, const bins *bins, bin bin, size_t offset, size_t count);
// Values in one piece, repeated as far as the last bin reaches. Not to be read if the composition has failed.
const double *binned_values(weft_node *node, const bins *bins);
