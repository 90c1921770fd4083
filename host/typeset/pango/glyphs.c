#include "typeset/pango/glyphs.h"

#include "typeset/pango/distance.h"

#include FT_MULTIPLE_MASTERS_H
#include FT_SYNTHESIS_H
#include <hb-ot.h>
#include <math.h>
#include <pango/pangofc-font.h>
#include <stb_image_resize.h>

enum { SUBPIXELS = 64, MAX_IMAGE_EDGE = 2048 }; // FreeType counts in 64ths of a pixel

struct face {
    glyph_store *store;
    hb_font_t *shaper;
    bool is_emboldened, is_slanted; // where the family has no bold or italic of its own
    GHashTable *glyphs;             // by their ids in the font
    hb_blob_t *file;
    FT_Face drawn; // NULL until the first picture
};

typedef struct glyph {
    weft_glyph public;
    face *face;
    unsigned id;
} glyph;

static void free_face(void *pointer) {
    face *face = pointer;
    FT_Done_Face(face->drawn);
    hb_blob_destroy(face->file);
    hb_font_destroy(face->shaper);
    g_hash_table_unref(face->glyphs);
    g_free(face);
}

void glyphs_open(glyph_store *store) {
    *store = (glyph_store){.faces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_face)};
    FT_Init_FreeType(&store->freetype);
}

void glyphs_close(glyph_store *store) {
    g_hash_table_unref(store->faces);
    FT_Done_FreeType(store->freetype);
}

static face *find_face(glyph_store *store, PangoFont *font) {
    FcPattern *pattern = pango_fc_font_get_pattern(PANGO_FC_FONT(font));
    FcBool is_emboldened = FcFalse;
    FcPatternGetBool(pattern, FC_EMBOLDEN, 0, &is_emboldened);
    FcMatrix *matrix;
    bool is_slanted = FcPatternGetMatrix(pattern, FC_MATRIX, 0, &matrix) == FcResultMatch && matrix->xy != 0;
    hb_font_t *shaper = pango_font_get_hb_font(font);

    g_autoptr(GString) key = g_string_new(NULL);
    g_string_printf(key, "%p %d %d", (void *)hb_font_get_face(shaper), is_emboldened, is_slanted);
    unsigned axis_count;
    const int *axes = hb_font_get_var_coords_normalized(shaper, &axis_count);
    for (unsigned i = 0; i < axis_count; i++)
        g_string_append_printf(key, " %d", axes[i]);

    face *face = g_hash_table_lookup(store->faces, key->str);
    if (!face) {
        face = g_new(struct face, 1);
        *face = (struct face){store,
                              hb_font_reference(shaper),
                              is_emboldened,
                              is_slanted,
                              g_hash_table_new_full(NULL, NULL, NULL, g_free),
                              hb_face_reference_blob(hb_font_get_face(shaper))};
        g_hash_table_insert(store->faces, g_strdup(key->str), face);
    }
    return face;
}

face *glyphs_face(glyph_store *store, PangoFont *font) {
    face *face = g_object_get_data(G_OBJECT(font), "weft-face");
    if (!face) {
        face = find_face(store, font);
        g_object_set_data(G_OBJECT(font), "weft-face", face);
    }
    return face;
}

static bool is_colored(hb_font_t *shaper, unsigned id) {
    hb_blob_t *bitmap = hb_ot_color_glyph_reference_png(shaper, id);
    bool has_bitmap = hb_blob_get_length(bitmap) > 0;
    hb_blob_destroy(bitmap);
    return has_bitmap || hb_ot_color_glyph_get_layers(hb_font_get_face(shaper), id, 0, NULL, NULL) > 0;
}

const weft_glyph *face_glyph(face *face, PangoGlyph id) {
    // Glyph 0 of every font is its sign for a character that it lacks.
    if (id & PANGO_GLYPH_UNKNOWN_FLAG)
        id = 0;
    void *key = GUINT_TO_POINTER(id); // NOLINT(performance-no-int-to-ptr): GLib's way with numbers as keys
    glyph *glyph = g_hash_table_lookup(face->glyphs, key);
    if (!glyph) {
        glyph = g_new(struct glyph, 1);
        *glyph = (struct glyph){{face->store->glyph_count++, is_colored(face->shaper, id)}, face, id};
        g_hash_table_insert(face->glyphs, key, glyph);
    }
    return &glyph->public;
}

static bool open_for_drawing(face *face) {
    if (face->drawn)
        return true;
    unsigned size;
    const char *bytes = hb_blob_get_data(face->file, &size);
    if (FT_New_Memory_Face(face->store->freetype, (const FT_Byte *)bytes, size,
                           hb_face_get_index(hb_font_get_face(face->shaper)), &face->drawn) != 0)
        return false;
    unsigned axis_count;
    const int *axes = hb_font_get_var_coords_normalized(face->shaper, &axis_count);
    FT_Fixed *fixed_axes = g_new(FT_Fixed, axis_count);
    for (unsigned i = 0; i < axis_count; i++)
        fixed_axes[i] = axes[i] * 4L; // from 14 bits after the point to 16
    if (axis_count)
        FT_Set_Var_Blend_Coordinates(face->drawn, axis_count, fixed_axes);
    g_free(fixed_axes);
    return true;
}

