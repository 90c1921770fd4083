// Function calls: overload resolution, and the conversion of arguments.
#include "operation.h"
#include "parser.h"
#include "typing.h"

static size_t cost_of_call(const function *callee, node **arguments) {
    size_t cost = arrlenu(arguments) > arrlenu(callee->parameters) ? COST_IMPOSSIBLE : 0;
    for (size_t i = 0; i < arrlenu(callee->parameters); i++) {
        const variable *parameter = callee->parameters[i];
        if (i >= arrlenu(arguments))
            cost += parameter->initial ? 0 : COST_IMPOSSIBLE;
        else
            cost +=
                MIN(conversion_cost(arguments[i]->type, parameter->type),
                    parameter->is_in ? COST_IMPOSSIBLE : conversion_cost(parameter->type, arguments[i]->type));
    }
    return cost;
}

static _Noreturn void fail_call(location at, const char *name, node **arguments) {
    builder types = {0};
    EACH (argument, arguments)
        builder_format(&types, "%s%s", types.length ? ", " : "", (*argument)->type->name);
    fail(at, "'%s' cannot be called with (%s)", name, builder_take(&types));
}

static node *call_exactly(location at, function *callee, node **arguments) {
    node *call = node_of(NODE_CALL, at, callee->result.type, arrlenu(arguments), arguments);
    call->function = callee;
    return call;
}

// Builds a wrapper around `callee` whose `out` parameters have the arguments' own types. It converts them
// before and after the call.
static function *adapter_for(location at, function *callee, node **arguments) {
    function *adapter = NEW_WITH(function, .name = callee->name, .at = at, .result = callee->result,
                                 .body = node_new(NODE_BLOCK, at, NULL));
    node **passed = NULL, *copy_back = node_new(NODE_BLOCK, at, NULL);
    for (size_t i = 0; i < arrlenu(arguments); i++) {
        variable *parameter = allocate_copy(callee->parameters[i], sizeof *parameter);
        parameter->type = arguments[i]->type;
        arrput(adapter->parameters, parameter);
        node *outer = make_reference(at, parameter), *inner = outer;
        if (parameter->is_out) {
            const data_type *type = callee->parameters[i]->type;
            inner = add_local(adapter->body, variable_new(parameter->name, at, type));
            inner->variable->initial = parameter->is_in ? convert(outer, type) : NULL;
            // A vector that is too long keeps its other components.
            bool is_longer = outer->type->rows == 1 && type->rows == 1 && outer->type->size > type->size;
            node_add(copy_back, make_assignment(at, "=", is_longer ? convert(outer, type) : outer, inner));
        }
        arrput(passed, inner);
    }
    node *call = call_exactly(at, callee, passed), *result = NULL;
    if (call->type != &void_type) {
        result = add_local(adapter->body, variable_new("result", at, call->type));
        call = make_assignment(at, "=", result, call);
    }
    node *jump = NODE(NODE_JUMP, at, NULL, result);
    jump->text = "return";
    node_add(adapter->body, NODE(NODE_BLOCK, at, NULL, call, copy_back, jump));
    return adapter;
}

static node *call_converting(location at, function *callee, node **arguments) {
    node **converted = NULL;
    bool outputs_fit = true;
    for (size_t i = 0; i < arrlenu(callee->parameters); i++) {
        const variable *parameter = callee->parameters[i];
        node *argument = i < arrlenu(arguments) ? arguments[i] : parameter->initial;
        if (parameter->is_out) {
            mark_written(argument);
            outputs_fit &= argument->type == parameter->type;
        }
        arrput(converted, parameter->is_out ? argument : convert(argument, parameter->type));
    }
    return call_exactly(at, outputs_fit ? callee : adapter_for(at, callee, converted), converted);
}

node *make_call(location at, const char *name, function **overloads, node **arguments) {
    function *callee = NULL;
    size_t best_cost = COST_IMPOSSIBLE - 1;
    EACH (overload, overloads) {
        size_t cost = cost_of_call(*overload, arguments);
        if (cost <= best_cost) { // on a tie, the file's own function wins over the prelude's
            best_cost = cost;
            callee = *overload;
        }
    }
    if (!callee || (best_cost >= COST_OF_RESHAPING && operation_takes(name, arrlenu(arguments)))) {
        node *builtin = make_lookup(at, name, arguments);
        builtin = builtin ? builtin : make_operation(at, name, arrlenu(arguments), arguments);
        if (!builtin && overloads)
            fail_call(at, name, arguments);
        return builtin;
    }
    return call_converting(at, callee, arguments);
}
