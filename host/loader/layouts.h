// The structs that plugins hand to the host, as one library was built with them. See WEFT_GROWS.
#pragma once

#include <string.h>
#include <uv.h>
#include <weft/weft.h>

typedef struct layouts {
    weft_layout sampler, texture, mesh, scene, pass, window, field, draw, plane;
} layouts;

layouts layouts_read(uv_lib_t *library);

// Copies a struct that may be older and shorter than `size`, or newer and longer. What it lacks becomes zero.
static inline void copy_sized(void *to, size_t size, const void *from, size_t from_size) {
    if (from_size >= size)
        memcpy(to, from, size);
    else
        memcpy(memset(to, 0, size), from, from_size);
}
