// From the documents' links to the graph's, and with them the number of pins and the generic type of each node.
#include "runtime/sync.h"

#include "base/array.h"
#include "runtime/bypass.h"
#include "runtime/instance.h"
#include "runtime/values.h"

// A link whose two pins exist. At a subpatch it ends at the box that is the pin.
typedef struct wire {
    instance *from, *to;
    size_t output, input;
    instance *holder; // the node whose link it is, and what it says
    const char *key, *text;
} wire;

static void want_pin(instance *instance, pin_list list, size_t index) {
    instance->wanted_repeats = MAX(instance->wanted_repeats, pin_repeats(list, index));
}

static void start_shape(instance *instance) {
    problems_free(&instance->link_problems);
    instance->kin = instance;
    instance->wanted_generic = NULL;
    instance->wanted_repeats = 0;
    if (!instance_is_typed(instance) || !type_repeats(instance->type))
        return;
    const cJSON *count = patch_member(instance->json, "count"), *value;
    bool counted = cJSON_IsNumber(count) && count->valueint >= 1 && count->valueint <= MOST_REPEATS;
    instance->wanted_repeats = counted ? count->valueint : FEWEST_REPEATS;
    cJSON_ArrayForEach (value, patch_member(instance->json, "pins")) {
        ptrdiff_t index = pin_find(instance->type->inputs, value->string);
        if (index >= 0)
            want_pin(instance, instance->type->inputs, index);
    }
}

__attribute__((format(printf, 3, 4))) static bool refuse(const wire *wire, problem_kind kind,
                                                         const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *cause = text_format_list(format, arguments);
    va_end(arguments);
    problems_add(&wire->holder->link_problems, kind, wire->holder->id, "%s.%s: %s", wire->holder->id, wire->key,
                 cause);
    free(cause);
    return false;
}

// A link from a node that lacks its type is no further problem: that node has said what is wrong. The wire
// then has that node in `from`, and any other that is not found has NULL.
static bool find_source(wire *wire) {
    const instance *holder = wire->holder;
    const char *text = wire->text, *dot = strchr(text, '.');
    if (!dot)
        return refuse(wire, PROBLEM_BAD_LINK, "the link \"%s\" must read \"id.Output\"", text);
    char *name = text_format("%.*s", (int)(dot - text), text);
    instance *from = instance_within(holder->runtime, holder->parent, name);
    if (!from)
        refuse(wire, PROBLEM_BAD_LINK, "the link comes from \"%s\", but there is no such node%s", name,
               runtime_hint(holder->runtime, name));
    free(name);
    if (!from || !instance_is_typed(from)) {
        wire->from = from;
        return false;
    }
    ptrdiff_t output = pin_find(from->type->outputs, dot + 1);
    if (output < 0)
        return refuse(wire, PROBLEM_MISSING_PIN, "the link comes from \"%s\", but %s has no such output%s",
                      text, from->name, pin_hint(from->type->outputs, dot + 1));
    want_pin(from, from->type->outputs, output);
    wire->from = from->inner ? from->ports[from->type->inputs.fixed + output] : from;
    wire->output = from->inner ? 0 : output;
    return true;
}

static void find_wires(instance *to, wire **wires, wire **broken) {
    const cJSON *link;
    cJSON_ArrayForEach (link, patch_member(to->json, "links")) {
        ptrdiff_t input = pin_find(to->type->inputs, link->string);
        if (input < 0) {
            instance_miss_input(to, link->string, &to->link_problems);
            continue;
        }
        want_pin(to, to->type->inputs, input);
        wire wire = {.to = to->inner ? to->ports[input] : to,
                     .input = to->inner ? BOX_CONTENT : input,
                     .holder = to,
                     .key = link->string,
                     .text = link->valuestring};
        if (pin_at(to->type->inputs, input)->flags & WEFT_SETTING)
            refuse(&wire, PROBLEM_BAD_LINK, "it is a setting, which takes no link");
        else if (find_source(&wire))
            arrput(*wires, wire);
        else
            arrput(*broken, wire);
    }
}

