#include "osc/port.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

struct port {
    port *next;
    uint16_t number;
    size_t listeners, network_listeners;
    int socket, error;
    bool on_all_interfaces;
    uint64_t frames_read; // the latest frame, plus 1
    size_t message_count;
    const message *messages[MAX_MESSAGES_PER_FRAME];
};

static port *ports;

static void forget_messages(port *port) {
    while (port->message_count)
        weft->release(port->messages[--port->message_count]);
}

static void close_socket(port *port) {
    if (port->socket >= 0)
        close(port->socket);
    port->socket = -1;
}

// Where the list has that port, or else its end.
static port **find_port(uint16_t number) {
    port **link = &ports;
    while (*link && (*link)->number != number)
        link = &(*link)->next;
    return link;
}

static port *join(uint16_t number, bool accepts_remote) {
    port **link = find_port(number);
    if (!*link && (*link = calloc(1, sizeof **link))) {
        (*link)->number = number;
        (*link)->socket = -1;
    }
    if (*link) {
        (*link)->listeners++;
        (*link)->network_listeners += accepts_remote;
    }
    return *link;
}

static void leave(port *port, bool accepted_remote) {
    port->network_listeners -= accepted_remote;
    if (--port->listeners)
        return;
    *find_port(port->number) = port->next;
    forget_messages(port);
    close_socket(port);
    free(port);
}

// It joins before it leaves, so that a port which stays the same stays open.
void listen_at(listener *listener, uint16_t number, bool accepts_remote) {
    struct listener before = *listener;
    *listener = (struct listener){number ? join(number, accepts_remote) : NULL, accepts_remote};
    if (before.port)
        leave(before.port, before.accepts_remote);
}

static void destroy_message(void *object) {
    lo_message_free(((message *)object)->content);
}

static void add_message(port *port, char *bytes, size_t size, bool is_local) {
    bool is_wanted = size && bytes[0] == '/' && port->message_count < MAX_MESSAGES_PER_FRAME;
    lo_message content = is_wanted ? lo_message_deserialise(bytes, size, NULL) : NULL;
    if (!content)
        return;
    size_t address_size = strlen(bytes) + 1;
    message *added = weft->object(sizeof *added + address_size, destroy_message);
    if (!added) {
        lo_message_free(content);
        return;
    }
    added->content = content;
    added->is_local = is_local;
    memcpy(added->address, bytes, address_size);
    port->messages[port->message_count++] = added;
}

// A bundle is "#bundle", a time tag, and packets that each follow their size. The time tag is ignored, as is
// whatever is malformed.
static void add_packet(port *port, char *bytes, size_t size, bool is_local) {
    enum { BUNDLE_HEADER_SIZE = 16 };
    if (size < BUNDLE_HEADER_SIZE || memcmp(bytes, "#bundle", sizeof "#bundle") != 0) {
        add_message(port, bytes, size, is_local);
        return;
    }
    uint32_t length;
    for (size_t at = BUNDLE_HEADER_SIZE; size - at >= sizeof length; at += length) {
        memcpy(&length, bytes + at, sizeof length);
        length = ntohl(length);
        at += sizeof length;
        if (length > size - at)
            return;
        add_packet(port, bytes + at, length, is_local);
    }
}

static void receive_packets(port *port) {
    static char packet[MAX_PACKET_SIZE];
    for (size_t i = 0; i < MAX_MESSAGES_PER_FRAME && port->message_count < MAX_MESSAGES_PER_FRAME; i++) {
        struct sockaddr_in from;
        ssize_t size = recvfrom(port->socket, packet, sizeof packet, 0, (struct sockaddr *)&from,
                                &(socklen_t){sizeof from});
        if (size < 0)
            return;
        add_packet(port, packet, (size_t)size, is_loopback(from.sin_addr));
    }
}

static void start_frame(port *port) {
    forget_messages(port);
    if (port->socket < 0 || port->on_all_interfaces != (port->network_listeners > 0)) {
        close_socket(port);
        port->on_all_interfaces = port->network_listeners > 0;
        port->socket = open_socket(port->number, port->on_all_interfaces);
        port->error = port->socket < 0 ? errno : 0;
    }
    if (port->socket >= 0)
        receive_packets(port);
}

const message *const *read_port(weft_node *node, const listener *listener, size_t *count) {
    port *port = listener->port;
    *count = 0;
    if (!port)
        return NULL;
    if (port->frames_read != node->clock->frame + 1)
        start_frame(port);
    port->frames_read = node->clock->frame + 1;
    if (port->error)
        weft->fail(node, WEFT_RUNTIME, "Port: cannot listen on %u: %s", port->number,
                   port->error == EADDRINUSE ? "another program has it" : strerror(port->error));
    *count = port->message_count;
    return port->messages;
}
