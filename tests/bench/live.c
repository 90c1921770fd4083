// What editing costs the picture, and what a slow picture costs the editor. A plugin in the patch notes the
// engine thread's CPU time and the real time at each frame, while the editor runs at 60 frames a second.
#include "bench/bench.h"

#include "base/array.h"
#include "base/file.h"
#include "editor/commands.h"
#include "editor/files.h"
#include "editor/pins.h"
#include "gfx/context.h"
#include "gfx/image.h"
#include "support/building.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { RATE = 60, EFFECTS = 9, GLYPHS = 600, GRID = 500, REPEATS = 21 };
enum { PHOTO_WIDTH = 6000, PHOTO_HEIGHT = 4000 };

static const char meter_source[] = //
    "#include <stdio.h>\n#include <time.h>\n#include <weft/weft.h>\n"
    "static FILE *file;\n"
    "static double ms(clockid_t clock) {\n"
    "    struct timespec now;\n"
    "    clock_gettime(clock, &now);\n"
    "    return now.tv_sec * 1e3 + now.tv_nsec * 1e-6;\n"
    "}\n"
    "static void note(weft_node *node) {\n"
    "    double times[] = {ms(CLOCK_MONOTONIC), ms(CLOCK_THREAD_CPUTIME_ID)};\n"
    "    file = file ? file : fopen(\"frames\", \"wb\");\n"
    "    fwrite(times, sizeof times, 1, file);\n"
    "    fflush(file);\n"
    "    while (ms(CLOCK_THREAD_CPUTIME_ID) - times[1] < WEFT_AT(double, weft->input(node, 0), 0))\n"
    "        continue;\n"
    "}\n"
    "static const weft_node_type type = {\"Meter (Test)\", \"Notes times, and wastes some.\", "
    "WEFT_PINS({\"Busy\"}),\n"
    "    .update = note, .flags = WEFT_SINK | WEFT_ANIMATED};\n"
    "WEFT_PLUGIN(&type);\n";

static editor *bench;
static uint64_t editor_frames;

static void put_json(patch_place place, const char *json) {
    char *text = with_double_quotes(json);
    assert_true(patch_set(editor_patch(bench), place, cJSON_Parse(text)));
    free(text);
}

static void put_node(const char *id, const char *json) {
    put_json((patch_place){PATCH_NODE, id}, json);
}

// Gives how long the frame took, and then waits for the next.
static double run_editor_frame(void) {
    double start = now_ms();
    editor_frames++;
    editor_frame(bench, (weft_clock){(double)editor_frames / RATE, 1.0 / RATE, editor_frames});
    gfx_end_frame();
    gfx_finish();
    double spent = now_ms() - start;
    uv_sleep((unsigned)fmax(1000.0 / RATE - spent, 0));
    return spent;
}

static void run_for(double milliseconds) {
    for (double start = now_ms(); now_ms() - start < milliseconds;)
        run_editor_frame();
}

// The most and the median CPU time, and the longest gap, of the engine's frames in a stretch of time.
typedef struct frame_times {
    double most_cpu, usual_cpu, longest_gap;
} frame_times;

static frame_times frames_since(double start) {
    char *bytes;
    size_t size;
    assert_int_equal(file_read("frames", SIZE_MAX, &bytes, &size), 0);
    const double(*notes)[2] = (const double(*)[2])bytes;
    frame_times found = {0};
    double *cpu = NULL;
    for (size_t i = 1; i < size / sizeof *notes; i++) {
        if (notes[i][0] < start)
            continue;
        arrput(cpu, notes[i][1] - notes[i - 1][1]);
        found.most_cpu = fmax(found.most_cpu, notes[i][1] - notes[i - 1][1]);
        found.longest_gap = fmax(found.longest_gap, notes[i][0] - notes[i - 1][0]);
    }
    found.usual_cpu = median_of(cpu);
    free(bytes);
    return found;
}

