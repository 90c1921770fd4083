// Measuring, cutting and filling single strings.
#include "strings/nodes.h"

#include <ctype.h>
#include <stdlib.h>

#define BLANKS " \t\r\n\v\f"
#define MAX_FILL_BYTES 0x1p30
#define RESULT_PIN WEFT_PINS(STRING_PIN("Output", "The changed text."))

static void length(const weft_run *run) {
    for (size_t i = 0; i < run->count; i++)
        OUT(0) = (double)count_characters(STRING(0));
}

const weft_node_type length_type = {
    .name = "Length (String)",
    .help = "Counts the characters of each string.",
    .inputs = WEFT_PINS(TEXT_PIN),
    .outputs = WEFT_PINS({"Count", "How many characters it has.", .flags = WEFT_INTEGER}),
    .kernel = length,
};

TEXTWISE(copy) {
    const char *start = skip_characters(STRING(0), to_count(IN(1)));
    text_add_range(out, start, skip_characters(start, to_count(IN(2))));
}

const weft_node_type copy_type = {
    .name = "Copy (String)",
    .help = "Takes a part of a string.",
    .inputs =
        WEFT_PINS(TEXT_PIN, {"Index", "Its first character, from 0.", .flags = WEFT_INTEGER},
                  {"Count", "How many characters it has at most.", .initial = "3", .flags = WEFT_INTEGER}),
    .outputs = WEFT_PINS(STRING_PIN("Output", "The part.")),
    .kernel = copy,
};

TEXTWISE(clean) {
    const char *start = STRING(0) + strspn(STRING(0), BLANKS), *end = start + strlen(start);
    while (end > start && strchr(BLANKS, end[-1]))
        end--;
    text_add_range(out, start, end);
}

const weft_node_type clean_type = {
    .name = "Clean (String)",
    .help = "Removes spaces, tabs and line breaks from both ends of a string.",
    .inputs = WEFT_PINS(TEXT_PIN),
    .outputs = RESULT_PIN,
    .kernel = clean,
};

// A large count on many slices must not use up the memory, so each slice has its share of a limit.
static void fill(const weft_run *run, text *out, const char *start, const char *end, size_t times) {
    if ((double)(end - start) * (double)times * (double)run->total > MAX_FILL_BYTES)
        weft->fail(run->node, WEFT_RUNTIME, "the strings would take more than %.0f bytes", MAX_FILL_BYTES);
    else
        text_repeat(out, start, (size_t)(end - start), times);
}

TEXTWISE(pad) {
    enum { INPUT, PADDING, SIZE, ALIGN };
    const char *padding = *STRING(PADDING) ? STRING(PADDING) : " ", *padding_end = skip_characters(padding, 1);
    size_t size = to_count(IN(SIZE)), count = count_characters(STRING(INPUT));
    // Left, Center and Right put none, half or all of the difference at the start.
    static const size_t halves_at_start[] = {0, 1, 2};
    size_t halves = halves_at_start[ENTRY(ALIGN)];
    size_t missing = size - MIN(size, count), before = missing * halves / 2;
    const char *start = skip_characters(STRING(INPUT), (count - MIN(size, count)) * halves / 2);
    fill(run, out, padding, padding_end, before);
    text_add_range(out, start, skip_characters(start, size));
    fill(run, out, padding, padding_end, missing - before);
}

const weft_node_type pad_type = {
    .name = "Pad (String)",
    .help = "Fills a string up, or cuts it, to a length.",
    .inputs = WEFT_PINS(TEXT_PIN, STRING_PIN("Padding", "The character to fill with; a space if empty."),
                        {"Size", "How many characters the result has.", .flags = WEFT_INTEGER},
                        {"Align", "Where the text lies in the result.", WEFT_ENUM, "Center",
                         WEFT_ENTRIES("Left", "Center", "Right")}),
    .outputs = RESULT_PIN,
    .kernel = pad,
};

TEXTWISE(repeat) {
    fill(run, out, STRING(1), STRING(1) + strlen(STRING(1)), to_count(IN(0)));
}

