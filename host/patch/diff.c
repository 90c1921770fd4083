// The smallest edits that turn one patch into another.
#include "base/array.h"
#include "patch/json.h"
#include "patch/schema.h"

// Edits a set of keys, pins or links from `current` into `wanted`. Either may be NULL.
static void update_members(patch *target, patch_place place, const cJSON *current, const cJSON *wanted) {
    json_index *index = NULL;
    // An edit frees only the member that it removes, and the section when that was its last.
    for (const cJSON *member = current ? current->child : NULL, *next; member; member = next) {
        next = member->next;
        place.key = member->string;
        if (!schema_reserves(place) && !json_find(wanted, &index, place.key))
            patch_set(target, place, NULL);
    }
    shfree(index);
    const cJSON *member;
    cJSON_ArrayForEach (member, wanted) {
        place.key = member->string;
        if (!schema_reserves(place))
            patch_set(target, place, cJSON_Duplicate(member, true));
    }
}

static void update_node(patch *target, patch_node wanted) {
    const cJSON *current = patch_find(target, wanted.id);
    if (!current) {
        patch_set(target, (patch_place){PATCH_NODE, wanted.id, NULL}, cJSON_Duplicate(wanted.json, true));
    } else if (!json_equal(current, wanted.json)) {
        update_members(target, (patch_place){PATCH_KEY, wanted.id, NULL}, current, wanted.json);
        for (patch_part part = PATCH_PIN; part <= PATCH_LINK; part++)
            update_members(target, (patch_place){part, wanted.id, NULL},
                           patch_member(current, schema_section(part)),
                           patch_member(wanted.json, schema_section(part)));
    }
}

void patch_assign(patch *target, const patch *model) {
    // Backwards, because the last node fills the place of one that is removed.
    for (size_t i = patch_node_count(target); i-- > 0;) {
        const char *id = patch_node_at(target, i).id;
        if (!patch_find(model, id))
            patch_set(target, (patch_place){PATCH_NODE, id, NULL}, NULL);
    }
    for (size_t i = 0; i < patch_node_count(model); i++)
        update_node(target, patch_node_at(model, i));
    update_members(target, (patch_place){.part = PATCH_KEY}, patch_json(target), patch_json(model));
}
