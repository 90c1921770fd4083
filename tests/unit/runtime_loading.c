// What is brought into a live run is left out until it is ready, and then looks as it does offline.
// With the argument "measure", prints instead what the largest such things cost the thread that draws the
// frames.
#include "support/building.h"
#include "support/picture.h"

#include "abi/host.h"
#include "base/array.h"
#include "base/loop.h"
#include "base/text.h"
#include "gfx/context.h"
#include "gfx/texture.h"
#include "runtime/runtime.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { EDGE = 48, MAX_FRAMES = 60000 };

typedef struct image {
    uint8_t pixels[EDGE][EDGE][4];
} image;

static catalog *types;
static runtime *show;
static uint64_t frame;
static uv_async_t keep_alive; // as the frame loop's timer would, this has the loop look after the files

static void forbid_failure(void *context, const problem *problem) {
    (void)context;
    fail_msg("%s", problem->message);
}

static void edit(patch_place place, const char *json) {
    char *text = json ? with_double_quotes(json) : NULL;
    patch_set(project_main(show->project)->patch, place, cJSON_Parse(text));
    free(text);
}

static void add(const char *id, const char *json) {
    edit((patch_place){PATCH_NODE, id}, json);
}

// Gives the picture of the node "out".
static const weft_texture *run_frame(void) {
    uv_run(event_loop(), UV_RUN_NOWAIT);
    runtime_begin_frame(show, (weft_clock){.frame = frame++});
    weft_spread pictures = graph_pull(instance_picture(project_find(show->project, "out")));
    runtime_end_frame(show);
    return pictures.count ? WEFT_AT(weft_texture *, pictures, 0) : NULL;
}

static image next_image(void) {
    image result = {0};
    const weft_texture *picture = run_frame();
    assert_non_null(picture);
    assert_true(picture->width == 1 || (picture->width == EDGE && picture->height == EDGE));
    texture_read(picture, WEFT_RGBA8, result.pixels);
    return result;
}

static bool are_equal(image first, image second) {
    return memcmp(&first, &second, sizeof first) == 0;
}

// Runs frame 0 of patch.json.
static void open_show(bool is_live, extent size) {
    problem *problems = NULL;
    types = host_open(NULL, NULL, &problems);
    show = runtime_new(types, patch_read("patch.json", &problems), "patch.json");
    assert_null(problems);
    show->services.size = size;
    show->services.is_live = is_live;
    show->report = forbid_failure;
    frame = 0;
    uv_ref((uv_handle_t *)&keep_alive);
    run_frame();
}

static void close_show(void) {
    uv_unref((uv_handle_t *)&keep_alive);
    runtime_free(show);
    host_close(types);
}

// Until the expected picture comes, each frame must show the interim one.
static void await_image(image interim, image expected) {
    for (image now; !are_equal(now = next_image(), expected); uv_sleep(1)) {
        assert_true(are_equal(now, interim));
        assert_in_range(frame, 0, MAX_FRAMES);
    }
}

// Makes the change to patch.json offline, and then live.
static void assert_comes_later(void (*change)(void)) {
    open_show(false, (extent){EDGE, EDGE});
    image before = next_image();
    change();
    image after = next_image();
    close_show();
    assert_false(are_equal(before, after));

    open_show(true, (extent){EDGE, EDGE});
    assert_true(are_equal(next_image(), before));
    change();
    assert_true(are_equal(next_image(), before));
    await_image(before, after);
    close_show();
}

#define SCENE "'out': {'type': 'Renderer (Layer)', 'pins': {'Background Color': [0.2, 0.4, 0.8, 1]}"

static const char *new_node; // for the two changes below

static void add_layer(void) {
    add("new", new_node);
    edit((patch_place){PATCH_LINK, "out", "Layers"}, "'new.Layer'");
}

static void replace_output(void) {
    add("out", new_node);
}

static void a_new_layer_is_left_out_until_it_is_ready(void **state) {
    (void)state;
    static const char *const layers[] = {
        "{'type': 'Quad (Layer)'}",
        "{'type': 'Template (Effect)'}",
        "{'type': 'Text (Layer)'}",
        "{'type': 'Sphere (Layer)'}",
        "{'type': 'SpriteBatch (Layer)', 'pins': {'Position XY': [3, 3, 20, 20], 'Scale XY': [9, 9]}}",
    };
    write_patch(SCENE "}");
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        new_node = layers[i];
        assert_comes_later(add_layer);
    }
}

