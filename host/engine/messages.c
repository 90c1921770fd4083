// What the editor asks of the engine. Each kind has a function that sends it, and one that handles it.
#include "engine/internal.h"

#include "base/array.h"
#include "base/text.h"

struct document_copy {
    engine *engine;
    document *document; // for the engine's thread
};

struct message {
    void (*handler)(engine *engine, message *message);
    document_copy *copy;
    char *id, *text; // freed with the message
    size_t index, slice;
    uint64_t number;
    bool is_on;
    patch_part part;
    void *taken; // what `handler` takes over
};

static void post(engine *engine, message message) {
    arrput(engine->unsent, message);
}

void engine_send(engine *engine) {
    if (!engine->unsent)
        return;
    uv_mutex_lock(&engine->mutex);
    EACH (message, engine->unsent)
        arrput(engine->inbox, *message);
    uv_mutex_unlock(&engine->mutex);
    arrfree(engine->unsent);
}

void messages_receive(engine *engine) {
    uv_mutex_lock(&engine->mutex);
    message *messages = engine->inbox;
    engine->inbox = NULL;
    uv_mutex_unlock(&engine->mutex);
    EACH (message, messages) {
        message->handler(engine, message);
        free(message->id);
        free(message->text);
    }
    arrfree(messages);
}

// ---- Boxes, which run while their patch is shown -----------------------------------------------------------

// Boxes run even while they are scrolled out of view, or the nodes upstream of them would stop whenever the
// canvas is scrolled.
static void watch_if_shown(engine *engine, instance *box) {
    bool is_shown = box->parent ? text_equal(box->parent->id, engine->shown_subpatch) : !engine->shown_subpatch;
    graph_watch(box->node, WATCHER_VIEW, is_shown);
}

static void note_edit(void *context, instance *instance) {
    engine *engine = context;
    bool is_box = instance->node && (instance->type->public.flags & WEFT_BOX);
    if (set_keep(&engine->boxes, instance, is_box) && !is_box && instance->node)
        graph_watch(instance->node, WATCHER_VIEW, false);
    if (is_box)
        watch_if_shown(engine, instance);
    reporter_note_edit(engine, instance);
}

static void note_removal(void *context, instance *instance) {
    engine *engine = context;
    set_keep(&engine->boxes, instance, false);
    reporter_forget(engine, instance);
}

static void show_boxes(engine *engine, message *message) {
    project_sync(engine->runtime->project);
    free(engine->shown_subpatch);
    engine->shown_subpatch = text_copy(message->id);
    for (size_t i = 0; i < set_count(&engine->boxes); i++)
        watch_if_shown(engine, set_at(&engine->boxes, i));
}

void engine_show_boxes(engine *engine, const char *subpatch_id) {
    post(engine, (message){show_boxes, .id = text_copy(subpatch_id)});
}

// ---- Documents ---------------------------------------------------------------------------------------------

void messages_close_patch(engine *engine) {
    if (engine->runtime)
        runtime_free(engine->runtime);
    engine->runtime = NULL;
    EACH (copy, engine->copies)
        free(*copy);
    arrfree(engine->copies);
    set_free(&engine->boxes);
    free(engine->shown_subpatch);
    engine->shown_subpatch = NULL;
    reporter_reset(&engine->reporter);
}

static void close_patch(engine *engine, message *message) {
    (void)message;
    messages_close_patch(engine);
}

void engine_close(engine *engine) {
    post(engine, (message){close_patch});
    engine_send(engine);
    engine_await_frame_end(engine);
}

static void open_patch(engine *engine, message *message) {
    runtime *runtime = engine->runtime = runtime_new(engine->catalog, message->taken, message->text);
    runtime->services.is_live = true;
    if (engine->options.size.width)
        runtime->services.size = engine->options.size;
    runtime->services.keep = reporter_keep;
    runtime->services.keep_context = engine;
    runtime->report = reporter_note_problem;
    runtime->report_context = engine;
    runtime->observer = (runtime_observer){engine, note_edit, note_removal, reporter_note_status};
    runtime->oldest_catalog_version = 0;
    message->copy->document = project_main(runtime->project);
    arrput(engine->copies, message->copy);
    engine->running_patch = message->number;
    engine->outputs_version = 0;
    engine->is_starting = true;
}

