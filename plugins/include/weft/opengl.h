// For nodes that call OpenGL 4.5 themselves: the ability WEFT_OPENGL. On the engine's thread only, in `update`,
// `draw`, `verify` and `destroy`.
//
// In `draw`, the Renderer's target and viewport are bound, blending is by alpha, and clip space is as gfx.h
// says. Change any state: the host resets it before and after each callback of a plugin that has asked for a
// function. Bind a vertex array of your own, end the queries that you begin, and delete your objects in
// `destroy`.
#ifndef WEFT_OPENGL_H
#define WEFT_OPENGL_H

#include <weft/gfx.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEFT_OPENGL "weft.opengl"

typedef void (*weft_gl_function)(void);

typedef struct weft_opengl {
    size_t size;
    // Such as "glDrawArrays"; good until the plugin is unloaded. NULL, with the node failed, if there is no
    // context.
    weft_gl_function (*function)(weft_node *node, const char *name);
    // The texture's name in OpenGL, to read from; for NULL, that of a white one.
    unsigned (*texture)(const weft_texture *texture);
} weft_opengl;

#ifdef __cplusplus
}
#endif
#endif
