// Expr (Value): its grammar, its pins and its messages.
#include "base/text.h"
#include "support/slices.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define assert_term(term, expected) \
    assert_node("Expr (Value)", "'Term': '" term "'", "Output", "[" expected "]")
#define assert_mistake(term, message) \
    (write_patch("'n': {'type': 'Expr (Value)', 'pins': {'Term': '%s'}}", term), \
     assert_problem("bad-value", message))

static void operators_bind_as_in_mathematics(void **state) {
    (void)state;
    assert_term("1 + 2 * 3 - 4 / 8", "6.5");
    assert_term("10 - 3 - 2", "5");
    assert_term("(1 + 2) * -3", "-9");
    assert_term("-2^2 + 2^-1", "-3.5");
    assert_term("2^3^2", "512");
    assert_term("7 % 4 * 2", "6");
    assert_term("1 + 1 = 2", "1");
    assert_term("(1<2) + 2*(2<=2) + 4*(1>2) + 8*(1>=2) + 16*(1<>2) + 32*(1!=1) + 64*(3==3)", "83");
    assert_term(".5 + 1. + 2.5e2 + 1E-1", "251.6");
    assert_term("1e99999999999999999999", "'Infinity'");
}

static void functions_ignore_case_and_take_radians(void **state) {
    (void)state;
    assert_term("SIN(Pi / 6) + cos(0) + tan(pi / 4)", "2.5");
    assert_term("radtodeg(arctan2(1, 0) + arcsin(1) + arccos(1) + arctan(1) + degtorad(5))", "230");
    assert_term("logN(2, 8) + log10(100) + ln(exp(4)) + sqrt(sqr(5))", "14");
    assert_term("arcsinh(sinh(1)) + arccosh(cosh(2)) + arctanh(tanh(0.5))", "3.5");
    assert_term("round(2.5) + trunc(-1.7) + floor(-1.5) + ceil(0.1) + frac(-0.25)", "0.75");
    assert_term("fac(5) + div(7, 2) + mod(7, 2) + intpower(2, 3.9) + pow(3, 2)", "141");
    assert_term("min(1, 2) + max(1, 2) + abs(-4) + sign(-9) + clamp(5, 0, 1) + lerp(10, 20, 0.5)", "22");
    assert_term("if(gt(2, 1), 10, 20) + if(lte(2, 1), 1, 2)", "12");
}

static void names_become_pins(void **state) {
    (void)state;
    const char *type = "Expr (Value)";
    assert_node(type, "'Term': 'a * gain + GAIN', 'A': [1, 2, 3], 'gain': [10, 20]", "Output", "[20, 60, 40]");
    assert_node(type, "'Term': 'x', 'x': []", "Output", "[]");
    assert_node(type, "'Term': []", "Output", "[]");
    assert_json(WEFT("eval", "patch.json", "n.Output", "--set", "n.Term=\"2 * y\"", "--set", "n.y=4").out,
                "{'n.Output': [8]}");
    write_patch("'text': {'type': 'IOBox (String)', 'pins': {'Input': 'p - q'}},"
                "'n': {'type': 'Expr (Value)', 'pins': {'Variable Names': 'q, p', 'p': 5, 'q': 2}, 'links': "
                "{'Term': 'text.Output'}}");
    assert_pin("n.Output", 1, "[3]");
}

static void mistakes_are_named_with_their_place(void **state) {
    (void)state;
    assert_mistake("1 +", "Term: at character 4: expected a number, a name or \"(\", but the formula ends");
    assert_mistake("(1 + 2", "character 7: expected \")\"");
    assert_mistake("2 a", "character 3: expected an operator, but found \"a\"");
    assert_mistake("2 × 3", "character 3: expected an operator, but found \"×\"");
    assert_mistake("1 + foo(2)", "character 5: there is no function \"foo\"");
    assert_mistake("max(1)", "character 1: max takes 2 values, not 1");
    assert_mistake("max(1; 2)", "character 6: expected \",\" or \")\"");
    assert_mistake("random", "there is no variable \"random\"");
    assert_mistake("", "character 1");
}

