// Finding a font by its family or its file.
#pragma once

#include <pango/pango.h>
#include <weft/text.h>

// All text is laid out at one size, without hinting, and scaled by whoever draws it.
enum { UNITS_IN_EM = 16 * PANGO_SCALE };

typedef struct font {
    weft_font public;
    weft_typesetter *typesetter;
    const char *features; // of its store
    PangoLayout *layout;  // in this font; used for one text after another
} font;

typedef struct font_store {
    weft_typesetter *typesetter;
    char *features;
    PangoFontMap *installed;
    GHashTable *fonts; // by a text that holds all that was asked for
    GPtrArray *families;
} font_store;

void fonts_open(font_store *store, weft_typesetter *typesetter, const char *features);
void fonts_close(font_store *store);

// As `families`, `font` and `font_file` in weft/text.h.
const char *const *fonts_families(font_store *store);
const weft_font *fonts_find(font_store *store, const char *family, int weight, bool italic);
const weft_font *fonts_load(font_store *store, const char *path, int weight, bool italic, const char **cause);
