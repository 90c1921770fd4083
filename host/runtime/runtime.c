#include "runtime/runtime.h"

#include "base/array.h"
#include "base/guard.h"
#include "base/object.h"
#include "base/text.h"
#include "gfx/context.h"
#include "runtime/bypass.h"
#include "runtime/chore.h"
#include "runtime/controls.h"
#include "runtime/host.h"
#include "runtime/images.h"
#include "runtime/instance.h"
#include "runtime/reload.h"
#include "runtime/sync.h"

// Each search for a near id goes through all nodes, so a huge patch with many broken links gets no hints.
enum { MOST_NODES_FOR_HINTS = 2000 };
enum { MOST_TOLD_FAILURES = 8, SECONDS_UNTIL_NEWS_AGAIN = 3600 };

static void add_main_nodes(runtime *runtime) {
    document *main = runtime_main(runtime);
    arrput(main->users, NULL);
    for (size_t i = 0; i < patch_node_count(main->patch); i++)
        instance_new(main, NULL, patch_node_at(main->patch, i).id);
    runtime->reshape = true;
}

runtime *runtime_new(catalog *catalog, patch *patch, const char *path) {
    runtime *made = NEW(runtime);
    *made = (runtime){.catalog = catalog, .graph = graph_new(), .size = {1280, 720}};
    made->graph->refuse = refuse_cycle;
    made->graph->wait_for_gpu = gfx_finish;
    made->graph->around_callback = drawing_fence;
    made->graph->after_failure = bypass_failed_node;
    document_add(made, patch, path);
    add_main_nodes(made);
    return made;
}

static void end_bangs(runtime *runtime) {
    EACH (id, runtime->banged) {
        instance *banged = shget(runtime->instances, *id);
        if (banged)
            instance_ask_refill(banged);
        free(*id);
    }
    arrfree(runtime->banged);
}

static void free_nodes(runtime *runtime) {
    drawing_tidy_up();
    end_bangs(runtime);
    for (size_t i = 0; i < shlenu(runtime->instances); i++)
        instance_free(runtime->instances[i].value);
    shfree(runtime->instances);
    arrfree(runtime->refills);
    EACH (document, runtime->documents)
        ARRAY_CLEAR((*document)->users);
}

void runtime_restart(runtime *runtime) {
    free_nodes(runtime);
    controls_restart();
    runtime->graph->clock = (weft_clock){0};
    add_main_nodes(runtime);
    runtime_sync(runtime);
}

void runtime_free(runtime *runtime) {
    reload_stop(runtime);
    free_nodes(runtime);
    images_finish();
    chores_finish(runtime);
    EACH (document, runtime->documents)
        document_free(*document);
    arrfree(runtime->documents);
    graph_free(runtime->graph);
    object_release(runtime->clear_texture);
    free(runtime);
}

void runtime_retype_all(runtime *runtime) {
    for (size_t i = 0; i < shlenu(runtime->instances); i++) {
        instance *instance = runtime->instances[i].value;
        // A configured type is the node's own, and would come out as a new one each time.
        const node_type *listed =
            instance->type ? catalog_plugin_type(runtime->catalog, instance->type->public.name) : NULL;
        instance->retype |= !(listed && listed->public.configure && listed->owner == instance->type->owner);
    }
    EACH (document, runtime->documents)
        (*document)->outdated = true;
    runtime->reshape = true;
}

void runtime_report(runtime *runtime, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem told = {PROBLEM_RUNTIME, NULL, text_format_list(format, arguments)};
    va_end(arguments);
    if (runtime->report)
        runtime->report(runtime->report_context, &told);
    free(told.message);
}

// There is no telling which node a plugin's own thread was working for.
static void blame_stray_crash(runtime *runtime) {
    const library *culprit = guard_take_stray();
    object_retain(culprit); // for good, as its other threads may never end
    for (size_t i = 0; culprit && i < shlenu(runtime->instances); i++) {
        const instance *instance = runtime->instances[i].value;
        if (instance->node && instance->type->owner == culprit)
            graph_note_crash(instance->node);
    }
}

