// The distance from each texel of a letter's picture to its outline.
#pragma once

#include <ft2build.h>
#include FT_OUTLINE_H

// In texels, with y up from the letter's origin.
typedef struct frame {
    int left, top, width, height;
} frame;

// Around the outline, with a margin of WEFT_GLYPH_REACH.
frame frame_outline(const FT_Outline *outline);
// Row by row from the top, and positive inside. Greater distances than WEFT_GLYPH_REACH count as that.
void measure_distances(FT_Outline *outline, frame frame, float *distances);
