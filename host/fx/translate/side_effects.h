// The side effects of a piece of code: which variables it writes, and which of their components.
#pragma once

#include "tree.h"

// A bit for each component of a variable. A variable with more than MAX_MASKED_COMPONENTS gets no bits.
typedef uint32_t components;
enum { MAX_MASKED_COMPONENTS = 32 };
#define ALL_COMPONENTS UINT32_MAX

// A part of a variable. With an index that is not a constant, it is all of the array.
typedef struct reference {
    node *part;
    variable *variable; // NULL if the expression is no such part
    size_t offset;
    components components;
} reference;

reference reference_of(node *value);
// Whether a node, such as a call or an assignment, writes or reads its part at this index.
bool is_written_by(const node *whole, size_t part);
bool is_read_by(const node *whole, size_t part);

// Growing arrays.
typedef struct side_effects {
    reference *writes;    // to variables that are declared outside the code
    const void **seen;    // the variables that it declares and the functions that it calls
    bool is_irreversible; // it jumps, discards or may never end, so it can only run when it is meant to
} side_effects;

// Also follows calls. The code may be NULL.
side_effects side_effects_of(const node *code);
