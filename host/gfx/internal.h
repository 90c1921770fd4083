// What the files of this part share.
#pragma once

#include "gfx/context.h"
#include "gfx/draw.h"

#include <glad/gl.h>

// Pooled things go back to the driver once they have been unused for this many frames.
enum { IDLE_FRAMES = 8 };

extern _Thread_local struct gfx_status {
    uint64_t frame;          // the one being drawn; the first is 1
    uint64_t finished_frame; // the last that the GPU is known to be done with
    size_t draw_calls, tiled_calls;
    GLuint vertex_array;
    bool is_software;
    bool is_worker;  // see worker.h
    bool has_drawn;  // in this frame
    bool is_drawing; // since the last gfx_finish
} gfx;

gfx_function gfx_function_named(const char *name);
// Sets gfx_error, and gives false.
__attribute__((format(printf, 1, 2))) bool gfx_fail(const char *format, ...);
// False, with gfx_error set, if the driver has run out of memory since the last call.
bool gfx_check_memory(void);
// Waits for a fence that has been flushed, and deletes it.
void gfx_await(GLsync fence);

typedef struct gpu_texture {
    weft_texture public;
    GLuint name;
    bool mipmaps_stale; // they are made when something first samples them
    bool is_deferred;   // its pass is yet to be drawn; see deferred.h
    GLuint *views;      // a growing array, by level; 0 where none has been asked for
    uint64_t pooled_frame;
    bool is_opaque;         // alpha is known to be 1 everywhere
    uint8_t current_copies; // a bit for each conversion of converted.c that has been made of these pixels
} gpu_texture;

static inline GLuint texture_name(const weft_texture *texture) {
    return ((const gpu_texture *)texture)->name;
}

// texture.c
GLenum format_storage(weft_format format);
int texture_levels(const weft_texture *texture);
// One level as a texture of its own; beyond the last, the last.
GLuint texture_view(const weft_texture *texture, int level);
bool textures_match(const weft_texture *a, const weft_texture *b);
// What stands in for a missing texture.
const weft_texture *texture_white(weft_shape shape);
// With `all`, empties the pool; so do the functions below.
void textures_trim(bool all);

// shared.c
// Takes back the textures that other threads are done with. With `all`, waits for their drawing.
void shared_textures_collect(bool all);

// mipmaps.c
void mipmaps_make(const weft_texture *texture);
// Only if it has any, and they are stale.
void mipmaps_refresh(const weft_texture *texture);

// worker.c
// Deletes the driver's texture. If that is large and the worker is running, it gives the memory back.
void texture_delete(const weft_texture *texture);

// strips.c
// Contexts that share textures take turns at a lock in the driver, and in software at one rasteriser too. So
// the worker fills a large texture in strips, and frames get in between them. Other threads take it all at
// once.
int strip_height(int width, int height);
// Confines drawing to the next strip. False at the end. `*top` starts at 0.
bool next_strip(int *top, int width, int height);

// alpha.c
// Fills all levels of `picture` from level 0 of `premultiplied`, which has as many. If there is a straight
// `original`, level 0 gets its colours exactly.
void alpha_straighten(const weft_texture *picture, const weft_texture *premultiplied,
                      const weft_texture *original);
void alpha_close(void);

// converted.c
void converted_trim(bool all);

// buffer.c
// Of the buffer that holds them, in bytes.
size_t records_capacity(const weft_records *records);
void records_bind(const weft_records *records, GLuint unit, GLenum format);
// Binds room for a uniform block, to be filled before the next draw.
void *uniforms_bind(size_t size, GLuint binding);
void buffers_trim(bool all);

// draw.c
// Binds the uniform block, the records and the textures.
bool draw_bind(const draw_call *call, size_t copies, size_t vertex_count);
// A part of a call's slices: from the fraction `start / total` of them up to `end / total`.
draw_call draw_range(const draw_call *call, size_t start, size_t end, size_t total);

// tiles.c
void tiles_close(void);

// path_timing.c
void path_timings_trim(bool all);

// mesh.c
// How the slices of one draw call are divided among instances of a row of copies of the mesh.
typedef struct mesh_batch {
    GLenum mode;
    size_t vertex_count, index_count; // of one copy
    size_t copies, instances;
} mesh_batch;
// NULL stands for a quad with no attributes.
bool mesh_bind(const weft_mesh *mesh, const char *const *semantics, size_t slices, mesh_batch *batch);
// Ahead of its first draw.
bool mesh_upload(weft_mesh *mesh);
void meshes_close(void);

// state.c
blending blending_of(const weft_render_state *state, bool premultiplied_target);
void state_apply(const weft_render_state *state, bool premultiplied_target);
void sampler_bind(GLuint unit, const weft_sampler *states);
// Also trims the converted textures that samplers read.
void samplers_trim(bool all);

// pass.c
typedef struct pass_target {
    int width, height;
    bool premultiplied;
    int viewport_left, viewport_top, viewport_width, viewport_height;
    const weft_texture *only_buffer; // NULL if there are several samples or a depth buffer
    uint8_t masked_channels;         // beyond those of a draw's render state
    unsigned chosen_targets;
    bool is_opaque; // the background is, and nothing has been drawn that could change that
} pass_target;
// What a pass draws into. `kept` are the canvas's previous pictures, if the pass starts from those.
typedef struct pass_setup {
    weft_canvas *canvas;
    weft_pass pass;
    const weft_texture *kept[WEFT_MAX_TARGETS], *pictures[WEFT_MAX_TARGETS];
} pass_setup;
// The halves of pass_begin and pass_end that a deferred pass leaves for later.
void pass_start(const pass_setup *setup);
void pass_finish(void);
// NULL outside a pass.
pass_target *pass_current(void);
// Before drawing: clears the target if that has been put off, and what comes will not hide it.
void pass_clear_if_pending(bool fills_viewport);
// Binds the current pass's target again, with the default render state, after other code has used OpenGL.
void pass_restore(void);

// deferred.c
// Each gives false if passes are not being deferred, and the caller is to do the work.
bool defer_pass(const pass_setup *setup);
bool defer_draw(const draw_call *call);
bool defer_pass_end(void);
// Draws all deferred passes whose pictures are still held.
void deferred_flush(void);
// Draws those whose pictures have outlasted the frame after their own.
void deferred_end_frame(void);
