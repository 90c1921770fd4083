// The shapes that need no code of their own.
#include "shapes/shapes.h"

#define COLOR \
    { "Color", "Multiplies the texture.", WEFT_COLOR }
#define RESOLUTION(name, help, initial_value) \
    { name, help, .initial = (initial_value), .flags = WEFT_INTEGER | WEFT_WHOLE }
#define RING \
    {"Inner Radius", "Of the hole, as a share of the whole.", .maximum = 1}, { \
        "Cycles", "How far round it goes, counter-clockwise from the right.", .initial = "1", .maximum = 1 \
    }
#define RIM "Vertices along the rim, both ends included."

// Where the shapes below have their resolutions.
enum { FIRST_RESOLUTION = FIRST_OWN_PIN + 1, SECOND_RESOLUTION };

static const weft_node_type quad_type = {
    .name = "Quad (Layer)",
    .help = "Draws a square from -0.5 to 0.5.",
    .inputs = SHAPE_PINS(COLOR),
    SHAPE(MESH_TECHNIQUE),
};

static const weft_node_type grid_type = {
    .name = "Grid (Layer)",
    .help = "Draws a square from -0.5 to 0.5 that is made of rows of vertices, as Fill (RenderState) can show.",
    .inputs = SHAPE_PINS(COLOR, RESOLUTION("Resolution X", "Vertices in a row.", "2"),
                         RESOLUTION("Resolution Y", "Rows.", "2")),
    SHAPE(MESH_TECHNIQUE, FIRST_RESOLUTION, SECOND_RESOLUTION),
};

static const weft_node_type segment_type = {
    .name = "Segment (Layer)",
    .help = "Draws a disc, a ring or a polygon of width 1, or a part of one.",
    .inputs = SHAPE_PINS(COLOR, RESOLUTION("Resolution", RIM, "6"), RING),
    SHAPE(SEGMENT_TECHNIQUE, FIRST_RESOLUTION, .cycles_pin = FIRST_RESOLUTION + 2),
};

static const weft_node_type grid_segment_type = {
    .name = "GridSegment (Layer)",
    .help = "Draws a Segment that is made of several rings, round which a texture bends smoothly.",
    .inputs = SHAPE_PINS(COLOR, RESOLUTION("Resolution X", RIM, "6"),
                         RESOLUTION("Resolution Y", "Vertices from the hole to the rim.", "2"), RING),
    SHAPE(SEGMENT_TECHNIQUE, FIRST_RESOLUTION, SECOND_RESOLUTION, .cycles_pin = SECOND_RESOLUTION + 2),
};

static const weft_node_type sphere_type = {
    .name = "Sphere (Layer)",
    .help = "Draws an unlit sphere of width 1, or a part of one.",
    .inputs = SHAPE_PINS(COLOR, RESOLUTION("Resolution X", "Vertices around it.", "15"),
                         RESOLUTION("Resolution Y", "Vertices from pole to pole.", "15"),
                         {"Cycles U", "How far round it goes.", .initial = "1", .maximum = 1},
                         {"Cycles V", "How far down from the top it goes; 0.5 reaches the bottom.",
                          .initial = "0.5", .maximum = 0.5}),
    SHAPE(SPHERE_TECHNIQUE, FIRST_RESOLUTION, SECOND_RESOLUTION, .cycles_pin = SECOND_RESOLUTION + 1),
};

static const weft_node_type pillow_type = {
    .name = "Pillow (Layer)",
    .help = "Draws a square from -0.5 to 0.5 with soft edges.",
    .inputs = SHAPE_PINS(
        COLOR, {"Fade Color", "The color at the very edge.", WEFT_COLOR, "[0, 0, 0, 0]"},
        {"Fade Amount", "How far in the fade reaches; 1 is the middle.", .initial = "0.5", .maximum = 1},
        {"Round Edges", "Rounds the corners.", .flags = WEFT_TOGGLE}),
    SHAPE(PILLOW_TECHNIQUE),
};

static const weft_node_type draw_fixed_type = {
    .name = "DrawFixed (Effect)",
    .help = "Draws a mesh unlit, with its texture and the colors of its vertices.",
    .inputs = SHAPE_PINS({"Mesh", "What to draw; unlinked, a quad.", WEFT_MESH, .flags = WEFT_WHOLE}, COLOR),
    SHAPE(MESH_TECHNIQUE, .mesh_pin = FIRST_OWN_PIN),
};

DRAWING_PLUGIN(&quad_type, &grid_type, &segment_type, &grid_segment_type, &sphere_type, &pillow_type,
               &draw_fixed_type, &rope_type, &triangle_type, &line_type, &from_to_type, &axis_and_grid_type);
