// The ability WEFT_TEXT, on Pango, HarfBuzz and FreeType.
#pragma once

#include "typeset/pango/cache.h"
#include "typeset/pango/digits.h"
#include "typeset/pango/fonts.h"
#include "typeset/pango/glyphs.h"

struct weft_typesetter {
    font_store fonts;
    glyph_store glyphs;
    layout_cache cache;
    digit_store digits;
};
