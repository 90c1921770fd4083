// weft-image: the helper that decodes, with libvips, the images that weft does not decode itself.
// A request's text is "LONGEST_EDGE FILE_NAME", and its bytes are the file. The reply's text is
// "WIDTH HEIGHT FORMAT HAS_CLEAR_PARTS", and its bytes are the pixels: upright, in sRGB, with straight alpha.
#include "base/text.h"
#include "gfx/decoder/load.h"
#include "gfx/decoding.h"
#include "gfx/profile.h"

#include <stdlib.h>
#include <string.h>

#define MEMORY_LIMIT (6UL << 30)

// The image after the steps so far. It keeps alive those that it is computed from.
static VipsImage *current, *next;

// Takes the result of an operation from `current` to `next`. False if that has failed.
static bool step(int failed) {
    if (failed)
        return false;
    g_object_unref(current);
    current = next;
    return true;
}

// Good while `image` is; NULL if it has none.
static const void *profile_of(VipsImage *image, size_t *size) {
    const void *profile = NULL;
    *size = 0;
    if (vips_image_get_typeof(image, VIPS_META_ICC_NAME))
        vips_image_get_blob(image, VIPS_META_ICC_NAME, &profile, size);
    return profile;
}

static weft_format format_of(VipsImage *image) {
    switch (vips_image_get_format(image)) {
    case VIPS_FORMAT_UCHAR: return WEFT_RGBA8;
    case VIPS_FORMAT_USHORT: return WEFT_RGBA16;
    default: return WEFT_RGBA32F;
    }
}

// The level that stands for 1.
static double full_level(VipsImage *image) {
    VipsBandFormat format = vips_image_get_format(image);
    return vips_band_format_isint(format) ? vips_image_get_format_max(format) : 1;
}

// With no profile to say how they print, the inks are taken to be perfect, as stb_image does.
static bool mix_inks(void) {
    int bands = vips_image_get_bands(current);
    VipsBandFormat format = vips_image_get_format(current);
    double full = full_level(current);
    VipsImage *owner = vips_image_new(), **part = (VipsImage **)vips_object_local_array(VIPS_OBJECT(owner), 8);
    int failed = vips_linear1(current, &part[0], -1, full, NULL) ||
                 vips_extract_band(part[0], &part[1], 0, "n", 3, NULL) ||
                 vips_extract_band(part[0], &part[2], 3, NULL) ||
                 vips_multiply(part[1], part[2], &part[3], NULL) ||
                 vips_linear1(part[3], &part[4], 1 / full, full > 1 ? 0.5 : 0, NULL) ||
                 vips_cast(part[4], &part[5], format, NULL) ||
                 (bands > 4 && vips_extract_band(current, &part[6], 4, NULL)) ||
                 vips_bandjoin(&part[5], &next, bands > 4 ? 2 : 1, NULL);
    g_object_unref(owner);
    return step(failed);
}

// Leaves grey or RGB, each with or without alpha.
static bool convert_color_model(void) {
    size_t size;
    const void *profile = profile_of(current, &size);
    if (vips_image_get_coding(current) == VIPS_CODING_RAD)
        return step(vips_rad2float(current, &next, NULL));
    switch (vips_image_get_interpretation(current)) {
    case VIPS_INTERPRETATION_CMYK:
        if (!profile_is_cmyk(profile, size))
            return mix_inks();
        return step(vips_icc_transform(current, &next, "srgb", "embedded", TRUE, "intent", VIPS_INTENT_RELATIVE,
                                       "black_point_compensation", TRUE, "depth",
                                       format_of(current) == WEFT_RGBA8 ? 8 : 16, NULL));
    case VIPS_INTERPRETATION_LAB:
    case VIPS_INTERPRETATION_LABQ:
    case VIPS_INTERPRETATION_LABS:
    case VIPS_INTERPRETATION_XYZ:
        return step(vips_colourspace(current, &next, VIPS_INTERPRETATION_RGB16, NULL));
    default: return true;
    }
}

