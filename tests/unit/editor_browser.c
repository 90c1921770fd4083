// The order in which the node browser lists types.
#include "editor_driver.h"

static const char plugin[] =
    "#include <weft/weft.h>\n"
    "static void update(weft_node *node) { (void)node; }\n"
    "static const weft_node_type old = {\"Quagga (Old)\", \"Old.\", .update = update, .flags = WEFT_LEGACY};\n"
    "static const weft_node_type new = {\"StripedQuagga (New)\", \"New.\", .update = update};\n"
    "WEFT_PLUGIN(&old, &new);\n";

// Adds a node to an empty patch, so many rows down from the best match, and gives its type.
static const node_type *choose(const char *typed, int rows_down) {
    write_patch(" ");
    open_file();
    click((point){300, 200}, LEFT, 2, 0);
    for (; *typed; typed++)
        feed((event){EVENT_TEXT, ui.pointer, .character = (unsigned char)*typed});
    for (int row = 0; row < abs(rows_down); row++)
        press(rows_down < 0 ? GLFW_KEY_UP : GLFW_KEY_DOWN, 0);
    press(GLFW_KEY_ENTER, 0);
    assert_int_equal(patch_node_count(editor_patch(open_editor)), 1);
    return card_named(patch_node_at(editor_patch(open_editor), 0).id)->instance->type;
}

static void legacy_types_come_after_worse_matches(void **state) {
    (void)state;
    problem *problems = NULL;
    build_plugin_from(plugin, "quagga.so");
    catalog_add_plugins(open_editor->catalog, "quagga.so", true, &problems);
    assert_null(problems);
    assert_string_equal(choose("quagga", 0)->public.name, "StripedQuagga (New)");
    assert_string_equal(choose("quagga", 1)->public.name, "Quagga (Old)");
    assert_string_equal(choose("quagga", 2)->public.name, "Comment (Patch)");
    assert_string_equal(choose("quagga old", 0)->public.name, "Quagga (Old)");
}

static void legacy_types_end_the_whole_list(void **state) {
    (void)state;
    assert_false(choose("", 0)->public.flags & WEFT_LEGACY);
    assert_true(choose("", -1)->public.flags & WEFT_LEGACY);
}

static void the_nodes_for_old_patches_are_legacy(void **state) {
    (void)state;
    const char *names[] = {"Add (Complex)",       "Sqrt (Complex)",       "Function (Complex)",
                           "RetroColors (Color)", "SpellValue (String)",  "Stallone (Spreads)",
                           "xyZ (3d XY)",         "TimeToString (String)"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_true(catalog_plugin_type(open_editor->catalog, names[i])->public.flags & WEFT_LEGACY);
    assert_string_equal(choose("stallone", 0)->public.name, "Stallone (Spreads)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(legacy_types_come_after_worse_matches),
        cmocka_unit_test(legacy_types_end_the_whole_list),
        cmocka_unit_test(the_nodes_for_old_patches_are_legacy),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
