#include "typing.h"

#include "fold.h"

#include <string.h>

// The tree's height is limited because all functions that walk it recurse.
enum { MAX_HEIGHT = 1000 };

node *node_new(node_kind kind, location at, const data_type *type) {
    return NEW_WITH(node, .kind = kind, .at = at, .type = type);
}

void node_add(node *whole, node *part) {
    arrput(whole->parts, part);
    if (!part)
        return;
    whole->height = MAX(whole->height, part->height + 1);
    if (whole->height > MAX_HEIGHT)
        fail(whole->at, "this expression is too long");
}

node *node_of(node_kind kind, location at, const data_type *type, size_t count, node *const *parts) {
    node *made = node_new(kind, at, type);
    for (size_t i = 0; i < count; i++)
        node_add(made, parts[i]);
    return made;
}

node *make_number(location at, base_type base, double number) {
    return NEW_WITH(node, .kind = NODE_NUMBER, .at = at, .type = scalar_type(base), .number = number);
}

node *make_reference(location at, variable *named) {
    return NEW_WITH(node, .kind = NODE_VARIABLE, .at = at, .type = named->type, .variable = named);
}

node *add_local(node *block, variable *local) {
    node_add(block, NEW_WITH(node, .kind = NODE_DECLARE, .at = local->at, .variable = local));
    return make_reference(local->at, local);
}

node *convert(node *value, const data_type *type) {
    size_t cost = conversion_cost(value->type, type);
    if (cost >= COST_IMPOSSIBLE)
        fail(value->at, "cannot convert %s to %s", value->type->name, type->name);
    return cost ? NODE(NODE_CAST, value->at, type, value) : value;
}

node *make_cast(location at, node *value, const data_type *type) {
    bool has_enough =
        type->size && value->type->size >= type->size && !(is_matrix(value->type) && is_matrix(type));
    return has_enough && value->type != type ? NODE(NODE_CAST, at, type, value) : convert(value, type);
}

static void flatten(node *value, node ***parts) {
    if (value->kind != NODE_LIST) {
        arrput(*parts, value);
        return;
    }
    EACH (part, value->parts)
        flatten(*part, parts);
}

static size_t count_numbers(node **parts) {
    size_t count = 0;
    EACH (part, parts) {
        if (!(*part)->type->size)
            fail((*part)->at, "expected numbers, not %s", (*part)->type->name);
        count += (*part)->type->size;
    }
    return count;
}

node *make_construct(location at, const data_type *type, node **parts) {
    size_t count = count_numbers(parts);
    if (arrlenu(parts) == 1 && (count == 1 || count >= type->size))
        return make_cast(at, parts[0], type);
    if (count != type->size || !count)
        fail(at, "%s takes %zu numbers, not %zu", type->name, type->size, count);
    return node_of(NODE_CONSTRUCT, at, type, arrlenu(parts), parts);
}

node *make_initial(node *value, const data_type *type) {
    bool is_open = type->kind == TYPE_ARRAY && type->length == 0;
    if (value->kind != NODE_LIST && !is_open)
        return convert(value, type);
    node **parts = NULL;
    flatten(value, &parts);
    if (is_open) {
        size_t each = type->element->size;
        type = array_type(value->at, type->element,
                          each ? (count_numbers(parts) + each - 1) / each : arrlenu(parts));
    }
    if (type->size || !parts)
        return make_construct(value->at, type, parts);
    if (type->kind != TYPE_ARRAY)
        return convert(parts[0], type);
    if (arrlenu(parts) != type->length)
        fail(value->at, "%s takes %zu items, not %zu", type->name, type->length, arrlenu(parts));
    node *list = node_new(NODE_LIST, value->at, type);
    EACH (part, parts)
        node_add(list, convert(*part, type->element));
    return list;
}

node *make_condition(node *value) {
    return convert(value, scalar_type(BASE_BOOL));
}

// Reads one component of a swizzle, such as "y", "_m01" or "_12". Gives -1 if the type has no such component.
static int read_component(const data_type *type, const char **text) {
    const char *letters = "xyzwrgba", *letter = strchr(letters, *(*text)++);
    if (letter)
        return !is_matrix(type) && (letter - letters) % 4 < type->columns ? (int)(letter - letters) % 4 : -1;
    char first = **text == 'm' ? '0' : '1';
    const char *digits = *text + (first == '0');
    if ((*text)[-1] != '_' || strlen(digits) < 2)
        return -1;
    *text = digits + 2;
    unsigned row = digits[0] - first, column = digits[1] - first;
    if (!is_matrix(type) && column == 0) // a matrix of one column
        return row < type->columns ? (int)row : -1;
    return row < type->rows && column < type->columns ? (int)(row * type->columns + column) : -1;
}

static node *make_swizzle(location at, node *whole, const char *name) {
    const data_type *type = whole->type;
    uint8_t swizzle_indices[4] = {0};
    unsigned count = 0;
    bool in_one_row = true;
    for (const char *rest = name; *rest; count++) {
        int component = read_component(type, &rest);
        if (component < 0 || count == 4)
            fail(at, "%s has no member '%s'", type->name, name);
        swizzle_indices[count] = whole->kind == NODE_SWIZZLE ? whole->swizzle_indices[component] : component;
        in_one_row &= swizzle_indices[count] / type->columns == swizzle_indices[0] / type->columns;
    }
    if (whole->kind == NODE_SWIZZLE) {
        whole = whole->parts[0];
    } else if (is_matrix(type) && in_one_row) {
        unsigned row = swizzle_indices[0] / type->columns;
        whole = make_element(at, whole, make_number(at, BASE_INT, row));
        for (unsigned i = 0; i < count; i++)
            swizzle_indices[i] %= type->columns;
    }
    node *swizzle = NODE(NODE_SWIZZLE, at, numeric_type(type->base, 1, count), whole);
    memcpy(swizzle->swizzle_indices, swizzle_indices, sizeof swizzle_indices);
    return swizzle;
}

