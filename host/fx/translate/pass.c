#include "pass.h"

#include "fixed.h"
#include "fold.h"
#include "parameter.h"
#include "parser.h"
#include "stage.h"
#include "state.h"
#include "wpf.h"

// Growing arrays.
typedef struct pass {
    parsed_effect *effect;
    const state *states;
    location at;
    bool is_filter;
    size_t *reads, *state_reads, *samplers;
    const char **pixel_inputs;
    const char *problem;
} pass;

// Follows variables back to the shader, or the list of shaders, that they were initialised with.
static const node *origin_of(const node *value) {
    for (; value->kind == NODE_VARIABLE; value = value->variable->initial)
        if (!value->variable->initial)
            fail(value->at, "'%s' is never given a shader", value->variable->name);
    return value;
}

static size_t add_stage(pass *made, const node *shader, bool is_vertex_stage) {
    shader = origin_of(shader);
    if (shader->kind != NODE_COMPILE || (shader->text[0] == 'V') != is_vertex_stage)
        fail(shader->at, "expected a %s shader", is_vertex_stage ? "vertex" : "pixel");
    function *fog =
        !is_vertex_stage && shader->text[3] < '3' ? fixed_fog(made->effect, made->states, made->at) : NULL;
    const stage *added = stage_translate(made->effect, shader, fog ? fog : wpf_finish());
    EACH (parameter, added->parameters)
        add_once(&made->reads, *parameter);
    EACH (use, added->samplers)
        add_once(&made->samplers, use->sampler);
    if (!is_vertex_stage)
        EACH (input, added->inputs)
            arrput(made->pixel_inputs, *input);
    return added->index;
}

// An fx_choice.
static cJSON *translate_choice(pass *made, const node *value, bool is_vertex_stage) {
    cJSON *choice = cJSON_CreateObject();
    size_t *stages = NULL;
    value = origin_of(value);
    if (value->kind == NODE_ELEMENT) {
        const node *list = origin_of(value->parts[0]), *index = value->parts[1];
        if (list->kind != NODE_LIST)
            fail(value->at, "an array of shaders can have only one dimension");
        EACH (shader, list->parts)
            arrput(stages, add_stage(made, *shader, is_vertex_stage));
        cJSON_AddItemToObject(choice, "index",
                              term_encode(required_terms(index)[0], index->at, &made->state_reads));
    } else {
        arrput(stages, add_stage(made, value, is_vertex_stage));
    }
    cJSON_AddItemToObject(choice, "stages", set_encode(stages));
    return choice;
}

static void add_states(state **all, const state *states, int index) {
    EACH (next, states)
        if (next->kind->group == GROUP_SAMPLER && (index < 0 || next->index == (unsigned)index))
            arrput(*all, ((state){next->kind, 0, next->value, next->unknown_texture}));
}

static void note_problem(pass *made, const state *states) {
    if (!made->problem)
        made->problem = states_problem(states);
}

// An fx_binding. What the pass sets for the sampler's register counts unless the sampler sets it too.
static cJSON *translate_binding(pass *made, size_t index) {
    sampling pair = sampling_at(index);
    const resource *texture = pair.sampler;
    state *states = NULL;
    if (pair.sampler) {
        const node *assigned = state_value_of(made->states, "Sampler", pair.sampler->number);
        if (assigned && assigned->kind != NODE_SAMPLER && texture->parameter < 0)
            texture = resource_of(assigned, NULL);
        if (assigned && !pair.sampler->states)
            add_states(&states, sampler_states_of(assigned), -1);
        add_states(&states, made->states, pair.sampler->number);
        add_states(&states, pair.sampler->states, -1);
    }
    const state *naming = state_find(states, "Texture", 0);
    if (naming && naming->unknown_texture && !made->is_filter)
        fail_unknown(naming->unknown_texture, "name");
    const node *named = naming ? naming->value : NULL;
    if (pair.texture)
        texture = pair.texture;
    else if (named)
        texture = resource_of(named, NULL);
    int parameter = texture ? texture->parameter : -1;
    if (parameter >= 0) {
        add_once(&made->reads, parameter);
        parameter_is_read_by(parameter, pair.sampler && !pair.texture ? pair.sampler->number : texture->number);
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "sampler", (double)index);
    cJSON_AddNumberToObject(json, "texture", parameter < 0 ? -1 : (int)parameter_at(parameter)->slot);
    cJSON_AddItemToObject(json, "states", sampler_states_encode(states, &made->state_reads));
    const node *is_srgb = state_value_of(states, "SRGBTexture", 0);
    if (is_srgb)
        cJSON_AddItemToObject(json, "linearize",
                              term_encode(required_terms(is_srgb)[0], is_srgb->at, &made->state_reads));
    cJSON_AddBoolToObject(json, "premultiply", wpf_is_recognized());
    note_problem(made, states);
    return json;
}

cJSON *pass_translate(parsed_effect *effect, const state *states, bool is_filter, location at) {
    pass made = {.effect = effect, .states = states, .at = at, .is_filter = is_filter};
    cJSON *json = cJSON_CreateObject();
    const node *vertex = state_value_of(states, "VertexShader", 0),
               *pixel = state_value_of(states, "PixelShader", 0);
    pixel = pixel ? pixel : fixed_pixel_shader(effect, states, at);
    cJSON_AddItemToObject(json, "pixel", translate_choice(&made, pixel, false));
    if (!is_filter) {
        cJSON_AddBoolToObject(json, "fixed_vertex_stage", !vertex);
        vertex = vertex ? vertex : fixed_vertex_shader(effect, states, made.pixel_inputs, at);
        cJSON_AddItemToObject(json, "vertex", translate_choice(&made, vertex, true));
    }
    cJSON_AddItemToObject(json, "states", render_states_encode(states, &made.state_reads));
    cJSON *bindings = cJSON_AddArrayToObject(json, "bindings");
    EACH (sampler, made.samplers)
        cJSON_AddItemToArray(bindings, translate_binding(&made, *sampler));
    EACH (parameter, made.state_reads) {
        parameter_at(*parameter)->sets_state = true;
        add_once(&made.reads, *parameter);
    }
    note_problem(&made, states);
    if (made.problem)
        cJSON_AddStringToObject(json, "problem", made.problem);
    cJSON_AddItemToObject(json, "reads", set_encode(made.reads));
    return json;
}
