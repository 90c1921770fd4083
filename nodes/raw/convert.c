// Strings and values as bytes, and back.
#include "raw/nodes.h"

enum { UTF_8, LATIN_1, ASCII };

#define ENCODING_PIN \
    { \
        "Encoding", "How characters are written as bytes. One that it lacks becomes a question mark.", \
            WEFT_ENUM, .entries = WEFT_ENTRIES("utf-8", "iso-8859-1", "us-ascii") \
    }

static uint32_t within_encoding(uint32_t character, int encoding) {
    return character < (encoding == ASCII ? 0x80 : 0x100) ? character : '?';
}

static void from_string(const weft_run *run) {
    text bytes = {run->node};
    for (size_t i = 0; i < run->count; i++) {
        const char *at = STRING(0);
        while (*at && ENTRY(1) != UTF_8)
            text_append(&bytes, &(char){(char)within_encoding(take_character(&at), ENTRY(1))}, 1);
        text_add(&bytes, at);
        OUT_AS(const raw *, 0) = finish_bytes(&bytes);
    }
}

const weft_node_type from_string_type = {
    .name = "AsRaw (String)",
    .help = "Turns a string into bytes.",
    .inputs = WEFT_PINS({"Input", "The text.", WEFT_STRING}, ENCODING_PIN),
    .outputs = WEFT_PINS(BYTES_PIN("Output")),
    .kernel = from_string,
};

TEXTWISE(to_string) {
    const char *at = raw_bytes(BYTES(0)), *end = at + raw_length(BYTES(0));
    while (at < end)
        text_add_character(out,
                           ENTRY(1) == UTF_8 ? take_character(&at) : within_encoding((uint8_t)*at++, ENTRY(1)));
}

const weft_node_type to_string_type = {
    .name = "AsString (Raw)",
    .help = "Reads bytes as a string, leaving out zeros.",
    .inputs = WEFT_PINS(BYTES_PIN("Input"), ENCODING_PIN),
    .outputs = WEFT_PINS({"Output", "The text.", WEFT_STRING}),
    .kernel = to_string,
};

typedef struct format {
    unsigned size;
    enum { BOOLEAN, SIGNED, UNSIGNED, REAL } kind;
} format;

static const format formats[] = {{1, BOOLEAN},  {1, SIGNED}, {1, UNSIGNED}, {2, SIGNED},
                                 {2, UNSIGNED}, {4, SIGNED}, {4, UNSIGNED}, {8, SIGNED},
                                 {8, UNSIGNED}, {4, REAL},   {8, REAL}};

