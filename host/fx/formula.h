// Arithmetic on single numbers. The translator works out constants with it, and the host the states that
// depend on parameters.
#pragma once

#include <weft/shader.h>

// What stands in for a divisor of zero. Quotients stay finite, so that zero times one of them is zero.
#define FX_TINY 1e-30

// clang-format off
typedef enum fx_operator {
    FX_UNKNOWN,
    FX_NUMBER,   // the step's number
    FX_REGISTER, // the float among the registers whose index is the step's number
    FX_NEGATE, FX_NOT, FX_COMPLEMENT, FX_ABS, FX_SIGN, FX_FLOOR, FX_CEIL, FX_TRUNC, FX_ROUND, FX_FRAC, FX_SATURATE,
    FX_SQRT, FX_RSQRT, FX_EXP, FX_EXP2, FX_LOG, FX_LOG2, FX_SIN, FX_COS, FX_TAN, FX_ASIN, FX_ACOS, FX_ATAN,
    FX_TO_INT, FX_TO_UINT,
    FX_ADD, FX_SUBTRACT, FX_MULTIPLY, FX_DIVIDE, FX_REMAINDER, FX_POW, FX_ATAN2, FX_MIN, FX_MAX,
    FX_LESS, FX_LESS_EQUAL, FX_GREATER, FX_GREATER_EQUAL, FX_EQUAL, FX_NOT_EQUAL, FX_AND, FX_OR,
    FX_BIT_AND, FX_BIT_OR, FX_BIT_XOR, FX_SHIFT_LEFT, FX_SHIFT_RIGHT,
    FX_SELECT, FX_LERP, FX_CLAMP,
} fx_operator;
// clang-format on

double fx_operate(fx_operator operation, double a, double b, double c);

enum { FX_MAX_STEPS = 2048 };

typedef struct fx_step {
    fx_operator operation;
    uint16_t operands[3]; // earlier steps
    double number;
} fx_step;

// Its value is that of its last step.
typedef struct fx_formula {
    const fx_step *steps;
    size_t count;
} fx_formula;

double fx_evaluate(fx_formula formula, const float *registers);
