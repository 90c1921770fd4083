// The layouts that were used lately.
#pragma once

#include "typeset/pango/layout.h"

// When the recent layouts have reached their memory limit, they become the older ones, and those are dropped.
typedef struct layout_cache {
    glyph_store *glyphs;
    GHashTable *recent, *older;
    size_t recent_size; // in bytes, roughly
} layout_cache;

void cache_open(layout_cache *cache, glyph_store *glyphs);
void cache_close(layout_cache *cache);
// The layout outlasts at least one further call.
layout *cache_get(layout_cache *cache, const layout_request *request);
