#include "base/number.h"
#include "base/path.h"
#include "support/check.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void any_number_reads_back(void **state) {
    (void)state;
    seed_random(1);
    char text[NUMBER_SIZE];
    for (int round = 0; round < 20000; round++) {
        union {
            uint64_t bits;
            double wide;
            float narrow;
        } any = {random_bits()};
        double read;
        assert_true(number_parse(number_format(any.wide, text), &read));
        assert_true(read == any.wide || isnan(any.wide));
        assert_true(strtof(number_format_float(any.narrow, text), NULL) == any.narrow || isnan(any.narrow));
    }
}

static void short_numbers_stay_short(void **state) {
    (void)state;
    seed_random(2);
    char text[NUMBER_SIZE], expected[NUMBER_SIZE];
    for (int round = 0; round < 100000; round++) {
        double size = pow(10, (double)random_below(16));
        double number = trunc(random_between(-size, size)) / pow(10, (double)random_below(9));
        snprintf(expected, sizeof expected, "%.15g", number);
        assert_string_equal(number_format(number, text), expected);
    }
    assert_string_equal(number_format(-0.0, text), "-0");
    assert_string_equal(number_format(0.1 + 0.2, text), "0.30000000000000004");
    assert_string_equal(number_format_float(0.1F, text), "0.1");
}

static void only_whole_texts_parse(void **state) {
    (void)state;
    double number;
    assert_true(number_parse("-1.5e3", &number) && number == -1500);
    assert_false(number_parse("", &number));
    assert_false(number_parse("1,5", &number));
    assert_false(number_parse("2px", &number));
}

static void decimal_commas_change_nothing(void **state) {
    (void)state;
    write_text("comma.def",
               "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    run_tool((const char *[]){"localedef", "--quiet", "-c", "-i", "comma.def", "./comma", NULL});
    char *here = path_real(".");
    setenv("LOCPATH", here, 1);
    free(here);
    if (!setlocale(LC_NUMERIC, "comma"))
        skip();
    char text[NUMBER_SIZE];
    uselocale(LC_GLOBAL_LOCALE); // NOLINT(performance-no-int-to-ptr): libc's macro
    snprintf(text, sizeof text, "%g", 1.5);
    assert_string_equal(text, "1,5");
    number_use_c_locale();
    double number;
    assert_string_equal(number_format(1.5e-9, text), "1.5e-09");
    assert_true(number_parse("1.5", &number) && number == 1.5);
    setlocale(LC_NUMERIC, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_reads_back),
        cmocka_unit_test(short_numbers_stay_short),
        cmocka_unit_test(only_whole_texts_parse),
        cmocka_unit_test(decimal_commas_change_nothing),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
