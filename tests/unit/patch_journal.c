#include "base/file.h"
#include "base/path.h"
#include "patch/history.h"
#include "patch/journal.h"
#include "patch_samples.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

static const char ONE_NODE[] = "'a': {'type': 'T'}";

typedef struct editor {
    patch *patch;
    history *history;
    journal *journal;
    journal_recovery recovery;
} editor;

static editor start(const char *path, const char *nodes) {
    editor made = {.patch = patch_of(nodes)};
    made.history = history_new(made.patch);
    made.journal = journal_open(made.patch, path, &made.recovery);
    return made;
}

static void leave(editor editor) {
    journal_close(editor.journal);
    history_free(editor.history);
    patch_free(editor.patch);
}

static void discard(editor editor) {
    journal_clear(editor.journal, NULL);
    leave(editor);
}

static void set(editor editor, patch_place place, const char *value) {
    assert_true(patch_set(editor.patch, place, value ? json_of(value) : NULL));
    assert_int_equal(journal_flush(editor.journal), 0);
}

static void keep_path(const char *path, void *kept) {
    assert_null(*(char **)kept);
    *(char **)kept = text_copy(path);
}

// NULL if there is none.
static char *only_journal(void) {
    char *folder = path_in_user_folder(USER_STATE, "recovery"), *path = NULL;
    file_walk(folder, 0, keep_path, &path);
    free(folder);
    return path;
}

static void edits_survive_a_kill(void **state) {
    (void)state;
    pid_t child = fork();
    if (child == 0) {
        editor doomed = start("new/p.json", ONE_NODE);
        set(doomed, PIN("a", "X"), "1");
        set(doomed, NODE("b"), "{'type': 'U'}");
        raise(SIGKILL);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));

    editor unrelated = start("new/q.json", ONE_NODE);
    assert_int_equal(unrelated.recovery.edits, 0);
    leave(unrelated);

    assert_int_equal(symlink("new", "alias"), 0);
    editor again = start("./alias/p.json", ONE_NODE);
    assert_int_equal(again.recovery.edits, 2);
    assert_false(again.recovery.file_changed);
    assert_nodes(again.patch, "'a': {'type': 'T', 'pins': {'X': 1}}, 'b': {'type': 'U'}");
    assert_false(history_is_saved(again.history));
    assert_true(history_undo(again.history));
    assert_nodes(again.patch, ONE_NODE);
    discard(again);
    assert_null(only_journal());
}

static void saving_clears_and_moves_the_journal(void **state) {
    (void)state;
    editor first = start(NULL, ONE_NODE);
    assert_int_equal(journal_flush(first.journal), 0);
    assert_null(only_journal());
    set(first, KEY("a", "type"), "'U'");
    leave(first);

    editor second = start(NULL, ONE_NODE);
    assert_int_equal(second.recovery.edits, 1);
    journal_clear(second.journal, "named.json");
    assert_null(only_journal());
    set(second, KEY("a", "type"), "'V'");
    leave(second);

    editor third = start("named.json", "'a': {'type': 'U'}");
    assert_int_equal(third.recovery.edits, 1);
    assert_false(third.recovery.file_changed);
    leave(third);

    // As after a crash between saving and clearing.
    editor fourth = start("named.json", "'a': {'type': 'V'}");
    assert_int_equal(fourth.recovery.edits, 0);
    assert_false(fourth.recovery.file_changed);
    leave(fourth);
    assert_null(only_journal());
}

static void edits_are_laid_over_a_changed_file(void **state) {
    (void)state;
    editor first = start("p.json", "'a': {'type': 'T'}, 'b': {'type': 'U', 'at': [1, 2]}, 'c': {'type': 'T'}");
    set(first, PIN("a", "X"), "1");
    set(first, PIN("b", "X"), "2");
    leave(first);
    editor again = start("p.json", "'a': {'type': 'T', 'pins': {'X': 8, 'Y': 9}}, 'd': {'type': 'T'}");
    assert_int_equal(again.recovery.edits, 2);
    assert_true(again.recovery.file_changed);
    assert_nodes(again.patch, "'a': {'type': 'T', 'pins': {'X': 1, 'Y': 9}}, 'd': {'type': 'T'},"
                              "'b': {'type': 'U', 'at': [1, 2], 'pins': {'X': 2}}");
    discard(again);
}

