// Nodes that follow their input smoothly.
#include "animation/animation.h"
#include "common/turn.h"

// ---- Transitions: curves that are computed from their start, and so are the same at any frame rate ---------

typedef struct motion {
    double offset; // from the goal
    double velocity, acceleration;
} motion;

typedef struct transition {
    double goal, pace, frequency; // what `pace` means is up to the curve
    double start_time, offset, velocity;
    bool has_run;
} transition;

// The motion `time` seconds into a transition; all zeros once it has reached the goal.
typedef motion curve(const transition *transition, double time);

// Inputs 0 and 1 are the goal and the pace. Any change starts a new transition from the current position and
// velocity.
INLINE bool follow(const weft_run *run, size_t i, transition *state, curve *curve, double frequency,
                   bool is_cyclic) {
    motion now = state->has_run ? curve(state, NOW - state->start_time) : (motion){0};
    if (!state->has_run || differ(IN(0), state->goal) || differ(IN(1), state->pace) ||
        differ(frequency, state->frequency)) {
        double offset = state->has_run ? now.offset + (state->goal - IN(0)) : 0;
        offset -= is_cyclic ? rint(offset) : 0;
        *state = (transition){IN(0), IN(1), frequency, NOW, offset, now.velocity, true};
        now = curve(state, 0);
    }
    if (!isfinite(now.offset + now.velocity)) {
        now = (motion){0};
        state->offset = state->velocity = 0;
    }
    OUT(0) = is_cyclic ? fraction(state->goal + now.offset) : state->goal + now.offset;
    OUT(1) = now.velocity;
    OUT(2) = now.acceleration;
    return now.offset != 0 || now.velocity != 0;
}

#define GOAL_PIN \
    { "Go To Position", "Where to go. A new slice starts there." }
#define CYCLIC_HELP "Treats 0 and 1 as one place, as for angles and hues, and takes the shorter way."
#define CYCLIC_PIN \
    { "Cyclic", CYCLIC_HELP, .flags = WEFT_TOGGLE }
#define SETTLING_PIN \
    { "FilterTime", "Seconds until it is all but there.", .initial = "1" }
#define FILTER(function) \
    .outputs = WEFT_PINS({"Position Out", "Where it is."}, {"Velocity Out", "Its speed, in units a second."}, \
                         {"Acceleration Out", "How its speed changes in a second."}), \
    .kernel = (function), .slice_state_size = sizeof(transition)

// A damped spring. With no frequency it is damped critically: as quick as can be without swinging.
INLINE motion spring(const transition *transition, double time) {
    if (!(transition->pace > 0) || (transition->offset == 0 && transition->velocity == 0))
        return (motion){0};
    double damping = 2 * M_PI / transition->pace, angular_frequency = 2 * M_PI * transition->frequency;
    double fade = time > 0 ? exp(-damping * time) : 1;
    double pull = fade * transition->offset, push = fade * transition->velocity + damping * pull;
    if (fabs(pull) + fabs(push) * (time + transition->pace) < 1e-9)
        return (motion){0};
    double along = 1, across = time;
    if (angular_frequency != 0) {
        along = cosine(transition->frequency * time);
        across = sine(transition->frequency * time) / angular_frequency;
    }
    double offset = pull * along + push * across;
    double velocity = push * along - pull * angular_frequency * angular_frequency * across - damping * offset;
    return (motion){offset, velocity,
                    -2 * damping * velocity -
                        (damping * damping + angular_frequency * angular_frequency) * offset};
}

STATEFUL(damper, transition) {
    return follow(run, i, state, spring, 0, IS_ON(2));
}

const weft_node_type damper_type = {
    .name = "Damper (Animation)",
    .help = "Follows its input, starting and stopping gently.",
    .inputs = WEFT_PINS(GOAL_PIN, SETTLING_PIN, CYCLIC_PIN),
    FILTER(damper),
};

STATEFUL(oscillator, transition) {
    return follow(run, i, state, spring, IN(2), IS_ON(3));
}

const weft_node_type oscillator_type = {
    .name = "Oscillator (Animation)",
    .help = "Follows its input like a weight on a spring, swinging about it before it settles.",
    .inputs = WEFT_PINS(GOAL_PIN, SETTLING_PIN, {"Cyclics / second", "Swings in a second.", .initial = "1"},
                        CYCLIC_PIN),
    FILTER(oscillator),
};

INLINE motion straight(const transition *transition, double time) {
    if (has_passed(time, transition->pace))
        return (motion){0};
    return (motion){transition->offset * (1 - time / transition->pace),
                    (0 - transition->offset) / transition->pace};
}

STATEFUL(linear_filter, transition) {
    return follow(run, i, state, straight, 0, ENTRY(2));
}

const weft_node_type linear_filter_type = {
    .name = "LinearFilter (Animation)",
    .help = "Goes to its input at a steady speed, in a given time.",
    .inputs =
        WEFT_PINS(GOAL_PIN, {"FilterTime", "Seconds from the last change until it is there.", .initial = "1"},
                  {"Cyclic", CYCLIC_HELP, WEFT_ENUM, .entries = WEFT_ENTRIES("NotCyclic", "Cyclic")}),
    FILTER(linear_filter),
};

