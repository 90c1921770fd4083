// The typesetter against HarfBuzz, and on any text.
#include "base/array.h"
#include "base/text.h"
#include "support/check.h"
#include "support/fonts.h"
#include "typeset/typeset.h"

#include <math.h>
#include <uv.h>

static const weft_text_layout *lay_out(const weft_font *font, const char *text, weft_text_fit fit,
                                       float width) {
    return typeset_load()->lay_out(font, text, strlen(text), fit, width);
}

static char *random_digits_in(const char *pattern) {
    char *text = text_copy(pattern);
    for (char *next = text; *next; next++)
        if (*next == '#')
            *next = (char)('0' + random_below(10));
    return text;
}

// Inter kerns its digits, and changes the x and the colon between them.
static void changing_numbers_are_set_as_harfbuzz_sets_them(void **state) {
    (void)state;
    static const char *const families[] = {"Inter", "DejaVu Sans", "Liberation Sans"};
    static const char *const patterns[] = {"-###.##", "#", "##:##", "A#x#, T#/#", "(##.#°C)", "fit #-># W"};
    seed_random(1);
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        weft_typesetter *typesetter = typeset_load()->open(NULL);
        const weft_font *font = typeset_load()->font(typesetter, families[i], 400, false);
        unsigned ids[256] = {0}; // by the index of the glyph
        for (int round = 0; round < 1000; round++) {
            char *text = random_digits_in(patterns[random_below(COUNT_OF(patterns))]);
            shaped_text expected = shape_text(families[i], text);
            const weft_text_line *line = lay_out(font, text, WEFT_SINGLE_LINE, INFINITY)->lines;
            assert_int_equal(line->glyph_count, expected.glyph_count);
            assert_float_equal(line->width, expected.width, 2e-3);
            for (size_t k = 0; k < line->glyph_count; k++) {
                assert_float_equal(line->glyphs[k].x, expected.glyphs[k].x, 2e-3);
                assert_in_range(line->glyphs[k].glyph->index, 0, COUNT_OF(ids) - 1);
                unsigned *id = &ids[line->glyphs[k].glyph->index];
                *id = *id ? *id : expected.glyphs[k].id;
                assert_int_equal(*id, expected.glyphs[k].id);
            }
            free(text);
        }
        typeset_load()->close(typesetter);
    }
}

static void right_to_left_runs_are_reversed(void **state) {
    (void)state;
    weft_typesetter *typesetter = typeset_load()->open(NULL);
    const weft_font *font = typeset_load()->font(typesetter, "DejaVu Sans", 400, false);
    static const char *const from_the_left[] = {"1", "2", " ", "ב", "א"};
    const weft_glyph *expected[COUNT_OF(from_the_left)];
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        expected[i] = lay_out(font, from_the_left[i], WEFT_SINGLE_LINE, INFINITY)->lines->glyphs->glyph;
    const weft_text_line *line = lay_out(font, "אב 12", WEFT_SINGLE_LINE, INFINITY)->lines;
    assert_true(line->is_right_to_left);
    assert_int_equal(line->glyph_count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_ptr_equal(line->glyphs[i].glyph, expected[i]);
    typeset_load()->close(typesetter);
}

static char *random_text(void) {
    static const char *const pieces[] = {"a",        "Wo",   " ",        "7",      "42",     "\n",    "\r\n",
                                         "\r",       "\t",   "\x01",     "ش",      "ל",      "क्षि",   "字",
                                         "👍🏽", "\xff", "\xe2\x82", "\u0301", "\u2028", "\u200f"};
    builder text = {0};
    for (size_t left = random_below(30); left > 0; left--)
        builder_add(&text, pieces[random_below(COUNT_OF(pieces))]);
    return builder_take(&text);
}

static void any_text_keeps_to_its_room(void **state) {
    (void)state;
    weft_typesetter *typesetter = typeset_load()->open(NULL);
    const weft_font *font = typeset_load()->font(typesetter, "Inter", 400, false);
    seed_random(2);
    for (int round = 0; round < 500; round++) {
        char *text = random_text();
        float room = (float)random_between(4, 12);
        assert_int_equal(lay_out(font, text, WEFT_SINGLE_LINE, room)->line_count, 1);
        size_t paragraphs = lay_out(font, text, WEFT_WRAP_WORDS, INFINITY)->line_count;
        const weft_text_layout *wrapped = lay_out(font, text, WEFT_WRAP_ANYWHERE, room);
        assert_true(wrapped->line_count >= paragraphs);
        if (!strchr(text, '\t'))
            assert_true(wrapped->width <= room + 0.5F); // a space may hang over the end
        size_t count;
        weft_caret *carets = typeset_load()->carets(font, text, strlen(text), &count);
        assert_true(carets[0].is_stop && carets[count - 1].is_stop);
        assert_int_equal(carets[count - 1].line, paragraphs - 1);
        free(carets);
        free(text);
    }
    typeset_load()->close(typesetter);
}

// Adds up widths and ink.
static void set_samples(void *sum) {
    weft_typesetter *typesetter = typeset_load()->open(NULL);
    const weft_font *font = typeset_load()->font(typesetter, "Inter", 400, false);
    for (int round = 0; round < 60; round++) {
        char *text = text_format("%s %c", script_samples[round % SCRIPT_SAMPLE_COUNT].text, 'A' + round);
        const weft_text_line *line = lay_out(font, text, WEFT_SINGLE_LINE, INFINITY)->lines;
        weft_glyph_image *image = typeset_load()->image(line->glyphs[line->glyph_count / 2].glyph, 20, 0);
        *(double *)sum += line->width;
        for (int i = 0; image && i < image->width * image->height; i++)
            *(double *)sum += image->colors[i][3];
        free(image);
        free(text);
    }
    typeset_load()->close(typesetter);
}

static void typesetters_work_on_several_threads_at_once(void **state) {
    (void)state;
    double alone = 0, sums[4] = {0};
    uv_thread_t threads[COUNT_OF(sums)];
    for (size_t i = 0; i < COUNT_OF(sums); i++)
        assert_int_equal(uv_thread_create(&threads[i], set_samples, &sums[i]), 0);
    for (size_t i = 0; i < COUNT_OF(sums); i++)
        uv_thread_join(&threads[i]);
    set_samples(&alone);
    for (size_t i = 0; i < COUNT_OF(sums); i++)
        assert_true(alone > 0 && sums[i] == alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typesetters_work_on_several_threads_at_once),
        cmocka_unit_test(changing_numbers_are_set_as_harfbuzz_sets_them),
        cmocka_unit_test(right_to_left_runs_are_reversed),
        cmocka_unit_test(any_text_keeps_to_its_room),
    };
    return cmocka_run_group_tests(tests, enter_sandbox_with_fonts, leave_sandbox);
}
