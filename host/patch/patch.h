// The document: nodes as JSON, changed only by edits. It knows no node type, so it keeps all it is given.
#pragma once

#include "base/problem.h"

#include <cJSON.h>
#include <stdbool.h>
#include <stddef.h>

enum { PATCH_FORMAT = 1, PATCH_MAX_NODES = 1000000, PATCH_MAX_BYTES = 256 << 20 };

typedef struct patch patch;

typedef struct patch_node {
    const char *id;
    // An object with the string "type". If present, "pins" is an object and "links" is an object of strings.
    const cJSON *json;
} patch_node;

patch *patch_new(void);
patch *patch_copy(const patch *original);
// Both give NULL, and add to the growing array `problems`, if this is no patch. `name` is for messages.
patch *patch_read(const char *path, problem **problems);
patch *patch_parse(const char *text, size_t length, const char *name, problem **problems);
void patch_free(patch *patch);
// The text of a patch file of any format, for the caller to free; or false, and a problem is added.
bool patch_read_text(const char *path, char **text, size_t *length, problem **problems);

// Nodes are in the file's order until one is removed. A node's pointers are valid until the next edit.
size_t patch_node_count(const patch *patch);
patch_node patch_node_at(const patch *patch, size_t index);
// The node's JSON, or NULL.
const cJSON *patch_find(const patch *patch, const char *id);

// The whole document, with "weft" and "nodes". No node in it has an empty "pins" or "links".
const cJSON *patch_json(const patch *patch);

// A member of an object by its exact name. NULL if there is none, or no object.
const cJSON *patch_member(const cJSON *object, const char *key);

typedef enum patch_part {
    PATCH_NODE, // a whole node; no key
    PATCH_KEY,  // a key of a node such as "type" or "at"; with no id, a key of the document
    PATCH_PIN,
    PATCH_LINK,
} patch_part;

typedef struct patch_place {
    patch_part part;
    const char *id, *key;
} patch_place;

// What is at a place, or NULL.
const cJSON *patch_get(const patch *patch, patch_place place);

// The one command: puts `value`, which it takes over, at a place; NULL removes what is there. Returns false and
// changes nothing if the node is missing or the document would no longer be well-formed. "weft", "nodes",
// "pins" and "links" are not keys that it sets. Takes the same time however large the patch or the node is.
bool patch_set(patch *patch, patch_place place, cJSON *value);

// Has `changed` called after each edit that makes a difference, with what was there before and what is now.
// Listeners are called in the order they came, and do not edit.
typedef void patch_listener(void *context, patch_place place, const cJSON *before, const cJSON *after);
void patch_listen(patch *patch, patch_listener *changed, void *context);
void patch_unlisten(patch *patch, patch_listener *changed, void *context);

// Edits `target` until it equals `model`, touching only what differs.
void patch_assign(patch *target, const patch *model);

// The canonical text, for the caller to free.
char *patch_print(const patch *patch);
