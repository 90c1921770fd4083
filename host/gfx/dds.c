#include "gfx/dds.h"

#include "base/memory.h"
#include "gfx/decoding.h"
#include "gfx/texture.h"

#include <stdlib.h>
#include <string.h>

// Where the header's fields are.
enum {
    HEIGHT = 12,
    WIDTH = 16,
    DEPTH = 24,
    LEVELS = 28,
    FLAGS = 80,
    CODE = 84,
    BITS = 88,
    MASKS = 92,
    CAPS = 112
};
enum { HEADER_END = 128, DX10_FORMAT = 128, DX10_DIMENSION = 132, DX10_FLAGS = 136, DX10_HEADER_END = 148 };
enum { HAS_ALPHA = 0x1, ONLY_ALPHA = 0x2, HAS_CODE = 0x4, HAS_PALETTE = 0x20, YUV = 0x200 };
enum { LUMINANCE = 0x20000, BUMP_AND_LUMINANCE = 0x40000, BUMP = 0x80000 };
enum { CUBE = 0x200, ALL_FACES = 0xFC00, VOLUME = 0x200000, DX10_VOLUME = 4, DX10_CUBE = 0x4 };
enum { BLOCK_EDGE = 4, BLOCK_PIXELS = 16, HALF_ONE = 0x3C00 };

#define LETTERS(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

typedef enum packing { MASKED, CHANNELS, DXT1, DXT3, DXT5 } packing;

typedef struct encoding {
    uint32_t code, dx10_code; // what Direct3D 9 and 10 call it
    packing packing;
    uint32_t size; // of a pixel or a block
    weft_format format;
    uint32_t masks[4];
    unsigned signed_channels; // how many, from the first; they go from -1 to 1
} encoding;

static const encoding encodings[] = {
    {LETTERS('D', 'X', 'T', '1'), 71, DXT1, 8},
    {LETTERS('D', 'X', 'T', '3'), 74, DXT3, 16},
    {LETTERS('D', 'X', 'T', '5'), 77, DXT5, 16},
    {21, 87, MASKED, 4, WEFT_RGBA8, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}},
    {22, 88, MASKED, 4, WEFT_RGBA8, {0xFF0000, 0xFF00, 0xFF}},
    {23, 85, MASKED, 2, WEFT_RGBA8, {0xF800, 0x7E0, 0x1F}},
    {25, 86, MASKED, 2, WEFT_RGBA8, {0x7C00, 0x3E0, 0x1F, 0x8000}},
    {26, 115, MASKED, 2, WEFT_RGBA8, {0xF00, 0xF0, 0xF, 0xF000}},
    {28, 65, MASKED, 1, WEFT_RGBA8, {0, 0, 0, 0xFF}},
    {31, 24, MASKED, 4, WEFT_RGBA16, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}},
    {34, 35, MASKED, 4, WEFT_RGBA16, {0xFFFF, 0xFFFF0000}},
    {60, 51, MASKED, 2, WEFT_RGBA32F, {0xFF, 0xFF00}, 2},
    {63, 31, MASKED, 4, WEFT_RGBA32F, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}, 4},
    {64, 37, MASKED, 4, WEFT_RGBA32F, {0xFFFF, 0xFFFF0000}, 2},
    {32, 28, CHANNELS, 4, WEFT_RGBA8},
    {36, 11, CHANNELS, 8, WEFT_RGBA16},
    {111, 54, CHANNELS, 2, WEFT_RGBA16F},
    {112, 34, CHANNELS, 4, WEFT_RGBA16F},
    {113, 10, CHANNELS, 8, WEFT_RGBA16F},
    {114, 41, CHANNELS, 4, WEFT_RGBA32F},
    {115, 16, CHANNELS, 8, WEFT_RGBA32F},
    {116, 2, CHANNELS, 16, WEFT_RGBA32F},
};

// Direct3D 10 has second codes for colours in sRGB, which weft takes all colours to be.
static const struct {
    uint32_t code, plain_code;
} srgb_codes[] = {{29, 28}, {72, 71}, {75, 74}, {78, 77}, {91, 87}, {93, 88}};

static uint64_t little_endian(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    while (size-- > 0)
        number = number << 8 | bytes[size];
    return number;
}

static uint32_t word(const uint8_t *bytes, size_t at) {
    return little_endian(bytes + at, sizeof(uint32_t));
}

bool dds_is(const uint8_t *bytes, size_t size) {
    return size >= sizeof(uint32_t) && word(bytes, 0) == LETTERS('D', 'D', 'S', ' ');
}

// ---- Pixels ------------------------------------------------------------------------------------------------

// From 0 to `full`. As in Direct3D 9, a channel that is not there is full.
static unsigned masked(uint32_t bits, uint32_t mask, unsigned full) {
    return mask ? (unsigned)(((uint64_t)(bits & mask) * full + mask / 2) / mask) : full;
}

