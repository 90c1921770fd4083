#include "macro.h"

#include <string.h>

enum { MAX_ARGUMENT_DEPTH = 200 };
enum { TOKEN_WORK = 16 }; // the work that is counted for copying one token

typedef struct macro {
    bool takes_arguments, is_variadic;
    const char **parameters;
    const token *body, *end;
    bool is_expanding;
} macro;

static struct {
    char *key;
    macro *value;
} * macros;

void macro_define(const token *first, const token *end) {
    macro *defined = NEW(macro);
    const token *next = first + 1;
    if (next < end && token_is(next, "(") && !next->follows_space) {
        defined->takes_arguments = true;
        for (next++; next < end && (next->kind == TOKEN_WORD || token_is(next, "..."));) {
            defined->is_variadic = token_is(next, "...");
            arrput(defined->parameters, defined->is_variadic ? "__VA_ARGS__" : next->text);
            if (++next == end || !token_is(next, ","))
                break;
            next++;
        }
        if (next == end || !token_is(next++, ")"))
            fail(first->at, "the parameters of the macro %s must be names between commas", first->text);
    }
    defined->body = next;
    defined->end = end;
    shput(macros, first->text, defined);
}

void macro_undefine(const char *name) {
    shput(macros, name, NULL);
}

bool macro_exists(const char *name) {
    return shget(macros, name) != NULL;
}

char *tokens_spell(const token *first, const token *end) {
    builder text = {0};
    for (const token *next = first; next < end; next++)
        builder_format(&text, "%s%s", next > first && next->follows_space ? " " : "", next->text);
    count_work(text.length);
    return builder_take(&text);
}

// The tokens that are still to be read, last first. A TOKEN_END closes the expansion of the macro it names.
typedef token *token_stack;

static void push(token_stack *pending, const token *first, size_t count) {
    count_work(count * TOKEN_WORK);
    while (count > 0)
        arrput(*pending, first[--count]);
}

// The next token, or NULL.
static token *top(token_stack *pending) {
    while (arrlenu(*pending) && arrlast(*pending).kind == TOKEN_END) {
        const char *closed = arrpop(*pending).text;
        shget(macros, closed)->is_expanding = false;
    }
    return arrlenu(*pending) ? &arrlast(*pending) : NULL;
}

static token **take_arguments(token_stack *pending, const token *use, const macro *called) {
    token **arguments = NULL, *argument = NULL;
    size_t wanted = arrlenu(called->parameters);
    (void)arrpop(*pending);
    for (int depth = 1; depth > 0;) {
        if (!top(pending))
            fail(use->at, "the arguments of the macro %s have no end", use->text);
        token next = arrpop(*pending);
        depth += token_is(&next, "(") - token_is(&next, ")");
        bool takes_rest = called->is_variadic && arrlenu(arguments) + 1 == wanted;
        if (depth > 0 && (depth > 1 || takes_rest || !token_is(&next, ","))) {
            arrput(argument, next);
        } else if (argument || wanted || depth) {
            arrput(arguments, argument);
            argument = NULL;
        }
    }
    if (called->is_variadic && arrlenu(arguments) + 1 == wanted)
        arrput(arguments, NULL);
    if (arrlenu(arguments) != wanted)
        fail(use->at, "the macro %s takes %zu arguments, not %zu", use->text, wanted, arrlenu(arguments));
    return arguments;
}

// The argument that a token of the body stands for, or NULL.
static token **argument_for(const token *name, const macro *called, token **arguments) {
    for (size_t i = 0; i < arrlenu(arguments); i++)
        if (token_is(name, called->parameters[i]))
            return &arguments[i];
    return NULL;
}

static const token *end_of(const token *run) {
    return run ? run + arrlenu(run) : NULL;
}

// The ## operator: joins the token at `index` to the one before it, if they make one token.
static void paste(token *run, size_t index) {
    token *joined = tokenize("", format("%s%s", run[index - 1].text, run[index].text));
    if (strlen(joined->text) > 1024)
        fail(run[index].at, "## makes a name that is too long");
    if (arrlenu(joined) == 2) {
        run[index - 1].kind = joined->kind;
        run[index - 1].text = joined->text;
        arrdel(run, index);
    }
    arrfree(joined);
}

static token *substitute(const token *use, const macro *called, token **arguments) {
    token *result = NULL;
    size_t operand_start = 0; // of what stands left of a ##
    for (const token *next = called->body; next < called->end; next++) {
        bool pasted = token_is(next, "##") && next + 1 < called->end;
        next += pasted;
        count_work((1 + arrlenu(arguments)) * TOKEN_WORK);
        size_t start = arrlenu(result);
        token own = *next, **argument = argument_for(next, called, arguments);
        own.at = use->at;
        own.at.definition = &next->at;
        bool has_more = next + 1 < called->end;
        if (token_is(next, "#") && has_more && (argument = argument_for(next + 1, called, arguments))) {
            own.kind = TOKEN_STRING;
            own.text = format("\"%s\"", tokens_spell(*argument, end_of(*argument)));
            arrput(result, own);
            next++;
        } else if (!argument) {
            arrput(result, own);
        } else if (pasted || (has_more && token_is(next + 1, "##"))) {
            count_work(arrlenu(*argument) * TOKEN_WORK);
            EACH (part, *argument)
                arrput(result, *part);
        } else {
            macros_expand(*argument, end_of(*argument), &result);
        }
        if (!pasted)
            operand_start = start;
        else if (start > operand_start && arrlenu(result) > start)
            paste(result, start);
    }
    return result;
}

// Replaces a use of a macro by its body, if that is what `use` starts.
static bool expand(token_stack *pending, token *use) {
    macro *called = use->kind == TOKEN_WORD && !use->is_final ? shget(macros, use->text) : NULL;
    if (!called)
        return false;
    if (called->is_expanding) {
        use->is_final = true; // a macro is never expanded within its own expansion
        return false;
    }
    if (called->takes_arguments && !(top(pending) && token_is(top(pending), "(")))
        return false;
    set_work_location(use->at);
    token **arguments = called->takes_arguments ? take_arguments(pending, use, called) : NULL;
    token *body = substitute(use, called, arguments);
    if (arrlenu(body))
        body->comment = use->comment;
    called->is_expanding = true;
    arrput(*pending, ((token){.kind = TOKEN_END, .text = use->text}));
    push(pending, body, arrlenu(body));
    arrfree(body);
    EACH (argument, arguments)
        arrfree(*argument);
    arrfree(arguments);
    return true;
}

void macros_expand(const token *first, const token *end, token **output) {
    static int depth;
    if (first == end)
        return;
    if (++depth > MAX_ARGUMENT_DEPTH)
        fail(first->at, "macros are nested more than %d deep", MAX_ARGUMENT_DEPTH);
    token_stack pending = NULL;
    push(&pending, first, end - first);
    while (top(&pending)) {
        token next = arrpop(pending);
        if (token_is(&next, "__LINE__"))
            next = (token){.kind = TOKEN_NUMBER, .text = format("%u", next.at.line), .at = next.at};
        if (!expand(&pending, &next))
            arrput(*output, next);
    }
    arrfree(pending);
    depth--;
}
