// Builds the GLSL of a whole program from stages: matches their semantics, feeds them their parameters, and
// does what Direct3D 9 did around them.
#pragma once

#include "fx/effect.h"
#include "gfx/tiles.h"

enum { LINK_STAGES = 4, LINK_FIRST_PIXEL_STAGE = 2, LINK_MAX_FIELDS = 64 };

// All that a program depends on. Zero it before filling it in, as recipes are compared by their bytes.
typedef struct link_key {
    // Two vertex stages, then two pixel stages; any may be NULL. With no vertex stage, a quad covers the
    // target.
    const fx_stage *stages[LINK_STAGES];
    const weft_shader *shaders[LINK_STAGES];
    bool uses_fields[LINK_STAGES];
    uint8_t wrapped[8]; // see weft_render_state
    bool points, point_sprites, flat_colors, srgb_write;
    uint8_t alpha_comparison; // 0: no test
    bool is_flat, is_ordered; // see weft_draw
    uint32_t record_words[WEFT_MAX_PARTS], field_count;
    weft_field fields[LINK_MAX_FIELDS];
} link_key;

// The uniform block is a draw_header, then the registers of each stage's parameters, stage by stage. Texture
// units are assigned to the stages' samplers in the same order.
typedef struct link_result {
    char *vertex_source, *pixel_source;
    const char *attributes[WEFT_MAX_ATTRIBUTES + 1]; // semantics by location, ending in NULL
    unsigned targets;                                // a bit for each that the pixel shader writes
    bool covers_target;                              // see draw_call
} link_result;

// The caller frees the sources.
link_result fx_link(const link_key *key);
// The GLSL of one of the programs that draw the same in tiles, for the caller to free; NULL if the stages need
// the rasteriser. It has the same uniform block and texture units.
char *fx_link_tiles(const link_key *key, const tile_style *style, tile_step step);
