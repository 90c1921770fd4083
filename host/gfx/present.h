// Showing a texture in a window.
#pragma once

#include <weft/gfx.h>

// Draws into the window of the current context: the texture over black, in the middle and as large as fits.
// With NULL, all is black.
void present(const weft_texture *texture, int width, int height);
void present_close(void);
