#include "gfx/planes.h"

#include "base/array.h"
#include "base/object.h"
#include "gfx/internal.h"
#include "gfx/texture.h"

#include <pthread.h>

// From EXT_texture_compression_s3tc, which every desktop driver has.
enum { COMPRESSED_RGB_DXT1 = 0x83F0, COMPRESSED_RGBA_DXT5 = 0x83F3 };
enum { BLOCK_EDGE = 4 };
// A thread that makes and drops many textures within one frame, as in seeking, must not fill the memory.
enum { MAX_SPARES = 64 };

typedef struct pixel_format {
    GLenum storage;
    size_t unit_size; // of a pixel or a block
    weft_format fits_in;
    bool has_alpha;
    GLenum channels, channel_type; // 0 if it is compressed
} pixel_format;

static const pixel_format formats[] = {
    [WEFT_PLANE_RGBA8] = {GL_RGBA8, 4, WEFT_RGBA8, true, GL_RGBA, GL_UNSIGNED_BYTE},
    [WEFT_PLANE_BGRA8] = {GL_RGBA8, 4, WEFT_RGBA8, true, GL_BGRA, GL_UNSIGNED_BYTE},
    [WEFT_PLANE_R8] = {GL_R8, 1, WEFT_RGBA8, false, GL_RED, GL_UNSIGNED_BYTE},
    [WEFT_PLANE_RG8] = {GL_RG8, 2, WEFT_RGBA8, false, GL_RG, GL_UNSIGNED_BYTE},
    [WEFT_PLANE_R16] = {GL_R16, 2, WEFT_RGBA16, false, GL_RED, GL_UNSIGNED_SHORT},
    [WEFT_PLANE_RG16] = {GL_RG16, 4, WEFT_RGBA16, false, GL_RG, GL_UNSIGNED_SHORT},
    [WEFT_PLANE_RGBA16] = {GL_RGBA16, 8, WEFT_RGBA16, true, GL_RGBA, GL_UNSIGNED_SHORT},
    [WEFT_PLANE_RGBA16F] = {GL_RGBA16F, 8, WEFT_RGBA16F, true, GL_RGBA, GL_HALF_FLOAT},
    [WEFT_PLANE_RGBA32F] = {GL_RGBA32F, 16, WEFT_RGBA32F, true, GL_RGBA, GL_FLOAT},
    [WEFT_PLANE_BC1] = {COMPRESSED_RGB_DXT1, 8, WEFT_RGBA8, false},
    [WEFT_PLANE_BC3] = {COMPRESSED_RGBA_DXT5, 16, WEFT_RGBA8, true},
    [WEFT_PLANE_BC4] = {GL_COMPRESSED_RED_RGTC1, 8, WEFT_RGBA8, false},
    [WEFT_PLANE_BC6H] = {GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, 16, WEFT_RGBA16F, false},
    [WEFT_PLANE_BC6H_SIGNED] = {GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, 16, WEFT_RGBA16F, false},
    [WEFT_PLANE_BC7] = {GL_COMPRESSED_RGBA_BPTC_UNORM, 16, WEFT_RGBA8, true},
};

typedef struct plane_texture {
    gpu_texture texture;
    GLenum storage;
} plane_texture;

// The storage of a texture that has been released.
typedef struct spare {
    GLuint name;
    int width, height;
    GLenum storage;
    GLsync unused; // passed once all drawing from it is done; NULL until the frame of its release has ended
    int idle_frames;
} spare;

static spare *spares; // the oldest first
static pthread_mutex_t spares_lock = PTHREAD_MUTEX_INITIALIZER;

static void return_to_pool(void *object) {
    const plane_texture *released = object;
    const weft_texture *size = &released->texture.public;
    pthread_mutex_lock(&spares_lock);
    arrput(spares, ((spare){released->texture.name, size->width, size->height, released->storage}));
    pthread_mutex_unlock(&spares_lock);
}

// Safe at any time, as the driver keeps a texture until the commands that read it have run.
static void delete_spare(size_t index) {
    glDeleteSync(spares[index].unused);
    glDeleteTextures(1, &spares[index].name);
    arrdel(spares, index);
}

