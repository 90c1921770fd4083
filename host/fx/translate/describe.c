#include "describe.h"

#include "fold.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

// Joins a comment's lines into one, and drops the /// at their starts.
static const char *single_line(const char *text, size_t length) {
    builder line = {0};
    bool gap = false;
    for (const char *end = text + length; text < end; text++) {
        bool continues = end - text >= 3 && text_starts_with(text, "///");
        if (continues || isspace((unsigned char)*text)) {
            text += continues ? 2 : 0;
            gap = line.length > 0;
        } else {
            builder_format(&line, "%s%c", gap ? " " : "", *text);
            gap = false;
        }
    }
    return builder_take(&line);
}

// The text between <name> and </name>, or NULL. Files often leave out the < of the closing tag.
static const char *tag(const char *comment, const char *name) {
    const char *start = comment ? strcasestr(comment, format("<%s>", name)) : NULL;
    if (!start)
        return NULL;
    start += strlen(name) + 2;
    const char *end = strcasestr(start, format("/%s>", name));
    return single_line(start,
                       end ? (size_t)(end - start) - (end > start && end[-1] == '<') : strcspn(start, "<"));
}

// Numbers between commas. One that is left out is 0.
static const double *tagged_numbers(const variable *owner, const char *name) {
    double *numbers = NULL;
    const char *text = tag(owner->comment, name);
    for (char *end; text && strpbrk(text, "0123456789"); text = end + (*end == ',')) {
        double number = strtod(text, &end);
        if (end == text && *end != ',')
            break;
        arrput(numbers, isfinite(number) ? number : 0);
    }
    return numbers;
}

static const node *annotated(const variable *owner, const char *names) {
    EACH (note, owner->annotations)
        if (is_among(note->name, names))
            return note->value;
    return NULL;
}

static const char *annotated_text(const variable *owner, const char *names) {
    const node *value = annotated(owner, names);
    return value && value->kind == NODE_STRING && *value->text ? value->text : NULL;
}

// One end of the range, wide enough for every component.
static bool find_limit(const variable *owner, const char *annotation_name, const char *tag_name,
                       double (*wider)(double, double), double *limit) {
    const node *value = annotated(owner, annotation_name);
    const double *numbers = value ? default_numbers(value) : tagged_numbers(owner, tag_name);
    EACH (number, numbers)
        *limit = number == numbers ? *number : wider(*limit, *number);
    return numbers != NULL;
}

static bool is_color(const variable *owner) {
    if (innermost(owner->type) != float_vector(4))
        return false;
    const char *type = tag(owner->comment, "type"), *initial = tag(owner->comment, "defaultValue");
    const char *widget = annotated_text(owner, "UIWIDGET UITYPE ");
    if (type)
        return text_ends_with(type, "color");
    if (owner->semantic && is_among(owner->semantic, "COLOR COLOR0 COLOR1 "))
        return true;
    if (widget)
        return text_starts_with(to_uppercase(widget), "COLOR");
    // To Shazzam, four numbers are a colour unless it is told otherwise.
    return initial ? color_parse(initial, (double[4]){0})
                   : tag(owner->comment, "summary") && owner->register_number >= 0;
}

// The names between the commas of an int's `uientries`, or NULL.
static const char *const *find_entries(const variable *owner) {
    const char *text = annotated_text(owner, "UIENTRIES "), **entries = NULL;
    if (!text || owner->type->kind != TYPE_NUMERIC || owner->type->base != BASE_INT || owner->type->size != 1)
        return NULL;
    do {
        size_t length = strcspn(text, ",");
        arrput(entries, single_line(text, length));
        if (!*arrlast(entries))
            fail(owner->at, "an entry in the uientries of %s has no name", owner->name);
        text += length;
    } while (*text++);
    arrput(entries, NULL);
    return entries;
}

// 0 unless the annotation is one number above 0, as an older file may mean something else by the name.
static double find_period(const variable *owner) {
    const node *value = annotated(owner, "PERIOD ");
    const double *numbers = value ? default_numbers(value) : NULL;
    return arrlenu(numbers) == 1 && isfinite(*numbers) ? fmax(*numbers, 0) : 0;
}

weft_parameter describe(const variable *owner, const char *name) {
    const char *label = annotated_text(owner, "UINAME "),
               *help = annotated_text(owner, "UIHELP HELP DESCRIPTION ");
    help = help ? help : tag(owner->comment, "summary");
    weft_parameter described = {.name = name,
                                .label = label && text_equal(name, owner->name) ? label : name,
                                .help = help ? help : "",
                                .semantic = owner->semantic ? owner->semantic : "",
                                .sampler = -1,
                                .is_color = is_color(owner),
                                .entries = find_entries(owner),
                                .period = find_period(owner)};
    double low = 0, high = 0;
    bool has_low = find_limit(owner, "UIMIN ", "minValue", fmin, &low);
    bool has_high = find_limit(owner, "UIMAX ", "maxValue", fmax, &high);
    if (has_high && (has_low || high > 0) && low < high) { // a weft_parameter's range needs both ends
        described.minimum = low;
        described.maximum = high;
    }
    return described;
}

const double *described_default(const variable *uniform) {
    const char *text = tag(uniform->comment, "defaultValue");
    if (!text || uniform->type->kind != TYPE_NUMERIC)
        return NULL;
    double color[4], *numbers = NULL;
    bool is_named = color_parse(text, color);
    const double *given = is_named ? color : tagged_numbers(uniform, "defaultValue");
    size_t count = is_named ? COUNT_OF(color) : arrlenu(given);
    for (size_t i = 0; count && i < uniform->type->size; i++) {
        size_t index = count == 1 ? 0 : i; // one number fills all components
        arrput(numbers, index < count ? given[index] : 0);
    }
    return numbers;
}

const char *described_help(const char *text) {
    const char *help = strcasestr(text, "//@help:");
    if (help)
        return single_line(help + strlen("//@help:"), strcspn(help, "\r\n") - strlen("//@help:"));
    help = tag(text, "description");
    return help ? help : "";
}
