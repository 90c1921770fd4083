#include "gfx/upload.h"

#include "gfx/internal.h"
#include "gfx/texture.h"
#include "gfx/worker.h"

typedef struct texture_upload {
    const weft_texture *description;
    const void *pixels;
    bool is_cutout;
    const weft_texture *result;
} texture_upload;

static bool send_texture(void *argument) {
    texture_upload *upload = argument;
    upload->result =
        (upload->is_cutout ? texture_new_cutout : texture_new)(upload->description, upload->pixels);
    if (upload->result && gfx.is_worker)
        mipmaps_refresh(upload->result);
    return upload->result;
}

const weft_texture *upload_texture(const weft_texture *description, const void *pixels, bool is_cutout) {
    texture_upload upload = {description, pixels, is_cutout};
    gfx_worker_call(send_texture, &upload);
    return upload.result;
}

static bool send_mesh(void *mesh) {
    return mesh_upload(mesh);
}

void upload_mesh(weft_mesh *mesh) {
    gfx_worker_call(send_mesh, mesh);
}
