// Image files of every kind, as ImageMagick, libvips and FFmpeg write them.
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "gfx/image.h"
#include "support/picture.h"

#include <arpa/inet.h>
#include <lcms2.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 48, HEIGHT = 32, LONGEST_EDGE = 4096 };

#define SVG(content) \
    "<svg xmlns='http://www.w3.org/2000/svg' xmlns:x='http://www.w3.org/1999/xlink' viewBox='0 0 48 " \
    "32'>" content "</svg>"

// Runs a shell command in which $out is the file to write.
static void make(const char *file, const char *command) {
    char *line = text_format("out=%s; %s", file, command);
    assert_int_equal(run_tool((const char *[]){"sh", "-c", line, NULL}), 0);
    free(line);
}

static image read_image(const char *path) {
    image read;
    const char *failure = image_read(path, LONGEST_EDGE, &read);
    if (failure)
        fail_msg("%s: %s", path, failure);
    return read;
}

static const char *failure_of(const char *path) {
    image read;
    const char *failure = image_read(path, LONGEST_EDGE, &read);
    image_free(&read);
    return failure ? failure : "it was read";
}

// From 0 to 255, whatever the format.
static double level_at(const image *image, size_t index) {
    switch (image->description.format) {
    case WEFT_RGBA8: return ((uint8_t *)image->pixels)[index];
    case WEFT_RGBA16: return ((uint16_t *)image->pixels)[index] / 257.0;
    default: return ((float *)image->pixels)[index] * 255.0;
    }
}

static void assert_image(const char *path, painter *paint, const void *context, double tolerance) {
    image read = read_image(path);
    assert_int_equal(read.description.width, WIDTH);
    assert_int_equal(read.description.height, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        rgba color = paint(i % WIDTH, i / WIDTH, context);
        const double expected[] = {color.r, color.g, color.b, color.a};
        for (size_t channel = 0; channel < 4; channel++) {
            double actual = level_at(&read, (size_t)4 * i + channel);
            if (!(fabs(actual - expected[channel]) <= tolerance))
                fail_msg("%s: channel %zu of pixel %d is %g, not %g", path, channel, i, actual,
                         expected[channel]);
        }
    }
    image_free(&read);
}

static rgba paint_plain(int x, int y, const void *color) {
    (void)x, (void)y;
    return *(const rgba *)color;
}

// Smooth for the lossy formats, and of 192 colours for those with a palette.
static rgba paint_colors(int x, int y, const void *context) {
    (void)context;
    int column = x / 3, row = y / 3;
    return (rgba){120 + 4 * column, 80 + 4 * row, 90, 255};
}

static rgba paint_greys(int x, int y, const void *context) {
    (void)context;
    int level = 17 * ((x + y) % 16);
    return (rgba){level, level, level, 255};
}

static int write_sources(void **state) {
    enter_sandbox(state);
    write_picture("colors.png", WIDTH, HEIGHT, paint_colors, NULL);
    write_picture("greys.png", WIDTH, HEIGHT, paint_greys, NULL);
    make("colors.png", "mogrify -alpha off -define png:color-type=2 $out");
    make("greys.png", "mogrify -alpha off -define png:color-type=0 -define png:bit-depth=8 $out");
    return 0;
}

// ---- Formats -----------------------------------------------------------------------------------------------

#define COLORS(options) paint_colors, "convert colors.png " options " $out"
#define GREYS(options) paint_greys, "convert greys.png " options " $out"

