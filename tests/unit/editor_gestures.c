// Editing by pointer and keys.
#include "unit/editor_driver.h"

#include "vvvv/import.h"

static void a_refused_link_says_why_and_changes_nothing(void **state) {
    (void)state;
    write_patch(CHAIN);
    open_file();
    drag(pin_of("b", OUTPUTS, "Output"), pin_of("t", INPUTS, "Transform In"), LEFT, 0);
    assert_contains(open_editor->notice.text, "it takes the type transform");
    drag(pin_of("b", OUTPUTS, "Output"), pin_of("a", INPUTS, "Input"), LEFT, 0);
    assert_contains(open_editor->notice.text, "closes a cycle");
    drag(pin_of("b", INPUTS, "Input 1"), pin_of("t", INPUTS, "Transform In"), LEFT, 0);
    assert_string_equal(link_at("b", "Input 1"), "a.Output");
    assert_false(is_unsaved(open_editor->board.document));
}

static void links_are_moved_deleted_and_cut_into(void **state) {
    (void)state;
    write_patch(CHAIN);
    open_file();
    point on_link = {pin_of("a", OUTPUTS, "Output").x, middle_of("c").y};
    drag(middle_of("c"), on_link, LEFT, 0);
    assert_true(value_of("b") == 21);
    drag(pin_of("b", INPUTS, "Input 1"), pin_of("t", INPUTS, "Y"), LEFT, 0);
    assert_null(link_at("b", "Input 1"));
    assert_string_equal(link_at("t", "Y"), "c.Output");
    click(to_screen(open_editor, curve_at(to_patch(open_editor, pin_of("c", OUTPUTS, "Output")),
                                          to_patch(open_editor, pin_of("t", INPUTS, "Y")), 0.6F)),
          LEFT, 1, 0);
    press(GLFW_KEY_DELETE, 0);
    assert_null(link_at("t", "Y"));
}

static void repeating_pins_grow_and_shrink(void **state) {
    (void)state;
    write_patch(CHAIN);
    open_file();
    for (int i = 0; i < 2; i++)
        drag(pin_of("c", OUTPUTS, "Output"), middle_of("b"), LEFT, 0);
    assert_string_equal(link_at("b", "Input 3"), "c.Output");
    assert_true(value_of("b") == 22);
    click(middle_of("b"), LEFT, 1, 0);
    press(GLFW_KEY_MINUS, 0);
    assert_int_equal(card_named("b")->instance->repeats, 2);
    assert_true(value_of("b") == 12);
}

static void an_edit_leaves_other_nodes_running(void **state) {
    (void)state;
    write_patch(CHAIN);
    open_file();
    double start = value_of("lfo");
    for (int i = 0; i < 60; i++) {
        click((point){60, 600}, LEFT, 2, 0);
        enter("lfo");
        press(GLFW_KEY_Z, GLFW_MOD_CONTROL);
        open_editor->needs_paint = false;
        run_frame();
    }
    assert_true(fabs(value_of("lfo") - start - 0.01) < 1e-9);
}

static void a_bang_lasts_one_frame_and_is_no_edit(void **state) {
    (void)state;
    write_patch("'bang': {'type': 'IOBox (Value)'}, 'lfo': {'type': 'LFO (Animation)', 'links': {'Reset': "
                "'bang.Output'}}");
    open_file();
    click(middle_of("bang"), LEFT, 1, 0);
    editor_frame(open_editor, (weft_clock){.frame = ++frame});
    assert_true(value_of("bang") == 1);
    run_frame();
    assert_true(value_of("bang") == 0);
    assert_false(is_unsaved(open_editor->board.document));
}

static void a_letter_that_adds_a_note_is_not_typed_into_it(void **state) {
    (void)state;
    write_patch(" ");
    open_file();
    press(GLFW_KEY_C, 0);
    enter("ccat");
    assert_string_equal(card_text(card_named("comment")), "cat");
}

static void a_replaced_node_keeps_its_links_and_an_id_of_the_users(void **state) {
    (void)state;
    write_patch(CHAIN ", 'add': {'type': 'Add (Value)', 'at': [0, 300], 'pins': {'Input 2': 4}, 'links': "
                      "{'Input 1': 'b.Output'}},"
                      "'end': {'type': 'IOBox (Value)', 'at': [0, 400], 'links': {'Input': 'add.Output'}}");
    open_file();
    click(middle_of("add"), LEFT, 2, 0);
    enter("*");
    click(middle_of("b"), LEFT, 2, 0);
    enter("-");
    assert_string_equal(link_at("end", "Input"), "multiply.Output");
    assert_true(value_of("b") == 1 && value_of("end") == 4);
}

static void the_inspector_takes_a_spread_and_tells_of_what_is_no_number(void **state) {
    (void)state;
    write_patch(CHAIN);
    open_file();
    click(middle_of("c"), LEFT, 1, 0);
    open_field_with("10");
    enter("ten");
    assert_contains(open_editor->notice.text, "is no number");
    open_field_with("10");
    enter("0, 0.1, 0.2");
    run_command(open_editor, "Save");
    assert_pin("c.Output", 1, "[0, 0.1, 0.2]");
}