#define FORMAT_PINS \
    {"Format", "How each value is written. The formats of a bin take turns.", WEFT_ENUM, "Double", \
     WEFT_ENTRIES("Boolean", "SByte", "Byte", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64", \
                  "Single", "Double")}, \
        BIN_SIZE_PIN("Format Bin Size", -1), { \
        "Byte Order", "Whether the lowest or the highest byte comes first.", WEFT_ENUM, \
            .entries = WEFT_ENTRIES("LittleEndian", "BigEndian") \
    }

// How the values of one slice of bytes are laid out.
typedef struct layout {
    weft_spread formats;
    bin bin;
    bool is_big_endian;
} layout;

static layout layout_at(const bins *formats, weft_spread orders, size_t index) {
    return (layout){formats->spread, bin_at(formats, index), WEFT_AT(weft_enum, orders, index).index};
}

static format format_at(layout layout, size_t index) {
    return formats[WEFT_AT(weft_enum, layout.formats, layout.bin.first + index % layout.bin.count).index];
}

static unsigned shift_of(layout layout, format format, unsigned byte) {
    return 8 * (layout.is_big_endian ? format.size - 1 - byte : byte);
}

typedef union {
    float value;
    uint32_t bits;
} single_bits;

typedef union {
    double value;
    uint64_t bits;
} double_bits;

// The whole part, in two's complement; 0 for NaN and infinity.
static uint64_t low_bits(double value) {
    uint64_t size = isfinite(value) ? (uint64_t)fmod(fabs(value), 0x1p64) : 0;
    return value < 0 ? -size : size;
}

static uint64_t bits_of(double value, format format) {
    if (format.kind == REAL)
        return format.size == 4 ? (single_bits){(float)value}.bits : (double_bits){value}.bits;
    return format.kind == BOOLEAN ? value != 0 : low_bits(value);
}

static int64_t sign_extend(uint64_t bits, unsigned size) {
    switch (size) {
    case 1: return (int8_t)bits;
    case 2: return (int16_t)bits;
    case 4: return (int32_t)bits;
    default: return (int64_t)bits;
    }
}

static double value_of(uint64_t bits, format format) {
    if (format.kind == REAL)
        return format.size == 4 ? (single_bits){.bits = (uint32_t)bits}.value
                                : (double_bits){.bits = bits}.value;
    if (format.kind == SIGNED)
        return (double)sign_extend(bits, format.size);
    return format.kind == BOOLEAN ? bits != 0 : (double)bits;
}

static void from_values(weft_node *node, output_builder *out) {
    bins values = cut_input(node, 0, 1), formats = cut_input(node, 2, 3);
    weft_spread orders = weft->input(node, 4);
    text bytes = {node};
    for (size_t i = 0;
         i < joint_count(joint_count(values.count, formats.count), orders.count) && composing(node); i++) {
        layout layout = layout_at(&formats, orders, i);
        bin bin = bin_at(&values, i);
        for (size_t j = 0; j < bin.count && layout.bin.count; j++) {
            format format = format_at(layout, j);
            uint64_t bits = bits_of(WEFT_AT(double, values.spread, bin.first + j), format);
            for (unsigned byte = 0; byte < format.size; byte++)
                text_append(&bytes, &(char){(char)(bits >> shift_of(layout, format, byte))}, 1);
        }
        count_work(node, bytes.length);
        put_object(out, finish_bytes(&bytes));
    }
}

const weft_node_type from_values_type = {
    .name = "AsRaw (Value)",
    .help = "Turns each bin of values into bytes. A format for whole numbers drops the decimals, and the high "
            "bytes that do not fit.",
    .inputs = WEFT_PINS({"Input", "The values."}, BIN_SIZE_PIN("Input Bin Size", -1), FORMAT_PINS),
    .outputs = WEFT_PINS(BYTES_PIN("Output")),
    COMPOSED(from_values),
};

static void to_values(weft_node *node, output_builder *out) {
    weft_spread inputs = weft->input(node, 0), orders = weft->input(node, 3);
    bins formats = cut_input(node, 1, 2);
    for (size_t i = 0;
         i < joint_count(joint_count(inputs.count, formats.count), orders.count) && composing(node); i++) {
        layout layout = layout_at(&formats, orders, i);
        const raw *input = WEFT_AT(raw *, inputs, i);
        size_t count = 0;
        for (size_t at = 0; layout.bin.count && at + format_at(layout, count).size <= raw_length(input);
             count++) {
            format format = format_at(layout, count);
            uint64_t bits = 0;
            for (unsigned byte = 0; byte < format.size; byte++)
                bits |= (uint64_t)(uint8_t)raw_bytes(input)[at++] << shift_of(layout, format, byte);
            put_value(&out[0], value_of(bits, format));
        }
        put_value(&out[1], (double)count);
    }
}

const weft_node_type to_values_type = {
    .name = "AsValue (Raw)",
    .help = "Reads bytes as values.",
    .inputs = WEFT_PINS(BYTES_PIN("Input"), FORMAT_PINS),
    .outputs = WEFT_PINS({"Output", "The values; bytes that are too few for one more are left over."},
                         BIN_SIZE_OUTPUT("Output Bin Size")),
    COMPOSED(to_values),
};
