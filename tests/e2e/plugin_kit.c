// From an installation to a plugin of one's own that changes while it runs.
#include "support/building.h"
#include "support/display.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PREFIX "moved prefix"
#define IN_PREFIX(path) (PREFIX "/" path)
#define INSTALLED IN_PREFIX("bin/weft")

// The installation is moved after it is made, as it has to work from anywhere.
static int install(void **state) {
    int status = enter_display(state);
    char *build = path_installed("");
    MUST_RUN("cmake", "--install", build, "--prefix", "prefix");
    assert_int_equal(rename("prefix", PREFIX), 0);
    char *prefix = path_real(PREFIX);
    setenv("CMAKE_PREFIX_PATH", prefix, 1);
    free(prefix);
    free(build);
    return status;
}

static size_t count_filled_lines(const char *path) {
    char *text = read_text(path);
    size_t count = 0;
    for (const char *letter = text; *letter; letter++)
        count += *letter != '\n' && (letter == text || letter[-1] == '\n');
    free(text);
    return count;
}

static void a_scaffolded_plugin_is_rebuilt_and_crashes_while_the_show_goes_on(void **state) {
    (void)state;
    MUST_RUN(INSTALLED, "new", "plugin", "my ripple");
    assert_in_range(count_filled_lines("my ripple/my_ripple.c"), 1, 20);
    MUST_RUN("cmake", "-S", "my ripple", "-B", "my ripple/build");
    MUST_RUN("cmake", "--build", "my ripple/build");
    // A copy among the user's plugins is no rival to the library that is checked.
    char *copy = path_in_user_folder(USER_DATA, "plugins/my_ripple.so");
    MUST_RUN("install", "-D", "my ripple/build/my_ripple.so", copy);
    MUST_RUN(INSTALLED, "check", "my ripple/build/my_ripple.so");
    assert_int_equal(remove(copy), 0);
    free(copy);
    // The left half's red is the plugin's output. The right half blinks green all by itself.
    write_patch(
        "'mine': {'type': 'MyRipple (Custom)', 'pins': {'Input': 0.25, 'Amount': 0.2}},"
        "'lfo': {'type': 'LFO (Animation)'}, 'beat': {'type': 'GT (Value)', 'pins': {'Input 2': 0.5}, 'links': "
        "{'Input 1': 'lfo.Output'}},"
        "'red': {'type': 'RGB (Color Join)', 'pins': {'Green': 0, 'Blue': 0}, 'links': {'Red': 'mine.Output'}},"
        "'green': {'type': 'RGB (Color Join)', 'pins': {'Red': 0, 'Blue': 0}, 'links': {'Green': "
        "'beat.Output'}},"
        "'left': {'type': 'SpriteBatch (Layer)', 'pins': {'Scale XY': 16}, 'links': {'Color': 'red.Output'}},"
        "'right': {'type': 'SpriteBatch (Layer)', 'pins': {'Scale XY': 16, 'Position XY': [16, 0]}, 'links': "
        "{'Color': 'green.Output'}},"
        "'both': {'type': 'Group (Layer)', 'links': {'Layer 1': 'left.Layer', 'Layer 2': 'right.Layer'}},"
        "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'both.Layer'}}");
    start_weft((const char *const[]){INSTALLED, "play", "patch.json", "--size", "32x16", "--plugins",
                                     "my ripple/build", NULL});
    window_id window = find_window("screen - weft");
    await_color(window, 4, 51, 0);

    edit_file("my ripple/my_ripple.c", "= amount[i] *", "= 3 * amount[i] *");
    MUST_RUN("cmake", "--build", "my ripple/build");
    await_color(window, 4, 153, 0);

    // Half a library, written over the one that is running.
    MUST_RUN("truncate", "-s", "5000", "my ripple/build/my_ripple.so");
    await_message("my_ripple.so: ");
    await_color(window, 20, 0, 255);
    await_color(window, 4, 153, 0);

    edit_file("my ripple/my_ripple.c", "= 3 * amount[i] *", "= *(volatile double *)8 * amount[i] *");
    MUST_RUN("cmake", "--build", "my ripple/build");
    await_message("mine: crashed with SIGSEGV (a bad pointer) in wave()");
    await_color(window, 4, 0, 0);
    await_color(window, 20, 0, 0);
    await_color(window, 20, 0, 255);

    edit_file("my ripple/my_ripple.c", "*(volatile double *)8 *", "4 *");
    MUST_RUN("cmake", "--build", "my ripple/build");
    await_color(window, 4, 204, 0);
    assert_int_equal(stop_weft(SIGTERM), 0);
}

