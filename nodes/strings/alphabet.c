// Capitals and small letters of all alphabets, and comparing with or without them.
#include "strings/nodes.h"

#include <locale.h>
#include <stdlib.h>
#include <wctype.h>

// Not the user's locale, so that a patch does the same everywhere.
static locale_t unicode;

const char *load_alphabets(void) {
    unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    return unicode ? NULL : "the locale C.UTF-8 is missing";
}

__attribute__((destructor)) static void unload_alphabets(void) {
    if (unicode)
        freelocale(unicode);
}

uint32_t lower_case(uint32_t character) {
    return towlower_l(character, unicode);
}

int compare_folded(const char *a, const char *b) {
    while (*a && *b) {
        int difference = (int)lower_case(take_character(&a)) - (int)lower_case(take_character(&b));
        if (difference)
            return difference;
    }
    return (*a != '\0') - (*b != '\0');
}

TEXTWISE(caps) {
    enum { NONE, LOWER_CASE, UPPER_CASE, FIRST_CHARACTER };
    const char *at = STRING(0);
    int mode = ENTRY(1);
    while (*at && mode != NONE) {
        uint32_t character = take_character(&at);
        text_add_character(out, mode == LOWER_CASE ? lower_case(character) : towupper_l(character, unicode));
        if (mode == FIRST_CHARACTER)
            break;
    }
    text_add(out, at);
}

const weft_node_type caps_type = {
    .name = "Caps (String)",
    .help = "Turns letters into capitals or small ones.",
    .inputs = WEFT_PINS(TEXT_PIN,
                        {"Caps Mode", "FirstChar makes the first letter a capital and leaves the rest.",
                         WEFT_ENUM, .entries = WEFT_ENTRIES("None", "LowerCase", "UpperCase", "FirstChar")}),
    .outputs = WEFT_PINS(STRING_PIN("Output", "The changed text.")),
    .kernel = caps,
};

static void equal(const weft_run *run) {
    for (size_t i = 0; i < run->count; i++) {
        bool differ = (IS_ON(2) ? strcmp(STRING(0), STRING(1)) : compare_folded(STRING(0), STRING(1))) != 0;
        OUT(0) = !differ;
        OUT(1) = differ;
    }
}

const weft_node_type equal_type = {
    .name = "EQ (String)",
    .help = "Tells whether two strings are the same.",
    .inputs = WEFT_PINS(STRING_PIN("Input 1", "One string."), STRING_PIN("Input 2", "The other."), CASE_PIN(1)),
    .outputs = WEFT_PINS({"Output", "On if they are the same.", .flags = WEFT_TOGGLE},
                         {"Inverse Output", "On if they differ.", .flags = WEFT_TOGGLE}),
    .kernel = equal,
};

typedef struct entry {
    const char *string; // NULL: sorted by the key
    double key;
    size_t index;
} entry;

// Strings that differ only in their capitals lie side by side, and a key of NaN comes last.
static int compare_contents(const entry *a, const entry *b) {
    if (!a->string)
        return isunordered(a->key, b->key) ? !isnan(b->key) - !isnan(a->key)
                                           : (a->key > b->key) - (a->key < b->key);
    int order = compare_folded(a->string, b->string);
    return order ? order : strcmp(a->string, b->string);
}

static int compare_entries(const void *first, const void *second) {
    const entry *a = first, *b = second;
    int order = compare_contents(a, b);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static size_t drop_duplicates(entry *entries, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || compare_contents(&entries[kept - 1], &entries[i]) != 0)
            entries[kept++] = entries[i];
    return kept;
}

static void sort(weft_node *node, output_builder *out) {
    enum { INPUT, KEY, ALPHABETIC, DUPLICATES, REVERSE };
    weft_spread strings = weft->input(node, INPUT), keys = weft->input(node, KEY);
    bool alphabetic = weft_is_on(first_value(node, ALPHABETIC)),
         reverse = weft_is_on(first_value(node, REVERSE));
    size_t count = keys.count ? strings.count : 0;
    entry *entries = scratch_array(node, count, sizeof *entries);
    if (!entries)
        return;
    for (size_t i = 0; i < count; i++)
        entries[i] = (entry){WEFT_AT(char *, strings, i), WEFT_AT(double, keys, i), i};
    bool allows_duplicates = weft_is_on(first_value(node, DUPLICATES));
    if (alphabetic || !allows_duplicates)
        qsort(entries, count, sizeof *entries, compare_entries);
    if (!allows_duplicates)
        count = drop_duplicates(entries, count);
    if (!alphabetic) {
        for (size_t i = 0; i < count; i++)
            entries[i].string = NULL;
        qsort(entries, count, sizeof *entries, compare_entries);
    }
    for (size_t i = 0; i < count; i++) {
        size_t index = entries[reverse ? count - 1 - i : i].index;
        put_slices(&out[0], strings, index, 1);
        put_value(&out[1], (double)index);
    }
}

const weft_node_type sort_type = {
    .name = "Sort (String)",
    .help = "Sorts strings by a value for each, or by their letters.",
    .inputs = WEFT_PINS(
        STRING_PIN("Input", "The strings."), {"Sort Key", "The value that each is sorted by."},
        {"Alphabetic Sorting", "Sorts by the letters instead, in the order of Unicode.", .flags = WEFT_TOGGLE},
        {"Allow Duplicates", "Off keeps only the first of equal strings.", .initial = "1",
         .flags = WEFT_TOGGLE},
        {"Reverse Sorting", "Puts the highest first.", .flags = WEFT_TOGGLE}),
    .outputs = WEFT_PINS(STRING_PIN("Output", "The sorted strings."),
                         {"Former Index", "Where each was in Input.", .flags = WEFT_INTEGER}),
    COMPOSED(sort),
};
