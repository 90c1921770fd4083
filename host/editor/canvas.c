// Painting the patch.
#include "base/array.h"
#include "editor/editor.h"
#include "editor/pins.h"

#include <stdio.h>

enum { GRID_STEP = 40, CARD_CORNER = 6, MAX_SEGMENTS = 32, LABEL_REACH = 200 };
#define SLEEPING_OPACITY 0.4F

typedef struct painter {
    editor *editor;
    float zoom;
    float text_opacity; // text fades out when zoomed far away
    hit hover;
} painter;

static font zoomed(const painter *painter, font font) {
    font.size *= painter->zoom;
    return font;
}

const char *card_problem(const card *card) {
    const instance *instance = card->instance;
    const problem *listed = instance->own_problems ? instance->own_problems : instance->link_problems;
    listed = listed ? listed : status_of(instance)->failure;
    if (!listed)
        return card->has_problem_inside ? "A node inside has a problem." : NULL;
    // On the node itself, the id at the start of the message is left out.
    const char *message = listed->message;
    size_t length = text_starts_with(message, instance->id) ? strlen(instance->id) : 0;
    return message + (!length                                    ? 0
                      : text_starts_with(message + length, ": ") ? length + 2
                      : text_starts_with(message + length, ".")  ? length + 1
                                                                 : 0);
}

static void paint_grid(const painter *painter) {
    const editor *editor = painter->editor;
    float step = GRID_STEP;
    while (step * painter->zoom < 28)
        step *= 2;
    rect area = visible_area(editor);
    point first = to_screen(editor, (point){ceilf(area.x / step) * step, ceilf(area.y / step) * step});
    int columns = (int)(area.width / step) + 1, rows = (int)(area.height / step) + 1;
    for (int row = 0; row < rows && is_painting(); row++)
        for (int column = 0; column < columns; column++)
            paint_box((rect){first.x + (float)column * step * painter->zoom,
                             first.y + (float)row * step * painter->zoom, 1.5F, 1.5F},
                      0, COLOR_GRID);
}

// ---- Wires -------------------------------------------------------------------------------------------------

static weft_color color_of_type(const weft_pin_type *type) {
    return !type ? COLOR_ERROR : type->color.a > 0 ? type->color : COLOR_DIM;
}

// The segments overlap where they meet, so the colour has to be opaque.
static void paint_curve(const painter *painter, point output, point input, float width, weft_color color) {
    float across = fabsf(input.x - output.x) * painter->zoom;
    int segments =
        across < 1 && input.y > output.y
            ? 1
            : (int)fminf(3 + 1.3F * sqrtf(across + fmaxf(output.y - input.y, 0) * painter->zoom), MAX_SEGMENTS);
    point from = to_screen(painter->editor, output);
    for (int i = 1; i <= segments; i++) {
        // Shorter towards the ends, where it bends.
        float fraction = (1 - cosf((float)M_PI * (float)i / (float)segments)) / 2;
        point to =
            to_screen(painter->editor, curve_at(output, input, (fraction + (float)i / (float)segments) / 2));
        paint_line(from, to, fmaxf(width * fminf(painter->zoom, 1.5F), 1), color);
        from = to;
    }
}

static bool carries_spread(const graph_input *input) {
    const graph_node *source = input->source->node;
    const uint8_t *counts = status_of(source->owner)->rough_counts;
    size_t output = input->source - source->outputs;
    return output < arrlenu(counts) && counts[output] > pin_width(input->pin);
}

