// One node of a document, in one use of that document.
#pragma once

#include "base/set.h"
#include "graph/graph.h"
#include "project/document.h"

#include <sys/queue.h>

// The inputs that every WEFT_BOX, WEFT_SENDS and WEFT_RECEIVES node starts with.
enum { BOX_CONTENT, BOX_NAME };

// What a sync does to a node, in order.
typedef enum sync_step {
    RETYPE,     // looks its type up, or finds that it has gone
    JOIN_PORTS, // finds the boxes that are a subpatch's pins
    RESOLVE,    // finds the pins that its links name
    RESHAPE,    // settles its number of pins and its generic type, and builds the graph's node
    REFILL,     // reads its values
    RELINK,     // links its inputs in the graph
    ANNOUNCE,   // tells the project's owner
    SYNC_STEPS
} sync_step;

// Its place among subpatches.
typedef struct nesting {
    set children;     // of a subpatch
    instance **ports; // and its boxes that are its inputs, and then its outputs
    size_t use;       // and its index among the users of its document
    const char *port; // of a box that is an input of a subpatch: the pin's name
} nesting;

// Its links; see internal.h.
typedef struct connections {
    TAILQ_HEAD(, connection) held, incoming, outgoing;
    bool has_broken_link;
    char *channel; // the name under which it sends or receives, or NULL
} connections;

// What the next sync has to do for it, and what that carries from its old graph node to its new one.
typedef struct sync_state {
    uint8_t steps; // a bit for each sync_step
    bool is_gone, refills_all;
    char **edited_pins;
    uint64_t reshaped_in; // a shape_version
    uint32_t watchers;
    graph_state carried_state;
} sync_state;

struct instance {
    project *project;
    document *document;
    instance *parent;  // the node that it is inside of; NULL in the main patch
    char *id;          // the ids of those that it is inside of and its own, joined by dots
    const char *name;  // the last of them
    uint64_t serial;   // in the order of their making
    const cJSON *json; // NULL from its removal until the next sync

    node_type *type;  // NULL if its name is unknown
    graph_node *node; // NULL if it cannot run, and for a subpatch, which costs nothing beyond its nodes
    document *inner;  // of a subpatch
    size_t repeats;
    const weft_pin_type *generic; // of its WEFT_ANY pins
    bool generic_is_linked;       // a link has settled that type, and not just a value
    problem *own_problems, *link_problems;

    nesting nesting;
    connections connections;
    sync_state sync;
    void *owner; // for the project's owner
};

static inline instance *instance_of(const weft_node *node) {
    return ((const graph_node *)node)->owner;
}

// Whether it has a type with pins.
static inline bool instance_is_typed(const instance *instance) {
    return instance->type && !instance->type->error;
}

const char *instance_type_name(const instance *instance);
// A node in the same patch, or with `parent` in that subpatch, as of the last sync.
instance *instance_within(project *project, const instance *parent, const char *name);
// A pin by its index among those of the type; for a subpatch that of its box. NULL if that does not run.
graph_input *instance_input(const instance *instance, size_t index);
graph_output *instance_output(const instance *instance, size_t index);
// The output that holds a node's picture, or the one that a node without a type passes on; or NULL.
graph_output *instance_picture(const instance *instance);
// Adds the node's failure in the last run.
void instance_list_failure(const instance *instance, problem **problems);
// Has the next sync set all inputs to the document's values again.
void instance_ask_refill(instance *instance);
