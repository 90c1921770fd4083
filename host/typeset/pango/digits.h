// Sets labels whose numbers keep changing without asking Pango each time, which takes twenty times as long.
//
// The label with zeros for its digits is its pattern. A font chooses the glyphs around a digit alike for all
// digits, and kerns by pairs. So only the digits' own glyphs and the steps beside them differ from the pattern,
// and those are learnt from the first labels that Pango sets. Where Pango chooses other glyphs than the pattern
// has, nothing is learnt.
#pragma once

#include "typeset/pango/layout.h"

enum { MAX_LABEL_LENGTH = 1024 }; // in bytes

typedef struct digit_store {
    GHashTable *pairs;
    // The last label that was filled in.
    weft_text_layout layout;
    weft_text_line lines[MAX_LABEL_LENGTH + 1];
    weft_placed_glyph glyphs[MAX_LABEL_LENGTH];
} digit_store;

void digits_open(digit_store *store);
void digits_close(digit_store *store);

// Writes the text of a label's pattern. False if it has no digits to replace.
bool digits_to_zeros(const char *text, size_t length, char *zeroed);
// The layout of a text with this pattern, valid until the next call; NULL if more has to be learnt first.
const weft_text_layout *digits_fill_in(digit_store *store, const layout *pattern, const char *text);
// `exact` is how Pango sets the text.
void digits_learn(digit_store *store, layout *pattern, const layout *exact, const char *text, size_t length);
