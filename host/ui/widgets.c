#include "ui/widgets.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DRAG_THRESHOLD = 3, POINTS_IN_RANGE = 200, POINTS_IN_WHOLE_STEP = 8, SCROLL_STEP = 3 * ROW_HEIGHT };

struct ui ui;

widget_id id_of(widget_id parent, const char *name, size_t index) {
    return ((parent + index) * 0x9E3779B97F4A7C15U ^ text_hash(name)) | 1;
}

void ui_begin(event event) {
    if (!(ui.buttons & 1 << GLFW_MOUSE_BUTTON_LEFT))
        ui.held = 0;
    ui.event = event;
    if (event.kind == EVENT_NONE)
        return;
    ui.pointer = event.at;
    ui.modifiers = event.modifiers;
    if (event.kind == EVENT_PRESS)
        ui.buttons |= 1U << event.button;
    if (event.kind == EVENT_RELEASE)
        ui.buttons &= ~(1U << event.button);
}

bool ui_take(event_kind kind) {
    if (ui.event.kind != kind)
        return false;
    ui.event.kind = EVENT_NONE;
    return true;
}

bool ui_take_key(int key, int modifiers) {
    return ui.event.key == key && ui.event.modifiers == modifiers && ui_take(EVENT_KEY);
}

bool ui_hovers(rect box) {
    return rect_has(box, ui.pointer) && rect_has(paint_clip_rect(), ui.pointer);
}

pointer_action ui_pointer(widget_id id, rect box) {
    bool is_left = ui.event.button == GLFW_MOUSE_BUTTON_LEFT;
    if (is_left && ui_hovers(box) && ui_take(EVENT_PRESS)) {
        ui.held = id;
        ui.held_at = ui.pointer;
        ui.has_dragged = false;
        return PRESSED;
    }
    if (ui.held != id)
        return NO_ACTION;
    if (ui_take(EVENT_MOVE)) {
        ui.has_dragged |= distance_between(ui.pointer, ui.held_at) > DRAG_THRESHOLD;
        return DRAGGED;
    }
    if (is_left && ui_take(EVENT_RELEASE))
        return ui_hovers(box) ? CLICKED : DROPPED;
    return NO_ACTION;
}

static bool is_highlighted(widget_id id, rect box) {
    return ui.buttons ? ui.held == id : ui_hovers(box);
}

bool ui_button(widget_id id, rect box, button_look look, const char *text) {
    bool highlighted = is_highlighted(id, box);
    weft_color ink = COLOR_TEXT;
    if (look == BUTTON_MAIN) {
        paint_box(box, CORNER, mixed(COLOR_ACCENT, COLOR_WHITE, highlighted ? 0.2F : 0));
        ink = COLOR_CANVAS;
    } else if (look == BUTTON_RAISED) {
        paint_box(box, CORNER, mixed(COLOR_RAISED, COLOR_OUTLINE, highlighted ? 1 : 0.4F));
    } else if (highlighted) {
        paint_box(box, CORNER, mixed(COLOR_RAISED, COLOR_OUTLINE, 0.2F));
    } else {
        ink = COLOR_DIM;
    }
    label(box, look == BUTTON_MAIN ? FONT_STRONG : FONT_BODY, ALIGN_CENTER, ink, text);
    return ui_pointer(id, box) == CLICKED;
}

bool ui_toggle(widget_id id, rect box, bool *on) {
    rect track = {box.x, rect_middle(box).y - 8, 30, 16};
    weft_color off_color = is_highlighted(id, box) ? COLOR_OUTLINE : COLOR_HOVER;
    paint_box(track, 8, *on ? COLOR_ACCENT : off_color);
    paint_disc((point){track.x + (*on ? 22 : 8), rect_middle(track).y}, 5.5F, *on ? COLOR_CANVAS : COLOR_DIM);
    bool flips = ui_pointer(id, box) == CLICKED;
    *on ^= flips;
    return flips;
}

void paint_chevron(point middle, bool open, weft_color color) {
    point tip = open ? (point){middle.x, middle.y + 2} : (point){middle.x + 2, middle.y};
    for (int side = -1; side <= 1; side += 2)
        paint_line(tip,
                   open ? (point){tip.x + 3.5F * (float)side, tip.y - 3.5F}
                        : (point){tip.x - 3.5F, tip.y + 3.5F * (float)side},
                   1.4F, color);
}

bool ui_dropdown(widget_id id, rect box, const char *text) {
    paint_box(box, CORNER, is_highlighted(id, box) ? COLOR_HOVER : COLOR_RAISED);
    rect inner = rect_inset(box, 7, 0);
    paint_chevron(rect_middle(cut_right(&inner, 10)), true, COLOR_DIM);
    label(inner, FONT_BODY, ALIGN_LEFT, COLOR_TEXT, text);
    return ui_pointer(id, box) == CLICKED;
}

