// Nodes that remember slices from earlier frames.
#include "animation/animation.h"
#include "common/composer.h"
#include "common/raw.h"

#include <string.h>

typedef struct memory {
    weft_spread kept; // holds a reference to each of its objects
    buffer buffer;
    bool has_run;
} memory;

// Replaces what is kept with `count` slices of `from`, which repeats.
static void keep(weft_node *node, weft_spread from, size_t count) {
    memory *memory = node->state;
    if (memory->kept.count)
        release_slices(memory->kept);
    buffer_recycle(&memory->buffer, count * from.slice_size);
    void *slices = count ? buffer_reserve(node, &memory->buffer, count * from.slice_size) : NULL;
    if (slices)
        weft->copy(slices, from, 0, count);
    memory->kept = (weft_spread){slices, slices ? count : 0, from.slice_size, from.type};
}

static void destroy_memory(weft_node *node) {
    keep(node, (weft_spread){0}, 0);
    buffer_free(&((memory *)node->state)->buffer);
}

static void output_spread(weft_node *node, size_t pin, weft_spread spread) {
    void *slices = weft->output(node, pin, spread.count);
    if (slices)
        weft->copy(slices, spread, 0, spread.count);
}

// ---- Change ------------------------------------------------------------------------------------------------

typedef bool comparison(const void *a, const void *b, size_t size);

static bool values_differ(const void *a, const void *b, size_t size) {
    (void)size;
    return differ(*(const double *)a, *(const double *)b);
}

static bool strings_differ(const void *a, const void *b, size_t size) {
    (void)size;
    return strcmp(*(const char *const *)a, *(const char *const *)b) != 0;
}

static bool raws_differ(const void *a, const void *b, size_t size) {
    (void)size;
    const raw *one = *(const raw *const *)a, *other = *(const raw *const *)b;
    return raw_length(one) != raw_length(other) ||
           memcmp(raw_bytes(one), raw_bytes(other), raw_length(one)) != 0;
}

static bool bytes_differ(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) != 0;
}

static comparison *comparison_for(const weft_pin_type *type) {
    static const struct {
        const char *type;
        comparison *compare;
    } comparisons[] = {{WEFT_VALUE, values_differ}, {WEFT_STRING, strings_differ}, {RAW, raws_differ}};
    for (size_t i = 0; i < COUNT_OF(comparisons); i++)
        if (strcmp(type->name, comparisons[i].type) == 0)
            return comparisons[i].compare;
    return bytes_differ;
}

static void change(weft_node *node) {
    weft_spread kept = ((memory *)node->state)->kept;
    weft_spread input = weft->input(node, 0), bangs_at_first = weft->input(node, 1);
    size_t count = input.count && bangs_at_first.count ? MAX(input.count, bangs_at_first.count) : 0;
    size_t known = kept.type == input.type ? kept.count : 0;
    double *bangs = weft->output(node, 0, count);
    if (!bangs)
        return;
    comparison *slices_differ = comparison_for(input.type);
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        bool bang = i < known ? slices_differ(weft_slice(input, i), weft_slice(kept, i), input.slice_size)
                              : weft_is_on(WEFT_AT(double, bangs_at_first, i));
        bangs[i] = bang;
        any |= bang;
    }
    if (any || count != known)
        keep(node, input, count);
    if (any)
        weft->again(node);
}

const weft_node_type change_type = {
    .name = "Change (Animation)",
    .help = "Bangs when a slice of any type differs from what it was in the frame before.",
    .inputs = WEFT_PINS({"Input", "What to watch.", WEFT_ANY}, BANG_ON_CREATE_PIN),
    .outputs = WEFT_PINS({"OnChange", "1 for each slice that has changed.", .flags = WEFT_BANG}),
    .update = change,
    .destroy = destroy_memory,
    .state_size = sizeof(memory),
};

// ---- S+H ---------------------------------------------------------------------------------------------------

static size_t count_on(weft_spread toggles) {
    size_t on = 0;
    for (size_t i = 0; i < toggles.count; i++)
        on += weft_is_on(((const double *)toggles.slices)[i]);
    return on;
}

