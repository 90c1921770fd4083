#include "patch/edit.h"

#include "base/array.h"
#include "base/text.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

// From old ids to new ones, or to NULL for a node that goes.
typedef struct renaming {
    char *key;
    const char *value;
} renaming;

static patch_place node_place(const char *id) {
    return (patch_place){PATCH_NODE, id, NULL};
}

// The id before the dot, for the caller to free.
static char *source_of(const cJSON *link) {
    builder id = {0};
    builder_add_bytes(&id, link->valuestring, strcspn(link->valuestring, "."));
    return builder_take(&id);
}

// Links an input of node `id` as `link` does, but from the node `source`; NULL unlinks it.
static void set_link(patch *patch, const char *id, const cJSON *link, const char *source) {
    char *text =
        source ? text_format("%s%s", source, link->valuestring + strcspn(link->valuestring, ".")) : NULL;
    patch_set(patch, (patch_place){PATCH_LINK, id, link->string}, text ? cJSON_CreateString(text) : NULL);
    free(text);
}

static void rename_sources(patch *patch, const char *id, renaming *renamed) {
    const cJSON *links = patch_member(patch_find(patch, id), "links");
    // An edit frees only the link that it removes, and `links` when that was the last.
    for (const cJSON *link = links ? links->child : NULL, *next; link; link = next) {
        next = link->next;
        char *source = source_of(link);
        if (shgeti(renamed, source) >= 0)
            set_link(patch, id, link, shget(renamed, source));
        free(source);
    }
}

// Brings the links of the nodes that stay into line with the renaming, then removes the nodes with the old ids.
static void remove_renamed(patch *patch, renaming *renamed, const char *const *downstream) {
    EACH (id, downstream)
        if (shgeti(renamed, *id) < 0)
            rename_sources(patch, *id, renamed);
    for (size_t i = 0; i < shlenu(renamed); i++)
        patch_set(patch, node_place(renamed[i].key), NULL);
}

void edit_remove_nodes(patch *patch, const char *const *ids, size_t count, const char *const *downstream) {
    renaming *removed = NULL;
    sh_new_arena(removed);
    for (size_t i = 0; i < count; i++)
        if (patch_find(patch, ids[i]))
            shput(removed, ids[i], NULL);
    remove_renamed(patch, removed, downstream);
    shfree(removed);
}

bool edit_rename(patch *patch, const char *id, const char *new_id, const char *const *downstream) {
    const cJSON *node = patch_find(patch, id);
    if (!node || patch_find(patch, new_id))
        return node && text_equal(id, new_id);
    if (!patch_set(patch, node_place(new_id), cJSON_Duplicate(node, true)))
        return false;
    renaming *renamed = NULL;
    sh_new_arena(renamed);
    shput(renamed, id, patch_find(patch, new_id)->string);
    rename_sources(patch, new_id, renamed); // it may be linked to itself
    remove_renamed(patch, renamed, downstream);
    shfree(renamed);
    return true;
}

void edit_rename_input(patch *patch, const char *id, const char *pin, const char *new_pin) {
    for (patch_part part = PATCH_PIN; part <= PATCH_LINK; part++) {
        const cJSON *held = patch_get(patch, (patch_place){part, id, pin});
        if (held && patch_set(patch, (patch_place){part, id, new_pin}, cJSON_Duplicate(held, true)))
            patch_set(patch, (patch_place){part, id, pin}, NULL);
    }
}

void edit_rename_output(patch *patch, const char *id, const char *pin, const char *new_pin) {
    arena texts = {0};
    const char *source = arena_format(&texts, "%s.%s", id, pin),
               *new_source = arena_format(&texts, "%s.%s", id, new_pin);
    patch_place *targets = NULL;
    for (size_t i = 0; i < patch_node_count(patch); i++) {
        patch_node node = patch_node_at(patch, i);
        const cJSON *link;
        cJSON_ArrayForEach (link, patch_member(node.json, "links"))
            if (text_equal(link->valuestring, source))
                arrput(targets, ((patch_place){PATCH_LINK, arena_text(&texts, node.id),
                                               arena_text(&texts, link->string)}));
    }
    EACH (place, targets)
        patch_set(patch, *place, cJSON_CreateString(new_source));
    arrfree(targets);
    arena_free(&texts);
}

