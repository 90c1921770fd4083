// Measuring and painting text.
#pragma once

#include "ui/paint.h"

typedef struct font {
    float size;
    bool strong;
} font;

typedef enum alignment { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } alignment;

static inline float line_height(font font) {
    return font.size * 1.45F;
}

// Reads one character and steps past it. A byte that is not UTF-8 reads as the replacement character.
unsigned next_character(const char **text);
// Of the first line.
float label_width(font font, const char *text);

// The first line, in the middle of the box's height, and ending in an ellipsis if it does not fit.
void label(rect box, font font, alignment alignment, weft_color color, const char *text);
// The same from the left; takes its width, and a gap, off the box.
void label_run(rect *box, font font, weft_color color, const char *text);
// All lines from the top left of the box, broken between words to fit its width. Gives the size that they take;
// with a clear colour, it only measures. Unless the width is infinite, right-to-left lines start at the right.
point paragraph(rect box, font font, weft_color color, const char *text);
