// The frame loop of a program with windows, on libuv's default loop.
#pragma once

#include <weft/weft.h>

// Calls `frame` with the real time, `rate` times a second or with 0 as often as the monitor shows a picture,
// until it gives false or the program is told to end by SIGINT or SIGTERM; then this gives true.
bool loop_run(double rate, bool (*frame)(void *context, weft_clock clock), void *context);

// The time of a frame that starts `now`, after one that had the time `before`. Pictures are shown at even steps
// however unevenly their frames start, so motion is smoothest if the time takes such steps too.
double loop_steady_time(double before, double now, double period);
