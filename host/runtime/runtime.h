// A project that runs, frame by frame, on one thread.
#pragma once

#include "abi/services.h"

// For an owner that follows the nodes. Any of the functions may be NULL.
typedef struct runtime_observer {
    void *context;
    void (*edited)(void *context, instance *instance); // see project_hooks' `changed`
    void (*removed)(void *context, instance *instance);
    // It has failed or recovered, has fallen asleep or woken, or an output has another `rough_count`.
    void (*status_changed)(void *context, instance *instance);
} runtime_observer;

typedef struct runtime {
    services services; // first, so that the project's owner converts to either by a cast
    project *project;
    bool follows_patches; // it reloads those that change on disk, which otherwise is up to the owner
    uint64_t reloads;     // how many times it has reloaded a patch
    // Called when a node fails in a frame, but not again for the same failure until that has been absent for a
    // while. Also called, with no node, for a problem with a plugin or with reloading.
    void (*report)(void *context, const problem *problem);
    void *report_context;
    runtime_observer observer;
    uint64_t oldest_catalog_version; // that another thread still uses

    bool has_begun;
    uint64_t frame_count, seen_shape_version;
    set outputs;  // the instances that are watched as such
    set windowed; // and those that have been given the size of a window
    struct failure_log *failures;
    struct reloader *reloader;
} runtime;

// Takes the patch over; the catalog must outlive the runtime. `path` is NULL for an untitled patch.
runtime *runtime_new(catalog *catalog, patch *patch, const char *path);
void runtime_free(runtime *runtime);

// Makes all nodes anew, as they are before frame 0.
void runtime_restart(runtime *runtime);
// Catches up with edits, and runs the nodes that are watched. Pull other outputs, if need be, and then end the
// frame.
void runtime_begin_frame(runtime *runtime, weft_clock clock);
void runtime_end_frame(runtime *runtime);

// Has these nodes, a growing array, make their pictures in every frame, in place of those that did so before.
void runtime_watch_outputs(runtime *runtime, instance **outputs);
// Within a frame: the node's first texture, or NULL. `instance` may be NULL.
const weft_texture *runtime_picture(const instance *instance);
// Sets the size of a node's window, or with NULL the size of all pictures that have none.
void runtime_resize(runtime *runtime, instance *instance, extent size);
// Tells the observer that a node's status has changed.
void runtime_note_status(graph_node *node);
