// Runs the weft program as a user would, in the sandbox. To spare the backslashes, all JSON here is written
// with single quotes, which are turned into double ones.
#pragma once

#include "support/check.h"

#include <stdbool.h>
#include <sys/types.h>

typedef struct outcome {
    int status;
    const char *out, *err; // good until the next run
} outcome;

// Fails the test if the program crashes or a sanitizer speaks up.
#define WEFT(...) run_weft((const char *const[]){__VA_ARGS__, NULL})
outcome run_weft(const char *const *arguments);

// Fails the test if it has said anything, but for NaN where patch.json has NaN, Infinity or sqrt(-1) in it.
#define assert_quiet(outcome) check_quiet(outcome, __FILE__, __LINE__)
void check_quiet(outcome result, const char *file, int line);

// Starts a program from the PATH, or "weft", with its output going to NAME.out and NAME.err.
pid_t start_program(const char *name, const char *const *arguments);
// Waits for it, and gives its exit status, or 128 plus the signal that ended it.
int finish_program(pid_t program);

// Writes patch.json around the members of "nodes".
__attribute__((format(printf, 1, 2))) void write_patch(const char *nodes, ...);
// For the caller to free.
char *with_double_quotes(const char *text);

// Compares JSON; numbers may differ by a millionth of their size, or of 1 if they are smaller.
#define assert_json(actual, expected) check_json(actual, expected, __FILE__, __LINE__)
void check_json(const char *actual, const char *expected, const char *file, int line);

// What `weft eval` gives for "ID.PIN" of patch.json after so many frames, at 60 a second.
#define assert_pin(pin, frames, expected) check_pin(pin, frames, expected, __FILE__, __LINE__)
void check_pin(const char *pin, int frames, const char *expected, const char *file, int line);
// The same for one node with these pins: assert_node("Add (Value)", "'Input 1': [1, 2]", "Output", "[1, 2]").
#define assert_node(type, pins, output, expected) \
    (write_patch("'n': {'type': '%s', 'pins': {%s}}", type, pins), assert_pin("n." output, 1, expected))

// `weft check` finds just one problem in patch.json: of this kind, and with this text in its message.
#define assert_problem(kind, part) check_problem("patch.json", kind, part, __FILE__, __LINE__)
void check_problem(const char *path, const char *kind, const char *part, const char *file, int line);

// A number that `weft profile patch.json --json` gives for these frames, such as "draw_calls".
double profile_figure(const char *frames, const char *key);
