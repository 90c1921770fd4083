// Finding and replacing parts of strings. An empty string is never found, and matches do not overlap.
#include "strings/nodes.h"

enum { FIRST, LAST, ALL };

#define OCCURRENCE_PIN \
    { \
        "Occurence Mode", "Which finds count, if there are several.", WEFT_ENUM, \
            .entries = WEFT_ENTRIES("First", "Last", "All") \
    }

// The first match, or with the mode LAST the last one. NULL if there is none.
static const char *find_first(const char *string, const char *part, int mode) {
    const char *found = *part ? strstr(string, part) : NULL;
    for (const char *later; found && mode == LAST && (later = strstr(found + strlen(part), part));)
        found = later;
    return found;
}

static const char *find_next(const char *found, const char *part, int mode) {
    return mode == ALL ? strstr(found + strlen(part), part) : NULL;
}

static void add_replaced(text *out, const char *string, const char *part, const char *replacement, int mode) {
    for (const char *found = find_first(string, part, mode); found; found = find_next(found, part, mode)) {
        text_add_range(out, string, found);
        text_add(out, replacement);
        string = found + strlen(part);
    }
    text_add(out, string);
}

static size_t characters_between(const char *start, const char *end) {
    size_t count = 0;
    for (; start < end; count++)
        take_character(&start);
    return count;
}

static void find(weft_node *node, output_builder *out) {
    weft_spread strings = weft->input(node, 0), parts = weft->input(node, 1), modes = weft->input(node, 2);
    for (size_t i = 0, total = weft->spread_max(node); i < total; i++) {
        const char *at = WEFT_AT(char *, strings, i), *part = WEFT_AT(char *, parts, i);
        if (!count_work(node, strlen(at)))
            return;
        int mode = WEFT_AT(weft_enum, modes, i).index;
        size_t position = 0, count = 0;
        for (const char *found = find_first(at, part, mode); found;
             found = find_next(found, part, mode), count++) {
            position += characters_between(at, found);
            at = found;
            put_value(&out[0], (double)position);
        }
        put_value(&out[1], (double)count);
    }
}

const weft_node_type find_type = {
    .name = "Find (String)",
    .help = "Finds one string within another.",
    .inputs = WEFT_PINS(TEXT_PIN, STRING_PIN("Substring", "What to look for."), OCCURRENCE_PIN),
    .outputs = WEFT_PINS({"Position", "Where each find starts, in characters from 0.", .flags = WEFT_INTEGER},
                         {"Count", "How many of those belong to each slice.", .flags = WEFT_INTEGER}),
    COMPOSED(find),
};

TEXTWISE(subtract) {
    add_replaced(out, STRING(0), STRING(1), "", ENTRY(2));
}

const weft_node_type subtract_type = {
    .name = "Subtract (String)",
    .help = "Removes one string from another.",
    .inputs = WEFT_PINS(STRING_PIN("Operand 1", "The text."), STRING_PIN("Operand 2", "What to remove."),
                        OCCURRENCE_PIN),
    .outputs = WEFT_PINS(STRING_PIN("Result", "What remains.")),
    .kernel = subtract,
};

// Each string takes the next slices of To, as many as From has, so that it can have replacements of its own.
static void substitute(weft_node *node, output_builder *out) {
    weft_spread strings = weft->input(node, 0), parts = weft->input(node, 1),
                replacements = weft->input(node, 2);
    text changed = {node};
    for (size_t i = 0; i < strings.count && composing(node); i++) {
        const char *string = weft->retain(WEFT_AT(char *, strings, i));
        for (size_t j = 0; j < parts.count && replacements.count && count_work(node, 16 + strlen(string));
             j++) {
            const char *part = WEFT_AT(char *, parts, j);
            if (!find_first(string, part, FIRST))
                continue;
            add_replaced(&changed, string, part, WEFT_AT(char *, replacements, i *parts.count + j), ALL);
            weft->release(string);
            string = text_finish(&changed);
        }
        count_work(node, strlen(string));
        put_object(out, string);
    }
}

