// One patch, one picture: the editor's output window, `play` and `render` show the same.
#include "support/building.h"
#include "support/display.h"

#include "base/path.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

// The Switch turns to the second scene in frame 20, and the picture is held from frame 30 on. That scene counts
// the frames in which it runs, and a box, a thumbnail and a spare Renderer all look at it from the start.
// A clear sprite in the first scene has the shader ready, which on a slow machine could take over ten frames.
#define SHOW \
    "'frame': {'type': 'FrameCounter (Animation)', 'at': [0, 0], 'pins': {'Enable': 1}}," \
    "'late': {'type': 'GT (Value)', 'at': [0, 60], 'pins': {'Input 2': 19.5}," \
    "    'links': {'Input 1': 'frame.Frame Count'}}," \
    "'early': {'type': 'LT (Value)', 'at': [0, 120], 'pins': {'Input 2': 30.5}," \
    "    'links': {'Input 1': 'frame.Frame Count'}}," \
    "'count': {'type': 'FrameCounter (Animation)', 'at': [200, 0], 'pins': {'Enable': 1}}," \
    "'box': {'type': 'IOBox (Value)', 'at': [400, 60], 'links': {'Input': 'count.Frame Count'}}," \
    "'bar': {'type': 'SpriteBatch (Layer)', 'at': [200, 60], 'pins': {'Color': '#ff8000'}," \
    "    'links': {'Scale XY': 'count.Frame Count'}}," \
    "'clear': {'type': 'SpriteBatch (Layer)', 'at': [600, 60], 'pins': {'Color': [1, 1, 1, 0]}}," \
    "'one': {'type': 'Renderer (Layer)', 'at': [0, 180], 'pins': {'Background Color': '#0000ff'}," \
    "    'links': {'Layers': 'clear.Layer'}}," \
    "'two': {'type': 'Renderer (Layer)', 'at': [200, 180], 'links': {'Layers': 'bar.Layer'}}," \
    "'spare': {'type': 'Renderer (Layer)', 'at': [400, 180], 'pins': {'Background Color': '#00ff00'}," \
    "    'links': {'Layers': 'bar.Layer'}}," \
    "'switch': {'type': 'Switch (Value Input)', 'at': [0, 340]," \
    "    'links': {'Switch': 'late.Output', 'Input 1': 'one.Texture Out', 'Input 2': 'two.Texture Out'}}," \
    "'held': {'type': 'S+H (Animation)', 'at': [0, 400]," \
    "    'links': {'Input': 'switch.Output', 'Set': 'early.Output'}}," \
    "'tiles': {'type': 'TileEffect (Texture)', 'at': [0, 460], 'window': [1150, 40, 96, 64]," \
    "    'pins': {'Tile Count XY': 2}, 'links': {'Texture': 'held.Output'}}"

static bool are_alike(picture a, picture b) {
    if (a.width != b.width || a.height != b.height)
        return false;
    for (int i = 0; i < 4 * a.width * a.height; i++)
        if (abs(a.pixels[i] - b.pixels[i]) > 1)
            return false;
    return true;
}

static void await_picture(window_id window, picture expected) {
    EVENTUALLY {
        if (are_alike(photograph(window), expected))
            break;
    }
}

static void the_editor_play_and_render_agree(void **state) {
    (void)state;
    write_patch(SHOW);
    picture rendered = RENDER("96x64", "--frames", "40");
    // The bar has grown for about ten frames and not thirty, and is shown at half size in each tile.
    assert_color(pixel_at(rendered, 48 + 3, 32 + 3), 255, 128, 0, 255, 1);
    assert_color(pixel_at(rendered, 48 + 7, 32 + 7), 0, 0, 0, 255, 1);

    START_WEFT("play", "patch.json");
    window_id window = find_window("patch.json.* - weft");
    assert_contains(XDOTOOL("getwindowgeometry", window.text), "Position: 1150,40");
    await_picture(window, rendered);
    assert_int_equal(stop_weft(SIGTERM), 0);

    START_WEFT("patch.json", "--size", "1100x800");
    await_picture(find_window(": tiles - weft"), rendered);
    stop_weft(SIGTERM);
}

