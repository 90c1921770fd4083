// Nodes that measure time.
#include "animation/animation.h"

enum { PERIOD, PAUSE, REVERSE, RESET, PHASE };
enum { OUTPUT, CHANGE, CYCLES };

// The position is worked out from where and when the speed last changed. Adding up each frame's step would
// drift.
typedef struct ramp {
    double start, start_time;
    double period; // negative in reverse; 0 while it stands still
    double cycles;
    bool has_run;
} ramp;

static double ramp_position(const ramp *ramp, double time) {
    return ramp->period == 0 ? ramp->start : ramp->start + (time - ramp->start_time) / ramp->period;
}

STATEFUL(lfo, ramp) {
    const weft_clock *clock = run->node->clock;
    bool resets = IS_ON(RESET), is_stopped = resets || IS_ON(PAUSE) || !isnormal(IN(PERIOD));
    double period = 0;
    if (!is_stopped)
        period = IS_ON(REVERSE) ? -IN(PERIOD) : IN(PERIOD);
    if (!state->has_run || resets) {
        state->start = 0;
        state->start_time = clock->time;
    } else if (period != state->period) {
        state->start = ramp_position(state, clock->time - clock->delta);
        state->start_time = clock->time - clock->delta;
    }
    state->period = period;

    double position = ramp_position(state, clock->time) + IN(PHASE);
    // The tolerance keeps rounding errors from delaying the end of a cycle by a frame.
    double cycles = floor(position + 1e-12);
    bool changes = state->has_run && !resets && islessgreater(cycles, state->cycles);
    OUT(OUTPUT) = position - cycles < 1e-12 ? 0 : position - cycles;
    OUT(CHANGE) = changes;
    OUT(CYCLES) = state->cycles = cycles;
    state->has_run = true;
    return !is_stopped || changes;
}

const weft_node_type lfo_type = {
    .name = "LFO (Animation)",
    .help = "Ramps from 0 to 1, over and over.",
    .inputs = WEFT_PINS({"Period", "Seconds for one ramp; at 0 it stands still.", .initial = "1"},
                        {"Pause", "Holds the ramp where it is.", .flags = WEFT_TOGGLE},
                        {"Reverse", "Runs from 1 to 0.", .flags = WEFT_TOGGLE},
                        {"Reset", "Goes back to the start.", .flags = WEFT_BANG},
                        {"Phase", "Shifts the ramp, in cycles.", .maximum = 1}),
    .outputs = WEFT_PINS({"Output", "From 0 up to, but not including, 1."},
                         {"Change", "1 in the frame in which a new ramp begins.", .flags = WEFT_BANG},
                         {"Cycles", "The ramps so far.", .flags = WEFT_INTEGER}),
    .kernel = lfo,
    .slice_state_size = sizeof(ramp),
};

// A sum that grows at a rate. Like a ramp, it is worked out from the last change of that rate.
typedef struct integrator {
    double start, start_time, rate;
} integrator;

INLINE double advance(integrator *integrator, double time, double rate, bool resets) {
    double sum = resets ? 0 : integrator->start + (time - integrator->start_time) * integrator->rate;
    rate = isfinite(rate) ? rate : 0;
    if (resets || rate != integrator->rate)
        *integrator = (struct integrator){sum, time, rate};
    return sum;
}

#define RESET_PIN \
    { "Reset", "Goes back to 0.", .flags = WEFT_BANG }

STATEFUL(stopwatch, integrator) {
    OUT(0) = advance(state, NOW, IS_ON(0), IS_ON(1));
    return IS_ON(0);
}

const weft_node_type stopwatch_type = {
    .name = "Stopwatch (Animation)",
    .help = "Measures for how long its input has been on.",
    .inputs = WEFT_PINS({"Run", "While it is off, the watch stands.", .flags = WEFT_TOGGLE}, RESET_PIN),
    .outputs = WEFT_PINS({"Output", "Seconds."}),
    .kernel = stopwatch,
    .slice_state_size = sizeof(integrator),
};

STATEFUL(integrate, integrator) {
    OUT(0) = advance(state, NOW, IN(0), IS_ON(1));
    OUT(1) = state->rate;
    return state->rate != 0;
}

const weft_node_type integrate_type = {
    .name = "Integrate (Differential)",
    .help = "Moves at the speed that its input gives.",
    .inputs = WEFT_PINS({"Position In", "Units a second."}, RESET_PIN),
    .outputs = WEFT_PINS({"Position Out", "The way so far."}, {"Velocity Out", "The speed."}),
    .kernel = integrate,
    .slice_state_size = sizeof(integrator),
};

STATEFUL(count_frames, double) {
    OUT(0) = *state = IS_ON(1) ? 0 : *state + IS_ON(0);
    return IS_ON(0);
}

