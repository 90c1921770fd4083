// What runs in the editor: sleeping branches, waking them, and starting again.
#include "editor_driver.h"

#include "support/display.h"

#define SCENES \
    "'on': {'type': 'IOBox (Value)', 'at': [0, 0]}," \
    "'count': {'type': 'FrameCounter (Animation)', 'at': [200, 0], 'pins': {'Enable': 1}}," \
    "'box': {'type': 'IOBox (Value)', 'at': [400, 100], 'links': {'Input': 'count.Frame Count'}}," \
    "'dot': {'type': 'SpriteBatch (Layer)', 'at': [200, 100], 'links': {'Rotation': 'count.Frame Count'}}," \
    "'scene': {'type': 'Renderer (Layer)', 'at': [200, 160], 'links': {'Layers': 'dot.Layer'}}," \
    "'switch': {'type': 'Switch (Value Input)', 'at': [0, 320]," \
    "    'links': {'Switch': 'on.Output', 'Input 2': 'scene.Texture Out'}}," \
    "'quad': {'type': 'Quad (Layer)', 'at': [0, 380], 'links': {'Texture': 'switch.Output'}}," \
    "'screen': {'type': 'Renderer (Layer)', 'at': [0, 440], 'links': {'Layers': 'quad.Layer'}}," \
    "'loose': {'type': 'FrameCounter (Animation)', 'at': [400, 300], 'pins': {'Enable': 1}}," \
    "'watch': {'type': 'IOBox (Value)', 'at': [400, 360], 'links': {'Input': 'loose.Frame Count'}}"

static void run_frames(int count) {
    for (int i = 0; i < count; i++)
        run_frame();
}

// What a box shows; -1 for nil.
static double last_value(const char *name) {
    weft_spread values = peek_pin(card_named(name)->instance, INPUTS, BOX_CONTENT, (excerpt){0}).head;
    return values.count ? WEFT_AT(double, values, 0) : -1;
}

static bool sleeps(const char *name) {
    return is_asleep(card_named(name)->instance);
}

static void a_branch_stays_asleep_under_a_thumbnail_a_box_and_the_inspector(void **state) {
    (void)state;
    write_patch(SCENES);
    open_file();
    click(middle_of("count"), LEFT, 1, 0);
    run_frames(5);
    assert_true(sleeps("count") && sleeps("scene") && sleeps("box"));
    assert_false(sleeps("switch") || sleeps("screen") || sleeps("loose"));
    assert_true(last_value("box") == -1);
    assert_true(last_value("watch") == 6);

    patch_set(editor_patch(open_editor), (patch_place){PATCH_PIN, "on", "Input"}, cJSON_CreateNumber(1));
    run_frames(3);
    assert_false(sleeps("count") || sleeps("scene") || sleeps("box"));
    assert_true(last_value("box") == 3);
}

static void a_woken_branch_runs_until_a_restart(void **state) {
    (void)state;
    write_patch(SCENES);
    open_file();
    click(middle_of("scene"), LEFT, 1, 0);
    press(GLFW_KEY_W, 0);
    run_frames(4);
    assert_true(is_woken(card_named("scene")->instance) && open_editor->has_woken && !sleeps("count"));
    assert_true(last_value("box") == 4);

    press(GLFW_KEY_W, 0);
    run_frames(4);
    assert_true(sleeps("count") && open_editor->has_woken && last_value("box") == 4);

    press(GLFW_KEY_W, 0);
    press(GLFW_KEY_R, GLFW_MOD_CONTROL);
    run_frame();
    assert_true(sleeps("count") && !open_editor->has_woken);
    assert_true(last_value("box") == -1 && last_value("watch") == 1);
}

static void a_node_that_comes_back_within_a_frame_keeps_its_problem(void **state) {
    (void)state;
    write_patch(
        "'file': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'absent.png'}},"
        "'out': {'type': 'IOBox (Texture)', 'pins': {'Name': 'Out'}, 'links': {'Input': 'file.Texture Out'}}");
    assert_int_equal(rename("patch.json", "part.json"), 0);
    write_patch("'part': {'type': 'part.json'}");
    open_file();
    run_frames(3);
    assert_int_equal(arrlenu(open_editor->problems), 1);
    click(middle_of("part"), LEFT, 1, 0);
    press(GLFW_KEY_DELETE, 0);
    press(GLFW_KEY_Z, GLFW_MOD_CONTROL);
    EVENTUALLY {
        run_frame();
        if (open_editor->problems)
            break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_branch_stays_asleep_under_a_thumbnail_a_box_and_the_inspector),
        cmocka_unit_test(a_woken_branch_runs_until_a_restart),
        cmocka_unit_test(a_node_that_comes_back_within_a_frame_keeps_its_problem),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
