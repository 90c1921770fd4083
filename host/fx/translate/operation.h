// The operators and built-in functions that glslang carries out, with Direct3D 9's arithmetic.
#pragma once

#include "tree.h"

// How operands are converted, and what comes out.
typedef enum typing_rule {
    RULE_ARITHMETIC, // to their common type; booleans count as integers
    RULE_FLOAT,      // to floats of their common shape
    RULE_BITS,       // to their common type, which must be an integer type
    RULE_LOGIC,      // to booleans
    RULE_COMPARISON, // like arithmetic, and gives booleans
    RULE_TEST,       // to floats, and gives booleans
    RULE_SELECT,     // a condition for each component, and two values
    RULE_VOID,       // to floats, and gives nothing
    // These do not work component by component.
    RULE_PRODUCT,
    RULE_DOT,
    RULE_TRANSPOSE,
    RULE_DETERMINANT,
    RULE_REINTERPRET,
} typing_rule;

// A pattern is HLSL in which @0 to @3 stand for the operands and @T for the type of the last one. If it starts
// with a brace, it is the body of a function.
typedef struct operation {
    const char *name;
    unsigned arity;
    typing_rule rule;
    fx_operator formula;
    const char *pattern;         // NULL: the function or operator of the same name
    const char *integer_pattern; // if integers need another
} operation;

bool operation_takes(const char *name, size_t count);
void operations_consider(suggestion *suggestion);
// The pattern for a NODE_OPERATION; a cheaper one where an operand is a constant.
const char *operation_pattern(const node *use);

// The built-in functions that are written in HLSL.
const char *prelude(void);
