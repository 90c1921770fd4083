#include "base/child.h"

#include "base/memory.h"
#include "base/text.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#include <uv.h>

enum { INPUT, OUTPUT, ERRORS, MAX_STREAMS = CHILD_FIRST_FILE + CHILD_MAX_FILES };
enum { INPUT_BUFFER_SIZE = 1 << 22 };

struct child {
    uv_loop_t loop;
    uv_process_t process;
    uv_pipe_t input, pipe;
    uv_timer_t timer;
    int pending_events; // of two: the program's exit, and the end of its output
    builder output;
    child_result result;
    char chunk[1 << 14];
};

static void close_once(void *handle) {
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

static void finish_event(void *handle) {
    child *self = ((uv_handle_t *)handle)->loop->data;
    close_once(handle);
    if (--self->pending_events == 0)
        close_once(&self->timer);
}

static void on_exit_status(uv_process_t *process, int64_t status, int signal) {
    child *self = process->loop->data;
    self->result.status = (int)status;
    self->result.signal = signal;
    finish_event(process);
}

static void provide_buffer(uv_handle_t *pipe, size_t wanted, uv_buf_t *buffer) {
    (void)wanted;
    child *self = pipe->loop->data;
    *buffer = uv_buf_init(self->chunk, sizeof self->chunk);
}

static void on_output(uv_stream_t *pipe, ssize_t count, const uv_buf_t *buffer) {
    child *self = pipe->loop->data;
    if (count < 0)
        finish_event(pipe);
    else
        builder_add_bytes(&self->output, buffer->base, count);
}

static void on_timeout(uv_timer_t *timer) {
    child *self = timer->loop->data;
    self->result.timed_out = true;
    if (!uv_is_closing((uv_handle_t *)&self->process))
        uv_process_kill(&self->process, SIGKILL);
    // A program that it started may hold the pipe open.
    if (!uv_is_closing((uv_handle_t *)&self->pipe))
        finish_event(&self->pipe);
}

typedef struct stream_setup {
    bool has_input;
    int captured; // OUTPUT or ERRORS
    const int *files;
    int file_count;
} stream_setup;

// Gives a child even if the program could not be started; its result then says why.
static child *spawn(const char *const *arguments, stream_setup setup) {
    if (setup.has_input)
        signal(SIGPIPE, SIG_IGN); // otherwise a write to a program that has ended would end this one
    child *self = NEW(child);
    self->pending_events = 2;
    if ((self->result.error = uv_loop_init(&self->loop)))
        return self;
    self->loop.data = self;
    uv_pipe_init(&self->loop, &self->input, false);
    uv_pipe_init(&self->loop, &self->pipe, false);
    uv_timer_init(&self->loop, &self->timer);
    uv_stdio_container_t streams[MAX_STREAMS] = {
        [INPUT] = {setup.has_input ? UV_CREATE_PIPE | UV_READABLE_PIPE : UV_IGNORE,
                   {(uv_stream_t *)&self->input}}};
    streams[setup.captured] =
        (uv_stdio_container_t){UV_CREATE_PIPE | UV_WRITABLE_PIPE, {(uv_stream_t *)&self->pipe}};
    for (int i = 0; i < setup.file_count; i++)
        streams[CHILD_FIRST_FILE + i] = (uv_stdio_container_t){UV_INHERIT_FD, {.fd = setup.files[i]}};
    uv_process_options_t options = {.file = arguments[0],
                                    .args = (char **)arguments,
                                    .exit_cb = on_exit_status,
                                    .flags = setup.has_input ? UV_PROCESS_DETACHED : 0,
                                    .stdio = streams,
                                    .stdio_count = CHILD_FIRST_FILE + setup.file_count};
    self->result.error = uv_spawn(&self->loop, &self->process, &options);
    if (self->result.error) {
        close_once(&self->process);
        close_once(&self->pipe);
        close_once(&self->timer);
    } else {
        uv_read_start((uv_stream_t *)&self->pipe, provide_buffer, on_output);
    }
    return self;
}

child_result child_finish(child *child) {
    if (child->input.loop) {
        close_once(&child->input);
        uv_run(&child->loop, UV_RUN_DEFAULT);
        uv_loop_close(&child->loop);
    }
    child_result result = child->result;
    result.size = child->output.length;
    result.output = builder_take(&child->output);
    free(child);
    return result;
}

child_result child_run(const char *const *arguments, unsigned milliseconds) {
    child *self = spawn(arguments, (stream_setup){.captured = OUTPUT});
    if (!self->result.error)
        uv_timer_start(&self->timer, on_timeout, milliseconds, 0);
    return child_finish(self);
}

child *child_start(const char *const *arguments) {
    child *self = spawn(arguments, (stream_setup){.has_input = true, .captured = ERRORS});
    if (!self->result.error)
        uv_send_buffer_size((uv_handle_t *)&self->input, &(int){INPUT_BUFFER_SIZE});
    return self;
}

static void on_written(uv_write_t *request, int status) {
    *(int *)request->data = status;
}

bool child_write(child *child, const void *bytes, size_t size) {
    enum { PENDING = 1 };
    int status = PENDING;
    uv_write_t request = {.data = &status};
    uv_buf_t buffer = {(char *)bytes, size};
    if (child->result.error || uv_write(&request, (uv_stream_t *)&child->input, &buffer, 1, on_written) < 0)
        return false;
    while (status == PENDING)
        uv_run(&child->loop, UV_RUN_ONCE);
    return status == 0;
}

child *child_start_server(const char *const *arguments, const int *files, int file_count) {
    return spawn(arguments, (stream_setup){true, OUTPUT, files, file_count});
}

static bool is_output_open(const child *child) {
    return !child->result.error && !uv_is_closing((uv_handle_t *)&child->pipe);
}

bool child_is_running(child *child) {
    if (is_output_open(child))
        uv_run(&child->loop, UV_RUN_NOWAIT);
    return is_output_open(child);
}

static bool has_reply(const child *child) {
    return child->output.length && !child->output.text[child->output.length - 1];
}

char *child_request(child *child, const char *request, unsigned milliseconds) {
    if (!is_output_open(child))
        return NULL;
    uv_update_time(&child->loop); // the loop's clock has not advanced since the last request
    uv_timer_start(&child->timer, on_timeout, milliseconds, 0);
    child_write(child, request, strlen(request) + 1);
    while (is_output_open(child) && !has_reply(child))
        uv_run(&child->loop, UV_RUN_ONCE);
    if (!has_reply(child))
        return NULL;
    uv_timer_stop(&child->timer);
    return builder_take(&child->output);
}

void child_limit_self(size_t bytes, unsigned seconds) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    alarm(seconds);
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) // these reserve terabytes
    (void)bytes;
#else
    setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes});
#endif
}

static void free_handle(uv_handle_t *handle) {
    free(handle);
}

static void release_process(uv_process_t *process, int64_t status, int signal) {
    (void)status, (void)signal;
    uv_close((uv_handle_t *)process, free_handle);
}

int child_launch(const char *const *arguments) {
    uv_process_t *process = NEW(uv_process_t);
    uv_process_options_t options = {.file = arguments[0],
                                    .args = (char **)arguments,
                                    .exit_cb = release_process,
                                    .flags = UV_PROCESS_DETACHED};
    int result = uv_spawn(uv_default_loop(), process, &options);
    uv_unref((uv_handle_t *)process);
    if (result < 0)
        release_process(process, 0, 0);
    return result;
}
