#include "editor/app.h"

#include "base/array.h"
#include "base/path.h"
#include "base/text.h"
#include "display/frame_timer.h"
#include "editor/files.h"
#include "gfx/context.h"

enum { DEFAULT_WIDTH = 1440, DEFAULT_HEIGHT = 900, MIN_WIDTH = 520, MIN_HEIGHT = 360 };

typedef struct app {
    editor *editor;
    window *window;
    char *title;
    frame_timer timer;
    uint64_t frames;
} app;

static void update_title(app *app) {
    const project *project = app->editor->project;
    bool unsaved = false;
    EACH (document, project->documents)
        unsaved |= is_unsaved(*document);
    const char *path = project_main(project)->path;
    char *title = text_format("%s%s - weft", unsaved ? "*" : "", path ? path_name(path) : "Untitled");
    if (!text_equal(title, app->title))
        glfwSetWindowTitle(app->window->handle, title);
    free(app->title);
    app->title = title;
}

static bool run_frame(void *context, weft_clock clock) {
    app *app = context;
    editor *editor = app->editor;
    display_poll();
    event *events = events_take();
    EACH (event, events) {
        editor_handle(editor, *event);
        free(event->path);
    }
    arrfree(events);
    if (window_wants_closing(app->window)) {
        glfwSetWindowShouldClose(app->window->handle, false);
        cancel_gesture(editor);
        quit_editor(editor);
        editor->needs_paint = true;
    }
    editor->needs_paint |= app->window->damaged;
    editor_resize(editor, window_size(app->window), events_scale(app->window->handle));
    const weft_texture *picture = editor_frame(editor, clock);
    if (picture) {
        window_show(app->window, picture);
        update_title(app);
    }
    gfx_end_frame();
    app->timer.rate = window_rate(app->window);
    return !editor->quits && clock.frame + 1 != app->frames;
}

static extent default_size(void) {
    float scale = events_scale(NULL);
    extent size = {(int)(DEFAULT_WIDTH * scale), (int)(DEFAULT_HEIGHT * scale)}, room = size;
    if (glfwGetPrimaryMonitor())
        glfwGetMonitorWorkarea(glfwGetPrimaryMonitor(), NULL, NULL, &room.width, &room.height);
    return (extent){MIN(size.width, room.width), MIN(size.height, room.height)};
}

void app_run(engine *engine, const char *path, extent size, uint64_t frames, problem **problems) {
    const char *cause = paint_open();
    app app = {editor_new(engine), .frames = frames};
    if (cause)
        problems_add(problems, PROBLEM_RUNTIME, NULL, "weft: %s", cause);
    else if (path)
        editor_open(app.editor, path, problems);
    else
        editor_welcome(app.editor);
    if (app.editor->project && !(app.window = window_open("weft", size.width ? size : default_size(), true)))
        problems_add(problems, PROBLEM_RUNTIME, NULL, "weft: the system gives the editor no window");
    if (app.window) {
        glfwSetWindowSizeLimits(app.window->handle, MIN_WIDTH, MIN_HEIGHT, GLFW_DONT_CARE, GLFW_DONT_CARE);
        events_listen(app.window->handle);
        editor_resize(app.editor, window_size(app.window), events_scale(app.window->handle));
        app.timer = (frame_timer){run_frame, &app};
        frame_timer_run(&app.timer);
    }
    editor_free(app.editor);
    window_close(app.window);
    paint_close();
    free(app.title);
}
