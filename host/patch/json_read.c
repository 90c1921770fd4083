#include "patch/json_read.h"

#include "patch/json.h"

#include <stdlib.h>
#include <string.h>

typedef struct position {
    size_t line, column;
} position;

static position position_of(json_text text, const char *where) {
    position found = {1, 1};
    for (const char *byte = text.start; byte < where; byte++) {
        bool is_lone_return = *byte == '\r' && (byte + 1 == text.end || byte[1] != '\n');
        if (*byte == '\n' || is_lone_return)
            found = (position){found.line + 1, 1};
        else if ((*byte & 0xC0) != 0x80) // not a UTF-8 continuation byte
            found.column++;
    }
    return found;
}

static bool count_values_before(const cJSON *json, const cJSON *wanted, size_t *count) {
    if (json == wanted)
        return true;
    ++*count;
    const cJSON *child;
    cJSON_ArrayForEach (child, json)
        if (count_values_before(child, wanted, count))
            return true;
    return false;
}

// cJSON keeps no positions, but keeps its values in the order of the text.
static const char *locate(json_text text, const cJSON *root, const cJSON *wanted) {
    size_t ordinal = 0;
    count_values_before(root, wanted, &ordinal);
    return json_syntax_locate(text, ordinal);
}

static char *describe(json_error error, json_text text, const cJSON *root) {
    if (!error.first)
        return error.cause;
    size_t line = position_of(text, locate(text, root, error.first)).line;
    char *cause = text_format("%s; the first is on line %zu", error.cause, line);
    free(error.cause);
    return cause;
}

cJSON *json_read(json_text text, bool (*check)(const cJSON *root, json_error *error), const char *name,
                 problem **problems) {
    const char *where;
    char *cause = json_syntax_error(text, &where);
    if (!cause) {
        cJSON *root = cJSON_ParseWithLengthOpts(text.start, text.end - text.start, &where, false);
        json_error error = {0};
        if (root && check(root, &error))
            return root;
        where = root ? locate(text, root, error.at) : where;
        cause = root ? describe(error, text, root) : text_copy("there is not enough memory to read this");
        cJSON_Delete(root);
    }
    position at = position_of(text, where);
    problems_add(problems, PROBLEM_SYNTAX, NULL, "%s:%zu:%zu: %s", name, at.line, at.column, cause);
    free(cause);
    return NULL;
}

static bool check_any(const cJSON *root, json_error *error) {
    return json_check(root, 0, error);
}

cJSON *json_parse(const char *text, size_t length, const char *name, problem **problems) {
    return json_read((json_text){.start = text, .end = text + length}, check_any, name, problems);
}
