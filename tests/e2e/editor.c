// The editor in its real window, by mouse and keys alone. An empty patch has its origin under the menu bar.
#include "support/display.h"

#include "base/file.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DOUBLE_CLICK(x, y) XDOTOOL("mousemove", #x, #y, "click", "--repeat", "2", "--delay", "1", "1")
#define CLICK(x, y) XDOTOOL("mousemove", #x, #y, "click", "1")
#define DRAG(button, x, y, to_x, to_y) \
    XDOTOOL("mousemove", #x, #y, "mousedown", #button, "mousemove", #to_x, #to_y, "mouseup", #button)
#define KEYS(...) XDOTOOL("key", __VA_ARGS__)

static void enter(const char *text) {
    XDOTOOL("type", "--delay", "1", text);
    KEYS("Return");
}

static void open_editor(void) {
    START_WEFT("patch.json", "--size", "1100x800");
    XDOTOOL("windowfocus", "--sync", find_window("patch.json - weft").text);
}

static void start_empty(void) {
    remove("patch.json");
    open_editor();
}

// For the caller to free.
static char *save(void) {
    uint64_t before = file_version("patch.json");
    KEYS("ctrl+s");
    EVENTUALLY {
        if (file_version("patch.json") != before)
            break;
    }
    find_window("^patch.json - weft");
    return read_text("patch.json");
}

static void quit(void) {
    KEYS("ctrl+q");
    assert_int_equal(stop_weft(0), 0);
}

static rgba paint_waves(int x, int y, const void *context) {
    (void)context;
    return (rgba){128 + 100 * sin(2 * M_PI * x / 96), 128 + 100 * cos(2 * M_PI * y / 96), 60, 255};
}

static rgba paint_tiled_quad(int x, int y, const void *image) {
    bool inside = x >= 48 && x < 144 && y >= 48 && y < 144;
    return inside ? sample_picture(*(const picture *)image, (x - 47.5) / 96 * 2, (y - 47.5) / 96 * 3)
                  : (rgba){0, 0, 0, 255};
}

static void the_tiled_picture_is_built_from_an_empty_canvas(void **state) {
    (void)state;
    picture waves = write_picture("waves.png", 96, 96, paint_waves, NULL);
    start_empty();
    DOUBLE_CLICK(300, 100);
    enter("filetex");
    DOUBLE_CLICK(311, 100); // its Filename pin
    enter("wav");
    DRAG(1, 311, 215, 311, 260); // from its output onto the canvas
    enter("tileeff");
    DOUBLE_CLICK(331, 260);
    enter("2, 3");
    DOUBLE_CLICK(300, 430);
    enter("template");
    CLICK(311, 375); // a click on the output, and one on the node
    CLICK(340, 445);
    DOUBLE_CLICK(300, 520);
    enter("renderer");
    DRAG(1, 311, 460, 311, 520);
    free(save());
    quit();
    assert_picture(RENDER("192x192"), paint_tiled_quad, &waves, 3);
}

static void add_two_and_three(void) {
    DOUBLE_CLICK(100, 100);
    enter("2");
    DOUBLE_CLICK(100, 200);
    enter("+");
    DRAG(1, 111, 122, 111, 200);
    DOUBLE_CLICK(131, 200);
    enter("3");
}

static void edits_are_undone_and_redone_a_drag_at_a_time(void **state) {
    (void)state;
    start_empty();
    add_two_and_three();
    char *before = save();
    XDOTOOL("mousemove", "140", "111", "mousedown", "3", "mousemove", "140", "90", "sleep", "0.1", "mousemove",
            "140", "61", "mouseup", "3");
    DRAG(1, 150, 215, 350, 315);
    char *after = save();
    assert_pin("add.Output", 1, "[5.5]");
    assert_contains(after, "\"at\": [300, 262]");
    KEYS("ctrl+z", "ctrl+z");
    assert_made(save(), before);
    KEYS("ctrl+shift+z", "ctrl+y");
    assert_made(save(), after);
    quit();
    free(before);
    free(after);
}

static void the_clipboard_carries_patches_both_ways(void **state) {
    (void)state;
    start_empty();
    add_two_and_three();
    KEYS("ctrl+a", "ctrl+c");
    XDOTOOL("mousemove", "400", "100", "key", "ctrl+v");
    free(save());
    assert_pin("add2.Output", 1, "[5]");
    assert_int_equal(finish_program(start_program(
                         "xclip", (const char *const[]){"xclip", "-selection", "clipboard", "-o", NULL})),
                     0);
    assert_int_equal(rename("xclip.out", "copied.json"), 0);
    assert_json(WEFT("eval", "copied.json", "add.Output").out, "{'add.Output': [5]}");

    write_text(
        "other.json",
        "{\"weft\": 1, \"nodes\": {\"seven\": {\"type\": \"IOBox (Value)\", \"pins\": {\"Input\": 7}}}}");
    pid_t owner = start_program(
        "owner", (const char *const[]){"xclip", "-quiet", "-selection", "clipboard", "other.json", NULL});
    EVENTUALLY {
        KEYS("ctrl+v");
        char *saved = save();
        bool has_it = strstr(saved, "seven");
        free(saved);
        if (has_it)
            break;
    }
    kill(owner, SIGTERM);
    finish_program(owner);
    quit();
}

static void note_journal(const char *path, void *found) {
    char *text = read_text(path);
    *(bool *)found |= strstr(text, "\"Input 2\", 3") != NULL;
    free(text);
}

static void edits_come_back_after_a_kill(void **state) {
    (void)state;
    start_empty();
    free(save());
    add_two_and_three();
    EVENTUALLY {
        bool found = false;
        file_walk(getenv("XDG_STATE_HOME"), 3, note_journal, &found);
        if (found)
            break;
    }
    assert_int_equal(stop_weft(SIGKILL), 128 + SIGKILL);
    open_editor();
    find_window("^\\*patch.json");
    free(save());
    quit();
    assert_pin("add.Output", 1, "[5]");
    char *said = read_text("running.err");
    assert_contains(said, "unsaved edits to patch.json");
    free(said);
}

static void quitting_asks_and_discarded_edits_stay_gone(void **state) {
    (void)state;
    start_empty();
    char *empty = save();
    add_two_and_three();
    KEYS("ctrl+q", "Escape", "ctrl+q", "d");
    assert_int_equal(stop_weft(0), 0);
    open_editor();
    assert_made(save(), empty);
    add_two_and_three();
    KEYS("ctrl+q", "Return");
    assert_int_equal(stop_weft(0), 0);
    assert_pin("add.Output", 1, "[5]");
    free(empty);
}

static bool shows_color(window_id window, double red, double blue) {
    rgba color = pixel_at(photograph(window), 5, 5);
    return color.r == red && color.b == blue;
}

static void a_renderer_gets_a_window_that_keeps_its_place_and_follows_the_file(void **state) {
    (void)state;
    write_patch("'r': {'type': 'Renderer (Layer)', 'pins': {'Background Color': '#ff0000', 'Width': 64, "
                "'Height': 64}}");
    open_editor();
    KEYS("alt+1");
    window_id window = find_window(": r - weft");
    XDOTOOL("windowmove", "--sync", window.text, "1200", "100", "windowfocus", "--sync", window.text);
    free(save());
    XDOTOOL("windowfocus", "--sync", find_window("patch.json - weft").text);
    quit();
    open_editor();
    window = find_window(": r - weft");
    assert_contains(XDOTOOL("getwindowgeometry", window.text), "Position: 1200,100");
    EVENTUALLY {
        if (shows_color(window, 255, 0))
            break;
    }
    assert_int_equal(WEFT("fmt", "patch.json", "--set", "r.Background Color=\"#0000ff\"").status, 0);
    EVENTUALLY {
        if (shows_color(window, 0, 255))
            break;
    }
    XDOTOOL("windowfocus", "--sync", window.text, "key", "alt+2");
    XDOTOOL("windowfocus", "--sync", find_window("^\\*patch.json - weft").text);
    char *saved = save();
    assert_null(strstr(saved, "window"));
    free(saved);
    quit();
}

static void a_window_that_a_link_makes_fullscreen_can_be_closed(void **state) {
    (void)state;
    write_patch("'on': {'type': 'IOBox (Value)', 'pins': {'Input': 1}},"
                "'r': {'type': 'Renderer (Layer)', 'window': true, 'links': {'Fullscreen': 'on.Output'}}");
    open_editor();
    XDOTOOL("windowfocus", "--sync", find_window(": r - weft").text, "key", "alt+2");
    XDOTOOL("windowfocus", "--sync", find_window("^\\*patch.json - weft").text);
    free(save());
    for (int look = 0; look < 5; look++)
        assert_string_equal(XDOTOOL("sleep", "0.05", "search", "--name", ": r - weft"), "");
    quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tiled_picture_is_built_from_an_empty_canvas),
        cmocka_unit_test(edits_are_undone_and_redone_a_drag_at_a_time),
        cmocka_unit_test(the_clipboard_carries_patches_both_ways),
        cmocka_unit_test(edits_come_back_after_a_kill),
        cmocka_unit_test(quitting_asks_and_discarded_edits_stay_gone),
        cmocka_unit_test(a_renderer_gets_a_window_that_keeps_its_place_and_follows_the_file),
        cmocka_unit_test(a_window_that_a_link_makes_fullscreen_can_be_closed),
    };
    return cmocka_run_group_tests(tests, enter_display, leave_display);
}
