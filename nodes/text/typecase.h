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

enum { MET_BITS = 1 << 20 };

// An object.
typedef struct typecase {
    const weft_text *text; // NULL until typecase_load
    weft_typesetter *typesetter;
    atlas outlines, colors;
    picture *pictures; // by the index of their glyph
    size_t picture_count;
    bool is_full; // something did not fit, so the next to be opened is a new one
    // A background job is using all of the above, but for the atlases' textures. See preparation.h.
    bool is_busy;
    // A bit at the hash of each character and font. If two share one, a frame makes that picture itself.
    uint8_t met[MET_BITS / 8];
} typecase;

// A new reference, or NULL with the node failed.
typecase *typecase_open(weft_node *node);
// Opens its typesetter, unless that is open. False if the host has none.
bool typecase_load(typecase *typecase);
// For typecase_picture.
const picture *typecase_add(typecase *typecase, const weft_glyph *glyph);

// Good until the next call.
static inline const picture *typecase_picture(typecase *typecase, const weft_glyph *glyph) {
    if (glyph->index < typecase->picture_count && typecase->pictures[glyph->index].is_known)
        return &typecase->pictures[glyph->index];
    return typecase_add(typecase, glyph);
}
