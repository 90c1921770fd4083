// The editor: a canvas to change a patch on, while an engine runs a copy of it. The editor has a project of its
// own, which gives it the nodes' pins and links at once, but never runs. It needs a context, but no window.
#pragma once

#include "base/text.h"
#include "base/watch.h"
#include "editor/board.h"
#include "editor/readings.h"
#include "patch/history.h"
#include "patch/journal.h"
#include "ui/popup.h"

// What the editor keeps for each document.
typedef struct document_state {
    struct editor *editor;
    document *document;
    document_copy *copy; // the engine's
    history *history;
    journal *journal;
    watch *watch;
    bool changed_on_disk; // and that is yet to be dealt with
    bool is_behind;       // the file has changes that were neither loaded nor given up
    bool has_kept_values; // from the engine, in the open step of its history
    point offset;         // the place in the patch that is at the canvas's top left
    float zoom;           // 0 until it is first shown
} document_state;

// A pin by its names, which outlast any edit. Unlike pointers to cards, these may be kept.
typedef struct pin_ref {
    char *node, *pin; // NULL: none
    side side;
} pin_ref;

// What lies under a point.
typedef struct hit {
    card *card;
    const card_pin *pin;
    side side;
    const wire *wire;
    bool corner; // the handle that resizes the card
} hit;

typedef enum gesture_kind { IDLE, MOVING, RESIZING, SELECTING, PANNING, LINKING, ADJUSTING } gesture_kind;

typedef struct gesture {
    gesture_kind kind;
    int button;  // that holds it; -1 for a link that follows the pointer between two clicks
    point start; // on the screen
    bool has_moved;
    char *node; // that it started on
    // MOVING
    struct moved_card {
        uint32_t card;
        point from;
    } * moved;
    const wire *inserts_into;
    // LINKING: the end that stays. ADJUSTING: the pin whose value changes.
    pin_ref pin;
    bool was_linked, links_many;
    size_t item;
    double number;
    hsva color;
    point from; // PANNING: the offset. RESIZING: the size.
} gesture;

typedef struct editor {
    readings readings; // first, so that the project's owner converts to either by a cast
    engine *engine;
    catalog *catalog; // the engine's
    screens *screens; // likewise
    project *project;
    board board;
    char *scope;           // the id of the subpatch that is shown, or NULL
    document_state *shown; // of the document on the canvas
    pin_ref selected_link; // by its input
    gesture gesture;
    const char *hint; // the help of what the pointer is on in the inspector, in this pass
    point quiet_at;   // a link was dropped here, so a tooltip would only hide it
    const char *step; // names the edits under way, for undo

    extent size;
    float scale;
    rect window, canvas; // in points
    bool shows_inspector, shows_times, is_locked, is_space_down, key_was_command, quits;
    bool discards; // unsaved edits are not to come back
    bool needs_paint;
    problem *problems;
    bool problems_outdated;
    struct {
        char *text;
        bool is_error;
        double until;
    } notice;

    weft_clock clock;
    bool has_woken; // the user has woken a node since frame 0, so the patch may differ from what `play` gives
    uint64_t catalog_version; // that the project has caught up with
    double last_flush, last_kept;
    double frame_rate; // the engine's
} editor;

// ---- editor.c ----------------------------------------------------------------------------------------------

editor *editor_new(engine *engine);
// Unsaved edits stay in their journals.
void editor_free(editor *editor);
// Shows this patch, which it takes over, in place of the one before. `path` is NULL for an untitled one.
void editor_show(editor *editor, patch *patch, const char *path);
// The size is in pixels, of which a point has `scale`.
void editor_resize(editor *editor, extent size, float scale);
void editor_handle(editor *editor, event event);
// Sends the engine the edits, takes its snapshot, and gives the editor's picture if that has changed, else
// NULL. End the frame with gfx_end_frame.
const weft_texture *editor_frame(editor *editor, weft_clock clock);

// Catches up with edits. Pointers to cards and instances do not outlast it.
void editor_sync(editor *editor);
// Shows a subpatch, or with NULL the main patch.
void editor_enter(editor *editor, const char *id);
// Tells the user something, for a while.
__attribute__((format(printf, 3, 4))) void editor_notify(editor *editor, bool is_error, const char *format,
                                                         ...);

static inline patch *editor_patch(const editor *editor) {
    return editor->board.document->patch;
}

void pin_ref_set(pin_ref *ref, const char *node, const char *pin, side side);
// The node, and the pin's index in its type; NULL if either is gone.
instance *pin_ref_find(editor *editor, pin_ref ref, size_t *index);

