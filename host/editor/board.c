#include "editor/board.h"

#include "base/array.h"
#include "base/text.h"

enum { PIN_MARGIN = 11, WIDEST_PIN_GAP = 20, FURTHEST_PLACE = 10000000 };

static void note_edit(void *context, patch_place place, const cJSON *before, const cJSON *after) {
    (void)before, (void)after;
    board *board = context;
    if (place.id && (place.part == PATCH_KEY || place.part == PATCH_PIN))
        arrput(board->touched, text_copy(place.id));
}

card *board_find(board *board, const char *name) {
    ptrdiff_t found = name ? shgeti(board->by_name, name) : -1;
    return found < 0 ? NULL : &board->cards[board->by_name[found].value];
}

// ---- Geometry ----------------------------------------------------------------------------------------------

point pin_place(const card *card, side side, size_t pin) {
    size_t count = arrlenu(card->pins[side]);
    float margin = fminf(PIN_MARGIN, card->box.width / 2);
    float gap = fminf((card->box.width - 2 * margin) / (float)MAX(count - 1, 1), WIDEST_PIN_GAP);
    return (point){card->box.x + margin + gap * (float)pin,
                   side == INPUTS ? card->box.y : rect_bottom(card->box)};
}

// How far a curve runs straight down from an output, and into an input.
static float slack_between(point output, point input) {
    float drop = input.y - output.y, across = fabsf(input.x - output.x);
    return drop > 0 ? fmaxf(drop / 2, fminf(across / 5, 28)) : fminf(28 - drop / 2 + across / 10, 140);
}

point curve_at(point output, point input, float share) {
    float slack = slack_between(output, input), rest = 1 - share, eased = share * share * (3 - 2 * share);
    return (point){output.x + (input.x - output.x) * eased,
                   output.y + (input.y - output.y) * eased + 3 * slack * share * rest * (rest - share)};
}

void wire_ends(const board *board, const wire *wire, point *output, point *input) {
    *output = pin_place(&board->cards[wire->cards[OUTPUTS]], OUTPUTS, wire->pins[OUTPUTS]);
    *input = pin_place(&board->cards[wire->cards[INPUTS]], INPUTS, wire->pins[INPUTS]);
}

static void index_wire(board *board, size_t index) {
    point output, input;
    wire_ends(board, &board->wires[index], &output, &input);
    float bulge = input.y - output.y > 60 ? 0 : slack_between(output, input) / 3;
    grid_place(&board->wire_grid, index, rect_inset(rect_between(output, input), 0, -bulge));
}

