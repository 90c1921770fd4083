#include "gfx/decoder/psd.h"

#include "gfx/decoding.h"

#include <stdbool.h>
#include <stdint.h>

enum { SIGNATURE_SIZE = 4, RESERVED_SIZE = 6, LARGE_VERSION = 2, CMYK = 4 };
enum { RAW, RUN_LENGTH };

typedef struct cursor {
    const uint8_t *next;
    size_t left;
    bool is_past_end;
} cursor;

static void skip(cursor *at, uint64_t size) {
    at->is_past_end |= size > at->left;
    if (!at->is_past_end) {
        at->next += size;
        at->left -= size;
    }
}

static uint64_t take_number(cursor *at, size_t size) {
    const uint8_t *bytes = at->next;
    skip(at, size);
    uint64_t number = 0;
    for (size_t i = 0; i < size && !at->is_past_end; i++)
        number = number << 8 | bytes[i];
    return number;
}

// The merged picture comes last, and where it is cut off, libvips makes do with some of the layers.
const char *psd_check(helper_message file) {
    cursor at = {file.bytes, file.size};
    skip(&at, SIGNATURE_SIZE);
    bool is_large = take_number(&at, 2) == LARGE_VERSION;
    skip(&at, RESERVED_SIZE);
    uint64_t channels = take_number(&at, 2), height = take_number(&at, 4), width = take_number(&at, 4);
    uint64_t bits = take_number(&at, 2);
    if (take_number(&at, 2) == CMYK) // libvips loses the black ink
        return "weft cannot read a PSD in CMYK; save it in RGB, or as a TIFF";
    skip(&at, take_number(&at, 4));                // the palette
    skip(&at, take_number(&at, 4));                // the resources
    skip(&at, take_number(&at, is_large ? 8 : 4)); // the layers
    uint64_t compression = take_number(&at, 2), rows = channels * height, pixel_bytes = 0;
    if (compression == RAW)
        pixel_bytes = rows * ((width * bits + 7) / 8);
    for (uint64_t row = 0; compression == RUN_LENGTH && row < rows && !at.is_past_end; row++)
        pixel_bytes += take_number(&at, is_large ? 4 : 2);
    skip(&at, pixel_bytes);
    return at.is_past_end ? DECODING_INCOMPLETE : NULL;
}