// ---- view.c: where the patch is on the screen --------------------------------------------------------------

point to_screen(const editor *editor, point in_patch);
point to_patch(const editor *editor, point on_screen);
rect box_on_screen(const editor *editor, rect in_patch);
rect visible_area(const editor *editor);
void view_zoom(editor *editor, point about, float factor);
void view_fit(editor *editor, rect area);
// Shows a node by its full id, in whichever patch it is, and selects it.
void view_reveal(editor *editor, const char *id);
hit hit_test(editor *editor, point on_screen);
// Skips the wires of the card `but`.
const wire *wire_near(editor *editor, point on_screen, float reach, const card *but);
// The slice of a box at a point.
size_t box_item_at(const editor *editor, const card *card, point on_screen);
// Where a new node goes: at the pointer if that is on the canvas, else in the middle.
point position_for_new(const editor *editor);

// ---- The parts of the window, each run once for an event and once to paint ---------------------------------

void run_top_bar(editor *editor); // bars.c; takes it off editor->canvas
void run_status_bar(editor *editor, rect bar);
void follow_menus(editor *editor);   // bars.c; lets the pointer slide from one open menu to the next
void run_inspector(editor *editor);  // inspector.c; takes it off editor->canvas
void paint_canvas(editor *editor);   // canvas.c
void paint_overlays(editor *editor); // overlays.c
void run_gestures(editor *editor);   // gestures.c
void cancel_gesture(editor *editor);
// The first thing that is wrong with a node, or NULL.
const char *card_problem(const card *card);

// ---- following.c: keeping up with the engine ---------------------------------------------------------------

// Takes in the engine's snapshot, and its changes to the catalog.
void follow_engine(editor *editor);
// Opens and closes the output windows as the patch says, and takes the keys that were meant for the editor.
void follow_windows(editor *editor);
void add_window(editor *editor, const instance *shown);
// Makes the values that nodes have kept a step to undo, unless the user is in the middle of one.
void end_kept_steps(editor *editor);
void list_problems(editor *editor);

// ---- playback.c --------------------------------------------------------------------------------------------

// For a subpatch, these go by its outputs.
bool is_asleep(const instance *instance);
bool is_woken(const instance *instance);
// Commands.
void toggle_wake(editor *editor);
void restart_patch(editor *editor);

// ---- links.c -----------------------------------------------------------------------------------------------

// Whether a pin could be linked to the one that `other` names, going by their types.
bool pin_can_link(editor *editor, pin_ref other, const instance *instance, side side, size_t index);
// The pin of a card that a link from `other` would best go to, or -1. It may be one more than the card yet has.
ptrdiff_t best_pin(editor *editor, pin_ref other, const instance *instance);
// Links, or says why not and changes nothing.
bool link_pins(editor *editor, pin_ref one, const char *node, const char *pin);
bool link_to_node(editor *editor, pin_ref one, const char *node);
bool can_insert(editor *editor, const card *card, const wire *wire);
void insert_into_link(editor *editor, const char *node, const wire *wire);
// Adds a box that holds or shows what is on the pin.
void add_box_for(editor *editor, pin_ref pin, point at);

// ---- arrange.c ----------------------------------------------------------------------------------------------

// False, and nothing changes, if the new id is taken or no id.
bool rename_and_select(editor *editor, const char *name, const char *new_name);

// ---- browser.c ---------------------------------------------------------------------------------------------

// Offers node types: for a new node, which may be linked to `dangling`, or to replace one.
void browse_nodes(editor *editor, point at, pin_ref dangling, const char *replaced);
// Adds a node and selects it; gives its id, valid until the selection changes.
const char *add_node(editor *editor, const char *type, point at);
// The first type that has this flag and, if given, this type of first input. NULL if there is none.
const char *find_type_with(editor *editor, unsigned flag, const char *pin_type);
void drop_file(editor *editor, const char *path, point at);

// ---- value_popups.c ----------------------------------------------------------------------------------------

// Opens what suits the input, at a box on the screen; a toggle or a bang acts at once. SIZE_MAX: all items.
void edit_value(editor *editor, instance *instance, size_t input, size_t item, rect at);
// One number or an array of them, from what was typed; else NULL, and says why unless the text is empty.
cJSON *parse_numbers_or_report(editor *editor, const char *text);
// Asks for a line of text.
void ask_text(editor *editor, rect at, font font, const char *text, unsigned flags,
              void (*done)(struct editor *editor, const char *text));
