#include "token.h"

#include <ctype.h>
#include <string.h>

typedef struct scanner {
    const char *next;
    location at;
} scanner;

void location_advance(location *at, const char *text, size_t count) {
    for (; count > 0; count--, text++) {
        if (*text == '\n' || (*text == '\r' && text[1] != '\n'))
            *at = (location){at->file, at->line + 1, 1, NULL};
        else if ((*text & 0xC0) != 0x80) // a column is a character, not a byte
            at->column++;
    }
}

static void advance(scanner *scan, size_t count) {
    location_advance(&scan->at, scan->next, count);
    scan->next += count;
}

// The length of a backslash that joins two lines, with the line break; else 0.
static size_t line_continuation_length(const char *text) {
    if (*text != '\\')
        return 0;
    size_t length = 1 + strspn(text + 1, " \t");
    if (text_starts_with(text + length, "\r\n"))
        return length + 2;
    return text[length] == '\n' || text[length] == '\r' ? length + 1 : 0;
}

// Skips spaces and comments, and records them in the token that follows.
static void skip_space(scanner *scan, token *next_token) {
    builder comment = {0};
    for (;; next_token->follows_space = true) {
        const char *text = scan->next;
        size_t length = line_continuation_length(text);
        if (isspace((unsigned char)*text) || *text == '\x1A') { // DOS editors end a file with the latter
            length = 1;
            next_token->starts_line |= *text == '\n' || *text == '\r';
        } else if (text[0] == '\xC2' && text[1] == '\xA0') { // the no-break space of code from a web page
            length = 2;
        } else if (text[0] == '/' && text[1] == '/') {
            length = strcspn(text, "\r\n");
            if (text[2] == '/')
                builder_add_bytes(&comment, text + 3, length - 3);
        } else if (text[0] == '/' && text[1] == '*') {
            const char *end = strstr(text + 2, "*/");
            if (!end)
                fail(scan->at, "this comment has no end");
            length = end + 2 - text;
        }
        if (!length)
            break;
        advance(scan, length);
    }
    next_token->comment = comment.text;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

// Includes any letters that follow, which the parser checks. The dot in "1.xxx" starts a swizzle.
static size_t number_length(const char *text) {
    size_t length = strspn(text, "0123456789");
    if (text_starts_with(text, "1.#INF"))
        return strlen("1.#INF");
    if (text[length] == '.' && text[length + 1] != 'x' && text[length + 1] != 'r')
        length += 1 + strspn(text + length + 1, "0123456789");
    if (tolower((unsigned char)text[length]) == 'e' && (text[length + 1] == '-' || text[length + 1] == '+'))
        length += 2;
    return length + word_length(text + length);
}

// 0 if the line ends first.
static size_t string_length(const char *text) {
    size_t length = 1;
    for (; text[length] != '"'; length++) {
        if (!text[length] || text[length] == '\n' || text[length] == '\r')
            return 0;
        if (line_continuation_length(text + length))
            length += line_continuation_length(text + length) - 1;
        else if (text[length] == '\\' && text[length + 1])
            length++;
    }
    return length + 1;
}

static size_t symbol_length(const char *text) {
    static const char *const long_symbols[] = {
        "<<=", ">>=", "...", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
        "--",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "##", "::"};
    for (size_t i = 0; i < COUNT_OF(long_symbols); i++)
        if (text_starts_with(text, long_symbols[i]))
            return strlen(long_symbols[i]);
    size_t length = 1;
    while ((text[length] & 0xC0) == 0x80)
        length++;
    return length;
}

static token_kind kind_at(const char *text) {
    if (isdigit((unsigned char)(*text == '.' ? text[1] : text[0])))
        return TOKEN_NUMBER;
    if (word_length(text))
        return TOKEN_WORD;
    return *text == '"' && string_length(text) ? TOKEN_STRING : TOKEN_SYMBOL;
}

static size_t token_length(const char *text, token_kind kind) {
    switch (kind) {
    case TOKEN_NUMBER: return number_length(text);
    case TOKEN_WORD: return word_length(text);
    case TOKEN_STRING: return string_length(text);
    default: return symbol_length(text);
    }
}

token *tokenize(const char *file, const char *text) {
    scanner scan = {text, {file, 1, 1, NULL}};
    for (token *tokens = NULL;;) {
        token next = {.text = "", .starts_line = !tokens};
        skip_space(&scan, &next);
        next.at = scan.at;
        if (!*scan.next) {
            next.starts_line = true;
            arrput(tokens, next);
            return tokens;
        }
        next.kind = kind_at(scan.next);
        size_t length = token_length(scan.next, next.kind);
        char *spelling = allocate_copy(scan.next, length + 1);
        spelling[length] = '\0';
        next.text = spelling;
        advance(&scan, length);
        arrput(tokens, next);
    }
}
