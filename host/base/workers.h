// A pool of threads that share short jobs with the main thread.
#pragma once

#include <stddef.h>

// The most threads on one job, the caller among them.
size_t workers_count(void);

// Calls `job` on this thread and on each other that is quick enough to join, and waits for them all. The calls
// share out the work among themselves. `worker` is below workers_count(). Main thread only.
void workers_run(void (*job)(void *context, size_t worker), void *context);
// Calls `job` once with each index below `count`, on all threads. Main thread only.
void workers_share(size_t count, void (*job)(void *context, size_t index), void *context);
