// A formula's operations, and its interpreter. That runs each step for a whole block of slices, so that the
// step is a simple loop.
#include "common/arithmetic.h"
#include "expression/formula.h"

#include <string.h>

enum { BLOCK = 128 };

INLINE double choose(bool condition, double then, double otherwise) {
    return condition ? then : otherwise;
}

// Operands that an operation does not have are never read.
#define A operands[0][i]
#define B operands[1][i]
#define C operands[2][i]

// Each with the name of its C function, its name in a formula, its arity and its result.
// clang-format off
#define OPERATIONS(X) \
    X(add,       "+",        2, A + B) \
    X(subtract,  "-",        2, A - B) \
    X(multiply,  "*",        2, A * B) \
    X(divide,    "/",        2, quotient_of(A, B)) \
    X(mod,       "%",        2, remainder_of(A, B)) \
    X(power,     "^",        2, power_of(A, B)) \
    X(equal,     "=",        2, choose(A == B, 1, 0)) \
    X(unequal,   "<>",       2, choose(A != B, 1, 0)) \
    X(less,      "<",        2, choose(A < B, 1, 0)) \
    X(greater,   ">",        2, choose(A > B, 1, 0)) \
    X(at_most,   "<=",       2, choose(A <= B, 1, 0)) \
    X(at_least,  ">=",       2, choose(A >= B, 1, 0)) \
    X(if,        "if",       3, choose(weft_is_on(A), B, C)) \
    X(min,       "min",      2, choose(A < B, A, B)) \
    X(max,       "max",      2, choose(A > B, A, B)) \
    X(clamp,     "clamp",    3, clamped(A, B, C)) \
    X(lerp,      "lerp",     3, mix(A, B, C)) \
    X(abs,       "abs",      1, fabs(A)) \
    X(sign,      "sign",     1, sign_of(A)) \
    X(round,     "round",    1, rint(A)) \
    X(trunc,     "trunc",    1, trunc(A)) \
    X(floor,     "floor",    1, floor(A)) \
    X(ceil,      "ceil",     1, ceil(A)) \
    X(frac,      "frac",     1, fraction(A)) \
    X(div,       "div",      2, trunc(quotient_of(rint(A), rint(B)))) \
    X(fac,       "fac",      1, rint(tgamma(rint(A) + 1))) \
    X(sqr,       "sqr",      1, A * A) \
    X(sqrt,      "sqrt",     1, sqrt(A)) \
    X(intpower,  "intpower", 2, pow(A, trunc(B))) \
    X(exp,       "exp",      1, exp(A)) \
    X(ln,        "ln",       1, log(A)) \
    X(log10,     "log10",    1, log10(A)) \
    X(logn,      "logn",     2, logarithm_of(B, A)) \
    X(sin,       "sin",      1, sine(A / (2 * M_PI))) \
    X(cos,       "cos",      1, cosine(A / (2 * M_PI))) \
    X(tan,       "tan",      1, tan(A)) \
    X(arcsin,    "arcsin",   1, asin(A)) \
    X(arccos,    "arccos",   1, acos(A)) \
    X(arctan,    "arctan",   1, atan(A)) \
    X(arctan2,   "arctan2",  2, atan2(A, B)) \
    X(sinh,      "sinh",     1, sinh(A)) \
    X(cosh,      "cosh",     1, cosh(A)) \
    X(tanh,      "tanh",     1, tanh(A)) \
    X(arcsinh,   "arcsinh",  1, asinh(A)) \
    X(arccosh,   "arccosh",  1, acosh(A)) \
    X(arctanh,   "arctanh",  1, atanh(A)) \
    X(degtorad,  "degtorad", 1, A * (M_PI / 180)) \
    X(radtodeg,  "radtodeg", 1, A * (180 / M_PI))
// clang-format on

#define DEFINE(function, name, arity, formula) \
    WEFT_VECTORIZED static void apply_##function(double *result, const double *const *operands, \
                                                 size_t count) { \
        NO_OVERLAP for (size_t i = 0; i < count; i++) result[i] = (formula); \
    }
OPERATIONS(DEFINE)

#define LIST(function, name, arity, formula) {name, arity, apply_##function},
const formula_operation formula_operations[] = {
    OPERATIONS(LIST)
    // Aliases.
    {"==", 2, apply_equal},
    {"!=", 2, apply_unequal},
    {"ne", 2, apply_unequal},
    {"lt", 2, apply_less},
    {"gt", 2, apply_greater},
    {"lte", 2, apply_at_most},
    {"gte", 2, apply_at_least},
    {"mod", 2, apply_mod},
    {"pow", 2, apply_power},
    {"power", 2, apply_power},
    {NULL},
};

WEFT_VECTORIZED static void fill(double *row, double number, size_t count) {
    for (size_t i = 0; i < count; i++)
        row[i] = number;
}

void formula_run(const formula *formula, const double *const *variables, double *results, size_t count) {
    double rows[FORMULA_MAX_DEPTH][BLOCK];
    // An entry points straight to a variable's values, or else to the row for its depth.
    const double *stack[FORMULA_MAX_DEPTH];
    for (size_t first = 0; first < count; first += BLOCK) {
        size_t length = MIN(count - first, BLOCK), depth = 0;
        for (const formula_step *step = formula->steps; step < formula->steps + formula->step_count; step++) {
            if (step->kind == STEP_OPERATION) {
                depth -= step->operation->arity;
                step->operation->apply(rows[depth], stack + depth, length);
            } else if (step->kind == STEP_NUMBER) {
                fill(rows[depth], step->number, length);
            }
            stack[depth] = step->kind == STEP_VARIABLE ? variables[step->variable] + first : rows[depth];
            depth++;
        }
        if (depth)
            memcpy(results + first, stack[0], length * sizeof *results);
        else
            fill(results + first, 0, length);
    }
}
