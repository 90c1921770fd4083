// The bars at the top and the bottom of the window.
#include "base/array.h"
#include "base/path.h"
#include "editor/commands.h"
#include "editor/files.h"

#include <stdio.h>

enum { TOP_HEIGHT = 38, MENU_PADDING = 22, LOGO_WIDTH = 44 };

static const char *open_menu_name;

static rect menu_box(const editor *editor, size_t index) {
    rect box = {editor->window.x + LOGO_WIDTH, editor->window.y + 6, 0, TOP_HEIGHT - 12};
    for (size_t i = 0; i <= index; i++) {
        box.x += box.width;
        box.width = label_width(FONT_BODY, menu_names[i]) + MENU_PADDING;
    }
    return box;
}

static void drop_menu(editor *editor, size_t index) {
    rect box = menu_box(editor, index);
    open_menu(editor, menu_names[index], (point){box.x, rect_bottom(box) + 3});
    open_menu_name = menu_names[index];
}

void follow_menus(editor *editor) {
    if (!popup_is_open() || field_focused())
        open_menu_name = NULL;
    for (size_t i = 0; open_menu_name && menu_names[i] && ui.event.kind == EVENT_MOVE; i++)
        if (rect_has(menu_box(editor, i), ui.pointer) && open_menu_name != menu_names[i])
            drop_menu(editor, i);
}

// The logo: woven threads.
static void paint_logo(point middle) {
    const weft_color weft_colors[] = {texture_type.color, color_type.color, transform_type.color};
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < 9; i++) {
            int row = i / 3, column = i % 3;
            point at = {middle.x + 6 * (float)(column - 1), middle.y + 6 * (float)(row - 1)};
            if (pass == 0 && i % 2)
                paint_line((point){at.x, at.y - 2.5F}, (point){at.x, at.y + 2.5F}, 3, COLOR_FAINT);
            else if (pass == 1 && i % 2 == 0)
                paint_line((point){at.x - 2.5F, at.y}, (point){at.x + 2.5F, at.y}, 3, weft_colors[row]);
        }
    }
}

// The breadcrumbs from the main patch to the one that is shown. Gives the subpatch to go to, if one is clicked.
static const instance *run_breadcrumb(editor *editor, const instance *parent, rect *rest, bool *clicked) {
    const instance *target = parent ? run_breadcrumb(editor, parent->parent, rest, clicked) : NULL;
    const document *document = parent ? parent->inner : project_main(editor->project);
    if (parent)
        paint_chevron(rect_middle(cut_left(rest, 10)), false, COLOR_FAINT);
    char *text = text_format("%s%s", document->path ? path_name(document->path) : "Untitled",
                             is_unsaved(document) ? " \u2022" : "");
    rect box = cut_left(rest, fminf(label_width(FONT_STRONG, text) + 16, rest->width));
    if (parent == editor->board.parent) {
        label(box, FONT_STRONG, ALIGN_CENTER, COLOR_TEXT, text);
    } else if (ui_button(id_of(0, parent ? parent->id : "", 1), box, BUTTON_PLAIN, text)) {
        *clicked = true;
        target = parent;
    }
    free(text);
    return target;
}

void run_top_bar(editor *editor) {
    rect bar = cut_top(&editor->canvas, TOP_HEIGHT);
    paint_box(bar, 0, COLOR_PANEL);
    paint_box((rect){bar.x, rect_bottom(bar) - 1, bar.width, 1}, 0, COLOR_EDGE);
    paint_logo((point){bar.x + LOGO_WIDTH / 2.0F + 2, rect_middle(bar).y});
    rect rest = rect_inset(bar, 8, 6);
    for (size_t i = 0; menu_names[i]; i++) {
        rect box = menu_box(editor, i);
        bool is_open = popup_is_open() && open_menu_name == menu_names[i];
        if (ui_button(id_of(0, "menu", i), box, is_open ? BUTTON_RAISED : BUTTON_PLAIN, menu_names[i]))
            drop_menu(editor, i);
        cut_left(&rest, rect_right(box) - rest.x);
    }
    if (ui_button(id_of(0, "toggle", 0), cut_right(&rest, 80),
                  editor->shows_inspector ? BUTTON_RAISED : BUTTON_PLAIN, "Inspector"))
        defer_command("Inspector");
    cut_right(&rest, 4);
    if (ui_button(id_of(0, "toggle", 1), cut_right(&rest, 60),
                  editor->shows_times ? BUTTON_RAISED : BUTTON_PLAIN, "Times"))
        defer_command("Node Times");
    paint_box(rect_around(rect_middle(cut_left(&rest, 20)), 1, 16), 0, COLOR_OUTLINE);
    bool clicked = false;
    const instance *target = run_breadcrumb(editor, editor->board.parent, &rest, &clicked);
    if (clicked)
        editor_enter(editor, target ? target->id : NULL);
}

