#include "display/presenter.h"

#include "base/memory.h"
#include "base/object.h"
#include "gfx/context.h"
#include "gfx/present.h"
#include "gfx/shared.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <uv.h>

// A window that the desktop hides may take a second over each picture.
enum { SLOW_SWAP_NANOSECONDS = 100000000 };

struct presenter {
    uv_thread_t thread;
    GLFWwindow *handle; // NULL until the thread starts

    uv_mutex_t mutex;
    uv_cond_t changed;
    const weft_texture *offered;
    bool has_offer, is_damaged, is_slow, is_stopping;
    extent size; // zero while there is nothing to see
};

static void destroy(void *object) {
    presenter *presenter = object;
    object_release(presenter->offered);
    uv_mutex_destroy(&presenter->mutex);
    uv_cond_destroy(&presenter->changed);
}

presenter *presenter_new(void) {
    presenter *made = object_new(sizeof *made, destroy);
    uv_mutex_init(&made->mutex);
    uv_cond_init(&made->changed);
    return made;
}

static void unlock_after_change(presenter *presenter) {
    uv_cond_broadcast(&presenter->changed);
    uv_mutex_unlock(&presenter->mutex);
}

void presenter_offer(presenter *presenter, const weft_texture *lent) {
    uv_mutex_lock(&presenter->mutex);
    const weft_texture *dropped = presenter->offered;
    presenter->offered = lent;
    presenter->has_offer = true;
    unlock_after_change(presenter);
    object_release(dropped);
}

void presenter_wait(presenter *presenter, double seconds) {
    uint64_t deadline = uv_hrtime() + (uint64_t)(seconds * 1e9);
    uv_mutex_lock(&presenter->mutex);
    for (uint64_t now; presenter->has_offer && (now = uv_hrtime()) < deadline;)
        uv_cond_timedwait(&presenter->changed, &presenter->mutex, deadline - now);
    presenter->is_slow |= presenter->has_offer;
    uv_mutex_unlock(&presenter->mutex);
}

bool presenter_keeps_pace(presenter *presenter) {
    uv_mutex_lock(&presenter->mutex);
    bool keeps_pace = presenter->size.width && !presenter->is_slow;
    uv_mutex_unlock(&presenter->mutex);
    return keeps_pace;
}

// Waits until there is something to show, and gives the size for it; zero if the thread is to end.
static extent wait_for_picture(presenter *presenter, const weft_texture **shown) {
    const weft_texture *previous = NULL;
    uv_mutex_lock(&presenter->mutex);
    while (!presenter->is_stopping &&
           !(presenter->size.width && (presenter->has_offer || presenter->is_damaged)))
        uv_cond_wait(&presenter->changed, &presenter->mutex);
    if (presenter->has_offer) {
        previous = *shown;
        *shown = presenter->offered;
    }
    presenter->offered = NULL;
    presenter->has_offer = presenter->is_damaged = false;
    extent size = presenter->is_stopping ? (extent){0, 0} : presenter->size;
    unlock_after_change(presenter);
    object_release(previous);
    return size;
}

static void run(void *argument) {
    presenter *presenter = argument;
    glfwMakeContextCurrent(presenter->handle);
    gfx_adopt();
    const weft_texture *shown = NULL;
    for (extent size; (size = wait_for_picture(presenter, &shown)).width;) {
        uint64_t start = uv_hrtime();
        texture_borrow(shown);
        present(shown, size.width, size.height);
        glfwSwapBuffers(presenter->handle);
        uv_mutex_lock(&presenter->mutex);
        presenter->is_slow = uv_hrtime() - start > SLOW_SWAP_NANOSECONDS;
        uv_mutex_unlock(&presenter->mutex);
    }
    object_release(shown);
    gfx_close();
    glfwMakeContextCurrent(NULL);
}

void presenter_follow(presenter *presenter, window *window) {
    if (!presenter->handle) {
        presenter->handle = window->handle;
        uv_thread_create(&presenter->thread, run, presenter);
    }
    if (!window->damaged)
        return;
    window->damaged = false;
    extent size = window_size(window);
    uv_mutex_lock(&presenter->mutex);
    presenter->size = window->is_minimised || size.height == 0 ? (extent){0, 0} : size;
    presenter->is_damaged = true;
    unlock_after_change(presenter);
}

void presenter_stop(presenter *presenter) {
    uv_mutex_lock(&presenter->mutex);
    presenter->is_stopping = true;
    unlock_after_change(presenter);
    if (presenter->handle)
        uv_thread_join(&presenter->thread);
}
