// From vvvv's slices, which are all text, to JSON of the type that a pin takes.
#include "base/number.h"
#include "graph/graph.h"
#include "vvvv/import_internal.h"

#include <math.h>
#include <strings.h>

const v4p_pin *node_value(const import_node *node, const char *pin) {
    EACH (value, node->values)
        if (strcasecmp(value->name, pin) == 0)
            return value;
    return NULL;
}

const char *node_text(const import_node *node, const char *pin) {
    const v4p_pin *value = node_value(node, pin);
    return value && value->count ? value->slices[0] : "";
}

static bool read_number(const char *text, double *number) {
    return number_parse(text + strspn(text, " "), number);
}

double node_number(const import_node *node, const char *pin, double otherwise) {
    double number;
    return read_number(node_text(node, pin), &number) && isfinite(number) ? number : otherwise;
}

static bool is_same_slice(const char *a, const char *b) {
    double first, second;
    return read_number(a, &first) && read_number(b, &second) ? first == second : strcasecmp(a, b) == 0;
}

bool import_is_among(import *import, const v4p_pin *value, const char *cell) {
    v4p_pin choices;
    v4p_split(&choices, cell, &import->arena);
    bool all = value->count;
    for (size_t i = 0; i < value->count && all; i++) {
        all = false;
        for (size_t k = 0; k < choices.count; k++)
            all |= is_same_slice(value->slices[i], choices.slices[k]);
    }
    return all;
}

// Each of these gives NULL for text of another kind.

static cJSON *as_number(const char *text) {
    double number;
    if (!read_number(text, &number))
        return NULL;
    if (isfinite(number))
        return cJSON_CreateNumber(number);
    if (isnan(number))
        return cJSON_CreateString("NaN");
    return cJSON_CreateString(number > 0 ? "Infinity" : "-Infinity");
}

static cJSON *as_color(import *import, const char *text) {
    v4p_pin parts;
    double channels[4];
    v4p_split(&parts, text, &import->arena);
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        if (parts.count != COUNT_OF(channels) || !read_number(parts.slices[i], &channels[i]) ||
            !isfinite(channels[i]))
            return NULL;
    return cJSON_CreateDoubleArray(channels, COUNT_OF(channels));
}

// Skips leading spaces, with which vvvv marks whether the graphics card supports a technique. Gives the pin's
// own spelling of the entry if there is one.
static const char *as_entry(const char *text, const weft_pin *pin) {
    text += strspn(text, " ");
    for (const char *const *entry = pin ? pin->entries : NULL; entry && *entry; entry++)
        if (strcasecmp(*entry, text) == 0)
            return *entry;
    return text;
}

// Applies the table's `entry` rows, by which one slice may become several. Rows for any pin (*) do not apply to
// string pins.
static v4p_pin renamed_entry(import *import, const import_node *node, const char *pin, const char **slice,
                             bool is_text) {
    v4p_pin entries = {pin, slice, 1};
    EACH (rule, node->mapping->rules) {
        const char *const *cells = (*rule)->cells;
        if ((*rule)->verb == V4P_ENTRY && !(is_text && text_equal(cells[0], "*")) &&
            v4p_matches(cells[0], pin) && v4p_matches(cells[1], *slice)) {
            v4p_split(&entries, cells[2], &import->arena);
            break;
        }
    }
    return entries;
}

// The pin's type, or for a pin of any type the one that the table gives. NULL if the type must be guessed from
// the slices.
static const char *type_of_slices(const import_node *node, const weft_pin *pin) {
    if (pin && !pin_is_generic(pin))
        return pin->type;
    EACH (rule, node->mapping->rules)
        if ((*rule)->verb == V4P_HOLDS && pin)
            return (*rule)->cells[0];
    return NULL;
}

// What does not fit the type stays text, for the runtime to refuse.
static cJSON *convert_slice(import *import, const char *text, const char *type, const weft_pin *pin) {
    cJSON *json = !type || text_equal(type, WEFT_VALUE) ? as_number(type && !*text ? "0" : text) : NULL;
    if (!json && (!type || text_equal(type, WEFT_COLOR)))
        json = as_color(import, text);
    return json ? json : cJSON_CreateString(text_equal(type, WEFT_ENUM) ? as_entry(text, pin) : text);
}

cJSON *import_value(import *import, const import_node *node, const v4p_pin *value, const weft_pin *pin) {
    const char *type = type_of_slices(node, pin);
    bool is_text = text_equal(type, WEFT_STRING);
    // Only links bring the other types, and vvvv saves empty slices for them.
    if (type && !v4p_matches("{" WEFT_VALUE "," WEFT_STRING "," WEFT_COLOR "," WEFT_ENUM "}", type))
        return NULL;
    if (!is_text && import_is_among(import, value, "||,(nil)"))
        return NULL;
    cJSON *slices = cJSON_CreateArray();
    for (size_t i = 0; i < value->count; i++) {
        v4p_pin entries = renamed_entry(import, node, value->name, &value->slices[i], is_text);
        for (size_t k = 0; k < entries.count; k++)
            cJSON_AddItemToArray(slices, convert_slice(import, entries.slices[k], type, pin));
    }
    // A lone color on a pin of any type would read as four values.
    if (!slices->child || slices->child->next ||
        (cJSON_IsArray(slices->child) && (!pin || pin_is_generic(pin))))
        return slices;
    cJSON *only = cJSON_DetachItemFromArray(slices, 0);
    cJSON_Delete(slices);
    return only;
}
