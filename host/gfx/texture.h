// Textures. They are objects; when the last reference goes, their storage waits in a pool for the next.
#pragma once

#include <weft/gfx.h>

// The longest edge of a flat texture.
int texture_limit(void);
size_t texture_pixel_size(weft_format format);

// `pixels` is tightly packed; NULL leaves the contents open.
const weft_texture *texture_new(const weft_texture *description, const void *pixels);
// The same for a flat picture with clear parts: filtering it will not darken the edges of what shows.
const weft_texture *texture_new_cutout(const weft_texture *description, const void *pixels);
// Replaces a part of level 0 of a flat texture.
void texture_update(const weft_texture *texture, int x, int y, int width, int height, const void *pixels);
// Gives level 0 in any format. Waits for the GPU.
void texture_read(const weft_texture *texture, weft_format format, void *pixels);
