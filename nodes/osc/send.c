#include "osc/osc.h"

#include <errno.h>
#include <unistd.h>

enum { INPUT, BIN_SIZE, ADDRESS, PORT, HOST, FORMAT, ENABLED, REPEAT };
enum { FLOAT, INTEGER, DOUBLE };

typedef struct sender {
    composer_state composer;
    int socket;
    bool is_open, on_all_interfaces;
} sender;

static void close_socket(sender *sender) {
    if (sender->is_open)
        close(sender->socket);
    sender->is_open = false;
}

// A socket that sends can also be sent to, so it is bound to loopback unless the target is another machine.
static bool prepare_socket(weft_node *node, bool on_all_interfaces) {
    sender *sender = node->state;
    if (sender->is_open && sender->on_all_interfaces == on_all_interfaces)
        return true;
    close_socket(sender);
    sender->socket = open_socket(0, on_all_interfaces);
    sender->is_open = sender->socket >= 0;
    sender->on_all_interfaces = on_all_interfaces;
    if (!sender->is_open)
        weft->fail(node, WEFT_RUNTIME, "cannot open a socket: %s", strerror(errno));
    return sender->is_open;
}

static bool find_target(weft_node *node, struct sockaddr_in *target) {
    weft_spread hosts = weft->input(node, HOST);
    *target = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(port_number(node, PORT))};
    if (!hosts.count)
        return false;
    const char *host = WEFT_AT(char *, hosts, 0);
    const char *error = read_host(host, weft->ability(WEFT_NETWORK), &target->sin_addr);
    if (error)
        weft->fail(node, WEFT_BAD_VALUE, "Host: \"%s\" %s", host, error);
    return !error && target->sin_port;
}

static bool has_type(weft_spread spread, const char *name) {
    return strcmp(spread.type->name, name) == 0;
}

// Gives 0, as liblo does, if all is well.
static int add_argument(lo_message message, weft_spread input, size_t index, int format) {
    if (has_type(input, WEFT_STRING))
        return lo_message_add_string(message, WEFT_AT(char *, input, index));
    double value = WEFT_AT(double, input, index);
    switch (format) {
    case INTEGER: return lo_message_add_int32(message, to_int(value));
    case DOUBLE: return lo_message_add_double(message, value);
    default: return lo_message_add_float(message, (float)value);
    }
}

// Gives its size, or 0 if it does not fit.
static size_t write_packet(char packet[MAX_PACKET_SIZE], const char *address, const bins *bins, bin bin,
                           weft_spread formats) {
    lo_message message = lo_message_new();
    bool fits = message && bin.count < MAX_PACKET_SIZE / sizeof(float);
    for (size_t i = bin.first; fits && i < bin.first + bin.count; i++)
        fits = add_argument(message, bins->spread, i, WEFT_AT(weft_enum, formats, i).index) == 0;
    size_t size = 0;
    if (fits && lo_message_length(message, address) <= MAX_PACKET_SIZE)
        lo_message_serialise(message, address, packet, &size);
    if (message)
        lo_message_free(message);
    return size;
}

static void send_messages(weft_node *node, const struct sockaddr_in *target) {
    static char packet[MAX_PACKET_SIZE];
    const sender *sender = node->state;
    bins bins = cut_input(node, INPUT, BIN_SIZE);
    weft_spread addresses = weft->input(node, ADDRESS), formats = weft->input(node, FORMAT);
    size_t count = bins.spread.count && formats.count ? joint_count(bins.count, addresses.count) : 0;
    if (count > MAX_MESSAGES_PER_FRAME)
        FAIL_COMPOSITION(node, "%zu messages are too many for one frame; the most is %d", count,
                         MAX_MESSAGES_PER_FRAME);
    for (size_t i = 0; i < count && composing(node); i++) {
        const char *address = WEFT_AT(char *, addresses, i);
        size_t size = write_packet(packet, address, &bins, bin_at(&bins, i), formats);
        if (address[0] != '/')
            FAIL_COMPOSITION(node, "Address: \"%s\" must start with a slash", address);
        else if (!size)
            FAIL_COMPOSITION(node, "Input: a message holds at most %d bytes; a Bin Size makes several",
                             MAX_PACKET_SIZE);
        else if (sendto(sender->socket, packet, size, 0, (const struct sockaddr *)target, sizeof *target) < 0)
            FAIL_COMPOSITION(node, "cannot send: %s", strerror(errno));
    }
}

static void send_if_due(weft_node *node, output_builder *out) {
    (void)out;
    weft_spread input = weft->input(node, INPUT);
    if (!has_type(input, WEFT_VALUE) && !has_type(input, WEFT_STRING))
        FAIL_COMPOSITION(node, "Input: it takes values or strings, not the type %s", input.type->name);
    struct sockaddr_in target;
    if (!find_target(node, &target) || !weft_is_on(first_value(node, ENABLED)) || !composing(node))
        return;
    bool is_due = weft_is_on(first_value(node, REPEAT));
    if (is_due)
        weft->again(node);
    for (size_t pin = 0; pin < REPEAT; pin++)
        is_due |= weft->changed(node, pin);
    if (is_due && prepare_socket(node, !is_loopback(target.sin_addr)))
        send_messages(node, &target);
}

static void update(weft_node *node) {
    compose(node, send_if_due);
}

static void destroy(weft_node *node) {
    close_socket(node->state);
    composer_destroy(node);
}

const weft_node_type send_type = {
    .name = "SendOSC (Network)",
    .help = "Sends values or strings to an OSC address whenever they change.",
    .inputs = WEFT_PINS(
        {"Input", "The values or strings. Nil sends nothing.", WEFT_ANY},
        {"Bin Size", "How many slices go into each message; -1 is all.", .initial = "-1",
         .flags = WEFT_INTEGER},
        {"Address", "Such as /light/1, or one for each message.", WEFT_STRING, "/weft"},
        PORT_PIN("The UDP port to send to."),
        {"Host", "An IPv4 address. Another machine needs weft to be started with --allow-network.", WEFT_STRING,
         "localhost"},
        {"Format", "What each value is sent as.", WEFT_ENUM,
         .entries = WEFT_ENTRIES("Float", "Integer", "Double")},
        {"Enabled", "Off sends nothing. Turning it on sends at once.", .initial = "1", .flags = WEFT_TOGGLE},
        {"Repeat", "Sends in each frame in which it is on, even if nothing has changed.", .flags = WEFT_BANG}),
    .update = update,
    .destroy = destroy,
    .state_size = sizeof(sender),
    .flags = WEFT_SINK,
};
