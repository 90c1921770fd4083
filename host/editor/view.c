// Where the patch is on the screen, and what is under the pointer.
#include "base/array.h"
#include "editor/editor.h"
#include "editor/pins.h"

#define MIN_ZOOM 0.02F
#define MAX_ZOOM 4.0F
// Below this, pins are too small to aim at.
#define PIN_ZOOM 0.35F
enum { FIT_MARGIN = 48, PIN_REACH = 8, WIRE_REACH = 5, CORNER_REACH = 9, WIRE_SAMPLES = 24 };

point to_screen(const editor *editor, point in_patch) {
    const document_state *state = editor->shown;
    return (point){editor->canvas.x + (in_patch.x - state->offset.x) * state->zoom,
                   editor->canvas.y + (in_patch.y - state->offset.y) * state->zoom};
}

point to_patch(const editor *editor, point on_screen) {
    const document_state *state = editor->shown;
    float zoom = state->zoom > 0 ? state->zoom : 1;
    return (point){state->offset.x + (on_screen.x - editor->canvas.x) / zoom,
                   state->offset.y + (on_screen.y - editor->canvas.y) / zoom};
}

rect box_on_screen(const editor *editor, rect in_patch) {
    point corner = to_screen(editor, (point){in_patch.x, in_patch.y});
    return (rect){corner.x, corner.y, in_patch.width * editor->shown->zoom,
                  in_patch.height * editor->shown->zoom};
}

rect visible_area(const editor *editor) {
    rect canvas = editor->canvas;
    return rect_between(to_patch(editor, (point){canvas.x, canvas.y}),
                        to_patch(editor, (point){rect_right(canvas), rect_bottom(canvas)}));
}

static void put_at(editor *editor, point in_patch, point on_screen, float zoom) {
    document_state *state = editor->shown;
    state->zoom = fabsf(zoom - 1) < 0.02F ? 1 : fmaxf(MIN_ZOOM, fminf(zoom, MAX_ZOOM));
    state->offset = (point){in_patch.x - roundf(on_screen.x - editor->canvas.x) / state->zoom,
                            in_patch.y - roundf(on_screen.y - editor->canvas.y) / state->zoom};
}

void view_zoom(editor *editor, point about, float factor) {
    put_at(editor, to_patch(editor, about), about, editor->shown->zoom * factor);
}

void view_fit(editor *editor, rect area) {
    rect room = rect_inset(editor->canvas, FIT_MARGIN, FIT_MARGIN / 2.0F);
    point middle = rect_middle(area);
    if (area.width > 0)
        put_at(editor, (point){roundf(middle.x), roundf(middle.y)}, rect_middle(room),
               fminf(fminf(room.width / area.width, room.height / area.height), 1));
    else
        put_at(editor, (point){0, 0}, (point){editor->canvas.x, editor->canvas.y}, 1);
}

void view_reveal(editor *editor, const char *id) {
    const instance *shown = project_find(editor->project, id);
    if (!shown)
        return;
    char *name = text_copy(shown->name);
    editor_enter(editor, shown->parent ? shown->parent->id : NULL);
    board_select_none(&editor->board);
    board_select(&editor->board, name, true);
    view_fit(editor, board_bounds(&editor->board, true));
    free(name);
}

point position_for_new(const editor *editor) {
    return to_patch(editor, rect_has(editor->canvas, ui.pointer) ? ui.pointer : rect_middle(editor->canvas));
}

static float distance_to_segment(point p, point a, point b) {
    float dx = b.x - a.x, dy = b.y - a.y;
    float fraction =
        fmaxf(0, fminf(((p.x - a.x) * dx + (p.y - a.y) * dy) / fmaxf(dx * dx + dy * dy, 1e-6F), 1));
    return distance_between(p, (point){a.x + fraction * dx, a.y + fraction * dy});
}

const wire *wire_near(editor *editor, point on_screen, float reach, const card *but) {
    board *board = &editor->board;
    point at = to_patch(editor, on_screen);
    reach /= editor->shown->zoom;
    const wire **near = NULL;
    board_find_wires(board, rect_around(at, 2 * reach, 2 * reach), &near);
    const wire *nearest = NULL;
    EACH (found, near) {
        const wire *wire = *found;
        point output, input;
        wire_ends(board, wire, &output, &input);
        for (int i = 0;
             i < WIRE_SAMPLES && but != &board->cards[wire->cards[0]] && but != &board->cards[wire->cards[1]];
             i++) {
            float distance = distance_to_segment(at, curve_at(output, input, (float)i / WIRE_SAMPLES),
                                                 curve_at(output, input, (float)(i + 1) / WIRE_SAMPLES));
            nearest = distance < reach ? wire : nearest;
            reach = fminf(reach, distance);
        }
    }
    arrfree(near);
    return nearest;
}

static void find_pin(card *card, point at, float *reach, hit *hit) {
    // Within a card, which may be low, its body comes first.
    float depth = fminf(at.y - card->box.y, rect_bottom(card->box) - at.y);
    side side = at.y < rect_middle(card->box).y ? INPUTS : OUTPUTS;
    for (size_t i = 0; i < arrlenu(card->pins[side]) && depth < 5; i++) {
        float distance = distance_between(at, pin_position(card, side, i));
        if (distance < *reach) {
            *reach = distance;
            *hit = (struct hit){card, &card->pins[side][i], side};
        }
    }
}

// A frame is taken by its title or its rim, so that the canvas within it stays canvas.
static bool covers(const card *card, point at, float rim) {
    rect inside = rect_inset(card->box, rim, rim);
    cut_top(&inside, FRAME_TITLE - rim);
    return rect_has(card->box, at) && !(card->look == LOOK_FRAME && rect_has(inside, at));
}

hit hit_test(editor *editor, point on_screen) {
    hit found = {0}, frame = {0}, pin = {0};
    float zoom = editor->shown->zoom, reach = fmaxf(PIN_REACH, PIN_REACH / zoom), corner = CORNER_REACH / zoom;
    if (!rect_has(editor->canvas, on_screen) || zoom <= 0)
        return found;
    point at = to_patch(editor, on_screen);
    uint32_t *near = NULL;
    grid_find(&editor->board.card_grid, rect_around(at, 2 * reach, 2 * reach), &near);
    EACH (index, near) {
        card *card = &editor->board.cards[*index];
        bool at_corner = card->selected && card->look != LOOK_NODE &&
                         distance_between(at, (point){rect_right(card->box), rect_bottom(card->box)}) < corner;
        bool is_hit = at_corner || covers(card, at, corner);
        if (is_hit && card->look == LOOK_FRAME)
            frame = (hit){card, .corner = at_corner};
        else if (is_hit)
            found = (hit){card, .corner = at_corner};
        if (zoom >= PIN_ZOOM)
            find_pin(card, at, &reach, &pin);
    }
    arrfree(near);
    if (pin.card || found.card)
        return pin.card ? pin : found;
    found.wire = wire_near(editor, on_screen, WIRE_REACH, NULL);
    return found.wire ? found : frame;
}

size_t box_item_at(const editor *editor, const card *card, point on_screen) {
    size_t count = peek_pin(card->instance, INPUTS, BOX_CONTENT, (excerpt){0}).count;
    size_t rows = MAX(MIN(count, (size_t)(card->box.height / BOX_ROW)), 1);
    float fraction = (to_patch(editor, on_screen).y - card->box.y) / card->box.height;
    return MIN((size_t)(fmaxf(fraction, 0) * (float)rows), rows - 1);
}
