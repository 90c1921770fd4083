#include "base/path.h"
#include "base/text.h"
#include "support/check.h"

#include <stdlib.h>
#include <unistd.h>

static void paths_come_apart_and_together(void **state) {
    (void)state;
    assert_string_equal(path_name("a/b.c"), "b.c");
    assert_made(path_stem("a.d/b.c.fx"), "b.c");
    assert_made(path_stem("a.d/b"), "b");
    assert_made(path_folder("a/b/c"), "a/b");
    assert_made(path_folder("/a"), "/");
    assert_made(path_folder("a"), ".");
    assert_made(path_join("100%s", "-b"), "100%s/-b");
    assert_made(path_join("/", "b"), "/b");
    assert_made(path_join(".", "b"), "b");
    assert_made(path_join("a", "/b"), "/b");
    assert_true(path_is_within("/a/b", "/a") && path_is_within("/a", "/a") && path_is_within("/a", "/"));
    assert_false(path_is_within("/ab", "/a"));
}

static void assert_real(const char *path, const char *from_here) {
    char *here = getcwd(NULL, 0), *expected = path_join(here, from_here);
    assert_made(path_real(path), expected);
    free(expected);
    free(here);
}

static void a_missing_file_has_one_real_path(void **state) {
    (void)state;
    write_text("real/file", "");
    assert_int_equal(symlink("real", "link"), 0);
    assert_int_equal(symlink("link/later", "dangling"), 0);
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_real("link/file", "real/file");
    assert_real("link/new/./deeper/../file", "real/new/file");
    assert_real("link/new/", "real/new");
    assert_real("new/../link/file", "real/file");
    assert_real("dangling", "real/later");
    assert_real("loop", "loop");
    builder endless = {0};
    for (int i = 0; i < 100000; i++)
        builder_add(&endless, "link/");
    assert_real(endless.text, endless.text);
    free(endless.text);
}

static void relative_paths_climb_as_needed(void **state) {
    (void)state;
    write_text("show/media/a.png", "");
    assert_int_equal(symlink("a.png", "show/media/b.png"), 0);
    assert_made(path_relative("show/media/b.png", "show"), "media/b.png");
    assert_made(path_relative("show/a.png", "show/"), "a.png");
    assert_made(path_relative("show/media/a.png", "show/med/new/"), "../../media/a.png");
    assert_made(path_relative("/none/a.png", "/"), "none/a.png");
    assert_made(path_relative("/a.png", "/none"), "../a.png");
}

static void names_from_windows_are_found(void **state) {
    (void)state;
    write_text("Bühne 図/Media/Monster.PNG", "");
    assert_made(path_locate("Bühne 図", "media\\monster.png"), "Bühne 図/Media/Monster.PNG");
    assert_made(path_locate("Bühne 図", "Media\\none.png"), "Bühne 図/Media/none.png");
    write_text("odd\\name", "");
    assert_made(path_locate(".", "odd\\name"), "odd\\name");
}

static void user_folders_follow_xdg(void **state) {
    (void)state;
    setenv("HOME", "/home/someone", 1);
    setenv("XDG_STATE_HOME", "/state", 1);
    assert_made(path_in_user_folder(USER_STATE, "x"), "/state/weft/x");
    setenv("XDG_STATE_HOME", "relative", 1);
    assert_made(path_in_user_folder(USER_STATE, "x"), "/home/someone/.local/state/weft/x");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_come_apart_and_together),  cmocka_unit_test(a_missing_file_has_one_real_path),
        cmocka_unit_test(relative_paths_climb_as_needed), cmocka_unit_test(names_from_windows_are_found),
        cmocka_unit_test(user_folders_follow_xdg),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
