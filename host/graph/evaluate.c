// Which nodes run in a frame, and what their running does to others.
#include "graph/internal.h"
#include "graph/kernel.h"
#include "graph/nan.h"
#include "graph/single.h"

#include "base/array.h"
#include "base/guard.h"
#include "base/object.h"

#include <math.h>
#include <string.h>

// Outputs up to this size are compared with their previous content. If they are equal, the nodes downstream
// need not run.
enum { COMPARED_BYTES = 64, COMPARED_OUTPUTS = 8 };

typedef struct saved_output {
    size_t size; // SIZE_MAX: not taken
    char bytes[COMPARED_BYTES];
} saved_output;

static inline void make_due(graph *graph, uint32_t turn, uint8_t reason) {
    graph->due[turn] |= reason;
    graph->due_groups[turn / GRAPH_GROUP] = true;
}

// The scan skips this node, as it is not eager. So the nodes downstream are marked, and will pull it when they
// are next needed.
static void propagate_maybe_stale(graph *graph, graph_node *start) {
    graph->tick++; // so that whoever pulls outputs only after a change sees one
    arrput(graph->marking, start);
    while (arrlenu(graph->marking)) {
        graph_node *node = arrpop(graph->marking);
        if (node->maybe_stale)
            continue;
        node->maybe_stale = true;
        for (size_t i = 0; i < node->public.output_count; i++) {
            EACH (link, node->outputs[i].links) {
                if (!(*link)->is_active || is_tap(*link))
                    continue;
                if ((*link)->node->eager)
                    make_due(graph, (*link)->node->turn, MAYBE_STALE);
                else
                    arrput(graph->marking, (*link)->node);
            }
        }
    }
}

static inline void mark_maybe_stale(graph *graph, graph_node *node) {
    if (node->eager)
        make_due(graph, node->turn, MAYBE_STALE);
    else if (!node->maybe_stale)
        propagate_maybe_stale(graph, node);
}

static inline void mark_stale(graph *graph, graph_node *node) {
    node->stale = true;
    mark_maybe_stale(graph, node);
}

void node_mark_maybe_stale(graph_node *node) {
    mark_maybe_stale(node->graph, node);
}

void graph_touch(graph_node *node) {
    single_unbind(node);
    node->graph->was_touched = true;
    if (node->graph->is_ordering) { // turns are not known, so this is left to the end of the schedule
        node->stale = true;
        arrput(node->graph->touched, node);
    } else {
        mark_stale(node->graph, node);
    }
}

static inline void propagate_change(graph *graph, graph_output *output) {
    output->spread.version = ++graph->tick;
    graph_input **links = output->links;
    for (size_t i = arrlenu(links); i-- > 0;)
        if (links[i]->is_active)
            mark_stale(graph, links[i]->node);
}

stopwatch stopwatch_start(graph *graph) {
    return (stopwatch){graph->timing ? uv_hrtime() : 0, graph->inner_nanoseconds};
}

void stopwatch_stop(stopwatch watch, graph_node *node) {
    graph *graph = node->graph;
    if (!watch.start)
        return;
    uint64_t stop = uv_hrtime(), elapsed = stop - watch.start,
             inner = graph->inner_nanoseconds - watch.inner_before;
    node->nanoseconds += elapsed - MIN(inner, elapsed);
    uint64_t waited = graph->wait_for_gpu && graph->wait_for_gpu() ? uv_hrtime() - stop : 0;
    node->gpu_nanoseconds += waited;
    graph->inner_nanoseconds = watch.inner_before + elapsed + waited;
}

static void save_output(const graph_output *output, saved_output *saved_output) {
    weft_spread view = output->spread.view;
    size_t size = view.count * view.slice_size;
    bool comparable = size <= COMPARED_BYTES && !is_object_type(view.type) && output->spread.version;
    saved_output->size = comparable ? size : SIZE_MAX;
    if (comparable && size)
        memcpy(saved_output->bytes, view.slices, size);
}

