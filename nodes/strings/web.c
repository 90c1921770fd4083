// The escapes of HTML and of URLs.
#include "strings/nodes.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

enum { FIRST_LATIN = 0xA0, LAST_LATIN = 0xFF, LAST_16_BIT = 0xFFFF };

static void add_html(text *out, const char *at, bool is_attribute) {
    while (*at) {
        uint32_t character = take_character(&at);
        bool is_numbered = (character >= FIRST_LATIN && character <= LAST_LATIN) || character > LAST_16_BIT;
        char code[16];
        if (character == '"')
            text_add(out, "&quot;");
        else if (character == '&')
            text_add(out, "&amp;");
        else if (character == '<')
            text_add(out, "&lt;");
        else if (character == '>' && !is_attribute)
            text_add(out, "&gt;");
        else if (character == '\'' || (is_numbered && !is_attribute))
            text_append(out, code, (size_t)snprintf(code, sizeof code, "&#%u;", character));
        else
            text_add_character(out, character);
    }
}

TEXTWISE(encode_html) {
    add_html(out, STRING(0), false);
}

TEXTWISE(encode_attribute) {
    add_html(out, STRING(0), true);
}

// Reads what follows an &, up to `*end`. 0 if it means nothing.
static uint32_t read_entity(const char *at, const char **end) {
    if (*at == '#') {
        bool is_hex = at[1] == 'x' || at[1] == 'X';
        const char *digits = at + 1 + is_hex;
        *end = digits + strspn(digits, is_hex ? HEX_DIGITS : DIGITS);
        unsigned long code = *end > digits ? strtoul(digits, NULL, is_hex ? 16 : 10) : 0;
        return code <= UINT32_MAX && is_character((uint32_t)code) ? (uint32_t)code : 0;
    }
    char name[MAX_ENTITY_LENGTH + 1] = "";
    for (*end = at; *end - at < MAX_ENTITY_LENGTH && isalnum((unsigned char)**end); ++*end)
        name[*end - at] = **end;
    return named_character(name);
}

TEXTWISE(decode_html) {
    for (const char *at = STRING(0); *at; at++) {
        const char *end = at;
        uint32_t character = *at == '&' ? read_entity(at + 1, &end) : 0;
        if (character && *end == ';') {
            text_add_character(out, character);
            at = end;
        } else {
            text_append(out, at, 1);
        }
    }
}

TEXTWISE(encode_url) {
    static const char digits[] = "0123456789abcdef";
    for (const char *at = STRING(0); *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (isalnum(byte) || strchr("-_.!*() ", byte))
            text_append(out, byte == ' ' ? "+" : at, 1);
        else
            text_append(out, (char[]){'%', digits[byte >> 4], digits[byte & 15]}, 3);
    }
}

// If the text starts with the mark and so many hexadecimal digits, moves past them and gives their number.
// Otherwise -1.
static long take_escape(const char **at, const char *mark, size_t digit_count) {
    char digits[5] = "";
    if (strncmp(*at, mark, strlen(mark)) != 0)
        return -1;
    const char *start = *at + strlen(mark);
    for (size_t i = 0; i < digit_count; i++) {
        if (!isxdigit((unsigned char)start[i]))
            return -1;
        digits[i] = start[i];
    }
    *at = start + digit_count;
    return strtol(digits, NULL, 16);
}

// JavaScript's escape() writes each unit of UTF-16 as %uXXXX, so some characters take two. -1 if there is none.
static long take_utf16_escape(const char **at) {
    long high = take_escape(at, "%u", 4);
    const char *after = *at;
    long low = high >= 0xD800 && high < 0xDC00 ? take_escape(&after, "%u", 4) : -1;
    if (low < 0xDC00 || low > 0xDFFF)
        return high;
    *at = after;
    return 0x10000 + (high - 0xD800) * 0x400 + (low - 0xDC00);
}

TEXTWISE(decode_url) {
    text bytes = {run->node};
    for (const char *at = STRING(0); *at;) {
        long byte = *at == '%' ? take_escape(&at, "%", 2) : -1;
        long character = *at == '%' && byte < 0 ? take_utf16_escape(&at) : -1;
        if (byte >= 0) {
            if (byte != 0)
                text_append(&bytes, &(char){(char)byte}, 1);
        } else if (character >= 0) {
            text_add_character(&bytes, (uint32_t)character);
        } else {
            text_append(&bytes, *at == '+' ? " " : at, 1);
            at++;
        }
    }
    text_add_valid_utf8(out, text_peek(&bytes));
    text_discard(&bytes);
}

#define CODER(coder, result) \
    .inputs = WEFT_PINS(TEXT_PIN), .outputs = WEFT_PINS(STRING_PIN("Output", result)), .kernel = coder

const weft_node_type encode_html_type = {
    .name = "Encode (String HTML)",
    .help = "Escapes the characters that mean something in HTML.",
    CODER(encode_html, "The text, with &lt; for < and so on."),
};

const weft_node_type encode_attribute_type = {
    .name = "Encode (String HTML Attribute)",
    .help = "Escapes only what could end an HTML attribute: quotes, & and <.",
    CODER(encode_attribute, "The text, with &quot; for a quote and so on."),
};

const weft_node_type decode_html_type = {
    .name = "Decode (String HTML)",
    .help = "Undoes HTML's escapes: all numbered ones, and the names that HTML 4 has.",
    CODER(decode_html, "The plain text."),
};

const weft_node_type encode_url_type = {
    .name = "Encode (String URL)",
    .help = "Escapes a string for the query of a URL.",
    CODER(encode_url, "The text, with + for a space and % codes."),
};

const weft_node_type decode_url_type = {
    .name = "Decode (String URL)",
    .help = "Undoes the escapes of a URL.",
    CODER(decode_url, "The plain text."),
};
