// Has Pango set a text, and keeps the result in a form that is quick to draw.
#pragma once

#include "typeset/pango/fonts.h"
#include "typeset/pango/glyphs.h"

#include <math.h>

typedef struct layout_request {
    const font *font;
    const char *text;
    size_t length;
    weft_text_fit fit;
    float width;
} layout_request;

typedef struct layout {
    weft_text_layout public;
    weft_placed_glyph *glyphs; // of all lines
    int *offsets;              // for each glyph, where in the text the characters start that it shows
    bool is_verbatim;          // Pango was given the text as it is, so the offsets hold for the request too
    struct digit_slot *slots;  // for each glyph, once digits.c has taken this layout as a pattern
} layout;

// The font's own PangoLayout, with the text in it.
PangoLayout *layout_in_pango(const layout_request *request);

layout *layout_new(const layout_request *request, glyph_store *glyphs);
void layout_free(layout *layout);
