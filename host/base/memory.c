#include "base/memory.h"

#include "base/text.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { FIRST_BLOCK_SIZE = 1 << 10, MAX_BLOCK_SIZE = 1 << 20 };
// From this size on, asking the system about its memory costs little next to filling the allocation.
enum { MIN_CHECKED_SIZE = 1 << 24 };
enum { MIN_ALIGNED_SIZE = 1 << 12 };
#define USABLE_FRACTION 0.85

struct arena_block {
    struct arena_block *older;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

static void *checked(void *memory) {
    if (!memory) {
        fputs("weft: out of memory\n", stderr);
        _Exit(1);
    }
    return memory;
}

void *memory_zeroed(size_t count, size_t size) {
    return checked(calloc(MAX(count, 1), MAX(size, 1)));
}

void *memory_resize(void *memory, size_t size) {
    return checked(realloc(memory, MAX(size, 1)));
}

bool memory_has_room(size_t size) {
    if (size < MIN_CHECKED_SIZE)
        return true;
    uint64_t total = uv_get_total_memory(), limit = uv_get_constrained_memory(); // 0: none
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    return (double)resident + (double)size < USABLE_FRACTION * (double)(limit ? MIN(limit, total) : total);
}

void *memory_try(size_t size) {
    void *memory = NULL;
    if (size < MIN_ALIGNED_SIZE)
        return malloc(size);
    return memory_has_room(size) && posix_memalign(&memory, CACHE_LINE, size) == 0 ? memory : NULL;
}

void *arena_allocate(arena *arena, size_t size) {
    size = (size + alignof(max_align_t) - 1) & -alignof(max_align_t);
    struct arena_block *block = arena->newest;
    if (!block || block->size - block->used < size) {
        size_t default_size = block ? MIN(2 * block->size, MAX_BLOCK_SIZE) : FIRST_BLOCK_SIZE;
        block = memory_zeroed(1, sizeof *block + MAX(size, default_size));
        block->size = MAX(size, default_size);
        block->older = arena->newest;
        arena->newest = block;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

void *arena_copy(arena *arena, const void *bytes, size_t size) {
    void *copy = arena_allocate(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_text(arena *arena, const char *text) {
    return text ? arena_copy(arena, text, strlen(text) + 1) : NULL;
}

char *arena_format(arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    char *copy = arena_text(arena, text);
    free(text);
    return copy;
}

void arena_free(arena *arena) {
    while (arena->newest) {
        struct arena_block *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
