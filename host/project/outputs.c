// The pictures that a patch is there to show. The editor, `play` and `render` all take them from here.
#include "project/project.h"

#include "base/array.h"
#include "base/text.h"

bool instance_has_window(const instance *instance) {
    const cJSON *window = patch_member(instance->json, "window");
    bool may_have_picture = instance_picture(instance) || !instance_is_typed(instance);
    return (cJSON_IsTrue(window) || cJSON_IsArray(window)) && may_have_picture;
}

// A picture that is only fed back through a delayed link does not count as used.
static bool is_used(const graph_output *picture) {
    EACH (link, picture->links)
        if (!(*link)->delayed)
            return true;
    return false;
}

static bool is_set_to_fullscreen(const instance *instance) {
    const graph_input *input = instance_input(instance, pin_find(instance->type->inputs, "Fullscreen"));
    weft_spread values = input && !input->source ? input->value.view : (weft_spread){0};
    return values.type == &value_type && values.count && weft_is_on(WEFT_AT(double, values, 0));
}

// Why a node may be an output, from the weakest reason up. The nodes with the strongest are chosen.
typedef enum priority { NOT_AN_OUTPUT, UNUSED_TEXTURE, UNUSED_RENDERER, HAS_WINDOW } priority;

static priority priority_of(const instance *instance) {
    if (instance_has_window(instance))
        return HAS_WINDOW;
    const graph_output *picture = instance->node ? instance_picture(instance) : NULL;
    if (!picture || is_used(picture))
        return NOT_AN_OUTPUT;
    return picture->pin->flags & WEFT_SCREEN ? UNUSED_RENDERER : UNUSED_TEXTURE;
}

static int compare_ids(const void *a, const void *b) {
    return text_compare_naturally((*(instance *const *)a)->id, (*(instance *const *)b)->id);
}

instance **project_outputs(project *project) {
    project_sync(project);
    const set *candidates = &project->with_pictures;
    priority best = UNUSED_TEXTURE;
    for (size_t i = 0; i < set_count(candidates); i++)
        best = MAX(best, priority_of(set_at(candidates, i)));
    instance **outputs = NULL;
    for (size_t i = 0; i < set_count(candidates); i++) {
        instance *instance = set_at(candidates, i);
        priority priority = priority_of(instance);
        if (priority == best || (priority == UNUSED_RENDERER && is_set_to_fullscreen(instance)))
            arrput(outputs, instance);
    }
    if (outputs)
        qsort(outputs, arrlenu(outputs), sizeof *outputs, compare_ids);
    return outputs;
}

bool instance_window_place(const instance *instance, int place[4]) {
    const cJSON *saved = patch_member(instance->json, "window");
    for (int i = 0; i < 4; i++) {
        const cJSON *number = cJSON_GetArrayItem(saved, i);
        if (!number || !cJSON_IsNumber(number))
            return false;
        place[i] = number->valueint;
    }
    return true;
}
