// A runtime on a thread of its own, with its own copies of the documents. The editor sends it messages and
// takes snapshots, and reads nothing else of it. All plugins are loaded and called on that thread.
#pragma once

#include "display/screens.h"
#include "engine/snapshot.h"
#include "loader/catalog.h"
#include "patch/patch.h"

typedef struct engine engine;

typedef struct engine_options {
    const char **plugin_folders, **search_folders; // see host_open
    bool allows_network;
    bool is_stepped; // it runs a frame only for engine_step
    extent size;     // of pictures that have no window; zero: the default
} engine_options;

// Waits until the plugins are loaded. The calling thread has to open its OpenGL context before the first frame.
engine *engine_start(const engine_options *options, problem **problems);
// After the screens are cleared, and all snapshots, textures and types that came from it are released.
void engine_stop(engine *engine);
catalog *engine_catalog(engine *engine);
screens *engine_screens(engine *engine);

// ---- Messages ----------------------------------------------------------------------------------------------

// They are queued until engine_send, and the engine then handles all of them between two frames.

// The engine's copy of a document. It lasts until the patch is closed.
typedef struct document_copy document_copy;

// Runs a copy of this patch from frame 0, until engine_close. The messages below need an open patch.
document_copy *engine_open(engine *engine, const patch *patch, const char *path);
// Also sends, and waits until no frame of that patch is running, so none can reach the next patch's screens.
void engine_close(engine *engine);
// Gives it a subpatch, so that it does not read the file.
document_copy *engine_add_document(engine *engine, const patch *patch, const char *path);
// A patch_listener that makes the same edit to a document_copy.
void engine_edit(void *context, patch_place place, const cJSON *before, const cJSON *after);
void engine_move_document(document_copy *copy, const char *path);

void engine_bang(engine *engine, const char *id, size_t input, size_t slice);
// Takes back a node's request to fill a monitor, until it next runs.
void engine_leave_fullscreen(engine *engine, const char *id);
// Has a node run in every frame, or no longer.
void engine_wake(engine *engine, const char *id, bool wakes);
// Makes all nodes anew, and starts from frame 0.
void engine_restart(engine *engine);
// The boxes of this subpatch, or with NULL of the main patch, run from now on.
void engine_show_boxes(engine *engine, const char *subpatch_id);
// Replaces the subscriptions with this growing array, which it takes over.
void engine_subscribe(engine *engine, subscription *subscriptions);
// Whether to measure the nodes' times.
void engine_time_nodes(engine *engine, bool times);
// The caller no longer looks at types that this version of the catalog has replaced.
void engine_confirm_catalog(engine *engine, uint64_t version);

void engine_send(engine *engine);
// What has changed since the last, for the caller to free; NULL if nothing has.
snapshot *engine_take_snapshot(engine *engine);

// ---- Calls -------------------------------------------------------------------------------------------------

// They block until the frame that is running has ended.

// See define_from_settings.
node_type *engine_configure(engine *engine, const node_type *type, const weft_spread *settings);
// See catalog_add_plugins.
void engine_add_plugins(engine *engine, const char *path, problem **problems);
// Runs one frame of an engine that is stepped.
void engine_step(engine *engine, weft_clock clock);
