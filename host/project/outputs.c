// The pictures that a patch is there to show. The editor, `play` and `render` all take them from here.
#include "project/project.h"

#include "base/array.h"
#include "base/text.h"

bool instance_has_window(const instance *instance) {
    const cJSON *window = patch_member(instance->json, "window");
    bool may_have_picture = instance_picture(instance) || !instance_is_typed(instance);
    return (cJSON_IsTrue(window) || cJSON_IsArray(window)) && may_have_picture;
}

// A picture that only comes back round to its own node is still there to be seen.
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

// The best reason for a node to be an output that the patch has, from the weakest up.
typedef enum claim { NO_CLAIM, UNUSED_TEXTURE, UNUSED_RENDERER, HAS_WINDOW } claim;

static claim claim_of(const instance *instance) {
    if (instance_has_window(instance))
        return HAS_WINDOW;
    const graph_output *picture = instance->node ? instance_picture(instance) : NULL;
    if (!picture || is_used(picture))
        return NO_CLAIM;
    return picture->pin->flags & WEFT_SCREEN ? UNUSED_RENDERER : UNUSED_TEXTURE;
}

static int compare_ids(const void *a, const void *b) {
    return text_compare_naturally((*(instance *const *)a)->id, (*(instance *const *)b)->id);
}

instance **project_outputs(project *project) {
    project_sync(project);
    const set *candidates = &project->with_pictures;
    claim best = UNUSED_TEXTURE;
    for (size_t i = 0; i < set_count(candidates); i++)
        best = MAX(best, claim_of(set_at(candidates, i)));
    instance **outputs = NULL;
    for (size_t i = 0; i < set_count(candidates); i++) {
        instance *instance = set_at(candidates, i);
        claim claim = claim_of(instance);
        if (claim == best || (claim == UNUSED_RENDERER && is_set_to_fullscreen(instance)))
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
