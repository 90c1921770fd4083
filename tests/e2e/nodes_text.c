// The node Text (Layer).
#include "base/file.h"
#include "base/text.h"
#include "support/fonts.h"
#include "support/picture.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>

static void write_text_node(const char *pins) {
    write_patch("'n': {'type': 'Text (Layer)', 'pins': {%s}}, 'r': {'type': 'Renderer (Layer)', 'links': "
                "{'Layers': 'n.Layer'}}",
                pins);
}

// Gives the widths and heights of all slices.
static void measure(const char *pins, double *sizes, int count) {
    write_text_node(pins);
    cJSON *all = cJSON_Parse(WEFT("eval", "patch.json", "n.Text SizeXY").out);
    assert_non_null(all);
    assert_int_equal(cJSON_GetArraySize(all->child), count);
    for (int i = 0; i < count; i++)
        sizes[i] = cJSON_GetArrayItem(all->child, i)->valuedouble;
    cJSON_Delete(all);
}

static void lines_add_up_and_break(void **state) {
    (void)state;
    double sizes[12];
    measure("'Size': 10, 'Text': ['H', 'HHH', 'H\\nHHH\\n', 'H\\nH', '', 'ÄÄ'], 'Text Rendering Mode': "
            "['MultiLine', 'MultiLine', 'MultiLine', 'SingleLine']",
            sizes, 12);
    double letter = sizes[0];
    assert_in_range(letter, 4, 9);
    assert_float_equal(sizes[2], 3 * letter, 1e-4);
    assert_float_equal(sizes[4], 3 * letter, 1e-4);
    assert_true(sizes[1] == 10 && sizes[5] == 30 && sizes[6] > 2 * letter && sizes[7] == 10 && sizes[8] == 0);
    assert_true(sizes[10] < 3 * letter); // two letters, not four bytes
    measure("'Size': 10, 'Text': 'HH  HH HHHHHHHHHH', 'Text Rendering Mode': 'WordWrap', 'Wrap Width': [1000, "
            "40, 0, 'NaN']",
            sizes, 8);
    assert_true(sizes[1] == 10 && sizes[3] == 20 && sizes[5] == 30 && sizes[7] == 10);
    assert_float_equal(sizes[4], 10 * letter, 1e-3);
    measure("'Text': []", sizes, 0);
}

static double width_in_lines(const char *font, const char *text) {
    double size[2];
    char *pins = text_format("'Size': 1, 'Font': '%s', 'Text': '%s'", font, text);
    measure(pins, size, 2);
    free(pins);
    return size[0];
}

// In a font that has the script, and in one that has to fall back on it.
static void all_scripts_have_harfbuzzs_widths(void **state) {
    (void)state;
    double line_of_inter = shape_text("Inter", "a").line_height;
    for (const script_sample *sample = script_samples; sample < script_samples + SCRIPT_SAMPLE_COUNT;
         sample++) {
        shaped_text expected = shape_text(sample->family, sample->text);
        assert_float_equal(width_in_lines(sample->family, sample->text) * expected.line_height, expected.width,
                           expected.width / 100);
        assert_float_equal(width_in_lines("Inter", sample->text) * line_of_inter, expected.width,
                           expected.width / 100);
    }
}

static void the_default_font_is_kerned(void **state) {
    (void)state;
    double sizes[4];
    measure("'Text': ['ToToTo', 'oooTTT']", sizes, 4);
    assert_true(sizes[0] < 0.95 * sizes[2]);
}

// A full stop may not start a line, so it takes the sign before it along.
static void chinese_breaks_between_its_signs(void **state) {
    (void)state;
    double sizes[4], sign = width_in_lines("Inter", "字");
    char *pins = text_format("'Size': 1, 'Text': ['文字排版文字排', '文字排。版字'], 'Text Rendering Mode': "
                             "'WordWrap', 'Wrap Width': %g",
                             3.5 * sign);
    measure(pins, sizes, 4);
    free(pins);
    assert_float_equal(sizes[0], 3 * sign, 1e-3);
    assert_true(sizes[1] == 3 && sizes[3] == 3);
}

static void emoji_have_their_own_colours(void **state) {
    (void)state;
    write_text_node("'Text': '🟥', 'Color': '#00ff00'");
    rgba large = pixel_at(RENDER("256x256"), 128, 128);
    assert_true(large.r > 200 && large.g < 100 && large.b < 100);
    assert_color(pixel_at(RENDER("16x16"), 8, 8), large.r, large.g, large.b, 255, 8);
    write_text_node("'Text': ['🟥', '█'], 'Color': ['#00ff0080', '#0000ff'], 'Horizontal Align': ['Right', "
                    "'Left'], 'Normalize': 'Both'");
    picture both = RENDER("64x64");
    assert_color(pixel_at(both, 16, 32), large.r / 2, large.g / 2, large.b / 2, 255, 8);
    assert_color(pixel_at(both, 48, 32), 0, 0, 255, 255, 1);
}

static void an_absent_family_is_a_problem(void **state) {
    (void)state;
    write_text_node("'Font': ['Inter', 'Corporate Grotesk']");
    assert_problem("bad-value", "\"Corporate Grotesk\" is not installed");
    write_text_node("'Font': 'Times New Roman'"); // its stand-in is not among the fonts here
    assert_problem("bad-value", "is not installed");
    write_text_node("'Font': ['', 'dejavu sans', 'Arial', 'serif', 'monospace', 'Corporate, serif']");
    assert_quiet(WEFT("check", "patch.json"));
    assert_true(width_in_lines("Arial", "Hamburg") == width_in_lines("Liberation Sans", "Hamburg"));
    assert_true(width_in_lines("Corporate, DejaVu Sans", "Hamburg") ==
                width_in_lines("DejaVu Sans", "Hamburg"));
}

