// A lone pixel shader or an ISF file: makes a picture from each slice of its inputs.
#include "effects/effects.h"

#include <stdlib.h>

enum { TEXTURE_OUT, EFFECT_OUT };
enum { WIDTH_FROM_END = 3, HEIGHT_FROM_END = 2, FORMAT_FROM_END = 1 };
// Each takes as much memory as its input, so a stray large spread would otherwise exhaust the machine.
enum { MAX_PICTURES = 1024 };

typedef struct filter {
    filtering *slices;
    size_t count;
    last_numbers *last;
} filter;

static bool resize(filter *filter, size_t count) {
    while (filter->count > count)
        filtering_free(&filter->slices[--filter->count]);
    filtering *slices =
        count > filter->count ? realloc(filter->slices, count * sizeof *slices) : filter->slices;
    if (!slices)
        return count == 0;
    filter->slices = slices;
    while (filter->count < count)
        slices[filter->count++] = (filtering){0};
    return true;
}

static void destroy(weft_node *node) {
    filter *filter = node->state;
    resize(filter, 0);
    free(filter->slices);
    free(filter->last);
}

static bool is_isf(const weft_node *node) {
    return node->output_count == 1;
}

// NULL also for the one texel that stands in for a broken picture, whose size says nothing.
static const weft_texture *picture_at(weft_node *node, size_t pin, size_t slice) {
    const weft_texture *picture = WEFT_AT(weft_texture *, weft->input(node, pin), slice);
    return picture == gfx->clear_texture(node) ? NULL : picture;
}

// The input picture whose size and format the output copies, or NULL.
static const weft_texture *template_for(weft_node *node, size_t slice) {
    const effect_file *file = node->data;
    const weft_texture *template_picture = NULL;
    if (!is_isf(node))
        return picture_at(node, 0, slice);
    for (const binding *bound = file->bindings; bound < file->bindings + file->binding_count; bound++) {
        if (bound->parameter->kind != WEFT_PARAMETER_TEXTURE || bound->parameter->source != WEFT_FROM_PIN)
            continue;
        const weft_texture *image = picture_at(node, bound->column.pin, slice);
        if (image && (!template_picture || bound->parameter->sampler == 0))
            template_picture = image;
    }
    return template_picture;
}

static weft_pass output_for(weft_node *node, size_t slice) {
    const weft_texture *template_picture = template_for(node, slice);
    weft_pass pass = {.covers = true};
    if (template_picture)
        pass = (weft_pass){template_picture->width, template_picture->height, template_picture->format,
                           .mipmaps = template_picture->mipmaps, .covers = true};
    else
        gfx->screen(node, NULL, &pass.width, &pass.height);
    if (is_isf(node)) {
        int width = to_int(WEFT_AT(double, weft->input(node, node->input_count - WIDTH_FROM_END), slice));
        int height = to_int(WEFT_AT(double, weft->input(node, node->input_count - HEIGHT_FROM_END), slice));
        int format = WEFT_AT(weft_enum, weft->input(node, node->input_count - FORMAT_FROM_END), slice).index;
        pass.format = format ? (weft_format)(format - 1) : pass.format;
        pass.width = width ? width : pass.width;
        pass.height = height ? height : pass.height;
    }
    pass.starts_with_shader = true;
    return pass;
}

// A new reference to what a slice shows until its shaders and images are ready.
static const weft_texture *stand_in(weft_node *node, const filtering *filtering, size_t slice) {
    const weft_texture *picture = gfx->target(filtering->latest, 0);
    if (picture)
        return picture;
    picture = loading->former_picture(node, slice);
    if (!picture)
        picture = template_for(node, slice);
    return weft->retain(picture ? picture : gfx->clear_texture(node));
}

static void make_pictures(weft_node *node, size_t count) {
    filter *filter = node->state;
    if (count > MAX_PICTURES) {
        weft->fail(node, WEFT_RUNTIME, "its inputs have %zu slices, and a filter makes at most %d pictures",
                   count, MAX_PICTURES);
        count = 0;
    }
    const weft_texture **pictures = weft->output(node, TEXTURE_OUT, count);
    if (!resize(filter, count) || !pictures)
        return;
    for (size_t slice = 0; slice < count && filtering_prepare(node, &filter->slices[slice], slice); slice++) {
        pictures[slice] = filtering_run(node, &filter->slices[slice], output_for(node, slice));
        if (!pictures[slice])
            pictures[slice] = stand_in(node, &filter->slices[slice], slice);
    }
    if (count && ((const effect_file *)node->data)->is_animated)
        weft->again(node);
    check_precision(node, &filter->last);
}

static void update_isf(weft_node *node) {
    make_pictures(node, max_slices(node));
}

static void update(weft_node *node) {
    output_effects(node, EFFECT_OUT, (weft_spread){&(weft_enum){"", 0}, 1, sizeof(weft_enum), NULL});
    bool only_gives_effect = weft->linked(node, EFFECT_OUT) && !weft->linked(node, TEXTURE_OUT);
    make_pictures(node, only_gives_effect ? 0 : max_slices(node));
}

static void verify(weft_node *node) {
    weft_effect *effect = effect_new(node, ((const effect_file *)node->data)->shader);
    for (size_t pass = 0; effect && pass < technique_of(effect)->pass_count; pass++) {
        weft_draw draw = filter_draw(effect, pass);
        shaders->compile(node, &draw);
    }
    weft->release(effect);
}

const effect_kind filter_kind = {
    .type =
        {
            .help = "Runs a pixel shader over a texture.",
            .inputs = WEFT_PINS({"Texture", "What sampler 0 reads; unlinked, white at the size of the window.",
                                 WEFT_TEXTURE, .flags = WEFT_WHOLE}),
            .outputs =
                WEFT_PINS({"Texture Out", "The result, with the size and format of Texture.", WEFT_TEXTURE},
                          {"Effect", "The shader with these values, for a SpriteBatch.", WEFT_EFFECT}),
            .update = update,
            .destroy = destroy,
            .verify = verify,
            .state_size = sizeof(filter),
        },
};

static const weft_pin isf_last_inputs[] = {
    {"Output Width", "In pixels; 0 takes that of the first linked image, or else of the window.",
     .flags = WEFT_INTEGER},
    {"Output Height", "In pixels; 0 takes that of the first linked image, or else of the window.",
     .flags = WEFT_INTEGER},
    {"Output Format", "Auto takes that of the first linked image, or else RGBA8.", WEFT_ENUM,
     .entries = WEFT_ENTRIES("Auto", FORMAT_NAMES)},
    {0},
};
static const weft_pin isf_outputs[] = {{"Texture Out", "The picture of the last pass.", WEFT_TEXTURE}, {0}};

#define ISF_TYPE \
    .help = "Runs an ISF shader.", .outputs = isf_outputs, .update = update_isf, .destroy = destroy, \
    .verify = verify, .state_size = sizeof(filter)

const effect_kind isf_filter_kind = {
    {ISF_TYPE, .inputs = WEFT_PINS(
                   {"Texture", "The file's inputImage; unlinked, white.", WEFT_TEXTURE, .flags = WEFT_WHOLE})},
    isf_last_inputs};
const effect_kind isf_source_kind = {{ISF_TYPE}, isf_last_inputs};
