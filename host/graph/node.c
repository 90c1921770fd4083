// The shape of the graph: nodes, links and values.
#include "graph/internal.h"
#include "graph/kernel.h"
#include "graph/nan.h"
#include "graph/single.h"

#include "base/array.h"
#include "base/object.h"
#include "base/text.h"

graph *graph_new(void) {
    graph *made = NEW(graph);
    made->unscheduled = true;
    uv_mutex_init(&made->mutex);
    return made;
}

void graph_free(graph *graph) {
    EACH (node, graph->nodes)
        if (*node)
            graph_remove(*node);
    for (size_t i = 0; i < arrlenu(graph->relinked); i++)
        if (!graph->relinked[i]->removed)
            graph_remove(graph->relinked[i]);
    EACH (node, graph->removed)
        node_free(*node);
    arrfree(graph->nodes);
    arrfree(graph->relinked);
    arrfree(graph->show_changes);
    arrfree(graph->view_changes);
    arrfree(graph->removed);
    arrfree(graph->touched);
    arrfree(graph->revised);
    arrfree(graph->sleep_checks);
    arrfree(graph->failed);
    arrfree(graph->delayed);
    arrfree(graph->waking);
    arrfree(graph->marking);
    arrfree(graph->visits);
    free(graph->singles);
    free(graph->due);
    free(graph->due_groups);
    uv_mutex_destroy(&graph->mutex);
    free(graph);
}

graph_node *graph_add(graph *graph, const weft_node_type *type, const graph_pin *inputs, size_t input_count,
                      const graph_pin *outputs, size_t output_count) {
    // In one piece, so that running a node touches few lines of the cache.
    graph_node *node = memory_zeroed(1, sizeof *node + output_count * sizeof(graph_output) +
                                            input_count * sizeof(graph_input));
    node->outputs = (graph_output *)(node + 1);
    node->inputs = (graph_input *)(node->outputs + output_count);
    node->public = (weft_node){type->state_size && !graph->is_inert ? memory_zeroed(1, type->state_size) : NULL,
                               type->data, &graph->clock, input_count, output_count};
    node->type = type;
    node->graph = graph;
    node->stale = true;
    node->step = -1;
    node->slice_state_type.size = MAX(type->slice_state_size, 1);
    node->slice_states = spread_of(&node->slice_state_type);
    for (size_t i = 0; i < input_count; i++) {
        graph_input *input = &node->inputs[i];
        *input = (graph_input){.node = node, .pin = inputs[i].pin, .spread = &input->value};
        input->value = input->staged = spread_of(inputs[i].type);
        input->replaced = ++graph->tick;
    }
    for (size_t i = 0; i < output_count; i++)
        node->outputs[i] =
            (graph_output){.node = node, .pin = outputs[i].pin, .spread = spread_of(outputs[i].type)};
    if (type->draw) {
        node->layer = object_new(sizeof *node->layer, NULL);
        node->layer->node = node;
    }
    node->rank = NO_RANK;
    graph->node_count++;
    schedule_relink(node);
    return node;
}

graph_state graph_take_state(graph_node *node) {
    graph_state taken = {node->public.state, node->slice_states};
    node->public.state = NULL;
    node->slice_states = spread_of(&node->slice_state_type);
    return taken;
}

void graph_give_state(graph_node *node, graph_state state) {
    free(node->public.state);
    node->public.state = state.state;
    node->slice_states = state.slice_states;
    node->slice_states.view.type = &node->slice_state_type;
}

static void call_destroy(void *node) {
    ((graph_node *)node)->type->destroy(node);
}

// The graph's lists may still name the node, so its memory stays until the next schedule.
void graph_remove(graph_node *node) {
    node->graph->unscheduled = true;
    // What a crash has left of the state is better not touched.
    bool has_state = node->public.state || (!node->type->state_size && !node->graph->is_inert);
    if (node->type->destroy && !node->crashed && has_state)
        graph_call(node, call_destroy, node);
    free(node->public.state);
    for (size_t i = 0; i < node->public.input_count; i++) {
        graph_link(&node->inputs[i], NULL);
        spread_free(&node->inputs[i].value);
    }
    for (size_t i = 0; i < node->public.output_count; i++) {
        graph_output *output = &node->outputs[i];
        while (arrlenu(output->links))
            graph_link(arrlast(output->links), NULL);
        arrfree(output->links);
        spread_free(&output->spread);
    }
    spread_free(&node->slice_states);
    if (node->layer)
        node->layer->node = NULL;
    object_release(node->layer);
    schedule_withdraw(node);
    node->removed = true;
    node->eager = false;
    node->graph->node_count--;
    arrput(node->graph->removed, node);
}

