// Source text as tokens.
#pragma once

#include "report.h"

typedef enum token_kind { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SYMBOL } token_kind;

typedef struct token {
    token_kind kind;
    const char *text; // as written
    location at;
    const char *comment; // the `///` lines before it, or NULL
    bool starts_line, follows_space;
    bool is_final; // no macro replaces it
} token;

// Moves a location forward over `count` bytes of its text.
void location_advance(location *at, const char *text, size_t count);
// A growing array that ends in TOKEN_END.
token *tokenize(const char *file, const char *text);

static inline bool token_is(const token *candidate, const char *text) {
    return text_equal(candidate->text, text);
}

// A file as UTF-8. If it cannot be read, that is an error, or else the result is NULL.
const char *source_text(const char *path, bool is_required);
// The tokens of a file with its includes and macros resolved, and its own text.
token *preprocess(const char *path, const char **text);
