#include "gfx/worker.h"

#include "base/array.h"
#include "base/number.h"
#include "base/text.h"
#include "gfx/internal.h"
#include "gfx/texture.h"

#include <pthread.h>
#include <uv.h>

// Giving back so many bytes takes a millisecond.
enum { SLOW_TO_FREE = 1 << 23 };

typedef struct call {
    bool (*function)(void *argument);
    void *argument;
    bool is_done;
    char *error; // NULL if the function has succeeded
} call;

static struct {
    pthread_mutex_t lock; // for all of the rest
    pthread_cond_t changed;
    enum { STOPPED, RUNNING, STOPPING } status;
    uv_thread_t thread;
    call **calls;     // the oldest first
    GLuint *unwanted; // textures
} worker = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};

// What stays bound or pooled here would keep its memory for as long as the worker is idle.
static void tidy_up(void) {
    glUseProgram(0);
    glBindTextures(0, DRAW_RECORDS_UNIT + WEFT_MAX_PARTS, NULL);
    samplers_trim(true);
    textures_trim(true);
    buffers_trim(true);
    glFinish();
}

// `next` may be NULL.
static void work(call *next, GLuint *unwanted) {
    bool has_context = gfx_require();
    if (next && !(has_context && next->function(next->argument)))
        next->error = text_copy(gfx_error());
    if (has_context) {
        glDeleteTextures((GLsizei)arrlen(unwanted), unwanted);
        tidy_up();
    }
    arrfree(unwanted);
}

static void serve(void *unused) {
    (void)unused;
    number_use_c_locale();
    gfx.is_worker = true;
    gfx_require();
    pthread_mutex_lock(&worker.lock);
    while (worker.status == RUNNING || arrlenu(worker.calls) || worker.unwanted) {
        if (!arrlenu(worker.calls) && !worker.unwanted) {
            pthread_cond_wait(&worker.changed, &worker.lock);
            continue;
        }
        call *next = arrlenu(worker.calls) ? worker.calls[0] : NULL;
        GLuint *unwanted = worker.unwanted;
        worker.unwanted = NULL;
        pthread_mutex_unlock(&worker.lock);
        work(next, unwanted);
        pthread_mutex_lock(&worker.lock);
        if (next) {
            arrdel(worker.calls, 0);
            next->is_done = true;
            pthread_cond_broadcast(&worker.changed);
        }
    }
    arrfree(worker.calls);
    pthread_mutex_unlock(&worker.lock);
    gfx_close();
}

// With the lock held.
static bool start(void) {
    while (worker.status == STOPPING)
        pthread_cond_wait(&worker.changed, &worker.lock);
    int result = worker.status == STOPPED ? uv_thread_create(&worker.thread, serve, NULL) : 0;
    if (result < 0)
        return gfx_fail("cannot start a thread: %s", uv_strerror(result));
    worker.status = RUNNING;
    return true;
}

void gfx_worker_start(void) {
    if (gfx.is_software)
        return;
    pthread_mutex_lock(&worker.lock);
    start();
    pthread_mutex_unlock(&worker.lock);
}

bool gfx_worker_call(bool (*function)(void *argument), void *argument) {
    if (gfx_is_open())
        return function(argument);
    call mine = {function, argument};
    pthread_mutex_lock(&worker.lock);
    if (start()) {
        arrput(worker.calls, &mine);
        pthread_cond_broadcast(&worker.changed);
        while (!mine.is_done)
            pthread_cond_wait(&worker.changed, &worker.lock);
    }
    pthread_mutex_unlock(&worker.lock);
    bool success = mine.is_done && (!mine.error || gfx_fail("%s", mine.error));
    free(mine.error);
    return success;
}

void gfx_worker_stop(void) {
    pthread_mutex_lock(&worker.lock);
    if (worker.status == RUNNING) {
        worker.status = STOPPING;
        pthread_cond_broadcast(&worker.changed);
        pthread_mutex_unlock(&worker.lock);
        uv_thread_join(&worker.thread);
        pthread_mutex_lock(&worker.lock);
        worker.status = STOPPED;
        pthread_cond_broadcast(&worker.changed);
    }
    pthread_mutex_unlock(&worker.lock);
}

// The memory goes with the last reference to it, and the driver keeps some for each context that has drawn with
// a texture. So this context deletes the texture, and the worker a view of it that nothing has drawn with.
void texture_delete(const weft_texture *texture) {
    GLuint name = texture_name(texture), view = 0;
    size_t size = (size_t)texture->width * texture->height * texture_pixel_size(texture->format);
    pthread_mutex_lock(&worker.lock);
    if (worker.status == RUNNING && !gfx.is_worker && texture->shape == WEFT_FLAT && size >= SLOW_TO_FREE) {
        glGenTextures(1, &view);
        glTextureView(view, GL_TEXTURE_2D, name, format_storage(texture->format), 0, 1, 0, 1);
    }
    glDeleteTextures(1, &name);
    if (view) {
        glFlush();
        arrput(worker.unwanted, view);
        pthread_cond_broadcast(&worker.changed);
    }
    pthread_mutex_unlock(&worker.lock);
}
