// Most passes draw straight into their picture. With antialiasing they draw into a multisampled buffer first,
// and over a background that is not opaque into a premultiplied texture, in which blending comes out right.
#include "gfx/pass.h"

#include "base/memory.h"
#include "base/object.h"
#include "gfx/internal.h"
#include "gfx/texture.h"

// What a canvas has for each of its targets.
typedef struct color_buffer {
    GLuint multisampled;
    const weft_texture *premultiplied, *picture;
} color_buffer;

struct weft_canvas {
    weft_pass pass;
    GLuint framebuffer, resolving_framebuffer;
    GLuint depth;
    color_buffer colors[WEFT_MAX_TARGETS];
    int color_count;
};

static _Thread_local struct {
    pass_setup setup; // its canvas is NULL outside a pass
    pass_target target;
    bool is_clear_pending;
} current;

pass_target *pass_current(void) {
    return current.setup.canvas ? &current.target : NULL;
}

const weft_pass *pass_description(void) {
    return current.setup.canvas ? &current.setup.pass : NULL;
}

static void empty_canvas(void *object) {
    weft_canvas *canvas = object;
    glDeleteFramebuffers(2, (GLuint[]){canvas->framebuffer, canvas->resolving_framebuffer});
    glDeleteRenderbuffers(1, &canvas->depth);
    for (color_buffer *color = canvas->colors; color < canvas->colors + canvas->color_count; color++) {
        glDeleteRenderbuffers(1, &color->multisampled);
        object_release(color->premultiplied);
        object_release(color->picture);
    }
    *canvas = (weft_canvas){0};
}

static bool needs_premultiplying(const weft_pass *pass) {
    return !pass->covers && pass->background.a < 1;
}

static bool matches_pass(const weft_canvas *canvas, const weft_pass *pass) {
    const weft_pass *old = &canvas->pass;
    return canvas->framebuffer && old->width == pass->width && old->height == pass->height &&
           old->format == pass->format && old->samples == pass->samples && old->mipmaps == pass->mipmaps &&
           old->depth_buffer == pass->depth_buffer && old->further_targets == pass->further_targets &&
           needs_premultiplying(old) == needs_premultiplying(pass);
}

static weft_texture picture_for(const weft_pass *pass) {
    return (weft_texture){
        .width = pass->width, .height = pass->height, .format = pass->format, .mipmaps = pass->mipmaps};
}