static void a_window_shows_alpha_as_an_export_over_black_does(void **state) {
    (void)state;
    write_patch("'screen': {'type': 'Renderer (Layer)', 'pins': {'Background Color': [1, 0.5, 0, 0.1],"
                "    'Width': 32, 'Height': 32}}");
    assert_quiet(WEFT("render", "patch.json", "-o", "flat.jpg"));
    assert_color(pixel_at(read_picture("flat.jpg"), 4, 4), 26, 13, 0, 255, 1);
    START_WEFT("play", "patch.json");
    window_id window = find_window("patch.json.* - weft");
    await_color(window, 4, 26, 13);
    XDOTOOL("windowsize", "--sync", window.text, "100", "100");
    await_color(window, 90, 26, 13);
    assert_int_equal(stop_weft(SIGTERM), 0);
}

static void without_a_window_the_unused_renderer_is_the_output(void **state) {
    (void)state;
    write_patch("'used': {'type': 'Renderer (Layer)', 'pins': {'Background Color': '#ff0000'}},"
                "'tiles': {'type': 'TileEffect (Texture)', 'links': {'Texture': 'used.Texture Out'}},"
                "'unused': {'type': 'Renderer (Layer)', 'pins': {'Background Color': '#00ff00'}}");
    assert_color(pixel_at(RENDER("8x8"), 4, 4), 0, 255, 0, 255, 0);
}

static void a_broken_output_is_not_replaced_by_a_spare_renderer(void **state) {
    (void)state;
    write_patch("'last': {'type': 'Lost (Texture)', 'window': true},"
                "'spare': {'type': 'Renderer (Layer)', 'pins': {'Background Color': '#00ff00'}}");
    outcome result = WEFT("render", "patch.json", "-o", "out.png", "--keep-going");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "last: it gives no picture");
    assert_int_equal(WEFT("play", "patch.json", "--frames", "3").status, 1);
    assert_int_equal(WEFT("profile", "patch.json", "--frames", "3").status, 1);
}

// While the file "hidden" exists, showing a picture in a narrow window does not end, as when a desktop hides
// it.
static const char hiding_source[] = //
    "#define _GNU_SOURCE\n#include <dlfcn.h>\n#include <unistd.h>\n"
    "void glfwGetWindowSize(void *window, int *width, int *height);\n"
    "void glfwSwapBuffers(void *window) {\n"
    "    int width;\n"
    "    glfwGetWindowSize(window, &width, 0);\n"
    "    while (width < 32 && access(\"hidden\", F_OK) == 0)\n"
    "        usleep(10000);\n"
    "    ((void (*)(void *))dlsym(RTLD_NEXT, \"glfwSwapBuffers\"))(window);\n"
    "}\n";

static void a_hidden_window_holds_up_no_other(void **state) {
    (void)state;
    build_plugin_from(hiding_source, "hiding.so");
    write_patch(
        "'frame': {'type': 'FrameCounter (Animation)', 'pins': {'Enable': 1}},"
        "'late': {'type': 'GT (Value)', 'pins': {'Input 2': 30}, 'links': {'Input 1': 'frame.Frame Count'}},"
        "'color': {'type': 'RGB (Color Join)', 'links': {'Red': 'late.Output', 'Blue': 'frame.Frame Count'}},"
        "'a': {'type': 'Renderer (Layer)', 'window': [0, 0, 16, 16], 'links': {'Background Color': "
        "'color.Output'}},"
        "'b': {'type': 'Renderer (Layer)', 'window': [99, 0, 64, 16], 'links': {'Background Color': "
        "'color.Output'}}");
    write_text("hidden", "");
    char *weft = path_installed("bin/weft");
    // A sanitizer wants to be the first library.
    const char *command = "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD=./hiding.so "
                          "exec \"$0\" play patch.json";
    start_weft((const char *const[]){"sh", "-c", command, weft, NULL});
    await_color(find_window(": b - weft"), 4, 255, 255);
    remove("hidden");
    await_color(find_window(": a - weft"), 4, 255, 255);
    assert_int_equal(stop_weft(SIGTERM), 0);
    free(weft);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_editor_play_and_render_agree),
        cmocka_unit_test(a_window_shows_alpha_as_an_export_over_black_does),
        cmocka_unit_test(a_hidden_window_holds_up_no_other),
        cmocka_unit_test(without_a_window_the_unused_renderer_is_the_output),
        cmocka_unit_test(a_broken_output_is_not_replaced_by_a_spare_renderer),
    };
    return cmocka_run_group_tests(tests, enter_display, leave_display);
}