const weft_node_type repeat_type = {
    .name = "Repeat (String)",
    .help = "Repeats a string.",
    .inputs =
        WEFT_PINS({"Count", "How many times.", .flags = WEFT_INTEGER}, STRING_PIN("Text", "What to repeat.")),
    .outputs = WEFT_PINS(STRING_PIN("Output", "The repeats, in one string.")),
    .kernel = repeat,
};

TEXTWISE(quote) {
    static const char *const marks[][2] = {{"", ""},        {"'", "'"},   {"\"", "\""}, {"‘", "’"},
                                           {"“", "”"},      {"„", "“"},   {"«", "»"},   {"»", "«"},
                                           {"{", "}"},      {"(", ")"},   {"[", "]"},   {"<", ">"},
                                           {"<!--", "-->"}, {"/*", "*/"}, {" ", " "},   {"|", "|"}};
    text_add(out, marks[ENTRY(1)][0]);
    text_add(out, STRING(0));
    text_add(out, marks[ENTRY(1)][1]);
}

const weft_node_type quote_type = {
    .name = "Quote (String)",
    .help = "Puts quotes or brackets round a string.",
    .inputs = WEFT_PINS(
        TEXT_PIN, {"Quote Mode", "Which ones.", WEFT_ENUM, "Double",
                   WEFT_ENTRIES("None", "Single", "Double", "RichSingle", "RichDouble", "German", "French",
                                "ReverseFrench", "CurlyBrackets", "RoundBrackets", "SquareBrackets",
                                "AngleBrackets", "HTMLComment", "CComment", "Space", "Pipe")}),
    .outputs = RESULT_PIN,
    .kernel = quote,
};

// {argument}, {argument,width} or either with :format before the brace, as .NET writes them.
typedef struct placeholder {
    size_t argument, width;
    bool is_left_aligned;
    const char *end; // after the closing brace; NULL if the text is not a placeholder
} placeholder;

// Moves past the digits and the spaces after them. False if there is no digit.
static bool take_number(const char **at, size_t *number) {
    if (!isdigit((unsigned char)**at))
        return false;
    char *end;
    *number = strtoul(*at, &end, 10);
    *at = end + strspn(end, " ");
    return true;
}

static placeholder read_placeholder(const char *at) {
    placeholder placeholder = {0};
    if (*at++ != '{' || !take_number(&at, &placeholder.argument))
        return placeholder;
    if (*at == ',') {
        at += 1 + strspn(at + 1, " ");
        placeholder.is_left_aligned = *at == '-';
        at += placeholder.is_left_aligned;
        if (!take_number(&at, &placeholder.width))
            return placeholder;
    }
    // The format is one for numbers or dates, and leaves a string as it is.
    if (*at == ':')
        at += strcspn(at, "{}");
    placeholder.end = *at == '}' ? at + 1 : NULL;
    return placeholder;
}

static void fill_placeholder(const weft_run *run, text *out, placeholder placeholder, const char *argument) {
    static const char space[] = " ";
    size_t missing =
        placeholder.width ? placeholder.width - MIN(placeholder.width, count_characters(argument)) : 0;
    if (missing && !placeholder.is_left_aligned)
        fill(run, out, space, space + 1, missing);
    text_add(out, argument);
    if (missing && placeholder.is_left_aligned)
        fill(run, out, space, space + 1, missing);
}

TEXTWISE(format) {
    for (const char *at = STRING(0); *at && !out->failed;) {
        placeholder placeholder = read_placeholder(at);
        if (placeholder.end && placeholder.argument < run->node->input_count - 1) {
            fill_placeholder(run, out, placeholder, STRING(1 + placeholder.argument));
            at = placeholder.end;
        } else {
            text_append(out, at, 1);
            at += (*at == '{' || *at == '}') && at[1] == *at ? 2 : 1;
        }
    }
}

const weft_node_type format_type = {
    .name = "Format (String)",
    .help = "Fills the gaps in a string.",
    .inputs = WEFT_PINS(
        STRING_PIN("Input", "Has {0} for Argument 1, {1} for Argument 2, and so on. {0,5} puts spaces before "
                            "it to make 5 characters, and {0,-5} after it. {{ is a brace."),
        {"Argument", "What goes into a gap.", WEFT_STRING, .flags = WEFT_REPEATS}),
    .outputs = WEFT_PINS(STRING_PIN("Output", "The text, filled in.")),
    .kernel = format,
};
