// The panel at the right: all pins of the selected node. An edit goes to every selected node that has the pin.
#include "base/array.h"
#include "base/number.h"
#include "base/path.h"
#include "editor/commands.h"
#include "editor/pins.h"

#include <stdio.h>

enum {
    PANEL_WIDTH = 332,
    MARGIN = 14,
    LABEL_WIDTH = 130,
    ROW_PITCH = 30,
    TABLE_ROW = 24,
    TABLE_ROWS = 8,
    PAGE_STEP = 32,
    PLOT_HEIGHT = 64,
    MAX_ROWS = 200
};

// What lasts from one pass to the next. It starts afresh with each node.
static struct {
    widget_id node, opened; // `opened`: the pin whose table shows
    double scrolled, table_scrolled;
} kept;

typedef struct inspection {
    editor *editor;
    card **cards;
    instance *instance; // the last to be selected, whose values show
    rect rest;
} inspection;

// One pin of that node.
typedef struct row {
    inspection *inspection;
    widget_id id;
    side side;
    size_t index;
    const char *name;
    pin_values known;
    weft_spread values; // those of them that are being shown
    size_t width;
    weft_pin style;
    bool is_editable;
} row;

// `value` NULL resets the pin, an array becomes its whole spread, and an `item` of SIZE_MAX sets the number of
// items to it.
static void write_to_all(const row *row, size_t item, cJSON *value) {
    EACH (card, row->inspection->cards) {
        instance *instance = (*card)->instance;
        size_t index =
            instance_is_typed(instance) ? (size_t)pin_find(instance->type->inputs, row->name) : SIZE_MAX;
        if (pin_type_of(instance, INPUTS, index) != row->values.type)
            continue;
        if (!value || cJSON_IsArray(value))
            write_pin(instance, index, cJSON_Duplicate(value, true));
        else if (item == SIZE_MAX)
            write_item_count(instance, index, (size_t)fmax(0, fmin(value->valuedouble, 1e9)) * row->width);
        else
            write_item(instance, index, item, cJSON_Duplicate(value, true));
    }
    cJSON_Delete(value);
}

static void show_item(const row *row, rect box, size_t item) {
    char buffer[ITEM_SIZE];
    if (row->values.type == &color_type)
        paint_swatch(rect_inset(cut_left(&box, 36), 2, 4), 3, WEFT_AT(weft_color, row->values, item));
    label(rect_inset(box, 4, 0), FONT_BODY, ALIGN_LEFT, COLOR_DIM, item_text(row->values, item, buffer));
}

static void run_text_item(const row *row, widget_id id, rect box, size_t item, bool *opens) {
    const char *text = WEFT_AT(char *, row->values, item);
    if (row->style.flags & (WEFT_FILENAME | WEFT_FONT)) {
        *opens = ui_button(id_of(id, "choose", 0), cut_right(&box, 28), BUTTON_RAISED, "\u2026");
        cut_right(&box, 4);
    }
    if (strchr(text, '\n'))
        *opens |= ui_dropdown(id, box, text);
    else if (ui_field(id, box, FONT_BODY, text, 0) == FIELD_DONE)
        write_to_all(row, item, cJSON_CreateString(field_text()));
}

static void run_item(const row *row, rect box, size_t item) {
    widget_id id = id_of(row->id, "item", item);
    const weft_pin_type *type = row->values.type;
    double number = type == &value_type ? WEFT_AT(double, row->values, item) : 0;
    bool is_on = weft_is_on(number), opens = false;
    char buffer[ITEM_SIZE];
    if (!row->is_editable) {
        show_item(row, box, item);
    } else if (row->style.flags & WEFT_BANG) {
        opens = ui_button(id, box, is_on ? BUTTON_MAIN : BUTTON_RAISED, "Bang");
    } else if (row->style.flags & WEFT_TOGGLE) {
        if (ui_toggle(id, box, &is_on))
            write_to_all(row, item, cJSON_CreateNumber(is_on));
    } else if (type == &value_type) {
        number_outcome outcome = ui_number(id, box, &number, number_style_of(row->style));
        cJSON *typed =
            outcome == OTHER_TEXT ? parse_numbers_or_report(row->inspection->editor, field_text()) : NULL;
        if (typed || outcome == NEW_NUMBER)
            write_to_all(row, item, typed ? typed : json_of_number(number));
    } else if (type == &color_type) {
        paint_swatch(box, CORNER, WEFT_AT(weft_color, row->values, item));
        paint_outline(box, CORNER, 1, ui_hovers(box) ? COLOR_DIM : COLOR_OUTLINE);
        opens = ui_pointer(id, box) == CLICKED;
    } else if (type == &enum_type) {
        opens = ui_dropdown(id, box, item_text(row->values, item, buffer));
    } else {
        run_text_item(row, id, box, item, &opens);
    }
    if (opens)
        edit_value(row->inspection->editor, row->inspection->instance, row->index, item, box);
}

