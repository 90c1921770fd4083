#include "fx/formula.h"

#include <math.h>

static double clamp(double x, double low, double high) {
    return fmin(fmax(x, low), high);
}

static int64_t to_integer(double x) {
    return fabs(x) < 0x1p62 ? (int64_t)x : 0;
}

static double power(double base, double exponent) {
    bool keeps_sign = exponent == floor(exponent);
    return clamp(pow(keeps_sign ? base : fabs(base), exponent), -1 / FX_TINY, 1 / FX_TINY);
}

double fx_operate(fx_operator operation, double a, double b, double c) {
    switch (operation) {
    case FX_NEGATE: return -a;
    case FX_NOT: return a == 0;
    case FX_COMPLEMENT: return ~to_integer(a);
    case FX_ABS: return fabs(a);
    case FX_SIGN: return (a > 0) - (a < 0);
    case FX_FLOOR: return floor(a);
    case FX_CEIL: return ceil(a);
    case FX_TRUNC: return trunc(a);
    case FX_ROUND: return floor(a + 0.5);
    case FX_FRAC: return a - floor(a);
    case FX_SATURATE: return clamp(a, 0, 1);
    case FX_SQRT: return sqrt(fabs(a));
    case FX_RSQRT: return 1 / fmax(sqrt(fabs(a)), FX_TINY);
    case FX_EXP: return fmin(exp(a), 1 / FX_TINY);
    case FX_EXP2: return fmin(exp2(a), 1 / FX_TINY);
    case FX_LOG: return fmax(log(fabs(a)), -1 / FX_TINY);
    case FX_LOG2: return fmax(log2(fabs(a)), -1 / FX_TINY);
    case FX_SIN: return sin(a);
    case FX_COS: return cos(a);
    case FX_TAN: return tan(a);
    case FX_ASIN: return asin(clamp(a, -1, 1));
    case FX_ACOS: return acos(clamp(a, -1, 1));
    case FX_ATAN: return atan(a);
    case FX_TO_INT: return (int32_t)to_integer(a);
    case FX_TO_UINT: return (uint32_t)to_integer(a);
    case FX_ADD: return a + b;
    case FX_SUBTRACT: return a - b;
    case FX_MULTIPLY: return a * b;
    case FX_DIVIDE: return a / (b == 0 ? FX_TINY : b);
    case FX_REMAINDER: return b == 0 ? a : fmod(a, b);
    case FX_POW: return power(a, b);
    case FX_ATAN2: return atan2(a, b);
    case FX_MIN: return fmin(a, b);
    case FX_MAX: return fmax(a, b);
    case FX_LESS: return a < b;
    case FX_LESS_EQUAL: return a <= b;
    case FX_GREATER: return a > b;
    case FX_GREATER_EQUAL: return a >= b;
    case FX_EQUAL: return a == b;
    case FX_NOT_EQUAL: return a != b;
    case FX_AND: return a != 0 && b != 0;
    case FX_OR: return a != 0 || b != 0;
    case FX_BIT_AND: return to_integer(a) & to_integer(b);
    case FX_BIT_OR: return to_integer(a) | to_integer(b);
    case FX_BIT_XOR: return to_integer(a) ^ to_integer(b);
    case FX_SHIFT_LEFT: return (uint32_t)to_integer(a) << (to_integer(b) & 31);
    case FX_SHIFT_RIGHT: return to_integer(a) >> (to_integer(b) & 31);
    case FX_SELECT: return a != 0 ? b : c;
    case FX_LERP: return a + (b - a) * c;
    case FX_CLAMP: return clamp(a, b, c);
    default: return 0;
    }
}

double fx_evaluate(fx_formula formula, const float *registers) {
    double values[FX_MAX_STEPS], value = 0;
    for (size_t i = 0; i < formula.count; i++) {
        const fx_step *step = &formula.steps[i];
        const uint16_t *from = step->operands;
        if (step->operation == FX_NUMBER)
            value = step->number;
        else if (step->operation == FX_REGISTER)
            value = registers[(size_t)step->number];
        else if (i > 0)
            value = fx_operate(step->operation, values[from[0]], values[from[1]], values[from[2]]);
        values[i] = value;
    }
    return value;
}
