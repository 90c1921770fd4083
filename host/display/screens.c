#include "display/screens.h"

#include "base/array.h"
#include "base/object.h"
#include "base/text.h"
#include "display/controls.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

enum { DEFAULT_RATE = 60, MAX_WAIT_IN_FRAMES = 2 };

screen *screens_find(const screens *screens, const char *id) {
    EACH (screen, screens->list)
        if (text_equal((*screen)->id, id))
            return *screen;
    return NULL;
}

static int compare_ids(const void *a, const void *b) {
    return text_compare_naturally((*(screen *const *)a)->id, (*(screen *const *)b)->id);
}

static void sort_by_id(screens *screens) {
    qsort(screens->list, arrlenu(screens->list), sizeof *screens->list, compare_ids);
}

void screens_add(screens *screens, const char *id, const int *place) {
    if (screens_find(screens, id))
        return;
    screen *added = NEW(screen);
    *added = (screen){screens, presenter_new(), text_copy(id), .shown_version = UINT64_MAX};
    if (place) {
        extent size = screens->given_size.width ? screens->given_size : (extent){place[2], place[3]};
        memcpy(added->place, (window_place){place[0], place[1], size.width, size.height}, sizeof added->place);
        added->is_placed = window_fit_place(added->place);
    }
    // So that frame 0 is drawn like all others, though the window is yet to open.
    if (added->is_placed)
        added->size = (extent){added->place[2], added->place[3]};
    pthread_mutex_lock(&screens->mutex);
    arrput(screens->list, added);
    sort_by_id(screens);
    pthread_mutex_unlock(&screens->mutex);
}

static void set_title(const screens *screens, const screen *screen) {
    char *title = text_format("%s: %s - weft", screens->title, screen->id);
    glfwSetWindowTitle(screen->window->handle, title);
    free(title);
}

void screens_reassign(screens *screens, screen *screen, const char *id) {
    pthread_mutex_lock(&screens->mutex);
    free(screen->id);
    screen->id = text_copy(id);
    sort_by_id(screens);
    pthread_mutex_unlock(&screens->mutex);
    if (screen->window)
        set_title(screens, screen);
}

void screens_remove(screens *screens, screen *screen) {
    pthread_mutex_lock(&screens->mutex);
    for (size_t i = 0; i < arrlenu(screens->list); i++)
        if (screens->list[i] == screen)
            arrdel(screens->list, i);
    if (arrlenu(screens->list) == 0)
        arrfree(screens->list);
    pthread_mutex_unlock(&screens->mutex);
    presenter_stop(screen->presenter);
    object_release(screen->presenter);
    window_close(screen->window);
    free(screen->id);
    free(screen);
}

void screens_clear(screens *screens) {
    while (arrlenu(screens->list))
        screens_remove(screens, arrlast(screens->list));
}

static void handle_key(GLFWwindow *handle, int key, int code, int action, int modifiers) {
    window *window = glfwGetWindowUserPointer(handle);
    bool toggles = key == GLFW_KEY_F11 || (key == GLFW_KEY_ENTER && (modifiers & GLFW_MOD_ALT)) ||
                   (key == GLFW_KEY_ESCAPE && window->monitor >= 0);
    screen *screen = window->owner;
    if (action == GLFW_PRESS) {
        screen->toggles |= toggles;
        screen->asks_saving |= (modifiers & GLFW_MOD_CONTROL) && text_equal(glfwGetKeyName(key, code), "s");
        screen->asks_docking |= (modifiers & GLFW_MOD_ALT) && key == GLFW_KEY_2;
    }
    if (action != GLFW_REPEAT)
        controls_key(key, action == GLFW_PRESS);
}

static void handle_character(GLFWwindow *handle, unsigned character) {
    (void)handle;
    controls_type(character);
}

static void handle_button(GLFWwindow *handle, int button, int action, int modifiers) {
    (void)handle, (void)modifiers;
    controls_button(button, action == GLFW_PRESS);
}

static void handle_wheel(GLFWwindow *handle, double sideways, double steps) {
    (void)handle, (void)sideways;
    controls_scroll(steps);
}

