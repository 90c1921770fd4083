#include "base/memory.h"
#include "base/text.h"
#include "support/check.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

static void texts_compare(void **state) {
    (void)state;
    assert_null(text_copy(NULL));
    assert_true(text_equal(NULL, NULL));
    assert_false(text_equal("", NULL));
    assert_true(text_starts_with("weft", "we"));
    assert_false(text_starts_with("we", "weft"));
    assert_true(text_ends_with("Glow.FX", ".fx"));
    assert_false(text_ends_with("fx", ".fx"));
    assert_int_equal(text_hash("foobar"), 0x85944171F73967E8U); // FNV's published value
}

static void natural_order_is_total(void **state) {
    (void)state;
    static const char *const ordered[] = {"",
                                          "0",
                                          "00",
                                          "1",
                                          "9",
                                          "10",
                                          "99999999999999999998",
                                          "99999999999999999999",
                                          "A",
                                          "n",
                                          "n 1",
                                          "n0",
                                          "n02",
                                          "n2",
                                          "n2a",
                                          "n02b",
                                          "n10",
                                          "n10x9",
                                          "n10x10",
                                          "na",
                                          "ä"};
    for (size_t i = 0; i < COUNT_OF(ordered); i++)
        for (size_t j = 0; j < COUNT_OF(ordered); j++) {
            int order = text_compare_naturally(ordered[i], ordered[j]);
            assert_int_equal((order > 0) - (order < 0), (i > j) - (i < j));
        }
}

static void utf8_is_what_iconv_takes(void **state) {
    (void)state;
    seed_random(1);
    static const unsigned char edges[] = {0,    'a',  0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0,
                                          0xC1, 0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5, 0xFF};
    iconv_t converter = iconv_open("UTF-16LE", "UTF-8");
    for (int round = 0; round < 200000; round++) {
        char text[5] = "", wide[16], *from = text, *to = wide;
        for (int i = 0; i < 4; i++)
            text[i] = (char)edges[random_below(sizeof edges)];
        size_t left = strlen(text), room = sizeof wide;
        assert_int_equal(text_is_utf8(text), iconv(converter, &from, &left, &to, &room) != (size_t)-1);
    }
    iconv_close(converter);
    assert_int_equal(text_character_size("図x", 4), 3);
    assert_int_equal(text_character_size("図", 2), 0);
}

static void builders_grow(void **state) {
    (void)state;
    builder text = {0};
    assert_made(builder_take(&text), "");
    for (int i = 0; i < 1000; i++) {
        builder_format(&text, "%03d", i);
        builder_add_bytes(&text, ",;", 1);
        builder_format(&text, "%s", "");
    }
    assert_int_equal(text.length, 4000);
    assert_string_equal(text.text + 3992, "998,999,");
    free(builder_take(&text));
    assert_null(text.text);
    assert_made(text_format("%s", ""), "");
}

static void interned_texts_stay_put(void **state) {
    (void)state;
    const char *first = text_intern("name 0");
    for (int i = 0; i < 1000; i++) {
        char *name = text_format("name %d", i);
        const char *interned = text_intern(name);
        assert_int_equal(interned == first, i == 0);
        assert_made(name, interned);
    }
    assert_ptr_equal(text_intern("name 0"), first);
}

static const char *hint_for(const char *wanted) {
    static const char *const names[] = {"Renderer (Layer)", "Texture Out", "Texture Transform", "Width", "X"};
    suggestion search = {.wanted = wanted};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        suggestion_consider(&search, names[i]);
    return suggestion_hint(&search);
}

static void misspellings_get_a_hint(void **state) {
    (void)state;
    assert_string_equal(hint_for("Widht"), "; did you mean \"Width\"?");
    assert_contains(hint_for("texture out"), "Texture Out");
    assert_contains(hint_for("Renderer"), "Renderer (Layer)");
    assert_contains(hint_for("Rendrer (Layer)"), "Renderer (Layer)");
    assert_contains(hint_for("Rendrer"), "Renderer (Layer)");
    assert_string_equal(hint_for("Period"), "");
    char long_name[1000] = "";
    memset(long_name, 'x', sizeof long_name - 1);
    assert_string_equal(hint_for(long_name), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texts_compare),
        cmocka_unit_test(natural_order_is_total),
        cmocka_unit_test(utf8_is_what_iconv_takes),
        cmocka_unit_test(builders_grow),
        cmocka_unit_test(interned_texts_stay_put),
        cmocka_unit_test(misspellings_get_a_hint),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
