#include "fold.h"

#include "operation.h"
#include "parameter.h"

#include <float.h>
#include <math.h>

enum { MAX_CALL_DEPTH = 16 };

typedef const term **terms; // a growing array; NULL if the value is not known

// How folding treats uniforms. In all modes but the first, a static variable counts as its initialiser.
typedef enum uniform_mode { UNKNOWN, UNKNOWN_AT_START, DEFAULT_VALUES, REGISTERS } uniform_mode;

typedef struct known_variable {
    const variable *key;
    terms value;
} known_variable;

typedef struct folding {
    uniform_mode uniforms;
    known_variable **known;
    int call_depth;
} folding;

const term *term_number(double number) {
    return NEW_WITH(term, .operation = FX_NUMBER,
                    .number = isnan(number) ? 0 : fmin(fmax(number, -FLT_MAX), FLT_MAX));
}

static bool is_number(const term *value) {
    return !value || value->operation == FX_NUMBER;
}

const term *term_of(fx_operator operation, const term *a, const term *b, const term *c) {
    if (operation == FX_SELECT && is_number(a))
        return a->number != 0 ? b : c;
    if (is_number(a) && is_number(b) && is_number(c))
        return term_number(fx_operate(operation, a->number, b ? b->number : 0, c ? c->number : 0));
    return NEW_WITH(term, .operation = operation, .operands = {a, b ? b : term_number(0), c});
}

static const term *as_base(const term *value, base_type base) {
    if (base == BASE_BOOL)
        return term_of(FX_NOT_EQUAL, value, term_number(0), NULL);
    if (base == BASE_FLOAT)
        return value;
    return term_of(base == BASE_INT ? FX_TO_INT : FX_TO_UINT, value, NULL, NULL);
}

static terms fold(folding *context, const node *value);

static terms zeros(size_t count) {
    terms result = NULL;
    while (count-- > 0)
        arrput(result, term_number(0));
    return result;
}

// Whether the variable can be taken to hold what it was initialised with.
static bool has_initial_value(const folding *context, const variable *named) {
    switch (named->storage) {
    case UNIFORM: return context->uniforms == DEFAULT_VALUES;
    case STATIC: return named->is_const || context->uniforms != UNKNOWN;
    default: return named->is_const && !named->is_in;
    }
}

static terms fold_variable(folding *context, const variable *named) {
    count_work(arrlenu(*context->known));
    EACH (known, *context->known)
        if (known->key == named)
            return known->value;
    terms result = NULL;
    if (named->storage == UNIFORM && context->uniforms == REGISTERS) {
        EACH (slot, named->slots)
            arrput(result, as_base(NEW_WITH(term, .operation = FX_REGISTER, .number = (double)slot->offset,
                                            .parameter = slot->parameter),
                                   component_of(named->type, slot - named->slots, NULL)));
    } else if (has_initial_value(context, named)) {
        result = named->initial ? fold(context, named->initial) : zeros(named->type->size);
    }
    arrput(*context->known, ((known_variable){named, result}));
    return result;
}

// Only for a function that declares variables and then returns.
static terms fold_call(folding *context, const function *callee, terms *arguments) {
    if (!callee->body || context->call_depth == MAX_CALL_DEPTH)
        return NULL;
    known_variable *locals = NULL;
    folding inner = {context->uniforms, &locals, context->call_depth + 1};
    for (size_t i = 0; i < arrlenu(arguments); i++)
        arrput(locals, ((known_variable){callee->parameters[i], arguments[i]}));
    EACH (statement, callee->body->parts) {
        const variable *declared = (*statement)->kind == NODE_DECLARE ? (*statement)->variable : NULL;
        if (!declared || !declared->initial)
            return (*statement)->kind == NODE_JUMP && (*statement)->parts[0]
                       ? fold(&inner, (*statement)->parts[0])
                       : NULL;
        known_variable local = {declared, fold(&inner, declared->initial)};
        if (!local.value)
            return NULL;
        arrput(locals, local);
    }
    return NULL;
}

// Number `index` of the matrix product, in which a vector is a row on the left and a column on the right.
static const term *product_term(const node *use, terms *operands, size_t index) {
    const data_type *right = use->parts[1]->type;
    size_t inner = use->parts[0]->type->columns, columns = is_matrix(right) ? right->columns : 1;
    const term *sum = term_number(0);
    for (size_t i = 0; i < inner; i++) {
        const term *a = operands[0][index / columns * inner + i],
                   *b = operands[1][i * columns + index % columns];
        sum = term_of(FX_ADD, sum, term_of(FX_MULTIPLY, a, b, NULL), NULL);
    }
    return sum;
}

static const term *operation_term(const node *use, terms *operands, size_t index) {
    const operation *known = use->operation;
    if (known->arity == 2 && (known->rule == RULE_PRODUCT || known->rule == RULE_DOT))
        return product_term(use, operands, index);
    if (known->rule == RULE_TRANSPOSE)
        return operands[0][index % use->type->columns * use->type->rows + index / use->type->columns];
    if (known->formula == FX_UNKNOWN)
        return NULL;
    return as_base(term_of(known->formula, operands[0][index], known->arity > 1 ? operands[1][index] : NULL,
                           known->arity > 2 ? operands[2][index] : NULL),
                   use->type->base);
}