// The name under which a node sends or receives, if it has the flag and a name.
static const char *channel_of(const instance *instance, unsigned flag) {
    const cJSON *name = instance->type->public.flags & flag ? instance_value(instance, BOX_NAME) : NULL;
    const char *text = values_first_text(name);
    return text && *text ? text : NULL;
}

static wire channel_wire(instance *from, instance *to, const char *channel) {
    return (wire){from, to, 0, BOX_CONTENT, to, to->type->inputs.pins[BOX_NAME].name, channel};
}

// With nothing sending, a node receives its own value. Of several senders, the one whose id sorts first is
// heard: the order of the nodes depends on the edits so far, and changes when the patch is saved.
static void find_channels(instance **typed, wire **wires) {
    struct {
        char *key;
        instance *value;
    } *senders = NULL;
    EACH (sender, typed) {
        const char *channel = channel_of(*sender, WEFT_SENDS);
        const instance *rival = channel ? shget(senders, channel) : NULL;
        if (channel && (!rival || text_compare_naturally((*sender)->id, rival->id) < 0))
            shput(senders, (char *)channel, *sender);
    }
    EACH (sender, typed) {
        const char *channel = channel_of(*sender, WEFT_SENDS);
        instance *first = channel ? shget(senders, channel) : NULL;
        if (first && first != *sender) {
            wire clash = channel_wire(first, *sender, channel);
            refuse(&clash, PROBLEM_BAD_LINK, "%s already sends as \"%s\"", first->id, channel);
        }
    }
    EACH (receiver, typed) {
        const char *channel = channel_of(*receiver, WEFT_RECEIVES);
        instance *sender = channel ? shget(senders, channel) : NULL;
        if (sender)
            arrput(*wires, channel_wire(sender, *receiver, channel));
    }
    shfree(senders);
}

// ---- Generic types -----------------------------------------------------------------------------------------

static instance *eldest_kin(instance *instance) {
    while (instance->kin != instance)
        instance = instance->kin = instance->kin->kin;
    return instance;
}

static void suggest(instance *instance, const weft_pin_type *type) {
    if (!eldest_kin(instance)->wanted_generic)
        eldest_kin(instance)->wanted_generic = type;
}

static const weft_pin *source_pin(const wire *wire) {
    return pin_at(wire->from->type->outputs, wire->output);
}

static const weft_pin *target_pin(const wire *wire) {
    return pin_at(wire->to->type->inputs, wire->input);
}

// What feeds a generic node has the first say, then what it feeds, then its own values.
static void infer_generics(instance **typed, const wire *wires) {
    EACH (wire, wires)
        if (pin_is_generic(source_pin(wire)) && pin_is_generic(target_pin(wire)))
            eldest_kin(wire->from)->kin = eldest_kin(wire->to);
    EACH (wire, wires)
        if (pin_is_generic(target_pin(wire)))
            suggest(wire->to, instance_pin_type(wire->from, source_pin(wire), NULL));
    EACH (wire, wires)
        if (pin_is_generic(source_pin(wire)))
            suggest(wire->from, instance_pin_type(wire->to, target_pin(wire), NULL));
    EACH (instance, typed)
        (*instance)->generic_is_linked = eldest_kin(*instance)->wanted_generic;
    EACH (instance, typed) {
        const node_type *type = (*instance)->type;
        if ((*instance)->port && type->is_generic && instance_value(*instance, BOX_CONTENT))
            suggest(*instance, values_guess_type(instance_value(*instance, BOX_CONTENT)));
        const cJSON *values = type->is_generic ? patch_member((*instance)->json, "pins") : NULL, *value;
        cJSON_ArrayForEach (value, values) {
            ptrdiff_t index = pin_find(type->inputs, value->string);
            if (index >= 0 && pin_is_generic(pin_at(type->inputs, index)))
                suggest(*instance, values_guess_type(value));
        }
    }
    EACH (instance, typed) {
        suggest(*instance, &value_type);
        (*instance)->wanted_generic = eldest_kin(*instance)->wanted_generic;
    }
}

