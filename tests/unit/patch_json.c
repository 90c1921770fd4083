#include "patch_samples.h"

// The text is given in a block of its exact size, so that a sanitizer sees any reading beyond it.
static char *complaint_about(const char *text, size_t length) {
    problem *problems = NULL;
    char *exact = memcpy(memory_resize(NULL, length), text, length);
    cJSON *json = json_parse(exact, length, "f", &problems);
    assert_int_equal(arrlenu(problems), json ? 0 : 1);
    assert_true(!problems || problems->kind == PROBLEM_SYNTAX);
    char *message = problems ? text_copy(problems->message) : NULL;
    cJSON_Delete(json);
    problems_free(&problems);
    free(exact);
    return message;
}

static void mistakes_are_placed_and_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "f:1:1: this is empty"},
        {" \r\n", "f:1:1: this is empty"},
        {"{\n  // note\n}", "f:2:3: JSON allows no comments"},
        {"[1 /* one */]", "f:1:4: JSON allows no comments"},
        {"[1] // end", "f:1:5: JSON allows no comments"},
        {"[1,\r\n 2,\r\n]", "f:2:3: JSON allows no trailing comma"},
        {"{'a': 1, }", "f:1:8: JSON allows no trailing comma"},
        {"{'a': 1\n 'b': 2}", "f:1:8: a comma is missing"},
        {"['größe図' 2]", "f:1:10: a comma is missing"},
        {"[1 2]", "f:1:3: a comma is missing"},
        {"\r\r\n[1 2]", "f:3:3: a comma is missing"},
        {"{`a`: 1}", "f:1:2: JSON needs double quotes"},
        {"[“a”]", "f:1:2: JSON needs straight double quotes"},
        {"{a: 1}", "f:1:2: expected a key in double quotes, not 'a'"},
        {"{'a' 1}", "f:1:6: expected ':'"},
        {"[True]", "f:1:2: expected a value (text goes in double quotes), not 'True'"},
        {"[1,,2]", "f:1:4: expected a value, not ','"},
        {"[1}", "f:1:3: expected ',' or ']', not '}'"},
        {"{'a': [1", "f:1:9: expected ',' or ']', but the text ends here"},
        {"{'a': 'b,\n'c': 1}", "f:1:7: unterminated string"},
        {"'a", "f:1:1: unterminated string"},
        {"'a\tb'", "f:1:3: a tab"},
        {"'C:\\media'", "f:1:4: an unknown escape"},
        {"'C:\\users'", "f:1:4: an unknown escape"},
        {"'a\\u0000'", "f:1:3: a string cannot hold \\u0000"},
        {"'\\ud83d!'", "f:1:2: \\ud83d is half of a surrogate pair"},
        {"'\\ude00'", "f:1:2: \\ude00 is half of a surrogate pair"},
        {"'gr\xF6n'", "f:1:4: invalid UTF-8"},
        {"\1\2\3", "f:1:1: binary data"},
        {"{\n<<<<<<< HEAD\n'a': 1\n=======\n", "f:2:1: a git conflict marker"},
        {"{'a': 1\n=======\n", "f:2:1: a git conflict marker"},
        {"{}\n}", "f:2:1: text after the end"},
        {"[007]", "f:1:2: a number cannot have a leading zero"},
        {"[1.]", "f:1:4: expected a digit after the decimal point"},
        {"[1e]", "f:1:4: expected the digits of the exponent"},
        {"[-]", "f:1:3: expected a digit"},
        {"0.12345678901234567890123456789012345678901234567890123456789012", "f:1:1: a number may have"},
        {"[[], {'x': [1],\n 'a': 1,\n  '\\u0061': 2}]", "f:3:3: duplicate key \"a\"; the first is on line 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = requoted(cases[i][0]), *message = complaint_about(text, strlen(text));
        assert_contains(message, cases[i][1]);
        free(message);
        free(text);
    }
    assert_made(complaint_about("\x89PNG\r\n\0\0", 8), "f:1:1: binary data, not JSON text");
}

