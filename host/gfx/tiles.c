#include "gfx/tiles.h"

#include "base/memory.h"
#include "gfx/internal.h"

// A call is drawn in as many rounds as keep its masks within this.
enum { MASK_BYTES = 1 << 24 };
// llvmpipe breaks off a shader's loops after 65,535 turns in all.
enum { MAX_IN_SOFTWARE_ROUND = 1 << 13, MAX_IN_ROUND = 1 << 22 };

static _Thread_local GLuint masks, top_edge;

static bool depends_on_scale(const draw_texture *use) {
    return use->texture && ((use->sampler.mipmap && use->texture->mipmaps) ||
                            (use->sampler.minify == WEFT_POINT) != (use->sampler.magnify == WEFT_POINT));
}

bool tiles_can_draw(const draw_call *call, tile_style *style) {
    const pass_target *target = pass_current();
    const weft_render_state *state = call->state;
    if (!target || !target->only_buffer || state->cull > WEFT_CULL_NONE || state->fill == WEFT_FILL_WIREFRAME)
        return false;
    *style = (tile_style){blending_of(state, target->premultiplied),
                          state->masked_channels | target->masked_channels, target->only_buffer->format, false};
    for (const draw_texture *use = call->textures; use < call->textures + call->texture_count; use++) {
        if (depends_on_scale(use) && !use->is_read_flat)
            return false;
        style->needs_gradients |= depends_on_scale(use);
    }
    return true;
}

bool tile_program_link(tile_program *program, tile_step step, const char *source) {
    GLuint shader = glCreateShader(GL_COMPUTE_SHADER), name = glCreateProgram();
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(name, shader);
    glDeleteShader(shader);
    glLinkProgram(name);
    program->steps[step] = name;
    GLint is_linked;
    glGetProgramiv(name, GL_LINK_STATUS, &is_linked);
    return is_linked;
}

void tile_program_free(tile_program *program) {
    for (size_t i = 0; i < TILE_STEPS; i++)
        program_free(program->steps[i]);
}

static size_t groups_of(size_t size, size_t count) {
    return (count + size - 1) / size;
}

// The pixels that are in both the viewport and the target.
typedef struct area {
    int left, top, width, height;
} area;

static area area_of(const pass_target *target) {
    int left = MAX(target->viewport_left, 0), top = MAX(target->viewport_top, 0);
    return (area){left, top, MIN(target->viewport_left + target->viewport_width, target->width) - left,
                  MIN(target->viewport_top + target->viewport_height, target->height) - top};
}

static void use_step(const tile_program *program, tile_step step, area area, size_t quad_groups) {
    const pass_target *target = pass_current();
    glUseProgram(program->steps[step]);
    glUniform4f(TILE_VIEWPORT, (float)target->viewport_left, (float)target->viewport_top,
                (float)target->viewport_width, (float)target->viewport_height);
    glUniform4i(TILE_AREA, area.left, area.top, area.width, area.height);
    glUniform1ui(TILE_MASK_WORDS, quad_groups * TILE_THREADS / 32);
}

// Drivers differ in whether a pixel whose middle is on a level edge goes to the shape below or above it. This
// is one pixel, drawn with a top edge through it.
static GLuint try_top_edge(void) {
    GLuint texture, framebuffer;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_R8, 1, 1);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, 1, 1);
    state_apply(&(weft_render_state){.no_blend = true}, false);
    glClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
    unsigned program = program_new(
        "#version 450\nvoid main() { gl_Position = vec4(gl_VertexID - 1, -(gl_VertexID & 1), 0, 1); }\n",
        "#version 450\nout vec4 color;\nvoid main() { color = vec4(1); }\n");
    glUseProgram(program);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    program_free(program);
    pass_restore();
    glDeleteFramebuffers(1, &framebuffer);
    return texture;
}

static bool bind_shared(void) {
    if (!masks) {
        top_edge = try_top_edge();
        glCreateBuffers(1, &masks);
        glNamedBufferStorage(masks, MASK_BYTES, NULL, 0);
        if (!gfx_check_memory())
            tiles_close();
    }
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, masks);
    glBindImageTexture(1, top_edge, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R8);
    return masks;
}

bool tiles_draw(const draw_call *call, const tile_program *program) {
    const pass_target *target = pass_current();
    area area = area_of(target);
    if (area.width <= 0 || area.height <= 0)
        return true;
    if (!bind_shared())
        return draw(call);
    glBindImageTexture(0, texture_name(target->only_buffer), 0, GL_FALSE, 0, GL_READ_WRITE,
                       format_storage(target->only_buffer->format));
    size_t columns = groups_of(TILE_EDGE, area.width), rows = groups_of(TILE_EDGE, area.height);
    size_t fitting = (size_t)MASK_BYTES * 8 / (columns + rows) / TILE_THREADS * TILE_THREADS;
    size_t rounds =
        groups_of(MIN(fitting, gfx.is_software ? MAX_IN_SOFTWARE_ROUND : MAX_IN_ROUND), call->count);
    for (size_t i = 0; i < rounds; i++) {
        draw_call round = draw_range(call, i, i + 1, rounds);
        if (!draw_bind(&round, 1, 4))
            return false;
        size_t quad_groups = groups_of(TILE_THREADS, round.count);
        use_step(program, TILE_BIN, area, quad_groups);
        glDispatchCompute(quad_groups, 1, 1);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        use_step(program, TILE_BLEND, area, quad_groups);
        weft_color constant = call->state->blend_constant;
        glUniform4f(TILE_BLEND_CONSTANT, constant.r, constant.g, constant.b, constant.a);
        glDispatchCompute(columns, rows, 1);
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
        gfx.draw_calls++;
        gfx.tiled_calls++;
    }
    gfx.is_drawing = true;
    return true;
}

void tiles_close(void) {
    glDeleteBuffers(1, &masks);
    glDeleteTextures(1, &top_edge);
    masks = top_edge = 0;
}
