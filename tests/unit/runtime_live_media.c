// What weft/live.h gives plugins, tried with the nodes of plugins/live.c.
#include "support/building.h"
#include "support/display.h"

#include "abi/host.h"
#include "base/array.h"
#include "base/object.h"
#include "gfx/census.h"
#include "gfx/context.h"
#include "gfx/texture.h"
#include "patch/json.h"
#include "project/values.h"
#include "runtime/runtime.h"

#include <weft/live.h>

static catalog *types;
static runtime *show;
static uint64_t frame;

static int open_host(void **state) {
    int status = enter_sandbox(state);
    build_plugin(in_checkout("tests/plugins/live.c"), "plugins/live.so");
    const char **folders = NULL;
    arrput(folders, "plugins");
    problem *problems = NULL;
    types = host_open(folders, NULL, &problems);
    assert_string_equal(problems ? problems->message : "", "");
    arrfree(folders);
    return status;
}

static int close_host(void **state) {
    host_close(types);
    return leave_sandbox(state);
}

static void start_show(bool is_live) {
    problem *problems = NULL;
    show = runtime_new(types, patch_read("patch.json", &problems), "patch.json");
    show->services.is_live = is_live;
    frame = 0;
}

static int end_show(void **state) {
    (void)state;
    runtime_free(show);
    return 0;
}

static void run_frames(int count) {
    for (int i = 0; i < count; i++) {
        runtime_begin_frame(show, (weft_clock){.frame = frame++});
        runtime_end_frame(show);
    }
}

static graph_node *node_named(const char *id) {
    return project_find(show->project, id)->node;
}

static void need(const char *id, bool is_needed) {
    graph_watch(node_named(id), WATCHER_USER, is_needed);
}

static double value_on(const char *id, size_t pin) {
    return WEFT_AT(double, graph_peek(&node_named(id)->outputs[pin]), 0);
}

static const char *failure_of(const char *id) {
    return node_named(id)->problem ? node_named(id)->problem : "";
}

static patch *the_patch(void) {
    return project_main(show->project)->patch;
}

static void set_pin(const char *id, const char *pin, cJSON *value) {
    assert_true(patch_set(the_patch(), (patch_place){PATCH_PIN, id, pin}, value));
}

// ---- Waking ------------------------------------------------------------------------------------------------

static void a_thread_wakes_its_node_and_then_it_rests(void **state) {
    (void)state;
    write_patch("'n': {'type': 'Ticker (Test)', 'pins': {'Limit': 50}}");
    start_show(true);
    need("n", true);
    EVENTUALLY {
        run_frames(1);
        if (value_on("n", 0) == 50)
            break;
    }
    assert_true(value_on("n", 1) == 1);
    // The last two wakes may still be pending after the run that has seen the last count.
    int runs = 0;
    for (int i = 0; i < 20; i++) {
        uint64_t before = node_named("n")->ran_at;
        run_frames(1);
        runs += node_named("n")->ran_at != before;
    }
    assert_in_range(runs, 0, 2);
}

// The threads go on waking until the plugin is unloaded.
static void a_node_may_go_while_its_thread_wakes_it(void **state) {
    (void)state;
    write_patch("'n': {'type': 'Ticker (Test)', 'pins': {'Limit': 1e9}}");
    start_show(true);
    for (int life = 0; life < 4; life++) {
        need("n", true);
        EVENTUALLY {
            run_frames(1);
            if (value_on("n", 0) > 5)
                break;
        }
        runtime_restart(show);
    }
}

static void a_run_without_a_window_is_not_live(void **state) {
    (void)state;
    write_patch("'n': {'type': 'Ticker (Test)'}");
    assert_json(WEFT("eval", "patch.json", "n.Live", "--plugins", "plugins").out, "{'n.Live': [0]}");
}

// ---- Sleep -------------------------------------------------------------------------------------------------

static void assert_log(const char *id, const char *expected) {
    run_frames(3);
    char *log = node_named(id)->public.state;
    assert_string_equal(log, expected);
    *log = '\0';
}

static void a_node_behind_a_switch_is_told_of_its_sleep(void **state) {
    (void)state;
    write_patch("'a': {'type': 'Sleeper (Test)'}, 'b': {'type': 'Sleeper (Test)'},"
                "'switch': {'type': 'Switch (Value Input)', 'links': {'Input 1': 'a.Output', 'Input 2': "
                "'b.Output'}}");
    start_show(true);
    need("switch", true);
    assert_log("a", "run ");
    assert_log("b", "");
    set_pin("switch", "Switch", cJSON_CreateNumber(1));
    assert_log("a", "asleep ");
    assert_log("b", "run ");
    set_pin("switch", "Switch", cJSON_CreateNumber(0));
    assert_log("a", "awake run ");
    assert_log("b", "asleep ");
}