static void nesting_has_a_limit(void **state) {
    (void)state;
    char text[2 * 257];
    memset(text, '[', 257);
    memset(text + 257, ']', 257);
    assert_null(complaint_about(text + 1, sizeof text - 2));
    assert_made(complaint_about(text, sizeof text), "f:1:257: nested too deep: the limit is 256 levels");
}

static void a_duplicate_is_found_in_a_large_object(void **state) {
    (void)state;
    builder text = {0};
    for (int i = 1; i <= 100; i++)
        builder_format(&text, "%c\"k%d\": 0\n", i == 1 ? '{' : ',', i == 90 ? 40 : i);
    builder_add(&text, "}");
    assert_made(complaint_about(text.text, text.length),
                "f:90:2: duplicate key \"k40\"; the first is on line 40");
    free(text.text);
}

// Whatever the strict pass lets through, cJSON must read.
static void damaged_text_is_read_or_explained(void **state) {
    (void)state;
    seed_random(1);
    static const char alphabet[] = "\"\\{}[],:u0d8e-+. \n\xC3\xF0\x80";
    for (int round = 0; round < 20000; round++) {
        char *text = requoted("{'a': [1.5e+3, -0, true, null], 'ä\\n': {'\\ud83d\\ude00': '😀'}}");
        size_t length = strlen(text), at = random_below(length);
        text[at] = PICK(alphabet);
        char *message = complaint_about(text, random_below(4) ? length : at);
        assert_true(!message || !strstr(message, "memory"));
        assert_true(!message || text_is_utf8(message));
        free(message);
        free(text);
    }
}

static void values_print_on_one_line(void **state) {
    (void)state;
    cJSON *json =
        json_of("{'b':[1,-0,0.30000000000000004,1e999,-1e999,{},[]],'a':'\\u0001\\n\\\\\\'\\/ä','c':null}");
    builder out = {0};
    json_print(&out, json);
    assert_made(builder_take(&out), "{ \"b\": [1, -0, 0.30000000000000004, 1e999, -1e999, {}, []], "
                                    "\"a\": \"\\u0001\\n\\\\\\\"/ä\", \"c\": null }");
    cJSON_Delete(json);
    json_print_number(&out, NAN);
    json_print_number(&out, INFINITY);
    json_print_number(&out, -INFINITY);
    json_print_string(&out, "gr\xF6n");
    assert_made(builder_take(&out), "\"NaN\"\"Infinity\"\"-Infinity\"\"gr\\ufffdn\"");
}

static bool equal(const char *a, const char *b) {
    cJSON *left = json_of(a), *right = json_of(b);
    bool same = json_equal(left, right);
    assert_int_equal(same, json_equal(right, left));
    assert_false(json_equal(left, NULL));
    cJSON_Delete(left);
    cJSON_Delete(right);
    return same;
}

static void equality_is_exact(void **state) {
    (void)state;
    assert_true(json_equal(NULL, NULL));
    assert_true(equal("{'a': 1, 'b': [1.0, 'x']}", "{'b': [1, 'x'], 'a': 1}"));
    static const char *const different[][2] = {{"0.3", "0.30000000000000004"},
                                               {"0", "-0"},
                                               {"true", "false"},
                                               {"true", "1"},
                                               {"[1, 2]", "[2, 1]"},
                                               {"[1]", "[1, 1]"},
                                               {"[]", "{}"},
                                               {"{'a': 1}", "{'A': 1}"},
                                               {"{'a': 1}", "{'b': 1, 'a': 1}"},
                                               {"'a'", "'b'"}};
    for (size_t i = 0; i < COUNT_OF(different); i++)
        assert_false(equal(different[i][0], different[i][1]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_placed_and_named),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(a_duplicate_is_found_in_a_large_object),
        cmocka_unit_test(damaged_text_is_read_or_explained),
        cmocka_unit_test(values_print_on_one_line),
        cmocka_unit_test(equality_is_exact),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
