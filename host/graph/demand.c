// Which nodes the show needs, and which of those are asleep.
#include "graph/internal.h"

#include "base/array.h"

static bool is_show_root(const graph_node *node) {
    return (node->watchers & ~(uint32_t)WATCHER_VIEW) || (node->type->flags & WEFT_SINK);
}

// Walks upstream from the nodes in `pending`, and empties it. A delayed link is read in every frame, so its
// source is eager as soon as its node can be reached at all.
static void reach_sources(graph_node ***pending, bool in_show) {
    while (arrlenu(*pending)) {
        graph_node *node = arrpop(*pending);
        node->in_show = in_show;
        for (size_t i = 0; i < node->public.input_count; i++) {
            graph_input *input = &node->inputs[i];
            if (!input->source || is_tap(input))
                continue;
            graph_node *source = input->source->node;
            bool eager = input->delayed || (node->eager && is_strict(input));
            if (!source->reachable || (eager && !source->eager))
                arrput(*pending, source);
            source->reachable = true;
            source->eager |= eager;
        }
    }
}

void demand_find(graph *graph) {
    graph_node **pending = NULL;
    EACH (node, graph->nodes) {
        (*node)->eager = (*node)->reachable = (*node)->in_show = is_show_root(*node);
        if ((*node)->in_show)
            arrput(pending, *node);
    }
    reach_sources(&pending, true);
    EACH (node, graph->nodes) {
        if ((*node)->watchers && !(*node)->in_show) {
            (*node)->eager = (*node)->reachable = true;
            arrput(pending, *node);
        }
    }
    reach_sources(&pending, false);
    arrfree(pending);
    graph->sleepers_outdated = true;
}

static bool is_read_by_show(const graph_node *node) {
    for (size_t i = 0; i < node->public.output_count; i++)
        EACH (link, node->outputs[i].links)
            if ((*link)->heeded && (*link)->node->in_show && !(*link)->node->asleep)
                return true;
    return false;
}

static bool has_only_sleeping_sources(const graph_node *node) {
    bool has_source = false;
    for (size_t i = 0; i < node->public.input_count; i++) {
        const graph_input *input = &node->inputs[i];
        if (is_prompt(input) && !input->source->node->asleep)
            return false;
        has_source |= is_prompt(input);
    }
    return has_source;
}

void graph_find_sleepers(graph *graph) {
    if (!graph->sleepers_outdated || graph->unscheduled)
        return;
    graph->sleepers_outdated = false;
    for (size_t rank = arrlenu(graph->nodes); rank-- > 0;) {
        graph_node *node = graph->nodes[rank];
        if (node->in_show)
            node->asleep = !node->eager && !is_read_by_show(node);
    }
    EACH (node, graph->nodes)
        if (!(*node)->in_show)
            (*node)->asleep = has_only_sleeping_sources(*node);
}
