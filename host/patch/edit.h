// Edits that take several patch_set calls and need no node types. Ids may point into the patch itself, and
// those of missing nodes are ignored.
#pragma once

#include "patch/patch.h"

// A patch does not know which links come from a node. So these two take `downstream`, a growing array with the
// ids of at least those nodes that have such a link, and read only their links.
// Removes the nodes and the links from them.
void edit_remove_nodes(patch *patch, const char *const *ids, size_t count, const char *const *downstream);
// Links follow. Returns false and changes nothing if the node is missing, or the new id is taken or no id.
bool edit_rename(patch *patch, const char *id, const char *new_id, const char *const *downstream);

// The value and the link of an input, and the links from an output, go to the pin's new name.
void edit_rename_input(patch *patch, const char *id, const char *pin, const char *new_pin);
void edit_rename_output(patch *patch, const char *id, const char *pin, const char *new_pin);
// An id that no node has, for the caller to free: the stem if that is free, else with a number at its end.
char *edit_unused_id(const patch *patch, const char *stem);

// The text of a patch of just these nodes, for the caller to free. Links from other nodes stay in it, so that a
// duplicate keeps its inputs.
char *edit_copy(const patch *source, const char *const *ids, size_t count);
// Adds the nodes of another patch under unused ids, moved by an offset. Links among them follow; another link
// stays only if `target` had its source. Gives the new ids as a growing array; the caller frees it and them.
char **edit_paste(patch *target, const patch *copied, double right, double down);
