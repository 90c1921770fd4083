// The calling thread's event loop, on which its timers, file watches and background work report.
#pragma once

#include <uv.h>

// libuv's default loop, unless the thread has opened one of its own.
uv_loop_t *event_loop(void);
void event_loop_open(void);
// Also closes the handles that are left on it.
void event_loop_close(void);