static void formulas_past_the_limits_are_refused(void **state) {
    (void)state;
    const char *pieces[][2] = {{"(", "nested too deeply"},
                               {"-", "nested too deeply"},
                               {"if(1,1,", "nested too deeply"},
                               {"1+", "more than 512 parts"},
                               {"1", "more than 63 characters"}};
    for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++) {
        builder term = {0};
        for (int repeats = 0; repeats < 5000; repeats++)
            builder_add(&term, pieces[i][0]);
        assert_mistake(term.text, pieces[i][1]);
        free(term.text);
    }
}

static void long_spreads_agree_with_c(void **state) {
    (void)state;
    enum { COUNT = 3001, FEWER = 7 };
    static double a[COUNT], b[FEWER], results[COUNT];
    seed_random(1);
    char *as = random_values(a, COUNT, -20, 20), *bs = random_values(b, FEWER, -2, 2);
    write_patch("'n': {'type': 'Expr (Value)', 'pins': {'Term': 'b * sin(a) - if(a > b, a, 2) / (1 + b*b)', "
                "'A': %s, 'b': %s}}",
                as, bs);
    free(as);
    free(bs);
    read_values("n.Output", 1, results, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        double own = b[i % FEWER];
        assert_near(results[i], own * sin(a[i]) - (a[i] > own ? a[i] : 2) / (1 + own * own), 1e-12);
    }
}

static void dividing_by_zero_gives_zero(void **state) {
    (void)state;
    assert_term("5 % 0", "0");
    assert_term("mod(-5, 0)", "0");
    assert_term("5 / 0", "0");
    assert_term("div(5, 0.2)", "0");
}

static const char *const special_values[] = {"0",     "-0",    "1",          "-1",          "0.5",   "-2.5",
                                             "1e308", "'NaN'", "'Infinity'", "'-Infinity'", "5e-324"};
enum { SPECIAL_COUNT = sizeof special_values / sizeof *special_values, RANDOM_COUNT = 100 };

// With a `repeats` of 1 on one side and SPECIAL_COUNT on the other, all pairs of special values come up.
static char *operands(size_t repeats) {
    builder list = {0};
    for (size_t i = 0; i < (size_t)SPECIAL_COUNT * SPECIAL_COUNT; i++)
        builder_format(&list, "%c%s", i ? ',' : '[', special_values[i / repeats % SPECIAL_COUNT]);
    for (size_t i = 0; i < RANDOM_COUNT; i++)
        builder_format(&list, ",%.*f", (int)random_below(4), random_between(-9, 9));
    builder_add(&list, "]");
    return list.text;
}

// For the caller to free. A node that divides by zero is red, but has its values all the same.
static char *printed_slices(const char *pin) {
    const char *slices = strchr(WEFT("eval", "patch.json", pin).out, '[');
    assert_non_null(slices);
    return text_copy(slices);
}

