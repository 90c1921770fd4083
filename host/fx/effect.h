// An effect file, translated: its parameters, its techniques, and a piece of GLSL for each shader.
#pragma once

#include <weft/shader.h>

typedef struct fx_sampler_use {
    size_t sampler;   // its index in the effect
    weft_shape shape; // the kind of look-up that the stage makes
} fx_sampler_use;

// One shader, as GLSL 4.50 without a #version line or `main`, for link.h to build programs from. Each name that
// it defines at file scope starts with `$`, which the linker replaces to keep stages apart. It defines
// `void $main()`, and uses these without declaring them:
//   vec4 $in_SEMANTIC, $out_SEMANTIC   for each of `inputs` and `outputs`
//   vec4 $pN[rows * elements]          the registers of each parameter N in `parameters`; never written
//   sampler2D $sK                      for each `sampler` K in `samplers`; or samplerCube or sampler3D
// Semantics are in capitals and end in their index. SV_Position is POSITION0 but as a pixel stage's input,
// where it is SV_POSITION0; SV_TargetN is COLORN, SV_Depth is DEPTH0, and SV_IsFrontFace is VFACE0 (1 or -1).
// The linker supplies VPOS0, SV_VERTEXID0 and SV_INSTANCEID0, and acts on PSIZE0 and SV_CLIPDISTANCEN. A
// POINTSCALE0 above 0 makes the size of a point so many times the height of the viewport.
typedef struct fx_stage {
    const char *glsl;
    const char *const *inputs, *const *outputs; // end in NULL
    const size_t *parameters;
    size_t parameter_count;
    const fx_sampler_use *samplers;
    size_t sampler_count;
    bool half_pixel; // a vertex stage that counts on Direct3D 9's pixel centres
} fx_stage;

// The translated file, or one with `error` set. An object. Takes as long as the translation does; any thread.
const weft_shader *fx_load(const char *path);

// The stages that a pass uses with the effect's current values. A stage that the pass lacks is NULL.
const fx_stage *fx_vertex_stage(const weft_effect *effect, size_t pass);
const fx_stage *fx_pixel_stage(const weft_effect *effect, size_t pass);
// Overwrites only the states that the pass sets.
void fx_apply_states(const weft_effect *effect, size_t pass, weft_render_state *state);
// Overwrites the width and the height, each only if the pass sets it.
void fx_pass_size(const weft_effect *effect, size_t pass, int *width, int *height);
// Gives the texture that a sampler reads in a pass. Sets `*states` if the file gives the sampler any filter or
// address state, and else leaves it as it is.
const weft_texture *fx_sampler(const weft_effect *effect, size_t pass, size_t sampler, weft_sampler *states);

// What has to be done to a texture's texels before a sampler filters them.
typedef struct fx_conversion {
    bool linearize;   // from sRGB
    bool premultiply; // by alpha
} fx_conversion;

fx_conversion fx_sampler_conversion(const weft_effect *effect, size_t pass, size_t sampler);
// "file:line:column: cause" if the pass sets a state that weft cannot honour, else NULL.
const char *fx_pass_problem(const weft_effect *effect, size_t pass);