static bool differs(const graph_output *output, const saved_output *before) {
    weft_spread view = output->spread.view;
    return before->size != view.count * view.slice_size ||
           (before->size && memcmp(before->bytes, view.slices, before->size) != 0);
}

static void call_update(void *node) {
    ((graph_node *)node)->type->update(node);
}

// Changes when the node asks for other lazy inputs than before.
static uint64_t hash_of_active_inputs(const graph_node *node) {
    uint64_t hash = 0;
    for (size_t i = 0; i < node->public.input_count; i++)
        hash = hash * 31 + node->inputs[i].is_active;
    return hash;
}

static void call_node(graph_node *node) {
    const weft_node_type *type = node->type;
    node->graph->runs_show = node->in_show;
    uint64_t active_before = type->update ? hash_of_active_inputs(node) : 0;
    for (size_t i = 0; i < node->public.input_count; i++) {
        graph_input *input = &node->inputs[i];
        input->is_active = is_strict(input);
        if (input->is_active && input->spread == &input->staged)
            input_stage(input);
    }
    if (type->update) {
        node->updating = true;
        graph_call(node, call_update, node);
        node->updating = false;
        if (active_before != hash_of_active_inputs(node))
            sleep_check_sources(node);
    } else if (type->kernel) {
        graph_generate(&node->public, graph_spread_max(&node->public));
    }
    if (node->layer) {
        weft_layer **layer = output_reset(&node->outputs[0], 1);
        if (layer)
            *layer = object_retain(node->layer);
    }
    if (type->flags & WEFT_ANIMATED)
        graph_again(&node->public);
}

static void run(graph *graph, graph_node *node) {
    stopwatch watch = stopwatch_start(graph);
    size_t output_count = node->public.output_count;
    saved_output before[COMPARED_OUTPUTS];
    for (size_t i = 0; i < MIN(output_count, COMPARED_OUTPUTS); i++)
        save_output(&node->outputs[i], &before[i]);
    node->frame = graph->clock.frame;
    bool had_problem = node->problem, has_other_counts = false;
    if (!node->crashed) {
        free(node->problem);
        node->problem = NULL;
        call_node(node);
        nan_check_values(node);
        if (!node->deferred_depth)
            nan_check_outputs(node, node->type->update && nan_take_flag());
    }
    if (node->crashed)
        node_clear_outputs(node);
    if (node->problem && !node->deferred_depth && graph->after_failure)
        graph->after_failure(node);

    node->ran_at = ++graph->tick;
    for (size_t i = 0; i < output_count; i++) {
        graph_output *output = &node->outputs[i];
        if (output->reshaped)
            EACH (link, output->links)
                single_unbind((*link)->node);
        if (output->written && (i >= COMPARED_OUTPUTS || differs(output, &before[i]))) {
            spread_fill_null_strings(&output->spread);
            propagate_change(graph, output);
        }
        output->written = output->reshaped = false;
        size_t count = output->spread.view.count, rough_count = count > 1 ? MIN(count, UINT8_MAX) : 0;
        has_other_counts |= rough_count != output->rough_count;
        output->rough_count = rough_count;
    }
    if ((has_other_counts || (had_problem && !node->problem)) && graph->result_changed)
        graph->result_changed(node);
    node->stale = false;
    single_bind(node);
    stopwatch_stop(watch, node);
}

// A crash guard for each kernel would cost more than the kernel itself, so run_guarded sets one for the whole
// walk.
static inline void run_single(graph *graph, const single *single, uint8_t reasons) {
    uint64_t before, after;
    memcpy(&before, single->result, sizeof before);
    graph->unguarded = single;
    single->kernel(&single->run);
    graph->unguarded = NULL;
    memcpy(&after, single->result, sizeof after);
    if (reasons & MAYBE_STALE)
        single->output->node->stale = false;
    if (isnan(*(const double *)single->result))
        nan_check_run(&single->run);
    if (before != after && single->next) {
        single->output->spread.version = ++graph->tick;
        make_due(graph, single->next, IS_STALE);
    } else if (before != after) {
        propagate_change(graph, single->output);
    }
}