static void what_is_kept_for_missing_pins_can_be_let_go(void **state) {
    (void)state;
    write_patch("'a': {'type': 'Add (Value)', 'pins': {'Gone': 1}, 'links': {'Input 1': 'nobody.Output'}}");
    open_file();
    click(middle_of("a"), LEFT, 1, 0);
    for (int y = 60; y < HEIGHT / 2 && card_problem(card_named("a")); y += 5)
        click((point){WIDTH - 22, (float)y}, LEFT, 1, 0);
    run_command(open_editor, "Save");
    assert_pin("a.Output", 1, "[0]");
}

static void a_node_goes_into_a_link_that_only_its_middle_is_on(void **state) {
    (void)state;
    write_patch(CHAIN);
    open_file();
    point middle = middle_of("c");
    drag((point){middle.x + 25, middle.y}, (point){pin_of("a", OUTPUTS, "Output").x + 25, middle.y}, LEFT, 0);
    assert_true(value_of("b") == 21);
}

static point random_point(void) {
    const board *board = &open_editor->board;
    const card *card =
        arrlenu(board->cards) && random_below(4) ? &board->cards[random_below(arrlenu(board->cards))] : NULL;
    side side = random_below(2);
    point at = {(float)random_between(0, WIDTH), (float)random_between(40, HEIGHT - 30)};
    if (card && arrlenu(card->pins[side]) && random_below(3))
        at = to_screen(open_editor, pin_position(card, side, random_below(arrlenu(card->pins[side]))));
    else if (card)
        at = to_screen(open_editor, rect_middle(card->box));
    at.y = fmaxf(at.y, 40); // clear of the File menu
    return at;
}

static void act_at_random(void) {
    static const char *const texts[] = {"add",    "lfo", "iobox",  "hsl join", "group", "renderer", "template",
                                        "switch", "3",   "0.5, 2", "hello",    "",      "x.y"};
    static const char *const commands[] = {"Duplicate", "Delete",      "Align",   "Add IOBox",
                                           "Add Frame", "Add Comment", "Add Pin", "Remove Pin",
                                           "Rename",    "Undo",        "Redo",    "Fit All"};
    static const int modifiers[] = {0, 0, 0, 0, GLFW_MOD_SHIFT, GLFW_MOD_ALT};
    int modifier = modifiers[random_below(COUNT_OF(modifiers))];
    size_t choice = random_below(10);
    if (field_focused() && choice > 0)
        enter(texts[random_below(COUNT_OF(texts))]);
    else if (choice < 4)
        drag(random_point(), random_point(), random_below(5) ? LEFT : RIGHT, modifier);
    else if (choice < 8)
        click(random_point(),
              open_editor->gesture.kind == LINKING && choice == 4 ? MIDDLE
              : random_below(6)                                   ? LEFT
                                                                  : RIGHT,
              1 + (choice > 5), modifier);
    else if (!popup_is_open() && open_editor->gesture.kind == IDLE)
        run_command(open_editor, commands[random_below(COUNT_OF(commands))]);
    else
        press(GLFW_KEY_ESCAPE, 0);
}

static size_t count_live_links(project *project) {
    size_t count = 0;
    project_sync(project);
    EACH (node, project->graph->nodes)
        for (size_t i = 0; *node && i < (*node)->public.input_count; i++)
            count += (*node)->inputs[i].source != NULL;
    return count;
}

static void any_edits_all_undone_save_as_before(void **state) {
    (void)state;
    size_t steps = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        seed_random(seed);
        write_patch(
            CHAIN
            ", 'odd': {'type': 'Gone (Value)', 'links': {'In': 'a.Output'}}, 's': {'type': 'IOBox (Node)'}");
        open_file();
        run_command(open_editor, "Save");
        char *before = read_text("patch.json");
        for (int i = 0; i < 500; i++) {
            act_at_random();
            if (i % 25 == 0)
                run_frame();
        }
        for (int i = 0; i < 3; i++)
            press(GLFW_KEY_ESCAPE, 0);

        // The project that followed the edits is as one that starts from their result.
        patch *result = patch_new();
        patch_assign(result, editor_patch(open_editor));
        project *fresh =
            project_new(open_editor->catalog, result, "patch.json", (project_hooks){.read = import_or_read});
        fresh->graph->is_inert = true;
        assert_int_equal(count_live_links(fresh), count_live_links(open_editor->project));
        project_free(fresh);

        while (run_command(open_editor, "Undo"))
            steps++;
        run_command(open_editor, "Save");
        assert_made(read_text("patch.json"), before);
        free(before);
    }
    assert_true(steps > 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refused_link_says_why_and_changes_nothing),
        cmocka_unit_test(links_are_moved_deleted_and_cut_into),
        cmocka_unit_test(repeating_pins_grow_and_shrink),
        cmocka_unit_test(an_edit_leaves_other_nodes_running),
        cmocka_unit_test(a_bang_lasts_one_frame_and_is_no_edit),
        cmocka_unit_test(a_letter_that_adds_a_note_is_not_typed_into_it),
        cmocka_unit_test(a_replaced_node_keeps_its_links_and_an_id_of_the_users),
        cmocka_unit_test(the_inspector_takes_a_spread_and_tells_of_what_is_no_number),
        cmocka_unit_test(what_is_kept_for_missing_pins_can_be_let_go),
        cmocka_unit_test(a_node_goes_into_a_link_that_only_its_middle_is_on),
        cmocka_unit_test(any_edits_all_undone_save_as_before),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
