// A board that has followed any edits is the same as one that is made afresh.
#include "unit/editor_driver.h"

#include "patch/edit.h"

enum { NODES = 12, SEEDS = 30, STEPS = 120 };
#define PICK(array) ((array)[random_below(COUNT_OF(array))])

static const char *const names[NODES] = {"a", "b", "c", "d", "e", "f", "g", "h", "add", "add2", "part", "x"};

static void edit(patch *patch, patch_place place, const char *json) {
    char *text = json ? with_double_quotes(json) : NULL;
    patch_set(patch, place, cJSON_Parse(text));
    free(text);
}

static void open_nodes(const char *nodes) {
    write_patch("%s", nodes);
    open_file();
}

static void edit_at_random(patch *patch, bool is_main) {
    static const char *const nodes[] = {"{'type': 'Add (Value)'}",
                                        "{'type': 'Cons (Spreads)', 'at': [300, 40]}",
                                        "{'type': 'Renderer (Layer)', 'at': [-500, 900]}",
                                        "{'type': 'Lost (Value)'}",
                                        "{'type': 'Lost (Value)', 'links': {'Texture': 'a.Texture Out'}}",
                                        "{'type': 'IOBox (Node)', 'pins': {'Name': 'Input 1'}}",
                                        "{'type': 'IOBox (Node)', 'pins': {'Name': 'Output'}}",
                                        "{'type': 'IOBox (String)'}",
                                        "{'type': 'Unzip (Value)'}",
                                        "{'type': 'part.json'}",
                                        NULL};
    static const char *const inputs[] = {"Input", "Input", "Input 1", "Input 2", "Input 4", "Name"};
    static const char *const outputs[] = {".Output", ".Output", ".Output 3", ".Texture Out", ".Odd", ""};
    static const char *const values[] = {"1", "[2, 3]", "'text'", "'#ff0000'", NULL};
    const char *id = PICK(names), *node = PICK(nodes), *source = PICK(names);
    char link[32], at[32];
    snprintf(link, sizeof link, "'%s%s'", source, PICK(outputs));
    snprintf(at, sizeof at, "[%zu, 0]", random_below(2000));
    size_t choice = random_below(12);
    if (choice < 3 && (is_main || !node || !strstr(node, "part.json")))
        edit(patch, (patch_place){PATCH_NODE, id}, node);
    else if (choice < 8)
        edit(patch, (patch_place){PATCH_LINK, id, PICK(inputs)}, random_below(5) ? link : NULL);
    else if (choice < 10)
        edit(patch, (patch_place){PATCH_PIN, id, PICK(inputs)}, PICK(values));
    else if (choice < 11)
        edit(patch, (patch_place){PATCH_KEY, id, "at"}, random_below(4) ? at : NULL);
    else
        edit(patch, (patch_place){PATCH_KEY, id, "count"}, random_below(2) ? "3" : NULL);
}

static void assert_no_link_from(const char *name) {
    const patch *patch = editor_patch(open_editor);
    for (size_t i = 0; i < patch_node_count(patch); i++) {
        const cJSON *link;
        cJSON_ArrayForEach (link, patch_member(patch_node_at(patch, i).json, "links"))
            assert_false(text_starts_with(link->valuestring, name) &&
                         strcspn(link->valuestring, ".") == strlen(name));
    }
}

static void command_at_random(void) {
    board *board = &open_editor->board;
    const char *name = PICK(names), *other = PICK(names);
    if (!board_find(board, name))
        return;
    board_select(board, name, true);
    switch (random_below(6)) {
    case 0: delete_selection(open_editor); break;
    case 1: rename_and_select(open_editor, name, other); break;
    case 2: history_undo(open_editor->shown->history); return;
    case 3: history_redo(open_editor->shown->history); return;
    case 4: editor_enter(open_editor, open_editor->scope ? NULL : name); return;
    default: return;
    }
    if (!patch_find(editor_patch(open_editor), name))
        assert_no_link_from(name);
}

static void describe_card(builder *out, const board *board, const card *card) {
    builder_format(out, "%s \"%s\" \"%s\" look %d at %g %g size %g %g:", card->instance->id, card->title,
                   card->detail, card->look, card->box.x, card->box.y, card->box.width, card->box.height);
    for (side side = INPUTS; side <= OUTPUTS; side++)
        EACH (pin, card->pins[side])
            builder_format(out, " %s/%td/%s", pin->name, pin->index, pin->type ? pin->type->name : "");
    builder_format(out, ", %zu outgoing\n", arrlenu(card->outgoing));
    EACH (wire, card->outgoing)
        assert_ptr_equal(&board->cards[(*wire)->cards[OUTPUTS]], card);
}

// All that is painted or hit in an area, in its order.
static char *describe(board *board, rect area) {
    builder out = {0};
    uint32_t *cards = NULL;
    const wire **wires = NULL;
    grid_find(&board->card_grid, area, &cards);
    board_find_wires(board, area, &wires);
    builder_format(&out, "bottom %g\n", max_tree_top(&board->bottoms));
    EACH (index, cards)
        describe_card(&out, board, &board->cards[*index]);
    EACH (wire, wires)
        builder_format(&out, "%u.%u to %u.%u within %g %g %g %g\n", (*wire)->cards[OUTPUTS],
                       (*wire)->pins[OUTPUTS], (*wire)->cards[INPUTS], (*wire)->pins[INPUTS], (*wire)->box.x,
                       (*wire)->box.y, (*wire)->box.width, (*wire)->box.height);
    arrfree(cards);
    arrfree(wires);
    return builder_take(&out);
}

