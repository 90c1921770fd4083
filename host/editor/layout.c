// Rows from the bottom up: a node goes in the row above the highest one that it feeds, over the pins that it
// feeds.
#include "editor/board.h"

#include "base/array.h"

enum { ROW_GAP = 40, CARD_GAP = 24, MAX_ROW_WIDTH = 6000, MARGIN = 40 };

typedef struct slot {
    uint32_t card, row;
    float ideal_x; // where its left edge would best be
} slot;

typedef struct row_search {
    uint32_t pending_count; // how many of its wires go to cards that have no row yet
    uint32_t row;
    bool is_queued;
} row_search;

// Goes through the cards that have no place, each after all those that it feeds; in a cycle, as they come.
static slot *assign_rows(board *board, const uint32_t *unplaced) {
    size_t count = arrlenu(unplaced);
    row_search *searches = memory_zeroed(count, sizeof *searches);
    for (size_t i = 0; i < count; i++) {
        card *card = &board->cards[unplaced[i]];
        card->layout_index = i;
        EACH (wire, card->outgoing)
            searches[i].pending_count += !board->cards[(*wire)->cards[INPUTS]].is_placed;
    }
    slot *slots = NULL;
    for (size_t next = 0, tried = 0; next < arrlenu(slots) || tried < 2 * count;) {
        if (next == arrlenu(slots)) {
            size_t i = tried < count ? tried : tried - count;
            if (!searches[i].is_queued && (searches[i].pending_count == 0 || tried >= count)) {
                searches[i].is_queued = true;
                arrput(slots, ((slot){unplaced[i], searches[i].row}));
            }
            tried++;
            continue;
        }
        slot current = slots[next++];
        EACH (wire, board->cards[current.card].incoming) {
            const card *source = &board->cards[wire->cards[OUTPUTS]];
            row_search *search = source->is_placed ? NULL : &searches[source->layout_index];
            if (!search || search->is_queued)
                continue;
            search->row = MAX(search->row, current.row + 1);
            search->is_queued = --search->pending_count == 0;
            if (search->is_queued)
                arrput(slots, ((slot){wire->cards[OUTPUTS], search->row}));
        }
    }
    free(searches);
    return slots;
}

static int by_row_and_x(const void *first, const void *second) {
    const slot *a = first, *b = second;
    return (a->row != b->row           ? a->row < b->row
            : a->ideal_x != b->ideal_x ? a->ideal_x < b->ideal_x
                                       : a->card < b->card)
               ? -1
               : 1;
}

static float ideal_x_of(const board *board, uint32_t card) {
    float sum = 0, count = 0;
    EACH (outgoing, board->cards[card].outgoing) {
        const wire *wire = *outgoing;
        const struct card *target = &board->cards[wire->cards[INPUTS]];
        if (wire->cards[INPUTS] != card && target->is_placed) {
            sum += pin_position(target, INPUTS, wire->pins[INPUTS]).x - 11;
            count++;
        }
    }
    return count > 0 ? sum / count : 0;
}

// Gives the top of the row, whose bottom is at `bottom`.
static float place_row(board *board, slot *row, size_t count, float bottom) {
    for (size_t i = 0; i < count; i++)
        row[i].ideal_x = ideal_x_of(board, row[i].card);
    qsort(row, count, sizeof *row, by_row_and_x);
    float start = row[0].ideal_x, free_from = start, top = bottom;
    for (size_t i = 0; i < count; i++) {
        card *card = &board->cards[row[i].card];
        if (free_from > start + MAX_ROW_WIDTH) {
            bottom = top - ROW_GAP;
            free_from = start;
        }
        card->box.x = roundf(fmaxf(free_from, fminf(row[i].ideal_x, start + MAX_ROW_WIDTH)));
        card->box.y = bottom - card->box.height;
        card->is_placed = true;
        free_from = rect_right(card->box) + CARD_GAP;
        top = fminf(top, card->box.y);
    }
    return top;
}

void board_lay_out(board *board, const uint32_t *unplaced) {
    slot *slots = unplaced ? assign_rows(board, unplaced) : NULL;
    if (!slots)
        return;
    float start = fmaxf(MARGIN, max_tree_top(&board->bottoms) + ROW_GAP); // below all that have a place
    qsort(slots, arrlenu(slots), sizeof *slots, by_row_and_x);
    float top = ROW_GAP;
    for (size_t first = 0, end = 0; first < arrlenu(slots); first = end) {
        while (end < arrlenu(slots) && slots[end].row == slots[first].row)
            end++;
        top = place_row(board, slots + first, end - first, top - ROW_GAP);
    }
    EACH (slot, slots) {
        card *card = &board->cards[slot->card];
        card->box.y += start - top;
        shput(board->laid_out, card->instance->name, ((point){card->box.x, card->box.y}));
    }
    arrfree(slots);
}
