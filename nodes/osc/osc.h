// Open Sound Control over UDP. liblo reads and writes the messages, but the sockets are opened here, as its own
// would listen on every interface.
#pragma once

#include "common/bins.h"
#include "common/text.h"
#include "osc/reach.h"

#include <lo/lo.h>

enum { MAX_PACKET_SIZE = 65507, MAX_MESSAGES_PER_FRAME = 1 << 14 };

#define PORT_PIN(help) \
    { "Port", help " 0 is off.", .flags = WEFT_WHOLE | WEFT_INTEGER, .maximum = UINT16_MAX }

// What a PORT_PIN asks for. If that is no port, the node fails and this is 0.
uint16_t port_number(weft_node *node, size_t pin);
// A socket that never blocks, on loopback or on all interfaces, or -1 with `errno` set. Port 0 is any free one.
int open_socket(uint16_t port, bool on_all_interfaces);

extern const weft_node_type receive_type, send_type;
