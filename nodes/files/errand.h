// Looking at the disk in the background, once for each slice of a node's inputs. Until the answer is there, the
// node goes on giving the one before.
#pragma once

#include "files/files.h"

typedef struct request {
    const char *path, *mask; // objects; no path: nothing to do
    bool is_deep, shows_hidden;
    void **results; // objects
    size_t result_count, capacity;
    int error;         // libuv's
    const char *cause; // says more than the error does; may be NULL
} request;

typedef struct errand {
    void (*serve)(request *request);
    size_t count;
    request requests[];
} errand;

// A type's `data`. Its last input is a bang that has it look again.
typedef struct errand_kind {
    composer composer;
    void (*ask)(weft_node *node, size_t slice, request *request);
    void (*serve)(request *request); // on another thread
} errand_kind;

typedef struct errand_state {
    composer_state composer;
    const errand *answered;
    bool is_under_way, is_outdated;
} errand_state;

#define ERRAND(answer, ask, serve) \
    .data = &(const errand_kind){{answer}, ask, serve}, .update = errand_update, .destroy = errand_destroy, \
    .state_size = sizeof(errand_state)

void errand_update(weft_node *node);
void errand_destroy(weft_node *node);
// For `serve`. Takes over the reference; NULL stands for an object that could not be made.
void add_result(request *request, const void *object);
const char *error_message(const request *request);
// For the composition: a request of the latest answer, or NULL after the last. Tells of its error.
const request *answer_at(weft_node *node, size_t index);
