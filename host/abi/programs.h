// The programs that have been linked from effects' stages, at once or in the background.
#pragma once

#include "fx/link.h"

// Zero it before filling it in, as keys are compared by their bytes.
typedef struct program_key {
    link_key link;
    // See gfx/warm_up.h; 0 offline. Each has a program of its own, so that the worker never draws with one that
    // frames are using.
    uint64_t variant;
} program_key;

typedef struct linked_program {
    unsigned name; // 0 if the driver refused it
    char *error;
    unsigned targets;
    bool covers_target;
    const char *attributes[WEFT_MAX_ATTRIBUTES + 1];
    tile_program *tiled; // for each style that has been wanted
} linked_program;

// NULL if it has not been linked. A program is valid until the next is linked, or the frame ends.
linked_program *programs_find(const program_key *key);
linked_program *programs_link(const program_key *key);
// Has it linked in the background, for that call in that pass. While another is being linked nothing happens,
// so ask in each frame. That way no frame has more than one new program to take in.
void programs_request(weft_node *node, const program_key *key, const draw_call *call, const weft_pass *pass);
// The same stages for tiles, or NULL if they do not work there. In a live run also NULL until they are linked.
const tile_program *programs_tiled(weft_node *node, const program_key *key, const tile_style *style);
// Drops the programs of shaders that nothing else holds any more.
void programs_trim(void);
void programs_close(void);
