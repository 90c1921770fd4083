// Where the caret can stand in a text that is being edited. Indexes count characters, and lengths are in ems.
#pragma once

#include <weft/text.h>

typedef struct carets {
    weft_caret *all;
    size_t count; // one more than the characters
} carets;

// An index beyond the text gives its end.
const weft_caret *caret_at(carets carets, int index);
// The next place in the order of reading (`step` is 1) or against it (-1). A letter and its accents, or the
// parts of an emoji, are passed as one.
int caret_step(carets carets, int index, int step);
// Where a click at `x` on a line puts it.
int caret_nearest(carets carets, size_t line, float x);
