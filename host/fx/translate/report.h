// The translator's output and its memory. The process translates one file, so it frees nothing and exits on an
// error.
#pragma once

#include "base/array.h"
#include "base/text.h"

#include <cJSON.h>

typedef struct location {
    const char *file;
    unsigned line, column;
    const struct location *definition; // for text that comes from a macro, where the macro's definition has it
} location;

// In main.c, like the next. Prints a line of the output; see translation.h.
void report_line(const cJSON *line);
// Prints the last line and ends the program.
_Noreturn void report_end(const cJSON *line);
__attribute__((format(printf, 2, 3))) _Noreturn void fail(location at, const char *cause, ...);

// A short file can cause unbounded work, by macros, calls or arrays that each repeat the one before. So work is
// counted, roughly in bytes made or visited, and translation fails past a limit. allocate, allocate_copy and
// format count their own.
void count_work(size_t bytes);
// Sets the location at which too much work is reported.
void set_work_location(location at);
// Around each step of a walk that follows names to their definitions, so that no file overflows the stack.
void walk_into(location at);
void walk_out(void);

// Memory that lasts until the translator ends: zeroed, or a copy of `bytes`.
__attribute__((returns_nonnull)) void *allocate(size_t size);
__attribute__((returns_nonnull)) void *allocate_copy(const void *bytes, size_t size);
#define NEW_WITH(type, ...) ((type *)allocate_copy(&(type){__VA_ARGS__}, sizeof(type)))
__attribute__((format(printf, 1, 2), returns_nonnull)) char *format(const char *pattern, ...);
char *to_uppercase(const char *text);
// Whether a list of words with a space after each holds this one.
bool is_among(const char *word, const char *list);
// Adds to a growing array that holds each number once.
void add_once(size_t **set, size_t number);
cJSON *set_encode(const size_t *set);
