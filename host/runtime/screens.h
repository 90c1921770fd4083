// The windows in which a running patch shows its pictures.
#pragma once

#include "display/window.h"
#include "runtime/runtime.h"

typedef struct screen {
    char *id; // of its node
    window *window;
    uint64_t shown_version;
    extent picture_size;
    weft_window wishes; // as last acted on, so that the user may still resize the window or leave fullscreen
    bool toggles;       // the user has asked to enter or leave fullscreen
    int wanted_monitor; // or to fill this one, counted from 1
    bool asks_saving, asks_docking; // the editor's Ctrl+S and Alt+2 were pressed in it
} screen;

// The first two must be given.
typedef struct screens {
    runtime *runtime;
    const char *title;
    screen **list;     // in the order of their ids
    extent given_size; // of each new window, in place of the size that the patch has saved; or zero
    // For the windows in their order, in place of what their nodes wish. `monitors` is a growing array.
    bool fills_monitors, hides_cursor;
    const int *monitors;
} screens;

// Shows a node in a window from the next frame on.
void screens_add(screens *screens, const char *id);
screen *screens_find(const screens *screens, const char *id);
// Has a window show another node.
void screens_reassign(screens *screens, screen *screen, const char *id);
void screens_remove(screens *screens, screen *screen);
void screens_clear(screens *screens);

// Before a frame: tells the nodes their windows' sizes. The first window's also goes for nodes that have none.
void screens_measure(screens *screens);
// Within a frame: shows what has changed. Gives whether that waited for a monitor.
bool screens_show(screens *screens, bool pace);
