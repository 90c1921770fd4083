#include "gfx/texture.h"

#include "base/array.h"
#include "base/object.h"
#include "gfx/internal.h"

#include <math.h>
#include <string.h>

static const struct {
    GLenum storage, channel_type;
    size_t pixel_size;
} formats[] = {
    [WEFT_RGBA8] = {GL_RGBA8, GL_UNSIGNED_BYTE, 4},
    [WEFT_RGBA16] = {GL_RGBA16, GL_UNSIGNED_SHORT, 8},
    [WEFT_RGBA16F] = {GL_RGBA16F, GL_HALF_FLOAT, 8},
    [WEFT_RGBA32F] = {GL_RGBA32F, GL_FLOAT, 16},
};

static const struct {
    GLenum target, limit;
} shapes[] = {
    [WEFT_FLAT] = {GL_TEXTURE_2D, GL_MAX_TEXTURE_SIZE},
    [WEFT_CUBE] = {GL_TEXTURE_CUBE_MAP, GL_MAX_CUBE_MAP_TEXTURE_SIZE},
    [WEFT_VOLUME] = {GL_TEXTURE_3D, GL_MAX_3D_TEXTURE_SIZE},
};

static _Thread_local gpu_texture **pool; // each holds a reference
static _Thread_local const weft_texture *whites[COUNT_OF(shapes)];

GLenum format_storage(weft_format format) {
    return formats[format].storage;
}

size_t texture_pixel_size(weft_format format) {
    return formats[format].pixel_size;
}

static int edge_limit(weft_shape shape) {
    static _Thread_local GLint limits[COUNT_OF(shapes)];
    if (!limits[shape])
        glGetIntegerv(shapes[shape].limit, &limits[shape]);
    return limits[shape];
}

int texture_limit(void) {
    return edge_limit(WEFT_FLAT);
}

static int layer_count(const weft_texture *texture) {
    return texture->shape == WEFT_VOLUME ? texture->depth : texture->shape == WEFT_CUBE ? 6 : 1;
}

static int longest_edge(const weft_texture *texture) {
    return MAX(MAX(texture->width, texture->height), texture->shape == WEFT_VOLUME ? texture->depth : 1);
}

int texture_levels(const weft_texture *texture) {
    return texture->mipmaps ? ilogb(longest_edge(texture)) + 1 : 1;
}

bool textures_match(const weft_texture *a, const weft_texture *b) {
    return a->width == b->width && a->height == b->height && layer_count(a) == layer_count(b) &&
           a->shape == b->shape && a->format == b->format && a->mipmaps == b->mipmaps;
}

static bool is_valid(const weft_texture *wanted) {
    if ((size_t)wanted->shape >= COUNT_OF(shapes) || (size_t)wanted->format >= COUNT_OF(formats))
        return gfx_fail("a texture has a shape or format that this version of weft lacks");
    if (wanted->width < 1 || wanted->height < 1 || layer_count(wanted) < 1 ||
        longest_edge(wanted) > edge_limit(wanted->shape))
        return gfx_fail("a texture cannot be %d by %d pixels; an edge has from 1 to %d", wanted->width,
                        wanted->height, edge_limit(wanted->shape));
    return wanted->shape != WEFT_CUBE || wanted->width == wanted->height ||
           gfx_fail("the faces of a cube texture must be square, not %d by %d", wanted->width, wanted->height);
}

static GLuint make_storage(const weft_texture *wanted) {
    GLuint name;
    size_t size =
        (size_t)wanted->width * wanted->height * layer_count(wanted) * formats[wanted->format].pixel_size;
    if (gfx.is_software && !memory_has_room(size))
        return gfx_fail("out of memory for a texture of %d by %d pixels", wanted->width, wanted->height);
    glCreateTextures(shapes[wanted->shape].target, 1, &name);
    GLenum storage = format_storage(wanted->format);
    if (wanted->shape == WEFT_VOLUME)
        glTextureStorage3D(name, texture_levels(wanted), storage, wanted->width, wanted->height, wanted->depth);
    else
        glTextureStorage2D(name, texture_levels(wanted), storage, wanted->width, wanted->height);
    if (gfx_check_memory())
        return name;
    glDeleteTextures(1, &name);
    return 0;
}

GLuint texture_view(const weft_texture *texture, int level) {
    gpu_texture *full = (gpu_texture *)texture;
    level = MIN(level, texture_levels(texture) - 1);
    while (arrlen(full->views) <= level)
        arrput(full->views, 0);
    if (!full->views[level]) {
        glGenTextures(1, &full->views[level]);
        glTextureView(full->views[level], shapes[texture->shape].target, full->name,
                      format_storage(texture->format), level, 1, 0,
                      texture->shape == WEFT_CUBE ? layer_count(texture) : 1);
    }
    return full->views[level];
}

