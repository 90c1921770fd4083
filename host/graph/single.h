// The fast path for a kernel that turns one slice on each input into one value.
//
// Such a node's time goes into fetching what it needs from memory. So all of that is put side by side, in an
// array in the order of the schedule, and the node itself is left alone until its shape changes.
#pragma once

#include "graph/internal.h"

enum { SINGLE_MAX_INPUTS = 5 };

typedef struct single {
    weft_kernel *kernel; // NULL: the node runs in full
    weft_run run;
    void *result;
    graph_output *output;
    uint32_t next; // the turn of the one eager node that takes the result; 0 unless there is exactly one
    const void *inputs[SINGLE_MAX_INPUTS];
    double constants[SINGLE_MAX_INPUTS];
} single;

// After a node has run in full: puts it on the fast path, if it is eligible.
void single_bind(graph_node *node);

static inline void single_unbind(const graph_node *node) {
    if (node->rank != NO_RANK)
        node->graph->singles[node->rank].kernel = NULL;
}
