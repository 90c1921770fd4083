#include "ui/glyphs.h"

#include "base/array.h"
#include "base/object.h"
#include "gfx/context.h"
#include "gfx/texture.h"
#include "typeset/typeset.h"

#include <math.h>

enum { ATLAS_SIZE = 1024, SOLID_SIZE = 4, SIZE_STEPS = 4, MAX_SIZE = 400 };
enum { REGULAR = 400, SEMIBOLD = 600 };
static const char FAMILY[] = "Inter, sans-serif";
// Blending without regard to gamma makes light letters on a dark ground too thin.
#define COVERAGE_GAMMA 0.82F

static const weft_text *typeset;
static weft_typesetter *typesetter;
static const weft_font *fonts[2]; // the second is strong

static const weft_texture *atlas;
static int shelf_x, shelf_y, shelf_height;
static struct {
    uint64_t key;
    glyph value;
} * rasterised;

const char *glyphs_open(void) {
    if (!(typeset = typeset_load()))
        return typeset_error();
    // Inter's contextual alternates would show the expression "x<-1" with an arrow.
    typesetter = typeset->open("-calt");
    fonts[0] = typeset->font(typesetter, FAMILY, REGULAR, false);
    fonts[1] = typeset->font(typesetter, FAMILY, SEMIBOLD, false);
    if (!fonts[0] || !fonts[1])
        return "fontconfig finds no font; install one, at best Inter (the package fonts-inter)";
    if (!(atlas = texture_new(&(weft_texture){ATLAS_SIZE, ATLAS_SIZE}, NULL)))
        return gfx_error();
    uint8_t solid[SOLID_SIZE * SOLID_SIZE][4];
    texture_update(atlas, 0, 0, SOLID_SIZE, SOLID_SIZE, memset(solid, 255, sizeof solid));
    glyphs_forget();
    return NULL;
}

void glyphs_close(void) {
    if (typesetter)
        typeset->close(typesetter);
    typesetter = NULL;
    hmfree(rasterised);
    object_release(atlas);
    atlas = NULL;
}

const weft_text_layout *glyphs_lay_out(bool strong, const char *text, size_t length, weft_text_fit fit,
                                       float width) {
    return typeset->lay_out(fonts[strong], text, length, fit, width);
}

weft_caret *glyphs_carets(bool strong, const char *text, size_t *count) {
    return typeset->carets(fonts[strong], text, strlen(text), count);
}

const char *const *glyphs_families(void) {
    return typeset->families(typesetter);
}

void glyphs_forget(void) {
    hmfree(rasterised);
    shelf_x = shelf_height = SOLID_SIZE;
    shelf_y = 0;
}

const weft_texture *glyphs_atlas(void) {
    return atlas;
}

static void thicken(weft_glyph_image *image) {
    for (int i = 0; i < image->width * image->height; i++)
        image->colors[i][3] = (uint8_t)lroundf(255 * powf((float)image->colors[i][3] / 255, COVERAGE_GAMMA));
}

// Packs the image into the atlas, row by row, with a transparent border of one texel for filtering to read.
static bool store(const weft_glyph_image *image, glyph *stored) {
    int width = image->width + 2, height = image->height + 2;
    if (shelf_x + width > ATLAS_SIZE) {
        shelf_y += shelf_height;
        shelf_x = shelf_height = 0;
    }
    if (shelf_y + height > ATLAS_SIZE || width > ATLAS_SIZE)
        return false;
    uint8_t(*texels)[4] = memory_zeroed((size_t)width * height, sizeof *texels);
    for (int i = 0; i < width * height; i++)
        memset(texels[i], 255, 3);
    for (int y = 0; y < image->height; y++)
        memcpy(texels + (y + 1) * width + 1, image->colors + y * image->width, image->width * sizeof *texels);
    texture_update(atlas, shelf_x, shelf_y, width, height, texels);
    free(texels);
    *stored = (glyph){image->left, -image->top, image->width, image->height, shelf_x + 1, shelf_y + 1};
    shelf_x += width;
    shelf_height = MAX(shelf_height, height);
    return true;
}

bool glyph_find(const weft_glyph *wanted, float pixels, int phase, glyph *found) {
    uint64_t steps = lroundf(fminf(pixels, MAX_SIZE) * SIZE_STEPS);
    uint64_t key = (uint64_t)wanted->index << 32 | steps << 8 | phase;
    ptrdiff_t known = hmgeti(rasterised, key);
    if (known >= 0) {
        *found = rasterised[known].value;
        return true;
    }
    weft_glyph_image *image = typeset->image(wanted, (float)steps / SIZE_STEPS, (float)phase / GLYPH_PHASES);
    if (image && !wanted->is_colored)
        thicken(image);
    *found = (glyph){0};
    bool fits = !image || store(image, found);
    free(image);
    if (fits)
        hmput(rasterised, key, *found);
    return fits;
}
