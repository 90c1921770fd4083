// Textures that are filled on a thread with its own context, so that the drawing thread neither copies their
// pixels nor waits for them.
#pragma once

#include <weft/live.h>

// An object, which any thread may use and release. The first context must be open for as long as it lives.
typedef struct uploader uploader;
uploader *uploader_new(void);

// Makes a texture of each plane, and waits until the GPU has them. If that fails, it makes none, and gives the
// cause as a string object. Any thread may release the textures, but only one may draw with them.
const char *uploader_run(uploader *uploader, const weft_plane *planes, size_t count,
                         const weft_texture **textures);
