#include "base/memory.h"
#include "gfx/internal.h"

// What Mesa does for glGenerateTextureMipmap, which cannot be split into strips.
static void shrink_in_strips(const weft_texture *texture) {
    GLuint source, target;
    glCreateFramebuffers(1, &source);
    glCreateFramebuffers(1, &target);
    int width = texture->width, height = texture->height;
    for (int level = 1; level < texture_levels(texture); level++) {
        int new_width = MAX(width / 2, 1), new_height = MAX(height / 2, 1);
        glNamedFramebufferTexture(source, GL_COLOR_ATTACHMENT0, texture_name(texture), level - 1);
        glNamedFramebufferTexture(target, GL_COLOR_ATTACHMENT0, texture_name(texture), level);
        for (int top = 0; next_strip(&top, new_width, new_height);)
            glBlitNamedFramebuffer(source, target, 0, 0, width, height, 0, 0, new_width, new_height,
                                   GL_COLOR_BUFFER_BIT, GL_LINEAR);
        width = new_width;
        height = new_height;
    }
    glDeleteFramebuffers(2, (GLuint[]){source, target});
}

void mipmaps_make(const weft_texture *texture) {
    if (gfx.is_worker && gfx.is_software && texture->shape == WEFT_FLAT)
        shrink_in_strips(texture);
    else
        glGenerateTextureMipmap(texture_name(texture));
}

void mipmaps_refresh(const weft_texture *texture) {
    gpu_texture *own = (gpu_texture *)texture;
    if (texture->mipmaps && own->mipmaps_stale)
        mipmaps_make(texture);
    own->mipmaps_stale = false;
}
