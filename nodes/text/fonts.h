// The fonts that a node's Font pin names.
#pragma once

#include "text/glyph_cache.h"

// Stands in for a file that cannot be read, too.
#define DEFAULT_FONT "Inter, sans-serif"

typedef struct choice {
    const weft_font *font; // NULL until it is asked for
    const char *problem;   // a string object, if it is not the font that was named
    weft_problem kind;
} choice;

// Remembers the fonts, as finding a file takes long. Starts as zeros.
typedef struct fonts {
    choice (*choices)[2][2]; // by the slice of the pin, bold and italic
    size_t count;
    bool has_missing_file; // which may be there at the next try
} fonts;

// A new string: where the file is, if the name is that of a file. Else NULL.
const char *fonts_locate(weft_node *node, const char *name);
// `path` is from fonts_locate. The caller releases the problem. Also for a background job.
choice fonts_choose(glyph_cache *cache, const char *name, const char *path, bool bold, bool italic);

// Call it when the names or the glyph cache have changed, and at the end.
void fonts_forget(fonts *fonts);
// If the font is absent, the node fails and another stands in. NULL if there is none at all, or the glyph cache
// is full.
const weft_font *fonts_get(weft_node *node, fonts *fonts, glyph_cache *cache, weft_spread names, size_t slice,
                           bool bold, bool italic);
