// Between the entries of lists, their numbers and their names.
#include "common/kit.h"

#include <string.h>

// The inputs of all but Enum2String.
enum { INPUT, ENTRIES };

#define ENTRIES_PIN(help) \
    { "Entries", help, WEFT_STRING, .flags = WEFT_WHOLE }

// Nil if the pin holds only its one empty string.
static weft_spread listed_entries(weft_node *node) {
    weft_spread entries = weft->input(node, ENTRIES);
    if (entries.count == 1 && !*WEFT_AT(char *, entries, 0))
        entries.count = 0;
    return entries;
}

// The index of a name, or -1.
static int find(weft_spread entries, const char *name) {
    for (size_t i = 0; i < entries.count; i++)
        if (strcmp(WEFT_AT(char *, entries, i), name) == 0)
            return (int)i;
    return -1;
}

static void write_entry(weft_node *node, weft_enum *entry, const char *name, int index) {
    const char *interned = weft->entry_name(name);
    if (!interned)
        weft->fail(node, WEFT_RUNTIME, "\"%.40s\" is too long for an entry's name, or there are too many names",
                   name);
    memset(entry, 0, sizeof *entry); // spreads are compared by their bytes
    entry->name = interned ? interned : weft->entry_name("");
    entry->index = index;
}

static void from_numbers(weft_node *node) {
    weft_spread numbers = weft->input(node, INPUT), entries = listed_entries(node);
    weft_enum *output = weft->output(node, 0, numbers.count);
    for (size_t i = 0; output && i < numbers.count; i++) {
        int number = to_int(WEFT_AT(double, numbers, i)), count = (int)entries.count;
        int index = count ? (number % count + count) % count : number;
        write_entry(node, &output[i], count ? WEFT_AT(char *, entries, index) : "", index);
    }
}

static const weft_node_type from_numbers_type = {
    .name = "Ord2Enum (Enum)",
    .help = "Picks an entry by its number.",
    .inputs = WEFT_PINS(
        {"Ord Value", "0 is the first entry; after the last comes the first again.", .flags = WEFT_INTEGER},
        ENTRIES_PIN("The names to pick from. Without any, it picks from those of the input that it feeds.")),
    .outputs = WEFT_PINS({"Enum", "The entry.", WEFT_ENUM}),
    .update = from_numbers,
};

static void from_names(weft_node *node) {
    weft_spread names = weft->input(node, INPUT), entries = listed_entries(node);
    weft_enum *output = weft->output(node, 0, names.count);
    double *valid = weft->output(node, 1, names.count);
    for (size_t i = 0; output && i < names.count; i++) {
        const char *name = WEFT_AT(char *, names, i);
        int index = entries.count ? find(entries, name) : 0;
        write_entry(node, &output[i], index < 0 ? WEFT_AT(char *, entries, 0) : name, MAX(index, 0));
        if (valid)
            valid[i] = index >= 0;
    }
}

static const weft_node_type from_names_type = {
    .name = "String2Enum (Enum)",
    .help = "Picks an entry by its name.",
    .inputs =
        WEFT_PINS({"String Value", "The name.", WEFT_STRING},
                  ENTRIES_PIN("The names to allow; any other gives the first. Without any, all are allowed.")),
    .outputs = WEFT_PINS({"Enum", "The entry.", WEFT_ENUM},
                         {"Valid Input", "1 if the name is allowed.", .flags = WEFT_TOGGLE}),
    .update = from_names,
};

static void to_numbers(weft_node *node) {
    weft_spread input = weft->input(node, INPUT), entries = listed_entries(node);
    double *output = weft->output(node, 0, input.count);
    for (size_t i = 0; output && i < input.count; i++) {
        weft_enum entry = WEFT_AT(weft_enum, input, i);
        int index = *entry.name ? find(entries, entry.name) : entry.index;
        if (index < 0 && *entry.name) {
            weft->fail(node, WEFT_BAD_VALUE, "Entries: \"%s\" is not among them", entry.name);
            index = 0;
        }
        output[i] = index;
    }
}

static const weft_node_type to_numbers_type = {
    .name = "Enum2Ord (Enum)",
    .help = "Gives an entry's number in a list of names.",
    .inputs = WEFT_PINS({"Enum", "The entry.", WEFT_ENUM}, ENTRIES_PIN("All the names, in order.")),
    .outputs = WEFT_PINS({"Ord Value", "0 for the first entry.", .flags = WEFT_INTEGER}),
    .update = to_numbers,
};

static void to_names(weft_node *node) {
    weft_spread input = weft->input(node, INPUT);
    const char **output = weft->output(node, 0, input.count);
    for (size_t i = 0; output && i < input.count; i++) {
        weft_enum entry = WEFT_AT(weft_enum, input, i);
        output[i] = *entry.name ? weft->string("%s", entry.name) : weft->string("%d", entry.index);
    }
}

static const weft_node_type to_names_type = {
    .name = "Enum2String (Enum)",
    .help = "Gives an entry's name.",
    .inputs = WEFT_PINS({"Enum", "The entry.", WEFT_ENUM}),
    .outputs =
        WEFT_PINS({"String Value", "Its name; its number if it was picked by number alone.", WEFT_STRING}),
    .update = to_names,
};

WEFT_PLUGIN(&from_numbers_type, &from_names_type, &to_numbers_type, &to_names_type);
