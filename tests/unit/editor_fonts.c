// Choosing a font in the editor.
#include "unit/editor_driver.h"

static const char *font_after_typing(const char *typed) {
    enum { FONT = 3 };
    edit_value(open_editor, card_named("text")->instance, FONT, 0, (rect){100, 100, 100, 20});
    enter(typed);
    run_frame();
    return cJSON_GetStringValue(patch_get(editor_patch(open_editor), (patch_place){PATCH_PIN, "text", "Font"}));
}

static void the_families_are_listed(void **state) {
    (void)state;
    write_patch("'text': {'type': 'Text (Layer)'}");
    open_file();
    assert_string_equal(font_after_typing("liberation ser"), "Liberation Serif");
    assert_string_equal(font_after_typing("Brand, serif"), "Brand, serif");
    write_text("type/Brand.otf", "");
    font_after_typing("a font file");
    enter("type/Brand.otf");
    assert_string_equal(
        cJSON_GetStringValue(patch_get(editor_patch(open_editor), (patch_place){PATCH_PIN, "text", "Font"})),
        "type/Brand.otf");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_families_are_listed)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
