#include "text/fonts.h"

#include <stdlib.h>

enum { REGULAR = 400, BOLD = 700, MAX_FONTS = 512 };

void fonts_forget(fonts *fonts) {
    for (size_t slice = 0; slice < fonts->count; slice++)
        for (int bold = 0; bold < 2; bold++)
            for (int italic = 0; italic < 2; italic++)
                weft->release(fonts->choices[slice][bold][italic].problem);
    free(fonts->choices);
    *fonts = (struct fonts){0};
}

static choice choose_file(glyph_cache *cache, const char *path, int weight, bool italic) {
    const char *cause;
    choice choice = {cache->text->font_file(cache->typesetter, path, weight, italic, &cause)};
    if (!choice.font)
        choice = (struct choice){cache->text->font(cache->typesetter, DEFAULT_FONT, weight, italic),
                                 weft->string("cannot read %s: %s", path, cause), WEFT_MISSING_FILE};
    return choice;
}

static choice choose_family(glyph_cache *cache, const char *name, int weight, bool italic) {
    const weft_font *font = cache->text->font(cache->typesetter, *name ? name : DEFAULT_FONT, weight, italic);
    if (!font || !font->is_substitute)
        return (choice){font};
    return (choice){font,
                    weft->string("\"%s\" is not installed, so %s stands in; install it, or name its file", name,
                                 font->family),
                    WEFT_BAD_VALUE};
}

const char *fonts_locate(weft_node *node, const char *name) {
    return weft_is_font_file(name) ? weft->locate(node, name) : NULL;
}

choice fonts_choose(glyph_cache *cache, const char *name, const char *path, bool bold, bool italic) {
    int weight = bold ? BOLD : REGULAR;
    return path ? choose_file(cache, path, weight, italic) : choose_family(cache, name, weight, italic);
}

const weft_font *fonts_get(weft_node *node, fonts *fonts, glyph_cache *cache, weft_spread names, size_t slice,
                           bool bold, bool italic) {
    if (!fonts->choices) {
        if (!(fonts->choices = calloc(names.count, sizeof *fonts->choices)))
            return NULL;
        fonts->count = names.count;
    }
    choice *choice = &fonts->choices[slice % fonts->count][bold][italic];
    if (!choice->font) {
        const char *name = WEFT_AT(char *, names, slice), *path = fonts_locate(node, name);
        weft->release(choice->problem);
        *choice = fonts_choose(cache, name, path, bold, italic);
        weft->release(path);
        fonts->has_missing_file |= choice->kind == WEFT_MISSING_FILE;
        cache->is_full |= choice->font && choice->font->index >= MAX_FONTS;
    }
    if (choice->problem)
        weft->fail(node, choice->kind, "Font: %s", choice->problem);
    return cache->is_full ? NULL : choice->font;
}
