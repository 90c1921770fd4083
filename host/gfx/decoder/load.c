#include "gfx/decoder/load.h"

#include "base/memory.h"
#include "base/text.h"
#include "gfx/decoder/psd.h"

#include <magic.h>
#include <string.h>

// Only these are opened. Left to choose, libvips would hand any file to ImageMagick, which follows references
// to other files and starts other programs. An SVG in a buffer has no folder, so librsvg follows none of its
// own.
static const file_kind kinds[] = {
    {"WebP", "webpload_buffer"},
    {"TIFF", "tiffload_buffer", {"II*", "II+", "MM"}},
    {"EXR", "openexrload", {"v/1\1"}},
    {"JPEG", "jpegload_buffer"},
    {"PNG", "pngload_buffer"},
    {"GIF", "gifload_buffer"},
    {"HDR", "radload_buffer", {"#?RADIANCE"}},
    {"HEIF or AVIF", "heifload_buffer"},
    {"PSD", "magickload_buffer", {"8BPS"}, psd_check},
    {"BMP", "magickload_buffer", {"BM"}},
    {"PNM", "magickload_buffer", {"P1", "P2", "P3", "P4"}},
    {"PNM", "magickload_buffer", {"P5", "P6", "P7"}},
};
static const file_kind svg = {"SVG", "svgload_buffer"};

static bool is_of_kind(helper_message file, const file_kind *kind) {
    if (!kind->signatures[0])
        return vips_foreign_is_a_buffer(kind->loader, file.bytes, file.size);
    for (size_t i = 0; i < COUNT_OF(kind->signatures) && kind->signatures[i]; i++) {
        size_t length = strlen(kind->signatures[i]);
        if (file.size >= length && memcmp(file.bytes, kind->signatures[i], length) == 0)
            return true;
    }
    return false;
}

const file_kind *kind_of(helper_message file, const char *name) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (is_of_kind(file, &kinds[i]))
            return &kinds[i];
    // An SVG has no signature, and its first tag may come after any amount of comment.
    return is_of_kind(file, &svg) || text_ends_with(name, ".svg") ? &svg : NULL;
}

const char *describe_kind(helper_message file) {
    static magic_t magic;
    if (!magic) {
        magic = magic_open(MAGIC_NONE);
        magic_load(magic, NULL);
    }
    const char *description = magic_buffer(magic, file.bytes, file.size);
    return description ? description : "data";
}

static VipsImage *call_loader(const file_kind *kind, helper_message file) {
    VipsImage *image = NULL;
    if (!text_ends_with(kind->loader, "_buffer"))
        return vips_call(kind->loader, HELPER_REQUEST_FILE, &image, NULL) ? NULL : image;
    VipsBlob *blob = vips_blob_new(NULL, file.bytes, file.size);
    int failed = vips_call(kind->loader, blob, &image, "fail_on", VIPS_FAIL_ON_ERROR, "access",
                           VIPS_ACCESS_SEQUENTIAL, NULL);
    vips_area_unref(VIPS_AREA(blob));
    return failed ? NULL : image;
}

static bool has_lost_tag;

// libtiff only warns of a tag that lies beyond the end of the file, though that may be the palette or the
// profile.
static void note_lost_tag(const char *domain, GLogLevelFlags level, const char *message, void *context) {
    (void)domain, (void)level, (void)context;
    if (strstr(message, "IO error during reading")) {
        vips_error("tiff", "%s", message);
        has_lost_tag = true;
    }
}

VipsImage *load(const file_kind *kind, helper_message file) {
    g_log_set_default_handler(note_lost_tag, NULL);
    has_lost_tag = false;
    VipsImage *image = call_loader(kind, file);
    if (has_lost_tag)
        g_clear_object(&image);
    return image;
}
