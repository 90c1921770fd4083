// Helper programs. This test is its own helper.
#include "base/helper.h"
#include "base/memory.h"
#include "base/text.h"
#include "support/check.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#define IS_HELPER "WEFT_TEST_IS_HELPER"

enum { MEMORY_LIMIT = 1 << 28, SECONDS = 60 };

static helper_pool pool = {"tests/base_helper", SECONDS};

// Unless told to misbehave, gives its process id, and the bytes backwards.
static const char *handle(helper_message request, char **reply_text) {
    if (text_equal(request.text, "crash"))
        raise(SIGKILL);
    if (text_equal(request.text, "hang"))
        pause();
    if (text_equal(request.text, "hoard")) {
        void *volatile hoard = malloc((size_t)2 * MEMORY_LIMIT);
        const char *verdict = hoard ? "granted" : "refused";
        free(hoard);
        return verdict;
    }
    puts("a library's chatter");
    fflush(stdout);
    char *reply = helper_reply_bytes(request.size);
    for (size_t i = 0; i < request.size; i++)
        reply[i] = ((char *)request.bytes)[request.size - 1 - i];
    *reply_text = text_format("%d", getpid());
    return NULL;
}

// The helper's process id; 0 if its reply is wrong.
static pid_t reverse(size_t size) {
    uint8_t *bytes = memory_zeroed(size, 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (size + i) % 251;
    helper_message reply;
    char *failure = helper_request(&pool, (helper_message){"reverse", bytes, size}, &reply);
    bool is_right = !failure && reply.size == size;
    for (size_t i = 0; is_right && i < size; i++)
        is_right = ((uint8_t *)reply.bytes)[i] == bytes[size - 1 - i];
    pid_t helper = is_right ? (pid_t)strtol(reply.text, NULL, 10) : 0;
    free(reply.text);
    free(reply.bytes);
    free(failure);
    free(bytes);
    return helper;
}

static char *failure_of(helper_pool *asked, char *request) {
    return helper_request(asked, (helper_message){request}, &(helper_message){0});
}

static void one_helper_answers_request_after_request(void **state) {
    (void)state;
    pid_t first = reverse(0);
    assert_int_not_equal(first, 0);
    seed_random(1);
    for (int i = 0; i < 50; i++)
        assert_int_equal(reverse(random_below(1 << random_below(21))), first);
}

static void reverse_many(void *wrong) {
    for (size_t size = 0; size < 200; size++)
        *(int *)wrong += !reverse(100 * size);
}

static void threads_get_their_own_replies(void **state) {
    (void)state;
    uv_thread_t threads[4];
    int wrong[COUNT_OF(threads)] = {0};
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        uv_thread_create(&threads[i], reverse_many, &wrong[i]);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        uv_thread_join(&threads[i]);
        assert_int_equal(wrong[i], 0);
    }
}

static void a_helper_that_ends_is_replaced(void **state) {
    (void)state;
    assert_made(failure_of(&pool, "crash"), "base_helper crashed or ran out of memory (SIGKILL)");
    pid_t idle = reverse(10);
    assert_int_not_equal(idle, 0);
    kill(idle, SIGKILL);
    waitid(P_PID, idle, &(siginfo_t){0}, WEXITED | WNOWAIT);
    assert_int_not_equal(reverse(10), 0);
}

static void time_and_memory_are_limited(void **state) {
    (void)state;
    helper_pool hasty = {pool.program, 1}, absent = {"tests/absent", SECONDS};
    assert_made(failure_of(&hasty, "hang"), "base_helper took more than 1 seconds");
    assert_made(failure_of(&absent, "reverse"), "cannot start absent: no such file or directory");
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    assert_made(failure_of(&pool, "hoard"), "refused");
#endif
}

int main(void) {
    if (getenv(IS_HELPER))
        helper_serve(handle, MEMORY_LIMIT, SECONDS);
    setenv(IS_HELPER, "1", true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_helper_answers_request_after_request),
        cmocka_unit_test(threads_get_their_own_replies),
        cmocka_unit_test(a_helper_that_ends_is_replaced),
        cmocka_unit_test(time_and_memory_are_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
