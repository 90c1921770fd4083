// Keeping the board equal to its patch. An edit marks the cards that it touches as outdated, and an update goes
// through only those. Opening a patch is the update in which every card is new.
#include "editor/board.h"

#include "base/array.h"
#include "base/text.h"

#include <assert.h>

enum { MAX_COORDINATE = 10000000 };
static_assert((int)PATCH_MAX_NODES <= (int)MAX_TREE_ITEMS, "each card has its bottom in a max_tree");

void board_mark_outdated(board *board, card *card) {
    if (!card->is_outdated)
        arrput(board->outdated, card - board->cards);
    card->is_outdated = true;
}

static card *card_of(board *board, const instance *instance) {
    return instance->parent == board->parent ? board_find(board, instance->name) : NULL;
}

void board_note_change(board *board, const instance *instance) {
    card *card = card_of(board, instance);
    if (card)
        board_mark_outdated(board, card);
}

// The project's hooks do not give the order in which nodes came and went, and that decides the cards' order.
static void note_edit(void *context, patch_place place, const cJSON *before, const cJSON *after) {
    board *board = context;
    if (place.part == PATCH_NODE && !(before && after))
        arrput(board->node_edits, ((struct node_edit){text_copy(place.id), .is_removal = !after}));
}

// ---- Wires -------------------------------------------------------------------------------------------------

// A node that has failed, or has lost a pin, gets a placeholder for each pin that its links name.
static uint32_t find_or_add_pin(board *board, card *card, side side, const char *name) {
    ptrdiff_t found = card_find_pin(card, side, name);
    if (found >= 0)
        return found;
    arrput(card->pins[side], ((card_pin){board_intern(board, name), -1, NULL}));
    return arrlenu(card->pins[side]) - 1;
}

static bool is_placeholder(const card_pin *pin) {
    return pin->index < 0;
}

static const char *output_name_of(const wire *wire) {
    return strchr(wire->link->valuestring, '.') + 1;
}

// NULL if the link names no output of any card.
static card *source_of(board *board, const cJSON *link) {
    const char *dot = strchr(link->valuestring, '.');
    if (!dot)
        return NULL;
    builder name = {0};
    builder_add_bytes(&name, link->valuestring, dot - link->valuestring);
    card *source = board_find(board, name.text);
    free(name.text);
    return source;
}

// A source that is outdated gives its wires their pins later, in assign_outputs.
static void attach_to_source(board *board, wire *wire, card *from) {
    wire->position = arrlenu(from->outgoing);
    arrput(from->outgoing, wire);
    if (from->is_outdated)
        return;
    ptrdiff_t output = card_find_pin(from, OUTPUTS, output_name_of(wire));
    if (output < 0 || is_placeholder(&from->pins[OUTPUTS][output]))
        board_mark_outdated(board, from);
    else
        wire->pins[OUTPUTS] = output;
}

static void add_wires(board *board, card *to) {
    const cJSON *links = patch_member(to->instance->json, "links"), *link;
    arrsetcap(to->incoming, (size_t)cJSON_GetArraySize(links)); // they must not move once sources point to them
    cJSON_ArrayForEach (link, links) {
        uint32_t input = find_or_add_pin(board, to, INPUTS, link->string);
        card *from = source_of(board, link);
        if (!from)
            continue;
        arrput(to->incoming, ((wire){{to - board->cards, from - board->cards}, {input}, .link = link}));
        attach_to_source(board, &arrlast(to->incoming), from);
    }
}

static void remove_wires(board *board, card *to) {
    EACH (wire, to->incoming) {
        card *from = &board->cards[wire->cards[OUTPUTS]];
        arrlast(from->outgoing)->position = wire->position;
        arrdelswap(from->outgoing, wire->position);
        if (!from->is_outdated && is_placeholder(&from->pins[OUTPUTS][wire->pins[OUTPUTS]]))
            board_mark_outdated(board, from);
    }
    ARRAY_CLEAR(to->incoming);
}

// By the card that they end at, and then by its links.
static int compare_wires(const void *first, const void *second) {
    const wire *a = *(wire *const *)first, *b = *(wire *const *)second;
    if (a->cards[INPUTS] != b->cards[INPUTS])
        return a->cards[INPUTS] < b->cards[INPUTS] ? -1 : 1;
    return a < b ? -1 : 1;
}

