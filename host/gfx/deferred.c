#include "gfx/deferred.h"

#include "base/array.h"
#include "base/object.h"
#include "gfx/internal.h"
#include "gfx/pass.h"

#include <string.h>

// A draw call with copies of all that it points to, and references to its objects.
typedef struct recorded_draw {
    draw_call call;
    pass_target target;
    weft_render_state state;
    const char *semantics[WEFT_MAX_ATTRIBUTES + 1];
    draw_texture *textures;
    void *uniforms;
} recorded_draw;

typedef struct recording {
    pass_setup setup;
    recorded_draw *draws;
    uint64_t frame;
} recording;

static _Thread_local recording *recordings; // the oldest first
static _Thread_local bool is_deferring, has_failed;
static _Thread_local bool is_recording; // the last of them is the current pass

static void hold(const void *object) {
    object_retain(object);
}

static void visit_setup_objects(const pass_setup *setup, void (*visit)(const void *object)) {
    visit(setup->canvas);
    for (size_t i = 0; i < WEFT_MAX_TARGETS; i++) {
        visit(setup->kept[i]);
        visit(setup->pictures[i]);
    }
}

static void visit_draw_objects(const recorded_draw *draw, void (*visit)(const void *object)) {
    visit(draw->call.mesh);
    visit(draw->call.order);
    for (size_t i = 0; i < WEFT_MAX_PARTS; i++)
        visit(draw->call.parts[i].records);
    for (size_t i = 0; i < draw->call.texture_count; i++)
        visit(draw->textures[i].texture);
}

static void mark_pictures(const pass_setup *setup, bool is_deferred) {
    for (size_t i = 0; i < WEFT_MAX_TARGETS && setup->pictures[i]; i++)
        ((gpu_texture *)setup->pictures[i])->is_deferred = is_deferred;
}

static void free_recording(recording *recording) {
    EACH (draw, recording->draws) {
        visit_draw_objects(draw, object_release);
        free(draw->textures);
        free(draw->uniforms);
    }
    arrfree(recording->draws);
    visit_setup_objects(&recording->setup, object_release);
}

bool defer_pass(const pass_setup *setup) {
    if (!is_deferring)
        return false;
    visit_setup_objects(setup, hold);
    mark_pictures(setup, true);
    arrput(recordings, ((recording){.setup = *setup, .frame = gfx.frame}));
    is_recording = gfx.has_drawn = true;
    return true;
}

static void *duplicate(const void *bytes, size_t size) {
    return size ? memcpy(memory_zeroed(1, size), bytes, size) : NULL;
}

bool defer_draw(const draw_call *call) {
    if (!is_recording)
        return false;
    recorded_draw draw = {.call = *call, .target = *pass_current(), .state = *call->state};
    for (size_t i = 0; call->semantics && call->semantics[i]; i++)
        draw.semantics[i] = call->semantics[i];
    draw.textures = duplicate(call->textures, call->texture_count * sizeof *call->textures);
    draw.uniforms = duplicate(call->uniforms, call->uniforms_size);
    visit_draw_objects(&draw, hold);
    arrput(arrlast(recordings).draws, draw);
    return true;
}

bool defer_pass_end(void) {
    bool was_recording = is_recording;
    is_recording = false;
    return was_recording;
}

static void restore_target(const pass_target *target) {
    pass_choose_targets(target->chosen_targets);
    pass_set_viewport(target->viewport_left, target->viewport_top, target->viewport_width,
                      target->viewport_height);
}

// Leaves the pass open.
static void replay(const recording *recording) {
    mark_pictures(&recording->setup, false);
    pass_start(&recording->setup);
    EACH (recorded, recording->draws) {
        draw_call call = recorded->call;
        call.state = &recorded->state;
        call.semantics = recorded->semantics;
        call.textures = recorded->textures;
        call.uniforms = recorded->uniforms;
        restore_target(&recorded->target);
        has_failed |= !draw(&call);
    }
}

// The newest go first, as they may be all that holds the pictures of older ones.
static void drop_unneeded(void) {
    for (size_t i = arrlenu(recordings); i-- > 0;) {
        bool is_needed = false;
        for (size_t k = 0; k < WEFT_MAX_TARGETS && recordings[i].setup.pictures[k]; k++)
            is_needed |= object_is_shared(recordings[i].setup.pictures[k]);
        if (!is_needed) {
            free_recording(&recordings[i]);
            arrdel(recordings, i);
        }
    }
}

// Draws the needed passes of the frames before this one. The current pass goes on as an ordinary one.
static void draw_before(uint64_t frame) {
    drop_unneeded();
    pass_target open_target = is_recording ? *pass_current() : (pass_target){0};
    bool is_open = defer_pass_end();
    size_t count = 0;
    for (; count < arrlenu(recordings) && recordings[count].frame < frame; count++) {
        replay(&recordings[count]);
        if (is_open && count + 1 == arrlenu(recordings))
            restore_target(&open_target);
        else
            pass_finish();
        free_recording(&recordings[count]);
    }
    if (count)
        arrdeln(recordings, 0, count);
}

void deferred_flush(void) {
    draw_before(UINT64_MAX);
}

void deferred_end_frame(void) {
    draw_before(gfx.frame);
}

void deferring_begin(void) {
    is_deferring = true;
}

bool deferring_end(void) {
    is_deferring = false;
    deferred_flush();
    arrfree(recordings);
    return !has_failed;
}
