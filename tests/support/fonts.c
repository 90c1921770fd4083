#include "support/fonts.h"

#include "base/array.h"
#include "base/path.h"
#include "base/text.h"
#include "support/check.h"

#include <fontconfig/fontconfig.h>
#include <hb.h>
#include <sys/stat.h>
#include <unistd.h>

const script_sample script_samples[SCRIPT_SAMPLE_COUNT] = {
    {"Inter", "AVATAR, To Way"},
    {"DejaVu Sans", "بالعالمين"},
    {"DejaVu Sans", "שָׁלוֹם"},
    {"Lohit Devanagari", "क्षत्रियहिन्दी"},
    {"WenQuanYi Micro Hei", "文字排版"},
    {"Noto Color Emoji", "🎈🇮🇸👍🏽👩\u200d🚀"},
};

static char *file_of(const char *family) {
    return text_format("fonts/%s.ttf", family);
}

static bool link_font(FcConfig *installed, const char *family) {
    FcPattern *wanted = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    FcDefaultSubstitute(wanted);
    FcPattern *found = FcFontMatch(installed, wanted, &(FcResult){0});
    FcChar8 *name, *path;
    char *link = file_of(family);
    bool is_linked = found && FcPatternGetString(found, FC_FAMILY, 0, &name) == FcResultMatch &&
                     text_equal((char *)name, family) &&
                     FcPatternGetString(found, FC_FILE, 0, &path) == FcResultMatch &&
                     symlink((char *)path, link) == 0;
    if (!is_linked)
        print_error("the font %s is not installed\n", family);
    free(link);
    FcPatternDestroy(found);
    FcPatternDestroy(wanted);
    return is_linked;
}

int enter_sandbox_with_fonts(void **state) {
    static const char *const families[] = {
        "Inter",           "DejaVu Sans", "Liberation Sans", "Lohit Devanagari", "WenQuanYi Micro Hei",
        "Noto Color Emoji"};
    if (enter_sandbox(state) != 0 || mkdir("fonts", 0700) != 0)
        return -1;
    FcConfig *installed = FcInitLoadConfigAndFonts();
    bool has_all = true;
    for (size_t i = 0; i < COUNT_OF(families); i++)
        has_all &= link_font(installed, families[i]);
    FcConfigDestroy(installed);

    char *sandbox = path_real("."), *path = path_join(sandbox, "fonts.conf");
    char *settings = text_format("<fontconfig><dir>%s/fonts</dir><cachedir>%s/font-cache</cachedir>"
                                 "<include>/etc/fonts/conf.d</include></fontconfig>",
                                 sandbox, sandbox);
    write_text(path, settings);
    setenv("FONTCONFIG_FILE", path, 1);
    free(settings);
    free(path);
    free(sandbox);
    return has_all ? 0 : -1;
}

shaped_text shape_text(const char *family, const char *text) {
    char *path = file_of(family);
    hb_blob_t *file = hb_blob_create_from_file(path);
    hb_face_t *face = hb_face_create(file, 0);
    hb_font_t *font = hb_font_create(face);
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, text, -1, 0, -1);
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(font, buffer, NULL, 0);

    hb_font_extents_t extents;
    hb_font_get_h_extents(font, &extents);
    double em = hb_face_get_upem(face);
    shaped_text shaped = {.line_height = (extents.ascender - extents.descender) / em,
                          .glyph_count = hb_buffer_get_length(buffer)};
    assert_in_range(shaped.glyph_count, 1, MAX_SHAPED_GLYPHS);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    for (size_t i = 0; i < shaped.glyph_count; i++) {
        shaped.glyphs[i].id = hb_buffer_get_glyph_infos(buffer, NULL)[i].codepoint;
        assert_int_not_equal(shaped.glyphs[i].id, 0);
        shaped.glyphs[i].x = shaped.width + positions[i].x_offset / em;
        shaped.width += positions[i].x_advance / em;
    }
    hb_buffer_destroy(buffer);
    hb_font_destroy(font);
    hb_face_destroy(face);
    hb_blob_destroy(file);
    free(path);
    return shaped;
}
