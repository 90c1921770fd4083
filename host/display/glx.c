#include "display/glx.h"

#include <GL/glx.h>

static Display *display;
static GLXContext first_context;
static GLXFBConfig config;

static gfx_function find(const char *name) {
    return glXGetProcAddress((const GLubyte *)name);
}

static bool open_context(void) {
    static const int attributes[] = {
        GLX_CONTEXT_MAJOR_VERSION_ARB,    4,   GLX_CONTEXT_MINOR_VERSION_ARB, 5, GLX_CONTEXT_PROFILE_MASK_ARB,
        GLX_CONTEXT_CORE_PROFILE_BIT_ARB, None};
    PFNGLXCREATECONTEXTATTRIBSARBPROC create =
        (PFNGLXCREATECONTEXTATTRIBSARBPROC)find("glXCreateContextAttribsARB");
    GLXContext context = create(display, config, first_context, True, attributes);
    return context && glXMakeContextCurrent(display, None, None, context);
}

static void close_context(void) {
    GLXContext context = glXGetCurrentContext();
    glXMakeContextCurrent(display, None, None, NULL);
    glXDestroyContext(display, context);
}

const gfx_platform *glx_platform(void) {
    static const gfx_platform platform = {find, open_context, close_context};
    display = glXGetCurrentDisplay();
    first_context = glXGetCurrentContext();
    int id, screen, count;
    glXQueryContext(display, first_context, GLX_FBCONFIG_ID, &id);
    glXQueryContext(display, first_context, GLX_SCREEN, &screen);
    GLXFBConfig *configs = glXChooseFBConfig(display, screen, (const int[]){GLX_FBCONFIG_ID, id, None}, &count);
    config = configs[0];
    XFree(configs);
    return &platform;
}
