// Render and sampler states, in OpenGL's terms.
#include "base/array.h"
#include "gfx/internal.h"

#include <string.h>

// Each table is indexed by weft's constant. Zero, and what is not listed, gives the default.
#define LOOK_UP(table, index, fallback) \
    ((index) < COUNT_OF(table) && (table)[index] ? (table)[index] : (fallback))

enum { MAX_SAMPLERS = 256, DEFAULT_ANISOTROPY = 8 };

static _Thread_local struct known_sampler {
    weft_sampler states;
    GLuint name;
} * samplers;

static GLenum blend_factor(size_t factor) {
    static const GLenum factors[] = {
        [WEFT_ZERO] = GL_ZERO,
        [WEFT_ONE] = GL_ONE,
        [WEFT_SOURCE_COLOR] = GL_SRC_COLOR,
        [WEFT_INVERSE_SOURCE_COLOR] = GL_ONE_MINUS_SRC_COLOR,
        [WEFT_SOURCE_ALPHA] = GL_SRC_ALPHA,
        [WEFT_INVERSE_SOURCE_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
        [WEFT_TARGET_ALPHA] = GL_DST_ALPHA,
        [WEFT_INVERSE_TARGET_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
        [WEFT_TARGET_COLOR] = GL_DST_COLOR,
        [WEFT_INVERSE_TARGET_COLOR] = GL_ONE_MINUS_DST_COLOR,
        [WEFT_SOURCE_ALPHA_SATURATED] = GL_SRC_ALPHA_SATURATE,
        [WEFT_CONSTANT] = GL_CONSTANT_COLOR,
        [WEFT_INVERSE_CONSTANT] = GL_ONE_MINUS_CONSTANT_COLOR,
    };
    return factors[factor];
}

static GLenum blend_equation(size_t operation) {
    static const GLenum equations[] = {[WEFT_SUBTRACT] = GL_FUNC_SUBTRACT,
                                       [WEFT_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT,
                                       [WEFT_MINIMUM] = GL_MIN,
                                       [WEFT_MAXIMUM] = GL_MAX};
    return LOOK_UP(equations, operation, GL_FUNC_ADD);
}

static GLenum comparison(size_t kind, GLenum fallback) {
    // Both list them in the same order.
    return kind >= WEFT_NEVER && kind <= WEFT_ALWAYS ? GL_NEVER + (kind - WEFT_NEVER) : fallback;
}

static GLenum stencil_action(size_t action) {
    static const GLenum actions[] = {
        [WEFT_REPLACE] = GL_REPLACE, [WEFT_INCREMENT_SATURATED] = GL_INCR, [WEFT_DECREMENT_SATURATED] = GL_DECR,
        [WEFT_INVERT] = GL_INVERT,   [WEFT_INCREMENT] = GL_INCR_WRAP,      [WEFT_DECREMENT] = GL_DECR_WRAP,
    };
    return action == WEFT_SET_ZERO ? GL_ZERO : LOOK_UP(actions, action, GL_KEEP);
}

static bool enable(GLenum feature, bool on) {
    (on ? glEnable : glDisable)(feature);
    return on;
}

static uint8_t factor_or(uint8_t factor, weft_blend_factor fallback) {
    bool exists = (factor >= WEFT_ZERO && factor <= WEFT_SOURCE_ALPHA_SATURATED) || factor == WEFT_CONSTANT ||
                  factor == WEFT_INVERSE_CONSTANT;
    return exists ? factor : fallback;
}

static uint8_t operation_or_add(uint8_t operation) {
    return operation >= WEFT_ADD && operation <= WEFT_MAXIMUM ? operation : WEFT_ADD;
}

blending blending_of(const weft_render_state *state, bool premultiplied_target) {
    if (state->no_blend)
        return (blending){
            {WEFT_SOURCE_ALPHA, WEFT_ONE}, {WEFT_ZERO, WEFT_ZERO}, {WEFT_ADD, WEFT_ADD}, premultiplied_target};
    const weft_render_state *alpha = state->separate_alpha ? state : &(const weft_render_state){0};
    return (blending){
        {factor_or(state->source_factor, WEFT_SOURCE_ALPHA), factor_or(alpha->source_alpha_factor, WEFT_ONE)},
        {factor_or(state->target_factor, WEFT_INVERSE_SOURCE_ALPHA),
         factor_or(alpha->target_alpha_factor, WEFT_INVERSE_SOURCE_ALPHA)},
        {operation_or_add(state->blend_operation), operation_or_add(alpha->alpha_operation)},
        true};
}

static void apply_blending(const weft_render_state *state, bool premultiplied_target) {
    blending blending = blending_of(state, premultiplied_target);
    if (!enable(GL_BLEND, blending.is_on))
        return;
    glBlendFuncSeparate(blend_factor(blending.source_factors[0]), blend_factor(blending.target_factors[0]),
                        blend_factor(blending.source_factors[1]), blend_factor(blending.target_factors[1]));
    glBlendEquationSeparate(blend_equation(blending.operations[0]), blend_equation(blending.operations[1]));
    weft_color constant = state->blend_constant;
    glBlendColor(constant.r, constant.g, constant.b, constant.a);
}

static void apply_depth(const weft_render_state *state) {
    enable(GL_DEPTH_TEST, !state->no_depth_test);
    glDepthFunc(comparison(state->depth_comparison, GL_LEQUAL));
    glDepthMask(!state->no_depth_write);
    bool biased = state->depth_bias != 0 || state->slope_depth_bias != 0;
    enable(GL_POLYGON_OFFSET_LINE, biased);
    enable(GL_POLYGON_OFFSET_POINT, biased);
    if (enable(GL_POLYGON_OFFSET_FILL, biased)) // OpenGL counts in steps of the 24-bit buffer
        glPolygonOffset(state->slope_depth_bias, state->depth_bias * 0x1p24F);
}

// Front faces are clockwise.
static void apply_stencil(const weft_render_state *state) {
    glStencilMask((uint8_t)~state->stencil_unwritten_bits);
    if (!enable(GL_STENCIL_TEST, state->stencil_test))
        return;
    uint8_t read_bits = ~state->stencil_unread_bits;
    glStencilFunc(comparison(state->stencil_comparison, GL_ALWAYS), state->stencil_reference, read_bits);
    glStencilOp(stencil_action(state->stencil_fail), stencil_action(state->stencil_depth_fail),
                stencil_action(state->stencil_pass));
    if (!state->two_sided_stencil)
        return;
    glStencilFuncSeparate(GL_BACK, comparison(state->back_stencil_comparison, GL_ALWAYS),
                          state->stencil_reference, read_bits);
    glStencilOpSeparate(GL_BACK, stencil_action(state->back_stencil_fail),
                        stencil_action(state->back_stencil_depth_fail),
                        stencil_action(state->back_stencil_pass));
}

static void apply_masks(const weft_render_state *state) {
    unsigned first = state->masked_channels;
    glColorMask(!(first & 1), !(first & 2), !(first & 4), !(first & 8));
    for (GLuint i = 0; i < COUNT_OF(state->further_masked_channels); i++) {
        unsigned masked = state->further_masked_channels[i];
        if (masked != first)
            glColorMaski(i + 1, !(masked & 1), !(masked & 2), !(masked & 4), !(masked & 8));
    }
    enable(GL_MULTISAMPLE, !state->no_antialiasing);
    if (enable(GL_SAMPLE_MASK, state->masked_samples))
        glSampleMaski(0, ~(state->masked_samples * 0x01010101U));
}

void state_apply(const weft_render_state *state, bool premultiplied_target) {
    gfx.has_drawn = gfx.is_drawing = true; // as all drawing and clearing starts here
    apply_blending(state, premultiplied_target);
    apply_depth(state);
    apply_stencil(state);
    apply_masks(state);
    if (enable(GL_CULL_FACE, state->cull > WEFT_CULL_NONE))
        glCullFace(state->cull == WEFT_CULL_CLOCKWISE ? GL_FRONT : GL_BACK);
    static const GLenum fills[] = {[WEFT_FILL_POINT] = GL_POINT, [WEFT_FILL_WIREFRAME] = GL_LINE};
    glPolygonMode(GL_FRONT_AND_BACK, LOOK_UP(fills, state->fill, GL_FILL));
}

static GLuint make_sampler(const weft_sampler *states) {
    static const GLenum minifications[2][3] = {
        {GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR},
        {GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR}};
    static const GLenum axes[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
    static const GLenum addresses[] = {[WEFT_WRAP] = GL_REPEAT,
                                       [WEFT_MIRROR] = GL_MIRRORED_REPEAT,
                                       [WEFT_BORDER] = GL_CLAMP_TO_BORDER,
                                       [WEFT_MIRROR_ONCE] = GL_MIRROR_CLAMP_TO_EDGE};
    GLuint name;
    glCreateSamplers(1, &name);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER,
                        minifications[states->minify == WEFT_POINT][MIN(states->mipmap, WEFT_LINEAR)]);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, states->magnify == WEFT_POINT ? GL_NEAREST : GL_LINEAR);
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        glSamplerParameteri(name, axes[i], LOOK_UP(addresses, states->address[i], GL_CLAMP_TO_EDGE));
    glSamplerParameterf(name, GL_TEXTURE_LOD_BIAS, states->level_bias);
    if (states->first_level)
        glSamplerParameterf(name, GL_TEXTURE_MIN_LOD, states->first_level);
    weft_color border = states->border;
    glSamplerParameterfv(name, GL_TEXTURE_BORDER_COLOR, (GLfloat[]){border.r, border.g, border.b, border.a});
    if (states->minify == WEFT_ANISOTROPIC && states->mipmap && GLAD_GL_EXT_texture_filter_anisotropic)
        glSamplerParameterf(name, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                            states->anisotropy ? states->anisotropy : DEFAULT_ANISOTROPY);
    return name;
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

void sampler_bind(GLuint unit, const weft_sampler *states) {
    EACH (known, samplers) {
        if (same_bytes(&known->states, states, sizeof *states)) {
            glBindSampler(unit, known->name);
            return;
        }
    }
    arrput(samplers, ((struct known_sampler){*states, make_sampler(states)}));
    glBindSampler(unit, arrlast(samplers).name);
}

// An animated border colour makes a new sampler in every frame.
void samplers_trim(bool all) {
    converted_trim(all);
    if (!all && arrlenu(samplers) <= MAX_SAMPLERS)
        return;
    EACH (known, samplers)
        glDeleteSamplers(1, &known->name);
    arrfree(samplers);
}
