// Making links.
#include "base/array.h"
#include "editor/editor.h"
#include "editor/pins.h"
#include "project/values.h"

static pin_list list_of(const instance *instance, side side) {
    return side == INPUTS ? instance->type->inputs : instance->type->outputs;
}

// Whether the pin would take on the type of whatever is linked to it.
static bool is_open_to_any(const instance *instance, side side, size_t index) {
    if (!pin_is_generic(pin_at(list_of(instance, side), index)))
        return false;
    const struct instance *holder =
        !instance->inner
            ? instance
            : instance->nesting.ports[(side == OUTPUTS ? instance->type->inputs.fixed : 0) + index];
    return !holder->generic_is_linked;
}

// Also for a repeat that the node does not have yet.
static const weft_pin_type *type_at(const instance *instance, side side, size_t index) {
    pin_list list = list_of(instance, side);
    return pin_type_of(instance, side, pin_at(list, index) - list.pins);
}

bool pin_can_link(editor *editor, pin_ref other, const instance *instance, side side, size_t index) {
    size_t other_index;
    const struct instance *far = pin_ref_find(editor, other, &other_index);
    if (!far || far == instance || side == other.side ||
        (pin_at(list_of(instance, side), index)->flags & (WEFT_SETTING | WEFT_UNSEEN)))
        return false;
    return type_at(instance, side, index) == pin_type_of(far, other.side, other_index) ||
           is_open_to_any(instance, side, index) || is_open_to_any(far, other.side, other_index);
}

ptrdiff_t best_pin(editor *editor, pin_ref other, const instance *instance) {
    if (!instance->node && !instance->inner)
        return -1;
    side side = !other.side;
    pin_list list = list_of(instance, side);
    ptrdiff_t best = -1;
    int best_rank = 0;
    for (size_t i = 0; i < pin_count(list, instance->repeats + (side == INPUTS)); i++) {
        const graph_input *input = side == INPUTS ? instance_input(instance, i) : NULL;
        // A free pin before a new one, and that before one that has a link. A node's own switches come last.
        int rank = input && input->source                               ? 1
                   : side == INPUTS && !input                           ? 3
                   : pin_at(list, i)->flags & (WEFT_TOGGLE | WEFT_BANG) ? 2
                                                                        : 4;
        if (rank > best_rank && pin_can_link(editor, other, instance, side, i)) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

static problem *link_problems(editor *editor) {
    problem *all = NULL, *links = NULL;
    project_list_problems(editor->project, &all);
    EACH (problem, all)
        if (problem->kind == PROBLEM_BAD_LINK)
            problems_add(&links, problem->kind, problem->node, "%s", problem->message);
    problems_free(&all);
    return links;
}

// NULL unless there are more than before.
static const char *new_problem(const problem *before, const problem *after) {
    for (size_t i = 0; i < arrlenu(after) && arrlenu(after) > arrlenu(before); i++)
        if (i == arrlenu(before) || !text_equal(before[i].message, after[i].message))
            return after[i].message;
    return NULL;
}

// Only the project can tell whether a link is valid, so the link is made, and taken back if it adds a problem.
bool link_pins(editor *editor, pin_ref one, const char *node, const char *pin) {
    pin_ref input = {0};
    pin_ref_set(&input, one.side == INPUTS ? one.node : node, one.side == INPUTS ? one.pin : pin, INPUTS);
    char *source =
        text_format("%s.%s", one.side == INPUTS ? node : one.node, one.side == INPUTS ? pin : one.pin);
    patch_place place = {PATCH_LINK, input.node, input.pin};
    cJSON *previous = cJSON_Duplicate(patch_get(editor_patch(editor), place), true);
    problem *before = link_problems(editor);
    patch_set(editor_patch(editor), place, cJSON_CreateString(source));
    problem *after = link_problems(editor);
    const char *refusal = new_problem(before, after);
    if (refusal)
        editor_notify(editor, true, "Not linked. %s", refusal);
    if (refusal)
        patch_set(editor_patch(editor), place, previous);
    else
        cJSON_Delete(previous);
    editor->step = editor->step ? editor->step : "Link";
    editor_sync(editor);
    bool is_linked = !refusal;
    problems_free(&before);
    problems_free(&after);
    free(source);
    pin_ref_set(&input, NULL, NULL, INPUTS);
    return is_linked;
}

bool link_to_node(editor *editor, pin_ref one, const char *node) {
    const card *card = board_find(&editor->board, node);
    ptrdiff_t best = card ? best_pin(editor, one, card->instance) : -1;
    char name[PIN_NAME_SIZE];
    if (best >= 0)
        return link_pins(editor, one, node, pin_name(list_of(card->instance, !one.side), best, name));
    size_t index;
    const instance *far = pin_ref_find(editor, one, &index);
    if (far && card)
        editor_notify(editor, true, "Not linked. %s has no %s of the type %s.", card->title,
                      one.side == INPUTS ? "output" : "input", pin_type_of(far, one.side, index)->name);
    return false;
}

// The names are the board's.
static pin_ref end_of(const board *board, const wire *wire, side side) {
    return (pin_ref){(char *)board->cards[wire->cards[side]].instance->name,
                     (char *)wire_pin_name(board, wire, side), side};
}

bool can_insert(editor *editor, const card *card, const wire *wire) {
    ptrdiff_t input = best_pin(editor, end_of(&editor->board, wire, OUTPUTS), card->instance);
    ptrdiff_t output = best_pin(editor, end_of(&editor->board, wire, INPUTS), card->instance);
    const graph_output *source = output < 0 ? NULL : instance_output(card->instance, output);
    // A node that already feeds something is just being moved.
    return input >= 0 && source && !arrlenu(source->links);
}

void insert_into_link(editor *editor, const char *node, const wire *wire) {
    pin_ref ends[2] = {{0}};
    for (side side = INPUTS; side <= OUTPUTS; side++) {
        pin_ref end = end_of(&editor->board, wire, side);
        pin_ref_set(&ends[side], end.node, end.pin, side);
    }
    editor->step = "Insert into Link";
    if (link_to_node(editor, ends[OUTPUTS], node))
        link_to_node(editor, ends[INPUTS], node);
    for (side side = INPUTS; side <= OUTPUTS; side++)
        pin_ref_set(&ends[side], NULL, NULL, side);
}

void add_box_for(editor *editor, pin_ref pin, point at) {
    size_t index;
    const instance *holder = pin_ref_find(editor, pin, &index);
    const weft_pin_type *type = holder ? pin_type_of(holder, pin.side, index) : NULL;
    const char *box_type = type ? find_type_with(editor, WEFT_BOX, type->name) : NULL;
    if (type && !box_type)
        box_type = find_type_with(editor, WEFT_BOX, WEFT_ANY);
    if (!box_type)
        return;
    // The box takes over the value, so that nothing changes yet.
    builder value = {0};
    if (pin.side == INPUTS && (is_shown_by_item(type) || type == &transform_type))
        values_print(&value, instance_input(holder, index)->value.view);
    char *box = text_copy(add_node(editor, box_type, at));
    if (value.text)
        write_pin(board_find(&editor->board, box)->instance, BOX_CONTENT, cJSON_Parse(value.text));
    link_to_node(editor, pin, box);
    free(value.text);
    free(box);
}
