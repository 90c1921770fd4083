// Orders the nodes, and deals with cycles.
//
// A node whose links have changed moves to the end of the schedule, with all that it feeds. That keeps every
// node after its sources, and any new cycle lies among those that move.
#include "graph/internal.h"

#include "base/array.h"
#include "graph/kernel.h"
#include "graph/single.h"

enum { PLACED, UNSEEN, ON_PATH };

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

static void place_with_sources(graph *graph, graph_node *start) {
    start->visit = ON_PATH;
    arrput(graph->visits, ((struct graph_visit){start, 0}));
    while (arrlenu(graph->visits)) {
        struct graph_visit *visit = &arrlast(graph->visits);
        graph_node *node = visit->node;
        if (visit->next_input == node->public.input_count) {
            node->visit = PLACED;
            node->rank = arrlenu(graph->nodes);
            arrput(graph->nodes, node);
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

void schedule_relink(graph_node *node) {
    if (!node->is_relinked)
        arrput(node->graph->relinked, node);
    node->is_relinked = node->graph->unscheduled = true;
}

void schedule_revise(graph_node *node) {
    if (!node->is_revised)
        arrput(node->graph->revised, node);
    node->is_revised = true;
}

// Clears all that is indexed by the node's rank or turn. If the node was due, it is marked as maybe stale
// instead.
static void unlist(graph_node *node) {
    if (node->rank == NO_RANK)
        return;
    uint8_t *due = &node->graph->due[node->turn];
    node->stale |= *due & IS_STALE;
    node->maybe_stale |= *due;
    *due = 0;
    single_unbind(node);
    for (size_t i = 0; i < node->public.input_count; i++)
        if (node->inputs[i].source)
            single_unbind(node->inputs[i].source->node);
}

void schedule_withdraw(graph_node *node) {
    unlist(node);
    if (node->rank != NO_RANK)
        node->graph->nodes[node->rank] = NULL;
    node->rank = NO_RANK;
}

static void assign_turn(graph_node *node) {
    node->turn = node->rank + (node->in_show ? 0 : node->graph->capacity);
}

// Closes the gaps, and leaves room for as many nodes again.
static void compact(graph *graph) {
    uint8_t *was_due = graph->due;
    graph->capacity = (2 * graph->node_count / GRAPH_GROUP + 1) * GRAPH_GROUP;
    free(graph->singles);
    free(graph->due_groups);
    graph->singles = memory_zeroed(graph->capacity, sizeof *graph->singles);
    graph->due = memory_zeroed(2, graph->capacity);
    graph->due_groups = memory_zeroed(2, graph->capacity / GRAPH_GROUP);
    size_t count = 0;
    for (size_t rank = 0; rank < arrlenu(graph->nodes); rank++) {
        graph_node *node = graph->nodes[rank];
        if (!node)
            continue;
        uint8_t reasons = was_due[node->turn];
        node->rank = count++;
        graph->nodes[node->rank] = node;
        assign_turn(node);
        graph->due[node->turn] = reasons;
        graph->due_groups[node->turn / GRAPH_GROUP] |= reasons != 0;
    }
    arrsetlen(graph->nodes, count);
    free(was_due);
}

static void drop_removed(graph_node **list) {
    size_t count = 0;
    EACH (node, list)
        if (!(*node)->removed)
            list[count++] = *node;
    if (list)
        arrsetlen(list, count);
}

static void withdraw_downstream(graph *graph) {
    for (size_t i = 0; i < arrlenu(graph->relinked); i++) {
        graph_node *node = graph->relinked[i];
        schedule_withdraw(node);
        node->visit = UNSEEN;
        for (size_t pin = 0; pin < node->public.output_count; pin++)
            EACH (link, node->outputs[pin].links)
                schedule_relink((*link)->node);
    }
    for (size_t i = arrlenu(graph->delayed); i-- > 0;)
        if (graph->delayed[i]->node->is_relinked || graph->delayed[i]->node->removed)
            arrdelswap(graph->delayed, i);
}

static void order_nodes(graph *graph) {
    withdraw_downstream(graph);
    if (arrlenu(graph->nodes) + arrlenu(graph->relinked) >= graph->capacity)
        compact(graph);
    EACH (node, graph->relinked)
        if ((*node)->visit == UNSEEN)
            place_with_sources(graph, *node);
    EACH (node, graph->relinked) {
        assign_turn(*node);
        for (size_t i = 0; i < (*node)->public.input_count; i++) {
            graph_input *input = &(*node)->inputs[i];
            input_relink(input, input->source, input->closes_loop);
            input->closes_loop = false;
        }
    }
}

// Deferred work cannot wait once something outside the show reads it.
static void undefer_if_tapped(graph_node *node) {
    if (node->deferred_depth && !kernel_may_defer(node)) {
        kernel_cancel(node);
        graph_touch(node);
    }
}

// Enters the revised nodes in the scan, by their new ranks and demand.
static void relist(graph *graph) {
    graph_node **maybe_stale_nodes = NULL;
    EACH (node, graph->revised) {
        if (!(*node)->is_relinked) // or it has just been withdrawn
            unlist(*node);
        assign_turn(*node);
        if ((*node)->maybe_stale || (*node)->stale)
            arrput(maybe_stale_nodes, *node);
        (*node)->maybe_stale = false;
    }
    EACH (node, maybe_stale_nodes)
        node_mark_maybe_stale(*node);
    arrfree(maybe_stale_nodes);
    EACH (node, graph->revised) {
        undefer_if_tapped(*node);
        for (size_t i = 0; i < (*node)->public.input_count; i++)
            if ((*node)->inputs[i].source && is_tap(&(*node)->inputs[i]))
                undefer_if_tapped((*node)->inputs[i].source->node);
        sleep_check(*node);
        sleep_check_sources(*node);
        (*node)->is_revised = (*node)->is_relinked = (*node)->lacks_root = false;
    }
    ARRAY_CLEAR(graph->revised);
    ARRAY_CLEAR(graph->relinked);
}

static void free_removed(graph *graph) {
    if (!arrlenu(graph->removed))
        return;
    drop_removed(graph->waking);
    drop_removed(graph->failed);
    drop_removed(graph->sleep_checks);
    EACH (node, graph->removed)
        node_free(*node);
    ARRAY_CLEAR(graph->removed);
}

void graph_schedule(graph *graph) {
    if (!graph->unscheduled)
        return;
    drop_removed(graph->relinked);
    graph->is_ordering = true;
    order_nodes(graph);
    graph->is_ordering = false;
    demand_update(graph);
    EACH (node, graph->relinked)
        schedule_revise(*node);
    EACH (node, graph->touched)
        schedule_revise(*node);
    ARRAY_CLEAR(graph->touched);
    relist(graph);
    free_removed(graph);
    graph->unscheduled = false;
    graph->was_touched = true;
}
