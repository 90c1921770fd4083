// Whether a texture wraps, where the user has not said. A sampler that wraps blends each edge of the texture
// with the opposite one, which shows as a seam. So it wraps only along an axis on which the coordinates leave
// the texture, or on which the mesh closes into a ring.
#pragma once

#include <weft/shader.h>

// A rectangle in the space of a Texture Transform, where the texture spans -0.5 to 0.5 and y is up.
typedef struct texture_area {
    float middle[2], reach[2];
} texture_area;

// What the last mesh covers of its texture. Starts as zeros, and holds a reference to `mesh`.
typedef struct mesh_extent {
    const weft_mesh *mesh;
    texture_area on_shape, projected;
    bool closes[2]; // along u and v, its two ends meet
} mesh_extent;

// Sets the address modes for a draw whose slices have these texture transforms. With `is_projected`, the
// coordinates come from x and y.
void wrap_as_needed(weft_sampler *sampler, mesh_extent *extent, const weft_draw *draw, weft_spread transforms,
                    bool is_projected);
