// Making snapshots. While the editor is too busy to take one, changes only gather in a set, so nothing piles
// up.
#include "engine/internal.h"

#include "base/array.h"
#include "base/object.h"
#include "base/text.h"
#include "gfx/shared.h"

#define MEASURE_SECONDS 0.5

static snapshot *next_snapshot(reporter *reporter) {
    if (!reporter->next)
        reporter->next = NEW(snapshot);
    return reporter->next;
}

void reporter_reset(reporter *reporter) {
    snapshot_free(reporter->next);
    set_free(&reporter->changed);
    set_free(&reporter->reported);
    subscriptions_free(reporter->subscriptions);
    arrfree(reporter->subscribed);
    *reporter = (struct reporter){0};
}

// A node's own failures go into its status.
void reporter_note_problem(void *context, const problem *problem) {
    engine *engine = context;
    if (!problem->node)
        problems_add(&next_snapshot(&engine->reporter)->notices, problem->kind, NULL, "%s", problem->message);
}

void reporter_keep(void *context, instance *instance, const char *pin, cJSON *value) {
    snapshot *next = next_snapshot(&((engine *)context)->reporter);
    EACH (kept, next->kept) {
        if (text_equal(kept->id, instance->id) && text_equal(kept->pin, pin)) {
            cJSON_Delete(kept->value);
            kept->value = value;
            return;
        }
    }
    arrput(next->kept, ((kept_input){text_copy(instance->id), text_copy(pin), value}));
}

// ---- Statuses ----------------------------------------------------------------------------------------------

void reporter_note_status(void *context, instance *instance) {
    set_keep(&((engine *)context)->reporter.changed, instance, true);
}

// Its graph node may be a new one, and so may the editor's node of that id.
void reporter_note_edit(engine *engine, instance *instance) {
    if (set_has(&engine->reporter.reported, instance))
        reporter_note_status(engine, instance);
}

void reporter_forget(engine *engine, instance *instance) {
    reporter *reporter = &engine->reporter;
    set_keep(&reporter->changed, instance, false);
    if (set_keep(&reporter->reported, instance, false)) // the editor may have a new node of that id by now
        arrput(next_snapshot(reporter)->statuses, (node_status){text_copy(instance->id)});
}

static void add_status(reporter *reporter, instance *instance) {
    const graph_node *node = instance->node;
    node_status status = {0};
    bool has_spread = false;
    if (node) {
        instance_list_failure(instance, &status.failure);
        status.is_asleep = node->asleep;
        status.is_woken = node->watchers & WATCHER_USER;
        status.wants_fullscreen = instance->owner && requests_of(instance)->wanted_mode.fullscreen;
        for (size_t i = 0; i < node->public.output_count; i++)
            has_spread |= node->outputs[i].rough_count;
        for (size_t i = 0; has_spread && i < node->public.output_count; i++)
            arrput(status.rough_counts, node->outputs[i].rough_count);
    }
    bool is_default =
        !(status.failure || status.is_asleep || status.is_woken || status.wants_fullscreen || has_spread);
    if (set_keep(&reporter->reported, instance, !is_default) || !is_default) {
        status.id = text_copy(instance->id);
        arrput(next_snapshot(reporter)->statuses, status);
    }
}

// ---- Samples -----------------------------------------------------------------------------------------------

static void find_subscribed_outputs(reporter *reporter, project *project) {
    if (reporter->subscribed_in == project->shape_version)
        return;
    reporter->subscribed_in = project->shape_version;
    ARRAY_CLEAR(reporter->subscribed);
    EACH (subscription, reporter->subscriptions) {
        const instance *subscribed = project_find(project, subscription->id);
        arrput(reporter->subscribed, subscribed ? instance_output(subscribed, subscription->output) : NULL);
    }
}

void reporter_run_subscriptions(engine *engine) {
    reporter *reporter = &engine->reporter;
    find_subscribed_outputs(reporter, engine->runtime->project);
    EACH (output, reporter->subscribed)
        if (*output)
            graph_peek(*output);
}

