// Lending a texture to another thread.
#pragma once

#include <weft/gfx.h>

// A new object that stands for the texture as it is now, and that one other thread may draw with and release.
// It has mipmaps only if those are asked for. NULL for NULL.
const weft_texture *texture_lend(const weft_texture *texture, bool mipmaps);
// On that thread, before drawing with it: has the GPU finish the lender's drawing first.
void texture_borrow(const weft_texture *lent);
