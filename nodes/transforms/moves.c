// Recomputes large translations in double precision. Floats are too coarse for them, as for a texture that has
// been scrolled for weeks.
#include "transforms/transforms.h"

#include "common/far.h"

// Checking every slice of a large spread would slow down scenes that are laid out in pixels. So above
// MAX_CHECKED_SLICES, a run is refined only if its first slice moves further than any screen is wide.
enum { MAX_CHECKED_SLICES = 1024, BEYOND_SCREENS = 16384 };

static bool may_move_far(const weft_run *run) {
    const weft_transform *first = run->out[0];
    return run->total <= MAX_CHECKED_SLICES ||
           fmaxf(fabsf(first->m[3][0]), fabsf(first->m[3][1])) > BEYOND_SCREENS;
}

void refine_far_moves(const weft_run *run, step_function *step, const size_t *widths, bool moves) {
    const weft_transform *in = run->in[0];
    weft_transform *out = run->out[0];
    size_t count = run->count && may_move_far(run) ? run->count : 0;
    for (size_t i = 0; i < count; i++) {
        if (!translates_far(&out[i]))
            continue;
        double values[MAX_STEP_VALUES] = {0}, *next = values, row[4] = {0};
        for (size_t pin = 1; pin < run->node->input_count; pin++)
            for (size_t k = 0; k < widths[pin - 1]; k++)
                *next++ = ((const double *)run->in[pin])[i * widths[pin - 1] + k];
        for (size_t axis = 0; axis < 2 && moves; axis++) {
            row[axis] = values[axis];
            values[axis] = 0;
        }
        weft_transform rest = step(values);
        for (size_t k = 0; k < 4; k++)
            row[k] += rest.m[3][k];
        refine_translation(&out[i], row, &in[i]);
    }
}
