// Running kernels over spreads.
//
// A kernel that makes a large spread does not run when its node does: its work is deferred. Whoever then needs
// the slices runs the whole chain of deferred kernels before it together (chain.h), and only the last of them
// gets buffers of full size.
#pragma once

#include "graph/graph.h"

// False if the node's slices may be read while it is asleep. By then its inputs can have changed, so deferred
// work could no longer be done.
bool kernel_may_defer(const graph_node *node);
// Has the node's kernel make `count` slices, now or deferred.
void kernel_start(graph_node *node, size_t count);
// Does the node's deferred work, if it has any, so that its outputs can be read.
void kernel_flush(graph_node *node);
// Drops that work and leaves the outputs nil.
void kernel_cancel(graph_node *node);
// See weft_host's `stream`.
void kernel_stream(graph_node *node, size_t count, weft_kernel *kernel, void *state);
