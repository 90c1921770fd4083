#include "base/file.h"
#include "base/object.h"
#include "base/path.h"
#include "project/document.h"
#include "vvvv/import_internal.h"

#include <strings.h>
#include <uv.h>

enum { MAX_ID_LENGTH = 48 };

void import_put(cJSON *object, const char *key, cJSON *value) {
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    if (value)
        cJSON_AddItemToObject(object, key, value);
}

void import_link(import *import, import_node *to, const char *input, import_node *from, const char *output) {
    to->is_linked = from->is_linked = true;
    import_put(to->pins, input, NULL);
    import_put(to->links, input, cJSON_CreateString(arena_format(&import->arena, "%s.%s", from->id, output)));
}

// Replaces the characters that would end an id in a link or on the command line.
static char *as_id(import *import, const char *text) {
    char *id = arena_text(&import->arena, text);
    for (char *letter = id; *letter; letter++)
        if (strchr(".= \t\r\n", *letter))
            *letter = '_';
    return id;
}

static import_node *add_node(import *import, const char *wanted_id, const type_mapping *mapping) {
    char *id = as_id(import, wanted_id);
    while (shget(import->nodes, id))
        id = arena_format(&import->arena, "%s_%zu", id, shlenu(import->nodes));
    import_node *added = arena_allocate(&import->arena, sizeof *added);
    *added = (import_node){id, mapping, cJSON_CreateObject()};
    added->pins = cJSON_AddObjectToObject(added->json, "pins");
    added->links = cJSON_AddObjectToObject(added->json, "links");
    shput(import->nodes, id, added);
    return added;
}

import_node *import_extra(import *import, import_node *owner, const char *role, const char *type) {
    const type_mapping *mapping = import_weft_mapping(import, type);
    const char *id = arena_format(&import->arena, "%s_%s", owner->id, role);
    EACH (extra, owner->extras)
        if ((*extra)->mapping == mapping && text_starts_with((*extra)->id, id))
            return *extra;
    import_node *extra = add_node(import, id, mapping);
    extra->owner = owner;
    extra->bounds = owner->bounds;
    arrput(owner->extras, extra);
    return extra;
}

static const char *short_name(import *import, const type_mapping *mapping) {
    bool is_own = catalog_plugin_type(import->catalog, mapping->name);
    const char *name = is_own ? mapping->name : mapping->vvvv_name, *category = strstr(name, " (");
    return category ? arena_format(&import->arena, "%.*s", (int)(category - name), name) : name;
}

// A node goes by the name that its author gave it, else by its type and vvvv's number: "LFO_12".
static import_node *add_file_node(import *import, const v4p_node *node) {
    const type_mapping *mapping = import_mapping(import, node);
    const char *id = node_text(&(import_node){.values = node->pins}, "Descriptive Name");
    bool is_named = *id && strlen(id) <= MAX_ID_LENGTH;
    if (!is_named || shget(import->nodes, as_id(import, id)))
        id = arena_format(&import->arena, "%s_%s", is_named ? id : short_name(import, mapping), node->id);
    import_node *added = add_node(import, id, mapping);
    added->bounds = node->bounds;
    return added;
}

input_link *node_link(const import_node *node, const char *input) {
    EACH (link, node->input_links)
        if (strcasecmp(link->input, input) == 0)
            return link;
    return NULL;
}

// Of several links to one input, the last wins.
static void add_input_link(import_node *to, input_link link) {
    input_link *earlier = node_link(to, link.input);
    link.from->output_link_count++;
    if (earlier) {
        earlier->from->output_link_count--;
        *earlier = link;
    } else {
        arrput(to->input_links, link);
    }
}

static void gather_values(import *import, import_node *node, const v4p_node *saved) {
    for (size_t i = arrlenu(saved->pins); i-- > 0;)
        if (!node_link(node, saved->pins[i].name) && !node_value(node, saved->pins[i].name))
            arrput(node->values, saved->pins[i]);
    EACH (rule, node->mapping->rules) {
        v4p_pin value = {(*rule)->cells[0]};
        if ((*rule)->verb == V4P_DEFAULT && !node_link(node, value.name) && !node_value(node, value.name)) {
            v4p_split(&value, (*rule)->cells[1], &import->arena);
            arrput(node->values, value);
        }
    }
}

