#include "gfx/internal.h"

#include "base/memory.h"
#include "gfx/egl.h"
#include "gfx/foreign.h"
#include "gfx/planes.h"
#include "gfx/present.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FRAMES_AHEAD = 2 };

_Thread_local struct gfx_status gfx = {.frame = 1};

static _Thread_local char error[1024];
static _Thread_local enum { UNTRIED, OPEN, UNAVAILABLE } status;
static _Thread_local bool is_first, owns_context;
static _Thread_local GLsync frame_fences[FRAMES_AHEAD];

static const gfx_platform *platform = &egl_platform;
static bool has_first; // the thread whose context the others share with

const char *gfx_error(void) {
    return error;
}

bool gfx_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error, sizeof error, format, arguments);
    va_end(arguments);
    return false;
}

bool gfx_check_memory(void) {
    bool had_memory = true;
    for (GLenum code; (code = glGetError()) != GL_NO_ERROR && code != GL_CONTEXT_LOST;)
        had_memory &= code != GL_OUT_OF_MEMORY;
    return had_memory || gfx_fail("the graphics driver is out of memory");
}

void gfx_use_platform(const gfx_platform *chosen) {
    platform = chosen;
}

gfx_function gfx_function_named(const char *name) {
    return platform->find(name);
}

bool gfx_adopt(void) {
    is_first = !has_first;
    if (is_first) {
        if (gladLoadGL(platform->find) < GLAD_MAKE_VERSION(4, 5))
            return gfx_fail("weft needs OpenGL 4.5, which this graphics driver lacks");
        has_first = true;
    }
    status = OPEN;
    gfx.is_software = strstr(gfx_device(), "llvmpipe");
    glCreateVertexArrays(1, &gfx.vertex_array);
    gfx_reset_state();
    return true;
}

bool gfx_require(void) {
    if (status == UNTRIED) {
        status = UNAVAILABLE;
        owns_context = platform->open_context();
        if (owns_context)
            gfx_adopt();
    }
    return status == OPEN || gfx_fail("weft needs OpenGL 4.5, and EGL found no graphics driver that has it");
}

bool gfx_is_open(void) {
    return status == OPEN;
}

const char *gfx_device(void) {
    return gfx_is_open() ? (const char *)glGetString(GL_RENDERER) : "none";
}

void gfx_close(void) {
    if (!gfx_is_open())
        return;
    shared_textures_collect(true);
    alpha_close();
    present_close();
    meshes_close();
    tiles_close();
    path_timings_trim(true);
    samplers_trim(true);
    textures_trim(true);
    buffers_trim(true);
    for (size_t i = 0; i < FRAMES_AHEAD; i++)
        glDeleteSync(frame_fences[i]);
    memset(frame_fences, 0, sizeof frame_fences);
    if (is_first) {
        planes_trim();
        has_first = false;
    }
    if (owns_context)
        platform->close_context();
    owns_context = false;
    status = UNTRIED;
}

void gfx_switch(void (*make_current)(void *context), void *context) {
    GLsync done = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    make_current(context);
    glWaitSync(done, 0, GL_TIMEOUT_IGNORED);
    glDeleteSync(done);
}

void gfx_await(GLsync fence) {
    while (glClientWaitSync(fence, 0, 1000000000) == GL_TIMEOUT_EXPIRED)
        continue;
    glDeleteSync(fence);
}

void gfx_end_frame(void) {
    deferred_end_frame();
    shared_textures_collect(false);
    // A patch that draws nothing makes no calls to the driver, once the pools have had time to empty.
    static _Thread_local uint64_t last_drawn_frame;
    last_drawn_frame = gfx.has_drawn ? gfx.frame : last_drawn_frame;
    gfx.has_drawn = false;
    if (!gfx_is_open() || gfx.frame > last_drawn_frame + 2 * IDLE_FRAMES)
        return;
    GLsync *fence = &frame_fences[gfx.frame % FRAMES_AHEAD], old = *fence;
    *fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    if (old) {
        gfx_await(old);
        gfx.finished_frame = MAX(gfx.finished_frame, gfx.frame - FRAMES_AHEAD);
    }
    gfx.frame++;
    samplers_trim(false);
    textures_trim(false);
    buffers_trim(false);
    path_timings_trim(false);
}

bool gfx_finish(void) {
    if (!gfx.is_drawing)
        return false;
    glFinish();
    gfx.is_drawing = false;
    gfx.finished_frame = gfx.frame - 1;
    return true;
}

size_t gfx_draw_calls(void) {
    return gfx.draw_calls;
}

size_t gfx_tiled_calls(void) {
    return gfx.tiled_calls;
}
