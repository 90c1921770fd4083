// The editor on a patch of 10,000 nodes against one of 200, with the same 200 in view; and at rest.
#include "bench/bench.h"

#include "base/array.h"
#include "editor/commands.h"
#include "editor/files.h"
#include "gfx/context.h"
#include "support/display.h"

#include <stdio.h>
#include <time.h>

enum { COLUMNS = 10, ROWS = 20, IN_VIEW = COLUMNS * ROWS, FRAMES = 61, REST_SECONDS = 5 };

typedef struct action {
    const char *row;
    point start; // in the patch
    int button;
} action;

// Blocks of 200 nodes, each fed by the one above it.
static void write_blocks(int count) {
    builder nodes = {0};
    for (int i = 0; i < count; i++) {
        int block = i / IN_VIEW, row = i % IN_VIEW / COLUMNS;
        builder_format(&nodes, "%s'n%d': {'type': '%s (Value)', 'at': [%d, %d]", i ? "," : "", i,
                       row % 5 ? "Add" : "IOBox", block % 7 * 2000 + i % COLUMNS * 105 + row % 2 * 20,
                       block / 7 * 2000 + row * 40);
        builder_format(&nodes, row ? ", 'links': {'%s': 'n%d.Output'}}" : "%.0s}",
                       row % 5 ? "Input 1" : "Input", i - COLUMNS);
    }
    write_patch("%s", nodes.text);
    free(nodes.text);
}

static double time_action(engine *engine, int count, const action *action, size_t *draw_calls) {
    write_blocks(count);
    problem *problems = NULL;
    editor *editor = editor_new(engine);
    editor_resize(editor, (extent){1440, 900}, 1);
    editor_open(editor, "patch.json", &problems);
    editor_frame(editor, (weft_clock){0});
    editor->shown->zoom = 1;
    editor->shown->offset = (point){-20, -10};
    point at = to_screen(editor, action->start);
    editor_handle(editor, (event){EVENT_PRESS, at, 0, action->button, 1});
    double *times = NULL;
    for (int frame = 1; frame <= FRAMES; frame++) {
        size_t calls = gfx_draw_calls();
        double start = now_ms();
        editor_handle(editor, (event){EVENT_MOVE, {at.x + (float)(5 + frame % 8), at.y}});
        assert_non_null(editor_frame(editor, (weft_clock){frame / 60.0, 1 / 60.0, frame}));
        gfx_end_frame();
        gfx_finish();
        arrput(times, now_ms() - start);
        *draw_calls = gfx_draw_calls() - calls;
    }
    editor_handle(editor, (event){EVENT_RELEASE, at, 0, action->button, 1});
    editor->discards = true;
    editor_free(editor);
    return median_of(times);
}

// Each is timed with the catching up that follows it, but not with painting.
static const char *const command_names[] = {"Open",   "Add IOBox", "Select All", "Duplicate",
                                            "Delete", "Undo",      "Save"};

static void time_commands(engine *engine, int count, double *times) {
    write_blocks(count);
    problem *problems = NULL;
    editor *editor = editor_new(engine);
    editor_resize(editor, (extent){1440, 900}, 1);
    for (size_t i = 0; i < COUNT_OF(command_names); i++) {
        double start = now_ms();
        assert_true(i ? run_command(editor, command_names[i]) : editor_open(editor, "patch.json", &problems));
        editor_sync(editor);
        times[i] = now_ms() - start;
        editor_handle(editor, (event){EVENT_MOVE, {300, 300}});
    }
    editor_free(editor);
}

static void compare_commands(engine *engine) {
    double small[COUNT_OF(command_names)], large[COUNT_OF(command_names)];
    time_commands(engine, IN_VIEW, small); // warms up
    time_commands(engine, 10000, small);
    time_commands(engine, 100000, large);
    for (size_t i = 0; i < COUNT_OF(command_names); i++) {
        char *row = text_format("editor: %s, 100,000 nodes", command_names[i]);
        print_row(row, large[i], "10,000", small[i], "");
        free(row);
    }
}

static double cpu_ms(pid_t program) {
    clockid_t clock;
    struct timespec used = {0};
    assert_true(clock_getcpuclockid(program, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec * 1e-6;
}

static void measure_rest(const char *row) {
    write_blocks(IN_VIEW);
    start_display();
    pid_t program = START_WEFT("patch.json");
    find_window("patch.json - weft");
    uv_sleep(2000);
    double start = now_ms(), used = cpu_ms(program);
    uv_sleep(REST_SECONDS * 1000);
    printf("%-34s %9.2f %% of a core\n", row, 100 * (cpu_ms(program) - used) / (now_ms() - start));
    stop_display();
}

void bench_editor(void) {
    static const action actions[] = {
        {"editor: pan 10,000 nodes", {95, 25}, GLFW_MOUSE_BUTTON_MIDDLE},
        {"editor: drag one of 10,000", {60, 55}, GLFW_MOUSE_BUTTON_LEFT},
        {"editor: change one of 10,000", {40, 11}, GLFW_MOUSE_BUTTON_RIGHT},
    };
    problem *problems = NULL;
    engine *engine = engine_start(&(engine_options){0}, &problems);
    assert_true(gfx_require());
    for (const action *action = actions; action < actions + COUNT_OF(actions); action++) {
        if (!is_wanted(action->row))
            continue;
        assert_null(paint_open());
        size_t calls = 0;
        double small = time_action(engine, IN_VIEW, action, &calls),
               large = time_action(engine, 10000, action, &calls);
        char *remark = text_format("%zu draw calls", calls);
        print_row(action->row, large, "200 nodes", small, remark);
        free(remark);
        paint_close();
    }
    if (is_wanted("editor: commands") && !paint_open()) {
        compare_commands(engine);
        paint_close();
    }
    engine_stop(engine);
    if (is_wanted("editor: at rest"))
        measure_rest("editor: at rest");
}
