#include "gfx/egl.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

enum { MAX_DEVICES = 16 };

static EGLDisplay first_display;
static EGLContext first_context;

static bool open_on(EGLDisplay display) {
    static const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                        4,
                                        EGL_CONTEXT_MINOR_VERSION,
                                        5,
                                        EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                        EGL_NONE};
    EGLContext context = eglBindAPI(EGL_OPENGL_API)
                             ? eglCreateContext(display, EGL_NO_CONFIG_KHR, first_context, attributes)
                             : NULL;
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static bool open_display(EGLenum platform, void *device) {
    EGLDisplay tried = eglGetPlatformDisplay(platform, device, NULL);
    if (!tried || !eglInitialize(tried, NULL, NULL))
        return false;
    if (open_on(tried))
        return true;
    eglTerminate(tried);
    return false;
}

static bool open_hardware(void) {
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!list || !describe || !list(MAX_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        bool software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (!software && open_display(EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

static bool open_context(void) {
    if (first_context)
        return open_on(first_display);
    if (!open_hardware() && !open_display(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY))
        return false;
    first_display = eglGetCurrentDisplay();
    first_context = eglGetCurrentContext();
    return true;
}

// The display stays: ending it takes the driver longer than the exit that follows.
static void close_context(void) {
    EGLContext context = eglGetCurrentContext();
    eglMakeCurrent(first_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(first_display, context);
    eglReleaseThread();
    if (context == first_context)
        first_context = NULL;
}

const gfx_platform egl_platform = {eglGetProcAddress, open_context, close_context};
