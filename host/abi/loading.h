// The ability WEFT_LOADING: which nodes skip what is not ready, and what they show meanwhile.
#pragma once

#include "abi/services.h"

#include <weft/loading.h>

extern const weft_loading host_loading;

bool loading_can_skip(weft_node *node);
// The node has had to skip something, and runs again in the next frame.
void loading_retry(weft_node *node);

// Whether a layer's draw is within `draw_ready_layers`, and so may be left out.
bool loading_skips_draws(void);
// Records whether such a draw was made or skipped.
void loading_note_draw(weft_node *layer, bool is_drawn);

// Keeps the pictures of a graph node that is about to be removed, so that its replacement can show them while
// it loads.
void loading_keep_pictures(services *services, instance *instance);
// Releases those pictures.
void loading_drop_pictures(services *services, instance *instance);
// At the end of a frame: releases the pictures of the nodes that have skipped nothing, and frees the programs
// of effects that have been reloaded.
void loading_trim(services *services);
