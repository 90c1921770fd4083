// Reading and changing what is on a pin.
#pragma once

#include "base/text.h"
#include "editor/board.h"
#include "editor/readings.h"
#include "ui/widgets.h"

enum { ITEM_SIZE = 96 };

pin_values peek_pin(const instance *instance, side side, size_t index, excerpt wanted);

// NULL if the node does not run.
const weft_pin_type *pin_type_of(const instance *instance, side side, size_t index);
// The first slice of an input's own value; empty if it has none.
const char *first_string(const instance *instance, size_t input);
// How an input wants to be edited. A box uses the style of the input that it is linked to.
weft_pin style_of(const graph_input *input);
number_style number_style_of(weft_pin style);

// Whether one item can be written out, and typed in.
bool is_shown_by_item(const weft_pin_type *type);
// The result may lie in `buffer`.
const char *item_text(weft_spread values, size_t index, char buffer[ITEM_SIZE]);
// Such as "3 meshes".
const char *spread_summary(pin_values values, char buffer[ITEM_SIZE]);

// These edit the document. Each takes its JSON over; a value that is the default is left out.
void write_pin(instance *instance, size_t input, cJSON *value);
void write_item(instance *instance, size_t input, size_t item, cJSON *value);
// Repeats or cuts the items that the input has.
void write_item_count(instance *instance, size_t input, size_t count);
// Drops the values and links of the pins that go.
void write_repeats(instance *instance, size_t repeats);
// Whether the document gives the input a value.
bool is_pin_set(const instance *instance, size_t input);
cJSON *json_of_color(weft_color color);
cJSON *json_of_number(double number);
cJSON *json_of_point(point point);
// Numbers separated by commas or spaces; NULL if the text is anything else.
cJSON *json_of_typed_numbers(const char *text);
