#include "text/preparation.h"

#include "common/abilities.h"
#include "common/kit.h"
#include "text/fonts.h"

#include <stdlib.h>

// A step of FNV-1a.
static uint32_t hash_byte(uint32_t hash, uint8_t byte) {
    return (hash ^ byte) * UINT32_C(16777619);
}

static bool continues_character(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static bool mark_seen(glyph_cache *cache, uint32_t hash) {
    size_t place = (hash ^ hash >> 16) % SEEN_BITS;
    uint8_t *bits = &cache->seen[place / 8], bit = 1 << place % 8;
    bool is_new = !(*bits & bit);
    *bits |= bit;
    return is_new;
}

bool glyph_cache_mark_seen(glyph_cache *cache, const sample *sample) {
    uint32_t font = hash_byte(hash_byte(UINT32_C(2166136261), sample->bold), sample->italic);
    for (const char *byte = sample->font_name; *byte; byte++)
        font = hash_byte(font, *byte);
    bool has_new = mark_seen(cache, font); // even an empty text opens its font
    for (const char *byte = sample->words; *byte;) {
        uint32_t character = hash_byte(font, *byte++);
        while (continues_character(*byte))
            character = hash_byte(character, *byte++);
        has_new |= mark_seen(cache, character);
    }
    return has_new;
}

void preparation_finish(preparation *preparation) {
    glyph_cache *cache = preparation->cache;
    if (!cache)
        return;
    atlas_replace_texture(&cache->outlines, preparation->outlines);
    atlas_replace_texture(&cache->colors, preparation->colors);
    cache->is_busy = false;
    weft->release(cache);
    preparation->cache = NULL;
}

static void destroy(void *object) {
    preparation *preparation = object;
    preparation_finish(preparation); // if its node has gone
    for (size_t i = 0; i < preparation->texts.count; i++)
        weft->release(WEFT_AT(char *, preparation->texts, i));
    for (size_t i = 0; i < preparation->sample_count; i++) {
        weft->release(preparation->samples[i].sample.words);
        weft->release(preparation->samples[i].sample.font_name);
        weft->release(preparation->samples[i].font_path);
    }
    free(preparation->samples);
}

preparation *preparation_new(glyph_cache *cache, weft_spread texts) {
    preparation *made = weft->object(sizeof *made + texts.count * texts.slice_size, destroy);
    if (!made)
        return NULL;
    weft->copy(made + 1, texts, 0, texts.count);
    made->texts = texts;
    made->texts.slices = made + 1;
    made->cache = weft->retain(cache);
    return made;
}

void preparation_add(weft_node *node, preparation *preparation, const sample *sample) {
    if (preparation->sample_count == preparation->capacity) {
        size_t capacity = 2 * preparation->capacity + 1;
        void *samples = realloc(preparation->samples, capacity * sizeof *preparation->samples);
        if (!samples)
            return;
        preparation->samples = samples;
        preparation->capacity = capacity;
    }
    weft->retain(sample->words);
    weft->retain(sample->font_name);
    preparation->samples[preparation->sample_count++] =
        (struct located_sample){*sample, fonts_locate(node, sample->font_name)};
}

static void prepare_sample(glyph_cache *cache, const sample *sample, const char *font_path) {
    choice choice = fonts_choose(cache, sample->font_name, font_path, sample->bold, sample->italic);
    weft->release(choice.problem);
    if (!choice.font)
        return;
    const weft_text_layout *layout =
        cache->text->lay_out(choice.font, sample->words, strlen(sample->words), sample->fit, INFINITY);
    for (const weft_text_line *line = layout->lines; line < layout->lines + layout->line_count; line++)
        for (size_t i = 0; i < line->glyph_count; i++)
            glyph_cache_picture(cache, line->glyphs[i].glyph);
}

static void prepare(void *job) {
    preparation *preparation = job;
    glyph_cache *cache = preparation->cache;
    if (!glyph_cache_load(cache))
        return;
    for (size_t i = 0; i < preparation->sample_count; i++)
        prepare_sample(cache, &preparation->samples[i].sample, preparation->samples[i].font_path);
    preparation->outlines = atlas_upload(&cache->outlines);
    preparation->colors = atlas_upload(&cache->colors);
}

void preparation_start(weft_node *node, preparation *preparation, void (*done)(weft_node *node, void *job)) {
    glyph_cache *cache = preparation->cache;
    // Other nodes go on drawing with the textures, so those need all that has been added until now.
    if (cache->outlines.is_stale)
        atlas_texture(node, &cache->outlines);
    if (cache->colors.is_stale)
        atlas_texture(node, &cache->colors);
    cache->is_busy = true;
    weft->background(node, preparation, prepare, done);
}
