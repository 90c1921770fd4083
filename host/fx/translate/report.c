#include "report.h"

#include <ctype.h>
#include <string.h>

void fail(location at, const char *cause, ...) {
    va_list arguments;
    va_start(arguments, cause);
    const char *message =
        text_format("%s:%u:%u: %s", at.file, at.line, at.column, text_format_list(cause, arguments));
    va_end(arguments);
    if (at.definition)
        message = text_format("%s (in a macro, at %s:%u:%u)", message, at.definition->file, at.definition->line,
                              at.definition->column);
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "error", message);
    report_end(line);
}

enum { MAX_WORK = 64 << 20, MAX_WALK_DEPTH = 2000 };

static location work_location;
static int walk_depth;

void count_work(size_t bytes) {
    static size_t spent;
    spent += bytes;
    if (spent > MAX_WORK)
        fail(work_location, "the effect takes too much work to translate");
}

void set_work_location(location at) {
    work_location = at;
}

void walk_into(location at) {
    set_work_location(at);
    if (++walk_depth > MAX_WALK_DEPTH)
        fail(at, "too many functions or variables are defined in terms of each other");
}

void walk_out(void) {
    walk_depth--;
}

static arena memory;

void *allocate(size_t size) {
    count_work(size);
    return arena_allocate(&memory, size);
}

void *allocate_copy(const void *bytes, size_t size) {
    count_work(size);
    return arena_copy(&memory, bytes, size);
}

char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text = text_format_list(pattern, arguments);
    va_end(arguments);
    count_work(sizeof(builder) + strlen(text));
    return text;
}

char *to_uppercase(const char *text) {
    char *uppercase = format("%s", text);
    for (char *letter = uppercase; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return uppercase;
}

bool is_among(const char *word, const char *list) {
    size_t length = strlen(word);
    for (; *list; list = strchr(list, ' ') + 1)
        if (strncmp(list, word, length) == 0 && list[length] == ' ')
            return true;
    return false;
}

void add_once(size_t **set, size_t number) {
    count_work(arrlenu(*set));
    EACH (member, *set)
        if (*member == number)
            return;
    arrput(*set, number);
}

cJSON *set_encode(const size_t *set) {
    cJSON *list = cJSON_CreateArray();
    EACH (member, set)
        cJSON_AddItemToArray(list, cJSON_CreateNumber((double)*member));
    return list;
}
