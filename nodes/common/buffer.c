#include "common/buffer.h"

#include "common/kit.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_OVERSIZE_FACTOR = 8, SMALL_BYTES = 1 << 16 };

void *buffer_reserve(weft_node *node, buffer *buffer, size_t size) {
    if (buffer->bytes && size <= buffer->capacity)
        return buffer->bytes;
    size_t capacity = MAX(MAX(size, 1), buffer->capacity + buffer->capacity / 2);
    void *bytes = realloc(buffer->bytes, capacity);
    if (bytes)
        *buffer = (struct buffer){bytes, capacity};
    else
        weft->fail(node, WEFT_RUNTIME, "out of memory");
    return bytes;
}

void *buffer_reserve_zeroed(weft_node *node, buffer *buffer, size_t size) {
    size_t before = buffer->capacity;
    char *bytes = buffer_reserve(node, buffer, size);
    if (bytes)
        memset(bytes + before, 0, buffer->capacity - before);
    return bytes;
}

void buffer_recycle(buffer *buffer, size_t size) {
    if (buffer->capacity > SMALL_BYTES && buffer->capacity / MAX_OVERSIZE_FACTOR > size)
        buffer_free(buffer);
}

void buffer_free(buffer *buffer) {
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}
