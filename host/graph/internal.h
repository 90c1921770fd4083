// What the files of this part share.
#pragma once

#include "graph/graph.h"

enum { GRAPH_GROUP = 64 };
#define NO_RANK UINT32_MAX
// The flags in `due`. IS_STALE replaces the node's own `stale`, so that the fast path need not touch the node.
enum { MAYBE_STALE = 1, IS_STALE = 2 };
// How deep lazy inputs and layers may nest, as each level takes room on the stack.
enum { GRAPH_MAX_NESTING = 2000 };

struct weft_layer {
    graph_node *node; // NULL once it is gone
};

// One entry on the stack of a walk upstream.
struct graph_visit {
    graph_node *node;
    size_t next_input;
};

static inline graph_node *node_of(weft_node *node) {
    return (graph_node *)node;
}

// Whether the input's link takes effect within the frame.
static inline bool is_immediate(const graph_input *input) {
    return input->source && !input->delayed;
}

// Whether the input's source has to run before its node does.
static inline bool is_strict(const graph_input *input) {
    return is_immediate(input) && !(input->pin->flags & WEFT_LAZY);
}

// Whether the input's link leads out of the show. Such a link passes on changes, but never makes its source
// run.
static inline bool is_tap(const graph_input *input) {
    return input->source->node->in_show && !input->node->in_show;
}

// schedule.c
// Has the next schedule rank the node anew, and all that it feeds.
void schedule_relink(graph_node *node);
// Takes a node out of the schedule.
void schedule_withdraw(graph_node *node);
// Adds a node to `revised`.
void schedule_revise(graph_node *node);

// demand.c
// The link at this input has come or is going.
void demand_note_link(const graph_input *input);
// Sets `in_show`, `reachable` and `eager` for all nodes that the noted changes concern, and revises those.
void demand_update(graph *graph);

// sleep.c
// Has sleep_update look at the node, or at those that feed it.
void sleep_check(graph_node *node);
void sleep_check_sources(const graph_node *node);
void sleep_update(graph *graph);

// node.c
void input_relink(graph_input *input, graph_output *source, bool delayed);
// Brings `staged` up to date with the source.
void input_stage(graph_input *input);
void node_free(graph_node *node);

// evaluate.c
// Makes sure that the node is looked at when it is next needed, as it or something upstream may be stale.
void node_mark_maybe_stale(graph_node *node);
// Brings the source of a linked input up to date, unless the link is a tap.
void input_pull(const graph_input *input);
// Adds the time until `stopwatch_stop` to a node, less what other nodes take meanwhile.
typedef struct stopwatch {
    uint64_t start, inner_before;
} stopwatch;
stopwatch stopwatch_start(graph *graph);
void stopwatch_stop(stopwatch watch, graph_node *node);

// crash.c
// Makes the outputs of a node that has crashed nil.
void node_clear_outputs(graph_node *node);

// calls.c
void *output_reset(graph_output *output, size_t count);
// Fails the node if an output cannot hold so many slices.
bool output_check_count(graph_output *output, size_t count);
