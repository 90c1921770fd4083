#include "base/helper.h"

#include "base/child.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <uv.h>

// The two files in memory that host and helper share. Each is as long as the bytes of its message.
enum { REQUEST, REPLY, FILE_COUNT };
// The first byte that a helper sends back. The reply's text follows, or the cause of the failure.
enum { SUCCEEDED = '+', FAILED = '-' };

static size_t size_of(int file) {
    off_t size = lseek(file, 0, SEEK_END);
    return MAX(size, 0);
}

// ---- In the host -------------------------------------------------------------------------------------------

typedef struct helper {
    child *process;
    int files[FILE_COUNT];
    struct helper *next;
} helper;

static pthread_mutex_t idle_lock = PTHREAD_MUTEX_INITIALIZER;

// NULL, with errno, if this program may open no more files.
static helper *start(const helper_pool *pool) {
    int request = memfd_create("request", MFD_CLOEXEC);
    if (request < 0)
        return NULL;
    int reply = memfd_create("reply", MFD_CLOEXEC);
    if (reply < 0) {
        close(request);
        return NULL;
    }
    helper *self = NEW(helper);
    self->files[REQUEST] = request;
    self->files[REPLY] = reply;
    char *program = path_installed(pool->program);
    self->process = child_start_server((const char *[]){program, NULL}, self->files, FILE_COUNT);
    free(program);
    return self;
}

// Frees a helper that has ended, and tells how it did.
static char *finish(const helper_pool *pool, helper *self) {
    child_result end = child_finish(self->process);
    free(end.output);
    close(self->files[REQUEST]);
    close(self->files[REPLY]);
    free(self);
    const char *name = path_name(pool->program);
    if (end.error)
        return text_format("cannot start %s: %s", name, uv_strerror(end.error));
    if (end.timed_out)
        return text_format("%s took more than %u seconds", name, pool->seconds);
    if (end.signal)
        return text_format("%s crashed or ran out of memory (SIG%s)", name, sigabbrev_np(end.signal));
    return text_format("%s ended with status %d", name, end.status);
}

static helper *acquire(helper_pool *pool) {
    for (;;) {
        pthread_mutex_lock(&idle_lock);
        helper *idle = pool->idle;
        pool->idle = idle ? idle->next : NULL;
        pthread_mutex_unlock(&idle_lock);
        if (!idle)
            return start(pool);
        if (child_is_running(idle->process))
            return idle;
        free(finish(pool, idle));
    }
}

static void release(helper_pool *pool, helper *self) {
    // An idle helper should hold no memory. A failure here only keeps that memory until the next request.
    for (size_t i = 0; i < FILE_COUNT; i++)
        (void)!ftruncate(self->files[i], 0);
    pthread_mutex_lock(&idle_lock);
    self->next = pool->idle;
    pool->idle = self;
    pthread_mutex_unlock(&idle_lock);
}

// The host reads and writes the files instead of mapping them, as it would crash if a helper truncated a mapped
// file.
static bool copy(int file, char *bytes, size_t size, bool into_file) {
    for (size_t done = 0; done < size;) {
        ssize_t count = into_file ? pwrite(file, bytes + done, size - done, (off_t)done)
                                  : pread(file, bytes + done, size - done, (off_t)done);
        if (count <= 0)
            return false;
        done += count;
    }
    return true;
}

static char *read_reply(const helper *self, const char *answer, helper_message *reply) {
    if (answer[0] != SUCCEEDED)
        return text_copy(answer[0] ? answer + 1 : answer);
    size_t size = size_of(self->files[REPLY]);
    void *bytes = memory_try(MAX(size, 1));
    if (!bytes || !copy(self->files[REPLY], bytes, size, false)) {
        free(bytes);
        return text_copy("out of memory");
    }
    *reply = (helper_message){text_copy(answer + 1), bytes, size};
    return NULL;
}

char *helper_request(helper_pool *pool, helper_message request, helper_message *reply) {
    *reply = (helper_message){0};
    helper *self = acquire(pool);
    if (!self)
        return text_format("cannot start %s: %s", path_name(pool->program), uv_strerror(-errno));
    if (!copy(self->files[REQUEST], request.bytes, request.size, true)) {
        release(pool, self);
        return text_copy("out of memory");
    }
    char *answer = child_request(self->process, request.text, pool->seconds * 1000);
    if (!answer)
        return finish(pool, self);
    char *failure = read_reply(self, answer, reply);
    free(answer);
    release(pool, self);
    return failure;
}

// ---- In the helper -----------------------------------------------------------------------------------------

static helper_message mapped[FILE_COUNT];

static void *map(int which, size_t size) {
    void *bytes = mmap(NULL, MAX(size, 1), PROT_READ | PROT_WRITE, MAP_SHARED, CHILD_FIRST_FILE + which, 0);
    mapped[which] = bytes == MAP_FAILED ? (helper_message){0} : (helper_message){NULL, bytes, size};
    return mapped[which].bytes;
}

static void unmap(int which) {
    if (mapped[which].bytes)
        munmap(mapped[which].bytes, MAX(mapped[which].size, 1));
    mapped[which] = (helper_message){0};
}

void *helper_reply_bytes(size_t size) {
    bool has_room = memory_has_room(size) && ftruncate(CHILD_FIRST_FILE + REPLY, (off_t)size) == 0;
    return has_room ? map(REPLY, size) : NULL;
}

void helper_serve(helper_handler *handle, size_t memory_limit, unsigned seconds) {
    // What a library prints must not be taken for an answer.
    FILE *answers = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    char *request_text = NULL;
    for (size_t capacity = 0; answers && getdelim(&request_text, &capacity, '\0', stdin) > 0;) {
        child_limit_self(memory_limit, 2 * seconds);
        size_t size = size_of(CHILD_FIRST_FILE + REQUEST);
        helper_message request = {request_text, map(REQUEST, size), size};
        char *text = NULL;
        const char *failure = request.bytes ? handle(request, &text) : "out of memory";
        unmap(REQUEST);
        unmap(REPLY);
        child_limit_self(memory_limit, 0);
        fprintf(answers, "%c%s%c", failure ? FAILED : SUCCEEDED, failure ? failure : text, '\0');
        fflush(answers);
        free(text);
    }
    _Exit(0);
}