static bool is_taken(const patch *patch, const char *stem, size_t number) {
    char *id = text_format("%s%zu", stem, number);
    bool taken = patch_find(patch, id);
    free(id);
    return taken;
}

// A free number that follows a taken one, or 2. Bisection keeps pasting many nodes of one name from being
// quadratic.
static size_t free_number(const patch *patch, const char *stem) {
    size_t low = 1, high = 2;
    for (; is_taken(patch, stem, high) && high <= SIZE_MAX / 2; high *= 2)
        low = high;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (is_taken(patch, stem, middle))
            low = middle;
        else
            high = middle;
    }
    return high;
}

char *edit_unused_id(const patch *patch, const char *stem) {
    char *id = text_copy(stem[0] && text_is_utf8(stem) ? stem : "node");
    for (char *dot = strchr(id, '.'); dot; dot = strchr(dot, '.'))
        *dot = '_';
    if (!patch_find(patch, id))
        return id;
    for (size_t length = strlen(id); length > 0 && isdigit((unsigned char)id[length - 1]);)
        id[--length] = '\0';
    char *numbered = text_format("%s%zu", id, free_number(patch, id));
    free(id);
    return numbered;
}

char *edit_copy(const patch *source, const char *const *ids, size_t count) {
    patch *copied = patch_new();
    for (size_t i = 0; i < count; i++)
        patch_set(copied, node_place(ids[i]), cJSON_Duplicate(patch_find(source, ids[i]), true));
    char *text = patch_print(copied);
    patch_free(copied);
    return text;
}

static void shift(cJSON *coordinate, double offset) {
    if (cJSON_IsNumber(coordinate))
        cJSON_SetNumberHelper(coordinate, coordinate->valuedouble + offset);
}

static cJSON *moved_without_links(const cJSON *node, double right, double down) {
    cJSON *copy = cJSON_Duplicate(node, true), *at = cJSON_GetObjectItemCaseSensitive(copy, "at");
    cJSON_DeleteItemFromObjectCaseSensitive(copy, "links");
    shift(cJSON_GetArrayItem(at, 0), right);
    shift(cJSON_GetArrayItem(at, 1), down);
    return copy;
}

// Maps each source that the target has to itself. This comes before any pasting, since a new id may happen to
// be that of a source which is missing.
static void keep_outer_sources(const patch *target, const patch *copied, renaming **sources) {
    for (size_t i = 0; i < patch_node_count(copied); i++) {
        const cJSON *links = patch_member(patch_node_at(copied, i).json, "links"), *link;
        cJSON_ArrayForEach (link, links) {
            char *id = source_of(link);
            const cJSON *source = patch_find(target, id);
            if (source && !patch_find(copied, id))
                shput(*sources, source->string, source->string);
            free(id);
        }
    }
}

char **edit_paste(patch *target, const patch *copied, double right, double down) {
    renaming *sources = NULL;
    keep_outer_sources(target, copied, &sources);
    char **pasted = NULL;
    for (size_t i = 0; i < patch_node_count(copied); i++) {
        patch_node node = patch_node_at(copied, i);
        char *id = edit_unused_id(target, node.id);
        if (!patch_set(target, node_place(id), moved_without_links(node.json, right, down))) {
            free(id);
            break; // the patch is full
        }
        arrput(pasted, id);
        shput(sources, node.id, id);
    }
    for (size_t i = 0; i < arrlenu(pasted); i++) {
        const cJSON *links = patch_member(patch_node_at(copied, i).json, "links"), *link;
        cJSON_ArrayForEach (link, links) {
            char *source = source_of(link);
            set_link(target, pasted[i], link, shget(sources, source));
            free(source);
        }
    }
    shfree(sources);
    return pasted;
}