static void paint_wire(const painter *painter, const wire *wire) {
    const editor *editor = painter->editor;
    const card *from = &editor->board.cards[wire->cards[OUTPUTS]],
               *to = &editor->board.cards[wire->cards[INPUTS]];
    const card_pin *source = &from->pins[OUTPUTS][wire->pins[OUTPUTS]],
                   *target = &to->pins[INPUTS][wire->pins[INPUTS]];
    const graph_input *live = target->index < 0 ? NULL : instance_input(to->instance, target->index);
    bool is_selected = text_equal(editor->selected_link.node, to->instance->name) &&
                       text_equal(editor->selected_link.pin, target->name);
    bool stands_out = is_selected || wire == painter->hover.wire || wire == editor->gesture.inserts_into;
    weft_color color = color_of_type(live && live->source ? source->type : NULL);
    color = stands_out ? mixed(color, COLOR_WHITE, is_selected ? 0.7F : 0.3F)
                       : mixed(COLOR_CANVAS, color, from->selected || to->selected ? 1 : 0.68F);
    if (!stands_out && (is_asleep(from->instance) || is_asleep(to->instance)))
        color = mixed(COLOR_CANVAS, color, SLEEPING_OPACITY);
    point output, input;
    wire_ends(&editor->board, wire, &output, &input);
    // A spread of many slices is a thicker line.
    bool is_spread = live && live->source && carries_spread(live);
    paint_curve(painter, output, input, (is_spread ? 2.8F : 1.5F) + (stands_out ? 1.0F : 0), color);
}

static void paint_dangling_link(const painter *painter) {
    editor *editor = painter->editor;
    pin_ref end = editor->gesture.pin;
    const card *card = editor->gesture.kind == LINKING ? board_find(&editor->board, end.node) : NULL;
    ptrdiff_t pin = card ? card_find_pin(card, end.side, end.pin) : -1;
    if (pin < 0)
        return;
    const hit *hover = &painter->hover;
    point fixed = pin_position(card, end.side, pin), loose = to_patch(editor, ui.pointer);
    ptrdiff_t best =
        hover->card && !hover->pin && hover->card != card ? best_pin(editor, end, hover->card->instance) : -1;
    for (size_t i = 0; hover->card && i < arrlenu(hover->card->pins[!end.side]); i++) {
        const card_pin *candidate = &hover->card->pins[!end.side][i];
        if (candidate == hover->pin || (best >= 0 && candidate->index == best))
            loose = pin_position(hover->card, !end.side, i);
    }
    paint_curve(painter, end.side == OUTPUTS ? fixed : loose, end.side == OUTPUTS ? loose : fixed, 2,
                color_of_type(card->pins[end.side][pin].type));
}

// ---- Cards -------------------------------------------------------------------------------------------------

static void paint_pin(const painter *painter, const card *card, side side, size_t index) {
    editor *editor = painter->editor;
    const card_pin *pin = &card->pins[side][index];
    const graph_input *input =
        side == INPUTS && pin->index >= 0 ? instance_input(card->instance, pin->index) : NULL;
    bool is_idle = input && !input->source && !is_pin_set(card->instance, pin->index);
    weft_color color = mixed(COLOR_RAISED, color_of_type(pin->type), is_idle ? 0.5F : 1);
    float growth = pin == painter->hover.pin ? 1.5F : 0;
    point middle = to_screen(editor, pin_position(card, side, index));
    if (editor->gesture.kind == LINKING) {
        bool fits =
            pin->index >= 0 && pin_can_link(editor, editor->gesture.pin, card->instance, side, pin->index);
        color = mixed(COLOR_CANVAS, color_of_type(pin->type), fits ? 1 : 0.25F);
        growth += fits ? 1 : 0;
        if (fits)
            paint_shadow(rect_around(middle, 16 * painter->zoom, 14 * painter->zoom), 8, 5 * painter->zoom,
                         faded(color, 0.55F));
    }
    paint_box(rect_around(middle, (PIN_WIDTH - 1 + growth) * painter->zoom, (5 + 2 * growth) * painter->zoom),
              2 * painter->zoom, color);
}

static void paint_thumbnail(const painter *painter, const card *card, rect box) {
    paint_box(box, 3 * painter->zoom, COLOR_FIELD);
    if (box.width < 24) // not worth running the nodes for
        return;
    paint_texture(box, 3 * painter->zoom, peek_picture(instance_picture(card->instance)));
}

