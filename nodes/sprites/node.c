// The node, and the records that it writes for shaders/SpriteBatch.fx.
#include "sprites/sprites.h"

#include <stdlib.h>

// In runs of this many sprites, a draw call for each costs less than picking a picture in every pixel.
enum { LONG_RUN = 256 };

static const struct {
    size_t pin;
    const char *parameter;
    conversion conversion;
} inputs[] = {
    {POSITION, "Position", FROM_VALUES},
    {SOURCE, "Source", FROM_VALUES},
    {ORIGIN, "Origin", FROM_VALUES},
    {SCALE, "Scale", FROM_VALUES},
    {ROTATION, "Rotation", FROM_CYCLES},
    {COLOR, "Color", FROM_COLORS},
    {FLIP, "Flip", FROM_ENTRIES},
    {DEPTH, "Depth", FROM_VALUES},
    {TRANSFORM, "Placement", FROM_TRANSFORMS},
};

void *reserve_scratch(weft_node *node, scratch *scratch, size_t size) {
    if (size > scratch->size) {
        free(scratch->bytes);
        scratch->bytes = malloc(size + size / 4);
        scratch->size = scratch->bytes ? size + size / 4 : 0;
    }
    if (!scratch->bytes)
        weft->fail(node, WEFT_RUNTIME, "out of memory");
    return scratch->bytes;
}

static bool load_shader(weft_node *node, sprites *sprites) {
    if (!sprites->own)
        sprites->own = effect_load(node, "SpriteBatch.fx");
    return sprites->own;
}

// Whether the sprites show only parts of a texture.
static bool has_own_sources(weft_node *node, const pictures *pictures) {
    if (varies(node, SOURCE))
        return true;
    weft_spread source = weft->input(node, SOURCE);
    for (size_t i = 0; i < 2 * pictures->count; i++) {
        size_t axis = i % 2;
        double size = WEFT_AT(double, source, 2 + axis),
               whole = pictures->attributes[pictures->firsts[i / 2]][axis];
        if (WEFT_AT(double, source, axis) != 0 || (size != 0 && size != whole))
            return true;
    }
    return false;
}

static bool should_mix(weft_node *node, const pictures *pictures) {
    int mode = first_entry(node, SORT_MODE);
    // A user's shader has one sampler for the picture.
    bool has_effect = varies(node, EFFECT) || WEFT_AT(weft_effect *, weft->input(node, EFFECT), 0);
    if (pictures->count < 2 || mode == BY_TEXTURE || has_effect)
        return false;
    return (mode != DEFERRED && varies(node, DEPTH)) || pictures->alternations * LONG_RUN > pictures->slices;
}

static void plan_pictures(weft_node *node, sprites *sprites) {
    const pictures *pictures = &sprites->pictures;
    sprites->is_atlas = has_own_sources(node, pictures);
    sprites->mixes_textures = should_mix(node, pictures);
    if (!sprites->mixes_textures)
        return;
    weft_spread attributes = {pictures->attributes, pictures->slices, sizeof *pictures->attributes, NULL};
    batch_add_column(&sprites->batch, (column){TEXTURE, FROM_OWN_FLOATS, 1, 1, 3, .own = attributes});
    const weft_shader *shader = sprites->own->shader;
    batch_add_field(&sprites->batch, (weft_field){.parameter = shader_find(shader, "PictureSize")});
    batch_add_field(&sprites->batch, (weft_field){.parameter = shader_find(shader, "Choice"), .offset = 2});
}

// A record holds only what differs between the sprites.
static void plan(weft_node *node, sprites *sprites) {
    const weft_shader *shader = sprites->own->shader;
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        int index = shader_find(shader, inputs[i].parameter);
        if (index < 0)
            continue;
        column column = column_for(inputs[i].pin, inputs[i].conversion, shader->parameters[index]);
        if (varies(node, column.pin)) {
            batch_add_column(&sprites->batch, column);
            batch_add_field(&sprites->batch, (weft_field){.parameter = index});
        } else {
            column_apply(node, &column, 0, sprites->own, shader->parameters[index]);
        }
    }
    plan_pictures(node, sprites);
}

