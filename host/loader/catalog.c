#include "loader/catalog.h"

#include "base/array.h"
#include "base/file.h"
#include "base/object.h"
#include "base/path.h"
#include "base/text.h"
#include "loader/definition.h"

#include <pthread.h>
#include <stdatomic.h>
#include <strings.h>

enum { PLUGIN_DEPTH = 1, SEARCH_DEPTH = 32 };

typedef struct named_type {
    char *key;
    node_type *value;
} named_type;

// A type or a library that is no longer listed.
typedef struct retired_object {
    void *object;
    uint64_t version; // the last that listed it, or 0
} retired_object;

struct catalog {
    pthread_mutex_t mutex; // recursive
    const weft_host *host;
    library **libraries;
    named_type *plugin_types; // by name
    named_type *file_types;   // by real path; each holds a reference
    struct {
        char *key;
        const weft_pin_type *value;
    } * pin_types;
    // The search path is walked only when a name is not among the plugins' types.
    char **unsearched;
    struct {
        char *key, *value;
    } * files;    // paths by type name
    char **paths; // of all files that are types, also where names clash
    char **plugin_folders;
    struct {
        char *key;
        bool value;
    } * tried; // libraries, by real path
    retired_object *retired;
    atomic_uint_fast64_t version, plugins_version;
    arena arena;
};

static void unlock(catalog **locked) {
    pthread_mutex_unlock(&(*locked)->mutex);
}

// Holds the catalog's mutex until the end of the block.
#define LOCK(which) \
    struct catalog *locked __attribute__((cleanup(unlock))) = (which); \
    pthread_mutex_lock(&locked->mutex)

catalog *catalog_new(const weft_host *host) {
    catalog *made = NEW(catalog);
    made->host = host;
    made->mutex = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    return made;
}

// Another thread may have looked the object up, and be using it without a reference.
static void retire(catalog *catalog, const void *object) {
    arrput(catalog->retired, ((retired_object){object_retain(object), catalog->version}));
}

void catalog_hold(catalog *catalog, const void *object) {
    LOCK(catalog);
    arrput(catalog->retired, ((retired_object){object_retain(object), 0}));
}

void catalog_release_unused(catalog *catalog, uint64_t oldest_version_in_use) {
    LOCK(catalog);
    for (size_t i = arrlenu(catalog->retired); i-- > 0;) {
        retired_object held = catalog->retired[i];
        if (held.version < oldest_version_in_use && !object_is_shared(held.object)) {
            arrdelswap(catalog->retired, i);
            object_release(held.object);
        }
    }
}

void catalog_free(catalog *catalog) {
    EACH (held, catalog->retired)
        object_release(held->object);
    arrfree(catalog->retired);
    for (size_t i = 0; i < shlenu(catalog->file_types); i++)
        object_release(catalog->file_types[i].value);
    EACH (library, catalog->libraries)
        library_retire(*library);
    arrfree(catalog->plugin_folders);
    shfree(catalog->tried);
    arrfree(catalog->libraries);
    arrfree(catalog->unsearched);
    arrfree(catalog->paths);
    shfree(catalog->plugin_types);
    shfree(catalog->file_types);
    shfree(catalog->pin_types);
    shfree(catalog->files);
    arena_free(&catalog->arena);
    free(catalog);
}

void catalog_add_pin_type(catalog *catalog, const weft_pin_type *type) {
    LOCK(catalog);
    shput(catalog->pin_types, (char *)type->name, type);
}

const weft_pin_type *catalog_pin_type(catalog *catalog, const char *name) {
    LOCK(catalog);
    return shget(catalog->pin_types, name);
}

// ---- Plugins -----------------------------------------------------------------------------------------------

// Spreads point to their types, so those are copied and outlast the library.
static void add_pin_types(catalog *catalog, const library *library, bool replaces, problem **problems) {
    EACH (type, library->pin_types) {
        // Plugins that work together may each bring the type that they share.
        const weft_pin_type *known = catalog_pin_type(catalog, type->name);
        if (known && known->size == type->size)
            continue;
        if (known && !replaces) {
            problems_add(problems, PROBLEM_RUNTIME, NULL,
                         "%s: the pin type \"%s\" is already known, with another size", library->path,
                         type->name);
            continue;
        }
        weft_pin_type *copy = arena_copy(&catalog->arena, type, sizeof *type);
        copy->name = arena_text(&catalog->arena, type->name);
        copy->initial = type->initial ? arena_copy(&catalog->arena, type->initial, type->size) : NULL;
        catalog_add_pin_type(catalog, copy);
    }
}

