// Layers that draw unlit shapes, with shaders/.parts/Shapes.fx, and lines.
#pragma once

#include "common/abilities.h"
#include "common/instances.h"
#include "common/kit.h"
#include "common/sampler.h"
#include "common/wrapping.h"

// Every shape starts with these inputs, and ends with Space and Enabled.
enum { RENDER_STATE, TRANSFORM, TEXTURE, SAMPLER, TEXTURE_TRANSFORM, MAPPING, FIRST_OWN_PIN };
enum { MAX_SHAPE_PINS = 20, KEPT_GRIDS = 64 };

// A type's `data`.
typedef struct shape {
    enum { MESH_TECHNIQUE, SEGMENT_TECHNIQUE, SPHERE_TECHNIQUE, PILLOW_TECHNIQUE } technique;
    // The mesh is a grid with the vertices that these inputs give; 0 stands for two.
    size_t columns_pin, rows_pin;
    size_t mesh_pin; // or it is on this input
    // Or this makes it from all of the shape's own inputs, which then do not affect the slice count.
    const weft_mesh *(*build)(weft_node *node);
    size_t cycles_pin; // of a shape that the shader bends round, or 0
} shape;

typedef struct shape_state {
    instances instances;
    binding bindings[MAX_SHAPE_PINS];
    size_t binding_count;
    const weft_mesh *built;
    mesh_extent extent;
    struct kept_grid {
        size_t columns, rows;
        const weft_mesh *mesh;
    } grids[KEPT_GRIDS];
} shape_state;

// layer.c
void update_shape(weft_node *node);
void draw_shape(weft_node *node, const weft_scene *scene);
void destroy_shape(weft_node *node);

#define SHAPE_PINS(...) \
    WEFT_PINS({"Render State", "Blending, culling and depth.", WEFT_RENDER_STATE, .flags = WEFT_WHOLE}, \
              {"Transform", "Places the shape; it is drawn once for each slice.", WEFT_TRANSFORM}, \
              {"Texture", "Unlinked, it is white.", WEFT_TEXTURE, .flags = WEFT_WHOLE}, \
              {"Sampler State", \
               "How the texture is filtered and repeated; unlinked, it wraps where it has to.", SAMPLER_STATE, \
               .flags = WEFT_WHOLE}, \
              {"Texture Transform", "Moves, turns and scales the texture coordinates about their middle.", \
               WEFT_TRANSFORM}, \
              {"Texture Coord Mapping", "The texture follows the shape, or is cast on it from the front.", \
               WEFT_ENUM, .entries = WEFT_ENTRIES("OnShape_UV", "FrontProjected_XY"), .flags = WEFT_UNSEEN}, \
              __VA_ARGS__, \
              {"Space", "Those after World leave out more and more of the Renderer's transforms.", WEFT_ENUM, \
               .entries = SPACE_ENTRIES, .flags = WEFT_WHOLE | WEFT_UNSEEN}, \
              {"Enabled", "Slices that are off are not drawn.", .initial = "1", .flags = WEFT_TOGGLE})
#define LAYER_OUTPUT WEFT_PINS({"Layer", "For a Renderer or a Group.", WEFT_LAYER})
// The rest of a type's description.
#define SHAPE(...) \
    .outputs = LAYER_OUTPUT, .update = update_shape, .draw = draw_shape, .destroy = destroy_shape, \
    .state_size = sizeof(shape_state), .data = &(const shape) { \
        __VA_ARGS__ \
    }

// built.c
extern const weft_node_type rope_type, triangle_type;
// lines.c
extern const weft_node_type line_type, from_to_type, axis_and_grid_type;
