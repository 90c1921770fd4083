#include "gfx/uploader.h"

#include "base/object.h"
#include "gfx/internal.h"
#include "gfx/planes.h"

#include <uv.h>

typedef struct upload {
    const weft_plane *planes;
    size_t count;
    const weft_texture **textures;
    const char *error;
} upload;

struct uploader {
    uv_thread_t thread;
    uv_mutex_t mutex; // held by the caller whose upload is under way
    uv_sem_t requested, done;
    upload *upload; // NULL asks the thread to end
};

static bool make_textures(const upload *upload) {
    for (size_t i = 0; i < upload->count; i++)
        if (!(upload->textures[i] = plane_texture_new(&upload->planes[i])))
            return false;
    // Once the GPU is done, other contexts can use the textures without a fence of their own.
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    gfx_await(fence);
    return true;
}

static void serve(void *argument) {
    uploader *self = argument;
    for (uv_sem_wait(&self->requested); self->upload; uv_sem_wait(&self->requested)) {
        if (!gfx_require() || !make_textures(self->upload))
            self->upload->error = object_string("%s", gfx_error());
        uv_sem_post(&self->done);
    }
    gfx_close();
}

static void destroy(void *object) {
    uploader *self = object;
    if (self->thread) {
        uv_sem_post(&self->requested);
        uv_thread_join(&self->thread);
    }
    uv_sem_destroy(&self->requested);
    uv_sem_destroy(&self->done);
    uv_mutex_destroy(&self->mutex);
}

uploader *uploader_new(void) {
    if (!gfx_require())
        return NULL;
    uploader *made = object_new(sizeof *made, destroy);
    uv_mutex_init(&made->mutex);
    uv_sem_init(&made->requested, 0);
    uv_sem_init(&made->done, 0);
    int result = uv_thread_create(&made->thread, serve, made);
    if (result == 0)
        return made;
    made->thread = 0;
    object_release(made);
    gfx_fail("cannot start a thread to upload textures: %s", uv_strerror(result));
    return NULL;
}

const char *uploader_run(uploader *uploader, const weft_plane *planes, size_t count,
                         const weft_texture **textures) {
    for (size_t i = 0; i < count; i++)
        textures[i] = NULL;
    upload upload = {planes, count, textures};
    uv_mutex_lock(&uploader->mutex);
    uploader->upload = &upload;
    uv_sem_post(&uploader->requested);
    uv_sem_wait(&uploader->done);
    uploader->upload = NULL;
    uv_mutex_unlock(&uploader->mutex);
    for (size_t i = 0; upload.error && i < count; i++) {
        object_release(textures[i]);
        textures[i] = NULL;
    }
    return upload.error;
}