static const term *element_term(terms whole, const term *chosen, size_t size, size_t index) {
    size_t length = arrlenu(whole) / size;
    if (is_number(chosen))
        return whole[(size_t)fx_operate(FX_CLAMP, chosen->number, 0, (double)length - 1) * size + index];
    const term *result = whole[index];
    for (size_t i = 1; i < length; i++)
        result = term_of(FX_SELECT, term_of(FX_GREATER_EQUAL, chosen, term_number((double)i), NULL),
                         whole[i * size + index], result);
    return result;
}

static const term *term_at(const node *value, terms *parts, size_t index) {
    const data_type *first = value->parts[0]->type;
    switch (value->kind) {
    case NODE_MEMBER:
        for (size_t i = 0; i < value->index; i++)
            index += first->members[i]->type->size;
        return parts[0][index];
    case NODE_ELEMENT: return element_term(parts[0], parts[1][0], value->type->size, index);
    case NODE_SWIZZLE: return parts[0][value->swizzle_indices[index]];
    case NODE_CAST:
    case NODE_CONSTRUCT:
        return as_base(parts[0][value->kind == NODE_CAST ? cast_source(first, value->type, index) : index],
                       component_of(value->type, index, NULL));
    case NODE_CONDITIONAL: return term_of(FX_SELECT, parts[0][0], parts[1][index], parts[2][index]);
    case NODE_OPERATION: return operation_term(value, parts, index);
    default: return NULL;
    }
}

static terms fold_node(folding *context, const node *value) {
    terms result = NULL, *parts = NULL;
    if (value->kind == NODE_NUMBER) {
        arrput(result, term_number(value->number));
        return result;
    }
    if (!value->type->size || value->kind == NODE_LOOKUP)
        return NULL;
    if (value->kind == NODE_VARIABLE)
        return fold_variable(context, value->variable);
    EACH (part, value->parts) {
        terms folded = fold(context, *part);
        if (!folded)
            return NULL;
        if (value->kind == NODE_CONSTRUCT)
            EACH (number, folded)
                arrput(result, *number);
        else
            arrput(parts, folded);
    }
    if (value->kind == NODE_CALL)
        return fold_call(context, value->function, parts);
    if (value->kind == NODE_CONSTRUCT)
        arrput(parts, result);
    result = NULL;
    for (size_t i = 0; parts && i < value->type->size; i++) {
        const term *number = term_at(value, parts, i);
        if (!number)
            return NULL;
        arrput(result, number);
    }
    return result;
}

static terms fold(folding *context, const node *value) {
    walk_into(value->at);
    count_work(sizeof(term) + value->type->size * sizeof(term *));
    terms result = fold_node(context, value);
    walk_out();
    return result;
}

static terms fold_with(uniform_mode uniforms, const node *value) {
    known_variable *known = NULL;
    terms result = fold(&(folding){uniforms, &known, 0}, value);
    arrfree(known);
    return result;
}

static const double *numbers_of(terms folded) {
    double *numbers = NULL;
    EACH (number, folded)
        arrput(numbers, (*number)->number);
    return numbers;
}

const term **required_terms(const node *value) {
    terms result = fold_with(REGISTERS, value);
    if (!result)
        fail(value->at,
             "a state can only be worked out from constants and parameters, without loops or branches");
    return result;
}

const double *constant_numbers(const node *value) {
    return numbers_of(fold_with(UNKNOWN, value));
}

bool constant_number(const node *value, double *number) {
    const double *numbers = constant_numbers(value);
    *number = numbers ? numbers[0] : 0;
    return numbers != NULL;
}

const double *initial_numbers(const node *value) {
    return numbers_of(fold_with(UNKNOWN_AT_START, value));
}

const double *default_numbers(const node *value) {
    return numbers_of(fold_with(DEFAULT_VALUES, value));
}

double required_number(const node *value) {
    const double *numbers = default_numbers(value);
    if (!numbers)
        fail(value->at, "this must be a constant");
    return numbers[0];
}

typedef struct encoding {
    location at;
    cJSON *steps;
    terms encoded;
    size_t step_count; // steps so far, including those whose operands are still being encoded
    size_t **parameters;
} encoding;

// Adds the term to the formula unless it is there already, and returns the index of its step.
static size_t encode(encoding *formula, const term *value) {
    EACH (earlier, formula->encoded)
        if (*earlier == value)
            return earlier - formula->encoded;
    if (++formula->step_count > FX_MAX_STEPS)
        fail(formula->at, "this state takes more than %d steps to work out", FX_MAX_STEPS);
    count_work(4 * sizeof(cJSON));
    cJSON *step = cJSON_CreateObject();
    cJSON_AddNumberToObject(step, "operation", value->operation);
    if (value->number != 0)
        cJSON_AddNumberToObject(step, "number", value->number);
    for (int i = 0; i < 3 && value->operands[i]; i++)
        cJSON_AddNumberToObject(step, format("%c", 'a' + i), (double)encode(formula, value->operands[i]));
    if (value->operation == FX_REGISTER)
        add_once(formula->parameters, value->parameter);
    cJSON_AddItemToArray(formula->steps, step);
    arrput(formula->encoded, value);
    return arrlenu(formula->encoded) - 1;
}

cJSON *term_encode(const term *value, location at, size_t **parameters) {
    encoding formula = {at, cJSON_CreateArray(), .parameters = parameters};
    encode(&formula, value);
    return formula.steps;
}
