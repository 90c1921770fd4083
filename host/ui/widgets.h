// Immediate-mode widgets. The interface's code runs once for each event, and once more to paint; a widget that
// acts on the event consumes it.
#pragma once

#include "ui/event.h"
#include "ui/label.h"

#include <stdint.h>

// Tells a widget from all others, from one pass to the next; never 0.
typedef uint64_t widget_id;
widget_id id_of(widget_id parent, const char *name, size_t index);

enum { ROW_HEIGHT = 26, CORNER = 5 };

extern struct ui {
    event event;
    point pointer; // nowhere while the widgets being run lie under a popup
    int modifiers;
    unsigned buttons; // a bit for each that is down
    widget_id held;   // by the left button
    point held_at;
    bool has_dragged;
} ui;

// Starts a pass. With EVENT_NONE, the pointer and the modifiers stay as they were.
void ui_begin(event event);
// Whether the event is of this kind; if so, it is used up.
bool ui_take(event_kind kind);
bool ui_take_key(int key, int modifiers);
bool ui_hovers(rect box);

typedef enum pointer_action { NO_ACTION, PRESSED, DRAGGED, CLICKED, DROPPED } pointer_action;
// What the left button does to an area in this pass.
pointer_action ui_pointer(widget_id id, rect box);

typedef enum button_look { BUTTON_PLAIN, BUTTON_RAISED, BUTTON_MAIN } button_look;
bool ui_button(widget_id id, rect box, button_look look, const char *text);
// A switch at the left of the box.
bool ui_toggle(widget_id id, rect box, bool *on);
// Looks like a list that drops down; true when it is clicked.
bool ui_dropdown(widget_id id, rect box, const char *text);
void paint_chevron(point middle, bool open, weft_color color);
void paint_popup(rect box);

typedef struct number_style {
    double minimum, maximum; // equal: no range
    bool whole;
} number_style;

// The number after dragging it by some points. Shift and Ctrl each make the steps ten times finer, or with Alt
// ten times coarser.
double number_dragged(double start, float points, number_style style, int modifiers);
// Short, for showing; `text` has room for NUMBER_SIZE bytes.
const char *number_format_short(double number, char *text);
// Drag to change it, click to type it. After OTHER_TEXT, field_text has what was typed in place of a number.
typedef enum number_outcome { SAME_NUMBER, NEW_NUMBER, OTHER_TEXT } number_outcome;
number_outcome ui_number(widget_id id, rect box, double *number, number_style style);

// Scrolls with the wheel and by a bar at the right of the box. Call it after what lies in the box.
void ui_scroll(widget_id id, rect box, double content_height, double *offset);

// ---- field.c -----------------------------------------------------------------------------------------------

enum field_flags { FIELD_BARE = 1 << 0, FIELD_MULTILINE = 1 << 1, FIELD_KEEPS_FOCUS = 1 << 2 };
typedef enum field_state { FIELD_IDLE, FIELD_CHANGED, FIELD_DONE, FIELD_CANCELLED } field_state;

// Shows a text, and edits a copy once it is clicked or given the keyboard. FIELD_BARE paints no ground;
// FIELD_MULTILINE takes Shift+Enter; FIELD_KEEPS_FOCUS leaves Enter, Escape and the arrows up and down to
// others.
field_state ui_field(widget_id id, rect box, font font, const char *shown, unsigned flags);
// Gives a field the keyboard, with all of the text selected or the cursor at its end. An id of 0 takes it away.
void field_focus(widget_id id, const char *initial, bool select);
widget_id field_focused(void);
// Whether a press here would take the keyboard from a field.
bool field_loses_focus(point at);
// What is being edited, or was last; good until the next pass.
const char *field_text(void);

// ---- picker.c ----------------------------------------------------------------------------------------------

typedef struct hsva {
    float hue, saturation, value, alpha;
} hsva;

hsva hsva_of(weft_color color);
weft_color color_of(hsva color);
// Gives "#rrggbb", with the alpha unless it is opaque.
const char *color_hex(weft_color color, char text[10]);
bool ui_color_picker(widget_id id, rect box, hsva *color);
