// The patch files of a project: the main one, and each that is a node in another.
#pragma once

#include "loader/catalog.h"
#include "patch/patch.h"

typedef struct project project;
typedef struct instance instance;

typedef struct document {
    project *project;
    char *path;       // real; NULL while it is untitled
    char *given_path; // as it was named, or NULL
    char *folder;     // where its paths start
    patch *patch;     // NULL if the file could not be read; `type` then says why
    uint64_t version; // of the file when it was last read
    // What it is as a node. Its pins are its named boxes, whose ids these growing arrays hold in the same
    // order.
    node_type *type;
    char **input_boxes, **output_boxes;
    const char *shared_name; // a name that two of those boxes have, or NULL
    bool outdated;           // the type may no longer match the boxes
    instance **users; // the subpatch nodes that use it, as of the last sync; NULL stands for the main patch
    size_t total;     // see document_count_nodes
    uint64_t counted_in;
    void *owner;
} document;

// Whether the file is of a format that weft reads but never writes.
bool document_is_foreign(const char *path);
// A new reference to what a patch would be as a node.
node_type *document_type_of(catalog *catalog, patch *patch);

// Takes the patch over. `path` may be NULL, and need not exist.
document *document_add(project *project, patch *patch, const char *path);
// Reads the file, unless the project has it already.
document *document_open(project *project, const char *path);
// The same with a patch that has been read already, which it takes over.
document *document_supply(project *project, patch *patch, const char *path);
// Edits the document until it equals another patch, which it takes over.
void document_replace(document *document, patch *patch);
// Records why its file cannot be read. Does nothing if an earlier version has been read.
void document_refuse(document *document, const problem *cause);
void document_free(document *document);
// Edits the document into what its file now holds. False, and it stays as it is, if that cannot be read.
bool document_reload(document *document, problem **problems);
void document_move(document *document, const char *path);

// The type of one of the document's nodes, as catalog_find has it. If that is a patch, so is `*inner`.
node_type *document_find_type(document *document, const char *name, struct document **inner);
// Brings `type` up to date; it stays the same object if no pin has changed.
void document_describe(document *document);
// Counts its nodes and those of its subpatches, and stops once past PATCH_MAX_NODES. The result is cached for
// each shape_version.
size_t document_count_nodes(document *document);
