#include "unset.h"

#include "changes.h"
#include "fold.h"
#include "typing.h"

// A variable that starts without a value.
typedef struct local {
    const variable *key;
    numbers maybe_set, surely_set; // by some of the paths so far, and by all
    numbers doubtful;              // read where only some paths have set them
    numbers zero;                  // read before any path has, as by `sum += x`
    node *marks; // a variable of the shader with the numbers that have been set, if any are doubtful
} local;

static local *locals;

static local *local_of(const variable *named) {
    return hmgetp_null(locals, named);
}

// ---- Finding the doubtful numbers

static void add_unset(const variable *named) {
    if (named->type->size <= MOST_NUMBERS)
        hmputs(locals, (local){named});
}

static void note_read(local *read, numbers wanted) {
    read->zero |= wanted & ~read->maybe_set;
    read->doubtful |= wanted & ~read->surely_set;
}

// No path goes on from a jump. A return reads the outputs.
static void note_jump(bool is_return) {
    spend(hmlenu(locals));
    for (size_t i = 0; i < hmlenu(locals); i++) {
        if (is_return && locals[i].key->is_out)
            note_read(&locals[i], ALL_NUMBERS);
        locals[i].surely_set = ALL_NUMBERS;
    }
}

static void follow(node *step);

static void follow_if(node *statement) {
    follow(statement->parts[0]);
    size_t count = hmlenu(locals);
    numbers *before = room((count + 1) * sizeof *before),
            *after_first = room((count + 1) * sizeof *after_first);
    for (size_t i = 0; i < count; i++)
        before[i] = locals[i].surely_set;
    follow(statement->parts[1]);
    for (size_t i = 0; i < count; i++) {
        after_first[i] = locals[i].surely_set;
        locals[i].surely_set = before[i];
    }
    follow(statement->parts[2]);
    for (size_t i = 0; i < count; i++)
        locals[i].surely_set &= after_first[i];
}

static void follow_parts(node *whole) {
    for (size_t i = 0; i < arrlenu(whole->parts); i++)
        if (is_read_by(whole, i))
            follow(whole->parts[i]);
    for (size_t i = 0; i < arrlenu(whole->parts); i++) {
        reference written = is_written_by(whole, i) ? reference_of(whole->parts[i]) : (reference){0};
        local *known = local_of(written.variable);
        if (known) {
            known->maybe_set |= written.numbers;
            known->surely_set |= written.numbers;
        }
    }
}

// A loop counts as one turn.
static void follow(node *step) {
    if (!step)
        return;
    spend(sizeof(numbers));
    reference read = reference_of(step);
    local *known = local_of(read.variable);
    if (known)
        note_read(known, read.numbers);
    else if (step->kind == NODE_DECLARE && !step->variable->initial)
        add_unset(step->variable);
    else if (step->kind == NODE_DECLARE)
        follow(step->variable->initial);
    else if (step->kind == NODE_IF)
        follow_if(step);
    else
        follow_parts(step);
    if (step->kind == NODE_JUMP)
        note_jump(text_equal(step->text, "return"));
}

// ---- Rewriting

static node *add_copy(node *block, node *value) {
    return add_local(block,
                     KEEP(variable, .name = "kept", .at = value->at, .type = value->type, .initial = value));
}

static node *make_if(node *condition, node *statement) {
    return NODE(NODE_IF, condition->at, NULL, condition, NODE(NODE_BLOCK, condition->at, NULL, statement),
                NULL);
}

// NULL unless it writes to doubtful numbers.
static node *marks_for(reference written) {
    const local *known = local_of(written.variable);
    return known && written.numbers & known->doubtful ? known->marks : NULL;
}

static node *bits_of(reference written) {
    return make_number(written.part->at, BASE_UINT, written.numbers);
}

static void add_marks(node *block, const variable *named) {
    local *known = local_of(named);
    if (known && known->doubtful)
        known->marks = add_copy(block, make_number(named->at, BASE_UINT, 0));
}

// Whether one branch alone sets doubtful numbers with this write.
static bool is_one_sided(reference written, const changes *other_branch) {
    EACH (rival, other_branch->writes)
        if (rival->variable == written.variable && rival->numbers & written.numbers)
            return false;
    return marks_for(written) != NULL;
}

// What stands for `if (is_taken) branch`, or NULL if that can stay as it is.
static node *run_if_unset(node *is_taken, node *branch, const changes *own, const changes *other) {
    place at = is_taken->at;
    node *runs = is_taken, *block = node_new(NODE_BLOCK, at, NULL), *undoing = node_new(NODE_BLOCK, at, NULL);
    EACH (written, own->writes) {
        node *undo = NODE(NODE_ASSIGN, at, written->part->type, written->part, add_copy(block, written->part));
        undo->text = "=";
        if (is_one_sided(*written, other)) {
            node *was_set = make_condition(OPERATE(at, "&", marks_for(*written), bits_of(*written)));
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
    changes found[2] = {changes_of(branches[0]), changes_of(branches[1])};
    node *block = node_new(NODE_BLOCK, statement->at, NULL), *holds = add_copy(block, condition);
    bool differs = false;
    for (size_t i = 0; i < 2 && branches[i]; i++) {
        rewrite_block(branches[i]);
        node *is_taken = i == 0 ? holds : OPERATE(holds->at, "!", holds);
        node *rewritten = run_if_unset(is_taken, branches[i], &found[i], &found[1 - i]);
        node_add(block, rewritten ? rewritten : make_if(is_taken, branches[i]));
        differs |= rewritten != NULL;
    }
    return differs && !constant_numbers(condition) ? block : statement;
}

static void mark_writes(node *block, const node *expression) {
    changes found = changes_of(expression);
    EACH (written, found.writes)
        if (marks_for(*written))
            node_add(block, make_assignment(written->part->at, "|=", marks_for(*written), bits_of(*written)));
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
        add_marks(block, statement->variable);
}

static void rewrite_block(node *block) {
    node **statements = block->parts;
    block->parts = NULL;
    EACH (statement, statements)
        add_rewritten(block, *statement);
}

void unset_resolve(function *owner) {
    hmfree(locals);
    numbers any_doubtful = 0;
    EACH (parameter, owner->parameters)
        if (!(*parameter)->is_in)
            add_unset(*parameter);
    follow(owner->body);
    note_jump(true);
    for (size_t i = 0; i < hmlenu(locals); i++) {
        locals[i].doubtful &= ~locals[i].zero;
        any_doubtful |= locals[i].doubtful;
    }
    if (!any_doubtful)
        return;
    node *body = node_new(NODE_BLOCK, owner->body->at, NULL);
    EACH (parameter, owner->parameters)
        add_marks(body, *parameter);
    add_rewritten(body, owner->body);
    owner->body = body;
}
