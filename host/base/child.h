// Running other programs. Any thread, but one at a time for each program.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct child_result {
    int error; // a libuv error if it could not be started
    bool timed_out;
    int status, signal; // how it ended
    char *output;       // the captured output, and a zero byte; the caller frees it
    size_t size;
} child_result;

// `arguments` starts with the program and ends in NULL. The program gets no input, its standard output is
// captured, and it is killed when the time is up.
child_result child_run(const char *const *arguments, unsigned milliseconds);

// A program whose standard input is written by child_write, and whose standard error is captured. Ctrl+C does
// not reach it.
typedef struct child child;
child *child_start(const char *const *arguments);
// Waits until all bytes are written. False if the program has stopped reading, or never started.
bool child_write(child *child, const void *bytes, size_t size);
// Ends its input, waits for it, and frees it.
child_result child_finish(child *child);

// A program that reads requests from its standard input and writes replies to its standard output, each a text
// that ends in a zero byte. It inherits `files`, numbered from CHILD_FIRST_FILE. Ctrl+C does not reach it.
enum { CHILD_FIRST_FILE = 3, CHILD_MAX_FILES = 2 };
child *child_start_server(const char *const *arguments, const int *files, int file_count);
bool child_is_running(child *child);
// Sends a request and waits for the reply, which the caller frees. NULL if the program has ended, or was killed
// when the time was up; child_finish then tells which.
char *child_request(child *child, const char *request, unsigned milliseconds);

// For a child to call: limits its memory, and ends it `seconds` from now (0: never). The parent's timeout
// normally comes first; this one is for when the parent has been killed.
void child_limit_self(size_t bytes, unsigned seconds);

// Starts a detached program and does not wait for it. Main thread only. Gives 0 or a libuv error.
int child_launch(const char *const *arguments);
