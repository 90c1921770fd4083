// The ability WEFT_SHADERS: joins translated effects (fx/) to the GPU (gfx/).
#include "abi/shading.h"

#include "abi/host.h"
#include "abi/loading.h"
#include "abi/own_shaders.h"
#include "abi/programs.h"
#include "abi/structs.h"
#include "base/array.h"
#include "gfx/context.h"
#include "gfx/pass.h"
#include "gfx/path_timing.h"
#include "gfx/warm_up.h"

// A request, worked out as far as can be without its program.
typedef struct draw_plan {
    program_key key;
    weft_render_state state;
    draw_call call;
} draw_plan;

// Kept between draws, so that a steady frame allocates nothing.
static weft_register *uniforms;
static draw_texture *textures;

static const weft_shader *load(const char *path) {
    return path[0] == '/' ? fx_load(path) : own_shaders_get(path);
}

void shading_close(void) {
    programs_close();
    own_shaders_close();
}

static weft_stage stage_at(const weft_draw *request, size_t k) {
    return k < LINK_FIRST_PIXEL_STAGE ? request->vertex[k] : request->pixel[k - LINK_FIRST_PIXEL_STAGE];
}

// The stage whose pass sets the render states.
static weft_stage last_stage(const weft_draw *request) {
    return request->pixel[request->pixel[1].effect ? 1 : 0];
}

static weft_part part_at(const weft_draw *request, size_t i) {
    return i ? request->parts[i - 1] : (weft_part){request->records, request->record_size};
}

static bool exists(weft_stage stage) {
    const weft_shader *shader = stage.effect->shader;
    return shader && !shader->error && stage.effect->technique < shader->technique_count &&
           stage.pass < shader->techniques[stage.effect->technique]->pass_count;
}

static bool write_link_key(const weft_draw *request, link_key *link, weft_render_state *state) {
    memset(link, 0, sizeof *link);
    for (size_t k = 0; k < LINK_STAGES; k++) {
        weft_stage stage = stage_at(request, k);
        if (!stage.effect)
            continue;
        if (!exists(stage))
            return false;
        link->stages[k] =
            (k < LINK_FIRST_PIXEL_STAGE ? fx_vertex_stage : fx_pixel_stage)(stage.effect, stage.pass);
        link->shaders[k] = stage.effect->shader;
        link->uses_fields[k] =
            request->vertex[0].effect && stage.effect->registers == request->vertex[0].effect->registers;
    }
    *state = request->state;
    weft_stage last = last_stage(request);
    if (last.effect)
        fx_apply_states(last.effect, last.pass, state);
    link->points = state->fill == WEFT_FILL_POINT || (request->mesh && request->mesh->topology == WEFT_POINTS);
    link->point_sprites = link->points && state->point_sprites;
    link->flat_colors = state->flat_colors;
    link->srgb_write = state->srgb_write;
    memcpy(link->wrapped, state->wrapped, sizeof link->wrapped);
    link->alpha_comparison = state->alpha_test ? state->alpha_comparison : 0;
    if (request->field_count > LINK_MAX_FIELDS)
        return false;
    link->is_flat = request->is_flat && !request->mesh && !link->points && !link->wrapped[0];
    link->is_ordered = request->order;
    for (size_t i = 0; i < WEFT_MAX_PARTS; i++)
        link->record_words[i] = part_at(request, i).record_size / sizeof(float);
    link->field_count = request->field_count;
    for (size_t i = 0; i < request->field_count; i++)
        link->fields[i] = request->fields[i];
    return true;
}

static void gather_stage_inputs(const weft_draw *request, const link_key *link, size_t k) {
    const fx_stage *stage = link->stages[k];
    weft_stage use = stage_at(request, k);
    if (!stage || !use.effect)
        return;
    for (size_t i = 0; i < stage->parameter_count; i++) {
        const weft_parameter *parameter = use.effect->shader->parameters[stage->parameters[i]];
        size_t count = (size_t)parameter->rows * parameter->elements;
        memcpy(arraddnptr(uniforms, count), use.effect->registers + parameter->slot, count * sizeof *uniforms);
    }
    for (size_t i = 0; i < stage->sampler_count; i++) {
        draw_texture texture = {.shape = stage->samplers[i].shape,
                                .is_read_flat = link->is_flat && link->uses_fields[k]};
        if (request->sampler)
            texture.sampler = *request->sampler;
        texture.texture = fx_sampler(use.effect, use.pass, stage->samplers[i].sampler, &texture.sampler);
        fx_conversion wanted = fx_sampler_conversion(use.effect, use.pass, stage->samplers[i].sampler);
        texture.linearize = wanted.linearize;
        texture.premultiply = wanted.premultiply;
        arrput(textures, texture);
    }
}

