#include "ui/label.h"

#include "base/text.h"
#include "ui/glyphs.h"

#include <stdlib.h>
#include <string.h>

enum { REPLACEMENT = 0xFFFD, LONGEST_LABEL = 1000, WIDTH_STEPS_IN_EM = 16 };
// From the middle of a line down to its baseline, as a share of the type size.
#define BASELINE 0.36F

unsigned next_character(const char **text) {
    const unsigned char *bytes = (const unsigned char *)*text;
    size_t size = bytes[0] < 0x80 ? 1 : text_character_size(*text, strnlen(*text, 4));
    *text += size ? size : 1;
    unsigned character = size > 1 ? bytes[0] & 0x7F >> size : bytes[0];
    for (size_t i = 1; i < size; i++)
        character = character << 6 | (bytes[i] & 0x3F);
    return size ? character : REPLACEMENT;
}

// In ems. A box that was measured for its text may be off by rounding. The steps keep such rounding from
// making each frame's width a new one, for which the text would be set anew.
static float room_in(float width, font font) {
    return ceilf((width + 0.5F) / font.size * WIDTH_STEPS_IN_EM) / WIDTH_STEPS_IN_EM;
}

// Of the first line, or of more of it than any label has room for.
static size_t label_length(const char *text) {
    const char *end = text;
    while (*end && *end != '\n' && end - text < LONGEST_LABEL)
        end++;
    return end - text;
}

float label_width(font font, const char *text) {
    return glyphs_lay_out(font.strong, text, label_length(text), WEFT_SINGLE_LINE, INFINITY)->width * font.size;
}

static bool line_shows(float middle, font font, weft_color color) {
    rect limits = paint_limits();
    return is_painting() && color.a > 0 && middle + font.size >= limits.y &&
           middle - font.size <= rect_bottom(limits);
}

static void paint_text_line(float x, float middle, font font, weft_color color, const weft_text_line *line) {
    float scale = paint_scale(), pixels = font.size * scale, right = rect_right(paint_limits()) * scale;
    float baseline = roundf((middle + font.size * BASELINE) * scale);
    for (size_t i = 0; i < line->glyph_count; i++) {
        const weft_placed_glyph *placed = &line->glyphs[i];
        point pen = {x * scale + placed->x * pixels, baseline - rintf(placed->y * pixels)};
        if (pen.x > right + pixels)
            return;
        paint_glyph(pen, placed->glyph, pixels, color);
    }
}

static const weft_text_line *fit_label(font font, const char *text, float room) {
    size_t length = label_length(text);
    if (!text[length])
        return glyphs_lay_out(font.strong, text, length, WEFT_ELLIPSIZE, room)->lines;
    char *start = text_format("%.*s\u2026", (int)length, text);
    const weft_text_layout *layout = glyphs_lay_out(font.strong, start, strlen(start), WEFT_ELLIPSIZE, room);
    free(start);
    return layout->lines;
}

void label(rect box, font font, alignment alignment, weft_color color, const char *text) {
    float middle = rect_middle(box).y, room = room_in(box.width, font);
    if (!*text || !line_shows(middle, font, color))
        return;
    const weft_text_line *line = fit_label(font, text, room);
    if (line->width <= room)
        paint_text_line(box.x + (box.width - line->width * font.size) * (float)alignment / 2, middle, font,
                        color, line);
}

void label_run(rect *box, font font, weft_color color, const char *text) {
    label(*box, font, ALIGN_LEFT, color, text);
    cut_left(box, fminf(label_width(font, text) + font.size * 0.45F, box->width));
}

point paragraph(rect box, font font, weft_color color, const char *text) {
    size_t length = strlen(text);
    if (length && text[length - 1] == '\n')
        length--;
    const weft_text_layout *layout =
        glyphs_lay_out(font.strong, text, length, WEFT_WRAP_ANYWHERE, room_in(box.width, font));
    for (size_t i = 0; i < layout->line_count; i++) {
        const weft_text_line *line = &layout->lines[i];
        float middle = box.y + ((float)i + 0.5F) * line_height(font);
        float x =
            line->is_right_to_left && isfinite(box.width) ? rect_right(box) - line->width * font.size : box.x;
        if (line_shows(middle, font, color))
            paint_text_line(x, middle, font, color, line);
    }
    return (point){layout->width * font.size, (float)layout->line_count * line_height(font)};
}
