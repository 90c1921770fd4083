#include "gfx/warm_up.h"

#include "base/array.h"
#include "base/object.h"
#include "gfx/internal.h"
#include "gfx/pass.h"
#include "gfx/texture.h"

#include <string.h>
#include <uv.h>

enum { MAX_CORNERS = 3, MAX_CACHE_DELAY = 100 };
// Sampling has code of its own for edges that are powers of two.
enum { POWER_OF_TWO_EDGE = 4, OTHER_EDGE = 3 };
// The same goes for the buffers of records, whose sizes are multiples of this.
enum { BUFFER_UNIT = 4096 };

typedef struct texture_use {
    weft_texture description; // no width: there is none
    draw_texture use;         // without its texture
} texture_use;

// Numbers that may be animated are cut down to what the code depends on, or every frame would bring a variant.
struct warm_up {
    weft_pass pass;
    weft_render_state state;
    size_t record_sizes[WEFT_MAX_PARTS], uniforms_size, texture_count;
    size_t buffer_sizes[WEFT_MAX_PARTS], order_size; // 0: there is none
    bool has_mesh;
    weft_mesh mesh;                        // without its arrays
    texture_use textures[DRAW_ORDER_UNIT]; // last, as those beyond the count are left as they are
};

static int small_edge(size_t edge) {
    return (edge & (edge - 1)) == 0 ? POWER_OF_TWO_EDGE : OTHER_EDGE;
}

static size_t small_buffer_size(const weft_records *records) {
    return records ? (size_t)small_edge(records_capacity(records)) * BUFFER_UNIT : 0;
}

static void describe_texture(texture_use *small, const draw_texture *use) {
    const weft_texture *texture = use->texture;
    if (texture) {
        small->description.width = small_edge(texture->width);
        small->description.height = small_edge(texture->height);
        small->description.depth = small_edge(texture->depth);
        small->description.shape = texture->shape;
        small->description.format = texture->format;
        small->description.mipmaps = texture->mipmaps && MAX(texture->width, texture->height) > 1;
        small->use.linearize = use->linearize;
        small->use.premultiply = use->premultiply && !((const gpu_texture *)texture)->is_opaque;
    }
    small->use.shape = use->shape;
    small->use.sampler = use->sampler;
    small->use.sampler.first_level = use->sampler.first_level != 0;
    small->use.sampler.level_bias = use->sampler.level_bias != 0;
    small->use.sampler.border = (weft_color){0};
}

static void describe_state(weft_render_state *plain, const weft_render_state *state) {
    memcpy(plain, state, offsetof(weft_render_state, alpha_reference));
    memcpy(plain->further_masked_channels, state->further_masked_channels,
           sizeof state->further_masked_channels);
    plain->no_antialiasing = state->no_antialiasing;
    plain->stencil_reference = 0;
}

static void describe_pass(weft_pass *small, const weft_pass *pass) {
    small->background.a = pass->covers || pass->background.a >= 1;
    bool is_sampled = small->background.a < 1; // at its end, by alpha.c
    small->width = is_sampled ? small_edge(pass->width) : OTHER_EDGE;
    small->height = is_sampled ? small_edge(pass->height) : OTHER_EDGE;
    small->format = pass->format;
    small->samples = pass->samples;
    small->depth_buffer = pass->depth_buffer;
    small->mipmaps = is_sampled && pass->mipmaps;
    small->further_targets = pass->further_targets;
    small->red_only = pass->red_only;
}

static void describe_mesh(weft_mesh *small, const weft_mesh *mesh) {
    small->topology = mesh->topology;
    small->vertex_count = small->index_count = MAX_CORNERS;
    for (size_t i = 0; i < WEFT_MAX_ATTRIBUTES && mesh->attributes[i].width; i++) {
        memcpy(small->attributes[i].semantic, mesh->attributes[i].semantic,
               sizeof mesh->attributes[i].semantic);
        small->attributes[i].width = mesh->attributes[i].width;
    }
}

