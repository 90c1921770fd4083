// Keeping up with the engine: its snapshots, its catalog, and the windows that show its pictures.
#include "base/array.h"
#include "editor/commands.h"

#include <stdio.h>

#define KEPT_STEP_SECONDS 0.5

static void take_times(editor *editor, const node_time *times) {
    EACH (card, editor->board.cards)
        card->cpu_ms = card->gpu_ms = 0;
    EACH (time, times) {
        const instance *outer = project_find(editor->project, time->id);
        while (outer && outer->parent != editor->board.parent)
            outer = outer->parent;
        card *card = outer ? board_find(&editor->board, outer->name) : NULL;
        if (card) {
            card->cpu_ms += time->cpu_ms;
            card->gpu_ms += time->gpu_ms;
        }
    }
}

// Values that come in quick succession, as from a camera that is being dragged, make one step to undo.
static void take_kept_values(editor *editor, kept_input *values) {
    EACH (kept, values) {
        const instance *keeper = project_find(editor->project, kept->id);
        if (!keeper)
            continue;
        patch_set(keeper->document->patch, (patch_place){PATCH_PIN, keeper->name, kept->pin}, kept->value);
        kept->value = NULL;
        ((document_state *)keeper->document->owner)->has_kept_values = true;
        editor->last_kept = editor->clock.time;
    }
}

void end_kept_steps(editor *editor) {
    if (ui.buttons || editor->gesture.kind != IDLE)
        return;
    EACH (document, editor->project->documents) {
        document_state *state = (*document)->owner;
        if (state && state->has_kept_values) {
            history_end_step(state->history, "Keep Value");
            state->has_kept_values = false;
        }
    }
}

static void take_snapshot(editor *editor, snapshot *snapshot) {
    editor->needs_paint |= snapshot->statuses || snapshot->samples;
    editor->problems_outdated |= snapshot->statuses != NULL;
    readings_take(&editor->readings, editor->project, snapshot);
    take_kept_values(editor, snapshot->kept);
    EACH (notice, snapshot->notices) {
        editor_notify(editor, true, "%s", notice->message);
        fprintf(stderr, "%s\n", notice->message);
    }
    if (snapshot->frame_rate == 0)
        return;
    editor->frame_rate = snapshot->frame_rate;
    if (editor->shows_times) {
        take_times(editor, snapshot->times);
        editor->needs_paint = true;
    }
}

void follow_engine(editor *editor) {
    uint64_t version = catalog_version(editor->catalog);
    if (version != editor->catalog_version) {
        project_retype(editor->project, catalog_plugins_version(editor->catalog) > editor->catalog_version);
        editor->catalog_version = version;
        engine_confirm_catalog(editor->engine, version);
    }
    editor_sync(editor);
    snapshot *snapshot = engine_take_snapshot(editor->engine);
    if (snapshot)
        take_snapshot(editor, snapshot);
    snapshot_free(snapshot);
    if (editor->clock.time - editor->last_kept > KEPT_STEP_SECONDS)
        end_kept_steps(editor);
}

void list_problems(editor *editor) {
    project *project = editor->project;
    size_t count = arrlenu(editor->problems);
    problems_free(&editor->problems);
    project_list_problems(project, &editor->problems);
    for (size_t i = 0; i < set_count(&editor->readings.failing); i++) {
        const problem *failure = status_of(set_at(&editor->readings.failing, i))->failure;
        problems_add(&editor->problems, failure->kind, failure->node, "%s", failure->message);
    }
    board_clear_problems_inside(&editor->board);
    EACH (problem, editor->problems) {
        for (const instance *within = project_find(project, problem->node); within && within->parent;
             within = within->parent)
            if (within->parent->parent == editor->board.parent)
                board_mark_problem_inside(&editor->board, within->parent->name);
    }
    editor->problems_outdated = false;
    editor->needs_paint |= count != arrlenu(editor->problems);
}

// ---- Windows -----------------------------------------------------------------------------------------------

static bool wants_window(const instance *instance) {
    return instance_has_window(instance) ||
           (status_of(instance)->wants_fullscreen && instance_picture(instance));
}

void add_window(editor *editor, const instance *shown) {
    window_place place;
    screens_add(editor->screens, shown->id, instance_window_place(shown, place) ? place : NULL);
}

void follow_windows(editor *editor) {
    project *project = editor->project;
    for (size_t i = arrlenu(editor->screens->list); i-- > 0;) {
        screen *screen = editor->screens->list[i];
        if (screen->asks_saving && !popup_is_open() && editor->gesture.kind == IDLE)
            run_command(editor, "Save");
        screen->asks_saving = false;
        instance *shown = project_find(project, screen->id);
        if (shown && screen->window && (window_wants_closing(screen->window) || screen->asks_docking))
            close_window_of(shown);
        if (!shown || !wants_window(shown))
            screens_remove(editor->screens, screen);
    }
    editor_sync(editor);
    for (size_t i = 0; editor->problems_outdated && i < set_count(&project->with_pictures); i++)
        if (wants_window(set_at(&project->with_pictures, i)))
            add_window(editor, set_at(&project->with_pictures, i));
}
