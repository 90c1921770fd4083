#include "base/array.h"
#include "base/path.h"
#include "cli/commands.h"
#include "cli/supervisor.h"
#include "display/frame_timer.h"
#include "runtime/windows.h"

#include <stdio.h>

typedef struct player {
    session session;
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
static void assign_screens(player *player, instance **chosen) {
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

static void handle_reload(player *player) {
    session *session = &player->session;
    player->reloads = session->runtime->reloads;
    uv_chdir(player->folder); // a new show may have been moved into the old one's place
    fprintf(stderr, "%s: reloaded\n", session->options->arguments[0]);
    session_prepare_patch(session);
    assign_screens(player, session_watch_outputs(session));
}

static bool play_frame(void *context, weft_clock clock) {
    player *player = context;
    session *session = &player->session;
    display_poll();
    screens_update(&player->screens);
    if (player->reloads != session->runtime->reloads)
        handle_reload(player);
    windows_measure(session->runtime, &player->screens);
    runtime_begin_frame(session->runtime, clock);
    windows_show(session->runtime, &player->screens);
    runtime_end_frame(session->runtime);
    screens_update(&player->screens);
    double rate = screens_pace(&player->screens);
    player->timer.rate = session->options->fps ? session->options->fps : rate;
    bool keeps_running = clock.frame + 1 != session->options->end_frame && supervisor_note_frame(),
         has_windows = true;
    EACH (screen, player->screens.list) {
        if ((*screen)->is_refused)
            problems_add(&session->problems, PROBLEM_RUNTIME, (*screen)->id,
                         "%s: the system gives it no window", (*screen)->id);
        has_windows &= !(*screen)->is_refused;
        keeps_running &= !(*screen)->window || !window_wants_closing((*screen)->window);
    }
    session_report_and_clear(session);
    if (!keeps_running)
        supervisor_note_end();
    return keeps_running && has_windows;
}

// A patch with problems plays all the same: in a show, most of a picture is better than none.
int command_play(const options *options) {
    if (options->keep_alive && !is_supervised())
        return supervisor_run(options);
    player player = {.folder = path_real(".")};
    session *session = &player.session;
    const char *path = options->arguments[0];
    session_start(session, options);
    instance **shown = session_load(session, path) ? session_watch_outputs(session) : NULL;
    const char *cause = shown ? display_open() : NULL;
    bool is_signalled = false;
    if (cause) {
        problems_add(&session->problems, PROBLEM_RUNTIME, NULL, "%s: %s", path, cause);
        arrfree(shown);
    } else if (shown) {
        session->runtime->services.is_live = session->runtime->follows_patches = true;
        player.screens = (screens){PTHREAD_MUTEX_INITIALIZER,     .title = path_name(path),
                                   .given_size = options->size,   .fills_monitors = options->fullscreen,
                                   .monitors = options->monitors, .hides_cursor = options->hide_cursor};
        assign_screens(&player, shown);
        player.timer = (frame_timer){play_frame, &player};
        is_signalled = frame_timer_run(&player.timer);
        screens_clear(&player.screens);
    }
    int status = session_end(session);
    display_close();
    free(player.folder);
    // Problems were printed as they came. After a signal the status is 0, or a service manager would think that
    // stopping had failed.
    return is_signalled ? STATUS_DONE : status;
}
