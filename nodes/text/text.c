// Text (Layer): a quad for each glyph, all in one call.
#include "text/fonts.h"
#include "text/preparation.h"

#include "common/abilities.h"
#include "common/billboard.h"
#include "common/effect.h"
#include "common/kit.h"
#include "common/quads.h"

#include <string.h>

enum {
    RENDER_STATE,
    TRANSFORM,
    TEXT,
    FONT,
    ITALIC,
    BOLD,
    SIZE,
    COLOR,
    BRUSH_COLOR,
    SHOW_BRUSH,
    HORIZONTAL_ALIGN,
    VERTICAL_ALIGN,
    MODE,
    NORMALIZE,
    WRAP_WIDTH,
    ENABLED,
    PIN_COUNT
};
enum { LAYER_OUT, SIZE_OUT };
enum { SINGLE_LINE, MULTI_LINE, WORD_WRAP };
enum { BY_NOTHING, BY_WIDTH, BY_HEIGHT, BY_BOTH };
enum { LETTERS_ONLY, WITH_EMOJI }; // the techniques of Letters.fx
static const float BRUSH_DEPTH = 0.001F;

// A record of Letters.fx.
typedef struct letter {
    float top_left[4], right[4], down[4], source[4];
    weft_color color;
} letter;

typedef struct text {
    quads quads;
    glyph_cache *cache;
    fonts fonts;
    bool has_emoji;
    preparation *prepared; // one that has finished, until the run after its texts are set
    bool has_set_prepared;
    bool is_behind; // the letters are of earlier inputs
} text;

// The inputs and the output of typesetting all slices.
typedef struct typesetting {
    weft_node *node;
    text *text;
    weft_spread in[PIN_COUNT];
    letter *letters;
    size_t room, count;      // of letters; those beyond the room are only counted
    const weft_scene *scene; // for billboards; NULL until they are drawn
} typesetting;

static double value(const typesetting *context, size_t pin, size_t slice) {
    return WEFT_AT(double, context->in[pin], slice);
}

static int entry(const typesetting *context, size_t pin, size_t slice) {
    return WEFT_AT(weft_enum, context->in[pin], slice).index;
}

// A picture, with its origin at a point.
static void add_quad(typesetting *context, const weft_transform *transform, const picture *picture,
                     const float at[3], weft_color color) {
    letter letter = {.color = color};
    apply_transform(transform, at[0] + picture->left, at[1] + picture->top, at[2], 1, letter.top_left);
    apply_transform(transform, picture->width, 0, 0, 0, letter.right);
    apply_transform(transform, 0, -picture->height, 0, 0, letter.down);
    memcpy(letter.source, picture->source, sizeof letter.source);
    if (context->count < context->room)
        context->letters[context->count] = letter;
    context->count++;
}

static void add_line(typesetting *context, const weft_transform *transform, const weft_text_line *line,
                     float left, float baseline, weft_color color) {
    for (size_t i = 0; i < line->glyph_count; i++) {
        const weft_placed_glyph *placed = &line->glyphs[i];
        const picture *picture = glyph_cache_picture(context->text->cache, placed->glyph);
        context->text->has_emoji |= placed->glyph->is_colored;
        if (picture->width > 0)
            add_quad(context, transform, picture, (float[]){left + placed->x, baseline + placed->y, 0}, color);
    }
}

// From ems to the world. `scale` applies unless the text is normalized.
static weft_transform placement(const typesetting *context, size_t slice, float scale, float width,
                                float height) {
    int normalize = entry(context, NORMALIZE, slice);
    float x = normalize == BY_NOTHING ? scale : 1 / (normalize == BY_HEIGHT ? height : width);
    float y = normalize == BY_NOTHING ? scale : 1 / (normalize == BY_WIDTH ? width : height);
    const weft_transform *world = weft_slice(context->in[TRANSFORM], slice);
    return matrix_product(matrix_2d(x, y, 0, 0),
                          context->scene ? billboard_in_scene(world, context->scene) : *world);
}

static weft_text_fit fit_for(int mode) {
    return mode == SINGLE_LINE ? WEFT_SINGLE_LINE : WEFT_WRAP_WORDS;
}

