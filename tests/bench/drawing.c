#include "bench/drawing.h"

#include "abi/host.h"
#include "base/array.h"
#include "base/text.h"
#include "gfx/context.h"
#include "runtime/runtime.h"

#include <stdio.h>

enum { WARM_GPU_FRAMES = 20, TIMED_GPU_FRAMES = 200 };

static catalog *types;
static runtime *patch_runtime;

bool is_software(void) {
    assert_true(gfx_require());
    bool software = strstr(gfx_device(), "llvmpipe");
    gfx_close();
    return software;
}

int frames_for(size_t count) {
    return 1 + (count > 100000 ? 3 : count > 10000 ? 9 : 31);
}

bool has_peer(const char *row, const char *program) {
    bool found = finish_program(start_program("which", (const char *const[]){"which", program, NULL})) == 0;
    if (!found)
        printf("%-34s not compared with %s, which is not installed\n", row, program);
    return found;
}

double median_in_file(const char *path) {
    char *text = read_text(path), *rest = NULL;
    double *times = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        if (text_starts_with(line, "ms") && strchr(line, ' '))
            arrput(times, strtod(strrchr(line, ' '), NULL));
    free(text);
    assert_non_null(times);
    return median_of(times);
}

void print_comparison(const char *row, double weft_ms, const char *peer, double peer_ms, double difference) {
    char *remark = text_format("pictures differ by %.2f/255", difference);
    print_row(row, weft_ms, peer, peer_ms, remark);
    free(remark);
}

double time_weft(int frames) {
    return is_software() ? profile_ms(1, frames)
                         : profile_ms(WARM_GPU_FRAMES, WARM_GPU_FRAMES + TIMED_GPU_FRAMES);
}

picture render_checked_frame(void) {
    char *frames = text_format("%d", CHECKED_FRAME + 1), *size = text_format("%dx%d", WIDTH, HEIGHT);
    picture rendered = RENDER(size, "--frames", frames);
    free(size);
    free(frames);
    return rendered;
}

void step_patch(int frame) {
    if (!patch_runtime) {
        problem *problems = NULL;
        types = host_open(NULL, NULL, &problems);
        patch_runtime = runtime_new(types, patch_read("patch.json", &problems), "patch.json");
        assert_null(problems);
    }
    runtime_begin_frame(patch_runtime, (weft_clock){frame / 60.0, 1 / 60.0, frame});
}

const void *read_input(const char *id, const char *pin) {
    const instance *reader = project_find(patch_runtime->project, id);
    graph_input *input = &reader->node->inputs[pin_find(reader->type->inputs, pin)];
    return (input->source ? graph_pull(input->source) : input->value.view).slices;
}

void close_patch(void) {
    runtime_free(patch_runtime);
    host_close(types);
    patch_runtime = NULL;
}