static void run_slice(const row *row, rect box, size_t slice) {
    for (size_t i = 0; i < row->width; i++) {
        run_item(row, cut_left(&box, (box.width + 3) / (float)(row->width - i) - 3), slice * row->width + i);
        cut_left(&box, 3);
    }
}

static void paint_plot(const row *row, rect box) {
    paint_box(box, CORNER, COLOR_FIELD);
    rect inner = rect_inset(box, 5, 6);
    plot_column *own_plot = row->known.head.count == row->known.count ? plot_of(row->known.head) : NULL;
    const plot_column *plot = own_plot ? own_plot : row->known.plot;
    size_t columns = arrlenu(plot);
    if (columns == 0)
        return;
    double low = INFINITY, high = -INFINITY;
    for (size_t column = 0; column < columns; column++) {
        low = fmin(low, plot[column].low);
        high = fmax(high, plot[column].high);
    }
    float step = inner.width / (float)columns;
    for (size_t column = 0; column < columns; column++) {
        if (plot[column].low > plot[column].high)
            continue;
        float top = high > low ? (float)((high - plot[column].high) / (high - low)) : 0.5F,
              bottom = high > low ? (float)((high - plot[column].low) / (high - low)) : 0.5F;
        paint_box((rect){inner.x + (float)column * step, inner.y + top * inner.height - 1,
                         fmaxf(step - (step > 4), 1), (bottom - top) * inner.height + 2},
                  0, faded(COLOR_ACCENT, 0.8F));
    }
    char buffer[ITEM_SIZE];
    label(cut_top(&inner, 10), FONT_SMALL, ALIGN_LEFT, COLOR_TEXT, number_format_short(high, buffer));
    label(cut_bottom(&inner, 10), FONT_SMALL, ALIGN_RIGHT, COLOR_TEXT, number_format_short(low, buffer));
    arrfree(own_plot);
}

static void run_table(row *row) {
    rect *rest = &row->inspection->rest;
    row->width = row->width <= 4 ? row->width : 1;
    size_t slices = (row->known.count + row->width - 1) / row->width;
    if (row->is_editable) {
        rect line = rect_inset(cut_top(rest, ROW_PITCH), 0, 2);
        label(rect_inset(cut_left(&line, LABEL_WIDTH), 14, 0), FONT_BODY, ALIGN_LEFT, COLOR_FAINT, "Slices");
        double count = (double)slices;
        if (ui_number(id_of(row->id, "count", 0), cut_left(&line, line.width - 18), &count,
                      (number_style){.whole = true}) == NEW_NUMBER)
            write_to_all(row, SIZE_MAX, json_of_number(count));
    }
    if (row->values.type == &value_type && slices > 2 && is_painting())
        paint_plot(row, rect_inset((rect){rest->x, rest->y, rest->width, PLOT_HEIGHT + 6}, 0, 3));
    cut_top(rest, row->values.type == &value_type && slices > 2 ? PLOT_HEIGHT + 6 : 0);

    rect table = cut_top(rest, (float)MIN(slices, TABLE_ROWS) * TABLE_ROW), previous = paint_clip(table);
    size_t first = (size_t)(kept.table_scrolled / TABLE_ROW), page_first = row->known.page_first / row->width;
    row->values = row->known.page;
    for (size_t slice = first; slice < MIN(slices, first + TABLE_ROWS + 1); slice++) {
        rect line = {table.x, table.y + (float)((double)slice * TABLE_ROW - kept.table_scrolled),
                     table.width - 18, TABLE_ROW - 2};
        char number[24];
        snprintf(number, sizeof number, "%zu", slice);
        label(rect_inset(cut_left(&line, row->width > 2 ? 60 : LABEL_WIDTH), 8, 0), FONT_SMALL, ALIGN_RIGHT,
              COLOR_FAINT, number);
        if (slice >= page_first && (slice - page_first) * row->width < row->values.count)
            run_slice(row, line, slice - page_first);
    }
    ui_scroll(id_of(row->id, "table", 0), table, (double)slices * TABLE_ROW, &kept.table_scrolled);
    paint_unclip(previous);
    cut_top(rest, 6);
}

