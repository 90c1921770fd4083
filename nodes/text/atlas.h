// One texture for many small pictures, which grows downwards as they are added.
#pragma once

#include <weft/gfx.h>

enum { ATLAS_WIDTH = 2048 };

// Starts as zeros, but for `mipmaps`.
typedef struct atlas {
    bool mipmaps;
    uint8_t (*texels)[ATLAS_WIDTH][4];
    int height;
    int shelf_top, shelf_height, shelf_width; // of the row that is being filled
    const weft_texture *texture;
    bool is_stale; // the texture lacks something
} atlas;

// Finds a place whose texels are zeros, for the caller to fill. False if the atlas is full.
bool atlas_reserve(atlas *atlas, int width, int height, int *left, int *top);
// With all that has been added; NULL if the node has failed.
const weft_texture *atlas_texture(weft_node *node, atlas *atlas);
// For a background job: a new texture if the atlas's own is stale, else NULL.
const weft_texture *atlas_upload(const atlas *atlas);
// Takes the reference to such a texture over. Does nothing for NULL.
void atlas_replace_texture(atlas *atlas, const weft_texture *texture);
void atlas_free(atlas *atlas);
