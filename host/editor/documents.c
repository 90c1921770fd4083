// For each document: its history, its journal, and keeping it in step with its file.
#include "base/array.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "editor/files.h"

#include <stdio.h>

static const char *name_of(const document *document) {
    return document->path ? path_name(document->path) : "the untitled patch";
}

bool is_unsaved(const document *document) {
    return document->owner && !history_is_saved(((const document_state *)document->owner)->history);
}

static void note_change(void *context) {
    document_state *state = context;
    state->changed_on_disk = true;
    state->is_behind = file_exists(state->document->path);
}

static void watch_file(document_state *state) {
    watch_stop(state->watch);
    state->watch = state->document->path ? watch_start(state->document->path, note_change, state) : NULL;
    state->changed_on_disk = state->is_behind = false;
}

static bool open_state(editor *editor, document *document) {
    document_state *opened = document->owner = NEW(document_state);
    bool is_main = document == project_main(editor->project);
    document_copy *copy =
        (is_main ? engine_open : engine_add_document)(editor->engine, document->patch, document->given_path);
    patch_listen(document->patch, engine_edit, copy);
    *opened = (document_state){editor, document, copy, history_new(document->patch)};
    journal_recovery recovery;
    opened->journal = journal_open(document->patch, document->path, &recovery);
    watch_file(opened);
    if (recovery.edits == 0)
        return false;
    history_end_step(opened->history, "Recovery");
    editor_notify(editor, false, "Recovered %zu unsaved edit%s to %s.%s Undo takes %s back.", recovery.edits,
                  recovery.edits == 1 ? "" : "s", name_of(document),
                  recovery.file_changed ? " The file had changed meanwhile, so look it over." : "",
                  recovery.edits == 1 ? "it" : "them");
    editor->notice.until += 10;
    fprintf(stderr, "%s\n", editor->notice.text);
    return true;
}

bool documents_open_new(editor *editor) {
    bool recovered = false;
    EACH (document, editor->project->documents)
        if (!(*document)->owner && arrlenu((*document)->users))
            recovered |= open_state(editor, *document);
    return recovered;
}

void documents_close(editor *editor) {
    EACH (document, editor->project->documents) {
        document_state *state = (*document)->owner;
        if (!state)
            continue;
        if (editor->discards || !is_unsaved(*document))
            journal_clear(state->journal, (*document)->path);
        journal_flush(state->journal);
        journal_close(state->journal);
        patch_unlisten((*document)->patch, engine_edit, state->copy);
        history_free(state->history);
        watch_stop(state->watch);
        free(state);
    }
    editor->shown = NULL;
}

static void mark_saved(document_state *state, const char *step) {
    history_end_step(state->history, step);
    history_mark_saved(state->history);
    journal_clear(state->journal, state->document->path);
    state->editor->needs_paint = true;
}

bool write_patch_file(editor *editor, const patch *patch, const char *path) {
    char *text = patch_print(patch);
    int result = file_write(path, text, strlen(text));
    if (result < 0)
        editor_notify(editor, true, "Not saved. %s cannot be written: %s. Your edits are still here.", path,
                      uv_strerror(result));
    free(text);
    return result == 0;
}

// Moving a window is no edit, but saving keeps where it is.
static void note_windows(const document_state *state) {
    EACH (screen, state->editor->screens->list) {
        const instance *shown = project_find(state->editor->project, (*screen)->id);
        if (!shown || shown->document != state->document || !(*screen)->window ||
            !patch_member(shown->json, "window"))
            continue;
        window_place place;
        window_locate((*screen)->window, place);
        patch_set(state->document->patch, (patch_place){PATCH_KEY, shown->name, "window"},
                  cJSON_CreateIntArray(place, 4));
    }
}

bool document_save(document_state *state, const char *path) {
    document *document = state->document;
    char *previous_path = text_copy(document->given_path), *target = text_copy(path);
    history_end_step(state->history, "Edit");
    note_windows(state);
    document_tidy(document, target);
    bool saved = write_patch_file(state->editor, document->patch, target);
    if (saved) {
        mark_saved(state, "Tidy");
        engine_move_document(state->copy, target);
        watch_file(state);
    } else {
        history_cancel_step(state->history);
        document_move(document, previous_path);
    }
    free(previous_path);
    free(target);
    return saved;
}

static void reload(document_state *state) {
    problem *problems = NULL;
    history_end_step(state->history, "Edit");
    if (document_reload(state->document, &problems)) {
        mark_saved(state, "Reload");
        state->is_behind = false;
        editor_notify(state->editor, false, "Reloaded %s, which has changed on disk.",
                      name_of(state->document));
    } else {
        editor_notify(state->editor, true, "Not reloaded. %s", problems->message);
    }
    state->editor->problems_outdated = true;
    problems_free(&problems);
}

static void answer_change(void *state, int button) {
    if (button == 0)
        reload(state);
    else
        ((struct document_state *)state)->is_behind = false;
}

static void ask_about_change(document_state *state) {
    char *title = text_format("%s has changed on disk", name_of(state->document));
    question_open(title,
                  "You have unsaved edits to it. Reloading replaces them, and Undo brings them back. If you "
                  "keep yours, saving replaces the file.",
                  (const char *const[]){"Reload", "Keep Mine", NULL}, answer_change, state);
    state->editor->needs_paint = true;
    free(title);
}

// A subpatch that could not be read has no state, and so nothing watches its file.
static void retry_unreadable(document *document) {
    if (document->patch || file_version(document->path) == document->version)
        return;
    problem *problems = NULL; // the nodes that use it report them
    document_reload(document, &problems);
    problems_free(&problems);
}

void documents_poll(editor *editor) {
    // By index, as reloading may bring further documents.
    for (size_t i = 0; i < arrlenu(editor->project->documents); i++) {
        retry_unreadable(editor->project->documents[i]);
        document_state *state = editor->project->documents[i]->owner;
        int result = state ? journal_flush(state->journal) : 0;
        if (result < 0)
            editor_notify(editor, true,
                          "Your edits would not survive a crash: the journal cannot be written (%s).",
                          uv_strerror(result));
        if (!state || !state->changed_on_disk || popup_is_open() || editor->gesture.kind != IDLE || ui.buttons)
            continue;
        state->changed_on_disk = false;
        if (!file_exists(state->document->path))
            editor_notify(editor, true, "%s is no longer on disk. Save it to put it back.",
                          name_of(state->document));
        else if (is_unsaved(state->document))
            ask_about_change(state);
        else
            reload(state);
    }
}
