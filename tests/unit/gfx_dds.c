// DDS files, decoded from a buffer.
#include "base/memory.h"
#include "gfx/dds.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

enum { MAGIC = 0x20534444, DXT1 = 0x31545844, DXT3 = 0x33545844, DXT5 = 0x35545844, DX10 = 0x30315844 };
enum { HEIGHT = 3, WIDTH, LEVELS = 7, FLAGS = 20, CODE, BITS, MASKS, CAPS = 28, DATA = 32, WORDS = 64 };

#define FILE_OF(width, height, ...) ((uint32_t[WORDS]){MAGIC, [HEIGHT] = (height), (width), __VA_ARGS__})

static void check(const uint32_t *file, weft_format format, const void *expected, size_t size) {
    image decoded = {0};
    assert_null(dds_decode((const uint8_t *)file, WORDS * sizeof *file, 64, &decoded));
    assert_int_equal(decoded.description.format, format);
    assert_memory_equal(decoded.pixels, expected, size);
    image_free(&decoded);
}

#define assert_bytes(file, ...) \
    check(file, WEFT_RGBA8, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

// In each block the first row takes the palette's entries in turn.
static void blocks_are_decoded(void **state) {
    (void)state;
    assert_bytes(FILE_OF(4, 1, [FLAGS] = 4, DXT1, [DATA] = 0x001FF800, 0xE4), //
                 255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255);
    assert_bytes(FILE_OF(4, 1, [FLAGS] = 4, DXT1, [DATA] = 0xF800001F, 0xE4), //
                 0, 0, 255, 255, 255, 0, 0, 255, 128, 0, 128, 255, 0, 0, 0, 0);
    assert_bytes(FILE_OF(2, 2, [FLAGS] = 4, DXT3, [DATA] = 0x000F0021, 0, 0x07E00000, 0x0304), //
                 0, 0, 0, 17, 0, 255, 0, 34, 0, 170, 0, 255, 0, 0, 0, 0);
    // The alphas 70 and 0, with the entries 0, 2 and 7; then 0 and 50 with 2, 6 and 7.
    assert_bytes(FILE_OF(3, 1, [FLAGS] = 4, DXT5, [DATA] = 70 | 0720 << 16), 0, 0, 0, 70, 0, 0, 0, 60, 0, 0, 0,
                 10);
    assert_bytes(FILE_OF(3, 1, [FLAGS] = 4, DXT5, [DATA] = 50 << 8 | 0762 << 16), 0, 0, 0, 10, 0, 0, 0, 0, 0, 0,
                 0, 255);
}

static void plain_pixels_are_decoded(void **state) {
    (void)state;
    assert_bytes(FILE_OF(1, 1, [FLAGS] = 0x40, 0, 24, 0xFF0000, 0xFF00, 0xFF, [DATA] = 0x010203), 1, 2, 3, 255);
    assert_bytes(FILE_OF(1, 1, [FLAGS] = 0x41, 0, 16, 0xF00, 0xF0, 0xF, 0xF000, [DATA] = 0x4123), 17, 34, 51,
                 68);
    check(FILE_OF(1, 1, [FLAGS] = 0x20000, 0, 16, 0xFFFF, [DATA] = 1234), WEFT_RGBA16,
          (uint16_t[]){1234, 1234, 1234, 65535}, 8);
    check(FILE_OF(1, 1, [FLAGS] = 4, DX10, [DATA] = 41, 3, 0, 1, 0, 0x40000000), WEFT_RGBA32F,
          (float[]){2, 1, 1, 1}, 16);
}

static void srgb_alpha_and_bump_formats_are_decoded(void **state) {
    (void)state;
    assert_bytes(FILE_OF(1, 1, [FLAGS] = 4, DX10, [DATA] = 29, 3, 0, 1, 0, 0x04030201), 1, 2, 3, 4);
    assert_bytes(FILE_OF(1, 1, [FLAGS] = 4, DX10, [DATA] = 91, 3, 0, 1, 0, 0x04030201), 3, 2, 1, 4);
    assert_bytes(FILE_OF(1, 1, [FLAGS] = 4, DX10, [DATA] = 72, 3, 0, 1, 0, 0x001FF800), 255, 0, 0, 255);
    assert_bytes(FILE_OF(1, 1, [FLAGS] = 2, 0, 8, 0, 0, 0, 0xFF, [DATA] = 77), 0, 0, 0, 77);
    assert_bytes(FILE_OF(1, 1, [FLAGS] = 4, DX10, [DATA] = 65, 3, 0, 1, 0, 77), 0, 0, 0, 77);
    // V8U8, Q8W8V8U8 and X8L8V8U8.
    check(FILE_OF(2, 1, [FLAGS] = 0x80000, 0, 16, 0xFF, 0xFF00, [DATA] = 0xC000807F), WEFT_RGBA32F,
          (float[]){1, -1, 1, 1, 0, -64 / 127.0F, 1, 1}, 32);
    check(FILE_OF(1, 1, [FLAGS] = 0x80000, 0, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000, [DATA] = 0x8100817F),
          WEFT_RGBA32F, (float[]){1, -1, 0, -1}, 16);
    check(FILE_OF(1, 1, [FLAGS] = 0x40000, 0, 32, 0xFF, 0xFF00, 0xFF0000, [DATA] = 0xFF8100), WEFT_RGBA32F,
          (float[]){0, -1, 1, 1}, 16);
}

static void the_smaller_levels_of_a_face_are_passed_over(void **state) {
    (void)state;
    // Each face is 2 by 1 and then 1 by 1.
    assert_bytes(FILE_OF(2, 1, [LEVELS] = 2, [FLAGS] = 4, 32, [CAPS] = 0xFE00, [DATA] = 1, 2, 3, 4), //
                 1, 0, 0, 0, 2, 0, 0, 0, 4, 0, 0, 0);
}

static void damaged_files_are_refused_or_read_within_bounds(void **state) {
    (void)state;
    static const uint32_t values[] = {0,  1,   2,    4,    5,    8,      32,       64,
                                      65, 116, DXT1, DXT5, DX10, 0xFE00, 0x200000, ~0U};
    static const size_t fields[] = {HEIGHT, WIDTH, 6, LEVELS, FLAGS, CODE, BITS, MASKS, CAPS, DATA};
    seed_random(9);
    size_t refused = 0, rounds = 20000;
    for (size_t round = 0; round < rounds; round++) {
        uint32_t *file = FILE_OF(3, 3, [FLAGS] = 4, DXT1);
        for (int i = 0; i < 4; i++)
            file[fields[random_below(COUNT_OF(fields))]] = values[random_below(COUNT_OF(values))];
        size_t size = DATA * sizeof *file + random_below((WORDS - DATA) * sizeof *file);
        uint8_t *exact = memcpy(memory_zeroed(size, 1), file, size);
        image decoded = {0};
        bool failed = dds_decode(exact, size, 64, &decoded);
        assert_true(failed == !decoded.pixels);
        refused += failed;
        image_free(&decoded);
        free(exact);
    }
    assert_in_range(refused, 1, rounds - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_decoded),
        cmocka_unit_test(plain_pixels_are_decoded),
        cmocka_unit_test(srgb_alpha_and_bump_formats_are_decoded),
        cmocka_unit_test(the_smaller_levels_of_a_face_are_passed_over),
        cmocka_unit_test(damaged_files_are_refused_or_read_within_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
