// Takes frames from the GPU to files. While one is drawn, the last is read back and earlier ones are encoded.
#pragma once

#include "base/problem.h"

#include <weft/gfx.h>

typedef struct export export;

// Whether the name ends as a picture's or a video's does.
bool export_is_supported(const char *name);
// Whether the name is for all frames rather than just the last: a video, or a pattern such as "f%04d.png".
bool export_is_sequence(const char *name);

// The name must outlive it.
export *export_new(const char *name, double rate, problem **problems);
// Takes a flat texture. False once there has been a problem.
bool export_add(export *export, const weft_texture *texture, uint64_t frame);
// Waits until all is written, and frees it.
void export_finish(export *export);
