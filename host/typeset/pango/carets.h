// Where the characters of a text lie, for editing it.
#pragma once

#include <weft/text.h>

// As `carets` in weft/text.h.
weft_caret *carets_find(const weft_font *public, const char *text, size_t length, size_t *count);
