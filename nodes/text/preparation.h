// In a live run, fonts are opened and new characters get their pictures in the background.
#pragma once

#include "text/typecase.h"

// A slice that has characters which the typecase has not met in its font.
typedef struct sample {
    const char *words, *font_name; // string objects
    bool bold, italic;
    weft_text_fit fit;
} sample;

// An object.
typedef struct preparation {
    typecase *typecase;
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

// Whether the sample has characters that are new to the typecase. From now on they count as met.
bool typecase_meet(typecase *typecase, const sample *sample);

// NULL if there is no room.
preparation *preparation_new(typecase *typecase, weft_spread texts);
// One that there is no room for is left to the frame that sets it.
void preparation_add(weft_node *node, preparation *preparation, const sample *sample);
// The typecase is busy until the work is over. Then `done` is called, and should call preparation_finish.
void preparation_start(weft_node *node, preparation *preparation, void (*done)(weft_node *node, void *job));
// Hands the typecase back.
void preparation_finish(preparation *preparation);
