// Patches and edits for the tests of the document, written out or drawn at random.
#pragma once

#include "base/array.h"
#include "patch/edit.h"
#include "patch/json.h"
#include "support/check.h"

#include <math.h>
#include <string.h>

#define PICK(array) ((array)[random_below(COUNT_OF(array))])
#define NODE(id) ((patch_place){PATCH_NODE, id, NULL})
#define KEY(id, key) ((patch_place){PATCH_KEY, id, key})
#define PIN(id, key) ((patch_place){PATCH_PIN, id, key})
#define LINK(id, key) ((patch_place){PATCH_LINK, id, key})

// Tests write ' for " to stay readable, and ` for '.
static inline char *requoted(const char *text) {
    char *copy = text_copy(text);
    for (char *letter = copy; *letter; letter++)
        *letter = *letter == '\'' ? '"' : *letter == '`' ? '\'' : *letter;
    return copy;
}

static inline cJSON *json_of(const char *text) {
    problem *problems = NULL;
    char *real = requoted(text);
    cJSON *json = json_parse(real, strlen(real), "sample", &problems);
    assert_string_equal(problems ? problems->message : "", "");
    free(real);
    return json;
}

static inline patch *load(const char *text) {
    problem *problems = NULL;
    patch *loaded = patch_parse(text, strlen(text), "sample", &problems);
    assert_string_equal(problems ? problems->message : "", "");
    return loaded;
}

// From what stands between the braces of "nodes".
static inline patch *patch_of(const char *nodes) {
    char *text = text_format("{'weft': 1, 'nodes': {%s}}", nodes), *real = requoted(text);
    patch *made = load(real);
    free(real);
    free(text);
    return made;
}

static inline void assert_same(const patch *actual, const patch *expected) {
    char *text = patch_print(expected);
    assert_made(patch_print(actual), text);
    assert_true(json_equal(patch_json(actual), patch_json(expected)));
    free(text);
}

static inline void assert_nodes(const patch *actual, const char *nodes) {
    patch *expected = patch_of(nodes);
    assert_same(actual, expected);
    patch_free(expected);
}

static inline void free_texts(char **texts) {
    EACH (text, texts)
        free(*text);
    arrfree(texts);
}

static inline const char *random_id(void) {
    static const char *const ids[] = {"a", "A", "n2", "n02", "n10", "größe", "図 \"1\""};
    return PICK(ids);
}

// More of them than fit an object that has no index.
static inline const char *random_key(void) {
    static const char *const keys[] = {"",  "type", "at", "pins", "links", "weft", "nodes", "x", "X",   "a.b",
                                       "1", "01",   "2",  "3",    "4",     "5",    "6",     "7", "8",   "9",
                                       "p", "q",    "r",  "s",    "t",     "\\",   "\n\1",  "😀", "I 9", "I 10"};
    return PICK(keys);
}

static inline double random_number(void) {
    static const double special[] = {0.0, -0.0, 1, 0.1, 1e21, 5e-324, INFINITY, -INFINITY};
    uint64_t bits = random_bits();
    double any;
    memcpy(&any, &bits, sizeof any);
    return isnan(any) || random_below(2) ? PICK(special) : any;
}

static inline cJSON *random_value(int depth) {
    size_t kind = random_below(depth > 0 ? 7 : 5);
    if (kind < 2)
        return cJSON_CreateNumber(random_number());
    if (kind < 5)
        return kind == 2   ? cJSON_CreateString(random_key())
               : kind == 3 ? cJSON_CreateNull()
                           : cJSON_CreateBool(random_below(2));
    cJSON *value = kind == 5 ? cJSON_CreateArray() : cJSON_CreateObject();
    for (size_t count = random_below(4); count > 0; count--) {
        const char *key = random_key();
        if (kind == 5)
            cJSON_AddItemToArray(value, random_value(depth - 1));
        else if (!patch_member(value, key))
            cJSON_AddItemToObject(value, key, random_value(depth - 1));
    }
    return value;
}

// One patch_set, which may well be refused.
static inline void random_set(patch *patch) {
    const char *id = random_id(), *key = random_key();
    bool remove = random_below(4) == 0;
    size_t kind = random_below(40);
    if (kind == 0 || !patch_find(patch, id)) {
        patch_set(patch, NODE(id), remove ? NULL : json_of("{'type': 'T', 'at': [1, 2], 'pins': {}}"));
    } else if (kind < 10) {
        char *link = text_format("%s.Out", random_id());
        patch_set(patch, LINK(id, key), remove ? NULL : cJSON_CreateString(link));
        free(link);
    } else {
        patch_place place = kind < 25 ? PIN(id, key) : KEY(kind < 38 ? id : NULL, key);
        patch_set(patch, place, remove ? NULL : random_value(2));
    }
}

static inline const char **all_ids(const patch *patch) {
    const char **ids = NULL;
    for (size_t i = 0; i < patch_node_count(patch); i++)
        arrput(ids, patch_node_at(patch, i).id);
    return ids;
}

static inline void random_edit(patch *target) {
    const char *ids[] = {random_id(), random_id()};
    size_t kind = random_below(40);
    if (kind == 0) {
        const char **downstream = all_ids(target);
        edit_remove_nodes(target, ids, COUNT_OF(ids), downstream);
        arrfree(downstream);
    } else if (kind == 1) {
        const char **downstream = all_ids(target);
        edit_rename(target, ids[0], ids[1], downstream);
        arrfree(downstream);
    } else if (kind == 2) {
        char *text = edit_copy(target, ids, COUNT_OF(ids));
        patch *copied = load(text);
        free_texts(edit_paste(target, copied, 10, 10));
        patch_free(copied);
        free(text);
    } else {
        random_set(target);
    }
}

static inline patch *random_patch(size_t most_sets) {
    patch *made = patch_new();
    for (size_t count = random_below(most_sets); count > 0; count--)
        random_set(made);
    return made;
}
