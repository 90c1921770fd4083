// What the engine has told the editor of the running nodes, and what the editor asks it next.
//
// The editor's own project never runs. So whatever a node gives is known only from a sample, which comes a
// frame or two after it is first peeked at.
#pragma once

#include "engine/engine.h"
#include "project/project.h"

// The owner of the editor's project starts with this.
typedef struct readings {
    set failing;           // the instances whose status has a failure
    set pictured;          // and those that hold a lent texture
    graph_output **peeked; // in the painting under way
    bool is_peeking;
    uint64_t painting;           // counts them
    uint64_t subscriptions_hash; // of what was last asked for
} readings;

// As much of a pin as is known. The spreads are valid until the next snapshot or edit.
typedef struct pin_values {
    size_t count; // of all its items
    weft_spread head, page;
    size_t page_first;
    const plot_column *plot; // a growing array, or NULL
} pin_values;

// Takes what it needs out of the snapshot.
void readings_take(readings *readings, project *project, snapshot *snapshot);
void readings_forget(readings *readings, instance *instance);
void readings_free(readings *readings);
node_status *status_of(const instance *instance);
// Goes with engine_leave_fullscreen, so that a status that is already on its way does not reopen the window.
void readings_leave_fullscreen(instance *instance);

// What is peeked at between these two is what the engine samples from then on.
void peeking_begin(readings *readings);
void peeking_end(readings *readings, engine *engine);
// Each gives nil for NULL.
pin_values peek(graph_output *output, excerpt wanted);
pin_values peek_input(graph_input *input, excerpt wanted);
// The sizes of the output's first texture, and that texture to paint; or NULL.
const weft_texture *peek_description(graph_output *output);
const weft_texture *peek_picture(graph_output *output);
