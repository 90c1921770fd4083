// vvvv's IOBox does the work of several nodes, by settings that no renaming can map.
#include "vvvv/import_internal.h"

#include <math.h>

// vvvv's letters are measured in points, and its boxes break their lines by themselves.
static const double DEFAULT_POINTS = 8, PIXELS_PER_LETTER_AND_POINT = 0.62;
enum { DEFAULT_SIZE = 13, MAX_SIZE = 64, MIN_COLUMNS = 12 };

static void add_wrapped(builder *out, const char *text, size_t columns) {
    size_t column = 0;
    char *space = NULL; // the last one in the line
    size_t start = out->length;
    for (; *text; text++)
        if (*text != '\r')
            builder_add_bytes(out, text, 1);
    builder_add(out, "");
    for (char *letter = out->text + start; *letter; letter++) {
        column += (*letter & 0xC0) != 0x80;
        if (*letter == '\n') {
            column = 0;
            space = NULL;
        } else if (*letter == ' ') {
            space = letter;
        } else if (column > columns && space) {
            *space = '\n';
            column = letter - space;
            space = NULL;
        }
    }
}

static void make_comment(import *import, import_node *box) {
    double points = fmax(node_number(box, "Size", DEFAULT_POINTS), DEFAULT_POINTS);
    double size = fmin(round(points / DEFAULT_POINTS * DEFAULT_SIZE), MAX_SIZE);
    double columns = fmax(box->bounds.width / (points * PIXELS_PER_LETTER_AND_POINT), MIN_COLUMNS);
    const v4p_pin *lines = node_value(box, "Input String");
    builder text = {0};
    builder_add(&text, "");
    for (size_t i = 0; lines && i < lines->count; i++) {
        builder_add(&text, i ? "\n" : "");
        add_wrapped(&text, lines->slices[i], (size_t)columns);
    }
    box->mapping = import_weft_mapping(import, "Comment (Patch)");
    const char *id = arena_format(&import->arena, "Comment%s", strchr(box->id, '_'));
    if (!shget(import->nodes, id))
        box->id = id;
    while (box->pins->child)
        cJSON_DeleteItemFromArray(box->pins, 0);
    cJSON_AddStringToObject(box->pins, "Text", text.text);
    if (size != DEFAULT_SIZE)
        cJSON_AddNumberToObject(box->pins, "Size", size);
    free(text.text);
}

static void choose_behavior(import_node *box) {
    const char *behavior = node_text(box, node_value(box, "Behavior") ? "Behavior" : "Slider Behavior");
    const char *type = node_text(box, "Value Type");
    const char *chosen = NULL;
    if (v4p_matches("{Bang,Press}", behavior))
        chosen = "Bang";
    else if (text_equal(type, "Boolean"))
        chosen = "Toggle";
    else if (text_equal(type, "Integer"))
        chosen = "Integer";
    import_put(box->pins, "Behavior", chosen ? cJSON_CreateString(chosen) : NULL);
}

// Routes a box's slices through `extra`. That goes before the box if the box has a link, and else after it,
// which is the side within the patch if the box is one of the patch's pins.
static void splice_in(import *import, import_node *box, import_node *extra) {
    bool is_fed = false;
    EACH (link, box->input_links)
        is_fed |= is_box_content(box, link->input);
    if (is_fed) {
        box->input_proxy = extra;
        import_link(import, box, "Input", extra, "Output");
    } else {
        box->output_proxy = extra;
        import_link(import, extra, "Input", box, "Output");
    }
}

// vvvv's SliceCount Mode can force a box to have one slice for each of its cells. A GetSpread does that here.
static void fix_slice_count(import *import, import_node *box, bool is_named) {
    double cells = node_number(box, "Columns", 1) * node_number(box, "Rows", 1) * node_number(box, "Pages", 1);
    const char *mode = node_text(box, "SliceCount Mode");
    const cJSON *value = patch_member(box->pins, "Input");
    bool is_list = cJSON_IsArray(value) && !(cJSON_IsNumber(value->child) && node_value(box, "Color Input"));
    double count = is_list ? cJSON_GetArraySize(value) : 1;
    bool is_constant = !box->input_links && !is_named, is_at_least = text_equal(mode, "Maximum");
    if (!(is_at_least || text_equal(mode, "ColsRowsPages")) || !(box->output_link_count || is_named) ||
        (is_constant && (count == cells || (is_at_least && count > cells))))
        return;
    if (is_at_least && !is_constant) {
        if (cells > 1) // weft has no such pin, so the runtime reports it
            cJSON_AddStringToObject(box->pins, "SliceCount Mode", mode);
        return;
    }
    import_node *cutter = import_extra(import, box, "cells", "GetSpread (Spreads)");
    cJSON_AddNumberToObject(cutter->pins, "Count", cells);
    splice_in(import, box, cutter);
}

// vvvv's box for other types repeats each slice Bin Size times. The table maps that pin to an extra node.
static void repeat_slices(import *import, import_node *box) {
    const v4p_rule *extra = v4p_find_rule(box->mapping->rules, V4P_EXTRA, "bins");
    const v4p_pin *size = node_value(box, "Bin Size");
    if (extra && (node_link(box, "Bin Size") || (size && !import_is_among(import, size, "1"))))
        splice_in(import, box, import_extra(import, box, extra->cells[0], extra->cells[1]));
}

void import_box(import *import, import_node *node) {
    if (!node_is_box(node))
        return;
    const char *type = node->mapping->type->inputs.pins[0].type;
    bool is_named = *node_text(node, "Descriptive Name");
    if (!is_named)
        import_put(node->pins, "Name", NULL);
    if (text_equal(type, WEFT_STRING) && !is_named && !node->input_links && !node->output_link_count) {
        make_comment(import, node);
        return;
    }
    if (text_equal(type, WEFT_VALUE))
        choose_behavior(node);
    fix_slice_count(import, node, is_named);
    repeat_slices(import, node);
}
