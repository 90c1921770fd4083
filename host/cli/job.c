#include "cli/job.h"

#include "abi/host.h"
#include "base/array.h"
#include "base/path.h"
#include "patch/json.h"
#include "vvvv/import.h"

#include <errno.h>
#include <stdio.h>

void job_start(job *job, const options *options) {
    job->options = options;
    // A plugin that does not load is a problem of the patch only if that lacks a node for it.
    if (options->allow_network)
        host_allow_network();
    problem *warnings = NULL;
    job->catalog = host_open(options->plugin_folders, options->search_folders, &warnings);
    EACH (warning, warnings)
        fprintf(stderr, "%s\n", warning->message);
    problems_free(&warnings);
}

// Whether what follows the id goes on with one of the subpatch's nodes, and is no input with a dot in its name.
static bool is_inside_subpatch(runtime *runtime, const char *id, const char *pin) {
    if (!strchr(pin, '.'))
        return false;
    project_sync(runtime->project);
    char *inner = text_format("%s.%.*s", id, (int)strcspn(pin, "."), pin);
    const instance *within = project_find(runtime->project, inner);
    free(inner);
    return within && pin_find(within->parent->type->inputs, pin) < 0;
}

static void apply_setting(job *job, const char *setting) {
    const char *dot = strchr(setting, '.'), *value = strchr(dot, '=') + 1;
    char *id = text_format("%.*s", (int)(dot - setting), setting);
    char *pin = text_format("%.*s", (int)(value - dot - 2), dot + 1),
         *name = text_format("--set %s.%s", id, pin);
    cJSON *json = json_parse(value, strlen(value), name, &job->problems);
    bool is_inside = is_inside_subpatch(job->runtime, id, pin);
    if (is_inside)
        problems_add(&job->problems, PROBLEM_MISSING_PIN, id,
                     "%s: is inside a subpatch, which all its uses share; feed it from an IOBox with a Name, "
                     "and set that pin of %s",
                     name, id);
    if (json && !is_inside && job_find_node(job, id)) {
        patch *patch = project_main(job->runtime->project)->patch;
        patch_set(patch, (patch_place){PATCH_LINK, id, pin}, NULL);
        patch_set(patch, (patch_place){PATCH_PIN, id, pin}, json);
    } else {
        cJSON_Delete(json);
    }
    free(name);
    free(pin);
    free(id);
}

static patch *patch_of_one_node(const char *path) {
    patch *made = patch_new();
    char *id = path_stem(path);
    id[strcspn(id, ".")] = '\0';
    cJSON *node = cJSON_CreateObject();
    cJSON_AddStringToObject(node, "type", path_name(path));
    patch_set(made, (patch_place){PATCH_NODE, *id ? id : "node", NULL}, node);
    free(id);
    return made;
}

static void note_failure(void *context, const problem *failure) {
    problems_add(&((job *)context)->problems, failure->kind, failure->node, "%s", failure->message);
}

bool job_load(job *job, const char *path) {
    bool is_node = catalog_is_file(job->catalog, path) && !catalog_is_patch(path);
    patch *patch = is_node ? patch_of_one_node(path) : import_or_read(job->catalog, path, &job->problems);
    if (!patch)
        return false;
    job->runtime = runtime_new(job->catalog, patch, path);
    if (job->options->size.width)
        job->runtime->services.size = job->options->size;
    job->runtime->report = note_failure;
    job->runtime->report_context = job;
    job_take_stock(job);
    return true;
}

void job_take_stock(job *job) {
    EACH (setting, job->options->settings)
        apply_setting(job, *setting);
    project_list_problems(job->runtime->project, &job->problems);
}

void job_unload(job *job) {
    runtime_free(job->runtime);
    job->runtime = NULL;
}

bool job_tell(job *job) {
    for (; job->told < arrlenu(job->problems); job->told++)
        fprintf(stderr, "%s\n", job->problems[job->told].message);
    return arrlenu(job->problems) || job->has_forgotten;
}

