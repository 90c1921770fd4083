// A patch with its subpatches, worked out into a graph: each node has its type, its pins, its values and its
// links. It follows the edits of its documents, at a cost in proportion to what each edit touches, and nodes
// that an edit leaves alone keep their state. It runs nothing.
#pragma once

#include "project/document.h"
#include "project/instance.h"

// What a project asks of its owner. All but `read` may be NULL.
typedef struct project_hooks {
    void *owner;
    // Reads a subpatch's file, as patch_read does.
    patch *(*read)(catalog *catalog, const char *path, problem **problems);
    // In place of define_from_settings.
    node_type *(*configure)(void *owner, const node_type *type, const weft_spread *settings);
    // In place of graph_remove.
    void (*remove_node)(void *owner, instance *instance);
    // What a texture input holds while its link is broken, or NULL.
    const weft_texture *(*clear_texture)(void *owner);
    // At the end of a sync, for each node that is new or may differ in any way.
    void (*changed)(void *owner, instance *instance);
    // Before a node is freed.
    void (*removed)(void *owner, instance *instance);
} project_hooks;

struct project {
    catalog *catalog;
    project_hooks hooks;
    document **documents; // the main one first
    graph *graph;
    struct {
        char *key;
        instance *value;
    } * instances;             // by id
    uint64_t shape_version;    // counts the syncs that have changed nodes or links
    uint64_t pictures_version; // counts the changes that may concern project_outputs

    // Sets of instances, so that nothing has to go through all of them.
    set with_problems, with_pictures, with_broken_links, from_files;

    // For syncing: see internal.h.
    instance **pending[SYNC_STEPS];
    instance **gone;
    struct channel *channels;
    char **banged; // ids
    uint64_t next_serial;
};

// Takes the patch over; the catalog must outlive the project. `path` is NULL for an untitled patch.
project *project_new(catalog *catalog, patch *patch, const char *path, project_hooks hooks);
void project_free(project *project);

static inline document *project_main(const project *project) {
    return project->documents[0];
}

// Catches up with the documents. The functions that look at nodes do this first.
void project_sync(project *project);
// Makes all nodes anew.
void project_rebuild(project *project);
// The catalog has changed, so nodes look their types up again: all of them, or only those that have no type or
// one from a file. A node that finds the same type is left as it is.
void project_retype(project *project, bool all);
// Has the inputs whose links are broken ask for `clear_texture` again.
void project_blank_broken_links(project *project);

instance *project_find(project *project, const char *id);
// A `suggestion_hint` for an id that is not found.
const char *project_hint(project *project, const char *id);
// Adds what is wrong with the documents themselves, whether they run or not.
void project_list_problems(project *project, problem **problems);

// bangs.c
// Has a slice of an input be 1, until the bangs are ended.
void instance_bang(const instance *instance, size_t input, size_t slice);
void project_end_bangs(project *project);

// outputs.c
// Whether the patch gives the node a window.
bool instance_has_window(const instance *instance);
// Gives the left, top, width and height that the patch has saved for that window, if it has.
bool instance_window_place(const instance *instance, int place[4]);
// A growing array of the pictures that the patch is there to show, in the order of their ids. They are the
// nodes that have a window, along with unused Renderers that are set to fill a monitor. If no node has a
// window, they are the Renderers whose texture nothing uses, or failing those, all nodes with such a texture.
// A node that has a window but cannot run stays an output, though it may have no picture.
instance **project_outputs(project *project);

// tidy.c
// Edits a document into what is saved at `path`: no values that equal the default, and relative paths.
void document_tidy(document *document, const char *path);
