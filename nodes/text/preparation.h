// In a live run, fonts are opened and new characters get their pictures in the background.
#pragma once

#include "text/glyph_cache.h"

// A slice that has characters which the glyph cache has not seen in its font.
typedef struct sample {
    const char *words, *font_name; // string objects
    bool bold, italic;
    weft_text_fit fit;
} sample;

// An object.
typedef struct preparation {
    glyph_cache *cache;
    // All of the Text pin at the start. These are shown next, or a text that gains characters in every frame
    // never would be.
    weft_spread texts;
    struct located_sample {
        sample sample;
        const char *font_path; // NULL for a family
    } * samples;
    size_t sample_count, capacity;
    const weft_texture *outlines, *colors; // the atlases that have changed
} preparation;

// Whether the sample has characters that are new to the glyph cache. From now on they count as seen.
bool glyph_cache_mark_seen(glyph_cache *cache, const sample *sample);

// NULL if there is no room.
preparation *preparation_new(glyph_cache *cache, weft_spread texts);
// One that there is no room for is left to the frame that sets it.
void preparation_add(weft_node *node, preparation *preparation, const sample *sample);
// The glyph cache is busy until the work is over. Then `done` is called, and should call preparation_finish.
void preparation_start(weft_node *node, preparation *preparation, void (*done)(weft_node *node, void *job));
// Hands the glyph cache back.
void preparation_finish(preparation *preparation);
