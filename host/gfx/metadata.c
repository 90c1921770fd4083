#include "gfx/metadata.h"

#include <libexif/exif-data.h>
#include <png.h>
#include <string.h>

typedef struct span {
    const uint8_t *bytes;
    size_t size;
} span;

static bool starts_with(span span, const void *start, size_t size) {
    return span.size >= size && memcmp(span.bytes, start, size) == 0;
}

// ---- JPEG --------------------------------------------------------------------------------------------------

enum { MARKER = 0xFF, START_OF_SCAN = 0xDA, APP1 = 0xE1, APP2 = 0xE2 };

bool is_jpeg_file(const uint8_t *bytes, size_t size) {
    return starts_with((span){bytes, size}, "\xFF\xD8", 2);
}

static int orientation_of(span exif) {
    ExifData *notes = exif_data_new_from_data(exif.bytes, exif.size);
    const ExifEntry *entry =
        notes ? exif_content_get_entry(notes->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
    int orientation =
        entry && entry->size == 2 ? exif_get_short(entry->data, exif_data_get_byte_order(notes)) : 1;
    exif_data_unref(notes);
    return orientation;
}

// A segment is a marker, its kind, two bytes of length that count themselves, and the content.
static void read_jpeg(const uint8_t *bytes, size_t size, metadata *found) {
    static const char exif_name[] = "Exif\0", profile_name[] = "ICC_PROFILE";
    // After its name, each piece of a profile has its number and the count of pieces.
    enum { PIECE_HEADER = sizeof profile_name + 2 };
    span pieces[UINT8_MAX + 1] = {0}, exif = {0};
    for (size_t at = 2; at + 4 <= size;) {
        uint8_t kind = bytes[at + 1];
        if (bytes[at] != MARKER || kind == MARKER) { // padding
            at++;
            continue;
        }
        size_t length = bytes[at + 2] << 8 | bytes[at + 3];
        if (kind == START_OF_SCAN || length < 2 || at + 2 + length > size)
            break;
        span content = {bytes + at + 4, length - 2};
        if (kind == APP1 && !exif.size && starts_with(content, exif_name, sizeof exif_name))
            exif = content;
        if (kind == APP2 && content.size > PIECE_HEADER &&
            starts_with(content, profile_name, sizeof profile_name))
            pieces[content.bytes[sizeof profile_name]] =
                (span){content.bytes + PIECE_HEADER, content.size - PIECE_HEADER};
        at += 2 + length;
    }
    if (exif.size)
        found->orientation = orientation_of(exif);
    for (size_t i = 0; i <= UINT8_MAX; i++)
        if (pieces[i].size)
            builder_add_bytes(&found->profile, (const char *)pieces[i].bytes, pieces[i].size);
}

// ---- PNG ---------------------------------------------------------------------------------------------------

bool is_png_file(const uint8_t *bytes, size_t size) {
    return starts_with((span){bytes, size}, "\x89PNG\r\n\x1A\n", 8);
}

static void feed_png(png_structp png, png_bytep to, size_t size) {
    span *rest = png_get_io_ptr(png);
    if (size > rest->size)
        png_longjmp(png, 1);
    memcpy(to, rest->bytes, size);
    *rest = (span){rest->bytes + size, rest->size - size};
}

// libpng would print these.
static void on_png_error(png_structp png, const char *message) {
    (void)message;
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, const char *message) {
    (void)png, (void)message;
}

static void read_png(const uint8_t *bytes, size_t size, metadata *found) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_png_error, on_png_warning);
    png_infop info = png_create_info_struct(png);
    span rest = {bytes, size};
    if (info) {
        if (setjmp(png_jmpbuf(png)) == 0) {
            png_set_read_fn(png, &rest, feed_png);
            png_read_info(png, info);
            png_charp name;
            png_bytep profile;
            png_uint_32 length;
            if (png_get_iCCP(png, info, &name, &(int){0}, &profile, &length))
                builder_add_bytes(&found->profile, (const char *)profile, length);
        }
    }
    png_destroy_read_struct(&png, &info, NULL);
}

metadata metadata_read(const uint8_t *bytes, size_t size) {
    metadata found = {.orientation = 1};
    if (is_jpeg_file(bytes, size))
        read_jpeg(bytes, size, &found);
    else if (is_png_file(bytes, size))
        read_png(bytes, size, &found);
    return found;
}
