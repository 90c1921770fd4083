// The least that an OpenGL program can do: get a context as weft does without a display, and clear one frame.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <stddef.h>

#define FIND(type, name) ((type)eglGetProcAddress(#name))

int main(void) {
    EGLDeviceEXT device;
    EGLint count = 0;
    FIND(PFNEGLQUERYDEVICESEXTPROC, eglQueryDevicesEXT)(1, &device, &count);
    EGLDisplay display = count ? eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL) : EGL_NO_DISPLAY;
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes)))
        return 1;
    GLuint texture, framebuffer;
    FIND(PFNGLCREATETEXTURESPROC, glCreateTextures)(GL_TEXTURE_2D, 1, &texture);
    FIND(PFNGLTEXTURESTORAGE2DPROC, glTextureStorage2D)(texture, 1, GL_RGBA8, 1280, 720);
    FIND(PFNGLCREATEFRAMEBUFFERSPROC, glCreateFramebuffers)(1, &framebuffer);
    FIND(PFNGLNAMEDFRAMEBUFFERTEXTUREPROC, glNamedFramebufferTexture)
    (framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
    FIND(PFNGLCLEARNAMEDFRAMEBUFFERFVPROC, glClearNamedFramebufferfv)
    (framebuffer, GL_COLOR, 0, (GLfloat[]){0, 0, 1, 1});
    FIND(PFNGLFINISHPROC, glFinish)();
    return 0;
}
