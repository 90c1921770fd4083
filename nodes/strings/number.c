// Conversions between values and strings. The host keeps its threads in the C locale.
#include "strings/nodes.h"

#include <ctype.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum { MAX_DIGITS = 100, NUMBER_SIZE = DBL_MAX_10_EXP + MAX_DIGITS + 8 };

typedef struct notation {
    size_t decimals;
    size_t places; // before the point, at least
    bool zeros;    // fill those places, rather than spaces
    const char *thousands, *point;
} notation;

static void add_number(text *out, double value, notation notation) {
    if (isnan(value)) {
        text_add(out, "NaN");
        return;
    }
    if (isinf(value)) {
        text_add(out, value < 0 ? "-Infinity" : "Infinity");
        return;
    }
    char digits[NUMBER_SIZE];
    snprintf(digits, sizeof digits, "%.*f", (int)MIN(notation.decimals, MAX_DIGITS), fabs(value));
    bool negative = value < 0 && digits[strspn(digits, "0.")];
    size_t whole = strcspn(digits, "."), places = MAX(whole, MIN(notation.places, MAX_DIGITS));
    if (!notation.zeros) {
        text_repeat(out, " ", 1, places - MIN(places, whole + negative));
        places = whole;
    }
    if (negative)
        text_add(out, "-");
    for (size_t place = places; place > 0; place--) {
        text_append(out, place > whole ? "0" : &digits[whole - place], 1);
        if (place > 1 && place % 3 == 1 && notation.thousands)
            text_add(out, notation.thousands);
    }
    if (digits[whole]) {
        text_add(out, notation.point);
        text_add(out, &digits[whole + 1]);
    }
}

TEXTWISE(as_string) {
    add_number(out, IN(0), (notation){.decimals = ENTRY(1) ? 0 : 4, .point = "."});
}

const weft_node_type as_string_type = {
    .name = "AsString (Value)",
    .help = "Writes a value as text. FormatValue has more choices.",
    .inputs = WEFT_PINS({"Input", "The value."}, {"SubType", "Real has four decimals, and Integer none.",
                                                  WEFT_ENUM, .entries = WEFT_ENTRIES("Real", "Integer")}),
    .outputs = WEFT_PINS(STRING_PIN("Output", "The text.")),
    .kernel = as_string,
};

TEXTWISE(format_value) {
    enum { INPUT, PLACES, DECIMALS, THOUSANDS, POINT, ZEROS };
    static const char *const thousands[] = {NULL, ",", ".", " ", "'"}, *const points[] = {".", ","};
    add_number(out, IN(INPUT),
               (notation){to_count(IN(DECIMALS)), to_count(IN(PLACES)), IS_ON(ZEROS),
                          thousands[ENTRY(THOUSANDS)], points[ENTRY(POINT)]});
}

const weft_node_type format_value_type = {
    .name = "FormatValue (String)",
    .help = "Writes a value as text, with the digits and symbols of your choice.",
    .inputs = WEFT_PINS({"Input", "The value."},
                        {"Characters before Comma", "The whole part is filled up to this many, at most 100.",
                         .initial = "1", .flags = WEFT_INTEGER},
                        {"Characters after Comma", "How many decimals, at most 100.", .flags = WEFT_INTEGER},
                        {"Thousands Symbol", "What stands between groups of three digits.", WEFT_ENUM,
                         .entries = WEFT_ENTRIES("None", "Comma", "Dot", "Space", "Apostrophe")},
                        {"Comma Symbol", "What stands before the decimals.", WEFT_ENUM,
                         .entries = WEFT_ENTRIES("Dot", "Comma")},
                        {"Leading Zeroes", "Fills up with zeros rather than spaces.", .flags = WEFT_TOGGLE}),
    .outputs = WEFT_PINS(STRING_PIN("Output", "The text.")),
    .kernel = format_value,
};

static bool is_point(char letter) {
    return letter == '.' || letter == ',';
}

