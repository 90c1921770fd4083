#include "common/surface.h"

#include "common/abilities.h"
#include "common/kit.h"

#include <string.h>

const weft_mesh *surface_mesh(weft_node *node, const surface *surface) {
    // Held at a size that the host still refuses, so that the products cannot overflow.
    size_t columns = MIN(surface->columns, WEFT_MAX_SLICES), rows = MIN(surface->rows, WEFT_MAX_SLICES);
    weft_mesh *mesh =
        gfx->mesh(node, &(weft_mesh){.vertex_count = surface->parts * columns * rows,
                                     .index_count = surface->parts * (columns - 1) * (rows - 1) * 6,
                                     .attributes = {{"POSITION0", 3}, {"NORMAL0", 3}, {"TEXCOORD0", 2}}});
    if (!mesh)
        return NULL;
    uint32_t *indices = mesh->indices;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        size_t column = i % columns, row = i / columns % rows;
        double u = (double)column / (double)(columns - 1), v = (double)row / (double)(rows - 1);
        surface_point point = surface->point(surface->settings, i / columns / rows, u, v);
        memcpy(mesh->attributes[0].values + 3 * i, point.position, sizeof point.position);
        memcpy(mesh->attributes[1].values + 3 * i, point.normal, sizeof point.normal);
        mesh->attributes[2].values[2 * i] = surface->projects_texture ? 0.5F + point.position[0] : (float)u;
        mesh->attributes[2].values[2 * i + 1] = surface->projects_texture ? 0.5F - point.position[1] : (float)v;
        if (column + 1 == columns || row + 1 == rows)
            continue;
        uint32_t below = i + columns, corners[] = {i, i + 1, below, below, i + 1, below + 1};
        memcpy(indices, corners, sizeof corners);
        indices += COUNT_OF(corners);
    }
    return mesh;
}

static surface_point flat_point(const double *settings, size_t part, double u, double v) {
    (void)settings, (void)part;
    return (surface_point){{u - 0.5, 0.5 - v, 0}, {0, 0, -1}};
}

surface flat_surface(size_t columns, size_t rows) {
    return (surface){1, MAX(columns, 2), MAX(rows, 2), flat_point};
}

const weft_mesh *quad_mesh(weft_node *node) {
    surface quad = flat_surface(2, 2);
    return surface_mesh(node, &quad);
}
