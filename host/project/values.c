#include "project/values.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/object.h"

#include "patch/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool read_number(const cJSON *json, double *number) {
    *number = cJSON_IsNumber(json) ? json->valuedouble : cJSON_IsTrue(json);
    if (!cJSON_IsString(json))
        return cJSON_IsNumber(json) || cJSON_IsBool(json);
    const char *text = json->valuestring;
    *number = text_equal(text, "Infinity") ? INFINITY : text_equal(text, "-Infinity") ? -INFINITY : NAN;
    return isinf(*number) || text_equal(text, "NaN");
}

// How many numbers an array has; 0 if it has other things, or more than fit.
static size_t read_floats(const cJSON *json, float *floats, size_t max_count) {
    size_t count = 0;
    for (const cJSON *item = cJSON_IsArray(json) ? json->child : NULL; item; item = item->next) {
        double number;
        if (count == max_count || !read_number(item, &number))
            return 0;
        floats[count++] = (float)number;
    }
    return count;
}

static bool read_color(const cJSON *json, weft_color *color) {
    float channels[4] = {0, 0, 0, 1};
    const char *text = cJSON_GetStringValue(json);
    size_t digits = text && text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits == 6 || digits == 8) && !text[1 + digits]) {
        unsigned long bits = strtoul(text + 1, NULL, 16);
        for (size_t i = digits / 2; i-- > 0; bits >>= 8)
            channels[i] = (float)(bits & 255) / 255;
    } else if (read_floats(json, channels, 4) < 3) {
        return false;
    }
    *color = (weft_color){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

static bool read_enum(const char *name, const weft_pin *pin, weft_enum *entry) {
    int index = name ? pin_find_entry(pin, name) : -1;
    if (!name || (pin->entries && index < 0))
        return false;
    memset(entry, 0, sizeof *entry); // spreads are compared by their bytes
    entry->name = text_intern(name);
    entry->index = MAX(index, 0);
    return true;
}

static bool read_item(const cJSON *json, const weft_pin *pin, const weft_pin_type *type, void *item) {
    if (type == &value_type)
        return read_number(json, item);
    if (type == &color_type)
        return read_color(json, item);
    if (type == &transform_type)
        return read_floats(json, item, 16) == 16;
    if (type == &enum_type)
        return read_enum(cJSON_GetStringValue(json), pin, item);
    if (type != &string_type || !cJSON_IsString(json))
        return false;
    *(const char **)item = object_string("%s", json->valuestring);
    return true;
}

static void explain_entries(builder *out, const weft_pin *pin, const cJSON *json) {
    suggestion suggestion = {.wanted = cJSON_IsString(json) ? json->valuestring : ""};
    builder_add(out, "one of ");
    for (const char *const *entry = pin->entries; *entry; entry++) {
        builder_format(out, "%s\"%s\"", entry == pin->entries ? "" : ", ", *entry);
        suggestion_consider(&suggestion, *entry);
    }
    builder_add(out, suggestion_hint(&suggestion));
}

static char *explain(const cJSON *json, const weft_pin *pin, const weft_pin_type *type) {
    enum { MAX_QUOTE_LENGTH = 60 };
    builder out = {0};
    json_print(&out, json);
    if (out.length > MAX_QUOTE_LENGTH) {
        for (out.length = MAX_QUOTE_LENGTH; (out.text[out.length] & 0xC0) == 0x80;)
            out.length--;
        builder_add(&out, "...");
    }
    builder_add(&out, " is not ");
    if (type == &enum_type && pin->entries)
        explain_entries(&out, pin, json);
    else if (type == &value_type)
        builder_add(&out,
                    cJSON_IsArray(json) ? "a number; vectors are written flat, as [x, y, x, y]" : "a number");
    else if (type == &color_type)
        builder_add(&out, "a color, which is \"#rrggbb\", \"#rrggbbaa\" or [r, g, b, a]");
    else if (type == &transform_type)
        builder_add(&out, "a transform, which is an array of 16 numbers");
    else if (type == &string_type || type == &enum_type)
        builder_add(&out, "text in quotes");
    else
        builder_format(&out, "of the type %s, which only a link can bring", type->name);
    return builder_take(&out);
}

char *values_read(spread *values, const weft_pin *pin, const cJSON *json) {
    const weft_pin_type *type = values->view.type;
    bool item_is_array = type == &color_type || type == &transform_type;
    bool is_list = cJSON_IsArray(json) && !(item_is_array && cJSON_IsNumber(json->child));
    size_t count = is_list ? (size_t)cJSON_GetArraySize(json) : 1;
    if (count > WEFT_MAX_SLICES)
        return text_format("it has %zu slices; a pin holds at most %zu", count, WEFT_MAX_SLICES);
    char *items = spread_reset(values, count);
    if (!items)
        return text_format("out of memory for %zu slices", count);
    const cJSON *item = is_list ? json->child : json;
    for (size_t i = 0; i < count; i++, item = item->next)
        if (!read_item(item, pin, type, items + i * values->view.slice_size))
            return explain(item, pin, type);
    return NULL;
}

static bool read_stated_initial(spread *values, const weft_pin *pin) {
    const weft_pin_type *type = values->view.type;
    const char *initial = pin->initial                         ? pin->initial
                          : pin->entries && type == &enum_type ? pin->entries[0]
                                                               : NULL;
    // What a pin of any type states is meant for values, unless it is nil.
    if (!initial || (text_equal(pin->type, WEFT_ANY) && type != &value_type && !text_equal(initial, "[]")))
        return false;
    bool is_text = text_equal(pin->type, WEFT_STRING) || text_equal(pin->type, WEFT_ENUM);
    cJSON *json = is_text ? cJSON_CreateString(initial) : cJSON_ParseWithOpts(initial, NULL, true);
    char *cause = json ? values_read(values, pin, json) : NULL;
    bool fits = json && !cause;
    free(cause);
    cJSON_Delete(json);
    return fits;
}

bool values_initial_fits(const weft_pin_type *type, const weft_pin *pin) {
    spread values = spread_of(type);
    bool fits = read_stated_initial(&values, pin);
    spread_free(&values);
    return fits;
}

void values_read_initial(spread *values, const weft_pin *pin) {
    if (read_stated_initial(values, pin))
        return;
    const weft_pin_type *type = values->view.type;
    void *items = spread_reset(values, pin_width(pin));
    size_t size = values->view.count * values->view.slice_size;
    if (items && type->initial)
        copy_repeating(items, size, type->initial, type->size, 0);
    else if (items)
        memset(items, 0, size);
    spread_fill_null_strings(values);
}

char *values_read_or_initial(spread *values, const weft_pin *pin, const cJSON *json) {
    char *cause = json ? values_read(values, pin, json) : NULL;
    if (cause || !json)
        values_read_initial(values, pin);
    return cause;
}

bool values_equal(weft_spread a, weft_spread b) {
    bool equal = a.type == b.type && a.count == b.count;
    for (size_t i = 0; i < a.count && equal; i++) {
        if (a.type == &string_type)
            equal = text_equal(WEFT_AT(char *, a, i), WEFT_AT(char *, b, i));
        else if (a.type == &enum_type)
            equal = text_equal(WEFT_AT(weft_enum, a, i).name, WEFT_AT(weft_enum, b, i).name);
        else
            equal = memcmp(weft_slice(a, i), weft_slice(b, i), a.slice_size) == 0;
    }
    return equal;
}

bool values_are_initial(const graph_input *input, const cJSON *json) {
    const weft_pin_type *type = input->value.view.type;
    // Without its value, a generic node could come back as another type.
    if (text_equal(input->pin->type, WEFT_ANY) && type != &value_type)
        return false;
    spread given = spread_of(type), initial = spread_of(type);
    char *cause = values_read(&given, input->pin, json);
    values_read_initial(&initial, input->pin);
    bool equal = !cause && values_equal(given.view, initial.view);
    free(cause);
    spread_free(&given);
    spread_free(&initial);
    return equal;
}

const char *values_first_text(const cJSON *json) {
    return cJSON_GetStringValue(json && cJSON_IsArray(json) ? json->child : json);
}

const weft_pin_type *values_guess_type(const cJSON *json) {
    const cJSON *first = cJSON_IsArray(json) ? json->child : json;
    double number;
    if (!first)
        return NULL;
    if (cJSON_IsArray(first))
        return cJSON_GetArraySize(first) == 16 ? &transform_type : &color_type;
    return read_number(first, &number) ? &value_type : cJSON_IsString(first) ? &string_type : NULL;
}

static void print_floats(builder *out, const float *floats, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char text[NUMBER_SIZE];
        builder_add(out, i ? ", " : "[");
        if (isfinite(floats[i]))
            builder_add(out, number_format_float(floats[i] + 0.0F, text)); // adding zero drops the sign of one
        else
            json_print_number(out, floats[i]);
    }
    builder_add(out, "]");
}

void values_print_item(builder *out, weft_spread values, size_t index) {
    const weft_pin_type *type = values.type;
    const void *item = weft_slice(values, index), *object = is_object_type(type) ? *(void *const *)item : item;
    const weft_texture *texture = object;
    const weft_mesh *mesh = object;
    if (type == &value_type)
        json_print_number(out, *(const double *)item);
    else if (type == &color_type || type == &transform_type)
        print_floats(out, item, type->size / sizeof(float));
    else if (type == &enum_type)
        json_print_string(out, ((const weft_enum *)item)->name);
    else if (!object)
        builder_add(out, "null");
    else if (type == &string_type)
        json_print_string(out, object);
    else if (type == &texture_type)
        builder_format(out, "{ \"width\": %d, \"height\": %d }", texture->width, texture->height);
    else if (type == &mesh_type)
        builder_format(out, "{ \"vertices\": %zu, \"indices\": %zu }", mesh->vertex_count, mesh->index_count);
    else
        json_print_string(out, type->name);
}

void values_print(builder *out, weft_spread values) {
    builder_add(out, "[");
    for (size_t i = 0; i < values.count; i++) {
        builder_add(out, i ? ", " : "");
        values_print_item(out, values, i);
    }
    builder_add(out, "]");
}
