// What lies behind a weft_shader, and how the translator hands it over.
//
// The translator prints lines of JSON. Each but the last is a file that it has just tried to read, so that
// these are known even if it crashes: {"wanted", "path", "content"}. The last is {"error"}, or the effect as
// decode.c reads it.
#pragma once

#include "base/memory.h"
#include "fx/effect.h"
#include "fx/formula.h"

#include <cJSON.h>

// A value for one field of a weft_render_state or a weft_sampler.
typedef struct fx_setting {
    size_t offset;
    bool is_float; // else a byte
    fx_formula value;
} fx_setting;

typedef struct fx_settings {
    const fx_setting *items;
    size_t count;
} fx_settings;

// The shaders that a pass may use for one stage; more than one if it picks from an array.
typedef struct fx_choice {
    const fx_stage **stages;
    size_t count;
    fx_formula index;
} fx_choice;

typedef struct fx_binding {
    size_t sampler;
    int texture; // its slot, or -1
    fx_settings states;
    fx_formula linearize;
    bool premultiply;
} fx_binding;

typedef struct fx_pass {
    weft_shader_pass public;
    fx_choice vertex, pixel;
    fx_settings states;
    const fx_binding *bindings;
    size_t binding_count;
    fx_formula size[2]; // of an ISF pass; without steps where the file gives none
    const char *problem;
} fx_pass;

typedef struct fx_shader {
    weft_shader public;
    arena memory;
} fx_shader;

// Fills in all but `files`.
void fx_decode(fx_shader *shader, const cJSON *effect);
