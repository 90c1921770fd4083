// What is broken shows nothing, never white: a filter hands on its input, and a source is clear.
#include "base/memory.h"
#include "support/building.h"
#include "support/display.h"

#include <signal.h>
#include <stdio.h>

static const char good_filter[] = "//@help:\nfloat4 main() : COLOR { return float4(0, 1, 0, 1); }\n";

// A Quad that fills a blue picture shows the texture that `link` names. "photo" is an orange image.
static void write_scene(const char *nodes, const char *link) {
    write_text("broken.fx", "float4 main() : COLOR { return undeclared; }\n");
    write_patch("'photo': {'type': 'DynamicTexture (Texture Color)', 'pins': {'Color': '#f08000'}},"
                "'other': {'type': 'DynamicTexture (Texture Color)', 'pins': {'Color': '#ff00ff'}},"
                "'full': {'type': 'UniformScale (Transform)', 'pins': {'XYZ': 2}},"
                "'quad': {'type': 'DrawFixed (Effect)', 'links': {'Transform': 'full.Transform Out', %s}},"
                "'screen': {'type': 'Renderer (Layer)', 'pins': {'Background Color': '#0000ff'},"
                "  'links': {'Layers': 'quad.Layer'}},"
                "'read': {'type': 'Pipet (Texture)', 'links': {'Texture': 'screen.Texture Out'}}, %s",
                link, nodes);
}

static void expect_on_screen(const char *color) {
    char expected[64];
    snprintf(expected, sizeof expected, "{'read.Color': [%s]}", color);
    assert_json(WEFT("eval", "patch.json", "read.Color", "--size", "8x8").out, expected);
}

#define ORANGE "[0.9411765, 0.5019608, 0, 1]"
#define BLUE "[0, 0, 1, 1]"
#define SHOW_IT "'Texture': 'it.Texture Out'"

static void a_failed_filter_hands_on_its_input(void **state) {
    (void)state;
    static const char *const filters[] = {
        "'it': {'type': 'broken.fx', 'links': {'Map': 'other.Texture Out', 'Texture': 'photo.Texture Out'}}",
        "'it': {'type': 'absent.fs', 'links': {'Amount': 'full.Transform Out', 'start': 'photo.Texture Out'}}",
        "'it': {'type': 'absent.json', 'links': {'In': 'first.Texture Out'}},"
        "'first': {'type': 'Unheard Of (Texture)', 'links': {'Texture': 'photo.Texture Out'}}",
        "'it': {'type': 'Resample (Texture)', 'pins': {'Width': 1e6}, 'links': {'Source': 'photo.Texture "
        "Out'}}",
        "'it': {'type': 'Hue (Texture)', 'links': {'Hue': 'many.Output', 'Texture': 'photo.Texture Out'}},"
        "'many': {'type': 'LinearSpread (Spreads)', 'pins': {'Spread Count': 5000}}",
    };
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        write_scene(filters[i], SHOW_IT);
        expect_on_screen(ORANGE);
    }
}

static void a_failed_source_is_clear(void **state) {
    (void)state;
    static const char *const sources[] = {
        "'it': {'type': 'broken.fx'}",
        "'it': {'type': 'broken.fx', 'links': {'Texture': 'it.Texture Out'}}",
        "'it': {'type': 'Renderer (Layer)', 'pins': {'Width': 1e6}}",
        "'it': {'type': 'DynamicTexture (Texture Color)', 'pins': {'Width': 1e6, 'Height': 1e6}}",
        "'it': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'absent.png'}}",
        "'it': {'type': 'Hue (Texture)', 'links': {'Texture': 'absent.Texture Out'}}",
        "'it': {'type': 'Hue (Texture)', 'links': {'Texture': 'photo.Absent'}}",
        "'it': {'type': 'Hue (Texture)', 'links': {'Texture': 'full.Transform Out'}}",
        "'it': {'type': 'Hue (Texture)', 'links': {'Texture': 'it.Texture Out'}}",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        write_scene(sources[i], SHOW_IT);
        expect_on_screen(BLUE);
    }
    write_scene("'it': {'type': 'Unheard Of (Mesh)'}", "'Mesh': 'it.Mesh'");
    expect_on_screen(BLUE);
}

static void a_picture_over_a_broken_one_keeps_its_detail(void **state) {
    (void)state;
    picture noise = write_noise("noise.png", 16, 8);
    write_patch("'top': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'noise.png'}},"
                "'under': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'absent.png'}},"
                "'both': {'type': 'Blend (Texture)',"
                "  'links': {'Texture': 'under.Texture Out', 'Top': 'top.Texture Out'}}");
    WEFT("render", "patch.json", "-o", "both.png", "--size", "16x8", "--keep-going");
    assert_picture(read_picture("both.png"), paint_picture, &noise, 1);
}

static void the_window_of_a_broken_filter_shows_its_input(void **state) {
    (void)state;
    write_scene("'it': {'type': 'broken.fx', 'window': true, 'links': {'Texture': 'photo.Texture Out'}}",
                SHOW_IT);
    WEFT("render", "patch.json", "-o", "window.png", "--keep-going");
    assert_color(pixel_at(read_picture("window.png"), 0, 0), 240, 128, 0, 255, 0);
}

static void a_broken_node_in_a_loop_is_the_only_problem(void **state) {
    (void)state;
    write_scene("'it': {'type': 'absent.json', 'links': {'Texture': 'screen.Texture Out'}}", SHOW_IT);
    assert_problem("missing-file", "absent.json");
    expect_on_screen(BLUE);
}

static void a_mended_filter_takes_its_place_again(void **state) {
    (void)state;
    write_text("late.fx", "not a shader");
    write_patch("'photo': {'type': 'DynamicTexture (Texture Color)', 'pins': {'Color': '#f08000'}},"
                "'it': {'type': 'late.fx', 'links': {'Texture': 'photo.Texture Out'}},"
                "'quad': {'type': 'Quad (Layer)', 'links': {" SHOW_IT "}},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'quad.Layer'}}");
    START_WEFT("play", "patch.json", "--size", "32x16");
    window_id window = find_window("screen - weft");
    await_color(window, 16, 240, 128);
    write_text("late.fx", good_filter);
    await_color(window, 16, 0, 255);
    stop_weft(SIGTERM);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_filter_hands_on_its_input),
        cmocka_unit_test(a_failed_source_is_clear),
        cmocka_unit_test(a_picture_over_a_broken_one_keeps_its_detail),
        cmocka_unit_test(the_window_of_a_broken_filter_shows_its_input),
        cmocka_unit_test(a_broken_node_in_a_loop_is_the_only_problem),
        cmocka_unit_test(a_mended_filter_takes_its_place_again),
    };
    return cmocka_run_group_tests(tests, enter_display, leave_display);
}
