#include "base/file.h"
#include "base/locked_file.h"
#include "base/text.h"
#include "support/check.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

static void reading_has_a_limit(void **state) {
    (void)state;
    write_text("five", "12345");
    char *bytes;
    size_t size;
    assert_int_equal(file_read("five", 5, &bytes, &size), 0);
    assert_int_equal(size, 5);
    assert_made(bytes, "12345");
    assert_int_equal(file_read("five", 4, &bytes, &size), UV_EFBIG);
    assert_int_equal(file_read("/dev/zero", 100000, &bytes, &size), UV_EFBIG);
    assert_int_equal(file_read("none", 5, &bytes, &size), UV_ENOENT);
    assert_int_equal(file_read(".", SIZE_MAX, &bytes, &size), UV_EISDIR);
    assert_null(bytes);
}

static char *as_text(const char *bytes, size_t size, int expected_result) {
    char *text;
    assert_int_equal(file_write("encoded", bytes, size), 0);
    assert_int_equal(file_read_text("encoded", 100, &text, &size), expected_result);
    return text;
}

static void text_comes_as_utf8(void **state) {
    (void)state;
    assert_made(as_text("", 0, 0), "");
    assert_made(as_text("\xEF\xBB\xBFx", 4, 0), "x");
    assert_made(as_text("\xFF\xFEx\0\xF3\x56\x3D\xD8\0\xDE", 10, 0), "x図😀");
    assert_made(as_text("\xFE\xFF\0x\x56\xF3", 6, 0), "x図");
    assert_made(as_text("\xFF\xFEx\0", 4, 0), "x");
    assert_null(as_text("\xFF\xFEx", 3, UV_EILSEQ));
    assert_made(as_text("5 \x80 \x96 \xFC", 7, 0), "5 € – ü");
    assert_made(as_text("\x80\x81\x80", 3, 0), "€�€");
    assert_made(as_text("\xEF\xBB\xBFü\xFF\xC3", 7, 0), "ü��");
    assert_made(as_text("\xEF\xBB\xBF", 3, 0), "");
}

static void writing_keeps_permissions_and_links(void **state) {
    (void)state;
    assert_int_equal(symlink("target", "link"), 0);
    write_text("link", "first");
    assert_int_equal(chmod("target", 0640), 0);
    write_text("link", "second");
    assert_made(read_text("target"), "second");
    struct stat status;
    assert_int_equal(stat("target", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_int_equal(file_write("no/folder", "", 0), UV_ENOENT);
    assert_int_equal(file_write(".", "", 0), UV_EISDIR);
    assert_int_equal(file_make_folder("target/below"), UV_EEXIST);
}

static void a_full_disk_leaves_the_old_file(void **state) {
    (void)state;
    write_text("full/file", "old");
    limit_file_size(4);
    int result = file_write("full/file", "much longer", 11);
    limit_file_size(SIZE_MAX);
    assert_int_equal(result, UV_EFBIG);
    assert_made(read_text("full/file"), "old");
    write_text("full/file", "much longer");
    // No temporary file is left.
    assert_int_equal(unlink("full/file"), 0);
    assert_int_equal(rmdir("full"), 0);
}

// Runs in a process of its own, and gives the signal that ended it, or else minus what file_write gave.
static int write_apart(const char *path, void (*prepare)(size_t), size_t argument) {
    pid_t writer = fork();
    if (writer == 0) {
        prepare(argument);
        _exit(-file_write(path, "much longer", 11));
    }
    int status = 0;
    assert_int_equal(waitpid(writer, &status, 0), writer);
    return WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
}

static void kill_self(int signal) {
    (void)signal;
    raise(SIGKILL);
}

static void be_killed_at_byte(size_t size) {
    limit_file_size(size);
    signal(SIGXFSZ, kill_self);
}

static void a_kill_at_any_byte_leaves_the_old_file(void **state) {
    (void)state;
    write_text("file", "old");
    for (size_t size = 0; size <= 11; size++) {
        assert_int_equal(write_apart("file", be_killed_at_byte, size), size < 11 ? SIGKILL : 0);
        assert_made(read_text("file"), size < 11 ? "old" : "much longer");
    }
}

// Nothing is closed to root.
static void be_a_user(size_t id) {
    if (geteuid() == 0 && seteuid(id) != 0)
        abort();
}

static void a_read_only_folder_leaves_the_old_file(void **state) {
    (void)state;
    enum { NOBODY = 65534 };
    write_text("closed/file", "old");
    assert_true(chmod(".", 0755) == 0 && chmod("closed/file", 0666) == 0 && chmod("closed", 0555) == 0);
    assert_int_equal(write_apart("closed/file", be_a_user, NOBODY), -UV_EACCES);
    assert_made(read_text("closed/file"), "old");
    assert_int_equal(chmod("closed", 0777), 0);
    assert_int_equal(write_apart("closed/file", be_a_user, NOBODY), 0);
}

static void list(const char *path, void *paths) {
    builder_format(paths, "%s ", path);
}

static void walks_go_by_name_and_depth(void **state) {
    (void)state;
    write_text("w/z", "");
    write_text("w/b", "");
    write_text("w/.hidden", "");
    write_text("w/a/c", "");
    write_text("w/a/d/e", "");
    assert_int_equal(symlink("..", "w/a/up"), 0);
    builder paths = {0};
    file_walk("w", 1, list, &paths);
    assert_made(builder_take(&paths), "w/b w/z w/a/c ");
    file_walk("w", 9, list, &paths);
    file_walk("none", 9, list, &paths);
    assert_made(builder_take(&paths), "w/b w/z w/a/c w/a/d/e ");
}

static void a_locked_file_has_one_holder(void **state) {
    (void)state;
    locked_file *first, *second;
    assert_int_equal(locked_file_open("held", false, &first), UV_ENOENT);
    assert_int_equal(locked_file_open("held", true, &first), 0);
    assert_int_equal(locked_file_open("held", true, &second), UV_EEXIST);
    assert_int_equal(locked_file_open("held", false, &second), UV_EBUSY);
    assert_int_equal(locked_file_write(first, 0, "abc", 3), 0);
    assert_int_equal(locked_file_sync(first), 0);
    locked_file_close(first);
    assert_int_equal(locked_file_open("held", false, &second), 0);
    assert_int_equal(locked_file_write(second, 2, "de", 2), 0);
    assert_made(read_text("held"), "abde");
    locked_file_remove(second);
    assert_false(file_exists("held"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_has_a_limit),
        cmocka_unit_test(text_comes_as_utf8),
        cmocka_unit_test(writing_keeps_permissions_and_links),
        cmocka_unit_test(a_full_disk_leaves_the_old_file),
        cmocka_unit_test(a_kill_at_any_byte_leaves_the_old_file),
        cmocka_unit_test(a_read_only_folder_leaves_the_old_file),
        cmocka_unit_test(walks_go_by_name_and_depth),
        cmocka_unit_test(a_locked_file_has_one_holder),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
