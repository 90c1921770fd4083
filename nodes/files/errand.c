#include "files/errand.h"

#include <stdlib.h>
#include <uv.h>

enum { MOST_REQUESTS = 1 << 16 };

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

static void destroy_errand(void *object) {
    errand *errand = object;
    for (request *request = errand->requests; request < errand->requests + errand->count; request++) {
        for (size_t i = 0; i < request->result_count; i++)
            weft->release(request->results[i]);
        free(request->results);
        weft->release(request->path);
        weft->release(request->mask);
    }
}

static void run_errand(void *job) {
    errand *errand = job;
    for (size_t i = 0; i < errand->count; i++)
        if (errand->requests[i].path)
            errand->serve(&errand->requests[i]);
}

static void take_answer(weft_node *node, void *job) {
    errand_state *state = node->state;
    weft->release(state->answered);
    state->answered = weft->retain(job);
    state->is_under_way = false;
}

static void start_errand(weft_node *node) {
    const errand_kind *kind = node->data;
    errand_state *state = node->state;
    size_t count = weft->spread_max(node);
    errand *errand =
        count <= MOST_REQUESTS ? weft->object(sizeof *errand + count * sizeof(request), destroy_errand) : NULL;
    if (!errand) {
        weft->fail(node, WEFT_RUNTIME, "%zu paths are too many; the most is %d", count, MOST_REQUESTS);
        return;
    }
    errand->serve = kind->serve;
    errand->count = count;
    for (size_t i = 0; i < count; i++)
        kind->ask(node, i, &errand->requests[i]);
    state->is_under_way = true;
    state->is_outdated = false;
    weft->background(node, errand, run_errand, take_answer);
    weft->release(errand);
}

void errand_update(weft_node *node) {
    errand_state *state = node->state;
    size_t bang = node->input_count - 1;
    for (size_t pin = 0; pin <= bang; pin++)
        state->is_outdated |= weft->changed(node, pin) && (pin < bang || weft_is_on(first_value(node, bang)));
    if (state->is_outdated && !state->is_under_way)
        start_errand(node);
    composer_update(node);
}

const char *error_message(const request *request) {
    return request->cause ? request->cause : uv_strerror(request->error);
}

const request *answer_at(weft_node *node, size_t index) {
    const errand *answered = ((errand_state *)node->state)->answered;
    const request *request = answered && index < answered->count ? &answered->requests[index] : NULL;
    if (request && request->error)
        weft->fail(node, request->error == UV_ENOENT ? WEFT_MISSING_FILE : WEFT_RUNTIME, "%s: %s",
                   request->path, error_message(request));
    return request;
}

void errand_destroy(weft_node *node) {
    weft->release(((errand_state *)node->state)->answered);
    composer_destroy(node);
}