static void two_editors_keep_apart(void **state) {
    (void)state;
    editor one = start("p.json", ONE_NODE);
    set(one, PIN("a", "One"), "1");
    editor two = start("p.json", ONE_NODE);
    assert_int_equal(two.recovery.edits, 0);
    set(two, PIN("a", "Two"), "2");
    discard(start("p.json", ONE_NODE));
    leave(one);
    leave(two);

    editor newer = start("p.json", ONE_NODE), older = start("p.json", ONE_NODE);
    assert_nodes(newer.patch, "'a': {'type': 'T', 'pins': {'Two': 2}}");
    assert_nodes(older.patch, "'a': {'type': 'T', 'pins': {'One': 1}}");
    discard(newer);
    discard(older);
}

static void a_full_disk_loses_nothing(void **state) {
    (void)state;
    editor first = start("p.json", ONE_NODE);
    for (int i = 0; i < 3; i++) {
        patch_set(first.patch, PIN("a", "X"), cJSON_CreateNumber(i));
        limit_file_size(35 * i);
        int result = journal_flush(first.journal);
        limit_file_size(SIZE_MAX);
        assert_int_equal(result, UV_EFBIG);
    }
    set(first, PIN("a", "Y"), "3");
    leave(first);
    editor again = start("p.json", ONE_NODE);
    assert_int_equal(again.recovery.edits, 4);
    assert_nodes(again.patch, "'a': {'type': 'T', 'pins': {'X': 2, 'Y': 3}}");
    discard(again);
}

// Quicker than write_text, which waits for the disk.
static void write_bytes(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void a_cut_at_any_byte_replays_a_prefix(void **state) {
    (void)state;
    seed_random(6);
    editor first = start("p.json", ONE_NODE);
    char **states = NULL;
    arrput(states, patch_print(first.patch));
    while (arrlenu(states) <= 25) {
        random_set(first.patch);
        char *text = patch_print(first.patch);
        if (text_equal(text, arrlast(states)))
            free(text);
        else
            arrput(states, text);
    }
    leave(first);

    char *path = only_journal(), *text = read_text(path);
    size_t lines = 0;
    for (size_t cut = 0; cut <= strlen(text); lines += text[cut++] == '\n') {
        write_bytes(path, text, cut);
        editor again = start("p.json", ONE_NODE);
        assert_int_equal(again.recovery.edits, lines ? lines - 1 : 0);
        assert_made(patch_print(again.patch), states[again.recovery.edits]);
        if (cut % 50 == 0) { // the journal carries on past its torn line
            set(again, KEY(NULL, "later"), "1");
            char *expected = patch_print(again.patch);
            leave(again);
            again = start("p.json", ONE_NODE);
            assert_made(patch_print(again.patch), expected);
            free(expected);
        }
        discard(again);
    }
    assert_int_equal(lines, arrlenu(states));
    free(text);
    free(path);
    free_texts(states);
}

static void damaged_lines_are_passed_over(void **state) {
    (void)state;
    editor first = start("p.json", ONE_NODE);
    set(first, PIN("a", "X"), "1");
    leave(first);
    char *path = only_journal();
    char *text = requoted("}\n\n7\n['pin']\n['pin', 'a', null, 1]\n['node', null]\n['what', 'a', 'X', 1]\n"
                          "['link', 'a', 'X', 1]\n['pin', 'a', 'Y', 2]\n");
    write_text(path, text);
    editor again = start("p.json", ONE_NODE);
    assert_int_equal(again.recovery.edits, 1);
    assert_nodes(again.patch, "'a': {'type': 'T', 'pins': {'Y': 2}}");
    discard(again);
    free(text);
    free(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_survive_a_kill),
        cmocka_unit_test(saving_clears_and_moves_the_journal),
        cmocka_unit_test(edits_are_laid_over_a_changed_file),
        cmocka_unit_test(two_editors_keep_apart),
        cmocka_unit_test(a_full_disk_loses_nothing),
        cmocka_unit_test(a_cut_at_any_byte_replays_a_prefix),
        cmocka_unit_test(damaged_lines_are_passed_over),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
