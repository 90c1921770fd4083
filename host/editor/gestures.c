// What the pointer does on the canvas.
#include "base/array.h"
#include "editor/commands.h"
#include "editor/pins.h"

enum {
    LEFT = GLFW_MOUSE_BUTTON_LEFT,
    RIGHT = GLFW_MOUSE_BUTTON_RIGHT,
    MIDDLE = GLFW_MOUSE_BUTTON_MIDDLE,
    NO_BUTTON = -1
};
enum { DRAG_THRESHOLD = 4, SCROLL_STEP = 48, INSERT_REACH = 14, POINTS_IN_COLOR = 250 };
#define ZOOM_STEP 1.15F

static void end_gesture(editor *editor) {
    gesture *gesture = &editor->gesture;
    free(gesture->node);
    arrfree(gesture->moved);
    pin_ref_set(&gesture->pin, NULL, NULL, INPUTS);
    *gesture = (struct gesture){0};
}

static gesture *begin_gesture(editor *editor, gesture_kind kind, const card *card) {
    end_gesture(editor);
    editor->gesture =
        (gesture){kind, ui.event.button, ui.pointer, .node = card ? text_copy(card->instance->name) : NULL};
    return &editor->gesture;
}

void cancel_gesture(editor *editor) {
    gesture *gesture = &editor->gesture;
    if (gesture->kind == IDLE)
        return;
    EACH (moved, gesture->moved) // puts the cards back where the document has them
        board_mark_outdated(&editor->board, &editor->board.cards[moved->card]);
    history_cancel_step(editor->shown->history);
    end_gesture(editor);
}

static point travel(const editor *editor) {
    return (point){(ui.pointer.x - editor->gesture.start.x) / editor->shown->zoom,
                   (ui.pointer.y - editor->gesture.start.y) / editor->shown->zoom};
}

// ---- Values ------------------------------------------------------------------------------------------------

// The unlinked input that a hit is on: a pin, or what a box holds. -1 if there is none.
static ptrdiff_t input_at(hit hit) {
    ptrdiff_t index = hit.pin                                  ? (hit.side == INPUTS ? hit.pin->index : -1)
                      : hit.card && hit.card->look == LOOK_BOX ? BOX_CONTENT
                                                               : -1;
    const graph_input *input = index < 0 ? NULL : instance_input(hit.card->instance, index);
    return input && !input->source && is_shown_by_item(input->value.view.type) ? index : -1;
}

static void open_value(editor *editor, hit hit) {
    rect at = hit.pin ? rect_around(ui.pointer, 60, 24) : box_on_screen(editor, hit.card->box);
    size_t item = hit.pin ? SIZE_MAX : box_item_at(editor, hit.card, ui.pointer);
    at.y = hit.pin ? at.y - 26 : fmaxf(at.y, ui.pointer.y - 14);
    edit_value(editor, hit.card->instance, input_at(hit), item, at);
}

static void begin_adjusting(editor *editor, hit hit) {
    gesture *gesture = begin_gesture(editor, ADJUSTING, hit.card);
    char name[PIN_NAME_SIZE];
    instance *adjusted = hit.card->instance;
    pin_ref_set(&gesture->pin, adjusted->name, pin_name(adjusted->type->inputs, input_at(hit), name), INPUTS);
    gesture->item = hit.pin ? 0 : box_item_at(editor, hit.card, ui.pointer);
    weft_spread values = instance_input(adjusted, input_at(hit))->value.view;
    if (values.count && values.type == &value_type)
        gesture->number = WEFT_AT(double, values, gesture->item);
    if (values.count && values.type == &color_type)
        gesture->color = hsva_of(WEFT_AT(weft_color, values, gesture->item));
}

static weft_color adjusted_color(hsva color, float right, float up) {
    float *changed = ui.modifiers & GLFW_MOD_CONTROL ? &color.saturation
                     : ui.modifiers & GLFW_MOD_SHIFT ? &color.alpha
                                                     : &color.value;
    *changed = fmaxf(0, fminf(*changed + up / POINTS_IN_COLOR, 1));
    color.hue += changed == &color.value ? right / (2 * POINTS_IN_COLOR) : 0;
    return color_of(color);
}

