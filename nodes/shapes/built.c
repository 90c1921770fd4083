// Shapes whose mesh is made from spreads of points.
#include "shapes/shapes.h"

#include "common/bins.h"

#include <string.h>

enum { X = FIRST_OWN_PIN, Y };

static double value_of(weft_node *node, size_t pin, size_t slice) {
    return WEFT_AT(double, weft->input(node, pin), slice);
}

static size_t max_slices_on(weft_node *node, size_t first_pin, size_t last_pin) {
    size_t most = 0;
    for (size_t pin = first_pin; pin <= last_pin; pin++)
        most = MAX(most, weft->slices(node, pin));
    return most;
}

static weft_mesh *new_mesh(weft_node *node, size_t vertex_count, size_t index_count) {
    return gfx->mesh(node, &(weft_mesh){.vertex_count = vertex_count,
                                        .index_count = index_count,
                                        .attributes = {{"POSITION0", 3}, {"TEXCOORD0", 2}, {"COLOR0", 4}}});
}

static void set_vertex(weft_mesh *mesh, size_t index, const float position[3], const float uv[2],
                       weft_color color) {
    memcpy(mesh->attributes[0].values + 3 * index, position, 3 * sizeof(float));
    memcpy(mesh->attributes[1].values + 2 * index, uv, 2 * sizeof(float));
    memcpy(mesh->attributes[2].values + 4 * index, &color, sizeof color);
}

enum { THICKNESS = Y + 1, ROPE_COLOR, RESOLUTION, CLOSED };

// The range of slices that one rope takes.
typedef struct rope {
    size_t first, length;
    bool is_closed;
} rope;

// Of length 1, or 0 if the two points are in one place.
static void find_heading(weft_node *node, size_t from, size_t to, double heading[2]) {
    double x = value_of(node, X, to) - value_of(node, X, from),
           y = value_of(node, Y, to) - value_of(node, Y, from), length = hypot(x, y);
    heading[0] = length > 0 ? x / length : 0;
    heading[1] = length > 0 ? y / length : 0;
}

// Sets the two vertices beside one of a rope's points; a closed rope has its first point again at the end.
static void set_vertex_pair(weft_node *node, weft_mesh *mesh, size_t vertex, rope rope, size_t step) {
    size_t own = step % rope.length, last = rope.length - 1, point = rope.first + own;
    size_t before = own              ? own - 1
                    : rope.is_closed ? last
                                     : 0,
           after = own < last       ? own + 1
                   : rope.is_closed ? 0
                                    : last;
    double in[2], out[2];
    find_heading(node, rope.first + before, point, in);
    find_heading(node, point, rope.first + after, out);
    double x = in[0] + out[0], y = in[1] + out[1], length = hypot(x, y);
    // A bend is widened to keep the rope's thickness, but not to a long spike.
    double widening =
        length > 0 ? 1 / fmax(fmax(x * in[0] + y * in[1], x * out[0] + y * out[1]) / length, 0.5) / length : 0;
    for (size_t side = 0; side < 2; side++) {
        double reach = (0.5 - (double)side) * value_of(node, THICKNESS, point) * widening;
        set_vertex(mesh, vertex + side,
                   (float[]){value_of(node, X, point) - y * reach, value_of(node, Y, point) + x * reach, 0},
                   (float[]){(float)step / (float)(last + rope.is_closed), (float)side},
                   WEFT_AT(weft_color, weft->input(node, ROPE_COLOR), point));
    }
}

static const weft_mesh *build_ropes(weft_node *node) {
    size_t points = max_slices_on(node, X, Y), wanted = to_count(first_value(node, RESOLUTION));
    rope rope = {0, wanted ? MIN(wanted, points) : points, weft_is_on(first_value(node, CLOSED))};
    if (rope.length < 2)
        return NULL;
    size_t ropes = (points + rope.length - 1) / rope.length, pair_count = rope.length + rope.is_closed;
    weft_mesh *mesh = new_mesh(node, ropes * pair_count * 2, ropes * (pair_count - 1) * 6);
    if (!mesh)
        return NULL;
    uint32_t *indices = mesh->indices;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; rope.first += rope.length) {
        for (size_t step = 0; step < pair_count; step++, vertex += 2) {
            set_vertex_pair(node, mesh, vertex, rope, step);
            if (step == 0)
                continue;
            uint32_t corners[] = {vertex - 2, vertex, vertex - 1, vertex - 1, vertex, vertex + 1};
            memcpy(indices, corners, sizeof corners);
            indices += COUNT_OF(corners);
        }
    }
    return mesh;
}

