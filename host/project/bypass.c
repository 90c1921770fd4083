// What an input holds while its link is broken. A shader reads a missing texture as white, so a node without a
// type passes on the picture that it was given, and any other broken link gives a clear one.
#include "project/internal.h"

#include "base/text.h"

#include <stdlib.h>

// Nodes without a type may be linked in a ring.
enum { MAX_BYPASSED_IN_A_ROW = 64 };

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
    link_start start = {instance_within(holder->project, holder->parent, name), dot + 1};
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
    for (int i = 0; i < MAX_BYPASSED_IN_A_ROW && start.node && !instance_is_typed(start.node); i++)
        start = first_texture_link(start.node);
    return start.pin ? texture_output(start) : NULL;
}

void bypass_blank(graph_input *input) {
    const project_hooks *hooks = &instance_of(&input->node->public)->project->hooks;
    spread blank = spread_of(input->value.view.type);
    bool is_texture = blank.view.type == &texture_type;
    const weft_texture *clear = is_texture && hooks->clear_texture ? hooks->clear_texture(hooks->owner) : NULL;
    if (clear)
        spread_assign(&blank, (weft_spread){&clear, 1, sizeof(void *), &texture_type});
    if (clear || blank.view.type == &mesh_type)
        graph_set(input, blank);
}
