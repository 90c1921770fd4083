#include "gfx/internal.h"

#include "base/memory.h"
#include "gfx/foreign.h"
#include "gfx/present.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FRAMES_AHEAD = 2, MOST_DEVICES = 16 };

struct gfx_status gfx = {.frame = 1};

static char error[1024];
static enum { UNTRIED, OPEN, UNAVAILABLE } status;
static EGLDisplay display;
static GLsync frame_fences[FRAMES_AHEAD];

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

bool gfx_had_room(void) {
    bool had_room = true;
    for (GLenum code; (code = glGetError()) != GL_NO_ERROR && code != GL_CONTEXT_LOST;)
        had_room &= code != GL_OUT_OF_MEMORY;
    return had_room || gfx_fail("the graphics driver is out of memory");
}

bool gfx_adopt(gfx_function (*find)(const char *name)) {
    if (gladLoadGL(find) < GLAD_MAKE_VERSION(4, 5))
        return gfx_fail("weft needs OpenGL 4.5, which this graphics driver lacks");
    status = OPEN;
    gfx.is_software = strstr(gfx_device(), "llvmpipe");
    gfx.find = find;
    glCreateVertexArrays(1, &gfx.vertex_array);
    gfx_reset_state();
    return true;
}

static bool open_display(EGLenum platform, void *device) {
    static const EGLint wishes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                    4,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    5,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                    EGL_NONE};
    EGLDisplay tried = eglGetPlatformDisplay(platform, device, NULL);
    if (!tried || !eglInitialize(tried, NULL, NULL))
        return false;
    EGLContext context =
        eglBindAPI(EGL_OPENGL_API) ? eglCreateContext(tried, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wishes) : NULL;
    if (!context || !eglMakeCurrent(tried, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglTerminate(tried);
        return false;
    }
    display = tried;
    return true;
}

static bool open_hardware(void) {
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!list || !describe || !list(MOST_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        bool software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (!software && open_display(EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

bool gfx_require(void) {
    if (status == UNTRIED) {
        status = UNAVAILABLE;
        if (open_hardware() || open_display(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY))
            gfx_adopt(eglGetProcAddress);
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
    alpha_close();
    present_close();
    meshes_close();
    tiles_close();
    races_trim(true);
    samplers_trim(true);
    textures_trim(true);
    buffers_trim(true);
    for (size_t i = 0; i < FRAMES_AHEAD; i++)
        glDeleteSync(frame_fences[i]);
    memset(frame_fences, 0, sizeof frame_fences);
    // The display stays: ending it takes the driver longer than the exit that follows.
    if (display) {
        EGLContext context = eglGetCurrentContext();
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, context);
    }
    display = NULL;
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
    // A still patch leaves the driver in peace, once the pools have had time to empty.
    static uint64_t last_drawn_frame;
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
    races_trim(false);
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