static bool cross_is_clicked(widget_id id, rect box) {
    point middle = {rect_middle(box).x + 2, rect_middle(box).y};
    weft_color color = ui_hovers(box) ? COLOR_TEXT : COLOR_FAINT;
    for (int slope = -1; slope <= 1; slope += 2)
        paint_line((point){middle.x - 3, middle.y - 3 * (float)slope},
                   (point){middle.x + 3, middle.y + 3 * (float)slope}, 1.3F, color);
    return ui_pointer(id, box) == CLICKED;
}

// The table's page starts well above its rows, and changes seldom, so scrolling finds the next rows there.
static excerpt excerpt_for(size_t width, bool is_open) {
    if (!is_open)
        return (excerpt){width};
    size_t page = (size_t)(kept.table_scrolled / TABLE_ROW) / PAGE_STEP, columns = width <= 4 ? width : 1;
    return (excerpt){width, (page ? page - 1 : 0) * PAGE_STEP * columns, (size_t)3 * PAGE_STEP * columns,
                     .has_plot = true};
}

static void run_row(inspection *inspection, side side, size_t index) {
    instance *instance = inspection->instance;
    pin_list list = side == INPUTS ? instance->type->inputs : instance->type->outputs;
    const graph_input *input = side == INPUTS ? instance_input(instance, index) : NULL;
    char name[PIN_NAME_SIZE], buffer[ITEM_SIZE];
    widget_id id = id_of(kept.node, side == INPUTS ? "in" : "out", index);
    bool is_open = kept.opened == id;
    pin_values known = peek_pin(instance, side, index, excerpt_for(pin_width(pin_at(list, index)), is_open));
    row row = {inspection,
               id,
               side,
               index,
               pin_name(list, index, name),
               known,
               known.head,
               pin_width(pin_at(list, index)),
               input ? style_of(input) : *pin_at(list, index)};
    row.is_editable = input && !input->source && is_shown_by_item(row.values.type);
    bool is_spread = row.values.count == 0 || known.count > row.width || row.width > 4;

    rect line = rect_inset(cut_top(&inspection->rest, ROW_PITCH), 0, 2), title = cut_left(&line, LABEL_WIDTH);
    if (ui_hovers((rect){title.x, title.y, PANEL_WIDTH, title.height}))
        inspection->editor->hint = pin_at(list, index)->help;
    point dot = {title.x + 4, rect_middle(title).y};
    if (is_open || ui_hovers(title))
        paint_chevron(dot, is_open, row.values.type->color);
    else
        paint_disc(dot, 3, faded(row.values.type->color, input && !input->source ? 0.45F : 1));
    bool toggles = ui_pointer(id_of(row.id, "open", 0), title) == CLICKED;
    cut_left(&title, 14);
    label(title, FONT_BODY, ALIGN_LEFT, input && is_pin_set(instance, index) ? COLOR_TEXT : COLOR_DIM,
          row.name);
    rect cross = cut_right(&line, 18);
    if (side == INPUTS && is_pin_set(instance, index) && cross_is_clicked(id_of(row.id, "reset", 0), cross))
        write_to_all(&row, 0, NULL);
    if (input && input->source && row.width == 1) {
        const struct instance *upstream = instance_of(&input->source->node->public);
        while (upstream->parent && upstream->parent != instance->parent)
            upstream = upstream->parent;
        const char *source = upstream->name;
        label(cut_right(&line, fminf(label_width(FONT_SMALL, source), line.width / 2)), FONT_SMALL, ALIGN_RIGHT,
              COLOR_FAINT, source);
    }
    if (is_spread && row.values.count && row.is_editable)
        toggles |= ui_dropdown(id_of(row.id, "spread", 0), line, spread_summary(known, buffer));
    else if (is_spread)
        toggles |= ui_pointer(id_of(row.id, "spread", 0), line) == CLICKED;
    if (is_spread && !(row.values.count && row.is_editable))
        label(rect_inset(line, 4, 0), FONT_BODY, ALIGN_LEFT, COLOR_DIM, spread_summary(known, buffer));
    else if (!is_spread && !(is_open && row.is_editable))
        run_slice(&row,
                  row.width > 2 && row.is_editable ? rect_inset(cut_top(&inspection->rest, ROW_PITCH), 14, 2)
                                                   : line,
                  0);
    if (is_open)
        run_table(&row);
    if (toggles) {
        kept.opened = is_open ? 0 : row.id;
        kept.table_scrolled = 0;
    }
}

