// An effect with techniques: a layer that draws its mesh once for each slice.
#include "effects/effects.h"

#include "common/matrix.h"
#include "common/surface.h"
#include "common/wrapping.h"

#include <stdlib.h>

enum { RENDER_STATE, MESH, TRANSFORM };
enum { TECHNIQUE_FROM_END = 3, PASS_FROM_END = 2, ENABLED_FROM_END = 1 };
enum { LAYER_OUT, EFFECT_OUT };

typedef struct layer {
    instances instances;
    const weft_mesh *quad;
    last_numbers *last;
    mesh_extent extent;
} layer;

static size_t technique_pin(const weft_node *node) {
    return node->input_count - TECHNIQUE_FROM_END;
}

static bool set_up(weft_node *node, layer *layer) {
    const effect_file *file = node->data;
    layer->quad = layer->quad ? layer->quad : quad_mesh(node);
    return layer->quad && (layer->instances.effect ||
                           instances_set_up(node, &layer->instances, effect_new(node, file->shader)));
}

static void destroy(weft_node *node) {
    layer *layer = node->state;
    instances_free(&layer->instances);
    weft->release(layer->quad);
    weft->release(layer->extent.mesh);
    free(layer->last);
}

static void update(weft_node *node) {
    const effect_file *file = node->data;
    layer *layer = node->state;
    output_effects(node, EFFECT_OUT, weft->input(node, technique_pin(node)));
    const size_t shared[] = {RENDER_STATE, MESH, technique_pin(node), node->input_count - PASS_FROM_END};
    instance_pins pins = {TRANSFORM,      node->input_count - ENABLED_FROM_END,
                          shared,         COUNT_OF(shared),
                          file->bindings, file->binding_count};
    instances_update(node, &layer->instances, &pins, set_up(node, layer) ? max_slices(node) : 0);
    check_precision(node, &layer->last);
}

// Draws all passes if `chosen` is negative.
static void draw_passes(weft_node *node, const weft_effect *effect, int chosen, weft_draw *draw) {
    size_t count = technique_of(effect)->pass_count;
    for (size_t pass = 0; pass < count; pass++) {
        draw->vertex[0] = draw->pixel[0] = (weft_stage){effect, pass};
        if (chosen < 0 || pass == chosen % count)
            shaders->draw(node, draw);
    }
}

// For samplers whose file sets no states. An effect that gives its texture transform a period says that its
// texture repeats, and is read as a Quad's is.
static weft_sampler sampler_for(weft_node *node, const weft_draw *draw) {
    const effect_file *file = node->data;
    layer *layer = node->state;
    const weft_effect *effect = layer->instances.effect;
    bool has_texture = false;
    for (size_t slot = 0; slot < effect->shader->texture_count; slot++)
        has_texture |= effect->textures[slot] != NULL;
    for (size_t i = 0; i < file->binding_count && has_texture; i++) {
        const column *column = &file->bindings[i].column;
        if (column->conversion == FROM_TEXTURE_TRANSFORMS && column->period > 0) {
            weft_sampler sampler = {.mipmap = WEFT_LINEAR};
            wrap_as_needed(&sampler, &layer->extent, draw, weft->input(node, column->pin), false);
            return sampler;
        }
    }
    return (weft_sampler){0};
}

static void draw_run(weft_node *node, weft_draw draw) {
    layer *layer = node->state;
    weft_effect *effect = layer->instances.effect;
    effect->technique = WEFT_AT(weft_enum, weft->input(node, technique_pin(node)), draw.first).index;
    const weft_mesh *mesh = WEFT_AT(weft_mesh *, weft->input(node, MESH), draw.first);
    draw.mesh = mesh ? mesh : layer->quad;
    draw.state = WEFT_AT(weft_render_state, weft->input(node, RENDER_STATE), draw.first);
    weft_sampler sampler = sampler_for(node, &draw);
    draw.sampler = &sampler;
    int pass = to_int(WEFT_AT(double, weft->input(node, node->input_count - PASS_FROM_END), draw.first));
    size_t end = draw.first + draw.count;
    // All passes of one slice come before the next slice, which would show wherever slices overlap.
    if (technique_of(effect)->pass_count > 1 && pass < 0)
        draw.count = 1;
    for (; draw.first < end; draw.first += draw.count)
        draw_passes(node, effect, pass, &draw);
}

static void draw(weft_node *node, const weft_scene *scene) {
    for (weft_draw run = {0}; instances_next(node, &((layer *)node->state)->instances, scene, &run);)
        draw_run(node, run);
}

// Draws every technique once, as only the driver can tell whether it takes the shaders.
static void verify(weft_node *node) {
    enum { SIZE = 8 };
    layer *layer = node->state;
    weft_canvas *canvas = NULL;
    if (set_up(node, layer) &&
        gfx->begin(node, &canvas, &(weft_pass){SIZE, SIZE, .background = {0, 0, 0, 1}})) {
        weft_effect *effect = layer->instances.effect;
        effect_set_scene(effect, &(weft_scene){IDENTITY, IDENTITY, SIZE, SIZE, 0, 1}, &IDENTITY);
        for (effect->technique = 0; effect->technique < effect->shader->technique_count; effect->technique++)
            draw_passes(node, effect, -1, &(weft_draw){.mesh = layer->quad, .count = 1});
        weft->release(gfx->end());
    }
    weft->release(canvas);
}

const effect_kind layer_kind = {
    .type =
        {
            .help = "Draws a mesh with an effect file's shaders, once for each slice.",
            .inputs = WEFT_PINS(
                {"Render State", "Blending, culling and depth.", WEFT_RENDER_STATE, .flags = WEFT_WHOLE},
                {"Mesh", "What to draw; unlinked, a quad from -0.5 to 0.5.", WEFT_MESH, .flags = WEFT_WHOLE},
                {"Transform", "Places the mesh in the world: the effect's WORLD.", WEFT_TRANSFORM}),
            .outputs = WEFT_PINS({"Layer", "For a Renderer or a Group.", WEFT_LAYER},
                                 {"Effect", "The shaders with these values, for a SpriteBatch.", WEFT_EFFECT}),
            .update = update,
            .draw = draw,
            .destroy = destroy,
            .verify = verify,
            .state_size = sizeof(layer),
        },
    .last_inputs =
        WEFT_PINS({"Technique", "Which of the file's techniques to draw with.", WEFT_ENUM, .flags = WEFT_WHOLE},
                  {"Technique Pass", "Draws only this pass, counting round from 0; -1 draws all.",
                   .initial = "-1", .flags = WEFT_WHOLE | WEFT_INTEGER | WEFT_UNSEEN},
                  {"Enabled", "Slices that are off are not drawn.", .initial = "1", .flags = WEFT_TOGGLE}),
};
