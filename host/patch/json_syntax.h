// A strict pass over JSON text that builds nothing. cJSON lets some mistakes through, and explains none.
#pragma once

#include <stddef.h>

typedef struct json_text {
    const char *start, *end;
    // If given, the outermost object's member of this name may have at most `limit` entries.
    const char *limited;
    size_t limit;
} json_text;

// NULL if the text is valid. Else the cause, for the caller to free, with `*where` set.
char *json_syntax_error(json_text text, const char **where);
// Where a value begins in valid text, or its key if it has one. Values count from 0 in the order they begin.
const char *json_syntax_locate(json_text text, size_t ordinal);
