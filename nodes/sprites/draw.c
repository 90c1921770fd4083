// Drawing the sprites, with SpriteBatch.fx alone or with a user's shaders after it.
#include "sprites/sprites.h"

#include "common/matrix.h"

#include <string.h>

// The techniques of SpriteBatch.fx.
enum { ATLAS_STAGE, SPRITES /* then one for each doubling of the pictures */ };

// What the sprites of one draw call have in common.
typedef struct run {
    const weft_texture *texture; // of the first
    float texture_size[2];
    bool is_atlas;
    bool in_world;
    weft_scene scene;         // in pixel space, with a camera that sees pixels
    weft_transform transform; // the identity if each sprite has its own
} run;

static const weft_parameter *find(const weft_effect *effect, const char *name) {
    int index = shader_find(effect->shader, name);
    const weft_parameter *parameter = index < 0 ? NULL : effect->shader->parameters[index];
    return parameter && parameter->kind != WEFT_PARAMETER_TEXTURE ? parameter : NULL;
}

static void set_pair(weft_effect *effect, const char *name, float x, float y) {
    const weft_parameter *parameter = find(effect, name);
    if (parameter)
        memcpy(effect->registers[parameter->slot], (float[]){x, y}, 2 * sizeof(float));
}

static void set_matrix(weft_effect *effect, const char *name, weft_transform matrix) {
    const weft_parameter *parameter = find(effect, name);
    if (parameter)
        effect_set_matrix(effect, parameter, matrix);
}

static void set_picture(weft_effect *effect, size_t sampler, const weft_texture *texture) {
    for (size_t i = 0; i < effect->shader->parameter_count; i++) {
        const weft_parameter *parameter = effect->shader->parameters[i];
        if (parameter->kind == WEFT_PARAMETER_TEXTURE && parameter->sampler == (int)sampler)
            effect_set_texture(effect, parameter->slot, texture);
    }
}

static weft_transform to_clip_space(const run *run) {
    return matrix_product(run->transform, matrix_product(run->scene.view, run->scene.projection));
}

// XNA 2's vertex shader takes MatrixTransform transposed, and itself goes on from pixels to clip space.
static weft_transform xna_matrix(const run *run) {
    if (!run->in_world)
        return matrix_transpose(run->transform);
    float half_width = (float)run->scene.width / 2, half_height = (float)run->scene.height / 2;
    weft_transform to_pixels = matrix_product(to_clip_space(run), matrix_2d(half_width, -half_height, 0, 0));
    // Not by a product, which would scale the shift by w: the shader takes it off again whatever w is.
    to_pixels.m[3][0] += half_width;
    to_pixels.m[3][1] += half_height;
    return matrix_transpose(to_pixels);
}

// XNA 4's games put Direct3D 9's half pixel into this matrix.
static weft_transform monogame_matrix(const run *run, const weft_effect *effect) {
    const weft_technique *technique = technique_of(effect);
    bool shifts = false;
    for (size_t i = 0; i < technique->pass_count; i++)
        shifts |= technique->passes[i]->half_pixel && !technique->passes[i]->fixed_vertex_stage;
    weft_transform shift = matrix_2d(1, 1, -1 / (float)run->scene.width, 1 / (float)run->scene.height);
    return shifts ? matrix_product(to_clip_space(run), shift) : to_clip_space(run);
}

static const weft_effect *copy_user_effect(weft_node *node, const weft_effect *given, const run *run) {
    sprites *sprites = node->state;
    if (!sprites->user_effect || sprites->user_effect->shader != given->shader) {
        weft->release(sprites->user_effect);
        sprites->user_effect = effect_new(node, given->shader);
    }
    weft_effect *effect = sprites->user_effect;
    if (!effect)
        return NULL;
    effect_assign(effect, given);
    // Both XNA and Silverlight hand the picture to sampler 0.
    if (run->texture)
        set_picture(effect, 0, run->texture);
    effect_set_scene(effect, &run->scene, &run->transform);
    set_pair(effect, "ViewportSize", (float)run->scene.width, (float)run->scene.height);
    set_pair(effect, "TextureSize", run->texture_size[0], run->texture_size[1]);
    set_matrix(effect, "MatrixTransform",
               find(effect, "ViewportSize") ? xna_matrix(run) : monogame_matrix(run, effect));
    return effect;
}

// Whether z and w are independent of x and y, so that a sprite stays a parallelogram at one depth.
static bool keeps_flat(weft_transform matrix) {
    return matrix.m[0][2] == 0 && matrix.m[0][3] == 0 && matrix.m[1][2] == 0 && matrix.m[1][3] == 0;
}

static void draw_pass(weft_node *node, const run *run, weft_stage user, weft_draw draw) {
    weft_effect *own = ((sprites *)node->state)->own;
    const weft_shader_pass *pass = user.effect ? technique_of(user.effect)->passes[user.pass] : NULL;
    bool user_places = pass && pass->has_vertex_stage && !pass->fixed_vertex_stage;
    bool in_texels = user_places && find(user.effect, "TextureSize");
    set_matrix(own, "Camera", user_places ? IDENTITY : to_clip_space(run));
    set_pair(own, "InTexels", in_texels, 0);
    draw.is_flat = !user_places && !varies(node, TRANSFORM) && keeps_flat(to_clip_space(run));

    weft_effect keep_in_source = *own;
    keep_in_source.technique = ATLAS_STAGE;
    draw.vertex[0] = (weft_stage){own, 0};
    draw.vertex[1] = user_places ? user : (weft_stage){0};
    // A user's vertex shader may mean the coordinates to leave the source.
    draw.pixel[0] = run->is_atlas && !user_places ? (weft_stage){&keep_in_source, 0} : (weft_stage){0};
    draw.pixel[1] = pass && pass->has_pixel_stage ? user : draw.vertex[0];
    shaders->draw(node, &draw);
}

