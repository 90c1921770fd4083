#include "gfx/converted.h"

#include "base/array.h"
#include "base/object.h"
#include "base/text.h"
#include "gfx/internal.h"
#include "gfx/texture.h"

enum { LINEARIZE = 1, PREMULTIPLY = 2 };

static const char vertex_source[] = //
    "#version 450\n"
    "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }\n";

static const char pixel_format[] = //
    "#version 450\n"
    "const bool linearize = bool(%d), premultiply = bool(%d);\n"
    "layout(binding = 0) uniform sampler2D source;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    color = texelFetch(source, ivec2(gl_FragCoord.xy), 0);\n"
    "    if (linearize)\n"
    "        color.rgb = mix(pow((color.rgb + 0.055) / 1.055, vec3(2.4)), color.rgb / 12.92,\n"
    "                        lessThanEqual(color.rgb, vec3(0.04045)));\n"
    "    if (premultiply) {\n"
    "        if (color.a == 0) color.a = 1.0 / 2048;\n"
    "        color.rgb *= color.a;\n"
    "    }\n"
    "}\n";

// `source` is only compared, as that texture may be gone. Its `current_copies` tells whether the copy is up to
// date.
typedef struct copy {
    const weft_texture *source, *texture;
    unsigned conversion;
    uint64_t used_frame;
} copy;

static _Thread_local copy *copies;
static _Thread_local unsigned programs[(LINEARIZE | PREMULTIPLY) + 1];
static _Thread_local GLuint framebuffer;

static bool use_program(unsigned conversion) {
    if (!programs[conversion]) {
        char *source = text_format(pixel_format, conversion & LINEARIZE, conversion & PREMULTIPLY);
        programs[conversion] = program_new(vertex_source, source);
        free(source);
    }
    if (!framebuffer)
        glCreateFramebuffers(1, &framebuffer);
    glUseProgram(programs[conversion]);
    return programs[conversion];
}

static void draw_from(const weft_texture *flat) {
    glBindTextureUnit(0, texture_name(flat));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

// The program reads flat textures, so each face of a cube or layer of a volume goes through one.
static bool draw_layers(const weft_texture *source, const weft_texture *target) {
    const weft_texture *flat =
        texture_new(&(weft_texture){source->width, source->height, .format = source->format}, NULL);
    if (!flat)
        return false;
    bool is_cube = source->shape == WEFT_CUBE;
    for (int layer = 0; layer < (is_cube ? 6 : source->depth); layer++) {
        glCopyImageSubData(texture_name(source), is_cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_3D, 0, 0, 0, layer,
                           texture_name(flat), GL_TEXTURE_2D, 0, 0, 0, 0, source->width, source->height, 1);
        glNamedFramebufferTextureLayer(framebuffer, GL_COLOR_ATTACHMENT0, texture_name(target), 0, layer);
        draw_from(flat);
    }
    object_release(flat);
    return true;
}

static bool fill(const weft_texture *source, const weft_texture *target, unsigned conversion) {
    if (!use_program(conversion))
        return false;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, source->width, source->height);
    state_apply(&(weft_render_state){.no_blend = true}, false);
    sampler_bind(0, &(weft_sampler){0});
    bool is_filled = true;
    if (source->shape == WEFT_FLAT) {
        glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture_name(target), 0);
        draw_from(source);
    } else {
        is_filled = draw_layers(source, target);
    }
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, 0, 0);
    pass_restore();
    ((gpu_texture *)target)->mipmaps_stale = true;
    return is_filled;
}

static copy *find_copy(const weft_texture *source, unsigned conversion) {
    EACH (known, copies)
        if (known->source == source && known->conversion == conversion)
            return known;
    arrput(copies, ((copy){.source = source, .conversion = conversion}));
    return &arrlast(copies);
}

bool texture_convert(const weft_texture **texture, bool linearize, bool premultiply) {
    gpu_texture *source = (gpu_texture *)*texture;
    if (!source)
        return true;
    unsigned conversion = (linearize ? LINEARIZE : 0) | (premultiply && !source->is_opaque ? PREMULTIPLY : 0);
    if (!conversion)
        return true;
    copy *found = find_copy(*texture, conversion);
    found->used_frame = gfx.frame;
    unsigned bit = 1U << conversion;
    if (!found->texture || !(source->current_copies & bit)) {
        source->current_copies &= ~bit;
        weft_texture description = source->public;
        description.format = MAX(description.format, WEFT_RGBA16); // eight bits would lose the dark colours
        object_release(found->texture);
        found->texture = texture_new(&description, NULL);
        if (!found->texture || !fill(*texture, found->texture, conversion))
            return false;
        source->current_copies |= bit;
    }
    *texture = found->texture;
    return true;
}

void converted_trim(bool all) {
    for (size_t i = arrlenu(copies); i-- > 0;) {
        if (all || gfx.frame - copies[i].used_frame > IDLE_FRAMES) {
            object_release(copies[i].texture);
            arrdelswap(copies, i);
        }
    }
    if (!all)
        return;
    arrfree(copies);
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        program_free(programs[i]);
        programs[i] = 0;
    }
    glDeleteFramebuffers(1, &framebuffer);
    framebuffer = 0;
}
