#include "common/billboard.h"

#include <cglm/mat3.h>
#include <math.h>

// No transform that places or projects has a last number near these.
enum { FIRST_MARK = -1003 };
static const float FLAT = 0x1p-10F; // the depth of what lies on the screen

weft_transform billboard_at(const weft_transform *placement, billboard_units units) {
    weft_transform hidden = IDENTITY;
    for (int k = 0; k < 3; k++)
        hidden.m[k][3] = placement->m[3][k] / placement->m[3][3];
    hidden.m[3][3] = (float)(FIRST_MARK + (int)units);
    return hidden;
}

// Gives the units, or -1 for any other transform. A shape that is scaled flat along an axis has lost the
// anchor's place on it.
static int decompose(const weft_transform *transform, weft_transform *own, vec3 anchor) {
    *own = *transform;
    vec3 column;
    for (int k = 0; k < 3; k++) {
        column[k] = own->m[k][3];
        own->m[k][3] = 0;
    }
    own->m[3][3] = 1;
    mat3 axes;
    glm_mat4_pick3t(own->m, axes);
    for (int k = 0; k < 3; k++)
        if (glm_vec3_eq(own->m[k], 0))
            axes[k][k] = 1;
    glm_mat3_inv(axes, axes);
    glm_mat3_mulv(axes, column, anchor);
    float units = transform->m[3][3] - glm_vec3_dot(own->m[3], anchor) - FIRST_MARK;
    return units > -0.5F && units < PIXEL_UNITS + 0.5F ? (int)lrintf(units) : -1;
}

bool is_billboard(const weft_transform *transform) {
    return decompose(transform, &(weft_transform){0}, (vec3){0}) >= 0;
}

weft_transform billboard_in_scene(const weft_transform *transform, const weft_scene *scene) {
    weft_transform own;
    vec4 anchor = {0, 0, 0, 1}, seen;
    int units = decompose(transform, &own, anchor);
    if (units < 0)
        return *transform;
    // Its own step happens in the camera's space, from which the result leads back to the world.
    weft_transform camera = units == WORLD_UNITS ? scene->view : matrix_product(scene->view, scene->projection);
    glm_mat4_mulv(camera.m, anchor, seen);
    if (!(seen[3] > 0))
        return matrix_scaling(0, 0, 0);
    weft_transform step = units == PIXEL_UNITS ? matrix_scaling(2.0 / scene->width, 2.0 / scene->height, FLAT)
                          : units == PROJECTION_UNITS
                              ? matrix_product(matrix_scaling(1, 1, FLAT), scene->aspect)
                              : IDENTITY;
    glm_vec3_divs(seen, seen[3], step.m[3]);
    return matrix_product(matrix_product(own, step), matrix_inverse(camera));
}
