#include "patch_samples.h"

static void removing_takes_the_links_along(void **state) {
    (void)state;
    patch *edited =
        patch_of("'a': {'type': 'T'}, 'ab': {'type': 'T', 'links': {'In': 'a.Out'}},"
                 "'b': {'type': 'T', 'links': {'In': 'a.Out'}},"
                 "'c': {'type': 'T', 'links': {'1': 'a.Out', '2': 'ab.Out', '3': 'b.x.y', '4': 'gone.Out'}}");
    const char *own = patch_node_at(edited, 0).id, *ids[] = {own, "b", own, "gone"};
    const char **downstream = all_ids(edited);
    edit_remove_nodes(edited, ids, COUNT_OF(ids), downstream);
    arrfree(downstream);
    assert_nodes(edited, "'ab': {'type': 'T'}, 'c': {'type': 'T', 'links': {'2': 'ab.Out', '4': 'gone.Out'}}");
    patch_free(edited);
}

static void links_follow_a_new_id(void **state) {
    (void)state;
    static const char nodes[] = "'a': {'type': 'T', 'links': {'In': 'a.Out'}},"
                                "'b': {'type': 'T', 'links': {'1': 'a.x.y', '2': 'ab.Out'}}";
    patch *edited = patch_of(nodes);
    const char **downstream = all_ids(edited);
    assert_true(edit_rename(edited, "a", "a", downstream));
    assert_false(edit_rename(edited, "a", "b", downstream));
    assert_false(edit_rename(edited, "a", "x.y", downstream));
    assert_false(edit_rename(edited, "a", "", downstream));
    assert_false(edit_rename(edited, "gone", "z", downstream));
    assert_nodes(edited, nodes);
    assert_true(edit_rename(edited, patch_node_at(edited, 0).id, "z", downstream));
    arrfree(downstream);
    assert_nodes(edited, "'z': {'type': 'T', 'links': {'In': 'z.Out'}},"
                         "'b': {'type': 'T', 'links': {'1': 'z.x.y', '2': 'ab.Out'}}");
    patch_free(edited);
}

static void fresh_ids_count_up(void **state) {
    (void)state;
    patch *edited = patch_new();
    assert_made(edit_unused_id(edited, "glow.fx"), "glow_fx");
    assert_made(edit_unused_id(edited, ""), "node");
    for (int i = 1; i <= 100; i++) {
        char *expected = i == 1 ? text_copy("lfo") : text_format("lfo%d", i);
        assert_made(edit_unused_id(edited, "lfo"), expected);
        assert_true(patch_set(edited, NODE(expected), json_of("{'type': 'T'}")));
        free(expected);
    }
    assert_made(edit_unused_id(edited, "lfo7"), "lfo101");
    patch_free(edited);
}

static void a_duplicate_keeps_its_inputs(void **state) {
    (void)state;
#define CHAIN \
    "'a': {'type': 'A'}, 'b': {'type': 'B', 'at': [1, 2], 'links': {'In': 'a.Out'}}," \
    "'c': {'type': 'C', 'note': 1, 'pins': {'X': 1}, 'links': {'In': 'b.Out'}}"
    patch *edited = patch_of(CHAIN), *other = patch_new();
    char *text = edit_copy(edited, (const char *[]){"c", "b", "gone"}, 3);
    patch *copied = load(text);
    char **ids = edit_paste(edited, copied, 10, 20);
    assert_int_equal(arrlenu(ids), 2);
    assert_string_equal(ids[0], "b2");
    assert_nodes(edited, CHAIN ", 'b2': {'type': 'B', 'at': [11, 22], 'links': {'In': 'a.Out'}},"
                               "'c2': {'type': 'C', 'note': 1, 'pins': {'X': 1}, 'links': {'In': 'b2.Out'}}");
    free_texts(edit_paste(other, copied, 0, 0));
    assert_nodes(other, "'b': {'type': 'B', 'at': [1, 2]},"
                        "'c': {'type': 'C', 'note': 1, 'pins': {'X': 1}, 'links': {'In': 'b.Out'}}");
    free_texts(ids);
    free(text);
    patch_free(copied);
    patch_free(other);
    patch_free(edited);
}

static void a_fresh_id_captures_no_outer_link(void **state) {
    (void)state;
    patch *edited = patch_of("'n': {'type': 'T'}"),
          *copied = patch_of("'n': {'type': 'U', 'links': {'In': 'n2.Out'}}");
    free_texts(edit_paste(edited, copied, 0, 0));
    assert_nodes(edited, "'n': {'type': 'T'}, 'n2': {'type': 'U'}");
    patch_free(copied);
    patch_free(edited);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(removing_takes_the_links_along),
        cmocka_unit_test(links_follow_a_new_id),
        cmocka_unit_test(fresh_ids_count_up),
        cmocka_unit_test(a_duplicate_keeps_its_inputs),
        cmocka_unit_test(a_fresh_id_captures_no_outer_link),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
