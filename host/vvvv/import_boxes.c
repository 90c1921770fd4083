// vvvv's IOBox does the work of several nodes, by settings that no renaming can map.
#include "vvvv/import_parts.h"

#include <math.h>

// vvvv's letters are measured in points, and its boxes break their lines by themselves.
static const double USUAL_POINTS = 8, PIXELS_PER_LETTER_AND_POINT = 0.62;
enum { USUAL_SIZE = 13, LARGEST_SIZE = 64, FEWEST_COLUMNS = 12 };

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

static void make_comment(import *import, draft *box) {
    double points = fmax(draft_number(box, "Size", USUAL_POINTS), USUAL_POINTS);
    double size = fmin(round(points / USUAL_POINTS * USUAL_SIZE), LARGEST_SIZE);
    double columns = fmax(box->bounds.width / (points * PIXELS_PER_LETTER_AND_POINT), FEWEST_COLUMNS);
    const v4p_pin *lines = draft_value(box, "Input String");
    builder text = {0};
    builder_add(&text, "");
    for (size_t i = 0; lines && i < lines->count; i++) {
        builder_add(&text, i ? "\n" : "");
        add_wrapped(&text, lines->slices[i], (size_t)columns);
    }
    box->counterpart = import_own_counterpart(import, "Comment (Patch)");
    const char *id = arena_format(&import->arena, "Comment%s", strchr(box->id, '_'));
    if (!shget(import->drafts, id))
        box->id = id;
    while (box->pins->child)
        cJSON_DeleteItemFromArray(box->pins, 0);
    cJSON_AddStringToObject(box->pins, "Text", text.text);
    if (size != USUAL_SIZE)
        cJSON_AddNumberToObject(box->pins, "Size", size);
    free(text.text);
}

static void choose_behavior(draft *box) {
    const char *behavior = draft_text(box, draft_value(box, "Behavior") ? "Behavior" : "Slider Behavior");
    const char *type = draft_text(box, "Value Type");
    const char *chosen = v4p_matches("{Bang,Press}", behavior) ? "Bang"
                         : text_equal(type, "Boolean")         ? "Toggle"
                         : text_equal(type, "Integer")         ? "Integer"
                                                               : NULL;
    import_put(box->pins, "Behavior", chosen ? cJSON_CreateString(chosen) : NULL);
}

// Has all that passes a box pass a second node, on the side that lies within the patch if the box is a pin.
static void splice_in(import *import, draft *box, draft *extra) {
    bool is_fed = false;
    EACH (feed, box->feeds)
        is_fed |= draft_is_content(box, feed->input);
    if (is_fed) {
        box->inlet = extra;
        import_link(import, box, "Input", extra, "Output");
    } else {
        box->outlet = extra;
        import_link(import, extra, "Input", box, "Output");
    }
}

// A box may have as many slices as it has cells, whatever it is given.
static void fix_slice_count(import *import, draft *box, bool is_named) {
    double cells =
        draft_number(box, "Columns", 1) * draft_number(box, "Rows", 1) * draft_number(box, "Pages", 1);
    const char *mode = draft_text(box, "SliceCount Mode");
    const cJSON *value = patch_member(box->pins, "Input");
    bool is_list = cJSON_IsArray(value) && !(cJSON_IsNumber(value->child) && draft_value(box, "Color Input"));
    double count = is_list ? cJSON_GetArraySize(value) : 1;
    bool is_constant = !box->feeds && !is_named, is_at_least = text_equal(mode, "Maximum");
    if (!(is_at_least || text_equal(mode, "ColsRowsPages")) || !(box->uses || is_named) ||
        (is_constant && (count == cells || (is_at_least && count > cells))))
        return;
    if (is_at_least && !is_constant) {
        if (cells > 1) // weft lacks it, and says so
            cJSON_AddStringToObject(box->pins, "SliceCount Mode", mode);
        return;
    }
    draft *cutter = import_extra(import, box, "cells", "GetSpread (Spreads)");
    cJSON_AddNumberToObject(cutter->pins, "Count", cells);
    splice_in(import, box, cutter);
}

// A box for other types repeats each slice Bin Size times. The table hands that pin to the extra.
static void repeat_slices(import *import, draft *box) {
    const v4p_rule *extra = v4p_find_rule(box->counterpart->rules, V4P_EXTRA, "bins");
    const v4p_pin *size = draft_value(box, "Bin Size");
    if (extra && (draft_feed(box, "Bin Size") || (size && !import_is_among(import, size, "1"))))
        splice_in(import, box, import_extra(import, box, extra->cells[0], extra->cells[1]));
}

void import_box(import *import, draft *draft) {
    if (!draft_is_box(draft))
        return;
    const char *type = draft->counterpart->type->inputs.pins[0].type;
    bool is_named = *draft_text(draft, "Descriptive Name");
    if (!is_named)
        import_put(draft->pins, "Name", NULL);
    if (text_equal(type, WEFT_STRING) && !is_named && !draft->feeds && !draft->uses) {
        make_comment(import, draft);
        return;
    }
    if (text_equal(type, WEFT_VALUE))
        choose_behavior(draft);
    fix_slice_count(import, draft, is_named);
    repeat_slices(import, draft);
}
