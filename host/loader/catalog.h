// All node types and pin types, by name: those of the plugins, and those that plugins make from files.
//
// Any thread may look types up. Only the engine's thread loads plugins, and releases what has been replaced.
#pragma once

#include "loader/library.h"
#include "loader/probe.h"

typedef struct catalog catalog;

catalog *catalog_new(const weft_host *host);
void catalog_free(catalog *catalog);

void catalog_add_pin_type(catalog *catalog, const weft_pin_type *type);
// Loads a library, or those in a folder. Where names clash, the first is kept and a problem is added. Unless
// they are trusted, as the installation's are, they are probed first.
void catalog_add_plugins(catalog *catalog, const char *path, bool is_trusted, problem **problems);
// Files in the folder and below it are types. Where names clash, the first is kept.
void catalog_add_folder(catalog *catalog, const char *folder);

// For a file that has moved: the one of that name on the search path, in any letter case, or NULL. Of several,
// the one whose path ends most like this one.
const char *catalog_locate(catalog *catalog, const char *path);

// NULL if there is none.
const weft_pin_type *catalog_pin_type(catalog *catalog, const char *name);
// NULL unless a plugin has the type itself.
node_type *catalog_plugin_type(catalog *catalog, const char *name);
// Whether a type's name is the path of a file, by its ending.
bool catalog_is_file(catalog *catalog, const char *name);
// Whether that file is a patch.
bool catalog_is_patch(const char *name);
// If the name stands for a patch, the path of that, for the caller to free; else NULL.
char *catalog_find_patch(catalog *catalog, const char *name, const char *folder);
// Any other type, which may hold an error in place of pins; NULL for an unknown name. A path starts from
// `folder`.
node_type *catalog_find(catalog *catalog, const char *name, const char *folder);
// What to say of a file that is not `catalog_is_file`.
const char *catalog_unknown_ending(catalog *catalog, const char *path);
// For a name that is not found: a `suggestion_hint`, or what is wrong with its ending.
const char *catalog_hint(catalog *catalog, const char *name);
// A growing array, sorted, for the caller to free; the names stay the catalog's.
const char **catalog_names(catalog *catalog);
// The same for the plugins' own types alone, in no order.
const char **catalog_plugin_names(catalog *catalog);

// ---- For reloading and checking ----------------------------------------------------------------------------

// Grows with each change to the plugins, their folders, or the types from files.
uint64_t catalog_version(catalog *catalog);
// The version as of the last change to the plugins.
uint64_t catalog_plugins_version(catalog *catalog);
// Keeps a reference to a type or a library, as the catalog does for those that it replaces. So the last
// release, which calls the plugin, is never another thread's.
void catalog_hold(catalog *catalog, const void *object);
// Releases those that nothing else holds, unless a thread that has seen only this version may still look at
// them.
void catalog_release_unused(catalog *catalog, uint64_t oldest_version_in_use);
// The growing array of all that catalog_add_plugins was given, and the real paths of the libraries in one.
char *const *catalog_plugin_folders(catalog *catalog);
void catalog_walk_plugins(const char *path, void (*visit)(const char *path, void *context), void *context);
// Unloads the other libraries in a folder that have the same file name. Both paths are real.
void catalog_drop_copies(catalog *catalog, const char *path, const char *folder);
bool catalog_has_tried(catalog *catalog, const char *path);
// Loads what was probed, which it frees, in place of any earlier build. If that fails, the earlier one stays.
library *catalog_load(catalog *catalog, const char *path, probe_result probed, problem **problems);

// A growing array for the caller to free.
node_type **catalog_file_types(catalog *catalog);
// The library that claims a file's ending, or NULL.
library *catalog_opener(catalog *catalog, const char *path);
// Uses this for its file from now on; but if it has an error, a type that works stays, and gets `newer_error`.
void catalog_replace(catalog *catalog, node_type *type);