// A moving sprite, whose Rotation is the sum of a tree of so many nodes. The view shows only the picture's
// nodes.
static void open_patch_of(int count) {
    builder nodes = {0};
    for (int i = 1; i <= count; i++) {
        builder_format(&nodes, "'n%d': {'type': 'Add (Value)', 'at': [%d, %d]", i, 2000 + i % 300 * 100,
                       i / 300 * 60);
        builder_format(&nodes,
                       2 * i < count ? ", 'links': {'Input 1': 'n%d.Output', 'Input 2': 'n%d.Output'}}," : "},",
                       2 * i, 2 * i + 1);
    }
    write_patch(
        "%s 'meter': {'type': 'Meter (Test)', 'at': [200, 0]}, 'lfo': {'type': 'LFO (Animation)', 'at': [0, "
        "0]},"
        "'turn': {'type': 'Add (Value)', 'at': [0, 60], 'links': {'Input 1': 'lfo.Output', 'Input 2': "
        "'n1.Output'}},"
        "'dot': {'type': 'SpriteBatch (Layer)', 'at': [0, 120], 'pins': {'Position XY': 60, 'Scale XY': 20},"
        "    'links': {'Rotation': 'turn.Output'}},"
        "'all': {'type': 'Group (Layer)', 'at': [0, 180], 'count': 4, 'links': {'Layer 1': 'dot.Layer'}},"
        "'scene': {'type': 'Renderer (Layer)', 'at': [0, 240], 'links': {'Layers': 'all.Layer'}}",
        nodes.text);
    free(nodes.text);
    problem *problems = NULL;
    bench->discards = true;
    assert_true(editor_open(bench, "patch.json", &problems));
    bench->shown->zoom = 1;
    bench->shown->offset = (point){-20, -20};
    run_for(1500 + count / 40.0);
    assert_null(bench->problems);
}

// ---- The script --------------------------------------------------------------------------------------------

static void idle(void) {}

static void add_one(void) {
    add_node(bench, "Multiply (Value)", (point){1000, 1000});
}

static void link_it(void) {
    assert_true(link_pins(bench, (pin_ref){"lfo", "Output", OUTPUTS}, "multiply", "Input 1"));
    assert_true(link_pins(bench, (pin_ref){"multiply", "Output", OUTPUTS}, "n9000", "Input 1"));
}

static void delete_one(void) {
    board_select_none(&bench->board);
    board_select(&bench->board, "n9", true);
    assert_true(run_command(bench, "Delete"));
}

static void undo_it(void) {
    assert_true(run_command(bench, "Undo"));
}

static void save_it(void) {
    assert_true(run_command(bench, "Save"));
}

static void bring_effects(void) {
    for (int i = 0; i < EFFECTS; i++) {
        char *id = text_format("effect%d", i), *name = text_format("%s.fx", id);
        char *source =
            text_format("//@help: Waves.\nsampler Input;\nfloat4 main(float2 at : TEXCOORD) : COLOR {\n"
                        "    return tex2D(Input, at + sin(at.yx * %f) / 50);\n}\n",
                        10 + i + fmod(now_ms(), 1000) / 1000); // so that no cache has it
        char *json =
            text_format(i ? "{'type': '%s', 'at': [900, 900], 'links': {'Texture': 'effect%d.Texture Out'}}"
                          : "{'type': '%s', 'at': [900, 900], 'links': {'Texture': 'scene.Texture Out'}}",
                        name, i - 1);
        write_text(name, source);
        put_node(id, json);
        free(json);
        free(source);
        free(name);
        free(id);
    }
}

static void bring_photograph(void) {
    put_node("photo", "{'type': 'FileTexture (Texture)', 'at': [900, 900], 'pins': {'Filename': 'photo.jpg'}}");
    put_node("quad", "{'type': 'Quad (Layer)', 'at': [900, 900], 'links': {'Texture': 'photo.Texture Out'}}");
    put_json((patch_place){PATCH_LINK, "all", "Layer 2"}, "'quad.Layer'");
}

static void bring_glyphs(void) {
    builder json = {0};
    builder_add(&json, "{'type': 'Text (Layer)', 'at': [900, 900], 'pins': {'Text': '");
    for (unsigned i = 0; i < GLYPHS; i++)
        builder_add_character(&json, 0x4E00 + i);
    builder_add(&json, "'}}");
    put_node("text", json.text);
    put_json((patch_place){PATCH_LINK, "all", "Layer 3"}, "'text.Layer'");
    free(json.text);
}

// Into a Renderer of its own, which stands still, or a software driver would spend each frame on its vertices.
static void bring_mesh(void) {
    put_node("mesh", "{'type': 'MeshFile (Geometry)', 'at': [900, 900], 'pins': {'Filename': 'grid.obj'}}");
    put_node("solid", "{'type': 'Constant (Effect)', 'at': [900, 900], 'links': {'Mesh': 'mesh.Mesh'}}");
    put_node("still", "{'type': 'Renderer (Layer)', 'at': [900, 900], 'links': {'Layers': 'solid.Layer'}}");
}

