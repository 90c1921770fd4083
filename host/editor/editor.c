#include "editor/editor.h"

#include "base/array.h"
#include "editor/commands.h"
#include "editor/files.h"
#include "editor/pins.h"
#include "editor/ports.h"
#include "vvvv/import.h"

enum { STATUS_HEIGHT = 26 };
#define FLUSH_SECONDS 0.25

editor *editor_new(engine *engine) {
    editor *made = NEW(editor);
    *made = (editor){.engine = engine,
                     .catalog = engine_catalog(engine),
                     .screens = engine_screens(engine),
                     .shows_inspector = true};
    return made;
}

static void close_patch(editor *editor) {
    popup_close();
    if (!editor->project)
        return;
    cancel_gesture(editor);
    screens_clear(editor->screens);
    board_close(&editor->board);
    documents_close(editor);
    engine_close(editor->engine);
    project_free(editor->project);
    readings_free(&editor->readings);
    pin_ref_set(&editor->selected_link, NULL, NULL, INPUTS);
    problems_free(&editor->problems);
    free(editor->scope);
    editor->scope = NULL;
}

void editor_free(editor *editor) {
    close_patch(editor);
    free(editor->notice.text);
    free(editor);
}

// Plugins are called on the engine's thread alone.
static node_type *configure(void *owner, const node_type *type, const weft_spread *settings) {
    return engine_configure(((editor *)owner)->engine, type, settings);
}

static void note_change(void *owner, instance *instance) {
    editor *editor = owner;
    board_note_change(&editor->board, instance);
    editor->problems_outdated = editor->needs_paint = true;
}

static void note_removal(void *owner, instance *instance) {
    editor *editor = owner;
    readings_forget(&editor->readings, instance);
    editor->problems_outdated = editor->needs_paint = true;
}

void editor_show(editor *editor, patch *patch, const char *path) {
    close_patch(editor);
    project_hooks hooks = {.owner = editor,
                           .read = import_or_read,
                           .configure = configure,
                           .changed = note_change,
                           .removed = note_removal};
    editor->catalog_version = catalog_version(editor->catalog);
    editor->project = project_new(editor->catalog, patch, path, hooks);
    editor->project->graph->is_inert = true;
    editor->shows_times = editor->has_woken = false;
    editor_sync(editor);
    engine_confirm_catalog(editor->engine, editor->catalog_version);
}

void editor_notify(editor *editor, bool is_error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    free(editor->notice.text);
    editor->notice.text = text_format_list(format, arguments);
    va_end(arguments);
    editor->notice.is_error = is_error;
    // Long enough to read it.
    editor->notice.until = editor->clock.time + 2.5 + (double)strlen(editor->notice.text) / 15;
    editor->needs_paint = true;
}

void pin_ref_set(pin_ref *ref, const char *node, const char *pin, side side) {
    pin_ref old = *ref;
    *ref = (pin_ref){text_copy(node), text_copy(pin), side};
    free(old.node);
    free(old.pin);
}

instance *pin_ref_find(editor *editor, pin_ref ref, size_t *index) {
    card *card = board_find(&editor->board, ref.node);
    instance *found = card && instance_is_typed(card->instance) ? card->instance : NULL;
    *index =
        found ? (size_t)pin_find(ref.side == INPUTS ? found->type->inputs : found->type->outputs, ref.pin) : 0;
    return found && pin_type_of(found, ref.side, *index) ? found : NULL;
}

// ---- Following the documents -------------------------------------------------------------------------------

void editor_sync(editor *editor) {
    project *project = editor->project;
    project_sync(project);
    // A move holds on to cards and a wire, which a change of shape may take away.
    if (editor->gesture.kind == MOVING && editor->board.shape_version != project->shape_version)
        cancel_gesture(editor);
    do
        project_sync(project);
    while (documents_open_new(editor)); // recovered edits may bring further subpatches
    instance *parent = editor->scope ? project_find(project, editor->scope) : NULL;
    if (editor->scope && !(parent && parent->inner)) {
        editor_enter(editor, NULL);
        return;
    }
    if (board_update(&editor->board, project, parent)) {
        editor->shown = editor->board.document->owner;
        editor->problems_outdated = editor->needs_paint = true;
    }
}

