#include "runtime/instance.h"

#include "base/array.h"
#include "base/object.h"
#include "loader/definition.h"
#include "runtime/bypass.h"
#include "runtime/chore.h"
#include "runtime/images.h"
#include "runtime/values.h"

instance *instance_new(document *document, instance *parent, const char *name) {
    instance *made = NEW(instance);
    *made = (instance){document->runtime, document, parent, .retype = true};
    made->id = parent ? text_format("%s.%s", parent->id, name) : text_copy(name);
    made->name = made->id + strlen(made->id) - strlen(name);
    shput(document->runtime->instances, made->id, made);
    return made;
}

instance *instance_within(runtime *runtime, const instance *parent, const char *name) {
    if (!parent)
        return strchr(name, '.') ? NULL : shget(runtime->instances, name);
    char *id = text_format("%s.%s", parent->id, name);
    instance *found = shget(runtime->instances, id);
    free(id);
    return found;
}

static void unbuild(instance *instance) {
    if (instance->node) {
        instance->watchers = instance->node->watchers;
        chores_disown(instance->runtime, instance->node);
        images_let_go(instance);
        bool had_crashed = instance->node->crashed;
        graph_remove(instance->node);
        if (instance->node->crashed && !had_crashed)
            runtime_report(instance->runtime, "%s: while it was being deleted, it %s",
                           instance->type->public.name, instance->node->problem);
    }
    instance->node = NULL;
}

void instance_free(instance *instance) {
    unbuild(instance);
    object_release(instance->type);
    problems_free(&instance->own_problems);
    problems_free(&instance->link_problems);
    arrfree(instance->ports);
    arrfree(instance->reported);
    free(instance->id);
    free(instance);
}

const char *instance_type_name(const instance *instance) {
    return patch_member(instance->json, "type")->valuestring;
}

static bool can_inherit(const instance *instance, const node_type *type) {
    const weft_node_type *old = instance->node ? &instance->type->public : NULL;
    return old && type && !type->error && !instance->node->crashed &&
           (old->flags & type->public.flags & WEFT_KEEPS_STATE) && old->state_size == type->public.state_size &&
           old->slice_state_size == type->public.slice_state_size && text_equal(old->name, type->public.name);
}

// Takes the reference over.
static void change_type(instance *instance, node_type *type) {
    if (type != instance->type && can_inherit(instance, type))
        instance->inheritance = graph_take_state(instance->node);
    if (type != instance->type)
        unbuild(instance);
    object_release(instance->type);
    instance->type = type;
    instance->refill = true;
}

void instance_refuse(instance *instance, const char *cause) {
    node_type *type = node_type_new("");
    node_type_refuse(type, PROBLEM_RUNTIME, "%s: %s", instance_type_name(instance), cause);
    change_type(instance, type);
    instance->inner = NULL;
}

// Why the node cannot hold its subpatch, or NULL.
static const char *nesting_fault(const instance *instance) {
    size_t depth = 0;
    for (const struct instance *outer = instance; outer; outer = outer->parent, depth++)
        if (outer->document == instance->inner)
            return "the patch contains itself";
    return depth > RUNTIME_MAX_DEPTH ? "subpatches are nested more than 64 deep" : NULL;
}

static node_type *configured(const instance *instance, const node_type *type) {
    size_t count = type->inputs.fixed;
    spread *settings = memory_zeroed(count, sizeof *settings);
    weft_spread *views = memory_zeroed(count, sizeof *views);
    for (size_t i = 0; i < count; i++) {
        const weft_pin *pin = &type->inputs.pins[i];
        const weft_pin_type *pin_type = instance_pin_type(instance, pin, &value_type);
        settings[i] = spread_of(pin_type ? pin_type : &value_type);
        // A value that does not fit is told of when the inputs are filled.
        if (pin->flags & (WEFT_SETTING | WEFT_CONFIGURES))
            free(values_read_or_initial(&settings[i], pin,
                                        patch_member(patch_member(instance->json, "pins"), pin->name)));
        views[i] = settings[i].view;
    }
    node_type *result = define_from_settings(type, views);
    for (size_t i = 0; i < count; i++)
        spread_free(&settings[i]);
    free(settings);
    free(views);

    return result;
}

void instance_retype(instance *instance) {
    node_type *type = document_find_type(instance->document, instance_type_name(instance), &instance->inner);
    const char *fault = instance->inner ? nesting_fault(instance) : NULL;
    instance->retype = false;
    if (fault)
        instance_refuse(instance, fault);
    else
        change_type(instance,
                    type && type->public.configure ? configured(instance, type) : object_retain(type));
    if (!instance_is_typed(instance))
        instance->inner = NULL;
}

graph_input *instance_input(const instance *instance, size_t index) {
    if (instance->inner)
        return index < instance->type->inputs.fixed ? instance_input(instance->ports[index], BOX_CONTENT)
                                                    : NULL;
    return instance->node && index < instance->node->public.input_count ? &instance->node->inputs[index] : NULL;
}

graph_output *instance_output(const instance *instance, size_t index) {
    const node_type *type = instance->type;
    if (instance->inner)
        return index < type->outputs.fixed ? instance_output(instance->ports[type->inputs.fixed + index], 0)
                                           : NULL;
    return instance->node && index < instance->node->public.output_count ? &instance->node->outputs[index]
                                                                         : NULL;
}

graph_output *instance_picture(const instance *instance) {
    if (!instance_is_typed(instance))
        return bypass_source(instance);
    graph_output *output;
    for (size_t i = 0; (output = instance_output(instance, i)); i++)
        if (output->spread.view.type == &texture_type)
            break;
    return output;
}

