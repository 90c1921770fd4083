// A document made live. It follows the document's edits, and nodes that an edit does not touch keep their
// state.
#pragma once

#include "graph/graph.h"
#include "runtime/document.h"

enum { RUNTIME_MAX_DEPTH = 64 };
// The inputs that every WEFT_BOX, WEFT_SENDS and WEFT_RECEIVES node starts with.
enum { BOX_CONTENT, BOX_NAME };

typedef struct extent {
    int width, height;
} extent;

struct told_failure {
    uint64_t gist;
    double last_met;
};

// One node of a document, in one use of that document.
struct instance {
    runtime *runtime;
    document *document;
    instance *parent;  // the node that it is inside of; NULL in the main patch
    char *id;          // the ids of those that it is inside of and its own, joined by dots
    const char *name;  // the last of them
    const cJSON *json; // as of the last `runtime_sync`
    node_type *type;   // NULL if its name is unknown
    graph_node *node;  // NULL if it cannot run, and for a subpatch, which costs nothing beyond its nodes
    size_t repeats;
    const weft_pin_type *generic; // of its WEFT_ANY pins
    bool generic_is_linked;       // a link has settled that type, and not just a value
    problem *own_problems, *link_problems;
    struct told_failure *reported; // the recent failures that the owner was told of

    document *inner;  // of a subpatch
    instance **ports; // and its boxes that are its inputs, and then its outputs
    const char *port; // of such a box that is an input: the pin's name

    size_t use;                   // of a subpatch: its index among the users of `inner`
    struct shared_image **images; // that it asked for
    uint64_t images_run;          // in the run after this tick
    bool asks_size, asks_controls, asks_patch;
    weft_window wishes;
    extent window_size; // zero while it has no window

    // For syncing.
    bool retype, refill, is_gone, disowns, expands;
    uint32_t watchers;       // of its last node, for the next
    graph_state inheritance; // likewise
    size_t wanted_repeats;
    instance *kin; // leads to the one that stands for all that share their generic type
    const weft_pin_type *wanted_generic;
};

struct runtime {
    catalog *catalog;
    document **documents; // the main one first
    graph *graph;
    struct {
        char *key;
        instance *value;
    } * instances;
    extent size;            // of pictures that have no window of their own
    bool is_live;           // frames follow the real time, so none may wait for background work
    bool is_timed;          // frames are drawn as live ones would be, to measure them
    bool follows_patches;   // it reloads those that change on disk, which otherwise is the owner's job
    uint64_t reloads;       // counts the times that it has
    uint64_t shape_version; // counts the changes to nodes and links
    // Told when a node fails in a frame, but not of the same failure again until it has stayed away for a
    // while; and, with no node, of trouble with a plugin or with reloading.
    void (*report)(void *context, const problem *problem);
    void *report_context;

    bool reshape, has_begun;
    instance **refills;
    char **banged;           // ids
    struct chore **chores;   // background work under way
    struct source **sources; // what is watched for reloading
    uint64_t followed_version;
    size_t followed_documents;
    const weft_texture *clear_texture; // see bypass.h
};

// Takes the patch over; the catalog must outlive it. `path` is NULL for an untitled patch.
runtime *runtime_new(catalog *catalog, patch *patch, const char *path);
void runtime_free(runtime *runtime);

static inline document *runtime_main(const runtime *runtime) {
    return runtime->documents[0];
}

// Catches up with the documents. All that follow do this first.
void runtime_sync(runtime *runtime);
// Makes all nodes anew, as they are before frame 0.
void runtime_restart(runtime *runtime);
// Runs the nodes that are watched. Pull other outputs, if need be, and then end the frame.
void runtime_begin_frame(runtime *runtime, weft_clock clock);
void runtime_end_frame(runtime *runtime);

// The catalog has changed, so all nodes look their types up again. Those that find the same are left as they
// are.
void runtime_retype_all(runtime *runtime);
__attribute__((format(printf, 2, 3))) void runtime_report(runtime *runtime, const char *format, ...);

instance *runtime_find(runtime *runtime, const char *id);
// A `nearest_hint` for an id that is not found.
const char *runtime_hint(runtime *runtime, const char *id);
// Adds what is wrong with the documents themselves, whether they run or not.
void runtime_list_problems(runtime *runtime, problem **problems);

// Sets the size of a node's window, or with NULL the size of all pictures that have none.
void runtime_resize(runtime *runtime, instance *instance, extent size);

// Edits a document into what is saved at `path`: no values that equal the default, and relative paths.
void runtime_tidy(document *document, const char *path);

// ---- One node: instance.c ----------------------------------------------------------------------------------

static inline instance *instance_of(const weft_node *node) {
    return ((const graph_node *)node)->owner;
}

// Whether it has a type with pins.
static inline bool instance_is_typed(const instance *instance) {
    return instance->type && !instance->type->error;
}

const char *instance_type_name(const instance *instance);
// A node in the same patch, or with `parent` in that subpatch, as of the last sync.
instance *instance_within(runtime *runtime, const instance *parent, const char *name);
// A pin by its index among those of the type; for a subpatch that of its box. NULL if that does not run.
graph_input *instance_input(const instance *instance, size_t index);
graph_output *instance_output(const instance *instance, size_t index);
// The output that holds a node's picture, or the one that a node without a type hands on; or NULL.
graph_output *instance_picture(const instance *instance);
// Adds the node's failure in the last run.
void instance_list_failure(const instance *instance, problem **problems);
// Has a slice of an input be 1 for the next frame, without an edit.
void instance_bang(instance *instance, size_t input, size_t slice);
