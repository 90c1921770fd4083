// A node's type, and its node in the graph.
#include "project/internal.h"

#include "base/array.h"
#include "base/object.h"
#include "loader/definition.h"
#include "project/values.h"

instance *instance_new(document *document, instance *parent, patch_node node) {
    project *project = document->project;
    const char *name = node.id;
    instance *made = NEW(instance);
    *made = (instance){project, document, parent, .serial = project->next_serial++, .json = node.json};
    made->id = parent ? text_format("%s.%s", parent->id, name) : text_copy(name);
    made->name = made->id + strlen(made->id) - strlen(name);
    TAILQ_INIT(&made->connections.held);
    TAILQ_INIT(&made->connections.incoming);
    TAILQ_INIT(&made->connections.outgoing);
    shput(project->instances, made->id, made);
    if (parent)
        set_keep(&parent->nesting.children, made, true);
    sync_request(made, RETYPE);
    return made;
}

instance *instance_within(project *project, const instance *parent, const char *name) {
    if (!parent)
        return strchr(name, '.') ? NULL : shget(project->instances, name);
    char *id = text_format("%s.%s", parent->id, name);
    instance *found = shget(project->instances, id);
    free(id);
    return found;
}

void instance_unbuild(instance *instance) {
    const project_hooks *hooks = &instance->project->hooks;
    if (!instance->node)
        return;
    instance->sync.watchers = instance->node->watchers;
    if (hooks->remove_node)
        hooks->remove_node(hooks->owner, instance);
    else
        graph_remove(instance->node);
    instance->node = NULL;
}

static void drop_carried_state(instance *instance) {
    free(instance->sync.carried_state.state);
    free((void *)instance->sync.carried_state.slice_states.view.slices);
    instance->sync.carried_state = (graph_state){0};
}

void instance_free(instance *instance) {
    drop_carried_state(instance);
    for (connection *link = TAILQ_FIRST(&instance->connections.held), *next; link; link = next) {
        next = TAILQ_NEXT(link, among_held);
        free(link);
    }
    free(instance->connections.channel);
    object_release(instance->type);
    problems_free(&instance->own_problems);
    problems_free(&instance->link_problems);
    set_free(&instance->nesting.children);
    arrfree(instance->nesting.ports);
    EACH (name, instance->sync.edited_pins)
        free(*name);
    arrfree(instance->sync.edited_pins);
    free(instance->id);
    free(instance);
}

const char *instance_type_name(const instance *instance) {
    return patch_member(instance->json, "type")->valuestring;
}

static bool can_carry_state(const instance *instance, const node_type *type) {
    const weft_node_type *old = instance->node ? &instance->type->public : NULL;
    return old && type && !type->error && !instance->node->crashed &&
           (old->flags & type->public.flags & WEFT_KEEPS_STATE) && old->state_size == type->public.state_size &&
           old->slice_state_size == type->public.slice_state_size && text_equal(old->name, type->public.name);
}

// Takes the reference over.
static void change_type(instance *instance, node_type *type) {
    if (type != instance->type && can_carry_state(instance, type))
        instance->sync.carried_state = graph_take_state(instance->node);
    if (type != instance->type)
        instance_unbuild(instance);
    object_release(instance->type);
    instance->type = type;
}

void instance_refuse(instance *instance, const char *cause) {
    node_type *type = node_type_new("");
    node_type_refuse(type, PROBLEM_RUNTIME, "%s: %s", instance_type_name(instance), cause);
    change_type(instance, type);
    instance->inner = NULL;
}

// Why the node cannot hold its subpatch, or NULL.
static const char *nesting_error(const instance *instance) {
    size_t depth = 0;
    for (const struct instance *outer = instance; outer; outer = outer->parent, depth++)
        if (outer->document == instance->inner)
            return "the patch contains itself";
    return depth > MAX_NESTED_PATCHES ? "subpatches are nested more than 64 deep" : NULL;
}

static node_type *configured(const instance *instance, const node_type *type) {
    size_t count = type->inputs.fixed;
    spread *settings = memory_zeroed(count, sizeof *settings);
    weft_spread *views = memory_zeroed(count, sizeof *views);
    for (size_t i = 0; i < count; i++) {
        const weft_pin *pin = &type->inputs.pins[i];
        const weft_pin_type *pin_type = instance_pin_type(instance, pin, &value_type);
        settings[i] = spread_of(pin_type ? pin_type : &value_type);
        // A value that does not fit is reported when the inputs are filled.
        if (pin->flags & (WEFT_SETTING | WEFT_CONFIGURES))
            free(values_read_or_initial(&settings[i], pin,
                                        patch_member(patch_member(instance->json, "pins"), pin->name)));
        views[i] = settings[i].view;
    }
    const project_hooks *hooks = &instance->project->hooks;
    node_type *result =
        hooks->configure ? hooks->configure(hooks->owner, type, views) : define_from_settings(type, views);
    for (size_t i = 0; i < count; i++)
        spread_free(&settings[i]);
    free(settings);
    free(views);
    return result;
}

void instance_retype(instance *instance) {
    node_type *type = document_find_type(instance->document, instance_type_name(instance), &instance->inner);
    const char *error = instance->inner ? nesting_error(instance) : NULL;
    if (error)
        instance_refuse(instance, error);
    else
        change_type(instance,
                    type && type->public.configure ? configured(instance, type) : object_retain(type));
    if (!instance_is_typed(instance))
        instance->inner = NULL;
}

graph_input *instance_input(const instance *instance, size_t index) {
    if (instance->inner)
        return index < instance->type->inputs.fixed
                   ? instance_input(instance->nesting.ports[index], BOX_CONTENT)
                   : NULL;
    return instance->node && index < instance->node->public.input_count ? &instance->node->inputs[index] : NULL;
}

graph_output *instance_output(const instance *instance, size_t index) {
    const node_type *type = instance->type;
    if (instance->inner)
        return index < type->outputs.fixed
                   ? instance_output(instance->nesting.ports[type->inputs.fixed + index], 0)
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
    return pin_is_generic(pin) ? generic : catalog_pin_type(instance->project->catalog, pin->type);
}

// False if no plugin has the type of one.
static bool list_pins(const instance *instance, pin_list list, graph_pin **pins) {
    for (size_t i = 0; i < pin_count(list, instance->repeats); i++) {
        graph_pin pin = {pin_at(list, i), instance_pin_type(instance, pin_at(list, i), instance->generic)};
        if (!pin.type)
            return false;
        arrput(*pins, pin);
    }
    return true;
}

bool instance_build(instance *instance, size_t repeats, const weft_pin_type *generic) {
    if (instance->node && instance->repeats == repeats && instance->generic == generic)
        return false;
    instance_unbuild(instance);
    instance->repeats = repeats;
    instance->generic = generic;

    const node_type *type = instance->type;
    graph_pin *pins = NULL;
    if (list_pins(instance, type->inputs, &pins) && list_pins(instance, type->outputs, &pins)) {
        size_t input_count = pin_count(type->inputs, repeats);
        instance->node = graph_add(instance->project->graph, &type->public, pins, input_count,
                                   pins ? pins + input_count : NULL, arrlenu(pins) - input_count);
        instance->node->owner = instance;
        graph_watch(instance->node, instance->sync.watchers, true);
    }
    arrfree(pins);
    if (instance->node && instance->sync.carried_state.slice_states.view.type) {
        graph_give_state(instance->node, instance->sync.carried_state);
        instance->sync.carried_state = (graph_state){0};
    }
    drop_carried_state(instance);
    return true;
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
