// What a faulty plugin can and cannot do to the host.
#include "support/building.h"
#include "support/picture.h"

#include "base/file.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

#define HEADER \
    "#include <weft/weft.h>\n#include <stdlib.h>\n#include <unistd.h>\nstatic void run(const weft_run *r) { " \
    "(void)r; }\n"
#define OUTPUT ".outputs = WEFT_PINS({.name = \"Output\"}), .kernel = run"
#define GOOD "static const weft_node_type type = {.name = \"Good (Test)\", " OUTPUT "};\nWEFT_PLUGIN(&type);\n"

static int set_up(void **state) {
    int status = enter_sandbox(state);
    build_plugin(in_checkout("tests/plugins/faulty.c"), "faulty/faulty.so");
    return status;
}

static void a_library_that_cannot_be_used_is_named_with_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"int answer = 42;", "is no weft plugin"},
        {HEADER "const weft_entry_point weft_entry = {WEFT_ABI + 1};", "is built for plugin ABI 2"},
        {HEADER "extern int lacking; int *use = &lacking;\n" GOOD, "undefined symbol: lacking"},
        {HEADER "void absent(void); void use(void) { absent(); }\n" GOOD, "undefined symbol: absent"},
        {HEADER "static const weft_node_type type = {.name = \"LFO (Animation)\", " OUTPUT
                "};\nWEFT_PLUGIN(&type);",
         "\"LFO (Animation)\" is already in "},
        {HEADER "static const weft_node_type type = {.name = \"A (B)\", .inputs = WEFT_PINS({.name = \"X\"}, "
                "{.name = \"X\"}), " OUTPUT "};\nWEFT_PLUGIN(&type);",
         "\"A (B)\" is faulty: its input \"X\" comes twice"},
        {HEADER "__attribute__((constructor)) static void start(void) { abort(); }\n" GOOD,
         "crashes on loading, with SIGABRT"},
        {HEADER "__attribute__((constructor)) static void start(void) { exit(0); }\n" GOOD,
         "ends the program on loading"},
        {HEADER "__attribute__((constructor)) static void start(void) { for (;;) pause(); }\n" GOOD,
         "has not finished loading"},
    };
    write_patch("'n': {'type': 'Add (Value)'}");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        build_plugin_from(cases[i][0], "bad/one.so");
        outcome result = WEFT("eval", "patch.json", "n.Output", "--plugins", "bad");
        assert_contains(result.err, "bad/one.so: ");
        assert_contains(result.err, cases[i][1]);
        assert_int_equal(result.status, 0);
        assert_int_equal(WEFT("check", "bad/one.so").status, 1);
    }
    write_text("bad/one.so", "not a library");
    assert_contains(WEFT("nodes", "--plugins", "bad").err, "one.so: cannot be loaded");
}

static void the_verdict_on_a_library_is_remembered(void **state) {
    (void)state;
    build_plugin_from(HEADER "#include <stdio.h>\n__attribute__((constructor)) static void start(void) { "
                             "fclose(fopen(\"opened\", \"w\")); abort(); }\n" GOOD,
                      "once/one.so");
    assert_contains(WEFT("nodes", "--plugins", "once").err, "crashes on loading");
    assert_int_equal(remove("opened"), 0);
    assert_contains(WEFT("nodes", "--plugins", "once").err, "crashes on loading");
    assert_false(file_exists("opened"));
}

static void code_beside_a_patch_is_not_loaded(void **state) {
    (void)state;
    build_plugin_from(HEADER GOOD, "./good.so");
    write_patch("'n': {'type': 'Good (Test)'}");
    setenv("WEFT_PLUGIN_PATH", ":", 1);
    assert_problem("missing-node", "Good (Test)");
    unsetenv("WEFT_PLUGIN_PATH");
    write_patch("'n': {'type': 'good.so'}");
    assert_problem("missing-node", "good.so");
}

static void expect_crash(const char *type, const char *input, const char *cause) {
    write_patch("'lfo': {'type': 'LFO (Animation)', 'pins': {'Period': 0.05}},"

                "'bad': {'type': '%s (Faulty)', %s}, 'other': {'type': 'Add (Value)', 'links': {'Input 1': "
                "'lfo.Cycles'}}",
                type, input);
    outcome result =
        WEFT("eval", "patch.json", "bad.Output", "other.Output", "--frames", "7", "--plugins", "faulty");
    assert_contains(result.err, "bad: crashed with ");
    assert_contains(result.err, cause);
    assert_json(result.out, "{'bad.Output': [], 'other.Output': [2]}");
    assert_int_equal(result.status, 1);
}

