// What the files of this part share.
#pragma once

#include "base/set.h"
#include "display/frame_timer.h"
#include "engine/engine.h"
#include "runtime/runtime.h"

typedef struct message message;

// What the editor is to be told. For the engine's thread.
typedef struct reporter {
    snapshot *next;
    set changed;  // instances whose status is yet to be sent
    set reported; // and those whose last status was not all zeros
    subscription *subscriptions;
    graph_output **subscribed; // by subscription, or NULL; as of this shape version
    uint64_t subscribed_in;
    weft_clock measured_at;
} reporter;

struct engine {
    engine_options options;
    uv_thread_t thread;
    catalog *catalog;
    screens screens;

    // For the editor's thread.
    message *unsent;
    uint64_t opened_count;

    // For both, under the mutex.
    uv_mutex_t mutex;
    message *inbox;
    snapshot *outbox;
    uint64_t outbox_patch; // the value of `opened_count` for the patch that the snapshot describes

    // A call from the editor, which waits for `called`.
    uv_async_t call_signal;
    uv_sem_t called;
    void (*_Atomic call)(engine *engine, void *argument);
    void *call_argument;

    // For the engine's thread.
    frame_timer timer;
    bool is_stopping;
    runtime *runtime; // NULL until a patch is opened
    uint64_t running_patch;
    document_copy **copies;
    weft_clock start; // the timer's clock in the patch's frame 0
    bool is_starting; // the next frame is that frame
    uint64_t outputs_version;
    set boxes;
    char *shown_subpatch;
    reporter reporter;
};

// engine.c
// For the editor's thread: waits until the engine is between two frames.
void engine_await_frame_end(engine *engine);

// messages.c
// Handles all messages that have been sent.
void messages_receive(engine *engine);
// Frees the runtime and the documents.
void messages_close_patch(engine *engine);

// reporter.c
void reporter_note_edit(engine *engine, instance *instance);
void reporter_note_status(void *context, instance *instance);
void reporter_forget(engine *engine, instance *instance);
// For the runtime's `report`.
void reporter_note_problem(void *context, const problem *problem);
// For the services' `keep`. The editor makes the edit, which then comes back like any other.
void reporter_keep(void *context, instance *instance, const char *pin, cJSON *value);
// Within a frame: runs the nodes that the subscriptions need.
void reporter_run_subscriptions(engine *engine);
// After it: leaves a snapshot for the editor, unless that has not taken the last.
void reporter_publish(engine *engine);
void reporter_reset(reporter *reporter);
