// cJSON's own printer rounds numbers and has no layout for one readable line.
#include "base/array.h"
#include "base/number.h"
#include "patch/json.h"
#include "patch/json_tree.h"

#include <math.h>
#include <string.h>

static void print_escape(builder *out, char letter) {
    static const char plain[] = "\"\\\n\r\t", escaped[] = "\"\\nrt";
    const char *known = strchr(plain, letter);
    if (known)
        builder_format(out, "\\%c", escaped[known - plain]);
    else if ((unsigned char)letter < ' ')
        builder_format(out, "\\u%04x", letter);
    else // a byte that is no part of a character
        builder_add(out, "\\ufffd");
}

// How many bytes at the start can stand between quotes as they are.
static size_t plain_length(const char *text) {
    size_t length = 0;
    for (size_t size = 1; size > 0; length += size) {
        unsigned char byte = text[length];
        if (byte >= 0x80)
            size = text_character_size(text + length, 4);
        else
            size = byte >= ' ' && byte != '"' && byte != '\\' ? 1 : 0;
    }
    return length;
}

void json_print_string(builder *out, const char *text) {
    builder_add(out, "\"");
    while (*text) {
        size_t length = plain_length(text);
        builder_add_bytes(out, text, length);
        text += length;
        if (*text)
            print_escape(out, *text++);
    }
    builder_add(out, "\"");
}

void json_print_number(builder *out, double number) {
    char text[NUMBER_SIZE];
    if (isfinite(number))
        builder_add(out, number_format(number, text));
    else if (isnan(number))
        json_print_string(out, "NaN");
    else
        json_print_string(out, number > 0 ? "Infinity" : "-Infinity");
}

static void print_value(builder *out, const cJSON *json, bool sort);

static void print_array(builder *out, const cJSON *array, bool sort) {
    builder_add(out, "[");
    const cJSON *item;
    cJSON_ArrayForEach (item, array) {
        print_value(out, item, sort);
        if (item->next)
            builder_add(out, ", ");
    }
    builder_add(out, "]");
}

static void print_object(builder *out, const cJSON *object, bool sort) {
    const cJSON **sorted = sort ? json_sorted_members(object) : NULL, *unsorted;
    size_t count = 0;
    cJSON_ArrayForEach (unsorted, object) {
        const cJSON *member = sorted ? sorted[count] : unsorted;
        builder_add(out, count++ ? ", " : "{ ");
        json_print_string(out, member->string);
        builder_add(out, ": ");
        print_value(out, member, sort);
    }
    builder_add(out, count ? " }" : "{}");
    arrfree(sorted);
}

static void print_value(builder *out, const cJSON *json, bool sort) {
    if (cJSON_IsNumber(json) && isinf(json->valuedouble))
        builder_add(out, json->valuedouble > 0 ? "1e999" : "-1e999");
    else if (cJSON_IsNumber(json))
        json_print_number(out, json->valuedouble);
    else if (cJSON_IsString(json))
        json_print_string(out, json->valuestring);
    else if (cJSON_IsArray(json))
        print_array(out, json, sort);
    else if (cJSON_IsObject(json))
        print_object(out, json, sort);
    else if (cJSON_IsBool(json))
        builder_add(out, cJSON_IsTrue(json) ? "true" : "false");
    else
        builder_add(out, "null");
}

void json_print(builder *out, const cJSON *json) {
    print_value(out, json, false);
}

void json_print_sorted(builder *out, const cJSON *json) {
    print_value(out, json, true);
}
