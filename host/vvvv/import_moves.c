// Pins that belong to another node in weft than in vvvv: the table's `hand` and `share` rows.
#include "vvvv/import_internal.h"

// The node that links to `fed` from an output that matches `output`, if no other link starts there; else NULL.
static import_node *sole_source(const import_node *fed, const char *output) {
    EACH (link, fed->input_links) {
        size_t count = 0;
        for (size_t i = 0;
             v4p_matches(output, link->output) && i < arrlenu(link->from->linked_outputs) && count < 2; i++)
            count += v4p_matches(output, link->from->linked_outputs[i]);
        if (count == 1)
            return link->from;
    }
    return NULL;
}

static void move_pin(import *import, import_node *from, import_node *to, const char *pin, const char *name) {
    const input_link *link = node_link(from, pin), *replaced = node_link(to, name);
    const v4p_pin *value = node_value(from, pin), *old = node_value(to, name);
    // In vvvv, 0 means the upstream node's own setting, and so does a link from that node. Neither needs
    // moving.
    if (link ? link->from == to : !value || import_is_among(import, value, "0"))
        return;
    if (old)
        arrdel(to->values, old - to->values);
    if (replaced) {
        replaced->from->output_link_count--;
        arrdel(to->input_links, replaced - to->input_links);
    }
    if (link) {
        arrput(to->input_links, ((input_link){link->from, link->output, name}));
        arrdel(from->input_links, link - from->input_links);
    } else {
        arrput(to->values, ((v4p_pin){name, value->slices, value->count}));
        arrdel(from->values, value - from->values);
    }
}

void import_move_upstream(import *import, import_node *node) {
    EACH (rule, node->mapping->rules) {
        import_node *source = (*rule)->verb == V4P_HAND ? sole_source(node, (*rule)->cells[1]) : NULL;
        if (source && source != node)
            move_pin(import, node, source, (*rule)->cells[0], (*rule)->cells[2]);
    }
}

static const v4p_rule *share_rule(const import_node *node) {
    EACH (rule, node->mapping->rules)
        if ((*rule)->verb == V4P_SHARE)
            return *rule;
    return NULL;
}

static void mark_upstream(import_node *start) {
    import_node **waiting = NULL;
    arrput(waiting, start);
    while (arrlenu(waiting)) {
        import_node *node = arrpop(waiting);
        for (size_t i = 0; !node->is_upstream_of_shared && i < arrlenu(node->input_links); i++)
            arrput(waiting, node->input_links[i].from);
        node->is_upstream_of_shared = true;
    }
    arrfree(waiting);
}

static void share_with(import_node *shared, const v4p_rule *rule, import_node *node) {
    const node_type *type = node->mapping->type;
    for (size_t i = 0; type && !node->is_upstream_of_shared && i < type->inputs.fixed; i++) {
        const char *input = type->inputs.pins[i].name;
        if (v4p_matches(rule->cells[0], input) && !node_link(node, input)) {
            arrput(node->input_links, ((input_link){shared, rule->cells[1], input}));
            shared->output_link_count++;
        }
    }
}

// Links the outputs of a `share` row to the inputs that it names. That cannot be done if the patch has
// subpatches or several such nodes, which then stay placeholders.
void import_share(import *import) {
    import_node **shared_nodes = NULL;
    bool has_subpatches = false;
    for (size_t i = 0; i < shlenu(import->nodes); i++) {
        import_node *node = import->nodes[i].value;
        has_subpatches |= node->mapping->type && node->mapping->type->is_patch;
        if (share_rule(node))
            arrput(shared_nodes, node);
    }
    if (arrlenu(shared_nodes) == 1 && !has_subpatches) {
        mark_upstream(*shared_nodes);
        for (size_t i = 0; i < shlenu(import->nodes); i++)
            share_with(*shared_nodes, share_rule(*shared_nodes), import->nodes[i].value);
    } else {
        EACH (shared, shared_nodes)
            (*shared)->mapping = import_weft_mapping(import, (*shared)->mapping->vvvv_name);
    }
    arrfree(shared_nodes);
}
