#include "runtime/runtime.h"

#include "abi/host.h"
#include "abi/images.h"
#include "abi/live.h"
#include "abi/loading.h"
#include "base/array.h"
#include "base/text.h"
#include "display/controls.h"
#include "gfx/context.h"
#include "runtime/failures.h"
#include "runtime/reload.h"
#include "vvvv/import.h"

enum { FRAMES_BETWEEN_RELEASES = 8 };

static void remove_node(void *owner, instance *instance) {
    runtime *runtime = owner;
    graph_node *node = instance->node;
    bool had_crashed = node->crashed;
    services_release_node(&runtime->services, instance);
    graph_remove(node);
    if (had_crashed || !node->crashed || !runtime->report)
        return;
    problem crash = {
        PROBLEM_RUNTIME, NULL,
        text_format("%s: while it was being deleted, it %s", instance->type->public.name, node->problem)};
    runtime->report(runtime->report_context, &crash);
    free(crash.message);
}

static void forget_instance(void *owner, instance *instance) {
    runtime *runtime = owner;
    services_forget(&runtime->services, instance);
    failures_forget(runtime, instance);
    set_keep(&runtime->outputs, instance, false);
    set_keep(&runtime->windowed, instance, false);
    if (runtime->observer.removed)
        runtime->observer.removed(runtime->observer.context, instance);
}

static void note_edited(void *owner, instance *instance) {
    runtime *runtime = owner;
    live_note_change(&runtime->services, instance);
    const runtime_observer *observer = &runtime->observer;
    if (observer->edited)
        observer->edited(observer->context, instance);
}

void runtime_note_status(graph_node *node) {
    instance *instance = node->owner;
    const runtime_observer *observer = &((runtime *)instance->project->hooks.owner)->observer;
    if (observer->status_changed)
        observer->status_changed(observer->context, instance);
}

// The first texture starts the graphics driver, which has to know by then whether there will be windows.
static const weft_texture *clear_texture(void *owner) {
    runtime *runtime = owner;
    return runtime->has_begun ? services_clear_texture(&runtime->services) : NULL;
}

runtime *runtime_new(catalog *catalog, patch *patch, const char *path) {
    runtime *made = NEW(runtime);
    made->services = (services){.size = {1280, 720}, .controls = controls_published()};
    made->oldest_catalog_version = UINT64_MAX;
    made->project = project_new(catalog, patch, path,
                                (project_hooks){.owner = made,
                                                .read = import_or_read,
                                                .remove_node = remove_node,
                                                .clear_texture = clear_texture,
                                                .changed = note_edited,
                                                .removed = forget_instance});
    graph *graph = made->project->graph;
    graph->wait_for_gpu = gfx_finish;
    graph->around_callback = drawing_isolate_gl_state;
    graph->after_failure = failures_replace_pictures;
    graph->sleep_changed = graph->result_changed = runtime_note_status;
    return made;
}

void runtime_restart(runtime *runtime) {
    drawing_end_open_pass();
    controls_restart();
    runtime->project->graph->clock = (weft_clock){0};
    project_rebuild(runtime->project);
}

void runtime_free(runtime *runtime) {
    reload_stop(runtime);
    drawing_end_open_pass();
    project_free(runtime->project);
    services_free(&runtime->services);
    set_free(&runtime->outputs);
    set_free(&runtime->windowed);
    free(runtime);
}

void runtime_begin_frame(runtime *runtime, weft_clock clock) {
    project *project = runtime->project;
    if (!runtime->has_begun) {
        runtime->has_begun = true;
        project_blank_broken_links(project);
    }
    project_sync(project);
    if (runtime->seen_shape_version != project->shape_version)
        services_touch(&runtime->services.patch_readers);
    runtime->seen_shape_version = project->shape_version;
    if (runtime->services.is_live)
        reload_follow(runtime);
    if (controls_publish())
        services_touch(&runtime->services.controls_readers);
    live_begin_frame(&runtime->services);
    graph_run(project->graph, clock);
    drawing_end_open_pass();
}

void runtime_end_frame(runtime *runtime) {
    drawing_end_open_pass();
    live_end_frame(&runtime->services);
    failures_report(runtime);
    project_end_bangs(runtime->project);
    images_trim();
    loading_trim(&runtime->services);
    if (++runtime->frame_count % FRAMES_BETWEEN_RELEASES == 0 && !reload_is_busy(runtime))
        catalog_release_unused(runtime->project->catalog, runtime->oldest_catalog_version);
    gfx_end_frame();
}

static void watch_as_output(instance *maker, bool watches) {
    maker->sync.watchers &= ~(uint32_t)WATCHER_OUTPUT;
    if (maker->node)
        graph_watch(maker->node, WATCHER_OUTPUT, watches);
}

void runtime_watch_outputs(runtime *runtime, instance **outputs) {
    set previous = runtime->outputs;
    runtime->outputs = (set){0};
    EACH (output, outputs) {
        const graph_output *picture = instance_picture(*output);
        if (!picture)
            continue;
        instance *maker = instance_of(&picture->node->public);
        watch_as_output(maker, true);
        set_keep(&runtime->outputs, maker, true);
        set_keep(&previous, maker, false);
    }
    for (size_t i = 0; i < set_count(&previous); i++)
        watch_as_output(set_at(&previous, i), false);
    set_free(&previous);
}

const weft_texture *runtime_picture(const instance *instance) {
    graph_output *picture = instance ? instance_picture(instance) : NULL;
    weft_spread textures = picture ? graph_peek(picture) : (weft_spread){0};
    return textures.count ? WEFT_AT(weft_texture *, textures, 0) : NULL;
}

void runtime_resize(runtime *runtime, instance *instance, extent size) {
    services *services = &runtime->services;
    extent *current = instance ? &requests_of(instance)->window_size : &services->size;
    if (extents_equal(*current, size))
        return;
    *current = size;
    for (size_t i = 0; i < set_count(&services->size_readers); i++) {
        struct instance *reader = set_at(&services->size_readers, i);
        bool is_concerned = instance ? reader == instance : !requests_of(reader)->window_size.width;
        if (is_concerned && reader->node)
            graph_touch(reader->node);
    }
}
