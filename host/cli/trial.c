#include "cli/trial.h"

#include "base/array.h"
#include "base/file.h"
#include "base/object.h"
#include "base/path.h"
#include "gfx/census.h"
#include "gfx/pass.h"
#include "gfx/texture.h"
#include "project/values.h"

#include <math.h>

enum { MANY = 5000, MANY_OBJECTS = 40, PICTURE_SIZE = 16, LIVES = 3, RANDOM_FRAMES = 12 };

typedef enum filling { USUAL, ONE, NOT_A_NUMBER, HUGE_NUMBER, NEGATIVE } filling;

typedef struct trial {
    job *job;
    const char *name;
    runtime *runtime;
    graph_node *node;
    const weft_texture *texture;
    weft_canvas *canvas;
    uint64_t frame, random;
    bool is_heavy; // each slice may be a picture or a mesh
    bool has_crashed;
} trial;

static size_t random_below(trial *trial, size_t limit) {
    trial->random = trial->random * 6364136223846793005U + 1442695040888963407U;
    return (trial->random >> 33) % limit;
}

static void fill_input(trial *trial, size_t pin, size_t slices, filling filling) {
    graph_input *input = &trial->node->inputs[pin];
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
    for (size_t i = 0; items && i < count && filling != USUAL; i++) {
        if (values.view.type == &value_type)
            ((double *)items)[i] = numbers[filling];
        else if (values.view.type == &texture_type && trial->texture)
            ((const weft_texture **)items)[i] = object_retain(trial->texture);
        else if (values.view.type == &transform_type && filling == NOT_A_NUMBER)
            ((weft_transform *)items)[i].m[0][0] = NAN;
    }
    spread_free(&initial);
    graph_set(input, values);
}

static void draw_layer(trial *trial, weft_spread layers) {
    weft_transform identity = *(const weft_transform *)transform_type.initial;
    if (!pass_begin(&trial->canvas,
                    &(weft_pass){PICTURE_SIZE, PICTURE_SIZE, .depth_buffer = true, .background.a = 1}))
        return;
    graph_draw_layers(layers,
                      &(weft_scene){identity, identity, PICTURE_SIZE, PICTURE_SIZE, 0, 1, identity, identity});
    object_release(pass_end());
}

__attribute__((format(printf, 2, 3))) static void run_frame(trial *trial, const char *format, ...) {
    graph_node *node = trial->node;
    if (trial->has_crashed)
        return;
    runtime_begin_frame(trial->runtime, job_clock(trial->job, trial->frame++));
    for (size_t i = 0; i < node->public.output_count; i++) {
        weft_spread output = graph_pull(&node->outputs[i]);
        if (output.type == &layer_type)
            draw_layer(trial, output);
    }
    runtime_end_frame(trial->runtime);
    trial->has_crashed = node->crashed;
    if (!node->crashed)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *circumstance = text_format_list(format, arguments);
    va_end(arguments);
    problems_add(&trial->job->problems, PROBLEM_RUNTIME, trial->name, "%s: with %s, %s", trial->name,
                 circumstance, node->problem);
    free(circumstance);
}

static void fill_all(trial *trial, size_t slices, filling filling) {
    for (size_t pin = 0; pin < trial->node->public.input_count; pin++)
        fill_input(trial, pin, slices, filling);
}

static void try_inputs(trial *trial) {
    static const char *const fillings[] = {
        [ONE] = "1", [NOT_A_NUMBER] = "NaN", [HUGE_NUMBER] = "infinity", [NEGATIVE] = "-3"};
    size_t pin_count = trial->node->public.input_count, many = trial->is_heavy ? MANY_OBJECTS : MANY;
    for (size_t pin = 0; pin < pin_count; pin++) {
        const char *name = trial->node->inputs[pin].pin->name;
        fill_input(trial, pin, 0, USUAL);
        run_frame(trial, "nil on %s", name);
        fill_input(trial, pin, many, USUAL);
        run_frame(trial, "%zu slices on %s", many, name);
        for (filling filling = ONE; filling <= NEGATIVE; filling++) {
            fill_input(trial, pin, 1, filling);
            run_frame(trial, "%s on %s", fillings[filling], name);
        }
        fill_input(trial, pin, 1, USUAL);
    }
    for (filling filling = ONE; filling <= NOT_A_NUMBER; filling++) {
        fill_all(trial, 3, filling);
        run_frame(trial, "%s on all inputs", fillings[filling]);
    }
    fill_all(trial, 0, USUAL);
    run_frame(trial, "nil on all inputs");
    for (int frame = 0; frame < RANDOM_FRAMES; frame++) {
        for (size_t pin = 0; pin < pin_count; pin++)
            fill_input(trial, pin, random_below(trial, 4 * pin_count) ? 1 + random_below(trial, 7) : 0,
                       random_below(trial, 2) ? USUAL : ONE);
        run_frame(trial, "slice counts that change in every frame");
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

// One node from its creation to its deletion.
static void live(trial *trial, bool in_full) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "type", trial->name);
    patch *patch = project_main(trial->runtime->project)->patch;
    patch_set(patch, (patch_place){PATCH_NODE, "node", NULL}, json);
    const instance *tried = project_find(trial->runtime->project, "node");
    trial->node = tried->node;
    if (trial->node) {
        trial->is_heavy = has_pin_of(trial->node, &texture_type) || has_pin_of(trial->node, &mesh_type) ||
                          has_pin_of(trial->node, &layer_type);
        trial->texture = has_pin_of(trial->node, &texture_type)
                             ? texture_new(&(weft_texture){1, 1}, "\xff\x80\x40\xff")
                             : NULL;
        graph_watch(trial->node, WATCHER_USER, true);
        run_frame(trial, "its defaults");
        if (in_full)
            try_inputs(trial);
    } else {
        problems_add(&trial->job->problems, tried->own_problems->kind, trial->name, "%s: %s", trial->name,
                     tried->own_problems->message);
        trial->has_crashed = true;
    }
    patch_set(patch, (patch_place){PATCH_NODE, "node", NULL}, NULL);
    project_sync(trial->runtime->project);
    runtime_end_frame(trial->runtime);
    object_release(trial->texture);
    object_release(trial->canvas);
    trial->texture = NULL;
    trial->canvas = NULL;
}

