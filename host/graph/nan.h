// A NaN spreads through a patch by the rules of arithmetic, but only the node that makes it fails.
//
// The processor raises a flag when it makes a NaN, and not when it passes one on. So large spreads are searched
// only when that flag is set.
#pragma once

#include "graph/graph.h"

#include <fenv.h>

// Whether this thread may have made a NaN since it last asked.
static inline bool nan_take_flag(void) {
    return fetestexcept(FE_INVALID) && feclearexcept(FE_INVALID) == 0;
}

// Fails the node if one of its inputs' own values is NaN.
void nan_check_values(graph_node *node);
// Fails the node if the outputs that it has just written hold a NaN, and its inputs do not.
void nan_check_outputs(graph_node *node, bool may_have_nan);
// The same for one run of its kernel. Gives whether it has failed the node. Any thread.
bool nan_check_run(const weft_run *run);

// Gives the items of `next` that hold a NaN the content of those in `last`, or else their type's initial one.
void nan_replace(weft_spread next, weft_spread last);
bool nan_is_in(weft_spread spread);