// `scale` is the length of an em in the unit of Size.
static const weft_text_layout *lay_out(const typesetting *context, size_t slice, const weft_font *font,
                                       double scale) {
    const char *words = WEFT_AT(char *, context->in[TEXT], slice);
    size_t length = strlen(words);
    if (length > WEFT_MAX_TEXT)
        weft->fail(context->node, WEFT_BAD_VALUE,
                   "Text: slice %zu has %zu bytes, and only the first %zu are set", slice, length,
                   WEFT_MAX_TEXT);
    int mode = entry(context, MODE, slice);
    double width = mode == WORD_WRAP ? value(context, WRAP_WIDTH, slice) / scale : INFINITY;
    return context->text->cache->text->lay_out(font, words, length, fit_for(mode), (float)width);
}

static void set_lines(typesetting *context, size_t slice, const weft_font *font, double size[2]) {
    float line_height = font->ascent + font->descent;
    double scale = value(context, SIZE, slice) / line_height;
    const weft_text_layout *layout = lay_out(context, slice, font, scale);
    float width = layout->width, height = (float)layout->line_count * line_height;
    size[0] = width * scale;
    size[1] = (double)layout->line_count * value(context, SIZE, slice);
    if (width <= 0 || !weft_is_on(value(context, ENABLED, slice)))
        return;

    weft_transform transform = placement(context, slice, (float)scale, width, height);
    float leftwards = (float)entry(context, HORIZONTAL_ALIGN, slice) / 2,
          top = height * (float)entry(context, VERTICAL_ALIGN, slice) / 2;
    if (weft_is_on(value(context, SHOW_BRUSH, slice)))
        add_quad(context, &transform, &(picture){.width = width, .height = height},
                 (float[]){-width * leftwards, top, BRUSH_DEPTH},
                 WEFT_AT(weft_color, context->in[BRUSH_COLOR], slice));
    weft_color color = WEFT_AT(weft_color, context->in[COLOR], slice);
    for (size_t i = 0; i < layout->line_count; i++)
        add_line(context, &transform, &layout->lines[i], -layout->lines[i].width * leftwards,
                 top - (float)i * line_height - font->ascent, color);
}

// False if there is no font or the glyph cache is full.
static bool set_slices(typesetting *context, size_t count, double *sizes) {
    text *text = context->text;
    context->count = 0;
    text->has_emoji = false;
    for (size_t slice = 0; slice < count; slice++) {
        const weft_font *font =
            fonts_get(context->node, &text->fonts, text->cache, context->in[FONT], slice,
                      weft_is_on(value(context, BOLD, slice)), weft_is_on(value(context, ITALIC, slice)));
        if (font)
            set_lines(context, slice, font, sizes ? sizes + 2 * slice : (double[2]){0});
        if (!font || text->cache->is_full)
            return false;
    }
    return true;
}

static bool take_cache(weft_node *node, text *text) {
    glyph_cache *cache = glyph_cache_open(node);
    if (cache != text->cache) {
        fonts_forget(&text->fonts);
        text->quads.count = 0;
    }
    weft->release(text->cache);
    return (text->cache = cache);
}

static bool load_cache(weft_node *node, text *text) {
    if (!take_cache(node, text))
        return false;
    if (!glyph_cache_load(text->cache))
        weft->fail(node, WEFT_RUNTIME, "it needs Pango, which cannot be loaded");
    return text->cache->text;
}

// A glyph cache that earlier texts have filled is swapped for an empty one, once.
static bool set_letters(typesetting *context, size_t room, size_t count, double *sizes) {
    text *text = context->text;
    context->room = room;
    for (int attempt = 0; attempt < 2; attempt++) {
        // A new typesetter reads the list of fonts in the background, and so is opened before the shader.
        if (!load_cache(context->node, text) ||
            !(context->letters = quads_reset(context->node, &text->quads, ".parts/Letters.fx", room)))
            return false;
        if (set_slices(context, count, sizes))
            return true;
    }
    weft->fail(context->node, WEFT_RUNTIME,
               text->cache->is_full ? "it has more different letters or fonts than fit in its atlas"
                                    : "Font: no usable font is installed");
    return false;
}

