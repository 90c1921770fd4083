// Orders the nodes, and deals with cycles.
#include "graph/internal.h"

#include "base/array.h"
#include "graph/kernel.h"
#include "graph/single.h"

enum { UNSEEN, ON_PATH, PLACED };

static graph_input *followed_input(const struct graph_visit *visit) {
    return &visit->node->inputs[visit->next_input - 1];
}

static bool may_loop(const graph_input *input) {
    return input->bypasses || ((input->pin->flags | input->source->pin->flags) & WEFT_LOOPS);
}

static void refuse_cycle(graph *graph, size_t start) {
    graph_node **cycle = NULL;
    for (size_t i = start; i < arrlenu(graph->visits); i++)
        arrput(cycle, graph->visits[i].node);
    graph_input *closing = followed_input(&arrlast(graph->visits));
    if (graph->refuse)
        graph->refuse(closing, cycle, arrlenu(cycle));
    graph_link(closing, NULL);
    arrfree(cycle);
}

static bool was_delayed(const graph_input *input) {
    return input->delayed;
}

// Goes back along the path to the first link that passes the test, but no further than the node `first`.
static size_t find_link(const graph *graph, const graph_node *first, bool (*test)(const graph_input *input)) {
    size_t at = arrlenu(graph->visits) - 1;
    while (!test(followed_input(&graph->visits[at])) && graph->visits[at].node != first)
        at--;
    return at;
}

// The path has come back to `first`. Delays a link of the cycle that allows it, or else cuts the last one. The
// link that was delayed before stays so, or each new schedule could move the delay.
static void break_cycle(graph *graph, graph_node *first) {
    size_t at = find_link(graph, first, was_delayed);
    if (!was_delayed(followed_input(&graph->visits[at])))
        at = find_link(graph, first, may_loop);
    graph_input *input = followed_input(&graph->visits[at]);
    if (!may_loop(input)) {
        refuse_cycle(graph, at);
        return;
    }
    input->closes_loop = true;
    arrput(graph->delayed, input);
    while (arrlenu(graph->visits) > at + 1)
        arrpop(graph->visits).node->visit = UNSEEN;
}

static void place_with_sources(graph *graph, graph_node *start, graph_node ***order) {
    start->visit = ON_PATH;
    arrput(graph->visits, ((struct graph_visit){start, 0}));
    while (arrlenu(graph->visits)) {
        struct graph_visit *visit = &arrlast(graph->visits);
        graph_node *node = visit->node;
        if (visit->next_input == node->public.input_count) {
            node->visit = PLACED;
            arrput(*order, node);
            (void)arrpop(graph->visits);
            continue;
        }
        graph_input *input = &node->inputs[visit->next_input++];
        if (!input->source || input->closes_loop)
            continue;
        graph_node *source = input->source->node;
        if (input->pin->flags & WEFT_DELAYED) {
            input->closes_loop = true;
            arrput(graph->delayed, input);
        } else if (source->visit == ON_PATH) {
            break_cycle(graph, source);
        } else if (source->visit == UNSEEN) {
            source->visit = ON_PATH;
            arrput(graph->visits, ((struct graph_visit){source, 0}));
        }
    }
}

static void drop_removed(graph_node **list) {
    for (size_t i = arrlenu(list); i-- > 0;)
        if (list[i]->removed)
            arrdelswap(list, i);
}

static void order_nodes(graph *graph) {
    drop_removed(graph->waking);
    drop_removed(graph->failed);
    ARRAY_CLEAR(graph->delayed);
    EACH (node, graph->nodes)
        (*node)->visit = UNSEEN;
    graph_node **order = NULL;
    arrsetcap(order, arrlenu(graph->nodes));
    EACH (node, graph->nodes) {
        if ((*node)->removed)
            node_free(*node);
        else if ((*node)->visit == UNSEEN)
            place_with_sources(graph, *node, &order);
    }
    arrfree(graph->nodes);
    graph->nodes = order;

    EACH (node, graph->nodes) {
        for (size_t i = 0; i < (*node)->public.input_count; i++) {
            graph_input *input = &(*node)->inputs[i];
            input_rewire(input, input->source, input->closes_loop);
            input->closes_loop = false;
        }
    }
}

// By the time that any other node runs, the show has asked for all that it needs in this frame.
static void rank_show_first(graph *graph) {
    graph_node **others = NULL;
    size_t rank = 0;
    EACH (node, graph->nodes) {
        if ((*node)->in_show)
            graph->nodes[rank++] = *node;
        else
            arrput(others, *node);
    }
    EACH (node, others)
        graph->nodes[rank++] = *node;
    arrfree(others);
    EACH (node, graph->nodes)
        (*node)->rank = node - graph->nodes;
}

void graph_schedule(graph *graph) {
    if (!graph->unscheduled)
        return;
    order_nodes(graph);
    demand_find(graph);
    rank_show_first(graph);
    size_t group_count = arrlenu(graph->nodes) / GRAPH_GROUP + 1;
    free(graph->singles);
    free(graph->due);
    free(graph->due_groups);
    graph->singles = memory_zeroed(arrlenu(graph->nodes), sizeof *graph->singles);
    graph->due = memory_zeroed(group_count, GRAPH_GROUP);
    graph->due_groups = memory_zeroed(group_count, 1);
    graph->unscheduled = false;
    graph->was_touched = true;

    EACH (node, graph->nodes) {
        (*node)->suspect = false;
        if ((*node)->deferred_depth && !kernel_may_defer(*node)) {
            kernel_cancel(*node);
            (*node)->stale = true;
        }
    }
    EACH (node, graph->nodes)
        if ((*node)->stale)
            node_mark_stale(*node);
}
