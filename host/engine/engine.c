// The engine's thread, and its frames.
#include "engine/internal.h"

#include "abi/host.h"
#include "base/array.h"
#include "base/loop.h"
#include "base/number.h"
#include "loader/definition.h"
#include "runtime/windows.h"

static weft_clock patch_clock(engine *engine, weft_clock clock) {
    if (engine->is_starting) {
        engine->start = clock;
        engine->is_starting = false;
        clock.delta = 0;
    }
    clock.time -= engine->start.time;
    clock.frame -= engine->start.frame;
    return clock;
}

static void follow_outputs(engine *engine) {
    project *project = engine->runtime->project;
    project_sync(project);
    if (engine->outputs_version == project->pictures_version)
        return;
    engine->outputs_version = project->pictures_version;
    instance **outputs = project_outputs(project);
    runtime_watch_outputs(engine->runtime, outputs);
    arrfree(outputs);
}

static bool run_frame(void *context, weft_clock clock) {
    engine *engine = context;
    messages_receive(engine);
    runtime *runtime = engine->runtime;
    if (runtime) {
        follow_outputs(engine);
        windows_measure(runtime, &engine->screens);
        runtime_begin_frame(runtime, patch_clock(engine, clock));
        windows_show(runtime, &engine->screens);
        reporter_run_subscriptions(engine);
        runtime_end_frame(runtime);
        reporter_publish(engine);
    }
    engine->timer.rate = screens_pace(&engine->screens);
    return true;
}

// ---- Calls -------------------------------------------------------------------------------------------------

static void handle_call(uv_async_t *signal) {
    engine *engine = signal->data;
    void (*function)(struct engine *, void *) = atomic_exchange(&engine->call, NULL);
    if (!function)
        return;
    function(engine, engine->call_argument);
    uv_sem_post(&engine->called);
}

static void call(engine *engine, void (*function)(struct engine *engine, void *argument), void *argument) {
    engine->call_argument = argument;
    engine->call = function;
    uv_async_send(&engine->call_signal);
    uv_sem_wait(&engine->called);
}

typedef struct configuration {
    const node_type *type;
    const weft_spread *settings;
    node_type *result;
} configuration;

static void configure(engine *engine, void *argument) {
    configuration *wanted = argument;
    wanted->result = define_from_settings(wanted->type, wanted->settings);
    catalog_hold(engine->catalog, wanted->result);
}

node_type *engine_configure(engine *engine, const node_type *type, const weft_spread *settings) {
    configuration wanted = {type, settings};
    call(engine, configure, &wanted);
    return wanted.result;
}

typedef struct plugin_request {
    const char *path;
    problem **problems;
} plugin_request;

static void add_plugins(engine *engine, void *argument) {
    const plugin_request *request = argument;
    catalog_add_plugins(engine->catalog, request->path, false, request->problems);
}

void engine_add_plugins(engine *engine, const char *path, problem **problems) {
    call(engine, add_plugins, &(plugin_request){path, problems});
}

static void do_nothing(engine *engine, void *argument) {
    (void)engine, (void)argument;
}

void engine_await_frame_end(engine *engine) {
    call(engine, do_nothing, NULL);
}

static void step(engine *engine, void *clock) {
    run_frame(engine, *(weft_clock *)clock);
}

void engine_step(engine *engine, weft_clock clock) {
    call(engine, step, &clock);
}

// A patch that is closing runs the loop to wait for its jobs. That nested run would swallow the uv_stop, so
// there is a flag too.
static void stop(engine *engine, void *argument) {
    (void)argument;
    engine->is_stopping = true;
    uv_stop(event_loop());
}

// ---- The thread --------------------------------------------------------------------------------------------

static void run_thread(void *argument) {
    engine *engine = argument;
    const engine_options *options = &engine->options;
    number_use_c_locale();
    event_loop_open();
    uv_async_init(event_loop(), &engine->call_signal, handle_call);
    engine->call_signal.data = engine;
    if (options->allows_network)
        host_allow_network();
    engine->catalog = host_open(options->plugin_folders, options->search_folders, engine->call_argument);
    engine->timer = (frame_timer){run_frame, engine};
    if (!options->is_stepped)
        frame_timer_start(&engine->timer);
    uv_sem_post(&engine->called);

    while (!engine->is_stopping)
        uv_run(event_loop(), UV_RUN_ONCE);
    uv_timer_stop(&engine->timer.handle);

    messages_receive(engine);
    messages_close_patch(engine);
    snapshot_free(engine->outbox);
    host_close(engine->catalog);
    event_loop_close();
}

engine *engine_start(const engine_options *options, problem **problems) {
    engine *made = NEW(engine);
    made->options = *options;
    made->screens = (screens){PTHREAD_MUTEX_INITIALIZER, .title = "Renderer"};
    made->call_argument = problems;
    uv_mutex_init(&made->mutex);
    uv_sem_init(&made->called, 0);
    uv_thread_create(&made->thread, run_thread, made);
    uv_sem_wait(&made->called);
    return made;
}

void engine_stop(engine *engine) {
    engine_send(engine);
    call(engine, stop, NULL);
    uv_thread_join(&engine->thread);
    uv_sem_destroy(&engine->called);
    uv_mutex_destroy(&engine->mutex);
    free(engine);
}

catalog *engine_catalog(engine *engine) {
    return engine->catalog;
}

screens *engine_screens(engine *engine) {
    return &engine->screens;
}