static void plan_call(const weft_draw *request, draw_plan *plan) {
    const link_key *link = &plan->key.link;
    ARRAY_CLEAR(uniforms);
    ARRAY_CLEAR(textures);
    for (size_t k = 0; k < LINK_STAGES; k++)
        gather_stage_inputs(request, link, k);
    const fx_stage *placing = link->stages[link->stages[1] != NULL];
    plan->call = (draw_call){.is_upside_down = placing && placing->half_pixel,
                             .state = &plan->state,
                             .mesh = request->mesh,
                             .first = request->first,
                             .count = request->count,
                             .order = request->order,
                             .uniforms = uniforms,
                             .uniforms_size = arrlenu(uniforms) * sizeof *uniforms,
                             .textures = textures,
                             .texture_count = arrlenu(textures)};
    for (size_t i = 0; i < WEFT_MAX_PARTS; i++)
        plan->call.parts[i] = part_at(request, i);
}

// False, and the node has failed, if the request cannot be drawn. `pass` may be NULL.
static bool make_plan(weft_node *node, const weft_draw *request, const weft_pass *pass, draw_plan *plan) {
    if (!gfx_require()) {
        graph_fail(node, WEFT_RUNTIME, "%s", gfx_error());
        return false;
    }
    if (!write_link_key(request, &plan->key.link, &plan->state)) {
        graph_fail(node, WEFT_RUNTIME,
                   "its code draws a pass that the effect lacks, or has more than %d fields", LINK_MAX_FIELDS);
        return false;
    }
    weft_stage last = last_stage(request);
    const char *unsupported = last.effect ? fx_pass_problem(last.effect, last.pass) : NULL;
    if (unsupported) {
        graph_fail(node, WEFT_COMPILE, "%s", unsupported);
        return false;
    }
    plan_call(request, plan);
    plan->key.variant = pass && services_of(node)->is_live ? draw_variant(&plan->call, pass) : 0;
    return true;
}

// NULL if it is not linked yet and `skips` is set. Also NULL if it is broken, and then the node has failed.
static const linked_program *program_for(weft_node *node, const draw_plan *plan, const weft_pass *pass,
                                         bool skips) {
    const linked_program *program = programs_find(&plan->key);
    if (!program && skips) {
        programs_request(node, &plan->key, &plan->call, pass);
        loading_retry(node);
        return NULL;
    }
    if (!program)
        program = programs_link(&plan->key);
    if (program->error)
        graph_fail(node, WEFT_COMPILE, "%s", program->error);
    return program->error ? NULL : program;
}

// Flat quads can be drawn by the rasteriser or in tiles, and the pictures may differ by rounding. So the two
// paths are timed against each other only when frames need not be the same in every run.
static bool draw_flat(weft_node *node, const draw_plan *plan) {
    const services *services = services_of(node);
    const draw_call *call = &plan->call;
    tile_style style;
    if (!path_timing_applies(call, services->is_live || services->is_timed) || !tiles_can_draw(call, &style))
        return draw(call);
    const tile_program *tiled = programs_tiled(node, &plan->key, &style);
    return tiled ? path_timing_draw(node, call, tiled) : draw(call);
}

static void draw_slices(weft_node *node, const weft_draw *given) {
    draw_copy copy;
    const weft_draw *request = copy_draw(node, &copy, given);
    const weft_pass *pass = pass_description();
    draw_plan plan;
    if (!make_plan(node, request, pass, &plan))
        return;
    const linked_program *program = program_for(node, &plan, pass, pass && loading_skips_draws());
    if (services_of(node)->is_live && (program || !programs_find(&plan.key)))
        loading_note_draw(node, program);
    if (!program)
        return;
    pass_choose_targets(program->targets);
    plan.call.program = program->name;
    plan.call.semantics = program->attributes;
    plan.call.covers_target = program->covers_target && !request->mesh;
    if (!(plan.key.link.is_flat ? draw_flat(node, &plan) : draw(&plan.call)))
        graph_fail(node, WEFT_RUNTIME, "%s", gfx_error());
}

static void compile(weft_node *node, const weft_draw *given) {
    draw_copy copy;
    const weft_draw *request = copy_draw(node, &copy, given);
    draw_plan plan;
    if (make_plan(node, request, NULL, &plan))
        program_for(node, &plan, NULL, false);
}

// What is broken counts as ready, as there is nothing to wait for.
bool shading_is_ready(weft_node *node, const weft_draw *given, const weft_pass *given_pass) {
    if (!loading_can_skip(node))
        return true;
    draw_copy copy;
    const weft_draw *request = copy_draw(node, &copy, given);
    weft_pass pass;
    COPY_STRUCT(node, pass, &pass, given_pass);
    draw_plan plan;
    return !make_plan(node, request, &pass, &plan) || program_for(node, &plan, &pass, true) ||
           programs_find(&plan.key);
}

static weft_records *make_records(weft_node *node, size_t size) {
    weft_records *records = records_new(size);
    if (!records)
        graph_fail(node, WEFT_RUNTIME, "%s", gfx_error());
    return records;
}

const weft_shaders host_shaders = {
    .size = sizeof host_shaders,
    .load = load,
    .records = make_records,
    .draw = draw_slices,
    .compile = compile,
    .pass_size = fx_pass_size,
};
