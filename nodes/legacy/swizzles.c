// Adding one coordinate to vectors, and taking one out.
#include "common/coordinates.h"
#include "common/slicewise.h"
#include "legacy/legacy.h"

// `width` is that of the longer vector.
INLINE void insert(const weft_run *run, size_t i, size_t width, size_t added) {
    for (size_t axis = 0; axis < width - 1; axis++)
        COORDINATE(out, 0, width, axis + (axis >= added)) = COORDINATE(in, 0, width - 1, axis);
    COORDINATE(out, 0, width, added) = IN(1);
}

INLINE void extract(const weft_run *run, size_t i, size_t width, size_t removed) {
    for (size_t axis = 0; axis < width - 1; axis++)
        COORDINATE(out, 0, width - 1, axis) = COORDINATE(in, 0, width, axis + (axis >= removed));
    OUT(1) = COORDINATE(in, 0, width, removed);
}

SLICEWISE(insert_x) {
    insert(run, i, 3, 0);
}

const weft_node_type insert_x_type = {
    .name = "Xyz (3d YZ)",
    .help = "Makes 3d vectors of 2d ones and their x.",
    .inputs = WEFT_PINS(XY_PIN("Their y and z."), X_PIN),
    .outputs = WEFT_PINS(XYZ_PIN("The 3d vectors.")),
    .kernel = insert_x,
    .flags = WEFT_LEGACY,
};

SLICEWISE(remove_x) {
    extract(run, i, 3, 0);
}

const weft_node_type remove_x_type = {
    .name = "yz (2d)",
    .help = "Makes 2d vectors of 3d ones by taking out their x.",
    .inputs = WEFT_PINS(XYZ_PIN("The 3d vectors.")),
    .outputs = WEFT_PINS(XY_PIN("Their y and z."), X_PIN),
    .kernel = remove_x,
    .flags = WEFT_LEGACY,
};

SLICEWISE(insert_y) {
    insert(run, i, 3, 1);
}

const weft_node_type insert_y_type = {
    .name = "xYz (3d XZ)",
    .help = "Makes 3d vectors of 2d ones and their y.",
    .inputs = WEFT_PINS(XY_PIN("Their x and z."), Y_PIN),
    .outputs = WEFT_PINS(XYZ_PIN("The 3d vectors.")),
    .kernel = insert_y,
    .flags = WEFT_LEGACY,
};

SLICEWISE(remove_y) {
    extract(run, i, 3, 1);
}

const weft_node_type remove_y_type = {
    .name = "xz (2d)",
    .help = "Makes 2d vectors of 3d ones by taking out their y.",
    .inputs = WEFT_PINS(XYZ_PIN("The 3d vectors.")),
    .outputs = WEFT_PINS(XY_PIN("Their x and z."), Y_PIN),
    .kernel = remove_y,
    .flags = WEFT_LEGACY,
};

SLICEWISE(insert_z) {
    insert(run, i, 3, 2);
}

const weft_node_type insert_z_type = {
    .name = "xyZ (3d XY)",
    .help = "Makes 3d vectors of 2d ones and their z.",
    .inputs = WEFT_PINS(XY_PIN("Their x and y."), Z_PIN),
    .outputs = WEFT_PINS(XYZ_PIN("The 3d vectors.")),
    .kernel = insert_z,
    .flags = WEFT_LEGACY,
};

SLICEWISE(remove_z) {
    extract(run, i, 3, 2);
}

const weft_node_type remove_z_type = {
    .name = "xy (2d)",
    .help = "Makes 2d vectors of 3d ones by taking out their z.",
    .inputs = WEFT_PINS(XYZ_PIN("The 3d vectors.")),
    .outputs = WEFT_PINS(XY_PIN("Their x and y."), Z_PIN),
    .kernel = remove_z,
    .flags = WEFT_LEGACY,
};

SLICEWISE(insert_w) {
    insert(run, i, 4, 3);
}

const weft_node_type insert_w_type = {
    .name = "xyzW (4d XYZ)",
    .help = "Makes 4d vectors of 3d ones and their w.",
    .inputs = WEFT_PINS(XYZ_PIN("Their x, y and z."), W_PIN),
    .outputs = WEFT_PINS(XYZW_PIN("The 4d vectors.")),
    .kernel = insert_w,
    .flags = WEFT_LEGACY,
};

SLICEWISE(remove_w) {
    extract(run, i, 4, 3);
}

const weft_node_type remove_w_type = {
    .name = "xyz (3d)",
    .help = "Makes 3d vectors of 4d ones by taking out their w.",
    .inputs = WEFT_PINS(XYZW_PIN("The 4d vectors.")),
    .outputs = WEFT_PINS(XYZ_PIN("Their x, y and z."), W_PIN),
    .kernel = remove_w,
    .flags = WEFT_LEGACY,
};
