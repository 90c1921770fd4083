// Joining strings, and taking them apart.
#include "strings/nodes.h"

#define SEPARATOR_NAMES \
    "None", "Space", "Comma", "CommaPlusSpace", "Semicolon", "Colon", "Pipe", "UnixPath", "DosPath", "Dash", \
        "Dot", "UnderScore", "Minus", "Tab", "CarriageReturnLineFeed", "CarriageReturn", "LineFeed"
static const char *const separators[] = {"",  " ", ",", ", ", ";",  ":",    "|",  "/", "\\",
                                         "-", ".", "_", "-",  "\t", "\r\n", "\r", "\n"};

#define INTERSPERSE_PINS(...) \
    {"Intersperse", "What stands between the parts.", WEFT_ENUM, .entries = WEFT_ENTRIES(__VA_ARGS__)}, \
        STRING_PIN("Intersperse String", "If not empty, this stands between the parts instead.")

// NULL stands for any line break.
static const char *separator_of(weft_enum entry, const char *custom) {
    if (*custom)
        return custom;
    return (size_t)entry.index < COUNT_OF(separators) ? separators[entry.index] : NULL;
}

static const char *separator_at(weft_node *node, size_t pin, size_t index) {
    return separator_of(WEFT_AT(weft_enum, weft->input(node, pin), index),
                        WEFT_AT(char *, weft->input(node, pin + 1), index));
}

TEXTWISE(add) {
    enum { INTERSPERSE, CUSTOM_SEPARATOR, FIRST_PART };
    for (size_t pin = FIRST_PART; pin < run->node->input_count; pin++) {
        if (pin > FIRST_PART)
            text_add(out, separator_of(IN_AS(weft_enum, INTERSPERSE), STRING(CUSTOM_SEPARATOR)));
        text_add(out, STRING(pin));
    }
}

const weft_node_type add_type = {
    .name = "Add (String)",
    .help = "Joins its inputs into one string.",
    .inputs =
        WEFT_PINS(INTERSPERSE_PINS(SEPARATOR_NAMES), {"Input", "A part.", WEFT_STRING, .flags = WEFT_REPEATS}),
    .outputs = WEFT_PINS(STRING_PIN("Output", "The parts, one after the other.")),
    .kernel = add,
};

static void add_all(weft_node *node, output_builder *out) {
    bins bins = cut_input(node, 0, 1);
    size_t total = joint_count(bins.count, weft->spread_max(node));
    text joined = {node};
    for (size_t i = 0; i < total && composing(node); i++) {
        bin bin = bin_at(&bins, i);
        const char *separator = separator_at(node, 2, i);
        for (size_t j = 0; j < bin.count && !joined.failed; j++) {
            text_add(&joined, j ? separator : "");
            text_add(&joined, WEFT_AT(char *, bins.spread, bin.first + j));
        }
        count_work(node, bin.count + joined.length);
        put_object(out, text_finish(&joined));
    }
}

const weft_node_type add_all_type = {
    .name = "Add (String Spectral)",
    .help = "Joins all strings of a spread, or of each bin, into one.",
    .inputs = WEFT_PINS({"Input", "The parts.", WEFT_STRING, .flags = WEFT_WHOLE}, BIN_SIZE_PIN("Bin Size", -1),
                        INTERSPERSE_PINS(SEPARATOR_NAMES)),
    .outputs = WEFT_PINS(STRING_PIN("Output", "A string for each bin.")),
    COMPOSED(add_all),
};

#define PARTS_OUTPUTS \
    WEFT_PINS(STRING_PIN("Output", "The parts of all strings."), \
              {"Former Index", "Which slice of the inputs each part comes from.", .flags = WEFT_INTEGER})

static void put_part(output_builder *out, text *part, size_t index) {
    count_work(out->node, part->length);
    put_object(&out[0], text_finish(part));
    put_value(&out[1], (double)index);
}

// How many bytes of a separator the text starts with.
static size_t separator_length(const char *text, const char *separator) {
    if (!separator)
        return text[0] == '\r' ? 1 + (text[1] == '\n') : text[0] == '\n';
    size_t length = *text == *separator ? strlen(separator) : 0;
    return strncmp(text, separator, length) == 0 ? length : 0;
}

static void separate(weft_node *node, output_builder *out) {
    enum { INPUT, INTERSPERSE, QUOTE = 3, KEEP_QUOTES };
    static const char quotes[] = {'\0', '\'', '"', '|'};
    text part = {node};
    for (size_t i = 0, total = weft->spread_max(node); i < total && composing(node); i++) {
        const char *at = WEFT_AT(char *, weft->input(node, INPUT), i),
                   *separator = separator_at(node, INTERSPERSE, i);
        char quote = quotes[WEFT_AT(weft_enum, weft->input(node, QUOTE), i).index];
        bool keeps_quotes = weft_is_on(WEFT_AT(double, weft->input(node, KEEP_QUOTES), i));
        for (bool quoted = false; *at;) {
            size_t length = quoted ? 0 : separator_length(at, separator);
            if (length) {
                put_part(out, &part, i);
            } else if (*at != quote) {
                text_append(&part, at, 1);
                length = 1;
            } else if (quoted && at[1] == quote) {
                text_append(&part, at, keeps_quotes ? 2 : 1);
                length = 2;
            } else {
                if (keeps_quotes)
                    text_append(&part, at, 1);
                quoted = !quoted;
                length = 1;
            }
            at += length;
        }
        put_part(out, &part, i);
    }
}

const weft_node_type separate_type = {
    .name = "Separate (String)",
    .help = "Cuts strings at a separator, such as into words, lines or the fields of CSV.",
    .inputs = WEFT_PINS(TEXT_PIN, INTERSPERSE_PINS(SEPARATOR_NAMES, "NewLineAutoDetection"),
                        {"Ignore between", "Within these quotes nothing is cut, and two of them stand for one.",
                         WEFT_ENUM, "Double", WEFT_ENTRIES("None", "Single", "Double", "Pipe")},
                        {"Keep Quotes", "Leaves those quotes in the parts.", .flags = WEFT_TOGGLE}),
    .outputs = PARTS_OUTPUTS,
    COMPOSED(separate),
};

static void split(weft_node *node, output_builder *out) {
    weft_spread strings = weft->input(node, 0), counts = weft->input(node, 1);
    text part = {node};
    for (size_t i = 0; i < joint_count(strings.count, counts.count); i++) {
        size_t count = MAX(to_count(WEFT_AT(double, counts, i)), 1);
        for (const char *at = WEFT_AT(char *, strings, i), *end; *at && composing(node); at = end) {
            end = skip_characters(at, count);
            text_add_range(&part, at, end);
            put_part(out, &part, i);
        }
    }
}

const weft_node_type split_type = {
    .name = "Split (String)",
    .help = "Cuts strings into single characters, or into parts of equal length.",
    .inputs = WEFT_PINS(TEXT_PIN,
                        {"Count", "How many characters a part has.", .initial = "1", .flags = WEFT_INTEGER}),
    .outputs = PARTS_OUTPUTS,
    COMPOSED(split),
};