static void add_document(engine *engine, message *message) {
    message->copy->document = document_supply(engine->runtime->project, message->taken, message->text);
    arrput(engine->copies, message->copy);
}

static document_copy *post_document(engine *engine, message message, const patch *patch, const char *path) {
    message.copy = NEW(document_copy);
    message.copy->engine = engine;
    message.text = text_copy(path);
    message.taken = patch_copy(patch);
    post(engine, message);
    return message.copy;
}

document_copy *engine_open(engine *engine, const patch *patch, const char *path) {
    return post_document(engine, (message){open_patch, .number = ++engine->opened_count}, patch, path);
}

document_copy *engine_add_document(engine *engine, const patch *patch, const char *path) {
    return post_document(engine, (message){add_document}, patch, path);
}

// Whether an earlier edit has removed this node, and the project is yet to notice.
static bool is_being_removed(const document *document, const char *id) {
    return arrlenu(document->users) && !patch_find(document->patch, id) &&
           instance_within(document->project, document->users[0], id);
}

static void edit(engine *engine, message *message) {
    // A node that is deleted and brought back is a new one in the editor, so it has to be here too.
    if (message->part == PATCH_NODE && is_being_removed(message->copy->document, message->id))
        project_sync(engine->runtime->project);
    patch_set(message->copy->document->patch, (patch_place){message->part, message->id, message->text},
              message->taken);
}

void engine_edit(void *context, patch_place place, const cJSON *before, const cJSON *after) {
    (void)before;
    document_copy *copy = context;
    post(copy->engine, (message){edit, copy, text_copy(place.id), text_copy(place.key), .part = place.part,
                                 .taken = cJSON_Duplicate(after, true)});
}

static void move_document(engine *engine, message *message) {
    (void)engine;
    document_move(message->copy->document, message->text);
}

void engine_move_document(document_copy *copy, const char *path) {
    post(copy->engine, (message){move_document, copy, .text = text_copy(path)});
}

// ---- Running -----------------------------------------------------------------------------------------------

static void bang(engine *engine, message *message) {
    const instance *banged = project_find(engine->runtime->project, message->id);
    if (banged)
        instance_bang(banged, message->index, message->slice);
}

void engine_bang(engine *engine, const char *id, size_t input, size_t slice) {
    post(engine, (message){bang, .id = text_copy(id), .index = input, .slice = slice});
}

static void leave_fullscreen(engine *engine, message *message) {
    instance *shown = project_find(engine->runtime->project, message->id);
    if (!shown)
        return;
    requests_of(shown)->wanted_mode.fullscreen = false;
    set_keep(&engine->reporter.reported, shown, true); // the editor awaits a status, even one of all zeros
    reporter_note_status(engine, shown);
}

void engine_leave_fullscreen(engine *engine, const char *id) {
    post(engine, (message){leave_fullscreen, .id = text_copy(id)});
}

static void wake(engine *engine, message *message) {
    instance *woken = project_find(engine->runtime->project, message->id);
    if (!woken || !woken->node)
        return;
    graph_watch(woken->node, WATCHER_USER, message->is_on);
    reporter_note_status(engine, woken);
}

void engine_wake(engine *engine, const char *id, bool wakes) {
    post(engine, (message){wake, .id = text_copy(id), .is_on = wakes});
}

static void restart(engine *engine, message *message) {
    (void)message;
    runtime_restart(engine->runtime);
    engine->reporter.measured_at = (weft_clock){0};
    engine->is_starting = true;
}

void engine_restart(engine *engine) {
    post(engine, (message){restart});
}

static void set_subscriptions(engine *engine, message *message) {
    subscriptions_free(engine->reporter.subscriptions);
    engine->reporter.subscriptions = message->taken;
    engine->reporter.subscribed_in = 0;
}

void engine_subscribe(engine *engine, subscription *subscriptions) {
    post(engine, (message){set_subscriptions, .taken = subscriptions});
}

static void time_nodes(engine *engine, message *message) {
    engine->runtime->project->graph->timing = message->is_on;
}

void engine_time_nodes(engine *engine, bool times) {
    post(engine, (message){time_nodes, .is_on = times});
}

static void confirm_catalog(engine *engine, message *message) {
    engine->runtime->oldest_catalog_version = message->number;
}

void engine_confirm_catalog(engine *engine, uint64_t version) {
    post(engine, (message){confirm_catalog, .number = version});
}
