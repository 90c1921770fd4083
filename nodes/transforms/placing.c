// Transforms that move, turn, stretch and skew objects.
#include "transforms/transforms.h"

static inline weft_transform translation(const double *xyz) {
    return matrix_translation(xyz[0], xyz[1], xyz[2]);
}
MOVE_KERNEL(translate, translation, 1, 1, 1)
MOVE_KERNEL(translate_vector, translation, 3)

const weft_node_type translate_type = {
    .name = "Translate (Transform)",
    .help = "Moves.",
    STEP(translate, {"X", "To the right."}, {"Y", "Upwards."}, {"Z", "Into the screen."}),
};

const weft_node_type translate_vector_type = {
    .name = "Translate (Transform Vector)",
    .help = "Moves by a vector.",
    STEP(translate_vector, {"XYZ", "To the right, upwards and into the screen.", .width = 3}),
};

static inline weft_transform scaling(const double *xyz) {
    return matrix_scaling(xyz[0], xyz[1], xyz[2]);
}
STEP_KERNEL(scale, scaling, 1, 1, 1)
STEP_KERNEL(scale_vector, scaling, 3)

const weft_node_type scale_type = {
    .name = "Scale (Transform)",
    .help = "Stretches or shrinks about the origin.",
    STEP(scale, {"X", "The factor for width.", .initial = "1"}, {"Y", "The factor for height.", .initial = "1"},
         {"Z", "The factor for depth.", .initial = "1"}),
};

#define SCALE_XYZ(name) \
    { name, "The factors for width, height and depth.", .initial = "[1, 1, 1]", .width = 3 }

const weft_node_type scale_vector_type = {
    .name = "Scale (Transform Vector)",
    .help = "Stretches or shrinks about the origin, by a vector.",
    STEP(scale_vector, SCALE_XYZ("XYZ")),
};

static inline weft_transform uniform_scaling(const double *factor) {
    return matrix_scaling(*factor, *factor, *factor);
}
STEP_KERNEL(scale_uniformly, uniform_scaling, 1)

const weft_node_type uniform_scale_type = {
    .name = "UniformScale (Transform)",
    .help = "Makes larger or smaller about the origin, and keeps the shape.",
    STEP(scale_uniformly, {"XYZ", "The one factor for all three axes.", .initial = "1"}),
};

static inline weft_transform rotation(const double *xyz) {
    return matrix_rotation(xyz[0], xyz[1], xyz[2]);
}
TURN_KERNEL(rotate, rotation, 1, 1, 1)
TURN_KERNEL(rotate_vector, rotation, 3)

const weft_node_type rotate_type = {
    .name = "Rotate (Transform)",
    .help = "Turns about the z axis, then the x axis, then the y axis.",
    STEP(rotate, {"X", "Pitch, in cycles."}, {"Y", "Yaw, in cycles."},
         {"Z", "Roll, in cycles, counter-clockwise."}),
};

const weft_node_type rotate_vector_type = {
    .name = "Rotate (Transform Vector)",
    .help = "Turns about the z axis, then the x axis, then the y axis, by a vector of angles.",
    STEP(rotate_vector, {"XYZ", "Pitch, yaw and roll, in cycles.", .width = 3}),
};

// Puts the center at the origin, scales, turns and moves.
static inline weft_transform placement(const double *move, const double *factors, weft_transform turn,
                                       const double *center) {
    weft_transform step = translation(move);
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++) {
            step.m[row][column] = (float)factors[row] * turn.m[row][column];
            step.m[3][column] -= (float)center[row] * step.m[row][column];
        }
    }
    return step;
}

static inline weft_transform placement_2d(const double *values) {
    double s = sine(values[4]), c = cosine(values[4]);
    return placement((double[]){values[0], values[1], 0}, (double[]){values[2], values[3], 1},
                     (weft_transform){{{c, s}, {-s, c}, {0, 0, 1}}}, (double[]){values[5], values[6], 0});
}
TURN_AND_MOVE_KERNEL(place_2d, placement_2d, 1, 1, 1, 1, 1, 1, 1)
TURN_AND_MOVE_KERNEL(place_2d_vector, placement_2d, 2, 2, 1, 2)

#define MOVE_X_Y \
    {"TranslateX", "To the right."}, { \
        "TranslateY", "Upwards." \
    }
#define SCALE_X_Y \
    {"ScaleX", "The factor for width.", .initial = "1"}, { \
        "ScaleY", "The factor for height.", .initial = "1" \
    }
#define CENTER_HELP "The point of the object that it scales and turns about, and that is put in place."
#define CENTER_X_Y \
    {"CenterX", CENTER_HELP}, { \
        "CenterY", CENTER_HELP \
    }

const weft_node_type transform_2d_type = {
    .name = "Transform (Transform 2d)",
    .help = "Scales, turns and moves in the plane.",
    STEP(place_2d, MOVE_X_Y, SCALE_X_Y, {"Rotate", "In cycles, counter-clockwise."}, CENTER_X_Y),
};