static void paint_item(const painter *painter, rect cell, weft_spread values, size_t index, unsigned flags) {
    float zoom = painter->zoom;
    char buffer[ITEM_SIZE];
    if (values.type == &color_type) {
        paint_swatch(rect_inset(cell, 3 * zoom, 2 * zoom), 2 * zoom, WEFT_AT(weft_color, values, index));
    } else if (flags & (WEFT_TOGGLE | WEFT_BANG)) {
        float side = fminf(cell.width, cell.height) - 8 * zoom;
        paint_box(rect_around(rect_middle(cell), side, side), flags & WEFT_BANG ? side : 2 * zoom,
                  weft_is_on(WEFT_AT(double, values, index)) ? COLOR_ACCENT : COLOR_HOVER);
    } else if (painter->text_opacity > 0) {
        label(rect_inset(cell, 7 * zoom, 0), zoomed(painter, FONT_BOX),
              values.type == &value_type ? ALIGN_RIGHT : ALIGN_LEFT, faded(COLOR_TEXT, painter->text_opacity),
              item_text(values, index, buffer));
    }
}

static void paint_box_content(const painter *painter, const card *card, rect box) {
    graph_input *content = instance_input(card->instance, BOX_CONTENT);
    const weft_pin_type *type = content->value.view.type;
    bool is_text =
        type != &color_type && type != &texture_type && !(style_of(content).flags & (WEFT_TOGGLE | WEFT_BANG));
    if (is_text && painter->text_opacity <= 0)
        return;
    pin_values known = peek_input(content, (excerpt){(size_t)(card->box.height / BOX_ROW)});
    weft_spread values = known.head;
    float zoom = painter->zoom;
    char buffer[ITEM_SIZE];
    size_t rows = is_shown_by_item(values.type) ? MIN(values.count, (size_t)(card->box.height / BOX_ROW)) : 0;
    rect rest = rect_inset(box, 0, zoom);
    for (size_t i = 0; i < rows; i++)
        paint_item(painter, cut_top(&rest, (box.height - 2 * zoom) / (float)rows), values, i,
                   style_of(content).flags);
    if (values.type == &texture_type)
        paint_thumbnail(painter, card, rect_inset(box, 4 * zoom, 4 * zoom));
    else if (rows == 0)
        label(box, zoomed(painter, FONT_BOX), ALIGN_CENTER, faded(COLOR_DIM, painter->text_opacity),
              spread_summary(known, buffer));

    rect beside = {rect_right(box) + 6 * zoom, box.y, LABEL_REACH * zoom, (BOX_ROW + 2) * zoom};
    bool is_pin = *first_string(card->instance, BOX_NAME);
    label(beside, zoomed(painter, (font){11.5F, is_pin}), ALIGN_LEFT,
          faded(is_pin ? COLOR_TEXT : COLOR_DIM, painter->text_opacity), card->detail);
    if (rows > 0 && rows < known.count) {
        snprintf(buffer, sizeof buffer, "of %zu", known.count);
        beside.y = rect_bottom(box) - beside.height;
        label(beside, zoomed(painter, FONT_CARD_DETAIL), ALIGN_LEFT,
              faded(COLOR_FAINT, rows > 1 || !*card->detail ? painter->text_opacity : 0), buffer);
    }
}

static void paint_title(const painter *painter, const card *card, rect box) {
    float zoom = painter->zoom;
    rect title = rect_inset(cut_top(&box, CARD_HEIGHT * zoom), CARD_PADDING * zoom, 0);
    if (painter->text_opacity > 0) {
        label_run(&title, zoomed(painter, FONT_CARD), faded(COLOR_TEXT, painter->text_opacity), card->title);
        label(title, zoomed(painter, FONT_CARD_DETAIL), ALIGN_LEFT, faded(COLOR_DIM, painter->text_opacity),
              card->detail);
    }
    if (card->look == LOOK_PICTURE)
        paint_thumbnail(painter, card,
                        (rect){box.x + 4 * zoom, box.y, box.width - 8 * zoom, box.height - 6 * zoom});
}

