// The arithmetic in which an ISF file gives the size of a pass.
#include "base/text.h"
#include "fx/isf_header.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Each step takes at least one letter, so this bounds the steps and the depth of brackets too.
enum { MAX_FORMULA_LENGTH = 512 };

typedef struct reader {
    const isf_header *header;
    const char *next;
    const char *error_at; // the first error, or NULL
    fx_step steps[FX_MAX_STEPS];
    size_t count;
} reader;

static const struct {
    const char *name;
    fx_operator operation;
} functions[] = {{"floor(", FX_FLOOR}, {"ceil(", FX_CEIL}, {"round(", FX_ROUND},  {"trunc(", FX_TRUNC},
                 {"abs(", FX_ABS},     {"sqrt(", FX_SQRT}, {"exp(", FX_EXP},      {"ln(", FX_LOG},
                 {"log2(", FX_LOG2},   {"sin(", FX_SIN},   {"cos(", FX_COS},      {"min(", FX_MIN},
                 {"max(", FX_MAX},     {"pow(", FX_POW},   {"mod(", FX_REMAINDER}};

// Takes these letters, whatever spaces lie among them.
static bool take(reader *reader, const char *wanted) {
    const char *next = reader->next;
    for (; *wanted; wanted++) {
        next += strspn(next, " \t");
        if (*next++ != *wanted)
            return false;
    }
    reader->next = next;
    return true;
}

static uint16_t add(reader *reader, fx_step step) {
    reader->steps[reader->count] = step;
    return reader->count++;
}

static uint16_t combine(reader *reader, fx_operator operation, uint16_t a, uint16_t b) {
    return add(reader, (fx_step){operation, {a, b}});
}

// Records an error and skips the rest of the text, which ends all of the parser's loops.
static uint16_t fail_here(reader *reader) {
    reader->error_at = reader->error_at ? reader->error_at : reader->next;
    reader->next = "";
    return 0;
}

static uint16_t read_sum(reader *reader);

static uint16_t read_variable(reader *reader) {
    size_t length = 0;
    while (isalnum((unsigned char)reader->next[length]) || reader->next[length] == '_')
        length++;
    bool is_width = length == strlen("WIDTH") && text_starts_with(reader->next, "WIDTH");
    bool is_height = length == strlen("HEIGHT") && text_starts_with(reader->next, "HEIGHT");
    int index = is_width || is_height ? ISF_RENDERSIZE : isf_header_find(reader->header, reader->next, length);
    if (index < 0 || reader->header->parameters[index].kind == WEFT_PARAMETER_TEXTURE)
        return fail_here(reader);
    reader->next += length;
    return add(reader, (fx_step){FX_REGISTER, .number = 4 * index + is_height});
}

static uint16_t read_call(reader *reader, fx_operator operation) {
    uint16_t value = read_sum(reader);
    bool is_unary = operation < FX_ADD; // fx_operator lists the unary operators first
    if (is_unary)
        value = combine(reader, operation, value, 0);
    while (!is_unary && take(reader, ","))
        value = combine(reader, operation, value, read_sum(reader));
    return take(reader, ")") ? value : fail_here(reader);
}

static uint16_t read_operand(reader *reader) {
    if (take(reader, "$"))
        return read_variable(reader);
    if (take(reader, "(")) {
        uint16_t value = read_sum(reader);
        return take(reader, ")") ? value : fail_here(reader);
    }
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (take(reader, functions[i].name))
            return read_call(reader, functions[i].operation);
    char *end;
    double number = strtod(reader->next, &end);
    if (end == reader->next || !isfinite(number))
        return fail_here(reader);
    reader->next = end;
    return add(reader, (fx_step){FX_NUMBER, .number = number});
}

static uint16_t read_factor(reader *reader) {
    if (take(reader, "-"))
        return combine(reader, FX_NEGATE, read_factor(reader), 0);
    uint16_t value = read_operand(reader);
    return take(reader, "**") || take(reader, "^") ? combine(reader, FX_POW, value, read_factor(reader))
                                                   : value;
}

static uint16_t read_product(reader *reader) {
    for (uint16_t value = read_factor(reader);;) {
        if (take(reader, "*"))
            value = combine(reader, FX_MULTIPLY, value, read_factor(reader));
        else if (take(reader, "/"))
            value = combine(reader, FX_DIVIDE, value, read_factor(reader));
        else if (take(reader, "%"))
            value = combine(reader, FX_REMAINDER, value, read_factor(reader));
        else
            return value;
    }
}

static uint16_t read_sum(reader *reader) {
    for (uint16_t value = read_product(reader);;) {
        if (take(reader, "+"))
            value = combine(reader, FX_ADD, value, read_product(reader));
        else if (take(reader, "-"))
            value = combine(reader, FX_SUBTRACT, value, read_product(reader));
        else
            return value;
    }
}

const char *isf_size_parse(arena *memory, const isf_header *header, const char *text, fx_formula *size) {
    if (strlen(text) > MAX_FORMULA_LENGTH)
        return arena_format(memory, "a size has at most %d letters", MAX_FORMULA_LENGTH);
    reader reader = {header, text};
    read_sum(&reader);
    if (reader.next[strspn(reader.next, " \t")])
        fail_here(&reader);
    if (reader.error_at && !*reader.error_at)
        return arena_format(memory, "the size \"%s\" ends too early", text);
    if (reader.error_at)
        return arena_format(memory, "cannot work out the size \"%s\", from \"%s\" on", text, reader.error_at);
    *size = (fx_formula){arena_copy(memory, reader.steps, reader.count * sizeof(fx_step)), reader.count};
    return NULL;
}
