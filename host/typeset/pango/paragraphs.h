// Has Pango set a text one paragraph at a time, as its time grows with the square of their number.
#pragma once

#include "typeset/pango/fonts.h"

#include <math.h>

typedef struct layout_request {
    const font *font;
    const char *text;
    size_t length;
    weft_text_fit fit;
    float width;
} layout_request;

typedef struct paragraphs {
    char *text;         // as Pango is given it: valid UTF-8, with spaces for what it would show as boxes
    PangoLayout *pango; // the font's own, with the current paragraph in it
    int start, end;     // of that in the text, without its line break
    int next;           // after that line break
    int length;
    bool has_ended;
} paragraphs;

paragraphs paragraphs_open(const layout_request *request);
// Goes to the first or the next; false after the last. Even an empty text has one.
bool paragraphs_next(paragraphs *paragraphs);
void paragraphs_close(paragraphs *paragraphs);