void paint_popup(rect box) {
    paint_shadow((rect){box.x, box.y + 5, box.width, box.height}, 8, 16, faded(COLOR_BLACK, 0.7F));
    paint_box(box, 8, COLOR_OUTLINE);
    paint_box(rect_inset(box, 1, 1), 7, COLOR_POPUP);
}

double number_dragged(double start, float points, number_style style, int modifiers) {
    bool has_range = style.minimum < style.maximum;
    int finer = !!(modifiers & GLFW_MOD_SHIFT) + !!(modifiers & GLFW_MOD_CONTROL);
    double step = 0.01;
    if (style.whole)
        step = 1.0 / POINTS_IN_WHOLE_STEP;
    else if (has_range)
        step = (style.maximum - style.minimum) / POINTS_IN_RANGE;
    step *= pow(10, modifiers & GLFW_MOD_ALT ? finer : -finer);
    // Rounds to the last digit that a drag of one point changes, so that the patch is not filled with noise.
    double digits = style.whole ? 1 : pow(10, fmax(-floor(log10(step) + 1e-9), 0));
    double number = round(((isfinite(start) ? start : 0) + points * step) * digits) / digits + 0.0;
    return has_range ? fmax(fmin(style.minimum, start), fmin(number, fmax(style.maximum, start))) : number;
}

const char *number_format_short(double number, char *text) {
    double size = fabs(number);
    if (size != 0 && !(size >= 1e-4 && size < 1e12)) {
        snprintf(text, NUMBER_SIZE, "%.4g", number);
        return text;
    }
    char *end = text + snprintf(text, NUMBER_SIZE, size < 1000 ? "%.4f" : "%.2f", number + 0.0);
    while (end[-1] == '0')
        end--;
    if (end[-1] == '.')
        end--;
    *end = '\0';
    return text;
}

static number_outcome type_number(widget_id id, rect box, double *number) {
    if (ui_field(id, box, FONT_BODY, "", 0) != FIELD_DONE)
        return SAME_NUMBER;
    char *typed = text_copy(field_text());
    for (char *comma = typed; (comma = strchr(comma, ','));)
        *comma = '.';
    for (size_t length = strlen(typed); length > 0 && typed[length - 1] == ' ';)
        typed[--length] = '\0';
    double parsed;
    bool is_number = number_parse(typed, &parsed);
    if (is_number)
        *number = parsed;
    free(typed);
    return is_number ? NEW_NUMBER : OTHER_TEXT;
}

number_outcome ui_number(widget_id id, rect box, double *number, number_style style) {
    if (field_focused() == id)
        return type_number(id, box, number);
    char text[NUMBER_SIZE];
    paint_box(box, CORNER, is_highlighted(id, box) ? COLOR_HOVER : COLOR_RAISED);
    if (style.minimum < style.maximum) {
        rect filled = box;
        filled.width *= (float)fmax(0, fmin((*number - style.minimum) / (style.maximum - style.minimum), 1));
        rect outer_clip = paint_clip(filled);
        paint_box(box, CORNER, faded(COLOR_ACCENT, 0.32F));
        paint_unclip(outer_clip);
    }
    label(rect_inset(box, 7, 0), FONT_BODY, ALIGN_LEFT, COLOR_TEXT, number_format_short(*number, text));

    static double start;
    pointer_action pointer_action = ui_pointer(id, box);
    if (pointer_action == PRESSED)
        start = *number;
    else if (pointer_action == CLICKED && !ui.has_dragged)
        field_focus(id, number_format(*number, text), true);
    if (pointer_action != DRAGGED || !ui.has_dragged)
        return SAME_NUMBER;
    *number = number_dragged(start, ui.pointer.x - ui.held_at.x, style, ui.modifiers);
    return NEW_NUMBER;
}

void ui_scroll(widget_id id, rect box, double content_height, double *offset) {
    double hidden = fmax(content_height - box.height, 0);
    if (hidden > 0 && ui_hovers(box) && ui_take(EVENT_SCROLL))
        *offset -= ui.event.scroll.y * SCROLL_STEP;
    rect track = rect_inset(cut_right(&box, 10), 0, 2);
    float length = fmaxf(track.height * (float)(box.height / fmax(content_height, 1)), 24),
          travel = track.height - length;
    pointer_action pointer_action = hidden > 0 && travel > 0 ? ui_pointer(id, track) : NO_ACTION;
    if (pointer_action == PRESSED || pointer_action == DRAGGED)
        *offset = (ui.pointer.y - track.y - length / 2) / travel * hidden;
    *offset = fmax(0, fmin(*offset, hidden));
    if (hidden > 0)
        paint_box((rect){track.x + 3, track.y + (float)(*offset / hidden) * travel, 4, length}, 2,
                  is_highlighted(id, track) ? COLOR_DIM : COLOR_OUTLINE);
}