// From -1 to 1. The lowest two numbers both stand for -1.
static float masked_signed(uint32_t bits, uint32_t mask) {
    if (!mask)
        return 1;
    int shift = __builtin_ctz(mask);
    int64_t number = (bits & mask) >> shift, all = mask >> shift, highest = MAX(all / 2, 1);
    if (number > highest)
        number -= all + 1;
    return (float)MAX(number, -highest) / (float)highest;
}

static void decode_pixel(const encoding *how, const uint8_t *from, uint8_t *to) {
    static const uint16_t half_ones[] = {HALF_ONE, HALF_ONE, HALF_ONE, HALF_ONE};
    static const float ones[] = {1, 1, 1, 1};
    size_t pixel_size = texture_pixel_size(how->format);
    if (how->packing == CHANNELS) {
        if (how->size < pixel_size)
            memcpy(to, how->format == WEFT_RGBA32F ? (const void *)ones : half_ones, pixel_size);
        memcpy(to, from, how->size);
        return;
    }
    uint32_t bits = little_endian(from, how->size);
    for (size_t i = 0; i < 4; i++) {
        uint32_t mask = how->masks[i];
        if (how->format == WEFT_RGBA8) {
            to[i] = masked(bits, mask, UINT8_MAX);
        } else if (how->format == WEFT_RGBA16) {
            memcpy(to + 2 * i, &(uint16_t){masked(bits, mask, UINT16_MAX)}, sizeof(uint16_t));
        } else {
            float level = i < how->signed_channels ? masked_signed(bits, mask)
                                                   : (float)masked(bits, mask, UINT16_MAX) / UINT16_MAX;
            memcpy(to + 4 * i, &level, sizeof level);
        }
    }
    // Direct3D's one exception: where there is only alpha, the colour is black.
    if (!how->masks[0] && !how->masks[1] && !how->masks[2])
        memset(to, 0, pixel_size / 4 * 3);
}

static uint8_t between(unsigned first, unsigned last, unsigned step, unsigned steps) {
    return (first * (steps - step) + last * step + steps / 2) / steps;
}

static void decode_colors(const uint8_t *block, bool may_be_clear, uint8_t pixels[BLOCK_PIXELS][4]) {
    static const uint32_t masks[] = {0xF800, 0x07E0, 0x001F, 0};
    uint32_t first = little_endian(block, 2), last = little_endian(block + 2, 2);
    bool has_clear = may_be_clear && first <= last;
    uint8_t palette[4][4];
    for (size_t i = 0; i < 4; i++) {
        unsigned a = palette[0][i] = masked(first, masks[i], UINT8_MAX);
        unsigned b = palette[1][i] = masked(last, masks[i], UINT8_MAX);
        palette[2][i] = between(a, b, 1, has_clear ? 2 : 3);
        palette[3][i] = has_clear ? 0 : between(a, b, 2, 3);
    }
    for (size_t i = 0; i < BLOCK_PIXELS; i++)
        memcpy(pixels[i], palette[word(block, 4) >> 2 * i & 3], 4);
}

static uint8_t graded_alpha(const uint8_t *block, size_t pixel) {
    unsigned index = little_endian(block + 2, 6) >> 3 * pixel & 7, steps = block[0] > block[1] ? 7 : 5;
    if (index < 2)
        return block[index];
    return index <= steps ? between(block[0], block[1], index - 1, steps) : index == 6 ? 0 : UINT8_MAX;
}

static void decode_block(const encoding *how, const uint8_t *block, uint8_t pixels[BLOCK_PIXELS][4]) {
    decode_colors(block + how->size - 8, how->packing == DXT1, pixels);
    for (size_t i = 0; i < BLOCK_PIXELS && how->packing != DXT1; i++)
        pixels[i][3] =
            how->packing == DXT3 ? (little_endian(block, 8) >> 4 * i & 15) * 17 : graded_alpha(block, i);
}

static void decode_layer(const encoding *how, const uint8_t *from, size_t width, size_t height, uint8_t *to) {
    if (how->packing < DXT1) {
        for (size_t i = 0; i < width * height; i++)
            decode_pixel(how, from + i * how->size, to + i * texture_pixel_size(how->format));
        return;
    }
    for (size_t top = 0; top < height; top += BLOCK_EDGE) {
        for (size_t left = 0; left < width; left += BLOCK_EDGE, from += how->size) {
            uint8_t pixels[BLOCK_PIXELS][4];
            decode_block(how, from, pixels);
            for (size_t y = 0; y < MIN(BLOCK_EDGE, height - top); y++)
                memcpy(to + 4 * ((top + y) * width + left), pixels + y * BLOCK_EDGE,
                       4 * MIN(BLOCK_EDGE, width - left));
        }
    }
}

// ---- The file ----------------------------------------------------------------------------------------------

