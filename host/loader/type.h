// A node type as the host keeps it: a checked copy of a plugin's description, in this version's layout.
#pragma once

#include "base/memory.h"
#include "base/problem.h"

#include <string.h>
#include <weft/live.h>

enum { DEFAULT_REPEATS = 2, MAX_REPEATS = 1 << 20, PIN_NAME_SIZE = 256 };

// The inputs or the outputs of a type. A node has the fixed ones, then the others once for each repeat.
typedef struct pin_list {
    const weft_pin *pins;
    size_t fixed, repeating;
} pin_list;

// An object.
typedef struct node_type {
    weft_node_type public;
    pin_list inputs, outputs;
    weft_sleep sleep;    // zeros if it lacks the extension
    bool is_generic;     // it has WEFT_ANY pins
    const char *library; // the path of the one that it comes from
    const char **files;  // a growing array: those that it was made from
    // Why a file gave no type, or NULL. If set, there are no pins and no callbacks.
    const char *error;
    problem_kind error_kind;
    bool is_patch; // its nodes are those of another patch
    bool owns_data;
    struct library *owner;           // whose code it runs; it holds a reference
    const char *_Atomic newer_error; // why its file as it is now gives no type, so that this one stays in use
    arena arena;
} node_type;

// For descriptions that the host writes itself.
extern const weft_entry_point own_sizes;

node_type *node_type_new(const char *library);
// Copies a description whose structs have the sizes that `entry` gives, or sets `error` if it is faulty.
void node_type_describe(node_type *type, const weft_node_type *description, const weft_entry_point *entry);
__attribute__((format(printf, 3, 4))) void node_type_refuse(node_type *type, problem_kind kind,
                                                            const char *format, ...);

static inline bool pin_is_generic(const weft_pin *pin) {
    return strcmp(pin->type, WEFT_ANY) == 0;
}

static inline bool type_repeats(const node_type *type) {
    return type->inputs.repeating || type->outputs.repeating;
}

static inline size_t pin_count(pin_list list, size_t repeats) {
    return list.fixed + list.repeating * repeats;
}

const weft_pin *pin_at(pin_list list, size_t index);
// The result may lie in `buffer`.
const char *pin_name(pin_list list, size_t index, char buffer[PIN_NAME_SIZE]);
// The pin's index, whatever number of repeats that takes; -1 if there is none.
ptrdiff_t pin_find(pin_list list, const char *name);
// The repeats that a node needs to have the pin.
size_t pin_repeats(pin_list list, size_t index);
// A `suggestion_hint` for a name that is not found.
const char *pin_hint(pin_list list, const char *name);