static const struct sample {
    const char *file;
    painter *paint;
    const char *command;
    double tolerance;
} samples[] = {
    {"a.png", COLORS("-strip")},
    {"a.jpg", COLORS("-quality 100"), 3},
    {"progressive.jpg", COLORS("-quality 100 -interlace jpeg"), 3},
    {"a.gif", COLORS("")},
    {"a.bmp", COLORS("")},
    {"rle.bmp", COLORS("-type palette -compress rle -define bmp:format=bmp3")},
    {"a.tga", COLORS("-orient TopLeft")},
    {"rle.tga", COLORS("-orient TopLeft -compress rle")},
    {"a.ppm", COLORS("")},
    {"16.ppm", COLORS("-depth 16")},
    {"text.ppm", COLORS("-compress none")},
    {"15.pgm", GREYS("-depth 4")},
    {"a.psd", COLORS("-type truecolor -compress rle")},
    {"16.psd", COLORS("-type truecolor -depth 16")},
    {"grey.psd", GREYS("")},
    {"a.webp", COLORS("-define webp:lossless=true")},
    {"lossy.webp", COLORS("-quality 100"), 8},
    {"a.avif", COLORS("-quality 100"), 8},
    {"a.heic", COLORS("-quality 100"), 8},
    {"a.tif", COLORS("-compress lzw")},
    {"palette.tif", COLORS("-type palette")},
    {"grey.tif", GREYS("-depth 16 -define tiff:endian=msb")},
    {"float.tif", COLORS("-depth 32 -define quantum:format=floating-point -compress zip"), 0.01},
    {"inks.tif", COLORS("-colorspace CMYK"), 1},
    {"lab.tif", COLORS("-colorspace Lab"), 3},
    {"turned.tif", COLORS("-rotate -90 -orient RightTop")},
    {"a.dds", COLORS("-define dds:compression=none")},
    {"mipmaps.dds", COLORS("-define dds:compression=dxt5 -define dds:mipmaps=3"), 8},
    {"a.hdr", COLORS("-set colorspace RGB"), 1},
    {"a.exr", paint_colors, "ffmpeg -v error -y -i colors.png -pix_fmt gbrpf32le -compression zip1 $out", 1},
};

static void each_format_gives_its_pixels(void **state) {
    (void)state;
    for (const struct sample *sample = samples; sample < samples + COUNT_OF(samples); sample++) {
        make(sample->file, sample->command);
        assert_image(sample->file, sample->paint, NULL, sample->tolerance);
    }
}

static void assert_cuts_are_refused(const char *path) {
    enum { SIGNATURE_SIZE = 12 }; // fewer bytes may not tell the kind
    char *bytes, *cut_path = text_format("cut-%s", path);
    size_t size;
    assert_int_equal(file_read(path, SIZE_MAX / 2, &bytes, &size), 0);
    for (size_t cut = 1; cut <= 10; cut++) {
        size_t kept = SIGNATURE_SIZE + (size - SIGNATURE_SIZE) * cut / 11;
        assert_int_equal(file_write(cut_path, bytes, kept), 0);
        const char *failure = failure_of(cut_path);
        if (!strstr(failure, "is incomplete"))
            fail_msg("%s, cut at %zu of %zu bytes: %s", path, kept, size, failure);
    }
    free(cut_path);
    free(bytes);
}

static void each_format_is_refused_when_cut_at_ten_places(void **state) {
    (void)state;
    for (const struct sample *sample = samples; sample < samples + COUNT_OF(samples); sample++) {
        make(sample->file, sample->command);
        assert_cuts_are_refused(sample->file);
    }
    write_text("a.svg", SVG("<rect width='9' height='9'/><rect x='20' width='9' height='9'/>"));
    assert_cuts_are_refused("a.svg");
    write_text("empty.png", "");
    assert_contains(failure_of("empty.png"), "is incomplete");
}

static void a_file_goes_by_its_content_and_not_its_name(void **state) {
    (void)state;
    make("webp.png", "convert colors.png -define webp:lossless=true webp:$out");
    assert_image("webp.png", paint_colors, NULL, 0);
    write_text("page.png", "<!DOCTYPE html>\n<html><body>Not found</body></html>\n");
    assert_contains(failure_of("page.png"), "HTML document");
    make("packed.jpg", "gzip <colors.png >$out");
    assert_contains(failure_of("packed.jpg"), "gzip");
    make("inks.psd", "convert colors.png -colorspace CMYK $out");
    assert_contains(failure_of("inks.psd"), "PSD in CMYK");
    write_text("wide.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='5000' height='2'/>");
    assert_contains(failure_of("wide.svg"), "5000 by 2 pixels");
}

