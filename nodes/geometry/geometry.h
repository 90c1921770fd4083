#pragma once

#include "common/abilities.h"
#include "common/kit.h"
#include "common/surface.h"

// shapes.c
extern const weft_node_type grid_type, box_type, sphere_type, cylinder_type, torus_type, segment_type,
    teapot_type;
// vertices.c
extern const weft_node_type join_vertices_type, split_vertices_type, join_mesh_type, split_mesh_type,
    count_type, bounds_type;
// normals.c
extern const weft_node_type normals_type;

// teapot.c
enum { TEAPOT_PARTS = 4 };
surface_point teapot_point(const double *settings, size_t part, double u, double v);

// vertices.c
// One attribute of a mesh, with what a shader sees in place of the floats that the mesh lacks.
typedef struct vertex_reader {
    weft_attribute attribute;
    float missing[4];
} vertex_reader;

vertex_reader read_attribute(const weft_mesh *mesh, const char *semantic);

static inline float read_float(const vertex_reader *reader, size_t vertex, size_t index) {
    size_t width = reader->attribute.width;
    return index < width ? reader->attribute.values[vertex * width + index] : reader->missing[index];
}
