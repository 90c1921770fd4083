// From a formula's text to its steps.
#include "expression/formula.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

enum { MAX_NUMBER_LENGTH = 63 };

typedef struct token {
    enum { END, NUMBER, NAME, SYMBOL } kind;
    const char *start;
    size_t length;
} token;

static bool is_among(char character, const char *set) {
    return character && strchr(set, character);
}

static size_t number_length(const char *text) {
    const char *end = text + strspn(text, DIGITS);
    if (*end == '.')
        end += 1 + strspn(end + 1, DIGITS);
    if (is_among(*end, "eE")) {
        const char *exponent = end + 1 + is_among(end[1], "+-");
        end = is_among(*exponent, DIGITS) ? exponent + strspn(exponent, DIGITS) : end;
    }
    return end - text;
}

static token token_at(const char *text) {
    text += strspn(text, " \t\r\n");
    if (!*text)
        return (token){END, text, 0};
    if (is_among(*text == '.' ? text[1] : text[0], DIGITS))
        return (token){NUMBER, text, number_length(text)};
    if (is_among(*text, LETTERS))
        return (token){NAME, text, strspn(text, LETTERS DIGITS)};
    bool is_pair = (is_among(*text, "<>!=") && text[1] == '=') || (*text == '<' && text[1] == '>');
    size_t length = is_pair ? 2 : 1;
    while ((*text & 0x80) && (text[length] & 0xc0) == 0x80 && length < 4) // the rest of a UTF-8 character
        length++;
    return (token){SYMBOL, text, length};
}

static token token_after(token before) {
    return token_at(before.start + before.length);
}

