// A progress bar on standard error, if that is a terminal and the work takes a while.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    const char *what;
    uint64_t total, start, shown_at;
    bool is_shown;
} progress;

progress progress_start(const char *what, uint64_t total);
void progress_show(progress *progress, uint64_t done);
// Erases the bar, before a message or at the end.
void progress_hide(progress *progress);
