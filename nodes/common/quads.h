// Quads that a shader shapes from records which the node writes itself, such as strokes or letters.
#pragma once

#include "common/space.h"

#include <weft/shader.h>

enum { MAX_QUAD_FIELDS = 8 };

// Starts as zeros.
typedef struct quads {
    weft_effect *effect;
    weft_field fields[MAX_QUAD_FIELDS];
    size_t field_count;
    weft_records *records;
    size_t count; // to draw
    space space;
} quads;

// Drops the old records, and gives room for `count` new ones, to be written and never read. A record is a row
// of float4s: the parameters with the semantic RECORD in this one of weft's own files. NULL if `count` is 0 or
// the node has failed.
void *quads_reset(weft_node *node, quads *quads, const char *file, size_t count);
// In one call, with the first slice of an input of render states.
void quads_draw(weft_node *node, quads *quads, const weft_scene *scene, size_t state_pin);
void quads_free(quads *quads);

// Where a transform takes a point (w is 1) or a direction (w is 0), before any division by w.
static inline void apply_transform(const weft_transform *transform, float x, float y, float z, float w,
                                   float placed[4]) {
    for (size_t k = 0; k < 4; k++)
        placed[k] =
            x * transform->m[0][k] + y * transform->m[1][k] + z * transform->m[2][k] + w * transform->m[3][k];
}
