// Meshes of simple shapes.
#include "geometry/geometry.h"

#include "common/turn.h"

enum { MAX_SETTINGS = 8, MAX_MESHES = 1 << 16, MAX_VERTICES = 1 << 24 };

// A type's `data`: describes the surface for one slice of the inputs, which are also its settings.
typedef struct shape {
    surface (*describe)(const double *settings);
} shape;

static void make_meshes(weft_node *node) {
    size_t count = weft->spread_max(node), vertices = 0;
    const weft_mesh **meshes = weft->output(node, 0, count > MAX_MESHES ? 0 : count);
    for (size_t i = 0; meshes && i < count; i++) {
        if (count > MAX_MESHES || vertices > MAX_VERTICES) {
            weft->fail(node, WEFT_RUNTIME,
                       "it makes at most %d meshes, with %d vertices in all; to draw one many times, spread "
                       "its Transform",
                       MAX_MESHES, MAX_VERTICES);
            return;
        }
        double settings[MAX_SETTINGS];
        for (size_t pin = 0; pin < node->input_count; pin++)
            settings[pin] = WEFT_AT(double, weft->input(node, pin), i);
        surface surface = ((const shape *)node->data)->describe(settings);
        surface.settings = settings;
        if (!(meshes[i] = surface_mesh(node, &surface)))
            return;
        vertices += meshes[i]->vertex_count;
    }
}

// The rest of a type's description.
#define SHAPE(describe) \
    .outputs = WEFT_PINS({"Mesh", "With normals and texture coordinates.", WEFT_MESH}), .update = make_meshes, \
    .data = &(const shape) { \
        describe \
    }
#define RESOLUTION(name, help, initial_value) \
    { name, help, .initial = (initial_value), .flags = WEFT_INTEGER }

static size_t at_least(size_t minimum, double wanted) {
    return MAX(to_count(wanted), minimum);
}

static surface grid(const double *settings) {
    return flat_surface(to_count(settings[0]), to_count(settings[1]));
}

const weft_node_type grid_type = {
    .name = "Grid (Geometry)",
    .help = "A square from -0.5 to 0.5 that faces the camera, made of rows of vertices.",
    .inputs = WEFT_PINS(RESOLUTION("Resolution X", "Vertices in a row.", "2"),
                        RESOLUTION("Resolution Y", "Rows.", "2")),
    SHAPE(grid),
};

