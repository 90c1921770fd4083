// Most passes draw straight into their picture. With antialiasing they draw into a multisampled buffer first,
// and over a background that is not opaque into a premultiplied texture, in which blending comes out right.
#include "gfx/pass.h"

#include "base/memory.h"
#include "base/object.h"
#include "gfx/internal.h"
#include "gfx/texture.h"

// What a canvas has for each of its targets.
typedef struct sheet {
    GLuint multisampled;
    const weft_texture *premultiplied, *picture;
} sheet;

struct weft_canvas {
    weft_pass pass;
    pass_target target;
    GLuint framebuffer, resolving_framebuffer;
    GLuint depth;
    sheet sheets[WEFT_MAX_TARGETS];
    int sheet_count;
    bool owes_clearing;
    uint64_t frame; // of the last pass
};

static weft_canvas *current;

pass_target *pass_current(void) {
    return current ? &current->target : NULL;
}

static void empty_canvas(void *object) {
    weft_canvas *canvas = object;
    glDeleteFramebuffers(2, (GLuint[]){canvas->framebuffer, canvas->resolving_framebuffer});
    glDeleteRenderbuffers(1, &canvas->depth);
    for (sheet *sheet = canvas->sheets; sheet < canvas->sheets + canvas->sheet_count; sheet++) {
        glDeleteRenderbuffers(1, &sheet->multisampled);
        object_release(sheet->premultiplied);
        object_release(sheet->picture);
    }
    *canvas = (weft_canvas){0};
}

static bool needs_premultiplying(const weft_pass *pass) {
    return !pass->covers && pass->background.a < 1;
}

