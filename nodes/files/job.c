#include "files/job.h"

#include <stdlib.h>
#include <uv.h>

enum { MAX_REQUESTS = 1 << 16 };

void add_result(request *request, const void *object) {
    if (request->result_count == request->capacity) {
        void **results = realloc(request->results, (2 * request->capacity + 1) * sizeof *results);
        if (results) {
            request->results = results;
            request->capacity = 2 * request->capacity + 1;
        }
    }
    if (object && request->result_count < request->capacity) {
        request->results[request->result_count++] = (void *)object;
    } else {
        weft->release(object);
        request->error = UV_ENOMEM;
    }
}

static void free_job(void *object) {
    job *job = object;
    for (request *request = job->requests; request < job->requests + job->count; request++) {
        for (size_t i = 0; i < request->result_count; i++)
            weft->release(request->results[i]);
        free(request->results);
        weft->release(request->path);
        weft->release(request->mask);
    }
}

static void run_job(void *object) {
    job *job = object;
    for (size_t i = 0; i < job->count; i++)
        if (job->requests[i].path)
            job->perform(&job->requests[i]);
}

static void finish_job(weft_node *node, void *finished_job) {
    job_state *state = node->state;
    weft->release(state->finished);
    state->finished = weft->retain(finished_job);
    state->is_running = false;
}

static void start_job(weft_node *node) {
    const job_kind *kind = node->data;
    job_state *state = node->state;
    size_t count = weft->spread_max(node);
    job *job = count <= MAX_REQUESTS ? weft->object(sizeof *job + count * sizeof(request), free_job) : NULL;
    if (!job) {
        weft->fail(node, WEFT_RUNTIME, "%zu paths are too many; the most is %d", count, MAX_REQUESTS);
        return;
    }
    job->perform = kind->perform;
    job->count = count;
    for (size_t i = 0; i < count; i++)
        kind->prepare(node, i, &job->requests[i]);
    state->is_running = true;
    state->is_outdated = false;
    weft->background(node, job, run_job, finish_job);
    weft->release(job);
}

void job_update(weft_node *node) {
    job_state *state = node->state;
    size_t bang = node->input_count - 1;
    for (size_t pin = 0; pin <= bang; pin++)
        state->is_outdated |= weft->changed(node, pin) && (pin < bang || weft_is_on(first_value(node, bang)));
    if (state->is_outdated && !state->is_running)
        start_job(node);
    composer_update(node);
}

const char *error_message(const request *request) {
    return request->cause ? request->cause : uv_strerror(request->error);
}

const request *finished_request(weft_node *node, size_t index) {
    const job *finished = ((job_state *)node->state)->finished;
    const request *request = finished && index < finished->count ? &finished->requests[index] : NULL;
    if (request && request->error)
        weft->fail(node, request->error == UV_ENOENT ? WEFT_MISSING_FILE : WEFT_RUNTIME, "%s: %s",
                   request->path, error_message(request));
    return request;
}

void job_destroy(weft_node *node) {
    weft->release(((job_state *)node->state)->finished);
    composer_destroy(node);
}
