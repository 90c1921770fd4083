#include "abi/programs.h"

#include "abi/background.h"
#include "base/array.h"
#include "base/object.h"
#include "base/text.h"
#include "gfx/context.h"
#include "gfx/warm_up.h"
#include "gfx/worker.h"

static struct {
    program_key key;
    linked_program value;
} * programs;
// A reference to each shader that a link key names, so that its address cannot come to mean another.
static const weft_shader **linked_shaders;

// An object, which holds the key's shaders.
typedef struct link_job {
    program_key key;
    bool is_for_tiles;
    bool is_done; // false if it was cancelled
    warm_up *variant;
    unsigned cache_delay; // see warm_up_run
    linked_program program;
    tile_program tiled;
} link_job;

static bool has_job;

static void free_program(linked_program *program) {
    program_free(program->name);
    EACH (tiled, program->tiled)
        tile_program_free(tiled);
    arrfree(program->tiled);
    free(program->error);
}

static void forget_shader(const weft_shader *shader) {
    for (size_t i = hmlenu(programs); i-- > 0;) {
        program_key key = programs[i].key;
        bool uses = false;
        for (size_t k = 0; k < LINK_STAGES; k++)
            uses |= key.link.shaders[k] == shader;
        if (uses) {
            free_program(&programs[i].value);
            (void)hmdel(programs, key);
        }
    }
    object_release(shader);
}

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

void programs_trim(void) {
    forget_shaders(false);
}

void programs_close(void) {
    forget_shaders(true);
    forget_shader(NULL);
}

linked_program *programs_find(const program_key *key) {
    ptrdiff_t index = hmgeti(programs, *key);
    return index < 0 ? NULL : &programs[index].value;
}

static void add_program(const program_key *key, linked_program program) {
    programs_trim();
    for (size_t k = 0; k < LINK_STAGES; k++)
        hold_shader(key->link.shaders[k]);
    hmput(programs, *key, program);
}

// This and the next run on any thread that has a context.
static linked_program link_program(const link_key *link) {
    link_result linked = fx_link(link);
    linked_program program = {.name = program_new(linked.vertex_source, linked.pixel_source)};
    program.error = program.name ? NULL : text_copy(gfx_error());
    program.targets = linked.targets;
    program.covers_target = linked.covers_target;
    memcpy(program.attributes, linked.attributes, sizeof program.attributes);
    free(linked.vertex_source);
    free(linked.pixel_source);
    return program;
}

static tile_program link_tiles(const link_key *link, const tile_style *style) {
    tile_program made = {.style = *style, .works = true};
    for (tile_step step = 0; step < TILE_STEPS && made.works; step++) {
        char *source = fx_link_tiles(link, style, step);
        made.works = source && tile_program_link(&made, step, source);
        free(source);
    }
    return made;
}

linked_program *programs_link(const program_key *key) {
    add_program(key, link_program(&key->link));
    return programs_find(key);
}

static bool link_on_worker(void *argument) {
    link_job *job = argument;
    if (job->is_for_tiles)
        job->tiled = link_tiles(&job->key.link, &job->tiled.style);
    else
        job->program = link_program(&job->key.link);
    if (job->variant && job->program.name)
        job->cache_delay =
            warm_up_run(job->variant, job->program.name, job->program.attributes, job->program.targets);
    return true;
}

static void run_job(void *argument) {
    link_job *job = argument;
    if (!gfx_worker_call(link_on_worker, job))
        job->program.error = text_copy(gfx_error());
    uv_sleep(job->cache_delay);
    job->is_done = true;
}

// The result is kept even if the node that asked has gone. A draw that could not skip may have been quicker.
static void end_job(void *object) {
    link_job *job = object;
    linked_program *known = programs_find(&job->key);
    if (job->is_done && job->is_for_tiles)
        arrput(known->tiled, job->tiled);
    if (job->is_done && !known)
        add_program(&job->key, job->program);
    else
        free_program(&job->program);
    for (size_t k = 0; k < LINK_STAGES; k++)
        object_release(job->key.link.shaders[k]);
    free(job->variant);
    has_job = false;
}

static void start_job(weft_node *node, const link_job *description) {
    link_job *job = memcpy(object_new(sizeof *job, end_job), description, sizeof *job);
    for (size_t k = 0; k < LINK_STAGES; k++)
        object_retain(job->key.link.shaders[k]);
    has_job = true;
    background_start(node, job, run_job, NULL);
    object_release(job);
}

void programs_request(weft_node *node, const program_key *key, const draw_call *call, const weft_pass *pass) {
    if (!has_job)
        start_job(node, &(link_job){*key, .variant = warm_up_new(call, pass)});
}

const tile_program *programs_tiled(weft_node *node, const program_key *key, const tile_style *style) {
    linked_program *program = programs_find(key);
    EACH (tiled, program->tiled)
        if (memcmp(&tiled->style, style, sizeof *style) == 0)
            return tiled->works ? tiled : NULL;
    if (services_of(node)->is_live) {
        if (!has_job)
            start_job(node, &(link_job){*key, .is_for_tiles = true, .tiled.style = *style});
        return NULL;
    }
    arrput(program->tiled, link_tiles(&key->link, style));
    return arrlast(program->tiled).works ? &arrlast(program->tiled) : NULL;
}
