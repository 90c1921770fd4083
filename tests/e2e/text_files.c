// Text files give the same result in each encoding that users save them in.
#include "support/program.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#define WORDS "Crème brûlée – 5 € „süß“"

static const struct encoding {
    const char *name;
    bool has_mark;
} encodings[] = {{"UTF-8"}, {"UTF-8", true}, {"UTF-16LE", true}, {"UTF-16BE", true}, {"WINDOWS-1252"}};

static void save(const char *path, const char *text, struct encoding encoding) {
    char *marked = text_format("%s%s", encoding.has_mark ? "\xEF\xBB\xBF" : "", text);
    char bytes[2048], *from = marked, *to = bytes;
    size_t left = strlen(marked), room = sizeof bytes;
    iconv_t converter = iconv_open(encoding.name, "UTF-8");
    assert_int_equal(iconv(converter, &from, &left, &to, &room), 0);
    iconv_close(converter);
    assert_int_equal(file_write(path, bytes, to - bytes), 0);
    free(marked);
}

static void reader_decodes_each_encoding(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        save("menu.txt", WORDS, encodings[i]);
        assert_node("Reader (String)", "'Filename': 'menu.txt'", "Content", "['" WORDS "']");
        assert_pin("n.Success", 1, "[1]");
    }
}

static void reader_refuses_what_is_not_text(void **state) {
    (void)state;
    write_patch("'n': {'type': 'Reader (String)', 'pins': {'Filename': 'menu.txt'}}");
    save("menu.txt", WORDS, (struct encoding){"UTF-16LE"});
    assert_problem("runtime", "UTF-16 without a byte-order mark");
    write_text("menu.txt", "\xFF\xFEx");
    assert_problem("runtime", "invalid UTF-16");
    assert_int_equal(file_write("menu.txt", "padded\0\0", 8), 0);
    assert_pin("n.Content", 1, "['padded']");
}

static void patches_open_in_each_encoding(void **state) {
    (void)state;
    char *patch = with_double_quotes(
        "{'weft': 1, 'nodes': {'n': {'type': 'Add (String)', 'pins': {'Input 1': '" WORDS "'}}}}");
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        save("patch.json", patch, encodings[i]);
        assert_pin("n.Output", 1, "['" WORDS "']");
    }
    free(patch);
}

static void vvvv_patches_open_in_each_encoding(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(encodings); i++) {
        struct encoding encoding = encodings[i / 2];
        char *declaration = text_format("<?xml version='1.0' encoding='%s'?>", encoding.name);
        char *patch = text_format("%s<PATCH><NODE id='1' systemname='IOBox (String)'>"
                                  "<PIN pinname='Descriptive Name' values='Dish'/>"
                                  "<PIN pinname='Input String' values='|" WORDS "|'/></NODE></PATCH>",
                                  i % 2 ? declaration : "");
        save("old.v4p", patch, encoding);
        outcome result = WEFT("fmt", "old.v4p", "-o", "new.json");
        assert_quiet(result);
        char *converted = read_text("new.json");
        assert_contains(converted, "\"" WORDS "\"");
        free(converted);
        free(patch);
        free(declaration);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reader_decodes_each_encoding),
        cmocka_unit_test(reader_refuses_what_is_not_text),
        cmocka_unit_test(patches_open_in_each_encoding),
        cmocka_unit_test(vvvv_patches_open_in_each_encoding),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
