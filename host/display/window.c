#include "display/window.h"

#include "base/memory.h"
#include "display/glx.h"
#include "gfx/context.h"
#include "gfx/present.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Timers run a little ahead of the monitor, so that it is the wait for the monitor that sets the pace.
#define MONITOR_LEAD 1.02
enum { DEFAULT_RATE = 60 };

static GLFWwindow *drawing_context;
static unsigned monitor_changes;

static const char *describe_glfw_error(const char *what) {
    static char message[512];
    const char *detail = NULL;
    glfwGetError(&detail);
    snprintf(message, sizeof message, "%s (%s)", what, detail ? detail : "no cause given");
    return message;
}

static GLFWwindow *create(const char *title, extent size, bool visible) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, visible);
    glfwWindowHint(GLFW_AUTO_ICONIFY, false); // a show goes on while another window has the keyboard
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "weft");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "weft");
    return glfwCreateWindow(size.width, size.height, title, NULL, drawing_context);
}

static void note_monitor(GLFWmonitor *monitor, int event) {
    (void)monitor, (void)event;
    monitor_changes++;
}

const char *display_open(void) {
    if (!glfwInit())
        return describe_glfw_error("there is no display to open a window on; `weft render` needs none");
    glfwSetMonitorCallback(note_monitor);
    drawing_context = create("weft context", (extent){1, 1}, false);
    if (!drawing_context)
        return describe_glfw_error("weft needs OpenGL 4.5, which the display's graphics driver lacks");
    glfwMakeContextCurrent(drawing_context);
    gfx_use_platform(glx_platform());
    return gfx_adopt() ? NULL : gfx_error();
}

// The connection stays: closing it and unloading the driver take longer than the exit that follows.
void display_close(void) {
    if (drawing_context)
        glfwDestroyWindow(drawing_context);
    drawing_context = NULL;
}

void display_poll(void) {
    glfwPollEvents();
}

static double rate_of(GLFWmonitor *monitor) {
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    return MONITOR_LEAD * (mode && mode->refreshRate > 0 ? mode->refreshRate : DEFAULT_RATE);
}

// The one whose work area holds the middle of the place, or NULL. `area` is set to that.
static GLFWmonitor *monitor_at(const window_place place, window_place area) {
    int count;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    double x = place[0] + place[2] / 2.0, y = place[1] + place[3] / 2.0;
    for (int i = 0; i < count; i++) {
        glfwGetMonitorWorkarea(monitors[i], &area[0], &area[1], &area[2], &area[3]);
        if (x >= area[0] && x <= area[0] + area[2] && y >= area[1] && y <= area[1] + area[3])
            return monitors[i];
    }
    return NULL;
}

double window_rate(window *window) {
    if (window->rate > 0 && window->rate_checked_at == monitor_changes)
        return window->rate;
    window_place place, area;
    window_locate(window, place);
    GLFWmonitor *monitor = glfwGetWindowMonitor(window->handle);
    monitor = monitor ? monitor : monitor_at(place, area);
    window->rate_checked_at = monitor_changes;
    return window->rate = rate_of(monitor ? monitor : glfwGetPrimaryMonitor());
}

static void note_move(GLFWwindow *handle, int x, int y) {
    (void)x, (void)y;
    ((window *)glfwGetWindowUserPointer(handle))->rate = 0;
}

static void note_minimising(GLFWwindow *handle, int is_minimised) {
    window *window = glfwGetWindowUserPointer(handle);
    window->is_minimised = is_minimised;
    window->damaged = true;
}

static void note_damage(GLFWwindow *handle) {
    ((window *)glfwGetWindowUserPointer(handle))->damaged = true;
}

static void note_resize(GLFWwindow *handle, int width, int height) {
    ((window *)glfwGetWindowUserPointer(handle))->pixels = (extent){width, height};
    note_damage(handle);
}

window *window_open(const char *title, extent size, bool visible) {
    GLFWwindow *handle = create(title, size, visible);
    if (!handle)
        return NULL;
    window *opened = NEW(window);
    *opened = (window){.handle = handle, .damaged = true, .monitor = -1};
    glfwGetFramebufferSize(handle, &opened->pixels.width, &opened->pixels.height);
    glfwSetWindowUserPointer(handle, opened);
    glfwSetWindowRefreshCallback(handle, note_damage);
    glfwSetFramebufferSizeCallback(handle, note_resize);
    glfwSetWindowPosCallback(handle, note_move);
    glfwSetWindowIconifyCallback(handle, note_minimising);
    glfwMakeContextCurrent(handle);
    glfwSwapInterval(1);
    glfwMakeContextCurrent(drawing_context);
    return opened;
}

void window_close(window *window) {
    if (window)
        glfwDestroyWindow(window->handle);
    free(window);
}

extent window_size(const window *window) {
    return window->pixels;
}

bool window_wants_closing(const window *window) {
    return glfwWindowShouldClose(window->handle);
}

void window_locate(const window *window, window_place place) {
    memmove(place, window->windowed_place, sizeof window->windowed_place);
    if (window->monitor < 0) {
        glfwGetWindowPos(window->handle, &place[0], &place[1]);
        glfwGetWindowSize(window->handle, &place[2], &place[3]);
    }
}

bool window_fit_place(window_place place) {
    window_place area;
    if (MIN(place[2], place[3]) <= 0 || !monitor_at(place, area))
        return false;
    for (int axis = 0; axis < 2; axis++) {
        place[axis] = place[2 + axis] > area[2 + axis] ? area[axis] : place[axis];
        place[2 + axis] = MIN(place[2 + axis], area[2 + axis]);
    }
    return true;
}

void window_fill_monitor(window *window, int monitor) {
    int count;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    bool is_placed = monitor == window->monitor && (monitor < 0 || window->monitor_changes == monitor_changes);
    if (is_placed || count == 0)
        return;
    window->monitor_changes = monitor_changes;
    window_locate(window, window->windowed_place);
    window->monitor = monitor;
    window->rate = 0;
    const GLFWvidmode *mode = monitor < 0 ? NULL : glfwGetVideoMode(monitors[monitor % count]);
    if (mode)
        glfwSetWindowMonitor(window->handle, monitors[monitor % count], 0, 0, mode->width, mode->height,
                             mode->refreshRate);
    else
        glfwSetWindowMonitor(window->handle, NULL, window->windowed_place[0], window->windowed_place[1],
                             window->windowed_place[2], window->windowed_place[3], 0);
    glfwSetInputMode(window->handle, GLFW_CURSOR,
                     mode || window->hides_cursor ? GLFW_CURSOR_HIDDEN : GLFW_CURSOR_NORMAL);
}

void window_hide_cursor(window *window) {
    window->hides_cursor = true;
    glfwSetInputMode(window->handle, GLFW_CURSOR, GLFW_CURSOR_HIDDEN);
}

static void make_current(void *handle) {
    glfwMakeContextCurrent(handle);
}

void window_show(window *window, const weft_texture *texture) {
    extent size = window_size(window);
    window->damaged = false;
    if (size.width == 0 || size.height == 0)
        return;
    gfx_switch(make_current, window->handle);
    present(texture, size.width, size.height);
    glfwSwapBuffers(window->handle);
    gfx_switch(make_current, drawing_context);
}
