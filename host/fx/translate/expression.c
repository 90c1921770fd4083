#include "parser.h"
#include "typing.h"

#include <float.h>
#include <string.h>

static base_type integer_literal_base(double number, const char *suffix) {
    if (number > UINT32_MAX)
        return BASE_FLOAT;
    return strpbrk(suffix, "uU") || number > INT32_MAX ? BASE_UINT : BASE_INT;
}

static node *parse_number(void) {
    const token *literal = take();
    const char *text = literal->text;
    bool is_hex = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    char *suffix;
    if (text_equal(text, "1.#INF"))
        return make_number(literal->at, BASE_FLOAT, FLT_MAX);
    if (!is_hex && strpbrk(text, ".eEfFhH")) {
        double number = strtod(text, &suffix);
        if (strlen(suffix) <= 1 && strspn(suffix, "fFhHlL") == strlen(suffix))
            return make_number(literal->at, BASE_FLOAT, number);
    } else {
        double number = (double)strtoull(text, &suffix, strpbrk(text, "89") && !is_hex ? 10 : 0);

        if (strspn(suffix, "uUlL") == strlen(suffix))
            return make_number(literal->at, integer_literal_base(number, suffix), number);
    }
    fail(literal->at, "'%s' is not a number", text);
}

static node *parse_string(void) {
    node *string = node_new(NODE_STRING, peek(0)->at, &string_type);
    builder text = {0};
    while (peek(0)->kind == TOKEN_STRING)
        for (const char *letter = take()->text + 1; letter[1]; letter++) {
            bool is_escaped = *letter == '\\' && letter[2] && strchr("\\\"n", letter[1]);
            letter += is_escaped;
            builder_add_bytes(&text, is_escaped && *letter == 'n' ? "\n" : letter, 1);
        }
    string->text = builder_take(&text);
    return string;
}

node **parse_arguments(void) {
    node **arguments = NULL;
    if (take_if(")"))
        return NULL;
    do {
        node *argument = parse_assignment();
        arrput(arguments, argument);
    } while (take_if(","));
    expect(")");
    return arguments;
}

static node *parse_name(void) {
    const token *name = expect_name();
    if (take_if("(")) {
        node *call = make_call(name->at, name->text, find_functions(name->text), parse_arguments());
        if (!call)
            fail_unknown(name, "function");
        return call;
    }
    variable *named = find_variable(name->text);
    if (named)
        return make_reference(name->at, named);
    if (is_among(to_uppercase(name->text), "TRUE FALSE "))
        return make_number(name->at, BASE_BOOL, strcasecmp(name->text, "true") == 0);
    fail_unknown(name, "name");
}

static node *parse_primary(void) {
    const token *first = peek(0);
    node *constant = state_constant(first); // some start with a digit, as 1WEIGHTS does
    if (constant && take())
        return constant;
    if (first->kind == TOKEN_NUMBER)
        return parse_number();
    if (first->kind == TOKEN_STRING)
        return parse_string();
    if (take_if("(")) {
        node *inner = parse_expression();
        expect(")");
        return inner;
    }
    if (first->kind != TOKEN_WORD)
        fail_expected("an expression");
    if (take_keyword("asm"))
        fail(first->at, "shaders in assembly language are not supported");
    if (take_if("compile") || take_if("CompileShader"))
        return parse_compile(first->at, token_is(first, "CompileShader"));
    if (take_keyword("sampler_state"))
        return parse_sampler_state(first->at);
    const data_type *type = parse_type();
    if (!type)
        return parse_name();
    expect("(");
    return make_construct(first->at, type, parse_arguments());
}

static node *make_increment(const token *symbol, node *target, bool is_prefix) {
    mark_written(target);
    if (target->type->kind != TYPE_NUMERIC || target->type->base == BASE_BOOL)
        fail(symbol->at, "'%s' needs a number, not %s", symbol->text, target->type->name);
    node *step = NODE(NODE_INCREMENT, symbol->at, target->type, target);
    step->text = format(is_prefix ? "(%s@0)" : "(@0%s)", symbol->text);
    return step;
}

static node *parse_postfix(void) {
    for (node *value = parse_primary();;) {
        const token *symbol = peek(0);
        if (take_if("[")) {
            node *index = parse_expression();
            value = value->type->kind == TYPE_TEXTURE ? make_texel(symbol->at, value, index)
                                                      : make_element(symbol->at, value, index);
            expect("]");
        } else if (take_if(".")) {
            const token *name = expect_name();
            value = take_if("(") ? make_method_call(name->at, value, name->text, parse_arguments())
                                 : make_member(name->at, value, name->text);
        } else if (take_if("++") || take_if("--")) {
            value = make_increment(symbol, value, false);
        } else {
            return value;
        }
    }
}

// Tells `(float3)x` from `(float3(x, y, z) * 2)`.
static bool at_cast(void) {
    size_t name = token_is(peek(1), "const") ? 2 : 1;
    if (!next_is("(") || peek(name)->kind != TOKEN_WORD || !find_type(peek(name)->text) ||
        state_constant(peek(name)))
        return false;
    size_t after = name + 1;
    if (token_is(peek(after), "<"))
        while (peek(after)->kind != TOKEN_END && !token_is(peek(after++), ">"))
            continue;
    return !token_is(peek(after), "(");
}

static node *parse_unary(void) {
    const token *symbol = peek(0);
    if (take_if("++") || take_if("--"))
        return make_increment(symbol, parse_operand(), true);
    if (is_among(symbol->text, "+ - ! ~ ") && take())
        return make_operation(symbol->at, symbol->text, 1, (node *[]){parse_operand()});
    if (!at_cast())
        return parse_postfix();
    take();
    take_if("const");
    const data_type *type = parse_dimensions(parse_type());
    expect(")");
    return make_cast(symbol->at, parse_operand(), type);
}

node *parse_operand(void) {
    descend();
    node *value = parse_unary();
    ascend();
    return value;
}

// Higher binds more tightly; 0 is no binary operator.
static size_t precedence(const token *symbol) {
    static const char *const levels[] = {"|| ",    "&& ",        "| ",     "^ ",   "& ",
                                         "== != ", "< > <= >= ", "<< >> ", "+ - ", "* / % "};
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        if (is_among(symbol->text, levels[i]))
            return i + 1;
    return 0;
}

static node *parse_binary(size_t above) {
    node *left = parse_operand();
    while (precedence(peek(0)) > above) {
        const token *symbol = take();
        node *right = parse_binary(precedence(symbol));
        left = OPERATE(symbol->at, symbol->text, left, right);
    }
    return left;
}

node *parse_assignment(void) {
    descend();
    node *value = parse_binary(0);
    const token *symbol = peek(0);
    if (take_if("?")) {
        node *yes = parse_expression();
        expect(":");
        value = make_conditional(symbol->at, value, yes, parse_assignment());
    } else if (is_among(symbol->text, "= += -= *= /= %= &= |= ^= <<= >>= ") && take()) {
        value = make_assignment(symbol->at, symbol->text, value, parse_assignment());
    }
    ascend();
    return value;
}

node *parse_expression(void) {
    node *value = parse_assignment();
    while (take_if(",")) {
        node *later = parse_assignment();
        value = NODE(NODE_SEQUENCE, later->at, later->type, value, later);
    }
    return value;
}

node *parse_initializer(void) {
    if (!next_is("{"))
        return parse_assignment();
    descend();
    node *list = node_new(NODE_LIST, take()->at, &void_type);
    while (!next_is("}")) {
        node_add(list, parse_initializer());
        if (!take_if(","))
            break;
    }
    expect("}");
    ascend();
    return list;
}
