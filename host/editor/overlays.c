// What is painted over the canvas: the selection's box, tooltips and notices.
#include "base/array.h"
#include "editor/editor.h"
#include "editor/pins.h"

#include <stdio.h>

enum { TIP_WIDTH = 250, WIDE_TIP = 380, TIP_PADDING = 10, TIP_SLICES = 6, TIP_ROW = 18, QUIET_REACH = 6 };

static size_t tip_rows(weft_spread values, size_t width) {
    return MIN((values.count + width - 1) / width, TIP_SLICES);
}

static void paint_slices(rect *rest, weft_spread values, size_t width) {
    for (size_t row = 0; row < tip_rows(values, width); row++) {
        rect line = cut_top(rest, TIP_ROW);
        char buffer[ITEM_SIZE];
        snprintf(buffer, sizeof buffer, "%zu", row);
        if (values.count > width)
            label(cut_left(&line, 18), FONT_SMALL, ALIGN_LEFT, COLOR_FAINT, buffer);
        if (values.type == &color_type)
            paint_swatch(rect_inset(cut_left(&line, 32), 2, 3), 2, WEFT_AT(weft_color, values, row));
        size_t columns = MIN(width, 4);
        for (size_t i = 0; i < columns; i++)
            label(cut_left(&line, line.width / (float)(columns - i)), FONT_BODY, ALIGN_LEFT, COLOR_TEXT,
                  item_text(values, row * width + i, buffer));
    }
}

// Above an input and below an output, where it hides neither the node nor the pointer.
static rect tip_box(const editor *editor, point anchor, side side, point size) {
    rect box = {anchor.x - 16, side == INPUTS ? anchor.y - size.y - 14 : anchor.y + 22, size.x, size.y};
    if (box.y < editor->canvas.y || rect_bottom(box) > rect_bottom(editor->canvas))
        box = (rect){anchor.x + 24, anchor.y + (side == INPUTS ? 40 : -size.y - 40), size.x, size.y};
    return rect_kept_in(box, rect_inset(editor->window, 4, 4));
}

static void paint_pin_tip(editor *editor, const card *card, side side, size_t place) {
    const card_pin *pin = &card->pins[side][place];
    const instance *instance = card->instance;
    const weft_pin *description =
        pin->type ? pin_at(side == INPUTS ? instance->type->inputs : instance->type->outputs, pin->index)
                  : NULL;
    // While linking, a name is all that is needed, and all that there is room for.
    bool is_brief = editor->gesture.kind == LINKING || !description;
    size_t width = description ? pin_width(description) : 1;
    pin_values known =
        is_brief ? (pin_values){0} : peek_pin(instance, side, pin->index, (excerpt){TIP_SLICES * width});
    weft_spread values = known.head;
    size_t slices = (known.count + width - 1) / width;
    const char *help = is_brief ? "" : description->help;
    char kind[ITEM_SIZE];
    if (is_brief || slices == 1)
        snprintf(kind, sizeof kind, "%.40s", pin->type ? pin->type->name : "missing");
    else
        snprintf(kind, sizeof kind, slices ? "%.40s \u00b7 %zu slices" : "%.40s \u00b7 \u00d8 nil",
                 pin->type->name, slices);

    float inner = fmaxf(label_width(FONT_STRONG, pin->name) + label_width(FONT_SMALL, kind) + 14,
                        is_brief ? 0 : TIP_WIDTH - 2 * TIP_PADDING);
    float help_height = *help ? paragraph((rect){.width = inner}, FONT_SMALL, (weft_color){0}, help).y + 4 : 0;
    point size = {inner + 2 * TIP_PADDING, TIP_ROW * (float)(1 + tip_rows(values, width)) + help_height + 14};
    rect box = tip_box(editor, to_screen(editor, pin_position(card, side, place)), side, size),
         rest = rect_inset(box, TIP_PADDING, 7);
    paint_popup(box);
    rect title = cut_top(&rest, TIP_ROW);
    label(title, FONT_STRONG, ALIGN_LEFT, COLOR_TEXT, pin->name);
    label(title, FONT_SMALL, ALIGN_RIGHT, pin->type ? pin->type->color : COLOR_ERROR, kind);
    paint_slices(&rest, values, width);
    cut_top(&rest, 4);
    paragraph(rest, FONT_SMALL, COLOR_DIM, help);
}

static void paint_message(rect box, weft_color color, const char *text) {
    paint_popup(box);
    paragraph(rect_inset(box, TIP_PADDING + 4, 8), FONT_BODY, color, text);
}

static point message_size(const char *text, float widest) {
    point size = paragraph((rect){.width = widest}, FONT_BODY, (weft_color){0}, text);
    return (point){ceilf(size.x) + 2 * (TIP_PADDING + 4), size.y + 16};
}

static void paint_tips(editor *editor) {
    const gesture *gesture = &editor->gesture;
    hit hover = gesture->kind == IDLE || gesture->kind == LINKING ? hit_test(editor, ui.pointer) : (hit){0};
    const card *adjusted = gesture->kind == ADJUSTING ? board_find(&editor->board, gesture->pin.node) : NULL;
    ptrdiff_t adjusted_pin =
        adjusted && adjusted->look != LOOK_BOX ? card_find_pin(adjusted, INPUTS, gesture->pin.pin) : -1;
    const char *problem = hover.card && gesture->kind == IDLE ? card_problem(hover.card) : NULL;
    if (adjusted && adjusted_pin >= 0) {
        paint_pin_tip(editor, adjusted, INPUTS, adjusted_pin);
    } else if (hover.card && hover.pin && distance_between(ui.pointer, editor->quiet_at) > QUIET_REACH) {
        paint_pin_tip(editor, hover.card, hover.side, hover.pin - hover.card->pins[hover.side]);
    } else if (problem) {
        rect card = box_on_screen(editor, hover.card->box);
        paint_message(tip_box(editor, (point){card.x + 16, rect_bottom(card) - 10}, OUTPUTS,
                              message_size(problem, WIDE_TIP)),
                      COLOR_ERROR, problem);
    }
}

void paint_overlays(editor *editor) {
    rect canvas = editor->canvas;
    if (editor->gesture.kind == SELECTING && editor->gesture.has_moved) {
        rect box = rect_overlap(rect_between(editor->gesture.start, ui.pointer), canvas);
        paint_box(box, 2, faded(COLOR_ACCENT, 0.1F));
        paint_outline(box, 2, 1, faded(COLOR_ACCENT, 0.7F));
    }
    if (!arrlenu(editor->board.cards) && !popup_is_open()) {
        rect line = rect_around(rect_middle(canvas), canvas.width, 26);
        label(line, (font){17, true}, ALIGN_CENTER, COLOR_DIM, "Double-click to add a node");
        line.y += line.height;
        label(line, FONT_BODY, ALIGN_CENTER, COLOR_FAINT, "or drop an image, an effect or a patch here");
    }
    paint_tips(editor);
    if (editor->notice.text) {
        point size = message_size(editor->notice.text, fminf(canvas.width - 80, 620));
        paint_message(
            rect_around((point){rect_middle(canvas).x, rect_bottom(canvas) - 20 - size.y / 2}, size.x, size.y),
            editor->notice.is_error ? COLOR_ERROR : COLOR_TEXT, editor->notice.text);
    }
}
