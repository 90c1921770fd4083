// Pictures of patches that are edited while they run.
#include "support/program.h"

#include "abi/host.h"
#include "gfx/texture.h"
#include "runtime/runtime.h"

#include <stdlib.h>

static catalog *types;

static int set_up(void **state) {
    problem *problems = NULL;
    int status = enter_sandbox(state);
    types = host_open(NULL, NULL, &problems);
    return status;
}

static int tear_down(void **state) {
    host_close(types);
    return leave_sandbox(state);
}

static void edit(runtime *runtime, patch_place place, const char *json) {
    char *text = json ? with_double_quotes(json) : NULL;
    patch_set(project_main(runtime->project)->patch, place, cJSON_Parse(text));
    free(text);
}

// Runs a frame, and gives the first pixel of the node's picture.
static weft_color run_frame(runtime *runtime, const char *id) {
    weft_color pixels[4 * 4];
    runtime_begin_frame(runtime, (weft_clock){.frame = runtime->project->graph->clock.frame + 1});
    weft_spread pictures = graph_pull(instance_picture(project_find(runtime->project, id)));
    texture_read(WEFT_AT(weft_texture *, pictures, 0), WEFT_RGBA32F, pixels);
    runtime_end_frame(runtime);
    return pixels[0];
}

static runtime *start_with_black_picture(void) {
    runtime *started = runtime_new(types, patch_new(), "patch.json");
    started->services.size = (extent){4, 4};
    edit(started, (patch_place){PATCH_NODE, "black"}, "{'type': 'Renderer (Layer)'}");
    run_frame(started, "black");
    return started;
}

static void a_feedback_that_joins_a_running_patch_starts_without_a_trail(void **state) {
    (void)state;
    runtime *running = start_with_black_picture();
    edit(running, (patch_place){PATCH_NODE, "linked"},
         "{'type': 'Feedback (Texture)', 'links': {'Texture': 'black.Texture Out'}}");
    assert_float_equal(run_frame(running, "linked").g, 0, 0);
    edit(running, (patch_place){PATCH_NODE, "bare"}, "{'type': 'Feedback (Texture)'}");
    assert_float_equal(run_frame(running, "bare").a, 0, 0);
    edit(running, (patch_place){PATCH_LINK, "bare", "Texture"}, "'black.Texture Out'");
    assert_float_equal(run_frame(running, "bare").g, 0, 0);
    runtime_free(running);
}

static void an_input_is_white_again_once_its_broken_link_is_removed(void **state) {
    (void)state;
    runtime *running = start_with_black_picture();
    edit(running, (patch_place){PATCH_NODE, "hue"},
         "{'type': 'Hue (Texture)', 'links': {'Texture': 'absent.Texture Out'}}");
    assert_float_equal(run_frame(running, "hue").a, 0, 0);
    edit(running, (patch_place){PATCH_PIN, "hue", "Hue"}, "0.5");
    assert_float_equal(run_frame(running, "hue").a, 0, 0);
    edit(running, (patch_place){PATCH_LINK, "hue", "Texture"}, NULL);
    assert_float_equal(run_frame(running, "hue").a, 1, 0);
    runtime_free(running);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_feedback_that_joins_a_running_patch_starts_without_a_trail),
        cmocka_unit_test(an_input_is_white_again_once_its_broken_link_is_removed),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
