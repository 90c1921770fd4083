#include "patch/json_tree.h"

#include "base/array.h"
#include "patch/json.h"

#include <math.h>
#include <string.h>

// Up to here, walking an object is quicker than hashing it.
enum { MAX_UNINDEXED_MEMBERS = 16 };

static json_index *index_members(const cJSON *object) {
    json_index *index = NULL;
    // Backwards, so that the first of two members with the same name wins. cJSON links the first member back to
    // the last.
    cJSON *member = object->child;
    do {
        member = member->prev;
        shput(index, member->string, member);
    } while (member != object->child);
    return index;
}

cJSON *json_find(const cJSON *object, json_index **index, const char *key) {
    if (!*index) {
        cJSON *member = object ? object->child : NULL;
        for (int i = 0; member && i < MAX_UNINDEXED_MEMBERS; i++, member = member->next)
            if (strcmp(member->string, key) == 0)
                return member;
        if (!member)
            return NULL;
        *index = index_members(object);
    }
    return shget(*index, key);
}

// The member keeps its name, its neighbours and its address.
static void take_contents(cJSON *member, cJSON from) {
    member->type = (member->type & cJSON_StringIsConst) | (from.type & ~cJSON_StringIsConst);
    member->child = from.child;
    member->valuestring = from.valuestring;
    member->valueint = from.valueint;
    member->valuedouble = from.valuedouble;
}

cJSON *json_exchange(cJSON *object, json_index **index, const char *key, cJSON *value) {
    cJSON *member = json_find(object, index, key);
    if (member && value) {
        cJSON old = *member;
        take_contents(member, *value);
        take_contents(value, old);
        return value;
    }
    if (member) {
        if (*index)
            (void)shdel(*index, key);
        return cJSON_DetachItemViaPointer(object, member);
    }
    if (cJSON_AddItemToObject(object, key, value) && *index)
        shput(*index, value->string, value);
    return NULL;
}

static int compare_names(const void *a, const void *b) {
    return text_compare_naturally((*(const cJSON *const *)a)->string, (*(const cJSON *const *)b)->string);
}

const cJSON **json_sorted_members(const cJSON *object) {
    const cJSON **members = NULL, *member;
    bool sorted = true; // as in any file that was saved before
    cJSON_ArrayForEach (member, object) {
        sorted = sorted && (!members || compare_names(&arrlast(members), &member) < 0);
        arrput(members, member);
    }
    if (!sorted)
        qsort(members, arrlenu(members), sizeof *members, compare_names);
    return members;
}

static bool children_equal(const cJSON *a, const cJSON *b) {
    json_index *index = NULL;
    const cJSON *left = a->child, *right = b->child;
    for (; left && right; left = left->next, right = right->next) {
        bool same_position = cJSON_IsArray(a) || text_equal(left->string, right->string);
        if (!json_equal(left, same_position ? right : json_find(b, &index, left->string)))
            break;
    }
    shfree(index);
    return !left && !right;
}

bool json_equal(const cJSON *a, const cJSON *b) {
    if (a == b)
        return true;
    if (!a || !b || (a->type & 0xFF) != (b->type & 0xFF))
        return false;
    if (!cJSON_IsNumber(a))
        return text_equal(a->valuestring, b->valuestring) && children_equal(a, b);
    double x = a->valuedouble, y = b->valuedouble;
    return isnan(x) ? isnan(y) : x == y && !signbit(x) == !signbit(y);
}

bool json_fail(json_error *error, const cJSON *at, const char *format, ...) {
    va_list list;
    va_start(list, format);
    error->at = at;
    error->cause = text_format_list(format, list);
    va_end(list);
    return false;
}

bool json_check_keys(const cJSON *object, const char *noun, json_error *error) {
    json_index *index = NULL;
    const cJSON *member = object->child;
    while (member && json_find(object, &index, member->string) == member)
        member = member->next;
    if (member)
        error->first = json_find(object, &index, member->string);
    shfree(index);
    return !member || json_fail(error, member, "duplicate %s \"%s\"", noun, member->string);
}

bool json_check(const cJSON *json, int depth, json_error *error) {
    if (cJSON_IsString(json))
        return text_is_utf8(json->valuestring) || json_fail(error, json, "this text is not UTF-8");
    bool object = cJSON_IsObject(json);
    if (!object && !cJSON_IsArray(json))
        return cJSON_IsNumber(json) || cJSON_IsBool(json) || cJSON_IsNull(json) ||
               json_fail(error, json, "this is no JSON value");
    if (depth >= JSON_MAX_DEPTH)
        return json_fail(error, json, "this is nested too deeply");
    size_t count = 0;
    const cJSON *child;
    cJSON_ArrayForEach (child, json) {
        if (++count > JSON_MAX_ITEMS)
            return json_fail(error, json, "this has too many entries");
        if (object && !text_is_utf8(child->string))
            return json_fail(error, child, "this key is not UTF-8");
        if (!json_check(child, depth + 1, error))
            return false;
    }
    return !object || json_check_keys(json, "key", error);
}
