// The frames are run twice: once as they are, and once more with a stopwatch on each node, which slows them.
#include "base/array.h"
#include "cli/commands.h"
#include "gfx/context.h"
#include "patch/json.h"

enum { LISTED_NODES = 20 };

typedef struct measures {
    double *milliseconds, *draw_calls, *tiled_calls; // of each frame that counts
} measures;

typedef struct node_time {
    const instance *instance;
    double milliseconds, gpu_milliseconds;
} node_time;

static bool watch_subjects(job *job, named_pin **pins) {
    const char **arguments = job->options->arguments;
    if (arrlenu(arguments) == 1) {
        instance **screens = job_watch_screens(job);
        EACH (screen, screens)
            if (instance_picture(*screen))
                arrput(*pins, ((named_pin){.output = instance_picture(*screen)}));
        arrfree(screens);
    }
    for (size_t i = 1; i < arrlenu(arguments); i++)
        if (!job_watch_pin(job, arguments[i], arraddnptr(*pins, 1)))
            return false;
    return *pins;
}

// With `measures`, times the frames; without, the nodes.
static bool run_frames(job *job, measures *measures) {
    named_pin *pins = NULL;
    bool found = watch_subjects(job, &pins);
    job->runtime->services.is_timed = true;
    graph_schedule(job->runtime->project->graph);
    for (uint64_t frame = 0; found && frame < job_end_frame(job); frame++) {
        bool counts = frame >= job->options->first_frame;
        job->runtime->project->graph->timing = counts && !measures;
        weft_clock clock = job_clock(job, frame);
        size_t draw_calls = gfx_draw_calls(), tiled_calls = gfx_tiled_calls();
        uint64_t start = uv_hrtime();
        runtime_begin_frame(job->runtime, clock);
        EACH (pin, pins)
            named_pin_read(*pin);
        runtime_end_frame(job->runtime);
        gfx_finish();
        uint64_t elapsed = uv_hrtime() - start;
        if (counts && measures) {
            arrput(measures->milliseconds, (double)elapsed * 1e-6);
            arrput(measures->draw_calls, (double)(gfx_draw_calls() - draw_calls));
            arrput(measures->tiled_calls, (double)(gfx_tiled_calls() - tiled_calls));
        }
    }
    arrfree(pins);
    return found;
}

static void run_again_for_nodes(job *first) {
    job second = {first->options, first->catalog};
    if (job_load(&second, first->options->arguments[0])) {
        runtime_free(first->runtime);
        run_frames(&second, NULL);
        first->runtime = second.runtime;
    }
    problems_free(&second.problems); // the first run has met them all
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

static void write_json(builder *out, measures measures, const node_time *times) {
    builder_format(
        out, "{\"frame_ms\": %.6f, \"draw_calls\": %.0f, \"tiled_calls\": %.0f, \"frames\": %zu, \"device\": ",
        median(measures.milliseconds), median(measures.draw_calls), median(measures.tiled_calls),
        arrlenu(measures.milliseconds));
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

static void write_table(builder *out, measures measures, const node_time *times) {
    size_t frames = arrlenu(measures.milliseconds);
    builder_format(out, "frame_ms    %.4f\ndraw_calls  %.0f\ntiled_calls %.0f\ndevice      %s\n",
                   median(measures.milliseconds), median(measures.draw_calls), median(measures.tiled_calls),
                   gfx_device());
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
    job job = {0};
    job_start(&job, options);
    measures measures = {0};
    if (job_load(&job, options->arguments[0]) && run_frames(&job, &measures)) {
        run_again_for_nodes(&job);
        node_time *times = list_node_times(job.runtime, arrlenu(measures.milliseconds));
        builder out = {0};
        (options->json ? write_json : write_table)(&out, measures, times);
        job_print(&job, &out);
        arrfree(times);
    }
    arrfree(measures.milliseconds);
    arrfree(measures.draw_calls);
    arrfree(measures.tiled_calls);
    return job_end(&job);
}