// Full acceleration one way and then the other way, so as to stop on the goal.
INLINE motion accelerate_and_brake(const transition *transition, double time) {
    double offset = transition->offset, velocity = transition->velocity,
           max_acceleration = fabs(transition->pace);
    if (max_acceleration == 0)
        return (motion){offset + velocity * time, velocity};
    double push =
        offset + velocity * fabs(velocity) / (2 * max_acceleration) > 0 ? -max_acceleration : max_acceleration;
    double peak = copysign(sqrt(fmax(0, velocity * velocity / 2 - push * offset)), push);
    double turn_time = (peak - velocity) / push, left = turn_time + peak / push - time;
    if (time < turn_time)
        return (motion){offset + (velocity + push * time / 2) * time, velocity + push * time, push};
    return has_passed(0, left) ? (motion){0} : (motion){-push * left * left / 2, push * left, -push};
}

STATEFUL(newton, transition) {
    return follow(run, i, state, accelerate_and_brake, 0, IS_ON(2));
}

const weft_node_type newton_type = {
    .name = "Newton (Animation)",
    .help = "Goes to its input by speeding up and then braking, both at a steady rate.",
    .inputs = WEFT_PINS(GOAL_PIN, {"Acceleration", "The speed gained or lost in a second.", .initial = "1"},
                        CYCLIC_PIN),
    FILTER(newton),
};

// ---- Envelopes, which react in the very frame of a bang ----------------------------------------------------

// Moves towards a goal at `pace` seconds a unit, and takes what that needs off `*time`.
INLINE double approach(double position, double goal, double pace, double *time) {
    double needed = pace > 0 ? fabs(goal - position) * pace : 0, spent = *time;
    bool arrives = has_passed(spent, needed);
    *time = arrives ? fmax(0, spent - needed) : 0;
    return arrives ? goal : position + copysign(spent / pace, goal - position);
}

enum { ASCENDING, DESCENDING, VALLEY, HILL };

typedef struct decay_state {
    double position;
    bool has_run;
} decay_state;

STATEFUL(decay, decay_state) {
    enum { INPUT, ATTACK, DECAY, TURNING_POINT, TERRAIN };
    double goal = IN(INPUT), turn = IN(TURNING_POINT), time = run->node->clock->delta;
    double position = state->has_run && isfinite(state->position + goal) ? state->position : goal;
    int terrain_mode = ENTRY(TERRAIN);
    // The slope may change at the turning point, so a way across it has two legs.
    double waypoints[] = {(position < turn) != (goal < turn) && isfinite(turn) ? turn : goal, goal};
    for (size_t leg = 0; leg < 2 && (leg == 0 || position == waypoints[0]); leg++) {
        bool rises = waypoints[leg] > position, leaves = fabs(waypoints[leg] - turn) > fabs(position - turn);
        bool is_monotonic = terrain_mode < VALLEY; // ASCENDING or DESCENDING
        bool climbs = is_monotonic ? rises == (terrain_mode == ASCENDING) : leaves == (terrain_mode == VALLEY);
        position = approach(position, waypoints[leg], climbs ? IN(ATTACK) : IN(DECAY), &time);
    }
    *state = (decay_state){position, true};
    OUT(0) = position;
    return islessgreater(position, goal);
}

const weft_node_type decay_type = {
    .name = "Decay (Animation)",
    .help = "Follows its input at one steady speed uphill and another downhill.",
    .inputs = WEFT_PINS({"Input", "Where to go. A new slice starts there."},
                        {"Attack", "Seconds for a unit uphill."}, {"Decay", "Seconds for a unit downhill."},
                        {"Turning Point", "The bottom of the Valley or the top of the Hill."},
                        {"Terrain",
                         "Uphill is towards larger values, smaller ones, away from Turning Point, or to it.",
                         WEFT_ENUM, .entries = WEFT_ENTRIES("Ascending", "Descending", "Valley", "Hill")}),
    .outputs = WEFT_PINS({"Output", "Where it is."}),
    .kernel = decay,
    .slice_state_size = sizeof(decay_state),
};

typedef struct envelope {
    double level, release_level; // the level when Input was last on
    bool has_peaked;
} envelope;

STATEFUL(adsr, envelope) {
    enum { INPUT, ATTACK, DECAY, SUSTAIN, RELEASE };
    double time = run->node->clock->delta, sustain = clamped(IN(SUSTAIN), 0, 1);
    if (!IS_ON(INPUT)) {
        state->has_peaked = false;
        OUT(0) = state->level = approach(state->level, 0, IN(RELEASE) / state->release_level, &time);
        return state->level > 0;
    }
    if (!state->has_peaked) {
        state->level = approach(state->level, 1, IN(ATTACK), &time);
        state->has_peaked = state->level == 1;
    }
    if (state->has_peaked)
        state->level = approach(state->level, sustain, sustain < 1 ? IN(DECAY) / (1 - sustain) : 0, &time);
    OUT(0) = state->release_level = state->level;
    return !state->has_peaked || state->level != sustain;
}

const weft_node_type adsr_type = {
    .name = "ADSR (Animation)",
    .help = "Shapes a toggle as a synthesizer shapes a note.",
    .inputs =
        WEFT_PINS({"Input", "On while the note is held.", .flags = WEFT_TOGGLE},
                  {"Attack Time", "Seconds from 0 to 1."}, {"Decay Time", "Seconds from 1 to Sustain Level."},
                  {"Sustain Level", "Where it stays while Input is on.", .initial = "1", .maximum = 1},
                  {"Release Time", "Seconds back to 0 once Input is off."}),
    .outputs = WEFT_PINS({"Output", "The level, from 0 to 1."}),
    .kernel = adsr,
    .slice_state_size = sizeof(envelope),
};
