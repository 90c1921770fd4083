// The parser: its position in the tokens, the names in scope, and the rules of the grammar.
#pragma once

#include "token.h"
#include "tree.h"

// ---- parser.c

void parser_start(token *tokens);
token *peek(size_t ahead);
token *take(void);
bool next_is(const char *text);
// Takes the next token if it is this one.
bool take_if(const char *text);
// The same for the keywords of effects, which have no fixed letter case.
bool take_keyword(const char *text);
token *expect(const char *text);
token *expect_name(void);
_Noreturn void fail_expected(const char *what);
// Around each rule that recurses, so that no file overflows the stack.
void descend(void);
void ascend(void);

// What a name stands for: one of the three.
typedef struct symbol {
    const char *name;
    variable *variable;
    const data_type *type;
    function *function;
} symbol;

// Gives what scope_close takes.
size_t scope_open(void);
// The same for code that weft writes: the file's own names are hidden until it closes.
size_t scope_open_isolated(void);
void scope_close(size_t outer);
void declare(location at, symbol declared);
// NULL if there is none.
variable *find_variable(const char *name);
const data_type *find_type(const char *name);
// A growing array, oldest first.
function **find_functions(const char *name);
_Noreturn void fail_unknown(const token *name, const char *what);

// ---- expression.c

node *parse_expression(void);
// One without a comma.
node *parse_assignment(void);
node *parse_operand(void);
// An expression, or a list in braces.
node *parse_initializer(void);
// From after the opening bracket.
node **parse_arguments(void);

// ---- statement.c

node *parse_body(const function *owner);
void skip_attributes(void);

// ---- declaration.c

variable *variable_new(const char *name, location at, const data_type *type);
// Whether a declaration starts here.
bool at_declaration(void);
// NULL if no type starts here.
const data_type *parse_type(void);
const data_type *parse_dimensions(const data_type *element);
annotation *parse_annotations(void);
// Adds a statement for each variable to the block.
void parse_locals(node *block, bool are_loop_counters);
// Makes a variable one of the effect's parameters.
void add_uniform(parsed_effect *effect, variable *uniform);
// Adds to the effect. May be called again for more.
void parse_file(parsed_effect *effect, token *tokens);

// ---- technique.c

// From after the keyword.
void parse_technique(parsed_effect *effect);
node *parse_compile(location at, bool in_brackets);
node *parse_sampler_state(location at);
// The value of a name such as LINEAR while a state is being read, else NULL.
node *state_constant(const token *name);
// What compiling an entry point for a profile gives.
node *make_compile(location at, const char *profile, const token *entry, node **arguments);