static void a_node_that_nothing_needs_is_asleep(void **state) {
    (void)state;
    write_patch("'n': {'type': 'Sleeper (Test)'}, 'box': {'type': 'IOBox (Value)', 'links': {'Input': "
                "'n.Output'}}");
    start_show(true);
    assert_log("n", "");
    graph_watch(node_named("box"), WATCHER_VIEW, true);
    assert_log("n", "run ");
    patch_set(the_patch(), (patch_place){PATCH_LINK, "box", "Input"}, NULL);
    assert_log("n", "asleep ");
    need("n", true);
    assert_log("n", "awake run ");
    need("n", false);
    assert_log("n", "asleep ");
}

// ---- Textures ----------------------------------------------------------------------------------------------

enum { MAX_BYTES = 1 << 14, LONGEST_EDGE = 12 };

static void start_planes(bool is_live) {
    write_patch("'n': {'type': 'Planes (Test)'}");
    start_show(is_live);
    need("n", true);
}

// The planes' pixels lie one after the other.
static weft_spread upload(const weft_plane *planes, size_t count) {
    static const char *const pins[] = {"Format", "Width", "Height", "Stride", "Size"};
    for (size_t pin = 0; pin < COUNT_OF(pins); pin++) {
        cJSON *list = cJSON_CreateArray();
        for (const weft_plane *plane = planes; plane < planes + count; plane++) {
            double values[] = {plane->format, plane->width, plane->height, plane->stride, plane->size};
            cJSON_AddItemToArray(list, cJSON_CreateNumber(values[pin]));
        }
        set_pin("n", pins[pin], list);
    }
    cJSON *bytes = cJSON_CreateArray();
    for (const weft_plane *plane = planes; plane < planes + count; plane++)
        for (size_t i = 0; i < plane->size; i++)
            cJSON_AddItemToArray(bytes, cJSON_CreateNumber(((const uint8_t *)plane->pixels)[i]));
    set_pin("n", "Bytes", bytes);
    EVENTUALLY {
        run_frames(1);
        if (!value_on("n", 1))
            break;
    }
    return graph_peek(&node_named("n")->outputs[0]);
}

static void assert_pixel(const weft_texture *texture, int x, int y, const float expected[4]) {
    float pixels[LONGEST_EDGE * LONGEST_EDGE][4];
    texture_read(texture, WEFT_RGBA32F, pixels);
    for (int channel = 0; channel < 4; channel++)
        assert_float_equal(pixels[y * texture->width + x][channel], expected[channel], 1e-6);
}

static const struct {
    size_t channel_size, channel_count;
    int order[4];
} whole_formats[] = {
    [WEFT_PLANE_RGBA8] = {1, 4, {0, 1, 2, 3}},
    [WEFT_PLANE_BGRA8] = {1, 4, {2, 1, 0, 3}},
    [WEFT_PLANE_R8] = {1, 1, {0}},
    [WEFT_PLANE_RG8] = {1, 2, {0, 1}},
    [WEFT_PLANE_R16] = {2, 1, {0}},
    [WEFT_PLANE_RG16] = {2, 2, {0, 1}},
    [WEFT_PLANE_RGBA16] = {2, 4, {0, 1, 2, 3}},
};

static size_t pixel_size(const weft_plane *plane) {
    return whole_formats[plane->format].channel_size * whole_formats[plane->format].channel_count;
}

// Few sizes, so that storage is often used again.
static weft_plane random_plane(uint8_t *bytes) {
    static const int edges[] = {1, 3, LONGEST_EDGE};
    weft_plane plane = {edges[random_below(3)], edges[random_below(3)], random_below(COUNT_OF(whole_formats)),
                        bytes};
    size_t row_size = plane.width * pixel_size(&plane);
    plane.stride = row_size + random_below(3) * pixel_size(&plane);
    plane.size = (plane.height - 1) * plane.stride + row_size;
    for (size_t i = 0; i < plane.size; i++)
        bytes[i] = random_bits();
    return plane;
}

static void assert_holds(const weft_texture *texture, const weft_plane *plane) {
    assert_int_equal(texture->width, plane->width);
    assert_int_equal(texture->height, plane->height);
    for (int i = 0; i < plane->width * plane->height; i++) {
        int x = i % plane->width, y = i / plane->width;
        const uint8_t *next = (const uint8_t *)plane->pixels + y * plane->stride + x * pixel_size(plane);
        size_t size = whole_formats[plane->format].channel_size;
        float expected[4] = {0, 0, 0, 1};
        for (size_t k = 0; k < whole_formats[plane->format].channel_count; k++, next += size)
            expected[whole_formats[plane->format].order[k]] =
                size == 1 ? next[0] / 255.0F : (next[0] + 256 * next[1]) / 65535.0F;
        assert_pixel(texture, x, y, expected);
    }
}

