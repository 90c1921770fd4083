// Transforms. Each node does its own step first and then Transform In, so a chain reads from the object
// upwards.
#pragma once

#include "common/matrix.h"
#include "common/slicewise.h"

#define TRANSFORM_IN \
    { "Transform In", "What happens after this node's own step.", WEFT_TRANSFORM }
#define TRANSFORM_OUT WEFT_PINS({"Transform Out", "This node's step, then Transform In.", WEFT_TRANSFORM})
// The rest of a type's description: its kernel, and the inputs that follow Transform In.
#define STEP(step_kernel, ...) \
    .inputs = WEFT_PINS(TRANSFORM_IN, __VA_ARGS__), .outputs = TRANSFORM_OUT, .kernel = step_kernel

enum { MAX_STEP_VALUES = 17, STEPS_IN_BLOCK = 64 };

// A block of matrices as a structure of arrays, so that SIMD can compute the sines for several at once.
typedef float step_block[16][STEPS_IN_BLOCK];

INLINE void keep_step(step_block steps, size_t index, weft_transform step) {
#pragma GCC unroll 16
    for (size_t k = 0; k < 16; k++)
        steps[k][index] = step.m[k / 4][k % 4];
}

INLINE void apply_steps(step_block steps, size_t count, const weft_transform *restrict in,
                        weft_transform *restrict out) {
    typedef float row __attribute__((vector_size(4 * sizeof(float)), aligned(sizeof(float))));
    for (size_t i = 0; i < count; i++) {
        const row *after = (const row *)in[i].m;
#pragma GCC unroll 4
        for (size_t k = 0; k < 16; k += 4)
            *(row *)out[i].m[k / 4] = steps[k][i] * after[0] + steps[k + 1][i] * after[1] +
                                      steps[k + 2][i] * after[2] + steps[k + 3][i] * after[3];
    }
}

// moves.c
typedef weft_transform step_function(const double *values);
// With `moves`, the step ends by moving along x and y by its first two values.
void refine_far_moves(const weft_run *run, step_function *step, const size_t *widths, bool moves);

// Defines a kernel from a function that makes the step out of an array of values, and from the widths of the
// pins that these come on. A node and its Vector version differ only in the widths.
#define STEP_KERNEL(...) BLOCKWISE_KERNEL(1, false, __VA_ARGS__)
// The same for a step that turns.
#define TURN_KERNEL(...) BLOCKWISE_KERNEL(STEPS_IN_BLOCK, false, __VA_ARGS__)
// The same two for a step that ends by moving along x and y by its first two values.
#define MOVE_KERNEL(...) BLOCKWISE_KERNEL(1, true, __VA_ARGS__)
#define TURN_AND_MOVE_KERNEL(...) BLOCKWISE_KERNEL(STEPS_IN_BLOCK, true, __VA_ARGS__)
#define BLOCKWISE_KERNEL(block, moves, name, step, ...) \
    WEFT_VECTORIZED __attribute__((flatten)) static void name(const weft_run *run) { \
        static const size_t widths[] = {__VA_ARGS__}; \
        for (size_t first = 0; first < run->count; first += (block)) { \
            size_t count = MIN(block, run->count - first); \
            step_block steps; \
            for (size_t i = 0; i < count; i++) { \
                double values[MAX_STEP_VALUES], *next = values; \
                _Pragma("GCC unroll 16") for (size_t pin = 0; pin < COUNT_OF(widths); pin++) { \
                    for (size_t k = 0; k < widths[pin]; k++) \
                        *next++ = ((const double *)run->in[1 + pin])[(first + i) * widths[pin] + k]; \
                } \
                keep_step(steps, i, step(values)); \
            } \
            apply_steps(steps, count, (const weft_transform *)run->in[0] + first, \
                        (weft_transform *)run->out[0] + first); \
        } \
        refine_far_moves(run, step, widths, moves); \
    }

// The transform that takes the unit vectors to these axes, and (0, 0, 0) to this origin.
static inline weft_transform from_axes(const double *x, const double *y, const double *z,
                                       const double *origin) {
    return (weft_transform){{{x[0], x[1], x[2], 0},
                             {y[0], y[1], y[2], 0},
                             {z[0], z[1], z[2], 0},
                             {origin[0], origin[1], origin[2], 1}}};
}

// placing.c
extern const weft_node_type translate_type, translate_vector_type, scale_type, scale_vector_type,
    uniform_scale_type, rotate_type, rotate_vector_type, transform_2d_type, transform_2d_vector_type,
    transform_3d_type, transform_3d_vector_type, shear_type, axes_type, homography_type;
// viewing.c
extern const weft_node_type perspective_type, vertigo_type, billboard_type, off_center_perspective_type,
    ortho_type, off_center_ortho_type, look_at_type, look_at_vector_type, aspect_ratio_type, face_camera_type,
    within_view_type, within_projection_type, within_normalized_projection_type, within_viewport_type;
// algebra.c
extern const weft_node_type multiply_type, inverse_type, apply_type, apply_vector_type, get_matrix_type,
    set_matrix_type, decompose_type;
// colors.c
extern const weft_node_type hsl_type, rgb_type;
