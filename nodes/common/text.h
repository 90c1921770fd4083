// Reading UTF-8, and making strings piece by piece. Any thread.
#pragma once

#include "common/composer.h"
#include "common/slicewise.h"

#define MAX_STRING_SIZE ((size_t)1 << 26)

// Whether UTF-8 can hold the code.
bool is_character(uint32_t code);
// The character that `*text` starts with, which it then moves past. A byte that is not UTF-8 gives U+FFFD.
uint32_t take_character(const char **text);
size_t count_characters(const char *text);
// Stops at the end.
const char *skip_characters(const char *text, size_t count);

// A string that is being built. If it gets too long, the node fails and the string is empty.
typedef struct text {
    weft_node *node;
    size_t length;
    bool failed;
    buffer buffer; // once `small` is too small
    char small[200];
} text;

void text_append(text *text, const char *bytes, size_t length);
void text_repeat(text *text, const char *bytes, size_t length, size_t times);
// Nothing for 0, and U+FFFD for a number that is no character.
void text_add_character(text *text, uint32_t character);
// For bytes from outside: what is not UTF-8 becomes U+FFFD.
void text_add_valid_utf8(text *text, const char *bytes);
// What there is so far. Valid until the text changes.
const char *text_peek(text *text);
// A new string, never NULL. The text is then empty, and holds no memory.
const char *text_finish(text *text);
void text_discard(text *text);
// Puts a string made as by `text_add_valid_utf8`.
void put_valid_utf8(output_builder *out, const char *bytes);

static inline void text_add(text *text, const char *string) {
    text_append(text, string, strlen(string));
}

static inline void text_add_range(text *text, const char *start, const char *end) {
    text_append(text, start, (size_t)(end - start));
}

// Slice `i` of a string input of `run`.
#define STRING(pin) IN_AS(char *, pin)

// Defines the kernel `name` by the block that follows, which adds slice `i` of the first output to the text
// `out`.
#define TEXTWISE(name) \
    static void name##_slice(const weft_run *run, size_t i, text *out); \
    static void name(const weft_run *run) { \
        text out = {run->node}; \
        for (size_t i = 0; i < run->count; i++) { \
            name##_slice(run, i, &out); \
            OUT_AS(const char *, 0) = text_finish(&out); \
        } \
    } \
    static void name##_slice(const weft_run *run, size_t i, text *out)