static const char *skip_digits(const char *at) {
    return at + strspn(at, "0123456789");
}

// Reads the number to which `digit`, the string's first digit, belongs.
static double read_digits(weft_node *node, const char *string, const char *digit) {
    const char *start = digit - (digit > string && digit[-1] == '.'), *end = skip_digits(start);
    text number = {node};
    if (start > string && start[-1] == '-')
        text_add(&number, "-");
    text_add_range(&number, start, end);
    if (is_point(*end)) {
        text_add(&number, ".");
        start = end + 1;
        end = skip_digits(start);
        text_add_range(&number, start, end);
    }
    if (*end == 'e' || *end == 'E')
        text_add_range(&number, end, skip_digits(end + 1 + (end[1] == '-' || end[1] == '+')));
    double value = strtod(text_peek(&number), NULL);
    text_discard(&number);
    return value;
}

static double read_name(const char *string, double otherwise) {
    static const struct {
        const char *name;
        double value;
    } limits[] = {{"MinFloat", -DBL_MAX}, {"MaxFloat", DBL_MAX}, {"MinInt", INT32_MIN}, {"MaxInt", INT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (strcasecmp(string, limits[i].name) == 0)
            return limits[i].value;
    char *end;
    double value = strtod(string, &end);
    return end > string && !isalpha((unsigned char)*end) ? value : otherwise;
}

static void as_value(const weft_run *run) {
    for (size_t i = 0; i < run->count; i++) {
        const char *digit = strpbrk(STRING(0), "0123456789");
        OUT(0) = digit ? read_digits(run->node, STRING(0), digit) : read_name(STRING(0), IN(1));
    }
}

const weft_node_type as_value_type = {
    .name = "AsValue (String)",
    .help = "Reads the first number in a string, with a point or a comma before its decimals.",
    .inputs = WEFT_PINS(TEXT_PIN, {"Default", "What a string with no number gives."}),
    .outputs = WEFT_PINS({"Output", "The value."}),
    .kernel = as_value,
};

// As in the order of the entries.
static const struct {
    int characters;
    bool is_signed;
} ord_formats[] = {{1, false}, {1, true}, {2, false}, {2, true}, {4, false}, {4, true}};
enum { HEX_BYTE = COUNT_OF(ord_formats), CODE_POINT };

static double code_of(const char *at, int format) {
    if (!*at || format == CODE_POINT)
        return take_character(&at);
    if (format == HEX_BYTE)
        return isxdigit((unsigned char)*at) ? (double)strtol((char[]){at[0], at[1], '\0'}, NULL, 16) : 0;
    double value = 0, range = 1;
    for (int i = 0; i < ord_formats[format].characters; i++, range *= 256)
        value += *at ? range * (take_character(&at) & 0xFF) : 0;
    return ord_formats[format].is_signed && value >= range / 2 ? value - range : value;
}

static void ord(const weft_run *run) {
    for (size_t i = 0; i < run->count; i++)
        OUT(0) = code_of(skip_characters(STRING(0), to_count(IN(2))), ENTRY(1));
}

const weft_node_type ord_type = {
    .name = "Ord (String)",
    .help = "Gives the code of a character. SpellValue turns it back.",
    .inputs = WEFT_PINS(TEXT_PIN,
                        {"Format",
                         "Unicode is the whole code. The others take each character as a byte, lowest first.",
                         WEFT_ENUM,
                         .entries = WEFT_ENTRIES("Unsigned8Bit", "Signed8Bit", "Unsigned16Bit", "Signed16Bit",
                                                 "Unsigned32Bit", "Signed32Bit", "HexUnsigned8Bit", "Unicode")},
                        {"Offset", "Which character, from 0.", .flags = WEFT_INTEGER}),
    .outputs = WEFT_PINS({"Output", "The code; 0 beyond the end.", .flags = WEFT_INTEGER}),
    .kernel = ord,
};
