// Small things that many standard nodes need.
#pragma once

#include <math.h>
#include <weft/weft.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static inline double fraction(double number) {
    return number - floor(number);
}

// The nearest integer, ties to even; never beyond what a double counts exactly, and 0 for NaN.
static inline int64_t to_integer(double value) {
    return isnan(value) ? 0 : (int64_t)rint(fmax(-0x1p53, fmin(value, 0x1p53)));
}

static inline size_t to_count(double value) {
    return value > 0 ? (size_t)to_integer(value) : 0;
}

static inline int to_int(double value) {
    return (int)to_integer(isnan(value) ? 0 : fmax(-INT32_MAX, fmin(value, INT32_MAX)));
}

// The first slice of an input that applies to the whole node; 0 if it is nil.
static inline double first_value(weft_node *node, size_t pin) {
    weft_spread values = weft->input(node, pin);
    return values.count ? WEFT_AT(double, values, 0) : 0;
}

static inline int first_entry(weft_node *node, size_t pin) {
    weft_spread entries = weft->input(node, pin);
    return entries.count ? WEFT_AT(weft_enum, entries, 0).index : 0;
}

// The most slices on any input, WEFT_WHOLE or not; 0 if one is nil.
static inline size_t max_slices(weft_node *node) {
    size_t most = 1;
    for (size_t pin = 0; pin < node->input_count; pin++) {
        size_t slices = weft->slices(node, pin);
        if (slices == 0)
            return 0;
        most = MAX(most, slices);
    }
    return most;
}

// The items in one slice of an input.
static inline size_t width_of(weft_node *node, size_t pin) {
    return MAX(weft->pin(node, pin)->width, 1);
}

// Whether an input's slices can differ. Two values on a pin that ends in XYZ repeat, and so give different
// vectors.
static inline bool varies(weft_node *node, size_t pin) {
    size_t slices = weft->slices(node, pin);
    return slices > 1 || (slices == 1 && width_of(node, pin) % weft->input(node, pin).count != 0);
}

static inline void output_value(weft_node *node, size_t pin, double value) {
    double *output = weft->output(node, pin, 1);
    if (output)
        *output = value;
}
