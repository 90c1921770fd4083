#include "base/text.h"

#include "base/array.h"

#include <ctype.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <uv.h>
#include <wctype.h>

enum { MAX_NAME_LENGTH = 128 };

char *text_copy(const char *text) {
    return text ? memcpy(memory_resize(NULL, strlen(text) + 1), text, strlen(text) + 1) : NULL;
}

static void builder_reserve(builder *builder, size_t more) {
    if (builder->text && builder->capacity - builder->length > more)
        return;
    builder->capacity = MAX(2 * builder->capacity, builder->length + more + 1);
    builder->text = memory_resize(builder->text, builder->capacity);
}

__attribute__((format(printf, 2, 0))) static void builder_format_list(builder *builder, const char *format,
                                                                      va_list list) {
    va_list again;
    va_copy(again, list);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    builder_reserve(builder, MAX(length, 0));
    builder->text[builder->length] = '\0';
    if (length > 0)
        builder->length += vsnprintf(builder->text + builder->length, (size_t)length + 1, format, list);
}

char *text_format_list(const char *format, va_list list) {
    builder text = {0};
    builder_format_list(&text, format, list);
    return text.text;
}

char *text_format(const char *format, ...) {
    va_list list;
    va_start(list, format);
    char *text = text_format_list(format, list);
    va_end(list);
    return text;
}

bool text_equal(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

bool text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(text + length - ending_length, ending) == 0;
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

// Moves past leading zeros, and counts the digits that follow.
static size_t significant_digits(const char **text) {
    while (**text == '0')
        (*text)++;
    size_t count = 0;
    while (is_digit((*text)[count]))
        count++;
    return count;
}

int text_compare_naturally(const char *a, const char *b) {
    for (const char *left = a, *right = b; *left || *right;) {
        size_t run = 1;
        if (is_digit(*left) && is_digit(*right)) {
            run = significant_digits(&left);
            size_t other = significant_digits(&right);
            if (run != other)
                return run < other ? -1 : 1;
        }
        for (; run > 0; run--, left++, right++)
            if (*left != *right)
                return (unsigned char)*left - (unsigned char)*right;
    }
    return strcmp(a, b); // they differ in leading zeros at most
}

// The length of the UTF-8 sequence that starts with this byte, which is not ASCII.
static size_t sequence_size(unsigned char lead) {
    if (lead >= 0xF0)
        return 4;
    return lead >= 0xE0 ? 3 : 2;
}

// Gives the size as text_character_size does.
static size_t read_character(const char *text, size_t available, unsigned *code) {
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    size_t size = sequence_size(bytes[0]);
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || size > available)
        return 0;
    *code &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3F);
    }
    static const unsigned lowest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code >= lowest[size] && *code <= 0x10FFFF && !surrogate ? size : 0;
}

size_t text_character_size(const char *text, size_t available) {
    return read_character(text, available, &(unsigned){0});
}

static locale_t unicode;

static void load_unicode(void) {
    unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

// Takes the first character off the text, and gives it in upper case. A byte that is not UTF-8 comes back
// negated, so that it equals only itself.
static long take_uppercase(const char **text) {
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, load_unicode);
    unsigned code;
    size_t size = read_character(*text, 4, &code);
    long uppercase = code;
    if (size == 0)
        uppercase = -(long)(unsigned char)**text;
    else if (unicode)
        uppercase = towupper_l(code, unicode);
    *text += MAX(size, 1);
    return uppercase;
}

bool text_equal_ignoring_case(const char *a, const char *b) {
    while (*a && *b)
        if (take_uppercase(&a) != take_uppercase(&b))
            return false;
    return *a == *b;
}

bool text_is_utf8(const char *text) {
    // The final zero ends any character, so nothing is read beyond it.
    for (size_t size; *text; text += size) {
        size = text_character_size(text, 4);
        if (size == 0)
            return false;
    }
    return true;
}

// FNV-1a.
uint64_t text_hash(const char *text) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
    return hash;
}

const char *text_intern(const char *text) {
    static struct {
        char *key;
        bool value;
    } * known;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!known)
        sh_new_arena(known);
    ptrdiff_t index = shputi(known, text, true);
    const char *interned = known[index].key;
    pthread_mutex_unlock(&lock);
    return interned;
}

void builder_add_bytes(builder *builder, const char *bytes, size_t length) {
    builder_reserve(builder, length);
    memcpy(builder->text + builder->length, bytes, length);
    builder->length += length;
    builder->text[builder->length] = '\0';
}

void builder_add(builder *builder, const char *text) {
    builder_add_bytes(builder, text, strlen(text));
}

static size_t encoded_size(unsigned code_point) {
    if (code_point < 0x80)
        return 1;
    if (code_point < 0x800)
        return 2;
    return code_point < 0x10000 ? 3 : 4;
}

void builder_add_character(builder *builder, unsigned code_point) {
    size_t length = encoded_size(code_point);
    char bytes[4];
    for (size_t i = length; i-- > 1; code_point >>= 6)
        bytes[i] = (char)(0x80 | (code_point & 0x3F));
    bytes[0] = (char)(length == 1 ? code_point : 0xFF00 >> length | code_point);
    builder_add_bytes(builder, bytes, length);
}

void builder_format(builder *builder, const char *format, ...) {
    va_list list;
    va_start(list, format);
    builder_format_list(builder, format, list);
    va_end(list);
}

char *builder_take(builder *builder) {
    builder_add(builder, "");
    char *text = builder->text;
    *builder = (struct builder){0};
    return text;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// How many letters must be added, dropped, changed or swapped to get from one text to the other, ignoring case.
// Past `limit`, it gives up and returns some larger number.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length, size_t limit) {
    if (MAX(a_length, b_length) - MIN(a_length, b_length) > limit)
        return limit + 1;
    size_t rows[3][MAX_NAME_LENGTH + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3], row_minimum = i;
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                row[j] = MIN(row[j], two_above[j - 2] + 1);
            row_minimum = MIN(row_minimum, row[j]);
        }
        if (row_minimum > limit)
            return row_minimum;
    }
    return rows[a_length % 3][b_length];
}

void suggestion_consider(suggestion *suggestion, const char *candidate) {
    size_t wanted_length = strlen(suggestion->wanted), length = strlen(candidate);
    if (wanted_length > MAX_NAME_LENGTH || length > MAX_NAME_LENGTH)
        return;
    size_t limit = suggestion->best ? suggestion->distance / 2 : MAX(wanted_length / 3, 1);
    size_t distance = 2 * edit_distance(suggestion->wanted, wanted_length, candidate, length, limit);
    // People also leave off the last words: "Renderer" for "Renderer (Layer)", "Texture" for "Texture Out".
    for (size_t end = 1; end < length; end++)
        if (candidate[end] == ' ')
            distance =
                MIN(distance, 2 * edit_distance(suggestion->wanted, wanted_length, candidate, end, limit) + 1);
    bool wins_tie = suggestion->best && distance == suggestion->distance && length < strlen(suggestion->best);
    if (suggestion->best ? distance < suggestion->distance || wins_tie : distance <= 2 * limit + 1) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *suggestion_hint(const suggestion *suggestion) {
    static _Thread_local char hint[MAX_NAME_LENGTH + 32];
    if (!suggestion->best)
        return "";
    snprintf(hint, sizeof hint, "; did you mean \"%s\"?", suggestion->best);
    return hint;
}
