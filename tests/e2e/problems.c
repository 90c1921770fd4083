// Bad input gets a message with its place and cause, and exit status 1.
#include "support/picture.h"

#include "base/file.h"

#include <stdlib.h>

#define SCREEN "'screen': {'type': 'Renderer (Layer)'}"

static void a_broken_file_is_reported_with_its_line(void **state) {
    (void)state;
    write_patch("'a': {'type': 'Add (Value)'}\n'b': {}");
    assert_problem("syntax", "patch.json:2:29: a comma is missing");
    write_patch("'a': {'type': 'Add (Value)'},\n'a': {'type': 'Add (Value)'}");
    assert_problem("syntax", "patch.json:3:1: ");
    write_text("patch.json", "{\"weft\": 2, \"nodes\": {}}");
    assert_problem("syntax", "version 2");
    check_problem("absent.json", "missing-file", "absent.json", __FILE__, __LINE__);
}

static void a_misspelt_name_gets_the_nearest(void **state) {
    (void)state;
    write_patch("'a': {'type': 'Rendrer (Layer)'}");
    assert_problem("missing-node",
                   "a: there is no node type \"Rendrer (Layer)\"; did you mean \"Renderer (Layer)\"?");
    write_patch("'a': {'type': 'LFO (Animation)', 'pins': {'Peroid': 1}}");
    assert_problem("missing-pin", "a.Peroid: LFO (Animation) has no such input; did you mean \"Period\"?");
    write_patch(
        "'lfo': {'type': 'LFO (Animation)'}, 'b': {'type': 'Add (Value)', 'links': {'Input 1': 'lfo.Ouput'}}");
    assert_problem("missing-pin", "did you mean \"Output\"?");
    write_patch(
        "'lfo': {'type': 'LFO (Animation)'}, 'b': {'type': 'Add (Value)', 'links': {'Input 1': 'flo.Output'}}");
    assert_problem("bad-link",
                   "b.Input 1: the link comes from \"flo\", but there is no such node; did you mean \"lfo\"?");
    write_patch("'a': {'type': 'LinearSpread (Spreads)', 'pins': {'Alignment': 'Centred'}}");
    assert_problem("bad-value", "did you mean \"Centered\"?");
}

static void a_value_of_the_wrong_type_is_named(void **state) {
    (void)state;
    write_patch("'a': {'type': 'Add (Value)', 'pins': {'Input 1': [1, 'two']}}");
    assert_problem("bad-value", "a.Input 1: \"two\" is not a number");
    write_patch("'a': {'type': 'Renderer (Layer)', 'pins': {'Background Color': '#12345'}}");
    assert_problem("bad-value", "a.Background Color: \"#12345\" is not a color");
    write_patch("'a': {'type': 'Scale (Transform)', 'pins': {'Transform In': [1, 2, 3]}}");
    assert_problem("bad-value", "16 numbers");
    write_patch("'a': {'type': 'Template (Effect)', 'pins': {'Texture': 'a.png'}}");
    assert_problem("bad-value", "only a link");
}

static void links_must_fit_and_not_go_round(void **state) {
    (void)state;
    write_patch(
        "'a': {'type': 'Add (Value)'}, 'b': {'type': 'Renderer (Layer)', 'links': {'View': 'a.Output'}}");
    assert_problem("bad-link", "b.View: it takes the type transform, but \"a.Output\" gives the type value");
    write_patch("'a': {'type': 'Add (Value)', 'links': {'Input 1': 'b.Output'}},"
                "'b': {'type': 'Add (Value)', 'links': {'Input 2': 'a.Output'}}");
    assert_problem("bad-link", "the link closes a cycle: b -> a -> b");
    write_patch("'a': {'type': 'Add (Value)', 'links': {'Input 1': 'Output'}}");
    assert_problem("bad-link", "id.Output");
}

static void an_image_may_be_missing_or_damaged(void **state) {
    (void)state;
    write_patch("'a': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'image.png'}}");
    assert_problem("missing-file", "a.Filename: cannot read image.png: no such file");
    write_noise("whole.png", 64, 64);
    char *bytes = read_text("whole.png");
    assert_int_equal(file_write("image.png", bytes, 200), 0);
    assert_problem("bad-value", "cannot read image.png: the file is incomplete");
    bytes[18] = (char)0xEA; // the header now claims a width of 59,968
    assert_int_equal(file_write("image.png", bytes, 200), 0);
    assert_problem("bad-value", "59968 by 64 pixels");
    free(bytes);
}