static surface_point box_point(const double *size, size_t face, double u, double v) {
    // For each face, the directions of u and of the outside, as someone facing it sees them.
    static const double rights[6][3] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}, {1, 0, 0}, {1, 0, 0}};
    static const double ups[6][3] = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, -1}};
    static const double normals[6][3] = {{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    surface_point point;
    for (size_t axis = 0; axis < 3; axis++) {
        point.normal[axis] = normals[face][axis];
        point.position[axis] = size[axis] * (normals[face][axis] / 2 + (u - 0.5) * rights[face][axis] +
                                             (0.5 - v) * ups[face][axis]);
    }
    return point;
}

static surface box(const double *settings) {
    return (surface){6, 2, 2, box_point, settings};
}

const weft_node_type box_type = {
    .name = "Box (Geometry)",
    .help = "A box about the origin, with the whole texture on each face.",
    .inputs = WEFT_PINS({"Width", "Along x.", .initial = "1"}, {"Height", "Along y.", .initial = "1"},
                        {"Depth", "Along z.", .initial = "1"}),
    SHAPE(box),
};

static surface_point sphere_point(const double *radius, size_t part, double u, double v) {
    (void)part;
    double x = -sine(v / 2) * sine(u), y = cosine(v / 2), z = sine(v / 2) * cosine(u);
    return (surface_point){{*radius * x, *radius * y, *radius * z}, {x, y, z}};
}

static surface sphere(const double *settings) {
    return (surface){1, at_least(3, settings[1]) + 1, at_least(2, settings[2]) + 1, sphere_point};
}

const weft_node_type sphere_type = {
    .name = "Sphere (Geometry)",
    .help = "A sphere about the origin, with the middle of the texture at its front.",
    .inputs = WEFT_PINS({"Radius", "Half its width.", .initial = "0.5"},
                        RESOLUTION("Resolution X", "Segments around it.", "15"),
                        RESOLUTION("Resolution Y", "Segments from pole to pole.", "15")),
    SHAPE(sphere),
};

static surface_point cylinder_point(const double *settings, size_t part, double u, double v) {
    enum { WALL, TOP, BOTTOM };
    double top = settings[0], bottom = settings[1], length = settings[2], angle = (u - 0.5) * settings[3];
    double x = sine(angle), z = -cosine(angle);
    if (part == TOP)
        return (surface_point){{v * top * x, length / 2, v * top * z}, {0, 1, 0}};
    if (part == BOTTOM)
        return (surface_point){{(1 - v) * bottom * x, -length / 2, (1 - v) * bottom * z}, {0, -1, 0}};
    double radius = top + v * (bottom - top), slant = atan2(bottom - top, length);
    return (surface_point){{radius * x, (0.5 - v) * length, radius * z},
                           {x * cos(slant), sin(slant), z * cos(slant)}};
}

static surface cylinder(const double *settings) {
    return (surface){weft_is_on(settings[4]) ? 3 : 1, at_least(1, settings[5]) + 1,
                     at_least(1, settings[6]) + 1, cylinder_point};
}

const weft_node_type cylinder_type = {
    .name = "Cylinder (Geometry)",
    .help = "A cylinder or a cone about the y axis.",
    .inputs = WEFT_PINS(
        {"Radius 1", "At the top.", .initial = "0.5"}, {"Radius 2", "At the bottom.", .initial = "0.5"},
        {"Length", "Along y.", .initial = "1"},
        {"Cycles", "How far round it goes; less than 1 opens its back.", .initial = "1", .maximum = 1},
        {"Caps", "Closes both ends.", .initial = "1", .flags = WEFT_TOGGLE},
        RESOLUTION("Resolution X", "Segments around it.", "15"),
        RESOLUTION("Resolution Y", "Segments along it.", "1")),
    SHAPE(cylinder),
};

static surface_point torus_point(const double *radii, size_t part, double u, double v) {
    (void)part;
    double outwards = -cosine(v), z = -sine(v), from_axis = radii[1] + radii[0] * outwards;
    return (surface_point){{from_axis * cosine(u), from_axis * sine(u), radii[0] * z},
                           {outwards * cosine(u), outwards * sine(u), z}};
}

static surface torus(const double *settings) {
    return (surface){1, at_least(3, settings[2]) + 1, at_least(3, settings[3]) + 1, torus_point};
}

const weft_node_type torus_type = {
    .name = "Torus (Geometry)",
    .help = "A ring about the z axis.",
    .inputs = WEFT_PINS({"Radius 1", "Of the tube.", .initial = "0.15"},
                        {"Radius 2", "From the origin to the middle of the tube.", .initial = "0.35"},
                        RESOLUTION("Resolution X", "Segments around the ring.", "20"),
                        RESOLUTION("Resolution Y", "Segments around the tube.", "8")),
    SHAPE(torus),
};

static surface_point segment_point(const double *settings, size_t part, double u, double v) {
    (void)part;
    double angle = settings[0] + u * settings[2], radius = (settings[1] + v * (1 - settings[1])) / 2;
    return (surface_point){{radius * cosine(angle), radius * sine(angle), 0}, {0, 0, -1}};
}

static surface segment(const double *settings) {
    return (surface){1, at_least(2, settings[4]), 2, segment_point,
                     .projects_texture = weft_is_on(settings[3])};
}

const weft_node_type segment_type = {
    .name = "Segment (Geometry 2d)",
    .help = "A disc or a ring of width 1, or a part of one, that faces the camera.",
    .inputs =
        WEFT_PINS({"Phase", "Where it starts, in cycles counter-clockwise from the right."},
                  {"Inner Radius", "Of the hole, as a share of the whole.", .maximum = 1},
                  {"Cycles", "How far round it goes.", .initial = "1", .maximum = 1},
                  {"Flat Texture", "Cuts the shape out of the texture; off, the texture is bent round it.",
                   .initial = "1", .flags = WEFT_TOGGLE},
                  RESOLUTION("Resolution", "Vertices along the rim, both ends included.", "20")),
    SHAPE(segment),
};

static surface teapot(const double *settings) {
    size_t edge = at_least(4, settings[0]) + 1;
    return (surface){TEAPOT_PARTS, edge, edge, teapot_point};
}

const weft_node_type teapot_type = {
    .name = "Teapot (Geometry)",
    .help = "A teapot about 1.2 wide, with its spout to the right, for trying out light and materials.",
    .inputs = WEFT_PINS(RESOLUTION("Resolution", "Segments around and along each of its parts.", "24")),
    SHAPE(teapot),
};