static void a_new_filter_hands_on_its_input(void **state) {
    (void)state;
    write_noise("noise.png", EDGE, EDGE);
    write_noise("other.png", 5, 7);
    write_text("imports.fs", "/*{\"INPUTS\": [{\"NAME\": \"inputImage\", \"TYPE\": \"image\"}],"
                             "\"IMPORTED\": {\"other\": {\"PATH\": \"other.png\"}},"
                             "\"PASSES\": [{\"TARGET\": \"first\"}, {}]}*/\n"
                             "void main() { gl_FragColor = PASSINDEX == 0 ? IMG_THIS_NORM_PIXEL(other) :"
                             " IMG_THIS_NORM_PIXEL(first) * IMG_THIS_NORM_PIXEL(inputImage); }");
    static const char *const filters[] = {
        "{'type': 'Hue (Texture)', 'pins': {'Hue': 0.3}, 'links': {'Texture': 'file.Texture Out'}}",
        "{'type': 'imports.fs', 'links': {'Texture': 'file.Texture Out'}}",
    };
    write_patch("'file': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'noise.png'}},"
                "'out': {'type': 'Resample (Texture)', 'links': {'Source': 'file.Texture Out'}}");
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        new_node = filters[i];
        assert_comes_later(replace_output);
    }
}

static void clear_background(void) {
    edit((patch_place){PATCH_PIN, "out", "Background Color"}, "[1, 0, 0, 0.5]");
}

static void a_renderer_that_turns_clear_keeps_its_picture_meanwhile(void **state) {
    (void)state;
    write_patch("'quad': {'type': 'Quad (Layer)'}," SCENE ", 'links': {'Layers': 'quad.Layer'}}");
    assert_comes_later(clear_background);
}

static void colour_each_slice(void) {
    edit((patch_place){PATCH_PIN, "quad", "Color"}, "[[1, 0, 0, 1], [0, 1, 0, 0.5]]");
}

static void a_layer_that_needs_another_program_does_not_blink(void **state) {
    (void)state;
    write_patch("'quad': {'type': 'Quad (Layer)'}," SCENE ", 'links': {'Layers': 'quad.Layer'}}");
    assert_comes_later(colour_each_slice);
}

static void name_second_file(void) {
    edit((patch_place){PATCH_PIN, "file", "Filename"}, new_node);
}

static rgba paint_cutout(int x, int y, const void *context) {
    (void)context;
    return (x / 37 + y / 23) % 2 ? (rgba){x % 256, y % 256, 90, 255} : (rgba){0};
}

// They are large enough to be padded and shrunk in strips.
static void an_image_keeps_its_mipmaps_and_padding(void **state) {
    (void)state;
    write_noise("first.png", 3, 3);
    write_noise("opaque.png", 901, 603);
    write_picture("cutout.png", 901, 603, paint_cutout, NULL);
    write_patch("'file': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'first.png'}},"
                "'quad': {'type': 'Quad (Layer)', 'links': {'Texture': 'file.Texture Out'}}," SCENE
                ", 'links': {'Layers': 'quad.Layer'}}");
    new_node = "'opaque.png'";
    assert_comes_later(name_second_file);
    new_node = "'cutout.png'";
    assert_comes_later(name_second_file);
}

static void add_model(void) {
    add("file", "{'type': 'MeshFile (Geometry)', 'pins': {'Filename': 'model.obj'}}");
    new_node = "{'type': 'Template (Effect)', 'links': {'Mesh': 'file.Mesh'}}";
    add_layer();
}

// A square of twice `edge` times `edge` triangles.
static void write_model(int edge) {
    FILE *file = fopen("model.obj", "w");
    for (int y = 0; y <= edge; y++)
        for (int x = 0; x <= edge; x++)
            fprintf(file, "v %g %g 0\n", (double)x / edge - 0.5, (double)y / edge - 0.5);
    for (int y = 0; y < edge; y++)
        for (int x = 0, at = y * (edge + 1) + 1; x < edge; x++, at++)
            fprintf(file, "f %d %d %d %d\n", at, at + 1, at + edge + 2, at + edge + 1);
    fclose(file);
}

