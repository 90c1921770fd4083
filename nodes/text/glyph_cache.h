// A typesetter, and the pictures of its glyphs. All nodes share one, until it is full.
#pragma once

#include "text/atlas.h"

#include <weft/text.h>

// In ems, with y up from the glyph's origin.
typedef struct picture {
    float left, top, width, height; // with a margin; no size if the glyph leaves no mark
    float source[4];                // as `Source` in Letters.fx
    bool is_known;
} picture;

enum { SEEN_BITS = 1 << 20 };

// An object.
typedef struct glyph_cache {
    const weft_text *text; // NULL until glyph_cache_load
    weft_typesetter *typesetter;
    atlas outlines, colors;
    picture *pictures; // by the index of their glyph
    size_t picture_count;
    bool is_full; // something did not fit, so the next to be opened is a new one
    // A background job is using all of the above, but for the atlases' textures. See preparation.h.
    bool is_busy;
    // A bit at the hash of each character and font. If two share one, a frame makes that picture itself.
    uint8_t seen[SEEN_BITS / 8];
} glyph_cache;

// A new reference, or NULL with the node failed.
glyph_cache *glyph_cache_open(weft_node *node);
// Opens its typesetter, unless that is open. False if the host has none.
bool glyph_cache_load(glyph_cache *cache);
// For glyph_cache_picture.
const picture *glyph_cache_add(glyph_cache *cache, const weft_glyph *glyph);

// Good until the next call.
static inline const picture *glyph_cache_picture(glyph_cache *cache, const weft_glyph *glyph) {
    if (glyph->index < cache->picture_count && cache->pictures[glyph->index].is_known)
        return &cache->pictures[glyph->index];
    return glyph_cache_add(cache, glyph);
}
