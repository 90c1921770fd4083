// A node whose code crashes is switched off, and the others keep running.
#include "graph/internal.h"
#include "graph/kernel.h"

#include "base/array.h"
#include "base/guard.h"

static _Thread_local graph_node *calling_node;

graph_node *graph_calling_node(void) {
    return calling_node;
}

void graph_switch_off(graph_node *node, const char *crash) {
    if (atomic_exchange(&node->crashed, true))
        return;
    uv_mutex_lock(&node->graph->mutex);
    free(node->problem); // whatever else was wrong, this matters more
    node->problem = NULL;
    uv_mutex_unlock(&node->graph->mutex);
    graph_fail(&node->public, WEFT_RUNTIME, "crashed with %s, and is off until its plugin is reloaded", crash);
    graph_again(&node->public); // so that its outputs are cleared, if it crashed outside its run
}

void graph_note_crash(graph_node *node) {
    char *crash = guard_describe_crash();
    graph_switch_off(node, crash);
    free(crash);
}

bool graph_call(graph_node *node, void (*function)(void *argument), void *argument) {
    graph *graph = node->graph;
    unsigned nesting = graph->nesting;
    size_t visit_count = arrlenu(graph->visits);
    if (graph->around_callback)
        graph->around_callback(node, true);
    graph_node *outer = calling_node;
    calling_node = node;
    bool returned = guard_call(function, argument);
    calling_node = outer;
    if (graph->around_callback)
        graph->around_callback(node, false);
    if (returned)
        return true;
    // The stack may have run out in the midst of something that the node had asked for.
    graph->nesting = nesting;
    arrsetlen(graph->visits, visit_count);
    graph_note_crash(node);
    return false;
}

void node_clear_outputs(graph_node *node) {
    kernel_cancel(node);
    for (size_t i = 0; i < node->public.output_count; i++)
        output_reset(&node->outputs[i], 0);
}
