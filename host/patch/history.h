// Undo and redo without limit. The history listens to its patch, so it records every edit, whoever makes it.
// The edits since the last history_end_step are the open step, which keeps one value for each place however
// often that is set.
#pragma once

#include "patch/patch.h"

typedef struct history history;

// The patch counts as saved as it is now, and must outlive the history.
history *history_new(patch *patch);
void history_free(history *history);

// Pushes the open step on the undo stack, and clears the redo stack. Edits that cancel out make no step.
void history_end_step(history *history, const char *label);
// Takes back the open step and leaves no trace of it.
void history_cancel_step(history *history);

// Both end an open step first, as "Edit", and return false if there is nothing to do.
bool history_undo(history *history);
bool history_redo(history *history);
// The label of the step that each would take, or NULL. Valid until the history next changes.
const char *history_undo_label(const history *history);
const char *history_redo_label(const history *history);

// Ends an open step too.
void history_mark_saved(history *history);
// Whether the patch is at the marked state, also by undoing or redoing back to it.
bool history_is_saved(const history *history);