// Each slice may have a brush, and few fonts make more glyphs than a text has bytes.
static size_t estimate_letters(weft_spread texts, size_t count) {
    size_t estimate = count;
    for (size_t i = 0; i < count && i < texts.count; i++)
        estimate += strlen(WEFT_AT(char *, texts, i)) * ((count - i - 1) / texts.count + 1);
    return estimate;
}

static typesetting read_inputs(weft_node *node) {
    typesetting context = {node, node->state};
    for (size_t pin = 0; pin < PIN_COUNT; pin++)
        context.in[pin] = weft->input(node, pin);
    if (context.text->prepared)
        context.in[TEXT] = context.text->prepared->texts;
    return context;
}

static bool set_text(weft_node *node, size_t count, double *sizes, const weft_scene *scene) {
    text *text = node->state;
    typesetting context = read_inputs(node);
    context.scene = scene;
    bool is_set = set_letters(&context, estimate_letters(context.in[TEXT], count), count, sizes);
    if (is_set && context.count > context.room)
        is_set = set_letters(&context, context.count, count, sizes);
    text->quads.count = is_set ? MIN(context.count, context.room) : 0;
    if (is_set)
        text->quads.space = space_of(context.in[TRANSFORM].slices);
    return is_set;
}

static void take_preparation(weft_node *node, void *job) {
    text *text = node->state;
    preparation_finish(job);
    weft->release(text->prepared);
    text->prepared = weft->retain(job);
}

// Notes the characters of all slices as seen. Where the frame need not wait for new ones, gives a job for them.
static preparation *find_new_characters(weft_node *node, size_t count) {
    typesetting context = read_inputs(node);
    glyph_cache *cache = context.text->cache;
    preparation *job = NULL;
    for (size_t slice = 0; slice < count; slice++) {
        sample sample = {WEFT_AT(char *, context.in[TEXT], slice), WEFT_AT(char *, context.in[FONT], slice),
                         weft_is_on(value(&context, BOLD, slice)), weft_is_on(value(&context, ITALIC, slice)),
                         fit_for(entry(&context, MODE, slice))};
        if (!glyph_cache_mark_seen(cache, &sample) || !loading->can_skip(node))
            continue;
        if (job || (job = preparation_new(cache, context.in[TEXT])))
            preparation_add(node, job, &sample);
    }
    return job;
}

// Whether the node has to keep its last letters for now.
static bool must_wait(weft_node *node, size_t count) {
    text *text = node->state;
    if (node->clock->frame > 0 && !loading->can_skip(node))
        return false;
    const glyph_cache *previous = text->cache;
    if (!count || !take_cache(node, text))
        return false;
    if (text->cache->is_busy)
        return true;
    bool may_have_new = text->is_behind || text->cache != previous || !text->quads.count;
    for (size_t pin = TEXT; pin <= BOLD; pin++)
        may_have_new |= weft->changed(node, pin);
    preparation *job = may_have_new && !text->prepared ? find_new_characters(node, count) : NULL;
    if (!job)
        return false;
    preparation_start(node, job, take_preparation);
    weft->release(job);
    return true;
}

static void update(weft_node *node) {
    text *text = node->state;
    size_t count = weft->spread_max(node);
    if (weft->changed(node, FONT) || text->fonts.has_missing_file)
        fonts_forget(&text->fonts);
    if (text->has_set_prepared) {
        weft->release(text->prepared);
        text->prepared = NULL;
        text->has_set_prepared = false;
    }
    bool waits = must_wait(node, count);
    text->is_behind = waits || text->prepared;
    if (text->is_behind)
        weft->again(node);
    if (waits)
        return;
    double *sizes = weft->output(node, SIZE_OUT, count);
    if (!count || !sizes)
        text->quads.count = 0;
    else if (!set_text(node, count, sizes, NULL))
        weft->output(node, SIZE_OUT, 0);
    text->has_set_prepared = text->prepared;
}

static bool use_atlas(weft_node *node, weft_effect *effect, size_t slot, const char *size_name, atlas *atlas) {
    const text *text = node->state;
    const weft_texture *texture = text->cache->is_busy ? atlas->texture : atlas_texture(node, atlas);
    if (!texture)
        return false;
    effect_set_texture(effect, slot, texture);
    effect_set(effect, effect->shader->parameters[shader_find(effect->shader, size_name)],
               (float[]){texture->width, texture->height});
    return true;
}