static void update(weft_node *node) {
    sprites *sprites = node->state;
    batch *batch = &sprites->batch, written = *batch;
    size_t count = load_shader(node, sprites) ? max_slices(node) : 0;
    bool is_numbered = written.count && !weft->changed(node, TEXTURE);
    batch_start(batch, count && (is_numbered || number_pictures(node, &sprites->pictures)) ? count : 0);
    if (batch->count)
        plan(node, sprites);
    int mode = first_entry(node, SORT_MODE);
    bool reorders = batch->count != written.count || weft->changed(node, SORT_MODE) ||
                    (mode != DEFERRED && weft->changed(node, mode == BY_TEXTURE ? TEXTURE : DEPTH));
    bool ready = !reorders || sort_sprites(node, &sprites->sorter, &sprites->pictures, batch->count);
    if (ready && batch_has_changed(node, batch, &written))
        ready = batch_write(node, batch);
    if (!ready)
        batch->count = 0;
}

static void destroy(weft_node *node) {
    sprites *sprites = node->state;
    weft->release(sprites->own);
    weft->release(sprites->user_effect);
    weft->release(sprites->batch.records);
    weft->release(sprites->sorter.records);
    free(sprites->sorter.scratch.bytes);
    free(sprites->pictures.scratch.bytes);
}

static const weft_node_type sprite_batch_type = {
    .name = "SpriteBatch (Layer)",
    .help = "Draws a sprite for each slice, and a million in one call.",
    .inputs = WEFT_PINS(
        {"Texture", "The sprites' picture or atlas; unlinked, one white texel.", WEFT_TEXTURE,
         .flags = WEFT_WHOLE},
        {"Position XY", "Where the origin goes.", .width = 2},
        {"Source XYWH", "The part of the texture to show, in texels; a size of 0 takes all the rest.",
         .width = 4},
        {"Origin XY", "The point that a sprite turns and scales about, in texels from the source's top left.",
         .width = 2},
        {"Scale XY", "The size of a texel.", .initial = "[1, 1]", .width = 2},
        {"Rotation", "In cycles, clockwise on screen."}, {"Color", "Multiplies the texture.", WEFT_COLOR},
        {"Flip", "Mirrors the picture within the sprite.", WEFT_ENUM,
         .entries = WEFT_ENTRIES("None", "Horizontal", "Vertical", "Both")},
        {"Depth", "0 is in front and 1 at the back; for sorting and the depth buffer. In the world it is z.",
         .maximum = 1},
        {"Sort Mode", "The order of drawing; Deferred is that of the slices. Equal sprites keep their order.",
         WEFT_ENUM, .entries = WEFT_ENTRIES("Deferred", "Texture", "BackToFront", "FrontToBack"),
         .flags = WEFT_WHOLE},
        {"Space",
         "Pixels count from the top left; World goes through the Renderer's View and Projection, with y up.",
         WEFT_ENUM, .entries = WEFT_ENTRIES("Pixels", "World"), .flags = WEFT_WHOLE},
        {"Transform", "Applied to the placed sprites, within their Space.", WEFT_TRANSFORM},
        {"Filter", "Point keeps texels square when they are scaled.", WEFT_ENUM,
         .entries = WEFT_ENTRIES("Linear", "Point"), .flags = WEFT_WHOLE},
        {"Render State", "Blending and depth.", WEFT_RENDER_STATE, .flags = WEFT_WHOLE},
        {"Effect", "Your own pixel shader, or vertex and pixel shader.", WEFT_EFFECT, .flags = WEFT_WHOLE}),
    .outputs = WEFT_PINS({"Layer", "For a Renderer or a Group.", WEFT_LAYER}),
    .update = update,
    .draw = draw_sprites,
    .destroy = destroy,
    .state_size = sizeof(sprites),
};

DRAWING_PLUGIN(&sprite_batch_type);
