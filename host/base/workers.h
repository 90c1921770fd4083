// A pool of threads that share short tasks with the engine's thread.
#pragma once

#include <stddef.h>

// The most threads on one task, the caller among them.
size_t workers_count(void);

// Calls `task` on this thread and on each other that is quick enough to join, and waits for them all. The calls
// share out the work among themselves. `worker` is below workers_count(). For the engine's thread.
void workers_run(void (*task)(void *context, size_t worker), void *context);
// Calls `task` once with each index below `count`, on all threads. For the engine's thread.
void workers_for_each(size_t count, void (*task)(void *context, size_t index), void *context);
