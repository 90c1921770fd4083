// Nodes that look at all values of a spread together.
#pragma once

#include "common/bins.h"

#define VALUES_PIN \
    { "Input", "The values.", .flags = WEFT_WHOLE }
#define EPSILON_PIN \
    { "Epsilon", "Values that differ by no more than this count as equal.", .flags = WEFT_WHOLE }
#define KEEP_NIL_PIN \
    { "Keep Nil", "Gives nil for nil. Off, nil counts as an empty bin.", .flags = WEFT_TOGGLE | WEFT_UNSEEN }

// Whether input 0 is nil, and a KEEP_NIL_PIN asks for no result then.
static inline bool keeps_nil(weft_node *node, size_t pin) {
    return !weft->slices(node, 0) && weft_is_on(first_value(node, pin));
}

// A value, and where it was in its spread.
typedef struct ranked {
    double value;
    size_t index;
} ranked;

// Values in ascending order, with NaN last. Equal values keep their order.
typedef struct ranking {
    ranked *items;
    size_t count;
} ranking;

// Call it within a composition. The result is empty if the composition has failed.
ranking rank_values(weft_node *node, weft_spread values);
// The items that lie within `epsilon` of a value. NaN finds NaN.
ranking ranked_near(ranking ranking, double value, double epsilon);
// The lowest and the highest index among the items of `near`, which must not be empty.
size_t earliest_index(weft_node *node, ranking near);
size_t latest_index(weft_node *node, ranking near);

extern const weft_node_type sum_type, product_type, mean_type, mean_square_type, root_mean_square_type,
    geometric_mean_type, harmonic_mean_type, variance_type, bounds_type, all_type, any_type;
extern const weft_node_type integral_type, differential_type;
extern const weft_node_type sort_type, sift_type, substitute_type, count_indices_type, interval_type;
extern const weft_node_type unify_type, intersect_type, subtract_type, same_set_type;
