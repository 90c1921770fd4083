#include "fold.h"
#include "hlsl.h"
#include "operation.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <string.h>

static const char *literal(base_type base, double number) {
    switch (base) {
    case BASE_BOOL: return number != 0 ? "true" : "false";
    case BASE_INT: return format(number < 0 ? "int(%.0f)" : "%.0f", number);
    case BASE_UINT: return format("%.0fu", number);
    default: return format(signbit(number) ? "(%.9e)" : "%.9e", fmin(number, FLT_MAX));
    }
}

static void add_constant(builder *text, const data_type *type, const double **numbers) {
    if (type->kind == TYPE_NUMERIC) {
        builder_format(text, "%s(", type->name);
        for (size_t i = 0; i < type->size; i++)
            builder_format(text, "%s%s", i ? ", " : "", literal(type->base, *(*numbers)++));
        builder_add(text, ")");
        return;
    }
    for (size_t i = 0; i < type->length + arrlenu(type->members); i++) {
        builder_add(text, i ? ", " : "{");
        add_constant(text, type->members ? type->members[i]->type : type->element, numbers);
    }
    builder_add(text, "}");
}

const char *hlsl_constant(const node *value) {
    const double *numbers = constant_numbers(value);
    builder text = {0};
    if (numbers)
        add_constant(&text, value->type, &numbers);
    return text.text;
}

// Puts the operands, and `type` for @T, into a pattern. Counts the uses of each operand.
static const char *fill(const char *pattern, const char *const *operands, const char *type, size_t *uses) {
    builder text = {0};
    for (const char *mark; (mark = strchr(pattern, '@'));) {
        builder_add_bytes(&text, pattern, mark - pattern);
        char *end = (char *)mark + 2;
        size_t index = isdigit((unsigned char)mark[1]) ? strtoul(mark + 1, &end, 10) : SIZE_MAX;
        builder_add(&text, index == SIZE_MAX ? type : operands[index]);
        if (uses && index != SIZE_MAX)
            uses[index]++;
        pattern = end;
    }
    builder_add(&text, pattern);
    return builder_take(&text);
}

// Whether the expression can be repeated at no cost and with no side effect.
static bool is_trivial(const node *value) {
    if (value->kind == NODE_SWIZZLE || value->kind == NODE_MEMBER || value->kind == NODE_CAST)
        return value->type->rows == 1 && is_trivial(value->parts[0]);
    return value->kind == NODE_VARIABLE || value->kind == NODE_NUMBER;
}

// Writes a pattern in place, or as a function where an operand would be worked out twice.
static const char *apply(hlsl *unit, const char *pattern, const data_type *result, size_t count,
                         node *const *operands) {
    const char *last_type = hlsl_type(unit, operands[count - 1]->type);
    const char **texts = allocate(count * sizeof *texts), **names = allocate(count * sizeof *names);
    size_t *uses = allocate(count * sizeof *uses);
    for (size_t i = 0; i < count; i++) {
        texts[i] = hlsl_expression(unit, operands[i]);
        names[i] = format("a%zu", i);
    }
    const char *body = fill(pattern, names, last_type, uses);
    bool in_place = *pattern != '{';
    for (size_t i = 0; i < count; i++)
        in_place &= uses[i] <= 1 || is_trivial(operands[i]);
    if (in_place)
        return fill(pattern, texts, last_type, NULL);

    builder parameters = {0}, arguments = {0};
    for (size_t i = 0; i < count; i++) {
        builder_format(&parameters, "%s%s %s", i ? ", " : "", hlsl_type(unit, operands[i]->type), names[i]);
        builder_format(&arguments, "%s%s", i ? ", " : "", texts[i]);
    }
    const char *rest = format(*pattern == '{' ? "(%s) %s" : "(%s) { return %s; }", parameters.text, body);
    return format("%s(%s)", hlsl_helper(unit, result, rest), arguments.text);
}

static const char *apply_to_parts(hlsl *unit, const char *pattern, const node *whole) {
    return apply(unit, pattern, whole->type, arrlenu(whole->parts), whole->parts);
}

static const char *path_to(const data_type *type, size_t index) {
    builder path = {0};
    component_of(type, index, &path);
    return builder_take(&path);
}