// The picture lies in the middle of the window, as large as fits.
static void handle_pointer(GLFWwindow *handle, double x, double y) {
    screen *screen = ((window *)glfwGetWindowUserPointer(handle))->owner;
    pthread_mutex_lock(&screen->screens->mutex);
    extent picture = screen->picture_size, size;
    pthread_mutex_unlock(&screen->screens->mutex);
    glfwGetWindowSize(handle, &size.width, &size.height);
    if (!picture.width || !size.width || !size.height)
        return;
    double scale = MIN((double)size.width / picture.width, (double)size.height / picture.height);
    controls_move((2 * x - size.width) / (picture.width * scale),
                  (size.height - 2 * y) / (picture.height * scale));
}

static void open_window(const screens *screens, screen *screen, extent picture_size) {
    const int *place = screen->place;
    screen->window =
        window_open("weft", screen->is_placed ? (extent){place[2], place[3]} : picture_size, false);
    screen->is_refused = !screen->window;
    if (screen->is_refused)
        return;
    GLFWwindow *handle = screen->window->handle;
    if (screen->is_placed)
        glfwSetWindowPos(handle, place[0], place[1]);
    glfwShowWindow(handle);
    screen->window->owner = screen;
    set_title(screens, screen);
    if (screens->hides_cursor)
        window_hide_cursor(screen->window);
    glfwSetKeyCallback(handle, handle_key);
    glfwSetCharCallback(handle, handle_character);
    glfwSetMouseButtonCallback(handle, handle_button);
    glfwSetScrollCallback(handle, handle_wheel);
    glfwSetCursorPosCallback(handle, handle_pointer);
}

static weft_window apply_overrides(const screens *screens, size_t index, weft_window wanted_mode) {
    if (index < arrlenu(screens->monitors))
        wanted_mode.monitor = screens->monitors[index];
    else if (screens->fills_monitors && !wanted_mode.fullscreen && !wanted_mode.monitor)
        wanted_mode.monitor = (int)index;
    wanted_mode.fullscreen |= screens->fills_monitors || index < arrlenu(screens->monitors);
    return wanted_mode;
}

static void apply_mode(screen *screen, weft_window wanted_mode) {
    window *window = screen->window;
    if (screen->wanted_monitor)
        window_fill_monitor(window, screen->wanted_monitor - 1);
    else if (screen->toggles)
        window_fill_monitor(window, window->monitor < 0 ? MAX(wanted_mode.monitor, 0) : -1);
    else if (wanted_mode.fullscreen != screen->applied_mode.fullscreen ||
             wanted_mode.monitor != screen->applied_mode.monitor)
        window_fill_monitor(window, wanted_mode.fullscreen ? MAX(wanted_mode.monitor, 0) : -1);
    else
        window_fill_monitor(window, window->monitor);
    screen->toggles = false;
    screen->wanted_monitor = 0;
    screen->applied_mode = wanted_mode;
}

void screens_update(screens *screens) {
    for (size_t i = 0; i < arrlenu(screens->list); i++) {
        screen *screen = screens->list[i];
        pthread_mutex_lock(&screens->mutex);
        extent picture_size = screen->picture_size;
        weft_window wanted_mode = screen->wanted_mode;
        pthread_mutex_unlock(&screens->mutex);
        if (!screen->window && !screen->is_refused && picture_size.width)
            open_window(screens, screen, picture_size);
        if (!screen->window)
            continue;
        apply_mode(screen, apply_overrides(screens, i, wanted_mode));
        presenter_follow(screen->presenter, screen->window);
        extent size = window_size(screen->window);
        double rate = window_rate(screen->window);
        pthread_mutex_lock(&screens->mutex);
        screen->size = size.width && size.height ? size : screen->size;
        screen->rate = rate;
        pthread_mutex_unlock(&screens->mutex);
    }
}

double screens_pace(screens *screens) {
    presenter *fastest = NULL;
    double rate = 0;
    pthread_mutex_lock(&screens->mutex);
    EACH (screen, screens->list) {
        if ((*screen)->rate > rate && presenter_keeps_pace((*screen)->presenter)) {
            fastest = (*screen)->presenter;
            rate = (*screen)->rate;
        }
    }
    object_retain(fastest);
    pthread_mutex_unlock(&screens->mutex);
    if (fastest)
        presenter_wait(fastest, MAX_WAIT_IN_FRAMES / rate);
    object_release(fastest);
    return fastest ? rate : DEFAULT_RATE;
}
