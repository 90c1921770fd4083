// The pin type, and cutting and joining its slices.
#include "raw/nodes.h"

const raw *finish_bytes(text *bytes) {
    raw *made = bytes->failed ? NULL : raw_new(bytes->length);
    if (made)
        memcpy(made->bytes, text_peek(bytes), bytes->length);
    else
        weft->fail(bytes->node, WEFT_RUNTIME, "out of memory");
    text_discard(bytes);
    return made;
}

static void add_bytes(text *to, const raw *bytes) {
    text_append(to, raw_bytes(bytes), raw_length(bytes));
}

static void length(const weft_run *run) {
    for (size_t i = 0; i < run->count; i++)
        OUT(0) = (double)raw_length(BYTES(0));
}

static const weft_node_type length_type = {
    .name = "Length (Raw)",
    .help = "Counts the bytes of each slice.",
    .inputs = WEFT_PINS(BYTES_PIN("Input")),
    .outputs = WEFT_PINS({"Count", "How many there are.", .flags = WEFT_INTEGER}),
    .kernel = length,
};

// The type's `data` tells whether the counted bytes are the ones to keep.
static void cut(const weft_run *run) {
    bool takes = *(const bool *)run->node->data;
    text part = {run->node};
    for (size_t i = 0; i < run->count; i++) {
        bool from_end = to_integer(IN(1)) < 0;
        size_t length = raw_length(BYTES(0)), counted = MIN(to_count(fabs(IN(1))), length);
        size_t kept = takes ? counted : length - counted;
        bool keeps_end = takes ? from_end : !from_end;
        text_append(&part, raw_bytes(BYTES(0)) + (keeps_end ? length - kept : 0), kept);
        OUT_AS(const raw *, 0) = finish_bytes(&part);
    }
}

#define CUTTER(takes) \
    .inputs = \
        WEFT_PINS(BYTES_PIN("Input"), {"Count", "How many; below 0, from the end.", .flags = WEFT_INTEGER}), \
    .outputs = WEFT_PINS(BYTES_PIN("Output")), .kernel = cut, .data = &(const bool) { \
        takes \
    }

static const weft_node_type take_type = {
    .name = "Take (Raw)",
    .help = "Keeps the first bytes of each slice.",
    CUTTER(true),
};

static const weft_node_type skip_type = {
    .name = "Skip (Raw)",
    .help = "Drops the first bytes of each slice.",
    CUTTER(false),
};

static void add(const weft_run *run) {
    text joined = {run->node};
    for (size_t i = 0; i < run->count; i++) {
        for (size_t pin = 1; pin < run->node->input_count; pin++) {
            add_bytes(&joined, pin > 1 ? BYTES(0) : NULL);
            add_bytes(&joined, BYTES(pin));
        }
        OUT_AS(const raw *, 0) = finish_bytes(&joined);
    }
}

#define SEQUENCE_PIN \
    { "Intersperse Sequence", "The bytes that stand between the parts.", RAW }

static const weft_node_type add_type = {
    .name = "Add (Raw)",
    .help = "Joins the bytes of its inputs.",
    .inputs = WEFT_PINS(SEQUENCE_PIN, {"Input", "A part.", RAW, .flags = WEFT_REPEATS}),
    .outputs = WEFT_PINS(BYTES_PIN("Output")),
    .kernel = add,
};

static void add_all(weft_node *node, output_builder *out) {
    bins bins = cut_input(node, 0, 1);
    weft_spread sequences = weft->input(node, 2);
    text joined = {node};
    for (size_t i = 0; i < joint_count(bins.count, sequences.count) && composing(node); i++) {
        bin bin = bin_at(&bins, i);
        for (size_t j = 0; j < bin.count; j++) {
            add_bytes(&joined, j ? WEFT_AT(raw *, sequences, i) : NULL);
            add_bytes(&joined, WEFT_AT(raw *, bins.spread, bin.first + j));
        }
        count_work(node, bin.count + joined.length);
        put_object(out, finish_bytes(&joined));
    }
}

static const weft_node_type add_all_type = {
    .name = "Add (Raw Spectral)",
    .help = "Joins the bytes of all slices of a spread, or of each bin.",
    .inputs = WEFT_PINS(BYTES_PIN("Input"), BIN_SIZE_PIN("Input Bin Size", -1), SEQUENCE_PIN),
    .outputs = WEFT_PINS(BYTES_PIN("Output")),
    COMPOSED(add_all),
};

static const weft_pin_type raw_type = {RAW, .color = {0.85F, 0.45F, 0.40F, 1}};
static const weft_pin_type *const pin_types[] = {&raw_type, NULL};
static const weft_node_type *const node_types[] = {
    &length_type,      &take_type,      &skip_type,        &add_type,       &add_all_type,
    &from_string_type, &to_string_type, &from_values_type, &to_values_type, NULL};
static const weft_plugin plugin = {node_types, pin_types};
WEFT_ENTRY(plugin);
