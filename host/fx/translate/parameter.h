// The effect's parameters: the uniform variables, laid out in registers and textures.
#pragma once

#include "tree.h"

// Where one number of a uniform lives.
typedef struct number_slot {
    size_t parameter;
    size_t offset; // among the floats of all registers
} number_slot;

// Lays out those uniforms that are new since the last call.
void parameters_lay_out(const parsed_effect *effect);
// Adds a parameter whose slot is already set and which takes one register.
void parameter_add(weft_parameter parameter, const weft_register value);
weft_parameter *parameter_at(size_t index);
// Notes that a sampler register reads the texture.
void parameter_is_read_by(size_t index, int sampler_register);
// Adds "parameters", "initial" and "texture_count".
void parameters_encode(cJSON *effect);

// What a sampler or a texture argument stands for in one call of a function.
typedef struct binding {
    const variable *parameter;
    const resource *value;
} binding;

const resource *resource_of(const node *value, const binding *bindings);

// A texture with its sampler, which together are one sampler to the host. Look-ups in Direct3D 9's spelling
// have no texture, and Load has no sampler.
typedef struct sampling {
    const resource *texture, *sampler;
} sampling;

size_t sampling_index(sampling pair);
sampling sampling_at(size_t index);
