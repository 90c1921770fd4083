// Calls a function once a frame, on the thread's event loop.
#pragma once

#include <uv.h>
#include <weft/weft.h>

typedef struct frame_timer {
    // Gives whether to continue. The clock starts at frame 0 and time 0.
    bool (*frame)(void *context, weft_clock clock);
    void *context;
    double rate; // in frames a second; `frame` may change it

    uv_timer_t handle;
    uint64_t start;
    double due;
    weft_clock clock;
} frame_timer;

// When `frame` gives false, the event loop is stopped.
void frame_timer_start(frame_timer *timer);
// Runs frames until `frame` gives false, or SIGINT or SIGTERM comes. Gives whether it was a signal.
bool frame_timer_run(frame_timer *timer);

// The time for a frame that starts `now`: a whole number of periods after the one before, if that is close.
double steady_time(double before, double now, double period);
