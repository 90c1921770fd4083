// The editor and an engine that runs by itself: neither waits for the other.
#include "editor_driver.h"

#include "support/display.h"

#include <pthread.h>

#define COUNTER \
    "'frame': {'type': 'Frame (Test)', 'at': [0, 0]}," \
    "'box': {'type': 'IOBox (Value)', 'at': [0, 100], 'links': {'Input': 'frame.Output'}}"

static int set_up_sandbox(void **state) {
    int status = enter_sandbox(state);
    build_plugin(in_checkout("tests/plugins/threads.c"), "threads.so");
    return status;
}

static int start_editor(void **state) {
    (void)state;
    remove("calls");
    problem *problems = NULL;
    engine_options options = {0};
    arrput(options.plugin_folders, "threads.so");
    engine *engine = engine_start(&options, &problems);
    arrfree(options.plugin_folders);
    if (problems || !gfx_require() || paint_open())
        return -1;
    open_editor = editor_new(engine);
    editor_resize(open_editor, (extent){WIDTH, HEIGHT}, 1);
    return 0;
}

static int stop_editor(void **state) {
    (void)state;
    if (!open_editor)
        return 0;
    remove("gate");
    engine *engine = open_editor->engine;
    open_editor->discards = true;
    editor_free(open_editor);
    open_editor = NULL;
    paint_close();
    engine_stop(engine);
    gfx_close();
    return 0;
}

static void open_running(void) {
    problem *problems = NULL;
    assert_true(editor_open(open_editor, "patch.json", &problems));
}

static void tick(void) {
    frame++;
    run_editor();
}

static pin_values shown_in(const char *box) {
    return peek_pin(card_named(box)->instance, INPUTS, BOX_CONTENT, (excerpt){0});
}

static void await_box_above(const char *box, double least) {
    EVENTUALLY {
        tick();
        if (shown_in(box).count && WEFT_AT(double, shown_in(box).head, 0) > least)
            break;
    }
}

static size_t count_calls(const char *callback) {
    char *calls = read_text("calls");
    size_t count = 0;
    for (const char *rest = calls; (rest = strstr(rest, callback)); rest++)
        count++;
    free(calls);
    return count;
}

static void the_editor_works_while_a_frame_does_not_end(void **state) {
    (void)state;
    write_patch(COUNTER);
    open_running();
    await_box_above("box", 0);
    write_text("gate", "");
    EVENTUALLY {
        if (count_calls("waiting"))
            break;
    }
    add_node(open_editor, "Add (Value)", (point){200, 200});
    write_pin(card_named("add")->instance, 1, cJSON_CreateNumber(1e6));
    assert_true(link_pins(open_editor, (pin_ref){"frame", "Output", OUTPUTS}, "add", "Input 1"));
    assert_true(link_pins(open_editor, (pin_ref){"add", "Output", OUTPUTS}, "box", "Input"));
    assert_true(run_command(open_editor, "Save"));
    feed((event){EVENT_SCROLL, {300, 300}, .scroll = {0, 1}});
    assert_non_null(editor_frame(open_editor, current_clock()));
    remove("gate");
    await_box_above("box", 1e6);
}

static void frames_go_on_while_the_editor_does_nothing(void **state) {
    (void)state;
    write_patch(COUNTER);
    open_running();
    await_box_above("box", 0);
    size_t before = count_calls("update");
    EVENTUALLY {
        if (count_calls("update") > before + 20)
            break;
    }
    await_box_above("box", (double)before + 18);
}