// Gives the card's outgoing wires their pins. Placeholder pins come in the order of the wires, so they do not
// depend on the order of edits.
static void assign_outputs(board *board, card *from) {
    while (arrlenu(from->pins[OUTPUTS]) && is_placeholder(&arrlast(from->pins[OUTPUTS])))
        (void)arrpop(from->pins[OUTPUTS]);
    wire **pinless = NULL;
    EACH (wire, from->outgoing) {
        ptrdiff_t output = card_find_pin(from, OUTPUTS, output_name_of(*wire));
        if (output < 0)
            arrput(pinless, *wire);
        else
            (*wire)->pins[OUTPUTS] = output;
    }
    if (pinless)
        qsort(pinless, arrlenu(pinless), sizeof *pinless, compare_wires);
    EACH (wire, pinless)
        (*wire)->pins[OUTPUTS] = find_or_add_pin(board, from, OUTPUTS, output_name_of(*wire));
    arrfree(pinless);
}

// ---- Cards that come and go --------------------------------------------------------------------------------

static void add_card(board *board, const char *name) {
    shputs(board->names, ((struct name_entry){(char *)name}));
    arrput(board->cards, ((card){.selected = shgeti(board->selection, name) >= 0}));
    board_mark_outdated(board, &arrlast(board->cards));
}

static void free_card(card *card) {
    arrfree(card->pins[INPUTS]);
    arrfree(card->pins[OUTPUTS]);
    arrfree(card->incoming);
    arrfree(card->outgoing);
}

// Takes the card out of all that knows it by its index.
static void detach(board *board, card *detached) {
    board_mark_outdated(board, detached);
    remove_wires(board, detached);
    while (arrlenu(detached->outgoing)) {
        card *to = &board->cards[arrlast(detached->outgoing)->cards[INPUTS]];
        board_mark_outdated(board, to);
        remove_wires(board, to);
    }
    size_t index = detached - board->cards;
    grid_remove(&board->card_grid, index);
    grid_remove(&board->wire_grid, index);
    max_tree_set(&board->bottoms, index, -INFINITY);
}

// The last card fills the gap, as the last node does in the patch and the last name in `names`.
static void remove_card(board *board, const char *name) {
    card *removed = board_find(board, name);
    detach(board, removed);
    detach(board, &arrlast(board->cards));
    free_card(removed);
    arrdelswap(board->cards, removed - board->cards);
    (void)shdel(board->names, name);
}

static void deselect_missing(board *board) {
    for (size_t i = shlenu(board->selection); i-- > 0;)
        if (!board_find(board, board->selection[i].key))
            (void)shdel(board->selection, board->selection[i].key);
}

static void follow_node_edits(board *board) {
    bool has_removed = false;
    EACH (edit, board->node_edits) {
        if (edit->is_removal)
            remove_card(board, edit->name);
        else
            add_card(board, edit->name);
        has_removed |= edit->is_removal;
        free(edit->name);
    }
    ARRAY_CLEAR(board->node_edits);
    if (has_removed)
        deselect_missing(board);
}

// ---- Updating ----------------------------------------------------------------------------------------------

// The project does not follow the links of a node without a type, so it does not report when their sources
// come or change.
static void mark_untyped(board *board) {
    const set *with_problems = &board->project->with_problems;
    for (size_t i = 0; i < set_count(with_problems); i++)
        if (!instance_is_typed(set_at(with_problems, i)))
            board_note_change(board, set_at(with_problems, i));
}

// Removing a card leaves the last index in the list, and a card that is added after it has that index again.
static void sort_outdated(board *board) {
    sort_indices(board->outdated);
    size_t count = 0;
    EACH (index, board->outdated)
        if (*index < arrlenu(board->cards) && (count == 0 || *index != board->outdated[count - 1]))
            board->outdated[count++] = *index;
    arrsetlen(board->outdated, count);
}

static void describe_outdated(board *board) {
    EACH (index, board->outdated) {
        card *card = &board->cards[*index];
        card->instance = instance_within(board->project, board->parent, board->names[*index].key);
        card_describe(board, card);
    }
}

