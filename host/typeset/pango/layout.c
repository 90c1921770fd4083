#include "typeset/pango/layout.h"

// A layout that is being built.
typedef struct collector {
    glyph_store *store;
    GArray *lines, *glyphs, *offsets;
} collector;

// `start` is where the run's paragraph starts in the text, and `pen` is in Pango's units.
static void add_run(collector *collector, const PangoGlyphItem *run, int start, double *pen) {
    PangoFont *font = run->item->analysis.font;
    face *face = font ? glyphs_face(collector->store, font) : NULL;
    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
        if (face && info->glyph != PANGO_GLYPH_EMPTY) {
            weft_placed_glyph placed = {face_glyph(face, info->glyph),
                                        (float)(*pen + info->geometry.x_offset) / UNITS_IN_EM,
                                        (float)-info->geometry.y_offset / UNITS_IN_EM};
            int offset = start + run->item->offset + run->glyphs->log_clusters[i];
            g_array_append_val(collector->glyphs, placed);
            g_array_append_val(collector->offsets, offset);
        }
        *pen += info->geometry.width;
    }
}

static void add_line(collector *collector, const PangoLayoutLine *line, int start) {
    size_t first = collector->glyphs->len;
    double pen = 0;
    for (const GSList *run = line->runs; run; run = run->next)
        add_run(collector, run->data, start, &pen);
    weft_text_line added = {NULL, collector->glyphs->len - first, (float)pen / UNITS_IN_EM,
                            line->resolved_dir == PANGO_DIRECTION_RTL};
    g_array_append_val(collector->lines, added);
}

// Takes over the arrays. Only now do the glyphs stay where they are, so that the lines can point to them.
static layout *finish(collector *collector) {
    layout *layout = g_new0(struct layout, 1);
    layout->public.line_count = collector->lines->len;
    layout->glyphs = (void *)g_array_free(collector->glyphs, false);
    layout->offsets = (void *)g_array_free(collector->offsets, false);
    weft_text_line *lines = (void *)g_array_free(collector->lines, false);
    for (size_t i = 0; i < layout->public.line_count; i++) {
        lines[i].glyphs = layout->glyphs + layout->public.glyph_count;
        layout->public.glyph_count += lines[i].glyph_count;
        layout->public.width = fmaxf(layout->public.width, lines[i].width);
    }
    layout->public.lines = lines;
    return layout;
}

layout *layout_new(const layout_request *request, glyph_store *glyphs) {
    collector collector = {glyphs, g_array_new(false, false, sizeof(weft_text_line)),
                           g_array_sized_new(false, false, sizeof(weft_placed_glyph), request->length + 1),
                           g_array_sized_new(false, false, sizeof(int), request->length + 1)};
    paragraphs all = paragraphs_open(request);
    while (paragraphs_next(&all))
        for (const GSList *line = pango_layout_get_lines_readonly(all.pango); line; line = line->next)
            add_line(&collector, line->data, all.start);
    layout *layout = finish(&collector);
    layout->is_verbatim =
        (size_t)all.length == request->length && memcmp(all.text, request->text, all.length) == 0;
    paragraphs_close(&all);
    return layout;
}

void layout_free(layout *layout) {
    g_free((void *)layout->public.lines);
    g_free(layout->glyphs);
    g_free(layout->offsets);
    g_free(layout->slots);
    g_free(layout);
}
