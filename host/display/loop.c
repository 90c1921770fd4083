#include "display/loop.h"

#include "base/loop.h"
#include "base/memory.h"
#include "display/window.h"

#include <math.h>
#include <uv.h>

// The timer runs a little ahead of the monitor, so that it is the wait for the monitor that sets the pace.
#define MONITOR_LEAD 1.02

typedef struct frame_loop {
    uv_timer_t timer;
    uv_signal_t signals[2];
    bool (*frame)(void *context, weft_clock clock);
    void *context;
    uint64_t start;
    double period, due;
    weft_clock clock;
    bool is_signalled;
} frame_loop;

static double seconds_since(uint64_t start) {
    return (double)(uv_hrtime() - start) * 1e-9;
}

double loop_steady_time(double before, double now, double period) {
    double even = before + fmax(round((now - before) / period), 1) * period;
    // The pull towards the real time makes up for a period that is not quite what the monitor says.
    return fabs(now - even) < period / 3 ? even + (now - even) / 10 : fmax(now, before);
}

static void run_frame(uv_timer_t *timer) {
    frame_loop *loop = timer->data;
    display_poll();
    if (loop->clock.frame == 0)
        loop->start = uv_hrtime();
    double time =
        loop->clock.frame ? loop_steady_time(loop->clock.time, seconds_since(loop->start), loop->period) : 0;
    loop->clock.delta = time - loop->clock.time;
    loop->clock.time = time;
    uv_timeval64_t date = {0};
    uv_gettimeofday(&date);
    loop->clock.date = date.tv_sec * 1000000 + date.tv_usec;
    if (!loop->frame(loop->context, loop->clock)) {
        uv_stop(timer->loop);
        return;
    }
    loop->clock.frame++;

    double now = seconds_since(loop->start);
    loop->due = fmax(loop->due + loop->period, now);
    uv_update_time(timer->loop);
    // libuv runs a timer that is due again at once, before it looks at signals or files; so never with 0.
    uv_timer_start(timer, run_frame, (uint64_t)fmax((loop->due - now) * 1000, 1), 0);
}

static void stop(uv_signal_t *signal, int number) {
    (void)number;
    ((frame_loop *)signal->data)->is_signalled = true;
    uv_stop(signal->loop);
}

bool loop_run(double rate, bool (*frame)(void *context, weft_clock clock), void *context) {
    uv_loop_t *events = event_loop();
    frame_loop loop = {.frame = frame,
                       .context = context,
                       .period = 1 / (rate > 0 ? rate : display_refresh_rate() * MONITOR_LEAD)};
    for (size_t i = 0; i < COUNT_OF(loop.signals); i++) {
        uv_signal_init(events, &loop.signals[i]);
        loop.signals[i].data = &loop;
        uv_signal_start(&loop.signals[i], stop, i ? SIGTERM : SIGINT);
    }
    uv_timer_init(events, &loop.timer);
    loop.timer.data = &loop;
    uv_timer_start(&loop.timer, run_frame, 0, 0);
    uv_run(events, UV_RUN_DEFAULT);

    uv_close((uv_handle_t *)&loop.timer, NULL);
    for (size_t i = 0; i < COUNT_OF(loop.signals); i++)
        uv_close((uv_handle_t *)&loop.signals[i], NULL);
    uv_run(events, UV_RUN_NOWAIT);
    return loop.is_signalled;
}