const weft_node_type transform_2d_vector_type = {
    .name = "Transform (Transform 2d Vector)",
    .help = "Scales, turns and moves in the plane, by vectors.",
    STEP(place_2d_vector, {"TranslateXY", "To the right and upwards.", .width = 2},
         {"ScaleXY", "The factors for width and height.", .initial = "[1, 1]", .width = 2},
         {"Rotate", "In cycles, counter-clockwise."}, {"CenterXY", CENTER_HELP, .width = 2}),
};

static inline weft_transform placement_3d(const double *values) {
    return placement(values, values + 3, rotation(values + 6), values + 9);
}
TURN_AND_MOVE_KERNEL(place_3d, placement_3d, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)
TURN_AND_MOVE_KERNEL(place_3d_vector, placement_3d, 3, 3, 3, 3)

const weft_node_type transform_3d_type = {
    .name = "Transform (Transform 3d)",
    .help = "Scales, turns and moves in space.",
    STEP(place_3d, MOVE_X_Y, {"TranslateZ", "Into the screen."}, SCALE_X_Y,
         {"ScaleZ", "The factor for depth.", .initial = "1"}, {"Pitch", "About x, in cycles."},
         {"Yaw", "About y, in cycles."}, {"Roll", "About z, in cycles."}, CENTER_X_Y, {"CenterZ", CENTER_HELP}),
};

const weft_node_type transform_3d_vector_type = {
    .name = "Transform (Transform 3d Vector)",
    .help = "Scales, turns and moves in space, by vectors.",
    STEP(place_3d_vector, {"Translate XYZ", "To the right, upwards and into the screen.", .width = 3},
         SCALE_XYZ("Scale XYZ"), {"Rotate XYZ", "Pitch, yaw and roll, in cycles.", .width = 3},
         {"Center XYZ", CENTER_HELP, .width = 3}),
};

static inline weft_transform shearing(const double *by) {
    return (weft_transform){{{1, by[2], by[4], 0}, {by[0], 1, by[5], 0}, {by[1], by[3], 1, 0}, {0, 0, 0, 1}}};
}
STEP_KERNEL(shear, shearing, 1, 1, 1, 1, 1, 1)

const weft_node_type shear_type = {
    .name = "Shear (Transform)",
    .help = "Slants: adds a share of one coordinate to another.",
    STEP(shear, {"Shear X by Y", "The share of y that is added to x."},
         {"Shear X by Z", "The share of z that is added to x."},
         {"Shear Y by X", "The share of x that is added to y."},
         {"Shear Y by Z", "The share of z that is added to y."},
         {"Shear Z by X", "The share of x that is added to z."},
         {"Shear Z by Y", "The share of y that is added to z."}),
};

static inline weft_transform axes(const double *values) {
    return from_axes(values + 3, values + 6, values + 9, values);
}
MOVE_KERNEL(span_axes, axes, 3, 3, 3, 3)

const weft_node_type axes_type = {
    .name = "ParallelEpiped (Transform Vector)",
    .help = "Sets up a space from an origin and three axes of any length and direction.",
    STEP(span_axes, {"Position XYZ", "Where the origin goes.", .width = 3},
         {"XAxis XYZ", "What a step along x becomes.", .initial = "[1, 0, 0]", .width = 3},
         {"YAxis XYZ", "What a step along y becomes.", .initial = "[0, 1, 0]", .width = 3},
         {"ZAxis XYZ", "What a step along z becomes.", .initial = "[0, 0, 1]", .width = 3}),
};

// Takes (0, 0), (1, 0), (1, 1) and (0, 1) to four points.
static weft_transform from_unit_square(const double *xy) {
    double across_x = xy[2] - xy[4], across_y = xy[3] - xy[5], down_x = xy[6] - xy[4], down_y = xy[7] - xy[5];
    double skew_x = xy[0] - xy[2] - down_x, skew_y = xy[1] - xy[3] - down_y;
    double area = across_x * down_y - across_y * down_x;
    double u = (skew_x * down_y - skew_y * down_x) / area, v = (across_x * skew_y - across_y * skew_x) / area;
    return (weft_transform){{{xy[2] * (1 + u) - xy[0], xy[3] * (1 + u) - xy[1], 0, u},
                             {xy[6] * (1 + v) - xy[0], xy[7] * (1 + v) - xy[1], 0, v},
                             {0, 0, 1, 0},
                             {xy[0], xy[1], 0, 1}}};
}

static inline weft_transform homography(const double *values) {
    weft_transform step =
        matrix_product(matrix_inverse(from_unit_square(values)), from_unit_square(values + 8));
    step.m[2][2] = (float)values[16];
    return step;
}
STEP_KERNEL(pin_corners, homography, 8, 8, 1)

#define QUAD_CORNERS "[-0.5, 0.5, 0.5, 0.5, 0.5, -0.5, -0.5, -0.5]"

const weft_node_type homography_type = {
    .name = "Homography (Transform 2d)",
    .help = "Takes four points to four others, in perspective, as when a projector is fitted to a wall.",
    STEP(pin_corners,
         {"Original Points XY", "Four corners, in order round the shape; at first those of a Quad.",
          .initial = QUAD_CORNERS, .width = 8},
         {"Screen Space Points XY", "Where they go.", .initial = QUAD_CORNERS, .width = 8},
         {"Z Scale", "The factor for depth; lower it if parts are cut off.", .initial = "1"}),
};
