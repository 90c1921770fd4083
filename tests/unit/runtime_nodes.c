// What has to hold for every node type.
#include "support/program.h"

#include "abi/host.h"
#include "base/array.h"
#include "graph/nan.h"
#include "project/values.h"
#include "runtime/runtime.h"

#include <math.h>

static catalog *types;
static const char **names;

static int set_up(void **state) {
    problem *problems = NULL;
    int status = enter_sandbox(state);
    types = host_open(NULL, NULL, &problems);
    names = catalog_names(types);
    return status || arrlenu(names) < 300;
}

static int tear_down(void **state) {
    arrfree(names);
    host_close(types);
    return leave_sandbox(state);
}

// A patch of one node, "n".
static runtime *start(const char *type) {
    runtime *started = runtime_new(types, patch_new(), "patch.json");
    cJSON *node = cJSON_CreateObject();
    cJSON_AddStringToObject(node, "type", type);
    patch_set(project_main(started->project)->patch, (patch_place){PATCH_NODE, "n", NULL}, node);
    started->services.size = (extent){8, 8};
    return started;
}

static void set_pin(runtime *runtime, const char *pin, cJSON *value) {
    patch_set(project_main(runtime->project)->patch, (patch_place){PATCH_PIN, "n", pin}, value);
}

static weft_spread run_frame(runtime *runtime, weft_clock clock) {
    runtime_begin_frame(runtime, clock);
    graph_output *output = instance_output(project_find(runtime->project, "n"), 0);
    weft_spread slices = output ? graph_pull(output) : (weft_spread){0};
    runtime_end_frame(runtime);
    return slices;
}

static cJSON *random_numbers(int count) {
    cJSON *numbers = cJSON_CreateArray();
    while (count--)
        cJSON_AddItemToArray(numbers, cJSON_CreateNumber(random_between(0, 1)));
    return numbers;
}

// NULL for a type that takes only links.
static cJSON *random_slice(const graph_input *input) {
    static const char *const texts[] = {"", "a \"b\"\n\\ ü 日", "1.5", "NaN", "#ff0000"};
    const weft_pin_type *type = input->value.view.type;
    size_t entries = 0;
    while (input->pin->entries && input->pin->entries[entries])
        entries++;
    return type == &value_type
               ? cJSON_CreateNumber(random_below(3) ? random_between(-9, 9) : (double)random_below(2))
           : type == &string_type          ? cJSON_CreateString(texts[random_below(COUNT_OF(texts))])
           : type == &color_type           ? random_numbers(4)
           : type == &transform_type       ? random_numbers(16)
           : type == &enum_type && entries ? cJSON_CreateString(input->pin->entries[random_below(entries)])
                                           : NULL;
}

static void set_random_values(runtime *runtime) {
    const graph_input *input;
    for (size_t i = 0; (input = instance_input(project_find(runtime->project, "n"), i)); i++) {
        cJSON *slices = cJSON_CreateArray();
        for (size_t count = random_below(4); count > 0; count--)
            cJSON_AddItemToArray(slices, random_slice(input));
        char buffer[PIN_NAME_SIZE];
        set_pin(runtime, pin_name(project_find(runtime->project, "n")->type->inputs, i, buffer), slices);
    }
}

static void any_values_are_the_same_after_saving_and_loading(void **state) {
    (void)state;
    seed_random(4);
    size_t compared = 0;
    EACH (name, names) {
        runtime *edited = start(*name), *saved = start(*name);
        set_random_values(edited);
        patch_assign(project_main(saved->project)->patch, project_main(edited->project)->patch);
        document_tidy(project_main(saved->project), "patch.json");
        char *text = patch_print(project_main(saved->project)->patch);
        problem *problems = NULL;
        runtime *loaded =
            runtime_new(types, patch_parse(text, strlen(text), "patch.json", &problems), "patch.json");
        const graph_input *input;
        for (size_t i = 0; (input = instance_input(project_find(edited->project, "n"), i)); i++, compared++) {
            const graph_input *twin = instance_input(project_find(loaded->project, "n"), i);
            if (!twin || (input->value.view.count + twin->value.view.count > 0 &&
                          !values_equal(input->value.view, twin->value.view)))
                fail_msg("%s differs in\n%s", input->pin->name, text);
        }
        free(text);
        runtime_free(edited);
        runtime_free(saved);
        runtime_free(loaded);
    }
    assert_true(compared > 1000);
}

