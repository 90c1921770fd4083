#include "editor/editor.h"

#include "base/array.h"
#include "editor/commands.h"
#include "editor/files.h"
#include "editor/pins.h"
#include "editor/ports.h"

#include <stdio.h>

enum { STATUS_HEIGHT = 26 };
#define FLUSH_SECONDS 0.25
#define MEASURE_SECONDS 0.5

editor *editor_new(catalog *catalog) {
    editor *made = NEW(editor);
    *made = (editor){catalog, .shows_inspector = true};
    return made;
}

static void close_patch(editor *editor) {
    popup_close();
    if (!editor->runtime)
        return;
    cancel_gesture(editor);
    screens_clear(&editor->screens);
    board_close(&editor->board);
    sheets_close(editor);
    runtime_free(editor->runtime);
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

// A node's own failures show on the canvas.
static void note_trouble(void *editor, const problem *problem) {
    if (problem->node)
        return;
    editor_say(editor, true, "%s", problem->message);
    fprintf(stderr, "%s\n", problem->message);
}

void editor_show(editor *editor, patch *patch, const char *path) {
    close_patch(editor);
    editor->runtime = runtime_new(editor->catalog, patch, path);
    editor->runtime->services.is_live = true;
    editor->runtime->report = note_trouble;
    editor->runtime->report_context = editor;
    editor->screens = (screens){editor->runtime, "Renderer"};
    editor->is_starting = true;
    editor_sync(editor);
}

void editor_say(editor *editor, bool is_error, const char *format, ...) {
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

static bool wants_window(const instance *instance) {
    return instance_has_window(instance) ||
           (requests_of((struct instance *)instance)->wishes.fullscreen && instance_picture(instance));
}

static void add_windows(editor *editor) {
    runtime *runtime = editor->runtime;
    for (size_t i = 0; i < shlenu(runtime->project->instances); i++)
        if (wants_window(runtime->project->instances[i].value))
            screens_add(&editor->screens, runtime->project->instances[i].key);
}

static void choose_windows(editor *editor) {
    runtime *runtime = editor->runtime;
    for (size_t i = arrlenu(editor->screens.list); i-- > 0;) {
        screen *screen = editor->screens.list[i];
        if (screen->asks_saving && !popup_is_open() && editor->gesture.kind == IDLE)
            run_command(editor, "Save");
        screen->asks_saving = false;
        instance *shown = project_find(runtime->project, screen->id);
        if (shown && screen->window && (window_wants_closing(screen->window) || screen->asks_docking))
            close_window_of(shown);
        if (!shown || !wants_window(shown))
            screens_remove(&editor->screens, screen);
    }
    if (editor->problems_outdated)
        add_windows(editor);
}

void editor_sync(editor *editor) {
    runtime *runtime = editor->runtime;
    editor->problems_outdated |= arrlenu(runtime->project->pending[ANNOUNCE]) > 0;
    do
        project_sync(runtime->project);
    while (sheets_open_new(editor)); // recovered edits may bring further subpatches
    instance *parent = editor->scope ? project_find(runtime->project, editor->scope) : NULL;
    if (editor->scope && !(parent && parent->inner)) {
        editor_enter(editor, NULL);
        return;
    }
    if (board_update(&editor->board, runtime, parent)) {
        editor->sheet = editor->board.document->owner;
        editor->problems_outdated = editor->needs_paint = true;
        if (editor->gesture.kind == MOVING) // it holds on to the old cards
            cancel_gesture(editor);
    }
}

void editor_enter(editor *editor, const char *id) {
    char *scope = text_copy(id);
    cancel_gesture(editor);
    history_end_step(editor->sheet->history, "Edit");
    free(editor->scope);
    editor->scope = scope;
    pin_ref_set(&editor->selected_link, NULL, NULL, INPUTS);
    editor_sync(editor);
}

static void list_problems(editor *editor) {
    runtime *runtime = editor->runtime;
    size_t count = arrlenu(editor->problems);
    problems_free(&editor->problems);
    project_list_problems(runtime->project, &editor->problems);
    for (size_t i = 0; i < shlenu(runtime->project->instances); i++)
        instance_list_failure(runtime->project->instances[i].value, &editor->problems);
    EACH (card, editor->board.cards)
        card->has_problem_inside = false;
    EACH (problem, editor->problems) {
        for (const instance *within = project_find(runtime->project, problem->node); within && within->parent;
             within = within->parent)
            if (within->parent->parent == editor->board.parent)
                board_find(&editor->board, within->parent->name)->has_problem_inside = true;
    }
    editor->problems_outdated = false;
    editor->needs_paint |= count != arrlenu(editor->problems);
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
    if (editor->sheet->zoom == 0)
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
    if (event.kind == EVENT_PRESS && field_loses_focus(event.at))
        run_event(editor, (struct event){EVENT_BLUR, event.at});
    run_event(editor, event);
    // All that happens while a button is down is one step.
    if (!ui.buttons && editor->gesture.kind == IDLE) {
        history_end_step(editor->sheet->history, editor->step ? editor->step : "Change Value");
        editor->step = NULL;
    }
    editor->needs_paint = true;
}

static void run_quietly(editor *editor) {
    ui_begin((event){EVENT_NONE});
    point pointer = ui.pointer;
    if (popup_is_open())
        ui.pointer = (point){-1, -1};
    // The canvas lies under the panels, but they decide its size.
    if (!is_painting())
        run_panels(editor);
    paint_canvas(editor);
    if (is_painting())
        run_panels(editor);
    paint_layer();
    paint_overlays(editor);
    paint_layer();
    ui.pointer = pointer;
    popup_run(editor->window);
}

static void measure(editor *editor) {
    double frames = (double)(editor->clock.frame - editor->measured_frame);
    editor->frame_rate = frames / (editor->clock.time - editor->last_measure);
    editor->last_measure = editor->clock.time;
    editor->measured_frame = editor->clock.frame;
    runtime *runtime = editor->runtime;
    if (!runtime->project->graph->timing)
        return;
    EACH (card, editor->board.cards)
        card->cpu_ms = card->gpu_ms = 0;
    for (size_t i = 0; i < shlenu(runtime->project->instances); i++) {
        const instance *outer = runtime->project->instances[i].value;
        graph_node *node = outer->node;
        while (outer && outer->parent != editor->board.parent)
            outer = outer->parent;
        card *card = node && outer ? board_find(&editor->board, outer->name) : NULL;
        if (card) {
            card->cpu_ms += (float)((double)node->nanoseconds * 1e-6 / frames);
            card->gpu_ms += (float)((double)node->gpu_nanoseconds * 1e-6 / frames);
        }
        if (node)
            node->nanoseconds = node->gpu_nanoseconds = 0;
    }
    editor->needs_paint = true;
}

static void do_chores(editor *editor) {
    double time = editor->clock.time;
    if (time - editor->last_flush >= FLUSH_SECONDS) {
        editor->last_flush = time;
        sheets_tend(editor);
        // Nothing tells when a node that has failed runs well again.
        editor->problems_outdated |=
            arrlenu(editor->problems) && editor->runtime->project->graph->tick != editor->peeked_tick;
    }
    if (time - editor->last_measure >= MEASURE_SECONDS)
        measure(editor);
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
    runtime *runtime = editor->runtime;
    editor->clock = clock;
    do_chores(editor);
    editor_sync(editor);
    choose_windows(editor);
    editor_sync(editor);
    if (editor->problems_outdated)
        choose_what_runs(editor);
    screens_measure(&editor->screens);
    runtime_begin_frame(runtime, patch_clock(editor));
    screens_show(&editor->screens, true);

    if (editor->needs_paint || runtime->project->graph->tick != editor->peeked_tick) {
        peeking_begin();
        run_quietly(editor);
        uint64_t peeked = peeking_end();
        editor->needs_paint |= peeked != editor->peeked;
        editor->peeked = peeked;
        editor->peeked_tick = runtime->project->graph->tick;
    }
    if (editor->problems_outdated || (arrlenu(runtime->project->graph->failed) && !editor->problems)) {
        add_windows(editor);
        list_problems(editor);
    }
    if (!editor->needs_paint ||
        !paint_begin(editor->size.width, editor->size.height, editor->scale, COLOR_CANVAS))
        return NULL;
    editor->needs_paint = false;
    run_quietly(editor);
    return paint_end();
}
