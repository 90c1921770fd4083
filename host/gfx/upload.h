// Sending large things to the GPU from any thread, by way of worker.h.
#pragma once

#include <weft/gfx.h>

// As texture_new, or texture_new_cutout. In the background its mipmaps are made too.
const weft_texture *upload_texture(const weft_texture *description, const void *pixels, bool is_cutout);
// Nothing else may use the mesh meanwhile. If this fails, the first draw tries again and tells why.
void upload_mesh(weft_mesh *mesh);