static const char *hint_for(editor *editor) {
    const gesture *gesture = &editor->gesture;
    if (editor->hint)
        return editor->hint;
    if (gesture->kind == LINKING)
        return gesture->was_linked ? "Drop on a pin to move the link, or on the canvas to remove it"
                                   : "Go to a pin that lights up, or to the canvas for a new node. "
                                     "Middle-click adds an IOBox; Escape cancels";
    if (gesture->kind != IDLE)
        return gesture->kind == ADJUSTING ? "Shift or Ctrl for finer steps, both for the finest"
               : gesture->inserts_into    ? "Drop to insert the node into this link"
                                          : "";
    hit hover = hit_test(editor, ui.pointer);
    if (hover.pin)
        return hover.side == INPUTS ? "Drag to link. Right-drag or Alt+drag changes the value, double-click "
                                      "types it, Alt+right-click resets it"
                                    : "Drag to link. Right-click to link to many";
    if (hover.card && is_asleep(hover.card->instance))
        return "Asleep: the outputs do not need it now. Select it and press W to wake it";
    if (hover.card && hover.card->look == LOOK_BOX)
        return "Right-drag or Alt+drag changes the value; double-click types it";
    if (hover.card && instance_is_typed(hover.card->instance) && hover.card->look < LOOK_COMMENT)
        return hover.card->instance->type->public.help;
    return hover.wire ? "Click to select the link, then Delete" : editor->is_locked ? "Locked" : "";
}

// A coloured button, taken off the right of the bar.
static void run_pill(rect *bar, const char *text, weft_color color, const char *command) {
    rect box = rect_inset(cut_right(bar, label_width(FONT_SMALL, text) + 26), 3, 4);
    paint_box(box, 9, mixed(COLOR_PANEL, color, ui_hovers(box) ? 0.4F : 0.22F));
    label(box, FONT_SMALL, ALIGN_CENTER, mixed(color, COLOR_WHITE, 0.4F), text);
    if (ui_pointer(id_of(0, command, 0), box) == CLICKED)
        defer_command(command);
}

void run_status_bar(editor *editor, rect bar) {
    paint_box(bar, 0, COLOR_PANEL);
    paint_box((rect){bar.x, bar.y, bar.width, 1}, 0, COLOR_EDGE);
    rect rest = rect_inset(bar, 12, 0);
    char text[48];
    snprintf(text, sizeof text, "%.0f%%", editor->shown->zoom * 100);
    rect zoom = cut_right(&rest, 44);
    label(zoom, FONT_SMALL, ALIGN_RIGHT, ui_hovers(zoom) ? COLOR_TEXT : COLOR_FAINT, text);
    if (ui_pointer(id_of(0, "zoom", 0), zoom) == CLICKED)
        defer_command("Actual Size");
    snprintf(text, sizeof text, "%.0f fps", fmin(editor->frame_rate, 9999));
    label(cut_right(&rest, 60), FONT_SMALL, ALIGN_CENTER, COLOR_FAINT, editor->frame_rate > 0 ? text : "");
    size_t count = arrlenu(editor->problems);
    if (count) {
        snprintf(text, sizeof text, "%zu problem%s", count, count == 1 ? "" : "s");
        run_pill(&rest, text, COLOR_ERROR, "Problems\u2026");
    }
    if (editor->has_woken)
        run_pill(&rest, "Woken nodes have run \u00b7 Restart", COLOR_WOKEN, "Restart");
    if (is_painting())
        label(rest, FONT_SMALL, ALIGN_LEFT, COLOR_DIM, hint_for(editor));
}