static void operations_agree_with_their_nodes(void **state) {
    (void)state;
    // The node's inputs for `a` and `b`, where it has them, and its other settings.
    static const struct {
        const char *term, *type, *output, *a, *b, *settings;
    } pairs[] = {
        {"a + b", "Add (Value)", "n.Output", "Input 1", "Input 2"},
        {"a - b", "Subtract (Value)", "n.Output", "Input 1", "Input 2"},
        {"a * b", "Multiply (Value)", "n.Output", "Input 1", "Input 2"},
        {"a / b", "Divide (Value)", "n.Output", "Input", "Input 2"},
        {"a % b", "Mod (Value)", "n.Output", "Input 1", "Input 2"},
        {"mod(a, b)", "Mod (Value)", "n.Output", "Input 1", "Input 2"},
        {"a ^ b", "Power (Value)", "n.Output", "Input 1", "Input 2"},
        {"pow(a, b)", "Power (Value)", "n.Output", "Input 1", "Input 2"},
        {"logn(b, a)", "Log (Value)", "n.Output", "Input", "Input 2"},
        {"min(a, b)", "Min (Value)", "n.Output", "Input 1", "Input 2"},
        {"max(a, b)", "Max (Value)", "n.Output", "Input 1", "Input 2"},
        {"a = b", "EQ (Value)", "n.Output", "Input 1", "Input 2"},
        {"a <> b", "EQ (Value)", "n.Inverse Output", "Input 1", "Input 2"},
        {"a < b", "LT (Value)", "n.Output", "Input 1", "Input 2"},
        {"a > b", "GT (Value)", "n.Output", "Input 1", "Input 2"},
        {"a <= b", "LE (Value)", "n.Output", "Input 1", "Input 2"},
        {"a >= b", "GE (Value)", "n.Output", "Input 1", "Input 2"},
        {"sqr(a)", "Power (Value)", "n.Output", "Input 1", .settings = "'Input 2': 2"},
        {"abs(a)", "Sign (Value)", "n.Absolute Part", "Input"},
        {"sign(a)", "Sign (Value)", "n.Sign Part", "Input"},
        {"floor(a)", "Frac (Value)", "n.Whole Part", "Input"},
        {"frac(a)", "Frac (Value)", "n.Real Part", "Input"},
        {"round(a)", "Round (Value)", "n.Output", "Input", .settings = "'Digits': 0, 'Rounding': 'ToEven'"},
        {"ceil(a)", "Round (Value)", "n.Output", "Input", .settings = "'Digits': 0, 'Rounding': 'Ceiling'"},
        {"trunc(a)", "Round (Value)", "n.Output", "Input", .settings = "'Digits': 0, 'Rounding': 'Truncate'"},
        {"log10(a)", "Log (Value)", "n.Output", "Input", .settings = "'Input 2': 10"},
        {"clamp(a, 0, 1)", "Map (Value)", "n.Output", "Input", .settings = "'Mapping': 'Clamp'"},
        {"lerp(a, b, 0.25)", "InputMorph (Value)", "n.Output", "Input 1", "Input 2", "'Switch': 0.25"},
        {"if(a, 0, 1)", "NOT (Boolean)", "n.Output", "Input"},
    };
    seed_random(2);
    char *a = operands(1), *b = operands(SPECIAL_COUNT);
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        builder links = {0};
        builder_format(&links, "'%s': 'a.Output'", pairs[i].a);
        if (pairs[i].b)
            builder_format(&links, ", '%s': 'b.Output'", pairs[i].b);
        const char *cases[][2] = {{a, b}, {"[]", b}, {a, "[]"}};
        for (size_t k = 0; k < (pairs[i].b ? 3 : 2); k++) {
            write_patch("'a': {'type': 'IOBox (Value)', 'pins': {'Input': %s}},"
                        "'b': {'type': 'IOBox (Value)', 'pins': {'Input': %s}},"
                        "'n': {'type': '%s', 'pins': {%s}, 'links': {%s}},"
                        "'formula': {'type': 'Expr (Value)', 'pins': {'Term': '%s', 'Variable Names': 'a, b'},"
                        " 'links': {'a': 'a.Output'%s}}",
                        cases[k][0], cases[k][1], pairs[i].type, pairs[i].settings ? pairs[i].settings : "",
                        links.text, pairs[i].term, pairs[i].b ? ", 'b': 'b.Output'" : "");
            char *expected = printed_slices(pairs[i].output), *actual = printed_slices("formula.Output");
            assert_int_equal(text_starts_with(expected, "[]"), k > 0);
            *strchr(expected, '}') = *strchr(actual, '}') = '\0';
            assert_json(actual, expected);
            free(expected);
            free(actual);
        }
        free(links.text);
    }
    free(a);
    free(b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_bind_as_in_mathematics),
        cmocka_unit_test(functions_ignore_case_and_take_radians),
        cmocka_unit_test(names_become_pins),
        cmocka_unit_test(mistakes_are_named_with_their_place),
        cmocka_unit_test(formulas_past_the_limits_are_refused),
        cmocka_unit_test(long_spreads_agree_with_c),
        cmocka_unit_test(dividing_by_zero_gives_zero),
        cmocka_unit_test(operations_agree_with_their_nodes),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
