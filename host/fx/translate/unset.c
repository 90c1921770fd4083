#include "unset.h"

#include "fold.h"
#include "side_effects.h"
#include "typing.h"

// A variable that starts without a value.
typedef struct local {
    const variable *key;
    components maybe_set, definitely_set; // by some of the paths so far, and by all
    components maybe_unset;               // read where only some paths have set them
    components zero;                      // read before any path has, as by `sum += x`
    node *set_mask; // a shader variable with a bit for each component set so far; only if `maybe_unset`
} local;

static local *locals;

static local *local_of(const variable *named) {
    return hmgetp_null(locals, named);
}

// ---- Finding the components that may be read before they are set -------------------------------------------

static void add_unset(const variable *named) {
    if (named->type->size <= MAX_MASKED_COMPONENTS)
        hmputs(locals, (local){named});
}

static void note_read(local *read, components wanted) {
    read->zero |= wanted & ~read->maybe_set;
    read->maybe_unset |= wanted & ~read->definitely_set;
}

// No path goes on from a jump. A return reads the outputs.
static void note_jump(bool is_return) {
    count_work(hmlenu(locals));
    for (size_t i = 0; i < hmlenu(locals); i++) {
        if (is_return && locals[i].key->is_out)
            note_read(&locals[i], ALL_COMPONENTS);
        locals[i].definitely_set = ALL_COMPONENTS;
    }
}

static void analyze(node *step);

static void analyze_if(node *statement) {
    analyze(statement->parts[0]);
    size_t count = hmlenu(locals);
    components *before = allocate((count + 1) * sizeof *before),
               *after_first = allocate((count + 1) * sizeof *after_first);
    for (size_t i = 0; i < count; i++)
        before[i] = locals[i].definitely_set;
    analyze(statement->parts[1]);
    for (size_t i = 0; i < count; i++) {
        after_first[i] = locals[i].definitely_set;
        locals[i].definitely_set = before[i];
    }
    analyze(statement->parts[2]);
    for (size_t i = 0; i < count; i++)
        locals[i].definitely_set &= after_first[i];
}

static void analyze_parts(node *whole) {
    for (size_t i = 0; i < arrlenu(whole->parts); i++)
        if (is_read_by(whole, i))
            analyze(whole->parts[i]);
    for (size_t i = 0; i < arrlenu(whole->parts); i++) {
        reference written = is_written_by(whole, i) ? reference_of(whole->parts[i]) : (reference){0};
        local *known = local_of(written.variable);
        if (known) {
            known->maybe_set |= written.components;
            known->definitely_set |= written.components;
        }
    }
}

// A loop's body counts as running once.
static void analyze(node *step) {
    if (!step)
        return;
    count_work(sizeof(components));
    reference read = reference_of(step);
    local *known = local_of(read.variable);
    if (known)
        note_read(known, read.components);
    else if (step->kind == NODE_DECLARE && !step->variable->initial)
        add_unset(step->variable);
    else if (step->kind == NODE_DECLARE)
        analyze(step->variable->initial);
    else if (step->kind == NODE_IF)
        analyze_if(step);
    else
        analyze_parts(step);
    if (step->kind == NODE_JUMP)
        note_jump(text_equal(step->text, "return"));
}

// ---- Rewriting

static node *add_copy(node *block, node *value) {
    return add_local(
        block, NEW_WITH(variable, .name = "kept", .at = value->at, .type = value->type, .initial = value));
}

static node *make_if(node *condition, node *statement) {
    return NODE(NODE_IF, condition->at, NULL, condition, NODE(NODE_BLOCK, condition->at, NULL, statement),
                NULL);
}

// The variable's `set_mask`; NULL unless the write touches its `maybe_unset` components.
static node *set_mask_for(reference written) {
    const local *known = local_of(written.variable);
    return known && written.components & known->maybe_unset ? known->set_mask : NULL;
}

static node *bits_of(reference written) {
    return make_number(written.part->at, BASE_UINT, written.components);
}

static void add_set_mask(node *block, const variable *named) {
    local *known = local_of(named);
    if (known && known->maybe_unset)
        known->set_mask = add_copy(block, make_number(named->at, BASE_UINT, 0));
}

