// Evaluates a pass's stages, states and size with an effect's parameter values.
#include "fx/translation.h"

#include <math.h>
#include <string.h>

static const fx_pass *pass_of(const weft_effect *effect, size_t pass) {
    return (const fx_pass *)effect->shader->techniques[effect->technique]->passes[pass];
}

static double evaluate(const weft_effect *effect, fx_formula formula) {
    return fx_evaluate(formula, (const float *)effect->registers);
}

// Clamps to 0 to `last`. NaN gives 0.
static size_t clamp_index(double value, size_t last) {
    return (size_t)fmin(fmax(value, 0), (double)last);
}

static const fx_stage *choose(const weft_effect *effect, const fx_choice *choice) {
    return choice->count ? choice->stages[clamp_index(evaluate(effect, choice->index), choice->count - 1)]
                         : NULL;
}

static void apply(const weft_effect *effect, fx_settings settings, void *fields) {
    for (const fx_setting *setting = settings.items; setting < settings.items + settings.count; setting++) {
        double value = evaluate(effect, setting->value);
        uint8_t *field = (uint8_t *)fields + setting->offset;
        if (setting->is_float)
            memcpy(field, &(float){(float)value}, sizeof(float));
        else
            *field = clamp_index(value, UINT8_MAX);
    }
}

const fx_stage *fx_vertex_stage(const weft_effect *effect, size_t pass) {
    return choose(effect, &pass_of(effect, pass)->vertex);
}

const fx_stage *fx_pixel_stage(const weft_effect *effect, size_t pass) {
    return choose(effect, &pass_of(effect, pass)->pixel);
}

void fx_apply_states(const weft_effect *effect, size_t pass, weft_render_state *state) {
    // A node's mask is for all targets, and a pass has a state for each.
    for (size_t i = 0; i < sizeof state->further_masked_channels; i++)
        state->further_masked_channels[i] |= state->masked_channels;
    apply(effect, pass_of(effect, pass)->states, state);
}

void fx_pass_size(const weft_effect *effect, size_t pass, int *width, int *height) {
    const fx_formula *size = pass_of(effect, pass)->size;
    int *dimensions[] = {width, height};
    for (size_t i = 0; i < COUNT_OF(dimensions); i++)
        if (size[i].count)
            *dimensions[i] = (int)clamp_index(fmax(evaluate(effect, size[i]), 1), INT32_MAX);
}

static const fx_binding *binding_of(const weft_effect *effect, size_t pass, size_t sampler) {
    static const fx_binding unbound = {.texture = -1};
    const fx_pass *translated = pass_of(effect, pass);
    for (const fx_binding *binding = translated->bindings;
         binding < translated->bindings + translated->binding_count; binding++)
        if (binding->sampler == sampler)
            return binding;
    return &unbound;
}

const weft_texture *fx_sampler(const weft_effect *effect, size_t pass, size_t sampler, weft_sampler *states) {
    const fx_binding *binding = binding_of(effect, pass, sampler);
    if (binding->states.count) {
        *states = (weft_sampler){0};
        apply(effect, binding->states, states);
    }
    return binding->texture >= 0 ? effect->textures[binding->texture] : NULL;
}

fx_conversion fx_sampler_conversion(const weft_effect *effect, size_t pass, size_t sampler) {
    const fx_binding *binding = binding_of(effect, pass, sampler);
    return (fx_conversion){evaluate(effect, binding->linearize) != 0, binding->premultiply};
}

const char *fx_pass_problem(const weft_effect *effect, size_t pass) {
    return pass_of(effect, pass)->problem;
}
