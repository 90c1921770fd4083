// Copies of textures for shaders that want other texels than a texture holds. Converting in the shader would
// come too late, as the sampler has mixed neighbouring texels by then.
#pragma once

#include <weft/gfx.h>

// The texture as a draw of the current pass is to sample it: with sRGB turned into linear light, with its
// colours multiplied by alpha, or both. That may be the texture itself, and is valid until the frame ends. A
// clear texel is premultiplied as if its alpha were 1/2048, so that a shader can still tell its colour. False
// if there is no memory for the copy.
bool texture_convert(const weft_texture **texture, bool linearize, bool premultiply);
