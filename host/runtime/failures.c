#include "runtime/failures.h"

#include "base/array.h"
#include "base/guard.h"
#include "base/object.h"

enum { MAX_REPORTED_FAILURES = 8, SECONDS_UNTIL_REPORTED_AGAIN = 3600 };

typedef struct reported_failure {
    uint64_t hash;
    double last_seen;
} reported_failure;

// Maps a node to its recent failures that have been reported.
struct failure_log {
    const instance *key;
    reported_failure *value;
};

// Nil for a source. A lazy input that the node has not asked for is out of date, and does not count.
static weft_spread first_texture_input(graph_node *node) {
    for (size_t pin = 0; pin < node->public.input_count; pin++)
        if (node->inputs[pin].is_active && node->inputs[pin].value.view.type == &texture_type)
            return graph_read(&node->public, pin);
    return spread_of(&texture_type).view;
}

static void replace_textures(graph_node *node, size_t pin) {
    graph_output *output = &node->outputs[pin];
    weft_spread given = first_texture_input(node);
    // With a bad value a node carries on as best it can, and a source may have made some of its pictures.
    bool keeps_own = output->spread.view.count && (node->problem_kind == WEFT_BAD_VALUE || !given.count);
    if (!keeps_own) {
        void *slices = graph_write(&node->public, pin, MAX(given.count, 1));
        if (slices)
            spread_copy(slices, given, 0, given.count);
    }
    const weft_texture **textures = (const weft_texture **)output->spread.view.slices;
    for (size_t i = 0; i < output->spread.view.count; i++) {
        if (textures[i])
            continue;
        textures[i] = object_retain(services_clear_texture(services_of(&node->public)));
        output->written = true;
    }
}

void failures_replace_pictures(graph_node *node) {
    for (size_t pin = 0; pin < node->public.output_count; pin++)
        if (node->outputs[pin].spread.view.type == &texture_type)
            replace_textures(node, pin);
}

// It is unknown which node a plugin's own thread was working for, so all of the plugin's nodes are switched
// off.
static void handle_unguarded_crash(const project *project) {
    const library *crashed_library = guard_take_unguarded_crash();
    object_retain(crashed_library); // never released, as its other threads may never end
    for (size_t i = 0; crashed_library && i < shlenu(project->instances); i++) {
        const instance *instance = project->instances[i].value;
        if (instance->node && instance->type->owner == crashed_library)
            graph_note_crash(instance->node);
    }
}

// A count in a message may change in every frame while the cause stays the same.
static uint64_t hash_without_digits(const char *message) {
    uint64_t hash = 0;
    for (const char *letter = message; *letter; letter++)
        if (*letter < '0' || *letter > '9')
            hash = (hash ^ (uint8_t)*letter) * UINT64_C(0x100000001B3);
    return hash;
}

// Each kind of failure is reported once, and only so many kinds, so that a node cannot flood the log.
static bool should_report(reported_failure **reported, const graph_node *node) {
    reported_failure current = {hash_without_digits(node->problem), node->graph->clock.time};
    for (size_t i = arrlenu(*reported); i-- > 0;)
        if (current.last_seen - (*reported)[i].last_seen > SECONDS_UNTIL_REPORTED_AGAIN)
            arrdelswap(*reported, i);
    EACH (earlier, *reported) {
        if (earlier->hash == current.hash) {
            *earlier = current;
            return false;
        }
    }
    if (arrlenu(*reported) == MAX_REPORTED_FAILURES)
        return false;
    arrput(*reported, current);
    return true;
}

static void report_failure(runtime *runtime, const graph_node *node) {
    const instance *failed = node->owner;
    if (!node->problem || !runtime->report)
        return;
    if (hmgeti(runtime->failures, failed) < 0)
        hmput(runtime->failures, failed, NULL);
    if (!should_report(&hmgetp(runtime->failures, failed)->value, node))
        return;
    problem *problems = NULL;
    instance_list_failure(failed, &problems);
    runtime->report(runtime->report_context, problems);
    problems_free(&problems);
}

void failures_report(runtime *runtime) {
    graph *graph = runtime->project->graph;
    handle_unguarded_crash(runtime->project);
    graph_schedule(graph); // drops nodes that have been removed since they failed
    EACH (node, graph->failed) {
        report_failure(runtime, *node);
        runtime_note_status(*node);
    }
    ARRAY_CLEAR(graph->failed);
}

void failures_forget(runtime *runtime, const instance *instance) {
    if (!runtime->failures || hmgeti(runtime->failures, instance) < 0)
        return;
    arrfree(hmgetp(runtime->failures, instance)->value);
    (void)hmdel(runtime->failures, instance);
    if (!hmlenu(runtime->failures))
        hmfree(runtime->failures);
}
