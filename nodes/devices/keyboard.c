#include "devices/devices.h"

#include <string.h>

#define KEYBOARD "keyboard"
enum { MAX_KEYS_DOWN = 31, MAX_MATCHES = 128 };

typedef struct keyboard {
    char codes[MAX_KEYS_DOWN + 1]; // of the keys that are down, first pressed first; ends in 0
} keyboard;

const weft_pin_type keyboard_pin_type = {KEYBOARD, sizeof(keyboard), .color = {0.72F, 0.62F, 0.56F, 1}};

#define KEYS \
    {"Key Name", "Of each key that is down, by its place on a US keyboard: A, 7, F1, Space, Left, Shift.", \
     WEFT_STRING}, \
    { \
        "Key Code", "Their numbers, as Windows has them: A is 65.", .flags = WEFT_INTEGER \
    }

static void output_keys(weft_node *node, size_t first_pin, weft_spread keyboards) {
    size_t count = 0;
    for (size_t i = 0; i < keyboards.count; i++)
        count += strlen(WEFT_AT(keyboard, keyboards, i).codes);
    const char **names = weft->output(node, first_pin, count);
    double *codes = weft->output(node, first_pin + 1, count);
    for (size_t i = 0; names && codes && i < keyboards.count; i++) {
        for (const char *code = WEFT_AT(keyboard, keyboards, i).codes; *code; code++) {
            char name[KEY_NAME_SIZE];
            key_name((uint8_t)*code, name);
            *names++ = weft->string("%s", name);
            *codes++ = (uint8_t)*code;
        }
    }
}

static void read_keyboard(weft_node *node) {
    const weft_controls *now =
        weft_is_on(first_value(node, 0)) ? devices->read(node) : &(weft_controls){.typed = ""};
    keyboard down = {0}, *device = weft->output(node, 0, 1);
    for (size_t i = 0, count = 0; i < now->key_count && count < MAX_KEYS_DOWN; i++) {
        int code = key_code(now->keys[i], strlen(now->keys[i]), (char[KEY_NAME_SIZE]){0});
        if (code)
            down.codes[count++] = (char)code;
    }
    if (device)
        *device = down;
    output_keys(node, 1, (weft_spread){&down, 1, sizeof down});
    const char **typed = weft->output(node, 3, 1);
    if (typed)
        *typed = weft->string("%s", now->typed);
}

const weft_node_type keyboard_type = {
    .name = "Keyboard (Devices Window)",
    .help = "The keyboard, while a window that shows one of the patch's pictures has the focus.",
    .inputs = WEFT_PINS({"Enabled", "Off, no key is down.", .initial = "1", .flags = WEFT_TOGGLE}),
    .outputs = WEFT_PINS({"Device", "The keys on one link, for KeyMatch.", KEYBOARD}, KEYS,
                         {"Key Char", "The text that was typed since the frame before.", WEFT_STRING}),
    .update = read_keyboard,
};

static void split(weft_node *node) {
    output_keys(node, 0, weft->input(node, 0));
}

const weft_node_type split_keyboard_type = {
    .name = "KeyStates (Keyboard Split)",
    .help = "Lists the keys that are down on a keyboard's link.",
    .inputs = WEFT_PINS({"Keyboard", "A Keyboard's Device.", KEYBOARD}),
    .outputs = WEFT_PINS(KEYS),
    .update = split,
};

enum { MATCHED_KEYBOARD, RESET_TOGGLE, KEY_MODE, KEY_MATCH };
enum { PRESS, TOGGLE, UP_ONLY, DOWN_ONLY, DOWN_UP };

// For one keyboard, by output.
typedef struct matches {
    bool was_down[MAX_MATCHES], is_toggled[MAX_MATCHES];
} matches;

// The type's `data` is the code for each output.
static void match(const weft_run *run) {
    const uint8_t *codes = run->node->data;
    const keyboard *keyboards = run->in[MATCHED_KEYBOARD];
    const double *resets = run->in[RESET_TOGGLE];
    const weft_enum *modes = run->in[KEY_MODE];
    for (size_t i = 0; i < run->count; i++) {
        matches *last = (matches *)run->state + i;
        for (size_t key = 0; key < run->node->output_count; key++) {
            bool is_down = strchr(keyboards[i].codes, codes[key]), was_down = last->was_down[key];
            last->was_down[key] = is_down;
            last->is_toggled[key] = !weft_is_on(resets[i]) && last->is_toggled[key] != (is_down && !was_down);
            const bool results[] = {[PRESS] = is_down,
                                    [TOGGLE] = last->is_toggled[key],
                                    [UP_ONLY] = was_down && !is_down,
                                    [DOWN_ONLY] = is_down && !was_down,
                                    [DOWN_UP] = is_down != was_down};
            ((double *)run->out[key])[i] = results[modes[i].index];
            if (is_down != was_down) // a bang ends in the next frame
                weft->again(run->node);
        }
    }
}

static void configure_match(weft_definition *definition, const weft_spread *inputs) {
    static const char separators[] = ", \t\n";
    weft_pin outputs[MAX_MATCHES + 1] = {0};
    char names[MAX_MATCHES + 1][KEY_NAME_SIZE];
    uint8_t codes[MAX_MATCHES];
    size_t count = 0;
    const char *text = inputs[KEY_MATCH].count ? WEFT_AT(char *, inputs[KEY_MATCH], 0) : "";
    for (size_t length; count < MAX_MATCHES; text += length) {
        text += strspn(text, separators);
        length = strcspn(text, separators);
        if (!length)
            break;
        codes[count] = key_code(text, length, names[count]);
        if (!codes[count]) {
            weft->refuse(definition, WEFT_BAD_VALUE, "Key Match: no key is called \"%.*s\"",
                         (int)MIN(length, 40), text);
            return;
        }
        size_t first = 0;
        while (strcmp(names[first], names[count]) != 0)
            first++;
        if (first == count)
            outputs[count++] = (weft_pin){names[first], "That key, as Key Mode has it.", .flags = WEFT_TOGGLE};
    }
    uint8_t *data = weft->object(sizeof codes, NULL);
    if (!data) {
        weft->refuse(definition, WEFT_RUNTIME, "out of memory");
        return;
    }
    weft->define(definition, &(weft_node_type){.help = key_match_type.help,
                                               .inputs = key_match_type.inputs,
                                               .outputs = outputs,
                                               .kernel = match,
                                               .slice_state_size = sizeof(matches),
                                               .data = memcpy(data, codes, count)});
    weft->release(data);
}

const weft_node_type key_match_type = {
    .name = "KeyMatch (Keyboard)",
    .help = "Has an output for each key that it is told to watch.",
    .inputs = WEFT_PINS({"Keyboard", "A Keyboard's Device.", KEYBOARD},
                        {"Reset Toggle", "Turns all toggles off.", .flags = WEFT_BANG},
                        {"Key Mode",
                         "An output is on while its key is down, flips with each press, or bangs as the key "
                         "goes up, down or either way.",
                         WEFT_ENUM, .entries = WEFT_ENTRIES("Press", "Toggle", "UpOnly", "DownOnly", "DownUp")},
                        {"Key Match", "The names of the keys, such as: A, 7, F1, Space, Left, Shift, Comma.",
                         WEFT_STRING, "Space", .flags = WEFT_WHOLE | WEFT_SETTING}),
    .configure = configure_match,
};