static void add_node_types(catalog *catalog, const library *library, problem **problems) {
    EACH (type, library->node_types) {
        const char *name = (*type)->public.name;
        const node_type *known = shget(catalog->plugin_types, name);
        if (!known)
            shput(catalog->plugin_types, (char *)name, *type);
        else if (problems)
            problems_add(problems, PROBLEM_RUNTIME, NULL, "%s: the node type \"%s\" is already in %s",
                         library->path, name, known->library);
    }
}

// After `old` has left the list. Only the name clashes of `fresh`, which may be NULL, are reported.
static void retire_library(catalog *catalog, library *old, const library *fresh, problem **problems) {
    shfree(catalog->plugin_types);
    EACH (library, catalog->libraries)
        add_node_types(catalog, *library, fresh && *library == fresh ? problems : NULL);
    for (size_t i = shlenu(catalog->file_types); i-- > 0;) {
        named_type made = catalog->file_types[i];
        if (made.value->owner == old) {
            (void)shdel(catalog->file_types, made.key);
            retire(catalog, made.value);
            object_release(made.value);
        }
    }
    retire(catalog, old);
    EACH (type, old->node_types)
        retire(catalog, *type);
    library_retire(old);
}

library *catalog_load(catalog *catalog, const char *path, probe_result probed, problem **problems) {
    LOCK(catalog);
    if (!catalog_has_tried(catalog, path))
        shput(catalog->tried, arena_text(&catalog->arena, path), true);
    if (probed.error)
        problems_add(problems, PROBLEM_RUNTIME, NULL, "%s: %s", path, probed.error);
    library *opened = probed.file ? library_open(path, probed.file, catalog->host, problems) : NULL;
    free(probed.file);
    free(probed.error);
    if (!opened)
        return NULL;
    size_t index = 0;
    while (index < arrlenu(catalog->libraries) && !text_equal(catalog->libraries[index]->path, path))
        index++;
    if (index < arrlenu(catalog->libraries) && catalog->libraries[index] == opened) {
        object_release(opened);
        return opened;
    }
    add_pin_types(catalog, opened, index < arrlenu(catalog->libraries), problems);
    if (index < arrlenu(catalog->libraries)) {
        library *old = catalog->libraries[index];
        catalog->libraries[index] = opened;
        retire_library(catalog, old, opened, problems);
    } else {
        arrput(catalog->libraries, opened);
        add_node_types(catalog, opened, problems);
    }
    catalog->plugins_version = catalog->version + 1; // first, as other threads read both without the lock
    catalog->version++;
    return opened;
}

void catalog_drop_copies(catalog *catalog, const char *path, const char *folder) {
    LOCK(catalog);
    for (size_t i = arrlenu(catalog->libraries); i-- > 0;) {
        library *other = catalog->libraries[i];
        if (!text_equal(other->path, path) && text_equal(path_name(other->path), path_name(path)) &&
            path_is_within(other->path, folder)) {
            arrdel(catalog->libraries, i);
            retire_library(catalog, other, NULL, NULL);
        }
    }
}

bool catalog_has_tried(catalog *catalog, const char *path) {
    LOCK(catalog);
    return shgeti(catalog->tried, path) >= 0;
}

typedef struct plugin_walk {
    void (*visit)(const char *path, void *context);
    void *context;
} plugin_walk;

static void visit_if_library(const char *path, void *context) {
    const plugin_walk *walk = context;
    char *real = text_ends_with(path, ".so") ? path_real(path) : NULL;
    if (real)
        walk->visit(real, walk->context);
    free(real);
}