static void planes_of_any_size_and_stride_arrive_and_stay_while_they_are_held(void **state) {
    (void)state;
    size_t objects_before = gfx_require() ? gfx_count_objects() : 0;
    start_planes(true);
    seed_random(1);
    static uint8_t bytes[4][MAX_BYTES / 4];
    weft_plane held_plane = random_plane(bytes[3]);
    const weft_texture *held = object_retain(WEFT_AT(weft_texture *, upload(&held_plane, 1), 0));
    for (int round = 0; round < 60; round++) {
        weft_plane planes[3];
        size_t count = 1 + random_below(COUNT_OF(planes));
        for (size_t i = 0; i < count; i++)
            planes[i] = random_plane(bytes[i]);
        weft_spread textures = upload(planes, count);
        assert_int_equal(textures.count, count);
        for (size_t i = 0; i < count; i++)
            assert_holds(WEFT_AT(weft_texture *, textures, i), &planes[i]);
    }
    assert_holds(held, &held_plane);
    object_release(held);
    // The node goes in the middle of an upload.
    set_pin("n", "Width", cJSON_CreateNumber(1));
    run_frames(1);
    runtime_restart(show);
    assert_int_equal(gfx_count_objects(), objects_before);
}

// Packs pairs of a number of bits and their value, from the lowest bit on, up to a pair of zeros.
static void pack(uint8_t block[16], const unsigned (*fields)[2]) {
    memset(block, 0, 16);
    for (unsigned at = 0; (*fields)[0]; fields++)
        for (unsigned bit = 0; bit < (*fields)[0]; bit++, at++)
            block[at / 8] |= ((*fields)[1] >> bit & 1) << at % 8;
}

// A texture of 5 by 3 pixels has two blocks. The first is zeros, and the second is one colour.
static void compressed_planes_are_decoded_by_the_gpu(void **state) {
    (void)state;
    static const struct {
        weft_plane_format format;
        size_t block_size;
        unsigned fields[10][2];
        float color[4];
    } samples[] = {
        {WEFT_PLANE_BC1, 8, {{16, 0xF81F}}, {1, 0, 1, 1}},
        {WEFT_PLANE_BC3, 16, {{8, 51}, {24, 0}, {32, 0}, {16, 0x07E0}}, {0, 1, 0, 0.2F}},
        {WEFT_PLANE_BC4, 8, {{8, 102}}, {0.4F, 0, 0, 1}},
        // The mode with one region and ten bits to a channel.
        {WEFT_PLANE_BC6H, 16, {{5, 3}, {10, 495}}, {1, 0, 0, 1}},
        {WEFT_PLANE_BC6H_SIGNED, 16, {{5, 3}, {10, 0}, {10, 1024 - 495}}, {0, -32800, 0, 1}},
        // Mode 6: two ends of seven bits for each channel.
        {WEFT_PLANE_BC7, 16, {{7, 64}, {14, 51}, {14, 0}, {14, 102}, {14, 51}}, {0.4F, 0, 0.8F, 0.4F}},
    };
    start_planes(true);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        uint8_t blocks[32] = {0};
        pack(blocks + samples[i].block_size, samples[i].fields);
        weft_spread textures =
            upload(&(weft_plane){5, 3, samples[i].format, blocks, 2 * samples[i].block_size}, 1);
        assert_string_equal(failure_of("n"), "");
        assert_pixel(WEFT_AT(weft_texture *, textures, 0), 4, 2, samples[i].color);
    }
}

static void a_faulty_plane_makes_no_texture_and_says_why(void **state) {
    (void)state;
    static const uint8_t bytes[64];
    static const struct {
        weft_plane plane;
        const char *cause;
    } faults[] = {
        {{4, 4, WEFT_PLANE_RG8, bytes, 31}, "a plane of 4 by 4 pixels needs 32 bytes, but has 31"},
        {{5, 4, WEFT_PLANE_BC1, bytes, 8}, "a plane of 5 by 4 pixels needs 16 bytes, but has 8"},
        {{4, 2, WEFT_PLANE_R16, bytes, 64, 9}, "stride cannot be 9 bytes"},
        {{4, 2, WEFT_PLANE_R16, bytes, 64, 6}, "stride cannot be 6 bytes"},
        {{4, 4, WEFT_PLANE_BC4, bytes, 64, 8}, "a compressed plane cannot have a stride"},
        {{0, 4, WEFT_PLANE_R8, bytes, 64}, "cannot be 0 by 4 pixels"},
        {{1, 1, 99, bytes, 64}, "a format that this version of weft lacks"},
    };
    start_planes(false);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        upload((weft_plane[]){{1, 1, WEFT_PLANE_R8, bytes, 1}, faults[i].plane}, 2);
        assert_contains(failure_of("n"), faults[i].cause);
    }
}

