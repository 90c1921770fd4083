// A fixed set of fonts for tests, and what HarfBuzz makes of a text in them.
#pragma once

#include <stddef.h>

// As enter_sandbox, and from then on only the regular fonts of the families that `dev` installs are seen. They
// are in the sandbox as fonts/FAMILY.ttf.
int enter_sandbox_with_fonts(void **state);

enum { MAX_SHAPED_GLYPHS = 256 };

// In ems.
typedef struct shaped_text {
    double width, line_height;
    size_t glyph_count;
    struct {
        unsigned id;
        double x;
    } glyphs[MAX_SHAPED_GLYPHS];
} shaped_text;

// The text must be in one script.
shaped_text shape_text(const char *family, const char *text);

typedef struct script_sample {
    const char *family; // the only one of those fonts that has all of it, but for Latin
    const char *text;
} script_sample;

enum { SCRIPT_SAMPLE_COUNT = 6 };
// Latin, Arabic, Hebrew, Hindi, Chinese and emoji.
extern const script_sample script_samples[SCRIPT_SAMPLE_COUNT];