static void files_and_the_default_need_no_installed_family(void **state) {
    (void)state;
    double expected = width_in_lines("Inter", "Hamburg"), line_of_inter = shape_text("Inter", "a").line_height;
    assert_int_equal(rename("fonts/Inter.ttf", "Brand.OTF"), 0);
    write_text_node("'Font': 'Inter'");
    assert_problem("bad-value", "is not installed");
    write_text_node("");
    assert_int_equal(WEFT("check", "patch.json").status, 0);
    assert_true(width_in_lines("Brand.OTF", "Hamburg") == expected);
    assert_float_equal(width_in_lines("Brand.OTF", "字"), 1 / line_of_inter, 0.01);
    assert_int_equal(rename("Brand.OTF", "fonts/Inter.ttf"), 0);
}

static void a_bad_file_is_a_problem(void **state) {
    (void)state;
    write_text_node("'Font': 'type/Brand.ttf'");
    assert_problem("missing-file", "type/Brand.ttf");
    write_text("type/Brand.ttf", "no font");
    assert_problem("missing-file", "no TrueType or OpenType font");
    char *bytes;
    size_t size;
    assert_int_equal(file_read("fonts/DejaVu Sans.ttf", SIZE_MAX, &bytes, &size), 0);
    for (size_t tenths = 1; tenths < 10; tenths += 2) {
        FILE *cut = fopen("type/Brand.ttf", "wb");
        fwrite(bytes, 1, size * tenths / 10, cut);
        fclose(cut);
        assert_problem("missing-file", "incomplete");
    }
    free(bytes);
}

static void a_file_is_still_found_when_the_patch_is_saved_elsewhere(void **state) {
    (void)state;
    write_text_node("'Font': ['fonts/Inter.ttf', 'DejaVu Sans']");
    write_text("below/patch.json", "");
    assert_int_equal(WEFT("fmt", "patch.json", "-o", "below/patch.json").status, 0);
    assert_int_equal(WEFT("check", "below/patch.json").status, 0);
}

static rgba paint_box(int x, int y, const void *context) {
    const int *box = context;
    return (rgba){x >= box[0] && x < box[2] && y >= box[1] && y < box[3] ? 255 : 0, 0, 0, 255};
}

static void the_box_is_aligned_and_normalized(void **state) {
    (void)state;
#define BOX "'Normalize': 'Both', 'Show Brush': 1, 'Brush Color': '#ff0000', 'Color': '#ff0000'"
    write_text_node(BOX);
    assert_picture(RENDER("32x32"), paint_box, ((int[]){8, 8, 24, 24}), 1);
    write_text_node(BOX
                    ", 'Horizontal Align': ['Left', 'Right'], 'Vertical Align': 'Bottom', 'Enabled': [1, 0]");
    assert_picture(RENDER("32x32"), paint_box, ((int[]){16, 0, 32, 16}), 1);
}

// The stem of an I keeps its share of the picture, and its edges take a pixel each.
static void letters_are_sharp_at_any_size(void **state) {
    (void)state;
    write_text_node("'Text': 'I', 'Transform': [2,0,0,0, 0,2,0,0, 0,0,1,0, 0,0,0,1]");
    static const char *const sizes[] = {"512x512", "64x64", "24x24"};
    double share = 0;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        picture shown = RENDER(sizes[i]);
        double ink = 0;
        int soft = 0;
        for (int x = 0; x < shown.width; x++) {
            double level = pixel_at(shown, x, shown.height / 2).r;
            ink += level / 255 / shown.width;
            soft += level > 8 && level < 247;
        }
        share = i ? share : ink;
        assert_true(soft <= 2 && share > 0.04 && share < 0.12);
        assert_float_equal(ink, share, 0.008);
    }
}

static double ink_of(const char *pins) {
    write_text_node(pins);
    picture shown = RENDER("128x128");
    double ink = 0;
    for (int i = 0; i < shown.width * shown.height; i++)
        ink += pixel_at(shown, i % shown.width, i / shown.width).r;
    return ink;
}

static void a_family_without_a_bold_font_is_thickened(void **state) {
    (void)state;
    assert_true(ink_of("'Text': 'H', 'Bold': 1") > 1.2 * ink_of("'Text': 'H'"));
}

static void too_many_letters_are_refused(void **state) {
    (void)state;
    enum { LETTERS = 8000 };
    char *pins = malloc(6 * LETTERS + 16), *end = pins + sprintf(pins, "'Text': '");
    for (int i = 0; i < LETTERS; i++)
        end += sprintf(end, "\\u%04x", 0x4E00 + i);
    sprintf(end, "'");
    write_text_node(pins);
    free(pins);
    assert_problem("runtime", "more different letters");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_add_up_and_break),
        cmocka_unit_test(all_scripts_have_harfbuzzs_widths),
        cmocka_unit_test(the_default_font_is_kerned),
        cmocka_unit_test(chinese_breaks_between_its_signs),
        cmocka_unit_test(emoji_have_their_own_colours),
        cmocka_unit_test(an_absent_family_is_a_problem),
        cmocka_unit_test(files_and_the_default_need_no_installed_family),
        cmocka_unit_test(a_bad_file_is_a_problem),
        cmocka_unit_test(a_file_is_still_found_when_the_patch_is_saved_elsewhere),
        cmocka_unit_test(a_family_without_a_bold_font_is_thickened),
        cmocka_unit_test(the_box_is_aligned_and_normalized),
        cmocka_unit_test(letters_are_sharp_at_any_size),
        cmocka_unit_test(too_many_letters_are_refused),
    };
    return cmocka_run_group_tests(tests, enter_sandbox_with_fonts, leave_sandbox);
}
