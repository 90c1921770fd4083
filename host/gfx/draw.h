// Programs, what they draw, and drawing it.
#pragma once

#include <weft/shader.h>

// Linked from GLSL; 0 if the driver refuses it.
unsigned program_new(const char *vertex_source, const char *pixel_source);
void program_free(unsigned program);

// Objects; see weft_gfx's `mesh` and weft_shaders' `records`.
weft_mesh *mesh_new(const weft_mesh *description);
weft_records *records_new(size_t size);

// A program reads its order and the parts of its records as buffer textures, on units after all others. A
// texel is a record, or four floats of one.
enum { DRAW_ORDER_UNIT = 32, DRAW_RECORDS_UNIT };

// The start of a program's uniform block, which is bound at 0.
// A draw call's instance is a row of copies of the mesh, one for each slice, since GPUs are slow at many small
// instances. The slice of a vertex is first + gl_InstanceID * copies + gl_VertexID / vertex_count; those from
// `end` on are not to be drawn.
typedef struct draw_header {
    uint32_t first, end, copies, vertex_count;
    float pixel_width, pixel_height; // 1 / the target's size
    float alpha_reference, point_size;
    float least_point_size, greatest_point_size;
    float padding[2]; // what follows starts at a multiple of 16 bytes
} draw_header;

// What a render state comes to in a target, with no defaults left: for the colour, then for alpha.
typedef struct blending {
    uint8_t source_factors[2], target_factors[2], operations[2];
    bool is_on;
} blending;

typedef struct draw_texture {
    const weft_texture *texture; // NULL, or one of another shape, is white
    weft_shape shape;
    weft_sampler sampler;
    bool linearize, premultiply; // what is sampled is a copy that has been converted so
    bool is_read_flat;           // only at the TEXCOORD0 of a flat quad
} draw_texture;

typedef struct draw_call {
    unsigned program;
    const weft_render_state *state;
    const weft_mesh *mesh;        // NULL: a quad with no attributes
    const char *const *semantics; // of the attributes, by location; ends in NULL
    size_t first, count;
    weft_part parts[WEFT_MAX_PARTS];
    const weft_records *order;
    const void *uniforms; // the block after its header
    size_t uniforms_size;
    const draw_texture *textures; // by unit
    size_t texture_count;
    bool covers_target; // the program gives a colour for each pixel of the viewport
    // The program turns y over. With Direct3D 9's half pixel, edges often run through the middles of pixels.
    // Those belong to the triangle below, which Mesa gives only in OpenGL's own orientation.
    bool is_upside_down;
} draw_call;

// Draws in the current pass.
bool draw(const draw_call *call);
