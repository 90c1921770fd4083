#include "patch/json_syntax.h"

#include "base/text.h"
#include "patch/json_tree.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    END = -1,
    MAX_NUMBER_LENGTH = 63, // what cJSON reads
    MAX_QUOTED_LENGTH = 24,
};

// Each function that scans returns false to stop, with `at` on the place to report.
typedef struct scanner {
    json_text text;
    const char *at;
    size_t values_left; // until the one to locate
    char *cause;
} scanner;

__attribute__((format(printf, 3, 4))) static bool fail(scanner *scan, const char *at, const char *format, ...) {
    va_list list;
    va_start(list, format);
    scan->at = at;
    scan->cause = text_format_list(format, list);
    va_end(list);
    return false;
}

static int peek(const scanner *scan) {
    return scan->at < scan->text.end ? (unsigned char)*scan->at : END;
}

static bool take(scanner *scan, char wanted) {
    bool found = peek(scan) == wanted;
    scan->at += found;
    return found;
}

static bool looking_at(const scanner *scan, const char *word) {
    size_t length = strlen(word);
    return (size_t)(scan->text.end - scan->at) >= length && memcmp(scan->at, word, length) == 0;
}

static bool take_word(scanner *scan, const char *word) {
    bool found = looking_at(scan, word);
    scan->at += found ? strlen(word) : 0;
    return found;
}

// Nearly all bytes pass through here.
static inline bool take_all(scanner *scan, bool (*wanted)(unsigned char byte)) {
    const char *start = scan->at, *at = start;
    while (at < scan->text.end && wanted(*at))
        at++;
    scan->at = at;
    return at > start;
}

static bool is_digit(unsigned char byte) {
    return byte >= '0' && byte <= '9';
}

