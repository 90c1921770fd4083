// From the documents' links to connections, and from those to the graph's links.
#include "project/internal.h"

#include "base/array.h"
#include "base/text.h"

__attribute__((format(printf, 3, 4))) static void refuse(const connection *link, problem_kind kind,
                                                         const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *cause = text_format_list(format, arguments);
    va_end(arguments);
    problems_add(&link->holder->link_problems, kind, link->holder->id, "%s.%s: %s", link->holder->id, link->key,
                 cause);
    free(cause);
    sync_request(link->holder, ANNOUNCE);
}

// ---- Connections -------------------------------------------------------------------------------------------

// For a connection that has come or is going.
static void note_ends(const connection *link) {
    sync_request(link->to, RESHAPE);
    sync_request(link->to, RELINK);
    if (link->from)
        sync_request(link->from, RESHAPE);
}

static void add_connection(const connection *found) {
    connection *link = NEW(connection);
    *link = *found;
    TAILQ_INSERT_TAIL(&link->holder->connections.held, link, among_held);
    TAILQ_INSERT_TAIL(&link->to->connections.incoming, link, among_incoming);
    if (link->from)
        TAILQ_INSERT_TAIL(&link->from->connections.outgoing, link, among_outgoing);
    note_ends(link);
}

static void drop_connections(instance *holder) {
    for (connection *link = TAILQ_FIRST(&holder->connections.held), *next; link; link = next) {
        next = TAILQ_NEXT(link, among_held);
        note_ends(link);
        TAILQ_REMOVE(&link->to->connections.incoming, link, among_incoming);
        if (link->from)
            TAILQ_REMOVE(&link->from->connections.outgoing, link, among_outgoing);
        free(link);
    }
    TAILQ_INIT(&holder->connections.held);
}

void connections_detach(instance *instance) {
    struct instance **holders = NULL;
    EACH_INCOMING (link, instance)
        arrput(holders, link->holder);
    EACH_OUTGOING (link, instance)
        arrput(holders, link->holder);
    EACH (holder, holders) {
        drop_connections(*holder);
        sync_request(*holder, RESOLVE);
    }
    arrfree(holders);
    if (!TAILQ_EMPTY(&instance->connections.held))
        sync_request(instance, RESOLVE);
    drop_connections(instance);
}

// NULL, and the link is refused, if it names no node.
static instance *find_named_node(const connection *link) {
    const instance *holder = link->holder;
    const char *dot = strchr(link->text, '.');
    if (!dot) {
        refuse(link, PROBLEM_BAD_LINK, "the link \"%s\" must read \"id.Output\"", link->text);
        return NULL;
    }
    char *name = text_copy(link->text);
    name[dot - link->text] = '\0';
    instance *found = instance_within(holder->project, holder->parent, name);
    if (!found)
        refuse(link, PROBLEM_BAD_LINK, "the link comes from \"%s\", but there is no such node%s", name,
               project_hint(holder->project, name));
    free(name);
    return found;
}

// A link from a node that lacks its type is no further problem: that node has said what is wrong.
static bool find_source(connection *link) {
    instance *from = find_named_node(link);
    if (!from || !instance_is_typed(from)) {
        link->from = from;
        return false;
    }
    const char *pin = strchr(link->text, '.') + 1;
    ptrdiff_t output = pin_find(from->type->outputs, pin);
    if (output < 0) {
        refuse(link, PROBLEM_MISSING_PIN, "the link comes from \"%s\", but %s has no such output%s", link->text,
               from->name, pin_hint(from->type->outputs, pin));
        return false;
    }
    link->from = from->inner ? from->nesting.ports[from->type->inputs.fixed + output] : from;
    link->output = from->inner ? 0 : output;
    return true;
}

static void resolve_link(instance *holder, const cJSON *json) {
    ptrdiff_t input = pin_find(holder->type->inputs, json->string);
    if (input < 0) {
        inputs_report_missing(holder, json->string, &holder->link_problems);
        return;
    }
    connection link = {.holder = holder,
                       .key = json->string,
                       .text = json->valuestring,
                       .to = holder->inner ? holder->nesting.ports[input] : holder,
                       .input = holder->inner ? BOX_CONTENT : input};
    if (pin_at(holder->type->inputs, input)->flags & WEFT_SETTING) {
        refuse(&link, PROBLEM_BAD_LINK, "it is a setting, which takes no link");
        return;
    }
    link.is_broken = !find_source(&link);
    add_connection(&link);
}