static void write_files(void) {
    size_t size = (size_t)PHOTO_WIDTH * PHOTO_HEIGHT * 4;
    uint8_t *pixels = memory_zeroed(size, 1);
    for (size_t i = 0; i < size; i++)
        pixels[i] = i % 4 == 3 ? 255 : (uint8_t)(i / 4 % PHOTO_WIDTH / (8 + i % 4));
    assert_null(image_write("photo.jpg", PHOTO_WIDTH, PHOTO_HEIGHT, pixels));
    free(pixels);
    builder obj = {0};
    for (int y = 0; y <= GRID; y++)
        for (int x = 0; x <= GRID; x++)
            builder_format(&obj, "v %g %g 0\n", (double)x / GRID, (double)y / GRID);
    for (int i = 0; i < GRID * GRID; i++) {
        int corner = 1 + i / GRID * (GRID + 1) + i % GRID;
        builder_format(&obj, "f %d %d %d %d\n", corner, corner + 1, corner + GRID + 2, corner + GRID + 1);
    }
    write_text("grid.obj", obj.text);
    free(obj.text);
}

static void time_script(void) {
    static const struct {
        const char *row;
        void (*act)(void);
        double milliseconds;
    } steps[] = {
        {"live: idle", idle, 3000},
        {"live: add", add_one, 500},
        {"live: link", link_it, 500},
        {"live: delete", delete_one, 500},
        {"live: undo", undo_it, 500},
        {"live: save", save_it, 1000},
        {"live: 24 MP photograph", bring_photograph, 4000},
        {"live: 600 glyphs", bring_glyphs, 3000},
        {"live: nine effects", bring_effects, 6000},
        {"live: 500,000 triangles", bring_mesh, 6000},
    };
    write_files();
    open_patch_of(10000);
    double idle_gap = 0;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        double start = now_ms();
        steps[i].act();
        history_end_step(bench->shown->history, steps[i].row);
        run_for(steps[i].milliseconds);
        assert_string_equal(bench->problems ? bench->problems->message : "", "");
        frame_times during = frames_since(start);
        start = now_ms();
        run_for(500);
        idle_gap = i ? idle_gap : during.longest_gap;
        printf("%-34s %9.2f ms   of CPU time in the worst frame, %.2f in a later one; worst gap %.1f ms, %.2fx "
               "idle\n",
               steps[i].row, during.most_cpu, frames_since(start).usual_cpu, during.longest_gap,
               during.longest_gap / idle_gap);
        fflush(stdout);
    }
}

// ---- Adding a node to few and to many ----------------------------------------------------------------------

static double thread_cpu_ms(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec * 1e-6;
}

// The medians of the editor's CPU time for the command, and of the engine's for the whole frame that takes it
// in.
static void time_adding(int count, double *in_editor, double *in_engine) {
    open_patch_of(count);
    double *editor_times = NULL, *engine_times = NULL;
    for (int i = 0; i < REPEATS; i++) {
        double start = now_ms(), used = thread_cpu_ms();
        add_one();
        arrput(editor_times, thread_cpu_ms() - used);
        run_for(80);
        arrput(engine_times, frames_since(start).most_cpu);
    }
    *in_editor = median_of(editor_times);
    *in_engine = median_of(engine_times);
}

static void compare_adding(void) {
    double small[2], large[2];
    time_adding(1000, &small[0], &small[1]);
    time_adding(100000, &large[0], &large[1]);
    print_row("live: add to 100,000, editor", large[0], "1,000 nodes", small[0], "");
    print_row("live: add to 100,000, engine", large[1], "1,000 nodes", small[1], "the whole frame");
}

// ---- Panning over a slow patch -----------------------------------------------------------------------------

static double time_panning(const char *busy_milliseconds) {
    put_json((patch_place){PATCH_PIN, "meter", "Busy"}, busy_milliseconds);
    run_for(1000);
    double *times = NULL;
    for (int frame = 0; frame < 2 * RATE; frame++) {
        editor_handle(bench, (event){EVENT_SCROLL, {600, 300}, .scroll = {0, frame % 2 ? 1 : -1}});
        arrput(times, run_editor_frame());
    }
    return median_of(times);
}

static void compare_panning(void) {
    open_patch_of(1000);
    double usual = time_panning("0");
    print_row("live: pan, 500 ms a frame", time_panning("500"), "light patch", usual, "");
}

void bench_live(void) {
    if (!is_wanted("live: script") && !is_wanted("live: add") && !is_wanted("live: pan"))
        return;
    build_plugin_from(meter_source, "meter.so");
    engine_options options = {.size = {320, 180}};
    arrput(options.plugin_folders, "meter.so");
    problem *problems = NULL;
    engine *engine = engine_start(&options, &problems);
    assert_true(gfx_require() && !paint_open());
    bench = editor_new(engine);
    editor_resize(bench, (extent){960, 600}, 1);
    if (is_wanted("live: script"))
        time_script();
    if (is_wanted("live: add"))
        compare_adding();
    if (is_wanted("live: pan"))
        compare_panning();
    bench->discards = true;
    editor_free(bench);
    paint_close();
    engine_stop(engine);
    arrfree(options.plugin_folders);
}
