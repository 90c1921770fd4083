// The editor's documents on disk.
#pragma once

#include "editor/editor.h"

// ---- documents.c -------------------------------------------------------------------------------------------

// Gives each document that is in use its state. True if that brought back edits from before a crash.
bool documents_open_new(editor *editor);
void documents_close(editor *editor);
// A few times a second: writes the journals, and deals with files that have changed on disk.
void documents_poll(editor *editor);
bool is_unsaved(const document *document);
// The paths of those that are, a line each, for the caller to free; NULL if there is none.
char *list_unsaved(const editor *editor);
// Each says why if it fails.
bool write_patch_file(editor *editor, const patch *patch, const char *path);
bool document_save(document_state *state, const char *path);

// ---- files.c: commands -------------------------------------------------------------------------------------

// A file that does not exist is an empty patch that saves there. Adds to `problems` if it fails.
bool editor_open(editor *editor, const char *path, problem **problems);
void editor_welcome(editor *editor);
void new_patch(editor *editor);
void open_patch(editor *editor);
void open_recent(editor *editor);
void open_example(editor *editor);
void save_shown(editor *editor);
void save_shown_as(editor *editor);
void save_all(editor *editor);
void quit_editor(editor *editor);

// ---- file_chooser.c ----------------------------------------------------------------------------------------

typedef struct file_request {
    const char *title;
    const char *folder;         // NULL: that of the patch
    const char *const *endings; // of the files to list; NULL for all. They must last while it is open
    const char *new_name;       // asks for a file to write, and suggests this name
    void (*done)(editor *editor, const char *path);
} file_request;

void choose_file(editor *editor, const file_request *request);
