// Image files as textures. Nodes share them; while a patch plays, they are decoded in the background, and again
// when their files change.
#pragma once

#include "abi/services.h"

// See weft_gfx.
const weft_texture *images_get(weft_node *node, size_t pin, const char *path);
const weft_texture *images_get_data(weft_node *node, size_t pin, const char *path);
bool images_are_ready(weft_node *node, const char *path);
bool images_data_is_ready(weft_node *node, const char *path);

// The node no longer needs those that it asked for.
void images_release(instance *instance);
// At the end of a frame: frees those that nobody has asked for again.
void images_trim(void);
// The same, after waiting for all that are being decoded.
void images_finish(void);
