#include "editor/pins.h"

#include "base/array.h"
#include "base/number.h"
#include "project/values.h"

#include <stdio.h>

enum { MAX_WRITTEN_ITEMS = 1000000 };

pin_values peek_pin(const instance *instance, side side, size_t index, excerpt wanted) {
    return side == INPUTS ? peek_input(instance_input(instance, index), wanted)
                          : peek(instance_output(instance, index), wanted);
}

const weft_pin_type *pin_type_of(const instance *instance, side side, size_t index) {
    const graph_input *input = side == INPUTS ? instance_input(instance, index) : NULL;
    const graph_output *output = side == OUTPUTS ? instance_output(instance, index) : NULL;
    return input ? input->value.view.type : output ? output->spread.view.type : NULL;
}

const char *first_string(const instance *instance, size_t input) {
    const graph_input *pin = instance_input(instance, input);
    return pin && pin->value.view.type == &string_type && pin->value.view.count
               ? WEFT_AT(char *, pin->value.view, 0)
               : "";
}

// What a box's Behavior asks for, if it has such a setting and that is not Auto.
static bool find_behavior(const graph_node *box, unsigned *flags) {
    ptrdiff_t index = pin_find(instance_of(&box->public)->type->inputs, "Behavior");
    weft_spread chosen = index < 0 ? (weft_spread){0} : box->inputs[index].value.view;
    const char *name = chosen.type == &enum_type && chosen.count ? WEFT_AT(weft_enum, chosen, 0).name : "Auto";
    *flags = text_equal(name, "Integer")  ? WEFT_INTEGER
             : text_equal(name, "Toggle") ? WEFT_TOGGLE
             : text_equal(name, "Bang")   ? WEFT_BANG
                                          : 0;
    return !text_equal(name, "Auto");
}

weft_pin style_of(const graph_input *input) {
    enum { KINDS = WEFT_INTEGER | WEFT_TOGGLE | WEFT_BANG };
    const graph_input *target = input;
    unsigned flags = 0;
    bool has_behavior = false;
    for (int boxes = 0; is_box_content(target) && boxes < MAX_BOXES_IN_A_ROW; boxes++) {
        has_behavior = has_behavior || find_behavior(target->node, &flags);
        if (!arrlenu(target->node->outputs->links))
            break;
        target = target->node->outputs->links[0];
    }
    weft_pin style = *target->pin;
    if (is_box_content(input) && input->source)
        style.flags = input->source->pin->flags;
    if (has_behavior)
        style.flags = (style.flags & ~(unsigned)KINDS) | flags;
    if (input->value.view.type != &value_type)
        style.flags &= ~(unsigned)KINDS;
    return style;
}

number_style number_style_of(weft_pin style) {
    bool is_switch = style.flags & (WEFT_TOGGLE | WEFT_BANG);
    return (number_style){style.minimum, is_switch ? 1 : style.maximum,
                          is_switch || (style.flags & WEFT_INTEGER)};
}

bool is_shown_by_item(const weft_pin_type *type) {
    return type == &value_type || type == &string_type || type == &color_type || type == &enum_type;
}

static const char *transform_text(const weft_transform *transform, char buffer[ITEM_SIZE]) {
    const float(*m)[4] = transform->m;
    char numbers[3][NUMBER_SIZE];
    if (values_equal((weft_spread){transform, 1, sizeof *transform, &transform_type},
                     (weft_spread){transform_type.initial, 1, sizeof *transform, &transform_type}))
        return "identity";
    snprintf(buffer, ITEM_SIZE, "at %.24s, %.24s, %.24s", number_format_short(m[3][0], numbers[0]),
             number_format_short(m[3][1], numbers[1]), number_format_short(m[3][2], numbers[2]));
    return buffer;
}

const char *item_text(weft_spread values, size_t index, char buffer[ITEM_SIZE]) {
    const void *item = weft_slice(values, index),
               *object = is_object_type(values.type) ? *(void *const *)item : item;
    if (!object)
        return "none";
    if (values.type == &value_type)
        return number_format_short(*(const double *)item, buffer);
    if (values.type == &color_type)
        return color_hex(*(const weft_color *)item, buffer);
    if (values.type == &string_type || values.type == &enum_type)
        return values.type == &string_type ? object : ((const weft_enum *)item)->name;
    if (values.type == &transform_type)
        return transform_text(item, buffer);
    if (values.type == &texture_type)
        snprintf(buffer, ITEM_SIZE, "%d \u00d7 %d", ((const weft_texture *)object)->width,
                 ((const weft_texture *)object)->height);
    else if (values.type == &mesh_type)
        snprintf(buffer, ITEM_SIZE, "%zu vertices", ((const weft_mesh *)object)->vertex_count);
    else
        return values.type->name;
    return buffer;
}

const char *spread_summary(pin_values values, char buffer[ITEM_SIZE]) {
    const weft_pin_type *type = values.head.type;
    if (values.count <= 1)
        return values.head.count ? item_text(values.head, 0, buffer) : "\u00d8 nil";
    snprintf(buffer, ITEM_SIZE, "%zu %.40s%s", values.count, type->name, type == &mesh_type ? "es" : "s");
    return buffer;
}