static void assert_recovers_from_nan(const char *type, const char *pin) {
    runtime *runtime = start(type);
    weft_spread output;
    for (uint64_t frame = 0; frame < 4; frame++) {
        set_pin(runtime, pin, frame == 1 ? cJSON_CreateString("NaN") : NULL);
        output = run_frame(runtime, (weft_clock){(double)frame / 60, frame ? 1.0 / 60 : 0, frame});
        const graph_node *node = project_find(runtime->project, "n")->node;
        if (frame == 1 && (!node->problem || node->crashed))
            fail_msg("%s does not fail in an orderly way with NaN on %s", type, pin);
        if (frame == 3 && ((node->problem && strstr(node->problem, "NaN")) || nan_is_in(output)))
            fail_msg("%s keeps a NaN from %s", type, pin);
    }
    runtime_free(runtime);
}

static void a_nan_on_any_pin_fails_its_node_until_it_goes(void **state) {
    (void)state;
    size_t tried = 0;
    EACH (name, names) {
        runtime *sample = start(*name);
        const instance *node = project_find(sample->project, "n");
        for (size_t i = 0; node->node && node->node->public.output_count && i < node->node->public.input_count;
             i++) {
            char buffer[PIN_NAME_SIZE];
            if (node->node->inputs[i].value.view.type == &value_type && ++tried)
                assert_recovers_from_nan(*name, pin_name(node->type->inputs, i, buffer));
        }
        runtime_free(sample);
    }
    assert_true(tried > 800);
}

enum { STEPS = 30 };

// The output in each of some frames that come after so many seconds. The pin is set to 1 before them.
static void follow_motion(const char *type, const char *pin, double uptime, double motion[STEPS]) {
    runtime *runtime = start(type);
    run_frame(runtime, (weft_clock){0});
    run_frame(runtime, (weft_clock){uptime, uptime, 1});
    set_pin(runtime, pin, cJSON_CreateNumber(1));
    for (uint64_t step = 0; step < STEPS; step++) {
        weft_clock clock = {uptime + (double)(step + 1) / 60, 1.0 / 60, (uint64_t)uptime * 60 + step};
        motion[step] = WEFT_AT(double, run_frame(runtime, clock), 0);
    }
    runtime_free(runtime);
}

static void motion_after_thirty_days_is_as_in_the_first_minute(void **state) {
    (void)state;
    static const char *const movers[][2] = {{"LFO (Animation)", "Period"},
                                            {"Stopwatch (Animation)", "Run"},
                                            {"Damper (Animation)", "Go To Position"},
                                            {"LinearFilter (Animation)", "Go To Position"},
                                            {"Newton (Animation)", "Go To Position"},
                                            {"Oscillator (Animation)", "Go To Position"}};
    for (size_t i = 0; i < COUNT_OF(movers); i++) {
        double early[STEPS], late[STEPS];
        follow_motion(movers[i][0], movers[i][1], 10, early);
        follow_motion(movers[i][0], movers[i][1], 30 * 86400, late);
        assert_true(early[STEPS - 1] != early[STEPS - 2]);
        for (size_t step = 0; step < STEPS; step++)
            assert_true(fabs(late[step] - early[step]) < 1e-7);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_values_are_the_same_after_saving_and_loading),
        cmocka_unit_test(a_nan_on_any_pin_fails_its_node_until_it_goes),
        cmocka_unit_test(motion_after_thirty_days_is_as_in_the_first_minute),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
