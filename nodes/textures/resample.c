// Gives a texture another size or format.
#include "textures/textures.h"

#include "common/effect.h"

enum { SOURCE, WIDTH, HEIGHT, FORMAT, MIPMAPS };
enum { MAX_PICTURES = 64 };

typedef struct resampler {
    weft_effect *effect;
    weft_canvas *canvases[MAX_PICTURES];
} resampler;

static const weft_texture *resample(weft_node *node, resampler *resampler, size_t slice) {
    const weft_texture *source = WEFT_AT(weft_texture *, weft->input(node, SOURCE), slice);
    if (!source)
        return NULL;
    int width = to_int(WEFT_AT(double, weft->input(node, WIDTH), slice)),
        height = to_int(WEFT_AT(double, weft->input(node, HEIGHT), slice));
    int format = WEFT_AT(weft_enum, weft->input(node, FORMAT), slice).index - 1;
    weft_pass pass = {width ? width : source->width, height ? height : source->height,
                      format < 0 ? source->format : (weft_format)format,
                      .mipmaps = weft_is_on(WEFT_AT(double, weft->input(node, MIPMAPS), slice)),
                      .covers = true};
    if (pass.width == source->width && pass.height == source->height && pass.format == source->format &&
        pass.mipmaps <= source->mipmaps)
        return weft->retain(source);
    if (!resampler->effect)
        resampler->effect = effect_load(node, ".parts/Copy.fx");
    if (!resampler->effect)
        return weft->retain(source);
    effect_set_texture(resampler->effect, 0, source);
    weft_draw draw = {.pixel = {{resampler->effect}},
                      .state.no_blend = true,
                      .count = 1,
                      .sampler = &(weft_sampler){.mipmap = WEFT_LINEAR}};
    if (loading->draw_is_ready(node, &draw, &pass) && gfx->begin(node, &resampler->canvases[slice], &pass)) {
        shaders->draw(node, &draw);
        weft->release(gfx->end());
    }
    effect_set_texture(resampler->effect, 0, NULL);
    const weft_texture *latest = gfx->target(resampler->canvases[slice], 0);
    return latest ? latest : weft->retain(source);
}

static void update(weft_node *node) {
    size_t count = weft->spread_max(node);
    if (count > MAX_PICTURES) {
        weft->fail(node, WEFT_RUNTIME, "its inputs have %zu slices, and it makes at most %d pictures", count,
                   MAX_PICTURES);
        count = 0;
    }
    const weft_texture **pictures = weft->output(node, 0, count);
    for (size_t i = 0; pictures && i < count; i++)
        pictures[i] = resample(node, node->state, i);
}

static void destroy(weft_node *node) {
    resampler *resampler = node->state;
    weft->release(resampler->effect);
    for (size_t i = 0; i < MAX_PICTURES; i++)
        weft->release(resampler->canvases[i]);
}

const weft_node_type resample_type = {
    .name = "Resample (Texture)",
    .help = "Gives a texture another size or format.",
    .inputs =
        WEFT_PINS({"Source", "With mipmaps, it stays smooth when it is made much smaller.", WEFT_TEXTURE},
                  {"Width", "In pixels; 0 keeps it.", .flags = WEFT_INTEGER},
                  {"Height", "In pixels; 0 keeps it.", .flags = WEFT_INTEGER},
                  {"Format", "The float formats hold values beyond 0 to 1.", WEFT_ENUM,
                   .entries = WEFT_ENTRIES("Same", FORMAT_NAMES)},
                  {"Mipmaps", "Keeps the result smooth where it is drawn much smaller.", .flags = WEFT_TOGGLE}),
    .outputs = WEFT_PINS({"Texture Out", "Source itself, if nothing needs to change.", WEFT_TEXTURE}),
    .update = update,
    .destroy = destroy,
    .state_size = sizeof(resampler),
};
