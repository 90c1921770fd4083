// A project that runs, frame by frame, on one thread.
#pragma once

#include "abi/services.h"

typedef struct runtime {
    services services; // first, so that the project's owner converts to either by a cast
    project *project;
    bool follows_patches; // it reloads those that change on disk, which otherwise is the owner's job
    uint64_t reloads;     // counts the times that it has
    // Told when a node fails in a frame, but not of the same failure again until it has stayed away for a
    // while; and, with no node, of trouble with a plugin or with reloading.
    void (*report)(void *context, const problem *problem);
    void *report_context;

    bool has_begun;
    uint64_t seen_shape_version;
    set outputs;   // the instances that are watched as such
    char **banged; // ids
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
// Has a slice of an input be 1 for the next frame, without an edit.
void runtime_bang(runtime *runtime, const instance *instance, size_t input, size_t slice);
