// What the files of this part share.
#pragma once

#include "project/project.h"

enum { MAX_NESTED_PATCHES = 64 };

// A link of a document, with the pins that it names. At a subpatch it ends at the box that is the pin.
typedef struct connection {
    instance *holder;       // the node whose link it is
    const char *key, *text; // the name of its input, and what the link says
    instance *from, *to;
    size_t output, input;
    bool is_broken; // it names no output; `from` is then a node without a type, or NULL
    TAILQ_ENTRY(connection) among_held, among_incoming, among_outgoing;
} connection;

#define EACH_INCOMING(link, instance) \
    for (connection * (link) = TAILQ_FIRST(&(instance)->connections.incoming); link; \
         (link) = TAILQ_NEXT(link, among_incoming))
#define EACH_OUTGOING(link, instance) \
    for (connection * (link) = TAILQ_FIRST(&(instance)->connections.outgoing); link; \
         (link) = TAILQ_NEXT(link, among_outgoing))

// sync.c
// A patch_listener for a document.
void sync_note_edit(void *context, patch_place place, const cJSON *before, const cJSON *after);
// Has the sync do a step for the node.
void sync_request(instance *instance, sync_step step);
// Takes a node out of the project, with all that is inside it. It is freed at the end of the sync.
void sync_remove(instance *instance);

// instance.c
// Also enters it in the project.
instance *instance_new(document *document, instance *parent, patch_node node);
void instance_free(instance *instance);
// Looks its type up anew.
void instance_retype(instance *instance);
// Makes it a node that cannot run, for this cause.
void instance_refuse(instance *instance, const char *cause);
// Makes the graph's node, unless there is one with these repeats and this generic type. Gives whether it did.
bool instance_build(instance *instance, size_t repeats, const weft_pin_type *generic);
void instance_unbuild(instance *instance);
// NULL if no plugin has the type that the pin names.
const weft_pin_type *instance_pin_type(const instance *instance, const weft_pin *pin,
                                       const weft_pin_type *generic);

// inputs.c
// Sets the edited inputs, or all, to the document's values. Those that are as they were do not count as
// changed.
void inputs_refill(instance *instance);
// Adds "id.pin: there is no such input" and a hint.
void inputs_report_missing(const instance *instance, const char *name, problem **problems);
// The document's value for a fixed input; for a box that is a pin, the one that is set from outside, if any.
const cJSON *inputs_value(const instance *instance, size_t input);

// subpatches.c
// The node no longer holds the nodes of this document.
void subpatch_empty(instance *instance, document *inner);
// Gives the subpatches their nodes, if there is room for them.
void subpatches_fill(instance **subpatches);
void subpatch_join_ports(instance *subpatch);

// connections.c
// Makes the node's connections anew from its links.
void connections_resolve(instance *holder);
// Drops the connections that the node holds or takes part in, and has their holders resolve them again.
void connections_detach(instance *instance);
// Links the graph node's inputs as its incoming connections say.
void connections_link(instance *instance);
// For the graph's `refuse`.
void connections_refuse_cycle(graph_input *input, graph_node *const *cycle, size_t length);

// channels.c
// Enters the node under the name that it sends or receives by now, if any.
void channels_follow(instance *instance);
// The node that sends on this one's channel, or NULL.
instance *channels_sender(const instance *member);
void channels_free(project *project);

// shape.c
// Builds the node, and all that share their generic type with it, with the pins that their links call for.
void shape_update(instance *start);

// bypass.c
// For a node that has no type: the output whose texture it passes on, or NULL.
graph_output *bypass_source(const instance *instance);
// For an input whose link is broken: makes a texture clear and a mesh nil. Other types keep their own value.
void bypass_blank(graph_input *input);
