#include "typeset/pango/fonts.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <pango/pangofc-fontmap.h>
#include <pango/pangoft2.h>
#include <unistd.h>
#include FT_TRUETYPE_TABLES_H

enum { LINE_HEIGHTS_IN_TAB = 2 };
// The fonts of a file go by this family, so that they are not mistaken for installed ones of the same name.
static const char FILE_FAMILY[] = "weft font file";

static void free_font(void *pointer) {
    font *font = pointer;
    g_object_unref(font->layout);
    g_free((char *)font->public.family);
    g_free(font);
}

void fonts_open(font_store *store, weft_typesetter *typesetter, const char *features) {
    *store = (font_store){typesetter, g_strdup(features), pango_ft2_font_map_new(),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_font)};
}

void fonts_close(font_store *store) {
    g_hash_table_unref(store->fonts);
    g_clear_pointer(&store->families, g_ptr_array_unref);
    g_object_unref(store->installed);
    g_free(store->features);
}

static int compare_names(const void *first, const void *second) {
    return g_ascii_strcasecmp(*(char *const *)first, *(char *const *)second);
}

const char *const *fonts_families(font_store *store) {
    if (!store->families) {
        PangoFontFamily **families;
        int count;
        pango_font_map_list_families(store->installed, &families, &count);
        store->families = g_ptr_array_new_with_free_func(g_free);
        for (int i = 0; i < count; i++)
            g_ptr_array_add(store->families, g_strdup(pango_font_family_get_name(families[i])));
        g_ptr_array_sort(store->families, compare_names);
        g_ptr_array_add(store->families, NULL);
        g_free(families);
    }
    return (const char *const *)store->families->pdata;
}

static bool is_available(const FcChar8 *family) {
    static const char *const generic[] = {"sans-serif", "serif",   "monospace", "system-ui",
                                          "cursive",    "fantasy", "emoji",     "math"};
    for (size_t i = 0; i < G_N_ELEMENTS(generic); i++)
        if (g_ascii_strcasecmp((const char *)family, generic[i]) == 0)
            return true;
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    FcFontSet *fonts = FcFontList(NULL, pattern, NULL);
    bool is_installed = fonts->nfont > 0;
    FcFontSetDestroy(fonts);
    FcPatternDestroy(pattern);
    return is_installed;
}

// fontconfig adds further families to a request. It binds those strongly that are as good as the first, such as
// Liberation Sans for Arial, and the mere fallbacks weakly.
static bool has_family_or_equal(const char *family) {
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    bool is_found = false;
    FcValue name;
    FcValueBinding binding;
    for (int i = 0;
         !is_found && FcPatternGetWithBinding(pattern, FC_FAMILY, i, &name, &binding) == FcResultMatch; i++)
        is_found = binding == FcValueBindingStrong && is_available(name.u.s);
    FcPatternDestroy(pattern);
    return is_found;
}

static bool has_any_of(const char *list) {
    g_auto(GStrv) families = g_strsplit(list, ",", -1);
    for (char **family = families; *family; family++)
        if (has_family_or_equal(g_strstrip(*family)))
            return true;
    return false;
}

