// Flat quads drawn by compute shaders in place of the rasteriser: the target is cut into tiles, and each tile
// blends its quads in order. See fx/tiles.glsl for how.
#pragma once

#include "gfx/draw.h"

enum {
    TILE_EDGE = 16,
    TILE_THREADS = TILE_EDGE * TILE_EDGE,
};

// The locations of the programs' uniforms.
enum { TILE_VIEWPORT, TILE_AREA, TILE_MASK_WORDS, TILE_BLEND_CONSTANT };

// What the programs depend on besides their stages. Compared by its bytes.
typedef struct tile_style {
    blending blending;
    uint8_t masked_channels, format;
    bool needs_gradients; // a texture is filtered by how much it is scaled
} tile_style;

// False if only the rasteriser can draw this call in the current pass.
bool tiles_can_draw(const draw_call *call, tile_style *style);

typedef enum tile_step { TILE_BIN, TILE_BLEND, TILE_STEPS } tile_step;

typedef struct tile_program {
    tile_style style;
    unsigned steps[TILE_STEPS];
    bool works; // all steps have been linked
} tile_program;

// False if the driver refuses it.
bool tile_program_link(tile_program *program, tile_step step, const char *source);
void tile_program_free(tile_program *program);

bool tiles_draw(const draw_call *call, const tile_program *program);
