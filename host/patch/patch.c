#include "patch/patch.h"

#include "base/array.h"
#include "base/file.h"
#include "patch/json.h"
#include "patch/json_read.h"
#include "patch/schema.h"

#include <uv.h>

// A node or the document, with indexes of its keys, pins and links.
typedef struct indexed_object {
    char *key; // the id, which belongs to `json`
    cJSON *json;
    json_index *indexes[PATCH_LINK + 1]; // by part
} indexed_object;

typedef struct listener {
    patch_listener *changed;
    void *context;
} listener;

struct patch {
    indexed_object *document;
    cJSON *nodes_json;
    indexed_object *nodes; // a map from ids
    listener *listeners;
};

static void drop_indexes(indexed_object *object) {
    for (size_t part = 0; part < COUNT_OF(object->indexes); part++)
        shfree(object->indexes[part]);
}

// An empty "pins" or "links" is the same as none, so the document holds only one of the two forms.
static void drop_empty_sections(cJSON *node) {
    for (patch_part part = PATCH_PIN; part <= PATCH_LINK; part++) {
        cJSON *section = cJSON_GetObjectItemCaseSensitive(node, schema_section(part));
        if (section && !section->child)
            cJSON_Delete(cJSON_DetachItemViaPointer(node, section));
    }
}

static void index_node(patch *patch, cJSON *node) {
    indexed_object added = {.key = node->string, .json = node};
    shputs(patch->nodes, added);
}

static patch *patch_from_json(cJSON *root) {
    patch *made = NEW(patch);
    made->document = NEW(indexed_object);
    made->document->json = root;
    made->nodes_json = cJSON_GetObjectItemCaseSensitive(root, "nodes");
    if (!made->nodes_json)
        made->nodes_json = cJSON_AddObjectToObject(root, "nodes");
    cJSON *node;
    cJSON_ArrayForEach (node, made->nodes_json) {
        drop_empty_sections(node);
        index_node(made, node);
    }
    return made;
}

patch *patch_new(void) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "weft", PATCH_FORMAT);
    return patch_from_json(root);
}

patch *patch_copy(const patch *original) {
    return patch_from_json(cJSON_Duplicate(patch_json(original), true));
}

static patch *refuse_size(const char *name, problem **problems) {
    problems_add(problems, PROBLEM_SYNTAX, NULL, "%s: too large: the limit for a patch is %d MiB", name,
                 PATCH_MAX_BYTES >> 20);
    return NULL;
}

patch *patch_parse(const char *text, size_t length, const char *name, problem **problems) {
    if (length > PATCH_MAX_BYTES)
        return refuse_size(name, problems);
    json_text source = {text, text + length, .limited = "nodes", .limit = PATCH_MAX_NODES};
    cJSON *root = json_read(source, schema_check_document, name, problems);
    return root ? patch_from_json(root) : NULL;
}

static const char *read_error_text(int error) {
    switch (error) {
    case UV_EILSEQ: return "invalid UTF-16; save the file as UTF-8";
    case UV_EISDIR: return "this is a folder, not a patch";
    default: return uv_strerror(error);
    }
}

bool patch_read_text(const char *path, char **text, size_t *length, problem **problems) {
    int error = file_read_text(path, PATCH_MAX_BYTES, text, length);
    if (error == UV_EFBIG) {
        refuse_size(path, problems);
    } else if (error) {
        bool missing = error == UV_ENOENT || error == UV_ENOTDIR;

        problems_add(problems, missing ? PROBLEM_MISSING_FILE : PROBLEM_SYNTAX, NULL, "%s: %s", path,
                     read_error_text(error));
    }
    return !error;
}

patch *patch_read(const char *path, problem **problems) {
    char *text;
    size_t length;
    if (!patch_read_text(path, &text, &length, problems))
        return NULL;
    patch *read = patch_parse(text, length, path, problems);
    free(text);
    return read;
}

void patch_free(patch *patch) {
    if (!patch)
        return;
    for (size_t i = 0; i < patch_node_count(patch); i++)
        drop_indexes(&patch->nodes[i]);
    drop_indexes(patch->document);
    cJSON_Delete(patch->document->json);
    free(patch->document);
    shfree(patch->nodes);
    arrfree(patch->listeners);
    free(patch);
}

size_t patch_node_count(const patch *patch) {
    return shlenu(patch->nodes);
}

