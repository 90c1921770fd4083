// Keeps the largest of many numbers up to date as they change, in a time that hardly depends on how many there
// are.
#pragma once

#include <stddef.h>

enum { MAX_TREE_LEVELS = 21, MAX_TREE_ITEMS = 1 << (MAX_TREE_LEVELS - 1) };

// Starts as zeros. Items are numbered from 0, and are -INFINITY until they are set.
typedef struct max_tree {
    float *levels[MAX_TREE_LEVELS]; // the items, then the larger of each pair, and so on
} max_tree;

void max_tree_set(max_tree *tree, size_t item, float value);
float max_tree_top(const max_tree *tree);
void max_tree_free(max_tree *tree);
