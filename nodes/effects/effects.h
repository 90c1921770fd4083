// Node types made from effect files: layers from files with techniques, filters from bare pixel shaders and
// ISF.
#pragma once

#include "common/abilities.h"
#include "common/batch.h"
#include "common/effect.h"
#include "common/instances.h"
#include "common/kit.h"

// A type's `data`. An object.
typedef struct effect_file {
    const weft_shader *shader;
    bool is_animated; // reads the clock, or a picture of the frame before
    size_t binding_count;
    binding bindings[];
} effect_file;

// What one kind of node has around the parameters' pins.
typedef struct effect_kind {
    weft_node_type type;         // its inputs come before the parameters
    const weft_pin *last_inputs; // an enum at their start is the Technique
} effect_kind;

extern const effect_kind layer_kind, filter_kind, isf_filter_kind, isf_source_kind;

// pins.c
void define_effect(weft_definition *file, const weft_shader *shader, const effect_kind *kind);

// passes.c
// What a filter keeps for one slice. Starts as zeros.
typedef struct filtering {
    weft_effect *effect;                   // holds the persistent pictures between frames
    weft_canvas *(*canvases)[2];           // for each pass; a persistent one reads one while it draws the other
    const weft_texture *silence, *nothing; // stand in for sound and buffers that are not there
    const weft_canvas *latest;             // of those, the one that has the last run's picture
    bool lacks_images;                     // they are being loaded
    uint64_t runs;
    double time; // of the last run
} filtering;

// Takes what all but the passes supply. False if the node has failed.
bool filtering_prepare(weft_node *node, filtering *filtering, size_t slice);
// Runs all passes, and gives a new reference to the picture of the last. NULL if one has failed or is not
// ready.
const weft_texture *filtering_run(weft_node *node, filtering *filtering, weft_pass output);
void filtering_free(filtering *filtering);
weft_draw filter_draw(const weft_effect *effect, size_t pass);

// clock.c
void apply_clock(const weft_clock *clock, filtering *filtering);
// Draws a pass. While TIME starts again, that is a dissolve between two pictures.
void draw_in_time(weft_node *node, weft_effect *effect, size_t pass);
bool is_animated(const weft_shader *shader);

// precision.c
// The start of a parameter's first slice, as of the last run.
enum { WATCHED_NUMBERS = 4 };
typedef double last_numbers[WATCHED_NUMBERS];
// At the end of `update`. `*last` starts as NULL, and is the caller's to free.
void check_precision(weft_node *node, last_numbers **last);

// values.c
// Sets all parameters that are pins to one slice of the inputs.
void apply_bindings(weft_node *node, size_t slice, weft_effect *effect);
// If the output has a link, gives it an effect for each slice of the parameters and of `techniques`.
void output_effects(weft_node *node, size_t pin, weft_spread techniques);