static void build_latch(const char *code) {
    char *source =
        text_format("#include <weft/weft.h>\n"
                    "static void update(weft_node *node) { double *kept = node->state; %s *(double "
                    "*)weft->output(node, 0, 1) = *kept; }\n"
                    "static const weft_node_type type = {.name = \"Latch (Test)\", .outputs = WEFT_PINS({.name "
                    "= \"Output\"}),\n"
                    "    .update = update, .state_size = sizeof(double), .flags = WEFT_KEEPS_STATE};\n"
                    "WEFT_PLUGIN(&type);\n",
                    code);
    write_text("plugin.c", source);
    // dlclose leaves such a library mapped.
    MUST_RUN("cc", "-shared", "-fPIC", "-Wl,-z,nodelete", "-I", IN_PREFIX("include"), "plugin.c", "-o",
             "latch/latch.so");
    free(source);
}

static void state_is_carried_over_and_a_late_plugin_is_found(void **state) {
    (void)state;
    assert_int_equal(file_make_folder("latch"), 0);
    write_patch("'latch': {'type': 'Latch (Test)'}, 'red': {'type': 'RGB (Color Join)', 'pins': {'Green': 0}, "
                "'links': {'Red': 'latch.Output'}},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Background Color': 'red.Output'}}");
    START_WEFT("play", "patch.json", "--size", "32x16", "--plugins", "latch");
    window_id window = find_window("screen - weft");
    build_latch("*kept = 0.2;");
    await_color(window, 4, 51, 0);
    build_latch("*kept *= 3;");
    await_color(window, 4, 153, 0);
    stop_weft(SIGTERM);
}

static void the_examples_build_against_the_installation_and_work(void **state) {
    (void)state;
    MUST_RUN("cmake", "-S", IN_PREFIX("share/weft/examples"), "-B", "examples");
    MUST_RUN("cmake", "--build", "examples");
    static const char *const libraries[] = {"fold",    "peak",     "mixer", "interval",
                                            "checker", "triangle", "primes"};
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        char *path = text_format("examples/%s.so", libraries[i]);
        assert_string_equal(WEFT("check", path).err, "");
        free(path);
    }
    setenv("WEFT_PLUGIN_PATH", "examples", 1);
    assert_node("Fold (Example)", "'Input': [0.5, 1.25, 3]", "Output", "[0.5, 0.75, -1]");
    assert_node("Mixer (Example)", "'Channels': 'a b c', 'a': [3, 6], 'c': 3", "Output", "[2, 3]");
    assert_node("Primes (Example)", "'Limit': 1000", "Count", "[168]");
    write_patch("'open': {'type': 'OnOpen (Animation)'}, 'n': {'type': 'Peak (Example)', 'pins': {'Fall': [1, "
                "3]}, 'links': {'Input': 'open.Bang'}}");
    assert_pin("n.Output", 31, "[0.5, 0]");
    write_patch("'range': {'type': 'Interval (Example)', 'pins': {'From': [5, 0], 'To': 2}}, 'any': {'type': "
                "'IOBox (Node)', 'links': {'Input': 'range.Interval'}},"
                "'n': {'type': 'Within (Example)', 'pins': {'Input': 3}, 'links': {'Interval': 'any.Output'}}");
    assert_pin("n.Output", 1, "[1, 0]");
    write_patch("'n': {'type': 'Checker (Example)'}");
    picture board = RENDER("1x1");
    assert_color(pixel_at(board, 3, 5), 255, 255, 255, 255, 0);
    assert_color(pixel_at(board, 3, 4), 0, 0, 0, 255, 0);
    write_patch("'n': {'type': 'Triangle (Example)'}, 'screen': {'type': 'Renderer (Layer)', 'links': "
                "{'Layers': 'n.Layer'}}");
    assert_color(pixel_at(RENDER("9x10"), 4, 1), 216.75, 19.125, 19.125, 255, 1);
    unsetenv("WEFT_PLUGIN_PATH");
}

static void plugins_for_the_first_abi_still_load(void **state) {
    (void)state;
    assert_int_equal(file_make_folder("old"), 0);
    MUST_RUN("cc", "-shared", "-fPIC", "-I", in_checkout("tests/plugins/frozen"),
             in_checkout("tests/plugins/first_abi.c"), "-o", "old/old.so");
    write_patch("'n': {'type': 'Stripes (Old)', 'pins': {'Level': [0.2, 1]}}, 'twice': {'type': 'Twice (Old)', "
                "'pins': {'Input XY': [1, 2, 3]}}");
    assert_json(WEFT("eval", "patch.json", "twice.Output", "n.Label", "--plugins", "old").out,
                "{'twice.Output': [6, 8], 'n.Label': ['2 stripes']}");
    picture stripes = RENDER("1x1", "--plugins", "old");
    assert_color(pixel_at(stripes, 0, 0), 51, 0, 0, 255, 0);
    assert_color(pixel_at(stripes, 1, 0), 255, 0, 0, 255, 0);
}