static void note_crash(void *context, const problem *problem) {
    trial *trial = context;
    // Only a node that is being deleted has no id to report under.
    if (!problem->node && !trial->has_crashed)
        problems_add(&trial->job->problems, PROBLEM_RUNTIME, trial->name, "%s", problem->message);
    trial->has_crashed |= !problem->node;
}

// What a plugin sets up once and keeps is no leak, so the first life does not count.
static void try_type(job *job, const char *name) {
    trial trial = {job, name, runtime_new(job->catalog, patch_new(), NULL)};
    trial.runtime->services.size = (extent){PICTURE_SIZE, PICTURE_SIZE};
    trial.runtime->report = note_crash;
    trial.runtime->report_context = &trial;
    live(&trial, true);
    size_t gpu_objects = gfx_count_objects(), objects = object_count(); // the first empties the pools
    for (int life = 0; life < LIVES && !trial.has_crashed; life++) {
        trial.random = 0;
        live(&trial, life == 0);
    }
    size_t gpu_objects_now = gfx_count_objects();
    if (!trial.has_crashed && (gpu_objects_now > gpu_objects || object_count() > objects))
        problems_add(&job->problems, PROBLEM_RUNTIME, name,
                     "%s: leaks: %d nodes that were made and deleted left %zu GPU objects and %zu of weft's "
                     "objects behind",
                     name, LIVES, gpu_objects_now - MIN(gpu_objects, gpu_objects_now),
                     object_count() - MIN(objects, object_count()));
    runtime_free(trial.runtime);
}

static void check_help(job *job, const char *name, const node_type *type) {
    if (!*type->public.help)
        problems_add(&job->problems, PROBLEM_RUNTIME, name, "%s: has no help", name);
    const weft_pin *const lists[] = {type->public.inputs, type->public.outputs};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const weft_pin *pin = lists[i]; pin && pin->name; pin++) {
            const weft_pin_type *pin_type = catalog_pin_type(job->catalog, pin->type);
            if (!*pin->help)
                problems_add(&job->problems, PROBLEM_RUNTIME, name, "%s: the pin %s has no help", name,
                             pin->name);
            if (pin->initial && !values_initial_fits(pin_type ? pin_type : &value_type, pin))
                problems_add(&job->problems, PROBLEM_BAD_VALUE, name, "%s: the pin %s cannot start as %s", name,
                             pin->name, pin->initial);
        }
    }
}

void trial_library(job *job, const char *path) {
    char *real = path_real(path), *own = path_of_user(USER_DATA, "plugins"), *real_own = path_real(own);
    catalog_drop_copies(job->catalog, real, real_own); // the last build, which the user has put there
    const library *tried =
        file_exists(path) ? catalog_load(job->catalog, real, probe_library(real), &job->problems) : NULL;
    if (!file_exists(path))
        problems_add(&job->problems, PROBLEM_MISSING_FILE, NULL, "%s: there is no such file", path);
    for (size_t i = 0; tried && i < arrlenu(tried->node_types); i++) {
        const char *name = tried->node_types[i]->public.name;
        if (catalog_plugin_type(job->catalog, name) != tried->node_types[i])
            continue;
        const node_type *type = catalog_find(job->catalog, name, ".");
        if (!type->error)
            check_help(job, name, type);
        try_type(job, name);
    }
    free(real_own);
    free(own);
    free(real);
}
