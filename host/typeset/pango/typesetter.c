#include "typeset/pango/typesetter.h"

#include "typeset/pango/carets.h"

static weft_typesetter *open_typesetter(const char *features) {
    weft_typesetter *typesetter = g_new0(weft_typesetter, 1);
    fonts_open(&typesetter->fonts, typesetter, features);
    glyphs_open(&typesetter->glyphs);
    cache_open(&typesetter->cache, &typesetter->glyphs);
    digits_open(&typesetter->digits);
    return typesetter;
}

static void close_typesetter(weft_typesetter *typesetter) {
    digits_close(&typesetter->digits);
    cache_close(&typesetter->cache);
    fonts_close(&typesetter->fonts);
    glyphs_close(&typesetter->glyphs);
    g_free(typesetter);
}

static const char *const *list_families(weft_typesetter *typesetter) {
    return fonts_families(&typesetter->fonts);
}

static const weft_font *find_font(weft_typesetter *typesetter, const char *family, int weight, bool italic) {
    return fonts_find(&typesetter->fonts, family, weight, italic);
}

static const weft_font *load_font(weft_typesetter *typesetter, const char *path, int weight, bool italic,
                                  const char **cause) {
    return fonts_load(&typesetter->fonts, path, weight, italic, cause);
}

// The request is for a short text in lines of any width.
static const weft_text_layout *lay_out_label(weft_typesetter *typesetter, const layout_request *request) {
    char zeroed[MAX_LABEL_LENGTH];
    if (!digits_to_zeros(request->text, request->length, zeroed))
        return &cache_get(&typesetter->cache, request)->public;
    layout *pattern = cache_get(
        &typesetter->cache, &(layout_request){request->font, zeroed, request->length, request->fit, INFINITY});
    const weft_text_layout *filled = digits_fill_in(&typesetter->digits, pattern, request->text);
    if (filled)
        return filled;
    const layout *exact = cache_get(&typesetter->cache, request);
    digits_learn(&typesetter->digits, pattern, exact, request->text, request->length);
    return &exact->public;
}

static const weft_text_layout *lay_out(const weft_font *public, const char *text, size_t length,
                                       weft_text_fit fit, float width) {
    const font *font = (const struct font *)public;
    bool is_single = fit == WEFT_SINGLE_LINE;
    layout_request request = {font, text, MIN(length, WEFT_MAX_TEXT),
                              is_single ? WEFT_SINGLE_LINE : WEFT_WRAP_WORDS, INFINITY};
    if (is_single || isnan(width))
        width = INFINITY;
    // Most labels fit, and are then the same for every width.
    if (length <= MAX_LABEL_LENGTH) {
        const weft_text_layout *label = lay_out_label(font->typesetter, &request);
        if (label->width <= width)
            return label;
    }
    request.fit = fit;
    request.width = width;
    return &cache_get(&font->typesetter->cache, &request)->public;
}

WEFT_EXPORT const weft_text weft_text_module = {
    .size = sizeof weft_text_module,
    .open = open_typesetter,
    .close = close_typesetter,
    .families = list_families,
    .font = find_font,
    .font_file = load_font,
    .lay_out = lay_out,
    .carets = carets_find,
    .image = glyph_image,
    .distance_field = glyph_distance_field,
};
