// Which nodes the show needs, and which only the editor's views do.
#include "graph/internal.h"

#include "base/array.h"

enum { MAX_SEARCH_STEPS = 1000 };

static bool is_root(const graph_node *node, bool of_show) {
    if (of_show)
        return (node->watchers & ~(unsigned)WATCHER_VIEW) || (node->type->flags & WEFT_SINK);
    return node->watchers;
}

static void note_change(graph_node *node, bool concerns_show) {
    if (concerns_show)
        arrput(node->graph->show_changes, node);
    else
        arrput(node->graph->view_changes, node);
    node->graph->unscheduled = true;
}

void graph_watch(graph_node *node, unsigned watchers, bool watches) {
    unsigned before = node->watchers;
    node->watchers = watches ? before | watchers : before & ~watchers;
    if (node->watchers != before)
        note_change(node, (node->watchers ^ before) & ~(unsigned)WATCHER_VIEW);
}

void demand_note_link(const graph_input *input) {
    if (input->node->reachable)
        note_change(input->source->node, input->node->in_show);
}

// Passes a node's demand to the source of one of its links, and gives whether the source's demand grew. A
// delayed link is read in every frame, so its source is eager whenever its node is reachable.
static bool demand_source(const graph_input *link) {
    graph_node *source = link->source->node;
    bool eager = link->delayed || (link->node->eager && is_strict(link));
    bool grows = !source->reachable || (eager && !source->eager);
    source->reachable = true;
    source->eager |= eager;
    source->in_show = link->node->in_show;
    return grows;
}

// The show's demand is worked out first, so the pass for the views stops at the nodes of the show.
static bool is_in_pass(const graph_node *node, bool for_show) {
    return !node->removed && (for_show || !node->in_show);
}

// Whether strict links lead from the node to a root of the show. Gives up after `*steps` nodes.
static bool feeds_root(const graph_node *node, int *steps) {
    if (is_root(node, true))
        return true;
    for (size_t pin = 0; pin < node->public.output_count && !node->lacks_root; pin++) {
        graph_input **links = node->outputs[pin].links;
        for (size_t i = 0; i < arrlenu(links) && *steps > 0; i++) {
            --*steps;
            if (is_strict(links[i]) && feeds_root(links[i]->node, steps))
                return true;
        }
    }
    return false;
}

// A node that the show needed in every frame, and still does, changes nothing for those that feed it. So the
// search upstream ends there, and a new filter after a large scene does not go through that scene.
static void revise_unless_settled(graph_node *node, bool for_show) {
    if (node->is_revised || !is_in_pass(node, for_show))
        return;
    int steps = MAX_SEARCH_STEPS;
    if (node->in_show && node->eager) {
        if (feeds_root(node, &steps))
            return;
        node->lacks_root = true;
    }
    schedule_revise(node);
}

// Forgets the demand on the changed nodes and on all that feed them. Those before `first` are done.
static void revise_upstream(graph *graph, graph_node **changes, size_t first, bool for_show) {
    EACH (node, changes)
        revise_unless_settled(*node, for_show);
    for (size_t i = first; i < arrlenu(graph->revised); i++) {
        graph_node *node = graph->revised[i];
        node->in_show = node->reachable = node->eager = false;
        for (size_t pin = 0; pin < node->public.input_count; pin++)
            if (node->inputs[pin].source)
                revise_unless_settled(node->inputs[pin].source->node, for_show);
    }
}

static void take_demand_from_consumers(graph_node *node, bool for_show) {
    if (is_root(node, for_show)) {
        node->eager = node->reachable = true;
        node->in_show = for_show;
    }
    for (size_t pin = 0; pin < node->public.output_count; pin++) {
        graph_input **links = node->outputs[pin].links;
        for (size_t i = 0; i < arrlenu(links) && !node->eager; i++)
            if (links[i]->node->reachable && links[i]->node->in_show == for_show)
                demand_source(links[i]);
    }
}

static void propagate_demand(graph *graph, bool for_show) {
    graph_node **pending = NULL;
    EACH (node, graph->revised) {
        if (!is_in_pass(*node, for_show))
            continue;
        take_demand_from_consumers(*node, for_show);
        if ((*node)->reachable)
            arrput(pending, *node);
    }
    while (arrlenu(pending)) {
        graph_node *node = arrpop(pending);
        for (size_t pin = 0; pin < node->public.input_count; pin++) {
            const graph_input *input = &node->inputs[pin];
            if (input->source && !is_tap(input) && demand_source(input))
                arrput(pending, input->source->node);
        }
    }
    arrfree(pending);
}

void demand_update(graph *graph) {
    EACH (node, graph->relinked)
        if (!(*node)->in_show && is_root(*node, true))
            note_change(*node, true);
    revise_upstream(graph, graph->show_changes, 0, true);
    propagate_demand(graph, true);
    revise_upstream(graph, graph->view_changes, arrlenu(graph->revised), false);
    propagate_demand(graph, false);
    ARRAY_CLEAR(graph->show_changes);
    ARRAY_CLEAR(graph->view_changes);
}