static void a_model_comes_whole(void **state) {
    (void)state;
    write_model(60);
    write_patch(SCENE "}");
    assert_comes_later(add_model);
}

static void change_words(void) {
    edit((patch_place){PATCH_PIN, "text", "Text"}, "'Жук'");
}

static void a_text_stays_until_its_new_letters_are_ready(void **state) {
    (void)state;
    write_patch("'text': {'type': 'Text (Layer)'}," SCENE ", 'links': {'Layers': 'text.Layer'}}");
    assert_comes_later(change_words);
}

// The text is so many Chinese characters, from a given one on.
static void set_characters(unsigned first, unsigned count) {
    builder json = {0};
    builder_add(&json, "'");
    for (unsigned i = 0; i < count; i++) {
        char escape[8];
        snprintf(escape, sizeof escape, "\\u%04X", 0x4E00 + (first + i) % 0x5000);
        builder_add(&json, escape);
    }
    builder_add(&json, "'");
    edit((patch_place){PATCH_PIN, "text", "Text"}, json.text);
    free(json.text);
}

static void a_text_that_is_new_in_every_frame_is_shown(void **state) {
    (void)state;
    write_patch("'text': {'type': 'Text (Layer)'}," SCENE ", 'links': {'Layers': 'text.Layer'}}");
    open_show(true, (extent){EDGE, EDGE});
    image before = next_image();
    do {
        set_characters(frame, 1);
        uv_sleep(1);
        assert_in_range(frame, 0, 0x5000);
    } while (are_equal(next_image(), before));
    close_show();
}

static void write_filter(const char *color) {
    char *code = text_format("float4 main(float2 at : TEXCOORD) : COLOR { return float4(%s, 1); }", color);
    write_text("live.fx", code);
    free(code);
}

static void a_reloaded_filter_keeps_its_last_picture(void **state) {
    (void)state;
    write_patch("'out': {'type': 'live.fx'}");
    write_filter("0, 1, 0");
    open_show(false, (extent){EDGE, EDGE});
    image green = next_image();
    close_show();
    write_filter("1, 0, 0");
    open_show(true, (extent){EDGE, EDGE});
    image red = next_image();
    write_filter("0, 1, 0.0");
    await_image(red, green);
    close_show();
}

static void a_node_may_go_while_it_waits(void **state) {
    (void)state;
    write_patch(SCENE "}");
    open_show(true, (extent){EDGE, EDGE});
    image empty = next_image();
    new_node = "{'type': 'Text (Layer)'}";
    for (int i = 0; i < 40; i++) {
        add_layer();
        for (size_t k = random_below(4); k > 0; k--, uv_sleep(random_below(10)))
            next_image();
        add("new", NULL);
        next_image();
    }
    add_layer();
    for (; are_equal(next_image(), empty); uv_sleep(1))
        assert_in_range(frame, 0, MAX_FRAMES);
    close_show();
}

// ---- Measuring ---------------------------------------------------------------------------------------------