static rect run_heading(inspection *inspection, const char *text) {
    cut_top(&inspection->rest, 10);
    paint_box((rect){inspection->rest.x - MARGIN, inspection->rest.y, PANEL_WIDTH, 1}, 0, COLOR_EDGE);
    rect line = rect_inset(cut_top(&inspection->rest, 34), 0, 5);
    label(line, (font){11, true}, ALIGN_LEFT, COLOR_FAINT, text);
    return line;
}

static void run_pins(inspection *inspection, side side) {
    instance *instance = inspection->instance;
    pin_list list = side == INPUTS ? instance->type->inputs : instance->type->outputs;
    if (!pin_type_of(instance, side, 0))
        return;
    rect heading = run_heading(inspection, side == INPUTS ? "INPUTS" : "OUTPUTS");
    for (int step = 1; step >= -1 && list.repeating; step -= 2)
        if (ui_button(id_of(kept.node, "repeats", side * 4 + step + 1), cut_right(&heading, 26), BUTTON_PLAIN,
                      step > 0 ? "+" : "\u2212"))
            write_repeats(instance, MAX((ptrdiff_t)instance->repeats + step, 1));
    for (size_t i = 0; i < MAX_ROWS && pin_type_of(instance, side, i); i++)
        if (side == INPUTS || !(pin_at(list, i)->flags & WEFT_UNSEEN))
            run_row(inspection, side, i);
}

static bool is_in_use(const instance *instance, patch_part part, const char *pin) {
    const graph_input *input =
        instance_is_typed(instance) ? instance_input(instance, pin_find(instance->type->inputs, pin)) : NULL;
    return input && (part == PATCH_PIN || input->source);
}

// The values and links that the document keeps in case their pins or nodes come back.
static void run_unused_entries(inspection *inspection) {
    const instance *instance = inspection->instance;
    size_t count = 0;
    for (patch_part part = PATCH_PIN; part <= PATCH_LINK; part++) {
        const cJSON *entry;
        cJSON_ArrayForEach (entry, patch_member(instance->json, part == PATCH_PIN ? "pins" : "links")) {
            if (count == MAX_ROWS || is_in_use(instance, part, entry->string))
                continue;
            if (count++ == 0)
                run_heading(inspection, "KEPT, BUT NOT IN USE");
            rect line = rect_inset(cut_top(&inspection->rest, ROW_PITCH), 0, 2), cross = cut_right(&line, 18);
            char number[NUMBER_SIZE];
            label(cut_left(&line, LABEL_WIDTH), FONT_BODY, ALIGN_LEFT, COLOR_ERROR, entry->string);
            label(rect_inset(line, 4, 0), FONT_BODY, ALIGN_LEFT, COLOR_DIM,
                  cJSON_IsString(entry)   ? entry->valuestring
                  : cJSON_IsNumber(entry) ? number_format_short(entry->valuedouble, number)
                                          : "\u2026");
            if (!cross_is_clicked(id_of(kept.node, entry->string, part), cross))
                continue;
            char *pin = text_copy(entry->string);
            patch_set(instance->document->patch, (patch_place){part, instance->name, pin}, NULL);
            free(pin);
            return;
        }
    }
}

static void add_paragraph(inspection *inspection, font font, weft_color color, const char *text) {
    if (text && *text)
        cut_top(&inspection->rest, paragraph(inspection->rest, font, color, text).y + 6);
}

static void run_picture(inspection *inspection) {
    graph_output *picture = instance_picture(inspection->instance);
    if (!peek_description(picture))
        return;
    rect box = cut_top(&inspection->rest, 164), line = rect_inset(cut_top(&inspection->rest, 34), 0, 4);
    paint_box(box, CORNER, COLOR_FIELD);
    paint_texture(box, CORNER, peek_picture(picture));
    bool has_window = screens_find(inspection->editor->screens, inspection->instance->id);
    if (ui_button(id_of(kept.node, "window", 0), cut_left(&line, line.width / 2 - 3), BUTTON_RAISED,
                  has_window ? "Close Window" : "Open Window"))
        defer_command(has_window ? "Show in Node" : "Show in Window");
    cut_left(&line, 6);
    if (ui_button(id_of(kept.node, "fullscreen", 0), line, BUTTON_RAISED, "Fullscreen\u2026"))
        defer_command("Fullscreen on Monitor\u2026");
}