static void a_shader_error_has_its_line(void **state) {
    (void)state;
    write_text("typo.fx", "float4 main(float2 uv : TEXCOORD) : COLOR\n{\n    return colour;\n}\n");
    write_patch("'a': {'type': 'typo.fx', 'pins': {'Amount': 1}}");
    assert_problem("compile", "typo.fx:3:");
    check_problem("typo.fx", "compile", "colour", __FILE__, __LINE__);
    write_patch("'a': {'type': 'absent.fx'}");
    assert_problem("missing-file", "absent.fx");
}

static void sizes_past_the_limits_fail_one_node(void **state) {
    (void)state;
    write_patch("'a': {'type': 'LinearSpread (Spreads)', 'pins': {'Spread Count': 1e12}}");
    assert_problem("runtime", "a: Output would have 1000000000000 slices; a pin holds at most 67108864");
    write_patch("'a': {'type': 'Renderer (Layer)', 'pins': {'Width': 1e9}}");
    assert_problem("runtime", "a: a texture cannot be 1000000000 by 720 pixels");
}

static void an_old_driver_is_named(void **state) {
    (void)state;
    write_patch(SCREEN ", 'n': {'type': 'Add (Value)'}");
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json", 1);
    outcome rendered = WEFT("render", "patch.json", "-o", "never.png");
    assert_int_equal(rendered.status, 1);
    assert_contains(rendered.err, "screen: weft needs OpenGL 4.5");
    assert_pin("n.Output", 1, "[0]"); // what draws nothing needs no driver
    unsetenv("__EGL_VENDOR_LIBRARY_FILENAMES");
}

static void a_picture_with_problems_is_written_only_on_request(void **state) {
    (void)state;
    write_patch("'screen': {'type': 'Renderer (Layer)', 'pins': {'Background Color': '#336699'}}, 'a': "
                "{'type': 'Gone (Value)'}");
    outcome result = WEFT("render", "patch.json", "-o", "partial.png", "--size", "4x4");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "a: there is no node type");
    assert_false(file_exists("partial.png"));
    assert_int_equal(WEFT("render", "patch.json", "-o", "partial.png", "--size", "4x4", "--keep-going").status,
                     1);
    assert_color(pixel_at(read_picture("partial.png"), 0, 0), 0x33, 0x66, 0x99, 255, 0);
}

static void wrong_usage_has_status_2(void **state) {
    (void)state;
    write_patch(SCREEN ", 'other': {'type': 'Renderer (Layer)'}");
    const struct {
        const char *arguments[8], *message;
    } cases[] = {
        {{"eval", "patch.json", "a.b", "--fps", "30/0"}, "it takes a number above 0"},
        {{"rendr", "patch.json"}, "did you mean \"render\"?"},
        {{"render", "patch.json"}, "-o OUT"},
        {{"render", "patch.json", "-o", "a.png"}, "choose one with --node"},
        {{"render", "patch.json", "-o", "a.txt"}, ".png"},
        {{"render", "patch.json", "-o", "a.png", "--size", "12"}, "--size"},
        {{"render", "patch.json", "-o", "a.png", "--frames", "5:2"}, "--frames"},
        {{"render", "patch.json", "-o", "a.png", "--farmes", "2"}, "did you mean \"frames\"?"},
        {{"eval", "patch.json"}, "too few"},
        {{"eval", "patch.json", "screen"}, "ID.PIN"},
        {{"check", "patch.json", "--set", "screen"}, "--set"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        outcome result = run_weft(cases[i].arguments);
        assert_contains(result.err, cases[i].message);
        assert_int_equal(result.status, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_file_is_reported_with_its_line),
        cmocka_unit_test(a_misspelt_name_gets_the_nearest),
        cmocka_unit_test(a_value_of_the_wrong_type_is_named),
        cmocka_unit_test(links_must_fit_and_not_go_round),
        cmocka_unit_test(an_image_may_be_missing_or_damaged),
        cmocka_unit_test(a_shader_error_has_its_line),
        cmocka_unit_test(sizes_past_the_limits_fail_one_node),
        cmocka_unit_test(an_old_driver_is_named),
        cmocka_unit_test(a_picture_with_problems_is_written_only_on_request),
        cmocka_unit_test(wrong_usage_has_status_2),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
