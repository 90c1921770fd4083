// Dealing the slices of several inputs out to several outputs.
#include "common/bins.h"
#include "legacy/legacy.h"

#include <stdio.h>
#include <stdlib.h>

enum { INPUT_COUNT, OUTPUT_COUNT, INPUT_SORT, OUTPUT_SORT, SPREAD_COUNT, STALLONE_INPUTS };
enum { BY_SLICE, BY_PIN };
enum { MAX_PINS = 1024 };

static void redistribute(weft_node *node, output_builder *out) {
    size_t pins = node->input_count - STALLONE_INPUTS, length = weft->spread_max(node);
    size_t count = to_count(first_value(node, SPREAD_COUNT)), total = pins * length;
    if (!length || !total)
        return;
    bool reads_by_pin = first_entry(node, INPUT_SORT) == BY_PIN;
    bool writes_by_pin = first_entry(node, OUTPUT_SORT) == BY_PIN;
    weft_spread *inputs = scratch_array(node, pins, sizeof *inputs);
    for (size_t pin = 0; inputs && pin < pins; pin++)
        inputs[pin] = weft->input(node, STALLONE_INPUTS + pin);
    for (size_t pin = 0; inputs && pin < node->output_count; pin++) {
        output_expect(&out[pin], *inputs, count);
        for (size_t i = 0; i < count && composing(node); i++) {
            size_t at = (writes_by_pin ? pin * count + i : i * node->output_count + pin) % total;
            put_slices(&out[pin], inputs[reads_by_pin ? at / length : at % pins],
                       reads_by_pin ? at % length : at / pins, 1);
        }
    }
}

static void stallone(weft_node *node) {
    compose(node, redistribute);
}

typedef struct numbered_pins {
    weft_pin pins[STALLONE_INPUTS + MAX_PINS + 1];
    char names[MAX_PINS][sizeof "Output 1024"];
} numbered_pins;

static void number_pins(numbered_pins *list, size_t first, weft_pin pin, weft_spread count) {
    size_t wanted = count.count ? to_count(WEFT_AT(double, count, 0)) : 1;
    for (size_t i = 0; i < MIN(MAX(wanted, 1), MAX_PINS); i++) {
        snprintf(list->names[i], sizeof list->names[i], "%.*s %zu", (int)strcspn(pin.name, " "), pin.name,
                 i + 1);
        list->pins[first + i] = pin;
        list->pins[first + i].name = list->names[i];
    }
}

// The pins are made here because WEFT_REPEATS would give the node as many outputs as inputs.
static void configure_stallone(weft_definition *definition, const weft_spread *settings) {
    numbered_pins *inputs = calloc(2, sizeof *inputs);
    if (!inputs) {
        weft->refuse(definition, WEFT_RUNTIME, "out of memory");
        return;
    }
    numbered_pins *outputs = inputs + 1;
    memcpy(inputs->pins, stallone_type.inputs, STALLONE_INPUTS * sizeof(weft_pin));
    number_pins(inputs, STALLONE_INPUTS, stallone_type.inputs[STALLONE_INPUTS], settings[INPUT_COUNT]);
    number_pins(outputs, 0, stallone_type.outputs[0], settings[OUTPUT_COUNT]);
    weft->define(definition,
                 &(weft_node_type){stallone_type.name, stallone_type.help, inputs->pins, outputs->pins,
                                   .update = stallone, COMPOSER_STATE, .flags = WEFT_LEGACY});
    free(inputs);
}

#define PIN_COUNT_PIN(name, help) \
    { \
        name, help, .initial = "1", .flags = WEFT_WHOLE | WEFT_SETTING | WEFT_INTEGER | WEFT_UNSEEN, \
                    .minimum = 1, .maximum = MAX_PINS \
    }
#define SORT_PIN(name, help) \
    { name, help, WEFT_ENUM, .entries = WEFT_ENTRIES("Slice", "Pin"), .flags = WEFT_WHOLE }

const weft_node_type stallone_type = {
    .name = "Stallone (Spreads)",
    .help = "Collects the slices of any number of inputs, and deals them out to any number of outputs.",
    .inputs = WEFT_PINS(
        PIN_COUNT_PIN("Input Count", "How many inputs there are."),
        PIN_COUNT_PIN("Output Count", "How many outputs there are."),
        SORT_PIN("Input Sort", "Takes a slice of each input in turn, or one input after the other."),
        SORT_PIN("Output Sort", "Gives a slice to each output in turn, or fills one after the other."),
        {"Spread Count", "How many slices each output gets.", .initial = "1",
         .flags = WEFT_WHOLE | WEFT_INTEGER},
        {"Input 1", "A spread. Shorter ones repeat.", WEFT_ANY}),
    .outputs = WEFT_PINS({"Output 1", "Its share of the slices.", WEFT_ANY}),
    .configure = configure_stallone,
    .flags = WEFT_LEGACY,
};