// The pattern that makes a value of any type from one pattern for each of its numbers.
static const char *gather(hlsl *unit, const data_type *type, const char **numbers) {
    builder text = {0};
    bool is_numeric = type->kind == TYPE_NUMERIC;
    builder_format(&text, is_numeric ? "%s(" : "{ %s r; ", hlsl_type(unit, type));
    for (size_t i = 0; i < arrlenu(numbers); i++) {
        const char *number = format("%s(%s)", scalar_type(component_of(type, i, NULL))->name, numbers[i]);
        if (is_numeric)
            builder_format(&text, "%s%s", i ? ", " : "", number);
        else
            builder_format(&text, "r%s = %s; ", path_to(type, i), number);
    }
    builder_add(&text, is_numeric ? ")" : "return r; }");
    return builder_take(&text);
}

static const char *cast_pattern(hlsl *unit, const data_type *from, const data_type *to) {
    if (from->rows == 1 && to->rows == 1) {
        if (from->size > to->size)
            return format("%s(@0.%.*s)", to->name, (int)to->size, "xyzw");
        return from->size == to->size ? format("%s(@0)", to->name)
                                      : format("((%s)%s(@0))", to->name, scalar_type(to->base)->name);
    }
    const char **numbers = NULL;
    for (size_t i = 0; i < to->size; i++)
        arrput(numbers, format("@0%s", path_to(from, cast_source(from, to, i))));
    return gather(unit, to, numbers);
}

static const char *construct_pattern(hlsl *unit, const node *made) {
    const data_type *type = made->type;
    const char **numbers = NULL;
    builder direct = {0};
    bool is_direct = type->kind == TYPE_NUMERIC;
    EACH (part, made->parts) {
        const data_type *given = (*part)->type;
        size_t index = part - made->parts;
        is_direct &= given->rows == 1 &&
                     (!is_matrix(type) || (given == made->parts[0]->type && given->size == type->columns));
        if (is_direct)
            builder_format(&direct, "%s%s(@%zu)", index ? ", " : "", with_base(given, type->base)->name, index);
        for (size_t i = 0; i < given->size; i++)
            arrput(numbers, format("@%zu%s", index, path_to(given, i)));
    }
    return is_direct ? format("%s(%s)", type->name, direct.text) : gather(unit, type, numbers);
}

static const char *write_conversion(hlsl *unit, const node *value) {
    const char *constant = value->type->rows == 1 ? NULL : hlsl_constant(value);
    if (constant && is_matrix(value->type))
        return constant;
    if (constant)
        return format(
            "%s()", hlsl_helper(unit, value->type,
                                format("() { %s r = %s; return r; }", hlsl_type(unit, value->type), constant)));
    const char *pattern = value->kind == NODE_CAST ? cast_pattern(unit, value->parts[0]->type, value->type)
                                                   : construct_pattern(unit, value);
    return apply_to_parts(unit, pattern, value);
}

static const char *swizzle_pattern(hlsl *unit, const node *swizzle) {
    const data_type *whole = swizzle->parts[0]->type, *type = swizzle->type;
    if (is_scalar(whole))
        return is_scalar(type) ? "@0" : cast_pattern(unit, whole, type);
    char letters[5] = "";
    const char **numbers = NULL;
    for (size_t i = 0; i < type->size; i++) {
        letters[i] = "xyzw"[swizzle->swizzle_indices[i] % 4];
        arrput(numbers, format("@0%s", path_to(whole, swizzle->swizzle_indices[i])));
    }
    return is_matrix(whole) ? gather(unit, type, numbers) : format("@0.%s", letters);
}

static const char *write_assignment(hlsl *unit, const node *assignment) {
    const node *target = assignment->parts[0];
    if (target->kind != NODE_SWIZZLE || !is_matrix(target->parts[0]->type))
        return apply_to_parts(unit, format("(@0 %s @1)", assignment->text), assignment);
    const node *matrix = target->parts[0];
    builder rest = {0};
    builder_format(&rest, "(inout %s m, %s v) { ", matrix->type->name, target->type->name);
    for (size_t i = 0; i < target->type->size; i++)
        builder_format(&rest, "m%s %s v%s; ", path_to(matrix->type, target->swizzle_indices[i]),
                       assignment->text, path_to(target->type, i));
    builder_add(&rest, "return v; }");
    return format("%s(%s, %s)", hlsl_helper(unit, target->type, rest.text), hlsl_expression(unit, matrix),
                  hlsl_expression(unit, assignment->parts[1]));
}

