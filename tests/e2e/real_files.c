// Files as people really save, name and move them.
#include "support/building.h"
#include "support/picture.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TINT \
    "sampler Input;\r\nfloat Gain = 1;\r\nfloat4 main(float2 at : TEXCOORD) : COLOR { return tex2D(Input, " \
    "at) * GAIN; }"
#define BOM "\xEF\xBB\xBF"

static void assert_renders(const char *patch, picture expected) {
    outcome result = WEFT("render", "-o", "-out 100%.png", "--", patch);
    assert_string_equal(result.err, "");
    assert_picture(read_picture("-out 100%.png"), paint_picture, &expected, 0);
}

static void odd_names_load_and_a_patch_moves_with_its_assets(void **state) {
    (void)state;
    write_text("-my show/Größe 日本/gain.fxh", BOM "#define GAIN \\\r\n Gain\r\n");
    write_text("-my show/%s%n/tönen.fx", BOM "#include \"..\\GRÖßE 日本\\Gain.fxh\"\r\n" TINT);
    picture image = write_noise("-my show/Größe 日本/-Ünï %d.png", 8, 8);
    char *text = with_double_quotes(
        BOM "{'weft': 1, 'nodes': {\r\n'图': {'type': 'FileTexture (Texture)', 'pins': {'Filename': "
            "'GRÖßE 日本\\\\-üNÏ %D.PNG'}},\r\n'tint': {'type': '%s%n\\\\TÖNEN.FX', 'links': {'Texture': "
            "'图.Texture Out'}}}}\r\n");
    write_text("-my show/Übung.json", text);
    free(text);
    assert_renders("-my show/Übung.json", image);

    assert_int_equal(WEFT("fmt", "-o", "-my show/%s%n/copy.json", "--", "-my show/Übung.json").status, 0);
    assert_int_equal(rename("-my show", "moved"), 0);
    assert_renders("moved/Übung.json", image);
    assert_renders("moved/%s%n/copy.json", image);
}

static void a_name_that_fits_two_files_but_for_its_case_picks_neither(void **state) {
    (void)state;
    write_noise("Twin.png", 2, 2);
    write_noise("TWIN.png", 3, 3);
    assert_node("FileTexture (Texture)", "'Filename': 'TWIN.png'", "Original Width", "[3]");
    write_patch("'n': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'twin.png'}}");
    assert_problem("missing-file", "twin.png");
}

static void every_kind_of_image_gives_its_colors(void **state) {
    (void)state;
    // ImageMagick writes them, in the kind that each prefix and option asks for.
    static const char *const cases[][4] = {
        {"gray(20%)", "png:color-type=0", "grey.png", "[0.2, 0.2, 0.2, 1]"},
        {"white", "png:bit-depth=1", "bit.png", "[1, 1, 1, 1]"},
        {"graya(20%,0.6)", "png:color-type=4", "grey-alpha.png", "[0.2, 0.2, 0.2, 0.6]"},
        {"#336699", "png:format=png8", "palette.png", "[0.2, 0.4, 0.6, 1]"},
        {"#33669999", "none=", "palette-alpha.png", "[0.2, 0.4, 0.6, 0.6]"},
        {"#000180010101", "png:format=png48", "deep.png", "[0.000015259, 0.500022889, 0.003921569, 1]"},
        {"#800180018001", "png:color-type=0", "deep-grey.png", "[0.500022889, 0.500022889, 0.500022889, 1]"},
        {"#336699", "none=", "plain.ppm", "[0.2, 0.4, 0.6, 1]"},
        {"gray(20%)", "none=", "grey.jpg", "[0.2, 0.2, 0.2, 1]"},
        {"#336699", "none=", "palette.gif", "[0.2, 0.4, 0.6, 1]"},
        {"#336699", "bmp:format=bmp3", "plain.bmp", "[0.2, 0.4, 0.6, 1]"},
        {"#000180010101", "none=", "deep.ppm", "[0.000015259, 0.500022889, 0.003921569, 1]"},
        {"#000180010101", "none=", "deep.psd", "[0.000015259, 0.500022889, 0.003921569, 1]"},
        {"#000180010101", "none=", "deep.tif", "[0.000015259, 0.500022889, 0.003921569, 1]"},
        {"#33669999", "webp:lossless=true", "alpha.webp", "[0.2, 0.4, 0.6, 0.6]"},
        {NULL, NULL, "bright.hdr", "[4, 2, 5, 1]"},
    };
    write_text("bright.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\xA0\x83");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *canvas = text_format("xc:%s", cases[i][0] ? cases[i][0] : ""),
             *expected = text_format("[%s]", cases[i][3]);
        if (cases[i][0])
            MUST_RUN("convert", "-size", "4x4", canvas, "-depth", strstr(cases[i][2], "deep") ? "16" : "8",
                     "-define", cases[i][1], cases[i][2]);
        write_patch(
            "'image': {'type': 'FileTexture (Texture)', 'pins': {'Filename': '%s'}}, 'read': {'type': 'Pipet "
            "(Texture)', 'links': {'Texture': 'image.Texture Out'}}",
            cases[i][2]);
        assert_pin("read.Color", 1, expected);
        free(expected);
        free(canvas);
    }
}