// How far a line of text may run before it meets a card.
static float room_beside(board *board, rect line) {
    static uint32_t *near;
    grid_find(&board->card_grid, line, &near);
    EACH (index, near) {
        const card *other = &board->cards[*index];
        if (other->look != LOOK_FRAME && rects_intersect(other->box, line))
            line.width = fmaxf(other->box.x - line.x - 4, 0);
    }
    return line.width;
}

static void paint_notes(const painter *painter, const card *card, rect box) {
    float zoom = painter->zoom;
    rect beside = {rect_right(box) + 7 * zoom, box.y + (card->look == LOOK_BOX ? BOX_ROW * zoom : 0),
                   2 * LABEL_REACH * zoom, 15 * zoom};
    font small = zoomed(painter, FONT_CARD_DETAIL);
    const char *problem = card_problem(card);
    char times[64];
    if (problem || is_woken(card->instance)) {
        point start = to_patch(painter->editor, (point){beside.x, beside.y});
        beside.height = CARD_HEIGHT * zoom;
        beside.width =
            zoom * room_beside(&painter->editor->board, (rect){start.x, start.y, 2 * LABEL_REACH, CARD_HEIGHT});
        label(beside, small, ALIGN_LEFT, faded(problem ? COLOR_ERROR : COLOR_WOKEN, painter->text_opacity),
              problem ? problem : "kept awake");
    } else if (painter->editor->shows_times && card->cpu_ms + card->gpu_ms >= 0.0005F) {
        weft_color heat = faded(mixed(COLOR_DIM, HEX(0xffb454), fminf(card->cpu_ms + card->gpu_ms, 1)),
                                painter->text_opacity);
        snprintf(times, sizeof times, "CPU %.3f ms", card->cpu_ms);
        label(beside, small, ALIGN_LEFT, heat, times);
        beside.y += beside.height;
        snprintf(times, sizeof times, "GPU %.3f ms", card->gpu_ms);
        label(beside, small, ALIGN_LEFT, heat, card->gpu_ms > 0 ? times : "");
    }
}

static void paint_selection(const painter *painter, const card *card, rect box, float corner) {
    if (!card->selected)
        return;
    paint_outline(rect_inset(box, -1, -1), corner + 1, 1.6F, COLOR_ACCENT);
    if (card->look != LOOK_NODE && painter->text_opacity > 0)
        paint_box(rect_around((point){rect_right(box), rect_bottom(box)}, 7, 7), 2, COLOR_ACCENT);
}

static void paint_frame(const painter *painter, const card *card) {
    rect box = box_on_screen(painter->editor, card->box);
    weft_spread colors = peek_pin(card->instance, INPUTS, 1, (excerpt){0}).head;
    weft_color tint = colors.type == &color_type && colors.count ? WEFT_AT(weft_color, colors, 0) : COLOR_DIM;
    float corner = 9 * painter->zoom;
    paint_box(box, corner, faded(tint, 0.1F));
    paint_selection(painter, card, box, corner);
    // Titles stay legible further away than nodes do, as the user finds their way by them; they grow upwards.
    font font = {13 * fmaxf(painter->zoom, fminf(0.85F, 3 * painter->zoom)), true};
    rect title = cut_top(&box, FRAME_TITLE * painter->zoom);
    label(rect_inset(cut_bottom(&title, font.size * FRAME_TITLE / 13), 12 * painter->zoom, 0), font, ALIGN_LEFT,
          mixed(tint, COLOR_WHITE, 0.45F), card_text(card));
}