static void a_compressed_texture_is_drawn_like_any_other(void **state) {
    (void)state;
    // Two rows of the first colour, red, and two of the second, blue.
    write_patch("'n': {'type': 'Planes (Test)', 'pins': {'Format': %d, 'Width': 4, 'Height': 4, 'Size': 8, "
                "'Bytes': [0, 248, 31, 0, 0, 0, 85, 85]}},"
                "'twice': {'type': 'UniformScale (Transform)', 'pins': {'XYZ': 2}},"
                "'quad': {'type': 'Quad (Layer)', 'links': {'Texture': 'n.Texture Out', 'Transform': "
                "'twice.Transform Out'}},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'quad.Layer'}}",
                WEFT_PLANE_BC1);
    picture drawn = RENDER("4x4", "--plugins", "plugins");
    assert_color(pixel_at(drawn, 1, 0), 255, 0, 0, 255, 0);
    assert_color(pixel_at(drawn, 1, 3), 0, 0, 255, 255, 0);
}

// ---- Keeping values ----------------------------------------------------------------------------------------

static void assert_kept(const char *expected) {
    builder text = {0};
    json_print(&text, patch_get(the_patch(), (patch_place){PATCH_PIN, "n", "Kept"}));
    char *printed = builder_take(&text);
    assert_json(printed, expected);
    free(printed);
}

static void a_kept_value_goes_into_the_patch_and_reaches_the_pin(void **state) {
    (void)state;
    static const char *const values[] = {"0.1", "[1, 2, 3]", "'two words'", "['a', 'b']", "[]"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        write_patch("'n': {'type': 'Keeper (Test)', 'pins': {'Source': %s}}", values[i]);
        start_show(true);
        run_frames(1);
        assert_kept(values[i]);
        run_frames(1);
        assert_true(values_equal(node_named("n")->inputs[2].value.view, node_named("n")->inputs[0].value.view));
        runtime_free(show);
    }
}

static void note_kept(void *context, instance *keeper, const char *pin, cJSON *value) {
    builder_format(context, "%s.%s = %g;", keeper->id, pin, value->valuedouble);
    cJSON_Delete(value);
}

static void the_owner_may_take_kept_values_instead(void **state) {
    (void)state;
    write_patch("'n': {'type': 'Keeper (Test)', 'pins': {'Source': 5}}");
    start_show(true);
    builder noted = {0};
    show->services.keep = note_kept;
    show->services.keep_context = &noted;
    run_frames(3);
    assert_made(builder_take(&noted), "n.Kept = 5;");
    assert_null(patch_get(the_patch(), (patch_place){PATCH_PIN, "n", "Kept"}));
}

static void what_a_patch_cannot_keep_fails_the_node(void **state) {
    (void)state;
    write_patch("'a': {'type': 'Keeper (Test)', 'pins': {'Pin': 3}}, 'b': {'type': 'Keeper (Test)', 'pins': "
                "{'Pin': 4}}");
    start_show(true);
    run_frames(1);
    assert_string_equal(failure_of("a"), "Texture: a patch cannot keep a texture");
    assert_string_equal(failure_of("b"), "its code keeps input 4, but it has 4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_thread_wakes_its_node_and_then_it_rests, end_show),
        cmocka_unit_test(a_run_without_a_window_is_not_live),
        cmocka_unit_test_teardown(a_node_behind_a_switch_is_told_of_its_sleep, end_show),
        cmocka_unit_test_teardown(a_node_that_nothing_needs_is_asleep, end_show),
        cmocka_unit_test_teardown(planes_of_any_size_and_stride_arrive_and_stay_while_they_are_held, end_show),
        cmocka_unit_test_teardown(compressed_planes_are_decoded_by_the_gpu, end_show),
        cmocka_unit_test_teardown(a_faulty_plane_makes_no_texture_and_says_why, end_show),
        cmocka_unit_test(a_compressed_texture_is_drawn_like_any_other),
        cmocka_unit_test(a_kept_value_goes_into_the_patch_and_reaches_the_pin),
        cmocka_unit_test_teardown(the_owner_may_take_kept_values_instead, end_show),
        cmocka_unit_test_teardown(what_a_patch_cannot_keep_fails_the_node, end_show),
        cmocka_unit_test_teardown(a_node_may_go_while_its_thread_wakes_it, end_show),
    };
    return cmocka_run_group_tests(tests, open_host, close_host);
}
