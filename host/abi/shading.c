// The ability WEFT_SHADERS: joins translated effects (fx/) to the GPU (gfx/).
#include "abi/host.h"
#include "abi/services.h"
#include "abi/structs.h"
#include "base/array.h"
#include "base/object.h"
#include "base/path.h"
#include "base/text.h"
#include "fx/link.h"
#include "gfx/context.h"
#include "gfx/pass.h"
#include "gfx/race.h"
#include "graph/graph.h"

typedef struct linked_program {
    unsigned name; // 0 if the driver refused it
    char *error;
    unsigned targets;
    bool reaches_all;
    const char *attributes[WEFT_MAX_ATTRIBUTES + 1];
    tile_program *tiled; // for each style that has been wanted
} linked_program;

static struct {
    link_recipe key;
    linked_program value;
} * programs;
// A reference to each shader that a recipe names, so that its address cannot come to mean another.
static const weft_shader **linked_shaders;

// weft's own shaders, by name. Each holds a reference.
static struct {
    char *key;
    const weft_shader *value;
} * own_shaders;
static uv_mutex_t own_shaders_mutex;

// Kept between draws, so that a steady frame allocates nothing.
static weft_register *uniforms;
static draw_texture *textures;

static void start_own_shaders(void) {
    uv_mutex_init(&own_shaders_mutex);
}

static const weft_shader *load(const char *path) {
    if (path[0] == '/')
        return fx_load(path);
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, start_own_shaders);
    uv_mutex_lock(&own_shaders_mutex);
    if (!own_shaders)
        sh_new_strdup(own_shaders);
    const weft_shader *shader = shget(own_shaders, path);
    if (!shader) {
        char *folder = path_installed("share/weft/shaders"), *file = path_join(folder, path);
        shader = fx_load(file);
        shput(own_shaders, path, shader);
        free(file);
        free(folder);
    }
    uv_mutex_unlock(&own_shaders_mutex);
    return object_retain(shader);
}

static void forget_shader(const weft_shader *shader) {
    for (size_t i = hmlenu(programs); i-- > 0;) {
        link_recipe recipe = programs[i].key;
        bool uses = false;
        for (size_t k = 0; k < LINK_STAGES; k++)
            uses |= recipe.shaders[k] == shader;
        if (uses) {
            program_free(programs[i].value.name);
            EACH (tiled, programs[i].value.tiled)
                tile_program_free(tiled);
            arrfree(programs[i].value.tiled);
            free(programs[i].value.error);
            (void)hmdel(programs, recipe);
        }
    }
    object_release(shader);
}

// Drops the programs of shaders that nothing else holds any more, or of all.
static void forget_shaders(bool all) {
    for (size_t i = arrlenu(linked_shaders); i-- > 0;) {
        if (all || !object_is_shared(linked_shaders[i])) {
            forget_shader(linked_shaders[i]);
            arrdelswap(linked_shaders, i);
        }
    }
}

static void hold_shader(const weft_shader *shader) {
    EACH (held, linked_shaders)
        if (*held == shader)
            return;
    if (shader)
        arrput(linked_shaders, object_retain(shader));
}

void shading_close(void) {
    forget_shaders(true);
    forget_shader(NULL);
    for (size_t i = 0; i < shlenu(own_shaders); i++)
        object_release(own_shaders[i].value);
    shfree(own_shaders);
}

