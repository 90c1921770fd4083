#include "gfx/readback.h"

#include "gfx/internal.h"
#include "gfx/texture.h"

static bool make_room(readback *readback, size_t size) {
    GLbitfield access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    readback_free(readback);
    glCreateBuffers(1, &readback->buffer);
    glNamedBufferStorage(readback->buffer, size, NULL, access | GL_CLIENT_STORAGE_BIT);
    readback->pixels = glMapNamedBufferRange(readback->buffer, 0, size, access);
    readback->capacity = gfx_check_memory() && readback->pixels ? size : 0;
    return readback->capacity || gfx_fail("the graphics driver has no room for %zu bytes", size);
}

bool readback_start(readback *readback, const weft_texture *texture, weft_format format) {
    size_t size = (size_t)texture->width * texture->height * texture_pixel_size(format);
    if (size > readback->capacity && !make_room(readback, size))
        return false;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    texture_read(texture, format, NULL); // an offset into the buffer
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glDeleteSync(readback->fence);
    readback->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    return true;
}

void *readback_finish(readback *readback) {
    gfx_await(readback->fence);
    readback->fence = NULL;
    return readback->pixels;
}

void readback_free(readback *readback) {
    if (readback->buffer) {
        glDeleteSync(readback->fence);
        glDeleteBuffers(1, &readback->buffer);
    }
    *readback = (struct readback){0};
}
