// What JPEG and PNG files say about their pixels, and stb_image ignores. Any thread.
#pragma once

#include "base/text.h"

typedef struct metadata {
    // A camera stores a photograph in its sensor's orientation, and notes how to turn it: from 1, for not at
    // all, to 8.
    int orientation;
    builder profile; // the caller frees its text
} metadata;

bool is_png_file(const uint8_t *bytes, size_t size);
bool is_jpeg_file(const uint8_t *bytes, size_t size);
// Other kinds of file have none.
metadata metadata_read(const uint8_t *bytes, size_t size);
