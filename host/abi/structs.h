// Copies of the structs that a node hands to the host, in the host's own layout. Nothing else in the host reads
// a plugin's, which may be shorter or longer.
#pragma once

#include "fx/link.h"
#include "loader/library.h"
#include "project/instance.h"

#include <weft/shader.h>

static inline const layouts *layouts_of(const weft_node *node) {
    return library_layouts(instance_of(node)->type->owner);
}

// Fills `*copy` from the node's struct. `kind` is a member of `layouts`.
#define COPY_STRUCT(node, kind, copy, given) \
    copy_sized(copy, sizeof *(copy), given, layouts_of(node)->kind.used)

// A weft_draw with what it points to.
typedef struct draw_copy {
    weft_draw draw;
    weft_sampler sampler;
    weft_field fields[LINK_MAX_FIELDS];
} draw_copy;

// The result lies in `copy`. Fields beyond LINK_MAX_FIELDS are counted, but not copied.
const weft_draw *copy_draw(const weft_node *node, draw_copy *copy, const weft_draw *given);