static void return_to_pool(void *object) {
    gpu_texture *texture = object;
    texture->pooled_frame = gfx.frame;
    if (texture->name)
        arrput(pool, object_retain(texture));
}

static gpu_texture *find_texture(const weft_texture *wanted) {
    gpu_texture *found;
    for (size_t i = 0; i < arrlenu(pool); i++) {
        if (textures_match(&(found = pool[i])->public, wanted)) {
            arrdelswap(pool, i);
            return found;
        }
    }
    GLuint name = make_storage(wanted);
    found = name ? object_new(sizeof *found, return_to_pool) : NULL;
    if (found)
        found->name = name;
    return found;
}

// False for all but flat textures of bytes, which is what photographs and videos are.
static bool is_known_opaque(const weft_texture *description, const uint8_t *pixels) {
    if (description->shape != WEFT_FLAT || description->format != WEFT_RGBA8)
        return false;
    size_t size = (size_t)description->width * description->height * 4;
    for (size_t alpha = 3; alpha < size; alpha += 4)
        if (pixels[alpha] != UINT8_MAX)
            return false;
    return true;
}

const weft_texture *texture_new(const weft_texture *description, const void *pixels) {
    gpu_texture *texture = gfx_require() && is_valid(description) ? find_texture(description) : NULL;
    if (!texture)
        return NULL;
    GLuint name = texture->name;
    *texture = (gpu_texture){*description, name, pixels != NULL, .views = texture->views};
    if (!pixels)
        return &texture->public;
    GLenum type = formats[description->format].channel_type;
    int width = description->width, height = description->height;
    if (description->shape == WEFT_FLAT)
        texture_update(&texture->public, 0, 0, width, height, pixels);
    else
        glTextureSubImage3D(name, 0, 0, 0, 0, width, height, layer_count(description), GL_RGBA, type, pixels);
    texture->is_opaque = is_known_opaque(description, pixels);
    return &texture->public;
}

void texture_update(const weft_texture *texture, int x, int y, int width, int height, const void *pixels) {
    ((gpu_texture *)texture)->is_opaque = false;
    ((gpu_texture *)texture)->current_copies = 0;
    size_t row_size = width * texture_pixel_size(texture->format);
    for (int top = 0, rows = strip_height(width, height); top < height; top += rows) {
        if (top > 0)
            glFinish(); // lets other threads have the driver
        glTextureSubImage2D(texture_name(texture), 0, x, y + top, width, MIN(rows, height - top), GL_RGBA,
                            formats[texture->format].channel_type, (const char *)pixels + top * row_size);
    }
}

void texture_read(const weft_texture *texture, weft_format format, void *pixels) {
    if (((const gpu_texture *)texture)->is_deferred)
        deferred_flush();
    // By rows, as the driver takes the size as an int.
    size_t row_size = texture->width * formats[format].pixel_size;
    int step = (int)MAX(INT32_MAX / row_size, 1);
    for (int row = 0; row < texture->height; row += MIN(step, texture->height)) {
        int rows = MIN(step, texture->height - row);
        glGetTextureSubImage(texture_name(texture), 0, 0, row, 0, texture->width, rows, 1, GL_RGBA,
                             formats[format].channel_type, (GLsizei)(rows * row_size),
                             (char *)pixels + row * row_size);
    }
}

const weft_texture *texture_white(weft_shape shape) {
    uint8_t faces[6][4];
    if (!whites[shape])
        whites[shape] =
            texture_new(&(weft_texture){1, 1, 1, shape, WEFT_RGBA8, false}, memset(faces, 255, sizeof faces));
    return whites[shape];
}

void textures_trim(bool all) {
    for (size_t shape = 0; all && shape < COUNT_OF(whites); shape++) {
        object_release(whites[shape]);
        whites[shape] = NULL;
    }
    for (size_t i = arrlenu(pool); i-- > 0;) {
        gpu_texture *idle = pool[i];
        if (all || gfx.frame - idle->pooled_frame > IDLE_FRAMES) {
            glDeleteTextures((GLsizei)arrlen(idle->views), idle->views);
            texture_delete(&idle->public);
            arrfree(idle->views);
            idle->name = 0;
            object_release(idle);
            arrdelswap(pool, i);
        }
    }
    if (all)
        arrfree(pool);
}
