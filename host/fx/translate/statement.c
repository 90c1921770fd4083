#include "fold.h"
#include "parser.h"
#include "typing.h"

static const function *current;
static int open_loops, open_switches;

static void parse_statement(node *block);

// The kind of shader that an attribute belongs to, if weft has no such shaders; else NULL.
static const char *unsupported_shader_kind(const token *attribute) {
    if (token_is(attribute, "numthreads"))
        return "compute";
    if (token_is(attribute, "maxvertexcount"))
        return "geometry";
    return is_among(attribute->text, "domain patchconstantfunc ") ? "tessellation" : NULL;
}

void skip_attributes(void) {
    while (take_if("[")) {
        const token *name = expect_name();
        const char *kind = unsupported_shader_kind(name);
        if (kind)
            fail(name->at, "%s shaders are not supported, only vertex and pixel shaders", kind);
        if (token_is(name, "clipplanes"))
            fail(name->at, "clipplanes is not supported; use clip() or SV_ClipDistance");
        if (take_if("("))
            parse_arguments();
        expect("]");
    }
}

static void parse_block(node *block) {
    const token *open = expect("{");
    while (!take_if("}")) {
        if (peek(0)->kind == TOKEN_END)
            fail(open->at, "this '{' has no '}'");
        parse_statement(block);
    }
}

// Parses a statement with a scope of its own, as a block. `open`, if given, is the count of enclosing loops or
// switches, and is one higher meanwhile.
static node *parse_nested(int *open) {
    node *block = node_new(NODE_BLOCK, peek(0)->at, NULL);
    size_t outer = scope_open();
    if (open)
        ++*open;
    if (next_is("{"))
        parse_block(block);
    else
        parse_statement(block);
    if (open)
        --*open;
    scope_close(outer);
    return block;
}

static node *parse_bracketed(void) {
    expect("(");
    node *value = parse_expression();
    expect(")");
    return value;
}

static node *parse_optional(const char *end) {
    node *value = next_is(end) ? NULL : parse_expression();
    expect(end);
    return value;
}

static node *parse_if(location at) {
    node *condition = make_condition(parse_bracketed()), *yes = parse_nested(NULL);
    node *no = take_if("else") ? parse_nested(NULL) : NULL;
    return NODE(NODE_IF, at, NULL, condition, yes, no);
}

// As in Direct3D 9, the counter belongs to the block around the loop.
static node *parse_for(location at, node *block) {
    expect("(");
    if (at_declaration())
        parse_locals(block, true);
    else if (!take_if(";"))
        node_add(block, parse_optional(";"));
    node *condition = parse_optional(";"), *step = parse_optional(")"), *body = parse_nested(&open_loops);
    return NODE(NODE_FOR, at, NULL, condition ? make_condition(condition) : NULL, step, body);
}

static node *parse_while(location at) {
    node *condition = make_condition(parse_bracketed()), *body = parse_nested(&open_loops);
    return NODE(NODE_FOR, at, NULL, condition, NULL, body);
}

static node *parse_do(location at) {
    node *body = parse_nested(&open_loops);
    expect("while");
    node *condition = make_condition(parse_bracketed());
    expect(";");
    return NODE(NODE_DO, at, NULL, body, condition);
}

static node *parse_switch(location at) {
    node *selector = convert(parse_bracketed(), scalar_type(BASE_INT)), *body = parse_nested(&open_switches);
    return NODE(NODE_SWITCH, at, NULL, selector, body);
}

static node *parse_case(const token *keyword) {
    if (!open_switches)
        fail(keyword->at, "'%s' is outside a switch", keyword->text);
    node *value = NULL;
    if (token_is(keyword, "case"))
        value = make_number(keyword->at, BASE_INT,
                            required_number(convert(parse_assignment(), scalar_type(BASE_INT))));
    expect(":");
    return NODE(NODE_CASE, keyword->at, NULL, value);
}

static node *parse_jump(const token *keyword) {
    node *value = NULL;
    if (token_is(keyword, "return") && !next_is(";"))
        value = convert(parse_expression(), current->result.type);
    else if (token_is(keyword, "return") && current->result.type != &void_type)
        fail(keyword->at, "'%s' must return a value", current->name);
    else if (token_is(keyword, "break") ? !open_loops && !open_switches
                                        : token_is(keyword, "continue") && !open_loops)
        fail(keyword->at, "'%s' is outside a loop", keyword->text);
    expect(";");
    node *jump = NODE(NODE_JUMP, keyword->at, NULL, value);
    jump->text = keyword->text;
    return jump;
}

// Any statement but a declaration.
static node *parse_action(node *block) {
    const token *first = peek(0);
    if (next_is("{"))
        return parse_nested(NULL);
    if (take_if("if"))
        return parse_if(first->at);
    if (take_if("for"))
        return parse_for(first->at, block);
    if (take_if("while"))
        return parse_while(first->at);
    if (take_if("do"))
        return parse_do(first->at);
    if (take_if("switch"))
        return parse_switch(first->at);
    if (is_among(first->text, "case default "))
        return parse_case(take());
    if (is_among(first->text, "return break continue discard "))
        return parse_jump(take());
    return parse_optional(";");
}

static void parse_statement(node *block) {
    descend();
    skip_attributes();
    if (at_declaration())
        parse_locals(block, false);
    else if (!take_if(";"))
        node_add(block, parse_action(block));
    ascend();
}

static bool has_return(const node *statement) {
    bool found = statement->kind == NODE_JUMP && text_equal(statement->text, "return");
    EACH (part, statement->parts)
        found = found || (*part && !(*part)->type && has_return(*part));
    return found;
}

node *parse_body(const function *owner) {
    current = owner;
    node *body = parse_nested(NULL);
    if (owner->result.type != &void_type && !has_return(body))
        fail(owner->at, "'%s' must return a value", owner->name);
    return body;
}
