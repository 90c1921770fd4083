// Nodes that make a run of slices for each slice of their inputs, and join the runs.
#pragma once

#include <weft/weft.h>

// A part of one run.
typedef struct run_part {
    const weft_run *run;
    size_t bin;    // the slice of the inputs that the run is for
    size_t length; // of the whole run
    size_t first, count;
    size_t offset; // where in the outputs of `run` the part goes
} run_part;

// A type's `data`. All its inputs are WEFT_WHOLE.
typedef struct generator {
    size_t count_pin; // gives the length of each run
    void (*fill)(const run_part *part);
    size_t (*length)(weft_node *node, size_t bin); // in place of `count_pin`
} generator;

typedef struct generator_state {
    size_t *ends; // of the runs
    size_t bin_count;
} generator_state;

void generator_update(weft_node *node);
void generator_kernel(const weft_run *run);
void generator_destroy(weft_node *node);

// The rest of such a type's description.
#define GENERATOR(...) \
    .data = &(const generator){__VA_ARGS__}, .update = generator_update, .kernel = generator_kernel, \
    .destroy = generator_destroy, .state_size = sizeof(generator_state)

#define SPREAD_COUNT_PIN \
    { "Spread Count", "How many slices to make.", .initial = "1", .flags = WEFT_WHOLE | WEFT_INTEGER }

// The slice of an input that a part is made from.
#define PART_INPUT(type, part, pin) WEFT_AT(type, *(const weft_spread *)(part)->run->in[pin], (part)->bin)

static inline double *part_output(const run_part *part, size_t pin) {
    return (double *)part->run->out[pin] + part->offset;
}
