#include "typeset/pango/carets.h"

#include "typeset/pango/layout.h"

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

weft_caret *carets_find(const weft_font *public, const char *text, size_t length, size_t *count) {
    PangoLayout *pango = layout_in_pango(
        &(layout_request){(const font *)public, text, MIN(length, WEFT_MAX_TEXT), WEFT_WRAP_WORDS, INFINITY});
    int attribute_count;
    const PangoLogAttr *attributes = pango_layout_get_log_attrs_readonly(pango, &attribute_count);
    *count = attribute_count;
    weft_caret *carets = g_new0(weft_caret, *count);

    const char *set_text = pango_layout_get_text(pango), *line_start = set_text;
    size_t first = 0, line_index = 0;
    for (const GSList *next = pango_layout_get_lines_readonly(pango); next; next = next->next, line_index++) {
        const PangoLayoutLine *line = next->data;
        first += g_utf8_pointer_to_offset(line_start, set_text + line->start_index);
        line_start = set_text + line->start_index;
        size_t last = first + place_line(line, set_text, carets + first);
        for (size_t i = first; i <= last; i++) {
            carets[i].line = line_index;
            carets[i].is_stop = attributes[i].is_cursor_position;
            carets[i].erases_one = attributes[i].backspace_deletes_character;
            carets[i].is_right_to_left = line->resolved_dir == PANGO_DIRECTION_RTL;
        }
    }
    return carets;
}
