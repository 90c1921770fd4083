// The common kinds of image, through stb_image. Reads no file; any thread. A size is at most INT_MAX.
#pragma once

#include "gfx/image.h"

// Whether it is a PNG, JPEG, GIF, BMP, TGA, HDR or PNM, and of a variety that stb_image gets right.
bool stb_reads_well(const uint8_t *bytes, size_t size);
// Fills in the description and the pixels, upright and in sRGB. Gives NULL, or the cause of its failure.
const char *stb_decode(const uint8_t *bytes, size_t size, int longest_edge, image *image);