static void adjust_value(editor *editor) {
    const gesture *gesture = &editor->gesture;
    size_t index;
    instance *adjusted = pin_ref_find(editor, gesture->pin, &index);
    const graph_input *input = adjusted ? instance_input(adjusted, index) : NULL;
    float right = ui.pointer.x - gesture->start.x, up = gesture->start.y - ui.pointer.y;
    char hex[ITEM_SIZE];
    // With the left button, Alt only says that it is the value that is meant.
    int modifiers = gesture->button == LEFT ? ui.modifiers & ~GLFW_MOD_ALT : ui.modifiers;
    if (input && input->value.view.type == &value_type)
        write_item(adjusted, index, gesture->item,
                   json_of_number(number_dragged(gesture->number, up + right, number_style_of(style_of(input)),
                                                 modifiers)));
    else if (input && input->value.view.type == &color_type)
        write_item(adjusted, index, gesture->item,
                   cJSON_CreateString(color_hex(adjusted_color(gesture->color, right, up), hex)));
}

// ---- Links -------------------------------------------------------------------------------------------------

// Pulling at a linked input takes the link off it.
static void begin_linking(editor *editor, hit hit) {
    gesture *gesture = begin_gesture(editor, LINKING, hit.card);
    pin_ref_set(&gesture->pin, hit.card->instance->name, hit.pin->name, hit.side);
    gesture->links_many = gesture->button == RIGHT;
}

static void pull_link_off(editor *editor) {
    gesture *gesture = &editor->gesture;
    patch_place place = {PATCH_LINK, gesture->pin.node, gesture->pin.pin};
    char *source = gesture->pin.side == INPUTS
                       ? text_copy(cJSON_GetStringValue(patch_get(editor_patch(editor), place)))
                       : NULL;
    char *dot = source ? strchr(source, '.') : NULL;
    if (dot) {
        *dot = '\0';
        size_t index;
        instance *target = pin_ref_find(editor, gesture->pin, &index);
        if (target && pin_repeats(target->type->inputs, index) > DEFAULT_REPEATS)
            write_repeats(target, target->repeats);
        patch_set(editor_patch(editor), place, NULL);
        pin_ref_set(&gesture->pin, source, dot + 1, OUTPUTS);
        gesture->was_linked = true;
        editor->step = "Move Link";
    }
    free(source);
}

static void drop_link(editor *editor) {
    gesture *gesture = &editor->gesture;
    hit hit = hit_test(editor, ui.pointer);
    bool on_card = hit.card && hit.card->look != LOOK_FRAME,
         on_own = on_card && text_equal(hit.card->instance->name, gesture->pin.node);
    char *node = on_card ? text_copy(hit.card->instance->name) : NULL;
    bool is_linked = true;
    if (on_card && !on_own && hit.pin && hit.side != gesture->pin.side)
        is_linked = link_pins(editor, gesture->pin, node, hit.pin->name);
    else if (on_card && !on_own)
        is_linked = link_to_node(editor, gesture->pin, node);
    else if (!on_card && !gesture->was_linked && !gesture->links_many && rect_has(editor->canvas, ui.pointer))
        browse_nodes(editor, to_patch(editor, ui.pointer), gesture->pin, NULL);
    free(node);
    editor->quiet_at = ui.pointer;
    if (!is_linked && gesture->was_linked)
        cancel_gesture(editor);
    else if (!gesture->links_many || !on_card)
        end_gesture(editor);
    else
        history_end_step(editor->shown->history, "Link");
}

// ---- Cards -------------------------------------------------------------------------------------------------

static void add_moved(editor *editor, const card *card) {
    arrput(editor->gesture.moved,
           ((struct moved_card){card - editor->board.cards, {card->box.x, card->box.y}}));
}