const weft_pin_type *instance_pin_type(const instance *instance, const weft_pin *pin,
                                       const weft_pin_type *generic) {
    return pin_is_generic(pin) ? generic : catalog_pin_type(instance->runtime->catalog, pin->type);
}

// The first pin whose type no plugin has, or NULL.
static const weft_pin *list_pins(const instance *instance, pin_list list, graph_pin **pins) {
    for (size_t i = 0; i < pin_count(list, instance->repeats); i++) {
        graph_pin pin = {pin_at(list, i), instance_pin_type(instance, pin_at(list, i), instance->generic)};
        if (!pin.type)
            return pin.pin;
        arrput(*pins, pin);
    }
    return NULL;
}

void instance_build(instance *instance) {
    if (!instance_is_typed(instance) || instance->inner ||
        (instance->node && instance->repeats == instance->wanted_repeats &&
         instance->generic == instance->wanted_generic))
        return;

    unbuild(instance);
    instance->repeats = instance->wanted_repeats;
    instance->generic = instance->wanted_generic;
    instance->refill = true;

    const node_type *type = instance->type;
    graph_pin *pins = NULL;
    if (!list_pins(instance, type->inputs, &pins) && !list_pins(instance, type->outputs, &pins)) {
        size_t input_count = pin_count(type->inputs, instance->repeats);
        instance->node = graph_add(instance->runtime->graph, &type->public, pins, input_count,
                                   pins ? pins + input_count : NULL, arrlenu(pins) - input_count);
        instance->node->owner = instance;
        graph_watch(instance->node, instance->watchers, true);
    }
    if (instance->node && instance->inheritance.slice_states.view.type) {
        graph_give_state(instance->node, instance->inheritance);
    } else {
        free(instance->inheritance.state);
        free((void *)instance->inheritance.slice_states.view.slices);
    }
    instance->inheritance = (graph_state){0};
    arrfree(pins);
}

void instance_miss_input(const instance *instance, const char *name, problem **problems) {
    const node_type *type = instance->type;
    bool is_output = pin_find(type->outputs, name) >= 0;
    problems_add(problems, PROBLEM_MISSING_PIN, instance->id, "%s.%s: %s has no such input%s", instance->id,
                 name, instance_type_name(instance),
                 is_output ? ", only an output of that name" : pin_hint(type->inputs, name));
}

static void explain_missing_node(instance *instance) {
    const char *id = instance->id, *name = instance_type_name(instance);
    const node_type *type = instance->type;
    problem **problems = &instance->own_problems;
    if (!type) {
        problems_add(problems, PROBLEM_MISSING_NODE, id, "%s: there is no node type \"%s\"%s", id, name,
                     catalog_hint(instance->runtime->catalog, name));
    } else if (type->error) {
        problems_add(problems, type->error_kind, id, "%s (node %s)", type->error, id);
    } else {
        graph_pin *pins = NULL;
        const weft_pin *pin = list_pins(instance, type->inputs, &pins);
        pin = pin ? pin : list_pins(instance, type->outputs, &pins);
        problems_add(problems, PROBLEM_MISSING_NODE, id,
                     "%s: %s needs the pin type \"%s\", which no plugin has", id, name, pin ? pin->type : "");
        arrfree(pins);
    }
}

static void check_count(instance *instance) {
    const cJSON *count = patch_member(instance->json, "count");
    if (count && type_repeats(instance->type) &&
        !(cJSON_IsNumber(count) && count->valuedouble == count->valueint && count->valueint >= 1 &&
          count->valueint <= MOST_REPEATS))
        problems_add(&instance->own_problems, PROBLEM_BAD_VALUE, instance->id,
                     "%s: \"count\" must be a whole number from 1 to %d", instance->id, MOST_REPEATS);
}

const cJSON *instance_value(const instance *instance, size_t input) {
    const cJSON *outer = instance->port && input == BOX_CONTENT
                             ? patch_member(patch_member(instance->parent->json, "pins"), instance->port)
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

void instance_refill(instance *instance) {
    instance->refill = false;
    problems_free(&instance->own_problems);
    if (!instance->node && !instance->inner) {
        explain_missing_node(instance);
        return;
    }
    if (instance->type->newer_error)
        problems_add(&instance->own_problems, PROBLEM_COMPILE, instance->id, "%s", instance->type->newer_error);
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
            instance_miss_input(instance, value->string, &instance->own_problems);
        else
            given[index] = value;
    }
    if (instance->port)
        given[BOX_CONTENT] = instance_value(instance, BOX_CONTENT);
    for (size_t i = 0; i < count; i++) {
        if (instance->inner)
            instance_refill(instance->ports[i]);
        else
            fill_input(instance, &instance->node->inputs[i], given[i]);
    }
    free(given);
}

void instance_ask_refill(instance *instance) {
    if (!instance->refill)
        arrput(instance->runtime->refills, instance);
    instance->refill = true;
}

void instance_bang(instance *instance, size_t input, size_t slice) {
    graph_input *banged = instance_input(instance, input);
    spread values = spread_of(&value_type);
    if (!banged || banged->value.view.type != &value_type || slice >= banged->value.view.count ||
        !spread_assign(&values, banged->value.view))
        return;
    ((double *)values.view.slices)[slice] = 1;
    graph_set(banged, values);
    arrput(instance->runtime->banged, text_copy(instance->id));
}

void instance_list_failure(const instance *instance, problem **problems) {
    const graph_node *node = instance->node;
    if (!node || !node->problem)
        return;
    char *start = text_format("%.*s", (int)strcspn(node->problem, ":"), node->problem);
    bool names_pin = pin_find(instance->type->inputs, start) >= 0;
    free(start);
    problems_add(problems, (problem_kind)node->problem_kind, instance->id, "%s%s%s", instance->id,
                 names_pin ? "." : ": ", node->problem);
}
