// Combining transforms, applying them to points, and taking them apart.
#include "transforms/transforms.h"

#include "common/far.h"

#include <cglm/vec3.h>
#include <string.h>

static inline weft_transform precise_product(const weft_transform *first, const weft_transform *second) {
    weft_transform product = matrix_product(*first, *second);
    if (translates_far(&product))
        refine_translation(&product,
                           (double[]){precise_translation(first, 0), precise_translation(first, 1),
                                      first->m[3][2], first->m[3][3]},
                           second);
    return product;
}

WEFT_VECTORIZED static void multiply(const weft_run *run) {
    weft_transform *out = run->out[0];
    const weft_transform *so_far = run->in[0];
    for (size_t pin = 1; pin < run->node->input_count; pin++, so_far = out) {
        const weft_transform *next = run->in[pin];
        for (size_t i = 0; i < run->count; i++)
            out[i] = precise_product(&so_far[i], &next[i]);
    }
    if (so_far != out)
        memcpy(out, so_far, run->count * sizeof *out);
}

const weft_node_type multiply_type = {
    .name = "Multiply (Transform)",
    .help = "Does several transforms in turn.",
    .inputs = WEFT_PINS({"Transform In", "The first acts first.", WEFT_TRANSFORM, .flags = WEFT_REPEATS}),
    .outputs = WEFT_PINS({"Transform Out", "All of them in one.", WEFT_TRANSFORM}),
    .kernel = multiply,
};

// An affine transform is undone by moving back, and then undoing the rest.
static inline weft_transform precise_inverse(const weft_transform *source) {
    bool is_affine = source->m[0][3] == 0 && source->m[1][3] == 0 && source->m[2][3] == 0;
    if (!is_affine || !translates_far(source))
        return matrix_inverse(*source);
    weft_transform unmoved = *source;
    glm_vec3_zero(unmoved.m[3]);
    weft_transform rest = matrix_inverse(unmoved);
    double w = source->m[3][3];
    double back[4] = {-precise_translation(source, 0) / w, -precise_translation(source, 1) / w,
                      -source->m[3][2] / w, 1};
    weft_transform inverse = matrix_product(matrix_translation(back[0], back[1], back[2]), rest);
    refine_translation(&inverse, back, &rest);
    return inverse;
}

WEFT_VECTORIZED static void invert(const weft_run *run) {
    const weft_transform *in = run->in[0], *sources = run->in[1];
    weft_transform *out = run->out[0];
    for (size_t i = 0; i < run->count; i++) {
        weft_transform source = sources[i];
        weft_transform inverse = glm_mat4_det(source.m) == 0 ? (weft_transform){0} : precise_inverse(&source);
        out[i] = precise_product(&inverse, &in[i]);
    }
}

const weft_node_type inverse_type = {
    .name = "Inverse (Transform)",
    .help = "Undoes a transform.",
    STEP(invert,
         {"Source", "What to undo. One that flattens cannot be undone, and gives all zeros.", WEFT_TRANSFORM}),
};

WEFT_VECTORIZED static void apply(const weft_run *run) {
    const weft_transform *transforms = run->in[0];
    const double *x = run->in[1], *y = run->in[2], *z = run->in[3];
    for (size_t i = 0; i < run->count; i++) {
        double moved[3];
        matrix_apply(&transforms[i], (double[]){x[i], y[i], z[i]}, moved);
        for (size_t axis = 0; axis < 3; axis++)
            ((double *)run->out[axis])[i] = moved[axis];
    }
}

const weft_node_type apply_type = {
    .name = "ApplyTransform (Transform)",
    .help = "Works out where a transform takes points.",
    .inputs = WEFT_PINS({"Transform", "May include perspective.", WEFT_TRANSFORM},
                        {"X UnTransformed", "The point's x."}, {"Y UnTransformed", "The point's y."},
                        {"Z UnTransformed", "The point's z."}),
    .outputs = WEFT_PINS({"X Transformed", "Its new x."}, {"Y Transformed", "Its new y."},
                         {"Z Transformed", "Its new z."}),
    .kernel = apply,
};

