// A layer that draws with one effect, once for each slice of its inputs and in as few calls as they allow.
#pragma once

#include "common/batch.h"
#include "common/space.h"

// A parameter that is a pin.
typedef struct binding {
    const weft_parameter *parameter;
    size_t index; // of the parameter
    column column;
    bool has_remainder; // the next parameter gets what this one's floats lose
} binding;

// Sets the parameter to one slice of its input.
void apply_binding(weft_node *node, const binding *binding, size_t slice, weft_effect *effect);

// What the layer's inputs are for.
typedef struct instance_pins {
    size_t transform, enabled;
    const size_t *shared; // those that the layer reads itself, once for each draw call
    size_t shared_count;
    const binding *bindings; // must last as long as the instances
    size_t binding_count;
} instance_pins;

// Starts as zeros.
typedef struct instances {
    weft_effect *effect; // the values of the slices being drawn
    batch batch;
    size_t transform_pin;
    bool world_varies;
    space space;         // of the first slice's transform
    bool are_billboards; // by that too; each then takes a draw call
    // The inputs that are not in the records. A draw call ends where one of them changes.
    size_t *run_pins, run_pin_count;
    const binding **run_bindings;
    size_t run_binding_count;
} instances;

// Takes over the effect. If that is NULL or there is no room, the result is false and the instances stay zeros.
bool instances_set_up(weft_node *node, instances *instances, weft_effect *effect);
void instances_free(instances *instances);
// From `update`. Unless the set-up has succeeded, `count` is 0.
void instances_update(weft_node *node, instances *instances, const instance_pins *pins, size_t count);
// From `draw`: steps from `run`, which starts as zeros, to the next slices that one call can draw, and sets the
// effect to their values. The stages, the state and the mesh are left for the caller to fill in.
bool instances_next(weft_node *node, instances *instances, const weft_scene *scene, weft_draw *run);
