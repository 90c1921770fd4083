// For each document: its history, its journal, and keeping it and its file alike.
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
    return document->owner && !history_is_saved(((const sheet *)document->owner)->history);
}

static void note_change(void *context) {
    sheet *sheet = context;
    sheet->changed_on_disk = true;
    sheet->is_behind = file_exists(sheet->document->path);
}

static void watch_file(sheet *sheet) {
    watch_stop(sheet->watch);
    sheet->watch = sheet->document->path ? watch_start(sheet->document->path, note_change, sheet) : NULL;
    sheet->changed_on_disk = sheet->is_behind = false;
}

static bool open_sheet(editor *editor, document *document) {
    sheet *opened = document->owner = NEW(sheet);
    bool is_main = document == project_main(editor->project);
    document_copy *copy =
        (is_main ? engine_open : engine_add_document)(editor->engine, document->patch, document->given_path);
    patch_listen(document->patch, engine_edit, copy);
    *opened = (sheet){editor, document, copy, history_new(document->patch)};
    journal_recovery recovery;
    opened->journal = journal_open(document->patch, document->path, &recovery);
    watch_file(opened);
    if (recovery.edits == 0)
        return false;
    history_end_step(opened->history, "Recovery");
    editor_say(editor, false, "Recovered %zu unsaved edit%s to %s.%s Undo takes %s back.", recovery.edits,
               recovery.edits == 1 ? "" : "s", name_of(document),
               recovery.file_changed ? " The file had changed meanwhile, so look it over." : "",
               recovery.edits == 1 ? "it" : "them");
    editor->notice.until += 10;
    fprintf(stderr, "%s\n", editor->notice.text);
    return true;
}

bool sheets_open_new(editor *editor) {
    bool recovered = false;
    EACH (document, editor->project->documents)
        if (!(*document)->owner && arrlenu((*document)->users))
            recovered |= open_sheet(editor, *document);
    return recovered;
}

void sheets_close(editor *editor) {
    EACH (document, editor->project->documents) {
        sheet *sheet = (*document)->owner;
        if (!sheet)
            continue;
        if (editor->discards || !is_unsaved(*document))
            journal_clear(sheet->journal, (*document)->path);
        journal_flush(sheet->journal);
        journal_close(sheet->journal);
        patch_unlisten((*document)->patch, engine_edit, sheet->copy);
        history_free(sheet->history);
        watch_stop(sheet->watch);
        free(sheet);
    }
    editor->sheet = NULL;
}

static void mark_saved(sheet *sheet, const char *step) {
    history_end_step(sheet->history, step);
    history_mark_saved(sheet->history);
    journal_clear(sheet->journal, sheet->document->path);
    sheet->editor->needs_paint = true;
}

bool write_patch_file(editor *editor, const patch *patch, const char *path) {
    char *text = patch_print(patch);
    int result = file_write(path, text, strlen(text));
    if (result < 0)
        editor_say(editor, true, "Not saved. %s cannot be written: %s. Your edits are still here.", path,
                   uv_strerror(result));
    free(text);
    return result == 0;
}

// Moving a window is no edit, but saving keeps where it is.
static void note_windows(const sheet *sheet) {
    EACH (screen, sheet->editor->screens->list) {
        const instance *shown = project_find(sheet->editor->project, (*screen)->id);
        if (!shown || shown->document != sheet->document || !(*screen)->window ||
            !patch_member(shown->json, "window"))
            continue;
        window_place place;
        window_locate((*screen)->window, place);
        patch_set(sheet->document->patch, (patch_place){PATCH_KEY, shown->name, "window"},
                  cJSON_CreateIntArray(place, 4));
    }
}

bool sheet_save(sheet *sheet, const char *path) {
    document *document = sheet->document;
    char *former_path = text_copy(document->given_path), *target = text_copy(path);
    history_end_step(sheet->history, "Edit");
    note_windows(sheet);
    document_tidy(document, target);
    bool saved = write_patch_file(sheet->editor, document->patch, target);
    if (saved) {
        mark_saved(sheet, "Tidy");
        engine_move_document(sheet->copy, target);
        watch_file(sheet);
    } else {
        history_cancel_step(sheet->history);
        document_move(document, former_path);
    }
    free(former_path);
    free(target);
    return saved;
}

static void reload(sheet *sheet) {
    problem *problems = NULL;
    history_end_step(sheet->history, "Edit");
    if (document_reload(sheet->document, &problems)) {
        mark_saved(sheet, "Reload");
        sheet->is_behind = false;
        editor_say(sheet->editor, false, "Reloaded %s, which has changed on disk.", name_of(sheet->document));
    } else {
        editor_say(sheet->editor, true, "Not reloaded. %s", problems->message);
    }
    sheet->editor->problems_outdated = true;
    problems_free(&problems);
}

static void answer_change(void *sheet, int button) {
    if (button == 0)
        reload(sheet);
    else
        ((struct sheet *)sheet)->is_behind = false;
}

static void ask_about_change(sheet *sheet) {
    char *title = text_format("%s has changed on disk", name_of(sheet->document));
    question_open(title,
                  "You have unsaved edits to it. Reloading replaces them, and Undo brings them back. If you "
                  "keep yours, saving replaces the file.",
                  (const char *const[]){"Reload", "Keep Mine", NULL}, answer_change, sheet);
    sheet->editor->needs_paint = true;
    free(title);
}

// A subpatch that could not be read has no sheet, and so nothing watches its file.
static void retry_unreadable(document *document) {
    if (document->patch || file_stamp(document->path) == document->stamp)
        return;
    problem *problems = NULL; // its nodes tell of them
    document_reload(document, &problems);
    problems_free(&problems);
}

void sheets_tend(editor *editor) {
    // By index, as reloading may bring further documents.
    for (size_t i = 0; i < arrlenu(editor->project->documents); i++) {
        retry_unreadable(editor->project->documents[i]);
        sheet *sheet = editor->project->documents[i]->owner;
        int result = sheet ? journal_flush(sheet->journal) : 0;
        if (result < 0)
            editor_say(editor, true,
                       "Your edits would not survive a crash: the journal cannot be written (%s).",
                       uv_strerror(result));
        if (!sheet || !sheet->changed_on_disk || popup_is_open() || editor->gesture.kind != IDLE || ui.buttons)
            continue;
        sheet->changed_on_disk = false;
        if (!file_exists(sheet->document->path))
            editor_say(editor, true, "%s is no longer on disk. Save it to put it back.",
                       name_of(sheet->document));
        else if (is_unsaved(sheet->document))
            ask_about_change(sheet);
        else
            reload(sheet);
    }
}
