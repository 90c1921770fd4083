#include "base/array.h"
#include "cli/commands.h"
#include "cli/plugin_check.h"
#include "patch/json.h"

static void run_all_nodes(session *session) {
    runtime *runtime = session->runtime;
    graph_node **nodes = NULL;
    for (size_t i = 0; i < shlenu(runtime->project->instances); i++)
        if (runtime->project->instances[i].value->node)
            arrput(nodes, runtime->project->instances[i].value->node);
    EACH (node, nodes)
        graph_watch(*node, WATCHER_USER, true);
    for (uint64_t frame = 0; frame < session_end_frame(session); frame++) {
        runtime_begin_frame(runtime, session_clock(session, frame));
        EACH (node, nodes) {
            if ((*node)->public.output_count)
                graph_pull((*node)->outputs);
            if (frame == 0)
                graph_verify(*node);
        }
        runtime_end_frame(runtime);
    }
    arrfree(nodes);
}

static void print_json(session *session) {
    builder out = {0};
    builder_add(&out, "{\"problems\": [");
    EACH (problem, session->problems) {
        builder_format(&out, "%s\n  {\"kind\": \"%s\", \"node\": ", problem == session->problems ? "" : ",",
                       problem_kind_name(problem->kind));
        if (problem->node)
            json_print_string(&out, problem->node);
        else
            builder_add(&out, "null");
        builder_add(&out, ", \"message\": ");
        json_print_string(&out, problem->message);
        builder_add(&out, "}");
    }
    builder_add(&out, session->problems ? "\n]}" : "]}");
    session_print(session, &out);
}

int command_check(const options *options) {
    session session = {0};
    session_start(&session, options);
    if (text_ends_with(options->arguments[0], ".so"))
        check_plugin(&session, options->arguments[0]);
    else if (session_load(&session, options->arguments[0]) && !options->no_run)
        run_all_nodes(&session);
    if (options->json) {
        print_json(&session);
    } else if (!session_report(&session)) {
        builder out = {0};
        builder_format(&out, "%s: no problems", options->arguments[0]);
        session_print(&session, &out);
    }
    return session_end(&session);
}
