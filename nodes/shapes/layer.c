// What all shapes do: take their pins to the shader, and draw their slices.
#include "shapes/shapes.h"

#include "common/effect.h"
#include "common/surface.h"

#include <string.h>

enum { SPACE_FROM_END = 2, ENABLED_FROM_END = 1 };

static conversion conversion_for(const weft_pin *pin) {
    if (strcmp(pin->type, WEFT_TRANSFORM) == 0)
        return FROM_TEXTURE_TRANSFORMS;
    if (strcmp(pin->type, WEFT_COLOR) == 0)
        return FROM_COLORS;
    return pin->entries ? FROM_ENTRIES : pin->flags & WEFT_TOGGLE ? FROM_TOGGLES : FROM_VALUES;
}

// Whether the input has a slice for each time that the shape is drawn.
static bool is_per_slice(const weft_node *node, size_t pin) {
    const shape *shape = node->data;
    return !shape->build || pin < FIRST_OWN_PIN || pin >= node->input_count - SPACE_FROM_END;
}

static bool set_up(weft_node *node, shape_state *state) {
    if (state->instances.effect)
        return true;
    if (!instances_set_up(node, &state->instances, effect_load(node, ".parts/Shapes.fx")))
        return false;
    state->instances.effect->technique = ((const shape *)node->data)->technique;
    const weft_shader *shader = state->instances.effect->shader;
    for (size_t pin = 0; pin < node->input_count; pin++) {
        const weft_pin *input = weft->pin(node, pin);
        for (size_t i = 0; i < shader->parameter_count && is_per_slice(node, pin); i++)
            if (strcmp(shader->parameters[i]->label, input->name) == 0)
                state->bindings[state->binding_count++] = (binding){
                    shader->parameters[i], i, column_for(pin, conversion_for(input), shader->parameters[i])};
    }
    return true;
}

// Also brings the mesh of a shape that builds one up to date.
static size_t count_slices(weft_node *node, shape_state *state) {
    size_t count = 1;
    bool is_stale = false;
    for (size_t pin = 0; pin < node->input_count; pin++) {
        size_t slices = weft->slices(node, pin);
        count = !slices || !count ? 0 : is_per_slice(node, pin) ? MAX(count, slices) : count;
        is_stale |= !is_per_slice(node, pin) && (!state->built || weft->changed(node, pin));
    }
    if (!is_stale)
        return count;
    weft->release(state->built);
    state->built = count ? ((const shape *)node->data)->build(node) : NULL;
    return state->built ? count : 0;
}

void update_shape(weft_node *node) {
    const shape *shape = node->data;
    shape_state *state = node->state;
    size_t shared[5] = {RENDER_STATE, SAMPLER}, shared_count = 2;
    const size_t mesh_pins[] = {shape->columns_pin, shape->rows_pin, shape->mesh_pin};
    for (size_t i = 0; i < COUNT_OF(mesh_pins); i++)
        if (mesh_pins[i])
            shared[shared_count++] = mesh_pins[i];
    size_t count = set_up(node, state) ? count_slices(node, state) : 0;
    instance_pins pins = {TRANSFORM,       node->input_count - ENABLED_FROM_END,
                          shared,          shared_count,
                          state->bindings, state->binding_count};
    instances_update(node, &state->instances, &pins, count);
    space chosen = first_entry(node, node->input_count - SPACE_FROM_END);
    state->instances.space = MAX(state->instances.space, chosen);
}

static size_t resolution(weft_node *node, size_t pin, size_t slice) {
    return pin ? to_count(WEFT_AT(double, weft->input(node, pin), slice)) : 2;
}

static const weft_mesh *mesh_for(weft_node *node, size_t slice) {
    const shape *shape = node->data;
    shape_state *state = node->state;
    const weft_mesh *given =
        shape->mesh_pin ? WEFT_AT(weft_mesh *, weft->input(node, shape->mesh_pin), slice) : state->built;
    if (given)
        return given;
    surface grid =
        flat_surface(resolution(node, shape->columns_pin, slice), resolution(node, shape->rows_pin, slice));
    struct kept_grid *kept = &state->grids[(grid.columns + 10 * grid.rows) % KEPT_GRIDS];
    if (!kept->mesh || kept->columns != grid.columns || kept->rows != grid.rows) {
        weft->release(kept->mesh);
        *kept = (struct kept_grid){grid.columns, grid.rows, surface_mesh(node, &grid)};
    }
    return kept->mesh;
}

static weft_sampler sampler_for(weft_node *node, const weft_draw *run) {
    const shape *shape = node->data;
    shape_state *state = node->state;
    weft_sampler sampler = WEFT_AT(weft_sampler, weft->input(node, SAMPLER), run->first);
    if (sampler.address[0] != ADDRESS_AS_NEEDED ||
        !WEFT_AT(weft_texture *, weft->input(node, TEXTURE), run->first))
        return sampler;
    bool is_projected = WEFT_AT(weft_enum, weft->input(node, MAPPING), run->first).index;
    wrap_as_needed(&sampler, &state->extent, run, weft->input(node, TEXTURE_TRANSFORM), is_projected);
    // The mesh of a round shape is a flat grid, which does not show whether the shape closes.
    double cycles = shape->cycles_pin ? WEFT_AT(double, weft->input(node, shape->cycles_pin), run->first) : 0;
    if (!is_projected && fabs(cycles) >= 1)
        sampler.address[0] = WEFT_WRAP;
    return sampler;
}

void draw_shape(weft_node *node, const weft_scene *scene) {
    instances *instances = &((shape_state *)node->state)->instances;
    for (weft_draw run = {0}; instances_next(node, instances, scene, &run);) {
        if (!(run.mesh = mesh_for(node, run.first)))
            return;
        run.vertex[0] = run.pixel[0] = (weft_stage){instances->effect};
        run.state = WEFT_AT(weft_render_state, weft->input(node, RENDER_STATE), run.first);
        weft_sampler sampler = sampler_for(node, &run);
        run.sampler = &sampler;
        shaders->draw(node, &run);
    }
}

void destroy_shape(weft_node *node) {
    shape_state *state = node->state;
    instances_free(&state->instances);
    weft->release(state->built);
    weft->release(state->extent.mesh);
    for (size_t i = 0; i < KEPT_GRIDS; i++)
        weft->release(state->grids[i].mesh);
}
