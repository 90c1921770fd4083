#include "cli/supervisor.h"

#include "base/path.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// The player writes heartbeats, a byte each, to its standard input, which is the supervisor's socket. Any
// program that it starts gets another input, so nothing else can keep the socket open.
#define SUPERVISED "WEFT_SUPERVISED"
enum { HEARTBEAT_FD = 0, FRAME = 'f', END = 'e', HEARTBEAT_NANOSECONDS = 100000000 };

// In seconds. The first frame also loads and compiles.
enum { DEFAULT_PATIENCE = 10, FIRST_FRAME_FACTOR = 6, MAX_PAUSE = 60, HEALTHY_RUN = 60 };
#define MIN_PAUSE 0.25

bool is_supervised(void) {
    return getenv(SUPERVISED);
}

static bool send_byte(char byte) {
    signal(SIGPIPE, SIG_IGN);
    uv_fs_t request;
    int result = uv_fs_write(NULL, &request, HEARTBEAT_FD, &(uv_buf_t){&byte, 1}, 1, -1, NULL);
    uv_fs_req_cleanup(&request);
    return result != UV_EPIPE && result != UV_ECONNRESET;
}

bool supervisor_note_frame(void) {
    static uint64_t last;
    if (uv_hrtime() - last < HEARTBEAT_NANOSECONDS)
        return true;
    last = uv_hrtime();
    return !is_supervised() || send_byte(FRAME);
}

void supervisor_note_end(void) {
    if (is_supervised())
        send_byte(END);
}

static struct {
    const options *options;
    char *folder; // by its name, as a new show may have been moved into its place
    uv_process_t player;
    uv_pipe_t heartbeat;
    uv_timer_t timer; // for the player's next frame, or for its next start
    int open_handles; // how many of `player` and `heartbeat` are still open
    double patience, pause;
    uint64_t started_at, last_frame_at;
    char *exit_reason; // how the player ended, for the log
    int status;
    bool is_ending, is_signalled;
} supervisor;

__attribute__((format(printf, 1, 2))) static void log_line(const char *format, ...) {
    char date[32];
    strftime(date, sizeof date, "%F %T", localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s: %s: %s\n", supervisor.options->arguments[0], date, text);
    free(text);
}

static void start_timer(double seconds, uv_timer_cb callback) {
    uv_timer_start(&supervisor.timer, callback, (uint64_t)(seconds * 1000), 0);
}

static void start_player(uv_timer_t *timer);

static void note_closed(uv_handle_t *handle) {
    (void)handle;
    if (--supervisor.open_handles > 0)
        return;
    uv_timer_stop(&supervisor.timer);
    if (!supervisor.is_ending) {
        bool was_healthy = supervisor.last_frame_at > supervisor.started_at + (uint64_t)HEALTHY_RUN * 1000;
        supervisor.pause = was_healthy ? MIN_PAUSE : fmin(fmax(2 * supervisor.pause, MIN_PAUSE), MAX_PAUSE);
        log_line("the player %s; starting it again in %g s", supervisor.exit_reason, supervisor.pause);
        start_timer(supervisor.pause, start_player);
    }
    free(supervisor.exit_reason);
    supervisor.exit_reason = NULL;
}

static void note_exit(uv_process_t *player, int64_t status, int signal) {
    if (!supervisor.exit_reason)
        supervisor.exit_reason = signal ? text_format("was ended by a signal (%s)", strsignal(signal))
                                        : text_format("ended with status %d", (int)status);
    supervisor.status = signal ? STATUS_PROBLEMS : (int)status;
    uv_close((uv_handle_t *)player, note_closed);
}

static bool is_player_running(void) {
    return supervisor.open_handles && !uv_is_closing((uv_handle_t *)&supervisor.player);
}

static void kill_hung_player(uv_timer_t *timer) {
    (void)timer;
    if (!is_player_running())
        return;
    uint64_t silence = uv_now(uv_default_loop()) - MAX(supervisor.started_at, supervisor.last_frame_at);
    supervisor.exit_reason = text_format("made no frame for %.1f s and was killed", (double)silence / 1000);
    uv_process_kill(&supervisor.player, SIGKILL);
}

static void provide_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer) {
    (void)handle, (void)wanted;
    static char bytes[256];
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void read_heartbeat(uv_stream_t *heartbeat, ssize_t count, const uv_buf_t *buffer) {
    if (count < 0) {
        uv_close((uv_handle_t *)heartbeat, note_closed);
    } else if (count > 0 && !supervisor.exit_reason && !supervisor.is_ending) {
        supervisor.last_frame_at = uv_now(uv_default_loop());
        start_timer(supervisor.patience, kill_hung_player);
    }
    supervisor.is_ending |= count > 0 && memchr(buffer->base, END, count);
}

static void start_player(uv_timer_t *timer) {
    uv_pipe_init(timer->loop, &supervisor.heartbeat, false);
    uv_stdio_container_t streams[] = {
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {(uv_stream_t *)&supervisor.heartbeat}},
        {UV_INHERIT_FD, {.fd = fileno(stdout)}},
        {UV_INHERIT_FD, {.fd = fileno(stderr)}}};
    char *program = path_installed("bin/weft");
    int error = uv_spawn(timer->loop, &supervisor.player,
                         &(uv_process_options_t){note_exit, program, supervisor.options->command_line,
                                                 .cwd = supervisor.folder, .stdio = streams,
                                                 .stdio_count = COUNT_OF(streams)});
    free(program);
    supervisor.open_handles = 2;
    supervisor.started_at = uv_now(timer->loop);
    if (error) {
        supervisor.exit_reason = text_format("cannot be started (%s)", uv_strerror(error));
        note_exit(&supervisor.player, STATUS_PROBLEMS, 0);
        uv_close((uv_handle_t *)&supervisor.heartbeat, note_closed);
    } else {
        uv_read_start((uv_stream_t *)&supervisor.heartbeat, provide_buffer, read_heartbeat);
        start_timer(FIRST_FRAME_FACTOR * supervisor.patience, kill_hung_player);
    }
}

static void end_show(uv_signal_t *handle, int number) {
    (void)handle, (void)number;
    supervisor.is_ending = supervisor.is_signalled = true;
    if (is_player_running()) {
        uv_process_kill(&supervisor.player, SIGTERM);
        start_timer(supervisor.patience, kill_hung_player);
    } else {
        uv_timer_stop(&supervisor.timer);
    }
}

int supervisor_run(const options *options) {
    static uv_signal_t signals[2];
    uv_loop_t *loop = uv_default_loop();
    supervisor.options = options;
    supervisor.folder = path_real(".");
    supervisor.patience = options->patience ? options->patience : DEFAULT_PATIENCE;
    uv_os_setenv(SUPERVISED, "1");
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        uv_signal_init(loop, &signals[i]);
        uv_signal_start(&signals[i], end_show, i ? SIGTERM : SIGINT);
        uv_unref((uv_handle_t *)&signals[i]);
    }
    uv_timer_init(loop, &supervisor.timer);
    start_timer(0, start_player);
    uv_run(loop, UV_RUN_DEFAULT);
    free(supervisor.folder);
    return supervisor.is_signalled ? STATUS_DONE : supervisor.status;
}
