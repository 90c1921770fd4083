#include "cli/plugin_check.h"

#include "base/array.h"
#include "base/file.h"
#include "base/object.h"
#include "base/path.h"
#include "gfx/census.h"
#include "gfx/pass.h"
#include "gfx/texture.h"
#include "project/values.h"

#include <math.h>

enum { MANY = 5000, MANY_OBJECTS = 40, PICTURE_SIZE = 16, LEAK_CHECK_RUNS = 3, RANDOM_FRAMES = 12 };

typedef enum input_kind { DEFAULTS, ONE, NOT_A_NUMBER, HUGE_NUMBER, NEGATIVE } input_kind;

typedef struct node_check {
    session *session;
    const char *name;
    runtime *runtime;
    graph_node *node;
    const weft_texture *texture;
    weft_canvas *canvas;
    uint64_t frame, random;
    bool is_heavy; // each slice may be a picture or a mesh
    bool has_crashed;
} node_check;

static size_t random_below(node_check *check, size_t limit) {
    check->random = check->random * 6364136223846793005U + 1442695040888963407U;
    return (check->random >> 33) % limit;
}

static void fill_input(node_check *check, size_t pin, size_t slices, input_kind kind) {
    graph_input *input = &check->node->inputs[pin];
    if (input->pin->flags & WEFT_SETTING)
        return;
    spread initial = spread_of(input->value.view.type), values = initial;
    values_read_initial(
        &initial, &(weft_pin){.type = input->pin->type,
                              .initial = text_equal(input->pin->initial, "[]") ? NULL : input->pin->initial,
                              .entries = input->pin->entries});
    size_t count = slices * pin_width(input->pin);
    void *items = spread_reset(&values, count);
    if (items)
        spread_copy(items, initial.view, 0, count);
    const double numbers[] = {[ONE] = 1, [NOT_A_NUMBER] = NAN, [HUGE_NUMBER] = INFINITY, [NEGATIVE] = -3};
    for (size_t i = 0; items && i < count && kind != DEFAULTS; i++) {
        if (values.view.type == &value_type)
            ((double *)items)[i] = numbers[kind];
        else if (values.view.type == &texture_type && check->texture)
            ((const weft_texture **)items)[i] = object_retain(check->texture);
        else if (values.view.type == &transform_type && kind == NOT_A_NUMBER)
            ((weft_transform *)items)[i].m[0][0] = NAN;
    }
    spread_free(&initial);
    graph_set(input, values);
}

static void draw_layer(node_check *check, weft_spread layers) {
    weft_transform identity = *(const weft_transform *)transform_type.initial;
    if (!pass_begin(&check->canvas,
                    &(weft_pass){PICTURE_SIZE, PICTURE_SIZE, .depth_buffer = true, .background.a = 1}))
        return;
    graph_draw_layers(layers,
                      &(weft_scene){identity, identity, PICTURE_SIZE, PICTURE_SIZE, 0, 1, identity, identity});
    object_release(pass_end());
}

__attribute__((format(printf, 2, 3))) static void run_frame(node_check *check, const char *format, ...) {
    graph_node *node = check->node;
    if (check->has_crashed)
        return;
    runtime_begin_frame(check->runtime, session_clock(check->session, check->frame++));
    for (size_t i = 0; i < node->public.output_count; i++) {
        weft_spread output = graph_pull(&node->outputs[i]);
        if (output.type == &layer_type)
            draw_layer(check, output);
    }
    runtime_end_frame(check->runtime);
    check->has_crashed = node->crashed;
    if (!node->crashed)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *circumstance = text_format_list(format, arguments);
    va_end(arguments);
    problems_add(&check->session->problems, PROBLEM_RUNTIME, check->name, "%s: with %s, %s", check->name,
                 circumstance, node->problem);
    free(circumstance);
}

static void fill_all(node_check *check, size_t slices, input_kind kind) {
    for (size_t pin = 0; pin < check->node->public.input_count; pin++)
        fill_input(check, pin, slices, kind);
}

static void vary_inputs(node_check *check) {
    static const char *const kind_names[] = {
        [ONE] = "1", [NOT_A_NUMBER] = "NaN", [HUGE_NUMBER] = "infinity", [NEGATIVE] = "-3"};
    size_t pin_count = check->node->public.input_count, many = check->is_heavy ? MANY_OBJECTS : MANY;
    for (size_t pin = 0; pin < pin_count; pin++) {
        const char *name = check->node->inputs[pin].pin->name;
        fill_input(check, pin, 0, DEFAULTS);
        run_frame(check, "nil on %s", name);
        fill_input(check, pin, many, DEFAULTS);
        run_frame(check, "%zu slices on %s", many, name);
        for (input_kind kind = ONE; kind <= NEGATIVE; kind++) {
            fill_input(check, pin, 1, kind);
            run_frame(check, "%s on %s", kind_names[kind], name);
        }
        fill_input(check, pin, 1, DEFAULTS);
    }
    for (input_kind kind = ONE; kind <= NOT_A_NUMBER; kind++) {
        fill_all(check, 3, kind);
        run_frame(check, "%s on all inputs", kind_names[kind]);
    }
    fill_all(check, 0, DEFAULTS);
    run_frame(check, "nil on all inputs");
    for (int frame = 0; frame < RANDOM_FRAMES; frame++) {
        for (size_t pin = 0; pin < pin_count; pin++)
            fill_input(check, pin, random_below(check, 4 * pin_count) ? 1 + random_below(check, 7) : 0,
                       random_below(check, 2) ? DEFAULTS : ONE);
        run_frame(check, "slice counts that change in every frame");
    }
}

