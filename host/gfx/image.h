// Image files. Needs no context; any thread.
#pragma once

#include <weft/gfx.h>

typedef struct image {
    weft_texture description;
    void *pixels;
    bool has_clear_parts;
} image;

// Each gives NULL, or the cause of its failure, which is valid until the thread's next call.
const char *image_read(const char *path, int longest_edge, image *image);
// The pixels have the format that goes with the path's ending, and may be changed.
const char *image_write(const char *path, int width, int height, void *pixels);
// False if no kind of picture has that ending.
bool image_format_for(const char *path, weft_format *format);
// Lays 8-bit pixels over black, for a file that has no alpha.
void image_flatten(uint8_t *pixels, size_t count);

void image_free(image *image);
