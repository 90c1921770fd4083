#include "common/text.h"

enum { REPLACEMENT = 0xFFFD };

bool is_character(uint32_t code) {
    return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

static int bytes_after_first(uint32_t character) {
    return (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
}

uint32_t take_character(const char **text) {
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    int more = (bytes[0] >= 0xC0) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t character = bytes[0] & 0x7F >> more;
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return REPLACEMENT;
        character = character << 6 | (bytes[i] & 0x3F);
    }
    if (!more || more != bytes_after_first(character) || !is_character(character))
        return REPLACEMENT;
    *text += more;
    return character;
}

size_t count_characters(const char *text) {
    size_t count = 0;
    for (; *text; count++)
        take_character(&text);
    return count;
}

const char *skip_characters(const char *text, size_t count) {
    for (; count > 0 && *text; count--)
        take_character(&text);
    return text;
}

static char *bytes_of(text *text) {
    return text->buffer.bytes ? text->buffer.bytes : text->small;
}

// Room for so many more bytes, and for a zero after them. NULL if the text has failed.
static char *extend(text *text, size_t length) {
    if (!text->failed && length > MAX_STRING_SIZE - text->length) {
        weft->fail(text->node, WEFT_RUNTIME, "a string would be longer than %zu bytes", MAX_STRING_SIZE);
        text->failed = true;
    }
    if (!text->failed && text->length + length >= sizeof text->small) {
        bool moves = !text->buffer.bytes;
        text->failed = !buffer_reserve(text->node, &text->buffer, text->length + length + 1);
        if (moves && !text->failed)
            memcpy(text->buffer.bytes, text->small, text->length);
    }
    if (text->failed)
        return NULL;
    text->length += length;
    return bytes_of(text) + text->length - length;
}

void text_append(text *text, const char *bytes, size_t length) {
    char *to = extend(text, length);
    if (to)
        memcpy(to, bytes, length);
}

void text_repeat(text *text, const char *bytes, size_t length, size_t times) {
    size_t total = length * MIN(times, MAX_STRING_SIZE + 1);
    char *to = extend(text, total);
    for (size_t done = 0; to && done < total; done += length)
        memcpy(to + done, bytes, length);
}

void text_add_character(text *text, uint32_t character) {
    static const unsigned char marks[] = {0, 0xC0, 0xE0, 0xF0};
    if (!is_character(character))
        character = REPLACEMENT;
    int more = bytes_after_first(character);
    char *to = character ? extend(text, 1 + more) : NULL;
    if (!to)
        return;
    for (int i = more; i > 0; i--, character >>= 6)
        to[i] = (char)(0x80 | (character & 0x3F));
    to[0] = (char)(marks[more] | character);
}

void text_add_valid_utf8(text *text, const char *bytes) {
    while (*bytes)
        text_add_character(text, take_character(&bytes));
}

const char *text_peek(text *text) {
    bytes_of(text)[text->length] = '\0';
    return text->failed ? "" : bytes_of(text);
}

const char *text_finish(text *text) {
    size_t length = text->failed ? 0 : text->length;
    char *string = weft->object(length + 1, NULL);
    if (string)
        memcpy(string, bytes_of(text), length);
    else
        weft->fail(text->node, WEFT_RUNTIME, "out of memory");
    text_discard(text);
    return string ? string : weft->string("%s", "");
}

void text_discard(text *text) {
    if (text->buffer.bytes)
        buffer_free(&text->buffer);
    text->length = 0;
    text->failed = false;
}

void put_valid_utf8(output_builder *out, const char *bytes) {
    text string = {out->node};
    text_add_valid_utf8(&string, bytes);
    put_object(out, text_finish(&string));
}
