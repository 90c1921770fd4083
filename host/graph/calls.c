// What a running node asks of the graph.
#include "graph/internal.h"
#include "graph/kernel.h"
#include "graph/single.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

// The input, with its count up to date. NULL, and the node has failed, if there is no such pin.
static graph_input *pull_input(weft_node *caller, size_t pin) {
    graph_node *node = node_of(caller);
    if (pin >= caller->input_count) {
        graph_fail(caller, WEFT_RUNTIME, "its code asks for input %zu, but it has %zu", pin,
                   caller->input_count);
        return NULL;
    }
    graph_input *input = &node->inputs[pin];
    if (is_immediate(input) && !input->is_active && node->updating) {
        input_pull(input);
        input->is_active = true;
        if (input->spread == &input->staged)
            input_stage(input);
    }
    return input;
}

weft_spread graph_read(weft_node *node, size_t pin) {
    graph_input *input = pull_input(node, pin);
    if (!input)
        return spread_of(&value_type).view;
    if (is_immediate(input))
        kernel_flush(input->source->node);
    return input->spread->view;
}

const weft_pin *graph_describe(weft_node *node, size_t pin) {
    return pin < node->input_count ? node_of(node)->inputs[pin].pin : NULL;
}

size_t graph_slices(weft_node *node, size_t pin) {
    graph_input *input = pull_input(node, pin);
    if (!input)
        return 0;
    size_t count = input->spread->view.count, width = pin_width(input->pin);
    return width == 1 ? count : (count + width - 1) / width;
}

size_t graph_spread_max(weft_node *node) {
    size_t most = 1;
    for (size_t i = 0; i < node->input_count; i++) {
        if (node_of(node)->inputs[i].pin->flags & WEFT_WHOLE)
            continue;
        size_t slices = graph_slices(node, i);
        if (slices == 0)
            return 0;
        most = MAX(most, slices);
    }
    return most;
}

bool graph_changed(weft_node *node, size_t pin) {
    graph_input *input = pull_input(node, pin);
    return input && MAX(input->spread->version, input->replaced) > node_of(node)->ran_at;
}

bool graph_linked(weft_node *node, size_t pin) {
    if (pin >= node->output_count)
        return false;
    node_of(node)->outputs[pin].depends_on_links = true;
    return arrlenu(node_of(node)->outputs[pin].links);
}

bool output_check_count(graph_output *output, size_t count) {
    if (count <= WEFT_MAX_SLICES / pin_width(output->pin))
        return true;
    graph_fail(&output->node->public, WEFT_RUNTIME, "%s would have %.15g slices; a pin holds at most %zu",
               output->pin->name, (double)count * (double)pin_width(output->pin), WEFT_MAX_SLICES);
    return false;
}

void *output_reset(graph_output *output, size_t count) {
    weft_spread before = output->spread.view;
    bool fits = output_check_count(output, count);
    void *slices = spread_reset(&output->spread, fits ? count * pin_width(output->pin) : 0);
    if (!slices)
        graph_fail(&output->node->public, WEFT_RUNTIME, "out of memory for %zu slices on %s", count,
                   output->pin->name);
    output->written = true;
    output->reshaped |= slices != before.slices || output->spread.view.count != before.count;
    return fits ? slices : NULL;
}

void *graph_write(weft_node *node, size_t pin, size_t count) {
    if (pin >= node->output_count) {
        graph_fail(node, WEFT_RUNTIME, "its code asks for output %zu, but it has %zu", pin, node->output_count);
        return NULL;
    }
    kernel_cancel(node_of(node));
    return output_reset(&node_of(node)->outputs[pin], count);
}

static void pull_all_inputs(weft_node *node) {
    for (size_t i = 0; i < node->input_count; i++)
        pull_input(node, i);
}

void graph_generate(weft_node *node, size_t count) {
    if (node_of(node)->updating)
        pull_all_inputs(node);
    if (node_of(node)->type->kernel)
        kernel_start(node_of(node), count);
    else
        graph_fail(node, WEFT_RUNTIME, "its code asks for a kernel to run, but its type has none");
}

void graph_stream(weft_node *node, size_t count, weft_kernel *kernel, void *state) {
    pull_all_inputs(node);
    kernel_stream(node_of(node), count, kernel, state);
}

void graph_again(weft_node *caller) {
    graph_node *node = node_of(caller);
    if (atomic_load_explicit(&node->wakes, memory_order_relaxed) || atomic_exchange(&node->wakes, true))
        return;
    uv_mutex_lock(&node->graph->mutex);
    arrput(node->graph->waking, node);
    uv_mutex_unlock(&node->graph->mutex);
}

// Only the first failure is kept, as later ones usually follow from it.
void graph_fail(weft_node *caller, weft_problem kind, const char *format, ...) {
    graph_node *node = node_of(caller);
    uv_mutex_lock(&node->graph->mutex);
    if (!node->problem) {
        va_list arguments;
        va_start(arguments, format);
        node->problem = text_format_list(format, arguments);
        va_end(arguments);
        node->problem_kind = kind;
        single_unbind(node);
        arrput(node->graph->failed, node);
    }
    uv_mutex_unlock(&node->graph->mutex);
}

static void call_draw(void *argument) {
    graph_node *node = argument;
    node->type->draw(&node->public, node->scene);
}

// The inputs of a sleeping layer may have changed since it last ran, so it is in no state to draw.
static bool is_drawable(const graph_node *node) {
    bool is_tapped_asleep = node->in_show && node->maybe_stale && !node->graph->runs_show;
    return !node->crashed && !is_tapped_asleep;
}

void graph_draw_layers(weft_spread layers, const weft_scene *scene) {
    for (size_t i = 0; i < layers.count && layers.type == &layer_type; i++) {
        const weft_layer *layer = WEFT_AT(weft_layer *, layers, i);
        graph_node *node = layer ? layer->node : NULL;
        if (!node || !is_drawable(node))
            continue;
        graph *graph = node->graph;
        if (node->scene || graph->nesting == GRAPH_MAX_NESTING) {
            graph_fail(&node->public, WEFT_RUNTIME,
                       "the layer lies within itself, or within more than %d others", GRAPH_MAX_NESTING);
            continue;
        }
        stopwatch watch = stopwatch_start(graph);
        graph->nesting++;
        node->scene = scene;
        graph_call(node, call_draw, node);
        node->scene = NULL;
        graph->nesting--;
        stopwatch_stop(watch, node);
    }
}
