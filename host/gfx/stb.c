#include "gfx/stb.h"

#include "base/memory.h"
#include "gfx/decoding.h"
#include "gfx/metadata.h"
#include "gfx/profile.h"

#include <ctype.h>
#include <limits.h>
#include <png.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

// ---- Which files -------------------------------------------------------------------------------------------

typedef struct header {
    int width, height, channels;
} header;

static bool read_header(const uint8_t *bytes, size_t size, header *found) {
    // stb_image does not tell the size of a PNG that it finds too large.
    enum { PNG_WIDTH = 16, PNG_HEIGHT = 20 };
    if (size >= PNG_HEIGHT + 4 && is_png_file(bytes, size)) {
        found->width = (int)MIN(png_get_uint_32(bytes + PNG_WIDTH), INT_MAX);
        found->height = (int)MIN(png_get_uint_32(bytes + PNG_HEIGHT), INT_MAX);
        return true;
    }
    return stbi_info_from_memory(bytes, (int)size, &found->width, &found->height, &found->channels);
}

// The maximum of a PNM file's levels comes last before its pixels. stb_image takes each to be 255.
static bool has_maximum_255(const uint8_t *bytes, size_t size, header header) {
    size_t pixel_bytes = (size_t)header.width * header.height * header.channels, field = strlen(" 255\n");
    if (size < field || size - field < pixel_bytes)
        return false;
    const uint8_t *maximum = bytes + size - pixel_bytes - field;
    return isspace(maximum[0]) && memcmp(maximum + 1, "255", 3) == 0 &&
           !stbi_is_16_bit_from_memory(bytes, (int)size);
}

static bool bmp_has_profile(const uint8_t *bytes, size_t size) {
    enum { COLOR_SPACE = 70 };
    return size >= COLOR_SPACE + 4 && memcmp(bytes + COLOR_SPACE, "DEBM", 4) == 0;
}

static bool jpeg_has_cmyk_profile(const uint8_t *bytes, size_t size) {
    builder profile = metadata_read(bytes, size).profile;
    bool is_cmyk = profile_is_cmyk(profile.text, profile.length);
    free(profile.text);
    return is_cmyk;
}

bool stb_reads_well(const uint8_t *bytes, size_t size) {
    header header = {0};
    if (size < 4 || !read_header(bytes, size, &header) || memcmp(bytes, "8BPS", 4) == 0) // a PSD
        return false;
    if (bytes[0] == 'P' && isdigit(bytes[1]))
        return has_maximum_255(bytes, size, header);
    if (memcmp(bytes, "BM", 2) == 0)
        return !bmp_has_profile(bytes, size);
    return !is_jpeg_file(bytes, size) || !jpeg_has_cmyk_profile(bytes, size);
}

// ---- Noticing the end --------------------------------------------------------------------------------------

// From memory, stb_image takes what a file lacks to be zeros, and says nothing. Its callbacks show when it
// does.
typedef struct reader {
    const uint8_t *bytes;
    size_t size, position;
    const char *buffer; // stb_image's own, which it fills first
    bool is_hdr, is_incomplete;
} reader;

static int read_bytes(void *context, char *to, int wanted) {
    reader *self = context;
    if (!self->buffer)
        self->buffer = to;
    size_t count = MIN((size_t)wanted, self->size - self->position);
    memcpy(to, self->bytes + self->position, count);
    self->position += count;
    // For its buffer it asks for more than it needs, which is one byte.
    size_t needed = to == self->buffer ? 1 : wanted;
    self->is_incomplete |= count < needed;
    // To the HDR decoder a zero is a run of no pixels, and it would read those for ever.
    if (count == 0 && self->is_hdr) {
        *to = 1;
        return 1;
    }
    return (int)count;
}

static void skip_bytes(void *context, int count) {
    reader *self = context;
    self->position = MIN(self->position + count, self->size);
}

static int is_at_end(void *context) {
    const reader *self = context;
    return self->position == self->size;
}

// ---- Decoding ----------------------------------------------------------------------------------------------

// False if there is no memory for it.
static bool turn_upright(image *image, int orientation) {
    if (orientation < 2 || orientation > 8)
        return true;
    bool is_sideways = orientation >= 5, from_right = strchr("2378", '0' + orientation),
         from_bottom = strchr("3467", '0' + orientation);
    size_t width = image->description.width, height = image->description.height;
    uint32_t *stored = image->pixels, *upright = malloc(width * height * sizeof *upright);
    for (size_t y = 0; upright && y < height; y++)
        for (size_t x = 0; x < width; x++)
            upright[is_sideways ? x * height + y : y * width + x] =
                stored[(from_bottom ? height - 1 - y : y) * width + (from_right ? width - 1 - x : x)];
    free(stored);
    image->pixels = upright;
    image->description.width = (int)(is_sideways ? height : width);
    image->description.height = (int)(is_sideways ? width : height);
    return upright;
}

const char *stb_decode(const uint8_t *bytes, size_t size, int longest_edge, image *image) {
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    header header = {0};
    read_header(bytes, size, &header);
    const char *failure = decoding_check_size(header.width, header.height, longest_edge);
    if (failure)
        return failure;
    reader reader = {bytes, size, .is_hdr = stbi_is_hdr_from_memory(bytes, (int)size)};
    weft_texture *description = &image->description;
    int *width = &description->width, *height = &description->height, channels;
    if (reader.is_hdr) {
        description->format = WEFT_RGBA32F;
        image->pixels = stbi_loadf_from_callbacks(&callbacks, &reader, width, height, &channels, 4);
    } else if (stbi_is_16_bit_from_memory(bytes, (int)size)) {
        description->format = WEFT_RGBA16;
        image->pixels = stbi_load_16_from_callbacks(&callbacks, &reader, width, height, &channels, 4);
    } else {
        image->pixels = stbi_load_from_callbacks(&callbacks, &reader, width, height, &channels, 4);
    }
    if (reader.is_incomplete)
        return DECODING_INCOMPLETE;
    if (!image->pixels)
        return decoding_fail("the image is damaged (%s)", stbi_failure_reason());
    metadata metadata = metadata_read(bytes, size);
    profile_apply(metadata.profile.text, metadata.profile.length, channels < 3, image);
    free(metadata.profile.text);
    return turn_upright(image, metadata.orientation) ? NULL : "out of memory";
}
