#include "text/glyph_cache.h"

#include "common/abilities.h"
#include "common/kit.h"

#include <stdlib.h>
#include <string.h>

enum { OUTLINE_TEXELS_IN_EM = 64, COLOR_TEXELS_IN_EM = 128 };
// Keeps the neighbours of an emoji out of its mipmaps, down to a size of a few pixels.
enum { COLOR_MARGIN = 12 };
static const float FINE_TEXELS = 1.5F; // as in Letters.fx

static glyph_cache *current; // holds no reference

static void destroy(void *object) {
    glyph_cache *cache = object;
    if (cache->text)
        cache->text->close(cache->typesetter);
    atlas_free(&cache->outlines);
    atlas_free(&cache->colors);
    free(cache->pictures);
    if (current == cache)
        current = NULL;
}

// A frame that has to be complete cannot wait for a job, and so takes another glyph cache.
static bool is_usable(weft_node *node, const glyph_cache *cache) {
    return cache->is_busy ? loading->can_skip(node) : !cache->is_full;
}

glyph_cache *glyph_cache_open(weft_node *node) {
    if (current && is_usable(node, current))
        return weft->retain(current);
    current = weft->object(sizeof *current, destroy);
    if (current)
        current->colors.mipmaps = true;
    else
        weft->fail(node, WEFT_RUNTIME, "out of memory");
    return current;
}

bool glyph_cache_load(glyph_cache *cache) {
    if (!cache->text && (cache->text = weft->ability(WEFT_TEXT)))
        cache->typesetter = cache->text->open(NULL);
    return cache->text;
}

// From 0 at -reach to 255 at reach.
static uint8_t to_level(float distance, float reach) {
    return (uint8_t)(127.5F * (MIN(MAX(distance / reach, -1), 1) + 1) + 0.5F);
}

// In red finely for large letters, and in green widely for small ones.
static void store_distances(const float *distances, int count, uint8_t (*texels)[4]) {
    for (int i = 0; i < count; i++) {
        texels[i][0] = to_level(distances[i], FINE_TEXELS);
        texels[i][1] = to_level(distances[i], WEFT_GLYPH_REACH);
    }
}

// Multiplied by alpha, or filtering would darken the edges.
static void store_colors(uint8_t (*colors)[4], int count, uint8_t (*texels)[4]) {
    for (int i = 0; i < count; i++) {
        for (int channel = 0; channel < 3; channel++)
            texels[i][channel] = (colors[i][channel] * colors[i][3] + 127) / 255;
        texels[i][3] = colors[i][3];
    }
}

static picture add_to_atlas(glyph_cache *cache, const weft_glyph_image *image, bool is_colored) {
    atlas *atlas = is_colored ? &cache->colors : &cache->outlines;
    int margin = is_colored ? COLOR_MARGIN : 0; // a distance field has its own
    int left, top, width = image->width + 2 * margin, height = image->height + 2 * margin;
    if (!atlas_reserve(atlas, width, height, &left, &top)) {
        cache->is_full = true;
        return (picture){0};
    }
    for (int y = 0; y < image->height; y++) {
        uint8_t(*row)[4] = &atlas->texels[top + margin + y][left + margin];
        if (is_colored)
            store_colors(image->colors + y * image->width, image->width, row);
        else
            store_distances(image->distances + y * image->width, image->width, row);
    }
    float texel = 1.0F / (is_colored ? COLOR_TEXELS_IN_EM : OUTLINE_TEXELS_IN_EM);
    return (picture){(float)(image->left - margin) * texel,
                     (float)(image->top + margin) * texel,
                     (float)width * texel,
                     (float)height * texel,
                     {left, top, is_colored ? -width : width, height}};
}

static bool make_room(glyph_cache *cache, size_t index) {
    if (index < cache->picture_count)
        return true;
    size_t count = 2 * (index + 1);
    picture *pictures = realloc(cache->pictures, count * sizeof *pictures);
    if (!pictures)
        return false;
    memset(pictures + cache->picture_count, 0, (count - cache->picture_count) * sizeof *pictures);
    cache->pictures = pictures;
    cache->picture_count = count;
    return true;
}

const picture *glyph_cache_add(glyph_cache *cache, const weft_glyph *glyph) {
    static const picture nothing;
    cache->is_full |= !make_room(cache, glyph->index);
    if (cache->is_full)
        return &nothing;
    weft_glyph_image *image = glyph->is_colored ? cache->text->image(glyph, COLOR_TEXELS_IN_EM, 0)
                                                : cache->text->distance_field(glyph, OUTLINE_TEXELS_IN_EM);
    picture *picture = &cache->pictures[glyph->index];
    *picture = image ? add_to_atlas(cache, image, glyph->is_colored) : nothing;
    picture->is_known = true;
    free(image);
    return picture;
}
