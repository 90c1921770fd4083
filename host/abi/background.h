// Jobs that nodes run on a worker thread.
#pragma once

#include "abi/services.h"

// See weft_host's `background`. `done` may be NULL.
void background_start(weft_node *node, void *data, void (*work)(void *data),
                      void (*done)(weft_node *node, void *data));
// The node is going, so its jobs end without a call to it.
void background_detach(services *services, const graph_node *node);
// Waits for all jobs.
void background_finish(services *services);
