#include "gfx/draw.h"

#include "base/memory.h"
#include "gfx/converted.h"
#include "gfx/internal.h"

#include <float.h>
#include <string.h>

enum { LOG_SIZE = 800 };
enum { MIN_QUADS_IN_PART = 16384, MAX_PARTS = 8 };

static bool attach_stage(GLuint program, GLenum kind, const char *source) {
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[LOG_SIZE] = "";
    if (!compiled)
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || gfx_fail("the graphics driver cannot compile the %s shader: %.*s",
                                kind == GL_VERTEX_SHADER ? "vertex" : "pixel", (int)strcspn(log, "\n"), log);
}

static bool link_stages(GLuint program) {
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    char log[LOG_SIZE] = "";
    if (!linked)
        glGetProgramInfoLog(program, sizeof log, NULL, log);
    for (char *end = log; (end = strchr(end, '\n'));)
        *end = ' ';
    return linked || gfx_fail("the graphics driver cannot link the shaders: %s", log);
}

// A linked program works without them, and the driver can then free them.
static void detach_stages(GLuint program) {
    GLuint stages[2];
    glGetAttachedShaders(program, COUNT_OF(stages), NULL, stages);
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        glDetachShader(program, stages[i]);
}

unsigned program_new(const char *vertex_source, const char *pixel_source) {
    if (!gfx_require())
        return 0;
    GLuint program = glCreateProgram();
    if (attach_stage(program, GL_VERTEX_SHADER, vertex_source) &&
        attach_stage(program, GL_FRAGMENT_SHADER, pixel_source) && link_stages(program)) {
        detach_stages(program);
        return program;
    }
    glDeleteProgram(program);
    return 0;
}

void program_free(unsigned program) {
    if (!program)
        return;
    deferred_flush();
    glDeleteProgram(program);
}

static bool bind_textures(const draw_call *call) {
    // Converting draws, so all of that comes before the first is bound.
    const weft_texture *converted[DRAW_ORDER_UNIT];
    size_t count = MIN(call->texture_count, COUNT_OF(converted));
    for (size_t unit = 0; unit < count; unit++) {
        const draw_texture *use = &call->textures[unit];
        converted[unit] = use->texture;
        if (!texture_convert(&converted[unit], use->linearize, use->premultiply))
            return false;
    }
    for (size_t unit = 0; unit < count; unit++) {
        const draw_texture *use = &call->textures[unit];
        const weft_texture *texture = converted[unit];
        if (!texture || texture->shape != use->shape)
            texture = texture_white(use->shape);
        weft_sampler sampler = use->sampler;
        // Filtering between levels that are not there costs some drivers time all the same.
        if (!texture || !texture->mipmaps)
            sampler.mipmap = sampler.first_level = 0;
        if (sampler.mipmap || sampler.first_level)
            mipmaps_refresh(texture);
        // As in Direct3D 9, a sampler with no mipmap filter keeps to its first level.
        int only_level = sampler.mipmap ? 0 : sampler.first_level;
        sampler.first_level -= only_level;
        glBindTextureUnit(unit, only_level ? texture_view(texture, only_level)
                                : texture  ? texture_name(texture)
                                           : 0);
        sampler_bind(unit, &sampler);
    }
    return true;
}

static void orient(bool upside_down) {
    glClipControl(upside_down ? GL_LOWER_LEFT : GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glFrontFace(upside_down ? GL_CCW : GL_CW);
}

static void bind_records(const draw_call *call) {
    for (size_t i = 0; i < WEFT_MAX_PARTS; i++) {
        size_t floats = call->parts[i].record_size / sizeof(float);
        if (call->parts[i].records)
            records_bind(call->parts[i].records, DRAW_RECORDS_UNIT + i,
                         floats == 1   ? GL_R32F
                         : floats == 2 ? GL_RG32F
                                       : GL_RGBA32F);
    }
    if (call->order)
        records_bind(call->order, DRAW_ORDER_UNIT, GL_R32UI);
}

bool draw_bind(const draw_call *call, size_t copies, size_t vertex_count) {
    pass_target *target = pass_current();
    const weft_render_state *state = call->state;
    target->is_opaque &= !state->no_blend && !state->separate_alpha;
    pass_clear_if_pending(call->covers_target && state->no_blend && !state->masked_channels &&
                          state->cull <= WEFT_CULL_NONE && state->fill != WEFT_FILL_WIREFRAME);
    draw_header *header = uniforms_bind(sizeof *header + call->uniforms_size, 0);
    if (!header)
        return false;
    *header = (draw_header){call->first,
                            call->first + call->count,
                            copies,
                            vertex_count,
                            1.0F / target->viewport_width,
                            1.0F / target->viewport_height,
                            state->alpha_reference,
                            state->point_size > 0 ? state->point_size : 1,
                            state->least_point_size,
                            state->greatest_point_size > 0 ? state->greatest_point_size : FLT_MAX};
    if (call->uniforms_size)
        memcpy(header + 1, call->uniforms, call->uniforms_size);
    bind_records(call);
    return bind_textures(call);
}

draw_call draw_range(const draw_call *call, size_t start, size_t end, size_t total) {
    draw_call range = *call;
    range.first += call->count * start / total;
    range.count = call->first + call->count * end / total - range.first;
    return range;
}

static bool draw_at_once(const draw_call *call, const pass_target *target) {
    mesh_batch batch;
    if (!mesh_bind(call->mesh, call->semantics, call->count, &batch))
        return false;
    if (batch.instances == 0)
        return true;
    if (!draw_bind(call, batch.copies, batch.vertex_count))
        return false;
    weft_render_state state = *call->state;
    state.masked_channels |= target->masked_channels;
    for (size_t i = 0; i < COUNT_OF(state.further_masked_channels); i++)
        state.further_masked_channels[i] |= target->masked_channels;
    state_apply(&state, target->premultiplied);
    glUseProgram(call->program);
    if (call->is_upside_down)
        orient(true);
    glDrawElementsInstanced(batch.mode, batch.copies * batch.index_count, GL_UNSIGNED_INT, NULL,
                            batch.instances);
    if (call->is_upside_down)
        orient(false);
    gfx.draw_calls++;
    return true;
}

// A software driver transforms vertices on the calling thread, and its other threads start on the pixels only
// when it is flushed. With sprites drawn in a few parts, the two overlap.
bool draw(const draw_call *call) {
    const pass_target *target = pass_current();
    if (!target)
        return gfx_fail("its code draws outside a pass");
    if (defer_draw(call))
        return true;
    size_t part_count = gfx.is_software && !call->mesh ? MIN(call->count / MIN_QUADS_IN_PART, MAX_PARTS) : 0;
    if (part_count < 2)
        return draw_at_once(call, target);
    for (size_t i = 0; i < part_count; i++) {
        draw_call part = draw_range(call, i, i + 1, part_count);
        if (!draw_at_once(&part, target))
            return false;
        glFlush();
    }
    return true;
}