// 0 if none fits.
static GLuint take_spare(const weft_plane *plane) {
    GLuint name = 0;
    pthread_mutex_lock(&spares_lock);
    for (size_t i = 0; i < arrlenu(spares) && !name; i++) {
        const spare *spare = &spares[i];
        if (spare->width == plane->width && spare->height == plane->height &&
            spare->storage == formats[plane->format].storage && spare->unused &&
            glClientWaitSync(spare->unused, 0, 0) != GL_TIMEOUT_EXPIRED) {
            name = spare->name;
            glDeleteSync(spare->unused);
            arrdel(spares, i);
        }
    }
    while (arrlenu(spares) > MAX_SPARES)
        delete_spare(0);
    pthread_mutex_unlock(&spares_lock);
    return name;
}

// In pixels, or in blocks if the plane is compressed.
static size_t units_along(const weft_plane *plane, int edge) {
    return formats[plane->format].channels ? edge : (edge + BLOCK_EDGE - 1) / BLOCK_EDGE;
}

static size_t row_size(const weft_plane *plane) {
    return units_along(plane, plane->width) * formats[plane->format].unit_size;
}

// The last row needs no gap after it.
static size_t plane_size(const weft_plane *plane) {
    return (units_along(plane, plane->height) - 1) * MAX(plane->stride, row_size(plane)) + row_size(plane);
}

static bool is_valid(const weft_plane *plane) {
    if ((size_t)plane->format >= COUNT_OF(formats))
        return gfx_fail("a plane has a format that this version of weft lacks");
    if (MIN(plane->width, plane->height) < 1 || MAX(plane->width, plane->height) > texture_limit())
        return gfx_fail("a plane cannot be %d by %d pixels; an edge has from 1 to %d", plane->width,
                        plane->height, texture_limit());
    const pixel_format *format = &formats[plane->format];
    size_t stride = plane->stride, size = plane->pixels ? plane->size : 0;
    if (stride && !format->channels)
        return gfx_fail("a compressed plane cannot have a stride");
    if (stride && (stride < row_size(plane) || stride % format->unit_size || stride > INT32_MAX))
        return gfx_fail("a plane's stride cannot be %zu bytes; a row has %zu, and a pixel %zu", stride,
                        row_size(plane), format->unit_size);
    return size >= plane_size(plane) || gfx_fail("a plane of %d by %d pixels needs %zu bytes, but has %zu",
                                                 plane->width, plane->height, plane_size(plane), size);
}

static void fill(GLuint name, const weft_plane *plane) {
    const pixel_format *format = &formats[plane->format];
    glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)(plane->stride / format->unit_size));
    if (format->channels)
        glTextureSubImage2D(name, 0, 0, 0, plane->width, plane->height, format->channels, format->channel_type,
                            plane->pixels);
    else
        glCompressedTextureSubImage2D(name, 0, 0, 0, plane->width, plane->height, format->storage,
                                      (GLsizei)plane_size(plane), plane->pixels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

const weft_texture *plane_texture_new(const weft_plane *plane) {
    if (!is_valid(plane))
        return NULL;
    const pixel_format *format = &formats[plane->format];
    GLuint name = take_spare(plane);
    if (!name) {
        glCreateTextures(GL_TEXTURE_2D, 1, &name);
        glTextureStorage2D(name, 1, format->storage, plane->width, plane->height);
    }
    fill(name, plane);
    if (!gfx_check_memory()) {
        glDeleteTextures(1, &name);
        return NULL;
    }
    plane_texture *made = object_new(sizeof *made, return_to_pool);
    made->texture = (gpu_texture){.public = {plane->width, plane->height, .format = format->fits_in},
                                  .name = name,
                                  .is_opaque = !format->has_alpha};
    made->storage = format->storage;
    return &made->texture.public;
}

void planes_end_frame(void) {
    bool has_fenced = false;
    pthread_mutex_lock(&spares_lock);
    for (size_t i = arrlenu(spares); i-- > 0;) {
        if (!spares[i].unused) {
            spares[i].unused = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
            has_fenced = true;
        } else if (++spares[i].idle_frames > IDLE_FRAMES) {
            delete_spare(i);
        }
    }
    pthread_mutex_unlock(&spares_lock);
    if (has_fenced)
        glFlush(); // or other contexts might never see the fences pass
}

void planes_trim(void) {
    pthread_mutex_lock(&spares_lock);
    while (arrlenu(spares))
        delete_spare(arrlenu(spares) - 1);
    arrfree(spares);
    pthread_mutex_unlock(&spares_lock);
}
