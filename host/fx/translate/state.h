// Direct3D 9's states: their names and values, and what they set in weft.
#pragma once

#include "tree.h"

typedef enum state_type {
    STATE_INTEGER, // also a boolean or a named constant
    STATE_FLOAT,
    STATE_COLOR, // four numbers, or one that packs alpha, red, green and blue
    STATE_VECTOR,
    STATE_MATRIX,
    STATE_TEXTURE,
    STATE_SAMPLER,
    STATE_SHADER,
    STATE_ANY, // has no effect, so its value is not read
} state_type;

typedef enum state_group {
    GROUP_RENDER,  // sets a field of weft_render_state
    GROUP_SAMPLER, // belongs to a sampler
    GROUP_FIXED,   // steers the fixed functions
    GROUP_INDEXED, // the same, for one light or texture stage
    GROUP_OTHER,
} state_group;

// How a value becomes a field.
typedef enum state_mapping {
    MAP_NONE,
    MAP_CONSTANT, // as it is, if it is one of the constants
    MAP_FACTOR,   // the same, for a blend factor
    MAP_FILTER,
    MAP_ON,
    MAP_OFF,
    MAP_FLAT,
    MAP_BYTE,
    MAP_MASKED_CHANNELS,
    MAP_MASKED_BITS,
    MAP_FRACTION, // of 255
    MAP_FLOAT,
    MAP_COLOR,
} state_mapping;

typedef struct state_kind {
    const char *name;
    state_type type;
    state_group group;
    const char *constants; // "NAME=1 NEXT ", counting on from the last number or from 0
    state_mapping mapping;
    size_t offset;       // of its field
    const char *initial; // for the fixed functions, in HLSL
    // For a state that weft does not support: the reason, and the range of values that are harmless.
    const char *unsupported;
    double min_harmless, max_harmless;
} state_kind;

// ---- state_kind.c

const state_kind *state_kind_named(location at, const char *name);
// All kinds in turn, then NULL.
const state_kind *state_kind_at(size_t index);
bool state_kind_find_constant(const state_kind *kind, const char *constant, double *number);
const char *state_kind_hint(const state_kind *kind, const char *constant);
double state_kind_highest(const state_kind *kind);

// ---- state.c

// The value in the state's own type.
node *state_value(const state_kind *kind, node *value);
// The last assignment to it, or NULL.
const state *state_find(const state *states, const char *name, unsigned index);
// Its value, or NULL.
node *state_value_of(const state *states, const char *name, unsigned index);
// Of a sampler variable, or of a sampler_state that is written in place.
const state *sampler_states_of(const node *sampler);
// "file:line:column: cause" for the first that weft cannot honour, or NULL.
const char *states_problem(const state *states);
// Lists of fx_setting. They add the parameters that they read to the set.
cJSON *render_states_encode(const state *states, size_t **parameters);
cJSON *sampler_states_encode(const state *states, size_t **parameters);
