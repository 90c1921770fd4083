// A patch is played through random edits, reloads, resizes and changing counts, and what the process holds has
// to level off. The argument is the number of frames.
#include "support/building.h"
#include "support/picture.h"

#include "abi/host.h"
#include "base/array.h"
#include "base/file.h"
#include "base/object.h"
#include "base/text.h"
#include "gfx/census.h"
#include "patch/edit.h"
#include "runtime/runtime.h"

#include <malloc.h>
#include <stdio.h>

enum { ROUNDS = 10, WARMING_ROUNDS = 4, SPARE_NODES = 12, SETTLING_FRAMES = 20 };
// What the driver and the C library keep wavers by this much.
enum { HEAP_SLACK = 2 << 20, RESIDENT_SLACK = 48 << 20, MAPPING_SLACK = 40, OBJECT_SLACK = 16 };

static size_t frame_count = 2000;
static char last_failure[256];
static uint64_t frame;
static runtime *show;

#define PICK(array) ((array)[random_below(COUNT_OF(array))])

#define SHOW \
    "'lfo': {'type': 'LFO (Animation)'}, 'count': {'type': 'IOBox (Value)', 'pins': {'Input': 100}}," \
    "'few': {'type': 'IOBox (Value)', 'pins': {'Input': 3}}," \
    "'row': {'type': 'RandomSpread (Spreads)', 'pins': {'Input': 30, 'Width': 60}, 'links': {'Spread Count': " \
    "'count.Output'}}," \
    "'mine': {'type': 'Version (Test)', 'links': {'Input': 'lfo.Output'}}," \
    "'ease': {'type': 'Damper (Animation)', 'links': {'Go To Position': 'row.Output'}}," \
    "'edges': {'type': 'I (Spreads)', 'pins': {'[ From ..': 1}, 'links': {'.. To [': 'few.Output'}}," \
    "'made': {'type': 'DynamicTexture (Texture Value)', 'links': {'Width': 'edges.Output', 'Red': " \
    "'lfo.Output'}}," \
    "'dots': {'type': 'SpriteBatch (Layer)', 'links': {'Position XY': 'ease.Position Out', 'Rotation': " \
    "'mine.Output'}}," \
    "'cards': {'type': 'SpriteBatch (Layer)', 'links': {'Texture': 'made.Texture Out'}}," \
    "'image': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'image.png'}}," \
    "'grid': {'type': 'Grid (Geometry)', 'links': {'Resolution X': 'few.Output'}}," \
    "'quad': {'type': 'Template (Effect)', 'links': {'Mesh': 'grid.Mesh', 'Texture': 'image.Texture Out'}}," \
    "'digits': {'type': 'AsString (Value)', 'links': {'Input': 'lfo.Output'}}," \
    "'label': {'type': 'Text (Layer)', 'links': {'Text': 'digits.Output'}}," \
    "'all': {'type': 'Group (Layer)', 'links': {'Layer 1': 'dots.Layer', 'Layer 2': 'cards.Layer', 'Layer " \
    "3': " \
    "'quad.Layer', 'Layer 4': 'label.Layer'}}," \
    "'scene': {'type': 'Renderer (Layer)', 'links': {'Layers': 'all.Layer'}}," \
    "'trail': {'type': 'Feedback (Texture)', 'links': {'Texture': 'scene.Texture Out'}}," \
    "'last': {'type': 'live.fx', 'links': {'Texture': 'trail.Texture Out'}}"

static void note_failure(void *context, const problem *problem) {
    (void)context;
    snprintf(last_failure, sizeof last_failure, "%s", problem->message);
}

static void try_frame(void) {
    uv_run(uv_default_loop(), UV_RUN_NOWAIT);
    runtime_begin_frame(show, (weft_clock){(double)frame / 60, 1.0 / 60, frame});
    for (size_t i = 0; i < shlenu(show->project->instances); i++) {
        graph_output *output = show->project->instances[i].value->parent
                                   ? NULL
                                   : instance_output(show->project->instances[i].value, 0);
        if (output)
            graph_pull(output);
    }
    runtime_end_frame(show);
}

// Frames come far faster than shaders compile, and the first rounds have to meet all mixes of states.
static void run_frame(void) {
    for (try_frame(); arrlenu(show->services.jobs); try_frame())
        while (arrlenu(show->services.jobs))
            uv_run(uv_default_loop(), UV_RUN_ONCE);
    frame++;
}

static void set_number(const char *id, const char *pin, double number) {
    patch_set(project_main(show->project)->patch, (patch_place){PATCH_PIN, id, pin},
              cJSON_CreateNumber(number));
}

