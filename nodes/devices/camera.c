// A camera that circles a point of interest.
#include "devices/devices.h"

#include "common/matrix.h"

#include <string.h>

enum { YAW, PITCH, DISTANCE, INTEREST, FOV, NEAR_PLANE, FAR_PLANE, DISTORTION, RESET, ENABLED };
enum {
    VIEW_OUT,
    PROJECTION_OUT,
    VIEW_PROJECTION_OUT,
    INVERSE_VIEW_OUT,
    POSITION_OUT,
    INTEREST_OUT,
    DISTANCE_OUT,
    FOV_OUT
};

// Dragging across the whole picture, which is 2 wide, turns it by half a cycle.
static const double CYCLES_PER_DRAG = 0.25, DOUBLINGS_PER_DRAG = 2, DOUBLINGS_PER_WHEEL_STEP = 0.2,
                    MAX_DOUBLINGS = 20;

// What the mouse adds to the inputs. It is kept apart from them, so that they can still be animated.
typedef struct offsets {
    double yaw, pitch;
    double doublings; // of the distance
    double shift[3];  // of the interest
} offsets;

typedef struct camera {
    offsets offsets;
    double x, y, wheel; // of the mouse, when the node last ran
    unsigned buttons;
    bool has_last_mouse;
} camera;

static bool is_held(const weft_controls *controls, const char *key) {
    for (size_t i = 0; i < controls->key_count; i++)
        if (strcmp(controls->keys[i], key) == 0)
            return true;
    return false;
}

// Slides the interest so that what lies there follows the pointer.
static void pan(weft_node *node, offsets *offsets, double right, double up) {
    weft_transform rotation =
        matrix_rotation(first_value(node, PITCH) + offsets->pitch, first_value(node, YAW) + offsets->yaw, 0);
    double half_view =
        first_value(node, DISTANCE) * exp2(offsets->doublings) * tan(M_PI * first_value(node, FOV));
    for (size_t axis = 0; axis < 3; axis++) {
        double step = half_view * (right * rotation.m[0][axis] + up * rotation.m[1][axis]);
        offsets->shift[axis] -= isfinite(step) ? step : 0;
    }
}

static void apply_mouse(weft_node *node, camera *camera, const weft_controls *now) {
    offsets *offsets = &camera->offsets;
    unsigned dragged = camera->buttons & now->buttons;
    double right = now->x - camera->x, up = now->y - camera->y;
    double doublings = offsets->doublings - (now->wheel - camera->wheel) * DOUBLINGS_PER_WHEEL_STEP;
    if (dragged & WEFT_MIDDLE_BUTTON || (dragged & WEFT_LEFT_BUTTON && is_held(now, "Shift"))) {
        pan(node, offsets, right, up);
    } else if (dragged & WEFT_LEFT_BUTTON) {
        double pitch = first_value(node, PITCH), limit = fmax(0.25, fabs(pitch));
        offsets->yaw += right * CYCLES_PER_DRAG;
        offsets->pitch = fmax(-limit - pitch, fmin(offsets->pitch - up * CYCLES_PER_DRAG, limit - pitch));
        offsets->pitch = isfinite(offsets->pitch) ? offsets->pitch : 0;
    } else if (dragged & WEFT_RIGHT_BUTTON) {
        doublings -= up * DOUBLINGS_PER_DRAG;
    }
    offsets->doublings = fmax(-MAX_DOUBLINGS, fmin(doublings, MAX_DOUBLINGS));
}

static void update(weft_node *node) {
    camera *camera = node->state;
    const weft_controls *now = weft_is_on(first_value(node, ENABLED)) ? devices->read(node) : NULL;
    if (now && camera->has_last_mouse)
        apply_mouse(node, camera, now);
    if (weft_is_on(first_value(node, RESET)) || (now && is_held(now, "R")))
        camera->offsets = (offsets){0};
    *camera = now ? (struct camera){camera->offsets, now->x, now->y, now->wheel, now->buttons, true}
                  : (struct camera){camera->offsets};
    weft->generate(node, weft->spread_max(node));
}

static void compute_views(const weft_run *run) {
    const offsets *offsets = &((const camera *)run->node->state)->offsets;
    const double *const *in = (const double *const *)run->in;
    weft_transform *const *transforms = (weft_transform *const *)run->out;
    double *const *values = (double *const *)run->out;
    for (size_t i = 0; i < run->count; i++) {
        double distance = in[DISTANCE][i] * exp2(offsets->doublings), *interest = values[INTEREST_OUT] + 3 * i;
        weft_transform pose = matrix_rotation(in[PITCH][i] + offsets->pitch, in[YAW][i] + offsets->yaw, 0);
        for (size_t axis = 0; axis < 3; axis++) {
            interest[axis] = in[INTEREST][3 * i + axis] + offsets->shift[axis];
            values[POSITION_OUT][3 * i + axis] = interest[axis] - distance * pose.m[2][axis];
            pose.m[3][axis] = (float)values[POSITION_OUT][3 * i + axis];
        }
        transforms[INVERSE_VIEW_OUT][i] = pose;
        transforms[VIEW_OUT][i] = matrix_inverse(pose);
        transforms[PROJECTION_OUT][i] =
            matrix_product(matrix_perspective(in[FOV][i], in[NEAR_PLANE][i], in[FAR_PLANE][i]),
                           ((const weft_transform *)run->in[DISTORTION])[i]);
        transforms[VIEW_PROJECTION_OUT][i] =
            matrix_product(transforms[VIEW_OUT][i], transforms[PROJECTION_OUT][i]);
        values[DISTANCE_OUT][i] = distance;
        values[FOV_OUT][i] = in[FOV][i];
    }
}

const weft_node_type camera_type = {
    .name = "Camera (Transform)",
    .help = "A camera for the mouse: drag to orbit, right-drag or scroll to come closer, middle-drag or "
            "Shift-drag to pan, R to reset.",
    .inputs = WEFT_PINS(
        {"Initial Yaw", "How far round the interest it stands, in cycles."},
        {"Initial Pitch", "How far above it, in cycles.", .initial = "0.05", .minimum = -0.25, .maximum = 0.25},
        {"Initial Distance", "From the interest.", .initial = "2"},
        {"Initial Interest XYZ", "The point that it looks at.", .width = 3},
        {"Initial FOV", "The field of view, in cycles.", .initial = "0.2", .maximum = 0.5},
        {"Near Plane", "Nothing nearer is drawn.", .initial = "0.05"},
        {"Far Plane", "Nothing further is drawn.", .initial = "100"},
        {"Distortion", "Is applied after the perspective.", WEFT_TRANSFORM},
        {"Reset", "Takes back what the mouse has done.", .flags = WEFT_BANG | WEFT_WHOLE},
        {"Enabled", "Off, it ignores the mouse.", .initial = "1", .flags = WEFT_TOGGLE | WEFT_WHOLE}),
    .outputs = WEFT_PINS({"View", "For the Renderer's View.", WEFT_TRANSFORM},
                         {"Projection", "For the Renderer's Projection.", WEFT_TRANSFORM},
                         {"View Projection", "Both in one.", WEFT_TRANSFORM},
                         {"Inverse View", "Places an object where the camera is.", WEFT_TRANSFORM},
                         {"Position XYZ", "Where it is.", .width = 3},
                         {"Interest XYZ", "What it looks at.", .width = 3}, {"Distance", "Between the two."},
                         {"FOV", "The field of view, in cycles."}),
    .update = update,
    .kernel = compute_views,
    .state_size = sizeof(camera),
};
