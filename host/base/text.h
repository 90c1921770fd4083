// UTF-8 text. A `char *` result is the caller's to free.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// NULL stays NULL.
char *text_copy(const char *text);
__attribute__((format(printf, 1, 2), returns_nonnull)) char *text_format(const char *format, ...);
__attribute__((format(printf, 1, 0), returns_nonnull)) char *text_format_list(const char *format, va_list list);

// NULL equals only NULL.
bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *start);
// Ignores the case of ASCII letters, as file endings do.
bool text_ends_with(const char *text, const char *ending);
// Ignores the case of letters in any script, as Windows does for file names.
bool text_equal_ignoring_case(const char *a, const char *b);
// A total order in which runs of digits count as numbers: "n2" comes before "n10". Answers like strcmp.
int text_compare_naturally(const char *a, const char *b);
// The bytes that the first character takes, of `available` > 0; 0 if they are not UTF-8.
size_t text_character_size(const char *text, size_t available);
bool text_is_utf8(const char *text);
// The same in every run and version, so it can name a file.
uint64_t text_hash(const char *text);
// A copy that lives as long as the program; equal texts give the same pointer. Any thread.
const char *text_intern(const char *text);

// Text that grows at its end. Starts as zeros; `text` is NULL until something is added.
typedef struct builder {
    char *text;
    size_t length, capacity;
} builder;

void builder_add(builder *builder, const char *text);
void builder_add_bytes(builder *builder, const char *bytes, size_t length);
void builder_add_character(builder *builder, unsigned code_point);
__attribute__((format(printf, 2, 3))) void builder_format(builder *builder, const char *format, ...);
// Hands over the text and leaves the builder empty.
__attribute__((returns_nonnull)) char *builder_take(builder *builder);

// Finds the name that a misspelt one most likely means. Start it as `{.wanted = name}`.
typedef struct suggestion {
    const char *wanted;
    const char *best; // NULL while no candidate is close
    size_t distance;  // twice the edits that `best` needs, plus 1 if they give only its first words
} suggestion;

void suggestion_consider(suggestion *suggestion, const char *candidate);
// `; did you mean "best"?`, or empty text. Good until the thread's next call.
const char *suggestion_hint(const suggestion *suggestion);
