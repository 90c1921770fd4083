#pragma once

#include "common/slicewise.h"

// The clock, as a kernel sees it.
#define NOW (run->node->clock->time)

// Whether `span` seconds are over. The tolerance keeps rounding errors from delaying the end by a frame.
INLINE bool has_passed(double elapsed, double span) {
    return !(elapsed < span - 1e-9);
}

// NaN counts as equal to itself; otherwise a node with a NaN input would run in every frame.
INLINE bool differ(double a, double b) {
    return a != b && !(isnan(a) && isnan(b));
}

#define INVERSE_PIN \
    { "Inverse Output", "The opposite of Output.", .flags = WEFT_TOGGLE }
#define BANG_ON_CREATE_PIN \
    { "Bang On Create", "Whether a slice bangs in its first frame.", .flags = WEFT_TOGGLE }

// For a node whose first two outputs are a toggle and its opposite.
INLINE void output_toggle(const weft_run *run, size_t i, bool is_on) {
    OUT(0) = is_on;
    OUT(1) = !is_on;
}

// clocks.c
extern const weft_node_type lfo_type, stopwatch_type, integrate_type, frame_counter_type, on_open_type,
    monoflop_type, frame_monoflop_type, timerflop_type;
// latches.c
extern const weft_node_type flipflop_type, multi_flipflop_type, toggle_type, hysteresis_type, edge_type,
    counter_type;
// filters.c
extern const weft_node_type damper_type, oscillator_type, linear_filter_type, newton_type, decay_type,
    adsr_type;
// memory.c
extern const weft_node_type change_type, hold_type, frame_delay_type, frame_difference_type,
    frame_velocity_type;
// delay.c
extern const weft_node_type delay_type;
