#include "support/check.h"

#include "base/file.h"
#include "base/number.h"
#include "base/path.h"

#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char sandbox[] = "/tmp/weft-test-XXXXXX";
static uint64_t random_state;

int enter_sandbox(void **state) {
    (void)state;
    number_use_c_locale();
    if (!mkdtemp(sandbox) || chdir(sandbox) != 0)
        return -1;
    static const char *const variables[] = {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                            "XDG_STATE_HOME"};
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        char folder[128];
        snprintf(folder, sizeof folder, "%s/.%s", sandbox, variables[i]);
        setenv(variables[i], folder, 1);
    }
    unsetenv("WEFT_PATH");
    unsetenv("WEFT_PLUGIN_PATH");
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int leave_sandbox(void **state) {
    (void)state;
    return nftw(sandbox, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void write_text(const char *path, const char *text) {
    char *folder = path_folder(path);
    assert_int_equal(file_make_folder(folder), 0);
    free(folder);
    assert_int_equal(file_write(path, text, strlen(text)), 0);
}

char *read_text(const char *path) {
    char *text;
    size_t size;
    assert_int_equal(file_read(path, SIZE_MAX, &text, &size), 0);
    return text;
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part))
        return;
    print_error("expected \"%s\" in \"%s\"\n", part, text ? text : "(null)");
    _fail(file, line);
}

void check_made(char *text, const char *expected, const char *file, int line) {
    _assert_string_equal(text, expected, file, line);
    free(text);
}

int run_tool(const char *const *arguments) {
    pid_t child;
    int status;
    if (posix_spawnp(&child, arguments[0], NULL, NULL, (char *const *)arguments, environ) != 0)
        return -1;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void limit_file_size(size_t size) {
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

void seed_random(uint64_t seed) {
    random_state = seed;
}

// SplitMix64
uint64_t random_bits(void) {
    uint64_t bits = random_state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

size_t random_below(size_t limit) {
    return random_bits() % limit;
}

double random_between(double low, double high) {
    return low + (high - low) * (double)(random_bits() >> 11) * 0x1p-53;
}