// Leaves four channels of one of weft's formats.
static bool convert_to_rgba(void) {
    int bands = vips_image_get_bands(current);
    double full = full_level(current);
    if ((bands == 1 || bands == 3) && !step(vips_bandjoin_const1(current, &next, full, NULL)))
        return false;
    if (bands < 3) {
        VipsImage *grey;
        if (vips_extract_band(current, &grey, 0, NULL))
            return false;
        int failed = vips_bandjoin((VipsImage *[]){grey, grey, current}, &next, 3, NULL);
        g_object_unref(grey);
        if (!step(failed))
            return false;
    }
    if (bands > 4 && !step(vips_extract_band(current, &next, 0, "n", 4, NULL)))
        return false;
    return format_of(current) != WEFT_RGBA32F || (step(vips_linear1(current, &next, 1 / full, 0, NULL)) &&
                                                  step(vips_cast_float(current, &next, NULL)));
}

// The pixels are decoded from top to bottom, so those that are to be turned must be stored first.
static bool turn_upright(void) {
    if (vips_image_get_orientation(current) == 1)
        return true;
    next = vips_image_copy_memory(current);
    return step(!next) && step(vips_autorot(current, &next, NULL));
}

// EXR is premultiplied. Gives whether any pixel is less than opaque. Those with no alpha keep their light.
static bool straighten_exr(float *pixels, size_t count) {
    const float opaque = VIPS_MAJOR_VERSION == 8 && VIPS_MINOR_VERSION < 15 ? 255 : 1;
    bool has_clear_parts = false;
    for (float *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        pixel[3] /= opaque;
        has_clear_parts |= pixel[3] < 1;
        for (size_t i = 0; i < 3 && pixel[3] > 0; i++)
            pixel[i] /= pixel[3];
    }
    return has_clear_parts;
}

// The libraries do not say whether a file ended early or is wrong in another way.
static const char *explain_failure(const file_kind *kind) {
    const char *messages = vips_error_buffer();
    return decoding_fail("the %s file is incomplete or damaged (%.*s)", kind->name,
                         (int)strcspn(messages, "\n"), messages);
}

static const char *write_reply(const file_kind *kind, char **reply_text) {
    if (!convert_color_model())
        return explain_failure(kind);
    bool is_grey = vips_image_get_bands(current) < 3;
    if (!turn_upright() || !convert_to_rgba())
        return explain_failure(kind);
    int width = vips_image_get_width(current), height = vips_image_get_height(current);
    size_t size = VIPS_IMAGE_SIZEOF_IMAGE(current), profile_size;
    image decoded = {{width, height, .format = format_of(current)}, helper_reply_bytes(size)};
    if (!decoded.pixels)
        return "out of memory";
    VipsImage *target =
        vips_image_new_from_memory(decoded.pixels, size, width, height, 4, vips_image_get_format(current));
    int failed = vips_image_write(current, target);
    g_object_unref(target);
    if (failed)
        return explain_failure(kind);
    const void *profile = profile_of(current, &profile_size);
    profile_apply(profile, profile_size, is_grey, &decoded);
    bool has_clear_parts =
        text_equal(kind->name, "EXR") && straighten_exr(decoded.pixels, (size_t)width * height);
    *reply_text = text_format("%d %d %d %d", width, height, decoded.description.format, has_clear_parts);
    return NULL;
}

static const char *decode(helper_message request, char **reply_text) {
    char *name;
    int longest_edge = (int)strtol(request.text, &name, 10);
    const file_kind *kind = kind_of(request, name);
    if (!kind)
        return decoding_fail("it is no image that weft reads, but: %.200s", describe_kind(request));
    const char *failure = kind->check ? kind->check(request) : NULL;
    if (failure)
        return failure;
    vips_error_clear();
    current = load(kind, request);
    if (!current)
        return explain_failure(kind);
    failure = decoding_check_size(vips_image_get_width(current), vips_image_get_height(current), longest_edge);
    if (!failure)
        failure = write_reply(kind, reply_text);
    g_object_unref(current);
    return failure;
}

int main(int count, char **arguments) {
    (void)count;
    if (VIPS_INIT(arguments[0]))
        return 1;
    // Every request is at the same address and has the same file name.
    vips_cache_set_max(0);
    // weft runs several helpers at once, and each thread would count against the limit on memory.
    vips_concurrency_set(1);
    helper_serve(decode, MEMORY_LIMIT, DECODER_SECONDS);
}
