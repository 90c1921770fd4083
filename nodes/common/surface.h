// Meshes that are grids of quads, bent into shape by a function of the texture coordinates.
#pragma once

#include <weft/gfx.h>

typedef struct surface_point {
    float position[3], normal[3];
} surface_point;

typedef struct surface {
    size_t parts, columns, rows; // a part has at least two vertices each way
    // Seen from the front, u runs to the right and v down, both from 0 to 1.
    surface_point (*point)(const double *settings, size_t part, double u, double v);
    const double *settings;
    bool projects_texture; // the texture lies on the square from -0.5 to 0.5, and does not follow u and v
} surface;

// With POSITION0, NORMAL0 and TEXCOORD0; NULL if the node has failed.
const weft_mesh *surface_mesh(weft_node *node, const surface *surface);
// From -0.5 to 0.5, facing the camera.
surface flat_surface(size_t columns, size_t rows);
const weft_mesh *quad_mesh(weft_node *node);
