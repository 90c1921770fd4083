// Constant folding: evaluates expressions during translation, to numbers or to formulas over the parameters.
#pragma once

#include "tree.h"

// One number of an expression.
typedef struct term {
    fx_operator operation;
    const struct term *operands[3];
    double number;
    size_t parameter; // of FX_REGISTER
} term;

const term *term_number(double number);
// Operands that the operator does not take are NULL.
const term *term_of(fx_operator operation, const term *a, const term *b, const term *c);
// The steps of an fx_formula. Adds the parameters that it reads to the set.
cJSON *term_encode(const term *value, location at, size_t **parameters);

// A growing array with a term for each number. Fails if only a shader could work it out.
const term **required_terms(const node *value);
// A growing array, or NULL unless the expression is a constant.
const double *constant_numbers(const node *value);
// The same for the first number alone. False unless it is a constant.
bool constant_number(const node *value, double *number);
// The numbers before any shader runs, when static variables are as they were initialised.
const double *initial_numbers(const node *value);
// The same, and a parameter counts as its default.
const double *default_numbers(const node *value);
double required_number(const node *value);
