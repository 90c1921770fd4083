// Puts vectors together from their coordinates, and takes them apart.
#include "vectors/vectors.h"

INLINE void join(const weft_run *run, size_t i, size_t width) {
    for (size_t axis = 0; axis < width; axis++)
        COORDINATE(out, 0, width, axis) = IN(axis);
}

INLINE void split(const weft_run *run, size_t i, size_t width) {
    for (size_t axis = 0; axis < width; axis++)
        OUT(axis) = COORDINATE(in, 0, width, axis);
}

SLICEWISE(join_2d) {
    join(run, i, 2);
}

const weft_node_type join_2d_type = {
    .name = "Vector (2d Join)",
    .help = "Makes vectors of their coordinates.",
    .inputs = WEFT_PINS(X_PIN, Y_PIN),
    .outputs = WEFT_PINS(XY_PIN("The vectors.")),
    .kernel = join_2d,
};

SLICEWISE(split_2d) {
    split(run, i, 2);
}

const weft_node_type split_2d_type = {
    .name = "Vector (2d Split)",
    .help = "Gives the coordinates of vectors.",
    .inputs = WEFT_PINS(XY_PIN("The vectors.")),
    .outputs = WEFT_PINS(X_PIN, Y_PIN),
    .kernel = split_2d,
};

SLICEWISE(join_3d) {
    join(run, i, 3);
}

const weft_node_type join_3d_type = {
    .name = "Vector (3d Join)",
    .help = "Makes vectors of their coordinates.",
    .inputs = WEFT_PINS(X_PIN, Y_PIN, Z_PIN),
    .outputs = WEFT_PINS(XYZ_PIN("The vectors.")),
    .kernel = join_3d,
};

SLICEWISE(split_3d) {
    split(run, i, 3);
}

const weft_node_type split_3d_type = {
    .name = "Vector (3d Split)",
    .help = "Gives the coordinates of vectors.",
    .inputs = WEFT_PINS(XYZ_PIN("The vectors.")),
    .outputs = WEFT_PINS(X_PIN, Y_PIN, Z_PIN),
    .kernel = split_3d,
};

SLICEWISE(join_4d) {
    join(run, i, 4);
}

const weft_node_type join_4d_type = {
    .name = "Vector (4d Join)",
    .help = "Makes vectors of their coordinates.",
    .inputs = WEFT_PINS(X_PIN, Y_PIN, Z_PIN, W_PIN),
    .outputs = WEFT_PINS(XYZW_PIN("The vectors.")),
    .kernel = join_4d,
};

SLICEWISE(split_4d) {
    split(run, i, 4);
}

const weft_node_type split_4d_type = {
    .name = "Vector (4d Split)",
    .help = "Gives the coordinates of vectors.",
    .inputs = WEFT_PINS(XYZW_PIN("The vectors.")),
    .outputs = WEFT_PINS(X_PIN, Y_PIN, Z_PIN, W_PIN),
    .kernel = split_4d,
};
