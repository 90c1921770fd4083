// The names of the keys.
#include "devices/devices.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

// A key's main name comes before its others.
static const struct {
    const char *name;
    int code;
} named[] = {
    {"Backspace", 8}, {"Tab", 9},     {"Enter", 13},    {"Shift", 16},      {"Control", 17}, {"Alt", 18},
    {"Escape", 27},   {"Space", 32},  {"PageUp", 33},   {"PageDown", 34},   {"End", 35},     {"Home", 36},
    {"Left", 37},     {"Up", 38},     {"Right", 39},    {"Down", 40},       {"Insert", 45},  {"Delete", 46},
    {"Super", 91},    {";", 186},     {"=", 187},       {",", 188},         {"-", 189},      {".", 190},
    {"/", 191},       {"`", 192},     {"[", 219},       {"\\", 220},        {"]", 221},      {"'", 222},
    {"Back", 8},      {"Return", 13}, {"ShiftKey", 16}, {"ControlKey", 17}, {"Menu", 18},    {"Comma", 188},
};

// Runs of keys whose names count up.
static const struct {
    const char *prefix;
    int first_code, first_number, count;
} numbered[] = {{"", '0', 0, 10}, {"F", 112, 1, 24}, {"NumPad", 96, 0, 10}, {"D", '0', 0, 10}};

// Writes the name at `index` in the list of all key names, and returns that key's code; 0 past the end.
static int key_at(size_t index, char name[KEY_NAME_SIZE]) {
    if (index <= 'Z' - 'A') {
        snprintf(name, KEY_NAME_SIZE, "%c", 'A' + (int)index);
        return 'A' + (int)index;
    }
    index -= 'Z' - 'A' + 1;
    if (index < COUNT_OF(named)) {
        snprintf(name, KEY_NAME_SIZE, "%s", named[index].name);
        return named[index].code;
    }
    index -= COUNT_OF(named);
    for (size_t run = 0; run < COUNT_OF(numbered); index -= numbered[run++].count) {
        if (index < (size_t)numbered[run].count) {
            snprintf(name, KEY_NAME_SIZE, "%s%d", numbered[run].prefix,
                     (uint8_t)(numbered[run].first_number + index));
            return numbered[run].first_code + (int)index;
        }
    }
    *name = '\0';
    return 0;
}

int key_code(const char *name, size_t length, char spelling[KEY_NAME_SIZE]) {
    for (size_t index = 0;; index++) {
        int code = key_at(index, spelling);
        if (!code || (strlen(spelling) == length && strncasecmp(spelling, name, length) == 0))
            return code;
    }
}

void key_name(int code, char name[KEY_NAME_SIZE]) {
    for (size_t index = 0;; index++) {
        int listed = key_at(index, name);
        if (!listed || listed == code)
            return;
    }
}