// ---- Links -------------------------------------------------------------------------------------------------

// The input takes the texture that a node without a type hands on, or else shows nothing.
static void bypass_wire(const wire *wire) {
    graph_input *input = instance_input(wire->to, wire->input);
    if (!input)
        return;
    input->bypasses = true;
    bypass_blank(input);
    graph_output *source = wire->from ? bypass_source(wire->from) : NULL;
    if (source && input->value.view.type == &texture_type) {
        graph_link(input, source);
        input->is_claimed = true;
    }
}

// Has the inputs take their own values again, in case their links have been mended.
static void end_bypasses(instance *instance) {
    for (size_t i = 0; instance->node && i < instance->node->public.input_count; i++) {
        instance->refill |= instance->node->inputs[i].bypasses;
        instance->node->inputs[i].bypasses = false;
    }
}

static void link_wire(const wire *wire) {
    graph_output *output = instance_output(wire->from, wire->output);
    graph_input *input = instance_input(wire->to, wire->input);
    if (!output || !input) {
        bypass_wire(wire);
        return;
    }
    const weft_pin_type *given = output->spread.view.type, *taken = input->value.view.type;
    if (given != taken) {
        refuse(wire, PROBLEM_BAD_LINK, "it takes the type %s, but \"%s\" gives the type %s", taken->name,
               wire->text, given->name);
        bypass_wire(wire);
        return;
    }
    graph_link(input, output);
    input->is_claimed = true;
}

// Links that stay as they are do not count as changed.
static void link_all(instance **typed, const wire *wires, const wire *broken) {
    EACH (wire, broken)
        bypass_wire(wire);
    EACH (wire, wires)
        link_wire(wire);
    EACH (instance, typed) {
        graph_node *node = (*instance)->node;
        for (size_t i = 0; node && i < node->public.input_count; i++) {
            if (!node->inputs[i].is_claimed)
                graph_link(&node->inputs[i], NULL);
            node->inputs[i].is_claimed = false;
        }
    }
}

void refuse_cycle(graph_input *input, graph_node *const *cycle, size_t length) {
    enum { MOST_NAMED = 8 };
    builder path = {0};
    for (size_t i = 0; i < MIN(length, MOST_NAMED); i++)
        builder_format(&path, "%s -> ", instance_of(&cycle[length - 1 - i]->public)->id);
    instance *to = instance_of(&input->node->public);
    char name[PIN_NAME_SIZE];
    problems_add(&to->link_problems, PROBLEM_BAD_LINK, to->id, "%s.%s: the link closes a cycle: %s%s%s", to->id,
                 pin_name(to->type->inputs, input - input->node->inputs, name), path.text,
                 length > MOST_NAMED ? "... -> " : "", to->id);
    free(path.text);
    input->bypasses = true;
    bypass_blank(input);
}

void wire_instances(runtime *runtime) {
    size_t count = shlenu(runtime->instances);
    instance **typed = NULL;
    for (size_t i = 0; i < count; i++) {
        start_shape(runtime->instances[i].value);
        if (instance_is_typed(runtime->instances[i].value))
            arrput(typed, runtime->instances[i].value);
    }
    wire *wires = NULL, *broken = NULL;
    EACH (instance, typed)
        find_wires(*instance, &wires, &broken);
    find_channels(typed, &wires);
    infer_generics(typed, wires);
    EACH (instance, typed) {
        instance_build(*instance);
        end_bypasses(*instance);
    }
    for (size_t i = 0; i < count; i++)
        if (runtime->instances[i].value->refill)
            instance_refill(runtime->instances[i].value);
    link_all(typed, wires, broken);
    arrfree(broken);
    arrfree(wires);
    arrfree(typed);
}
