#include "base/loop.h"

#include "base/memory.h"

#include <stdlib.h>

static _Thread_local uv_loop_t *own_loop;

uv_loop_t *event_loop(void) {
    return own_loop ? own_loop : uv_default_loop();
}

void event_loop_open(void) {
    own_loop = NEW(uv_loop_t);
    uv_loop_init(own_loop);
}

static void close_handle(uv_handle_t *handle, void *context) {
    (void)context;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

void event_loop_close(void) {
    uv_walk(own_loop, close_handle, NULL);
    uv_run(own_loop, UV_RUN_DEFAULT);
    uv_loop_close(own_loop);
    free(own_loop);
    own_loop = NULL;
}
