// A thread that shows pictures in one window at the rate of its monitor, so that no other thread waits for
// that.
#pragma once

#include "display/window.h"

typedef struct presenter presenter;

// An object, for any thread. It holds the latest picture until it has a window.
presenter *presenter_new(void);
// Takes over a texture from texture_lend, or NULL for black. One that has not been shown yet is dropped.
void presenter_offer(presenter *presenter, const weft_texture *lent);
// Waits until the last picture has been taken by the thread, for at most `seconds`.
void presenter_wait(presenter *presenter, double seconds);
// False if its window is hidden, or so slow to show a picture that the engine should not wait for it.
bool presenter_keeps_pace(presenter *presenter);

// For the windows' thread: starts showing in a window, and in later calls passes on the window's new size or
// its need to be redrawn.
void presenter_follow(presenter *presenter, window *window);
// Waits for the thread. The window can then be closed.
void presenter_stop(presenter *presenter);
