// Where each of a node's values and links goes.
#include "project/instance.h"
#include "vvvv/import_parts.h"

#include <ctype.h>
#include <strings.h>

enum { MOST_CARRIED = 1 << 20 };

// One of vvvv's pins, as weft has it.
typedef struct target {
    draft *node;
    const char *name;
    const weft_pin *pin; // NULL if weft lacks it
    size_t repeat;       // from 1; 0 if it comes once
} target;

// Versions of vvvv differ in letter case, spaces and underscores, and in whether a vector's name ends in its
// axes.
static bool is_same_name(const char *a, const char *b, bool but_for_axes) {
    for (;; a++, b++) {
        a += strspn(a, " _");
        b += strspn(b, " _");
        if (!*a || !*b)
            return (!*a && !*b) || (but_for_axes && v4p_matches("XY{,Z,ZW}", *a ? a : b));
        if (tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return false;
    }
}

static ptrdiff_t find_pin(pin_list list, const char *name) {
    char buffer[PIN_NAME_SIZE];
    ptrdiff_t exact = pin_find(list, name);
    size_t number = MIN(strtoul(name + strcspn(name, "0123456789"), NULL, 10), MOST_REPEATS);
    size_t skipped = number ? (number - 1) * list.repeating : 0;
    for (int but_for_axes = 0; exact < 0 && but_for_axes <= 1; but_for_axes++) {
        for (size_t i = 0; i < pin_count(list, 1); i++) {
            size_t index = i < list.fixed ? i : i + skipped;
            if (is_same_name(pin_name(list, index, buffer), name, but_for_axes))
                return index;
        }
    }
    return exact;
}

// Adds the node of an `extra` row, whose third cell links it to its owner: "Input<Output" or "Output>Input".
static draft *add_extra(import *import, draft *owner, const v4p_rule *rule) {
    draft *extra = import_extra(import, owner, rule->cells[0], rule->cells[1]);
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

static const char *renamed(import *import, const draft *node, v4p_verb direction, const char *pin) {
    const v4p_rule *rule = v4p_find_rule(node->counterpart->rules, direction, pin);
    return rule ? v4p_renamed(rule->cells[0], rule->cells[1], pin, &import->arena) : pin;
}

static target find_target(import *import, draft *node, v4p_verb direction, const char *name) {
    target found = {node, renamed(import, node, direction, name)};
    const char *dot = found.name != name ? strchr(found.name, '.') : NULL;
    const char *role = dot ? arena_format(&import->arena, "%.*s", (int)(dot - found.name), found.name) : NULL;
    const v4p_rule *extra = role ? v4p_find_rule(node->counterpart->rules, V4P_EXTRA, role) : NULL;
    if (extra)
        found = (target){add_extra(import, node, extra), dot + 1};
    const node_type *type = found.node->counterpart->type;
    pin_list list = !type ? (pin_list){0} : direction == V4P_IN ? type->inputs : type->outputs;
    ptrdiff_t index = find_pin(list, found.name);
    if (index < 0)
        return found;
    char buffer[PIN_NAME_SIZE];
    return (target){found.node, arena_text(&import->arena, pin_name(list, index, buffer)), pin_at(list, index),
                    pin_repeats(list, index)};
}

// Whether a pin that weft lacks has no bearing on the result. `value` is NULL if it may be anything.
static bool is_idle(import *import, const draft *node, const char *pin, const v4p_pin *value) {
    const v4p_rule **rules = node->counterpart->rules, *neutral = v4p_find_rule(rules, V4P_NEUTRAL, pin);
    if (v4p_find_rule(rules, V4P_DROP, pin))
        return true;
    if (neutral)
        return value && import_is_among(import, value, neutral->cells[1]);
    // vvvv too passes over what was saved for a pin that a file has lost since. A module's pin may only have
    // been renamed, though, and a link is a sign that it was in use.
    const counterpart *counterpart = node->counterpart;
    return counterpart->is_same_file && (!counterpart->type->is_patch || draft_value(node, pin));
}

// How often the repeating pins come. The file may hold stale values for more.
static size_t count_repeats(import *import, draft *node) {
    const node_type *type = node->counterpart->type;
    if (!type || !type_repeats(type))
        return 0;
    double count = FEWEST_REPEATS;
    EACH (value, node->values)
        if (v4p_find_rule(node->counterpart->rules, V4P_COUNT, value->name))
            count = MAX(1, MIN(draft_number(node, value->name, count), MOST_REPEATS));
    size_t repeats = (size_t)count;
    EACH (feed, node->feeds)
        repeats = MAX(repeats, find_target(import, node, V4P_IN, feed->input).repeat);
    if (repeats != FEWEST_REPEATS)
        cJSON_AddNumberToObject(node->json, "count", (double)repeats);
    return repeats;
}

static bool is_output(import *import, const draft *node, const char *pin) {
    const node_type *type = node->counterpart->type;
    return type && find_pin(type->outputs, renamed(import, node, V4P_OUT, pin)) >= 0;
}

// vvvv saves a value for the pattern of its numbered pins, such as "Input" beside "Input 1".
static bool is_pattern(const draft *node, const char *pin) {
    const node_type *type = node->counterpart->type;
    for (size_t i = 0; type && i < type->inputs.repeating; i++)
        if (text_equal(type->inputs.pins[type->inputs.fixed + i].name, pin))
            return true;
    return false;
}

void import_values(import *import, draft *draft) {
    size_t repeats = count_repeats(import, draft);
    EACH (value, draft->values) {
        target to = find_target(import, draft, V4P_IN, value->name);
        bool is_count = repeats && v4p_find_rule(draft->counterpart->rules, V4P_COUNT, value->name);
        if (!to.pin && (is_count || is_pattern(draft, to.name) || is_idle(import, draft, value->name, value) ||
                        is_output(import, draft, value->name)))
            continue;
        // Of two pins that are one in weft, the file's comes before the table's default.
        if ((to.node == draft && to.repeat > repeats) || patch_member(to.node->pins, to.name) ||
            patch_member(to.node->links, to.name))
            continue;
        import_put(to.node->pins, to.name, import_value(import, draft, value, to.pin));
    }
}

bool draft_is_content(const draft *box, const char *input) {
    const v4p_rule *rule = v4p_find_rule(box->counterpart->rules, V4P_IN, input);
    return rule && text_equal(rule->cells[1], box->counterpart->type->inputs.pins[BOX_CONTENT].name);
}

// What a link carries if it comes from a box that nothing feeds, under the name of the input; else no name.
static v4p_pin carried_value(import *import, const draft_link *feed) {
    draft *box = feed->from;
    if (!draft_is_box(box) || box->feeds || box->outlet ||
        find_target(import, box, V4P_OUT, feed->output).node != box)
        return (v4p_pin){0};
    EACH (value, box->values)
        if (draft_is_content(box, value->name))
            return (v4p_pin){feed->input, value->slices, value->count};
    return (v4p_pin){0};
}

// A box's value is converted anew for each of its links, so there is a limit for them all. Past it, links stay.
static bool can_carry(import *import, const v4p_pin *value) {
    for (size_t i = 0; i < value->count && import->carried <= MOST_CARRIED; i++)
        import->carried += strlen(value->slices[i]) + 1;
    return import->carried <= MOST_CARRIED;
}

// Whether a link can go, with the value that its box has now. A box that is a pin could get another from
// outside, so it must stop being one, which it can if nothing else needs it.
static bool unlink_box(const import *import, draft *box) {
    const char *name = box->counterpart->type->inputs.pins[BOX_NAME].name;
    const char *label = cJSON_GetStringValue(patch_member(box->pins, name));
    if (label && *label && (box->uses > 1 || import->pins_only))
        return false;
    if (label && *label)
        import_put(box->json, "help", cJSON_DetachItemFromObjectCaseSensitive(box->pins, name));
    box->uses--;
    return true;
}

// For a box of entries that are numbers in weft. Its pins keep their names.
static void hold_numbers(import *import, draft *box) {
    counterpart numeric = *import_own_counterpart(import, "IOBox (Value)");
    numeric.rules = box->counterpart->rules;
    box->counterpart = arena_copy(&import->arena, &numeric, sizeof numeric);
}

// Sees to a link from a box whose value weft takes otherwise than vvvv. Gives whether the link is still needed.
static bool pass_value(import *import, draft *node, const draft_link *feed, target to) {
    v4p_pin value = carried_value(import, feed);
    if (!value.name)
        return to.pin || !is_idle(import, node, feed->input, NULL);
    if (!to.pin)
        return !is_idle(import, node, feed->input, NULL) &&
               !(can_carry(import, &value) && is_idle(import, node, feed->input, &value) &&
                 unlink_box(import, feed->from));
    const weft_pin *content = &feed->from->counterpart->type->inputs.pins[BOX_CONTENT];
    bool holds_entries = text_equal(content->type, WEFT_ENUM);
    bool takes_entries = text_equal(to.pin->type, WEFT_ENUM);
    bool is_setting = to.pin->flags & WEFT_SETTING;
    if (!(holds_entries || is_setting) || !can_carry(import, &value))
        return true;
    if (holds_entries && text_equal(to.pin->type, WEFT_VALUE) && !is_setting && feed->from->uses == 1) {
        hold_numbers(import, feed->from);
        import_put(feed->from->pins, content->name, import_value(import, node, &value, to.pin));
        return true;
    }
    if (is_setting || (holds_entries && !takes_entries && !pin_is_generic(to.pin))) {
        if (!unlink_box(import, feed->from))
            return true;
        import_put(to.node->pins, to.name, import_value(import, node, &value, to.pin));
        return false;
    }
    if (holds_entries && takes_entries) {
        // A box with no entry takes the pin's own.
        cJSON *entries = import_value(import, node, &value, to.pin);
        const char *own = to.pin->initial ? to.pin->initial : to.pin->entries ? to.pin->entries[0] : "";
        import_put(feed->from->pins, content->name, entries ? entries : cJSON_CreateString(own));
    }
    return true;
}

void import_links(import *import, draft *draft) {
    EACH (feed, draft->feeds) {
        target to = find_target(import, draft, V4P_IN, feed->input);
        if (!pass_value(import, draft, feed, to))
            continue;
        target from = find_target(import, feed->from, V4P_OUT, feed->output);
        if (from.pin && from.node->outlet)
            from.node = from.node->outlet;
        if (to.pin && to.node->inlet)
            to.node = to.node->inlet;
        import_link(import, to.node, to.name, from.node, from.name);
    }
}