static double milliseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_times(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static const char *background_alpha = "1";

// The background changes, so that each frame draws everything.
static void measure(const char *what, int frame_count) {
    enum { STEADY_FRAMES = 31 };
    double worst = 0, worst_wall = 0, steady[STEADY_FRAMES], steady_wall[STEADY_FRAMES];
    for (int i = 0; i < frame_count; i++, uv_sleep(16)) {
        char *color = text_format("[0, 0, %d, %s]", i % 2, background_alpha);
        edit((patch_place){PATCH_PIN, "scene", "Background Color"}, color);
        free(color);
        double cpu = milliseconds(CLOCK_THREAD_CPUTIME_ID), wall = milliseconds(CLOCK_MONOTONIC);
        run_frame();
        cpu = milliseconds(CLOCK_THREAD_CPUTIME_ID) - cpu;
        wall = milliseconds(CLOCK_MONOTONIC) - wall;
        worst_wall = fmax(worst_wall, wall);
        steady_wall[i % STEADY_FRAMES] = wall;
        worst = fmax(worst, cpu);
        steady[i % STEADY_FRAMES] = cpu;
    }
    qsort(steady, STEADY_FRAMES, sizeof *steady, compare_times);
    qsort(steady_wall, STEADY_FRAMES, sizeof *steady_wall, compare_times);
    printf("%-28s %10.1f %10.1f %10.1f %10.1f\n", what, worst, steady[STEADY_FRAMES / 2], worst_wall,
           steady_wall[STEADY_FRAMES / 2]);
}

static void add_filters(void) {
    static const char *const names[] = {"Hue",      "Levels",    "Edges",    "Halftone", "Kaleidoscope",
                                        "Pixelate", "Posterize", "RGBShift", "Vignette"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *json = text_format("{'type': '%s (Texture)', 'links': {'Texture': '%s.Texture Out'}}", names[i],
                                 i ? names[i - 1] : "scene");
        add(names[i], json);
        free(json);
    }
    problem *problems = NULL;
    project_list_problems(show->project, &problems); // translates the files, which is not measured here
    assert_null(problems);
    edit((patch_place){PATCH_LINK, "out", "Source"}, "'Vignette.Texture Out'");
}

static void show_layer(const char *link) {
    edit((patch_place){PATCH_LINK, "all", "Layer 2"}, link);
}

static rgba paint_photograph(int x, int y, const void *context) {
    (void)context;
    return (rgba){x % 256, y % 256, (x + y) % 256, 255};
}

static void measure_large_things(void **state) {
    (void)state;
    write_picture("photograph.png", 6000, 4000, paint_photograph, NULL);
    write_model(500);
    write_patch(
        "'dot': {'type': 'Quad (Layer)'}, 'all': {'type': 'Group (Layer)', 'links': {'Layer 1': 'dot.Layer'}},"
        "'scene': {'type': 'Renderer (Layer)', 'links': {'Layers': 'all.Layer'}},"
        "'out': {'type': 'Resample (Texture)', 'links': {'Source': 'scene.Texture Out'}}");
    open_show(true, (extent){640, 360});
    printf("%s\n%-28s %10s %10s %10s %10s\n", gfx_device(), "ms a frame", "worst CPU", "later CPU",
           "worst real", "later real");
    measure("nothing new", 60);
    add_filters();
    measure("nine effects", 300);
    edit((patch_place){PATCH_LINK, "out", "Source"}, "'scene.Texture Out'");
    add("file", "{'type': 'FileTexture (Texture)', 'pins': {'Filename': 'photograph.png'}}");
    add("new", "{'type': 'Quad (Layer)', 'links': {'Texture': 'file.Texture Out'}}");
    show_layer("'new.Layer'");
    measure("a photograph of 24 MP", 300);
    add("file", NULL);
    add("new", NULL);
    measure("deleting it", 60);
    add("text", "{'type': 'Text (Layer)', 'pins': {'Normalize': 'Width'}}");
    set_characters(0, 600);
    show_layer("'text.Layer'");
    measure("600 glyphs", 300);
    add("file", "{'type': 'MeshFile (Geometry)', 'pins': {'Filename': 'model.obj'}}");
    add("new", "{'type': 'Template (Effect)', 'links': {'Mesh': 'file.Mesh'}}");
    show_layer("'new.Layer'");
    project_sync(show->project);
    measure("a mesh of 500,000 triangles", 300);
    add("file", NULL);
    add("new", NULL);
    measure("deleting it", 60);
    edit((patch_place){PATCH_PIN, "scene", "Mipmaps"}, "1");
    background_alpha = "0.5";
    measure("a clear background", 120);
    close_show();
}

int main(int count, char **arguments) {
    uv_async_init(event_loop(), &keep_alive, NULL);
    const struct CMUnitTest measurements[] = {cmocka_unit_test(measure_large_things)};
    if (count > 1 && text_equal(arguments[1], "measure"))
        return cmocka_run_group_tests(measurements, enter_sandbox, leave_sandbox);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_layer_is_left_out_until_it_is_ready),
        cmocka_unit_test(a_new_filter_hands_on_its_input),
        cmocka_unit_test(a_renderer_that_turns_clear_keeps_its_picture_meanwhile),
        cmocka_unit_test(a_layer_that_needs_another_program_does_not_blink),
        cmocka_unit_test(an_image_keeps_its_mipmaps_and_padding),
        cmocka_unit_test(a_model_comes_whole),
        cmocka_unit_test(a_text_stays_until_its_new_letters_are_ready),
        cmocka_unit_test(a_text_that_is_new_in_every_frame_is_shown),
        cmocka_unit_test(a_reloaded_filter_keeps_its_last_picture),
        cmocka_unit_test(a_node_may_go_while_it_waits),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
