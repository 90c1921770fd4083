// Runs a chain of kernels block by block, so that what passes between them stays in the cache, and on all
// cores.
#pragma once

#include "graph/graph.h"

enum { CHAIN_MAX_STEPS = 128 };

typedef struct chain {
    // The last to run comes first, and each node's `step` is its index here. A link between two of them has no
    // buffer. All other inputs can be read, and the outputs of the first have room unless it is a stream.
    graph_node *nodes[CHAIN_MAX_STEPS];
    size_t step_count;
    size_t units; // divides the slice count of every step; a block is a whole number of units

    // The first step.
    size_t count;
    weft_kernel *kernel;
    bool is_stream;
    void *state;
} chain;

void chain_run(const chain *chain);