void runtime_begin_frame(runtime *runtime, weft_clock clock) {
    runtime_sync(runtime);
    if (!runtime->has_begun)
        bypass_begin(runtime);
    if (runtime->is_live)
        reload_follow(runtime);
    controls_publish(runtime);
    graph_run(runtime->graph, clock);
    drawing_tidy_up();
}

// A count in a message may change in every frame while the cause stays the same.
static uint64_t gist_of(const char *message) {
    uint64_t gist = 0;
    for (const char *letter = message; *letter; letter++)
        if (*letter < '0' || *letter > '9')
            gist = (gist ^ (uint8_t)*letter) * UINT64_C(0x100000001B3);
    return gist;
}

// A node that fails by turns in a few ways, or in ever new ones, must not flood the log either.
static bool is_news(instance *failed, const graph_node *node) {
    struct told_failure met = {gist_of(node->problem), node->graph->clock.time};
    for (size_t i = arrlenu(failed->reported); i-- > 0;)
        if (met.last_met - failed->reported[i].last_met > SECONDS_UNTIL_NEWS_AGAIN)
            arrdelswap(failed->reported, i);
    EACH (told, failed->reported) {
        if (told->gist == met.gist) {
            *told = met;
            return false;
        }
    }
    if (arrlenu(failed->reported) == MOST_TOLD_FAILURES)
        return false;
    arrput(failed->reported, met);
    return true;
}

static void report_failure(runtime *runtime, const graph_node *node) {
    instance *failed = node->owner;
    if (!node->problem || !runtime->report || !is_news(failed, node))
        return;
    problem *problems = NULL;
    instance_list_failure(failed, &problems);
    runtime->report(runtime->report_context, problems);
    problems_free(&problems);
}

void runtime_end_frame(runtime *runtime) {
    drawing_tidy_up();
    blame_stray_crash(runtime);
    graph_schedule(runtime->graph); // drops nodes that have been removed since they failed
    EACH (node, runtime->graph->failed)
        report_failure(runtime, *node);
    ARRAY_CLEAR(runtime->graph->failed);
    end_bangs(runtime);
    images_trim();
    gfx_end_frame();
}

instance *runtime_find(runtime *runtime, const char *id) {
    runtime_sync(runtime);
    return shget(runtime->instances, id);
}

const char *runtime_hint(runtime *runtime, const char *id) {
    nearest nearest = {.wanted = id};
    size_t count = shlenu(runtime->instances);
    for (size_t i = 0; i < count && count <= MOST_NODES_FOR_HINTS; i++)
        nearest_consider(&nearest, runtime->instances[i].key);
    return nearest_hint(&nearest);
}

static void copy_problems(const problem *from, problem **to) {
    EACH (problem, from)
        problems_add(to, problem->kind, problem->node, "%s", problem->message);
}

void runtime_list_problems(runtime *runtime, problem **problems) {
    runtime_sync(runtime);
    for (size_t i = 0; i < shlenu(runtime->instances); i++) {
        copy_problems(runtime->instances[i].value->own_problems, problems);
        copy_problems(runtime->instances[i].value->link_problems, problems);
    }
}

static void ask_again(const instance *instance) {
    if (instance->node && instance->asks_size)
        graph_touch(instance->node);
}

void runtime_resize(runtime *runtime, instance *instance, extent size) {
    extent *current = instance ? &instance->window_size : &runtime->size;
    if (current->width == size.width && current->height == size.height)
        return;
    *current = size;
    if (instance)
        ask_again(instance);
    for (size_t i = 0; !instance && i < shlenu(runtime->instances); i++)
        if (!runtime->instances[i].value->window_size.width)
            ask_again(runtime->instances[i].value);
}
