#include "runtime/bypass.h"

#include "base/array.h"
#include "base/object.h"
#include "base/text.h"
#include "gfx/texture.h"

#include <stdlib.h>

// Nodes without a type may be linked in a ring.
enum { MOST_BYPASSED_IN_A_ROW = 64 };

const weft_texture *bypass_clear_texture(runtime *runtime) {
    if (!runtime->clear_texture)
        runtime->clear_texture = texture_new(&(weft_texture){1, 1}, (uint8_t[4]){0});
    return runtime->clear_texture;
}

// ---- Nodes that have no type -------------------------------------------------------------------------------

// Where a link of the document starts. The node is NULL if there is none.
typedef struct link_start {
    const instance *node;
    const char *pin;
} link_start;

static link_start start_of(const instance *holder, const cJSON *link) {
    const char *dot = strchr(link->valuestring, '.');
    if (!dot)
        return (link_start){0};
    char *name = text_format("%.*s", (int)(dot - link->valuestring), link->valuestring);
    link_start start = {instance_within(holder->runtime, holder->parent, name), dot + 1};
    free(name);
    return start;
}

static graph_output *texture_output(link_start start) {
    if (!start.node || !instance_is_typed(start.node))
        return NULL;
    graph_output *output = instance_output(start.node, pin_find(start.node->type->outputs, start.pin));
    return output && output->spread.view.type == &texture_type ? output : NULL;
}

// The order of the node's pins is unknown, but the first texture input of a filter is called Texture.
static link_start first_texture_link(const instance *untyped) {
    const cJSON *links = patch_member(untyped->json, "links"), *link = patch_member(links, "Texture");
    if (link)
        return start_of(untyped, link);
    cJSON_ArrayForEach (link, links) {
        link_start start = start_of(untyped, link);
        if (texture_output(start) || (start.node && text_equal(start.pin, "Texture Out")))
            return start;
    }
    return (link_start){0};
}

graph_output *bypass_source(const instance *instance) {
    link_start start = {instance};
    for (int i = 0; i < MOST_BYPASSED_IN_A_ROW && start.node && !instance_is_typed(start.node); i++)
        start = first_texture_link(start.node);
    return start.pin ? texture_output(start) : NULL;
}

void bypass_blank(graph_input *input) {
    runtime *runtime = instance_of(&input->node->public)->runtime;
    spread blank = spread_of(input->value.view.type);
    if (blank.view.type == &mesh_type) {
        graph_set(input, blank);
    } else if (blank.view.type == &texture_type && runtime->has_begun) {
        const weft_texture *clear = bypass_clear_texture(runtime);
        spread_assign(&blank, (weft_spread){&clear, 1, sizeof(void *), &texture_type});
        graph_set(input, blank);
    }
}

void bypass_begin(runtime *runtime) {
    runtime->has_begun = true;
    for (size_t i = 0; i < shlenu(runtime->instances); i++) {
        graph_node *node = runtime->instances[i].value->node;
        for (size_t pin = 0; node && pin < node->public.input_count; pin++) {
            // Linked anew, an input that closes a cycle also starts from the clear texture.
            if (node->inputs[pin].bypasses) {
                graph_link(&node->inputs[pin], NULL);
                runtime->reshape = true;
            }
        }
    }
    runtime_sync(runtime);
}

// ---- Nodes that fail as they run ---------------------------------------------------------------------------

// Nil for a source. A lazy input that the node has not asked for is out of date, and does not count.
static weft_spread first_texture_input(graph_node *node) {
    for (size_t pin = 0; pin < node->public.input_count; pin++)
        if (node->inputs[pin].heeded && node->inputs[pin].value.view.type == &texture_type)
            return graph_read(&node->public, pin);
    return spread_of(&texture_type).view;
}

static void replace_textures(graph_node *node, size_t pin) {
    graph_output *output = &node->outputs[pin];
    weft_spread given = first_texture_input(node);
    // With a bad value a node carries on as best it can, and a source may have made some of its pictures.
    bool keeps_own = output->spread.view.count && (node->problem_kind == WEFT_BAD_VALUE || !given.count);
    if (!keeps_own) {
        void *slices = graph_write(&node->public, pin, MAX(given.count, 1));
        if (slices)
            spread_copy(slices, given, 0, given.count);
    }
    const weft_texture **textures = (const weft_texture **)output->spread.view.slices;
    for (size_t i = 0; i < output->spread.view.count; i++) {
        if (textures[i])
            continue;
        textures[i] = object_retain(bypass_clear_texture(instance_of(&node->public)->runtime));
        output->written = true;
    }
}

void bypass_failed_node(graph_node *node) {
    for (size_t pin = 0; pin < node->public.output_count; pin++)
        if (node->outputs[pin].spread.view.type == &texture_type)
            replace_textures(node, pin);
}
