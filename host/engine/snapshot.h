// What the engine tells the editor. Lists are growing arrays, and the snapshot owns everything in it.
#pragma once

#include "base/problem.h"
#include "graph/spread.h"

#include <cJSON.h>
#include <weft/gfx.h>

enum { PLOT_COLUMNS = 300 };
// For a subscription whose sample is to be sent whatever its version.
#define NO_VERSION UINT64_MAX

// How much of an output is wanted. Counts are of items.
typedef struct excerpt {
    size_t head;                   // from its start
    size_t page_first, page_count; // a further range, for a table
    bool has_plot, has_picture;
} excerpt;

// A standing request for samples of an output.
typedef struct subscription {
    char *id;
    size_t output;
    excerpt excerpt;
    uint64_t version; // of the sample that the editor has
} subscription;

// The lowest and highest of some neighbouring values. If none is finite, `low` is above `high`.
typedef struct plot_column {
    double low, high;
} plot_column;

// Part of an output's slices. Strings are complete. A texture or a mesh is a placeholder that has only its
// sizes, and any other object is an empty placeholder.
typedef struct sample {
    subscription subscription; // that it answers, with its own version
    size_t count;
    spread head, page;
    plot_column *plot;
    const weft_texture *picture; // the first texture, from texture_lend
} sample;

// A node's status is all zeros until one is sent.
typedef struct node_status {
    char *id;
    problem *failure; // a list of one, or NULL
    bool is_asleep, is_woken, wants_fullscreen;
    uint8_t *rough_counts; // of its outputs, or NULL if all are 0; see graph_output
} node_status;

typedef struct node_time {
    char *id;
    float cpu_ms, gpu_ms; // in a frame, on average
} node_time;

// A value that a node wants kept in the patch.
typedef struct kept_input {
    char *id, *pin;
    cJSON *value;
} kept_input;

typedef struct snapshot {
    node_status *statuses;
    sample *samples;
    kept_input *kept;
    problem *notices; // problems that belong to no node
    // Twice a second; else 0 and NULL.
    double frame_rate;
    node_time *times;
} snapshot;

// Up to PLOT_COLUMNS columns for a spread of values, each of which covers an equal range of slices and is
// estimated from some of them.
plot_column *plot_of(weft_spread values);
void sample_free(sample *sample);
void node_status_free(node_status *status);
void subscriptions_free(subscription *subscriptions);
// Does nothing for NULL.
void snapshot_free(snapshot *snapshot);
