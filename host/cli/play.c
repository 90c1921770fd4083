#include "base/array.h"
#include "base/path.h"
#include "cli/commands.h"
#include "cli/supervisor.h"
#include "display/frame_timer.h"
#include "runtime/windows.h"

#include <stdio.h>

typedef struct player {
    job job;
    screens screens;
    frame_timer timer;
    uint64_t reloads; // the runtime's, as last seen
    char *folder;     // that it was started in
} player;

static bool is_among(instance **instances, const char *id) {
    EACH (instance, instances)
        if (text_equal((*instance)->id, id))
            return true;
    return false;
}

// A window whose node has gone shows another, or else black, so that the audience never sees the desktop.
static void choose_screens(player *player, instance **chosen) {
    screens *screens = &player->screens;
    EACH (instance, chosen) {
        screen *idle = NULL;
        EACH (screen, screens->list)
            idle = idle || is_among(chosen, (*screen)->id) ? idle : *screen;
        if (idle && !screens_find(screens, (*instance)->id))
            screens_reassign(screens, idle, (*instance)->id);
        window_place place;
        screens_add(screens, (*instance)->id, instance_window_place(*instance, place) ? place : NULL);
    }
    for (size_t i = arrlenu(screens->list); chosen && i-- > 0;)
        if (!is_among(chosen, screens->list[i]->id))
            screens_remove(screens, screens->list[i]);
    arrfree(chosen);
}

static void follow_reload(player *player) {
    job *job = &player->job;
    player->reloads = job->runtime->reloads;
    uv_chdir(player->folder); // a new show may have been moved into the old one's place
    fprintf(stderr, "%s: reloaded\n", job->options->arguments[0]);
    job_take_stock(job);
    choose_screens(player, job_watch_screens(job));
}

static bool play_frame(void *context, weft_clock clock) {
    player *player = context;
    job *job = &player->job;
    display_poll();
    screens_update(&player->screens);
    if (player->reloads != job->runtime->reloads)
        follow_reload(player);
    windows_measure(job->runtime, &player->screens);
    runtime_begin_frame(job->runtime, clock);
    windows_show(job->runtime, &player->screens);
    runtime_end_frame(job->runtime);
    screens_update(&player->screens);
    double rate = screens_pace(&player->screens);
    player->timer.rate = job->options->fps ? job->options->fps : rate;
    bool goes_on = clock.frame + 1 != job->options->end_frame && supervisor_note_frame(), has_windows = true;
    EACH (screen, player->screens.list) {
        if ((*screen)->is_refused)
            problems_add(&job->problems, PROBLEM_RUNTIME, (*screen)->id, "%s: the system gives it no window",
                         (*screen)->id);
        has_windows &= !(*screen)->is_refused;
        goes_on &= !(*screen)->window || !window_wants_closing((*screen)->window);
    }
    job_tell_and_forget(job);
    if (!goes_on)
        supervisor_note_end();
    return goes_on && has_windows;
}

// A patch with problems plays all the same: in a show, most of a picture is better than none.
int command_play(const options *options) {
    if (options->keep_alive && !supervisor_is_watching())
        return supervisor_run(options);
    player player = {.folder = path_real(".")};
    job *job = &player.job;
    const char *path = options->arguments[0];
    job_start(job, options);
    instance **shown = job_load(job, path) ? job_watch_screens(job) : NULL;
    const char *cause = shown ? display_open() : NULL;
    bool is_signalled = false;
    if (cause) {
        problems_add(&job->problems, PROBLEM_RUNTIME, NULL, "%s: %s", path, cause);
        arrfree(shown);
    } else if (shown) {
        job->runtime->services.is_live = job->runtime->follows_patches = true;
        player.screens = (screens){PTHREAD_MUTEX_INITIALIZER,     .title = path_name(path),
                                   .given_size = options->size,   .fills_monitors = options->fullscreen,
                                   .monitors = options->monitors, .hides_cursor = options->hide_cursor};
        choose_screens(&player, shown);
        player.timer = (frame_timer){play_frame, &player};
        is_signalled = frame_timer_run(&player.timer);
        screens_clear(&player.screens);
    }
    int status = job_end(job);
    display_close();
    free(player.folder);
    // Problems have been told as they came, and a service manager would take them for a failure to stop.
    return is_signalled ? STATUS_DONE : status;
}