static encoding encoding_by_code(uint32_t code, bool is_dx10) {
    for (size_t i = 0; is_dx10 && i < COUNT_OF(srgb_codes); i++)
        if (srgb_codes[i].code == code)
            code = srgb_codes[i].plain_code;
    for (const encoding *known = encodings; known < encodings + COUNT_OF(encodings); known++)
        if ((is_dx10 ? known->dx10_code : known->code) == code)
            return *known;
    return (encoding){0};
}

// Its size is 0 if weft does not know it.
static encoding find_encoding(const uint8_t *bytes, bool is_dx10) {
    uint32_t flags = word(bytes, FLAGS), bits = word(bytes, BITS);
    if (flags & HAS_CODE)
        return encoding_by_code(word(bytes, is_dx10 ? DX10_FORMAT : CODE), is_dx10);
    if (flags & (HAS_PALETTE | YUV) || bits % 8 || bits > 32)
        return (encoding){0};
    encoding how = {.packing = MASKED, .size = bits / 8};
    for (size_t i = 0; i < 4; i++) {
        bool is_there = i == 3 ? flags & (HAS_ALPHA | ONLY_ALPHA | BUMP) : !(flags & ONLY_ALPHA);
        how.masks[i] = is_there ? word(bytes, MASKS + 4 * (flags & LUMINANCE && i < 3 ? 0 : i)) : 0;
        how.format = __builtin_popcount(how.masks[i]) > 8 ? WEFT_RGBA16 : how.format;
    }
    // In a bump map all is signed but a luminance, which comes third, and an alpha.
    if (flags & (BUMP | BUMP_AND_LUMINANCE)) {
        how.signed_channels = flags & BUMP_AND_LUMINANCE ? 2 : flags & HAS_ALPHA ? 3 : 4;
        how.format = WEFT_RGBA32F;
    }
    return how;
}

// The bytes of one face or one slice of a volume.
static size_t layer_size(const encoding *how, size_t width, size_t height) {
    size_t edge = how->packing < DXT1 ? 1 : BLOCK_EDGE;
    return (MAX(width, 1) + edge - 1) / edge * ((MAX(height, 1) + edge - 1) / edge) * how->size;
}

const char *dds_decode(const uint8_t *bytes, size_t size, int longest_edge, image *image) {
    if (size < HEADER_END)
        return DECODING_INCOMPLETE;
    bool is_dx10 = word(bytes, FLAGS) & HAS_CODE && word(bytes, CODE) == LETTERS('D', 'X', '1', '0');
    size_t start = is_dx10 ? DX10_HEADER_END : HEADER_END;
    if (size < start)
        return DECODING_INCOMPLETE;
    encoding how = find_encoding(bytes, is_dx10);
    if (!how.size)
        return "the DDS file is not in DXT1, DXT3, DXT5 or an uncompressed format that weft knows";
    uint32_t caps = word(bytes, CAPS);
    bool is_cube = is_dx10 ? word(bytes, DX10_FLAGS) & DX10_CUBE : caps & CUBE;
    bool is_volume = !is_cube && (is_dx10 ? word(bytes, DX10_DIMENSION) == DX10_VOLUME : caps & VOLUME);
    if (is_cube && !is_dx10 && (caps & ALL_FACES) != ALL_FACES)
        return "the cube lacks some of its faces";
    size_t width = word(bytes, WIDTH), height = word(bytes, HEIGHT);
    size_t layers = is_cube ? 6 : is_volume ? word(bytes, DEPTH) : 1;
    if (!width || !height || !layers || MAX(MAX(width, height), layers) > (size_t)longest_edge)
        return "an edge has no pixels, or more than this graphics driver takes";

    // A face is followed by its own smaller levels, and a volume's come after all its slices.
    size_t depth = is_volume ? layers : 1, levels = MAX(word(bytes, LEVELS), 1), all_levels = 0;
    for (size_t level = 0; level < levels && MAX(MAX(width, height), depth) >> level; level++)
        all_levels += layer_size(&how, width >> level, height >> level) * MAX(depth >> level, 1);
    if (size - start < all_levels * (is_cube ? layers : 1))
        return DECODING_INCOMPLETE;
    size_t stride = is_cube ? all_levels : layer_size(&how, width, height);
    size_t decoded_size = width * height * texture_pixel_size(how.format);
    uint8_t *pixels = image->pixels = malloc(layers * decoded_size);
    if (!pixels)
        return "out of memory";
    for (size_t i = 0; i < layers; i++)
        decode_layer(&how, bytes + start + i * stride, width, height, pixels + i * decoded_size);
    weft_shape shape = is_cube ? WEFT_CUBE : is_volume ? WEFT_VOLUME : WEFT_FLAT;
    image->description =
        (weft_texture){(int)width, (int)height, is_volume ? (int)layers : 0, shape, how.format, true};
    return NULL;
}
