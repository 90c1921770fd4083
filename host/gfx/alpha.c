// Textures have straight alpha, as effects expect. Filtering then mixes in the colour of clear texels, so those
// next to visible ones are given their neighbours' colour, and mipmaps are averaged premultiplied.
#include "base/memory.h"
#include "base/object.h"
#include "gfx/draw.h"
#include "gfx/internal.h"
#include "gfx/texture.h"

typedef enum conversion { PREMULTIPLY, STRAIGHTEN, PAD_ONLY } conversion;

static const char vertex_source[] = //
    "#version 450\n"
    "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }\n";

static const char pixel_source[] = //
    "#version 450\n"
    "const int PREMULTIPLY = 0, STRAIGHTEN = 1;\n"
    "layout(location = 0) uniform int conversion;\n"
    "layout(location = 1) uniform int level;\n"
    "layout(binding = 0) uniform sampler2D source;\n"
    "layout(binding = 1) uniform sampler2D premultiplied;\n"
    "out vec4 color;\n"
    "vec4 sum_around(ivec2 at, int level) {\n"
    "    vec4 sum = vec4(0);\n"
    "    ivec2 last = textureSize(premultiplied, level) - 1;\n"
    "    for (int y = -1; y <= 1; y++)\n"
    "        for (int x = -1; x <= 1; x++)\n"
    "            sum += texelFetch(premultiplied, clamp(at + ivec2(x, y), ivec2(0), last), level);\n"
    "    return sum;\n"
    "}\n"
    "void main() {\n"
    "    ivec2 at = ivec2(gl_FragCoord.xy);\n"
    "    color = texelFetch(source, at, level);\n"
    "    if (conversion == PREMULTIPLY) {\n"
    "        color.rgb *= color.a;\n"
    "    } else if (color.a > 0) {\n"
    "        if (conversion == STRAIGHTEN) color.rgb /= color.a;\n"
    // Painting programs leave clear texels black or white; any other colour was meant.
    "    } else if (color.rgb == vec3(0) || color.rgb == vec3(1)) {\n"
    "        vec4 sum = sum_around(at, level);\n"
    // Filtering also mixes a level with the next, in which what is visible reaches further.
    "        if (sum.a == 0 && level + 1 < textureQueryLevels(premultiplied)) sum = sum_around(at / 2, level + "
    "1);\n"
    "        if (sum.a > 0) color.rgb = sum.rgb / sum.a;\n"
    "    }\n"
    "}\n";

static _Thread_local unsigned program;
static _Thread_local GLuint framebuffer;

static void convert(conversion conversion, const weft_texture *target, int level, const weft_texture *source,
                    const weft_texture *premultiplied) {
    if (!program) {
        program = program_new(vertex_source, pixel_source);
        glCreateFramebuffers(1, &framebuffer);
    }
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture_name(target), level);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    int width = MAX(target->width >> level, 1), height = MAX(target->height >> level, 1);
    glViewport(0, 0, width, height);
    state_apply(&(weft_render_state){.no_blend = true}, false);
    glUseProgram(program);
    glUniform1i(0, conversion);
    glUniform1i(1, level);
    for (GLuint unit = 0; unit < 2; unit++) {
        glBindTextureUnit(unit, texture_name(unit ? premultiplied : source));
        sampler_bind(unit, &(weft_sampler){.mipmap = WEFT_POINT});
    }
    for (int top = 0; next_strip(&top, width, height);)
        glDrawArrays(GL_TRIANGLES, 0, 3);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, 0, 0);
}

void alpha_straighten(const weft_texture *picture, const weft_texture *premultiplied,
                      const weft_texture *original) {
    if (picture->mipmaps)
        mipmaps_make(premultiplied);
    for (int level = 0; level < texture_levels(picture); level++) {
        bool exact = original && level == 0;
        convert(exact ? PAD_ONLY : STRAIGHTEN, picture, level, exact ? original : premultiplied, premultiplied);
    }
}

const weft_texture *texture_new_cutout(const weft_texture *description, const void *pixels) {
    if (pass_current()) {
        gfx_fail("an image cannot be loaded during a pass");
        return NULL;
    }
    weft_texture plain = *description, precise = *description;
    plain.mipmaps = false;
    precise.format = MAX(description->format, WEFT_RGBA16);
    const weft_texture *original = texture_new(&plain, pixels);
    const weft_texture *premultiplied = original ? texture_new(&precise, NULL) : NULL;
    const weft_texture *picture = premultiplied ? texture_new(description, NULL) : NULL;
    if (picture) {
        convert(PREMULTIPLY, premultiplied, 0, original, original);
        alpha_straighten(picture, premultiplied, original);
    }
    object_release(original);
    object_release(premultiplied);
    return picture;
}

void alpha_close(void) {
    program_free(program);
    glDeleteFramebuffers(1, &framebuffer);
    program = framebuffer = 0;
}