// With nothing sending, a node receives its own value.
static void resolve_channel(instance *holder) {
    instance *sender = channels_sender(holder);
    if (!sender || sender == holder)
        return;
    connection link = {holder,
                       holder->type->inputs.pins[BOX_NAME].name,
                       holder->connections.channel,
                       sender,
                       holder,
                       .input = BOX_CONTENT};
    if (holder->type->public.flags & WEFT_SENDS)
        refuse(&link, PROBLEM_BAD_LINK, "%s already sends as \"%s\"", sender->id, link.text);
    if (holder->type->public.flags & WEFT_RECEIVES)
        add_connection(&link);
}

void connections_resolve(instance *holder) {
    drop_connections(holder);
    problems_free(&holder->link_problems);
    holder->connections.has_broken_link = false;
    sync_request(holder, RESHAPE);
    sync_request(holder, RELINK);
    sync_request(holder, ANNOUNCE);
    if (!instance_is_typed(holder))
        return;
    const cJSON *json;
    cJSON_ArrayForEach (json, patch_member(holder->json, "links"))
        resolve_link(holder, json);
    resolve_channel(holder);
}

// ---- The graph's links -------------------------------------------------------------------------------------

// The input takes the texture that a node without a type passes on, or else shows nothing.
static void bypass(const connection *link, graph_input *input) {
    link->holder->connections.has_broken_link = true;
    sync_request(link->holder, ANNOUNCE);
    input->bypasses = true;
    bypass_blank(input);
    graph_output *source = link->from ? bypass_source(link->from) : NULL;
    if (source && input->value.view.type == &texture_type) {
        graph_link(input, source);
        input->is_claimed = true;
    }
}

static void link_input(const connection *link) {
    graph_input *input = &link->to->node->inputs[link->input];
    graph_output *output = link->is_broken ? NULL : instance_output(link->from, link->output);
    const weft_pin_type *taken = input->value.view.type, *given = output ? output->spread.view.type : NULL;
    if (given == taken) {
        graph_link(input, output);
        input->is_claimed = true;
        return;
    }
    if (given)
        refuse(link, PROBLEM_BAD_LINK, "it takes the type %s, but \"%s\" gives the type %s", taken->name,
               link->text, given->name);
    bypass(link, input);
}

// Has the inputs take their own values again, in case their links have been mended.
static void end_bypasses(instance *instance) {
    graph_node *node = instance->node;
    for (size_t i = 0; i < node->public.input_count; i++) {
        instance->sync.refills_all |= node->inputs[i].bypasses;
        node->inputs[i].bypasses = false;
    }
    if (instance->sync.refills_all)
        inputs_refill(instance);
}

// Links that stay as they are do not count as changed.
void connections_link(instance *instance) {
    graph_node *node = instance->node;
    if (!node)
        return;
    end_bypasses(instance);
    EACH_INCOMING (link, instance)
        link_input(link);
    for (size_t i = 0; i < node->public.input_count; i++) {
        if (!node->inputs[i].is_claimed)
            graph_link(&node->inputs[i], NULL);
        node->inputs[i].is_claimed = false;
    }
}

void connections_refuse_cycle(graph_input *input, graph_node *const *cycle, size_t length) {
    enum { MAX_NAMED = 8 };
    builder path = {0};
    for (size_t i = 0; i < MIN(length, MAX_NAMED); i++)
        builder_format(&path, "%s -> ", instance_of(&cycle[length - 1 - i]->public)->id);
    instance *to = instance_of(&input->node->public);
    char name[PIN_NAME_SIZE];
    problems_add(&to->link_problems, PROBLEM_BAD_LINK, to->id, "%s.%s: the link closes a cycle: %s%s%s", to->id,
                 pin_name(to->type->inputs, input - input->node->inputs, name), path.text,
                 length > MAX_NAMED ? "... -> " : "", to->id);
    free(path.text);
    sync_request(to, ANNOUNCE);
    input->bypasses = true;
    bypass_blank(input);
}
