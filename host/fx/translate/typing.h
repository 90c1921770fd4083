// Builds expressions by the rules of HLSL's types. Each fails on operands that do not fit.
#pragma once

#include "tree.h"

node *node_new(node_kind kind, location at, const data_type *type);
void node_add(node *whole, node *part);
node *node_of(node_kind kind, location at, const data_type *type, size_t count, node *const *parts);
#define NODE(kind, at, type, ...) \
    node_of(kind, at, type, COUNT_OF(((node *[]){__VA_ARGS__})), (node *[]){__VA_ARGS__})

node *make_number(location at, base_type base, double number);
node *make_reference(location at, variable *named);
node *convert(node *value, const data_type *type);
node *make_cast(location at, node *value, const data_type *type);
node *make_construct(location at, const data_type *type, node **parts);
// Takes a list too. An array of unknown length gets that of its initialiser.
node *make_initial(node *value, const data_type *type);
node *make_condition(node *value);
node *make_member(location at, node *whole, const char *name);
node *make_element(location at, node *whole, node *index);
node *make_conditional(location at, node *condition, node *yes, node *no);
// `symbol` is "=", "+=" or the like.
node *make_assignment(location at, const char *symbol, node *target, node *value);
// Declares a variable at the end of a block, and gives a reference to it.
node *add_local(node *block, variable *local);

// Notes that an expression is assigned to.
void mark_written(const node *target);
// The shape that numeric operands have in common, with the highest of their bases but at least `min_base`.
const data_type *common_type(location at, size_t count, node *const *operands, base_type min_base);

// In call.c. Picks among the overloads, or else a built-in function. NULL if nothing has that name.
node *make_call(location at, const char *name, function **overloads, node **arguments);

// In operation.c. NULL if no operator or built-in function has that name.
node *make_operation(location at, const char *name, size_t count, node *const *operands);
#define OPERATE(at, name, ...) \
    make_operation(at, name, COUNT_OF(((node *[]){__VA_ARGS__})), (node *[]){__VA_ARGS__})

// In lookup.c. The first is NULL unless the name is tex2D or one of its like.
node *make_lookup(location at, const char *name, node **arguments);
// As in `picture[pixel]`.
node *make_texel(location at, node *texture, node *position);
node *make_method_call(location at, node *texture, const char *name, node **arguments);