// ---- Edits -------------------------------------------------------------------------------------------------

static patch_place place_of(const instance *instance, patch_part part, size_t input,
                            char buffer[PIN_NAME_SIZE]) {
    return (patch_place){part, instance->name, pin_name(instance->type->inputs, input, buffer)};
}

bool is_pin_set(const instance *instance, size_t input) {
    char buffer[PIN_NAME_SIZE];
    return patch_get(instance->document->patch, place_of(instance, PATCH_PIN, input, buffer));
}

// A node has as many pins as the highest one that is named, unless "count" says so.
static void write_count(instance *instance, size_t repeats) {
    patch_set(instance->document->patch, (patch_place){PATCH_KEY, instance->name, "count"},
              repeats == DEFAULT_REPEATS ? NULL : cJSON_CreateNumber((double)repeats));
}

void write_pin(instance *instance, size_t input, cJSON *value) {
    if (value && instance->node && values_are_initial(&instance->node->inputs[input], value)) {
        cJSON_Delete(value);
        value = NULL;
    }
    if (!value && pin_repeats(instance->type->inputs, input) > DEFAULT_REPEATS)
        write_count(instance, instance->repeats);
    char buffer[PIN_NAME_SIZE];
    patch_set(instance->document->patch, place_of(instance, PATCH_PIN, input, buffer), value);
}

static cJSON *json_of_item(weft_spread values, size_t index) {
    if (values.type == &color_type)
        return json_of_color(WEFT_AT(weft_color, values, index));
    if (values.type == &value_type)
        return json_of_number(WEFT_AT(double, values, index));
    builder text = {0};
    values_print_item(&text, values, index);
    cJSON *json = cJSON_Parse(text.text);
    free(text.text);
    return json;
}

static void write_items(instance *instance, size_t input, size_t count, size_t replaced, cJSON *replacement) {
    const graph_input *pin = instance_input(instance, input);
    spread initial = spread_of(pin->value.view.type);
    values_read_initial(&initial, &(weft_pin){.type = "", .entries = style_of(pin).entries});
    weft_spread values = pin->value.view.count ? pin->value.view : initial.view;
    cJSON *items = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(items, i == replaced ? replacement : json_of_item(values, i));
    spread_free(&initial);
    write_pin(instance, input, count == 1 ? cJSON_DetachItemFromArray(items, 0) : cJSON_Duplicate(items, true));
    cJSON_Delete(items);
}

void write_item(instance *instance, size_t input, size_t item, cJSON *value) {
    const graph_input *pin = instance_input(instance, input);
    write_items(instance, input, MAX(MAX(pin->value.view.count, pin_width(pin->pin)), item + 1), item, value);
}

void write_item_count(instance *instance, size_t input, size_t count) {
    write_items(instance, input, MIN(count, MAX_WRITTEN_ITEMS), SIZE_MAX, NULL);
}

void write_repeats(instance *instance, size_t repeats) {
    pin_list inputs = instance->type->inputs;
    for (size_t i = pin_count(inputs, repeats); i < pin_count(inputs, instance->repeats); i++) {
        char buffer[PIN_NAME_SIZE];
        patch_set(instance->document->patch, place_of(instance, PATCH_PIN, i, buffer), NULL);
        patch_set(instance->document->patch, place_of(instance, PATCH_LINK, i, buffer), NULL);
    }
    write_count(instance, repeats);
}

cJSON *json_of_color(weft_color color) {
    const float channels[] = {color.r, color.g, color.b, color.a};
    bool has_hex = true;
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        has_hex &= channels[i] >= 0 && channels[i] <= 1 && roundf(channels[i] * 255) / 255 == channels[i];
    char text[NUMBER_SIZE];
    cJSON *json = has_hex ? cJSON_CreateString(color_hex(color, text)) : cJSON_CreateArray();
    for (size_t i = 0; i < COUNT_OF(channels) && !has_hex; i++)
        cJSON_AddItemToArray(json, json_of_number(strtod(number_format_float(channels[i], text), NULL)));
    return json;
}

cJSON *json_of_number(double number) {
    return isfinite(number) ? cJSON_CreateNumber(number)
                            : cJSON_CreateString(isnan(number) ? "NaN"
                                                 : number > 0  ? "Infinity"
                                                               : "-Infinity");
}

cJSON *json_of_point(point point) {
    return cJSON_CreateDoubleArray((double[]){roundf(point.x) + 0.0, roundf(point.y) + 0.0}, 2);
}

cJSON *json_of_typed_numbers(const char *text) {
    static const char separators[] = " ,;[]\n\t";
    cJSON *numbers = cJSON_CreateArray();
    for (char *end; *(text += strspn(text, separators)); text = end) {
        double number = strtod(text, &end);
        if (end == text || (*end && !strchr(separators, *end))) {
            cJSON_Delete(numbers);
            return NULL;
        }
        cJSON_AddItemToArray(numbers, json_of_number(number));
    }
    if (cJSON_GetArraySize(numbers) != 1)
        return numbers;
    cJSON *only = cJSON_DetachItemFromArray(numbers, 0);
    cJSON_Delete(numbers);
    return only;
}