static void the_headers_serve_cxx_and_pkg_config(void **state) {
    (void)state;
    write_text("plugin.cpp", "#include <weft/devices.h>\n#include <weft/opengl.h>\n#include <weft/shader.h>\n"
                             "static const weft_pin outputs[] = {{\"Output\"}, {}};\n"
                             "static const weft_node_type type = {\"Seven (Cxx)\", \"\", nullptr, outputs,\n"
                             "    [](const weft_run *run) { *static_cast<double *>(run->out[0]) = 7; }};\n"
                             "WEFT_PLUGIN(&type);\n");
    MUST_RUN("c++", "-std=c++11", "-pedantic-errors", "-shared", "-fPIC", "-I", IN_PREFIX("include"),
             "plugin.cpp", "-o", "cxx.so");
    write_patch("'n': {'type': 'Seven (Cxx)'}");
    assert_json(WEFT("eval", "patch.json", "n.Output", "--plugins", "cxx.so").out, "{'n.Output': [7]}");
    MUST_RUN("pkg-config", "--with-path", IN_PREFIX("lib/pkgconfig"), "--cflags", "weft");
    char *flags = read_text("tool.out");
    assert_contains(flags, "prefix/lib/pkgconfig/../../include");
    free(flags);
}

// Each block of C in the tutorial is a whole plugin.
static void the_tutorials_code_builds_and_passes_check(void **state) {
    (void)state;
    char *page = read_text(in_checkout("docs/plugin-tutorial.md"));
    int count = 0;
    for (char *start = page, *end; (start = strstr(start, "```c\n")) && (end = strstr(start + 1, "```"));
         start = end + 1, count++) {
        *end = '\0';
        build_plugin_from(start + strlen("```c\n"), "tutorial/step.so");
        assert_string_equal(WEFT("check", "tutorial/step.so").err, "");
    }
    assert_true(count >= 3);
    free(page);
}

static void a_new_effect_is_the_template_and_replaces_nothing(void **state) {
    (void)state;
    MUST_RUN(INSTALLED, "new", "effect", "own/glow.fx");
    MUST_RUN(INSTALLED, "check", "own/glow.fx");
    write_text("own/glow.fx", "mine");
    assert_int_equal(WEFT("new", "effect", "own/glow.fx").status, 1);
    assert_made(read_text("own/glow.fx"), "mine");
}

static void the_demo_renders_from_the_debian_package(void **state) {
    (void)state;
    char *settings = path_installed("CPackConfig.cmake");
    MUST_RUN("cpack", "--config", settings, "-B", "package", "-D", "CPACK_DEBIAN_FILE_NAME=weft.deb", "-D",
             "CPACK_DEBIAN_COMPRESSION_TYPE=none");
    free(settings);
    MUST_RUN("dpkg-deb", "--extract", "package/weft.deb", "root");
    assert_true(file_exists("root/usr/share/man/man1/weft.1") &&
                file_exists("root/usr/share/applications/weft.desktop"));
    MUST_RUN("root/usr/bin/weft", "render", "root/usr/share/weft/patches/demo.json", "-o", "packaged.png",
             "--size", "160x90");
    assert_int_equal(
        WEFT("render", in_checkout("patches/demo.json"), "-o", "built.png", "--size", "160x90").status, 0);
    picture built = read_picture("built.png");
    assert_picture(read_picture("packaged.png"), paint_picture, &built, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scaffolded_plugin_is_rebuilt_and_crashes_while_the_show_goes_on),
        cmocka_unit_test(state_is_carried_over_and_a_late_plugin_is_found),
        cmocka_unit_test(the_examples_build_against_the_installation_and_work),
        cmocka_unit_test(plugins_for_the_first_abi_still_load),
        cmocka_unit_test(the_headers_serve_cxx_and_pkg_config),
        cmocka_unit_test(the_tutorials_code_builds_and_passes_check),
        cmocka_unit_test(a_new_effect_is_the_template_and_replaces_nothing),
        cmocka_unit_test(the_demo_renders_from_the_debian_package),
    };
    return cmocka_run_group_tests(tests, install, leave_display);
}
