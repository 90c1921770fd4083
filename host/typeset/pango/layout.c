#include "typeset/pango/layout.h"

static bool is_line_break(const char *text) {
    GUnicodeType type = g_unichar_type(g_utf8_get_char(text));
    return *text == '\n' || g_str_has_prefix(text, "\r\n") || type == G_UNICODE_LINE_SEPARATOR ||
           type == G_UNICODE_PARAGRAPH_SEPARATOR;
}

// Valid UTF-8, with spaces for the control characters that Pango would show as boxes.
static char *printable(const layout_request *request) {
    g_autofree char *valid = g_utf8_make_valid(request->text, (gssize)request->length);
    GString *text = g_string_sized_new(request->length);
    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        bool is_kept = is_line_break(next) ? request->fit != WEFT_SINGLE_LINE
                                           : character == '\t' || !g_unichar_iscntrl(character);
        if (is_kept || character != '\r')
            g_string_append_unichar(text, is_kept ? character : ' ');
    }
    return g_string_free(text, false);
}

PangoLayout *layout_in_pango(const layout_request *request) {
    PangoLayout *pango = request->font->layout;
    g_autofree char *text = printable(request);
    pango_layout_set_text(pango, text, -1);
    float width = fmaxf(request->width, 0) * UNITS_IN_EM;
    pango_layout_set_width(pango, width < (float)(INT_MAX / 2) ? (int)width : -1);
    pango_layout_set_ellipsize(pango,
                               request->fit == WEFT_ELLIPSIZE ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
    pango_layout_set_wrap(pango, request->fit == WEFT_WRAP_ANYWHERE ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_WORD);
    // A hyphen in a broken path or name would read as a part of it.
    g_autoptr(PangoAttrList) attributes = NULL;
    if (request->fit == WEFT_WRAP_ANYWHERE) {
        attributes = pango_attr_list_new();
        pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(false));
    }
    pango_layout_set_attributes(pango, attributes);
    return pango;
}

// Some of them may be empty.
static size_t count_glyphs(const GSList *lines) {
    size_t count = 0;
    for (; lines; lines = lines->next)
        for (const GSList *run = ((PangoLayoutLine *)lines->data)->runs; run; run = run->next)
            count += ((PangoGlyphItem *)run->data)->glyphs->num_glyphs;
    return count;
}

// `pen` is in Pango's units.
static void add_run(layout *layout, const PangoGlyphItem *run, glyph_store *glyphs, double *pen) {
    PangoFont *font = run->item->analysis.font;
    face *face = font ? glyphs_face(glyphs, font) : NULL;
    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
        if (face && info->glyph != PANGO_GLYPH_EMPTY) {
            size_t index = layout->public.glyph_count++;
            layout->glyphs[index] = (weft_placed_glyph){face_glyph(face, info->glyph),
                                                        (float)(*pen + info->geometry.x_offset) / UNITS_IN_EM,
                                                        (float)-info->geometry.y_offset / UNITS_IN_EM};
            layout->offsets[index] = run->item->offset + run->glyphs->log_clusters[i];
        }
        *pen += info->geometry.width;
    }
}

static weft_text_line add_line(layout *layout, const PangoLayoutLine *line, glyph_store *glyphs) {
    size_t first = layout->public.glyph_count;
    double pen = 0;
    for (const GSList *run = line->runs; run; run = run->next)
        add_run(layout, run->data, glyphs, &pen);
    return (weft_text_line){layout->glyphs + first, layout->public.glyph_count - first,
                            (float)pen / UNITS_IN_EM, line->resolved_dir == PANGO_DIRECTION_RTL};
}

layout *layout_new(const layout_request *request, glyph_store *glyphs) {
    PangoLayout *pango = layout_in_pango(request);
    GSList *pango_lines = pango_layout_get_lines_readonly(pango);
    size_t room = MAX(count_glyphs(pango_lines), 1);
    weft_text_line *lines = g_new(weft_text_line, g_slist_length(pango_lines));
    layout *layout = g_new(struct layout, 1);
    *layout = (struct layout){{lines}, g_new(weft_placed_glyph, room), g_new(int, room)};
    const char *text = pango_layout_get_text(pango);
    layout->is_verbatim = strlen(text) == request->length && memcmp(text, request->text, request->length) == 0;
    for (const GSList *next = pango_lines; next; next = next->next) {
        weft_text_line line = add_line(layout, next->data, glyphs);
        lines[layout->public.line_count++] = line;
        layout->public.width = fmaxf(layout->public.width, line.width);
    }
    return layout;
}

void layout_free(layout *layout) {
    g_free((void *)layout->public.lines);
    g_free(layout->glyphs);
    g_free(layout->offsets);
    g_free(layout->slots);
    g_free(layout);
}