static run read_run(weft_node *node, const weft_scene *scene, size_t slice) {
    const sprites *sprites = node->state;
    const weft_texture *texture = WEFT_AT(weft_texture *, weft->input(node, TEXTURE), slice);
    run run = {.texture = texture,
               .texture_size = {texture ? (float)texture->width : 1, texture ? (float)texture->height : 1},
               .in_world = WEFT_AT(weft_enum, weft->input(node, SPACE), slice).index == WORLD,
               .scene = *scene,
               .transform = varies(node, TRANSFORM) ? IDENTITY
                                                    : WEFT_AT(weft_transform, weft->input(node, TRANSFORM), 0)};
    run.is_atlas = (texture || sprites->mixes_textures) && sprites->is_atlas;
    if (!run.in_world) {
        run.scene.view = IDENTITY;
        run.scene.projection = matrix_2d(2 / (float)scene->width, -2 / (float)scene->height, -1, 1);
    }
    return run;
}

static size_t slice_at(const sprites *sprites, size_t place) {
    return sprites->sorter.order ? sprites->sorter.order[place] : place;
}

// A page is the set of textures that one draw call can use. Sprites can share a call if their pictures are on
// the same page.
static size_t page_at(const sprites *sprites, size_t place) {
    size_t picture = picture_of(&sprites->pictures, slice_at(sprites, place));
    return sprites->mixes_textures ? picture / MAX_TEXTURES_IN_DRAW : picture;
}

static void set_page(weft_node *node, size_t page) {
    const sprites *sprites = node->state;
    size_t size = sprites->mixes_textures ? MAX_TEXTURES_IN_DRAW : 1,
           count = MIN(size, sprites->pictures.count - page * size);
    for (size_t i = 0; i < count; i++)
        set_picture(
            sprites->own, i,
            WEFT_AT(weft_texture *, weft->input(node, TEXTURE), sprites->pictures.firsts[page * size + i]));
    sprites->own->technique = SPRITES;
    for (size_t reach = 1; reach < count; reach *= 2)
        sprites->own->technique++;
}

static void draw_run(weft_node *node, const weft_scene *scene, size_t first, size_t end) {
    sprites *sprites = node->state;
    size_t slice = slice_at(sprites, first);
    run run = read_run(node, scene, slice);
    weft_effect *own = sprites->own;
    set_page(node, page_at(sprites, first));
    set_pair(own, "PictureSize", run.texture_size[0], run.texture_size[1]);
    set_pair(own, "InWorld", run.in_world, 0);
    set_matrix(own, "Placement", IDENTITY); // unless the records have it

    // An atlas's mipmaps mix its pictures with each other.
    uint8_t filter = WEFT_AT(weft_enum, weft->input(node, FILTER), slice).index ? WEFT_POINT : WEFT_LINEAR;
    weft_sampler sampler = {filter, filter, .mipmap = run.is_atlas || filter == WEFT_POINT ? 0 : WEFT_LINEAR};
    weft_draw draw = {.state = WEFT_AT(weft_render_state, weft->input(node, RENDER_STATE), slice),
                      .first = first,
                      .count = end - first,
                      .sampler = &sampler,
                      .order = sprites->sorter.records};
    batch_describe(&sprites->batch, &draw);

    const weft_effect *given = WEFT_AT(weft_effect *, weft->input(node, EFFECT), slice);
    const weft_effect *user = given ? copy_user_effect(node, given, &run) : NULL;
    // As in XNA, each pass goes over the whole batch.
    for (size_t pass = 0; pass < (user ? technique_of(user)->pass_count : 1); pass++)
        draw_pass(node, &run, (weft_stage){user, pass}, draw);
    for (size_t slot = 0; slot < own->shader->texture_count; slot++)
        effect_set_texture(own, slot, NULL);
}

// The first sprite after `first` that is on another page, or else `end`. Sorted by texture, it is found by
// bisection.
static size_t page_end(weft_node *node, size_t first, size_t end) {
    const sprites *sprites = node->state;
    if (sprites->pictures.count <= (sprites->mixes_textures ? MAX_TEXTURES_IN_DRAW : 1))
        return end;
    bool is_sorted = first_entry(node, SORT_MODE) == BY_TEXTURE;
    size_t page = page_at(sprites, first);
    while (first + 1 < end) {
        size_t tried = is_sorted ? (first + end) / 2 : first + 1;
        if (page_at(sprites, tried) == page)
            first = tried;
        else
            end = tried;
    }
    return end;
}

void draw_sprites(weft_node *node, const weft_scene *scene) {
    static const size_t shared[] = {SPACE, FILTER, RENDER_STATE, EFFECT};
    const sprites *sprites = node->state;
    for (size_t first = 0, shared_end = 0, end; first < sprites->batch.count; first = end) {
        if (first == shared_end)
            shared_end =
                run_end(node, shared, COUNT_OF(shared), sprites->sorter.order, first, sprites->batch.count);
        end = page_end(node, first, shared_end);
        draw_run(node, scene, first, end);
    }
}
