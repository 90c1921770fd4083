#include "support/program.h"

#include "base/array.h"
#include "base/path.h"
#include "base/text.h"

#include <cJSON.h>
#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HIGHEST_STATUS = 2 };

pid_t start_program(const char *name, const char *const *arguments) {
    char *weft = path_installed("bin/weft"), *out = text_format("%s.out", name),
         *err = text_format("%s.err", name);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, out, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, err, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t program = 0;
    const char *file = text_equal(arguments[0], "weft") ? weft : arguments[0];
    int error = posix_spawnp(&program, file, &files, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    free(weft);
    free(out);
    free(err);
    if (error)
        fail_msg("cannot start %s: %s", arguments[0], strerror(error));
    return program;
}

int finish_program(pid_t program) {
    int status = 0;
    assert_int_equal(waitpid(program, &status, 0), program);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

outcome run_weft(const char *const *arguments) {
    static char *out, *err;
    const char **line = NULL;
    arrput(line, "weft");
    do
        arrput(line, *arguments);
    while (*arguments++);
    int status = finish_program(start_program("weft", line));
    arrfree(line);
    free(out);
    free(err);
    out = read_text("weft.out");
    err = read_text("weft.err");
    if (status > HIGHEST_STATUS)
        fail_msg("weft ended with status %d:\n%s", status, err);
    return (outcome){status, out, err};
}

void check_quiet(outcome result, const char *file, int line) {
    static const char complaint[] = " is not a number (NaN)\n";
    char *patch = read_text("patch.json");
    bool means_nan = strstr(patch, "NaN") || strstr(patch, "Infinity") || strstr(patch, "sqrt(-1)");
    free(patch);
    const char *rest = result.err;
    for (const char *next; means_nan && (next = strstr(rest, complaint)) && !memchr(rest, '\n', next - rest);)
        rest = next + strlen(complaint);
    _assert_string_equal(rest, "", file, line);
    _assert_int_equal(result.status, rest != result.err, file, line);
}

char *with_double_quotes(const char *text) {
    char *copy = text_copy(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

void write_patch(const char *nodes, ...) {
    va_list arguments;
    va_start(arguments, nodes);
    char *members = text_format_list(nodes, arguments);
    va_end(arguments);
    char *whole = text_format("{'weft': 1, 'nodes': {\n%s\n}}\n", members), *json = with_double_quotes(whole);
    write_text("patch.json", json);
    free(json);
    free(whole);
    free(members);
}

static bool is_close(const cJSON *a, const cJSON *b) {
    if (!a || !b)
        return a == b;
    if (a->type != b->type || !text_equal(a->valuestring, b->valuestring) ||
        fabs(a->valuedouble - b->valuedouble) > 1e-6 * fmax(1, fabs(b->valuedouble)))
        return false;
    const cJSON *left = a->child, *right = b->child;
    for (; left && right; left = left->next, right = right->next)
        if (!text_equal(left->string, right->string) || !is_close(left, right))
            return false;
    return left == right;
}

void check_json(const char *actual, const char *expected, const char *file, int line) {
    char *quoted = with_double_quotes(expected);
    cJSON *have = cJSON_Parse(actual), *want = cJSON_Parse(quoted);
    bool matches = want && is_close(have, want);
    if (!matches)
        print_error("expected %s\n but got %s\n", quoted, actual);
    cJSON_Delete(have);
    cJSON_Delete(want);
    free(quoted);
    if (!matches)
        _fail(file, line);
}

void check_pin(const char *pin, int frames, const char *expected, const char *file, int line) {
    char count[16];
    snprintf(count, sizeof count, "%d", frames);
    outcome result = WEFT("eval", "patch.json", pin, "--frames", count);
    check_quiet(result, file, line);
    char *whole = text_format("{'%s': %s}", pin, expected);
    check_json(result.out, whole, file, line);
    free(whole);
}

void check_problem(const char *path, const char *kind, const char *part, const char *file, int line) {
    outcome result = WEFT("check", path, "--json");
    cJSON *report = cJSON_Parse(result.out);
    const cJSON *problems = cJSON_GetObjectItem(report, "problems"), *first = cJSON_GetArrayItem(problems, 0);
    const char *message = cJSON_GetStringValue(cJSON_GetObjectItem(first, "message"));
    bool matches = result.status == 1 && cJSON_GetArraySize(problems) == 1 && message &&
                   strstr(message, part) &&
                   text_equal(cJSON_GetStringValue(cJSON_GetObjectItem(first, "kind")), kind);
    cJSON_Delete(report);
    if (matches)
        return;
    print_error("expected one %s problem with \"%s\", but got status %d and %s\n", kind, part, result.status,
                result.out);
    _fail(file, line);
}

double profile_figure(const char *frames, const char *key) {
    outcome result = WEFT("profile", "patch.json", "--json", "--size", "64x64", "--frames", frames);
    assert_string_equal(result.err, "");
    cJSON *report = cJSON_Parse(result.out);
    double figure = cJSON_GetNumberValue(cJSON_GetObjectItem(report, key));
    cJSON_Delete(report);
    assert_false(isnan(figure));
    return figure;
}
