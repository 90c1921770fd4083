#include "gfx/image.h"

#include "base/file.h"
#include "base/helper.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "gfx/dds.h"
#include "gfx/decoding.h"
#include "gfx/stb.h"
#include "gfx/texture.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <png.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { JPEG_QUALITY = 95 };

static bool has_clear_parts(const image *image) {
    size_t count = (size_t)image->description.width * image->description.height;
    weft_format format = image->description.format;
    for (size_t i = 0; i < count && format <= WEFT_RGBA16 && image->description.shape == WEFT_FLAT; i++)
        if (format == WEFT_RGBA8 ? ((uint8_t *)image->pixels)[4 * i + 3] != UINT8_MAX
                                 : ((uint16_t *)image->pixels)[4 * i + 3] != UINT16_MAX)
            return true;
    return false;
}

// The other side of this is gfx/decoder/main.c.
static const char *decode_in_helper(const char *path, void *bytes, size_t size, int longest_edge,
                                    image *image) {
    static helper_pool decoders = {"lib/weft/weft-image", DECODER_SECONDS};
    helper_message request = {text_format("%d %s", longest_edge, path_name(path)), bytes, size}, reply;
    char *failure = helper_request(&decoders, request, &reply);
    free(request.text);
    if (failure) {
        const char *cause = decoding_fail("%s", failure);
        free(failure);
        return cause;
    }
    char *rest = reply.text;
    weft_texture *description = &image->description;
    description->width = (int)strtol(rest, &rest, 10);
    description->height = (int)strtol(rest, &rest, 10);
    description->format = (weft_format)strtol(rest, &rest, 10);
    image->has_clear_parts = strtol(rest, &rest, 10);
    image->pixels = reply.bytes;
    free(reply.text);
    bool is_complete =
        description->format <= WEFT_RGBA32F && reply.size == (size_t)description->width * description->height *
                                                                 texture_pixel_size(description->format);
    return is_complete ? NULL : "the decoder gave the wrong number of pixels";
}

const char *image_read(const char *path, int longest_edge, image *image) {
    *image = (struct image){.description.mipmaps = true};
    char *text;
    size_t size;
    int result = file_read(path, INT_MAX, &text, &size);
    if (result < 0)
        return uv_strerror(result);
    uint8_t *bytes = (uint8_t *)text;
    const char *failure;
    if (size == 0)
        failure = DECODING_INCOMPLETE ": it is empty";
    else if (dds_is(bytes, size))
        failure = dds_decode(bytes, size, longest_edge, image);
    else if (stb_reads_well(bytes, size))
        failure = stb_decode(bytes, size, longest_edge, image);
    else
        failure = decode_in_helper(path, bytes, size, longest_edge, image);
    if (failure)
        image_free(image);
    else
        image->has_clear_parts |= has_clear_parts(image);
    free(bytes);
    return failure;
}

void image_free(image *image) {
    free(image->pixels);
    image->pixels = NULL;
}

static bool is_jpeg(const char *path) {
    return text_ends_with(path, ".jpg") || text_ends_with(path, ".jpeg");
}

bool image_format_for(const char *path, weft_format *format) {
    *format = text_ends_with(path, ".hdr") ? WEFT_RGBA32F : WEFT_RGBA8;
    return *format == WEFT_RGBA32F || is_jpeg(path) || text_ends_with(path, ".png") ||
           text_ends_with(path, ".tga");
}

void image_flatten(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        if (pixel[3] == UINT8_MAX)
            continue;
        for (size_t channel = 0; channel < 3; channel++)
            pixel[channel] = (pixel[channel] * pixel[3] + UINT8_MAX / 2) / UINT8_MAX;
        pixel[3] = UINT8_MAX;
    }
}

static void collect(void *encoded, void *bytes, int size) {
    builder_add_bytes(encoded, bytes, size);
}

static void collect_png(png_structp png, png_bytep bytes, size_t size) {
    builder_add_bytes(png_get_io_ptr(png), (const char *)bytes, size);
}

// By libpng, which with these settings takes a fraction of the time of stb_image_write, for smaller files.
static bool encode_png(builder *encoded, int width, int height, const uint8_t *pixels) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    volatile bool done = false;
    if (info) {
        if (setjmp(png_jmpbuf(png)) == 0) {
            png_set_write_fn(png, encoded, collect_png, NULL);
            png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, 0, 0);
            png_set_filter(png, 0, PNG_FILTER_UP);
            png_set_compression_level(png, 1);
            png_write_info(png, info);
            for (size_t row = 0; row < (size_t)height; row++)
                png_write_row(png, pixels + 4 * row * width);
            png_write_end(png, info);
            done = true;
        }
    }
    png_destroy_write_struct(&png, &info);
    return done;
}

// A Radiance file has no sign, no infinity and no NaN. Its largest exponent is one below a float's.
static void clamp_for_hdr(float *levels, size_t count) {
    for (size_t i = 0; i < count; i++)
        levels[i] = fminf(fmaxf(levels[i], 0), FLT_MAX / 2);
}

const char *image_write(const char *path, int width, int height, void *pixels) {
    builder encoded = {0};
    if (is_jpeg(path))
        image_flatten(pixels, (size_t)width * height);
    if (text_ends_with(path, ".hdr"))
        clamp_for_hdr(pixels, (size_t)4 * width * height);
    int done =
        text_ends_with(path, ".hdr")   ? stbi_write_hdr_to_func(collect, &encoded, width, height, 4, pixels)
        : text_ends_with(path, ".tga") ? stbi_write_tga_to_func(collect, &encoded, width, height, 4, pixels)
        : is_jpeg(path) ? stbi_write_jpg_to_func(collect, &encoded, width, height, 4, pixels, JPEG_QUALITY)
                        : encode_png(&encoded, width, height, pixels);
    int result = done ? file_write(path, encoded.text, encoded.length) : UV_ENOMEM;
    free(encoded.text);
    return result < 0 ? uv_strerror(result) : NULL;
}
