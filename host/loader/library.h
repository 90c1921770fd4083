// One plugin library, loaded.
#pragma once

#include "loader/layouts.h"
#include "loader/type.h"

#include <uv.h>

// An object. Its types hold it, and so do objects that its code will destroy; the code goes with the last of
// them.
typedef struct library {
    char *path; // as the user knows it
    uv_lib_t handle;
    const weft_entry_point *entry;
    weft_plugin plugin;
    layouts layouts;    // see library_layouts
    const char *source; // the C file with its entry point, as it was named to the compiler; or NULL
    bool has_started, uses_opengl;
    // Growing arrays.
    node_type **node_types;
    weft_pin_type *pin_types;
    weft_file_kind *file_kinds;
} library;

// Loads `file`, which is `path` or a copy of it. NULL if it cannot be used at all. Adds to `problems` what is
// wrong with it, or with one of its types.
library *library_open(const char *path, const char *file, const weft_host *host, problem **problems);
// Releases the library and its list of types.
void library_retire(library *library);

// Looked up when first needed, as doing so for every library would slow the start. On the engine's thread.
static inline const layouts *library_layouts(library *library) {
    if (!library->layouts.texture.size)
        library->layouts = layouts_read(&library->handle);
    return &library->layouts;
}

// An empty type that runs the library's code, if that is not NULL.
node_type *library_new_type(library *library);
// NULL unless the library claims the file's ending.
const weft_file_kind *library_file_kind(const library *library, const char *path);
// See weft_host's `object`.
void *library_new_object(size_t size, void (*destroy)(void *object));