// Pulls the lazy inputs that the node read in its last run, until one turns out to have changed.
static void check_lazy_inputs(graph_node *node) {
    for (size_t i = 0; i < node->public.input_count && !node->stale; i++)
        if (node->inputs[i].is_active && !is_strict(&node->inputs[i]))
            input_pull(&node->inputs[i]);
}

// The sources of the node's strict inputs are up to date.
static void run_if_stale(graph *graph, graph_node *node) {
    if (!node->stale)
        check_lazy_inputs(node);
    if (node->stale)
        run(graph, node);
}

// After a crash on the fast path, the walk starts again and runs the crashed node in full, which clears its
// outputs.
static void run_guarded(graph *graph, void (*walk)(void *argument), void *argument) {
    while (!guard_call(walk, argument)) {
        if (!graph->unguarded)
            guard_rethrow();
        graph_note_crash(graph->unguarded->output->node);
        graph->unguarded = NULL;
    }
}

typedef struct pull_context {
    graph *graph;
    size_t outer; // the visits below this index belong to enclosing pulls
} pull_context;

static void run_visited(void *argument) {
    graph *graph = ((pull_context *)argument)->graph;
    while (arrlenu(graph->visits) > ((pull_context *)argument)->outer) {
        struct graph_visit *visit = &arrlast(graph->visits);
        graph_node *current = visit->node, *source = NULL;
        while (!source && visit->next_input < current->public.input_count) {
            const graph_input *input = &current->inputs[visit->next_input++];
            if (is_strict(input) && input->source->node->maybe_stale && !is_tap(input))
                source = input->source->node;
        }
        if (source) {
            arrput(graph->visits, ((struct graph_visit){source, 0}));
            continue;
        }
        const single *single = &graph->singles[current->rank];
        if (current->stale && single->kernel && !graph->timing)
            run_single(graph, single, MAYBE_STALE);
        else
            run_if_stale(graph, current);
        current->maybe_stale = false;
        (void)arrpop(graph->visits);
    }
}

// Eager nodes never have `maybe_stale`: the scan has already run every one that a running node can ask for.
static void node_pull(graph_node *node) {
    graph *graph = node->graph;
    if (!node->maybe_stale)
        return;
    if (graph->nesting == GRAPH_MAX_NESTING) {
        graph_fail(&node->public, WEFT_RUNTIME, "more than %d switches lie between this node and what shows it",
                   GRAPH_MAX_NESTING);
        return;
    }
    graph->nesting++;
    pull_context pull_context = {graph, arrlenu(graph->visits)};
    arrput(graph->visits, ((struct graph_visit){node, 0}));
    run_guarded(graph, run_visited, &pull_context);
    graph->nesting--;
}

void input_pull(const graph_input *input) {
    if (!is_tap(input))
        node_pull(input->source->node);
}

// Goes through the turns from `start` on, one for each rank.
static void run_due_from(graph *graph, size_t start) {
    uint8_t *groups = graph->due_groups + start / GRAPH_GROUP, *due = graph->due + start;
    size_t group_count = (arrlenu(graph->nodes) + GRAPH_GROUP - 1) / GRAPH_GROUP;
    for (uint8_t *group = groups; (group = memchr(group, true, group_count - (group - groups))); group++) {
        size_t first = (group - groups) * GRAPH_GROUP;
        for (size_t rank = first; rank < first + GRAPH_GROUP; rank++) {
            if (!due[rank])
                continue;
            if (graph->singles[rank].kernel && !graph->timing) {
                run_single(graph, &graph->singles[rank], due[rank]);
            } else {
                graph->nodes[rank]->stale |= due[rank] & IS_STALE;
                run_if_stale(graph, graph->nodes[rank]);
            }
            due[rank] = 0;
        }
        *group = false;
    }
}

