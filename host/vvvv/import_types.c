// Which of weft's types, or which file, a node of vvvv's is.
#include "base/file.h"
#include "base/object.h"
#include "base/path.h"
#include "project/document.h"
#include "vvvv/import_internal.h"

#include <ctype.h>

// Moves text from the heap to the import's arena.
static char *to_arena(import *import, char *text) {
    char *copy = arena_text(&import->arena, text);
    free(text);
    return copy;
}

static char *lower_case(import *import, const char *text) {
    char *copy = arena_text(&import->arena, text);
    for (char *letter = copy; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return copy;
}

static char *with_slashes(import *import, const char *path) {
    char *copy = arena_text(&import->arena, path);
    for (char *letter = copy; (letter = strchr(letter, '\\'));)
        *letter = '/';
    return copy;
}

// The name of the plugin's type that differs from this one at most in letter case, or NULL.
static const char *plugin_name(import *import, const char *name) {
    if (catalog_plugin_type(import->catalog, name))
        return name;
    if (!import->names) {
        const char **names = catalog_plugin_names(import->catalog);
        EACH (known, names) {
            char *key = lower_case(import, *known);
            shput(import->names, key, *known);
        }
        arrfree(names);
    }
    return shget(import->names, lower_case(import, name));
}

// ---- Files -------------------------------------------------------------------------------------------------

static const char *existing(import *import, const char *folder, const char *name) {
    const char *path = to_arena(import, path_locate(folder, name));
    return file_exists(path) && !file_is_folder(path) ? path : NULL;
}

// Where the name says, else beside the patch, else anywhere on the search path.
static const char *find_file(import *import, const char *name) {
    const char *found = existing(import, import->folder, name);
    found = found ? found : existing(import, import->folder, path_name(name));
    return found ? found : catalog_locate(import->catalog, name);
}

static bool has_category(const char *name) {
    return strstr(name, " (") && text_ends_with(name, ")");
}

// If the search path finds a module by its name alone, the document uses that name, which works on any machine.
// Otherwise it uses a relative path.
static const char *name_for_file(import *import, const char *path) {
    const char *stem = to_arena(import, path_stem(path));
    const char *named =
        has_category(stem) ? to_arena(import, catalog_find_patch(import->catalog, stem, ".")) : NULL;
    if (named && text_equal(to_arena(import, path_real(named)), to_arena(import, path_real(path))))
        return stem;
    return to_arena(import, path_relative(path, import->folder));
}

// ---- Types -------------------------------------------------------------------------------------------------

static node_type *open_type(import *import, const char *name) {
    node_type *type = catalog_plugin_type(import->catalog, name);
    if (import->pins_only)
        return type && !type->public.file ? object_retain(type) : NULL;
    const char *path = to_arena(import, catalog_find_patch(import->catalog, name, import->folder));
    if (!path) {
        type = catalog_find(import->catalog, name, import->folder);
        return type && !type->error ? object_retain(type) : NULL;
    }
    patch *inner = import_pins_only(import->catalog, path);
    type = inner ? document_type_of(import->catalog, inner) : NULL;
    patch_free(inner);
    return type;
}

// Old files have only a nodename, which may be a path, or a library and a class in it.
static const char *vvvv_name(import *import, const v4p_node *node) {
    const char *name = *node->systemname ? node->systemname : node->nodename;
    if (!catalog_is_file(import->catalog, name))
        return name;
    const char *stem = to_arena(import, path_stem(with_slashes(import, name)));
    return text_ends_with(name, ".fx") ? arena_format(&import->arena, "%s (EX9.Effect)", stem) : stem;
}

static const char *listed_name(import *import, const v4p_rule **rules, const char *name) {
    EACH (rule, rules)
        if ((*rule)->verb == V4P_NODE && *(*rule)->cells[1])
            return v4p_renamed("* (*", (*rule)->cells[1], name, &import->arena);
    return NULL;
}

// Gives `otherwise` if there is no module of that name.
static const char *choose_module(import *import, const char *name, const char *otherwise) {
    const char *file = arena_format(&import->arena, "%s.v4p", name);
    const char *path = has_category(name) && !import->pins_only ? find_file(import, file) : NULL;
    return path ? name_for_file(import, path) : otherwise;
}

// weft's own type comes before any module, and a type that is nowhere keeps its name.
static const char *choose_type(import *import, const v4p_node *node, const char *name, const char *listed) {
    const char *own = plugin_name(import, listed ? listed : v4p_reworded(&import->table, name, &import->arena));
    if (listed)
        return own ? own : choose_module(import, listed, listed);
    const char *file = with_slashes(import, *node->filename ? node->filename : node->nodename);
    bool is_file = catalog_is_file(import->catalog, file);
    // An effect always comes from its file, even if one of weft's types has the same name.
    bool is_effect = is_file && !catalog_is_patch(file);
    if (own && !is_effect)
        return own;
    const char *path = is_file && !import->pins_only ? find_file(import, file) : NULL;
    if (path)
        return name_for_file(import, path);
    const char *missing_file = strpbrk(file, "%:") ? path_name(file) : file;
    if (is_effect)
        return missing_file;
    return choose_module(import, name, is_file && !has_category(name) ? missing_file : name);
}

static type_mapping *add_mapping(import *import, const char *key, type_mapping model) {
    type_mapping *added = arena_copy(&import->arena, &model, sizeof model);
    shput(import->mappings, (char *)key, added);
    return added;
}

static bool is_vvvv_file(import *import, const node_type *type, const char *name) {
    if (catalog_plugin_type(import->catalog, name))
        return false;
    if (type->is_patch)
        return document_is_foreign(to_arena(import, catalog_find_patch(import->catalog, name, import->folder)));
    const char *shaders = to_arena(import, path_installed("share/weft/shaders"));
    return type->files && !path_is_within(type->files[0], to_arena(import, path_real(shaders)));
}

const type_mapping *import_mapping(import *import, const v4p_node *node) {
    const char *key =
        arena_format(&import->arena, "%s\n%s\n%s", node->systemname, node->nodename, node->filename);
    type_mapping *known = shget(import->mappings, key);
    if (known)
        return known;
    const char *name = vvvv_name(import, node);
    const v4p_rule **rules = v4p_rules_for(&import->table, name);
    const char *type = choose_type(import, node, name, listed_name(import, rules, name));
    // Many names may lead to one file, which is opened only once.
    node_type *opened = object_retain(import_weft_mapping(import, type)->type);
    known = add_mapping(import, key, (type_mapping){type, name, opened, rules});
    known->is_same_file = known->type && is_vvvv_file(import, known->type, type);
    return known;
}

const type_mapping *import_weft_mapping(import *import, const char *type) {
    const type_mapping *known = shget(import->mappings, type);
    return known ? known : add_mapping(import, type, (type_mapping){type, type, open_type(import, type)});
}