static void photographs_stand_upright(void **state) {
    (void)state;
    // A segment of EXIF with one entry, the orientation, after a comment. They go after the first two bytes.
    char notes[] = "\xFF\xFE\0\x04hi\xFF\xE1\0\x22"
                   "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0\0\0\0\0";
    char *orientation = memchr(notes, '?', sizeof notes), *plain;
    size_t size;
    write_noise("noise.png", 6, 4);
    MUST_RUN("convert", "noise.png", "-quality", "100", "plain.jpg");
    assert_int_equal(file_read("plain.jpg", SIZE_MAX / 2, &plain, &size), 0);
    for (*orientation = 1; *orientation <= 8; ++*orientation) {
        builder photograph = {0};
        builder_add_bytes(&photograph, plain, 2);
        builder_add_bytes(&photograph, notes, sizeof notes - 1);
        builder_add_bytes(&photograph, plain + 2, size - 2);
        assert_int_equal(file_write("photo.jpg", photograph.text, photograph.length), 0);
        free(photograph.text);
        MUST_RUN("convert", "photo.jpg", "-auto-orient", "png24:upright.png");
        picture upright = read_picture("upright.png");
        assert_int_equal(upright.width, *orientation < 5 ? 6 : 4);
        write_patch("'image': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'photo.jpg'}}");
        assert_picture(RENDER("8x8", "--node", "image"), paint_picture, &upright, 3);
    }
    free(plain);
}

static rgba paint_red_then_clear(int x, int y, const void *context) {
    (void)y, (void)context;
    return x < 2 ? (rgba){255, 0, 0, 255} : x == 2 ? (rgba){0, 0, 0, 0} : (rgba){255, 255, 255, 0};
}

static void an_imported_image_keeps_the_colors_of_its_clear_texels(void **state) {
    (void)state;
    write_picture("data.png", 4, 1, paint_red_then_clear, NULL);
    write_text("data.fs",
               "/*{\"IMPORTED\": {\"data\": {\"PATH\": \"data.png\"}}}*/ void main() { gl_FragColor = "
               "vec4(IMG_NORM_PIXEL(data, isf_FragNormCoord).rgb, 1.0); }");
    write_patch(
        "'sprite': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'data.png'}}, 'read': {'type': "
        "'Pipet (Texture)', 'pins': {'X': 0.6}, 'links': {'Texture': 'sprite.Texture Out'}},"
        "'fx': {'type': 'data.fs'}");
    picture shown = RENDER("4x1", "--node", "fx");
    assert_color(pixel_at(shown, 2, 0), 0, 0, 0, 255, 0);
    assert_color(pixel_at(shown, 3, 0), 255, 255, 255, 255, 0);
    // The same file as a sprite still has no dark fringe.
    assert_pin("read.Color", 1, "[[1, 0, 0, 0]]");
}

static void assert_cuts_are_refused(const char *whole, size_t size) {
    assert_int_equal(file_write("model.STL", whole, size), 0);
    write_patch("'m': {'type': 'MeshFile (Geometry)', 'pins': {'Filename': 'model.STL'}}");
    assert_int_equal(WEFT("check", "patch.json").status, 0);
    for (size_t cut = 1; cut <= 10; cut++) {
        assert_int_equal(file_write("model.STL", whole, size * cut / 11), 0);
        assert_problem("bad-value", "model.STL: the file is incomplete");
    }
}

static void a_cut_stl_is_refused(void **state) {
    (void)state;
    enum { TRIANGLES = 6, HEADER = 84, TRIANGLE = 50 };
    char binary[HEADER + TRIANGLES * TRIANGLE] = "solid, as some binary files start too";
    binary[HEADER - 4] = TRIANGLES;
    builder text = {0};
    builder_add(&text, "solid model\r\n");
    for (size_t i = 0; i < TRIANGLES; i++) {
        const float corners[] = {0, 0, 1, 0, 0, (float)i, 1, 0, (float)i, 0, 1, (float)i};
        memcpy(binary + HEADER + i * TRIANGLE, corners, sizeof corners);
        builder_format(&text,
                       "facet normal 0 0 1\r\nouter loop\r\nvertex 0 0 %zu\r\nvertex 1 0 0\r\nvertex 0 1 "
                       "0\r\nendloop\r\nendfacet\r\n",
                       i);
    }
    builder_add(&text, "endsolid model\r\n");
    assert_cuts_are_refused(binary, sizeof binary);
    assert_cuts_are_refused(text.text, text.length);
    free(text.text);
}

