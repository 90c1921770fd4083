#include "operation.h"

#include "compile_time.h"
#include "fold.h"
#include "typing.h"

#include <ctype.h>
#include <math.h>

// In Direct3D 9, zero times anything is zero. Testing each product would be slow, so these keep results finite.
#define NONZERO(x) "(" x " == (@T)0 ? (@T)1e-30 : " x ")"
#define NOT_ABOVE_HUGE(x) "min(" x ", (@T)1e30)"
#define NOT_BELOW_HUGE(x) "max(" x ", (@T)-1e30)"
#define REMAINDER "(@0 - @1 * trunc(@0 / " NONZERO("@1") "))"
#define POWER NOT_ABOVE_HUGE("exp2(@1 * " NOT_BELOW_HUGE("log2(abs(@0))") ")")
#define SIGNED_POWER "(" POWER " * (@0 < (@T)0 ? (frac(@1 * (@T)0.5) == (@T)0.5 ? (@T)-1 : (@T)1) : (@T)1))"

static const operation operations[] = {
    {"+", 1, RULE_ARITHMETIC, FX_ADD, "@0", NULL},
    {"-", 1, RULE_ARITHMETIC, FX_NEGATE, NULL, NULL},
    {"!", 1, RULE_LOGIC, FX_NOT, NULL, NULL},
    {"~", 1, RULE_BITS, FX_COMPLEMENT, NULL, NULL},
    {"+", 2, RULE_ARITHMETIC, FX_ADD, NULL, NULL},
    {"-", 2, RULE_ARITHMETIC, FX_SUBTRACT, NULL, NULL},
    {"*", 2, RULE_ARITHMETIC, FX_MULTIPLY, NULL, NULL},
    {"/", 2, RULE_ARITHMETIC, FX_DIVIDE, "(@0 / " NONZERO("@1") ")", "(@0 / @1)"},
    {"%", 2, RULE_ARITHMETIC, FX_REMAINDER, REMAINDER, "(@0 - @1 * (@0 / @1))"},
    {"<", 2, RULE_COMPARISON, FX_LESS, NULL, NULL},
    {"<=", 2, RULE_COMPARISON, FX_LESS_EQUAL, NULL, NULL},
    {">", 2, RULE_COMPARISON, FX_GREATER, NULL, NULL},
    {">=", 2, RULE_COMPARISON, FX_GREATER_EQUAL, NULL, NULL},
    {"==", 2, RULE_COMPARISON, FX_EQUAL, NULL, NULL},
    {"!=", 2, RULE_COMPARISON, FX_NOT_EQUAL, NULL, NULL},
    {"&&", 2, RULE_LOGIC, FX_AND, NULL, NULL},
    {"||", 2, RULE_LOGIC, FX_OR, NULL, NULL},
    {"&", 2, RULE_BITS, FX_BIT_AND, NULL, NULL},
    {"|", 2, RULE_BITS, FX_BIT_OR, NULL, NULL},
    {"^", 2, RULE_BITS, FX_BIT_XOR, NULL, NULL},
    {"<<", 2, RULE_BITS, FX_SHIFT_LEFT, NULL, NULL},
    {">>", 2, RULE_BITS, FX_SHIFT_RIGHT, NULL, NULL},
    {"?", 3, RULE_SELECT, FX_SELECT, "(@0 ? @1 : @2)", NULL},
    {"abs", 1, RULE_ARITHMETIC, FX_ABS, NULL, "max(@0, -@0)"},
    {"acos", 1, RULE_FLOAT, FX_ACOS, "acos(clamp(@0, (@T)-1, (@T)1))", NULL},
    {"asfloat", 1, RULE_REINTERPRET, FX_UNKNOWN, NULL, NULL},
    {"asin", 1, RULE_FLOAT, FX_ASIN, "asin(clamp(@0, (@T)-1, (@T)1))", NULL},
    {"asint", 1, RULE_REINTERPRET, FX_UNKNOWN, NULL, NULL},
    {"asuint", 1, RULE_REINTERPRET, FX_UNKNOWN, NULL, NULL},
    {"atan", 1, RULE_FLOAT, FX_ATAN, NULL, NULL},
    {"atan2", 2, RULE_FLOAT, FX_ATAN2, "atan2(@0, abs(@0) + abs(@1) == (@T)0 ? (@T)1 : @1)", NULL},
    {"ceil", 1, RULE_FLOAT, FX_CEIL, NULL, NULL},
    {"clamp", 3, RULE_ARITHMETIC, FX_CLAMP, "min(max(@0, @1), @2)", NULL},
    {"clip", 1, RULE_VOID, FX_UNKNOWN, NULL, NULL},
    {"cos", 1, RULE_FLOAT, FX_COS, NULL, NULL},
    {"cosh", 1, RULE_FLOAT, FX_UNKNOWN, NULL, NULL},
    {"ddx", 1, RULE_FLOAT, FX_UNKNOWN, NULL, NULL},
    {"ddx_coarse", 1, RULE_FLOAT, FX_UNKNOWN, "ddx(@0)", NULL},
    {"ddx_fine", 1, RULE_FLOAT, FX_UNKNOWN, NULL, NULL},
    {"ddy", 1, RULE_FLOAT, FX_UNKNOWN, NULL, NULL},
    {"ddy_coarse", 1, RULE_FLOAT, FX_UNKNOWN, "ddy(@0)", NULL},
    {"ddy_fine", 1, RULE_FLOAT, FX_UNKNOWN, NULL, NULL},
    {"determinant", 1, RULE_DETERMINANT, FX_UNKNOWN, NULL, NULL},
    {"dot", 2, RULE_DOT, FX_UNKNOWN, NULL, NULL},
    {"exp", 1, RULE_FLOAT, FX_EXP, NOT_ABOVE_HUGE("exp(@0)"), NULL},
    {"exp2", 1, RULE_FLOAT, FX_EXP2, NOT_ABOVE_HUGE("exp2(@0)"), NULL},
    {"floor", 1, RULE_FLOAT, FX_FLOOR, NULL, NULL},
    {"fmod", 2, RULE_FLOAT, FX_REMAINDER, REMAINDER, NULL},
    {"frac", 1, RULE_FLOAT, FX_FRAC, NULL, NULL},
    {"fwidth", 1, RULE_FLOAT, FX_UNKNOWN, NULL, NULL},
    {"isinf", 1, RULE_TEST, FX_UNKNOWN, "(abs(@0) >= (@T)9e29)", NULL},
    {"isnan", 1, RULE_TEST, FX_UNKNOWN, NULL, NULL},
    {"lerp", 3, RULE_FLOAT, FX_LERP, NULL, NULL},
    {"log", 1, RULE_FLOAT, FX_LOG, NOT_BELOW_HUGE("log(abs(@0))"), NULL},
    {"log2", 1, RULE_FLOAT, FX_LOG2, NOT_BELOW_HUGE("log2(abs(@0))"), NULL},
    {"max", 2, RULE_ARITHMETIC, FX_MAX, NULL, NULL},
    {"min", 2, RULE_ARITHMETIC, FX_MIN, NULL, NULL},
    {"mul", 2, RULE_PRODUCT, FX_UNKNOWN, NULL, NULL},
    {"noise", 1, RULE_DOT, FX_UNKNOWN, NULL, NULL},
    {"pow", 2, RULE_FLOAT, FX_POW, POWER, NULL},
    {"round", 1, RULE_FLOAT, FX_ROUND, "floor(@0 + (@T)0.5)", NULL},
    {"rsqrt", 1, RULE_FLOAT, FX_RSQRT, NOT_ABOVE_HUGE("rsqrt(abs(@0))"), NULL},
    {"saturate", 1, RULE_FLOAT, FX_SATURATE, NULL, NULL},
    {"sign", 1, RULE_FLOAT, FX_SIGN, "((@T)sign(@0))", NULL},
    {"sin", 1, RULE_FLOAT, FX_SIN, NULL, NULL},
    {"sinh", 1, RULE_FLOAT, FX_UNKNOWN, NULL, NULL},
    {"sqrt", 1, RULE_FLOAT, FX_SQRT, "sqrt(abs(@0))", NULL},
    {"step", 2, RULE_FLOAT, FX_LESS_EQUAL, NULL, NULL},
    {"tan", 1, RULE_FLOAT, FX_TAN, NULL, NULL},
    {"tanh", 1, RULE_FLOAT, FX_UNKNOWN, "tanh(clamp(@0, (@T)-20, (@T)20))", NULL},
    {"transpose", 1, RULE_TRANSPOSE, FX_UNKNOWN, NULL, NULL},
    {"trunc", 1, RULE_FLOAT, FX_TRUNC, NULL, NULL},
};