const weft_node_type frame_counter_type = {
    .name = "FrameCounter (Animation)",
    .help = "Counts the frames in which its input is on.",
    .inputs = WEFT_PINS({"Enable", "While it is off, the count stays.", .flags = WEFT_TOGGLE}, RESET_PIN),
    .outputs = WEFT_PINS({"Frame Count", "With this frame.", .flags = WEFT_INTEGER}),
    .kernel = count_frames,
    .slice_state_size = sizeof(double),
};

STATEFUL(on_open, bool) {
    bool is_first = !*state;
    *state = true;
    OUT(0) = is_first || IS_ON(0);
    return is_first;
}

const weft_node_type on_open_type = {
    .name = "OnOpen (Animation)",
    .help = "Bangs once, in its first frame.",
    .inputs = WEFT_PINS({"Simulate", "Bangs again, to try out what follows.", .flags = WEFT_BANG}),
    .outputs = WEFT_PINS({"Bang", "1 in the first frame.", .flags = WEFT_BANG}),
    .kernel = on_open,
    .slice_state_size = sizeof(bool),
    .flags = WEFT_SINK, // behind a Switch, its first frame would otherwise come late
};

typedef struct timer {
    double start_time;
    bool is_running;
} timer;

enum { MONOFLOP_SET, MONOFLOP_RESET, MONOFLOP_SPAN, MONOFLOP_RETRIGGERABLE };

STATEFUL(monoflop, timer) {
    state->is_running = state->is_running && !has_passed(NOW - state->start_time, IN(MONOFLOP_SPAN));
    if (IS_ON(MONOFLOP_SET) && (!state->is_running || IS_ON(MONOFLOP_RETRIGGERABLE)))
        *state = (timer){NOW, true};
    state->is_running = state->is_running && !IS_ON(MONOFLOP_RESET);
    output_toggle(run, i, state->is_running);
    return state->is_running;
}

// As in vvvv, a frame turns it either on or off. So between two pulses it is off for at least one frame.
STATEFUL(frame_monoflop, timer) {
    double frame = (double)run->node->clock->frame;
    if (IS_ON(MONOFLOP_SET) && (!state->is_running || IS_ON(MONOFLOP_RETRIGGERABLE)))
        state->start_time = frame;
    if (state->is_running)
        state->is_running = frame - state->start_time < rint(IN(MONOFLOP_SPAN)) && !IS_ON(MONOFLOP_RESET);
    else
        state->is_running = IS_ON(MONOFLOP_SET);
    output_toggle(run, i, state->is_running);
    return state->is_running || IS_ON(MONOFLOP_SET);
}

#define MONOFLOP(...) \
    .inputs = WEFT_PINS({"Set", "Turns it on.", .flags = WEFT_BANG}, \
                        {"Reset", "Turns it off at once.", .flags = WEFT_BANG}, {__VA_ARGS__}, \
                        {"Retriggerable", "Whether Set starts the time afresh while it is on.", \
                         .initial = "1", .flags = WEFT_TOGGLE}), \
    .outputs = WEFT_PINS({"Output", "1 until the time is up.", .flags = WEFT_TOGGLE}, INVERSE_PIN), \
    .slice_state_size = sizeof(timer)

const weft_node_type monoflop_type = {
    .name = "MonoFlop (Animation)",
    .help = "Stays on for a time after a bang.",
    MONOFLOP("Time", "Seconds to stay on.", .initial = "1"),
    .kernel = monoflop,
};

const weft_node_type frame_monoflop_type = {
    .name = "MonoFlop (Animation Framebased)",
    .help = "Stays on for a number of frames after a bang.",
    MONOFLOP("Frames", "How many frames to stay on.", .initial = "1", .flags = WEFT_INTEGER),
    .kernel = frame_monoflop,
};

STATEFUL(timerflop, timer) {
    enum { SET, TIME, RESTART };
    if (!state->is_running || IS_ON(RESTART))
        state->start_time = NOW;
    state->is_running = IS_ON(SET);
    double elapsed = NOW - state->start_time;
    bool is_up = state->is_running && has_passed(elapsed, IN(TIME));
    OUT(0) = is_up;
    if (is_up)
        OUT(1) = 1;
    else
        OUT(1) = state->is_running ? elapsed / IN(TIME) : 0;
    OUT(2) = state->is_running;
    return state->is_running && !is_up;
}

const weft_node_type timerflop_type = {
    .name = "TimerFlop (Animation)",
    .help = "Turns on once its input has been on for a time.",
    .inputs = WEFT_PINS({"Set", "Has to stay on.", .flags = WEFT_TOGGLE},
                        {"Time", "Seconds to wait.", .initial = "1"},
                        {"Reset", "Starts the wait afresh.", .flags = WEFT_BANG}),
    .outputs = WEFT_PINS({"Output", "1 when the wait is over.", .flags = WEFT_TOGGLE},
                         {"Running", "How much of the wait is over, from 0 to 1."},
                         {"Active", "1 while Set is on.", .flags = WEFT_TOGGLE}),
    .kernel = timerflop,
    .slice_state_size = sizeof(timer),
};
