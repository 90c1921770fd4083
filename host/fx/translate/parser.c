#include "parser.h"

#include "operation.h"

#include <strings.h>

enum { MAX_NESTING = 400 };

static token *first, *next;
static int nesting;

void parser_start(token *tokens) {
    first = next = tokens;
}

token *peek(size_t ahead) {
    token *found = next;
    for (; ahead > 0 && found->kind != TOKEN_END; ahead--)
        found++;
    return found;
}

token *take(void) {
    set_work_location(next->at);
    return next->kind == TOKEN_END ? next : next++;
}

bool next_is(const char *text) {
    return token_is(next, text);
}

bool take_if(const char *text) {
    return next_is(text) && take();
}

bool take_keyword(const char *text) {
    return strcasecmp(next->text, text) == 0 && take();
}

void fail_expected(const char *what) {
    if (next->kind == TOKEN_END)
        fail(next->at, "expected %s, but nothing follows", what);
    fail(next->at, "expected %s before '%s'", what, next->text);
}

token *expect(const char *text) {
    // A missing semicolon is reported on the line that lacks it, and not on the next.
    if (!next_is(text) && *text == ';' && next > first && next->starts_line)
        fail(next[-1].at, "expected ';' after '%s'", next[-1].text);
    if (!next_is(text))
        fail_expected(format("'%s'", text));
    return take();
}

token *expect_name(void) {
    if (next->kind != TOKEN_WORD || is_among(next->text, "if else for while do return break continue struct "))
        fail_expected("a name");
    return take();
}

void descend(void) {
    if (++nesting > MAX_NESTING)
        fail(next->at, "this is nested too deeply");
}

void ascend(void) {
    nesting--;
}

typedef struct declaration {
    symbol named;
    size_t hidden; // the one before it of the same name
} declaration;

// Declarations are counted from 1, so that 0 is none.
static declaration *declarations;
static struct {
    char *key;
    size_t value;
} * newest;
static size_t scope_start;
static size_t hidden_after, hidden_last; // the range of declarations that scope_open_isolated hides

size_t scope_open(void) {
    size_t outer = scope_start;
    scope_start = arrlenu(declarations);
    return outer;
}

size_t scope_open_isolated(void) {
    hidden_after = scope_start;
    hidden_last = arrlenu(declarations);
    return scope_open();
}

static bool is_visible(size_t number) {
    return number <= hidden_after || number > hidden_last;
}

void scope_close(size_t outer) {
    if (scope_start == hidden_last)
        hidden_last = 0;
    while (arrlenu(declarations) > scope_start) {
        declaration last = arrpop(declarations);
        shput(newest, last.named.name, last.hidden);
    }
    scope_start = outer;
}

void declare(location at, symbol declared) {
    size_t hidden = shget(newest, declared.name);
    const variable *earlier = hidden > scope_start ? declarations[hidden - 1].named.variable : NULL;
    if (earlier && declared.variable && !earlier->may_be_declared_again &&
        !declared.variable->may_be_declared_again)
        fail(at, "'%s' is already declared, at line %u", declared.name, earlier->at.line);
    arrput(declarations, ((declaration){declared, hidden}));
    shput(newest, declared.name, arrlenu(declarations));
}

// The newest variable or type of that name.
static symbol find(const char *name) {
    for (size_t i = shget(newest, name); i; i = declarations[i - 1].hidden)
        if (is_visible(i) && !declarations[i - 1].named.function)
            return declarations[i - 1].named;
    return (symbol){0};
}

variable *find_variable(const char *name) {
    return find(name).variable;
}

const data_type *find_type(const char *name) {
    symbol found = find(name);
    return found.name ? found.type : builtin_type(name);
}

function **find_functions(const char *name) {
    function **overloads = NULL;
    for (size_t i = shget(newest, name); i; i = declarations[i - 1].hidden)
        if (is_visible(i) && declarations[i - 1].named.function)
            arrins(overloads, 0, declarations[i - 1].named.function);
    count_work(arrlenu(overloads) * arrlenu(overloads));
    return overloads;
}

void fail_unknown(const token *name, const char *what) {
    static const char *const common[] = {"float",   "float2", "float3",   "float4",    "float4x4", "sampler",
                                         "texture", "tex2D",  "tex2Dlod", "technique", "return"};
    suggestion suggestion = {.wanted = name->text};
    EACH (known, declarations)
        if (!token_is(name, known->named.name))
            suggestion_consider(&suggestion, known->named.name);
    for (size_t i = 0; i < COUNT_OF(common); i++)
        suggestion_consider(&suggestion, common[i]);
    operations_consider(&suggestion);
    fail(name->at, "unknown %s '%s'%s", what, name->text,
         token_is(name, suggestion.best) ? "" : suggestion_hint(&suggestion));
}