static const operation *find(const char *name, size_t count) {
    for (const operation *known = operations; known < operations + COUNT_OF(operations); known++)
        if (known->arity == count && text_equal(known->name, name))
            return known;
    return NULL;
}

bool operation_takes(const char *name, size_t count) {
    return find(name, count) != NULL;
}

void operations_consider(suggestion *suggestion) {
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        if (isalpha((unsigned char)operations[i].name[0]))
            suggestion_consider(suggestion, operations[i].name);
}

static node *apply(location at, const operation *known, const data_type *result, node *const *operands) {
    node *use = node_of(NODE_OPERATION, at, result, known->arity, operands);
    use->operation = known;
    return use;
}

// The longer of the inner dimensions is cut to the shorter.
static node *make_product(location at, const operation *known, node *left, node *right) {
    const data_type *a = common_type(at, 1, &left, BASE_FLOAT), *b = common_type(at, 1, &right, BASE_FLOAT);
    if (is_scalar(a) || is_scalar(b))
        return OPERATE(at, "*", left, right);
    if (!is_matrix(a) && !is_matrix(b))
        return OPERATE(at, "dot", left, right);
    unsigned inner = MIN(a->columns, is_matrix(b) ? b->rows : b->columns),
             columns = is_matrix(b) ? b->columns : 1;
    return apply(at, known, numeric_type(BASE_FLOAT, a->rows, columns),
                 (node *[]){convert(left, numeric_type(BASE_FLOAT, a->rows, inner)),
                            convert(right, numeric_type(BASE_FLOAT, inner, columns))});
}