static void an_exr_is_straightened_and_may_be_brighter_than_white(void **state) {
    (void)state;
    // Planes of green, blue, red and alpha.
    assert_int_equal(file_write("pixel.raw", (float[]){0.25F, -1, 4, 0.5F}, 4 * sizeof(float)), 0);
    make("pixel.exr", "ffmpeg -v error -f rawvideo -s 1x1 -pix_fmt gbrapf32le -i pixel.raw $out");
    image read = read_image("pixel.exr");
    assert_memory_equal(read.pixels, ((float[]){8, 0.5F, -2, 0.5F}), 4 * sizeof(float));
    assert_true(read.has_clear_parts);
    image_free(&read);
}

static void an_hdr_file_gets_only_what_it_can_hold(void **state) {
    (void)state;
    float pixels[] = {0.25F, -0.02F, -3, 1, NAN, 2, -INFINITY, 1, INFINITY, 0, 0, 1};
    assert_null(image_write("out.hdr", 3, 1, pixels));
    image read = read_image("out.hdr");
    assert_memory_equal(read.pixels, ((float[]){0.25F, 0, 0, 1, 0, 2, 0, 1}), 8 * sizeof(float));
    assert_true(((float *)read.pixels)[8] > 1e37);
    image_free(&read);
}

// ---- SVG ---------------------------------------------------------------------------------------------------

static void an_svg_is_drawn_with_straight_alpha(void **state) {
    (void)state;
    char *text = text_format(
        "\xEF\xBB\xBF<!--%2000s-->" SVG("<rect width='48' height='32' fill='#c83c28' opacity='0.6'/>"), "");
    write_text("veil.svg", text);
    free(text);
    assert_image("veil.svg", paint_plain, &(rgba){200, 60, 40, 153}, 2);
}

