// The editor's files and subpatches.
#include "unit/editor_driver.h"

static void dropped_files_become_nodes(void **state) {
    (void)state;
    write_text("in/Glow.fx", "float4 main() : COLOR { return 1; }");
    write_text("in/part.json", "{\"weft\": 1, \"nodes\": {}}");
    write_patch(" ");
    open_file();
    char *const paths[] = {"in/Glow.fx", "in/part.json", "in/a.PNG"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        feed((event){EVENT_DROP, {100, 100}, .path = paths[i]});
    assert_non_null(instance_picture(card_named("glow")->instance));
    assert_non_null(card_named("part")->instance->inner);
    assert_string_equal(first_string(card_named("filetexture")->instance, 0), "in/a.PNG");
    assert_false(rects_intersect(card_named("glow")->box, card_named("part")->box));
    click((point){60, 600}, LEFT, 2, 0);
    enter("part");
    assert_string_equal(instance_type_name(card_named("part2")->instance), "in/part.json");
}

static void a_group_computes_the_same_and_edits_reach_all_its_uses(void **state) {
    (void)state;
    write_patch(CHAIN ", 'd': {'type': 'Add (Value)', 'at': [0, 300], 'links': {'Input 1': 'b.Output', 'Input "
                      "2': 'b.Output'}}");
    open_file();
    click(middle_of("b"), LEFT, 1, 0);
    press(GLFW_KEY_G, GLFW_MOD_CONTROL);
    enter("patch");
    assert_contains(open_editor->notice.text, "already a patch.json");
    enter("inner");
    assert_true(value_of("d") == 6);
    press(GLFW_KEY_D, GLFW_MOD_CONTROL);
    press(GLFW_KEY_ENTER, 0);
    run_frame();
    click(pin_of("b", INPUTS, "Input 2"), LEFT, 2, 0);
    enter("5");
    assert_true(value_of("d") == 14 && value_of("inner2") == 7);

    press(GLFW_KEY_Q, GLFW_MOD_CONTROL);
    assert_true(popup_is_open());
    press(GLFW_KEY_ENTER, 0);
    assert_true(open_editor->quits);
    open_editor->quits = false;
    assert_pin("d.Output", 1, "[14]");
}

static void quitting_lists_a_subpatch_that_alone_has_edits(void **state) {
    (void)state;
    write_patch(CHAIN);
    assert_int_equal(rename("patch.json", "part.json"), 0);
    write_patch("'part': {'type': 'part.json'}");
    open_file();
    editor_enter(open_editor, "part");
    run_frame();
    drag(middle_of("c"), (point){500, 500}, LEFT, 0);
    editor_enter(open_editor, NULL);
    press(GLFW_KEY_Q, GLFW_MOD_CONTROL);
    assert_true(popup_is_open() && !open_editor->quits);
    char *part = path_real("part.json");
    assert_made(list_unsaved(open_editor), part);
    free(part);
    press(GLFW_KEY_ESCAPE, 0);
}

static void a_full_disk_loses_nothing(void **state) {
    (void)state;
    write_patch(CHAIN);
    char *before = read_text("patch.json");
    open_file();
    drag(middle_of("c"), (point){500, 500}, LEFT, 0);
    limit_file_size(50);
    run_command(open_editor, "Save");
    limit_file_size(SIZE_MAX);
    assert_contains(open_editor->notice.text, "Not saved");
    assert_made(read_text("patch.json"), before);
    assert_true(is_unsaved(open_editor->board.document));
    run_command(open_editor, "Save");
    assert_false(is_unsaved(open_editor->board.document));
    free(before);
}

static void a_renamed_pin_of_a_subpatch_keeps_its_values_and_links(void **state) {
    (void)state;
    write_patch("'in': {'type': 'IOBox (Value)', 'pins': {'Name': 'In'}},"
                "'out': {'type': 'IOBox (Value)', 'pins': {'Name': 'Out'}, 'links': {'Input': 'in.Output'}}");
    assert_int_equal(rename("patch.json", "part.json"), 0);
    write_patch("'one': {'type': 'part.json', 'pins': {'In': 7}}, 'two': {'type': 'part.json', 'links': {'In': "
                "'one.Out'}},"
                "'end': {'type': 'IOBox (Value)', 'links': {'Input': 'two.Out'}}");
    open_file();
    editor_enter(open_editor, "one");
    run_frame();
    click(middle_of("in"), LEFT, 1, 0);
    open_field_with("In");
    enter("Level");
    click(middle_of("out"), LEFT, 1, 0);
    press(GLFW_KEY_F2, 0);
    enter("Result");
    assert_true(value_of("end") == 7);
    press(GLFW_KEY_Z, GLFW_MOD_CONTROL);
    editor_enter(open_editor, NULL);
    assert_string_equal(link_at("two", "Level"), "one.Out");
    press(GLFW_KEY_S, GLFW_MOD_CONTROL);
    assert_contains(open_editor->notice.text, "part.json");
    press(GLFW_KEY_S, GLFW_MOD_ALT);
    assert_pin("end.Output", 1, "[7]");
}

static void saving_asks_before_it_replaces_changes_that_did_not_load(void **state) {
    (void)state;
    write_patch(CHAIN);
    open_file();
    edit_file("patch.json", "100}", "200,}");
    char *mistyped = read_text("patch.json");
    // As the frame loop's timer would, this keeps the loop looking after the files.
    static uv_async_t alive;
    uv_async_init(uv_default_loop(), &alive, NULL);
    for (int i = 0;
         i < 3000 && !strstr(open_editor->notice.text ? open_editor->notice.text : "", "Not reloaded"); i++) {
        uv_sleep(10);
        uv_run(uv_default_loop(), UV_RUN_NOWAIT);
        run_frame();
    }
    uv_unref((uv_handle_t *)&alive);
    press(GLFW_KEY_S, GLFW_MOD_CONTROL);
    press(GLFW_KEY_ESCAPE, 0);
    assert_made(read_text("patch.json"), mistyped);
    press(GLFW_KEY_S, GLFW_MOD_CONTROL);
    press(GLFW_KEY_ENTER, 0);
    assert_pin("b.Output", 1, "[3]");
    free(mistyped);
}

static void a_patch_is_not_saved_over_another_that_is_open(void **state) {
    (void)state;
    write_text("part.json", "{\"weft\": 1, \"nodes\": {}}");
    write_patch("'part': {'type': 'part.json'}");
    open_file();
    press(GLFW_KEY_S, GLFW_MOD_CONTROL | GLFW_MOD_SHIFT);
    press(GLFW_KEY_A, GLFW_MOD_CONTROL);
    enter("part.json");
    press(GLFW_KEY_ENTER, 0); // to replace it
    assert_contains(open_editor->notice.text, "part.json is another of the open patches");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_patch_is_not_saved_over_another_that_is_open),
        cmocka_unit_test(dropped_files_become_nodes),
        cmocka_unit_test(a_group_computes_the_same_and_edits_reach_all_its_uses),
        cmocka_unit_test(quitting_lists_a_subpatch_that_alone_has_edits),
        cmocka_unit_test(a_full_disk_loses_nothing),
        cmocka_unit_test(a_renamed_pin_of_a_subpatch_keeps_its_values_and_links),
        cmocka_unit_test(saving_asks_before_it_replaces_changes_that_did_not_load),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
