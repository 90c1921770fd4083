#include "runtime/screens.h"

#include "base/array.h"
#include "base/text.h"
#include "display/controls.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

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

void screens_add(screens *screens, const char *id) {
    if (screens_find(screens, id))
        return;
    screen *added = NEW(screen);
    added->id = text_copy(id);
    arrput(screens->list, added);
    sort_by_id(screens);
}

static void give_title(const screens *screens, const screen *screen) {
    char *title = text_format("%s: %s - weft", screens->title, screen->id);
    glfwSetWindowTitle(screen->window->handle, title);
    free(title);
}

static void part_with_node(const screens *screens, screen *screen) {
    instance *instance = project_find(screens->runtime->project, screen->id);
    if (instance)
        runtime_resize(screens->runtime, instance, (extent){0, 0});
    free(screen->id);
}

void screens_reassign(screens *screens, screen *screen, const char *id) {
    part_with_node(screens, screen);
    screen->id = text_copy(id);
    if (screen->window)
        give_title(screens, screen);
    sort_by_id(screens);
}

void screens_remove(screens *screens, screen *screen) {
    for (size_t i = 0; i < arrlenu(screens->list); i++)
        if (screens->list[i] == screen)
            arrdel(screens->list, i);
    part_with_node(screens, screen);
    window_close(screen->window);
    free(screen);
}

void screens_clear(screens *screens) {
    while (arrlenu(screens->list))
        screens_remove(screens, arrlast(screens->list));
    arrfree(screens->list);
}

// Where the editor had the window when the patch was saved.
static bool find_place(const screens *screens, const screen *screen, window_place place) {
    const instance *instance = project_find(screens->runtime->project, screen->id);
    const cJSON *saved = instance ? patch_member(instance->json, "window") : NULL;
    for (int i = 0; i < 4; i++) {
        const cJSON *number = cJSON_GetArrayItem(saved, i);
        if (!number || !cJSON_IsNumber(number))
            return false;
        place[i] = number->valueint;
    }
    if (screens->given_size.width) {
        place[2] = screens->given_size.width;
        place[3] = screens->given_size.height;
    }
    return window_fit_place(place);
}

// A window that is yet to open has the size of its saved place, so that frame 0 is drawn like all others.
static extent size_of(const screens *screens, const screen *screen) {
    window_place place;
    if (screen->window)
        return window_size(screen->window);
    return find_place(screens, screen, place) ? (extent){place[2], place[3]} : (extent){0, 0};
}

void screens_measure(screens *screens) {
    EACH (screen, screens->list) {
        instance *instance = project_find(screens->runtime->project, (*screen)->id);
        extent size = size_of(screens, *screen);
        if (!instance || size.width == 0 || size.height == 0)
            continue;
        runtime_resize(screens->runtime, instance, size);
        if (screen == screens->list)
            runtime_resize(screens->runtime, NULL, size);
    }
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
    extent picture = ((screen *)((window *)glfwGetWindowUserPointer(handle))->owner)->picture_size, size;
    glfwGetWindowSize(handle, &size.width, &size.height);
    if (!picture.width || !size.width || !size.height)
        return;
    double scale = MIN((double)size.width / picture.width, (double)size.height / picture.height);
    controls_move((2 * x - size.width) / (picture.width * scale),
                  (size.height - 2 * y) / (picture.height * scale));
}

static void open_window(const screens *screens, screen *screen, const weft_texture *texture) {
    extent size = texture ? (extent){texture->width, texture->height} : screens->runtime->services.size;
    window_place place;
    bool is_placed = find_place(screens, screen, place);
    screen->window = window_open("weft", is_placed ? (extent){place[2], place[3]} : size, false);
    if (screen->window) {
        if (is_placed)
            glfwSetWindowPos(screen->window->handle, place[0], place[1]);
        glfwShowWindow(screen->window->handle);
        screen->window->owner = screen;
        give_title(screens, screen);
        if (screens->hides_cursor)
            window_hide_cursor(screen->window);
        GLFWwindow *handle = screen->window->handle;
        glfwSetKeyCallback(handle, handle_key);
        glfwSetCharCallback(handle, handle_character);
        glfwSetMouseButtonCallback(handle, handle_button);
        glfwSetScrollCallback(handle, handle_wheel);
        glfwSetCursorPosCallback(handle, handle_pointer);
    }
}

static weft_window overrule(const screens *screens, size_t index, weft_window wishes) {
    if (index < arrlenu(screens->monitors))
        wishes.monitor = screens->monitors[index];
    else if (screens->fills_monitors && !wishes.fullscreen && !wishes.monitor)
        wishes.monitor = (int)index;
    wishes.fullscreen |= screens->fills_monitors || index < arrlenu(screens->monitors);
    return wishes;
}

static void grant_wishes(screen *screen, weft_window wishes) {
    window *window = screen->window;
    if (screen->wanted_monitor)
        window_fill_monitor(window, screen->wanted_monitor - 1);
    else if (screen->toggles)
        window_fill_monitor(window, window->monitor < 0 ? MAX(wishes.monitor, 0) : -1);
    else if (wishes.fullscreen != screen->wishes.fullscreen || wishes.monitor != screen->wishes.monitor)
        window_fill_monitor(window, wishes.fullscreen ? MAX(wishes.monitor, 0) : -1);
    else
        window_fill_monitor(window, window->monitor);
    screen->toggles = false;
    screen->wanted_monitor = 0;
    screen->wishes = wishes;
}

bool screens_show(screens *screens, bool pace) {
    bool waited = false;
    EACH (entry, screens->list) {
        screen *screen = *entry;
        const instance *instance = project_find(screens->runtime->project, screen->id);
        const weft_texture *texture = runtime_picture(instance);
        const graph_output *picture = instance ? instance_picture(instance) : NULL;
        uint64_t version = picture ? picture->spread.version : 0;
        if (!screen->window)
            open_window(screens, screen, texture);
        if (!screen->window)
            continue;
        grant_wishes(screen, instance ? overrule(screens, entry - screens->list,
                                                 requests_of((struct instance *)instance)->wishes)
                                      : screen->wishes);
        if (screen->window->damaged || version != screen->shown_version) {
            // Were each window to wait for its monitor, two would halve the frame rate.
            window_show(screen->window, texture, pace && !waited);
            waited = pace;
        }
        screen->shown_version = version;
        screen->picture_size = texture ? (extent){texture->width, texture->height} : (extent){0, 0};
    }
    return waited;
}