// Gives how many bytes it has written. Members are set one by one, so that the padding stays zero.
static size_t describe(warm_up *variant, const draw_call *call, const weft_pass *pass) {
    size_t count = MIN(call->texture_count, COUNT_OF(variant->textures));
    size_t size = offsetof(warm_up, textures) + count * sizeof(texture_use);
    memset(variant, 0, size);
    describe_pass(&variant->pass, pass);
    describe_state(&variant->state, call->state);
    for (size_t i = 0; i < WEFT_MAX_PARTS; i++) {
        variant->record_sizes[i] = call->parts[i].record_size;
        variant->buffer_sizes[i] = small_buffer_size(call->parts[i].records);
    }
    variant->uniforms_size = call->uniforms_size;
    variant->order_size = small_buffer_size(call->order);
    variant->has_mesh = call->mesh;
    if (call->mesh)
        describe_mesh(&variant->mesh, call->mesh);
    variant->texture_count = count;
    for (size_t i = 0; i < count; i++)
        describe_texture(&variant->textures[i], &call->textures[i]);
    return size;
}

uint64_t draw_variant(const draw_call *call, const weft_pass *pass) {
    warm_up variant;
    return gfx.is_software ? stbds_hash_bytes(&variant, describe(&variant, call, pass), 0) : 0;
}

warm_up *warm_up_new(const draw_call *call, const weft_pass *pass) {
    warm_up *variant = NEW(warm_up);
    describe(variant, call, pass);
    return variant;
}

// Its mipmaps are yet to be made, so that Mesa's shader for that is compiled too.
static const weft_texture *make_texture(const weft_texture *description) {
    static const weft_color zeros[POWER_OF_TWO_EDGE * POWER_OF_TWO_EDGE * 6];
    return description->width ? texture_new(description, zeros) : NULL;
}

static const weft_records *make_records(size_t size) {
    weft_records *records = size ? records_new(size) : NULL;
    if (records)
        memset(records->bytes, 0, size);
    return records;
}

static void release_objects(const draw_call *call) {
    object_release(call->mesh);
    object_release(call->order);
    for (size_t i = 0; i < WEFT_MAX_PARTS; i++)
        object_release(call->parts[i].records);
    for (size_t i = 0; i < call->texture_count; i++)
        object_release(call->textures[i].texture);
}

// With zeros for its values a shader may loop for ever, which only llvmpipe breaks off. Under a condition that
// fails, the driver prepares the draw all the same, and the GPU leaves it out.
static void draw_without_running(const draw_call *call) {
    GLuint no_samples;
    glGenQueries(1, &no_samples);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, no_samples);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    glBeginConditionalRender(no_samples, GL_QUERY_WAIT);
    draw(call);
    glEndConditionalRender();
    glDeleteQueries(1, &no_samples);
}

unsigned warm_up_run(const warm_up *variant, unsigned program, const char *const *semantics, unsigned targets) {
    uint64_t start = uv_hrtime();
    draw_texture textures[COUNT_OF(variant->textures)];
    void *uniforms = memory_zeroed(1, variant->uniforms_size + 1);
    draw_call call = {.program = program,
                      .state = &variant->state,
                      .mesh = variant->has_mesh ? mesh_new(&variant->mesh) : NULL,
                      .semantics = semantics,
                      .count = 1,
                      .order = make_records(variant->order_size),
                      .uniforms = uniforms,
                      .uniforms_size = variant->uniforms_size,
                      .textures = textures,
                      .texture_count = variant->texture_count};
    for (size_t i = 0; i < WEFT_MAX_PARTS; i++)
        call.parts[i] = (weft_part){make_records(variant->buffer_sizes[i]), variant->record_sizes[i]};
    for (size_t i = 0; i < variant->texture_count; i++) {
        textures[i] = variant->textures[i].use;
        textures[i].texture = make_texture(&variant->textures[i].description);
    }
    weft_canvas *canvas = NULL;
    if (pass_begin(&canvas, &variant->pass)) {
        pass_choose_targets(targets);
        if (gfx.is_software)
            draw(&call);
        else
            draw_without_running(&call);
        object_release(pass_end());
    }
    object_release(canvas);
    release_objects(&call);
    free(uniforms);
    // Next to nothing if the code was in the cache already, and more on a busy machine.
    return MIN((uv_hrtime() - start) / 1000000 / 2, MAX_CACHE_DELAY);
}
