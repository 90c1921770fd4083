// The editor without a window, fed events directly.
#pragma once

#include "support/building.h"
#include "support/picture.h"

#include "base/array.h"
#include "base/file.h"
#include "base/path.h"
#include "editor/commands.h"
#include "editor/files.h"
#include "editor/pins.h"
#include "gfx/context.h"
#include "gfx/texture.h"

#include <stdio.h>

enum {
    LEFT = GLFW_MOUSE_BUTTON_LEFT,
    RIGHT = GLFW_MOUSE_BUTTON_RIGHT,
    MIDDLE = GLFW_MOUSE_BUTTON_MIDDLE,
    WIDTH = 1000,
    HEIGHT = 700
};

static engine *stepped_engine;
static editor *open_editor;
static uint64_t frame;

static inline weft_clock current_clock(void) {
    return (weft_clock){(double)frame / 60, 1.0 / 60, frame};
}

static inline void run_editor(void) {
    editor_frame(open_editor, current_clock());
    gfx_end_frame();
}

// The editor sends its edits, the engine runs one frame, and the editor takes in the result.
static inline void run_frame(void) {
    frame++;
    run_editor();
    engine_step(stepped_engine, current_clock());
    run_editor();
}

static inline void open_file(void) {
    problem *problems = NULL;
    if (open_editor->project)
        open_editor->discards = true;
    assert_true(editor_open(open_editor, "patch.json", &problems));
    open_editor->discards = false;
    run_frame();
}

static inline int set_up(void **state) {
    problem *problems = NULL;
    int status = enter_sandbox(state);
    unsetenv("DISPLAY");
    setenv("VISUAL", "true", 1);
    stepped_engine = engine_start(&(engine_options){.is_stepped = true, .size = {32, 18}}, &problems);
    if (!gfx_require() || paint_open())
        return -1;
    open_editor = editor_new(stepped_engine);
    editor_resize(open_editor, (extent){WIDTH, HEIGHT}, 1);
    return status;
}

static inline int tear_down(void **state) {
    editor_free(open_editor);
    paint_close();
    engine_stop(stepped_engine);
    gfx_close();
    return leave_sandbox(state);
}

static inline void feed(event event) {
    editor_handle(open_editor, event);
}

static inline void click(point at, int button, int clicks, int modifiers) {
    feed((event){EVENT_MOVE, at});
    feed((event){EVENT_PRESS, at, modifiers, button, clicks});
    feed((event){EVENT_RELEASE, at, modifiers, button, clicks});
}

static inline void drag(point from, point to, int button, int modifiers) {
    feed((event){EVENT_PRESS, from, modifiers, button, 1});
    feed((event){EVENT_MOVE, {(from.x + to.x) / 2, (from.y + to.y) / 2}, modifiers});
    feed((event){EVENT_MOVE, to, modifiers});
    feed((event){EVENT_RELEASE, to, modifiers, button, 1});
}

static inline void press(int key, int modifiers) {
    feed((event){EVENT_KEY, ui.pointer, modifiers, .key = key});
}

static inline void enter(const char *text) {
    for (; *text; text++)
        feed((event){EVENT_TEXT, ui.pointer, .character = (unsigned char)*text});
    press(GLFW_KEY_ENTER, 0);
}

static inline card *card_named(const char *name) {
    card *found = board_find(&open_editor->board, name);
    assert_non_null(found);
    return found;
}

static inline point middle_of(const char *name) {
    return to_screen(open_editor, rect_middle(card_named(name)->box));
}

static inline point pin_of(const char *name, side side, const char *pin) {
    return to_screen(open_editor,
                     pin_position(card_named(name), side, card_find_pin(card_named(name), side, pin)));
}

static inline const char *link_at(const char *node, const char *pin) {
    return cJSON_GetStringValue(patch_get(editor_patch(open_editor), (patch_place){PATCH_LINK, node, pin}));
}

// Runs a frame in which no time passes, and gives the node's first output in it; NaN for nil.
static inline double value_of(const char *id) {
    editor_sync(open_editor);
    graph_output *output = instance_output(project_find(open_editor->project, id), 0);
    peeking_begin(&open_editor->readings);
    peek(output, (excerpt){0});
    peeking_end(&open_editor->readings, stepped_engine);
    engine_send(stepped_engine);
    follow_engine(open_editor);
    engine_step(stepped_engine, (weft_clock){current_clock().time, 0, frame});
    follow_engine(open_editor);
    open_editor->needs_paint = true;
    weft_spread values = peek(instance_output(project_find(open_editor->project, id), 0), (excerpt){0}).head;
    return values.count ? WEFT_AT(double, values, 0) : NAN;
}

// Clicks down the inspector's column of values until a field opens with this text.
static inline void open_field_with(const char *text) {
    run_frame();
    for (int y = 60; y < HEIGHT / 2; y += 10) {
        click((point){WIDTH - 100, (float)y}, LEFT, 1, 0);
        if (field_focused() && text_equal(field_text(), text))
            return;
    }
    fail_msg("no field has %s", text);
}

#define CHAIN \
    "'a': {'type': 'IOBox (Value)', 'at': [0, 0], 'pins': {'Input': 2}}," \
    "'b': {'type': 'Add (Value)', 'at': [0, 200], 'pins': {'Input 2': 1}, 'links': {'Input 1': 'a.Output'}}," \
    "'c': {'type': 'Multiply (Value)', 'at': [200, 100], 'pins': {'Input 2': 10}}," \
    "'t': {'type': 'Scale (Transform)', 'at': [200, 300]}, 'lfo': {'type': 'LFO (Animation)', 'at': [350, " \
    "0], 'pins': {'Period': 100}}"
