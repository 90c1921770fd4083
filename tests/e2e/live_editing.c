// Effects and images that change on disk while a patch plays.
#include "support/building.h"
#include "support/display.h"

#include <signal.h>

static void a_saved_effect_or_include_takes_over_and_an_error_does_not(void **state) {
    (void)state;
    write_text("parts/level.fxh", "#define LEVEL 0.2\n");
    write_text("live.fx", "#include \"parts/level.fxh\"\nfloat Green;\nfloat4 main() : COLOR { return "
                          "float4(LEVEL, Green, 0, 1); }\n");
    write_patch("'n': {'type': 'live.fx', 'pins': {'Green': 1, 'Later': 0.8}}");
    START_WEFT("play", "patch.json", "--size", "32x16");
    window_id window = find_window("n - weft");
    await_color(window, 4, 51, 255);
    // Each of these saves renames a new file over the old.
    for (int i = 0; i < 10; i++)
        write_text("parts/level.fxh", i < 9 ? "#define LEVEL 0.1\n" : "#define LEVEL 0.4\n");
    await_color(window, 4, 102, 255);

    edit_file("live.fx", "LEVEL, Green", "LEVEL, Later");
    await_message("live.fx:3:46: ");
    await_color(window, 4, 102, 255);
    edit_file("live.fx", "float Green;", "float Later;");
    await_color(window, 4, 102, 204);
    write_text("live.fx", "float Green;\nfloat4 main() : COLOR { return float4(0, Green, 0, 1); }\n");
    await_color(window, 4, 0, 255);
    stop_weft(SIGTERM);
}

static rgba paint_plain(int x, int y, const void *color) {
    (void)x, (void)y;
    return *(const rgba *)color;
}

static void an_image_is_shown_when_it_comes_and_when_it_changes(void **state) {
    (void)state;
    write_patch("'image': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'live.png'}},"
                "'sprite': {'type': 'SpriteBatch (Layer)', 'pins': {'Scale XY': 16}, 'links': {'Texture': "
                "'image.Texture Out'}},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'sprite.Layer'}}");
    START_WEFT("play", "patch.json", "--size", "32x16");
    window_id window = find_window("screen - weft");
    await_message("cannot read live.png: no such file");
    write_picture("live.png", 1, 1, paint_plain, &(rgba){200, 0, 0, 255});
    await_color(window, 4, 200, 0);
    write_text("live.png", "half written");
    await_message("it is no image");
    await_color(window, 4, 200, 0);
    write_picture("live.png", 2, 2, paint_plain, &(rgba){0, 100, 0, 255});
    await_color(window, 20, 0, 100);
    stop_weft(SIGTERM);
}

static void names_that_change_in_every_frame_still_get_shown(void **state) {
    (void)state;
    write_picture("a.png", 1, 1, paint_plain, &(rgba){10, 0, 0, 255});
    write_picture("b.png", 600, 600, paint_plain, &(rgba){0, 20, 0, 255});
    write_picture("c.png", 600, 600, paint_plain, &(rgba){0, 20, 0, 255});
    write_patch("'frame': {'type': 'FrameCounter (Animation)', 'pins': {'Enable': 1}}, "
                "'started': {'type': 'GT (Value)', 'links': "
                "{'Input 1': 'frame.Frame Count'}},"
                "'later': {'type': 'GetSlice (Spreads)', 'pins': {'Input': ['b.png', 'c.png']}, 'links': "
                "{'Index': 'frame.Frame Count'}},"
                "'name': {'type': 'Switch (Value Input)', 'pins': {'Input 1': 'a.png'}, 'links': {'Switch': "
                "'started.Output', 'Input 2': 'later.Output'}},"
                "'image': {'type': 'FileTexture (Texture)', 'links': {'Filename': 'name.Output'}},"
                "'sprite': {'type': 'SpriteBatch (Layer)', 'links': {'Texture': 'image.Texture Out'}},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'sprite.Layer'}}");
    START_WEFT("play", "patch.json", "--size", "32x16");
    await_color(find_window("screen - weft"), 4, 0, 20);
    assert_int_equal(stop_weft(SIGTERM), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_effect_or_include_takes_over_and_an_error_does_not),
        cmocka_unit_test(an_image_is_shown_when_it_comes_and_when_it_changes),
        cmocka_unit_test(names_that_change_in_every_frame_still_get_shown),
    };
    return cmocka_run_group_tests(tests, enter_display, leave_display);
}
