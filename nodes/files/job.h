// Reads the disk in a background job, which has one request for each slice of the node's inputs. Until a job
// has finished, the node outputs the results of the one before.
#pragma once

#include "files/files.h"

typedef struct request {
    const char *path, *mask; // reference-counted; a request without a path is skipped
    bool is_recursive, shows_hidden;
    void **results; // reference-counted
    size_t result_count, capacity;
    int error;         // libuv's
    const char *cause; // says more than the error does; may be NULL
} request;

typedef struct job {
    void (*perform)(request *request);
    size_t count;
    request requests[];
} job;

// A type's `data`. The type's last input must be a bang, which starts a new job.
typedef struct job_kind {
    composer composer;
    void (*prepare)(weft_node *node, size_t slice, request *request);
    void (*perform)(request *request); // on another thread
} job_kind;

typedef struct job_state {
    composer_state composer;
    const job *finished;
    bool is_running, is_outdated;
} job_state;

#define JOB(put_results, prepare, perform) \
    .data = &(const job_kind){{put_results}, prepare, perform}, .update = job_update, .destroy = job_destroy, \
    .state_size = sizeof(job_state)

void job_update(weft_node *node);
void job_destroy(weft_node *node);
// For `perform`. Takes over the reference; NULL stands for an object that could not be made.
void add_result(request *request, const void *object);
const char *error_message(const request *request);
// For the composition: a request of the last job that finished, or NULL past the end. If the request failed,
// this fails the node with its error.
const request *finished_request(weft_node *node, size_t index);