// A frame takes along what lies in it.
static void gather_moved(editor *editor) {
    board *board = &editor->board;
    card **selected = board_selected_cards(board);
    uint32_t *near = NULL;
    EACH (card, selected) {
        add_moved(editor, *card);
        ARRAY_CLEAR(near);
        if ((*card)->look == LOOK_FRAME)
            grid_find(&board->card_grid, (*card)->box, &near);
        EACH (index, near)
            if (!board->cards[*index].selected && rect_encloses((*card)->box, board->cards[*index].box))
                add_moved(editor, &board->cards[*index]);
    }
    arrfree(near);
    arrfree(selected);
}

// The document is edited only when a move ends, so that dragging a thousand nodes costs next to nothing.
static void move_cards(editor *editor) {
    gesture *gesture = &editor->gesture;
    board *board = &editor->board;
    point by = travel(editor);
    if (ui.modifiers & GLFW_MOD_SHIFT)
        by = fabsf(by.x) > fabsf(by.y) ? (point){by.x, 0} : (point){0, by.y};
    EACH (moved, gesture->moved)
        board_move(board, &board->cards[moved->card],
                   (point){roundf(moved->from.x + by.x), roundf(moved->from.y + by.y)});
    const card *single = arrlenu(gesture->moved) == 1 ? &board->cards[gesture->moved->card] : NULL;
    const wire *wire = single ? wire_near(editor, ui.pointer, INSERT_REACH, single) : NULL;
    if (single && !wire)
        wire = wire_near(editor, to_screen(editor, rect_middle(single->box)), INSERT_REACH, single);
    gesture->inserts_into = wire && can_insert(editor, single, wire) ? wire : NULL;
}

static void drop_cards(editor *editor) {
    gesture *gesture = &editor->gesture;
    const wire *wire = gesture->inserts_into;
    editor->step = "Move";
    EACH (moved, gesture->moved) {
        const card *card = &editor->board.cards[moved->card];
        patch_set(editor_patch(editor), (patch_place){PATCH_KEY, card->instance->name, "at"},
                  json_of_point((point){card->box.x, card->box.y}));
    }
    gesture->kind = IDLE; // or the change of shape that linking brings would cancel it
    if (wire)
        insert_into_link(editor, gesture->node, wire);
}

static void press_card(editor *editor, hit hit) {
    board *board = &editor->board;
    bool adds = ui.modifiers & (GLFW_MOD_SHIFT | GLFW_MOD_CONTROL), was_selected = hit.card->selected;
    if (!adds && !was_selected)
        board_select_none(board);
    board_select(board, hit.card->instance->name, !(adds && was_selected));
    if (!hit.card->selected)
        return;
    gesture *gesture = begin_gesture(editor, hit.corner ? RESIZING : MOVING, hit.card);
    gesture->from = (point){hit.card->box.width, hit.card->box.height};
    if (!hit.corner)
        gather_moved(editor);
}

static void click_card(editor *editor, hit hit) {
    ptrdiff_t input = input_at(hit);
    if (!hit.card || (ui.modifiers & (GLFW_MOD_SHIFT | GLFW_MOD_CONTROL)))
        return;
    board_select_none(&editor->board);
    board_select(&editor->board, hit.card->instance->name, true);
    if (input >= 0 && (style_of(instance_input(hit.card->instance, input)).flags & (WEFT_TOGGLE | WEFT_BANG)))
        open_value(editor, hit);
}

static void select_in_box(editor *editor) {
    board *board = &editor->board;
    rect area = rect_between(to_patch(editor, editor->gesture.start), to_patch(editor, ui.pointer));
    uint32_t *near = NULL;
    grid_find(&board->card_grid, area, &near);
    EACH (index, near)
        if (board->cards[*index].look != LOOK_FRAME || rect_encloses(area, board->cards[*index].box))
            board_select(board, board->cards[*index].instance->name, true);
    arrfree(near);
}

// ---- Events ------------------------------------------------------------------------------------------------