const weft_node_type rope_type = {
    .name = "Rope (Layer)",
    .help = "Draws a flat band through points, with the texture along it.",
    .inputs = SHAPE_PINS(
        {"X", "Of each point.", .initial = "[-0.5, 0.5]", .flags = WEFT_WHOLE},
        {"Y", "Of each point.", .flags = WEFT_WHOLE},
        {"Thickness", "At each point.", .initial = "0.1", .flags = WEFT_WHOLE},
        {"Color", "At each point.", WEFT_COLOR, .flags = WEFT_WHOLE},
        {"Resolution", "The points in each rope; 0 makes one of them all.", .flags = WEFT_INTEGER | WEFT_WHOLE},
        {"Closed", "Joins each rope's end to its start.", .flags = WEFT_TOGGLE | WEFT_WHOLE}),
    SHAPE(MESH_TECHNIQUE, .build = build_ropes),
};

enum { Z = Y + 1, VERTEX_COLOR, FIRST_INDEX, LAST_INDEX = FIRST_INDEX + 2, SLICE_COLOR, COLOR_MODE };
enum { MULTIPLY, VERTEX_COLORS_ONLY, SLICE_COLORS_ONLY };

static const weft_mesh *build_triangles(weft_node *node) {
    static const weft_color white = {1, 1, 1, 1};
    size_t corners = 3 * max_slices_on(node, FIRST_INDEX, LAST_INDEX);
    size_t points = max_slices_on(node, X, VERTEX_COLOR);
    int mode = first_entry(node, COLOR_MODE);
    weft_mesh *mesh = points ? new_mesh(node, corners, corners) : NULL;
    for (size_t i = 0; mesh && i < corners; i++) {
        size_t point = pick_index(value_of(node, FIRST_INDEX + i % 3, i / 3), points);
        weft_color own =
            mode == SLICE_COLORS_ONLY ? white : WEFT_AT(weft_color, weft->input(node, VERTEX_COLOR), point);
        weft_color face =
            mode == VERTEX_COLORS_ONLY ? white : WEFT_AT(weft_color, weft->input(node, SLICE_COLOR), i / 3);
        float position[] = {value_of(node, X, point), value_of(node, Y, point), value_of(node, Z, point)};
        set_vertex(mesh, i, position, (float[]){0.5F + position[0], 0.5F - position[1]},
                   (weft_color){own.r * face.r, own.g * face.g, own.b * face.b, own.a * face.a});
        mesh->indices[i] = i;
    }
    return mesh;
}

#define INDEX(name, initial_value) \
    { \
        name, "A corner of each triangle, as the number of a point.", .initial = (initial_value), \
                                                                      .flags = WEFT_INTEGER | WEFT_WHOLE \
    }

const weft_node_type triangle_type = {
    .name = "Triangle (Layer Indexed)",
    .help = "Draws triangles between points.",
    .inputs = SHAPE_PINS({"X", "Of each point.", .initial = "[0, 0.5, -0.5]", .flags = WEFT_WHOLE},
                         {"Y", "Of each point.", .initial = "[0.5, -0.5, -0.5]", .flags = WEFT_WHOLE},
                         {"Z", "Of each point.", .flags = WEFT_WHOLE},
                         {"Color (Vertex)", "At each point.", WEFT_COLOR, .flags = WEFT_WHOLE},
                         INDEX("Index 1", "0"), INDEX("Index 2", "1"), INDEX("Index 3", "2"),
                         {"Color (Slice)", "Of each triangle.", WEFT_COLOR, .flags = WEFT_WHOLE},
                         {"Color Mode", "Which of the two colors count.", WEFT_ENUM,
                          .entries = WEFT_ENTRIES("Multiply", "VertexColorsOnly", "SliceColorsOnly"),
                          .flags = WEFT_WHOLE}),
    SHAPE(MESH_TECHNIQUE, .build = build_triangles),
};
