// The values of a node's inputs, and what is wrong with the node itself.
#include "project/internal.h"

#include "base/array.h"
#include "project/values.h"

void inputs_report_missing(const instance *instance, const char *name, problem **problems) {
    const node_type *type = instance->type;
    bool is_output = pin_find(type->outputs, name) >= 0;
    problems_add(problems, PROBLEM_MISSING_PIN, instance->id, "%s.%s: %s has no such input%s", instance->id,
                 name, instance_type_name(instance),
                 is_output ? ", only an output of that name" : pin_hint(type->inputs, name));
}

// The name of a pin type that no plugin has, or NULL.
static const char *find_unknown_type(const instance *instance, pin_list list) {
    for (size_t i = 0; i < pin_count(list, 1); i++)
        if (!instance_pin_type(instance, pin_at(list, i), instance->generic))
            return pin_at(list, i)->type;
    return NULL;
}

static void explain_missing_node(instance *instance) {
    const char *id = instance->id, *name = instance_type_name(instance);
    const node_type *type = instance->type;
    problem **problems = &instance->own_problems;
    if (!type) {
        problems_add(problems, PROBLEM_MISSING_NODE, id, "%s: there is no node type \"%s\"%s", id, name,
                     catalog_hint(instance->project->catalog, name));
    } else if (type->error) {
        problems_add(problems, type->error_kind, id, "%s (node %s)", type->error, id);
    } else {
        const char *unknown = find_unknown_type(instance, type->inputs);
        problems_add(problems, PROBLEM_MISSING_NODE, id,
                     "%s: %s needs the pin type \"%s\", which no plugin has", id, name,
                     unknown ? unknown : find_unknown_type(instance, type->outputs));
    }
}

static void check_count(instance *instance) {
    const cJSON *count = patch_member(instance->json, "count");
    if (count && type_repeats(instance->type) &&
        !(cJSON_IsNumber(count) && count->valuedouble == count->valueint && count->valueint >= 1 &&
          count->valueint <= MAX_REPEATS))
        problems_add(&instance->own_problems, PROBLEM_BAD_VALUE, instance->id,
                     "%s: \"count\" must be a whole number from 1 to %d", instance->id, MAX_REPEATS);
}

const cJSON *inputs_value(const instance *instance, size_t input) {
    const cJSON *outer =
        instance->nesting.port && input == BOX_CONTENT
            ? patch_member(patch_member(instance->parent->json, "pins"), instance->nesting.port)
            : NULL;
    return outer ? outer
                 : patch_member(patch_member(instance->json, "pins"), instance->type->inputs.pins[input].name);
}

static void fill_input(instance *instance, graph_input *input, const cJSON *json) {
    spread values = spread_of(input->value.view.type);
    char *cause = values_read_or_initial(&values, input->pin, json);
    if (cause)
        problems_add(&instance->own_problems, PROBLEM_BAD_VALUE, instance->id, "%s.%s: %s", instance->id,
                     json->string, cause);
    free(cause);
    if (input->value.version && values_equal(values.view, input->value.view))
        spread_free(&values);
    else
        graph_set(input, values);
    if (input->bypasses)
        bypass_blank(input);
}

static void refill_all(instance *instance) {
    sync_request(instance, ANNOUNCE);
    problems_free(&instance->own_problems);
    if (!instance->node && !instance->inner) {
        explain_missing_node(instance);
        return;
    }
    const char *newer_error = instance->type->newer_error;
    if (newer_error)
        problems_add(&instance->own_problems, PROBLEM_COMPILE, instance->id, "%s", newer_error);
    check_count(instance);
    if (instance->inner && instance->inner->shared_name)
        problems_add(&instance->own_problems, PROBLEM_BAD_VALUE, instance->id,
                     "%s: two IOBoxes in %s have the Name \"%s\", and only the first is that pin", instance->id,
                     instance_type_name(instance), instance->inner->shared_name);
    size_t count = pin_count(instance->type->inputs, instance->inner ? 0 : instance->repeats);
    const cJSON **given = memory_zeroed(count, sizeof *given), *value;
    cJSON_ArrayForEach (value, patch_member(instance->json, "pins")) {
        ptrdiff_t index = pin_find(instance->type->inputs, value->string);
        if (index < 0)
            inputs_report_missing(instance, value->string, &instance->own_problems);
        else
            given[index] = value;
    }
    if (instance->nesting.port)
        given[BOX_CONTENT] = inputs_value(instance, BOX_CONTENT);
    for (size_t i = 0; i < count; i++) {
        if (instance->inner)
            refill_all(instance->nesting.ports[i]);
        else
            fill_input(instance, &instance->node->inputs[i], given[i]);
    }
    free(given);
}

// False if a problem may have come or gone, which takes going through all pins.
static bool refill_edited(instance *instance) {
    if (!instance->node || instance->own_problems || instance->nesting.port)
        return false;
    EACH (name, instance->sync.edited_pins) {
        graph_input *input = instance_input(instance, pin_find(instance->type->inputs, *name));
        if (input)
            fill_input(instance, input,
                       patch_get(instance->document->patch, (patch_place){PATCH_PIN, instance->name, *name}));
    }
    return !instance->own_problems;
}

void inputs_refill(instance *instance) {
    sync_state *sync = &instance->sync;
    if (sync->refills_all || !refill_edited(instance))
        refill_all(instance);
    sync->refills_all = false;
    EACH (name, sync->edited_pins)
        free(*name);
    arrfree(sync->edited_pins);
}
