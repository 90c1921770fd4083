// The passes of a filter, for one slice. A lone pixel shader has one, and an ISF file any number.
#include "effects/effects.h"

#include "common/matrix.h"

#include <stdlib.h>

weft_draw filter_draw(const weft_effect *effect, size_t pass) {
    return (weft_draw){
        .vertex = {{effect, pass}}, .pixel = {{effect, pass}}, .state.no_blend = true, .count = 1};
}

void filtering_free(filtering *filtering) {
    for (size_t pass = 0; filtering->canvases && pass < technique_of(filtering->effect)->pass_count; pass++) {
        weft->release(filtering->canvases[pass][0]);
        weft->release(filtering->canvases[pass][1]);
    }
    free(filtering->canvases);
    weft->release(filtering->effect);
    weft->release(filtering->silence);
    weft->release(filtering->nothing);
}

static const weft_texture *plain(weft_node *node, const weft_texture **kept, weft_color color) {
    if (!*kept)
        *kept = gfx->texture(node, &(weft_texture){1, 1, .format = WEFT_RGBA32F}, &color);
    return *kept;
}

// What a texture that no pin has filled reads as. NULL is white.
static const weft_texture *stand_in(weft_node *node, filtering *filtering, weft_parameter_source source) {
    if (source == WEFT_FROM_WAVE_PIN)
        return plain(node, &filtering->silence, (weft_color){0.5F, 0.5F, 0.5F, 1});
    return source == WEFT_FROM_PIN ? NULL : plain(node, &filtering->nothing, (weft_color){0});
}

bool filtering_prepare(weft_node *node, filtering *filtering, size_t slice) {
    const weft_shader *shader = ((const effect_file *)node->data)->shader;
    if (!filtering->effect && !(filtering->effect = effect_new(node, shader)))
        return false;
    weft_effect *effect = filtering->effect;
    if (!filtering->canvases &&
        !(filtering->canvases = calloc(technique_of(effect)->pass_count, sizeof *filtering->canvases)))
        return false;
    apply_bindings(node, slice, effect);
    apply_clock(node->clock, filtering);
    filtering->lacks_images = false;
    for (size_t i = 0; i < shader->parameter_count; i++) {
        const weft_parameter *parameter = shader->parameters[i];
        if (parameter->source == WEFT_FROM_FILE && !loading->data_image_is_ready(node, parameter->file)) {
            filtering->lacks_images = true;
        } else if (parameter->source == WEFT_FROM_FILE) {
            const weft_texture *image = gfx->data_image(node, SIZE_MAX, parameter->file);
            effect_set_texture(effect, parameter->slot, image);
            weft->release(image);
        }
        if (parameter->kind == WEFT_PARAMETER_TEXTURE && !effect->textures[parameter->slot])
            effect_set_texture(effect, parameter->slot, stand_in(node, filtering, parameter->source));
    }
    return true;
}

static void set_size(weft_effect *effect, const weft_pass *pass) {
    effect_set_scene(effect, &(weft_scene){IDENTITY, IDENTITY, pass->width, pass->height, 0, 1}, &IDENTITY);
}

static const weft_texture *run_pass(weft_node *node, filtering *filtering, size_t index, weft_pass target) {
    weft_effect *effect = filtering->effect;
    const weft_shader_pass *pass = technique_of(effect)->passes[index];
    set_size(effect, &target);
    shaders->pass_size(effect, index, &target.width, &target.height);
    set_size(effect, &target);
    target.format = pass->floats ? WEFT_RGBA32F : target.format;
    target.mipmaps &= index + 1 == technique_of(effect)->pass_count;
    weft_canvas **canvases = filtering->canvases[index];
    // Before its first frame a persistent buffer is clear, and has its size already.
    if (pass->persistent && pass->target && effect->textures[pass->target->slot] == filtering->nothing &&
        gfx->begin(node, &canvases[!(filtering->runs % 2)], &target)) {
        const weft_texture *clear = gfx->end();
        effect_set_texture(effect, pass->target->slot, clear);
        weft->release(clear);
    }
    weft_canvas **canvas = &canvases[pass->persistent && filtering->runs % 2];
    weft_draw draw = filter_draw(effect, index);
    if (filtering->lacks_images || !loading->draw_is_ready(node, &draw, &target) ||
        !gfx->begin(node, canvas, &target))
        return NULL;
    draw_in_time(node, effect, index);
    const weft_texture *picture = gfx->end();
    if (index + 1 == technique_of(effect)->pass_count)
        filtering->latest = *canvas;
    if (pass->target)
        effect_set_texture(effect, pass->target->slot, picture);
    return picture;
}

static bool is_persistent(const weft_effect *effect, const weft_parameter *texture) {
    const weft_technique *technique = technique_of(effect);
    for (size_t i = 0; i < technique->pass_count; i++)
        if (technique->passes[i]->target == texture && technique->passes[i]->persistent)
            return true;
    return texture->source == WEFT_FROM_FILE;
}

const weft_texture *filtering_run(weft_node *node, filtering *filtering, weft_pass output) {
    weft_effect *effect = filtering->effect;
    const weft_texture *picture = NULL;
    for (size_t pass = 0; pass < technique_of(effect)->pass_count && (picture || pass == 0); pass++) {
        weft->release(picture);
        picture = run_pass(node, filtering, pass, output);
    }
    filtering->runs += picture != NULL;
    // A texture that is held here could not be drawn into again.
    for (size_t i = 0; i < effect->shader->parameter_count; i++) {
        const weft_parameter *parameter = effect->shader->parameters[i];
        if (parameter->kind == WEFT_PARAMETER_TEXTURE && !is_persistent(effect, parameter))
            effect_set_texture(effect, parameter->slot, NULL);
    }
    return picture;
}