void node_free(graph_node *node) {
    free(node->problem);
    free(node);
}

int pin_find_entry(const weft_pin *pin, const char *name) {
    for (int i = 0; pin->entries && pin->entries[i]; i++)
        if (text_equal(pin->entries[i], name))
            return i;
    return -1;
}

static bool looks_up_entries(const graph_input *input) {
    return input->pin->entries && input->value.view.type == &enum_type;
}

static void look_up_entries(graph_input *input) {
    weft_enum *items = (weft_enum *)input->staged.view.slices;
    int entry_count = 1;
    while (input->pin->entries[entry_count])
        entry_count++;
    for (size_t i = 0; i < input->staged.view.count; i++) {
        if (!*items[i].name) {
            items[i].index = (items[i].index % entry_count + entry_count) % entry_count;
            items[i].name = text_intern(input->pin->entries[items[i].index]);
            continue;
        }
        bool repeats = i > 0 && items[i].name == items[i - 1].name;
        int index = repeats ? items[i - 1].index : pin_find_entry(input->pin, items[i].name);
        if (index < 0) {
            graph_fail(&input->node->public, WEFT_BAD_VALUE, "%s: there is no entry \"%s\"", input->pin->name,
                       items[i].name);
            input->staged_version = 0; // so that the next run fails again
        }
        items[i].index = MAX(index, 0);
    }
}

void input_stage(graph_input *input) {
    const spread *source = &input->source->spread;
    if (input->staged_version == source->version)
        return;
    kernel_flush(input->source->node);
    // A NaN that went round a loop would stay in it forever.
    bool filters_nan = input->delayed && nan_is_in(source->view);
    spread last = spread_of(source->view.type);
    if (filters_nan)
        spread_assign(&last, input->staged.view);
    if (!spread_assign(&input->staged, source->view))
        graph_fail(&input->node->public, WEFT_RUNTIME, "out of memory for the slices on %s", input->pin->name);
    if (filters_nan)
        nan_replace(input->staged.view, last.view);
    spread_free(&last);
    input->staged_version = source->version;
    input->staged.version = ++input->node->graph->tick;
    if (looks_up_entries(input))
        look_up_entries(input);
}

// For a link that has come or is going.
static void note_link(const graph_input *input) {
    demand_note_link(input);
    single_unbind(input->source->node);
    sleep_check(input->source->node);
}

void input_relink(graph_input *input, graph_output *source, bool delayed) {
    if (input->source == source && input->delayed == delayed)
        return;
    graph_node *node = input->node;
    schedule_relink(node);
    if (input->source) {
        note_link(input);
        graph_input **links = input->source->links;
        arrlast(links)->link_index = input->link_index;
        arrdelswap(links, input->link_index);
        if (input->source->depends_on_links)
            graph_touch(input->source->node);
    }
    if (source) {
        input->link_index = arrlenu(source->links);
        arrput(source->links, input);
        if (source->depends_on_links)
            graph_touch(source->node);
    }
    input->source = source;
    input->delayed = delayed;
    input->is_active = is_strict(input);
    if (source)
        note_link(input);
    input->spread = !source                              ? &input->value
                    : delayed || looks_up_entries(input) ? &input->staged
                                                         : &source->spread;
    spread_free(&input->staged);
    input->staged_version = 0;
    if (delayed)
        spread_assign(&input->staged, input->value.view);
    input->replaced = ++node->graph->tick;
    graph_touch(node);
}

void graph_link(graph_input *input, graph_output *source) {
    if (input->source != source)
        input_relink(input, source, false);
}

void graph_set(graph_input *input, spread value) {
    input->holds_nan = nan_is_in(value.view);
    spread_free(&input->value);
    input->value = value;
    input->value.version = ++input->node->graph->tick;
    if (!input->source)
        graph_touch(input->node);
}
