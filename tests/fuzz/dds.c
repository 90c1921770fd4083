// DDS images.
#include "gfx/dds.h"

#include "fuzz.h"
#include "gfx/texture.h"

#include <sanitizer/asan_interface.h>

enum { LONGEST_EDGE = 32768 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    image decoded = {0};
    if (!dds_is(data, size) || dds_decode(data, size, LONGEST_EDGE, &decoded)) {
        REQUIRE(!decoded.pixels);
        return 0;
    }
    weft_texture is = decoded.description;
    size_t layers = is.shape == WEFT_CUBE ? 6 : is.shape == WEFT_VOLUME ? is.depth : 1;
    size_t bytes = layers * is.width * is.height * texture_pixel_size(is.format);
    // All that the driver will read is there, and no format unpacks to more than 16 times its size.
    REQUIRE(bytes > 0 && bytes <= 16 * size && !__asan_region_is_poisoned(decoded.pixels, bytes));
    free(decoded.pixels);
    return 0;
}
