#include "base/file.h"
#include "base/object.h"
#include "base/path.h"
#include "project/document.h"
#include "vvvv/import_parts.h"

#include <strings.h>
#include <uv.h>

enum { LONGEST_ID = 48 };

void import_put(cJSON *object, const char *key, cJSON *value) {
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    if (value)
        cJSON_AddItemToObject(object, key, value);
}

void import_link(import *import, draft *to, const char *input, draft *from, const char *output) {
    to->is_linked = from->is_linked = true;
    import_put(to->pins, input, NULL);
    import_put(to->links, input, cJSON_CreateString(arena_format(&import->arena, "%s.%s", from->id, output)));
}

// Without what would end it in a link or on the command line.
static char *as_id(import *import, const char *text) {
    char *id = arena_text(&import->arena, text);
    for (char *letter = id; *letter; letter++)
        if (strchr(".= \t\r\n", *letter))
            *letter = '_';
    return id;
}

static draft *add_draft(import *import, const char *wanted_id, const counterpart *counterpart) {
    char *id = as_id(import, wanted_id);
    while (shget(import->drafts, id))
        id = arena_format(&import->arena, "%s_%zu", id, shlenu(import->drafts));
    draft *added = arena_allocate(&import->arena, sizeof *added);
    *added = (draft){id, counterpart, cJSON_CreateObject()};
    added->pins = cJSON_AddObjectToObject(added->json, "pins");
    added->links = cJSON_AddObjectToObject(added->json, "links");
    shput(import->drafts, id, added);
    return added;
}

draft *import_extra(import *import, draft *owner, const char *role, const char *type) {
    const counterpart *counterpart = import_own_counterpart(import, type);
    const char *id = arena_format(&import->arena, "%s_%s", owner->id, role);
    EACH (extra, owner->extras)
        if ((*extra)->counterpart == counterpart && text_starts_with((*extra)->id, id))
            return *extra;
    draft *extra = add_draft(import, id, counterpart);
    extra->owner = owner;
    extra->bounds = owner->bounds;
    arrput(owner->extras, extra);
    return extra;
}

static const char *short_name(import *import, const counterpart *counterpart) {
    bool is_own = catalog_plugin_type(import->catalog, counterpart->name);
    const char *name = is_own ? counterpart->name : counterpart->vvvv_name, *category = strstr(name, " (");
    return category ? arena_format(&import->arena, "%.*s", (int)(category - name), name) : name;
}

// A node goes by the name that its author gave it, else by its type and vvvv's number: "LFO_12".
static draft *add_node(import *import, const v4p_node *node) {
    const counterpart *counterpart = import_counterpart(import, node);
    const char *id = draft_text(&(draft){.values = node->pins}, "Descriptive Name");
    bool is_named = *id && strlen(id) <= LONGEST_ID;
    if (!is_named || shget(import->drafts, as_id(import, id)))
        id = arena_format(&import->arena, "%s_%s", is_named ? id : short_name(import, counterpart), node->id);
    draft *added = add_draft(import, id, counterpart);
    added->bounds = node->bounds;
    return added;
}

draft_link *draft_feed(const draft *draft, const char *input) {
    EACH (feed, draft->feeds)
        if (strcasecmp(feed->input, input) == 0)
            return feed;
    return NULL;
}

// Of several links to one input, the last stands.
static void add_feed(draft *to, draft_link feed) {
    draft_link *earlier = draft_feed(to, feed.input);
    feed.from->uses++;
    if (earlier) {
        earlier->from->uses--;
        *earlier = feed;
    } else {
        arrput(to->feeds, feed);
    }
}

static void gather_values(import *import, draft *draft, const v4p_node *node) {
    for (size_t i = arrlenu(node->pins); i-- > 0;)
        if (!draft_feed(draft, node->pins[i].name) && !draft_value(draft, node->pins[i].name))
            arrput(draft->values, node->pins[i]);
    EACH (rule, draft->counterpart->rules) {
        v4p_pin value = {(*rule)->cells[0]};
        if ((*rule)->verb == V4P_DEFAULT && !draft_feed(draft, value.name) && !draft_value(draft, value.name)) {
            v4p_split(&value, (*rule)->cells[1], &import->arena);
            arrput(draft->values, value);
        }
    }
}

// The drafts of the file's nodes come first, and in its order.
static void start_drafts(import *import, const v4p_file *file) {
    __typeof__(import->drafts) numbered = NULL;
    EACH (node, file->nodes) {
        draft *added = add_node(import, node);
        shput(numbered, (char *)node->id, added);
    }
    EACH (link, file->links) {
        draft *from = shget(numbered, link->from), *to = shget(numbered, link->to);
        if (from && to) {
            add_feed(to, (draft_link){from, link->output, link->input});
            arrput(from->used, link->output);
        }
    }
    shfree(numbered);
    for (size_t i = 0; i < arrlenu(file->nodes); i++)
        gather_values(import, import->drafts[i].value, &file->nodes[i]);
}

static void drop_idle_extras(import *import) {
    for (size_t i = shlenu(import->drafts); i-- > 0;) {
        draft *extra = import->drafts[i].value;
        if (extra->owner && !extra->is_linked) {
            cJSON_Delete(extra->json);
            (void)shdel(import->drafts, extra->id);
        }
    }
}

static patch *convert(import *import, const v4p_file *file) {
    static void (*const steps[])(struct import *, draft *) = {import_hand_up, import_values, import_box,
                                                              import_links};
    start_drafts(import, file);
    import_share(import);
    for (size_t step = 0; step < COUNT_OF(steps); step++)
        for (size_t i = 0; i < arrlenu(file->nodes); i++)
            steps[step](import, import->drafts[i].value);
    drop_idle_extras(import);
    import_layout(import);
    patch *made = patch_new();
    for (size_t i = 0; i < shlenu(import->drafts); i++) {
        draft *draft = import->drafts[i].value;
        cJSON_AddStringToObject(draft->json, "type", draft->counterpart->name);
        patch_set(made, (patch_place){PATCH_NODE, draft->id}, draft->json);
        arrfree(draft->values);
        arrfree(draft->feeds);
        arrfree(draft->used);
        arrfree(draft->extras);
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
    for (size_t i = 0; i < shlenu(import->counterparts); i++) {
        object_release(import->counterparts[i].value->type);
        arrfree(import->counterparts[i].value->rules);
    }
    shfree(import->counterparts);
    shfree(import->names);
    shfree(import->drafts);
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
    problem *problems = NULL; // the runtime tells of them, when it opens the file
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
