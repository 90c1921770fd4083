// Which nodes are asleep. When one falls asleep or wakes, its neighbours are looked at in turn.
#include "graph/internal.h"

#include "base/array.h"

void sleep_check(graph_node *node) {
    if (node->graph->is_inert) // it never runs, so the list would only grow
        return;
    if (!node->checks_sleep)
        arrput(node->graph->sleep_checks, node);
    node->checks_sleep = true;
}

void sleep_check_sources(const graph_node *node) {
    for (size_t i = 0; i < node->public.input_count; i++)
        if (node->inputs[i].source)
            sleep_check(node->inputs[i].source->node);
}

static void check_consumers_outside_show(const graph_node *node) {
    for (size_t i = 0; i < node->public.output_count; i++)
        EACH (link, node->outputs[i].links)
            if (!(*link)->node->in_show)
                sleep_check((*link)->node);
}

static bool is_read_by_show(const graph_node *node) {
    for (size_t i = 0; i < node->public.output_count; i++)
        EACH (link, node->outputs[i].links)
            if ((*link)->is_active && (*link)->node->in_show && !(*link)->node->asleep)
                return true;
    return false;
}

static bool has_only_sleeping_sources(const graph_node *node) {
    bool has_source = false;
    for (size_t i = 0; i < node->public.input_count; i++) {
        const graph_input *input = &node->inputs[i];
        if (is_immediate(input) && !input->source->node->asleep)
            return false;
        has_source |= is_immediate(input);
    }
    return has_source;
}

void sleep_update(graph *graph) {
    for (size_t i = 0; i < arrlenu(graph->sleep_checks); i++) {
        graph_node *node = graph->sleep_checks[i];
        node->checks_sleep = false;
        bool asleep = node->in_show ? !node->eager && !is_read_by_show(node) : has_only_sleeping_sources(node);
        if (asleep == node->asleep)
            continue;
        node->asleep = asleep;
        if (node->in_show)
            sleep_check_sources(node);
        check_consumers_outside_show(node);
        if (graph->sleep_changed)
            graph->sleep_changed(node);
    }
    ARRAY_CLEAR(graph->sleep_checks);
}
