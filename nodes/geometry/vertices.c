// From spreads to meshes and back. A vertex buffer is a mesh whose vertices come in the order they are drawn.
#include "geometry/geometry.h"

#include "common/bins.h"

#include <string.h>

enum { POSITION, NORMAL, TEXTURE_COORDINATE, COLOR, ATTRIBUTE_COUNT };
enum { VERTICES_APPLY = ATTRIBUTE_COUNT };
static const weft_mesh vertex_layout = {
    .attributes = {{"POSITION0", 3}, {"NORMAL0", 3}, {"TEXCOORD0", 2}, {"COLOR0", 4}}};

#define VERTEX_PINS \
    {"Position XYZ", "Where each vertex is.", .width = 3}, \
        {"Normal XYZ", "The way its surface faces.", .width = 3}, \
        {"Texture Coordinate 0 XY", "Its place on the texture: (0, 0) is the top left.", .width = 2}, { \
        "Diffuse Color", "Its color.", WEFT_COLOR \
    }
#define APPLY \
    { "Apply", "Off, the last result stays.", .initial = "1", .flags = WEFT_TOGGLE | WEFT_WHOLE }

vertex_reader read_attribute(const weft_mesh *mesh, const char *semantic) {
    for (size_t i = 0; i < WEFT_MAX_ATTRIBUTES && mesh->attributes[i].width; i++)
        if (strcmp(mesh->attributes[i].semantic, semantic) == 0)
            return (vertex_reader){mesh->attributes[i], {0, 0, 0, 1}};
    float missing = strcmp(semantic, "COLOR0") == 0;
    return (vertex_reader){.missing = {missing, missing, missing, 1}};
}

// A NULL slice counts as a mesh with no vertices.
static const weft_mesh *mesh_at(weft_spread meshes, size_t slice) {
    static const weft_mesh empty;
    const weft_mesh *mesh = WEFT_AT(weft_mesh *, meshes, slice);
    return mesh ? mesh : &empty;
}

static weft_mesh totals(weft_spread meshes) {
    weft_mesh total = vertex_layout;
    for (size_t i = 0; i < meshes.count; i++) {
        total.vertex_count += mesh_at(meshes, i)->vertex_count;
        total.index_count += mesh_at(meshes, i)->index_count;
    }
    return total;
}

static weft_mesh *new_vertex_buffer(weft_node *node, size_t count) {
    weft_mesh description = vertex_layout;
    description.vertex_count = description.index_count = count;
    weft_mesh *mesh = gfx->mesh(node, &description);
    for (size_t i = 0; mesh && i < count; i++)
        mesh->indices[i] = i;
    return mesh;
}

// Copies one attribute of all the meshes' vertices, as floats or else as doubles.
static void gather(weft_spread meshes, size_t which, void *to, bool as_floats) {
    const weft_attribute *wanted = &vertex_layout.attributes[which];
    for (size_t i = 0, next = 0; i < meshes.count; i++) {
        vertex_reader reader = read_attribute(mesh_at(meshes, i), wanted->semantic);
        for (size_t vertex = 0; vertex < mesh_at(meshes, i)->vertex_count; vertex++) {
            for (size_t k = 0; k < wanted->width; k++, next++) {
                if (as_floats)
                    ((float *)to)[next] = read_float(&reader, vertex, k);
                else
                    ((double *)to)[next] = read_float(&reader, vertex, k);
            }
        }
    }
}

// The state is whether the node has run before.
static bool should_apply(weft_node *node, size_t pin) {
    bool *has_run = node->state, wanted = !*has_run || weft_is_on(first_value(node, pin));
    *has_run = true;
    return wanted;
}

WEFT_VECTORIZED static void write_vertices(const weft_run *run) {
    const weft_attribute *attributes = ((weft_mesh *)run->state)->attributes;
    for (size_t pin = 0; pin < COLOR; pin++) {
        const double *from = run->in[pin];
        float *to = attributes[pin].values + run->first * attributes[pin].width;
        for (size_t i = 0; i < run->count * attributes[pin].width; i++)
            to[i] = (float)from[i];
    }
    memcpy(attributes[COLOR].values + run->first * 4, run->in[COLOR], run->count * sizeof(weft_color));
}

