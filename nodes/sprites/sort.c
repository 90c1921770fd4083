// A radix sort: its time grows only as the count does, and it keeps equal keys in order. The cores take a chunk
// of the sprites each. The records stay where they are, as the GPU looks them up by the order.
#include "sprites/sprites.h"

#include <string.h>

enum { DIGIT_BITS = 11, RADIX = 1 << DIGIT_BITS };
enum { MIN_SPRITES_IN_CHUNK = 1 << 14, MAX_CHUNKS = 32 };

// A key in the upper half and a slice in the lower.
typedef uint64_t entry;

typedef struct sorting {
    int mode;
    weft_spread depths;
    const pictures *pictures;
    sorter *sorter;
    size_t count, chunk_count;
    entry *from, *to;
    uint32_t (*positions)[RADIX]; // for each chunk and digit: how many there are, and then where the next goes
    unsigned shift;
} sorting;

static size_t chunk_start(const sorting *sorting, size_t chunk) {
    return sorting->count * chunk / sorting->chunk_count;
}

// Rises as the depth does, a negative one too.
static uint32_t key_of(double depth) {
    float rounded = (float)depth + 0.0F; // adding zero turns -0 into 0
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

static void make_entries(void *context, size_t chunk) {
    const sorting job = *(sorting *)context;
    double sign = job.mode == BACK_TO_FRONT ? -1 : 1;
    for (size_t i = chunk_start(&job, chunk), end = chunk_start(&job, chunk + 1); i < end; i++) {
        entry key = job.mode == BY_TEXTURE ? picture_of(job.pictures, i)
                                           : key_of(sign * WEFT_AT(double, job.depths, i));
        job.from[i] = key << 32 | i;
    }
}

static void count_digits(void *context, size_t chunk) {
    const sorting job = *(sorting *)context;
    uint32_t *counts = memset(job.positions[chunk], 0, sizeof *job.positions);
    for (size_t i = chunk_start(&job, chunk), end = chunk_start(&job, chunk + 1); i < end; i++)
        counts[(job.from[i] >> job.shift) % RADIX]++;
}

// False if all have the same digit.
static bool compute_positions(const sorting *sorting) {
    uint32_t starts[RADIX] = {0};
    for (size_t chunk = 0; chunk < sorting->chunk_count; chunk++)
        for (size_t digit = 0; digit < RADIX; digit++)
            starts[digit] += sorting->positions[chunk][digit];
    if (starts[(sorting->from[0] >> sorting->shift) % RADIX] == sorting->count)
        return false;
    for (uint32_t digit = 0, total = 0; digit < RADIX; digit++) {
        total += starts[digit];
        starts[digit] = total - starts[digit];
    }
    for (size_t chunk = 0; chunk < sorting->chunk_count; chunk++) {
        for (size_t digit = 0; digit < RADIX; digit++) {
            uint32_t count = sorting->positions[chunk][digit];
            sorting->positions[chunk][digit] = starts[digit];
            starts[digit] += count;
        }
    }
    return true;
}

static void move_entries(void *context, size_t chunk) {
    const sorting job = *(sorting *)context;
    for (size_t i = chunk_start(&job, chunk), end = chunk_start(&job, chunk + 1); i < end; i++)
        job.to[job.positions[chunk][(job.from[i] >> job.shift) % RADIX]++] = job.from[i];
}

static void write_order(void *context, size_t chunk) {
    const sorting job = *(sorting *)context;
    size_t start = chunk_start(&job, chunk), end = chunk_start(&job, chunk + 1);
    uint32_t *order = job.sorter->order;
    for (size_t i = start; i < end; i++)
        order[i] = (uint32_t)job.from[i];
    memcpy((uint32_t *)job.sorter->records->bytes + start, order + start, (end - start) * sizeof *order);
}

static void radix_sort(sorting *sorting) {
    weft->share(sorting->chunk_count, make_entries, sorting);
    for (sorting->shift = 32; sorting->shift < 64; sorting->shift += DIGIT_BITS) {
        weft->share(sorting->chunk_count, count_digits, sorting);
        if (!compute_positions(sorting))
            continue;
        weft->share(sorting->chunk_count, move_entries, sorting);
        entry *moved = sorting->to;
        sorting->to = sorting->from;
        sorting->from = moved;
    }
    sorting->sorter->order = (uint32_t *)sorting->to;
    weft->share(sorting->chunk_count, write_order, sorting);
}

bool sort_sprites(weft_node *node, sorter *sorter, const pictures *pictures, size_t count) {
    sorting sorting = {first_entry(node, SORT_MODE), .pictures = pictures, .sorter = sorter, .count = count,
                       .chunk_count = MIN(count / MIN_SPRITES_IN_CHUNK + 1, MAX_CHUNKS)};
    weft->release(sorter->records);
    *sorter = (struct sorter){.scratch = sorter->scratch};
    if (count == 0 || sorting.mode == DEFERRED || !varies(node, sorting.mode == BY_TEXTURE ? TEXTURE : DEPTH))
        return true;
    sorting.from = reserve_scratch(node, &sorter->scratch,
                                   2 * count * sizeof(entry) + sorting.chunk_count * sizeof *sorting.positions);
    if (!sorting.from || !(sorter->records = shaders->records(node, count * sizeof *sorter->order)))
        return false;
    sorting.to = sorting.from + count;
    sorting.positions = (void *)(sorting.to + count);
    if (sorting.mode != BY_TEXTURE)
        sorting.depths = weft->input(node, DEPTH);
    radix_sort(&sorting);
    return true;
}
