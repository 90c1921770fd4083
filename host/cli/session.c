#include "cli/session.h"

#include "abi/host.h"
#include "base/array.h"
#include "base/path.h"
#include "patch/json.h"
#include "vvvv/import.h"

#include <errno.h>
#include <stdio.h>

void session_start(session *session, const options *options) {
    session->options = options;
    // A plugin that does not load is a problem of the patch only if that lacks a node for it.
    if (options->allow_network)
        host_allow_network();
    problem *warnings = NULL;
    session->catalog = host_open(options->plugin_folders, options->search_folders, &warnings);
    EACH (warning, warnings)
        fprintf(stderr, "%s\n", warning->message);
    problems_free(&warnings);
}

// Whether `pin` names a node inside the subpatch `id`, as in "outer.inner.Pin", rather than an input with a dot
// in its name.
static bool is_inside_subpatch(runtime *runtime, const char *id, const char *pin) {
    if (!strchr(pin, '.'))
        return false;
    project_sync(runtime->project);
    char *inner = text_format("%s.%.*s", id, (int)strcspn(pin, "."), pin);
    const instance *within = project_find(runtime->project, inner);
    free(inner);
    return within && pin_find(within->parent->type->inputs, pin) < 0;
}

static void apply_setting(session *session, const char *setting) {
    const char *dot = strchr(setting, '.'), *value = strchr(dot, '=') + 1;
    char *id = text_format("%.*s", (int)(dot - setting), setting);
    char *pin = text_format("%.*s", (int)(value - dot - 2), dot + 1),
         *name = text_format("--set %s.%s", id, pin);
    cJSON *json = json_parse(value, strlen(value), name, &session->problems);
    bool is_inside = is_inside_subpatch(session->runtime, id, pin);
    if (is_inside)
        problems_add(&session->problems, PROBLEM_MISSING_PIN, id,
                     "%s: is inside a subpatch, which all its uses share; feed it from an IOBox with a Name, "
                     "and set that pin of %s",
                     name, id);
    if (json && !is_inside && session_find_node(session, id)) {
        patch *patch = project_main(session->runtime->project)->patch;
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
    problems_add(&((session *)context)->problems, failure->kind, failure->node, "%s", failure->message);
}

bool session_load(session *session, const char *path) {
    bool is_node = catalog_is_file(session->catalog, path) && !catalog_is_patch(path);
    patch *patch =
        is_node ? patch_of_one_node(path) : import_or_read(session->catalog, path, &session->problems);
    if (!patch)
        return false;
    session->runtime = runtime_new(session->catalog, patch, path);
    if (session->options->size.width)
        session->runtime->services.size = session->options->size;
    session->runtime->report = note_failure;
    session->runtime->report_context = session;
    session_prepare_patch(session);
    return true;
}

void session_prepare_patch(session *session) {
    EACH (setting, session->options->settings)
        apply_setting(session, *setting);
    project_list_problems(session->runtime->project, &session->problems);
}

void session_unload(session *session) {
    runtime_free(session->runtime);
    session->runtime = NULL;
}

bool session_report(session *session) {
    for (; session->reported_count < arrlenu(session->problems); session->reported_count++)
        fprintf(stderr, "%s\n", session->problems[session->reported_count].message);
    return arrlenu(session->problems) || session->had_problems;
}

void session_report_and_clear(session *session) {
    session->had_problems = session_report(session);
    session->reported_count = 0;
    problems_free(&session->problems);
}

int session_end(session *session) {
    int status = session_report(session) ? STATUS_PROBLEMS : STATUS_DONE;
    if (session->runtime)
        session_unload(session);
    host_close(session->catalog);
    problems_free(&session->problems);
    return status;
}

weft_clock session_clock(const session *session, uint64_t frame) {
    double fps = session->options->fps ? session->options->fps : 60;
    return (weft_clock){(double)frame / fps, frame ? 1 / fps : 0, frame};
}

uint64_t session_end_frame(const session *session) {
    return MAX(session->options->end_frame, 1);
}

instance *session_find_node(session *session, const char *id) {
    instance *found = project_find(session->runtime->project, id);
    if (!found)
        problems_add(&session->problems, PROBLEM_MISSING_NODE, id, "%s: the patch has no such node%s", id,
                     project_hint(session->runtime->project, id));
    return found;
}

bool session_watch_pin(session *session, const char *name, named_pin *pin) {
    const instance *instance = NULL;
    const char *rest = name;
    // Within a subpatch, the name continues with the id of one of its nodes.
    for (const char *dot; (dot = strchr(rest, '.')) && (!instance || instance->inner); rest = dot + 1) {
        char *id = text_format("%.*s", (int)(dot - name), name);
        const struct instance *next =
            instance ? project_find(session->runtime->project, id) : session_find_node(session, id);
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
        problems_add(&session->problems, PROBLEM_MISSING_PIN, instance->id, "%s: the node has no such pin%s",
                     name, *hint ? hint : pin_hint(type->inputs, rest));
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

instance **session_watch_outputs(session *session) {
    instance **outputs = NULL,
             *chosen = session->options->node ? session_find_node(session, session->options->node) : NULL;
    if (!session->options->node)
        outputs = project_outputs(session->runtime->project);
    else if (chosen && instance_picture(chosen))
        arrput(outputs, chosen);
    else if (chosen && instance_is_typed(chosen))
        problems_add(&session->problems, PROBLEM_MISSING_PIN, chosen->id, "%s: the node gives no texture",
                     chosen->id);
    if (!outputs && !session->problems)
        problems_add(&session->problems, PROBLEM_MISSING_NODE, NULL,
                     "%s: the patch has no picture to show; it needs a Renderer whose texture nothing uses",
                     session->options->arguments[0]);
    // All windows run even if only one is chosen: another may keep a node awake that the chosen one shows only
    // at times.
    instance **windows =
        chosen && instance_has_window(chosen) ? project_outputs(session->runtime->project) : NULL;
    runtime_watch_outputs(session->runtime, windows ? windows : outputs);
    arrfree(windows);
    return outputs;
}

void session_print(session *session, builder *text) {
    if (puts(text->text ? text->text : "") == EOF || fflush(stdout) != 0)
        problems_add(&session->problems, PROBLEM_RUNTIME, NULL, "standard output: %s", strerror(errno));
    free(builder_take(text));
}
