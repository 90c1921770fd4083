// Popups for setting a value.
#include "base/array.h"
#include "base/number.h"
#include "base/path.h"
#include "editor/files.h"
#include "editor/pins.h"
#include "project/values.h"
#include "ui/glyphs.h"

enum { FIELD_WIDTH = 150, PICKER_WIDTH = 236, PICKER_HEIGHT = 250, MAX_TYPED_ITEMS = 64 };
static const char FONT_FILE_CHOICE[] = "A font file\u2026";

static struct asking {
    rect at;
    font font;
    unsigned flags;
    void (*done)(editor *editor, const char *text);
    pin_ref pin;
    size_t item;
    hsva color;
} asking;

static widget_id field_id(void) {
    return id_of(0, "asked", 0);
}

static rect run_text(void *context, rect window) {
    point size = paragraph((rect){.width = INFINITY}, asking.font, (weft_color){0}, field_text());
    size.y += text_ends_with(field_text(), "\n") ? line_height(asking.font) : 0;
    rect box = {asking.at.x, asking.at.y, fmaxf(fmaxf(asking.at.width, FIELD_WIDTH), size.x + 30), size.y + 8};
    box = rect_kept_in(rect_overlap(box, (rect){box.x, box.y, window.width - 20, window.height - 20}), window);
    paint_shadow(box, CORNER, 10, faded(COLOR_BLACK, 0.6F));
    field_state state = ui_field(field_id(), box, asking.font, "", asking.flags);
    if (state == FIELD_DONE || state == FIELD_CANCELLED)
        popup_close();
    char *text = state == FIELD_DONE ? text_copy(field_text()) : NULL;
    if (text)
        asking.done(context, text);
    free(text);
    return box;
}

void ask_text(editor *editor, rect at, font font, const char *text, unsigned flags,
              void (*done)(struct editor *editor, const char *text)) {
    asking.at = at;
    asking.font = font;
    asking.flags = flags;
    asking.done = done;
    popup_open(run_text, editor);
    field_focus(field_id(), text, true);
}

static void write_asked(editor *editor, cJSON *value) {
    size_t index;
    instance *instance = pin_ref_find(editor, asking.pin, &index);
    // Several numbers typed into one slice become the whole spread.
    if (instance && (asking.item == SIZE_MAX ||
                     (cJSON_IsArray(value) && pin_type_of(instance, INPUTS, index) == &value_type)))
        write_pin(instance, index, value);
    else if (instance)
        write_item(instance, index, asking.item, value);
    else
        cJSON_Delete(value);
}

cJSON *parse_numbers_or_report(editor *editor, const char *text) {
    cJSON *numbers = *text ? json_of_typed_numbers(text) : NULL;
    if (!numbers && *text)
        editor_notify(editor, true, "\"%s\" is no number. For a spread, type numbers with commas between them.",
                      text);
    return numbers;
}

static void take_numbers(editor *editor, const char *text) {
    cJSON *numbers = parse_numbers_or_report(editor, text);
    if (numbers)
        write_asked(editor, numbers);
}

static void take_string(editor *editor, const char *text) {
    write_asked(editor, cJSON_CreateString(text));
}

static void take_entry(void *editor, const char *value, const char *typed) {
    (void)typed;
    if (value)
        take_string(editor, value);
}

static void take_file(editor *editor, const char *path) {
    const document *document = editor->board.document;
    char *name = document->path ? path_relative(path, document->folder) : path_real(path);
    take_string(editor, name);
    free(name);
}

static void ask_numbers(editor *editor, weft_spread values, rect at) {
    if (asking.item == SIZE_MAX && values.count > MAX_TYPED_ITEMS)
        asking.item = 0;
    builder text = {0};
    char number[NUMBER_SIZE];
    for (size_t i = 0; i < values.count; i++)
        if (asking.item == SIZE_MAX || asking.item == i)
            builder_format(&text, "%s%s", text.length ? ", " : "",
                           number_format(WEFT_AT(double, values, i), number));
    ask_text(editor, at, FONT_BODY, text.text ? text.text : "", 0, take_numbers);
    free(text.text);
}

static void list_entries(chooser chooser, const char *const *entries, const char *current, rect at) {
    chooser.at = (point){at.x, at.y + 26};
    chooser.width = at.width;
    size_t count = 0;
    for (; entries[count]; count++)
        chooser.width = fmaxf(chooser.width, label_width(FONT_BODY, entries[count]) + 56);
    if (!chooser.prompt && count > 16)
        chooser.prompt = "Search";
    chooser_open(chooser, "");
    for (size_t i = 0; i < count; i++)
        chooser_add((choice){entries[i], .value = entries[i],
                             .dot = text_equal(entries[i], current) ? COLOR_ACCENT : COLOR_HOVER});
}

