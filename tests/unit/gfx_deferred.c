// Deferred passes give the same pictures as those that are drawn at once, and most are never drawn.
#include "support/check.h"

#include "base/memory.h"
#include "base/object.h"
#include "gfx/context.h"
#include "gfx/deferred.h"
#include "gfx/draw.h"
#include "gfx/pass.h"
#include "gfx/texture.h"

enum { CANVASES = 3, PICTURES = 5, EDGE = 4, FRAMES = 12 };

static unsigned program;

typedef struct scene {
    weft_canvas *canvases[CANVASES];
    const weft_texture *pictures[PICTURES]; // the first are the canvases' latest; the others are kept longer
    uint8_t results[PICTURES + FRAMES][EDGE * EDGE * 4];
} scene;

static int set_up(void **state) {
    (void)state;
    program = program_new(
        "#version 450\n"
        "void main() { gl_Position = vec4(ivec2(gl_VertexID, gl_VertexID / 2) % 2 * 2 - 1, 0, 1); }",
        "#version 450\n"
        "layout(binding = 0) uniform Block { vec4 header[3]; vec4 tint; };\n"
        "layout(binding = 0) uniform sampler2D source;\n"
        "out vec4 color;\n"
        "void main() { color = mix(texture(source, gl_FragCoord.yx / 4), tint, 0.4); }");
    return program ? 0 : -1;
}

static int tear_down(void **state) {
    (void)state;
    program_free(program);
    gfx_close();
    return 0;
}

static void replace(const weft_texture **place, const weft_texture *picture) {
    object_release(*place);
    *place = picture;
}

static void draw_tinted(const weft_texture *source) {
    float tint[4];
    for (size_t i = 0; i < COUNT_OF(tint); i++)
        tint[i] = (float)random_between(0, 1);
    assert_true(draw(&(draw_call){.program = program,
                                  .state = &(weft_render_state){0},
                                  .semantics = (const char *const[]){NULL},
                                  .count = 1,
                                  .uniforms = tint,
                                  .uniforms_size = sizeof tint,
                                  .textures = &(draw_texture){source, .premultiply = random_below(2)},
                                  .texture_count = 1}));
}

static void read_sometimes(scene *scene, size_t frame) {
    const weft_texture *picture = scene->pictures[random_below(PICTURES)];
    if (random_below(12) == 0 && picture)
        texture_read(picture, WEFT_RGBA8, scene->results[PICTURES + frame]);
}

static void run_random_pass(scene *scene, size_t frame) {
    size_t index = random_below(CANVASES);
    // Each canvas has a usual kind of its own, and now and then gets new buffers.
    size_t kind = random_below(10) ? index : random_below(CANVASES);
    weft_pass pass = {EDGE, EDGE, .samples = kind == 1 ? 4 : 0, .keep = random_below(3) == 0,
                      .background = {0.2F, 0.5F, 0.1F, kind == 2 ? 0.5F : 1}};
    if (random_below(2)) // or else the pass may read its own last picture
        replace(&scene->pictures[index], NULL);
    assert_true(pass_begin(&scene->canvases[index], &pass));
    for (size_t draws = random_below(3); draws > 0; draws--) {
        pass_set_viewport((int)random_below(EDGE), (int)random_below(EDGE), EDGE, 2);
        read_sometimes(scene, frame);
        draw_tinted(scene->pictures[random_below(PICTURES)]);
    }
    replace(&scene->pictures[index], pass_end());
    if (random_below(4) == 0)
        replace(&scene->pictures[CANVASES + random_below(PICTURES - CANVASES)],
                object_retain(scene->pictures[index]));
}

static void play(scene *scene, uint64_t seed, bool defers) {
    seed_random(seed);
    if (defers)
        deferring_begin();
    for (size_t frame = 0; frame < FRAMES; frame++) {
        for (size_t passes = random_below(4); passes > 0; passes--)
            run_random_pass(scene, frame);
        read_sometimes(scene, frame);
        gfx_end_frame();
    }
    assert_true(deferring_end());
    for (size_t i = 0; i < PICTURES; i++) {
        if (scene->pictures[i])
            texture_read(scene->pictures[i], WEFT_RGBA8, scene->results[i]);
        object_release(scene->pictures[i]);
    }
    for (size_t i = 0; i < CANVASES; i++)
        object_release(scene->canvases[i]);
}

static void any_passes_give_the_same_pictures(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 150; seed++) {
        scene direct = {0}, deferred = {0};
        play(&direct, seed, false);
        play(&deferred, seed, true);
        assert_memory_equal(deferred.results, direct.results, sizeof direct.results);
    }
}

static void a_chain_is_drawn_only_for_its_last_frame(void **state) {
    (void)state;
    scene scene = {0};
    size_t before = gfx_draw_calls();
    deferring_begin();
    for (size_t frame = 0; frame < FRAMES; frame++) {
        for (size_t i = 0; i < CANVASES; i++) {
            assert_true(pass_begin(&scene.canvases[i], &(weft_pass){EDGE, EDGE}));
            draw_tinted(i ? scene.pictures[i - 1] : NULL);
            replace(&scene.pictures[i], pass_end());
        }
        gfx_end_frame();
    }
    assert_true(deferring_end());
    assert_int_equal(gfx_draw_calls() - before, CANVASES);
    for (size_t i = 0; i < CANVASES; i++) {
        object_release(scene.pictures[i]);
        object_release(scene.canvases[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_passes_give_the_same_pictures),
        cmocka_unit_test(a_chain_is_drawn_only_for_its_last_frame),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
