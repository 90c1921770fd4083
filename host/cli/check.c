#include "base/array.h"
#include "cli/commands.h"
#include "cli/trial.h"
#include "patch/json.h"

static void run_all_nodes(job *job) {
    runtime *runtime = job->runtime;
    graph_node **nodes = NULL;
    for (size_t i = 0; i < shlenu(runtime->project->instances); i++)
        if (runtime->project->instances[i].value->node)
            arrput(nodes, runtime->project->instances[i].value->node);
    EACH (node, nodes)
        graph_watch(*node, WATCHER_USER, true);
    for (uint64_t frame = 0; frame < job_end_frame(job); frame++) {
        runtime_begin_frame(runtime, job_clock(job, frame));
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

static void print_json(job *job) {
    builder out = {0};
    builder_add(&out, "{\"problems\": [");
    EACH (problem, job->problems) {
        builder_format(&out, "%s\n  {\"kind\": \"%s\", \"node\": ", problem == job->problems ? "" : ",",
                       problem_kind_name(problem->kind));
        if (problem->node)
            json_print_string(&out, problem->node);
        else
            builder_add(&out, "null");
        builder_add(&out, ", \"message\": ");
        json_print_string(&out, problem->message);
        builder_add(&out, "}");
    }
    builder_add(&out, job->problems ? "\n]}" : "]}");
    job_print(job, &out);
}

int command_check(const options *options) {
    job job = {0};
    job_start(&job, options);
    if (text_ends_with(options->arguments[0], ".so"))
        trial_library(&job, options->arguments[0]);
    else if (job_load(&job, options->arguments[0]) && !options->no_run)
        run_all_nodes(&job);
    if (options->json) {
        print_json(&job);
    } else if (!job_tell(&job)) {
        builder out = {0};
        builder_format(&out, "%s: no problems", options->arguments[0]);
        job_print(&job, &out);
    }
    return job_end(&job);
}
