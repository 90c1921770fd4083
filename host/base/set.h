// A set of pointers. It starts as zeros, and removing a member changes the order of the others.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct set {
    struct set_member {
        void *key;
    } * members;
} set;

// Adds the pointer or removes it. Gives whether it was a member before.
bool set_keep(set *set, const void *pointer, bool is_member);
bool set_has(set *set, const void *pointer);
size_t set_count(const set *set);
void *set_at(const set *set, size_t index);
void set_free(set *set);
