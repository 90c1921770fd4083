#include "cli/video.h"

#include "base/array.h"
#include "base/child.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "gfx/image.h"

#include <uv.h>

// By default ffmpeg converts with the matrix for standard-definition television and leaves the file untagged,
// so players guess another matrix and show wrong colors.
#define TO_YUV \
    "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+area," \
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
#define COLOR_TAGS \
    "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1", "-color_range", "tv"

// Browsers slow a GIF down to a crawl if it asks for more.
enum { MAX_GIF_RATE = 50, DEFAULT_RATE = 60 };

static const struct kind {
    const char *ending, *filters;
    bool has_alpha, needs_even_size;
    double max_rate;
    const char *arguments[24];
} kinds[] = {
    {".mp4", TO_YUV ",format=yuv420p", .needs_even_size = true,
     .arguments = {"-c:v", "libx264", "-crf", "16", "-preset", "veryfast", COLOR_TAGS, "-movflags",
                   "+faststart"}},
    {".webm", TO_YUV ",format=yuv420p",
     .arguments = {"-c:v", "libvpx-vp9", "-crf", "20", "-b:v", "0", "-cpu-used", "5", "-row-mt", "1",
                   COLOR_TAGS}},
    {".mov", TO_YUV ",format=yuva444p10le", .has_alpha = true, .needs_even_size = true,
     .arguments = {"-c:v", "prores", "-profile:v", "4", COLOR_TAGS}},
    // With one palette for all frames, ffmpeg would hold all of them in memory.
    {".gif", "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4",
     .max_rate = MAX_GIF_RATE},
};

struct video {
    const struct kind *kind;
    char *path, *temporary;
    size_t pixel_count;
    child *ffmpeg; // NULL if `error` is set
    int error;
    bool has_stopped;
};

static const struct kind *kind_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (text_ends_with(path, kinds[i].ending))
            return &kinds[i];
    return NULL;
}

bool video_is_supported(const char *path) {
    return kind_of(path);
}

double video_default_rate(const char *path) {
    return kind_of(path) && kind_of(path)->max_rate ? kind_of(path)->max_rate : DEFAULT_RATE;
}

static char *list_filters(const struct kind *kind, int width, int height, double rate) {
    builder filters = {0};
    if (kind->max_rate && rate > kind->max_rate)
        builder_format(&filters, "fps=%g,", kind->max_rate);
    if (kind->needs_even_size && (width % 2 || height % 2))
        builder_format(&filters, "pad=%d:%d,fillborders=right=%d:bottom=%d:mode=smear,", width + width % 2,
                       height + height % 2, width % 2, height % 2);
    builder_add(&filters, kind->filters);
    return builder_take(&filters);
}

static child *start_ffmpeg(const video *video, int width, int height, double rate) {
    const struct kind *kind = video->kind;
    char *size = text_format("%dx%d", width, height);
    // ffmpeg takes the nearest fraction. It needs every digit to find 30000/1001 again.
    char *rate_text = text_format("%.17g", rate);
    char *filters = list_filters(kind, width, height, rate);
    char *address =
        text_format("file:%s", video->temporary); // or a name could pass for an option or a protocol
    // Without -xerror, it reports success even if the end of the file could not be written.
    const char *const common[] = {"ffmpeg", "-v",  "error",      "-xerror",  "-nostdin",
                                  "-y",     "-f",  "rawvideo",   "-pix_fmt", "rgba",
                                  "-s",     size,  "-framerate", rate_text,  "-i",
                                  "pipe:0", "-vf", filters,      "-f",       kind->ending + 1};
    const char **arguments = NULL;
    memcpy(arraddnptr(arguments, COUNT_OF(common)), common, sizeof common);
    for (const char *const *argument = kind->arguments; *argument; argument++)
        arrput(arguments, *argument);
    arrput(arguments, address);
    arrput(arguments, NULL);
    child *started = child_start(arguments);
    arrfree(arguments);
    free(address);
    free(filters);
    free(rate_text);
    free(size);
    return started;
}

video *video_start(const char *path, int width, int height, double rate) {
    video *started = NEW(video);
    *started = (video){kind_of(path), path_real(path), .pixel_count = (size_t)width * height};
    started->temporary = text_format("%s.part", started->path);
    // Better to fail now than after an hour.
    started->error = file_may_replace(started->path);
    if (!started->error)
        started->error = file_write(started->temporary, "", 0);
    if (!started->error)
        started->ffmpeg = start_ffmpeg(started, width, height, rate);
    return started;
}

bool video_add(video *video, uint8_t *pixels) {
    if (!video->kind->has_alpha)
        image_flatten(pixels, video->pixel_count);
    video->has_stopped |= !video->ffmpeg || !child_write(video->ffmpeg, pixels, 4 * video->pixel_count);
    return !video->has_stopped;
}

static char *describe_failure(child_result result) {
    if (result.error == UV_ENOENT)
        return text_copy("video needs the program ffmpeg, which is not on the PATH");
    if (result.error)
        return text_format("ffmpeg cannot be started: %s", uv_strerror(result.error));
    if (result.signal)
        return text_format("ffmpeg was ended: %s", strsignal(result.signal));
    if (result.size)
        return text_format("ffmpeg says: %.*s", (int)strcspn(result.output, "\r\n"), result.output);
    return text_format("ffmpeg ended early, with status %d", result.status);
}

char *video_finish(video *video) {
    char *cause = NULL;
    if (video->ffmpeg) {
        child_result result = child_finish(video->ffmpeg);
        if (video->has_stopped || result.status || result.signal) {
            cause = describe_failure(result);
            file_remove(video->temporary);
        } else {
            video->error = file_replace(video->path, video->temporary);
        }
        free(result.output);
    }
    cause = video->error ? text_copy(uv_strerror(video->error)) : cause;
    free(video->path);
    free(video->temporary);
    free(video);
    return cause;
}
