#include "ui/label.h"

#include "base/text.h"
#include "ui/glyphs.h"

#include <stdlib.h>
#include <string.h>

enum { REPLACEMENT = 0xFFFD, MAX_LABEL_LENGTH = 1000, WIDTH_STEPS_IN_EM = 16 };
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

// The width to lay text out in, in ems. Half a point is added, as a box that was measured for its text may be
// off by rounding. It is rounded up to a step, so that such errors do not give each frame a new width and a new
// layout.
static float layout_width(float width, font font) {
    return ceilf((width + 0.5F) / font.size * WIDTH_STEPS_IN_EM) / WIDTH_STEPS_IN_EM;
}

// The length of the first line in bytes, cut off at more than any label can show.
static size_t label_length(const char *text) {
    const char *end = text;
    while (*end && *end != '\n' && end - text < MAX_LABEL_LENGTH)
        end++;
    return end - text;
}

float label_width(font font, const char *text) {
    return glyphs_lay_out(font.strong, text, label_length(text), WEFT_SINGLE_LINE, INFINITY)->width * font.size;
}

static bool is_line_visible(float middle, font font, weft_color color) {
    rect limits = paint_clip_rect();
    return is_painting() && color.a > 0 && middle + font.size >= limits.y &&
           middle - font.size <= rect_bottom(limits);
}

static void paint_text_line(float x, float middle, font font, weft_color color, const weft_text_line *line) {
    float scale = paint_scale(), pixels = font.size * scale, right = rect_right(paint_clip_rect()) * scale;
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
    float middle = rect_middle(box).y, room = layout_width(box.width, font);
    if (!*text || !is_line_visible(middle, font, color))
        return;
    const weft_text_line *line = fit_label(font, text, room);
    static const float space_before[] = {[ALIGN_LEFT] = 0, [ALIGN_CENTER] = 0.5F, [ALIGN_RIGHT] = 1};
    float x = box.x + (box.width - line->width * font.size) * space_before[alignment];
    if (line->width <= room)
        paint_text_line(x, middle, font, color, line);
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
        glyphs_lay_out(font.strong, text, length, WEFT_WRAP_ANYWHERE, layout_width(box.width, font));
    for (size_t i = 0; i < layout->line_count; i++) {
        const weft_text_line *line = &layout->lines[i];
        float middle = box.y + ((float)i + 0.5F) * line_height(font);
        float x =
            line->is_right_to_left && isfinite(box.width) ? rect_right(box) - line->width * font.size : box.x;
        if (is_line_visible(middle, font, color))
            paint_text_line(x, middle, font, color, line);
    }
    return (point){layout->width * font.size, (float)layout->line_count * line_height(font)};
}