static void ask_entry(editor *editor, const char *const *entries, const char *current, rect at) {
    list_entries((chooser){.pick = take_entry, .context = editor}, entries, current, at);
    chooser_highlight(current);
}

// What matches no family is taken as it was typed: it may be a list, an alias or a path.
static void take_font(void *editor, const char *value, const char *typed) {
    static const char *const endings[] = {WEFT_FONT_ENDINGS, NULL};
    if (text_equal(value, FONT_FILE_CHOICE))
        choose_file(editor, &(file_request){"Choose a font", .endings = endings, .done = take_file});
    else
        take_string(editor, value ? value : typed);
}

static void ask_font(editor *editor, const char *current, rect at) {
    list_entries((chooser){"Search fonts", .pick = take_font, .context = editor}, glyphs_families(), current,
                 at);
    chooser_add((choice){FONT_FILE_CHOICE, .value = FONT_FILE_CHOICE, .dot = COLOR_FAINT});
    chooser_highlight(current);
}

static bool type_color(rect box, hsva *color) {
    char hex[ITEM_SIZE];
    if (ui_field(field_id(), box, FONT_BODY, color_hex(color_of(*color), hex), 0) != FIELD_DONE)
        return false;
    const char *typed = field_text();
    char *whole = text_format("#%s", typed + (*typed == '#'));
    cJSON *json = cJSON_CreateString(whole);
    spread read = spread_of(&color_type);
    char *cause = values_read(&read, &(weft_pin){0}, json);
    if (!cause)
        *color = hsva_of(WEFT_AT(weft_color, read.view, 0));
    bool is_color = !cause;
    free(cause);
    spread_free(&read);
    cJSON_Delete(json);
    free(whole);
    return is_color;
}

static rect run_picker(void *editor, rect window) {
    rect box = rect_kept_in((rect){asking.at.x, asking.at.y + 28, PICKER_WIDTH, PICKER_HEIGHT},
                            rect_inset(window, 6, 6));
    paint_popup(box);
    rect rest = rect_inset(box, 12, 12), bottom = cut_bottom(&rest, ROW_HEIGHT);
    cut_bottom(&rest, 12);
    bool changed = ui_color_picker(id_of(0, "picker", 0), rest, &asking.color);
    paint_swatch(cut_left(&bottom, 56), CORNER, color_of(asking.color));
    cut_left(&bottom, 8);
    char hex[ITEM_SIZE];
    if (type_color(bottom, &asking.color) || changed)
        take_string(editor, color_hex(color_of(asking.color), hex));
    if (ui_take_key(GLFW_KEY_ENTER, 0))
        popup_close();
    return box;
}

void edit_value(editor *editor, instance *instance, size_t input, size_t item, rect at) {
    char name[PIN_NAME_SIZE];
    const graph_input *pin = instance_input(instance, input);
    weft_spread values = pin->value.view;
    weft_pin style = style_of(pin);
    pin_ref_set(&asking.pin, instance->name, pin_name(instance->type->inputs, input, name), INPUTS);
    bool types_all = values.type == &value_type && !(style.flags & (WEFT_TOGGLE | WEFT_BANG));
    asking.item = item = item == SIZE_MAX && !types_all ? 0 : item;
    const char *text = values.count && !types_all ? item_text(values, item, name) : "";
    const card *card = board_find(&editor->board, instance->name);
    bool is_comment = card->look == LOOK_COMMENT && input == 0;

    if (style.flags & WEFT_BANG) {
        instance_bang(instance, input, item);
        engine_bang(editor->engine, instance->id, input, item);
    } else if (style.flags & WEFT_TOGGLE) {
        write_asked(editor, cJSON_CreateNumber(!(values.count && weft_is_on(WEFT_AT(double, values, item)))));
    } else if (values.type == &value_type) {
        ask_numbers(editor, values, at);
    } else if (values.type == &color_type) {
        asking.at = at;
        asking.color = hsva_of(values.count ? WEFT_AT(weft_color, values, item) : COLOR_WHITE);
        popup_open(run_picker, editor);
    } else if (style.flags & WEFT_FILENAME) {
        choose_file(editor, &(file_request){"Choose a file", .endings = style.entries, .done = take_file});
    } else if (style.flags & WEFT_FONT) {
        ask_font(editor, text, at);
    } else if (style.entries && values.type == &enum_type) {
        ask_entry(editor, style.entries, text, at);
    } else {
        font font = is_comment ? comment_font(card) : FONT_BODY;
        font.size = fmaxf(font.size * (is_comment ? editor->shown->zoom : 1), FONT_BODY.size);
        ask_text(editor, at, font, text, FIELD_MULTILINE, take_string);
    }
}