static PangoLayout *new_layout(PangoFontMap *map, const char *family, int weight, bool italic) {
    PangoFontDescription *description = pango_font_description_new();
    pango_font_description_set_family(description, family);
    pango_font_description_set_weight(description, CLAMP(weight, PANGO_WEIGHT_THIN, PANGO_WEIGHT_ULTRAHEAVY));
    pango_font_description_set_style(description, italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    pango_font_description_set_absolute_size(description, UNITS_IN_EM);
    PangoContext *context = pango_font_map_create_context(map);
    pango_context_set_round_glyph_positions(context, false);
    pango_context_set_font_description(context, description);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    pango_font_description_free(description);
    return layout;
}

// False if there is no font, or HarfBuzz cannot read it.
static bool describe(PangoLayout *layout, weft_font *font) {
    PangoContext *context = pango_layout_get_context(layout);
    PangoFont *best = pango_context_load_font(context, pango_context_get_font_description(context));
    if (!best)
        return false;
    hb_font_t *shaper = pango_font_get_hb_font(best);
    hb_font_extents_t extents;
    bool is_readable = hb_font_get_h_extents(shaper, &extents) && extents.ascender > extents.descender;
    if (is_readable) {
        PangoFontDescription *description = pango_font_describe(best);
        font->family = g_strdup(pango_font_description_get_family(description));
        font->ascent = (float)extents.ascender / UNITS_IN_EM;
        font->descent = (float)-extents.descender / UNITS_IN_EM;
        pango_font_description_free(description);
    }
    g_object_unref(best);
    return is_readable;
}

// Takes over the layout. NULL if its font is of no use.
static font *add_font(font_store *store, const char *key, PangoLayout *layout) {
    font *font = g_new(struct font, 1);
    *font = (struct font){{g_hash_table_size(store->fonts)}, store->typesetter, store->features, layout};
    if (!describe(layout, &font->public)) {
        free_font(font);
        return NULL;
    }
    int tab_width = (int)(LINE_HEIGHTS_IN_TAB * (font->public.ascent + font->public.descent) * UNITS_IN_EM);
    PangoTabArray *tabs = pango_tab_array_new_with_positions(1, false, PANGO_TAB_LEFT, tab_width);
    pango_layout_set_tabs(layout, tabs);
    pango_tab_array_free(tabs);
    g_hash_table_insert(store->fonts, g_strdup(key), font);
    return font;
}

const weft_font *fonts_find(font_store *store, const char *family, int weight, bool italic) {
    g_autofree char *key = g_strdup_printf("family %d %d %s", weight, italic, family);
    font *font = g_hash_table_lookup(store->fonts, key);
    if (!font && (font = add_font(store, key, new_layout(store->installed, family, weight, italic))))
        font->public.is_substitute = !has_any_of(family);
    return (const weft_font *)font;
}

// The installed fonts and those of the file, in a configuration that no other font sees. NULL if the file has
// none of the kinds that Pango uses.
static PangoFontMap *new_font_map_with(const char *path) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    if (!config)
        return NULL;
    FcConfigAppFontAddFile(config, (const FcChar8 *)path);
    FcFontSet *added = FcConfigGetFonts(config, FcSetApplication);
    PangoFontMap *map = NULL;
    if (added && added->nfont) {
        for (int i = 0; i < added->nfont; i++)
            FcPatternAddString(added->fonts[i], FC_FAMILY, (const FcChar8 *)FILE_FAMILY);
        map = pango_ft2_font_map_new();
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    }
    FcConfigDestroy(config);
    return map;
}

// Without the tables that reach beyond the end of the file, as FreeType skips those.
static FT_ULong count_complete_tables(const char *path) {
    FT_Library freetype;
    FT_Face face;
    FT_ULong count = 0;
    if (FT_Init_FreeType(&freetype) != 0)
        return 0;
    if (FT_New_Face(freetype, path, 0, &face) == 0)
        FT_Sfnt_Table_Info(face, 0, NULL, &count);
    FT_Done_FreeType(freetype); // and the face
    return count;
}

// Asks HarfBuzz, which reads fewer kinds of file than fontconfig does, and lists all tables that a file should
// have.
static bool is_complete_font(const char *path) {
    hb_blob_t *bytes = hb_blob_create_from_file(path);
    hb_face_t *face = hb_face_create(bytes, 0);
    unsigned table_count = hb_face_get_table_tags(face, 0, NULL, NULL);
    hb_face_destroy(face);
    hb_blob_destroy(bytes);
    return table_count > 0 && table_count == count_complete_tables(path);
}

const weft_font *fonts_load(font_store *store, const char *path, int weight, bool italic, const char **cause) {
    GStatBuf status;
    if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0) {
        *cause = g_strerror(errno);
        return NULL;
    }
    g_autofree char *key = g_strdup_printf("file %d %d %jd %jd %s", weight, italic, (intmax_t)status.st_mtime,
                                           (intmax_t)status.st_size, path);
    font *font = g_hash_table_lookup(store->fonts, key);
    PangoFontMap *map =
        !font && S_ISREG(status.st_mode) && is_complete_font(path) ? new_font_map_with(path) : NULL;
    if (map) {
        font = add_font(store, key, new_layout(map, FILE_FAMILY, weight, italic));
        g_object_unref(map);
    }
    *cause = "it is no TrueType or OpenType font, or it is incomplete";
    return (const weft_font *)font;
}