static void json_that_is_not_quite_json_is_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"// mine\n'a': {'type': 'A'}", "patch.json:2:1: JSON allows no comments"},
        {"'a': {'type': 'A'},\r\n/* b */", "patch.json:3:1: JSON allows no comments"},
        {"'a': {'type': 'A',}", "patch.json:2:18: JSON allows no trailing comma"},
        {"'a': {'type': 'A'},\n<<<<<<< HEAD", "patch.json:3:1: a git conflict marker"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_patch("%s", cases[i][0]);
        assert_problem("syntax", cases[i][1]);
    }
}

static void what_is_missing_for_a_while_loses_nothing(void **state) {
    (void)state;
    build_plugin(in_checkout("plugins/scaffold/starter.c"), "mine/mine.so");
    write_text("gain.fx",
               "float Gain; float Other;\nfloat4 main() : COLOR { return float4(Gain, Other, 0, 1); }");
    write_patch(
        "'in': {'type': 'Add (Value)', 'pins': {'Input 1': 0.25}},"
        "'mine': {'type': 'Starter (Custom)', 'pins': {'Amount': 0.2}, 'links': {'Input': 'in.Output'}},"
        "'fx': {'type': 'gain.fx', 'pins': {'Other': 0.4}, 'links': {'Gain': 'mine.Output'}}");
    edit_file("gain.fx", "Gain; float Other;", "Gain; static float Other;");
    WEFT("fmt", "patch.json");
    edit_file("gain.fx", "static ", "");
    assert_color(pixel_at(RENDER("4x4", "--plugins", "mine"), 0, 0), 51, 102, 0, 255, 0);
}

static void spoil(const char *path, void *count) {
    char *bytes;
    size_t size;
    assert_int_equal(file_read(path, SIZE_MAX, &bytes, &size), 0);
    if (size)
        bytes[random_below(size)] ^= 1;
    assert_int_equal(file_write(path, bytes, random_below(2) ? size : size / 2), 0);
    free(bytes);
    ++*(size_t *)count;
}

static void a_corrupt_cache_is_rebuilt(void **state) {
    (void)state;
    build_plugin(in_checkout("plugins/scaffold/starter.c"), "mine/mine.so");
    write_text("plain.fx", "float4 main() : COLOR { return float4(0.2, 0.4, 0.6, 1); }");
    write_patch("'fx': {'type': 'plain.fx'}, 'mine': {'type': 'Starter (Custom)'}");
    char *cache = path_in_user_folder(USER_CACHE, "");
    for (uint64_t seed = 0; seed < 4; seed++) {
        assert_color(pixel_at(RENDER("4x4", "--plugins", "mine"), 0, 0), 51, 102, 153, 255, 0);
        seed_random(seed);
        size_t count = 0;
        file_walk(cache, 2, spoil, &count);
        assert_true(count >= 2);
    }
    free(cache);
}

static void a_plugin_that_switches_to_decimal_commas_changes_no_number(void **state) {
    (void)state;
    write_text("comma.def",
               "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    run_tool((const char *[]){"localedef", "--quiet", "-c", "-i", "comma.def", "./comma", NULL});
    build_plugin_from(
        "#include <weft/weft.h>\n#include <locale.h>\n#include <stdlib.h>\n"
        "static void update(weft_node *node) { setenv(\"LOCPATH\", \".\", 1);\n"
        "  *(double *)weft->output(node, 0, 1) = setlocale(LC_NUMERIC, \"comma\") ? 1.5 : 0; }\n"
        "static const weft_node_type type = {\"Comma (Test)\", .outputs = WEFT_PINS({\"Output\"}), "
        ".update = update};\nWEFT_PLUGIN(&type);\n",
        "locale/comma.so");
    write_patch(
        "'comma': {'type': 'Comma (Test)'}, 'text': {'type': 'FormatValue (String)', 'pins': {'Characters "
        "after Comma': 2}, 'links': {'Input': 'comma.Output'}}, 'back': {'type': 'AsValue (String)', 'links': "
        "{'Input': 'text.Output'}}");
    assert_json(WEFT("eval", "patch.json", "text.Output", "back.Output", "--plugins", "locale").out,
                "{'text.Output': ['1.50'], 'back.Output': [1.5]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odd_names_load_and_a_patch_moves_with_its_assets),
        cmocka_unit_test(a_name_that_fits_two_files_but_for_its_case_picks_neither),
        cmocka_unit_test(every_kind_of_image_gives_its_colors),
        cmocka_unit_test(photographs_stand_upright),
        cmocka_unit_test(an_imported_image_keeps_the_colors_of_its_clear_texels),
        cmocka_unit_test(a_cut_stl_is_refused),
        cmocka_unit_test(json_that_is_not_quite_json_is_explained),
        cmocka_unit_test(what_is_missing_for_a_while_loses_nothing),
        cmocka_unit_test(a_corrupt_cache_is_rebuilt),
        cmocka_unit_test(a_plugin_that_switches_to_decimal_commas_changes_no_number),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
