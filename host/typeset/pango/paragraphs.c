#include "typeset/pango/paragraphs.h"

enum { LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029 };

static bool is_line_break(gunichar character) {
    return character == '\n' || character == '\r' || character == LINE_SEPARATOR ||
           character == PARAGRAPH_SEPARATOR;
}

static char *printable(const layout_request *request) {
    g_autofree char *valid = g_utf8_make_valid(request->text, (gssize)request->length);
    GString *text = g_string_sized_new(request->length);
    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        bool is_kept = is_line_break(character) ? request->fit != WEFT_SINGLE_LINE
                                                : character == '\t' || !g_unichar_iscntrl(character);
        if (is_kept)
            g_string_append_unichar(text, character);
        else if (!g_str_has_prefix(next, "\r\n")) // which together make one space
            g_string_append_c(text, ' ');
    }
    return g_string_free(text, false);
}

paragraphs paragraphs_open(const layout_request *request) {
    PangoLayout *pango = request->font->layout;
    float width = fmaxf(request->width, 0) * UNITS_IN_EM;
    pango_layout_set_width(pango, width < (float)(INT_MAX / 2) ? (int)width : -1);
    pango_layout_set_ellipsize(pango,
                               request->fit == WEFT_ELLIPSIZE ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
    pango_layout_set_wrap(pango, request->fit == WEFT_WRAP_ANYWHERE ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_WORD);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    // A hyphen in a broken path or name would read as a part of it.
    if (request->fit == WEFT_WRAP_ANYWHERE)
        pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(false));
    if (request->font->features)
        pango_attr_list_insert(attributes, pango_attr_font_features_new(request->font->features));
    pango_layout_set_attributes(pango, attributes);
    char *text = printable(request);
    return (paragraphs){text, pango, .length = (int)strlen(text)};
}

bool paragraphs_next(paragraphs *paragraphs) {
    if (paragraphs->has_ended)
        return false;
    int start = paragraphs->next, length, length_with_break;
    pango_find_paragraph_boundary(paragraphs->text + start, paragraphs->length - start, &length,
                                  &length_with_break);
    pango_layout_set_text(paragraphs->pango, paragraphs->text + start, length);
    paragraphs->start = start;
    paragraphs->end = start + length;
    paragraphs->next = start + length_with_break;
    paragraphs->has_ended = length == length_with_break;
    return true;
}

void paragraphs_close(paragraphs *paragraphs) {
    g_free(paragraphs->text);
}