static void double_click(editor *editor, hit hit) {
    const card *card = hit.card;
    if (input_at(hit) >= 0)
        open_value(editor, hit);
    else if (!card && !hit.wire)
        browse_nodes(editor, to_patch(editor, ui.pointer), (pin_ref){0}, NULL);
    else if (card && (card->look == LOOK_COMMENT || card->look == LOOK_FRAME))
        edit_value(editor, card->instance, 0, 0, box_on_screen(editor, card->box));
    else if (card && card->instance->inner && !hit.pin)
        editor_enter(editor, card->instance->id);
    else if (card && !hit.pin)
        browse_nodes(editor, (point){card->box.x, card->box.y}, (pin_ref){0}, card->instance->name);
}

static void press_left(editor *editor, hit hit) {
    pin_ref_set(&editor->selected_link, NULL, NULL, INPUTS);
    bool on_value = input_at(hit) >= 0;
    bool is_switch =
        on_value && !hit.pin &&
        (style_of(instance_input(hit.card->instance, BOX_CONTENT)).flags & (WEFT_TOGGLE | WEFT_BANG));
    if (on_value && ((ui.modifiers & GLFW_MOD_ALT) || editor->is_locked)) {
        begin_adjusting(editor, hit);
    } else if (editor->is_locked) {
        begin_gesture(editor, PANNING, NULL)->from = editor->shown->offset;
    } else if (ui.event.clicks == 2 && !is_switch) {
        double_click(editor, hit);
    } else if (hit.pin) {
        begin_linking(editor, hit);
    } else if (hit.card) {
        press_card(editor, hit);
    } else {
        if (!(ui.modifiers & (GLFW_MOD_SHIFT | GLFW_MOD_CONTROL)))
            board_select_none(&editor->board);
        if (hit.wire)
            pin_ref_set(&editor->selected_link, editor->board.cards[hit.wire->cards[INPUTS]].instance->name,
                        wire_pin_name(&editor->board, hit.wire, INPUTS), INPUTS);
        begin_gesture(editor, SELECTING, NULL);
    }
}

static void press(editor *editor) {
    hit hit = hit_test(editor, ui.pointer);
    int button = ui.event.button;
    if (button == LEFT && !editor->is_space_down)
        press_left(editor, hit);
    else if (button == RIGHT && input_at(hit) >= 0)
        begin_adjusting(editor, hit);
    else if (button == RIGHT && hit.pin && !editor->is_locked)
        begin_linking(editor, hit);
    else if (button == RIGHT && ui.event.clicks == 2 && !hit.card && !editor->is_locked)
        run_command(editor, "Add IOBox");
    else if (button <= MIDDLE)
        begin_gesture(editor, PANNING, NULL)->from = editor->shown->offset;
}

// While a link follows the pointer between two clicks.
static void press_with_link(editor *editor) {
    gesture *gesture = &editor->gesture;
    hit hit = hit_test(editor, ui.pointer);
    int button = ui.event.button;
    if (button == MIDDLE || (button == RIGHT && editor->is_space_down)) {
        add_box_for(editor, gesture->pin, to_patch(editor, (point){ui.pointer.x - 11, ui.pointer.y - 11}));
        end_gesture(editor);
    } else if (button == LEFT && ui.event.clicks == 2 && !gesture->has_moved) {
        end_gesture(editor);
        double_click(editor, hit);
    } else if (button == LEFT) {
        drop_link(editor);
    } else {
        cancel_gesture(editor);
    }
}

static void resize_card(editor *editor, point by) {
    const gesture *gesture = &editor->gesture;
    editor->step = "Resize";
    patch_set(editor_patch(editor), (patch_place){PATCH_KEY, gesture->node, "size"},
              json_of_point((point){fmaxf(gesture->from.x + by.x, 22), fmaxf(gesture->from.y + by.y, 22)}));
}

