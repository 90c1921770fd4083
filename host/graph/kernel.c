#include "graph/kernel.h"

#include "base/array.h"
#include "graph/chain.h"
#include "graph/internal.h"

#include <string.h>

// Smaller spreads stay in the cache anyway.
enum { MIN_DEFERRED_SLICES = 2048 };
// Bounds the recursion in a chain of any length.
enum { MAX_DEFERRED_DEPTH = 32 };
// Steps differ in their slice counts where vectors are joined or split, but a unit must stay small.
enum { MAX_SLICES_IN_UNIT = 64 };

static graph_node *deferred_source(const graph_input *input) {
    bool direct = is_immediate(input) && input->spread == &input->source->spread;
    return direct && input->source->node->deferred_depth ? input->source->node : NULL;
}

static size_t greatest_common_divisor(size_t a, size_t b) {
    return b ? greatest_common_divisor(b, a % b) : a;
}

static size_t count_of_step(const chain *chain, const graph_node *node) {
    return node->step == 0 ? chain->count : node->count;
}

// Of the deferred nodes directly upstream of the chain, the one that is scheduled last, and so is upstream of
// none of the others.
static graph_node *latest_deferred_source(const chain *chain) {
    graph_node *latest = NULL;
    for (size_t step = 0; step < chain->step_count; step++) {
        const graph_node *node = chain->nodes[step];
        for (size_t i = 0; i < node->public.input_count; i++) {
            if (step == 0 && chain->is_stream && (node->inputs[i].pin->flags & WEFT_WHOLE))
                continue;
            graph_node *source = deferred_source(&node->inputs[i]);
            if (source && source->step < 0 && (!latest || source->rank > latest->rank))
                latest = source;
        }
    }
    return latest;
}

// Whether all that the node makes is consumed by the chain, item for item.
static bool is_consumed_by(const graph_node *node, const chain *chain) {
    for (size_t i = 0; i < node->public.output_count; i++) {
        EACH (link, node->outputs[i].links) {
            const graph_input *input = *link;
            int step = input->node->step;
            if (step < 0 || (size_t)step >= chain->step_count || chain->nodes[step] != input->node ||
                !deferred_source(input) || (input->pin->flags & WEFT_WHOLE) ||
                input->spread->view.count != count_of_step(chain, input->node) * pin_width(input->pin))
                return false;
        }
    }
    return true;
}

static bool try_to_fuse(chain *chain, graph_node *node) {
    // A node that changes less often than the chain runs is better stored than worked out each time.
    if (chain->step_count == CHAIN_MAX_STEPS || node->frame != chain->nodes[0]->frame ||
        !is_consumed_by(node, chain))
        return false;
    size_t units = greatest_common_divisor(chain->units, node->count);
    if (MAX(node->count, chain->count) / units > MAX_SLICES_IN_UNIT)
        return false;
    chain->units = units;
    node->step = (int32_t)chain->step_count;
    chain->nodes[chain->step_count++] = node;
    return true;
}

static void run_as_chain(graph_node *last, size_t count, weft_kernel *kernel, void *state, bool is_stream) {
    if (count == 0)
        return;
    chain chain; // not zeroed, as `nodes` is large
    chain.nodes[0] = last;
    chain.step_count = 1;
    chain.units = chain.count = count;
    chain.kernel = kernel;
    chain.is_stream = is_stream;
    chain.state = state;
    last->step = 0;
    for (graph_node *upstream; (upstream = latest_deferred_source(&chain));)
        if (!try_to_fuse(&chain, upstream))
            kernel_flush(upstream);
    chain_run(&chain);
    for (size_t i = 0; i < chain.step_count; i++)
        chain.nodes[i]->step = -1;
}

// Slices keep their state by index, and new ones start as zeros.
static bool resize_slice_states(graph_node *node, size_t count) {
    spread *states = &node->slice_states;
    size_t size = states->view.slice_size, kept = MIN(states->view.count, count);
    if (count > states->capacity) {
        void *grown = memory_has_room(count * size)
                          ? realloc((void *)states->view.slices, (count + count / 4) * size)
                          : NULL;
        if (!grown) {
            graph_fail(&node->public, WEFT_RUNTIME, "out of memory for the state of %zu slices", count);
            return false;
        }
        states->view.slices = grown;
        states->capacity = count + count / 4;
    }
    if (count > kept)
        memset((char *)states->view.slices + kept * size, 0, (count - kept) * size);
    states->view.count = count;
    return true;
}

static void run_now(graph_node *node) {
    node->deferred_depth = 0;
    size_t count = node->count;
    bool has_room = !node->type->slice_state_size || resize_slice_states(node, count);
    for (size_t i = 0; i < node->public.output_count && has_room; i++)
        has_room = output_reset(&node->outputs[i], count);
    if (has_room)
        run_as_chain(node, count, node->type->kernel, (void *)node->slice_states.view.slices, false);
    else
        for (size_t i = 0; i < node->public.output_count; i++)
            output_reset(&node->outputs[i], 0);
}

bool kernel_may_defer(const graph_node *node) {
    for (size_t i = 0; i < node->public.output_count; i++)
        EACH (link, node->outputs[i].links)
            if (is_tap(*link))
                return false;
    return true;
}

// The depth that the node's work would have if deferred; 0 if it has to be done now.
static uint32_t deferral_depth(const graph_node *node) {
    if (node->count < MIN_DEFERRED_SLICES || node->type->slice_state_size || node->type->draw ||
        (node->type->flags & (WEFT_SINK | WEFT_ANIMATED)) || !kernel_may_defer(node))
        return 0;
    for (size_t i = 0; i < node->public.output_count; i++)
        if (is_object_type(node->outputs[i].spread.view.type))
            return 0;
    uint32_t depth = 1;
    for (size_t i = 0; i < node->public.input_count; i++) {
        const graph_node *source = deferred_source(&node->inputs[i]);
        if (source)
            depth = MAX(depth, source->deferred_depth + 1);
    }
    return depth <= MAX_DEFERRED_DEPTH ? depth : 0;
}

void kernel_start(graph_node *node, size_t count) {
    for (size_t i = 0; i < node->public.output_count; i++)
        if (!output_check_count(&node->outputs[i], count))
            count = 0;
    node->count = MIN(count, WEFT_MAX_SLICES);
    node->deferred_depth = deferral_depth(node);
    if (!node->deferred_depth) {
        run_now(node);
        return;
    }
    for (size_t i = 0; i < node->public.output_count; i++) {
        graph_output *output = &node->outputs[i];
        output->spread.view.count = count * pin_width(output->pin);
        output->written = output->reshaped = true;
    }
}

void kernel_flush(graph_node *node) {
    if (!node->deferred_depth)
        return;
    stopwatch watch = stopwatch_start(node->graph);
    run_now(node);
    // Those who read the outputs were told of the change when the work was deferred.
    for (size_t i = 0; i < node->public.output_count; i++)
        node->outputs[i].written = node->outputs[i].reshaped = false;
    stopwatch_stop(watch, node);
}

void kernel_cancel(graph_node *node) {
    if (!node->deferred_depth)
        return;
    node->deferred_depth = 0;
    for (size_t i = 0; i < node->public.output_count; i++)
        output_reset(&node->outputs[i], 0);
}

void kernel_stream(graph_node *node, size_t count, weft_kernel *kernel, void *state) {
    run_as_chain(node, count, kernel, state, true);
}
