// The File menu.
#include "editor/files.h"

#include "base/array.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "vvvv/import.h"

enum { MAX_RECENT = 20, LIST_WIDTH = 560, MAX_LIST_BYTES = 1 << 20 };

static const char *const patch_endings[] = {".json", ".v4p", NULL};

// What waits for the user's answers.
static struct {
    void (*then)(editor *editor); // once all is saved or discarded
    char *path;                   // to open
    document_state *state;        // of the document that is to be given a name
} pending;

// ---- Recent files: their real paths, a line each, the latest first -----------------------------------------

static char *read_recent(void) {
    char *path = path_in_user_folder(USER_STATE, "recent"), *text;
    size_t size;
    file_read(path, MAX_LIST_BYTES, &text, &size);
    free(path);
    return text ? text : text_copy("");
}

static void remember(const char *opened) {
    char *recent = read_recent(), *path = path_in_user_folder(USER_STATE, "recent"),
         *folder = path_folder(path), *rest = recent;
    builder list = {0};
    builder_format(&list, "%s\n", opened);
    for (int count = 1; rest && count < MAX_RECENT; count++) {
        const char *line = strsep(&rest, "\n");
        if (*line && !text_equal(line, opened))
            builder_format(&list, "%s\n", line);
    }
    // Only a convenience is lost if this fails.
    if (file_make_folder(folder) == 0)
        file_write(path, list.text, list.length);
    free(list.text);
    free(folder);
    free(path);
    free(recent);
}

// ---- Saving ------------------------------------------------------------------------------------------------

static bool needs_name(const document *document) {
    return !document->path || document_is_foreign(document->path);
}

static bool save_to(document_state *state, const char *path) {
    if (!document_save(state, path))
        return false;
    char *others = list_unsaved(state->editor);
    editor_notify(state->editor, false, "Saved %s.%s%s", path_name(state->document->path),
                  others ? " Alt+S saves the edits in these too:\n" : "", others ? others : "");
    free(others);
    if (state->document == project_main(state->editor->project))
        remember(state->document->path);
    return true;
}

// A subpatch that is saved under another name is from then on that file in every patch that uses it.
static void follow_new_name(document *document) {
    EACH (user, document->users) {
        if (!*user)
            continue;
        char *name = path_relative(document->path, (*user)->document->folder);
        patch_set((*user)->document->patch, (patch_place){PATCH_KEY, (*user)->name, "type"},
                  cJSON_CreateString(name));
        free(name);
    }
}

static void save_remaining(editor *editor);

static bool is_other_open_patch(const document *saved, const char *path) {
    char *real = path_real(path);
    bool is_open = false;
    EACH (other, saved->project->documents)
        is_open |= *other != saved && (*other)->owner && text_equal((*other)->path, real);
    free(real);
    return is_open;
}

static void save_named(editor *editor, const char *path) {
    if (is_other_open_patch(pending.state->document, path)) {
        editor_notify(editor, true, "Not saved. %s is another of the open patches; choose another name.",
                      path_name(path));
        return;
    }
    bool is_renamed = !text_equal(path, pending.state->document->path);
    if (!save_to(pending.state, path))
        return;
    if (is_renamed)
        follow_new_name(pending.state->document);
    if (pending.then)
        save_remaining(editor);
}

static void ask_name(document_state *state) {
    const document *document = state->document;
    char *stem = path_stem(document->path ? document->path : "untitled"), *name = text_format("%s.json", stem);
    pending.state = state;
    choose_file(state->editor, &(file_request){"Save as", document->path ? NULL : ".",
                                               (const char *const *)NULL, name, save_named});
    free(name);
    free(stem);
}

static void answer_replacing(void *editor, int button) {
    if (button == 0)
        save_named(editor, pending.state->document->path);
    else if (button == 1)
        ask_name(pending.state);
}

// False if it has failed, or waits for an answer.
static bool save_or_ask(document_state *state) {
    if (!needs_name(state->document) && !state->is_behind)
        return save_to(state, state->document->path);
    pending.state = state;
    if (needs_name(state->document))
        ask_name(state);
    else
        question_open("The file has changes that are not loaded", state->document->path,
                      (const char *const[]){"Replace It", "Save As", "Cancel", NULL}, answer_replacing,
                      state->editor);
    return false;
}