// Not while a job has the glyph cache, or the one that takes its place.
static bool can_set_again(weft_node *node) {
    text *text = node->state;
    if (text->cache->is_busy)
        return false;
    glyph_cache *next = glyph_cache_open(node);
    bool is_free = next && !next->is_busy;
    weft->release(next);
    return is_free;
}

// The atlases are fetched only now, when all nodes have added their letters to them.
static void draw(weft_node *node, const weft_scene *scene) {
    text *text = node->state;
    if (text->quads.count && is_billboard(weft->input(node, TRANSFORM).slices) && can_set_again(node))
        set_text(node, weft->spread_max(node), NULL, scene);
    if (!text->quads.count)
        return;
    weft_effect *effect = text->quads.effect;
    effect->technique = text->has_emoji ? WITH_EMOJI : LETTERS_ONLY;
    if (use_atlas(node, effect, 0, "AtlasSize", &text->cache->outlines) &&
        (!text->has_emoji || use_atlas(node, effect, 1, "EmojiAtlasSize", &text->cache->colors)))
        quads_draw(node, &text->quads, scene, RENDER_STATE);
    effect_set_texture(effect, 0, NULL);
    effect_set_texture(effect, 1, NULL);
}

static void destroy(weft_node *node) {
    text *text = node->state;
    quads_free(&text->quads);
    fonts_forget(&text->fonts);
    weft->release(text->prepared);
    weft->release(text->cache);
}

static const weft_node_type text_type = {
    .name = "Text (Layer)",
    .help = "Draws a text for each slice, sharp at any size.",
    .inputs = WEFT_PINS(
        {"Render State", "Blending and depth, the same for all slices.", WEFT_RENDER_STATE,
         .flags = WEFT_WHOLE},
        {"Transform", "Places the text.", WEFT_TRANSFORM}, {"Text", "What it says.", WEFT_STRING, "weft"},
        {"Font",
         "An installed family, or a font file. Of families with commas between, the first that is there.",
         WEFT_STRING, DEFAULT_FONT, .flags = WEFT_FONT},
        {"Italic", "Slants it.", .flags = WEFT_TOGGLE}, {"Bold", "Makes it heavy.", .flags = WEFT_TOGGLE},
        {"Size", "The height of a line, unless Normalize sets it.", .initial = "150"},
        {"Color", "Of the letters. Emoji take only its alpha.", WEFT_COLOR},
        {"Brush Color", "Of the box behind them.", WEFT_COLOR, "[0, 0, 0, 1]"},
        {"Show Brush", "Draws that box.", .flags = WEFT_TOGGLE},
        {"Horizontal Align", "The part of each line that is at the origin.", WEFT_ENUM, "Center",
         WEFT_ENTRIES("Left", "Center", "Right")},
        {"Vertical Align", "The part of the whole text that is at the origin.", WEFT_ENUM, "Center",
         WEFT_ENTRIES("Top", "Center", "Bottom")},
        {"Text Rendering Mode", "MultiLine heeds line breaks, and WordWrap also breaks between words.",
         WEFT_ENUM, .entries = WEFT_ENTRIES("SingleLine", "MultiLine", "WordWrap")},
        {"Normalize", "Scales the text so that its width, its height or both are 1.", WEFT_ENUM, "Height",
         WEFT_ENTRIES("None", "Width", "Height", "Both")},
        {"Wrap Width", "For WordWrap, in the unit of Size.", .initial = "300"},
        {"Enabled", "Slices that are off are not drawn.", .initial = "1", .flags = WEFT_TOGGLE}),
    .outputs =
        WEFT_PINS({"Layer", "For a Renderer or a Group.", WEFT_LAYER},
                  {"Text SizeXY", "Its width and height before Normalize, in the unit of Size.", .width = 2}),
    .update = update,
    .draw = draw,
    .destroy = destroy,
    .state_size = sizeof(text),
};

DRAWING_PLUGIN(&text_type);
