// ICC colour profiles, through Little CMS. Any thread.
#pragma once

#include "gfx/image.h"

bool profile_is_cmyk(const void *profile, size_t size);
// Converts the colours of a flat image of 8 or 16 bits to sRGB. `is_grey` says that its file has no colours.
// A profile that is as good as sRGB changes nothing; nor does one that is damaged or does not fit the image.
void profile_apply(const void *profile, size_t size, bool is_grey, image *image);