static bool suits(const weft_canvas *canvas, const weft_pass *pass) {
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
    glNamedRenderbufferStorageMultisample(buffer, samples, storage, canvas->target.width,
                                          canvas->target.height);
    glNamedFramebufferRenderbuffer(canvas->framebuffer, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static bool furnish(weft_canvas *canvas, const weft_pass *pass) {
    empty_canvas(canvas);
    canvas->target = (pass_target){pass->width, pass->height, needs_premultiplying(pass)};
    canvas->sheet_count = 1 + MIN(MAX(pass->further_targets, 0), WEFT_MAX_TARGETS - 1);
    weft_texture plain = picture_for(pass), description = plain;
    if (canvas->target.premultiplied) // eight bits would not survive the division by a small alpha
        description.format = MAX(description.format, WEFT_RGBA16);
    for (sheet *sheet = canvas->sheets; sheet < canvas->sheets + canvas->sheet_count; sheet++)
        if (!(sheet->picture = texture_new(&plain, NULL)) ||
            (canvas->target.premultiplied && !(sheet->premultiplied = texture_new(&description, NULL))))
            return false;
    GLenum storage = format_storage(description.format);
    GLint samples = 0;
    if (pass->samples > 1) {
        glGetInternalformativ(GL_RENDERBUFFER, storage, GL_SAMPLES, 1, &samples);
        samples = MIN(samples, pass->samples);
    }
    glCreateFramebuffers(1, &canvas->framebuffer);
    if (samples > 1) {
        for (int i = 0; i < canvas->sheet_count; i++)
            canvas->sheets[i].multisampled = attach_buffer(canvas, GL_COLOR_ATTACHMENT0 + i, storage, samples);
        glGetNamedRenderbufferParameteriv(canvas->sheets[0].multisampled, GL_RENDERBUFFER_SAMPLES, &samples);
        glCreateFramebuffers(1, &canvas->resolving_framebuffer);
    }
    if (pass->depth_buffer)
        canvas->depth =
            attach_buffer(canvas, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, samples > 1 ? samples : 0);
    return gfx_had_room();
}

// A picture that another node has kept must stay as it is.
static bool unshare_picture(sheet *sheet, bool copy) {
    const weft_texture *kept = sheet->picture;
    if (!object_is_shared(kept))
        return true;
    const weft_texture *fresh = texture_new(kept, NULL);
    if (!fresh)
        return false;
    if (copy)
        glCopyImageSubData(texture_name(kept), GL_TEXTURE_2D, 0, 0, 0, 0, texture_name(fresh), GL_TEXTURE_2D, 0,
                           0, 0, 0, kept->width, kept->height, 1);
    object_release(kept);
    sheet->picture = fresh;
    return true;
}

static void clear(const weft_canvas *canvas, bool colors) {
    state_apply(&(weft_render_state){0}, false); // masks apply to clearing too
    weft_color color = canvas->pass.background;
    float factor = canvas->target.premultiplied ? MAX(color.a, 0) : 1;
    for (int i = 0; colors && i < canvas->sheet_count; i++)
        glClearBufferfv(GL_COLOR, i,
                        (GLfloat[]){color.r * factor, color.g * factor, color.b * factor, color.a});
    if (canvas->depth)
        glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
}

static GLuint drawn_texture(const sheet *sheet) {
    return texture_name(sheet->premultiplied ? sheet->premultiplied : sheet->picture);
}

void pass_choose_targets(unsigned targets) {
    if (!current || current->sheet_count == 1)
        return;
    GLenum buffers[WEFT_MAX_TARGETS];
    for (int i = 0; i < current->sheet_count; i++)
        buffers[i] = targets >> i & 1 ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
    glNamedFramebufferDrawBuffers(current->framebuffer, current->sheet_count, buffers);
}

bool pass_begin(weft_canvas **holder, const weft_pass *pass) {
    if (current)
        return gfx_fail("its code begins a pass within another");
    if (!gfx_require())
        return false;
    if (!*holder)
        *holder = object_new(sizeof **holder, empty_canvas);
    weft_canvas *canvas = *holder;
    bool keeps = pass->keep && suits(canvas, pass);
    if (!suits(canvas, pass) && !furnish(canvas, pass)) {
        empty_canvas(canvas);
        return false;
    }
    canvas->pass = *pass;
    canvas->target.masked_channels = pass->red_only ? 0xE : 0;
    // A picture that was drawn in the frame before is likely to be drawn over in the next.
    canvas->target.is_skipped = gfx.rehearses && !keeps && canvas->frame && canvas->frame + 1 == gfx.frame;
    canvas->target.is_hollow = canvas->target.is_skipped || (keeps && canvas->target.is_hollow);
    canvas->target.is_opaque = keeps ? canvas->target.is_opaque : pass->background.a == 1;
    canvas->frame = gfx.frame;
    for (int i = 0; i < canvas->sheet_count; i++) {
        sheet *sheet = &canvas->sheets[i];
        if (!unshare_picture(sheet, keeps && !sheet->multisampled && !sheet->premultiplied))
            return false;
        if (!sheet->multisampled)
            glNamedFramebufferTexture(canvas->framebuffer, GL_COLOR_ATTACHMENT0 + i, drawn_texture(sheet), 0);
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->framebuffer);
    const sheet *first = canvas->sheets;
    bool has_others = canvas->sheet_count > 1 || first->multisampled || canvas->depth;
    canvas->target.only_buffer = has_others             ? NULL
                                 : first->premultiplied ? first->premultiplied
                                                        : first->picture;
    current = canvas;
    pass_choose_targets(~0U);
    bool clears = !keeps && !canvas->target.is_skipped;
    canvas->owes_clearing = clears && pass->starts_with_shader && !has_others;
    clear(canvas, clears && !canvas->owes_clearing);
    pass_set_viewport(0, 0, pass->width, pass->height);
    return true;
}

void pass_settle(bool fills_viewport) {
    const pass_target *target = &current->target;
    bool is_whole = target->viewport_left == 0 && target->viewport_top == 0 &&
                    target->viewport_width == target->width && target->viewport_height == target->height;
    if (current->owes_clearing && !(fills_viewport && is_whole && !target->masked_channels))
        clear(current, true);
    current->owes_clearing = false;
}

void pass_set_viewport(int left, int top, int width, int height) {
    if (!current)
        return;
    current->target.viewport_left = left;
    current->target.viewport_top = top;
    current->target.viewport_width = MAX(width, 0);
    current->target.viewport_height = MAX(height, 0);
    glViewport(left, top, current->target.viewport_width, current->target.viewport_height);
}

void pass_restore(void) {
    if (!current)
        return;
    current->target.is_opaque = false; // a plugin may have drawn anything
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, current->framebuffer);
    pass_set_viewport(current->target.viewport_left, current->target.viewport_top,
                      current->target.viewport_width, current->target.viewport_height);
    state_apply(&(weft_render_state){0}, current->target.premultiplied);
}

const weft_texture *pass_end(void) {
    weft_canvas *canvas = current;
    if (!canvas)
        return NULL;
    pass_settle(false);
    current = NULL;
    gfx.is_drawing = true;
    int width = canvas->target.width, height = canvas->target.height;
    for (int i = 0; i < canvas->sheet_count; i++) {
        const sheet *sheet = &canvas->sheets[i];
        gpu_texture *picture = (gpu_texture *)sheet->picture;
        picture->is_hollow = canvas->target.is_hollow;
        picture->is_opaque = canvas->target.is_opaque;
        picture->current_copies = 0;
        if (canvas->target.is_skipped)
            continue;
        if (sheet->multisampled) {
            glEnable(GL_MULTISAMPLE); // the last draw may have turned it off
            glNamedFramebufferTexture(canvas->resolving_framebuffer, GL_COLOR_ATTACHMENT0, drawn_texture(sheet),
                                      0);
            glNamedFramebufferReadBuffer(canvas->framebuffer, GL_COLOR_ATTACHMENT0 + i);
            glBlitNamedFramebuffer(canvas->framebuffer, canvas->resolving_framebuffer, 0, 0, width, height, 0,
                                   0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        }
        if (sheet->premultiplied)
            alpha_straighten(sheet->picture, sheet->premultiplied, NULL);
        picture->mipmaps_stale = !sheet->premultiplied;
    }
    return pass_picture(canvas, 0);
}

const weft_texture *pass_picture(const weft_canvas *canvas, int index) {
    return canvas && index >= 0 && index < canvas->sheet_count ? object_retain(canvas->sheets[index].picture)
                                                               : NULL;
}
