// Finds the weft pin for each of a node's values and links.
#include "project/instance.h"
#include "vvvv/import_internal.h"

#include <ctype.h>
#include <strings.h>

enum { MAX_INLINED_BYTES = 1 << 20 };

// The weft pin that one of vvvv's maps to.
typedef struct target {
    import_node *node;
    const char *name;
    const weft_pin *pin; // NULL if weft lacks it
    size_t repeat;       // from 1; 0 if it comes once
} target;

// Versions of vvvv differ in letter case, spaces and underscores, and in whether a vector's name ends in its
// axes.
static bool is_same_name(const char *a, const char *b, bool ignores_axes) {
    for (;; a++, b++) {
        a += strspn(a, " _");
        b += strspn(b, " _");
        if (!*a || !*b)
            return (!*a && !*b) || (ignores_axes && v4p_matches("XY{,Z,ZW}", *a ? a : b));
        if (tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return false;
    }
}

static ptrdiff_t find_pin(pin_list list, const char *name) {
    char buffer[PIN_NAME_SIZE];
    ptrdiff_t exact = pin_find(list, name);
    size_t number = MIN(strtoul(name + strcspn(name, "0123456789"), NULL, 10), MAX_REPEATS);
    size_t skipped = number ? (number - 1) * list.repeating : 0;
    for (int ignores_axes = 0; exact < 0 && ignores_axes <= 1; ignores_axes++) {
        for (size_t i = 0; i < pin_count(list, 1); i++) {
            size_t index = i < list.fixed ? i : i + skipped;
            if (is_same_name(pin_name(list, index, buffer), name, ignores_axes))
                return index;
        }
    }
    return exact;
}

// Adds the node of an `extra` row, whose third cell links it to its owner: "Input<Output" or "Output>Input".
static import_node *add_extra(import *import, import_node *owner, const v4p_rule *rule) {
    import_node *extra = import_extra(import, owner, rule->cells[0], rule->cells[1]);
    char *own = arena_text(&import->arena, rule->cells[2]), *arrow = strpbrk(own, "<>");
    if (!arrow)
        return extra;
    bool is_fed = *arrow == '<';
    *arrow = '\0';
    if (is_fed)
        import_link(import, extra, own, owner, arrow + 1);
    else
        import_link(import, owner, arrow + 1, extra, own);
    return extra;
}

static const char *renamed(import *import, const import_node *node, v4p_verb direction, const char *pin) {
    const v4p_rule *rule = v4p_find_rule(node->mapping->rules, direction, pin);
    return rule ? v4p_renamed(rule->cells[0], rule->cells[1], pin, &import->arena) : pin;
}

static target find_target(import *import, import_node *node, v4p_verb direction, const char *name) {
    target found = {node, renamed(import, node, direction, name)};
    const char *dot = found.name != name ? strchr(found.name, '.') : NULL;
    const char *role = dot ? arena_format(&import->arena, "%.*s", (int)(dot - found.name), found.name) : NULL;
    const v4p_rule *extra = role ? v4p_find_rule(node->mapping->rules, V4P_EXTRA, role) : NULL;
    if (extra)
        found = (target){add_extra(import, node, extra), dot + 1};
    const node_type *type = found.node->mapping->type;
    pin_list list = {0};
    if (type)
        list = direction == V4P_IN ? type->inputs : type->outputs;
    ptrdiff_t index = find_pin(list, found.name);
    if (index < 0)
        return found;
    char buffer[PIN_NAME_SIZE];
    return (target){found.node, arena_text(&import->arena, pin_name(list, index, buffer)), pin_at(list, index),
                    pin_repeats(list, index)};
}

// Whether a pin that weft lacks has no bearing on the result. `value` is NULL if it may be anything.
static bool is_ignorable(import *import, const import_node *node, const char *pin, const v4p_pin *value) {
    const v4p_rule **rules = node->mapping->rules, *neutral = v4p_find_rule(rules, V4P_NEUTRAL, pin);
    if (v4p_find_rule(rules, V4P_DROP, pin))
        return true;
    if (neutral)
        return value && import_is_among(import, value, neutral->cells[1]);
    // vvvv also ignores a value that was saved for a pin that the file no longer has. But a module's pin may
    // only have been renamed, and a link shows that it was in use, so such a link is kept.
    const type_mapping *mapping = node->mapping;
    return mapping->is_same_file && (!mapping->type->is_patch || node_value(node, pin));
}

// Sets and returns how many times the node's repeating pins occur. The file may hold stale values for more.
static size_t count_repeats(import *import, import_node *node) {
    const node_type *type = node->mapping->type;
    if (!type || !type_repeats(type))
        return 0;
    double count = DEFAULT_REPEATS;
    EACH (value, node->values)
        if (v4p_find_rule(node->mapping->rules, V4P_COUNT, value->name))
            count = MAX(1, MIN(node_number(node, value->name, count), MAX_REPEATS));
    size_t repeats = (size_t)count;
    EACH (link, node->input_links)
        repeats = MAX(repeats, find_target(import, node, V4P_IN, link->input).repeat);
    if (repeats != DEFAULT_REPEATS)
        cJSON_AddNumberToObject(node->json, "count", (double)repeats);
    return repeats;
}

static bool is_output(import *import, const import_node *node, const char *pin) {
    const node_type *type = node->mapping->type;
    return type && find_pin(type->outputs, renamed(import, node, V4P_OUT, pin)) >= 0;
}

// vvvv saves a value for the pattern of its numbered pins, such as "Input" beside "Input 1".
static bool is_pattern(const import_node *node, const char *pin) {
    const node_type *type = node->mapping->type;
    for (size_t i = 0; type && i < type->inputs.repeating; i++)
        if (text_equal(type->inputs.pins[type->inputs.fixed + i].name, pin))
            return true;
    return false;
}

void import_values(import *import, import_node *node) {
    size_t repeats = count_repeats(import, node);
    EACH (value, node->values) {
        target to = find_target(import, node, V4P_IN, value->name);
        bool is_count = repeats && v4p_find_rule(node->mapping->rules, V4P_COUNT, value->name);
        if (!to.pin && (is_count || is_pattern(node, to.name) ||
                        is_ignorable(import, node, value->name, value) || is_output(import, node, value->name)))
            continue;
        // Of two pins that are one in weft, the file's comes before the table's default.
        if ((to.node == node && to.repeat > repeats) || patch_member(to.node->pins, to.name) ||
            patch_member(to.node->links, to.name))
            continue;
        import_put(to.node->pins, to.name, import_value(import, node, value, to.pin));
    }
}

bool is_box_content(const import_node *box, const char *input) {
    const v4p_rule *rule = v4p_find_rule(box->mapping->rules, V4P_IN, input);
    return rule && text_equal(rule->cells[1], box->mapping->type->inputs.pins[BOX_CONTENT].name);
}

// If the link comes from a box with no input link, the box's value under the name of the link's input.
// Otherwise the name is NULL.
static v4p_pin constant_value(import *import, const input_link *link) {
    import_node *box = link->from;
    if (!node_is_box(box) || box->input_links || box->output_proxy ||
        find_target(import, box, V4P_OUT, link->output).node != box)
        return (v4p_pin){0};
    EACH (value, box->values)
        if (is_box_content(box, value->name))
            return (v4p_pin){link->input, value->slices, value->count};
    return (v4p_pin){0};
}

// A box's value is converted again for each of its links, so the total is limited. Past the limit this gives
// false, and the links stay as they are.
static bool reserve_inlining(import *import, const v4p_pin *value) {
    for (size_t i = 0; i < value->count && import->inlined_bytes <= MAX_INLINED_BYTES; i++)
        import->inlined_bytes += strlen(value->slices[i]) + 1;
    return import->inlined_bytes <= MAX_INLINED_BYTES;
}

// Prepares to replace a link by its box's value; false if that is not possible. A named box is a pin of the
// patch and could get another value from outside, so it must lose its name, which needs this to be its only
// link.
static bool unlink_box(const import *import, import_node *box) {
    const char *name = box->mapping->type->inputs.pins[BOX_NAME].name;
    const char *label = cJSON_GetStringValue(patch_member(box->pins, name));
    if (label && *label && (box->output_link_count > 1 || import->pins_only))
        return false;
    if (label && *label)
        import_put(box->json, "help", cJSON_DetachItemFromObjectCaseSensitive(box->pins, name));
    box->output_link_count--;
    return true;
}

// Makes a value box of an enum box whose entries are numbers in weft. Its pins keep their names.
static void make_value_box(import *import, import_node *box) {
    type_mapping numeric = *import_weft_mapping(import, "IOBox (Value)");
    numeric.rules = box->mapping->rules;
    box->mapping = arena_copy(&import->arena, &numeric, sizeof numeric);
}

static const char *initial_entry(const weft_pin *pin) {
    if (pin->initial)
        return pin->initial;
    return pin->entries ? pin->entries[0] : "";
}

// Handles a link from a box whose value needs converting for the weft pin that it feeds. Returns whether the
// link is still needed.
static bool convert_linked_value(import *import, import_node *node, const input_link *link, target to) {
    v4p_pin value = constant_value(import, link);
    if (!value.name)
        return to.pin || !is_ignorable(import, node, link->input, NULL);
    if (!to.pin)
        return !is_ignorable(import, node, link->input, NULL) &&
               !(reserve_inlining(import, &value) && is_ignorable(import, node, link->input, &value) &&
                 unlink_box(import, link->from));
    const weft_pin *content = &link->from->mapping->type->inputs.pins[BOX_CONTENT];
    bool holds_entries = text_equal(content->type, WEFT_ENUM);
    bool takes_entries = text_equal(to.pin->type, WEFT_ENUM);
    bool is_setting = to.pin->flags & WEFT_SETTING;
    if (!(holds_entries || is_setting) || !reserve_inlining(import, &value))
        return true;
    if (holds_entries && text_equal(to.pin->type, WEFT_VALUE) && !is_setting &&
        link->from->output_link_count == 1) {
        make_value_box(import, link->from);
        import_put(link->from->pins, content->name, import_value(import, node, &value, to.pin));
        return true;
    }
    if (is_setting || (holds_entries && !takes_entries && !pin_is_generic(to.pin))) {
        if (!unlink_box(import, link->from))
            return true;
        import_put(to.node->pins, to.name, import_value(import, node, &value, to.pin));
        return false;
    }
    if (holds_entries && takes_entries) {
        // An empty box gets the pin's initial entry.
        cJSON *entries = import_value(import, node, &value, to.pin);

        import_put(link->from->pins, content->name,
                   entries ? entries : cJSON_CreateString(initial_entry(to.pin)));
    }
    return true;
}

void import_links(import *import, import_node *node) {
    EACH (link, node->input_links) {
        target to = find_target(import, node, V4P_IN, link->input);
        if (!convert_linked_value(import, node, link, to))
            continue;
        target from = find_target(import, link->from, V4P_OUT, link->output);
        if (from.pin && from.node->output_proxy)
            from.node = from.node->output_proxy;
        if (to.pin && to.node->input_proxy)
            to.node = to.node->input_proxy;
        import_link(import, to.node, to.name, from.node, from.name);
    }
}