node *make_member(location at, node *whole, const char *name) {
    const data_type *type = whole->type;
    if (type->kind == TYPE_NUMERIC)
        return make_swizzle(at, whole, name);
    if (type->kind == TYPE_ARRAY && text_equal(name, "Length"))
        return make_number(at, BASE_INT, (double)type->length);
    suggestion suggestion = {.wanted = name};
    EACH (member, type->members) {
        if (text_equal((*member)->name, name)) {
            node *access = NODE(NODE_MEMBER, at, (*member)->type, whole);
            access->index = member - type->members;
            return access;
        }
        suggestion_consider(&suggestion, (*member)->name);
    }
    fail(at, "%s has no member '%s'%s", type->name, name, suggestion_hint(&suggestion));
}

static size_t element_count(const data_type *type) {
    if (type->kind == TYPE_ARRAY)
        return type->length;
    return is_matrix(type) ? type->rows : type->columns;
}

node *make_element(location at, node *whole, node *index) {
    const data_type *type = whole->type;
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_NUMERIC)
        fail(at, "%s has no elements", type->name);
    if (type->is_row_matrix) {
        node *row = allocate_copy(whole, sizeof *whole);
        row->type = with_base(type, type->base);
        return row;
    }
    size_t length = element_count(type);
    index = convert(index, scalar_type(BASE_INT));
    double known;
    bool is_constant = constant_number(index, &known);
    if (is_constant && (known < 0 || known >= (double)length))
        fail(index->at, "%s has no element %.0f", type->name, known);
    if (type->kind == TYPE_ARRAY)
        return NODE(NODE_ELEMENT, at, type->element, whole, index);
    if (is_matrix(type))
        return NODE(NODE_ELEMENT, at, float_vector(type->columns), whole, index);
    if (is_constant || length == 1)
        return make_swizzle(at, whole, format("%c", "xyzw"[is_constant ? (int)known : 0]));
    return NODE(NODE_ELEMENT, at, scalar_type(type->base), whole, index);
}

const data_type *common_type(location at, size_t count, node *const *operands, base_type min_base) {
    const data_type *shape = scalar_type(min_base);
    for (size_t i = 0; i < count; i++) {
        const data_type *type = operands[i]->type;
        if (type->kind != TYPE_NUMERIC)
            fail(operands[i]->at, "expected a number, a vector or a matrix, not %s", type->name);
        min_base = MAX(min_base, type->base);
        bool fits = conversion_cost(type, shape) < COST_IMPOSSIBLE;
        if (!is_scalar(shape) && !is_scalar(type) && is_matrix(type) == is_matrix(shape))
            shape = numeric_type(min_base, MIN(shape->rows, type->rows), MIN(shape->columns, type->columns));
        else if (is_scalar(shape))
            shape = type;
        else if (!fits)
            fail(at, "%s and %s do not go together", shape->name, type->name);
    }
    return with_base(shape, min_base);
}

node *make_conditional(location at, node *condition, node *yes, node *no) {
    if (!yes->type->size)
        fail(at, "'?' can only choose between numbers, not %s", yes->type->name);
    if (!is_scalar(condition->type))
        return OPERATE(at, "?", condition, yes, no);
    const data_type *type =
        yes->type == no->type ? yes->type : common_type(at, 2, (node *[]){yes, no}, BASE_BOOL);
    return NODE(NODE_CONDITIONAL, at, type, make_condition(condition), convert(yes, type), convert(no, type));
}

void mark_written(const node *target) {
    if (target->kind == NODE_SWIZZLE)
        for (unsigned i = 1; i < target->type->columns; i++)
            if (memchr(target->swizzle_indices, target->swizzle_indices[i], i))
                fail(target->at, "cannot assign to the same component twice");
    if (target->kind == NODE_MEMBER || target->kind == NODE_ELEMENT || target->kind == NODE_SWIZZLE)
        mark_written(target->parts[0]);
    else if (target->kind != NODE_VARIABLE || !target->type->size)
        fail(target->at, "cannot assign to this expression");
    else if (target->variable->is_const)
        fail(target->at, "cannot assign to the constant '%s'", target->variable->name);
    else
        target->variable->is_written = true;
}

static bool has_side_effects(const node *value) {
    count_work(sizeof *value);
    bool changes = value->kind == NODE_ASSIGN || value->kind == NODE_INCREMENT;
    EACH (part, value->parts)
        changes = changes || (*part && has_side_effects(*part));
    return changes;
}

node *make_assignment(location at, const char *symbol, node *target, node *value) {
    // Direct3D 9 lets a cast narrow what is assigned to.
    if (target->kind == NODE_CAST && target->type->rows == 1 && target->parts[0]->type->rows == 1)
        target = make_swizzle(at, target->parts[0], format("%.*s", (int)target->type->columns, "xyzw"));
    mark_written(target);
    // Spelling `a *= b` out gives it the arithmetic of `a * b`, but `a[i++]` must be worked out only once.
    if (symbol[1] && !has_side_effects(target)) {
        value = OPERATE(at, format("%.*s", (int)strlen(symbol) - 1, symbol), target, value);
        symbol = "=";
    }
    node *assignment = NODE(NODE_ASSIGN, at, target->type, target, convert(value, target->type));
    assignment->text = symbol;
    return assignment;
}