// The editor's thread must never hold what a plugin or the engine's context has to free.
static const void *placeholder_for(const weft_pin_type *type, const void *object) {
    if (type == &texture_type) {
        weft_texture *description = object_new(sizeof *description, NULL);
        *description = *(const weft_texture *)object;
        return description;
    }
    if (type == &mesh_type) {
        weft_mesh *counts = object_new(sizeof *counts, NULL);
        counts->vertex_count = ((const weft_mesh *)object)->vertex_count;
        return counts;
    }
    return type == &string_type ? object_retain(object) : object_new(1, NULL);
}

static spread copy_items(weft_spread from, size_t first, size_t count) {
    spread copy = spread_of(from.type);
    count = first < from.count ? MIN(count, from.count - first) : 0;
    void *items = count ? spread_reset(&copy, count) : NULL;
    if (items && !is_object_type(from.type))
        spread_copy(items, from, first, count);
    for (size_t i = 0; items && is_object_type(from.type) && i < count; i++) {
        const void *object = WEFT_AT(void *, from, first + i);
        ((const void **)items)[i] = object ? placeholder_for(from.type, object) : NULL;
    }
    return copy;
}

static void add_sample(reporter *reporter, subscription *subscription, const graph_output *output) {
    // Deferred slices are not there to be read. A sleeping node then shows nil, and any other its last sample.
    bool is_deferred = output->node->deferred_depth;
    uint64_t version = is_deferred ? 0 : output->spread.version;
    if (version == subscription->version || (is_deferred && !output->node->asleep))
        return;
    subscription->version = version;
    weft_spread values = is_deferred ? spread_of(output->spread.view.type).view : output->spread.view;
    excerpt wanted = subscription->excerpt;
    sample made = {*subscription, values.count, copy_items(values, 0, wanted.head),
                   copy_items(values, wanted.page_first, wanted.page_count)};
    made.subscription.id = text_copy(subscription->id);
    if (wanted.has_plot && values.type == &value_type)
        made.plot = plot_of(values);
    if (wanted.has_picture && values.type == &texture_type && values.count)
        made.picture = texture_lend(WEFT_AT(weft_texture *, values, 0), true);
    arrput(next_snapshot(reporter)->samples, made);
}

// ---- Publishing --------------------------------------------------------------------------------------------

static void add_times(reporter *reporter, const project *project) {
    weft_clock now = project->graph->clock;
    double seconds = now.time - reporter->measured_at.time,
           frames = (double)(now.frame - reporter->measured_at.frame);
    if (seconds < MEASURE_SECONDS)
        return;
    reporter->measured_at = now;
    snapshot *snapshot = next_snapshot(reporter);
    snapshot->frame_rate = frames / seconds;
    for (size_t i = 0; project->graph->timing && i < shlenu(project->instances); i++) {
        graph_node *node = project->instances[i].value->node;
        if (!node || node->nanoseconds + node->gpu_nanoseconds == 0)
            continue;
        node_time time = {text_copy(project->instances[i].key),
                          (float)((double)node->nanoseconds * 1e-6 / frames),
                          (float)((double)node->gpu_nanoseconds * 1e-6 / frames)};
        arrput(snapshot->times, time);
        node->nanoseconds = node->gpu_nanoseconds = 0;
    }
}

void reporter_publish(engine *engine) {
    reporter *reporter = &engine->reporter;
    uv_mutex_lock(&engine->mutex);
    bool is_taken = !engine->outbox;
    uv_mutex_unlock(&engine->mutex);
    if (!is_taken)
        return;
    for (size_t i = 0; i < set_count(&reporter->changed); i++)
        add_status(reporter, set_at(&reporter->changed, i));
    set_free(&reporter->changed);
    for (size_t i = 0; i < arrlenu(reporter->subscribed); i++)
        if (reporter->subscribed[i])
            add_sample(reporter, &reporter->subscriptions[i], reporter->subscribed[i]);
    add_times(reporter, engine->runtime->project);

    uv_mutex_lock(&engine->mutex);
    engine->outbox = reporter->next;
    engine->outbox_patch = engine->running_patch;
    uv_mutex_unlock(&engine->mutex);
    reporter->next = NULL;
}

snapshot *engine_take_snapshot(engine *engine) {
    uv_mutex_lock(&engine->mutex);
    snapshot *taken = engine->outbox;
    bool is_current = engine->outbox_patch == engine->opened_count;
    engine->outbox = NULL;
    uv_mutex_unlock(&engine->mutex);
    if (is_current)
        return taken;
    snapshot_free(taken);
    return NULL;
}
