// An item lies in one cell: that of its top left corner, on the first level whose cells are larger than it is.
#include "editor/grid.h"

#include "base/array.h"

enum { FINEST_CELL = 256, LEVEL_SHIFT = 2, COORDINATE_BITS = 28, MAX_CELL = (1 << (COORDINATE_BITS - 1)) - 1 };

static float cell_size(int level) {
    return ldexpf(FINEST_CELL, level * LEVEL_SHIFT);
}

static int64_t cell_index(float coordinate, int level) {
    return (int64_t)fmax(-MAX_CELL / 2.0, fmin(floorf(coordinate / cell_size(level)), MAX_CELL / 2.0));
}

static uint64_t cell_key(int level, int64_t column, int64_t row) {
    return ((uint64_t)level << COORDINATE_BITS | (uint64_t)(column + MAX_CELL)) << COORDINATE_BITS |
           (uint64_t)(row + MAX_CELL);
}

static int level_of_key(uint64_t key) {
    return (int)(key >> 2 * COORDINATE_BITS);
}

static bool has_item(const grid *grid, size_t item) {
    return item < arrlenu(grid->items) && grid->items[item].is_present;
}

void grid_remove(grid *grid, size_t item) {
    if (!has_item(grid, item))
        return;
    struct grid_item old = grid->items[item];
    uint32_t *members = hmget(grid->cells, old.cell);
    grid->items[arrlast(members)].index_in_cell = old.index_in_cell;
    arrdelswap(members, old.index_in_cell);
    grid->counts[level_of_key(old.cell)]--;
    grid->items[item].is_present = false;
}

void grid_place(grid *grid, size_t item, rect box) {
    int level = 0;
    while (level + 1 < GRID_LEVELS && fmaxf(box.width, box.height) > cell_size(level))
        level++;
    uint64_t key = cell_key(level, cell_index(box.x, level), cell_index(box.y, level));
    if (has_item(grid, item) && grid->items[item].cell == key) {
        grid->items[item].box = box;
        return;
    }
    grid_remove(grid, item);
    while (arrlenu(grid->items) <= item)
        arrput(grid->items, (struct grid_item){0});
    uint32_t *members = hmget(grid->cells, key);
    grid->items[item] = (struct grid_item){box, key, arrlenu(members), .is_present = true};
    arrput(members, item);
    hmput(grid->cells, key, members);
    grid->counts[level]++;
}

void grid_extend(grid *grid, size_t item, rect box) {
    grid_place(grid, item, has_item(grid, item) ? rect_union(grid_box(grid, item), box) : box);
}

rect grid_box(const grid *grid, size_t item) {
    return grid->items[item].box;
}

static int compare_indices(const void *a, const void *b) {
    return *(const uint32_t *)a < *(const uint32_t *)b ? -1 : 1;
}

void sort_indices(uint32_t *indices) {
    if (indices)
        qsort(indices, arrlenu(indices), sizeof *indices, compare_indices);
}

static void find_on_level(grid *grid, int level, rect area, uint32_t **found) {
    for (int64_t row = cell_index(area.y, level) - 1; row <= cell_index(rect_bottom(area), level); row++) {
        for (int64_t column = cell_index(area.x, level) - 1; column <= cell_index(rect_right(area), level);
             column++) {
            uint64_t key = cell_key(level, column, row);
            uint32_t *members = hmget(grid->cells, key);
            EACH (item, members)
                if (rects_intersect(grid->items[*item].box, area))
                    arrput(*found, *item);
        }
    }
}

void grid_find(grid *grid, rect area, uint32_t **found) {
    ARRAY_CLEAR(*found);
    if ((area.width / FINEST_CELL + 1) * (area.height / FINEST_CELL + 1) > (float)arrlenu(grid->items)) {
        for (size_t item = 0; item < arrlenu(grid->items); item++)
            if (grid->items[item].is_present && rects_intersect(grid->items[item].box, area))
                arrput(*found, item);
        return;
    }
    for (int level = 0; level < GRID_LEVELS; level++)
        if (grid->counts[level])
            find_on_level(grid, level, area, found);
    sort_indices(*found);
}

void grid_free(grid *grid) {
    for (size_t i = 0; i < hmlenu(grid->cells); i++)
        arrfree(grid->cells[i].value);
    hmfree(grid->cells);
    arrfree(grid->items);
    *grid = (struct grid){0};
}
