#include "editor/max_tree.h"

#include "base/array.h"

#include <math.h>

static float value_at(const float *level, size_t index) {
    return index < arrlenu(level) ? level[index] : -INFINITY;
}

void max_tree_set(max_tree *tree, size_t item, float value) {
    for (int i = 0; i < MAX_TREE_LEVELS && value != value_at(tree->levels[i], item); i++, item /= 2) {
        while (arrlenu(tree->levels[i]) <= item)
            arrput(tree->levels[i], -INFINITY);
        tree->levels[i][item] = value;
        size_t sibling = item ^ 1;
        value = fmaxf(value, value_at(tree->levels[i], sibling));
    }
}

float max_tree_top(const max_tree *tree) {
    return value_at(tree->levels[MAX_TREE_LEVELS - 1], 0);
}

void max_tree_free(max_tree *tree) {
    for (int i = 0; i < MAX_TREE_LEVELS; i++)
        arrfree(tree->levels[i]);
}
