#include "side_effects.h"

#include "fold.h"
#include "operation.h"

reference reference_of(node *value) {
    double index = 0;
    reference found = {value, value->variable};
    if (value->kind == NODE_MEMBER || value->kind == NODE_ELEMENT || value->kind == NODE_SWIZZLE) {
        found = reference_of(value->parts[0]);
        if (found.part != value->parts[0] ||
            (value->kind == NODE_ELEMENT && !constant_number(value->parts[1], &index)))
            return found;
        found.part = value;
        found.offset += (size_t)index * value->type->size;
        for (size_t i = 0; value->kind == NODE_MEMBER && i < value->index; i++)
            found.offset += value->parts[0]->type->members[i]->type->size;
    } else if (value->kind != NODE_VARIABLE) {
        return (reference){0};
    }
    found.components = 0;
    for (size_t i = 0; i < value->type->size && found.variable->type->size <= MAX_MASKED_COMPONENTS; i++)
        found.components |=
            1U << (found.offset + (value->kind == NODE_SWIZZLE ? value->swizzle_indices[i] : i));
    return found;
}

bool is_written_by(const node *whole, size_t part) {
    if (whole->kind == NODE_CALL)
        return whole->function->parameters[part]->is_out;
    return part == 0 && (whole->kind == NODE_ASSIGN || whole->kind == NODE_INCREMENT);
}

bool is_read_by(const node *whole, size_t part) {
    if (whole->kind == NODE_CALL)
        return whole->function->parameters[part]->is_in;
    return part > 0 || whole->kind != NODE_ASSIGN || !text_equal(whole->text, "=");
}

static bool has_seen(const side_effects *found, const void *subject) {
    count_work(arrlenu(found->seen));
    EACH (seen, found->seen)
        if (*seen == subject)
            return true;
    return false;
}

static bool is_irreversible(const node *step, bool in_callee) {
    switch (step->kind) {
    case NODE_JUMP: return !in_callee || text_equal(step->text, "discard");
    case NODE_OPERATION: return step->operation->rule == RULE_VOID;
    case NODE_CALL: return !step->function->body;
    case NODE_FOR: return !step->parts[1];
    default: return step->kind == NODE_DO;
    }
}

static void find_side_effects(const node *step, bool in_callee, side_effects *found) {
    if (!step)
        return;
    walk_into(step->at);
    count_work(sizeof(reference));
    found->is_irreversible |= is_irreversible(step, in_callee);
    if (step->kind == NODE_DECLARE) {
        arrput(found->seen, step->variable);
        find_side_effects(step->variable->initial, in_callee, found);
    } else if (step->kind == NODE_CALL && !has_seen(found, step->function)) {
        arrput(found->seen, step->function);
        EACH (parameter, step->function->parameters)
            arrput(found->seen, *parameter);
        find_side_effects(step->function->body, true, found);
    }
    for (size_t i = 0; i < arrlenu(step->parts); i++) {
        find_side_effects(step->parts[i], in_callee, found);
        reference written = is_written_by(step, i) ? reference_of(step->parts[i]) : (reference){0};
        if (written.variable && !has_seen(found, written.variable))
            arrput(found->writes, written);
    }
    walk_out();
}

side_effects side_effects_of(const node *code) {
    side_effects found = {0};
    find_side_effects(code, false, &found);
    return found;
}
