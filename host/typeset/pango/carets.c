#include "typeset/pango/carets.h"

#include "typeset/pango/paragraphs.h"

// `carets` are those of the run's characters, and `left` is where the run starts. Gives where it ends.
static float place_run(PangoGlyphItem *run, const char *text, float left, weft_caret *carets) {
    int *widths = g_new(int, run->item->num_chars);
    pango_glyph_item_get_logical_widths(run, text, widths);
    float right = left + (float)pango_glyph_string_get_width(run->glyphs) / UNITS_IN_EM;
    bool runs_leftwards = run->item->analysis.level % 2;
    float x = runs_leftwards ? right : left;
    for (int i = 0; i < run->item->num_chars; i++) {
        carets[i].start = x;
        x += (float)(runs_leftwards ? -widths[i] : widths[i]) / UNITS_IN_EM;
        carets[i].end = x;
    }
    g_free(widths);
    return right;
}

// Gives the number of characters in the line. The caret after those stands where the last one ends.
static size_t place_line(const PangoLayoutLine *line, const char *text, weft_caret *carets) {
    const char *start = text + line->start_index;
    float left = 0;
    for (const GSList *next = line->runs; next; next = next->next) {
        PangoGlyphItem *run = next->data;
        left = place_run(run, text, left, carets + g_utf8_pointer_to_offset(start, text + run->item->offset));
    }
    size_t count = g_utf8_strlen(start, line->length);
    if (count)
        carets[count].start = carets[count].end = carets[count - 1].end;
    return count;
}

// Fills in one for each character and one for the end, and counts the lines on. Gives the number of characters.
static size_t place_paragraph(PangoLayout *pango, size_t *line_index, weft_caret *carets) {
    const PangoLogAttr *attributes = pango_layout_get_log_attrs_readonly(pango, NULL);
    const char *text = pango_layout_get_text(pango), *line_start = text;
    size_t first = 0;
    for (const GSList *next = pango_layout_get_lines_readonly(pango); next; next = next->next, ++*line_index) {
        const PangoLayoutLine *line = next->data;
        first += g_utf8_pointer_to_offset(line_start, text + line->start_index);
        line_start = text + line->start_index;
        size_t last = first + place_line(line, text, carets + first);
        for (size_t i = first; i <= last; i++) {
            carets[i].line = *line_index;
            carets[i].is_stop = attributes[i].is_cursor_position;
            carets[i].erases_one = i > 0 && attributes[i].backspace_deletes_character;
            carets[i].is_right_to_left = line->resolved_dir == PANGO_DIRECTION_RTL;
        }
    }
    return pango_layout_get_character_count(pango);
}

weft_caret *carets_find(const weft_font *public, const char *text, size_t length, size_t *count) {
    paragraphs all = paragraphs_open(
        &(layout_request){(const font *)public, text, MIN(length, WEFT_MAX_TEXT), WEFT_WRAP_WORDS, INFINITY});
    *count = g_utf8_strlen(all.text, -1) + 1;
    weft_caret *carets = g_new0(weft_caret, *count), *next = carets;
    size_t line_index = 0;
    while (paragraphs_next(&all)) {
        next += place_paragraph(all.pango, &line_index, next);
        next += g_utf8_strlen(all.text + all.end, all.next - all.end);
    }
    paragraphs_close(&all);
    return carets;
}
