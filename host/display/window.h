// Windows, for the main thread only. All drawing happens in a hidden context, and a window only shows a
// finished texture.
#pragma once

#include "base/extent.h"

#include <weft/gfx.h>

typedef struct GLFWwindow GLFWwindow;

// Left, top, width and height on the desktop.
typedef int window_place[4];

typedef struct window {
    GLFWwindow *handle;
    extent pixels; // kept, as asking takes a round trip to the display
    bool damaged;  // it has to be shown its texture again
    bool is_minimised;
    bool hides_cursor;           // even while it fills no monitor
    int monitor;                 // the one that it is to fill, or -1
    unsigned monitor_changes;    // the count of monitor changes when it last filled one
    window_place windowed_place; // from before it filled a monitor
    double rate;                 // see window_rate; 0 once it has moved
    unsigned rate_checked_at;    // a count of monitor changes
    void *owner;
} window;

// Connects to the display and makes the context for gfx/. Gives NULL, or the cause of its failure.
const char *display_open(void);
// After gfx_close.
void display_close(void);
// Handles the events that have come.
void display_poll(void);

// NULL if the system refuses.
window *window_open(const char *title, extent size, bool visible);
void window_close(window *window);
// In pixels; zero while it is minimised.
extent window_size(const window *window);
bool window_wants_closing(const window *window);
// While it fills a monitor, where it was before.
void window_locate(const window *window, window_place place);
// Shrinks a place that is larger than its monitor. False if its middle is on no monitor.
bool window_fit_place(window_place place);
// With -1, goes back to being a window. If monitors have come or gone, the same number is looked up again.
void window_fill_monitor(window *window, int monitor);
void window_hide_cursor(window *window);
// The frames a second to make for it: a little more than its monitor shows.
double window_rate(window *window);
// Shows the texture, and waits for the monitor's refresh.
void window_show(window *window, const weft_texture *texture);
