#include "osc/port.h"

enum { PORT, ADDRESS, DEFAULT, LISTEN_TO };
enum { VALUES, BIN_SIZES, STRINGS, ON_RECEIVE, LAST_ADDRESS };

// For one slice of Address.
typedef struct mailbox {
    const message *latest;
    bool is_new;
} mailbox;

typedef struct receiver {
    composer_state composer;
    listener listener;
    buffer mailboxes;
    size_t mailbox_count;
    const message *latest; // to any address
} receiver;

static void replace_message(const message **held, const message *message) {
    weft->retain(message);
    weft->release(*held);
    *held = message;
}

// Only the patch's address is a pattern: matching a sender's could be made to take very long.
static bool matches_address(const message *message, const char *pattern) {
    return strcmp(message->address, pattern) == 0 || lo_pattern_match(message->address, pattern);
}

// Gives each address a mailbox, and drops the messages that no longer match their mailbox's address.
static void update_mailboxes(weft_node *node, weft_spread addresses) {
    receiver *receiver = node->state;
    mailbox *boxes = receiver->mailboxes.bytes;
    for (size_t i = 0; i < receiver->mailbox_count; i++)
        if (boxes[i].latest &&
            (i >= addresses.count || !matches_address(boxes[i].latest, WEFT_AT(char *, addresses, i))))
            replace_message(&boxes[i].latest, NULL);
    if (addresses.count <= receiver->mailbox_count ||
        buffer_reserve_zeroed(node, &receiver->mailboxes, addresses.count * sizeof *boxes))
        receiver->mailbox_count = addresses.count;
}

// Puts this frame's messages into the mailboxes that they match. Returns whether any output changes.
static bool dispatch_messages(weft_node *node, weft_spread addresses) {
    receiver *receiver = node->state;
    mailbox *boxes = receiver->mailboxes.bytes;
    bool changes = false;
    for (size_t i = 0; i < receiver->mailbox_count; i++) {
        changes |= boxes[i].is_new;
        boxes[i].is_new = false;
    }
    size_t count;
    const message *const *messages = read_port(node, &receiver->listener, &count);
    for (size_t next = 0; next < count; next++) {
        const message *message = messages[next];
        if (!message->is_local && !receiver->listener.accepts_remote)
            continue;
        changes = true;
        replace_message(&receiver->latest, message);
        for (size_t i = 0; i < receiver->mailbox_count; i++) {
            if (matches_address(message, WEFT_AT(char *, addresses, i))) {
                replace_message(&boxes[i].latest, message);
                boxes[i].is_new = true;
            }
        }
    }
    return changes;
}

static void put_arguments(output_builder *out, lo_message content) {
    const char *types = lo_message_get_types(content);
    lo_arg **arguments = lo_message_get_argv(content);
    for (size_t i = 0; arguments && types[i]; i++) {
        lo_type type = (lo_type)types[i];
        if (type == LO_TRUE || type == LO_FALSE)
            put_value(&out[VALUES], type == LO_TRUE);
        else if (lo_is_numerical_type(type))
            put_value(&out[VALUES], (double)lo_hires_val(type, arguments[i]));
        else if (lo_is_string_type(type))
            put_valid_utf8(&out[STRINGS], (const char *)arguments[i]);
    }
}

static void put_messages(weft_node *node, output_builder *out) {
    const receiver *receiver = node->state;
    const mailbox *boxes = receiver->mailboxes.bytes;
    for (size_t i = 0; i < receiver->mailbox_count; i++) {
        size_t before = out[VALUES].count;
        if (boxes[i].latest)
            put_arguments(out, boxes[i].latest->content);
        else
            put_spread(&out[VALUES], weft->input(node, DEFAULT));
        put_value(&out[BIN_SIZES], (double)(out[VALUES].count - before));
        put_value(&out[ON_RECEIVE], boxes[i].is_new);
    }
    put_valid_utf8(&out[LAST_ADDRESS], receiver->latest ? receiver->latest->address : "");
}

static void receive(weft_node *node) {
    receiver *receiver = node->state;
    bool wants_network = first_entry(node, LISTEN_TO), allows_network = weft->ability(WEFT_NETWORK);
    if (wants_network && !allows_network)
        weft->fail(
            node, WEFT_RUNTIME,
            "Listen To: only this machine is heard; to hear the network, start weft with --allow-network");
    listen_at(&receiver->listener, port_number(node, PORT), wants_network && allows_network);
    weft_spread addresses = weft->input(node, ADDRESS);
    if (weft->changed(node, ADDRESS))
        update_mailboxes(node, addresses);
    if (dispatch_messages(node, addresses) || weft->changed(node, ADDRESS) || weft->changed(node, DEFAULT))
        compose(node, put_messages);
    if (receiver->listener.port)
        weft->again(node);
}

static void destroy(weft_node *node) {
    receiver *receiver = node->state;
    listen_at(&receiver->listener, 0, false);
    update_mailboxes(node, (weft_spread){0});
    replace_message(&receiver->latest, NULL);
    buffer_free(&receiver->mailboxes);
    composer_destroy(node);
}

const weft_node_type receive_type = {
    .name = "ReceiveOSC (Network)",
    .help = "Gives the values that came last to an OSC address. Any number of these nodes can share a port.",
    .inputs = WEFT_PINS(
        PORT_PIN("The UDP port to listen on."),
        {"Address", "Such as /fader/1, or several. * and ? stand for any characters.", WEFT_STRING, "/weft"},
        {"Default", "What each address gives until its first message."},
        {"Listen To", "Whose messages count. Network needs weft to be started with --allow-network.", WEFT_ENUM,
         .entries = WEFT_ENTRIES("This Machine", "Network")}),
    .outputs =
        WEFT_PINS({"Output", "The numbers in the latest message to each address."},
                  {"Output Bin Size", "How many numbers each address has.", .flags = WEFT_INTEGER},
                  {"Strings", "The strings in those messages.", WEFT_STRING},
                  {"On Receive", "For each address, a bang when a message comes.", .flags = WEFT_BANG},
                  {"Last Address", "Of any message to the port. Shows what a controller sends.", WEFT_STRING}),
    .update = receive,
    .destroy = destroy,
    .state_size = sizeof(receiver),
    .flags = WEFT_SINK,
};
