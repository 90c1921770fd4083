// Nodes that bangs and toggles move from one state to another.
#include "animation/animation.h"

#define STATE_OUTPUTS WEFT_PINS({"Output", "1 while it is on.", .flags = WEFT_TOGGLE}, INVERSE_PIN)

STATEFUL(flipflop, bool) {
    *state = (*state || IS_ON(0)) && !IS_ON(1);
    output_toggle(run, i, *state);
    return false;
}

const weft_node_type flipflop_type = {
    .name = "FlipFlop (Animation)",
    .help = "Is turned on by one input and off by the other.",
    .inputs = WEFT_PINS({"Set", "Turns it on.", .flags = WEFT_BANG},
                        {"Reset", "Turns it off, whatever Set says.", .flags = WEFT_BANG}),
    .outputs = STATE_OUTPUTS,
    .kernel = flipflop,
    .slice_state_size = sizeof(bool),
};

STATEFUL(multi_flipflop, double) {
    for (size_t pin = run->node->input_count; pin-- > 0;)
        if (IS_ON(pin))
            *state = (double)pin;
    OUT(0) = *state;
    return false;
}

const weft_node_type multi_flipflop_type = {
    .name = "MultiFlipFlop (Animation)",
    .help = "Remembers which of its inputs was on last.",
    .inputs = WEFT_PINS({"Set", "Of several at once, the first counts.", .flags = WEFT_BANG | WEFT_REPEATS}),
    .outputs = WEFT_PINS({"Output", "0 for Set 1, 1 for Set 2, and so on.", .flags = WEFT_INTEGER}),
    .kernel = multi_flipflop,
    .slice_state_size = sizeof(double),
};

STATEFUL(toggle, bool) {
    *state = *state != IS_ON(0) && !IS_ON(1);
    output_toggle(run, i, *state);
    return IS_ON(0);
}

const weft_node_type toggle_type = {
    .name = "Toggle (Animation)",
    .help = "Turns on with one bang and off with the next.",
    .inputs = WEFT_PINS({"Input", "Flips it in every frame in which it is on.", .flags = WEFT_BANG},
                        {"Reset", "Turns it off.", .flags = WEFT_BANG}),
    .outputs = STATE_OUTPUTS,
    .kernel = toggle,
    .slice_state_size = sizeof(bool),
};

STATEFUL(hysteresis, bool) {
    enum { INPUT, LOW, HIGH, INITIALIZE, INITIAL };
    *state = IS_ON(INITIALIZE) ? IS_ON(INITIAL) : IN(INPUT) > IN(HIGH) || (*state && IN(INPUT) >= IN(LOW));
    output_toggle(run, i, *state);
    return false;
}

const weft_node_type hysteresis_type = {
    .name = "Hysteresis (Animation)",
    .help = "Makes a steady toggle of a value that trembles.",
    .inputs = WEFT_PINS({"Input", "The value."}, {"Low Level", "Below this it turns off.", .initial = "0.5"},
                        {"High Level", "Above this it turns on.", .initial = "0.5"},
                        {"Initialize", "Sets it, whatever the value.", .flags = WEFT_BANG},
                        {"Initialize with Value", "What Initialize sets it to.", .flags = WEFT_TOGGLE}),
    .outputs = STATE_OUTPUTS,
    .kernel = hysteresis,
    .slice_state_size = sizeof(bool),
};

typedef struct level {
    bool is_known, is_on;
} level;

STATEFUL(edge, level) {
    bool is_on = IS_ON(0), flips = state->is_known ? is_on != state->is_on : IS_ON(1);
    *state = (level){true, is_on};
    OUT(0) = flips && is_on;
    OUT(1) = flips && !is_on;
    return flips;
}

const weft_node_type edge_type = {
    .name = "TogEdge (Animation)",
    .help = "Bangs when a toggle turns on or off.",
    .inputs = WEFT_PINS({"Input", "The toggle.", .flags = WEFT_TOGGLE}, BANG_ON_CREATE_PIN),
    .outputs = WEFT_PINS({"Up Edge", "1 in the frame in which it turns on.", .flags = WEFT_BANG},
                         {"Down Edge", "1 in the frame in which it turns off.", .flags = WEFT_BANG}),
    .kernel = edge,
    .slice_state_size = sizeof(level),
};

enum { UP, DOWN, MINIMUM, MAXIMUM, INCREMENT, DEFAULT, RESET, MODE };
enum { WRAP, UNLIMITED, CLAMP };

typedef struct count {
    double value;
    bool has_run;
} count;

// Both ends of the range are valid counts, so the period is the range plus one step: 1, or Increment if that is
// smaller.
INLINE double wrapped(double value, double minimum, double maximum, double increment) {
    double length = maximum - minimum + MIN(fabs(increment), 1);
    return length > 0 ? clamped(value - length * floor((value - minimum) / length + 1e-9), minimum, maximum)
                      : minimum;
}

STATEFUL(counter, count) {
    double step = 0;
    if (IS_ON(UP) != IS_ON(DOWN))
        step = IS_ON(UP) ? IN(INCREMENT) : -IN(INCREMENT);
    double before = state->has_run && isfinite(state->value) ? state->value : IN(DEFAULT);
    double value = IS_ON(RESET) ? IN(DEFAULT) : before + step;
    // Steps such as 0.1 add up to slightly more than they should.
    double tolerance = fabs(step) * 1e-9;
    bool is_limited = ENTRY(MODE) != UNLIMITED, steps = step != 0 && !IS_ON(RESET);
    bool under = is_limited && value < IN(MINIMUM) - tolerance,
         over = is_limited && value > IN(MAXIMUM) + tolerance;
    if (ENTRY(MODE) == WRAP && (under || over))
        value = wrapped(value, IN(MINIMUM), IN(MAXIMUM), IN(INCREMENT));
    else if (is_limited)
        value = clamped(value, IN(MINIMUM), IN(MAXIMUM));
    *state = (count){value, true};
    OUT(0) = value;
    OUT(1) = steps && under;
    OUT(2) = steps && over;
    return steps;
}

const weft_node_type counter_type = {
    .name = "Counter (Animation)",
    .help = "Counts bangs up and down.",
    .inputs = WEFT_PINS({"Up", "Adds Increment in every frame in which it is on.", .flags = WEFT_BANG},
                        {"Down", "Takes Increment away in every frame in which it is on.", .flags = WEFT_BANG},
                        {"Minimum", "The lowest count."}, {"Maximum", "The highest count.", .initial = "15"},
                        {"Increment", "The size of a step.", .initial = "1"}, {"Default", "Where it starts."},
                        {"Reset", "Goes back to Default.", .flags = WEFT_BANG},
                        {"Mode", "At an end of the range: starts from the other, goes on, or stops.", WEFT_ENUM,
                         .entries = WEFT_ENTRIES("Wrap", "Unlimited", "Clamp")}),
    .outputs = WEFT_PINS({"Output", "The count."},
                         {"Underflow", "1 when a step would go below Minimum.", .flags = WEFT_BANG},
                         {"Overflow", "1 when a step would go above Maximum.", .flags = WEFT_BANG}),
    .kernel = counter,
    .slice_state_size = sizeof(count),
};