void catalog_walk_plugins(const char *path, void (*visit)(const char *path, void *context), void *context) {
    if (file_is_folder(path))
        file_walk(path, PLUGIN_DEPTH, visit_if_library, &(plugin_walk){visit, context});
    else if (file_exists(path))
        visit_if_library(path, &(plugin_walk){visit, context});
}

typedef struct loading {
    catalog *catalog;
    bool is_trusted;
    problem **problems;
} loading;

static void load_once(const char *path, void *context) {
    const loading *loading = context;
    if (!catalog_has_tried(loading->catalog, path))
        catalog_load(loading->catalog, path,
                     loading->is_trusted ? (probe_result){text_copy(path)} : probe_library(path),
                     loading->problems);
}

void catalog_add_plugins(catalog *catalog, const char *path, bool is_trusted, problem **problems) {
    LOCK(catalog);
    arrput(catalog->plugin_folders, arena_text(&catalog->arena, path));
    catalog_walk_plugins(path, load_once, &(loading){catalog, is_trusted, problems});
    catalog->version++;
}

char *const *catalog_plugin_folders(catalog *catalog) {
    return catalog->plugin_folders;
}

uint64_t catalog_version(catalog *catalog) {
    return catalog->version;
}

uint64_t catalog_plugins_version(catalog *catalog) {
    return catalog->plugins_version;
}

// ---- Types from files --------------------------------------------------------------------------------------

bool catalog_is_patch(const char *name) {
    return text_ends_with(name, ".json") || text_ends_with(name, ".v4p");
}

library *catalog_opener(catalog *catalog, const char *path) {
    LOCK(catalog);
    EACH (library, catalog->libraries)
        if (library_file_kind(*library, path))
            return *library;
    return NULL;
}

bool catalog_is_file(catalog *catalog, const char *name) {
    return catalog_is_patch(name) || catalog_opener(catalog, name);
}

static node_type *find_file_type(catalog *catalog, const char *real_path) {
    LOCK(catalog);
    return shget(catalog->file_types, real_path);
}

// Takes the reference over. Another thread may have made the same type meanwhile, and then that one is kept.
static node_type *add_file_type(catalog *catalog, const char *real_path, node_type *type) {
    LOCK(catalog);
    node_type *known = shget(catalog->file_types, real_path);
    if (known) {
        catalog_hold(catalog, type);
        object_release(type);
        return known;
    }
    shput(catalog->file_types, arena_text(&catalog->arena, real_path), type);
    catalog->version++;
    return type;
}

// Translating takes long, so the catalog is not locked for it.
static node_type *type_of_file(catalog *catalog, const char *path) {
    char *real_path = path_real(path);
    node_type *type = find_file_type(catalog, real_path);
    if (!type)
        type = add_file_type(catalog, real_path, define_from_file(catalog_opener(catalog, path), path));
    free(real_path);
    return type;
}

node_type **catalog_file_types(catalog *catalog) {
    LOCK(catalog);
    node_type **types = NULL;
    for (size_t i = 0; i < shlenu(catalog->file_types); i++)
        arrput(types, catalog->file_types[i].value);
    return types;
}

void catalog_replace(catalog *catalog, node_type *type) {
    LOCK(catalog);
    named_type *known = shgetp_null(catalog->file_types, type->files[0]);
    if (known && type->error && !known->value->error) {
        known->value->newer_error = arena_text(&known->value->arena, type->error);
    } else if (known) {
        retire(catalog, known->value);
        object_release(known->value);
        known->value = object_retain(type);
    }
    catalog->version++;
}

void catalog_add_folder(catalog *catalog, const char *folder) {
    LOCK(catalog);
    arrput(catalog->unsearched, arena_text(&catalog->arena, folder));
}

static void note_file(const char *path, void *context) {
    catalog *catalog = context;
    if (!catalog_is_file(catalog, path))
        return;
    const char *category =
        catalog_is_patch(path) ? "Patch" : library_file_kind(catalog_opener(catalog, path), path)->category;
    char *name = type_name_for_file(&catalog->arena, path, category), *kept = arena_text(&catalog->arena, path);
    arrput(catalog->paths, kept);
    if (shgeti(catalog->files, name) < 0 && shgeti(catalog->plugin_types, name) < 0)
        shput(catalog->files, name, kept);
}

