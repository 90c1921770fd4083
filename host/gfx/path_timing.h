// Chooses between the rasteriser and tiles, by timing both on the quads that are being drawn anyway.
// WEFT_SPRITES=raster or WEFT_SPRITES=tiles in the environment fixes the result; WEFT_SPRITES=race has
// them timed even where weft would keep to the rasteriser.
#pragma once

#include "gfx/tiles.h"

// Whether to consider tiles for a call.
bool path_timing_applies(const draw_call *call, bool may_time);
// Draws a call that tiles can draw. From frame to frame, a call is identified by its owner and by its position
// among that owner's calls.
bool path_timing_draw(const void *owner, const draw_call *call, const tile_program *program);