static void set_box(board *board, card *card, rect box) {
    if (box.x == card->box.x && box.y == card->box.y && box.width == card->box.width &&
        box.height == card->box.height)
        return;
    card->box = box;
    grid_place(&board->card_grid, card - board->cards, box);
    EACH (wire, card->wires)
        index_wire(board, *wire);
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

// ---- Following the document --------------------------------------------------------------------------------

// False if neither the document nor an earlier layout has one.
static bool find_place(board *board, const card *card, point *at) {
    const cJSON *given = patch_member(card->instance->json, "at");
    const cJSON *x = cJSON_IsArray(given) ? given->child : NULL, *y = x ? x->next : NULL;
    if (x && y && cJSON_IsNumber(x) && cJSON_IsNumber(y) &&
        fmax(fabs(x->valuedouble), fabs(y->valuedouble)) <= FURTHEST_PLACE) {
        *at = (point){(float)x->valuedouble, (float)y->valuedouble};
        return true;
    }
    *at = shget(board->laid_out, card->instance->name);
    return shgeti(board->laid_out, card->instance->name) >= 0;
}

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

// A node that has failed, or has lost a pin, grows the pins that its links need.
static uint32_t need_pin(board *board, card *card, side side, const char *name) {
    ptrdiff_t found = card_find_pin(card, side, name);
    if (found >= 0)
        return found;
    arrput(card->pins[side], ((card_pin){arena_text(&board->texts, name), -1, NULL}));
    return arrlenu(card->pins[side]) - 1;
}

const char *wire_pin_name(const board *board, const wire *wire, side side) {
    return board->cards[wire->cards[side]].pins[side][wire->pins[side]].name;
}

static void add_wires(board *board, card *to) {
    const cJSON *link;
    cJSON_ArrayForEach (link, patch_member(to->instance->json, "links")) {
        const char *dot = strchr(link->valuestring, '.');
        card *from = dot ? board_find(board, arena_format(&board->texts, "%.*s", (int)(dot - link->valuestring),
                                                          link->valuestring))
                         : NULL;
        uint32_t input = need_pin(board, to, INPUTS, link->string);
        if (!from)
            continue;
        wire added = {{to - board->cards, from - board->cards},
                      {input, need_pin(board, from, OUTPUTS, dot + 1)}};
        arrput(to->wires, arrlenu(board->wires));
        arrput(from->wires, arrlenu(board->wires));
        arrput(board->wires, added);
    }
}

static void drop_cards(board *board) {
    EACH (card, board->cards) {
        arrfree(card->pins[INPUTS]);
        arrfree(card->pins[OUTPUTS]);
        arrfree(card->wires);
    }
    arrfree(board->cards);
    arrfree(board->wires);
    shfree(board->by_name);
    grid_free(&board->card_grid);
    grid_free(&board->wire_grid);
    arena_free(&board->texts);
}

static void make_cards(board *board) {
    drop_cards(board);
    const patch *patch = board->document->patch;
    for (size_t i = 0; i < patch_node_count(patch); i++) {
        card made = {instance_within(board->project, board->parent, patch_node_at(patch, i).id)};
        made.selected = shgeti(board->selection, made.instance->name) >= 0;
        card_describe(&made, &board->texts);
        shput(board->by_name, arena_text(&board->texts, made.instance->name), i);
        arrput(board->cards, made);
    }
    EACH (card, board->cards)
        add_wires(board, card);
    EACH (card, board->cards) {
        point at, size = card_size(card);
        card->is_placed = find_place(board, card, &at);
        card->box = (rect){at.x, at.y, size.x, size.y};
    }
    board_lay_out(board);
    EACH (card, board->cards)
        grid_place(&board->card_grid, card - board->cards, card->box);
    for (size_t i = 0; board->cards && i < arrlenu(board->wires); i++)
        index_wire(board, i);
    for (size_t i = shlenu(board->selection); i-- > 0;)
        if (!board_find(board, board->selection[i].key))
            (void)shdel(board->selection, board->selection[i].key);
}

static void follow_touched(board *board) {
    EACH (name, board->touched) {
        card *card = board_find(board, *name);
        point at;
        if (card && find_place(board, card, &at))
            board_move(board, card, at);
        if (card)
            board_measure(board, card);
        free(*name);
    }
    ARRAY_CLEAR(board->touched);
}

bool board_update(board *board, project *project, instance *parent) {
    document *document = parent ? parent->inner : project_main(project);
    bool remakes = board->shape_version != project->shape_version || parent != board->parent;
    if (document != board->document) {
        board_close(board);
        sh_new_strdup(board->laid_out);
        sh_new_strdup(board->selection);
        patch_listen(document->patch, note_edit, board);
        remakes = true;
    }
    board->project = project;
    board->parent = parent;
    board->document = document;
    board->shape_version = project->shape_version;
    if (remakes)
        make_cards(board);
    follow_touched(board);
    return remakes;
}

void board_close(board *board) {
    if (board->document)
        patch_unlisten(board->document->patch, note_edit, board);
    drop_cards(board);
    follow_touched(board);
    shfree(board->by_name);
    arrfree(board->touched);
    shfree(board->laid_out);
    shfree(board->selection);
    *board = (struct board){0};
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
