// Plugins in a later version of the host. This test has its own build of the parts that hold plugins' structs,
// from headers in which each struct with WEFT_GROWS ends in one more field, `grown`: see grown_headers.cmake.
#include "support/building.h"

#include "abi/host.h"
#include "base/array.h"
#include "base/file.h"
#include "gfx/texture.h"
#include "runtime/runtime.h"

#include <string.h>

enum { WIDTH = 8, HEIGHT = 2 };

#define HALVES \
    "'texture': {'type': 'Texture (Old)'}, 'mesh': {'type': 'Mesh (Old)'}," \
    "'halves': {'type': 'Halves (Old)', 'links': {'Mesh': 'mesh.Mesh', 'Texture': 'texture.Texture'}},"

static const char effect[] =
    "float4 Shift, Tint; texture Tex; sampler Samp = sampler_state { Texture = (Tex); };\n"
    "void VS(float2 at : POSITION, inout float2 uv : TEXCOORD0, out float4 position : POSITION) {\n"
    "    position = float4(at + Shift.xy, 0, 1);\n"
    "}\n"
    "float4 PS(float2 uv : TEXCOORD0) : COLOR { return tex2D(Samp, uv) * Tint; }\n"
    "technique T { pass { VertexShader = compile vs_2_0 VS(); PixelShader = compile ps_2_0 PS(); } }\n";

// A renderer that sets the scene's new field, and a layer that fails with what it finds there.
static const char newer_plugin[] =
    "#include <weft/gfx.h>\n"
    "static void render(weft_node *node) {\n"
    "    const weft_gfx *gfx = weft->ability(WEFT_GFX);\n"
    "    gfx->draw_layers(weft->input(node, 0), &(weft_scene){.grown = {7}});\n"
    "}\n"
    "static void draw(weft_node *node, const weft_scene *scene) {\n"
    "    weft->fail(node, WEFT_RUNTIME, \"%d\", scene->grown[0]);\n"
    "}\n"
    "static const weft_node_type renderer = {\"Renderer (New)\", .update = render, .flags = WEFT_SINK,\n"
    "    .inputs = WEFT_PINS({\"Layers\", .type = WEFT_LAYER})};\n"
    "static const weft_node_type probe = {\"Probe (New)\", .draw = draw,\n"
    "    .outputs = WEFT_PINS({\"Layer\", .type = WEFT_LAYER})};\n"
    "WEFT_PLUGIN(&renderer, &probe);\n";

static catalog *types;
static runtime *show;

static int open_host(void **state) {
    int status = enter_sandbox(state);
    write_text("halves.fx", effect);
    write_text("newer.c", newer_plugin);
    assert_int_equal(file_make_folder("plugins"), 0);
    MUST_RUN("cc", "-shared", "-fPIC", "-I", in_checkout("tests/plugins/frozen"),
             in_checkout("tests/plugins/first_abi_drawing.c"), "-o", "plugins/old.so");
    MUST_RUN("cc", "-shared", "-fPIC", "-I", GROWN_HEADERS, "newer.c", "-o", "plugins/new.so");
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

static int end_show(void **state) {
    (void)state;
    runtime_end_frame(show);
    runtime_free(show);
    return 0;
}

static void begin_show(void) {
    problem *problems = NULL;
    show = runtime_new(types, patch_read("patch.json", &problems), "patch.json");
    runtime_resize(show, NULL, (extent){WIDTH, HEIGHT});
    instance **outputs = project_outputs(show->project);
    runtime_watch_outputs(show, outputs);
    arrfree(outputs);
    runtime_begin_frame(show, (weft_clock){0});
}

static const char *failure_of(const char *id) {
    const char *failure = project_find(show->project, id)->node->problem;
    return failure ? failure : "";
}

static const void *object_on(const char *id) {
    return WEFT_AT(void *, graph_pull(instance_output(project_find(show->project, id), 0)), 0);
}

static void assert_first_row(const uint8_t expected[WIDTH][4]) {
    for (ptrdiff_t i = 0; i < shlen(show->project->instances); i++)
        assert_string_equal(failure_of(show->project->instances[i].key), "");
    uint8_t pixels[HEIGHT][WIDTH][4];
    texture_read(object_on("screen"), WEFT_RGBA8, pixels);
    assert_memory_equal(pixels[0], expected, sizeof pixels[0]);
}

static const uint8_t halves[WIDTH][4] = {{255, 0, 0, 255}, {255, 0, 0, 255}, {102, 0, 0, 255},
                                         {102, 0, 0, 255}, {0, 255, 0, 255}, {0, 255, 0, 255},
                                         {0, 102, 0, 255}, {0, 102, 0, 255}};

static void a_released_plugin_draws_and_its_new_fields_are_zero(void **state) {
    (void)state;
    write_patch(HALVES "'group': {'type': 'Group (Old)', 'links': {'Layers': 'halves.Layer'}},"
                       "'screen': {'type': 'Renderer (Old)', 'links': {'Layers': 'group.Layer'}}");
    begin_show();
    assert_first_row(halves);
    const weft_texture *texture = object_on("texture");
    const weft_mesh *mesh = object_on("mesh");
    const weft_window *window = &requests_of(project_find(show->project, "screen"))->wanted_mode;
    static const uint8_t zeros[sizeof texture->grown];
    assert_memory_equal(texture->grown, zeros, sizeof zeros);
    assert_memory_equal(mesh->grown, zeros, sizeof zeros);
    assert_memory_equal(window->grown, zeros, sizeof zeros);
    assert_int_equal(window->monitor, 3);
}

// The standard nodes are built with today's headers, which here are older than the host's too.
static void a_released_plugin_works_with_the_standard_nodes(void **state) {
    (void)state;
    write_patch(HALVES "'quad': {'type': 'Quad (Layer)', 'pins': {'Color': [0, 0, 1, 1]}},"
                       "'group': {'type': 'Group (Layer)', 'links': {'Layer 1': 'quad.Layer', 'Layer 2': "
                       "'halves.Layer'}},"
                       "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'group.Layer'}}");
    begin_show();
    assert_first_row(halves);
}

static void a_newer_layer_finds_zero_in_an_older_scene(void **state) {
    (void)state;
    write_patch("'probe': {'type': 'Probe (New)'},"
                "'screen': {'type': 'Renderer (Old)', 'links': {'Layers': 'probe.Layer'}}");
    begin_show();
    assert_string_equal(failure_of("probe"), "0");
}

static void an_older_group_hands_on_what_it_does_not_know(void **state) {
    (void)state;
    write_patch("'probe': {'type': 'Probe (New)'},"
                "'group': {'type': 'Group (Old)', 'links': {'Layers': 'probe.Layer'}},"
                "'screen': {'type': 'Renderer (New)', 'links': {'Layers': 'group.Layer'}}");
    begin_show();
    assert_string_equal(failure_of("probe"), "7");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_released_plugin_draws_and_its_new_fields_are_zero, end_show),
        cmocka_unit_test_teardown(a_released_plugin_works_with_the_standard_nodes, end_show),
        cmocka_unit_test_teardown(a_newer_layer_finds_zero_in_an_older_scene, end_show),
        cmocka_unit_test_teardown(an_older_group_hands_on_what_it_does_not_know, end_show),
    };
    return cmocka_run_group_tests(tests, open_host, close_host);
}
