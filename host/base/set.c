#include "base/set.h"

#include "base/array.h"

bool set_keep(set *set, const void *pointer, bool is_member) {
    struct set_member member = {(void *)pointer};
    size_t count = set_count(set);
    if (!is_member)
        return count > 0 && stbds_hmdel(set->members, member.key);
    hmputs(set->members, member);
    return set_count(set) == count;
}

bool set_has(set *set, const void *pointer) {
    void *key = (void *)pointer;
    return set_count(set) > 0 && hmgeti(set->members, key) >= 0;
}

size_t set_count(const set *set) {
    return hmlenu(set->members);
}

void *set_at(const set *set, size_t index) {
    return set->members[index].key;
}

void set_free(set *set) {
    hmfree(set->members);
}