static const instance *any_node(void) {
    patch *patch = project_main(show->project)->patch;
    return project_find(show->project, patch_node_at(patch, random_below(patch_node_count(patch))).id);
}

static const weft_pin *any_pin(const instance *node, bool output) {
    pin_list pins = output ? node->type->outputs : node->type->inputs;
    size_t count = pin_count(pins, node->repeats);
    return count ? pin_at(pins, random_below(count)) : NULL;
}

// Links two pins of one type, if a few tries find any. Numbers would make sizes of any size, so only some take
// them.
static void link_at_random(void) {
    for (int attempt = 0; attempt < 50; attempt++) {
        const instance *from = any_node(), *to = any_node();
        const weft_pin *output = any_pin(from, true), *input = any_pin(to, false);
        if (!output || !input || !text_equal(output->type, input->type) ||
            (text_equal(input->type, WEFT_VALUE) && !text_starts_with(input->name, "Input ")))
            continue;
        char *source = text_format("%s.%s", from->id, output->name);
        patch_set(project_main(show->project)->patch, (patch_place){PATCH_LINK, to->id, input->name},
                  random_below(4) ? cJSON_CreateString(source) : NULL);
        free(source);
        return;
    }
}

static void edit_at_random(void) {
    static const char *const types[] = {"Add (Value)",       "Renderer (Layer)",    "TileEffect (Texture)",
                                        "Blur (Texture)",    "Queue (Spreads)",     "FrameDelay (Animation)",
                                        "Sphere (Geometry)", "Template (Effect)",   "Group (Layer)",
                                        "Version (Test)",    "SpriteBatch (Layer)", "live.fx"};
    patch *patch = project_main(show->project)->patch;
    char id[] = {'n', (char)('a' + random_below(SPARE_NODES)), '\0'};
    size_t choice = random_below(8);
    if (choice < 2) {
        cJSON *node = choice ? cJSON_CreateObject() : NULL;
        if (node)
            cJSON_AddStringToObject(node, "type", PICK(types));
        patch_set(patch, (patch_place){PATCH_NODE, id, NULL}, node);
    } else if (choice == 2) {
        set_number("scene", random_below(2) ? "Antialiasing" : "Depth Buffer", (double)random_below(2));
    } else {
        link_at_random();
    }
}

static void write_effect(size_t version) {
    char *text =
        text_format("sampler Input; float Gain%zu = 1;\nfloat4 main(float2 at : TEXCOORD) : COLOR { return "
                    "tex2D(Input, at) * Gain%zu; }",
                    version, version);
    write_text("live.fx", text);
    free(text);
}

static void write_plugin(size_t version) {
    char *code = text_format(
        "#include <weft/weft.h>\nstatic void run(const weft_run *run) { for (size_t i = 0; i < "
        "run->count; i++) ((double *)run->out[0])[i] = %zu; }\nstatic const weft_node_type type = "
        "{\"Version (Test)\", .inputs = WEFT_PINS({\"Input\"}), .outputs = WEFT_PINS({\"Output\"}), "
        ".kernel = run};\nWEFT_PLUGIN(&type);\n",
        version);
    build_plugin_from(code, "plugins/version.so");
    free(code);
}

static bool runs_version(size_t version) {
    char *pin = text_format("Gain%zu", version);
    bool has_pin = pin_find(project_find(show->project, "last")->type->inputs, pin) >= 0;
    free(pin);
    weft_spread output = graph_pull(instance_output(project_find(show->project, "mine"), 0));
    return has_pin && output.count && WEFT_AT(double, output, 0) == (double)version;
}

static void play_round(const patch *start, size_t frames) {
    static size_t version;
    for (size_t i = 0; i < frames; i++) {
        set_number("count", "Input",
                   random_below(200) ? (double)random_below(random_below(10) ? 300 : 20000) : 1e12);
        set_number("few", "Input", (double)random_below(20));
        if (random_below(5) == 0)
            edit_at_random();
        if (random_below(10) == 0)
            runtime_resize(show, NULL, (extent){16 + (int)random_below(80), 16 + (int)random_below(80)});
        if (i % 200 == 0) {
            write_effect(++version);
            write_plugin(version);
            write_noise("image.png", 1 + (int)random_below(4), 1 + (int)random_below(4));
        }
        run_frame();
    }
    patch_assign(project_main(show->project)->patch, start);
    runtime_resize(show, NULL, (extent){64, 64});
    // How many programs the round's last effect has had depends on when it came.
    write_effect(++version);
    write_plugin(version);
    for (int waited = 0; run_frame(), !runs_version(version); waited++) {
        if (waited == 3000)
            fail_msg("version %zu does not come; the last problem was: %s", version, last_failure);
        uv_sleep(10);
    }
    for (int i = 0; i < SETTLING_FRAMES; i++)
        run_frame();
}

