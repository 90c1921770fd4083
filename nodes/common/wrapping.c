#include "common/wrapping.h"

#include "common/kit.h"

#include <string.h>

// Rounding may put a coordinate this far beyond where it was meant to be.
static const float TOLERANCE = 1e-5F;

static const weft_attribute *find_attribute(const weft_mesh *mesh, const char *semantic) {
    for (size_t i = 0; i < WEFT_MAX_ATTRIBUTES && mesh->attributes[i].width; i++)
        if (strcmp(mesh->attributes[i].semantic, semantic) == 0)
            return &mesh->attributes[i];
    return NULL;
}

static float component(const weft_attribute *attribute, size_t vertex, size_t axis) {
    return attribute && axis < attribute->width ? attribute->values[vertex * attribute->width + axis] : 0;
}

static texture_area area_around(const weft_attribute *attribute, size_t vertex_count) {
    texture_area around;
    for (size_t axis = 0; axis < 2; axis++) {
        float low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < vertex_count; i++) {
            low = MIN(low, component(attribute, i, axis));
            high = MAX(high, component(attribute, i, axis));
        }
        around.middle[axis] = (low + high) / 2;
        around.reach[axis] = (high - low) / 2;
    }
    return around;
}

// The first vertex from `start` on with this texture coordinate, or else the vertex count.
static size_t next_on_edge(const weft_mesh *mesh, const weft_attribute *uv, size_t axis, float edge,
                           size_t start) {
    while (start < mesh->vertex_count && fabsf(component(uv, start, axis) - edge) > TOLERANCE)
        start++;
    return start;
}

// Whether the vertices at 0 lie, one by one, on those at 1.
static bool closes(const weft_mesh *mesh, const weft_attribute *position, const weft_attribute *uv,
                   size_t axis) {
    size_t at_0 = next_on_edge(mesh, uv, axis, 0, 0), at_1 = next_on_edge(mesh, uv, axis, 1, 0);
    bool meet = at_0 < mesh->vertex_count && at_1 < mesh->vertex_count;
    while (meet && at_0 < mesh->vertex_count && at_1 < mesh->vertex_count) {
        for (size_t k = 0; k < 3; k++)
            meet &= fabsf(component(position, at_0, k) - component(position, at_1, k)) <= TOLERANCE;
        at_0 = next_on_edge(mesh, uv, axis, 0, at_0 + 1);
        at_1 = next_on_edge(mesh, uv, axis, 1, at_1 + 1);
    }
    return meet;
}

static void measure(mesh_extent *extent, const weft_mesh *mesh) {
    if (extent->mesh == mesh)
        return;
    const weft_attribute *position = find_attribute(mesh, "POSITION0"), *uv = find_attribute(mesh, "TEXCOORD0");
    weft->release(extent->mesh);
    *extent = (mesh_extent){weft->retain(mesh),
                            area_around(uv, mesh->vertex_count),
                            area_around(position, mesh->vertex_count),
                            {closes(mesh, position, uv, 0), closes(mesh, position, uv, 1)}};
    extent->on_shape.middle[0] -= 0.5F;
    extent->on_shape.middle[1] = 0.5F - extent->on_shape.middle[1];
}

static bool leaves_texture(texture_area area, const weft_transform *transform, size_t axis) {
    const float(*m)[4] = transform->m;
    float middle = area.middle[0] * m[0][axis] + area.middle[1] * m[1][axis] + m[3][axis];
    float reach = area.reach[0] * fabsf(m[0][axis]) + area.reach[1] * fabsf(m[1][axis]);
    return fabsf(middle) + reach > 0.5F + TOLERANCE;
}

void wrap_as_needed(weft_sampler *sampler, mesh_extent *extent, const weft_draw *draw, weft_spread transforms,
                    bool is_projected) {
    measure(extent, draw->mesh);
    texture_area area = is_projected ? extent->projected : extent->on_shape;
    for (size_t axis = 0; axis < 2; axis++) {
        bool wraps = !is_projected && extent->closes[axis];
        for (size_t i = 0; i < MIN(draw->count, transforms.count) && !wraps; i++)
            wraps = leaves_texture(area, weft_slice(transforms, draw->first + i), axis);
        sampler->address[axis] = wraps ? WEFT_WRAP : WEFT_CLAMP;
    }
}
