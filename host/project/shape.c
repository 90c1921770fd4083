// How many pins a node has, and which type its generic pins take.
#include "project/internal.h"

#include "base/array.h"
#include "project/values.h"

static size_t repeats_for_keys(const instance *instance, const char *part) {
    size_t repeats = 0;
    const cJSON *entry;
    cJSON_ArrayForEach (entry, patch_member(instance->json, part)) {
        ptrdiff_t index = pin_find(instance->type->inputs, entry->string);
        if (index >= 0)
            repeats = MAX(repeats, pin_repeats(instance->type->inputs, index));
    }
    return repeats;
}

// As many as its "count" says, or as it takes to have each pin that a value or a link names.
static size_t count_repeats(const instance *instance) {
    if (!type_repeats(instance->type))
        return 0;
    const cJSON *count = patch_member(instance->json, "count");
    bool is_counted = cJSON_IsNumber(count) && count->valueint >= 1 && count->valueint <= MAX_REPEATS;
    size_t repeats = is_counted ? count->valueint : DEFAULT_REPEATS;
    size_t for_values = repeats_for_keys(instance, "pins"), for_links = repeats_for_keys(instance, "links");
    repeats = MAX(repeats, MAX(for_values, for_links));
    if (instance->type->outputs.repeating)
        EACH_OUTGOING (link, instance)
            repeats = MAX(repeats, pin_repeats(instance->type->outputs, link->output));
    return repeats;
}

// What can decide a generic type, from the strongest down.
typedef enum evidence { FROM_SOURCE, FROM_TARGET, FROM_VALUE, NO_EVIDENCE } evidence;

// Nodes that are linked by generic pins, and so share one type.
typedef struct generic_group {
    instance **members;
    const weft_pin_type *type;
    // Why it has that type. Among equals the first id and pin decide, so the order of edits does not matter.
    evidence evidence;
    const char *id;
    size_t pin;
} generic_group;

static void add_member(generic_group *group, instance *instance) {
    if (instance->sync.reshaped_in != instance->project->shape_version)
        arrput(group->members, instance);
    instance->sync.reshaped_in = instance->project->shape_version;
}

static void suggest(generic_group *group, const weft_pin_type *type, evidence evidence, const instance *node,
                    size_t pin) {
    if (!type || evidence > group->evidence)
        return;
    int order = evidence < group->evidence ? -1 : text_compare_naturally(node->id, group->id);
    if (order < 0 || (order == 0 && pin < group->pin))
        *group = (generic_group){group->members, type, evidence, node->id, pin};
}

static void follow_connection(generic_group *group, const connection *link, bool is_incoming) {
    if (link->is_broken)
        return;
    const weft_pin *output = pin_at(link->from->type->outputs, link->output);
    const weft_pin *input = pin_at(link->to->type->inputs, link->input);
    const weft_pin *own = is_incoming ? input : output, *other = is_incoming ? output : input;
    if (!pin_is_generic(own))
        return;
    if (pin_is_generic(other))
        add_member(group, is_incoming ? link->from : link->to);
    else
        suggest(group, instance_pin_type(link->to, other, NULL), is_incoming ? FROM_SOURCE : FROM_TARGET,
                link->to, link->input);
}

static void consider_values(generic_group *group, const instance *member) {
    pin_list inputs = member->type->inputs;
    const cJSON *value = member->nesting.port ? inputs_value(member, BOX_CONTENT) : NULL;
    if (value)
        suggest(group, values_guess_type(value), FROM_VALUE, member, BOX_CONTENT);
    cJSON_ArrayForEach (value, patch_member(member->json, "pins")) {
        ptrdiff_t index = pin_find(inputs, value->string);
        if (index >= 0 && pin_is_generic(pin_at(inputs, index)))
            suggest(group, values_guess_type(value), FROM_VALUE, member, index);
    }
}

static void build(instance *instance, const weft_pin_type *generic) {
    if (!instance_build(instance, count_repeats(instance), generic))
        return;
    instance->sync.refills_all = true;
    inputs_refill(instance); // while its memory is still in the cache
    sync_request(instance, RELINK);
    EACH_OUTGOING (link, instance)
        sync_request(link->to, RELINK);
    if (instance->parent) // a subpatch's pins have the types of its boxes
        sync_request(instance->parent, ANNOUNCE);
}

void shape_update(instance *start) {
    if (!instance_is_typed(start) || start->inner)
        return;
    if (!start->type->is_generic) {
        build(start, &value_type);
        return;
    }
    generic_group group = {.type = &value_type, .evidence = NO_EVIDENCE};
    add_member(&group, start);
    for (size_t i = 0; i < arrlenu(group.members); i++) {
        const instance *member = group.members[i];
        EACH_INCOMING (link, member)
            follow_connection(&group, link, true);
        EACH_OUTGOING (link, member)
            follow_connection(&group, link, false);
        consider_values(&group, member);
    }
    EACH (member, group.members) {
        (*member)->generic_is_linked = group.evidence < FROM_VALUE;
        build(*member, group.type);
    }
    arrfree(group.members);
}