static void inspect_node(inspection *inspection, const card *card) {
    instance *instance = inspection->instance = card->instance;
    widget_id id = id_of(0, instance->id, 0);
    if (id != kept.node)
        kept = (__typeof__(kept)){id};
    rect title = cut_top(&inspection->rest, 24);
    char others[48];
    snprintf(others, sizeof others, arrlenu(inspection->cards) > 1 ? "and %zu more" : "%.0zu",
             arrlenu(inspection->cards) - 1);
    label(cut_right(&title, label_width(FONT_SMALL, others)), FONT_SMALL, ALIGN_RIGHT, COLOR_ACCENT, others);
    label_run(&title, FONT_TITLE, COLOR_TEXT, card->title);
    const char *type = instance_type_name(instance), *category = strstr(type, " (");
    label(title, FONT_SMALL, ALIGN_LEFT, COLOR_FAINT, category ? category + 1 : type);
    cut_top(&inspection->rest, 2);
    add_paragraph(inspection, FONT_SMALL, COLOR_DIM,
                  instance_is_typed(instance) ? instance->type->public.help : NULL);
    add_paragraph(inspection, FONT_BODY, COLOR_ERROR, card_problem(card));
    run_picture(inspection);

    rect line = rect_inset(cut_top(&inspection->rest, ROW_PITCH), 0, 2);
    label(cut_left(&line, LABEL_WIDTH), FONT_BODY, ALIGN_LEFT, COLOR_DIM, "Id");
    cut_right(&line, 18);
    if (ui_field(id_of(id, "id", 0), line, FONT_BODY, instance->name, 0) == FIELD_DONE) {
        rename_node(inspection->editor, field_text());
        return;
    }
    run_unused_entries(inspection);
    if (instance->node || instance->inner) {
        run_pins(inspection, INPUTS);
        run_pins(inspection, OUTPUTS);
    }
}

static void inspect_patch(inspection *inspection) {
    static const char *const hints[][2] = {
        {"Add a node", "Double-click"},
        {"Link two pins", "Drag, or click both"},
        {"Change a value", "Right-drag, or Alt+drag"},
        {"Type a value", "Double-click it"},
        {"Pan", "Scroll, or right-drag"},
        {"Zoom", "Ctrl+scroll"},
        {"See all", "F"},
        {"Help on a node", "F1"},
        {"All commands", "Ctrl+K"},
    };
    const document *document = inspection->editor->board.document;
    kept.node = 0;
    label(cut_top(&inspection->rest, 26), FONT_TITLE, ALIGN_LEFT, COLOR_TEXT,
          document->path ? path_name(document->path) : "Untitled");
    const char *help = cJSON_GetStringValue(patch_get(document->patch, (patch_place){PATCH_KEY, NULL, "help"}));
    add_paragraph(inspection, FONT_SMALL, COLOR_DIM, help ? help : "Select a node to see and set its pins.");
    run_heading(inspection, "GESTURES");
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        rect line = cut_top(&inspection->rest, ROW_HEIGHT);
        label(line, FONT_BODY, ALIGN_LEFT, COLOR_DIM, hints[i][0]);
        label(line, FONT_SMALL, ALIGN_RIGHT, COLOR_FAINT, hints[i][1]);
    }
}

void run_inspector(editor *editor) {
    rect panel = cut_right(&editor->canvas, fminf(PANEL_WIDTH, editor->canvas.width * 0.6F));
    paint_box(panel, 0, COLOR_PANEL);
    paint_box((rect){panel.x, panel.y, 1, panel.height}, 0, COLOR_EDGE);
    rect previous = paint_clip(panel);
    float top = panel.y + MARGIN - (float)kept.scrolled;
    inspection inspection = {editor, board_selected_cards(&editor->board),
                             .rest = {panel.x + MARGIN, top, panel.width - 2 * MARGIN, INFINITY}};
    if (inspection.cards)
        inspect_node(&inspection, arrlast(inspection.cards));
    else
        inspect_patch(&inspection);
    ui_scroll(id_of(0, "inspector", 0), panel, inspection.rest.y - top + 2 * MARGIN, &kept.scrolled);
    paint_unclip(previous);
    arrfree(inspection.cards);
}
