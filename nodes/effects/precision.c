// Fails the node when a parameter has grown so large that its float no longer follows the input from frame to
// frame.
#include "effects/effects.h"

#include "common/far.h"

#include <stdlib.h>

// From here on a float's steps are 1/512 or more. Below lie pixels, and values that settle in ever finer steps.
#define LARGE 16384.0
// Motion looks uneven once the input's step is fewer than so many of the float's.
enum { MIN_STEPS = 4 };

static bool is_watched(const binding *binding) {
    conversion conversion = binding->column.conversion;
    return binding->parameter->kind != WEFT_PARAMETER_TEXTURE && binding->column.period == 0 &&
           !binding->has_remainder &&
           (conversion == FROM_VALUES || conversion == FROM_INTEGERS || conversion == FROM_TEXTURE_TRANSFORMS);
}

// The step that a float takes at `value`, if that is too coarse for the way from `last`; else 0.
static double coarse_step(double last, double value) {
    float rounded = fabsf((float)value);
    double step = fabs(value - last), float_step = nextafterf(rounded, INFINITY) - rounded;
    return rounded >= LARGE && step > 0 && step < MIN_STEPS * float_step ? float_step : 0;
}

static void check_binding(weft_node *node, const binding *binding, const void *slice, double *last) {
    bool is_transform = binding->column.conversion == FROM_TEXTURE_TRANSFORMS;
    for (int i = 0; i < (is_transform ? 2 : (int)MIN(binding->column.items, WATCHED_NUMBERS)); i++) {
        double value = is_transform ? precise_translation(slice, i) : ((const double *)slice)[i];
        double step = coarse_step(last[i], value);
        last[i] = value;
        // A float holds every integer up to 2^24.
        if (step == 0 || (binding->column.conversion == FROM_INTEGERS && step <= 1))
            continue;
        weft->fail(
            node, WEFT_BAD_VALUE,
            "%s: at %.0f a shader's float moves in steps of %g, too coarse for this input. Wrap the input "
            "with Mod (Value), or in an .fx file say after how much the picture repeats: %s <float period = "
            "1;>",
            weft->pin(node, binding->column.pin)->name, value, step, binding->parameter->name);
        weft->again(node); // to recover if the input has come to rest
    }
}

static void check_first_slice(const weft_run *run) {
    const effect_file *file = run->node->data;
    last_numbers *last = run->state;
    for (size_t i = 0; i < file->binding_count; i++)
        if (is_watched(&file->bindings[i]))
            check_binding(run->node, &file->bindings[i], run->in[file->bindings[i].column.pin], last[i]);
}

void check_precision(weft_node *node, last_numbers **last) {
    const effect_file *file = node->data;
    bool has_changed = false;
    for (size_t i = 0; i < file->binding_count; i++)
        has_changed |= is_watched(&file->bindings[i]) && weft->changed(node, file->bindings[i].column.pin);
    if (!has_changed || max_slices(node) == 0)
        return;
    if (!*last)
        *last = calloc(file->binding_count, sizeof **last);
    // Streaming the first slice spares a large spread from being stored.
    if (*last)
        weft->stream(node, 1, check_first_slice, *last);
}
