#include "devices/devices.h"

#define MOUSE "mouse"

typedef struct mouse {
    double position[2], wheel;
    double buttons[3]; // left, middle, right
} mouse;

const weft_pin_type mouse_pin_type = {MOUSE, sizeof(mouse), .color = {0.8F, 0.66F, 0.5F, 1}};

enum { POSITION, WHEEL, FIRST_BUTTON, STATE_COUNT = FIRST_BUTTON + 3 };
#define BUTTON(name) \
    { name " Button", "Whether it is down.", .flags = WEFT_TOGGLE }
#define STATES \
    {"PositionXY", "From -1 to 1 across the picture, with y up.", .width = 2}, \
        {"Mouse Wheel", "Its steps away from the user, since the start."}, BUTTON("Left"), BUTTON("Middle"), \
        BUTTON("Right")

static void write_states(const mouse *mouse, void *const *out, size_t slice) {
    for (size_t axis = 0; axis < 2; axis++)
        ((double *)out[POSITION])[2 * slice + axis] = mouse->position[axis];
    ((double *)out[WHEEL])[slice] = mouse->wheel;
    for (size_t button = 0; button < COUNT_OF(mouse->buttons); button++)
        ((double *)out[FIRST_BUTTON + button])[slice] = mouse->buttons[button];
}

static void read_mouse(weft_node *node) {
    mouse *last = node->state, *device = weft->output(node, 0, 1);
    const weft_controls *now = weft_is_on(first_value(node, 0)) ? devices->read(node) : NULL;
    if (now)
        *last = (mouse){{now->x, now->y},
                        now->wheel,
                        {(now->buttons & WEFT_LEFT_BUTTON) != 0, (now->buttons & WEFT_MIDDLE_BUTTON) != 0,
                         (now->buttons & WEFT_RIGHT_BUTTON) != 0}};
    else
        *last = (mouse){{last->position[0], last->position[1]}, last->wheel};
    void *out[STATE_COUNT];
    for (size_t pin = 0; pin < STATE_COUNT; pin++) {
        out[pin] = weft->output(node, 1 + pin, 1);
        if (!out[pin] || !device)
            return;
    }
    *device = *last;
    write_states(last, out, 0);
}

const weft_node_type mouse_type = {
    .name = "Mouse (Devices Window)",
    .help = "The mouse, over any window that shows one of the patch's pictures.",
    .inputs = WEFT_PINS(
        {"Enabled", "Off, it stays where it was, with no button down.", .initial = "1", .flags = WEFT_TOGGLE}),
    .outputs = WEFT_PINS({"Device", "All of it on one link, for MouseStates.", MOUSE}, STATES),
    .update = read_mouse,
    .state_size = sizeof(mouse),
};

static void split(const weft_run *run) {
    for (size_t i = 0; i < run->count; i++)
        write_states((const mouse *)run->in[0] + i, run->out, i);
}

const weft_node_type split_mouse_type = {
    .name = "MouseStates (Mouse Split)",
    .help = "Takes a mouse's link apart.",
    .inputs = WEFT_PINS({"Mouse", "A Mouse's Device.", MOUSE}),
    .outputs = WEFT_PINS(STATES),
    .kernel = split,
};

static void join(const weft_run *run) {
    const double *positions = run->in[POSITION], *wheels = run->in[WHEEL];
    mouse *mice = run->out[0];
    for (size_t i = 0; i < run->count; i++) {
        mice[i] = (mouse){{positions[2 * i], positions[2 * i + 1]}, wheels[i]};
        for (size_t button = 0; button < COUNT_OF(mice->buttons); button++)
            mice[i].buttons[button] = weft_is_on(((const double *)run->in[FIRST_BUTTON + button])[i]);
    }
}

const weft_node_type join_mouse_type = {
    .name = "MouseStates (Mouse Join)",
    .help = "Makes values stand in for a mouse.",
    .inputs = WEFT_PINS(STATES),
    .outputs = WEFT_PINS({"Mouse", "Like a Mouse's Device.", MOUSE}),
    .kernel = join,
};
