// Buffers that stay mapped, so that the CPU writes where the GPU reads. A released buffer waits in a pool, and
// is reused once the GPU has finished the last frame that drew from it.
#include "base/array.h"
#include "base/object.h"
#include "gfx/draw.h"
#include "gfx/internal.h"

enum { MIN_BUFFER_SIZE = 1 << 12, UNIFORM_BUFFER = 1 << 18 };
// Larger buffers are copied to the GPU's own memory. A shader reads over the bus several times slower than a
// copy does, and would do so in every frame.
enum { MIN_RESIDENT_SIZE = 1 << 16 };

typedef struct mapped_buffer {
    weft_records public;
    GLuint name;
    GLuint resident; // a copy in the GPU's own memory, made when the records are first drawn
    size_t uncopied; // bytes
    GLuint texture;  // of the copy, if there is one
    GLenum format;   // of the texture
    size_t size;
    uint64_t drawn_frame, pooled_frame;
} mapped_buffer;

static _Thread_local mapped_buffer **pool; // each holds a reference
static _Thread_local mapped_buffer *uniforms;
static _Thread_local size_t uniforms_used;

static GLint64 driver_limit(GLenum name, GLint64 *known) {
    if (!*known)
        glGetInteger64v(name, known);
    return *known;
}

// Eight sizes to each doubling: a slice count that varies a little can reuse its buffers, and little is wasted.
static size_t size_class(size_t size) {
    size_t step = MIN_BUFFER_SIZE;
    while (16 * step < size)
        step *= 2;
    return (MAX(size, 1) + step - 1) / step * step;
}

static void delete_storage(mapped_buffer *buffer) {
    glDeleteTextures(1, &buffer->texture);
    glDeleteBuffers(2, (GLuint[]){buffer->name, buffer->resident});
    buffer->name = 0;
    object_release(buffer);
}

static void return_to_pool(void *object) {
    mapped_buffer *buffer = object;
    buffer->pooled_frame = gfx.frame;
    if (buffer->name)
        arrput(pool, object_retain(buffer));
}

static mapped_buffer *find_buffer(size_t size) {
    for (size_t i = 0; i < arrlenu(pool); i++) {
        mapped_buffer *found = pool[i];
        if (found->size == size && found->drawn_frame <= gfx.finished_frame) {
            arrdelswap(pool, i);
            return found;
        }
    }
    const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    mapped_buffer *made = object_new(sizeof *made, return_to_pool);
    made->size = size;
    glCreateBuffers(1, &made->name);
    glNamedBufferStorage(made->name, size, NULL, access);
    made->public.bytes = glMapNamedBufferRange(made->name, 0, size, access);
    if (gfx_check_memory() && made->public.bytes)
        return made;
    delete_storage(made);
    gfx_fail("the graphics driver has no room for %zu bytes", size);
    return NULL;
}

weft_records *records_new(size_t size) {
    static _Thread_local GLint64 texels;
    if (!gfx_require())
        return NULL;
    size_t limit = driver_limit(GL_MAX_TEXTURE_BUFFER_SIZE, &texels) * sizeof(weft_register);
    if (size > limit) {
        gfx_fail("its slices take %zu bytes, and this graphics driver reads at most %zu", size, limit);
        return NULL;
    }
    mapped_buffer *buffer = find_buffer(MIN(size_class(size), limit));
    if (!buffer)
        return NULL;
    buffer->uncopied = size;
    return &buffer->public;
}

// Without room for a copy, shaders read the mapped buffer.
static void make_texture(mapped_buffer *buffer) {
    glCreateTextures(GL_TEXTURE_BUFFER, 1, &buffer->texture);
    if (gfx.is_software || buffer->size < MIN_RESIDENT_SIZE)
        return;
    glCreateBuffers(1, &buffer->resident);
    glNamedBufferStorage(buffer->resident, buffer->size, NULL, 0);
    if (!gfx_check_memory()) {
        glDeleteBuffers(1, &buffer->resident);
        buffer->resident = 0;
    }
}

size_t records_capacity(const weft_records *records) {
    return ((const mapped_buffer *)records)->size;
}

void records_bind(const weft_records *records, GLuint unit, GLenum format) {
    mapped_buffer *buffer = (mapped_buffer *)records;
    buffer->drawn_frame = gfx.frame;
    if (!buffer->texture)
        make_texture(buffer);
    if (buffer->resident && buffer->uncopied)
        glCopyNamedBufferSubData(buffer->name, buffer->resident, 0, 0, buffer->uncopied);
    buffer->uncopied = 0;
    if (buffer->format != format)
        glTextureBuffer(buffer->texture, format, buffer->resident ? buffer->resident : buffer->name);
    buffer->format = format;
    glBindTextureUnit(unit, buffer->texture);
}

void *uniforms_bind(size_t size, GLuint binding) {
    static _Thread_local GLint64 alignment;
    if (!uniforms || uniforms_used + size > uniforms->size) {
        object_release(uniforms);
        uniforms = (mapped_buffer *)records_new(MAX(size, UNIFORM_BUFFER));
        uniforms_used = 0;
        if (!uniforms)
            return NULL;
    }
    size_t offset = uniforms_used, step = driver_limit(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &alignment);
    uniforms_used += (size + step - 1) / step * step;
    uniforms->drawn_frame = gfx.frame;
    glBindBufferRange(GL_UNIFORM_BUFFER, binding, uniforms->name, offset, size);
    return (char *)uniforms->public.bytes + offset;
}

void buffers_trim(bool all) {
    if (all) {
        object_release(uniforms);
        uniforms = NULL;
    }
    for (size_t i = arrlenu(pool); i-- > 0;) {
        if (all || gfx.frame - pool[i]->pooled_frame > IDLE_FRAMES) {
            delete_storage(pool[i]);
            arrdelswap(pool, i);
        }
    }
    if (all)
        arrfree(pool);
}
