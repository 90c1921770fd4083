// A list of items of one pin type, which holds a reference to each that is an object.
#pragma once

#include <weft/weft.h>

typedef struct spread {
    weft_spread view;
    size_t capacity;  // in items
    uint64_t version; // the graph's tick at the last change
} spread;

// The types that the host has itself.
extern const weft_pin_type value_type, string_type, color_type, enum_type, transform_type, render_state_type,
    texture_type, mesh_type, effect_type, layer_type;

static inline bool is_object_type(const weft_pin_type *type) {
    return type->size == 0;
}

// Nil.
spread spread_of(const weft_pin_type *type);
void spread_free(spread *spread);

// Makes room for `count` items, all to be written; objects are released and left NULL. If memory runs out, the
// result is NULL and the spread is nil.
void *spread_reset(spread *spread, size_t count);
bool spread_assign(spread *spread, weft_spread from);
// Gives each string that is NULL the empty text.
void spread_fill_null_strings(spread *spread);

// Copies bytes from `offset` on out of a source that repeats every `period` bytes.
void copy_repeating(void *to, size_t size, const void *source, size_t period, size_t offset);
// See weft_host's `copy`.
void spread_copy(void *to, weft_spread from, size_t first, size_t count);