patch_node patch_node_at(const patch *patch, size_t index) {
    return (patch_node){patch->nodes[index].key, patch->nodes[index].json};
}

static indexed_object *find_node(const patch *patch, const char *id) {
    indexed_object *nodes = patch->nodes; // stb_ds assigns to the map, and would allocate an empty one
    return nodes && id ? shgetp_null(nodes, id) : NULL;
}

const cJSON *patch_find(const patch *patch, const char *id) {
    const indexed_object *node = find_node(patch, id);
    return node ? node->json : NULL;
}

const cJSON *patch_json(const patch *patch) {
    return patch->document->json;
}

const cJSON *patch_member(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

static indexed_object *owner_of(const patch *patch, patch_place place) {
    return place.id || place.part != PATCH_KEY ? find_node(patch, place.id) : patch->document;
}

// The object that holds the keys, the pins or the links; NULL if there are none.
static cJSON *object_of(indexed_object *owner, patch_part part) {
    const char *section = schema_section(part);
    return section ? json_find(owner->json, &owner->indexes[PATCH_KEY], section) : owner->json;
}

const cJSON *patch_get(const patch *patch, patch_place place) {
    indexed_object *owner = owner_of(patch, place);
    if (!owner || place.part == PATCH_NODE)
        return owner ? owner->json : NULL;
    return json_find(object_of(owner, place.part), &owner->indexes[place.part], place.key);
}

// Tells the listeners of an edit that has been made, and frees what it replaced.
static void notify(patch *patch, patch_place place, cJSON *before, const cJSON *after) {
    EACH (listener, patch->listeners)
        listener->changed(listener->context, place, before, after);
    cJSON_Delete(before);
}

static bool set_node(patch *patch, const char *id, cJSON *value) {
    indexed_object *node = find_node(patch, id);
    if (!node && (!value || patch_node_count(patch) == PATCH_MAX_NODES)) {
        cJSON_Delete(value);
        return false;
    }
    drop_empty_sections(value);
    if (json_equal(node ? node->json : NULL, value)) {
        cJSON_Delete(value);
        return true;
    }
    cJSON *before = NULL;
    if (node) {
        drop_indexes(node);
        before = cJSON_DetachItemViaPointer(patch->nodes_json, node->json);
    }
    if (value)
        cJSON_AddItemToObject(patch->nodes_json, node ? node->key : id, value);
    if (node && value)
        *node = (indexed_object){.key = value->string, .json = value};
    else if (value)
        index_node(patch, value);
    else
        (void)shdel(patch->nodes, id);
    notify(patch, (patch_place){PATCH_NODE, (value ? value : before)->string, NULL}, before, value);
    return true;
}

static void set_member(patch *patch, indexed_object *owner, patch_place place, cJSON *value) {
    const char *section = schema_section(place.part);
    json_index **index = &owner->indexes[place.part];
    cJSON *object = object_of(owner, place.part), *member = json_find(object, index, place.key);
    if (json_equal(member, value)) {
        cJSON_Delete(value);
        return;
    }
    if (!object) {
        object = cJSON_CreateObject();
        json_exchange(owner->json, &owner->indexes[PATCH_KEY], section, object);
    }
    cJSON *before = json_exchange(object, index, place.key, value);
    if (!object->child)
        cJSON_Delete(json_exchange(owner->json, &owner->indexes[PATCH_KEY], section, NULL));
    member = member ? member : value;
    notify(patch, (patch_place){place.part, owner->key, member->string}, before, value ? member : NULL);
}

bool patch_set(patch *patch, patch_place place, cJSON *value) {
    indexed_object *owner = owner_of(patch, place);
    if (!schema_allows(place, value) || (!owner && place.part != PATCH_NODE)) {
        cJSON_Delete(value);
        return false;
    }
    if (place.part == PATCH_NODE)
        return set_node(patch, place.id, value);
    set_member(patch, owner, place, value);
    return true;
}

void patch_listen(patch *patch, patch_listener *changed, void *context) {
    arrput(patch->listeners, ((listener){changed, context}));
}

void patch_unlisten(patch *patch, patch_listener *changed, void *context) {
    for (size_t i = arrlenu(patch->listeners); i-- > 0;)
        if (patch->listeners[i].changed == changed && patch->listeners[i].context == context)
            arrdel(patch->listeners, i);
}
