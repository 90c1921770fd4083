// The part of saving canonically that needs to know the node types.
#include "base/array.h"
#include "base/path.h"
#include "project/project.h"
#include "project/values.h"

#include <weft/text.h>

typedef struct edit {
    patch_place place;
    cJSON *value;
} edit;

typedef struct tidying {
    const char *from, *to; // folders
    bool moves;
    edit *edits;
    arena arena;
} tidying;

static void plan_edit(tidying *tidying, const instance *instance, patch_part part, const char *key,
                      cJSON *value) {
    patch_place place = {part, instance->name, arena_text(&tidying->arena, key)};
    arrput(tidying->edits, ((edit){place, value}));
}

// Rewrites a path, or each in an array, to start from the new folder. `flags` are those of its pin.
static cJSON *rebased(const tidying *tidying, const cJSON *json, unsigned flags) {
    cJSON *copy = cJSON_Duplicate(json, true);
    for (cJSON *item = cJSON_IsArray(copy) ? copy->child : copy; item; item = item->next) {
        const char *name = cJSON_GetStringValue(item);
        if (!name || !*name || (name[0] != '/' && !tidying->moves))
            continue;
        if (!(flags & WEFT_FILENAME) && !weft_is_font_file(name))
            continue;
        char *path = path_locate(tidying->from, name), *relative = path_relative(path, tidying->to);
        cJSON_SetValuestring(item, relative);
        free(relative);
        free(path);
    }
    return copy;
}

// The flags by which an input may name files. A box has those of the pins in its patch that it feeds.
static unsigned file_flags(const graph_input *input, int boxes_left) {
    const graph_node *node = input->node;
    if (!is_box_content(input) || boxes_left == 0)
        return input->pin->flags & (WEFT_FILENAME | WEFT_FONT);
    unsigned flags = 0;
    EACH (link, node->outputs->links)
        if (instance_of(&(*link)->node->public)->parent == instance_of(&node->public)->parent)
            flags |= file_flags(*link, boxes_left - 1);
    return flags;
}

static void tidy_pins(tidying *tidying, const instance *instance) {
    pin_list inputs = instance->type->inputs;
    const cJSON *count = patch_member(instance->json, "count"), *value;
    size_t counted = cJSON_IsNumber(count) ? (size_t)MAX(count->valueint, 0) : DEFAULT_REPEATS;
    cJSON_ArrayForEach (value, patch_member(instance->json, "pins")) {
        ptrdiff_t index = pin_find(inputs, value->string);
        if (index < 0)
            continue;
        const graph_input *input = &instance->node->inputs[index];
        unsigned flags = file_flags(input, MAX_BOXES_IN_A_ROW);
        if (values_are_initial(input, value)) {
            plan_edit(tidying, instance, PATCH_PIN, value->string, NULL);
            if (pin_repeats(inputs, index) > counted) // the pin must not go with its value
                plan_edit(tidying, instance, PATCH_KEY, "count", cJSON_CreateNumber((double)instance->repeats));
        } else if (flags) {
            plan_edit(tidying, instance, PATCH_PIN, value->string, rebased(tidying, value, flags));
        }
    }
}

void document_tidy(document *document, const char *path) {
    project *project = document->project;
    project_sync(project);
    char *folder = path_folder(path), *from = path_real(document->folder), *to = path_real(folder);
    tidying tidying = {.from = document->folder, .to = folder, .moves = !text_equal(from, to)};
    for (size_t i = 0; i < patch_node_count(document->patch) && arrlenu(document->users); i++) {
        const instance *instance =
            instance_within(project, document->users[0], patch_node_at(document->patch, i).id);
        const cJSON *type = patch_member(instance->json, "type");
        if (catalog_is_file(project->catalog, type->valuestring))
            plan_edit(&tidying, instance, PATCH_KEY, "type", rebased(&tidying, type, WEFT_FILENAME));
        if (instance->node)
            tidy_pins(&tidying, instance);
    }
    EACH (edit, tidying.edits)
        patch_set(document->patch, edit->place, edit->value);
    document_move(document, path);
    arrfree(tidying.edits);
    arena_free(&tidying.arena);
    free(folder);
    free(from);
    free(to);
}
