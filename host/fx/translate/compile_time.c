#include "compile_time.h"

// What has been found out about a variable or a function.
typedef struct fact {
    const void *key;
    bool varies;
    int branches; // how many branches with a varying condition enclose a variable's declaration
    int round;    // the last in which a function's body or a static variable's initialiser was visited
} fact;

static const node *shader;
static fact *facts;
static int current_round;
static bool has_changed;

// Good until the next call.
static fact *fact_about(const void *subject) {
    if (hmgeti(facts, subject) < 0)
        hmputs(facts, (fact){subject});
    return hmgetp(facts, subject);
}

// Gives whether the subject varies, as far as is known now.
static bool note(const void *subject, bool varies) {
    fact *found = fact_about(subject);
    has_changed |= varies && !found->varies;
    found->varies |= varies;
    return found->varies;
}

static bool visit(const node *value, int branches);

static bool visit_definition(const void *subject, const node *definition) {
    bool is_due = fact_about(subject)->round != current_round;
    fact_about(subject)->round = current_round;
    return note(subject, is_due && visit(definition, 0));
}

// An assignment under a varying condition makes the variable vary, whatever the value.
static void assign(const node *target, bool varies, int branches) {
    while (target->kind != NODE_VARIABLE)
        target = target->parts[0];
    note(target->variable, varies || branches > fact_about(target->variable)->branches);
}

static bool visit_call(const node *call, int branches) {
    variable **parameters = call->function->parameters;
    for (size_t i = 0; i < arrlenu(call->parts); i++)
        note(parameters[i], visit(call->parts[i], branches));
    bool varies = visit_definition(call->function, call->function->body);
    for (size_t i = 0; i < arrlenu(call->parts); i++)
        if (parameters[i]->is_out)
            assign(call->parts[i], note(parameters[i], false), branches);
    return varies;
}

static bool visit_parts(const node *whole, const node *skipped, int branches) {
    bool varies = false;
    EACH (part, whole->parts)
        varies |= *part != skipped && visit(*part, branches);
    return varies;
}

static bool visit_controlled(const node *statement, const node *condition, int branches) {
    bool varies = visit(condition, branches);
    return visit_parts(statement, condition, branches + varies) || varies;
}

static bool visit_node(const node *value, int branches) {
    const variable *named = value->variable;
    bool varies;
    switch (value->kind) {
    case NODE_VARIABLE:
        return named->storage == STATIC ? visit_definition(named, named->initial)
                                        : note(named, named->storage != LOCAL);
    case NODE_DECLARE:
        fact_about(named)->branches = branches;
        return note(named, visit(named->initial, branches));
    case NODE_ASSIGN:
    case NODE_INCREMENT:
        varies = visit_parts(value, NULL, branches);
        assign(value->parts[0], varies, branches);
        return varies;
    case NODE_CALL: return visit_call(value, branches);
    case NODE_IF:
    case NODE_FOR:
    case NODE_SWITCH: return visit_controlled(value, value->parts[0], branches);
    case NODE_DO: return visit_controlled(value, value->parts[1], branches);
    default: return visit_parts(value, NULL, branches) || value->kind == NODE_LOOKUP;
    }
}

// Gives whether anything in it varies.
static bool visit(const node *value, int branches) {
    if (!value)
        return false;
    walk_into(value->at);
    count_work(sizeof(fact));
    bool varies = visit_node(value, branches);
    walk_out();
    return varies;
}

void compile_time_set_shader(const node *body) {
    shader = body;
    hmfree(facts);
    has_changed = true;
}

bool is_compile_time_value(const node *value) {
    while (has_changed) {
        has_changed = false;
        current_round++;
        visit(shader, 0);
    }
    return !visit(value, 0);
}
