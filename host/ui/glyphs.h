// The editor's own typesetter, and its glyphs, rasterised at their size in device pixels into one texture.
#pragma once

#include <weft/gfx.h>
#include <weft/text.h>

enum { GLYPH_PHASES = 3 }; // positions within a pixel

typedef struct glyph {
    float left, top, width, height; // in pixels, from the pen on the baseline
    float u, v;                     // in the atlas, in texels
} glyph;

// Gives NULL, or the cause of its failure.
const char *glyphs_open(void);
void glyphs_close(void);

// As `lay_out`, `carets` and `families` in weft/text.h.
const weft_text_layout *glyphs_lay_out(bool strong, const char *text, size_t length, weft_text_fit fit,
                                       float width);
weft_caret *glyphs_carets(bool strong, const char *text, size_t *count);
const char *const *glyphs_families(void);

// False if the atlas is full: draw what uses it, call glyphs_forget, and ask again.
bool glyph_find(const weft_glyph *wanted, float pixels, int phase, glyph *found);
void glyphs_forget(void);
// White with the letters in its alpha, but for emoji. Its first texels are opaque.
const weft_texture *glyphs_atlas(void);