static const data_type *operand_type(location at, const operation *known, node *const *operands) {
    const data_type *common = common_type(at, known->arity, operands, BASE_INT);
    switch (known->rule) {
    case RULE_BITS:
        if (common->base == BASE_FLOAT)
            fail(at, "'%s' needs whole numbers, not %s", known->name, common->name);
        return common;
    case RULE_ARITHMETIC:
    case RULE_COMPARISON:
    case RULE_REINTERPRET: return common;
    case RULE_LOGIC: return with_base(common, BASE_BOOL);
    case RULE_SELECT: return with_base(common, common_type(at, 2, operands + 1, BASE_BOOL)->base);
    default: return with_base(common, BASE_FLOAT);
    }
}

static const data_type *result_type(location at, const operation *known, const data_type *operand) {
    switch (known->rule) {
    case RULE_COMPARISON:
    case RULE_TEST: return with_base(operand, BASE_BOOL);
    case RULE_VOID: return &void_type;
    case RULE_TRANSPOSE: return numeric_type(BASE_FLOAT, operand->columns, operand->rows);
    case RULE_REINTERPRET: return with_base(operand, builtin_type(known->name + 2)->base);
    case RULE_DOT:
    case RULE_DETERMINANT:
        if (known->rule == RULE_DOT ? is_matrix(operand) : operand->rows != operand->columns)
            fail(at, "'%s' cannot be called with %s", known->name, operand->name);
        return scalar_type(BASE_FLOAT);
    default: return operand;
    }
}

node *make_operation(location at, const char *name, size_t count, node *const *operands) {
    const operation *known = find(name, count);
    for (unsigned arity = 1; !known && arity <= 3; arity++)
        if (find(name, arity))
            fail(at, "'%s' takes %u argument%s, not %zu", name, arity, arity > 1 ? "s" : "", count);
    if (!known)
        return NULL;
    if (known->rule == RULE_PRODUCT)
        return make_product(at, known, operands[0], operands[1]);
    const data_type *type = operand_type(at, known, operands), *result = result_type(at, known, type);
    if (known->rule == RULE_DOT && count == 2 && is_scalar(type))
        return convert(OPERATE(at, "*", operands[0], operands[1]), result);
    node *converted[3] = {0};
    for (size_t i = 0; i < count; i++)
        converted[i] =
            convert(operands[i], i == 0 && known->rule == RULE_SELECT ? with_base(type, BASE_BOOL) : type);
    if (!is_matrix(type) && (known->rule == RULE_TRANSPOSE || known->rule == RULE_DETERMINANT))
        return converted[0];
    return apply(at, known, result, converted);
}

// NULL unless all are the same small whole number.
static const char *product_pattern(const double *exponents) {
    EACH (exponent, exponents)
        if (*exponent != exponents[0] || *exponent != floor(*exponent) || *exponent < 1 || *exponent > 8)
            return NULL;
    const char *product = "@0";
    for (int i = 1; i < (int)exponents[0]; i++)
        product = format("%s * @0", product);
    return format("(%s)", product);
}

// Microsoft's compiler multiplies out the whole powers that it knows, so those keep their sign.
static const char *power_pattern(const node *exponent) {
    const double *numbers = constant_numbers(exponent);
    if (!numbers)
        return is_compile_time_value(exponent) ? SIGNED_POWER : POWER;
    bool has_odd = false;
    EACH (number, numbers)
        has_odd |= fabs(fmod(*number, 2)) == 1;
    const char *product = product_pattern(numbers);
    if (product)
        return product;
    return has_odd ? SIGNED_POWER : POWER;
}

static bool is_never_zero(const node *divisor) {
    const double *numbers = constant_numbers(divisor);
    EACH (number, numbers)
        if (*number == 0)
            return false;
    return numbers != NULL;
}

const char *operation_pattern(const node *use) {
    const operation *known = use->operation;
    base_type base = arrlast(use->parts)->type->base;
    if (base == BASE_UINT && known->formula == FX_ABS)
        return "@0";
    if (base == BASE_UINT && known->formula == FX_REMAINDER)
        return "(@0 % @1)";
    if (base != BASE_FLOAT && known->integer_pattern)
        return known->integer_pattern;
    if (known->formula == FX_POW)
        return power_pattern(use->parts[1]);
    if (known->formula == FX_DIVIDE && is_never_zero(use->parts[1]))
        return "(@0 / @1)";
    if (known->formula == FX_REMAINDER && is_never_zero(use->parts[1]))
        return "(@0 - @1 * trunc(@0 / @1))";
    if (known->pattern)
        return known->pattern;
    if (isalpha((unsigned char)known->name[0]))
        return format("%s(%.*s)", known->name, (int)known->arity * 4 - 2, "@0, @1, @2");
    return known->arity == 1 ? format("(%s@0)", known->name) : format("(@0 %s @1)", known->name);
}
