// Being told when a file changes, comes or goes, however it is saved. A watch belongs to the thread that
// starts it, and reports on that thread's event loop.
#pragma once

#include <stdint.h>

typedef struct watch watch;

// `changed` is called from the loop, once writing has paused. It may stop any watch, and start others.
watch *watch_start(const char *path, void (*changed)(void *context), void *context);
// Reports changes since this file_version, rather than since the watch was started.
void watch_since(watch *watch, uint64_t version);
// Passes over NULL.
void watch_stop(watch *watch);