void editor_enter(editor *editor, const char *id) {
    char *scope = text_copy(id);
    cancel_gesture(editor);
    history_end_step(editor->shown->history, "Edit");
    free(editor->scope);
    editor->scope = scope;
    engine_show_boxes(editor->engine, scope);
    pin_ref_set(&editor->selected_link, NULL, NULL, INPUTS);
    editor_sync(editor);
}

// ---- Events and frames -------------------------------------------------------------------------------------

static void run_panels(editor *editor) {
    editor->canvas = editor->window;
    editor->hint = NULL;
    run_top_bar(editor);
    rect status = cut_bottom(&editor->canvas, STATUS_HEIGHT);
    if (editor->shows_inspector)
        run_inspector(editor);
    run_status_bar(editor, status);
    if (editor->shown->zoom == 0)
        view_fit(editor, board_bounds(&editor->board, false));
}

static void run_event(editor *editor, event event) {
    const document *edited = editor->board.document;
    pin_ref *ports = editor->scope ? ports_list(edited) : NULL;
    ui_begin(event);
    follow_menus(editor);
    popup_run(editor->window);
    editor_sync(editor);
    if (ui.event.kind != EVENT_NONE && editor->gesture.kind == IDLE)
        run_panels(editor);
    editor_sync(editor);
    run_gestures(editor);
    run_shortcuts(editor);
    editor_sync(editor);
    if (ports) {
        ports_follow(editor->scope && editor->board.document == edited ? edited : NULL, ports);
        editor_sync(editor);
    }
}

void editor_handle(editor *editor, event event) {
    // A key that has opened a field is not also typed into it.
    bool is_echo = event.kind == EVENT_TEXT && editor->key_was_command;
    editor->key_was_command = false;
    if (is_echo)
        return;
    end_kept_steps(editor);
    if (event.kind == EVENT_PRESS && field_loses_focus(event.at))
        run_event(editor, (struct event){EVENT_BLUR, event.at});
    run_event(editor, event);
    // All that happens while a button is down is one step.
    if (!ui.buttons && editor->gesture.kind == IDLE) {
        history_end_step(editor->shown->history, editor->step ? editor->step : "Change Value");
        editor->step = NULL;
    }
    editor->needs_paint = true;
}

static void paint(editor *editor) {
    ui_begin((event){EVENT_NONE});
    point pointer = ui.pointer;
    if (popup_is_open())
        ui.pointer = (point){-1, -1};
    paint_canvas(editor);
    run_panels(editor);
    paint_layer();
    paint_overlays(editor);
    paint_layer();
    ui.pointer = pointer;
    popup_run(editor->window);
}

// NULL if the driver refuses.
static const weft_texture *paint_window(editor *editor) {
    // The canvas lies under the panels, but they decide its size.
    ui_begin((event){EVENT_NONE});
    run_panels(editor);
    if (!paint_begin(editor->size.width, editor->size.height, editor->scale, COLOR_CANVAS))
        return NULL;
    editor->needs_paint = false;
    peeking_begin(&editor->readings);
    paint(editor);
    peeking_end(&editor->readings, editor->engine);
    return paint_end();
}

static void run_timers(editor *editor) {
    double time = editor->clock.time;
    if (time - editor->last_flush >= FLUSH_SECONDS) {
        editor->last_flush = time;
        documents_poll(editor);
    }
    if (editor->notice.text && time > editor->notice.until) {
        free(editor->notice.text);
        editor->notice.text = NULL;
        editor->needs_paint = true;
    }
}

void editor_resize(editor *editor, extent size, float scale) {
    if (size.width == 0 || size.height == 0) // minimised
        return;
    editor->needs_paint |=
        size.width != editor->size.width || size.height != editor->size.height || scale != editor->scale;
    editor->size = size;
    editor->scale = scale;
    editor->window = (rect){0, 0, (float)size.width / scale, (float)size.height / scale};
}

const weft_texture *editor_frame(editor *editor, weft_clock clock) {
    editor->clock = clock;
    run_timers(editor);
    follow_engine(editor);
    follow_windows(editor);
    engine_send(editor->engine);
    screens_update(editor->screens);
    if (editor->problems_outdated)
        list_problems(editor);
    const weft_texture *picture = editor->needs_paint ? paint_window(editor) : NULL;
    engine_send(editor->engine); // what painting has peeked at
    project_end_bangs(editor->project);
    return picture;
}
