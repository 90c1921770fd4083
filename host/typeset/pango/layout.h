// A text as Pango has set it, in a form that is quick to draw.
#pragma once

#include "typeset/pango/glyphs.h"
#include "typeset/pango/paragraphs.h"

typedef struct layout {
    weft_text_layout public;
    weft_placed_glyph *glyphs; // of all lines
    int *offsets;              // for each glyph, where in the text the characters start that it shows
    bool is_verbatim;          // Pango was given the text as it is, so the offsets apply to the request too
    struct digit_slot *slots;  // for each glyph, once digits.c has taken this layout as a pattern
} layout;

layout *layout_new(const layout_request *request, glyph_store *glyphs);
void layout_free(layout *layout);
