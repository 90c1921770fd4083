// One shader: an entry point, joined to its inputs and outputs by their semantics.
#pragma once

#include "fx/effect.h"
#include "tree.h"

typedef struct stage {
    size_t index;                   // among the effect's stages
    const char **inputs, **outputs; // growing arrays, like the next two
    size_t *parameters;
    fx_sampler_use *samplers;
    const char *source, *glsl;
    bool half_pixel;
} stage;

// Takes a NODE_COMPILE. `after`, if given, is a function that changes the colour of a pixel shader; its
// further parameters are inputs of the stage. Equal stages are translated once.
const stage *stage_translate(parsed_effect *effect, const node *shader, function *after);
// Makes a finished stage one of the effect's.
const stage *stage_add(stage made);
cJSON *stages_encode(void);