// Sources that gain or lose a placeholder pin join the outdated cards on the way, but keep their own incoming
// wires.
static void rewire_outdated(board *board) {
    size_t count = arrlenu(board->outdated);
    for (size_t i = 0; i < count; i++) {
        remove_wires(board, &board->cards[board->outdated[i]]);
        card_list_pins(board, &board->cards[board->outdated[i]]);
    }
    for (size_t i = 0; i < count; i++)
        add_wires(board, &board->cards[board->outdated[i]]);
    EACH (index, board->outdated)
        assign_outputs(board, &board->cards[*index]);
}

// False if neither the document nor an earlier layout has one.
static bool find_position(board *board, const card *card, point *at) {
    const cJSON *given = patch_member(card->instance->json, "at");
    const cJSON *x = cJSON_IsArray(given) ? given->child : NULL, *y = x ? x->next : NULL;
    if (x && y && cJSON_IsNumber(x) && cJSON_IsNumber(y) &&
        fmax(fabs(x->valuedouble), fabs(y->valuedouble)) <= MAX_COORDINATE) {
        *at = (point){(float)x->valuedouble, (float)y->valuedouble};
        return true;
    }
    *at = shget(board->laid_out, card->instance->name);
    return shgeti(board->laid_out, card->instance->name) >= 0;
}

static void place_outdated(board *board) {
    uint32_t *unplaced = NULL;
    EACH (index, board->outdated) {
        card *card = &board->cards[*index];
        point at, size = card_size(card);
        card->is_placed = find_position(board, card, &at);
        card->box = (rect){at.x, at.y, size.x, size.y};
        max_tree_set(&board->bottoms, *index, card->is_placed ? rect_bottom(card->box) : -INFINITY);
        if (!card->is_placed)
            arrput(unplaced, *index);
    }
    sort_indices(unplaced);
    board_lay_out(board, unplaced);
    arrfree(unplaced);
}

// A new value seldom changes the card's box, and then its wires are left alone, however many there are.
static void index_outdated(board *board, bool is_rewired) {
    EACH (index, board->outdated) {
        card *card = &board->cards[*index];
        if (is_rewired || !rects_equal(card->box, grid_box(&board->card_grid, *index)))
            board_index_card(board, card);
        card->is_outdated = false;
    }
    ARRAY_CLEAR(board->outdated);
}

static void open_document(board *board, document *document) {
    board_close(board);
    board->document = document;
    sh_new_strdup(board->names);
    sh_new_arena(board->texts);
    sh_new_strdup(board->laid_out);
    sh_new_strdup(board->selection);
    patch_listen(document->patch, note_edit, board);
    for (size_t i = 0; i < patch_node_count(document->patch); i++)
        add_card(board, patch_node_at(document->patch, i).id);
}

bool board_update(board *board, project *project, instance *parent) {
    document *document = parent ? parent->inner : project_main(project);
    if (document != board->document)
        open_document(board, document);
    bool has_new_parent = parent != board->parent;
    bool rewires = has_new_parent || board->shape_version != project->shape_version;
    if (!rewires && !arrlenu(board->outdated))
        return false;
    board->project = project;
    board->parent = parent;
    board->shape_version = project->shape_version;

    follow_node_edits(board);
    if (has_new_parent)
        EACH (card, board->cards)
            board_mark_outdated(board, card);
    if (rewires)
        mark_untyped(board);
    sort_outdated(board);
    describe_outdated(board);
    if (rewires)
        rewire_outdated(board);
    place_outdated(board);
    index_outdated(board, rewires);
    return true;
}

void board_close(board *board) {
    if (board->document)
        patch_unlisten(board->document->patch, note_edit, board);
    EACH (card, board->cards)
        free_card(card);
    EACH (edit, board->node_edits)
        free(edit->name);
    arrfree(board->cards);
    arrfree(board->node_edits);
    arrfree(board->outdated);
    arrfree(board->with_problem_inside);
    grid_free(&board->card_grid);
    grid_free(&board->wire_grid);
    max_tree_free(&board->bottoms);
    shfree(board->names);
    shfree(board->texts);
    shfree(board->laid_out);
    shfree(board->selection);
    *board = (struct board){0};
}
