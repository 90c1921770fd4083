// Fonts, and text set in them: the ability WEFT_TEXT. It kerns and joins letters, orders right-to-left runs,
// breaks lines, and takes from other fonts what the chosen one lacks.
//
// The host loads its text libraries when the ability is first asked for, so ask when you have text to set, and
// not in `load`. Lengths are in ems, which is to say as shares of the type size, with y up.
#ifndef WEFT_TEXT_H
#define WEFT_TEXT_H

#include <string.h>
#include <strings.h>
#include <weft/weft.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEFT_TEXT "weft.text"

// The bytes of a text beyond this many are left out.
#define WEFT_MAX_TEXT ((size_t)1 << 18)

#define WEFT_FONT_ENDINGS ".ttf", ".otf", ".ttc", ".otc"

// Whether the text on a WEFT_FONT pin names a file, and not a family.
static inline bool weft_is_font_file(const char *name) {
    static const char *const endings[] = {WEFT_FONT_ENDINGS};
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < sizeof endings / sizeof *endings; i++)
        if (strcasecmp(ending, endings[i]) == 0)
            return true;
    return strpbrk(name, "/\\") != NULL;
}

// Owns fonts and glyphs, which last until it is closed. Each may be used on one thread at a time, and
// different ones on different threads at once.
typedef struct weft_typesetter weft_typesetter;

typedef struct weft_font {
    size_t index;          // counts the fonts of its typesetter from 0
    const char *family;    // that is really used
    bool is_substitute;    // for a family that is absent, and that no font with the same widths stands in for
    float ascent, descent; // from the baseline to the top and the bottom of a line; both positive
} weft_font;

// One shape of one font: a letter, a mark, a ligature or an emoji.
typedef struct weft_glyph {
    size_t index;    // counts the glyphs of its typesetter from 0
    bool is_colored; // has colours of its own, and no distance field
} weft_glyph;

// Fixed.
typedef struct weft_placed_glyph {
    const weft_glyph *glyph;
    float x, y; // from the left end of its line's baseline
} weft_placed_glyph;

// Fixed.
typedef struct weft_text_line {
    const weft_placed_glyph *glyphs; // from left to right
    size_t glyph_count;
    float width;
    bool is_right_to_left; // its paragraph starts on the right
} weft_text_line;

typedef struct weft_text_layout {
    const weft_text_line *lines;
    size_t line_count; // at least 1
    size_t glyph_count;
    float width; // of the widest line
} weft_text_layout;

// What becomes of a line that is wider than the room for it.
typedef enum weft_text_fit {
    WEFT_SINGLE_LINE,   // nothing, and even a line break is only a space
    WEFT_WRAP_WORDS,    // it is broken between words, and a word that is too wide stays whole
    WEFT_WRAP_ANYWHERE, // the same, but such a word is broken too
    WEFT_ELLIPSIZE,     // it ends in an ellipsis
} weft_text_fit;

// The place of one character, for editing. Fixed.
typedef struct weft_caret {
    size_t line;
    float start, end;      // its edges in the order of reading; a caret before it stands at `start`
    bool is_stop;          // a caret may stand before it, which it may not before an accent
    bool erases_one;       // Backspace from there erases one character, and not all back to the last stop
    bool is_right_to_left; // as its line
} weft_caret;

// In pixels. One block of memory, for the caller to `free`.
typedef struct weft_glyph_image {
    int left, top; // from the glyph's origin
    int width, height;
    uint8_t (*colors)[4]; // from `image`: rows from the top, with straight alpha; white unless it is coloured
    float *distances;     // from `distance_field`: to the outline, positive inside
} weft_glyph_image;

// How far a distance field reaches, in pixels. Its image has a margin this wide.
#define WEFT_GLYPH_REACH 8

typedef struct weft_text {
    size_t size;

    // `features` turns OpenType features on or off for all its text, as in "tnum, -calt"; it may be NULL.
    weft_typesetter *(*open)(const char *features);
    void (*close)(weft_typesetter *typesetter);

    // The names of the installed families in alphabetical order, ending in NULL.
    const char *const *(*families)(weft_typesetter *typesetter);
    // The installed font that comes nearest; NULL if there is none at all. `family` may list several, with
    // commas between them. A weight of 400 is regular, and 700 is bold.
    const weft_font *(*font)(weft_typesetter *typesetter, const char *family, int weight, bool italic);
    // The same among the fonts in a TrueType or OpenType file. If it gives NULL, `cause` says why.
    const weft_font *(*font_file)(weft_typesetter *typesetter, const char *path, int weight, bool italic,
                                  const char **cause);

    // Sets `length` bytes of UTF-8 in lines of at most `width`, which may be infinite. The result is good until
    // the typesetter's next `lay_out`. A text that was set lately, also with other digits, takes little time.
    const weft_text_layout *(*lay_out)(const weft_font *font, const char *text, size_t length,
                                       weft_text_fit fit, float width);
    // For a text in lines of any width: one for each character and one for the end, for the caller to `free`.
    weft_caret *(*carets)(const weft_font *font, const char *text, size_t length, size_t *count);

    // These two take the pixels in an em, and give NULL for a glyph that leaves no mark. `shift` moves the
    // glyph to the right by a part of a pixel.
    weft_glyph_image *(*image)(const weft_glyph *glyph, float size, float shift);
    weft_glyph_image *(*distance_field)(const weft_glyph *glyph, float size);
} weft_text;

#ifdef __cplusplus
}
#endif
#endif