static GLuint attach_buffer(const weft_canvas *canvas, GLenum attachment, GLenum storage, int samples) {
    GLuint buffer;
    glCreateRenderbuffers(1, &buffer);
    glNamedRenderbufferStorageMultisample(buffer, samples, storage, canvas->pass.width, canvas->pass.height);
    glNamedFramebufferRenderbuffer(canvas->framebuffer, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static bool allocate_buffers(weft_canvas *canvas, const weft_pass *pass) {
    empty_canvas(canvas);
    canvas->pass = *pass;
    canvas->color_count = 1 + MIN(MAX(pass->further_targets, 0), WEFT_MAX_TARGETS - 1);
    weft_texture plain = picture_for(pass), description = plain;
    if (needs_premultiplying(pass)) // eight bits would not survive the division by a small alpha
        description.format = MAX(description.format, WEFT_RGBA16);
    for (color_buffer *color = canvas->colors; color < canvas->colors + canvas->color_count; color++)
        if (!(color->picture = texture_new(&plain, NULL)) ||
            (needs_premultiplying(pass) && !(color->premultiplied = texture_new(&description, NULL))))
            return false;
    GLenum storage = format_storage(description.format);
    GLint samples = 0;
    if (pass->samples > 1) {
        glGetInternalformativ(GL_RENDERBUFFER, storage, GL_SAMPLES, 1, &samples);
        samples = MIN(samples, pass->samples);
    }
    glCreateFramebuffers(1, &canvas->framebuffer);
    if (samples > 1) {
        for (int i = 0; i < canvas->color_count; i++)
            canvas->colors[i].multisampled = attach_buffer(canvas, GL_COLOR_ATTACHMENT0 + i, storage, samples);
        glGetNamedRenderbufferParameteriv(canvas->colors[0].multisampled, GL_RENDERBUFFER_SAMPLES, &samples);
        glCreateFramebuffers(1, &canvas->resolving_framebuffer);
    }
    if (pass->depth_buffer)
        canvas->depth =
            attach_buffer(canvas, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, samples > 1 ? samples : 0);
    return gfx_check_memory();
}

// A picture that another node has kept must stay as it is.
static bool unshare_picture(color_buffer *color) {
    if (!object_is_shared(color->picture))
        return true;
    const weft_texture *fresh = texture_new(color->picture, NULL);
    if (!fresh)
        return false;
    object_release(color->picture);
    color->picture = fresh;
    return true;
}

static void clear(bool clears_colors) {
    const weft_canvas *canvas = current.setup.canvas;
    state_apply(&(weft_render_state){0}, false); // masks apply to clearing too
    weft_color color = current.setup.pass.background;
    float factor = current.target.premultiplied ? MAX(color.a, 0) : 1;
    for (int i = 0; clears_colors && i < canvas->color_count; i++)
        glClearBufferfv(GL_COLOR, i,
                        (GLfloat[]){color.r * factor, color.g * factor, color.b * factor, color.a});
    if (canvas->depth)
        glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
}

static const weft_texture *drawn_texture(int index) {
    const weft_texture *premultiplied = current.setup.canvas->colors[index].premultiplied;
    return premultiplied ? premultiplied : current.setup.pictures[index];
}

void pass_choose_targets(unsigned targets) {
    const weft_canvas *canvas = current.setup.canvas;
    current.target.chosen_targets = targets;
    if (!canvas || canvas->color_count == 1)
        return;
    GLenum buffers[WEFT_MAX_TARGETS];
    for (int i = 0; i < canvas->color_count; i++)
        buffers[i] = targets >> i & 1 ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
    glNamedFramebufferDrawBuffers(canvas->framebuffer, canvas->color_count, buffers);
}

static void make_current(const pass_setup *setup) {
    const weft_canvas *canvas = setup->canvas;
    const weft_pass *pass = &setup->pass;
    const gpu_texture *kept = (const gpu_texture *)setup->kept[0];
    bool has_others = canvas->color_count > 1 || canvas->colors[0].multisampled || canvas->depth;
    current.setup = *setup;
    current.target = (pass_target){.width = pass->width,
                                   .height = pass->height,
                                   .premultiplied = needs_premultiplying(pass),
                                   .only_buffer = has_others ? NULL : drawn_texture(0),
                                   .masked_channels = pass->red_only ? 0xE : 0,
                                   .is_opaque = kept ? kept->is_opaque : pass->background.a == 1};
    current.is_clear_pending = !kept && pass->starts_with_shader && !has_others;
    pass_choose_targets(~0U);
    pass_set_viewport(0, 0, pass->width, pass->height);
}

void pass_start(const pass_setup *setup) {
    const weft_canvas *canvas = setup->canvas;
    make_current(setup);
    for (int i = 0; i < canvas->color_count && !canvas->colors[i].multisampled; i++) {
        const weft_texture *kept = setup->kept[i], *drawn = drawn_texture(i);
        if (kept && kept != drawn && !current.target.premultiplied)
            glCopyImageSubData(texture_name(kept), GL_TEXTURE_2D, 0, 0, 0, 0, texture_name(drawn),
                               GL_TEXTURE_2D, 0, 0, 0, 0, kept->width, kept->height, 1);
        glNamedFramebufferTexture(canvas->framebuffer, GL_COLOR_ATTACHMENT0 + i, texture_name(drawn), 0);
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->framebuffer);
    clear(!setup->kept[0] && !current.is_clear_pending);
}

bool pass_begin(weft_canvas **holder, const weft_pass *pass) {
    if (pass_current())
        return gfx_fail("its code begins a pass within another");
    if (!gfx_require())
        return false;
    if (!*holder)
        *holder = object_new(sizeof **holder, empty_canvas);
    weft_canvas *canvas = *holder;
    bool keeps = pass->keep && matches_pass(canvas, pass);
    if (!matches_pass(canvas, pass)) {
        if (object_is_shared(canvas)) // a deferred pass needs its buffers as they are
            deferred_flush();
        if (!allocate_buffers(canvas, pass)) {
            empty_canvas(canvas);
            return false;
        }
    }
    pass_setup setup = {canvas, *pass};
    for (int i = 0; i < canvas->color_count; i++) {
        setup.kept[i] = keeps ? canvas->colors[i].picture : NULL;
        if (!unshare_picture(&canvas->colors[i]))
            return false;
        setup.pictures[i] = canvas->colors[i].picture;
    }
    if (defer_pass(&setup))
        make_current(&setup);
    else
        pass_start(&setup);
    return true;
}

void pass_clear_if_pending(bool fills_viewport) {
    const pass_target *target = &current.target;
    bool is_full_viewport = target->viewport_left == 0 && target->viewport_top == 0 &&
                            target->viewport_width == target->width &&
                            target->viewport_height == target->height;
    if (current.is_clear_pending && !(fills_viewport && is_full_viewport && !target->masked_channels))
        clear(true);
    current.is_clear_pending = false;
}

void pass_set_viewport(int left, int top, int width, int height) {
    pass_target *target = pass_current();
    if (!target)
        return;
    target->viewport_left = left;
    target->viewport_top = top;
    target->viewport_width = MAX(width, 0);
    target->viewport_height = MAX(height, 0);
    glViewport(left, top, target->viewport_width, target->viewport_height);
}

void pass_restore(void) {
    pass_target *target = pass_current();
    if (!target)
        return;
    target->is_opaque = false; // a plugin may have drawn anything
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, current.setup.canvas->framebuffer);
    glViewport(target->viewport_left, target->viewport_top, target->viewport_width, target->viewport_height);
    state_apply(&(weft_render_state){0}, target->premultiplied);
}

static void resolve_samples(int index) {
    const weft_canvas *canvas = current.setup.canvas;
    int width = current.target.width, height = current.target.height;
    glEnable(GL_MULTISAMPLE); // the last draw may have turned it off
    glNamedFramebufferTexture(canvas->resolving_framebuffer, GL_COLOR_ATTACHMENT0,
                              texture_name(drawn_texture(index)), 0);
    glNamedFramebufferReadBuffer(canvas->framebuffer, GL_COLOR_ATTACHMENT0 + index);
    glBlitNamedFramebuffer(canvas->framebuffer, canvas->resolving_framebuffer, 0, 0, width, height, 0, 0, width,
                           height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void pass_finish(void) {
    const weft_canvas *canvas = current.setup.canvas;
    pass_clear_if_pending(false);
    for (int i = 0; i < canvas->color_count && canvas->colors[i].multisampled; i++)
        resolve_samples(i);
    current.setup.canvas = NULL;
    gfx.is_drawing = true;
    for (int i = 0; i < canvas->color_count; i++) {
        const weft_texture *premultiplied = canvas->colors[i].premultiplied;
        gpu_texture *picture = (gpu_texture *)current.setup.pictures[i];
        if (premultiplied)
            alpha_straighten(&picture->public, premultiplied, NULL);
        picture->is_opaque = current.target.is_opaque;
        picture->current_copies = 0;
        picture->mipmaps_stale = !premultiplied;
    }
}

const weft_texture *pass_end(void) {
    const weft_canvas *canvas = current.setup.canvas;
    if (canvas && !defer_pass_end())
        pass_finish();
    current.setup.canvas = NULL;
    return pass_picture(canvas, 0);
}

const weft_texture *pass_picture(const weft_canvas *canvas, int index) {
    return canvas && index >= 0 && index < canvas->color_count ? object_retain(canvas->colors[index].picture)
                                                               : NULL;
}