static linked_program link_program(const link_recipe *recipe) {
    forget_shaders(false);
    for (size_t k = 0; k < LINK_STAGES; k++)
        hold_shader(recipe->shaders[k]);
    link_result linked = fx_link(recipe);
    linked_program program = {.name = program_new(linked.vertex_source, linked.pixel_source)};
    program.error = program.name ? NULL : text_copy(gfx_error());
    program.targets = linked.targets;
    program.reaches_all = linked.reaches_all;
    memcpy(program.attributes, linked.attributes, sizeof program.attributes);
    free(linked.vertex_source);
    free(linked.pixel_source);
    return program;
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

static bool write_recipe(const weft_draw *request, link_recipe *recipe, weft_render_state *state) {
    memset(recipe, 0, sizeof *recipe);
    for (size_t k = 0; k < LINK_STAGES; k++) {
        weft_stage stage = stage_at(request, k);
        if (!stage.effect)
            continue;
        if (!exists(stage))
            return false;
        recipe->stages[k] =
            (k < LINK_FIRST_PIXEL_STAGE ? fx_vertex_stage : fx_pixel_stage)(stage.effect, stage.pass);
        recipe->shaders[k] = stage.effect->shader;
        recipe->uses_fields[k] =
            request->vertex[0].effect && stage.effect->registers == request->vertex[0].effect->registers;
    }
    *state = request->state;
    weft_stage last = last_stage(request);
    if (last.effect)
        fx_apply_states(last.effect, last.pass, state);
    recipe->points =
        state->fill == WEFT_FILL_POINT || (request->mesh && request->mesh->topology == WEFT_POINTS);
    recipe->point_sprites = recipe->points && state->point_sprites;
    recipe->flat_colors = state->flat_colors;
    recipe->srgb_write = state->srgb_write;
    memcpy(recipe->wrapped, state->wrapped, sizeof recipe->wrapped);
    recipe->alpha_comparison = state->alpha_test ? state->alpha_comparison : 0;
    if (request->field_count > LINK_MAX_FIELDS)
        return false;
    recipe->is_flat = request->is_flat && !request->mesh && !recipe->points && !recipe->wrapped[0];
    recipe->is_ordered = request->order;
    for (size_t i = 0; i < WEFT_MAX_PARTS; i++)
        recipe->record_words[i] = part_at(request, i).record_size / sizeof(float);
    recipe->field_count = request->field_count;
    for (size_t i = 0; i < request->field_count; i++)
        recipe->fields[i] = request->fields[i];
    return true;
}

// NULL, and the node has failed, if the request cannot be drawn.
static linked_program *prepare(weft_node *node, const weft_draw *request, link_recipe *recipe,
                               weft_render_state *state) {
    if (!gfx_require()) {
        graph_fail(node, WEFT_RUNTIME, "%s", gfx_error());
        return NULL;
    }
    if (!write_recipe(request, recipe, state)) {
        graph_fail(node, WEFT_RUNTIME,
                   "its code draws a pass that the effect lacks, or has more than %d fields", LINK_MAX_FIELDS);
        return NULL;
    }
    weft_stage last = last_stage(request);
    const char *unsupported = last.effect ? fx_pass_problem(last.effect, last.pass) : NULL;
    if (unsupported) {
        graph_fail(node, WEFT_COMPILE, "%s", unsupported);
        return NULL;
    }
    if (hmgeti(programs, *recipe) < 0) {
        linked_program linked = link_program(recipe);
        hmput(programs, *recipe, linked);
    }
    linked_program *program = &hmgetp(programs, *recipe)->value;
    if (program->error)
        graph_fail(node, WEFT_COMPILE, "%s", program->error);
    return program->error ? NULL : program;
}

static void gather(const weft_draw *request, const link_recipe *recipe, size_t k) {
    const fx_stage *stage = recipe->stages[k];
    weft_stage use = stage_at(request, k);
    for (size_t i = 0; i < stage->parameter_count; i++) {
        const weft_parameter *parameter = use.effect->shader->parameters[stage->parameters[i]];
        size_t count = (size_t)parameter->rows * parameter->elements;
        memcpy(arraddnptr(uniforms, count), use.effect->registers + parameter->slot, count * sizeof *uniforms);
    }
    for (size_t i = 0; i < stage->sampler_count; i++) {
        draw_texture texture = {.shape = stage->samplers[i].shape,
                                .is_read_flat = recipe->is_flat && recipe->uses_fields[k]};
        if (request->sampler)
            texture.sampler = *request->sampler;
        texture.texture = fx_sampler(use.effect, use.pass, stage->samplers[i].sampler, &texture.sampler);
        fx_conversion wanted = fx_sampler_conversion(use.effect, use.pass, stage->samplers[i].sampler);
        texture.linearize = wanted.linearize;
        texture.premultiply = wanted.premultiply;
        arrput(textures, texture);
    }
}

static tile_program *tiled_for(linked_program *program, const link_recipe *recipe, const tile_style *style) {
    EACH (tiled, program->tiled)
        if (memcmp(&tiled->style, style, sizeof *style) == 0)
            return tiled;
    tile_program made = {.style = *style};
    for (tile_step step = 0; step < TILE_STEPS; step++) {
        char *source = fx_link_tiles(recipe, style, step);
        if (source)
            tile_program_start(&made, step, source);
        free(source);
    }
    arrput(program->tiled, made);
    return &arrlast(program->tiled);
}

// Flat quads can be drawn in two ways, whose pictures may differ by rounding. So the clock has a say only in
// frames that need not come out the same in every run.
static bool draw_flat(weft_node *node, linked_program *program, const link_recipe *recipe,
                      const draw_call *call) {
    const services *services = services_of(node);
    tile_style style;
    if (!race_is_wanted(call, services->is_live || services->is_timed) || !tiles_suit(call, &style))
        return draw(call);
    tile_program *tiled = tiled_for(program, recipe, &style);
    return tile_program_is_ready(tiled, !services->is_live) ? race_draw(node, call, tiled) : draw(call);
}

static void draw_slices(weft_node *node, const weft_draw *given) {
    draw_copy copy;
    const weft_draw *request = copy_draw(node, &copy, given);
    link_recipe recipe;
    weft_render_state state;
    linked_program *program = prepare(node, request, &recipe, &state);
    if (!program)
        return;
    pass_choose_targets(program->targets);
    ARRAY_CLEAR(uniforms);
    ARRAY_CLEAR(textures);
    for (size_t k = 0; k < LINK_STAGES; k++)
        if (recipe.stages[k])
            gather(request, &recipe, k);
    const fx_stage *placing = recipe.stages[recipe.stages[1] != NULL];
    draw_call call = {.program = program->name,
                      .is_upside_down = placing && placing->half_pixel,
                      .state = &state,
                      .mesh = request->mesh,
                      .semantics = program->attributes,
                      .first = request->first,
                      .count = request->count,
                      .order = request->order,
                      .reaches_all = program->reaches_all && !request->mesh,
                      .uniforms = uniforms,
                      .uniforms_size = arrlenu(uniforms) * sizeof *uniforms,
                      .textures = textures,
                      .texture_count = arrlenu(textures)};
    for (size_t i = 0; i < WEFT_MAX_PARTS; i++)
        call.parts[i] = part_at(request, i);
    if (!(recipe.is_flat ? draw_flat(node, program, &recipe, &call) : draw(&call)))
        graph_fail(node, WEFT_RUNTIME, "%s", gfx_error());
}

static void compile(weft_node *node, const weft_draw *given) {
    draw_copy copy;
    const weft_draw *request = copy_draw(node, &copy, given);
    link_recipe recipe;
    weft_render_state state;
    prepare(node, request, &recipe, &state);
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
