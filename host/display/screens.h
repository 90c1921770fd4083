// A screen is the window in which one node shows its picture. The main thread opens and moves screens, and the
// engine, which may be another thread, hands them pictures.
#pragma once

#include "display/presenter.h"

#include <pthread.h>

typedef struct screen {
    struct screens *screens;
    presenter *presenter;

    // These are shared with the engine, under the mutex.
    char *id;                // of its node
    extent size;             // zero until it is known
    double rate;             // see window_rate; 0 until it is known
    extent picture_size;     // zero until the engine has run a frame for it
    weft_window wanted_mode; // of its node
    uint64_t shown_version;  // for the engine's own use

    window *window; // NULL until it has a picture, or if the system refuses one
    window_place place;
    bool is_placed, is_refused;
    weft_window applied_mode;       // `wanted_mode` as of the last update
    bool toggles;                   // the user wants it to fill a monitor, or no longer
    int wanted_monitor;             // the user wants it to fill this one, counted from 1
    bool asks_saving, asks_docking; // Ctrl+S and Alt+2, for an editor to take
} screen;

typedef struct screens {
    pthread_mutex_t mutex;
    screen **list; // in the order of their ids; it changes under the mutex

    const char *title;
    extent given_size; // of each new window, in place of the size that the patch has saved; or zero
    // For the windows in their order, in place of what their nodes ask for. `monitors` is a growing array.
    bool fills_monitors, hides_cursor;
    const int *monitors;
} screens;

// `place` is where the patch has saved the window, or NULL. Does nothing if the node has a screen.
void screens_add(screens *screens, const char *id, const int *place);
// NULL if the node has none.
screen *screens_find(const screens *screens, const char *id);
// The window stays, and shows another node from now on.
void screens_reassign(screens *screens, screen *screen, const char *id);
void screens_remove(screens *screens, screen *screen);
void screens_clear(screens *screens);
// Once a frame: opens the windows that have a picture, makes them fullscreen or not as their nodes ask, and
// measures them.
void screens_update(screens *screens);

// For the engine, after a frame: waits for the fastest window that is in sight to take its picture, which keeps
// the frames in step with that monitor. Gives the rate to go on at.
double screens_pace(screens *screens);