static int lower(char character) {
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

static bool token_is(token token, const char *word) {
    size_t same = 0;
    while (same < token.length && lower(token.start[same]) == lower(word[same]))
        same++;
    return same == token.length && !word[same];
}

// Its index, or the count if there is none.
static size_t find_variable(const formula_variables *variables, token name) {
    size_t index = 0;
    while (index < variables->count && !token_is(name, variables->names[index]))
        index++;
    return index;
}

static const formula_operation *find_operation(token name) {
    const formula_operation *operation = formula_operations;
    while (operation->name && !token_is(name, operation->name))
        operation++;
    return operation->name ? operation : NULL;
}

void formula_find_variables(const char *text, formula_variables *variables) {
    for (token name = token_at(text); name.kind != END; name = token_after(name)) {
        // Other programs take "random" for a function, so it must not quietly turn into a pin.
        bool is_variable = name.kind == NAME && !token_is(name, "pi") && !token_is(name, "random") &&
                           !token_is(token_after(name), "(");
        if (is_variable && name.length <= FORMULA_MAX_NAME_LENGTH && variables->count < FORMULA_MAX_VARIABLES &&
            find_variable(variables, name) == variables->count)
            snprintf(variables->names[variables->count++], sizeof variables->names[0], "%.*s", (int)name.length,
                     name.start);
    }
}

typedef struct parser {
    const char *text;
    token next;
    size_t nesting, stack_depth;
    const formula_variables *variables;
    formula *formula;
    formula_error *error;
} parser;

__attribute__((format(printf, 3, 4))) static bool fail_at(parser *parser, token place, const char *format,
                                                          ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(parser->error->cause, sizeof parser->error->cause, format, arguments);
    va_end(arguments);
    // The text before the first error is ASCII, so a count of bytes is a count of characters.
    parser->error->position = place.start - parser->text + 1;
    return false;
}

// For "%.*s": the token, or its start if it is long.
#define QUOTE(token) (token).length > 32 ? 32 : (int)(token).length, (token).start

static bool fail_expecting(parser *parser, const char *wanted) {
    if (parser->next.kind == END)
        return fail_at(parser, parser->next, "expected %s, but the formula ends", wanted);
    return fail_at(parser, parser->next, "expected %s, but found \"%.*s\"", wanted, QUOTE(parser->next));
}

static token take(parser *parser) {
    token taken = parser->next;
    parser->next = token_after(taken);
    return taken;
}

static bool accept(parser *parser, const char *symbol) {
    bool found = token_is(parser->next, symbol);
    if (found)
        take(parser);
    return found;
}

static bool emit(parser *parser, token source, formula_step step) {
    formula *formula = parser->formula;
    parser->stack_depth = parser->stack_depth + 1 - (step.kind == STEP_OPERATION ? step.operation->arity : 0);
    if (formula->step_count == FORMULA_MAX_STEPS)
        return fail_at(parser, source, "the formula has more than %d parts", FORMULA_MAX_STEPS);
    if (parser->stack_depth > FORMULA_MAX_DEPTH)
        return fail_at(parser, source, "the formula is nested too deeply");
    formula->steps[formula->step_count++] = step;
    return true;
}

static bool emit_number(parser *parser, token source, double number) {
    return emit(parser, source, (formula_step){STEP_NUMBER, .number = number});
}

static bool emit_operation(parser *parser, token name) {
    return emit(parser, name, (formula_step){STEP_OPERATION, .operation = find_operation(name)});
}

// Passes 1.25 to strtod as 125e-2, because its decimal point depends on the locale.
static bool parse_number(parser *parser) {
    token number = take(parser);
    if (number.length > MAX_NUMBER_LENGTH)
        return fail_at(parser, number, "the number has more than %d characters", MAX_NUMBER_LENGTH);
    const char *point = number.start + strspn(number.start, DIGITS), *decimals = point + (*point == '.');
    int decimal_count = (int)strspn(decimals, DIGITS);
    const char *end = decimals + decimal_count;
    double exponent = end < number.start + number.length ? (double)strtol(end + 1, NULL, 10) : 0;
    char plain[2 * MAX_NUMBER_LENGTH];
    snprintf(plain, sizeof plain, "%.*s%.*se%.0f", (int)(point - number.start), number.start, decimal_count,
             decimals, exponent - decimal_count);
    return emit_number(parser, number, strtod(plain, NULL));
}

enum { NO_OPERATOR, COMPARISON, SUM, PRODUCT, POWER };

static int precedence_of(token symbol) {
    if (symbol.kind != SYMBOL || !find_operation(symbol))
        return NO_OPERATOR;
    char first = *symbol.start;
    if (first == '^')
        return POWER;
    if (is_among(first, "*/%"))
        return PRODUCT;
    return is_among(first, "+-") ? SUM : COMPARISON;
}

static bool parse_expression(parser *parser, int min_precedence);

static bool parse_call(parser *parser, token name) {
    const formula_operation *function = find_operation(name);
    if (!function)
        return fail_at(parser, name, "there is no function \"%.*s\"", QUOTE(name));
    size_t given = 0;
    for (bool more = !token_is(parser->next, ")"); more; more = accept(parser, ","), given++)
        if (!parse_expression(parser, COMPARISON))
            return false;
    if (!accept(parser, ")"))
        return fail_expecting(parser, "\",\" or \")\"");
    if (given != function->arity)
        return fail_at(parser, name, "%s takes %zu value%s, not %zu", function->name, function->arity,
                       function->arity == 1 ? "" : "s", given);
    return emit_operation(parser, name);
}

static bool parse_name(parser *parser) {
    token name = take(parser);
    if (accept(parser, "("))
        return parse_call(parser, name);
    if (token_is(name, "pi"))
        return emit_number(parser, name, M_PI);
    size_t variable = find_variable(parser->variables, name);
    if (variable == parser->variables->count)
        return fail_at(parser, name, "there is no variable \"%.*s\"", QUOTE(name));
    return emit(parser, name, (formula_step){STEP_VARIABLE, .variable = variable});
}

static bool parse_operand(parser *parser) {
    token first = parser->next;
    if (first.kind == NUMBER)
        return parse_number(parser);
    if (first.kind == NAME)
        return parse_name(parser);
    if (accept(parser, "("))
        return parse_expression(parser, COMPARISON) && (accept(parser, ")") || fail_expecting(parser, "\")\""));
    // -x is compiled as 0 - x, and +x as 0 + x.
    if (accept(parser, "-") || accept(parser, "+"))
        return emit_number(parser, first, 0) && parse_expression(parser, POWER) &&
               emit_operation(parser, first);
    return fail_expecting(parser, "a number, a name or \"(\"");
}

// Reads operands with the operators between them that bind at least as tightly as `min_precedence`.
static bool parse_expression(parser *parser, int min_precedence) {
    if (parser->nesting == FORMULA_MAX_DEPTH)
        return fail_at(parser, parser->next, "the formula is nested too deeply");
    parser->nesting++;
    bool ok = parse_operand(parser);
    for (int precedence; ok && (precedence = precedence_of(parser->next)) >= min_precedence;) {
        token symbol = take(parser);
        // Only powers group from the right.
        ok = parse_expression(parser, precedence == POWER ? POWER : precedence + 1) &&
             emit_operation(parser, symbol);
    }
    parser->nesting--;
    return ok;
}

bool formula_parse(formula *formula, const char *text, const formula_variables *variables,
                   formula_error *error) {
    parser parser = {text, token_at(text), .variables = variables, .formula = formula, .error = error};
    formula->step_count = 0;
    bool ok = parse_expression(&parser, COMPARISON) &&
              (parser.next.kind == END || fail_expecting(&parser, "an operator"));
    if (!ok)
        formula->step_count = 0;
    return ok;
}