WEFT_VECTORIZED static void apply_to_vectors(const weft_run *run) {
    const weft_transform *transforms = run->in[0];
    const double *points = run->in[1];
    double *moved = run->out[0];
    for (size_t i = 0; i < run->count; i++)
        matrix_apply(&transforms[i], points + 3 * i, moved + 3 * i);
}

const weft_node_type apply_vector_type = {
    .name = "ApplyTransform (Transform Vector)",
    .help = "Works out where a transform takes points that are given as vectors.",
    .inputs = WEFT_PINS({"Transform", "May include perspective.", WEFT_TRANSFORM},
                        {"XYZ UnTransformed", "The points.", .width = 3}),
    .outputs = WEFT_PINS({"XYZ Transformed", "Where they go.", .width = 3}),
    .kernel = apply_to_vectors,
};

#define MATRIX_HELP "Sixteen numbers, row by row; the translation is in 12 to 14."

WEFT_VECTORIZED static void get_matrix(const weft_run *run) {
    const float *numbers = run->in[0];
    double *out = run->out[0];
    for (size_t i = 0; i < 16 * run->count; i++)
        out[i] = numbers[i];
}

const weft_node_type get_matrix_type = {
    .name = "GetMatrix (Transform)",
    .help = "Gives the numbers of a transform.",
    .inputs = WEFT_PINS({"Transform", "What to read.", WEFT_TRANSFORM}),
    .outputs = WEFT_PINS({"Matrix Out", MATRIX_HELP, .width = 16}),
    .kernel = get_matrix,
};

static inline weft_transform from_numbers(const double *numbers) {
    weft_transform step;
    for (size_t i = 0; i < 16; i++)
        step.m[i / 4][i % 4] = (float)numbers[i];
    return step;
}
STEP_KERNEL(set_matrix, from_numbers, 16)

const weft_node_type set_matrix_type = {
    .name = "SetMatrix (Transform)",
    .help = "Makes a transform from its numbers.",
    STEP(set_matrix, {"Matrix In", MATRIX_HELP, .initial = "[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]",
                      .width = 16}),
};

// The inverse of matrix_rotation: finds the pitch, yaw and roll of a rotation.
static void find_angles(const weft_transform *rotation, double *angles) {
    const float(*m)[4] = rotation->m;
    double level = hypotf(m[2][0], m[2][2]);
    // Looking straight up or down, yaw and roll turn about the same axis.
    bool is_locked = level < 1e-4;
    angles[0] = atan2(-m[2][1], level) / (2 * M_PI);
    angles[1] = (is_locked ? atan2f(-m[0][2], m[0][0]) : atan2f(m[2][0], m[2][2])) / (2 * M_PI);
    angles[2] = is_locked ? 0 : atan2f(m[0][1], m[1][1]) / (2 * M_PI);
}

static void decompose(const weft_run *run) {
    const weft_transform *in = run->in[0];
    double *scales = run->out[0], *angles = run->out[1], *translations = run->out[2];
    for (size_t i = 0; i < run->count; i++) {
        weft_transform rotation = in[i];
        bool mirrors = glm_mat4_det(rotation.m) < 0;
        for (size_t axis = 0; axis < 3; axis++) {
            float scale = glm_vec3_norm(rotation.m[axis]) * (mirrors && axis == 0 ? -1.0F : 1.0F);
            glm_vec3_scale(rotation.m[axis], scale != 0 ? 1 / scale : 0, rotation.m[axis]);
            scales[3 * i + axis] = scale;
            translations[3 * i + axis] = rotation.m[3][axis];
        }
        find_angles(&rotation, angles + 3 * i);
    }
}

const weft_node_type decompose_type = {
    .name = "Decompose (Transform Vector)",
    .help = "Finds the scaling, turn and move that a transform is made of.",
    .inputs = WEFT_PINS({"Transform In", "One without slant or perspective.", WEFT_TRANSFORM}),
    .outputs = WEFT_PINS({"ScaleXYZ", "The factors; a mirror image has a negative x.", .width = 3},
                         {"RotateXYZ", "Pitch, yaw and roll, in cycles.", .width = 3},
                         {"TranslateXYZ", "Where the origin goes.", .width = 3}),
    .kernel = decompose,
};
