#include "base/array.h"
#include "cli/commands.h"
#include "cli/export.h"
#include "cli/progress.h"
#include "cli/video.h"
#include "gfx/context.h"
#include "gfx/deferred.h"

#include <signal.h>
#include <stdio.h>

typedef struct rendering {
    job job;
    const instance *screen;
    export *export;
    uint64_t next_frame; // to be saved
} rendering;

static volatile sig_atomic_t interruption;

// A second one ends the program at once.
static void note_interruption(int number) {
    interruption = number;
    signal(number, SIG_DFL);
}

static bool save(rendering *rendering, const weft_texture *texture) {
    if (texture && texture->shape == WEFT_FLAT)
        return export_add(rendering->export, texture, rendering->next_frame++);
    const char *id = rendering->screen->id;
    problems_add(&rendering->job.problems, PROBLEM_RUNTIME, id, "%s: it gives no picture to save in frame %llu",
                 id, (unsigned long long)rendering->next_frame);
    return false;
}

static bool finish_catching_up(rendering *rendering) {
    if (deferring_end())
        return true;
    problems_add(&rendering->job.problems, PROBLEM_RUNTIME, NULL, "up to frame %llu: %s",
                 (unsigned long long)rendering->next_frame, gfx_error());
    return false;
}

// Frames before the first to be saved are run too, as what a frame shows may build on them. Drawing is deferred
// until that frame has run, since only then is it known which of their pictures it replaces.
static void run_frames(rendering *rendering) {
    job *job = &rendering->job;
    uint64_t first = rendering->next_frame, end = job_end_frame(job);
    progress progress = progress_start("catching up", first);
    if (first > 0)
        deferring_begin();
    bool goes_on = true;
    for (uint64_t frame = 0; frame < end && goes_on && !interruption; frame++) {
        runtime_begin_frame(job->runtime, job_clock(job, frame));
        const weft_texture *texture = runtime_picture(rendering->screen);
        runtime_end_frame(job->runtime);
        if (frame == first) {
            progress_hide(&progress);
            progress = progress_start("frames", end - first);
            goes_on = finish_catching_up(rendering);
        }
        if (job->told < arrlenu(job->problems))
            progress_hide(&progress);
        goes_on &= !job_tell(job) || job->options->keep_going;
        goes_on = goes_on && (frame < first || save(rendering, texture));
        progress_show(&progress, frame + 1 - (frame < first ? 0 : first));
    }
    progress_hide(&progress);
    deferring_end();
}

static int refuse_choice(instance **screens) {
    builder ids = {0};
    EACH (screen, screens)
        builder_format(&ids, "%s%s", screen == screens ? "" : ", ", (*screen)->id);
    int status = usage_error("the patch shows several pictures (%s); choose one with --node", ids.text);
    free(ids.text);
    return status;
}

// Gives 0 or STATUS_USAGE.
static int load(rendering *rendering) {
    job *job = &rendering->job;
    instance **screens = job_load(job, job->options->arguments[0]) ? job_watch_screens(job) : NULL;
    // A broken link leaves pictures unused, so with problems the choice is no fault of the command line.
    int refusal =
        arrlenu(screens) > 1 && (!job_tell(job) || job->options->keep_going) ? refuse_choice(screens) : 0;
    rendering->screen = arrlenu(screens) == 1 ? screens[0] : NULL;
    arrfree(screens);
    return refusal;
}

int command_render(const options *options) {
    const char *name = options->output;
    if (!name)
        return usage_error("`weft render` needs a file to write: -o OUT");
    if (!export_is_possible(name))
        return usage_error(
            "%s: the name must end in .png, .jpg, .tga or .hdr for pictures, or in .mp4, .webm, .mov "
            "or .gif for a video",
            name);
    struct options paced = *options;
    paced.fps = options->fps ? options->fps : video_usual_rate(name);
    rendering rendering = {0};
    job *job = &rendering.job;
    job_start(job, &paced);
    rendering.export = export_new(name, paced.fps, &job->problems);
    rendering.next_frame = export_takes_all(name) ? options->first_frame : job_end_frame(job) - 1;
    int refusal = load(&rendering);
    signal(SIGINT, note_interruption);
    signal(SIGTERM, note_interruption);
    if (rendering.screen)
        run_frames(&rendering);
    export_finish(rendering.export);
    int status = job_end(job);
    if (interruption) {
        fprintf(stderr, "%s: interrupted before frame %llu\n", name, (unsigned long long)rendering.next_frame);
        raise(interruption); // so that a script sees that the work is not done
    }
    return refusal ? refusal : status;
}
