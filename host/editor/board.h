// One patch as it lies on the canvas: a card for each node and a wire for each link. Lengths are the patch's
// own.
#pragma once

#include "editor/grid.h"
#include "project/project.h"
#include "ui/label.h"

typedef enum side { INPUTS, OUTPUTS } side;
typedef enum card_look { LOOK_NODE, LOOK_PICTURE, LOOK_BOX, LOOK_COMMENT, LOOK_FRAME } card_look;

enum { CARD_HEIGHT = 30, CARD_PADDING = 10, BOX_ROW = 20, MOST_BOX_ROWS = 8, PIN_WIDTH = 9, FRAME_TITLE = 28 };
#define FONT_CARD ((struct font){12.5F, true})
#define FONT_CARD_DETAIL ((struct font){11, false})
#define FONT_BOX ((struct font){12, false})
#define COLOR_WOKEN HEX(0xffc861)

typedef struct card_pin {
    const char *name;
    ptrdiff_t index;           // among its type's; -1 for one that only a link speaks of
    const weft_pin_type *type; // NULL if it is not known
} card_pin;

typedef struct card {
    instance *instance;
    card_look look;
    rect box;
    const char *title, *detail;
    card_pin *pins[2]; // growing arrays, by side
    uint32_t *wires;   // that start or end at it
    bool is_placed;    // by the document, and not by board_lay_out
    bool selected, has_problem_inside;
    float cpu_ms, gpu_ms;
} card;

typedef struct wire {
    uint32_t cards[2], pins[2]; // by the side of the pin
} wire;

// Starts as zeros. Cards and wires are made anew after each change of shape; names last longer than pointers.
typedef struct board {
    project *project;
    instance *parent; // NULL for the main patch
    document *document;
    uint64_t shape_version;
    card *cards;
    wire *wires;
    struct {
        char *key;
        uint32_t value;
    } * by_name;
    grid card_grid, wire_grid;
    arena texts;
    char **touched; // nodes whose place or size an edit may have changed
    struct {
        char *key;
        point value;
    } * laid_out; // so that nodes with no place of their own stay where they were put
    struct {
        char *key;
        bool value;
    } * selection;
} board;

// Shows a patch, or catches up with its edits. The project is synced. Gives whether the cards are new.
bool board_update(board *board, project *project, instance *parent);
void board_close(board *board);

card *board_find(board *board, const char *name);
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
point pin_place(const card *card, side side, size_t pin);
// The pin's place among those of the card, or -1.
ptrdiff_t card_find_pin(const card *card, side side, const char *name);
const char *wire_pin_name(const board *board, const wire *wire, side side);
// A point of the curve between two pins, for a share from 0 to 1.
point curve_at(point output, point input, float share);
void wire_ends(const board *board, const wire *wire, point *output, point *input);

// card.c
// Fills in all but the place, the wires and the pins that only links speak of.
void card_describe(card *card, arena *texts);
point card_size(const card *card);
// What a comment or a frame says.
const char *card_text(const card *card);
font comment_font(const card *card);
// "lfo" for "LFO (Animation)", and "glow" for "effects/Glow.fx"; for the caller to free.
char *id_stem_for(const char *type);
// Whether the user has named the node, and not the editor.
bool has_own_id(const instance *instance);

// layout.c
// Gives a place to each card that has none, so that links run downwards.
void board_lay_out(board *board);