static void compare_in(board *followed, board *fresh, rect area) {
    char *got = describe(followed, area), *expected = describe(fresh, area);
    assert_string_equal(got, expected);
    free(got);
    free(expected);
}

static void compare_with_fresh_board(board *followed) {
    board fresh = {0};
    board_update(&fresh, followed->project, followed->parent);
    assert_int_equal(arrlenu(followed->cards), arrlenu(fresh.cards));
    // A card without a position stays where it was first put, and a box is measured again when it is painted.
    EACH (card, followed->cards) {
        const char *name = card->instance->name;
        if (!patch_member(card->instance->json, "at"))
            board_move(&fresh, board_find(&fresh, name), shget(followed->laid_out, name));
        if (card->look == LOOK_BOX)
            board_measure(followed, card);
        assert_int_equal(card->selected, shgeti(followed->selection, name) >= 0);
    }
    for (size_t i = 0; i < shlenu(followed->selection); i++)
        assert_non_null(board_find(followed, followed->selection[i].key));
    compare_in(followed, &fresh, (rect){-1e6F, -1e6F, 2e6F, 2e6F});
    EACH (card, fresh.cards)
        compare_in(followed, &fresh, rect_inset(card->box, -20, -20));
    board_close(&fresh);
}

static void a_board_that_follows_edits_equals_a_fresh_one(void **state) {
    (void)state;
    write_patch("'a': {'type': 'IOBox (Node)', 'pins': {'Name': 'Input'}}");
    assert_int_equal(rename("patch.json", "part.json"), 0);
    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        seed_random(seed);
        open_nodes("'part': {'type': 'part.json'}, 'x': {'type': 'part.json'}");
        patch *main = editor_patch(open_editor),
              *part = document_open(open_editor->project, "part.json")->patch;
        for (int step = 0; step < STEPS; step++) {
            if (random_below(3) == 0)
                command_at_random();
            for (size_t count = random_below(5); count > 0; count--) {
                bool is_main = random_below(3);
                edit_at_random(is_main ? main : part, is_main);
                if (random_below(4) == 0) // as project_find does, between two updates of the board
                    project_sync(open_editor->project);
            }
            history_end_step(open_editor->shown->history, "Edit");
            editor_sync(open_editor);
            compare_with_fresh_board(&open_editor->board);
        }
    }
}

static void grown_pins_do_not_depend_on_the_order_of_edits(void **state) {
    (void)state;
    open_nodes("'lost': {'type': 'Lost (Value)'}, 'a': {'type': 'Add (Value)'},"
               "'b': {'type': 'Add (Value)', 'links': {'Input 1': 'lost.Second'}}");
    edit(editor_patch(open_editor), (patch_place){PATCH_LINK, "a", "Input 1"}, "'lost.First'");
    editor_sync(open_editor);
    assert_string_equal(card_named("lost")->pins[OUTPUTS][0].name, "First");
    assert_string_equal(card_named("lost")->pins[OUTPUTS][1].name, "Second");
}

// The title stands for all that an update fills in.
static void an_edit_leaves_other_cards_alone(void **state) {
    (void)state;
    open_nodes(CHAIN);
    card_named("t")->title = "untouched";
    const char *added = add_node(open_editor, "Add (Value)", (point){0, 400});
    assert_true(link_pins(open_editor, (pin_ref){"b", "Output", OUTPUTS}, added, "Input 1"));
    rename_node(open_editor, "sum");
    editor_sync(open_editor);
    delete_selection(open_editor);
    editor_sync(open_editor);
    history_undo(open_editor->shown->history);
    editor_sync(open_editor);
    assert_string_equal(card_named("t")->title, "untouched");
}

static void a_node_without_a_position_goes_below_the_lowest(void **state) {
    (void)state;
    open_nodes(CHAIN);
    patch *patch = editor_patch(open_editor);
    edit(patch, (patch_place){PATCH_NODE, "t"}, NULL);
    edit(patch, (patch_place){PATCH_NODE, "new"}, "{'type': 'Add (Value)'}");
    editor_sync(open_editor);
    assert_float_equal(card_named("new")->box.y, rect_bottom(card_named("b")->box) + 40, 0);
}

static void a_change_of_shape_puts_dragged_cards_back(void **state) {
    (void)state;
    open_nodes(CHAIN);
    point start = middle_of("lfo");
    feed((event){EVENT_PRESS, start, 0, LEFT, 1});
    feed((event){EVENT_MOVE, {start.x - 50, start.y + 50}});
    assert_true(card_named("lfo")->box.x < 350);
    edit(editor_patch(open_editor), (patch_place){PATCH_NODE, "a"}, NULL);
    editor_sync(open_editor);
    assert_int_equal(open_editor->gesture.kind, IDLE);
    compare_with_fresh_board(&open_editor->board);
    feed((event){EVENT_RELEASE, start, 0, LEFT, 1});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_that_follows_edits_equals_a_fresh_one),
        cmocka_unit_test(grown_pins_do_not_depend_on_the_order_of_edits),
        cmocka_unit_test(an_edit_leaves_other_cards_alone),
        cmocka_unit_test(a_node_without_a_position_goes_below_the_lowest),
        cmocka_unit_test(a_change_of_shape_puts_dragged_cards_back),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