static void all_callbacks_come_on_one_thread(void **state) {
    write_patch(COUNTER);
    open_running();
    await_box_above("box", 0);
    write_pin(card_named("frame")->instance, 0, cJSON_CreateNumber(1));
    EVENTUALLY { // of the editor's first type, and of the engine's
        tick();
        if (count_calls("free_data") == 2)
            break;
    }
    stop_editor(state);
    assert_true(count_calls(" load") == 1 && count_calls("unload") == 1 && count_calls("destroy") == 2);
    assert_int_equal(count_calls("free_data"), count_calls("configure"));
    char *calls = read_text("calls");
    unsigned long engine_thread = strtoul(calls, NULL, 16);
    assert_true(engine_thread != (unsigned long)pthread_self());
    for (const char *line = calls; *line; line = strchr(line, '\n') + 1)
        assert_int_equal(strtoul(line, NULL, 16), engine_thread);
    free(calls);
}

static void values_that_a_node_keeps_are_one_step_to_undo(void **state) {
    (void)state;
    write_patch("'keeper': {'type': 'Keeper (Test)'}");
    open_running();
    patch_place count = {PATCH_PIN, "keeper", "Count"};
    EVENTUALLY {
        run_editor();
        const cJSON *kept = patch_get(editor_patch(open_editor), count);
        if (cJSON_GetNumberValue(cJSON_IsArray(kept) ? kept->child : kept) == 3)
            break;
    }
    assert_true(is_unsaved(open_editor->board.document));
    press(GLFW_KEY_Z, GLFW_MOD_CONTROL);
    assert_null(patch_get(editor_patch(open_editor), count));
}

static void a_sample_holds_only_what_is_asked_for(void **state) {
    (void)state;
    write_patch("'row': {'type': 'I (Spreads)', 'at': [0, 0], 'pins': {'.. To [': 1000000}}");
    open_running();
    tick();
    graph_output *output = instance_output(card_named("row")->instance, 0);
    peeking_begin(&open_editor->readings);
    peek(output, (excerpt){2, 500000, 10, .has_plot = true});
    peeking_end(&open_editor->readings, open_editor->engine);
    engine_send(open_editor->engine);
    EVENTUALLY {
        follow_engine(open_editor);
        if (peek(output, (excerpt){0}).count)
            break;
    }
    pin_values known = peek(output, (excerpt){0});
    assert_true(known.count == 1000000 && known.head.count == 2 && known.page.count == 10);
    assert_true(WEFT_AT(double, known.head, 1) == 1 && WEFT_AT(double, known.page, 9) == 500009);
    assert_true(arrlenu(known.plot) == PLOT_COLUMNS && known.plot[0].low == 0 &&
                arrlast(known.plot).high > 999000);
}

static void a_failure_shows_until_the_node_runs_well_again(void **state) {
    (void)state;
    write_patch(
        "'count': {'type': 'IOBox (Value)', 'at': [0, 0], 'pins': {'Input': 1e12}},"
        "'row': {'type': 'LinearSpread (Spreads)', 'at': [0, 50], 'links': {'Spread Count': 'count.Output'}},"
        "'box': {'type': 'IOBox (Value)', 'at': [0, 100], 'links': {'Input': 'row.Output'}}");
    open_running();
    EVENTUALLY {
        tick();
        if (open_editor->problems)
            break;
    }
    assert_contains(card_problem(card_named("row")), "a pin holds at most");
    write_pin(card_named("count")->instance, 0, cJSON_CreateNumber(5));
    EVENTUALLY {
        tick();
        if (!open_editor->problems && shown_in("box").count == 5)
            break;
    }
    assert_null(card_problem(card_named("row")));
    assert_int_equal(status_of(card_named("row")->instance)->rough_counts[0], 5);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start_editor, stop_editor)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_editor_works_while_a_frame_does_not_end),
        TEST(frames_go_on_while_the_editor_does_nothing),
        TEST(all_callbacks_come_on_one_thread),
        TEST(values_that_a_node_keeps_are_one_step_to_undo),
        TEST(a_sample_holds_only_what_is_asked_for),
        TEST(a_failure_shows_until_the_node_runs_well_again),
    };
    return cmocka_run_group_tests(tests, set_up_sandbox, leave_sandbox);
}