static void a_node_that_crashes_is_switched_off_and_the_rest_go_on(void **state) {
    (void)state;
    static const char *const causes[] = {
        "SIGSEGV (a bad pointer) in misbehave()", "SIGFPE (a division by zero) in misbehave()",
        "SIGSEGV (a stack overflow) in dig_down()", "SIGABRT (an abort) in misbehave()"};
    static const char *const types[] = {"Kernel", "Update", "Background", "Thread"};
    for (size_t kind = 0; kind < 4; kind++) {
        char *input = text_format("'pins': {'Input': %zu}", kind + 1);
        // A thread that a plugin starts has no second stack to handle an overflow on.
        for (size_t type = 0; type < (kind == 2 ? 3 : 4); type++)
            expect_crash(types[type], input, causes[kind]);
        free(input);
    }
    expect_crash("Kernel", "'links': {'Input': 'lfo.Cycles'}", causes[0]); // on the short path for one value
    // On all threads at once.
    write_patch(
        "'many': {'type': 'LinearSpread (Spreads)', 'pins': {'Spread Count': 500000, 'Width': 0, 'Input': 1}},"
        "'bad': {'type': 'Kernel (Faulty)', 'links': {'Input': 'many.Output'}}, 'sum': {'type': 'Add (Value "
        "Spectral)', 'links': {'Input': 'bad.Output'}}");
    outcome result = WEFT("eval", "patch.json", "sum.Output", "--frames", "2", "--plugins", "faulty");
    assert_string_equal(
        result.err,
        "bad: crashed with SIGSEGV (a bad pointer) in misbehave(), and is off until its plugin is reloaded\n");
}

static void layers_after_a_faulty_one_are_drawn_as_ever(void **state) {
    (void)state;
    write_patch("'bad': {'type': 'Draw (Faulty)', 'pins': {'Input': 1}}, 'mess': {'type': 'Mess (Faulty)'},"
                "'dot': {'type': 'SpriteBatch (Layer)', 'pins': {'Scale XY': [8, 2], 'Color': '#00ff00'}},"
                "'all': {'type': 'Group (Layer)', 'links': {'Layer 1': 'bad.Output', 'Layer 2': 'mess.Output', "
                "'Layer 3': 'dot.Layer'}},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'all.Layer'}}");
    outcome result =
        WEFT("render", "patch.json", "-o", "out.png", "--size", "8x8", "--keep-going", "--plugins", "faulty");
    assert_contains(result.err, "bad: crashed with SIGSEGV");
    picture drawn = read_picture("out.png");
    assert_color(pixel_at(drawn, 7, 1), 0, 255, 0, 255, 0);
    assert_color(pixel_at(drawn, 7, 2), 0, 0, 0, 255, 0);
}

static void check_finds_crashes_leaks_and_missing_help(void **state) {
    (void)state;
    outcome result = WEFT("check", "faulty/faulty.so");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "Kernel (Faulty): with 1 on Input, crashed with SIGSEGV");
    assert_contains(result.err, "Update (Faulty): with nil on Input, crashed with SIGABRT");
    assert_contains(result.err, "Mess (Faulty): leaks: ");
    assert_contains(result.err, "Mute (Faulty): has no help");
}

// Its first load refuses, as half a copy would, and the file then changes, as when the linker finishes.
static void a_library_that_changes_while_it_is_tried_is_not_loaded_in_place(void **state) {
    (void)state;
    build_plugin_from("#include <stdio.h>\n#include <utime.h>\n#include <weft/weft.h>\n"
                      "static const char *load(void) {\n"
                      "    if (!fopen(\"tried\", \"wx\")) return NULL;\n"
                      "    utime(\"late/late.so\", &(struct utimbuf){1, 1});\n"
                      "    return \"not yet\";\n}\n"
                      "static const weft_plugin plugin = {.load = load};\nWEFT_ENTRY(plugin);\n",
                      "late/late.so");
    assert_contains(WEFT("nodes", "--plugins", "late").err, "late.so: has changed while it was being loaded");
    assert_string_equal(WEFT("nodes", "--plugins", "late").err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_library_that_changes_while_it_is_tried_is_not_loaded_in_place),
        cmocka_unit_test(a_library_that_cannot_be_used_is_named_with_the_cause),
        cmocka_unit_test(the_verdict_on_a_library_is_remembered),
        cmocka_unit_test(code_beside_a_patch_is_not_loaded),
        cmocka_unit_test(a_node_that_crashes_is_switched_off_and_the_rest_go_on),
        cmocka_unit_test(layers_after_a_faulty_one_are_drawn_as_ever),
        cmocka_unit_test(check_finds_crashes_leaks_and_missing_help),
    };
    return cmocka_run_group_tests(tests, set_up, leave_sandbox);
}
