#include "editor/board.h"

#include "base/array.h"
#include "base/text.h"

enum { PIN_MARGIN = 11, MAX_PIN_GAP = 20 };

card *board_find(board *board, const char *name) {
    ptrdiff_t found = name && board->names ? shgeti(board->names, name) : -1;
    return found < 0 ? NULL : &board->cards[found];
}

const char *board_intern(board *board, const char *text) {
    if (shgeti(board->texts, text) < 0)
        shputs(board->texts, ((struct name_entry){(char *)text}));
    return shgets(board->texts, text).key;
}

// ---- Geometry ----------------------------------------------------------------------------------------------

point pin_position(const card *card, side side, size_t pin) {
    size_t count = arrlenu(card->pins[side]);
    float margin = fminf(PIN_MARGIN, card->box.width / 2);
    float gap = fminf((card->box.width - 2 * margin) / (float)MAX(count - 1, 1), MAX_PIN_GAP);
    return (point){card->box.x + margin + gap * (float)pin,
                   side == INPUTS ? card->box.y : rect_bottom(card->box)};
}

// How far a curve runs straight down from an output, and into an input.
static float tangent_length(point output, point input) {
    float drop = input.y - output.y, across = fabsf(input.x - output.x);
    return drop > 0 ? fmaxf(drop / 2, fminf(across / 5, 28)) : fminf(28 - drop / 2 + across / 10, 140);
}

point curve_at(point output, point input, float fraction) {
    float tangent = tangent_length(output, input), rest = 1 - fraction,
          eased = fraction * fraction * (3 - 2 * fraction);
    return (point){output.x + (input.x - output.x) * eased,
                   output.y + (input.y - output.y) * eased + 3 * tangent * fraction * rest * (rest - fraction)};
}

void wire_ends(const board *board, const wire *wire, point *output, point *input) {
    *output = pin_position(&board->cards[wire->cards[OUTPUTS]], OUTPUTS, wire->pins[OUTPUTS]);
    *input = pin_position(&board->cards[wire->cards[INPUTS]], INPUTS, wire->pins[INPUTS]);
}

static void measure_wire(const board *board, wire *wire) {
    point output, input;
    wire_ends(board, wire, &output, &input);
    float bulge = input.y - output.y > 60 ? 0 : tangent_length(output, input) / 3;
    wire->box = rect_inset(rect_between(output, input), 0, -bulge);
}

static void index_incoming(board *board, card *card) {
    if (!arrlenu(card->incoming)) {
        grid_remove(&board->wire_grid, card - board->cards);
        return;
    }
    rect bounds = {0};
    EACH (wire, card->incoming) {
        measure_wire(board, wire);
        bounds = wire == card->incoming ? wire->box : rect_union(bounds, wire->box);
    }
    grid_place(&board->wire_grid, card - board->cards, bounds);
}

void board_index_card(board *board, card *card) {
    grid_place(&board->card_grid, card - board->cards, card->box);
    max_tree_set(&board->bottoms, card - board->cards, rect_bottom(card->box));
    index_incoming(board, card);
    // The bounds at the other end only grow, because that card may have thousands of further wires.
    EACH (wire, card->outgoing) {
        measure_wire(board, *wire);
        grid_extend(&board->wire_grid, (*wire)->cards[INPUTS], (*wire)->box);
    }
}

void board_find_wires(board *board, rect area, const wire ***found) {
    static uint32_t *cards; // kept, so that a steady frame allocates nothing
    grid_find(&board->wire_grid, area, &cards);
    ARRAY_CLEAR(*found);
    EACH (index, cards)
        EACH (wire, board->cards[*index].incoming)
            if (rects_intersect(wire->box, area))
                arrput(*found, wire);
}

static void set_box(board *board, card *card, rect box) {
    if (rects_equal(box, card->box))
        return;
    card->box = box;
    board_index_card(board, card);
}

void board_move(board *board, card *card, point at) {
    set_box(board, card, (rect){at.x, at.y, card->box.width, card->box.height});
}

void board_measure(board *board, card *card) {
    point size = card_size(card);
    set_box(board, card, (rect){card->box.x, card->box.y, size.x, size.y});
}

rect board_bounds(const board *board, bool selected) {
    rect bounds = {0};
    EACH (card, board->cards)
        if (card->selected || !selected)
            bounds = bounds.width > 0 ? rect_union(bounds, card->box) : card->box;
    return bounds;
}

// ---- Pins and links -----------------------------------------------------------------------------------------

ptrdiff_t card_find_pin(const card *card, side side, const char *name) {
    // Most pins are where their type has them, which matters for a node that has thousands.
    const instance *instance = card->instance;
    ptrdiff_t index = instance_is_typed(instance)
                          ? pin_find(side == INPUTS ? instance->type->inputs : instance->type->outputs, name)
                          : -1;
    ptrdiff_t count = arrlen(card->pins[side]);
    for (ptrdiff_t tried = 0, pin = index >= 0 ? MIN(index, count - 1) : count - 1; tried < count;
         tried++, pin = (pin + count - 1) % count)
        if (text_equal(card->pins[side][pin].name, name))
            return pin;
    return -1;
}

const char *wire_pin_name(const board *board, const wire *wire, side side) {
    return board->cards[wire->cards[side]].pins[side][wire->pins[side]].name;
}

const char **board_downstream(board *board, const char *const *names, size_t count) {
    set found = {0};
    for (size_t i = 0; i < count; i++) {
        const card *source = board_find(board, names[i]);
        for (size_t k = 0; source && k < arrlenu(source->outgoing); k++)
            set_keep(&found, board->names[source->outgoing[k]->cards[INPUTS]].key, true);
    }
    // A malformed link has no wire, but its node has a problem.
    const set *with_problems = &board->project->with_problems;
    for (size_t i = 0; i < set_count(with_problems); i++) {
        const instance *holder = set_at(with_problems, i);
        if (holder->parent == board->parent)
            set_keep(&found, holder->name, true);
    }
    const char **downstream = NULL;
    for (size_t i = 0; i < set_count(&found); i++)
        arrput(downstream, set_at(&found, i));
    set_free(&found);
    return downstream;
}

// ---- Problems inside subpatches -----------------------------------------------------------------------------

void board_mark_problem_inside(board *board, const char *name) {
    board_find(board, name)->has_problem_inside = true;
    arrput(board->with_problem_inside, board_intern(board, name));
}

void board_clear_problems_inside(board *board) {
    EACH (name, board->with_problem_inside) {
        card *card = board_find(board, *name);
        if (card)
            card->has_problem_inside = false;
    }
    ARRAY_CLEAR(board->with_problem_inside);
}

// ---- Selection ---------------------------------------------------------------------------------------------

void board_select(board *board, const char *name, bool selected) {
    card *card = board_find(board, name);
    if (card)
        card->selected = selected;
    if (selected)
        shput(board->selection, name, true);
    else
        (void)shdel(board->selection, name);
}

void board_select_none(board *board) {
    while (shlenu(board->selection))
        board_select(board, board->selection[shlenu(board->selection) - 1].key, false);
}

card **board_selected_cards(board *board) {
    card **cards = NULL;
    for (size_t i = 0; i < shlenu(board->selection); i++) {
        card *card = board_find(board, board->selection[i].key);
        if (card)
            arrput(cards, card);
    }
    return cards;
}

const char **board_selected_names(board *board) {
    const char **names = NULL;
    for (size_t i = 0; i < shlenu(board->selection); i++)
        arrput(names, board->selection[i].key);
    return names;
}