static void join_vertices(weft_node *node) {
    if (!should_apply(node, VERTICES_APPLY))
        return;
    size_t count = weft->spread_max(node);
    weft_mesh **buffer = weft->output(node, 0, count > 0);
    if (buffer && count && (*buffer = new_vertex_buffer(node, count)))
        weft->stream(node, count, write_vertices, *buffer);
}

const weft_node_type join_vertices_type = {
    .name = "VertexBuffer (Geometry Join)",
    .help = "Makes a vertex from each slice.",
    .inputs = WEFT_PINS(VERTEX_PINS, APPLY),
    .outputs = WEFT_PINS({"Vertex Buffer",
                          "For Mesh (Geometry Join); drawn as it is, every three vertices are a triangle.",
                          WEFT_MESH}),
    .update = join_vertices,
    .state_size = sizeof(bool),
};

static void split_vertices(weft_node *node) {
    weft_spread meshes = weft->input(node, 0);
    size_t count = totals(meshes).vertex_count;
    for (size_t pin = 0; pin < ATTRIBUTE_COUNT; pin++) {
        void *slices = weft->output(node, pin, count);
        if (slices)
            gather(meshes, pin, slices, pin == COLOR);
    }
}

const weft_node_type split_vertices_type = {
    .name = "VertexBuffer (Geometry Split)",
    .help = "Gives a slice for each vertex.",
    .inputs = WEFT_PINS(
        {"Vertex Buffer", "Vertex buffers or meshes, which are read one after the other.", WEFT_MESH}),
    .outputs = WEFT_PINS(VERTEX_PINS),
    .update = split_vertices,
};

enum { VERTEX_BUFFER, INDICES, TOPOLOGY, MESH_APPLY };

static const weft_mesh *indexed_mesh(weft_node *node, const weft_mesh *vertices, weft_spread indices) {
    weft_mesh description = *vertices;
    description.index_count = indices.count;
    description.topology = first_entry(node, TOPOLOGY);
    weft_mesh *mesh = gfx->mesh(node, &description);
    if (!mesh || !mesh->vertex_count)
        return mesh;
    for (size_t i = 0; i < WEFT_MAX_ATTRIBUTES && mesh->attributes[i].width; i++)
        memcpy(mesh->attributes[i].values, vertices->attributes[i].values,
               mesh->vertex_count * mesh->attributes[i].width * sizeof(float));
    for (size_t i = 0; i < indices.count; i++)
        mesh->indices[i] = pick_index(((const double *)indices.slices)[i], mesh->vertex_count);
    return mesh;
}

static void join_mesh(weft_node *node) {
    if (!should_apply(node, MESH_APPLY))
        return;
    weft_spread buffers = weft->input(node, VERTEX_BUFFER), indices = weft->input(node, INDICES);
    size_t count = indices.count && totals(buffers).vertex_count ? buffers.count : 0;
    const weft_mesh **meshes = weft->output(node, 0, count);
    for (size_t i = 0; meshes && i < count; i++)
        meshes[i] = indexed_mesh(node, mesh_at(buffers, i), indices);
}

const weft_node_type join_mesh_type = {
    .name = "Mesh (Geometry Join)",
    .help = "Connects vertices to triangles, lines or points.",
    .inputs = WEFT_PINS({"Vertex Buffer", "A mesh is made from each.", WEFT_MESH},
                        {"Indices", "The vertices by number: three for a triangle, clockwise from its front.",
                         .initial = "[0, 1, 2]", .flags = WEFT_INTEGER},
                        {"Topology", "A line takes two indices, and a point one.", WEFT_ENUM,
                         .entries = WEFT_ENTRIES("Triangles", "Lines", "Points")},
                        APPLY),
    .outputs = WEFT_PINS({"Mesh", "For an effect.", WEFT_MESH}),
    .update = join_mesh,
    .state_size = sizeof(bool),
};

