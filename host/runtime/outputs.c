#include "runtime/outputs.h"

#include "base/array.h"
#include "base/text.h"

bool output_has_window(const instance *instance) {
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
    if (output_has_window(instance))
        return HAS_WINDOW;
    const graph_output *picture = instance->node ? instance_picture(instance) : NULL;
    if (!picture || is_used(picture))
        return NO_CLAIM;
    return picture->pin->flags & WEFT_SCREEN ? UNUSED_RENDERER : UNUSED_TEXTURE;
}

static int compare_ids(const void *a, const void *b) {
    return text_compare_naturally((*(instance *const *)a)->id, (*(instance *const *)b)->id);
}

instance **outputs_find(runtime *runtime) {
    runtime_sync(runtime);
    claim best = UNUSED_TEXTURE;
    for (size_t i = 0; i < shlenu(runtime->instances); i++)
        best = MAX(best, claim_of(runtime->instances[i].value));
    instance **outputs = NULL;
    for (size_t i = 0; i < shlenu(runtime->instances); i++) {
        instance *instance = runtime->instances[i].value;
        claim claim = claim_of(instance);
        if (claim == best || (claim == UNUSED_RENDERER && is_set_to_fullscreen(instance)))
            arrput(outputs, instance);
    }
    if (outputs)
        qsort(outputs, arrlenu(outputs), sizeof *outputs, compare_ids);
    return outputs;
}

void outputs_watch(runtime *runtime, instance **outputs) {
    for (size_t i = 0; i < shlenu(runtime->instances); i++)
        if (runtime->instances[i].value->node)
            graph_watch(runtime->instances[i].value->node, WATCHER_OUTPUT, false);
    EACH (output, outputs)
        if (instance_picture(*output))
            graph_watch(instance_picture(*output)->node, WATCHER_OUTPUT, true);
}

const weft_texture *output_texture(const instance *instance) {
    graph_output *picture = instance ? instance_picture(instance) : NULL;
    weft_spread textures = picture ? graph_peek(picture) : (weft_spread){0};
    return textures.count ? WEFT_AT(weft_texture *, textures, 0) : NULL;
}
