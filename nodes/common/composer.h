// Nodes that put their outputs together piece by piece, without having to know the lengths in advance. If such
// a node fails, all its outputs are nil.
#pragma once

#include "common/buffer.h"

#include <string.h>

// An output that is being built.
typedef struct output_builder {
    weft_node *node;
    char *slices;
    size_t count, capacity, slice_size;
    bool holds_objects;
    bool is_direct; // `slices` is the output itself, not `buffer`
    buffer buffer;
} output_builder;

// `out` has a builder for each output.
typedef void composition(weft_node *node, output_builder *out);

// A type's `data`, or the start of it.
typedef struct composer {
    composition *compose;
} composer;

// A node's state, or the start of it.
typedef struct composer_state {
    buffer outputs, scratch;
    size_t scratch_count;
    double steps;
    bool failed;
} composer_state;

void compose(weft_node *node, composition *composition);
void composer_update(weft_node *node);
void composer_destroy(weft_node *node);

// The rest of such a type's description: with its own `data` or `update`, or with neither.
#define COMPOSER_STATE .destroy = composer_destroy, .state_size = sizeof(composer_state)
#define COMPOSED(composition) .data = &(const composer){composition}, .update = composer_update, COMPOSER_STATE

// Loops stop once this is false.
static inline bool composing(const weft_node *node) {
    return !((const composer_state *)node->state)->failed;
}

// Fails with the arguments of printf.
#define FAIL_COMPOSITION(node, ...) \
    (weft->fail(node, WEFT_RUNTIME, __VA_ARGS__), ((composer_state *)(node)->state)->failed = true)

// Room for `count` items, until the composition ends. NULL if it has failed.
void *scratch_array(weft_node *node, size_t count, size_t size);
// Counts work that the size of the outputs does not bound. Fails the composition, and gives false, before a
// frame would take many seconds.
bool count_work(weft_node *node, size_t steps);

// Before the first piece, promises that the output will have just `count` slices like those of `like`. That
// saves a copy, and refuses too large a count at once.
void output_expect(output_builder *out, weft_spread like, size_t count);
bool output_grow(output_builder *out, size_t count, size_t slice_size, bool holds_objects);

// Room for `count` more slices, all to be written. NULL if the composition has failed or the count is 0.
static inline void *output_extend(output_builder *out, size_t count, size_t slice_size, bool holds_objects) {
    if (count == 0 ||
        (count > out->capacity - out->count && !output_grow(out, count, slice_size, holds_objects)))
        return NULL;
    out->count += count;
    return out->slices + (out->count - count) * slice_size;
}

static inline bool is_of_objects(weft_spread spread) {
    return spread.type->size == 0;
}

// As `weft->copy`, but with no call for a single value.
static inline void copy_slices(void *to, weft_spread from, size_t first, size_t count) {
    if (count == 1 && from.type->size == sizeof(double))
        memcpy(to, weft_slice(from, first), sizeof(double));
    else
        weft->copy(to, from, first, count);
}

// Releases the slices, if they are objects.
void release_slices(weft_spread spread);

// `from` repeats. Nothing comes of nil.
static inline void put_slices(output_builder *out, weft_spread from, size_t first, size_t count) {
    void *to = from.count ? output_extend(out, count, from.slice_size, is_of_objects(from)) : NULL;
    if (to)
        copy_slices(to, from, first, count);
}

static inline void put_spread(output_builder *out, weft_spread from) {
    put_slices(out, from, 0, from.count);
}

// Writes over a slice that has been put.
void overwrite_slice(output_builder *out, size_t index, weft_spread from, size_t from_index);

static inline double *put_values(output_builder *out, size_t count) {
    return output_extend(out, count, sizeof(double), false);
}

static inline void put_value(output_builder *out, double value) {
    double *to = put_values(out, 1);
    if (to)
        *to = value;
}

// Takes over the caller's reference. NULL stands for an object that could not be made.
void put_object(output_builder *out, const void *object);
