#include "display/frame_timer.h"

#include "base/loop.h"
#include "base/memory.h"

#include <math.h>

static double seconds_since(uint64_t start) {
    return (double)(uv_hrtime() - start) * 1e-9;
}

double steady_time(double before, double now, double period) {
    double even = before + fmax(round((now - before) / period), 1) * period;
    // The pull towards the real time makes up for a period that is not quite what the monitor says.
    return fabs(now - even) < period / 3 ? even + (now - even) / 10 : fmax(now, before);
}

static void run_frame(uv_timer_t *handle) {
    frame_timer *timer = handle->data;
    weft_clock *clock = &timer->clock;
    if (clock->frame == 0)
        timer->start = uv_hrtime();
    double time = clock->frame ? steady_time(clock->time, seconds_since(timer->start), 1 / timer->rate) : 0;
    clock->delta = time - clock->time;
    clock->time = time;
    uv_timeval64_t date = {0};
    uv_gettimeofday(&date);
    clock->date = date.tv_sec * 1000000 + date.tv_usec;
    if (!timer->frame(timer->context, *clock)) {
        uv_stop(handle->loop);
        return;
    }
    clock->frame++;

    double now = seconds_since(timer->start);
    timer->due = fmax(timer->due + 1 / timer->rate, now);
    uv_update_time(handle->loop);
    // libuv runs a timer that is due again at once, before it looks at signals or files; so never with 0.
    uv_timer_start(handle, run_frame, (uint64_t)fmax((timer->due - now) * 1000, 1), 0);
}

void frame_timer_start(frame_timer *timer) {
    if (!timer->handle.loop)
        uv_timer_init(event_loop(), &timer->handle);
    timer->handle.data = timer;
    timer->clock = (weft_clock){0};
    timer->due = 0;
    uv_timer_start(&timer->handle, run_frame, 0, 0);
}

static void stop(uv_signal_t *signal, int number) {
    (void)number;
    *(bool *)signal->data = true;
    uv_stop(signal->loop);
}

bool frame_timer_run(frame_timer *timer) {
    bool is_signalled = false;
    uv_signal_t signals[2];
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        uv_signal_init(event_loop(), &signals[i]);
        signals[i].data = &is_signalled;
        uv_signal_start(&signals[i], stop, i ? SIGTERM : SIGINT);
    }
    frame_timer_start(timer);
    uv_run(event_loop(), UV_RUN_DEFAULT);

    uv_close((uv_handle_t *)&timer->handle, NULL);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        uv_close((uv_handle_t *)&signals[i], NULL);
    uv_run(event_loop(), UV_RUN_NOWAIT);
    return is_signalled;
}