static bool is_space(unsigned char byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

static bool is_plain_in_string(unsigned char byte) {
    return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\';
}

static void skip_space(scanner *scan) {
    take_all(scan, is_space);
}

static size_t character_size(const scanner *scan) {
    return text_character_size(scan->at, scan->text.end - scan->at);
}

// What is wrong with the text here whatever was expected, or NULL.
static const char *known_mistake(const scanner *scan) {
    if (looking_at(scan, "<<<<<<<") || looking_at(scan, "=======") || looking_at(scan, ">>>>>>>") ||
        looking_at(scan, "|||||||"))
        return "a git conflict marker; finish the merge first";
    if (looking_at(scan, "//") || looking_at(scan, "/*") || looking_at(scan, "#"))
        return "JSON allows no comments";
    if (looking_at(scan, "'"))
        return "JSON needs double quotes, not single quotes";
    if (looking_at(scan, "“") || looking_at(scan, "”") || looking_at(scan, "„"))
        return "JSON needs straight double quotes, not curly ones";
    if (looking_at(scan, "\xC2\xA0"))
        return "a non-breaking space; JSON needs a plain one";
    if (peek(scan) == END || (peek(scan) >= ' ' && character_size(scan) > 0))
        return NULL;
    bool binary = peek(scan) < ' ' || memchr(scan->text.start, 0, scan->text.end - scan->text.start);
    return binary ? "binary data, not JSON text" : "invalid UTF-8; save the file as UTF-8";
}

static bool unexpected(scanner *scan, const char *wanted) {
    const char *mistake = known_mistake(scan), *start = scan->at;
    if (mistake)
        return fail(scan, start, "%s", mistake);
    if (peek(scan) == END)
        return fail(scan, start, "expected %s, but the text ends here", wanted);
    while (isalnum(peek(scan)) && scan->at - start < MAX_QUOTED_LENGTH)
        scan->at++;
    int length = (int)(scan->at > start ? (size_t)(scan->at - start) : character_size(scan));
    return fail(scan, start, "expected %s, not '%.*s'", wanted, length, start);
}

// The code of a \uXXXX, or -1.
static long take_code(scanner *scan) {
    char digits[5] = "";
    if (!take_word(scan, "\\u"))
        return -1;
    for (int i = 0; i < 4 && isxdigit(peek(scan)); i++)
        digits[i] = *scan->at++;
    return digits[3] ? strtol(digits, NULL, 16) : -1;
}

static bool is_low_surrogate(long code) {
    return code >= 0xDC00 && code <= 0xDFFF;
}

static bool scan_escape(scanner *scan) {
    const char *start = scan->at;
    if (scan->text.end - start > 1 && start[1] && strchr("\"\\/bfnrt", start[1])) {
        scan->at += 2;
        return true;
    }
    long code = take_code(scan);
    if (code < 0)
        return fail(scan, start, "an unknown escape; a backslash is written \\\\");
    if (code == 0)
        return fail(scan, start, "a string cannot hold \\u0000");
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (!is_surrogate || (code < 0xDC00 && is_low_surrogate(take_code(scan))))
        return true;
    return fail(scan, start, "\\u%04lx is half of a surrogate pair", code);
}

static bool scan_string(scanner *scan) {
    const char *start = scan->at++;
    for (;;) {
        take_all(scan, is_plain_in_string);
        if (take(scan, '"'))
            return true;
        int byte = peek(scan);
        if (byte == '\\') {
            if (!scan_escape(scan))
                return false;
        } else if (byte == END || byte == '\n' || byte == '\r') {
            return fail(scan, start, "unterminated string: its closing quote is missing");
        } else if (byte == '\t') {
            return fail(scan, scan->at, "a tab in a string is written \\t");
        } else {
            size_t size = byte < ' ' ? 0 : character_size(scan);
            if (size == 0)
                return unexpected(scan, "text");
            scan->at += size;
        }
    }
}

static bool scan_number(scanner *scan) {
    const char *start = scan->at;
    take(scan, '-');
    if (take(scan, '0')) {
        if (take_all(scan, is_digit))
            return fail(scan, start, "a number cannot have a leading zero");
    } else if (!take_all(scan, is_digit)) {
        return unexpected(scan, "a digit");
    }
    if (take(scan, '.') && !take_all(scan, is_digit))
        return unexpected(scan, "a digit after the decimal point");
    if (take(scan, 'e') || take(scan, 'E')) {
        if (!take(scan, '+'))
            take(scan, '-');
        if (!take_all(scan, is_digit))
            return unexpected(scan, "the digits of the exponent");
    }
    return scan->at - start <= MAX_NUMBER_LENGTH ||
           fail(scan, start, "a number may have at most %d characters", MAX_NUMBER_LENGTH);
}

static bool scan_value(scanner *scan, int depth, bool limited);

static bool scan_member(scanner *scan, int depth) {
    const char *quote = scan->at, *limited = scan->text.limited;
    if (peek(scan) != '"')
        return unexpected(scan, "a key in double quotes");
    if (!scan_string(scan))
        return false;
    size_t length = scan->at - quote - 2;
    bool is_limited = depth == 1 && limited && strlen(limited) == length && !memcmp(quote + 1, limited, length);
    skip_space(scan);
    if (!take(scan, ':'))
        return unexpected(scan, "':' after the key");
    skip_space(scan);
    return scan_value(scan, depth, is_limited);
}

// Moves to the next entry of an array or object, or onto its closing bracket.
static bool scan_separator(scanner *scan, char closing) {
    const char *entry_end = scan->at;
    skip_space(scan);
    const char *comma = scan->at;
    if (take(scan, ',')) {
        skip_space(scan);
        return peek(scan) != closing || fail(scan, comma, "JSON allows no trailing comma before '%c'", closing);
    }
    if (peek(scan) == closing)
        return true;
    if (isdigit(peek(scan)) || (peek(scan) > 0 && strchr("\"[{-", peek(scan))))
        return fail(scan, entry_end, "a comma is missing here, or a '%c'", closing);
    return unexpected(scan, closing == '}' ? "',' or '}'" : "',' or ']'");
}

static bool scan_entries(scanner *scan, char closing, int depth, bool limited) {
    if (depth > JSON_MAX_DEPTH)
        return fail(scan, scan->at, "nested too deep: the limit is %d levels", JSON_MAX_DEPTH);
    size_t limit = limited ? scan->text.limit : JSON_MAX_ITEMS;
    scan->at++;
    skip_space(scan);
    for (size_t count = 0; !take(scan, closing); count++) {
        if (count == limit)
            return fail(scan, scan->at, "too many %s: the limit is %zu",
                        limited ? scan->text.limited : "entries", limit);
        if (--scan->values_left == 0)
            return false;
        bool is_valid = closing == '}' ? scan_member(scan, depth) : scan_value(scan, depth, false);
        if (!is_valid || !scan_separator(scan, closing))
            return false;
    }
    return true;
}

static bool scan_value(scanner *scan, int depth, bool limited) {
    int first = peek(scan);
    if (first == '"')
        return scan_string(scan);
    if (first == '{' || first == '[')
        return scan_entries(scan, first == '{' ? '}' : ']', depth + 1, limited);
    if (first == '-' || isdigit(first))
        return scan_number(scan);
    return take_word(scan, "true") || take_word(scan, "false") || take_word(scan, "null") ||
           unexpected(scan, isalpha(first) ? "a value (text goes in double quotes)" : "a value");
}

char *json_syntax_error(json_text text, const char **where) {
    scanner scan = {.text = text, .at = text.start, .values_left = SIZE_MAX};
    skip_space(&scan);
    if (peek(&scan) == END) {
        fail(&scan, text.start, "this is empty; expected JSON");
    } else if (scan_value(&scan, 0, false)) {
        skip_space(&scan);
        const char *mistake = known_mistake(&scan);
        if (peek(&scan) != END)
            fail(&scan, scan.at, "%s", mistake ? mistake : "text after the end of the JSON");
    }
    *where = scan.at;
    return scan.cause;
}

const char *json_syntax_locate(json_text text, size_t ordinal) {
    scanner scan = {.text = text, .at = text.start, .values_left = ordinal};
    skip_space(&scan);
    if (ordinal > 0)
        scan_value(&scan, 0, false);
    free(scan.cause);
    return scan.at;
}
