#include "abi/background.h"

#include "base/array.h"
#include "base/guard.h"
#include "base/loop.h"
#include "base/number.h"
#include "base/object.h"

typedef struct background_job {
    uv_work_t request;
    services *services;
    graph_node *node; // NULL once it is gone
    void *data;
    void (*work)(void *data);
    void (*done)(weft_node *node, void *data);
    node_type *type; // keeps the code loaded
    char *crash;
} background_job;

static void do_work(uv_work_t *request) {
    background_job *job = request->data;
    number_use_c_locale();
    if (!guard_call(job->work, job->data))
        job->crash = guard_describe_crash();
}

static void call_done(void *argument) {
    const background_job *job = argument;
    job->done(&job->node->public, job->data);
}

static void finish_job(background_job *job) {
    if (job->node && job->crash)
        graph_switch_off(job->node, job->crash);
    else if (job->node && job->done && !job->node->crashed)
        graph_call(job->node, call_done, job);
    object_release(job->data);
    object_release(job->type);
    free(job->crash);
    free(job);
}

static void after_work(uv_work_t *request, int status) {
    (void)status; // only one whose node has gone is cancelled
    background_job *job = request->data;
    ARRAY_REMOVE(job->services->jobs, job);
    if (job->node)
        graph_touch(job->node);
    finish_job(job);
}

void background_start(weft_node *node, void *data, void (*work)(void *data),
                      void (*done)(weft_node *node, void *data)) {
    services *services = services_of(node);
    background_job *started = NEW(background_job);
    *started = (background_job){{.data = started},
                                services,
                                (graph_node *)node,
                                object_retain(data),
                                work,
                                done,
                                object_retain(instance_of(node)->type)};
    if (services->is_live) {
        arrput(services->jobs, started);
        uv_queue_work(event_loop(), &started->request, do_work, after_work);
    } else {
        do_work(&started->request);
        finish_job(started);
    }
}

void background_detach(services *services, const graph_node *node) {
    EACH (job, services->jobs) {
        if ((*job)->node == node) {
            (*job)->node = NULL;
            uv_cancel((uv_req_t *)&(*job)->request);
        }
    }
}

void background_finish(services *services) {
    while (arrlenu(services->jobs))
        uv_run(event_loop(), UV_RUN_ONCE);
    arrfree(services->jobs);
}
