// The glyphs that have been used, and their pictures.
#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H
#include <pango/pango.h>
#include <weft/text.h>

typedef struct glyph_store {
    FT_Library freetype; // used only for pictures
    GHashTable *faces;
    size_t glyph_count;
} glyph_store;

// One font as it is drawn. Many of Pango's fonts, such as those for different languages, may share it.
typedef struct face face;

void glyphs_open(glyph_store *store);
void glyphs_close(glyph_store *store);

face *glyphs_face(glyph_store *store, PangoFont *font);
const weft_glyph *face_glyph(face *face, PangoGlyph id);

// As `image` and `distance_field` in weft/text.h.
weft_glyph_image *glyph_image(const weft_glyph *public, float size, float shift);
weft_glyph_image *glyph_distance_field(const weft_glyph *public, float size);
