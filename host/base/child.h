// Running other programs. Any thread, but one at a time for each program.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct child_result {
    int error; // a libuv error if it could not be started
    bool timed_out;
    int status, signal; // how it ended
    char *output;       // all that was heard from it, and a zero byte; the caller frees it
    size_t size;
} child_result;

// `arguments` starts with the program and ends in NULL. The program gets no input, is heard on its standard
// output, and is killed when the time is up.
child_result child_run(const char *const *arguments, unsigned milliseconds);

// A program that is fed through its standard input and heard on its standard error. Ctrl+C does not reach it.
typedef struct child child;
child *child_start(const char *const *arguments);
// Waits until it has taken all. False if it has stopped reading, or never started.
bool child_feed(child *child, const void *bytes, size_t size);
// Ends its input, waits for it, and frees it.
child_result child_finish(child *child);

// A program that answers questions, each a text that ends in a zero byte, from its standard input on its
// standard output. It has `files` open, numbered from CHILD_FIRST_FILE. Ctrl+C does not reach it.
enum { CHILD_FIRST_FILE = 3, CHILD_MOST_FILES = 2 };
child *child_start_server(const char *const *arguments, const int *files, int file_count);
bool child_is_running(child *child);
// The caller frees the answer. NULL if the program has ended, or was killed when the time was up; child_finish
// then tells how.
char *child_ask(child *child, const char *question, unsigned milliseconds);

// For a child to call: limits its memory, and ends it after so many seconds from now, or with 0 never. Its
// parent kills it sooner, unless the parent itself has been ended.
void child_limit_self(size_t bytes, unsigned seconds);

// Starts a program that goes on by itself, from the main thread. Gives 0 or a libuv error.
int child_launch(const char *const *arguments);
