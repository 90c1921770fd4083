// For nodes that have a thread or a device of their own, such as a video player or a MIDI input: the ability
// WEFT_LIVE, and the extension WEFT_SLEEP.
#ifndef WEFT_LIVE_H
#define WEFT_LIVE_H

#include <weft/gfx.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEFT_LIVE "weft.live"

// Two objects that a node hands to its own thread, which must not use the node itself. Any thread may use and
// release them, also after the node has gone.
typedef struct weft_waker weft_waker;
typedef struct weft_uploader weft_uploader;

// Whole numbers are read as 0 to 1. A missing green or blue is read as 0, and a missing alpha as 1.
typedef enum weft_plane_format {
    WEFT_PLANE_RGBA8,
    WEFT_PLANE_BGRA8,
    WEFT_PLANE_R8,
    WEFT_PLANE_RG8,
    WEFT_PLANE_R16,
    WEFT_PLANE_RG16,
    WEFT_PLANE_RGBA16,
    WEFT_PLANE_RGBA16F,
    WEFT_PLANE_RGBA32F,
    // Compressed in blocks of 4 by 4 pixels, which go to the GPU as they are.
    WEFT_PLANE_BC1,  // DXT1, without alpha
    WEFT_PLANE_BC3,  // DXT5
    WEFT_PLANE_BC4,  // red only
    WEFT_PLANE_BC6H, // unsigned floats, without alpha
    WEFT_PLANE_BC6H_SIGNED,
    WEFT_PLANE_BC7,
} weft_plane_format;

// The pixels for one texture, with the top row first. A planar picture has several, each of its own size: NV12
// is an R8 plane, and an RG8 plane of half the width and height.
typedef struct weft_plane {
    int width, height;
    weft_plane_format format;
    const void *pixels;
    size_t size; // of `pixels`, in bytes
    // The bytes from the start of one row to the next, a multiple of a pixel's. 0: there are no gaps, which is
    // the only choice for compressed formats.
    size_t stride;
} weft_plane;
WEFT_GROWS(weft_plane, stride);

typedef struct weft_live {
    size_t size;

    // True in the editor and in `weft play`: frames follow the real time, and `update` must not wait. False in
    // `render`, `eval` and `check`: `update` waits for all that it needs, so that every run gives the same
    // result, and opens no device.
    bool (*is_live)(weft_node *node);

    // A new reference to the node's waker.
    weft_waker *(*waker)(weft_node *node);
    // Has the node run in the next frame in which it is needed, and see what this thread wrote before the call.
    // Does nothing if the node has gone. Any thread; it takes no lock and allocates nothing.
    void (*wake)(weft_waker *waker);

    // A new uploader, or NULL with the node failed. It has a thread of the host's, so keep one for each stream.
    weft_uploader *(*uploader)(weft_node *node);
    // Makes a texture of each of `count` planes, and waits until the GPU has them. Gives NULL, or a new string
    // that says why it has made none. Any thread; in a live run, not the engine's.
    // The textures have no mipmaps, and their `format` is one that can hold their values. Unlike others, they
    // may be released on any thread.
    const char *(*upload)(weft_uploader *uploader, const weft_plane *planes, size_t count,
                          const weft_texture **textures);

    // After this frame, makes `count` items the patch's value for one of the node's inputs. In the editor that
    // is an edit which can be undone and is saved; elsewhere it lasts until weft ends. The items are of the
    // pin's type, which is value, string, color, enum or transform; any other fails the node.
    void (*keep)(weft_node *node, size_t pin, const void *items, size_t count);
} weft_live;

// A node is asleep while nothing needs it: it is behind a Switch that shows something else, or no output, sink
// or box depends on it. It may still run for a thumbnail.
#define WEFT_SLEEP "weft.sleep"

typedef struct weft_sleep {
    size_t size;
    // Called after the frame in which the node fell asleep or woke, but never before its first run. A node
    // starts awake, and runs again after it has been told that it woke.
    void (*changed)(weft_node *node, bool is_asleep);
} weft_sleep;

#ifdef __cplusplus
}
#endif
#endif