static void search_folders(catalog *catalog) {
    EACH (folder, catalog->unsearched)
        file_walk(*folder, SEARCH_DEPTH, note_file, catalog);
    ARRAY_CLEAR(catalog->unsearched);
}

// ---- Looking up --------------------------------------------------------------------------------------------

node_type *catalog_plugin_type(catalog *catalog, const char *name) {
    LOCK(catalog);
    return shget(catalog->plugin_types, name);
}

static size_t common_ending(const char *a, const char *b) {
    size_t length = 0;
    for (size_t i = strlen(a), k = strlen(b); i && k && strncasecmp(&a[--i], &b[--k], 1) == 0;)
        length++;
    return length;
}

const char *catalog_locate(catalog *catalog, const char *path) {
    LOCK(catalog);
    search_folders(catalog);
    const char *name = path_name(path), *best = NULL;
    EACH (known, catalog->paths)
        if (text_equal_ignoring_case(path_name(*known), name) &&
            (!best || common_ending(*known, path) > common_ending(best, path)))
            best = *known;
    return best;
}

// The file that a name stands for, or NULL.
static char *find_file(catalog *catalog, const char *name, const char *folder) {
    LOCK(catalog);
    const node_type *type = catalog_plugin_type(catalog, name);
    if (type && type->public.file) {
        char *shaders = path_installed("share/weft/shaders"), *path = path_join(shaders, type->public.file);
        free(shaders);
        return path;
    }
    if (type)
        return NULL;
    if (catalog_is_file(catalog, name))
        return path_locate(folder, name);
    search_folders(catalog);
    return text_copy(shget(catalog->files, name));
}

char *catalog_find_patch(catalog *catalog, const char *name, const char *folder) {
    char *path = find_file(catalog, name, folder);
    if (path && catalog_is_patch(path))
        return path;
    free(path);
    return NULL;
}

node_type *catalog_find(catalog *catalog, const char *name, const char *folder) {
    char *path = find_file(catalog, name, folder);
    node_type *type = path ? type_of_file(catalog, path) : catalog_plugin_type(catalog, name);
    free(path);
    return type;
}

static int compare_names(const void *a, const void *b) {
    return strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

const char **catalog_plugin_names(catalog *catalog) {
    LOCK(catalog);
    const char **names = NULL;
    for (size_t i = 0; i < shlenu(catalog->plugin_types); i++)
        arrput(names, catalog->plugin_types[i].key);
    return names;
}

const char **catalog_names(catalog *catalog) {
    LOCK(catalog);
    search_folders(catalog);
    const char **names = catalog_plugin_names(catalog);
    for (size_t i = 0; i < shlenu(catalog->files); i++)
        arrput(names, catalog->files[i].key);
    if (names)
        qsort(names, arrlenu(names), sizeof *names, compare_names);
    return names;
}

// With its dot; empty if there is none.
static const char *ending_of(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot && !strpbrk(dot, " ()") ? dot : "";
}

const char *catalog_unknown_ending(catalog *catalog, const char *path) {
    LOCK(catalog);
    builder text = {0};
    if (*ending_of(path))
        builder_format(&text, "weft does not know the ending \"%s\"", ending_of(path));
    else
        builder_add(&text, "the name has no ending");
    builder_add(&text, "; the files that weft opens end in .json, .v4p");
    EACH (library, catalog->libraries)
        EACH (kind, (*library)->file_kinds)
            builder_format(&text, ", %s", kind->ending);
    const char *message = text_intern(text.text);
    free(text.text);
    return message;
}

const char *catalog_hint(catalog *catalog, const char *name) {
    LOCK(catalog);
    if (*ending_of(name)) {
        char *text = text_format(": %s", catalog_unknown_ending(catalog, name));
        const char *hint = text_intern(text);
        free(text);
        return hint;
    }
    search_folders(catalog);
    suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < shlenu(catalog->plugin_types); i++)
        suggestion_consider(&suggestion, catalog->plugin_types[i].key);
    for (size_t i = 0; i < shlenu(catalog->files); i++)
        suggestion_consider(&suggestion, catalog->files[i].key);
    return suggestion_hint(&suggestion);
}