static void split_mesh(weft_node *node) {
    weft_spread meshes = weft->input(node, 0);
    weft_mesh total = totals(meshes), **buffer = weft->output(node, VERTEX_BUFFER, total.vertex_count > 0);
    if (buffer && total.vertex_count && (*buffer = new_vertex_buffer(node, total.vertex_count)))
        for (size_t which = 0; which < ATTRIBUTE_COUNT; which++)
            gather(meshes, which, (*buffer)->attributes[which].values, true);
    double *indices = weft->output(node, INDICES, total.index_count);
    for (size_t i = 0, first = 0; indices && i < meshes.count; first += mesh_at(meshes, i++)->vertex_count)
        for (size_t k = 0; k < mesh_at(meshes, i)->index_count; k++)
            *indices++ = (double)(first + mesh_at(meshes, i)->indices[k]);
}

const weft_node_type split_mesh_type = {
    .name = "Mesh (Geometry Split)",
    .help = "Takes meshes apart into one vertex buffer and its indices.",
    .inputs = WEFT_PINS({"Mesh", "Several are read one after the other.", WEFT_MESH}),
    .outputs = WEFT_PINS({"Vertex Buffer", "For VertexBuffer (Geometry Split).", WEFT_MESH},
                         {"Indices", "The vertices by number, three for a triangle.", .flags = WEFT_INTEGER}),
    .update = split_mesh,
};

static void count_parts(weft_node *node) {
    weft_spread meshes = weft->input(node, 0);
    size_t faces = 0;
    double *each = weft->output(node, 3, meshes.count);
    for (size_t i = 0; each && i < meshes.count; i++) {
        const weft_mesh *mesh = mesh_at(meshes, i);
        each[i] = (double)mesh->vertex_count;
        faces += mesh->topology == WEFT_TRIANGLES ? mesh->index_count / 3 : 0;
    }
    output_value(node, 0, (double)meshes.count);
    output_value(node, 1, (double)faces);
    output_value(node, 2, (double)totals(meshes).vertex_count);
}

const weft_node_type count_type = {
    .name = "Count (Geometry Mesh)",
    .help = "Counts what meshes are made of.",
    .inputs = WEFT_PINS({"Mesh", "What to count.", WEFT_MESH}),
    .outputs = WEFT_PINS({"SubsetCount", "The meshes.", .flags = WEFT_INTEGER},
                         {"FaceCount", "The triangles of all of them.", .flags = WEFT_INTEGER},
                         {"VertexCount", "The vertices of all of them.", .flags = WEFT_INTEGER},
                         {"VertexCount per Subset", "The vertices of each.", .flags = WEFT_INTEGER}),
    .update = count_parts,
};

static void measure(const weft_run *run) {
    for (size_t i = 0; i < run->count; i++) {
        const weft_mesh *mesh = mesh_at((weft_spread){run->in[0], run->count, sizeof mesh}, i);
        vertex_reader positions = read_attribute(mesh, "POSITION0");
        for (size_t axis = 0; axis < 3; axis++) {
            double low = mesh->vertex_count ? INFINITY : 0, high = -low;
            for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
                low = fmin(low, read_float(&positions, vertex, axis));
                high = fmax(high, read_float(&positions, vertex, axis));
            }
            double results[] = {(low + high) / 2, high - low, low, high};
            for (size_t pin = 0; pin < COUNT_OF(results); pin++)
                ((double *)run->out[pin])[3 * i + axis] = results[pin];
        }
    }
}

const weft_node_type bounds_type = {
    .name = "BoundingBox (Geometry Mesh)",
    .help = "Finds the smallest upright box around each mesh.",
    .inputs = WEFT_PINS({"Mesh", "What to measure.", WEFT_MESH}),
    .outputs = WEFT_PINS({"Center XYZ", "The middle of the box.", .width = 3},
                         {"Scale XYZ", "Its width, height and depth.", .width = 3},
                         {"Minimum XYZ", "Its lowest corner.", .width = 3},
                         {"Maximum XYZ", "Its highest corner.", .width = 3}),
    .kernel = measure,
};
