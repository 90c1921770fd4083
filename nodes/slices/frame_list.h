// The spreads that a node keeps from earlier frames. All but `frame_list_destroy` is called within a
// composition.
#pragma once

#include "common/bins.h"

typedef struct frame {
    weft_spread spread;
    buffer buffer;
} frame;

// A node's state, or the start of it.
typedef struct frame_list {
    composer_state composer;
    buffer frames; // those beyond `count` are empty, but keep their memory
    size_t count;
    size_t slice_count; // in all frames
} frame_list;

static inline frame *frames_of(weft_node *node) {
    return ((frame_list *)node->state)->frames.bytes;
}

// Drops frames at the end, or adds empty ones. False if the node has failed.
bool frame_list_resize(weft_node *node, size_t count);
// Fills a frame with a part of a spread.
void frame_list_set(weft_node *node, size_t index, weft_spread from, bin part);
// Moves a frame to another index, and shifts those in between by one.
void frame_list_move(weft_node *node, size_t from, size_t to);
// Puts the slices of all frames, and how many each has.
void put_frames(output_builder *slices, output_builder *sizes);
void frame_list_destroy(weft_node *node);
