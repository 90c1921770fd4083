// Commands that show something.
#include "base/array.h"
#include "base/child.h"
#include "base/file.h"
#include "base/path.h"
#include "editor/commands.h"
#include "editor/pins.h"

#include <stdio.h>

enum { LIST_WIDTH = 620, MAX_LISTED = 100000 };
#define ZOOM_STEP 1.25F

void fit_all(editor *editor) {
    view_fit(editor, board_bounds(&editor->board, false));
}

void zoom_in(editor *editor) {
    view_zoom(editor, rect_middle(editor->canvas), ZOOM_STEP);
}

void zoom_out(editor *editor) {
    view_zoom(editor, rect_middle(editor->canvas), 1 / ZOOM_STEP);
}

void zoom_to_actual(editor *editor) {
    view_zoom(editor, rect_middle(editor->canvas), 1 / editor->shown->zoom);
}

static void reveal(void *editor, const char *id, const char *typed) {
    (void)typed;
    if (id)
        view_reveal(editor, id);
}

static void open_list(editor *editor, const char *prompt) {
    chooser_open((chooser){prompt, .at = {rect_middle(editor->window).x - LIST_WIDTH / 2.0F, 70},
                           .width = LIST_WIDTH, .pick = reveal, .context = editor},
                 "");
}

void find_node(editor *editor) {
    open_list(editor, "Find a node by its id, type, name or text");
    for (size_t i = 0; i < MIN(shlenu(editor->project->instances), MAX_LISTED); i++) {
        const instance *instance = editor->project->instances[i].value;
        bool is_box =
            instance->node && (instance->type->public.flags & (WEFT_BOX | WEFT_SENDS | WEFT_RECEIVES));
        char *detail =
            text_format("%s  %s", instance_type_name(instance), first_string(instance, is_box ? BOX_NAME : 0));
        chooser_add((choice){instance->id, detail, .value = instance->id});
        free(detail);
    }
}

void list_all_problems(editor *editor) {
    if (!editor->problems) {
        editor_notify(editor, false, "There are no problems.");
        return;
    }
    open_list(editor, "Go to a problem");
    EACH (problem, editor->problems)
        chooser_add(
            (choice){problem->message, .help = problem->message, .value = problem->node, .dot = COLOR_ERROR});
}

void launch(editor *editor, const char *const *arguments) {
    int result = child_launch(arguments);
    if (result < 0)
        editor_notify(editor, true, "Cannot start %s: %s", arguments[0], uv_strerror(result));
}

void open_node(editor *editor) {
    const instance *chosen = chosen_node(editor);
    if (chosen->inner)
        editor_enter(editor, chosen->id);
    else
        open_in_text_editor(editor, source_of(chosen));
}

void leave_subpatch(editor *editor) {
    const instance *outer = editor->board.parent->parent;
    editor_enter(editor, outer ? outer->id : NULL);
}

void go_to_root(editor *editor) {
    editor_enter(editor, NULL);
}

// ---- Windows -----------------------------------------------------------------------------------------------

instance *chosen_picture(editor *editor) {
    instance *chosen = chosen_node(editor);
    if (chosen && instance_picture(chosen))
        return chosen;
    instance **outputs = project_outputs(editor->project);
    chosen = outputs ? outputs[0] : NULL;
    arrfree(outputs);
    return chosen;
}

static void set_window(instance *instance, bool is_open) {
    if (is_open && cJSON_IsArray(patch_member(instance->json, "window")))
        return;
    patch_set(instance->document->patch, (patch_place){PATCH_KEY, instance->name, "window"},
              is_open ? cJSON_CreateTrue() : NULL);
    ((document_state *)instance->document->owner)->editor->problems_outdated = true;
}

void close_window_of(instance *instance) {
    document_state *state = instance->document->owner;
    set_window(instance, false);
    // A window can fill its monitor before the snapshot that says so has come.
    const screen *screen = screens_find(state->editor->screens, instance->id);
    if (status_of(instance)->wants_fullscreen || (screen && screen->applied_mode.fullscreen)) {
        ptrdiff_t fullscreen = pin_find(instance->type->inputs, "Fullscreen");
        if (fullscreen >= 0)
            write_pin(instance, fullscreen, NULL);
        engine_leave_fullscreen(state->editor->engine, instance->id);
        readings_leave_fullscreen(instance);
    }
    history_end_step(state->history, "Close Window");
}

static screen *open_window(editor *editor) {
    instance *shown = chosen_picture(editor);
    set_window(shown, true);
    add_window(editor, shown);
    return screens_find(editor->screens, shown->id);
}

void show_in_window(editor *editor) {
    open_window(editor);
}

void show_in_node(editor *editor) {
    close_window_of(chosen_picture(editor));
}

void toggle_fullscreen(editor *editor) {
    open_window(editor)->toggles = true;
}

static void fill_monitor(void *editor, const char *number, const char *typed) {
    (void)typed;
    if (number && chosen_picture(editor))
        open_window(editor)->wanted_monitor = 1 + (int)strtol(number, NULL, 10);
}

void choose_monitor(editor *editor) {
    chooser_open(
        (chooser){
            .title = "Fullscreen on", .at = ui.pointer, .width = 280, .pick = fill_monitor, .context = editor},
        NULL);
    int count;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        char number[16], size[40];
        snprintf(number, sizeof number, "%d", i);
        snprintf(size, sizeof size, "%d \u00d7 %d", mode ? mode->width : 0, mode ? mode->height : 0);
        chooser_add((choice){glfwGetMonitorName(monitors[i]), size, .value = number});
    }
}

// ---- Help --------------------------------------------------------------------------------------------------

typedef struct help_search {
    const char *type;
    char *found;
} help_search;

static void try_help_patch(const char *path, void *context) {
    help_search *search = context;
    problem *problems = NULL;
    patch *help = !search->found && text_ends_with(path, ".json") ? patch_read(path, &problems) : NULL;
    const cJSON *about = help ? patch_get(help, (patch_place){PATCH_KEY, NULL, "about"}) : NULL, *type;
    cJSON_ArrayForEach (type, about)
        if (!search->found && text_equal(cJSON_GetStringValue(type), search->type))
            search->found = text_copy(path);
    patch_free(help);
    problems_free(&problems);
}

// In an editor of its own, so that this patch goes on running.
void open_help(editor *editor) {
    const instance *chosen = chosen_node(editor);
    help_search search = {instance_type_name(chosen)};
    char *folder = path_installed("share/weft/patches/help"), *program = path_installed("bin/weft");
    char *beside =
        chosen->type ? path_folder(chosen->type->files ? chosen->type->files[0] : chosen->type->library) : NULL;
    file_walk(folder, 1, try_help_patch, &search);
    if (beside)
        file_walk(beside, 1, try_help_patch, &search);
    if (search.found)
        launch(editor, (const char *const[]){program, search.found, NULL});
    else
        editor_notify(editor, false, "%s has no help patch. Hover over its pins for their help.", search.type);
    free(search.found);
    free(beside);
    free(folder);
    free(program);
}
