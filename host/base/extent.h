// A size in pixels.
#pragma once

#include <stdbool.h>

typedef struct extent {
    int width, height;
} extent;

static inline bool extents_equal(extent a, extent b) {
    return a.width == b.width && a.height == b.height;
}
