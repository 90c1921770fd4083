// Operations on cJSON trees that avoid its linear search for members, and checks that a tree can be parsed
// again once it is printed.
#pragma once

#include "base/text.h"

#include <cJSON.h>
#include <stdbool.h>

enum { JSON_MAX_DEPTH = 256, JSON_MAX_ITEMS = 1 << 26 };

// One object's members by name. Starts as NULL, and stays so while the object is small. Freed with shfree.
typedef struct json_index {
    char *key;
    cJSON *value;
} json_index;

// The first member of that name, or NULL. `object` may be NULL.
cJSON *json_find(const cJSON *object, json_index **index, const char *key);
// Sets or, given NULL, removes a member. Takes `value` over, and hands over what was there.
cJSON *json_exchange(cJSON *object, json_index **index, const char *key, cJSON *value);

// An object's members in the natural order of their names, as a growing array for the caller to free.
const cJSON **json_sorted_members(const cJSON *object);
// Like json_print, with the members of every object in that order.
void json_print_sorted(builder *out, const cJSON *json);

typedef struct json_error {
    const cJSON *at;
    const cJSON *first; // for a duplicate, the member that had the name before
    char *cause;        // the caller's to free
} json_error;

// Fills in the error and returns false.
__attribute__((format(printf, 3, 4))) bool json_fail(json_error *error, const cJSON *at, const char *format,
                                                     ...);
// Whether an object's own keys are unique. `noun` is what a message calls them.
bool json_check_keys(const cJSON *object, const char *noun, json_error *error);
// Whether a value that is nested in `depth` arrays and objects can be parsed again once it is printed.
bool json_check(const cJSON *json, int depth, json_error *error);
