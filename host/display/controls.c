#include "display/controls.h"

#include "base/array.h"
#include "base/text.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <pthread.h>
#include <stdio.h>

static weft_controls published = {.typed = ""};
static const char **published_keys;
static char *published_text;

// Since the last frame. The windows' thread fills this in, and the engine's takes it.
static pthread_mutex_t pending_lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    bool changed;
    double x, y, wheel;
    unsigned buttons, pressed_buttons;
    const char **keys, **pressed_keys;
    builder typed;
} pending;

const weft_controls *controls_published(void) {
    return &published;
}

static void begin_change(void) {
    pthread_mutex_lock(&pending_lock);
}

static void end_change(void) {
    pending.changed = true;
    pthread_mutex_unlock(&pending_lock);
}

void controls_restart(void) {
    begin_change();
    pending.x = pending.y = pending.wheel = 0;
    end_change();
}

void controls_move(double x, double y) {
    begin_change();
    pending.x = x;
    pending.y = y;
    end_change();
}

void controls_scroll(double steps) {
    begin_change();
    pending.wheel += steps;
    end_change();
}

void controls_button(int button, bool down) {
    begin_change();
    unsigned bit = button <= GLFW_MOUSE_BUTTON_MIDDLE ? 1U << button : 0;
    pending.buttons = down ? pending.buttons | bit : pending.buttons & ~bit;
    pending.pressed_buttons |= down ? bit : 0;
    end_change();
}

static const char *name_of_key(int key) {
    static const char *const editing[] = {"Escape", "Enter", "Tab", "Backspace", "Insert",   "Delete", "Right",
                                          "Left",   "Down",  "Up",  "PageUp",    "PageDown", "Home",   "End"};
    static const char *const modifiers[] = {"Shift", "Control", "Alt", "Super"};
    char name[16];
    if (key >= GLFW_KEY_ESCAPE && key <= GLFW_KEY_END)
        return editing[key - GLFW_KEY_ESCAPE];
    if (key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER)
        return modifiers[(key - GLFW_KEY_LEFT_SHIFT) % COUNT_OF(modifiers)];
    if (key == GLFW_KEY_SPACE || key == GLFW_KEY_KP_ENTER)
        return key == GLFW_KEY_SPACE ? "Space" : editing[1];
    if (key > GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT) // these have their ASCII codes
        snprintf(name, sizeof name, "%c", key);
    else if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F25)
        snprintf(name, sizeof name, "F%d", key - GLFW_KEY_F1 + 1);
    else if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9)
        snprintf(name, sizeof name, "NumPad%d", key - GLFW_KEY_KP_0);
    else
        return NULL;
    return text_intern(name);
}

static void remove_key(const char **keys, const char *name) {
    for (size_t i = arrlenu(keys); i-- > 0;)
        if (keys[i] == name)
            arrdel(keys, i);
}

void controls_key(int key, bool down) {
    begin_change();
    const char *name = name_of_key(key);
    remove_key(pending.keys, name);
    if (name && down) {
        arrput(pending.keys, name);
        arrput(pending.pressed_keys, name);
    }
    end_change();
}

void controls_type(unsigned character) {
    begin_change();
    builder_add_character(&pending.typed, character);
    end_change();
}

static void publish(void) {
    // Presses and typed text last one frame, so the next frame has to publish again to clear them.
    pending.changed = pending.pressed_buttons || arrlenu(pending.pressed_keys) || pending.typed.length;
    ARRAY_CLEAR(published_keys);
    EACH (name, pending.keys)
        arrput(published_keys, *name);
    EACH (name, pending.pressed_keys) {
        remove_key(published_keys, *name);
        arrput(published_keys, *name);
    }
    free(published_text);
    published_text = builder_take(&pending.typed);
    published = (weft_controls){pending.x,
                                pending.y,
                                pending.wheel,
                                pending.buttons | pending.pressed_buttons,
                                arrlenu(published_keys),
                                published_keys,
                                published_text};
    pending.pressed_buttons = 0;
    ARRAY_CLEAR(pending.pressed_keys);
}

bool controls_publish(void) {
    pthread_mutex_lock(&pending_lock);
    bool changed = pending.changed;
    if (changed)
        publish();
    pthread_mutex_unlock(&pending_lock);
    return changed;
}