static void hold(weft_node *node) {
    enum { INPUT, SET, SET_ON_CREATE };
    memory *state = node->state;
    weft_spread set = weft->input(node, SET), held = state->kept;
    bool is_first = !state->has_run, takes_all = is_first && weft_is_on(first_value(node, SET_ON_CREATE));
    size_t on = count_on(set);
    state->has_run = true;
    if (!on && !is_first)
        return;
    weft_spread input = weft->input(node, INPUT);
    size_t count = 1; // until the first sample, one slice of the type's initial value
    if (on || takes_all)
        count = input.count ? MAX(input.count, set.count) : 0;
    char *output = weft->output(node, 0, count);
    if (!output)
        return;
    if (takes_all || (on && on == set.count)) {
        weft->copy(output, input, 0, count);
    } else {
        for (size_t i = 0; i < count; i++) {
            char *slice = output + i * input.slice_size;
            if (set.count && weft_is_on(WEFT_AT(double, set, i)))
                weft->copy(slice, input, i, 1);
            else if (held.count && held.type == input.type)
                weft->copy(slice, held, i, 1);
            else if (input.type->initial)
                memcpy(slice, input.type->initial, input.slice_size);
            else
                memset(slice, 0, input.slice_size);
        }
    }
    keep(node, (weft_spread){output, count, input.slice_size, input.type}, count);
}

const weft_node_type hold_type = {
    .name = "S+H (Animation)",
    .help =
        "Samples and holds: lets slices of any type through while Set is on, and keeps them while it is off.",
    .inputs = WEFT_PINS(
        {"Input", "What to sample. It is not worked out while nothing is set.", WEFT_ANY, .flags = WEFT_LAZY},
        {"Set", "Takes a sample; a spread does so slice by slice.", .flags = WEFT_BANG},
        {"Set On Create", "Takes a sample in the first frame.", .initial = "1", .flags = WEFT_TOGGLE}),
    .outputs = WEFT_PINS({"Output", "The last sample.", WEFT_ANY}),
    .update = hold,
    .destroy = destroy_memory,
    .state_size = sizeof(memory),
};

// ---- From one frame to the next ----------------------------------------------------------------------------

// In a FrameDelay that is added to a running patch, nothing has come over the link yet. The input then has the
// pin's own value, which may be nil or a NULL object.
static bool holds_nothing(weft_spread input) {
    return input.count == 0 || (input.type->size == 0 && !WEFT_AT(void *, input, 0));
}

static void frame_delay(weft_node *node) {
    bool *has_run = node->state, is_reset = count_on(weft->input(node, 0));
    for (size_t pin = 0; pin < node->output_count; pin++) {
        size_t input_pin = 1 + 2 * pin, default_pin = input_pin + 1;
        // The host updates a delayed input in every frame, even before the node first runs, so it may be valid
        // already.
        bool is_first = !*has_run && (node->clock->frame == 0 || holds_nothing(weft->input(node, input_pin)));
        output_spread(node, pin, weft->input(node, is_reset || is_first ? default_pin : input_pin));
    }
    if (!*has_run)
        weft->again(node);
    *has_run = true;
}

const weft_node_type frame_delay_type = {
    .name = "FrameDelay (Animation)",
    .help =
        "Gives what it got in the frame before, so that values, textures or any other slices can feed back.",
    .inputs = WEFT_PINS(
        {"Initialize", "While it is on, the outputs are the defaults.", .flags = WEFT_BANG},
        {"Input", "May depend on the node's own outputs.", WEFT_ANY, .flags = WEFT_REPEATS | WEFT_DELAYED},
        {"Default", "The output in the first frame.", WEFT_ANY, .flags = WEFT_REPEATS}),
    .outputs = WEFT_PINS({"Output", "Input, a frame later.", WEFT_ANY, .flags = WEFT_REPEATS}),
    .update = frame_delay,
    .state_size = sizeof(bool),
};

typedef struct last_value {
    double value;
    bool exists;
} last_value;

INLINE double step_to(last_value *last, double value) {
    double step = last->exists && differ(value, last->value) ? value - last->value : 0;
    *last = (last_value){value, true};
    return step;
}

STATEFUL(frame_difference, last_value) {
    OUT(0) = step_to(state, IN(0));
    return OUT(0) != 0;
}

const weft_node_type frame_difference_type = {
    .name = "FrameDifference (Animation)",
    .help = "Tells by how much a value has changed since the frame before.",
    .inputs = WEFT_PINS({"Input", "The value."}),
    .outputs = WEFT_PINS({"Output", "The change; 0 for a new slice."}),
    .kernel = frame_difference,
    .slice_state_size = sizeof(last_value),
};

STATEFUL(frame_velocity, last_value) {
    double step = step_to(state, IN(0)), seconds = run->node->clock->delta;
    OUT(0) = seconds > 0 ? step / seconds : 0;
    return step != 0;
}

const weft_node_type frame_velocity_type = {
    .name = "FrameVelocity (Animation)",
    .help = "Tells how fast a value has changed since the frame before.",
    .inputs = WEFT_PINS({"Position", "The value."}),
    .outputs = WEFT_PINS({"Velocity", "In units a second; 0 for a new slice."}),
    .kernel = frame_velocity,
    .slice_state_size = sizeof(last_value),
};
