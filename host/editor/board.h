// One patch as it lies on the canvas: a card for each node and a wire for each link. Lengths are the patch's
// own.
#pragma once

#include "editor/grid.h"
#include "editor/max_tree.h"
#include "project/project.h"
#include "ui/label.h"

typedef enum side { INPUTS, OUTPUTS } side;
typedef enum card_look { LOOK_NODE, LOOK_PICTURE, LOOK_BOX, LOOK_COMMENT, LOOK_FRAME } card_look;

enum { CARD_HEIGHT = 30, CARD_PADDING = 10, BOX_ROW = 20, MAX_BOX_ROWS = 8, PIN_WIDTH = 9, FRAME_TITLE = 28 };
#define FONT_CARD ((struct font){12.5F, true})
#define FONT_CARD_DETAIL ((struct font){11, false})
#define FONT_BOX ((struct font){12, false})
#define COLOR_WOKEN HEX(0xffc861)

typedef struct card_pin {
    const char *name;
    ptrdiff_t index;           // among its type's; -1 for one that only a link names
    const weft_pin_type *type; // NULL if it is not known
} card_pin;

typedef struct wire {
    uint32_t cards[2], pins[2]; // by the side of the pin
    uint32_t position;          // among the outgoing wires of its source
    rect box;                   // around its curve
    const cJSON *link;
} wire;

typedef struct card {
    instance *instance;
    card_look look;
    uint32_t layout_index; // for board_lay_out
    rect box;
    const char *title, *detail;
    card_pin *pins[2]; // growing arrays, by side
    wire *incoming;    // a growing array, in the order of the node's links
    wire **outgoing;   // a growing array, in no order
    bool is_placed;    // false only while it waits for board_lay_out
    bool selected, has_problem_inside, is_outdated;
    float cpu_ms, gpu_ms;
} card;

struct name_entry {
    char *key;
};

// Starts as zeros. An update may move cards and wires in memory; names last longer than pointers.
typedef struct board {
    project *project;
    instance *parent; // NULL for the main patch
    document *document;
    uint64_t shape_version;
    card *cards;              // in the order of the patch's nodes, which is the order of painting
    struct name_entry *names; // a map with the same order
    struct name_entry *texts; // see board_intern
    // Both by the card's index. A card's item in `wire_grid` encloses its incoming wires.
    grid card_grid, wire_grid;
    max_tree bottoms; // of the cards
    const char **with_problem_inside;
    struct {
        char *key;
        point value;
    } * laid_out; // so that nodes with no place of their own stay where they were put
    struct {
        char *key;
        bool value;
    } * selection;

    // For the next update.
    uint32_t *outdated;
    struct node_edit {
        char *name;
        bool is_removal;
    } * node_edits;
} board;

// board_update.c
// Shows a patch, or catches up with its edits. The project is synced. Gives whether anything may have changed.
bool board_update(board *board, project *project, instance *parent);
// For the project's `changed` hook.
void board_note_change(board *board, const instance *instance);
// Has the next update make the card what the document says.
void board_mark_outdated(board *board, card *card);
void board_close(board *board);

// board.c
card *board_find(board *board, const char *name);
// A copy of the text that lasts until the board closes. Equal texts share one copy.
const char *board_intern(board *board, const char *text);
// Enters the card and its wires in the grids, where they now are.
void board_index_card(board *board, card *card);
// Fills a growing array with the wires whose boxes touch the area, in the order of painting.
void board_find_wires(board *board, rect area, const wire ***found);
// The names of all nodes that may have a link from one of these, as a growing array.
const char **board_downstream(board *board, const char *const *names, size_t count);
void board_mark_problem_inside(board *board, const char *name);
void board_clear_problems_inside(board *board);
void board_move(board *board, card *card, point at);
// Fits the card to what it now shows.
void board_measure(board *board, card *card);
// Of all cards, or of the selected ones; of width 0 if there are none.
rect board_bounds(const board *board, bool selected);

void board_select(board *board, const char *name, bool selected);
void board_select_none(board *board);
// Growing arrays. The cards are in the order in which they were selected.
card **board_selected_cards(board *board);
const char **board_selected_names(board *board);

// On the card's edge.
point pin_position(const card *card, side side, size_t pin);
// The pin's place among those of the card, or -1.
ptrdiff_t card_find_pin(const card *card, side side, const char *name);
const char *wire_pin_name(const board *board, const wire *wire, side side);
// A point of the curve between two pins, for a fraction from 0 to 1.
point curve_at(point output, point input, float fraction);
void wire_ends(const board *board, const wire *wire, point *output, point *input);

// card.c
// Fills in the look, the title and the detail.
void card_describe(board *board, card *card);
// Replaces the card's pins with those of its type.
void card_list_pins(board *board, card *card);
point card_size(const card *card);
// What a comment or a frame says.
const char *card_text(const card *card);
font comment_font(const card *card);
// "lfo" for "LFO (Animation)", and "glow" for "effects/Glow.fx"; for the caller to free.
char *id_stem_for(const char *type);
// Whether the user has named the node, and not the editor.
bool has_own_id(const instance *instance);

// layout.c
// Gives a position to these cards, so that links run downwards. They are all that have none, in rising order.
void board_lay_out(board *board, const uint32_t *unplaced);
