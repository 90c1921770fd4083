#include "ui/event.h"

#include "base/array.h"
#include "base/number.h"
#include "base/text.h"

#include <ctype.h>

#define DOUBLE_CLICK_SECONDS 0.4
enum { DOUBLE_CLICK_DISTANCE = 5, MODIFIERS = GLFW_MOD_SHIFT | GLFW_MOD_CONTROL | GLFW_MOD_ALT };

static event *queue;
static double last_taken; // when events_take was last called
static event latest;      // where the pointer is, and which modifiers are down

float events_scale(GLFWwindow *window) {
    const char *chosen = getenv("WEFT_SCALE");
    double number;
    if (chosen && number_parse(chosen, &number) && number >= 0.5 && number <= 8)
        return (float)number;
    float scale = 1;
    if (window)
        glfwGetWindowContentScale(window, &scale, NULL);
    else if (glfwGetPrimaryMonitor())
        glfwGetMonitorContentScale(glfwGetPrimaryMonitor(), &scale, NULL);
    return scale > 0 ? scale : 1;
}

static event *add(event_kind kind) {
    arrput(queue, ((event){kind, latest.at, latest.modifiers}));
    return &arrlast(queue);
}

static void on_move(GLFWwindow *window, double x, double y) {
    int width, pixels;
    glfwGetWindowSize(window, &width, NULL);
    glfwGetFramebufferSize(window, &pixels, NULL);
    float factor = (float)pixels / (float)MAX(width, 1) / events_scale(window);
    latest.at = (point){(float)x * factor, (float)y * factor};
    if (arrlenu(queue) && arrlast(queue).kind == EVENT_MOVE)
        (void)arrpop(queue);
    add(EVENT_MOVE);
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)window;
    static event last_press;
    static double last_time;
    latest.modifiers = modifiers & MODIFIERS;
    event *added = add(action == GLFW_PRESS ? EVENT_PRESS : EVENT_RELEASE);
    added->button = button;
    added->clicks = last_press.clicks;
    if (action != GLFW_PRESS)
        return;
    // GLFW's events have no timestamps. This uses the earliest time at which the click can have happened, so
    // that a slow frame does not break up a double click.
    bool again = last_press.clicks == 1 && button == last_press.button &&
                 last_taken - last_time < DOUBLE_CLICK_SECONDS &&
                 distance_between(added->at, last_press.at) < DOUBLE_CLICK_DISTANCE;
    added->clicks = again ? 2 : 1;
    last_press = *added;
    last_time = glfwGetTime();
}

static void on_scroll(GLFWwindow *window, double x, double y) {
    (void)window;
    add(EVENT_SCROLL)->scroll = (point){(float)x, (float)y};
}

static void on_key(GLFWwindow *window, int key, int code, int action, int modifiers) {
    (void)window;
    // On X11, a modifier's own event carries the state from before it.
    static const int own_modifiers[] = {GLFW_MOD_SHIFT, GLFW_MOD_CONTROL, GLFW_MOD_ALT, 0};
    int own = key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER
                  ? own_modifiers[(key - GLFW_KEY_LEFT_SHIFT) % 4]
                  : 0;
    latest.modifiers = (action == GLFW_RELEASE ? modifiers & ~own : modifiers | own) & MODIFIERS;
    const char *printed = key > GLFW_KEY_SPACE && key <= GLFW_KEY_WORLD_2 ? glfwGetKeyName(key, code) : NULL;
    bool is_digit = key >= GLFW_KEY_0 && key <= GLFW_KEY_9; // some layouts need Shift for them
    if (printed && printed[0] > ' ' && !printed[1] && !is_digit)
        key = toupper(printed[0]);
    add(action == GLFW_RELEASE ? EVENT_KEY_UP : EVENT_KEY)->key =
        key == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : key;
}

static void on_character(GLFWwindow *window, unsigned character) {
    (void)window;
    add(EVENT_TEXT)->character = character;
}

static void on_drop(GLFWwindow *window, int count, const char **paths) {
    (void)window;
    for (int i = 0; i < count; i++)
        add(EVENT_DROP)->path = text_copy(paths[i]);
}

void events_listen(GLFWwindow *window) {
    glfwSetCursorPosCallback(window, on_move);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    glfwSetDropCallback(window, on_drop);
}

event *events_take(void) {
    last_taken = glfwGetTime();
    event *taken = queue;
    queue = NULL;
    return taken;
}
