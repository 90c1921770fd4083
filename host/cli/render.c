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
    session session;
    const instance *picture_node;
    export *export;
    uint64_t next_frame; // to be saved
} rendering;

static volatile sig_atomic_t interruption;

// A second signal ends the program at once.
static void note_interruption(int number) {
    interruption = number;
    signal(number, SIG_DFL);
}

static bool save(rendering *rendering, const weft_texture *texture) {
    if (texture && texture->shape == WEFT_FLAT)
        return export_add(rendering->export, texture, rendering->next_frame++);
    const char *id = rendering->picture_node->id;
    problems_add(&rendering->session.problems, PROBLEM_RUNTIME, id,
                 "%s: it gives no picture to save in frame %llu", id,
                 (unsigned long long)rendering->next_frame);
    return false;
}

static bool finish_catching_up(rendering *rendering) {
    if (deferring_end())
        return true;
    problems_add(&rendering->session.problems, PROBLEM_RUNTIME, NULL, "up to frame %llu: %s",
                 (unsigned long long)rendering->next_frame, gfx_error());
    return false;
}

// Frames before the first to be saved are run too, as what a frame shows may build on them. Drawing is deferred
// until that frame has run, since only then is it known which of their pictures it replaces.
static void run_frames(rendering *rendering) {
    session *session = &rendering->session;
    uint64_t first = rendering->next_frame, end = session_end_frame(session);
    progress progress = progress_start("catching up", first);
    if (first > 0)
        deferring_begin();
    bool keeps_running = true;
    for (uint64_t frame = 0; frame < end && keeps_running && !interruption; frame++) {
        runtime_begin_frame(session->runtime, session_clock(session, frame));
        const weft_texture *texture = runtime_picture(rendering->picture_node);
        runtime_end_frame(session->runtime);
        if (frame == first) {
            progress_hide(&progress);
            progress = progress_start("frames", end - first);
            keeps_running = finish_catching_up(rendering);
        }
        if (session->reported_count < arrlenu(session->problems))
            progress_hide(&progress);
        keeps_running &= !session_report(session) || session->options->keep_going;
        keeps_running = keeps_running && (frame < first || save(rendering, texture));
        progress_show(&progress, frame + 1 - (frame < first ? 0 : first));
    }
    progress_hide(&progress);
    deferring_end();
}

static int report_ambiguous_output(instance **outputs) {
    builder ids = {0};
    EACH (picture_node, outputs)
        builder_format(&ids, "%s%s", picture_node == outputs ? "" : ", ", (*picture_node)->id);
    int status = usage_error("the patch shows several pictures (%s); choose one with --node", ids.text);
    free(ids.text);
    return status;
}

// Gives 0 or STATUS_USAGE.
static int load(rendering *rendering) {
    session *session = &rendering->session;
    instance **outputs =
        session_load(session, session->options->arguments[0]) ? session_watch_outputs(session) : NULL;
    // A broken link can turn further pictures into outputs. So if the patch has problems, several outputs are
    // not a usage error.
    int refusal = arrlenu(outputs) > 1 && (!session_report(session) || session->options->keep_going)
                      ? report_ambiguous_output(outputs)
                      : 0;
    rendering->picture_node = arrlenu(outputs) == 1 ? outputs[0] : NULL;
    arrfree(outputs);
    return refusal;
}

int command_render(const options *options) {
    const char *name = options->output;
    if (!name)
        return usage_error("`weft render` needs a file to write: -o OUT");
    if (!export_is_supported(name))
        return usage_error(
            "%s: the name must end in .png, .jpg, .tga or .hdr for pictures, or in .mp4, .webm, .mov "
            "or .gif for a video",
            name);
    struct options paced = *options;
    paced.fps = options->fps ? options->fps : video_default_rate(name);
    rendering rendering = {0};
    session *session = &rendering.session;
    session_start(session, &paced);
    rendering.export = export_new(name, paced.fps, &session->problems);
    rendering.next_frame = export_is_sequence(name) ? options->first_frame : session_end_frame(session) - 1;
    int refusal = load(&rendering);
    signal(SIGINT, note_interruption);
    signal(SIGTERM, note_interruption);
    if (rendering.picture_node)
        run_frames(&rendering);
    export_finish(rendering.export);
    int status = session_end(session);
    if (interruption) {
        fprintf(stderr, "%s: interrupted before frame %llu\n", name, (unsigned long long)rendering.next_frame);
        raise(interruption); // so that a script sees that the work is not done
    }
    return refusal ? refusal : status;
}