// The file's nodes come first in `import->nodes`, and in the file's order.
static void create_nodes(import *import, const v4p_file *file) {
    __typeof__(import->nodes) numbered = NULL;
    EACH (node, file->nodes) {
        import_node *added = add_file_node(import, node);
        shput(numbered, (char *)node->id, added);
    }
    EACH (link, file->links) {
        import_node *from = shget(numbered, link->from), *to = shget(numbered, link->to);
        if (from && to) {
            add_input_link(to, (input_link){from, link->output, link->input});
            arrput(from->linked_outputs, link->output);
        }
    }
    shfree(numbered);
    for (size_t i = 0; i < arrlenu(file->nodes); i++)
        gather_values(import, import->nodes[i].value, &file->nodes[i]);
}

static void drop_unused_extras(import *import) {
    for (size_t i = shlenu(import->nodes); i-- > 0;) {
        import_node *extra = import->nodes[i].value;
        if (extra->owner && !extra->is_linked) {
            cJSON_Delete(extra->json);
            (void)shdel(import->nodes, extra->id);
        }
    }
}

static patch *convert(import *import, const v4p_file *file) {
    static void (*const steps[])(struct import *, import_node *) = {import_move_upstream, import_values,
                                                                    import_box, import_links};
    create_nodes(import, file);
    import_share(import);
    for (size_t step = 0; step < COUNT_OF(steps); step++)
        for (size_t i = 0; i < arrlenu(file->nodes); i++)
            steps[step](import, import->nodes[i].value);
    drop_unused_extras(import);
    import_layout(import);
    patch *made = patch_new();
    for (size_t i = 0; i < shlenu(import->nodes); i++) {
        import_node *node = import->nodes[i].value;
        cJSON_AddStringToObject(node->json, "type", node->mapping->name);
        patch_set(made, (patch_place){PATCH_NODE, node->id}, node->json);
        arrfree(node->values);
        arrfree(node->input_links);
        arrfree(node->linked_outputs);
        arrfree(node->extras);
    }
    return made;
}

static bool read_table(v4p_table *table, const char *version, problem **problems) {
    char *path = path_installed("share/weft/vvvv/mapping.tsv"), *text = NULL;
    bool read = patch_read_text(path, &text, &(size_t){0}, problems);
    if (read) {
        read = v4p_table_parse(table, text, version, path, problems);
        free(text);
    }
    free(path);
    return read;
}

static void end_import(import *import) {
    for (size_t i = 0; i < shlenu(import->mappings); i++) {
        object_release(import->mappings[i].value->type);
        arrfree(import->mappings[i].value->rules);
    }
    shfree(import->mappings);
    shfree(import->names);
    shfree(import->nodes);
    v4p_table_free(&import->table);
    arena_free(&import->arena);
}

static patch *read_file(import import, const char *path, problem **problems) {
    char *text;
    size_t length;
    if (!patch_read_text(path, &text, &length, problems))
        return NULL;
    v4p_file *file = v4p_parse(text, length, path, problems);
    free(text);
    char *folder = path_folder(path);
    import.folder = folder;
    patch *made = file && read_table(&import.table, file->version, problems) ? convert(&import, file) : NULL;
    end_import(&import);
    v4p_free(file);
    free(folder);
    return made;
}

patch *import_v4p(catalog *catalog, const char *path, problem **problems) {
    return read_file((import){catalog}, path, problems);
}

patch *import_pins_only(catalog *catalog, const char *path) {
    problem *problems = NULL; // the runtime reports them when it opens the file
    patch *read = text_ends_with(path, ".v4p")
                      ? read_file((import){catalog, .pins_only = true}, path, &problems)
                      : patch_read(path, &problems);
    problems_free(&problems);
    return read;
}

patch *import_or_read(catalog *catalog, const char *path, problem **problems) {
    if (document_is_foreign(path))
        return import_v4p(catalog, path, problems);
    // A patch is read whatever its name, as backups have endings of their own.
    patch *read = patch_read(path, problems);
    problem *cause = read ? NULL : &arrlast(*problems);
    if (cause && cause->kind == PROBLEM_SYNTAX && !catalog_is_file(catalog, path) && !file_is_folder(path)) {
        free(cause->message);
        cause->message = text_format("%s: %s", path, catalog_unknown_ending(catalog, path));
    }
    return read;
}
