// Formulas such as "a * sin(b) + 1": parsed once, and then evaluated for many slices at a time. Nothing here
// calls the host or allocates.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    FORMULA_MAX_VARIABLES = 64,
    FORMULA_MAX_NAME_LENGTH = 31,
    FORMULA_MAX_STEPS = 512,
    FORMULA_MAX_DEPTH = 48, // of nested brackets, and of the operand stack
};

// Names are case-insensitive.
typedef struct formula_variables {
    char names[FORMULA_MAX_VARIABLES][FORMULA_MAX_NAME_LENGTH + 1];
    size_t count;
} formula_variables;

// An operator or a function.
typedef struct formula_operation {
    const char *name;
    size_t arity;
    // `result` may be the first of the operands.
    void (*apply)(double *result, const double *const *operands, size_t count);
} formula_operation;

// Puts a number or a variable on a stack, or applies an operation to what is on top.
typedef struct formula_step {
    enum { STEP_NUMBER, STEP_VARIABLE, STEP_OPERATION } kind;
    union {
        double number;
        size_t variable;
        const formula_operation *operation;
    };
} formula_step;

typedef struct formula {
    formula_step steps[FORMULA_MAX_STEPS];
    size_t step_count;
} formula;

typedef struct formula_error {
    size_t position; // of the character, from 1
    char cause[120];
} formula_error;

// Ends in an entry without a name.
extern const formula_operation formula_operations[];

// Adds the names in any text that could be variables, as far as there is room.
void formula_find_variables(const char *text, formula_variables *variables);
// On failure, the formula has no steps.
bool formula_parse(formula *formula, const char *text, const formula_variables *variables,
                   formula_error *error);
// `variables` points to `count` values for each one. A formula with no steps gives zeros.
void formula_run(const formula *formula, const double *const *variables, double *results, size_t count);
