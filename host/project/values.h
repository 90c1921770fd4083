// Slices as a patch file writes them.
#pragma once

#include "base/text.h"
#include "graph/graph.h"

#include <cJSON.h>

// Fills a spread from a pin's JSON. If that does not fit the pin, gives the cause for the caller to free.
char *values_read(spread *values, const weft_pin *pin, const cJSON *json);
// Fills a spread with what the pin holds when the patch says nothing of it.
void values_read_initial(spread *values, const weft_pin *pin);
// Whether the pin states an initial value that is of this type.
bool values_initial_fits(const weft_pin_type *type, const weft_pin *pin);
// The first if there is JSON and it fits, else the second. Gives the cause as `values_read` does.
char *values_read_or_initial(spread *values, const weft_pin *pin, const cJSON *json);
bool values_equal(weft_spread a, weft_spread b);
// Whether a patch may as well leave this value out.
bool values_are_initial(const graph_input *input, const cJSON *json);
// The first slice, if that is text; else NULL.
const char *values_first_text(const cJSON *json);
// The type that JSON suggests for a pin that takes any; NULL if it suggests none.
const weft_pin_type *values_guess_type(const cJSON *json);

void values_print_item(builder *out, weft_spread values, size_t index);
// As an array.
void values_print(builder *out, weft_spread values);

// A box takes its look and its kind of value from the pin downstream, through at most this many boxes.
enum { MAX_BOXES_IN_A_ROW = 8 };

static inline bool is_box_content(const graph_input *input) {
    return (input->node->type->flags & WEFT_BOX) && input == input->node->inputs;
}
