#include "gfx/foreign.h"

#include "base/memory.h"
#include "gfx/deferred.h"
#include "gfx/draw.h"
#include "gfx/internal.h"

gfx_function gfx_find_function(const char *name) {
    deferring_end(); // the plugin's own OpenGL calls may read any texture
    return gfx_require() ? gfx_function_named(name) : NULL;
}

unsigned gfx_texture_name(const weft_texture *texture) {
    deferring_end();
    return texture_name(texture ? texture : texture_white(WEFT_FLAT));
}

static void reset_switches(void) {
    static const GLenum off[] = {GL_COLOR_LOGIC_OP,
                                 GL_DEPTH_CLAMP,
                                 GL_DITHER,
                                 GL_FRAMEBUFFER_SRGB,
                                 GL_LINE_SMOOTH,
                                 GL_POLYGON_SMOOTH,
                                 GL_PRIMITIVE_RESTART,
                                 GL_PRIMITIVE_RESTART_FIXED_INDEX,
                                 GL_RASTERIZER_DISCARD,
                                 GL_SAMPLE_ALPHA_TO_COVERAGE,
                                 GL_SAMPLE_ALPHA_TO_ONE,
                                 GL_SAMPLE_COVERAGE,
                                 GL_SAMPLE_MASK,
                                 GL_SAMPLE_SHADING,
                                 GL_SCISSOR_TEST};
    enum { CLIP_DISTANCES = 8 };
    for (size_t i = 0; i < COUNT_OF(off); i++)
        glDisable(off[i]);
    for (GLenum i = 0; i < CLIP_DISTANCES; i++)
        glDisable(GL_CLIP_DISTANCE0 + i);
    glEnable(GL_MULTISAMPLE);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
}

static void reset_pixel_transfer(void) {
    static const GLenum zero[] = {GL_PACK_ROW_LENGTH,    GL_PACK_IMAGE_HEIGHT,   GL_PACK_SKIP_ROWS,
                                  GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_IMAGES,    GL_PACK_SWAP_BYTES,
                                  GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_ROWS,
                                  GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES,  GL_UNPACK_SWAP_BYTES};
    for (size_t i = 0; i < COUNT_OF(zero); i++)
        glPixelStorei(zero[i], 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

// Also what a new context starts with.
void gfx_reset_state(void) {
    if (!gfx_is_open())
        return;
    // Direct3D's conventions, which effects count on.
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glFrontFace(GL_CW);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glDepthRange(0, 1);
    glLineWidth(1);
    reset_switches();
    reset_pixel_transfer();
    glUseProgram(0);
    glActiveTexture(GL_TEXTURE0);
    glBindSamplers(0, DRAW_RECORDS_UNIT + 1, NULL);
    glBindVertexArray(gfx.vertex_array);
    pass_restore();
}

// With no vertex array bound, foreign code cannot change weft's own by mistake.
void gfx_lend_state(void) {
    gfx_reset_state();
    if (gfx_is_open())
        glBindVertexArray(0);
}
