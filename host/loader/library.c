#include "loader/library.h"

#include "base/array.h"
#include "base/guard.h"
#include "base/object.h"
#include "base/symbol.h"
#include "base/text.h"

// The cause without the path, with which the system starts it.
static const char *without_file(const char *error, const char *file) {
    return text_starts_with(error, file) && error[strlen(file)] == ':' ? error + strlen(file) + 2 : error;
}

static bool find_entry(library *library, const char *file, problem **problems) {
    const char *path = library->path;
    const char *error = library_load(file, &library->handle);
    if (error)
        problems_add(problems, PROBLEM_RUNTIME, NULL, "%s: cannot be loaded: %s", path,
                     without_file(error, file));
    else if (uv_dlsym(&library->handle, "weft_entry", (void **)&library->entry) != 0)
        problems_add(problems, PROBLEM_RUNTIME, NULL,
                     "%s: is no weft plugin: it does not export weft_entry, as WEFT_PLUGIN would have it",
                     path);
    else if (library->entry->abi > WEFT_ABI)
        problems_add(problems, PROBLEM_RUNTIME, NULL,
                     "%s: is built for plugin ABI %u, and this weft has only %d", path, library->entry->abi,
                     WEFT_ABI);
    else
        return true;
    return false;
}

node_type *library_new_type(library *library) {
    node_type *type = node_type_new(library ? library->path : "");
    type->owner = object_retain(library);
    return type;
}

const weft_file_kind *library_file_kind(const library *library, const char *path) {
    EACH (kind, library->file_kinds)
        if (text_ends_with(path, kind->ending))
            return kind;
    return NULL;
}

void *library_new_object(size_t size, void (*destroy)(void *object)) {
    void *object = object_try_new(size, destroy);
    if (object && destroy)
        object_keep_alive(object, guard_owner_of((void *)destroy));
    return object;
}

static void register_node_type(library *library, const weft_node_type *description, problem **problems) {
    node_type *type = library_new_type(library);
    node_type_describe(type, description, library->entry);
    const char *name = type->public.name, *category = strstr(name, " (");
    if (!category || category == name || !text_ends_with(name, ")"))
        node_type_refuse(type, PROBLEM_RUNTIME, "its name must read \"Name (Category)\"");
    if (!type->error) {
        arrput(library->node_types, type);
        return;
    }
    problems_add(problems, PROBLEM_RUNTIME, NULL, "%s: the node type \"%s\" is faulty: %s", library->path, name,
                 type->error);
    object_release(type);
}

static void register_types(library *library, const weft_plugin *plugin, problem **problems) {
    for (const weft_node_type *const *type = plugin->node_types; type && *type; type++)
        register_node_type(library, *type, problems);
    for (const weft_pin_type *const *type = plugin->pin_types; type && *type; type++) {
        weft_pin_type copy;
        copy_sized(&copy, sizeof copy, *type, library->entry->pin_type_size);
        if (copy.name)
            arrput(library->pin_types, copy);
        else
            problems_add(problems, PROBLEM_RUNTIME, NULL, "%s: a pin type has no name", library->path);
    }
    for (const weft_file_kind *const *kind = plugin->file_kinds; kind && *kind; kind++) {
        weft_file_kind copy;
        copy_sized(&copy, sizeof copy, *kind, library->entry->file_kind_size);
        if (copy.ending && copy.category && copy.open)
            arrput(library->file_kinds, copy);
        else
            problems_add(problems, PROBLEM_RUNTIME, NULL,
                         "%s: a file kind lacks its ending, category or `open`", library->path);
    }
}

static void unload(void *object) {
    library *library = object;
    if (library->has_started && library->plugin.unload)
        library->plugin.unload();
    if (library->entry)
        guard_claim(library_base(library->entry), NULL, NULL);
    arrfree(library->pin_types);
    arrfree(library->file_kinds);
    uv_dlclose(&library->handle);
    free(library->path);
}

library *library_open(const char *path, const char *file, const weft_host *host, problem **problems) {
    library *opened = object_new(sizeof *opened, unload);
    opened->path = text_copy(path);
    if (find_entry(opened, file, problems)) {
        const weft_entry_point *entry = opened->entry;
        // The system hands over the same code again for a file that is still loaded.
        library *loaded = guard_owner_of((const char *)entry - 1);
        if (loaded) {
            opened->entry = NULL;
            object_release(opened);
            return object_retain(loaded);
        }
        // The entry point is data, which linkers put after the code.
        guard_claim(library_base(entry), entry, opened);
        copy_sized(&opened->plugin, sizeof opened->plugin, entry->plugin, entry->plugin_size);
        opened->source = entry->source;
        *entry->host = host;
        const char *refusal = opened->plugin.load ? opened->plugin.load() : NULL;
        opened->has_started = !refusal;
        if (!refusal) {
            register_types(opened, &opened->plugin, problems);
            return opened;
        }
        problems_add(problems, PROBLEM_RUNTIME, NULL, "%s: does not start: %s", path, refusal);
    }
    object_release(opened);
    return NULL;
}

void library_retire(library *library) {
    EACH (type, library->node_types)
        object_release(*type);
    arrfree(library->node_types);
    object_release(library);
}
