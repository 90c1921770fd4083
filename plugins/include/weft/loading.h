// Loading without holding up a live show: the ability WEFT_LOADING.
//
// The functions of gfx.h and shader.h wait for the disk and the compiler. Those here that take a node start the
// same work in the background, and have the node run in each frame until it is done. Meanwhile the node should
// show its last picture, or nothing. Where `can_skip` is false they wait too, and all is ready at once.
#ifndef WEFT_LOADING_H
#define WEFT_LOADING_H

#include <weft/shader.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEFT_LOADING "weft.loading"

typedef struct weft_loading {
    size_t size;

    // Whether this frame goes without what is not ready. False offline, and in frame 0, so that a show opens
    // whole.
    bool (*can_skip)(weft_node *node);

    // A new reference to one of weft's own shaders, or NULL while it is being translated.
    const weft_shader *(*shader)(weft_node *node, const char *name);
    // As weft_gfx's `image_is_ready`, for `data_image`.
    bool (*data_image_is_ready)(weft_node *node, const char *path);
    // Whether weft_shaders' `draw` would need no compiling in such a pass. Ask before the pass begins.
    bool (*draw_is_ready)(weft_node *node, const weft_draw *draw, const weft_pass *pass);
    // Like weft_gfx's `draw_layers`, but leaves out what is not ready. False if that concerns a layer which was
    // there when the node last ran, and which would therefore blink.
    bool (*draw_ready_layers)(weft_node *node, weft_spread layers, const weft_scene *scene);
    // A slice of the node's first output from before its type was reloaded, if that was a texture; else NULL.
    // It is lent, and goes after the first frame in which the node has all that it needs.
    const weft_texture *(*former_picture)(weft_node *node, size_t slice);

    // The rest are for the `work` of a `background` job that was started while `can_skip` was true.

    // A new flat texture, or NULL if it cannot be made. Release it in the job's `destroy`, not in `work`.
    const weft_texture *(*texture)(int width, int height, weft_format format, bool mipmaps, const void *pixels);
    // Sends a filled mesh to the GPU, which otherwise happens when it is first drawn. No pin may hold it yet.
    void (*upload_mesh)(weft_mesh *mesh);
} weft_loading;

#ifdef __cplusplus
}
#endif
#endif
