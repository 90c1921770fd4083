// The ability WEFT_LOADING: which nodes go without what is not ready, and what they show meanwhile.
#pragma once

#include "abi/services.h"

#include <weft/loading.h>

extern const weft_loading host_loading;

bool loading_can_skip(weft_node *node);
// The node has had to skip something, and runs again in the next frame.
void loading_retry(weft_node *node);

// Whether a layer's draw is within `draw_ready_layers`, and so may be left out.
bool loading_skips_draws(void);
// Tells whether such a draw has been made.
void loading_note_draw(weft_node *layer, bool is_drawn);

// The instance's graph node is about to go, and another may take its place.
void loading_keep_pictures(services *services, instance *instance);
// Lets go of those again.
void loading_drop_pictures(services *services, instance *instance);
// At the end of a frame: does so for the nodes that have had all that they need, and frees the programs of
// effects that have been reloaded.
void loading_trim(services *services);
