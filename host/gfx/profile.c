#include "gfx/profile.h"

#include "base/memory.h"
#include "base/object.h"

#include <lcms2.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// From one profile to sRGB. An object.
typedef struct conversion {
    cmsHTRANSFORM transform; // NULL if there is nothing to do
    weft_format format;
    size_t size;
    char profile[];
} conversion;

// Making one takes far longer than decoding a small image, and a folder of images has few profiles.
static conversion *recent[8];
static size_t next_recent;
static pthread_mutex_t recent_lock = PTHREAD_MUTEX_INITIALIZER;

static bool has_color_space(const void *profile, size_t size, const char name[4]) {
    enum { COLOR_SPACE = 16 };
    return size >= COLOR_SPACE + 4 && memcmp((const char *)profile + COLOR_SPACE, name, 4) == 0;
}

bool profile_is_cmyk(const void *profile, size_t size) {
    return has_color_space(profile, size, "CMYK");
}

// It works in place on pixels of four channels, and leaves the last alone.
static cmsHTRANSFORM make_transform(cmsHPROFILE from, weft_format format) {
    bool is_grey = cmsGetColorSpace(from) == cmsSigGrayData, is_deep = format == WEFT_RGBA16;
    cmsUInt32Number rgba = is_deep ? TYPE_RGBA_16 : TYPE_RGBA_8;
    cmsUInt32Number grey = COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | BYTES_SH(is_deep ? 2 : 1);
    // Unless told otherwise, Little CMS interpolates these in a coarse table, which is wrong in the shadows.
    cmsUInt32Number precision = is_deep ? cmsFLAGS_NOOPTIMIZE : is_grey ? cmsFLAGS_GRIDPOINTS(255) : 0;
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform =
        cmsCreateTransform(from, is_grey ? grey : rgba, srgb, rgba, INTENT_RELATIVE_COLORIMETRIC,
                           cmsFLAGS_BLACKPOINTCOMPENSATION | precision);
    cmsCloseProfile(srgb);
    return transform;
}

// The many profiles that mean sRGB differ in their rounding, which should not change an image that holds data.
static bool is_like_srgb(cmsHPROFILE profile) {
    enum { STEP = 51, ALL_CHANNELS = 3 };
    cmsHTRANSFORM transform = make_transform(profile, WEFT_RGBA8);
    if (!transform)
        return false;
    int worst = 0, first = cmsGetColorSpace(profile) == cmsSigGrayData ? ALL_CHANNELS : 0;
    // Greys, and each primary over a middle grey: in darker colours, rounding alone makes several levels.
    for (int varied = first; varied <= ALL_CHANNELS; varied++) {
        for (int level = varied == ALL_CHANNELS ? 0 : STEP; level <= UINT8_MAX; level++) {
            uint8_t color[4] = {0}, converted[4];
            for (int i = 0; i < 3; i++)
                color[i] = varied == i || varied == ALL_CHANNELS ? level : 2 * STEP;
            cmsDoTransform(transform, color, converted, 1);
            for (int i = 0; i < 3; i++)
                worst = MAX(worst, abs(converted[i] - color[i]));
        }
    }
    cmsDeleteTransform(transform);
    return worst <= 1;
}

static void destroy(void *object) {
    conversion *unwanted = object;
    if (unwanted->transform)
        cmsDeleteTransform(unwanted->transform);
}

static conversion *make_conversion(const void *profile, size_t size, weft_format format) {
    conversion *made = object_new(sizeof *made + size, destroy);
    made->format = format;
    made->size = size;
    memcpy(made->profile, profile, size);
    cmsHPROFILE opened = cmsOpenProfileFromMem(profile, size);
    if (opened) {
        made->transform = is_like_srgb(opened) ? NULL : make_transform(opened, format);
        cmsCloseProfile(opened);
    }
    return made;
}

// A new reference.
static conversion *find_conversion(const void *profile, size_t size, weft_format format) {
    pthread_mutex_lock(&recent_lock);
    conversion *found = NULL;
    for (size_t i = 0; i < COUNT_OF(recent) && recent[i] && !found; i++)
        if (recent[i]->format == format && recent[i]->size == size &&
            !memcmp(recent[i]->profile, profile, size))
            found = recent[i];
    if (!found) {
        found = make_conversion(profile, size, format);
        object_release(recent[next_recent]);
        recent[next_recent] = found;
        next_recent = (next_recent + 1) % COUNT_OF(recent);
    }
    object_retain(found);
    pthread_mutex_unlock(&recent_lock);
    return found;
}

void profile_apply(const void *profile, size_t size, bool is_grey, image *image) {
    const weft_texture *description = &image->description;
    bool fits = has_color_space(profile, size, "RGB ") || (is_grey && has_color_space(profile, size, "GRAY"));
    if (!fits || description->format > WEFT_RGBA16)
        return;
    conversion *found = find_conversion(profile, size, description->format);
    if (found->transform)
        cmsDoTransform(found->transform, image->pixels, image->pixels,
                       (cmsUInt32Number)description->width * description->height);
    object_release(found);
}