static bool has_pin_of(const graph_node *node, const weft_pin_type *type) {
    bool found = false;
    for (size_t i = 0; i < node->public.input_count; i++)
        found |= node->inputs[i].value.view.type == type;
    for (size_t i = 0; i < node->public.output_count; i++)
        found |= node->outputs[i].spread.view.type == type;
    return found;
}

// Creates a node of the type, runs it, and deletes it.
static void run_node(node_check *check, bool varies_inputs) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "type", check->name);
    patch *patch = project_main(check->runtime->project)->patch;
    patch_set(patch, (patch_place){PATCH_NODE, "node", NULL}, json);
    const instance *checked = project_find(check->runtime->project, "node");
    check->node = checked->node;
    if (check->node) {
        check->is_heavy = has_pin_of(check->node, &texture_type) || has_pin_of(check->node, &mesh_type) ||
                          has_pin_of(check->node, &layer_type);
        check->texture = has_pin_of(check->node, &texture_type)
                             ? texture_new(&(weft_texture){1, 1}, "\xff\x80\x40\xff")
                             : NULL;
        graph_watch(check->node, WATCHER_USER, true);
        run_frame(check, "its defaults");
        if (varies_inputs)
            vary_inputs(check);
    } else {
        problems_add(&check->session->problems, checked->own_problems->kind, check->name, "%s: %s", check->name,
                     checked->own_problems->message);
        check->has_crashed = true;
    }
    patch_set(patch, (patch_place){PATCH_NODE, "node", NULL}, NULL);
    project_sync(check->runtime->project);
    runtime_end_frame(check->runtime);
    object_release(check->texture);
    object_release(check->canvas);
    check->texture = NULL;
    check->canvas = NULL;
}

static void note_crash(void *context, const problem *problem) {
    node_check *check = context;
    // Only a node that is being deleted has no id to report under.
    if (!problem->node && !check->has_crashed)
        problems_add(&check->session->problems, PROBLEM_RUNTIME, check->name, "%s", problem->message);
    check->has_crashed |= !problem->node;
}

// What a plugin sets up once and keeps is no leak, so the first node does not count.
static void check_type(session *session, const char *name) {
    node_check check = {session, name, runtime_new(session->catalog, patch_new(), NULL)};
    check.runtime->services.size = (extent){PICTURE_SIZE, PICTURE_SIZE};
    check.runtime->report = note_crash;
    check.runtime->report_context = &check;
    run_node(&check, true);
    size_t gpu_objects = gfx_count_objects(), objects = object_count(); // the first empties the pools
    for (int run = 0; run < LEAK_CHECK_RUNS && !check.has_crashed; run++) {
        check.random = 0;
        run_node(&check, run == 0);
    }
    size_t gpu_objects_now = gfx_count_objects();
    if (!check.has_crashed && (gpu_objects_now > gpu_objects || object_count() > objects))
        problems_add(&session->problems, PROBLEM_RUNTIME, name,
                     "%s: leaks: %d nodes that were made and deleted left %zu GPU objects and %zu of weft's "
                     "objects behind",
                     name, LEAK_CHECK_RUNS, gpu_objects_now - MIN(gpu_objects, gpu_objects_now),
                     object_count() - MIN(objects, object_count()));
    runtime_free(check.runtime);
}

static void check_help(session *session, const char *name, const node_type *type) {
    if (!*type->public.help)
        problems_add(&session->problems, PROBLEM_RUNTIME, name, "%s: has no help", name);
    const weft_pin *const lists[] = {type->public.inputs, type->public.outputs};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const weft_pin *pin = lists[i]; pin && pin->name; pin++) {
            const weft_pin_type *pin_type = catalog_pin_type(session->catalog, pin->type);
            if (!*pin->help)
                problems_add(&session->problems, PROBLEM_RUNTIME, name, "%s: the pin %s has no help", name,
                             pin->name);
            if (pin->initial && !values_initial_fits(pin_type ? pin_type : &value_type, pin))
                problems_add(&session->problems, PROBLEM_BAD_VALUE, name, "%s: the pin %s cannot start as %s",
                             name, pin->name, pin->initial);
        }
    }
}

void check_plugin(session *session, const char *path) {
    char *real = path_real(path), *own = path_in_user_folder(USER_DATA, "plugins"), *real_own = path_real(own);
    catalog_drop_copies(session->catalog, real, real_own); // the last build, which the user has put there
    const library *checked = file_exists(path)
                                 ? catalog_load(session->catalog, real, probe_library(real), &session->problems)
                                 : NULL;
    if (!file_exists(path))
        problems_add(&session->problems, PROBLEM_MISSING_FILE, NULL, "%s: there is no such file", path);
    for (size_t i = 0; checked && i < arrlenu(checked->node_types); i++) {
        const char *name = checked->node_types[i]->public.name;
        if (catalog_plugin_type(session->catalog, name) != checked->node_types[i])
            continue;
        const node_type *type = catalog_find(session->catalog, name, ".");
        if (!type->error)
            check_help(session, name, type);
        check_type(session, name);
    }
    free(real_own);
    free(own);
    free(real);
}