// Whether this write sets `maybe_unset` components that the other branch does not set.
static bool is_one_sided(reference written, const side_effects *other_branch) {
    EACH (other_write, other_branch->writes)
        if (other_write->variable == written.variable && other_write->components & written.components)
            return false;
    return set_mask_for(written) != NULL;
}

// What replaces `if (is_taken) branch`, or NULL if that can stay as it is.
static node *run_if_unset(node *is_taken, node *branch, const side_effects *own, const side_effects *other) {
    location at = is_taken->at;
    node *runs = is_taken, *block = node_new(NODE_BLOCK, at, NULL), *undoing = node_new(NODE_BLOCK, at, NULL);
    EACH (written, own->writes) {
        node *undo = NODE(NODE_ASSIGN, at, written->part->type, written->part, add_copy(block, written->part));
        undo->text = "=";
        if (is_one_sided(*written, other)) {
            node *was_set = make_condition(OPERATE(at, "&", set_mask_for(*written), bits_of(*written)));
            runs = OPERATE(at, "||", runs, OPERATE(at, "!", was_set));
            undo = make_if(add_copy(block, was_set), undo);
        }
        node_add(undoing, undo);
    }
    if (runs == is_taken || own->is_irreversible)
        return NULL;
    node_add(block, branch);
    node_add(block, make_if(OPERATE(at, "!", is_taken), undoing));
    return make_if(runs, block);
}

static void rewrite_block(node *block);

static node *rewrite_if(node *statement) {
    node *condition = statement->parts[0], *const *branches = statement->parts + 1;
    side_effects found[2] = {side_effects_of(branches[0]), side_effects_of(branches[1])};
    node *block = node_new(NODE_BLOCK, statement->at, NULL), *is_true = add_copy(block, condition);
    bool differs = false;
    for (size_t i = 0; i < 2 && branches[i]; i++) {
        rewrite_block(branches[i]);
        node *is_taken = i == 0 ? is_true : OPERATE(is_true->at, "!", is_true);
        node *rewritten = run_if_unset(is_taken, branches[i], &found[i], &found[1 - i]);
        node_add(block, rewritten ? rewritten : make_if(is_taken, branches[i]));
        differs |= rewritten != NULL;
    }
    return differs && !constant_numbers(condition) ? block : statement;
}

static void mark_writes(node *block, const node *expression) {
    side_effects found = side_effects_of(expression);
    EACH (written, found.writes)
        if (set_mask_for(*written))
            node_add(block,
                     make_assignment(written->part->at, "|=", set_mask_for(*written), bits_of(*written)));
}

static void add_rewritten(node *block, node *statement) {
    if (statement->kind == NODE_IF) {
        mark_writes(block, statement->parts[0]);
        statement = rewrite_if(statement);
    } else if (statement->kind == NODE_BLOCK) {
        rewrite_block(statement);
    } else if (statement->type || statement->kind == NODE_DECLARE) {
        mark_writes(block, statement);
    } else {
        EACH (part, statement->parts) {
            if (*part && (*part)->type)
                mark_writes(block, *part);
            else if (*part)
                rewrite_block(*part);
        }
    }
    node_add(block, statement);
    if (statement->kind == NODE_DECLARE)
        add_set_mask(block, statement->variable);
}

static void rewrite_block(node *block) {
    node **statements = block->parts;
    block->parts = NULL;
    EACH (statement, statements)
        add_rewritten(block, *statement);
}

void unset_resolve(function *owner) {
    hmfree(locals);
    components any_maybe_unset = 0;
    EACH (parameter, owner->parameters)
        if (!(*parameter)->is_in)
            add_unset(*parameter);
    analyze(owner->body);
    note_jump(true);
    for (size_t i = 0; i < hmlenu(locals); i++) {
        locals[i].maybe_unset &= ~locals[i].zero;
        any_maybe_unset |= locals[i].maybe_unset;
    }
    if (!any_maybe_unset)
        return;
    node *body = node_new(NODE_BLOCK, owner->body->at, NULL);
    EACH (parameter, owner->parameters)
        add_set_mask(body, *parameter);
    add_rewritten(body, owner->body);
    owner->body = body;
}
