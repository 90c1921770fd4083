// What vvvv does by one node and weft by another: the table's rows `hand` and `share`.
#include "vvvv/import_parts.h"

// The node that feeds this one, and no other, by such an output; or NULL.
static draft *sole_feeder(const draft *fed, const char *output) {
    EACH (feed, fed->feeds) {
        size_t count = 0;
        for (size_t i = 0; v4p_matches(output, feed->output) && i < arrlenu(feed->from->used) && count < 2; i++)
            count += v4p_matches(output, feed->from->used[i]);
        if (count == 1)
            return feed->from;
    }
    return NULL;
}

static void hand_pin_up(import *import, draft *from, draft *to, const char *pin, const char *name) {
    const draft_link *feed = draft_feed(from, pin), *replaced = draft_feed(to, name);
    const v4p_pin *value = draft_value(from, pin), *old = draft_value(to, name);
    // Zero asks for what the other node has, and so does a link from that.
    if (feed ? feed->from == to : !value || import_is_among(import, value, "0"))
        return;
    if (old)
        arrdel(to->values, old - to->values);
    if (replaced) {
        replaced->from->uses--;
        arrdel(to->feeds, replaced - to->feeds);
    }
    if (feed) {
        arrput(to->feeds, ((draft_link){feed->from, feed->output, name}));
        arrdel(from->feeds, feed - from->feeds);
    } else {
        arrput(to->values, ((v4p_pin){name, value->slices, value->count}));
        arrdel(from->values, value - from->values);
    }
}

void import_hand_up(import *import, draft *node) {
    EACH (rule, node->counterpart->rules) {
        draft *feeder = (*rule)->verb == V4P_HAND ? sole_feeder(node, (*rule)->cells[1]) : NULL;
        if (feeder && feeder != node)
            hand_pin_up(import, node, feeder, (*rule)->cells[0], (*rule)->cells[2]);
    }
}

static const v4p_rule *share_rule(const draft *node) {
    EACH (rule, node->counterpart->rules)
        if ((*rule)->verb == V4P_SHARE)
            return *rule;
    return NULL;
}

static void mark_upstream(draft *start) {
    draft **waiting = NULL;
    arrput(waiting, start);
    while (arrlenu(waiting)) {
        draft *node = arrpop(waiting);
        for (size_t i = 0; !node->feeds_sharer && i < arrlenu(node->feeds); i++)
            arrput(waiting, node->feeds[i].from);
        node->feeds_sharer = true;
    }
    arrfree(waiting);
}

static void share_with(draft *sharer, const v4p_rule *rule, draft *node) {
    const node_type *type = node->counterpart->type;
    for (size_t i = 0; type && !node->feeds_sharer && i < type->inputs.fixed; i++) {
        const char *input = type->inputs.pins[i].name;
        if (v4p_matches(rule->cells[0], input) && !draft_feed(node, input)) {
            arrput(node->feeds, ((draft_link){sharer, rule->cells[1], input}));
            sharer->uses++;
        }
    }
}

// Links cannot reach into subpatches, nor settle between two such nodes. These then stay placeholders.
void import_share(import *import) {
    draft **sharers = NULL;
    bool has_subpatches = false;
    for (size_t i = 0; i < shlenu(import->drafts); i++) {
        draft *node = import->drafts[i].value;
        has_subpatches |= node->counterpart->type && node->counterpart->type->is_patch;
        if (share_rule(node))
            arrput(sharers, node);
    }
    if (arrlenu(sharers) == 1 && !has_subpatches) {
        mark_upstream(*sharers);
        for (size_t i = 0; i < shlenu(import->drafts); i++)
            share_with(*sharers, share_rule(*sharers), import->drafts[i].value);
    } else {
        EACH (sharer, sharers)
            (*sharer)->counterpart = import_own_counterpart(import, (*sharer)->counterpart->vvvv_name);
    }
    arrfree(sharers);
}
