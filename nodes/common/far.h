// Numbers that grow for as long as a show runs, such as a scroll or an angle, on their way to a shader. After a
// month a float holds them only in steps of a quarter, so what repeats is taken off while they are doubles.
#pragma once

#include <math.h>
#include <weft/weft.h>

// Takes whole periods off. One is left on, so that a texture that is scrolled out of sight does not come back.
static inline double without_periods(double value, double period) {
    return fabs(value) < 2 * period ? value : value - period * trunc(value / period) + copysign(period, value);
}

// A transform is made of floats. One that moves far along x or y keeps what they have lost in m[2][0] and
// m[2][1], which are 0 for all that is flat. It is scaled down there until it moves no point.
#define FAR_TRANSLATION 128.0F
#define REMAINDER_SCALE 0x1p-40

// The translation along x (0) or y (1). Any other number that is taken for a remainder is no larger than the
// rounding.
static inline double precise_translation(const weft_transform *transform, int axis) {
    double translation = transform->m[3][axis], remainder = transform->m[2][axis] / REMAINDER_SCALE;
    return fabs(remainder) <= fabs(translation) * 0x1p-24 ? translation + remainder : translation;
}

static inline bool translates_far(const weft_transform *transform) {
    return fabsf(transform->m[3][0]) > FAR_TRANSLATION || fabsf(transform->m[3][1]) > FAR_TRANSLATION;
}

// For a product that moves far: works its translation out again in doubles, from the last row of its first
// factor and from its second factor.
static inline void refine_translation(weft_transform *product, const double row[4],
                                      const weft_transform *second) {
    for (int axis = 0; axis < 2; axis++) {
        double translation = row[0] * second->m[0][axis] + row[1] * second->m[1][axis] +
                             row[2] * second->m[2][axis] + row[3] * precise_translation(second, axis);
        if (!(fabs(translation) < 0x1p40))
            continue;
        product->m[3][axis] = (float)translation;
        // A row of z that is all zeros has to stay so, for those who look for a flattened shape.
        if (fabsf(product->m[2][axis]) < 0x1p-20F && product->m[2][2] != 0)
            product->m[2][axis] = (float)((translation - product->m[3][axis]) * REMAINDER_SCALE);
    }
}
