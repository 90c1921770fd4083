// The nodes inside a subpatch, and the boxes that are its pins.
#include "project/internal.h"

#include "base/array.h"

// Detaches the boxes that are the subpatch's pins, and has the links that end at them resolved again.
static void leave_ports(instance *subpatch) {
    EACH (box, subpatch->nesting.ports) {
        (*box)->nesting.port = NULL;
        connections_detach(*box);
        sync_request(*box, RESHAPE);
        instance_ask_refill(*box);
    }
    ARRAY_CLEAR(subpatch->nesting.ports);
}

void subpatch_empty(instance *instance, document *inner) {
    leave_ports(instance);
    set *children = &instance->nesting.children;
    while (set_count(children))
        sync_remove(set_at(children, set_count(children) - 1));
    size_t use = instance->nesting.use;
    if (use >= arrlenu(inner->users) || inner->users[use] != instance) // it was never filled
        return;
    arrlast(inner->users)->nesting.use = use;
    arrdelswap(inner->users, use);
}

void subpatches_fill(instance **subpatches) {
    size_t planned_count = subpatches ? shlenu(subpatches[0]->project->instances) : 0;
    EACH (entry, subpatches) {
        instance *subpatch = *entry;
        document *inner = subpatch->inner;
        if (subpatch->sync.is_gone)
            continue;
        size_t more = document_count_nodes(inner);
        if (planned_count + more > PATCH_MAX_NODES) {
            instance_refuse(subpatch, "with this subpatch there would be more than 1000000 nodes in all");
            continue;
        }
        planned_count += more;
        subpatch->nesting.use = arrlenu(inner->users);
        arrput(inner->users, subpatch);
        for (size_t i = 0; i < patch_node_count(inner->patch); i++)
            instance_new(inner, subpatch, patch_node_at(inner->patch, i));
    }
}

static void add_ports(instance *subpatch, char **ids, const weft_pin *inputs) {
    for (size_t i = 0; i < arrlenu(ids); i++) {
        instance *box = instance_within(subpatch->project, subpatch, ids[i]);
        box->nesting.port = inputs ? inputs[i].name : NULL;
        sync_request(box, RESHAPE);
        arrput(subpatch->nesting.ports, box);
    }
}

void subpatch_join_ports(instance *subpatch) {
    if (!subpatch->inner)
        return;
    leave_ports(subpatch);
    add_ports(subpatch, subpatch->inner->input_boxes, subpatch->type->inputs.pins);
    add_ports(subpatch, subpatch->inner->output_boxes, NULL);
}