typedef struct holdings {
    size_t heap, resident, mappings, objects, gl_objects, descriptors, threads;
} holdings;

// Mesa adds these whenever its cache falls behind, up to four.
static bool is_cache_thread(const char *folder, const char *entry) {
    char *path = text_format("%s/%s/comm", folder, entry), name[32] = "";
    FILE *file = fopen(path, "r");
    bool is_one = file && fgets(name, sizeof name, file) && strstr(name, "disk$");
    if (file)
        fclose(file);
    free(path);
    return is_one;
}

// The fewest of several looks, as the driver's threads open its cache now and then.
static size_t count_entries(const char *folder) {
    size_t fewest = SIZE_MAX;
    for (int look = 0; look < 10; look++) {
        uv_fs_t request;
        int count = uv_fs_scandir(NULL, &request, folder, 0, NULL);
        for (uv_dirent_t entry; uv_fs_scandir_next(&request, &entry) == 0;)
            count -= is_cache_thread(folder, entry.name);
        uv_fs_req_cleanup(&request);
        assert_true(count > 0);
        fewest = MIN(fewest, (size_t)count);
        run_frame();
        uv_sleep(10);
    }
    return fewest;
}

static holdings take_stock(void) {
    holdings held = {.gl_objects = gfx_count_objects(),
                     .descriptors = count_entries("/proc/self/fd"),
                     .threads = count_entries("/proc/self/task")};
    held.objects = object_count();
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) // they keep what is freed
    malloc_trim(0);
    held.heap = mallinfo2().uordblks + mallinfo2().hblkhd;
    uv_resident_set_memory(&held.resident);
    char *maps = read_text("/proc/self/maps");
    for (const char *line = maps; (line = strchr(line, '\n')); line++)
        held.mappings++;
    free(maps);
#endif
    return held;
}

static void what_is_held_levels_off(void **state) {
    (void)state;
    write_effect(0);
    write_plugin(0);
    write_noise("image.png", 4, 4);
    write_patch(SHOW);
    problem *problems = NULL;
    const char **folders = NULL;
    arrput(folders, "plugins");
    catalog *types = host_open(folders, NULL, &problems);
    patch *start = patch_read("patch.json", &problems);
    show = runtime_new(types, patch_read("patch.json", &problems), "patch.json");
    project_list_problems(show->project, &problems);
    assert_string_equal(problems ? problems->message : "", "");
    show->services.is_live = true;
    show->report = note_failure;
    // As the frame loop's timer would, this keeps the loop looking after the files.
    static uv_async_t alive;
    uv_async_init(uv_default_loop(), &alive, NULL);
    run_frame();
    holdings level = {0};
    puts("  frames  heap MB  resident MB  mappings  objects  GL objects  descriptors  threads");
    for (int round = 1; round <= ROUNDS; round++) {
        // The driver keeps code for each mix of states that it has met, so later rounds bring no new mixes.
        seed_random(round % (WARMING_ROUNDS - 1));
        play_round(start, frame_count / ROUNDS);
        holdings held = take_stock();
        printf("%8llu %8.2f %12.1f %9zu %8zu %11zu %12zu %8zu\n", (unsigned long long)frame,
               (double)held.heap / 1e6, (double)held.resident / 1e6, held.mappings, held.objects,
               held.gl_objects, held.descriptors, held.threads);
        fflush(stdout);
        size_t *most = &level.heap;
        const size_t *now = &held.heap,
                     slack[] = {HEAP_SLACK, RESIDENT_SLACK, MAPPING_SLACK, OBJECT_SLACK, OBJECT_SLACK, 0, 0};
        for (size_t i = 0; i < COUNT_OF(slack); i++) {
            most[i] = round <= WARMING_ROUNDS ? MAX(most[i], now[i]) : most[i];
            if (round == ROUNDS)
                assert_in_range(now[i], 0, most[i] + slack[i]);
        }
    }
    assert_string_not_equal(last_failure, "");
    uv_unref((uv_handle_t *)&alive);
    runtime_free(show);
    patch_free(start);
    host_close(types);
    arrfree(folders);
}

int main(int count, char **arguments) {
    if (count > 1)
        frame_count = strtoull(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_is_held_levels_off)};
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
