// A spatial index. Finding the rectangles in an area takes time in proportion to how many are in that area,
// whatever the total.
#pragma once

#include "ui/geometry.h"

#include <stddef.h>
#include <stdint.h>

enum { GRID_LEVELS = 10 };

// Starts as zeros. Items are numbered from 0.
typedef struct grid {
    struct {
        uint64_t key;
        uint32_t *value;
    } * cells;
    struct grid_item {
        rect box;
        uint64_t cell;
        uint32_t index_in_cell;
        bool is_present;
    } * items;
    size_t counts[GRID_LEVELS];
} grid;

// Moves an item, or adds it.
void grid_place(grid *grid, size_t item, rect box);
// Grows an item until it encloses the box, or adds it.
void grid_extend(grid *grid, size_t item, rect box);
// The item need not be there.
void grid_remove(grid *grid, size_t item);
// The item must be there.
rect grid_box(const grid *grid, size_t item);
// Fills a growing array with the items that touch the area, in rising order.
void grid_find(grid *grid, rect area, uint32_t **found);
void grid_free(grid *grid);

// Sorts a growing array into rising order.
void sort_indices(uint32_t *indices);
