// The frames are run twice: once as they are, and once more with a stopwatch on each node, which slows them.
#include "base/array.h"
#include "cli/commands.h"
#include "gfx/context.h"
#include "patch/json.h"

enum { LISTED_NODES = 20 };

typedef struct measurements {
    double *milliseconds, *draw_calls, *tiled_calls; // of each frame that counts
} measurements;

typedef struct node_time {
    const instance *instance;
    double milliseconds, gpu_milliseconds;
} node_time;

static bool watch_profiled_pins(session *session, named_pin **pins) {
    const char **arguments = session->options->arguments;
    if (arrlenu(arguments) == 1) {
        instance **outputs = session_watch_outputs(session);
        EACH (picture_node, outputs)
            if (instance_picture(*picture_node))
                arrput(*pins, ((named_pin){.output = instance_picture(*picture_node)}));
        arrfree(outputs);
    }
    for (size_t i = 1; i < arrlenu(arguments); i++)
        if (!session_watch_pin(session, arguments[i], arraddnptr(*pins, 1)))
            return false;
    return *pins;
}

// With `measurements`, times the frames; without, the nodes.
static bool run_frames(session *session, measurements *measurements) {
    named_pin *pins = NULL;
    bool found = watch_profiled_pins(session, &pins);
    session->runtime->services.is_timed = true;
    graph_schedule(session->runtime->project->graph);
    for (uint64_t frame = 0; found && frame < session_end_frame(session); frame++) {
        bool counts = frame >= session->options->first_frame;
        session->runtime->project->graph->timing = counts && !measurements;
        weft_clock clock = session_clock(session, frame);
        size_t draw_calls = gfx_draw_calls(), tiled_calls = gfx_tiled_calls();
        uint64_t start = uv_hrtime();
        runtime_begin_frame(session->runtime, clock);
        EACH (pin, pins)
            named_pin_read(*pin);
        runtime_end_frame(session->runtime);
        gfx_finish();
        uint64_t elapsed = uv_hrtime() - start;
        if (counts && measurements) {
            arrput(measurements->milliseconds, (double)elapsed * 1e-6);
            arrput(measurements->draw_calls, (double)(gfx_draw_calls() - draw_calls));
            arrput(measurements->tiled_calls, (double)(gfx_tiled_calls() - tiled_calls));
        }
    }
    arrfree(pins);
    return found;
}

static void run_again_for_nodes(session *first) {
    session second = {first->options, first->catalog};
    if (session_load(&second, first->options->arguments[0])) {
        runtime_free(first->runtime);
        run_frames(&second, NULL);
        first->runtime = second.runtime;
    }
    problems_free(&second.problems); // the first run has reported them all
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *numbers) {
    if (!numbers)
        return 0;
    qsort(numbers, arrlenu(numbers), sizeof *numbers, compare_numbers);
    return numbers[(arrlenu(numbers) - 1) / 2];
}

static int slowest_first(const void *a, const void *b) {
    const node_time *first = a, *second = b;
    return compare_numbers(&(double){second->milliseconds + second->gpu_milliseconds},
                           &(double){first->milliseconds + first->gpu_milliseconds});
}

static node_time *list_node_times(const runtime *runtime, size_t frames) {
    node_time *times = NULL;
    for (size_t i = 0; i < shlenu(runtime->project->instances); i++) {
        const instance *instance = runtime->project->instances[i].value;
        if (instance->node)
            arrput(times, ((node_time){instance, (double)instance->node->nanoseconds * 1e-6 / (double)frames,
                                       (double)instance->node->gpu_nanoseconds * 1e-6 / (double)frames}));
    }
    if (times)
        qsort(times, arrlenu(times), sizeof *times, slowest_first);
    return times;
}

static void write_json(builder *out, measurements measurements, const node_time *times) {
    builder_format(
        out, "{\"frame_ms\": %.6f, \"draw_calls\": %.0f, \"tiled_calls\": %.0f, \"frames\": %zu, \"device\": ",
        median(measurements.milliseconds), median(measurements.draw_calls), median(measurements.tiled_calls),
        arrlenu(measurements.milliseconds));
    json_print_string(out, gfx_device());
    builder_add(out, ", \"nodes\": [");
    EACH (time, times) {
        builder_format(out, "%s\n  {\"id\": ", time == times ? "" : ",");
        json_print_string(out, time->instance->id);
        builder_add(out, ", \"type\": ");
        json_print_string(out, instance_type_name(time->instance));
        builder_format(out, ", \"ms\": %.6f, \"gpu_ms\": %.6f}", time->milliseconds, time->gpu_milliseconds);
    }
    builder_add(out, "\n]}");
}

static void write_table(builder *out, measurements measurements, const node_time *times) {
    size_t frames = arrlenu(measurements.milliseconds);
    builder_format(out, "frame_ms    %.4f\ndraw_calls  %.0f\ntiled_calls %.0f\ndevice      %s\n",
                   median(measurements.milliseconds), median(measurements.draw_calls),
                   median(measurements.tiled_calls), gfx_device());
    if (frames == 1)
        builder_add(out, "This is one frame; the first also loads and compiles. Try --frames 10:110.\n");
    builder_format(out, "\n    CPU ms     GPU ms  a frame, as the mean of %zu", frames);
    for (size_t i = 0; i < MIN(arrlenu(times), LISTED_NODES); i++)
        builder_format(out, "\n%10.4f %10.4f  %-20s %s", times[i].milliseconds, times[i].gpu_milliseconds,
                       times[i].instance->id, instance_type_name(times[i].instance));
}

int command_profile(const options *options) {
    if (!pin_arguments_are_valid(options))
        return STATUS_USAGE;
    session session = {0};
    session_start(&session, options);
    measurements measurements = {0};
    if (session_load(&session, options->arguments[0]) && run_frames(&session, &measurements)) {
        run_again_for_nodes(&session);
        node_time *times = list_node_times(session.runtime, arrlenu(measurements.milliseconds));
        builder out = {0};
        (options->json ? write_json : write_table)(&out, measurements, times);
        session_print(&session, &out);
        arrfree(times);
    }
    arrfree(measurements.milliseconds);
    arrfree(measurements.draw_calls);
    arrfree(measurements.tiled_calls);
    return session_end(&session);
}
