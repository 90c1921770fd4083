// Which variables a piece of code reads and writes, and which of their numbers.
#pragma once

#include "tree.h"

// A bit for each number of a variable. One that has more has no bits.
typedef uint32_t numbers;
enum { MOST_NUMBERS = 32 };
#define ALL_NUMBERS UINT32_MAX

// A part of a variable. With an index that is not a constant, it is all of the array.
typedef struct reference {
    node *part;
    variable *variable; // NULL if the expression is no such part
    size_t offset;
    numbers numbers;
} reference;

reference reference_of(node *value);
// Of one of the `parts` of a call, an assignment or any other node.
bool is_written_by(const node *whole, size_t part);
bool is_read_by(const node *whole, size_t part);

// Growing arrays.
typedef struct changes {
    reference *writes;    // to variables from outside
    const void **seen;    // the variables that it declares and the functions that it calls
    bool is_irreversible; // it jumps, discards or may never end, so it can only run when it is meant to
} changes;

// Also follows calls. The code may be NULL.
changes changes_of(const node *code);