const weft_node_type substitute_type = {
    .name = "Substitute (String)",
    .help = "Replaces parts of strings.",
    .inputs =
        WEFT_PINS(TEXT_PIN, STRING_PIN("From", "The parts. All are replaced in each string, in this order."),
                  STRING_PIN("To", "What they become. Each string takes the next ones, as many as From has.")),
    .outputs = WEFT_PINS(STRING_PIN("Output", "The changed text.")),
    COMPOSED(substitute),
};

enum { SIFT_INPUT, SIFT_FILTER, SIFT_COMPARISON, SIFT_CASE };
enum { MATCHES, MATCHES_ANY, CONTAINS, CONTAINS_ANY };

// Whether the string starts with the filter, or is the whole of it.
static bool matches_filter(const char *string, const char *filter, bool is_case_sensitive, bool whole) {
    while (*filter) {
        if (!*string)
            return false;
        uint32_t found = take_character(&string), wanted = take_character(&filter);
        if (found != wanted &&
            (is_case_sensitive || !((whole && wanted == '?') || lower_case(found) == lower_case(wanted))))
            return false;
    }
    return !whole || !*string;
}

// In characters; -1 if it is not there.
static int64_t position_of(weft_node *node, const char *string, const char *filter, bool whole,
                           bool is_case_sensitive) {
    if (whole)
        return matches_filter(string, filter, is_case_sensitive, true) ? 0 : -1;
    if (!*filter || !count_work(node, strlen(string) * MIN(strlen(filter), 8)))
        return -1;
    for (int64_t position = 0; *string; position++, take_character(&string))
        if (matches_filter(string, filter, is_case_sensitive, false))
            return position;
    return -1;
}

static void sift(weft_node *node, output_builder *out) {
    weft_spread strings = weft->input(node, SIFT_INPUT), filters = weft->input(node, SIFT_FILTER);
    int comparison = first_entry(node, SIFT_COMPARISON);
    bool any = comparison == MATCHES_ANY || comparison == CONTAINS_ANY,
         is_case_sensitive = weft_is_on(first_value(node, SIFT_CASE));
    size_t total = any ? strings.count : joint_count(strings.count, filters.count),
           tries = any ? filters.count : 1;
    for (size_t i = 0; i < total && count_work(node, 8 * tries); i++) {
        int64_t position = -1;
        size_t filter = any ? 0 : i % filters.count;
        for (size_t end = filter + tries; filter < end && position < 0; filter++)
            position = position_of(node, WEFT_AT(char *, strings, i), WEFT_AT(char *, filters, filter),
                                   comparison == MATCHES || comparison == MATCHES_ANY, is_case_sensitive);
        put_value(&out[0], position >= 0);
        if (position < 0)
            continue;
        put_value(&out[1], (double)(i % strings.count));
        put_value(&out[2], (double)(filter - 1));
        put_value(&out[3], (double)position);
    }
}

const weft_node_type sift_type = {
    .name = "Sift (String)",
    .help = "Finds the strings that match or contain others.",
    .inputs =
        WEFT_PINS(STRING_PIN("Input", "The strings."),
                  STRING_PIN("Filter", "What to look for. In a match that ignores case, ? is any character."),
                  {"Comparison", "Slice by slice; with Any, each string against all filters.", WEFT_ENUM,
                   .entries = WEFT_ENTRIES("Matches", "MatchesAny", "Contains", "ContainsAny")},
                  CASE_PIN(0)),
    .outputs =
        WEFT_PINS({"Hits", "For each string, whether it is a find.", .flags = WEFT_TOGGLE},
                  {"Input Index", "Where each find is in Input.", .flags = WEFT_INTEGER},
                  {"Filter Index", "The first filter that found it.", .flags = WEFT_INTEGER},
                  {"Found At Position", "Where in the string, in characters from 0.", .flags = WEFT_INTEGER}),
    COMPOSED(sift),
};