static void paint_card(const painter *painter, const card *card) {
    float zoom = painter->zoom, corner = (card->look == LOOK_BOX ? 4 : CARD_CORNER) * zoom;
    rect box = box_on_screen(painter->editor, card->box);
    if (card->look == LOOK_COMMENT) {
        font font = zoomed(painter, comment_font(card));
        float text_opacity = fmaxf(0, fminf((font.size - 4) / 2, 1));
        paragraph(rect_inset(box, 4 * zoom, 2 * zoom), font,
                  faded(font.strong ? COLOR_TEXT : COLOR_DIM, text_opacity), card_text(card));
        paint_selection(painter, card, box, corner);
        return;
    }
    bool is_red = card_problem(card), is_lit = card == painter->hover.card && !painter->hover.pin;
    weft_color fill = is_red                   ? COLOR_ERROR_FILL
                      : card->look == LOOK_BOX ? COLOR_FIELD
                      : card->instance->inner  ? HEX(0x27364a)
                                               : COLOR_RAISED;
    weft_color rim = is_red ? COLOR_ERROR : mixed(COLOR_OUTLINE, COLOR_DIM, is_lit ? 0.5F : 0);
    if (is_woken(card->instance) && !is_red) {
        fill = mixed(fill, COLOR_WOKEN, 0.25F);
        rim = COLOR_WOKEN;
    }
    paint_box(box, corner, card->selected && painter->text_opacity <= 0 ? COLOR_ACCENT : rim);
    if (zoom > 0.2F)
        paint_box(rect_inset(box, 1, 1), corner - 1, fill);
    paint_selection(painter, card, box, corner);
    (card->look == LOOK_BOX ? paint_box_content : paint_title)(painter, card, box);
    if (painter->text_opacity <= 0)
        return;
    for (side side = INPUTS; side <= OUTPUTS; side++)
        for (size_t i = 0; i < arrlenu(card->pins[side]); i++)
            paint_pin(painter, card, side, i);
    paint_notes(painter, card, box);
}

// Thumbnails are drawn on top of their layer, so what has to cover them needs a layer of its own.
static void paint_over_pictures(const painter *painter, const uint32_t *cards) {
    const editor *editor = painter->editor;
    bool has_layer = editor->gesture.kind == LINKING;
    if (has_layer)
        paint_layer();
    EACH (index, cards) {
        const card *card = &editor->board.cards[*index];
        if (!is_asleep(card->instance))
            continue;
        if (!has_layer)
            paint_layer();
        has_layer = true;
        rect box = box_on_screen(editor, card->box);
        // The overlay covers the pins too, but leaves the outline of a selected node bright.
        rect overlay = card->selected ? rect_inset(box, 0.6F, 0.6F) : rect_inset(box, 0, -3 * painter->zoom);
        paint_box(overlay, CARD_CORNER * painter->zoom, faded(COLOR_CANVAS, 1 - SLEEPING_OPACITY));
    }
    paint_dangling_link(painter);
}

void paint_canvas(editor *editor) {
    static uint32_t *cards; // kept, like `wires`, so that a steady frame allocates nothing
    static const wire **wires;
    board *board = &editor->board;
    float zoom = editor->shown->zoom;
    bool hovers = editor->gesture.kind == IDLE || editor->gesture.kind == LINKING;
    painter painter = {editor, zoom, fmaxf(0, fminf((zoom - 0.3F) / 0.15F, 1)),
                       hovers ? hit_test(editor, ui.pointer) : (hit){0}};
    rect area = visible_area(editor), previous = paint_clip(editor->canvas);
    grid_find(&board->card_grid,
              (rect){area.x - 2 * LABEL_REACH, area.y - 8, area.width + 2 * LABEL_REACH, area.height + 16},
              &cards);

    // What a box or a picture shows decides its size.
    for (size_t i = 0; i < arrlenu(cards) && painter.text_opacity > 0 && editor->gesture.kind != RESIZING; i++)
        if (board->cards[cards[i]].look == LOOK_BOX || board->cards[cards[i]].look == LOOK_PICTURE)
            board_measure(board, &board->cards[cards[i]]);

    paint_grid(&painter);
    EACH (index, cards)
        if (board->cards[*index].look == LOOK_FRAME)
            paint_frame(&painter, &board->cards[*index]);
    board_find_wires(board, area, &wires);
    EACH (wire, wires)
        paint_wire(&painter, *wire);
    EACH (index, cards)
        if (board->cards[*index].look != LOOK_FRAME)
            paint_card(&painter, &board->cards[*index]);
    paint_over_pictures(&painter, cards);
    paint_unclip(previous);
}
