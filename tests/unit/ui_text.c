// Labels and the text field, on shaped text.
#include "base/array.h"
#include "base/text.h"
#include "gfx/context.h"
#include "gfx/texture.h"
#include "support/fonts.h"
#include "support/picture.h"
#include "ui/glyphs.h"
#include "ui/widgets.h"

enum { WIDTH = 300, HEIGHT = 100, FIELD = 1, TEXT_LEFT = 7, TEXT_TOP = 4 };
static const font LARGE = {20};

static int set_up(void **state) {
    return enter_sandbox_with_fonts(state) != 0 || !gfx_require() || paint_open() ? -1 : 0;
}

static int tear_down(void **state) {
    paint_close();
    return leave_sandbox(state);
}

static void feed(event event) {
    ui_begin(event);
    ui_field(FIELD, (rect){0, 0, WIDTH, HEIGHT}, LARGE, "", FIELD_MULTILINE);
}

static void press(int key, int modifiers) {
    feed((event){EVENT_KEY, .modifiers = modifiers, .key = key});
}

// The places are from the start of the first line.
static void drag(float from, float to) {
    feed((event){EVENT_PRESS, {TEXT_LEFT + from, TEXT_TOP + 10}, .clicks = 1});
    feed((event){EVENT_MOVE, {TEXT_LEFT + to, TEXT_TOP + 10}});
    feed((event){EVENT_RELEASE, {TEXT_LEFT + to, TEXT_TOP + 10}, .clicks = 1});
}

// Types a bar, which shows where the caret or the selection was.
static const char *marked(void) {
    feed((event){EVENT_TEXT, .character = '|'});
    return field_text();
}

static picture painted(void) {
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    texture_read(paint_end(), WEFT_RGBA8, pixels);
    return (picture){WIDTH, HEIGHT, pixels};
}

static void labels_have_harfbuzzs_widths(void **state) {
    (void)state;
    for (size_t i = 0; i < SCRIPT_SAMPLE_COUNT; i++) {
        double expected = shape_text(script_samples[i].family, script_samples[i].text).width * LARGE.size;
        assert_float_equal(label_width(LARGE, script_samples[i].text), expected, expected / 100);
    }
}

static void signs_do_not_merge_into_arrows(void **state) {
    (void)state;
    assert_int_equal(glyphs_lay_out(false, "x<-1", 4, WEFT_SINGLE_LINE, INFINITY)->glyph_count, 4);
}

static void a_paragraph_breaks_where_there_are_no_spaces(void **state) {
    (void)state;
    point size = paragraph((rect){.width = 4.5F * LARGE.size}, LARGE, COLOR_TEXT, "文字排版文字排版文字");
    assert_float_equal(size.x, 4 * LARGE.size, 0.1);
    assert_float_equal(size.y, 3 * line_height(LARGE), 0.1);
}

static void an_emoji_keeps_its_colours_and_a_label_its_box(void **state) {
    (void)state;
    assert_true(paint_begin(WIDTH, HEIGHT, 1, COLOR_BLACK));
    label((rect){0, 0, 100, 40}, LARGE, ALIGN_LEFT, (weft_color){0, 1, 0, 1}, "🟥 and far more than fits");
    picture shown = painted();
    rgba middle = pixel_at(shown, 12, 20);
    assert_true(middle.r > 200 && middle.g < 100);
    double within = 0, beyond = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        within += i % WIDTH > 30 && i % WIDTH <= 102 ? pixel_at(shown, i % WIDTH, i / WIDTH).g : 0;
        beyond += i % WIDTH > 102 ? pixel_at(shown, i % WIDTH, i / WIDTH).g : 0;
    }
    assert_true(within > 10000 && beyond == 0);
}

static void keys_pass_and_erase_whole_letters(void **state) {
    (void)state;
    field_focus(FIELD, "a👩\u200d🚀e\u0301", false);
    press(GLFW_KEY_LEFT, 0);
    press(GLFW_KEY_LEFT, GLFW_MOD_SHIFT);
    assert_string_equal(marked(), "a|e\u0301");
    press(GLFW_KEY_DELETE, 0);
    assert_string_equal(field_text(), "a|");
    field_focus(FIELD, "a🇮🇸👍🏽", false);
    press(GLFW_KEY_BACKSPACE, 0);
    assert_string_equal(field_text(), "a🇮🇸");
    press(GLFW_KEY_Z, GLFW_MOD_CONTROL);
    assert_string_equal(field_text(), "a🇮🇸👍🏽");
    // A Hindi vowel sign is typed by itself, and so is erased by itself.
    field_focus(FIELD, "कि", false);
    press(GLFW_KEY_BACKSPACE, 0);
    assert_string_equal(field_text(), "क");
}

static void arrows_go_the_way_that_they_point(void **state) {
    (void)state;
    field_focus(FIELD, "אבג", false);
    press(GLFW_KEY_LEFT, 0);
    press(GLFW_KEY_RIGHT, 0);
    assert_string_equal(marked(), "אב|ג");
    field_focus(FIELD, "HHHH\n\nHHH", false);
    press(GLFW_KEY_UP, 0);
    press(GLFW_KEY_UP, 0);
    assert_string_equal(marked(), "HHH|H\n\nHHH");
    press(GLFW_KEY_DOWN, GLFW_MOD_SHIFT);
    assert_string_equal(marked(), "HHH||\nHHH");
}

static void the_pointer_finds_letters_where_they_are_drawn(void **state) {
    (void)state;
    field_focus(FIELD, "AVAVAVAVAVAVAVAV", false);
    drag(label_width(LARGE, "AVAVAVAVAVAVAV"), label_width(LARGE, "AVAVAVAVAVAVAV"));
    assert_string_equal(marked(), "AVAVAVAVAVAVAV|AV");
    field_focus(FIELD, "אבג", false);
    drag(label_width(LARGE, "ג"), label_width(LARGE, "ג"));
    assert_string_equal(marked(), "אב|ג");
    field_focus(FIELD, "ab אבג cd", false);
    float left = label_width(LARGE, "ab ");
    drag(left + label_width(LARGE, "אבג") - 1, left + 1);
    assert_string_equal(marked(), "ab | cd");
}

static void a_selection_lies_under_its_letters(void **state) {
    (void)state;
    field_focus(FIELD, "אבג", false);
    press(GLFW_KEY_HOME, 0);
    press(GLFW_KEY_LEFT, GLFW_MOD_SHIFT);
    assert_true(paint_begin(WIDTH, HEIGHT, 1, COLOR_BLACK));
    feed((event){EVENT_NONE});
    picture shown = painted();
    double ground = pixel_at(shown, WIDTH / 2, TEXT_TOP + 2).b;
    assert_true(pixel_at(shown, TEXT_LEFT + 3, TEXT_TOP + 2).b == ground);
    assert_true(pixel_at(shown, TEXT_LEFT + (int)label_width(LARGE, "אבג") - 3, TEXT_TOP + 2).b > ground + 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_have_harfbuzzs_widths),
        cmocka_unit_test(signs_do_not_merge_into_arrows),
        cmocka_unit_test(a_paragraph_breaks_where_there_are_no_spaces),
        cmocka_unit_test(an_emoji_keeps_its_colours_and_a_label_its_box),
        cmocka_unit_test(keys_pass_and_erase_whole_letters),
        cmocka_unit_test(arrows_go_the_way_that_they_point),
        cmocka_unit_test(the_pointer_finds_letters_where_they_are_drawn),
        cmocka_unit_test(a_selection_lies_under_its_letters),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