static void drag(editor *editor) {
    gesture *gesture = &editor->gesture;
    if (!gesture->has_moved && distance_between(ui.pointer, gesture->start) < DRAG_THRESHOLD)
        return;
    if (!gesture->has_moved && gesture->kind == LINKING && gesture->button == LEFT)
        pull_link_off(editor);
    gesture->has_moved = true;
    point by = travel(editor);
    if (gesture->kind == PANNING)
        editor->shown->offset = (point){gesture->from.x - by.x, gesture->from.y - by.y};
    else if (gesture->kind == MOVING)
        move_cards(editor);
    else if (gesture->kind == ADJUSTING)
        adjust_value(editor);
    else if (gesture->kind == RESIZING)
        resize_card(editor, by);
}

static void click(editor *editor, gesture_kind kind, int button) {
    hit hit = hit_test(editor, ui.pointer);
    if (kind == MOVING) {
        click_card(editor, hit);
    } else if (kind == ADJUSTING && input_at(hit) >= 0) {
        if (button == RIGHT && (ui.modifiers & GLFW_MOD_ALT))
            write_pin(hit.card->instance, input_at(hit), NULL);
        else
            open_value(editor, hit);
    } else if (kind == PANNING && (button == MIDDLE || (button == RIGHT && editor->is_space_down))) {
        run_command(editor, "Commands\u2026");
    } else if (kind == PANNING && button == RIGHT) {
        open_context_menu(editor, hit);
    }
}

static void release(editor *editor) {
    gesture *gesture = &editor->gesture;
    gesture_kind kind = gesture->kind;
    bool has_moved = gesture->has_moved;
    if (kind == LINKING) {
        gesture->button = NO_BUTTON;
        if (has_moved)
            drop_link(editor);
        return;
    }
    if (has_moved && kind == MOVING)
        drop_cards(editor);
    if (has_moved && kind == SELECTING)
        select_in_box(editor);
    end_gesture(editor);
    if (!has_moved)
        click(editor, kind, ui.event.button);
}

static void scroll(editor *editor) {
    point steps = ui.event.scroll;
    document_state *state = editor->shown;
    if (ui.modifiers & GLFW_MOD_CONTROL) {
        view_zoom(editor, ui.pointer, powf(ZOOM_STEP, steps.y));
        return;
    }
    if (ui.modifiers & (GLFW_MOD_ALT | GLFW_MOD_SHIFT))
        steps = (point){steps.x + steps.y, 0};
    state->offset = (point){state->offset.x - steps.x * SCROLL_STEP / state->zoom,
                            state->offset.y - steps.y * SCROLL_STEP / state->zoom};
    // What is being dragged goes along.
    editor->gesture.start.x += steps.x * SCROLL_STEP;
    editor->gesture.start.y += steps.y * SCROLL_STEP;
}

void run_gestures(editor *editor) {
    const gesture *gesture = &editor->gesture;
    bool is_idle = gesture->kind == IDLE,
         on_canvas = rect_has(editor->canvas, ui.pointer) && editor->shown->zoom > 0;
    if (ui.event.key == GLFW_KEY_SPACE && (ui.event.kind == EVENT_KEY || ui.event.kind == EVENT_KEY_UP))
        editor->is_space_down = ui.event.kind == EVENT_KEY;
    if (on_canvas && ui_take(EVENT_SCROLL))
        scroll(editor);
    else if (is_idle && on_canvas && ui_take(EVENT_PRESS))
        press(editor);
    else if (is_idle && ui_take(EVENT_DROP))
        drop_file(editor, ui.event.path, position_for_new(editor));
    else if (is_idle)
        return;
    else if (ui_take_key(GLFW_KEY_ESCAPE, 0))
        cancel_gesture(editor);
    else if (gesture->kind == LINKING && ui_take(EVENT_PRESS))
        press_with_link(editor);
    else if (ui_take(EVENT_MOVE))
        drag(editor);
    else if (ui.event.button == gesture->button && ui_take(EVENT_RELEASE))
        release(editor);
    ui.event.kind = EVENT_NONE; // no command runs in the middle of a gesture
}
