// Allocation for the host's own bookkeeping, which ends the program if it fails. Memory whose size users
// choose, such as spreads and images, is asked for with malloc or memory_try, and checked.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/param.h> // MIN and MAX

enum { CACHE_LINE = 64 };

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define NEW(type) ((type *)memory_zeroed(1, sizeof(type)))

__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *memory, size_t size);

// Whether the machine has room for `size` more bytes. malloc cannot tell, because Linux overcommits memory and
// then kills the program that uses it.
bool memory_has_room(size_t size);
// Like malloc, but checks memory_has_room first. A large block is aligned to a cache line, so that no SIMD load
// straddles two.
void *memory_try(size_t size);

// Allocations that all end together. Starts as zeros.
typedef struct arena {
    struct arena_block *newest;
} arena;

// Zeroed, and aligned for any type.
__attribute__((returns_nonnull)) void *arena_allocate(arena *arena, size_t size);
__attribute__((returns_nonnull)) void *arena_copy(arena *arena, const void *bytes, size_t size);
// NULL stays NULL.
char *arena_text(arena *arena, const char *text);
__attribute__((format(printf, 2, 3))) char *arena_format(arena *arena, const char *format, ...);
void arena_free(arena *arena);