// GLSL's functions take no matrices, and its * multiplies them as matrices.
static const char *row_by_row(const char *pattern, const data_type *matrix) {
    const char *row_type = float_vector(matrix->columns)->name;
    builder rows = {0};
    for (unsigned row = 0; row < matrix->rows; row++) {
        const char *operands[] = {format("@0[%u]", row), format("@1[%u]", row), format("@2[%u]", row)};
        builder_format(&rows, "%s%s(%s)", row ? ", " : "", row_type, fill(pattern, operands, row_type, NULL));
    }
    return format("%s(%s)", matrix->name, rows.text);
}

static const char *write_operation(hlsl *unit, const node *use) {
    const char *name = use->operation->name;
    if (unit->is_vertex_stage && (is_among(name, "clip fwidth ") || text_starts_with(name, "dd")))
        fail(use->at, "'%s' only works in a pixel shader", name);
    if (text_equal(name, "noise"))
        fail(use->at, "'noise' only works in texture shaders, which are not supported");
    const char *pattern = operation_pattern(use);
    bool by_rows = is_matrix(use->type) && use->operation->rule < RULE_PRODUCT;
    return apply_to_parts(unit, by_rows ? row_by_row(pattern, use->type) : pattern, use);
}

static const char *write_lookup(hlsl *unit, const node *lookup) {
    if (unit->is_vertex_stage && strstr(lookup->text, "Bias"))
        fail(lookup->at, "a look-up with a bias only works in a pixel shader");
    const char *mark = strstr(lookup->text, "@S");
    const char *pattern =
        format("%.*s%s%s", (int)(mark - lookup->text), lookup->text, hlsl_texture(unit, lookup), mark + 2);
    return apply(unit, pattern, lookup->type, arrlenu(lookup->parts) - 2, lookup->parts + 2);
}

static const char *write_call(hlsl *unit, const node *call) {
    const char *name = hlsl_function(unit, call);
    builder arguments = {0};
    EACH (argument, call->parts)
        if ((*argument)->type->size)
            builder_format(&arguments, "%s%s", arguments.length ? ", " : "", hlsl_expression(unit, *argument));
    return format("%s(%s)", name, builder_take(&arguments));
}

// An array parameter that no shader changes is read in place, however large it is.
static const char *write_element(hlsl *unit, const node *element) {
    const variable *whole = element->parts[0]->kind == NODE_VARIABLE ? element->parts[0]->variable : NULL;
    if (!whole || whole->storage != UNIFORM || whole->is_written || whole->type->kind != TYPE_ARRAY ||
        element->type->kind != TYPE_NUMERIC)
        return apply_to_parts(unit, "@0[@1]", element);
    return apply(unit, hlsl_load(unit, whole->first_parameter, element->type, "@0"), element->type, 1,
                 element->parts + 1);
}

static const char *write_conditional(hlsl *unit, const node *choice) {
    double condition;
    if (constant_number(choice->parts[0], &condition))
        return hlsl_expression(unit, choice->parts[condition != 0 ? 1 : 2]);
    return apply_to_parts(
        unit, choice->type->rows == 1 ? "(@0 ? @1 : @2)" : "{ if (@0) return @1; return @2; }", choice);
}

static const char *write_expression(hlsl *unit, const node *value) {
    if (!value->type->size && value->type != &void_type)
        fail(value->at, "a %s cannot be used here", value->type->name);
    switch (value->kind) {
    case NODE_NUMBER: return literal(value->type->base, value->number);
    case NODE_VARIABLE: return hlsl_variable(unit, value->variable);
    case NODE_MEMBER: return apply_to_parts(unit, format("@0.m%zu", value->index), value);
    case NODE_ELEMENT: return write_element(unit, value);
    case NODE_SWIZZLE: return apply_to_parts(unit, swizzle_pattern(unit, value), value);
    case NODE_CAST:
    case NODE_CONSTRUCT: return write_conversion(unit, value);
    case NODE_OPERATION: return write_operation(unit, value);
    case NODE_LOOKUP: return write_lookup(unit, value);
    case NODE_CALL: return write_call(unit, value);
    case NODE_CONDITIONAL: return write_conditional(unit, value);
    case NODE_ASSIGN: return write_assignment(unit, value);
    case NODE_INCREMENT: return apply_to_parts(unit, value->text, value);
    case NODE_SEQUENCE: return apply_to_parts(unit, "(@0, @1)", value);
    default: fail(value->at, "this cannot be used in a shader");
    }
}

const char *hlsl_expression(hlsl *unit, const node *value) {
    walk_into(value->at);
    const char *text = write_expression(unit, value);
    count_work(sizeof *value + strlen(text));
    walk_out();
    return text;
}
