// A thread with an OpenGL context of its own, which does the driver's slow work while frames go on.
#pragma once

#include <stdbool.h>

// Calls `function` with a context, and gives its result, with gfx_error set if that is false. A thread that has
// a context calls it itself. Any other waits until the worker, and the GPU, have done so; the objects that it
// has made are then for the thread that draws the frames. That thread's context must be open.
bool gfx_worker_call(bool (*function)(void *argument), void *argument);
// Starts the thread ahead of its first call. On a GPU, making its context holds up the driver's other threads
// for a frame or two, which is least in the way before a show has begun.
void gfx_worker_start(void);
// Ends the thread, until the next call.
void gfx_worker_stop(void);
