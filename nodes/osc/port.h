// A UDP port that any number of nodes listen on together.
#pragma once

#include "osc/osc.h"

// Reference-counted.
typedef struct message {
    lo_message content;
    bool is_local;
    char address[];
} message;

typedef struct port port;

// One node's subscription to a port. Starts as zeros.
typedef struct listener {
    port *port;
    bool accepts_remote;
} listener;

// Moves the listener to this port; 0 stops it listening.
void listen_at(listener *listener, uint16_t number, bool accepts_remote);
// What has come to its port for this frame, oldest first. The node fails while the port cannot be opened.
const message *const *read_port(weft_node *node, const listener *listener, size_t *count);