// The show runs first, so that by the time any other node runs, it has pulled all that it needs in this frame.
static void run_due_nodes(void *argument) {
    graph *graph = argument;
    run_due_from(graph, 0);
    run_due_from(graph, graph->capacity);
}

static void scan(graph *graph) {
    graph->was_touched = false;
    run_guarded(graph, run_due_nodes, graph);
    sleep_update(graph);
}

// Whether a delayed link passes on its value in this frame. If no watched node depends on it, it does so only
// after a frame in which its node was pulled, such as for a thumbnail.
static bool is_advancing(const graph_input *input) {
    return input->node->reachable || !input->node->maybe_stale;
}

static bool has_new_value(const graph_input *input) {
    return input->staged_version != input->source->spread.version;
}

static void call_foresee(void *node) {
    ((graph_node *)node)->type->foresee(node);
}

static void write_initial_outputs(graph *graph, graph_output *output) {
    graph_node *node = output->node;
    if (!node->type->foresee || node->ran_at || node->crashed || output->spread.version)
        return;
    graph_call(node, call_foresee, node);
    for (size_t i = 0; i < node->public.output_count; i++)
        if (node->outputs[i].written)
            propagate_change(graph, &node->outputs[i]);
}

// Copies the last frame's values across the delayed links. All sources are pulled first, as no node may run
// while only some links have advanced.
static void advance_delayed_links(graph *graph) {
    EACH (input, graph->delayed)
        if (is_advancing(*input) && (*input)->node->ran_at) {
            input_pull(*input);
            kernel_flush((*input)->source->node);
        }
    EACH (input, graph->delayed) {
        if (!is_tap(*input))
            write_initial_outputs(graph, (*input)->source);
        if (has_new_value(*input) && !(*input)->source->node->deferred_depth) {
            input_stage(*input);
            graph_touch((*input)->node);
        }
    }
}

void graph_run(graph *graph, weft_clock clock) {
    graph_schedule(graph);
    advance_delayed_links(graph);
    graph->clock = clock;
    EACH (node, graph->waking) {
        atomic_store_explicit(&(*node)->wakes, false, memory_order_relaxed);
        mark_stale(graph, *node);
    }
    ARRAY_CLEAR(graph->waking);
    scan(graph);
}

weft_spread graph_pull(graph_output *output) {
    graph *graph = output->node->graph;
    if (graph->was_touched || graph->unscheduled) { // since the frame began
        graph_schedule(graph);
        scan(graph);
    }
    node_pull(output->node);
    kernel_flush(output->node);
    return output->spread.view;
}

weft_spread graph_peek(graph_output *output) {
    graph_node *node = output->node;
    // After an edit nothing runs until the next frame, or a node could run twice in this one.
    bool is_up_to_date = !node->graph->was_touched && !node->graph->unscheduled;
    if (is_up_to_date && !node->in_show)
        node_pull(node);
    if (is_up_to_date && !node->maybe_stale)
        kernel_flush(node);
    return node->deferred_depth ? spread_of(output->spread.view.type).view : output->spread.view;
}

static void call_verify(void *node) {
    ((graph_node *)node)->type->verify(node);
}

void graph_verify(graph_node *node) {
    node->updating = true;
    if (node->type->verify && !node->crashed)
        graph_call(node, call_verify, node);
    node->updating = false;
}

bool graph_is_busy(const graph *graph) {
    if (graph->unscheduled || arrlenu(graph->waking))
        return true;
    EACH (input, graph->delayed)
        if (is_advancing(*input) && has_new_value(*input))
            return true;
    return memchr(graph->due_groups, true, 2 * graph->capacity / GRAPH_GROUP);
}
