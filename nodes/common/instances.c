#include "common/instances.h"

#include "common/abilities.h"
#include "common/billboard.h"
#include "common/effect.h"
#include "common/kit.h"
#include "common/matrix.h"

#include <stdlib.h>

void apply_binding(weft_node *node, const binding *binding, size_t slice, weft_effect *effect) {
    if (binding->parameter->kind != WEFT_PARAMETER_TEXTURE) {
        column_apply(node, &binding->column, slice, effect, binding->parameter);
        return;
    }
    weft_spread textures = weft->input(node, binding->column.pin);
    effect_set_texture(effect, binding->parameter->slot,
                       textures.count ? WEFT_AT(weft_texture *, textures, slice) : NULL);
}

bool instances_set_up(weft_node *node, instances *instances, weft_effect *effect) {
    instances->effect = effect;
    size_t capacity = 2 * node->input_count; // an input may feed a parameter and its remainder
    instances->run_pins = calloc(capacity, sizeof *instances->run_pins);
    instances->run_bindings = calloc(capacity, sizeof *instances->run_bindings);
    if (effect && instances->run_pins && instances->run_bindings)
        return true;
    instances_free(instances);
    *instances = (struct instances){0};
    return false;
}

void instances_free(instances *instances) {
    weft->release(instances->effect);
    weft->release(instances->batch.records);
    free(instances->run_pins);
    free(instances->run_bindings);
}

// One transform in the record serves all parameters that include WORLD, whatever the camera.
static void plan_world(weft_node *node, instances *instances) {
    const weft_shader *shader = instances->effect->shader;
    column world = {instances->transform_pin, FROM_TRANSFORMS, 1, 4, 4, 0};
    size_t products = 0;
    for (size_t i = 0; i < shader->parameter_count; i++)
        products += semantic_of(shader->parameters[i]).world;
    instances->world_varies = products && !instances->are_billboards && varies(node, world.pin) &&
                              batch_has_room(&instances->batch, &world, products);
    if (!instances->world_varies) {
        if (products)
            instances->run_pins[instances->run_pin_count++] = world.pin;
        return;
    }
    batch_add_column(&instances->batch, world);
    for (size_t i = 0; i < shader->parameter_count; i++) {
        semantic wanted = semantic_of(shader->parameters[i]);
        if (wanted.world)
            batch_add_field(&instances->batch,
                            (weft_field){i, .kind = WEFT_FIELD_PRODUCT, .inverse = wanted.inverse,
                                         .transpose = wanted.transpose});
    }
}

static void plan_binding(weft_node *node, instances *instances, const binding *binding) {
    const weft_parameter *parameter = binding->parameter;
    if (!varies(node, binding->column.pin)) {
        apply_binding(node, binding, 0, instances->effect);
    } else if (parameter->kind != WEFT_PARAMETER_TEXTURE && !parameter->sets_state &&
               batch_has_room(&instances->batch, &binding->column, 1)) {
        batch_add_column(&instances->batch, binding->column);
        batch_add_field(&instances->batch, (weft_field){.parameter = binding->index});
    } else {
        instances->run_pins[instances->run_pin_count++] = binding->column.pin;
        instances->run_bindings[instances->run_binding_count++] = binding;
    }
}

static void note_space_of(instances *instances, const weft_transform *first) {
    instances->space = space_of(first);
    instances->are_billboards = is_billboard(first);
}

static void note_space(const weft_run *run) {
    note_space_of(run->state, run->in[((instances *)run->state)->transform_pin]);
}

static void plan(weft_node *node, instances *instances, const instance_pins *pins) {
    instances->transform_pin = pins->transform;
    instances->run_pin_count = instances->run_binding_count = 0;
    for (size_t i = 0; i < pins->shared_count; i++)
        instances->run_pins[instances->run_pin_count++] = pins->shared[i];
    if (varies(node, pins->enabled)) {
        batch_add_column(&instances->batch, (column){pins->enabled, FROM_TOGGLES, 1, 1, 1, 0});
        batch_add_field(&instances->batch, (weft_field){.kind = WEFT_FIELD_VISIBLE});
    }
    // Streaming the first slice spares a large spread from being stored.
    if (varies(node, pins->transform))
        weft->stream(node, 1, note_space, instances);
    else
        note_space_of(instances, weft->input(node, pins->transform).slices);
    plan_world(node, instances);
    for (size_t i = 0; i < pins->binding_count; i++)
        plan_binding(node, instances, &pins->bindings[i]);
}

void instances_update(weft_node *node, instances *instances, const instance_pins *pins, size_t count) {
    bool enabled = varies(node, pins->enabled) || weft_is_on(first_value(node, pins->enabled));
    batch written = instances->batch;
    batch_start(&instances->batch, enabled ? count : 0);
    if (instances->batch.count)
        plan(node, instances, pins);
    if (batch_has_changed(node, &instances->batch, &written) && !batch_write(node, &instances->batch))
        instances->batch.count = 0;
}

bool instances_next(weft_node *node, instances *instances, const weft_scene *scene, weft_draw *run) {
    size_t first = run->first + run->count, count = instances->batch.count;
    if (first >= count)
        return false;
    size_t end = run_end(node, instances->run_pins, instances->run_pin_count, NULL, first, count);
    *run = (weft_draw){.first = first, .count = end - first};
    batch_describe(&instances->batch, run);
    for (size_t i = 0; i < instances->run_binding_count; i++)
        apply_binding(node, instances->run_bindings[i], first, instances->effect);
    weft_scene seen = scene_within(scene, instances->space);
    const weft_transform *world =
        instances->world_varies ? NULL : weft_slice(weft->input(node, instances->transform_pin), first);
    weft_transform facing = world && instances->are_billboards ? billboard_in_scene(world, scene) : IDENTITY;
    effect_set_scene(instances->effect, &seen, world && instances->are_billboards ? &facing : world);
    return true;
}