static void an_svg_reads_no_other_file_and_no_server(void **state) {
    (void)state;
    int server = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    assert_int_equal(bind(server, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(listen(server, 1), 0);
    getsockname(server, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    char *path = path_real("colors.png");
    char *references[] = {text_copy("colors.png"), text_copy(path), text_format("file://%s", path),
                          text_format("http://127.0.0.1:%d/colors.png", ntohs(address.sin_port))};
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        char *text = text_format(SVG("<image width='48' height='32' x:href='%s'/>"), references[i]);
        write_text("linked.svg", text);
        assert_image("linked.svg", paint_plain, &(rgba){0}, 0);
        free(text);
        free(references[i]);
    }
    assert_int_equal(poll(&(struct pollfd){server, POLLIN}, 1, 0), 0);
    close(server);
    free(path);

    write_text("embedded.svg", SVG("<image width='48' height='32' x:href='data:image/png;base64,DATA'/>"));
    make("embedded.svg", "sed -i \"s|DATA|$(base64 -w0 colors.png)|\" $out");
    assert_image("embedded.svg", paint_colors, NULL, 0);
}

// ---- Colour profiles ---------------------------------------------------------------------------------------

#define ADOBE_GAMMA (563 / 256.0)
#define GREY_GAMMA 1.8

static void save_profile(cmsHPROFILE profile, const char *path) {
    assert_true(cmsSaveProfileToFile(profile, path));
    cmsCloseProfile(profile);
}

static double encode_srgb(double light) {
    light = fmin(fmax(light, 0), 1);
    return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

// The matrix follows from the primaries of the two spaces, which differ only in green.
static rgba paint_from_adobe_rgb(int x, int y, const void *source) {
    rgba stored = paint_picture(x, y, source);
    double r = pow(stored.r / 255, ADOBE_GAMMA), g = pow(stored.g / 255, ADOBE_GAMMA),
           b = pow(stored.b / 255, ADOBE_GAMMA);
    return (rgba){encode_srgb(1.39836 * r - 0.39836 * g), encode_srgb(g),
                  encode_srgb(1.04293 * b - 0.04293 * g), stored.a};
}

static rgba paint_from_grey(int x, int y, const void *source) {
    double level = encode_srgb(pow(paint_picture(x, y, source).r / 255, GREY_GAMMA));
    return (rgba){level, level, level, 255};
}

static void adobe_rgb_becomes_srgb(void **state) {
    (void)state;
    cmsToneCurve *curve = cmsBuildGamma(NULL, ADOBE_GAMMA);
    save_profile(cmsCreateRGBProfile(&(cmsCIExyY){0.3127, 0.3290, 1},
                                     &(cmsCIExyYTRIPLE){{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}},
                                     (cmsToneCurve *[]){curve, curve, curve}),
                 "adobe.icc");
    cmsFreeToneCurve(curve);
    picture noise = write_noise("noise.png", WIDTH, HEIGHT);
    static const char *const files[] = {"adobe.png", "adobe.tif", "adobe.psd", "adobe.webp", "adobe.bmp"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        make(files[i], "convert noise.png -alpha off -profile adobe.icc -define webp:lossless=true $out");
        assert_image(files[i], paint_from_adobe_rgb, &noise, 1.5);
    }
    make("deep.png", "convert noise.png -profile adobe.icc png64:$out");
    assert_image("deep.png", paint_from_adobe_rgb, &noise, 0.5);
    picture colors = read_picture("colors.png");
    make("adobe.jpg", "convert colors.png -profile adobe.icc -quality 100 $out");
    assert_image("adobe.jpg", paint_from_adobe_rgb, &colors, 4);
    make("veil.png", "convert colors.png -alpha set -channel A -evaluate set 40% +channel png32:bare.png && "
                     "convert bare.png -profile adobe.icc png32:$out");
    picture veil = read_picture("bare.png");
    assert_image("veil.png", paint_from_adobe_rgb, &veil, 1.5);
}

static void a_grey_profile_is_applied(void **state) {
    (void)state;
    cmsToneCurve *curve = cmsBuildGamma(NULL, GREY_GAMMA);
    save_profile(cmsCreateGrayProfile(cmsD50_xyY(), curve), "grey.icc");
    cmsFreeToneCurve(curve);
    picture greys = read_picture("greys.png");
    static const char *const files[] = {"gamma.png", "gamma.tif", "gamma.jpg"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        make(files[i], "convert greys.png -profile grey.icc -quality 100 $out");
        assert_image(files[i], paint_from_grey, &greys, 2);
    }
}

// This profile is too long for one segment of a JPEG.
static void cmyk_is_converted_by_its_profile(void **state) {
    (void)state;
    save_profile(cmsCreate_sRGBProfile(), "screen.icc");
    static const char *const files[] = {"print.jpg", "print.tif"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        make(files[i],
             "vips icc_transform colors.png $out[Q=100] cmyk --black-point-compensation && "
             "convert $out -intent relative -black-point-compensation -profile screen.icc png24:proof.png");
        picture proof = read_picture("proof.png");
        assert_image(files[i], paint_picture, &proof, 2);
        assert_image(files[i], paint_colors, NULL, 10);
        assert_cuts_are_refused(files[i]);
    }
}

static void an_srgb_profile_changes_no_level(void **state) {
    (void)state;
    picture noise = write_noise("noise.png", WIDTH, HEIGHT);
    // That of libvips has a table for its curve, and rounded primaries.
    make("srgb.icc", "vips icc_transform colors.png tagged.png srgb && convert tagged.png $out");
    make("tagged.png",
         "convert noise.png -profile srgb.icc -define png:preserve-iCCP png48:$out && grep -q iCCP $out");
    assert_image("tagged.png", paint_picture, &noise, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_gives_its_pixels),
        cmocka_unit_test(each_format_is_refused_when_cut_at_ten_places),
        cmocka_unit_test(a_file_goes_by_its_content_and_not_its_name),
        cmocka_unit_test(an_exr_is_straightened_and_may_be_brighter_than_white),
        cmocka_unit_test(an_hdr_file_gets_only_what_it_can_hold),
        cmocka_unit_test(an_svg_is_drawn_with_straight_alpha),
        cmocka_unit_test(an_svg_reads_no_other_file_and_no_server),
        cmocka_unit_test(adobe_rgb_becomes_srgb),
        cmocka_unit_test(a_grey_profile_is_applied),
        cmocka_unit_test(cmyk_is_converted_by_its_profile),
        cmocka_unit_test(an_srgb_profile_changes_no_level),
    };
    return cmocka_run_group_tests(tests, write_sources, leave_sandbox);
}
