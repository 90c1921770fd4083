// Keeps a patch's unsaved edits in the user's state folder, and brings them back after a crash. Each editor
// has a journal of its own, which no other touches while that editor lives. Nothing is written until there is
// an edit.
#pragma once

#include "patch/patch.h"

typedef struct journal journal;

typedef struct journal_recovery {
    size_t edits; // how many came back
    // The patch file has changed since the edits were made. They were applied on top of it, and any edited node
    // that it no longer has was restored in full.
    bool file_changed;
} journal_recovery;

// Call it with the patch as it was read from `path`, which need not exist, and is NULL for an untitled patch.
// Replays the newest journal left behind for that path; if the patch already has a history, those edits can be
// undone. The patch must outlive the journal.
journal *journal_open(patch *patch, const char *path, journal_recovery *recovery);
// Writes the edits since the last call, without waiting for the disk. Call it a few times a second. Gives 0,
// or a libuv error for uv_strerror; what could not be written is kept for the next call.
int journal_flush(journal *journal);
// Forgets the edits, once they are saved or discarded, and starts afresh with the patch as it is now at `path`.
void journal_clear(journal *journal, const char *path);
// Edits that were not cleared stay behind, as after a crash.
void journal_close(journal *journal);