// NULL if it cannot be loaded.
static FT_GlyphSlot load_outline(const glyph *glyph, float size, FT_Int32 flags) {
    FT_Face drawn = glyph->face->drawn;
    if (FT_Set_Char_Size(drawn, 0, lroundf(size * SUBPIXELS), 72, 72) != 0 ||
        FT_Load_Glyph(drawn, glyph->id, flags | FT_LOAD_NO_BITMAP) != 0 ||
        drawn->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return NULL;
    if (glyph->face->is_emboldened)
        FT_GlyphSlot_Embolden(drawn->glyph);
    if (glyph->face->is_slanted)
        FT_GlyphSlot_Oblique(drawn->glyph);
    return drawn->glyph;
}

// NULL if it would be empty or too large. Its pixels follow it in memory.
static weft_glyph_image *new_image(int left, int top, int width, int height, size_t pixel_size) {
    if (MIN(width, height) < 1 || MAX(width, height) > MAX_IMAGE_EDGE)
        return NULL;
    weft_glyph_image *image = malloc(sizeof *image + pixel_size * width * height);
    if (image)
        *image = (weft_glyph_image){left, top, width, height};
    return image;
}

static void copy_coverage(const FT_Bitmap *bitmap, weft_glyph_image *image) {
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            memcpy(image->colors[y * image->width + x],
                   (uint8_t[]){255, 255, 255, bitmap->buffer[y * bitmap->pitch + x]}, sizeof *image->colors);
}

// FreeType's colours are blue, green and red, multiplied by alpha.
static void copy_colors(const FT_Bitmap *bitmap, weft_glyph_image *image) {
    stbir_resize_uint8(bitmap->buffer, (int)bitmap->width, (int)bitmap->rows, bitmap->pitch, image->colors[0],
                       image->width, image->height, 0, 4);
    for (int i = 0; i < image->width * image->height; i++) {
        uint8_t bgra[4];
        memcpy(bgra, image->colors[i], sizeof bgra);
        for (int channel = 0; channel < 3; channel++)
            image->colors[i][channel] = bgra[3] ? MIN(bgra[2 - channel] * 255 / bgra[3], 255) : 0;
    }
}

// Only a bitmap in colour may have a scale other than 1.
static weft_glyph_image *copy_bitmap(FT_GlyphSlot slot, float scale) {
    const FT_Bitmap *bitmap = &slot->bitmap;
    weft_glyph_image *image =
        new_image((int)lroundf((float)slot->bitmap_left * scale), (int)lroundf((float)slot->bitmap_top * scale),
                  (int)lroundf((float)bitmap->width * scale), (int)lroundf((float)bitmap->rows * scale),
                  sizeof *image->colors);
    if (!image)
        return NULL;
    image->colors = (void *)(image + 1);
    if (bitmap->pixel_mode == FT_PIXEL_MODE_BGRA)
        copy_colors(bitmap, image);
    else
        copy_coverage(bitmap, image);
    return image;
}

// From the largest of the sizes in which the font has bitmaps.
static weft_glyph_image *scale_bitmap(const glyph *glyph, float size) {
    FT_Face drawn = glyph->face->drawn;
    int largest = 0;
    for (int i = 1; i < drawn->num_fixed_sizes; i++)
        if (drawn->available_sizes[i].y_ppem > drawn->available_sizes[largest].y_ppem)
            largest = i;
    if (FT_Select_Size(drawn, largest) != 0 || FT_Load_Glyph(drawn, glyph->id, FT_LOAD_COLOR) != 0 ||
        drawn->glyph->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA)
        return NULL;
    return copy_bitmap(drawn->glyph, size * SUBPIXELS / (float)drawn->available_sizes[largest].y_ppem);
}

weft_glyph_image *glyph_image(const weft_glyph *public, float size, float shift) {
    const glyph *glyph = (const struct glyph *)public;
    if (!open_for_drawing(glyph->face))
        return NULL;
    if (public->is_colored && FT_HAS_FIXED_SIZES(glyph->face->drawn))
        return scale_bitmap(glyph, size);
    // Light hinting sharpens the level strokes and leaves the spacing alone.
    FT_GlyphSlot slot = load_outline(glyph, size, FT_LOAD_TARGET_LIGHT | FT_LOAD_COLOR);
    if (!slot)
        return NULL;
    FT_Outline_Translate(&slot->outline, lroundf(shift * SUBPIXELS), 0);
    return FT_Render_Glyph(slot, FT_RENDER_MODE_LIGHT) == 0 ? copy_bitmap(slot, 1) : NULL;
}

weft_glyph_image *glyph_distance_field(const weft_glyph *public, float size) {
    const glyph *glyph = (const struct glyph *)public;
    FT_GlyphSlot slot = open_for_drawing(glyph->face) ? load_outline(glyph, size, FT_LOAD_NO_HINTING) : NULL;
    if (!slot || !slot->outline.n_points)
        return NULL;
    frame frame = frame_outline(&slot->outline);
    weft_glyph_image *image = new_image(frame.left, frame.top, frame.width, frame.height, sizeof(float));
    if (image) {
        image->distances = (float *)(image + 1);
        measure_distances(&slot->outline, frame, image->distances);
    }
    return image;
}