void job_tell_and_forget(job *job) {
    job->has_forgotten = job_tell(job);
    job->told = 0;
    problems_free(&job->problems);
}

int job_end(job *job) {
    int status = job_tell(job) ? STATUS_PROBLEMS : STATUS_DONE;
    if (job->runtime)
        job_unload(job);
    host_close(job->catalog);
    problems_free(&job->problems);
    return status;
}

weft_clock job_clock(const job *job, uint64_t frame) {
    double fps = job->options->fps ? job->options->fps : 60;
    return (weft_clock){(double)frame / fps, frame ? 1 / fps : 0, frame};
}

uint64_t job_end_frame(const job *job) {
    return MAX(job->options->end_frame, 1);
}

instance *job_find_node(job *job, const char *id) {
    instance *found = project_find(job->runtime->project, id);
    if (!found)
        problems_add(&job->problems, PROBLEM_MISSING_NODE, id, "%s: the patch has no such node%s", id,
                     project_hint(job->runtime->project, id));
    return found;
}

bool job_watch_pin(job *job, const char *name, named_pin *pin) {
    const instance *instance = NULL;
    const char *rest = name;
    // Within a subpatch, the name goes on with the id of one of its nodes.
    for (const char *dot; (dot = strchr(rest, '.')) && (!instance || instance->inner); rest = dot + 1) {
        char *id = text_format("%.*s", (int)(dot - name), name);
        const struct instance *next =
            instance ? project_find(job->runtime->project, id) : job_find_node(job, id);
        free(id);
        if (!next || (instance && pin_find(instance->type->outputs, rest) >= 0))
            break;
        instance = next;
    }
    if (!instance || !instance_is_typed(instance))
        return false;
    const node_type *type = instance->type;
    graph_output *output = instance_output(instance, pin_find(type->outputs, rest));
    graph_input *input = instance_input(instance, pin_find(type->inputs, rest));
    if (!output && !input) {
        const char *hint = pin_hint(type->outputs, rest);
        problems_add(&job->problems, PROBLEM_MISSING_PIN, instance->id, "%s: the node has no such pin%s", name,
                     *hint ? hint : pin_hint(type->inputs, rest));
        return false;
    }
    *pin = (named_pin){output ? output : input->source, input};
    if (pin->output)
        graph_watch(pin->output->node, WATCHER_USER, true);
    return true;
}

weft_spread named_pin_read(named_pin pin) {
    return pin.output ? graph_pull(pin.output) : pin.input->value.view;
}

instance **job_watch_screens(job *job) {
    instance **screens = NULL, *chosen = job->options->node ? job_find_node(job, job->options->node) : NULL;
    if (!job->options->node)
        screens = project_outputs(job->runtime->project);
    else if (chosen && instance_picture(chosen))
        arrput(screens, chosen);
    else if (chosen && instance_is_typed(chosen))
        problems_add(&job->problems, PROBLEM_MISSING_PIN, chosen->id, "%s: the node gives no texture",
                     chosen->id);
    if (!screens && !job->problems)
        problems_add(&job->problems, PROBLEM_MISSING_NODE, NULL,
                     "%s: the patch has no picture to show; it needs a Renderer whose texture nothing uses",
                     job->options->arguments[0]);
    // One window may keep awake what another shows only at times, so all of them run for each.
    instance **windows = chosen && instance_has_window(chosen) ? project_outputs(job->runtime->project) : NULL;
    runtime_watch_outputs(job->runtime, windows ? windows : screens);
    arrfree(windows);
    return screens;
}

void job_print(job *job, builder *text) {
    if (puts(text->text ? text->text : "") == EOF || fflush(stdout) != 0)
        problems_add(&job->problems, PROBLEM_RUNTIME, NULL, "standard output: %s", strerror(errno));
    free(builder_take(text));
}
