// The OpenGL context, and the frames that are drawn with it. Each thread that uses gfx/ has a context
// and pools of its own, and releases the objects that it has made; shared.h lends textures to other threads.
// The contexts share programs, textures and buffers. The first to be opened is the last to be closed.
#pragma once

#include <weft/gfx.h>

// Why the last call into gfx/ that gave false or NULL failed.
const char *gfx_error(void);

typedef void (*gfx_function)(void);

// A way to make contexts.
typedef struct gfx_platform {
    gfx_function (*find)(const char *name);
    // Makes one, which shares with the first and has no window, current on the calling thread.
    bool (*open_context)(void);
    void (*close_context)(void);
} gfx_platform;

// Before any thread has a context: in place of EGL.
void gfx_use_platform(const gfx_platform *chosen);
// Takes over the thread's current context, which belongs to a window.
bool gfx_adopt(void);
// Makes sure that the thread has a context; if none was adopted, one that needs no window.
bool gfx_require(void);
bool gfx_is_open(void);
// Frees what is pooled, and the context if it was made here.
void gfx_close(void);
// The driver's name for the device.
const char *gfx_device(void);

// Has `make_current` change to a context that shares textures with this one, and keeps the two in order.
void gfx_switch(void (*make_current)(void *context), void *context);

// Sends the frame to the GPU, and waits if that is more than two frames behind.
void gfx_end_frame(void);
// Waits until the GPU is done. False if nothing has been drawn since the last time.
bool gfx_finish(void);
// How many times `draw` has called the driver.
size_t gfx_draw_calls(void);
// How many of those have drawn in tiles.
size_t gfx_tiled_calls(void);