static void do_nothing(editor *editor) {
    (void)editor;
}

static void save_remaining(editor *editor) {
    // Subpatches first, as a new name for one changes the patches that use it.
    for (size_t i = arrlenu(editor->project->documents); i-- > 0;) {
        document *document = editor->project->documents[i];
        if (is_unsaved(document) && !save_or_ask(document->owner))
            return;
    }
    pending.then(editor);
}

void save_shown_as(editor *editor) {
    pending.then = NULL;
    ask_name(editor->shown);
}

void save_shown(editor *editor) {
    pending.then = NULL;
    save_or_ask(editor->shown);
}

void save_all(editor *editor) {
    pending.then = do_nothing;
    save_remaining(editor);
}

// ---- Leaving a patch ---------------------------------------------------------------------------------------

static void answer_unsaved(void *context, int button) {
    enum { SAVE, DISCARD };
    editor *editor = context;
    if (button == SAVE) {
        save_remaining(editor);
    } else if (button == DISCARD) {
        editor->discards = true;
        pending.then(editor);
        editor->discards = editor->quits;
    }
}

char *list_unsaved(const editor *editor) {
    builder list = {0};
    EACH (document, editor->project->documents)
        if (is_unsaved(*document))
            builder_format(&list, "%s%s", list.length ? "\n" : "",
                           (*document)->path ? (*document)->path : "Untitled");
    return list.text;
}

static void after_saving(editor *editor, void (*then)(struct editor *editor)) {
    pending.then = then;
    char *list = list_unsaved(editor);
    if (list)
        question_open("Save your edits?", list, (const char *const[]){"Save", "Discard", "Cancel", NULL},
                      answer_unsaved, editor);
    else
        then(editor);
    free(list);
}

static void stop(editor *editor) {
    editor->quits = true;
}

void quit_editor(editor *editor) {
    after_saving(editor, stop);
}

bool editor_open(editor *editor, const char *path, problem **problems) {
    bool exists = file_exists(path);
    patch *opened = exists ? import_or_read(editor->catalog, path, problems) : patch_new();
    if (!opened)
        return false;
    editor_show(editor, opened, path);
    if (exists)
        remember(project_main(editor->project)->path);
    return true;
}

// As an untitled patch, so that it is the user's to change and to save.
void editor_welcome(editor *editor) {
    char *path = path_installed("share/weft/patches/welcome.json");
    problem *problems = NULL;
    patch *welcome = patch_read(path, &problems);
    editor_show(editor, welcome ? welcome : patch_new(), NULL);
    problems_free(&problems);
    free(path);
}

static void show_empty(editor *editor) {
    editor_show(editor, patch_new(), NULL);
}

void new_patch(editor *editor) {
    after_saving(editor, show_empty);
}

static void open_pending(editor *editor) {
    problem *problems = NULL;
    editor_open(editor, pending.path, &problems);
    if (problems)
        editor_notify(editor, true, "Not opened. %s", problems->message);
    problems_free(&problems);
}

static void open_chosen(editor *editor, const char *path) {
    free(pending.path);
    pending.path = text_copy(path);
    after_saving(editor, open_pending);
}

void open_patch(editor *editor) {
    choose_file(editor, &(file_request){"Open", .endings = patch_endings, .done = open_chosen});
}

void open_example(editor *editor) {
    char *folder = path_installed("share/weft/patches");
    choose_file(editor, &(file_request){"Examples", folder, patch_endings, .done = open_chosen});
    free(folder);
}

static void pick_recent(void *editor, const char *path, const char *typed) {
    (void)typed;
    if (path)
        open_chosen(editor, path);
}

void open_recent(editor *editor) {
    chooser_open((chooser){"Search recent patches",
                           .at = {rect_middle(editor->window).x - LIST_WIDTH / 2.0F, 70}, .width = LIST_WIDTH,
                           .pick = pick_recent, .context = editor},
                 "");
    char *recent = read_recent();
    for (char *rest = recent; rest;) {
        const char *path = strsep(&rest, "\n");
        char *folder = path_folder(path);
        if (file_exists(path))
            chooser_add((choice){path_name(path), folder, .value = path});
        free(folder);
    }
    free(recent);
}
