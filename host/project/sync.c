// Catching up with edits. An edit asks for steps on the node that it names, and each step asks for later ones
// on the nodes that it affects. So a new value costs one pin, and a new link the two nodes at its ends.
#include "project/internal.h"

#include "base/array.h"
#include "project/values.h"

void sync_request(instance *instance, sync_step step) {
    if (!(instance->sync.steps & 1U << step))
        arrput(instance->project->pending[step], instance);
    instance->sync.steps |= 1U << step;
}

void instance_ask_refill(instance *instance) {
    instance->sync.refills_all = true;
    sync_request(instance, REFILL);
}

// ---- Edits -------------------------------------------------------------------------------------------------

// Whether a pin's new value leaves all shapes as they are.
static bool is_plain_value(const instance *instance, size_t index, const cJSON *before, const cJSON *after) {
    pin_list inputs = instance->type->inputs;
    if (before && after && values_guess_type(before) == values_guess_type(after))
        return true;
    return !pin_is_generic(pin_at(inputs, index)) && pin_repeats(inputs, index) <= DEFAULT_REPEATS &&
           index < pin_count(inputs, instance->repeats);
}

static void note_value(instance *edited, const char *pin, const cJSON *before, const cJSON *after) {
    ptrdiff_t index = instance_is_typed(edited) ? pin_find(edited->type->inputs, pin) : -1;
    if (index < 0) {
        instance_ask_refill(edited);
        return;
    }
    if (pin_at(edited->type->inputs, index)->flags & (WEFT_SETTING | WEFT_CONFIGURES))
        sync_request(edited, RETYPE);
    instance *holder = edited->inner ? edited->nesting.ports[index] : edited;
    if (!is_plain_value(edited, index, before, after))
        sync_request(holder, RESHAPE);
    if (edited->inner) {
        instance_ask_refill(holder);
    } else {
        arrput(edited->sync.edited_pins, text_copy(pin));
        sync_request(edited, REFILL);
    }
}

static void note_edit_within(document *document, instance *parent, patch_place place, const cJSON *before,
                             const cJSON *after) {
    instance *edited = instance_within(document->project, parent, place.id);
    if (!edited)
        edited = instance_new(document, parent, (patch_node){place.id, after});
    if (place.part == PATCH_NODE)
        edited->json = after;
    sync_request(edited, ANNOUNCE);
    if (place.part == PATCH_PIN)
        note_value(edited, place.key, before, after);
    else if (place.part == PATCH_LINK)
        sync_request(edited, RESOLVE);
    else if (place.part == PATCH_NODE || text_equal(place.key, "type") || text_equal(place.key, "count"))
        sync_request(edited, RETYPE);
}

static bool is_box(const document *document, const cJSON *node) {
    const char *name = cJSON_GetStringValue(patch_member(node, "type"));
    const node_type *type = name ? catalog_plugin_type(document->project->catalog, name) : NULL;
    return type && (type->public.flags & WEFT_BOX);
}

// As a node, a patch has its help, and its boxes for pins.
static bool changes_type(const document *document, patch_place place, const cJSON *before) {
    if (!place.id || (place.part == PATCH_KEY && text_equal(place.key, "type")))
        return true;
    return is_box(document, patch_find(document->patch, place.id)) ||
           (place.part == PATCH_NODE && is_box(document, before));
}

void sync_note_edit(void *context, patch_place place, const cJSON *before, const cJSON *after) {
    document *document = context;
    bool is_outdated = changes_type(document, place, before);
    document->outdated |= is_outdated;
    EACH (user, document->users) {
        if (place.id)
            note_edit_within(document, *user, place, before, after);
        // A box's value is its pin's default, which can wait for the next change of shape.
        if (*user && is_outdated && place.part != PATCH_PIN)
            sync_request(*user, RETYPE);
    }
}

// ---- Steps -------------------------------------------------------------------------------------------------

void sync_remove(instance *instance) {
    project *project = instance->project;
    if (instance->inner)
        subpatch_empty(instance, instance->inner);
    if (instance->parent)
        set_keep(&instance->parent->nesting.children, instance, false);
    instance->sync.is_gone = true;
    channels_follow(instance);
    connections_detach(instance);
    instance_unbuild(instance);
    (void)shdel(project->instances, instance->id);
    arrput(project->gone, instance);
}

// Gives whether it is now a subpatch that lacks its nodes.
static bool retype(instance *instance) {
    document *inner = instance->inner;
    if (!instance->json) {
        sync_remove(instance);
        return false;
    }
    connections_detach(instance);
    instance_retype(instance);
    if (inner && instance->inner != inner)
        subpatch_empty(instance, inner);
    channels_follow(instance);
    if (instance->inner)
        sync_request(instance, JOIN_PORTS);
    sync_request(instance, RESOLVE);
    sync_request(instance, RESHAPE);
    instance_ask_refill(instance);
    return instance->inner && instance->inner != inner;
}

// Takes the node off the step's list, and gives whether it is still there to be dealt with.
static bool take(instance *instance, sync_step step) {
    instance->sync.steps &= ~(1U << step);
    return !instance->sync.is_gone;
}

// One level of subpatches at a time.
static void retype_all(project *project) {
    for (size_t i = 0; i < arrlenu(project->pending[RETYPE]);) {
        instance **empty = NULL;
        for (; i < arrlenu(project->pending[RETYPE]); i++) {
            instance *instance = project->pending[RETYPE][i];
            if (take(instance, RETYPE) && retype(instance))
                arrput(empty, instance);
        }
        subpatches_fill(empty);
        arrfree(empty);
    }
    ARRAY_CLEAR(project->pending[RETYPE]);
}

static void run_step(project *project, sync_step step, void (*run)(instance *instance)) {
    for (size_t i = 0; i < arrlenu(project->pending[step]); i++)
        if (take(project->pending[step][i], step))
            run(project->pending[step][i]);
    ARRAY_CLEAR(project->pending[step]);
}

static void follow_subpatch_types(project *project) {
    // By index, as describing one may open further documents.
    for (size_t i = 1; i < arrlenu(project->documents); i++) {
        document *document = project->documents[i];
        if (arrlenu(document->users))
            document_describe(document);
        for (size_t k = 0; k < arrlenu(document->users) && document->users[0]->type != document->type; k++)
            sync_request(document->users[k], RETYPE);
    }
}

static void update_sets(instance *instance) {
    project *project = instance->project;
    bool is_there = !instance->sync.is_gone;
    bool has_picture =
        is_there && (instance_has_window(instance) || (instance->node && instance_picture(instance)));
    bool has_broken_link = instance->link_problems || instance->connections.has_broken_link;
    bool is_from_file = !instance_is_typed(instance) || instance->type->files;
    set_keep(&project->with_problems, instance,
             is_there && (instance->own_problems || instance->link_problems));
    set_keep(&project->with_broken_links, instance, is_there && has_broken_link);
    set_keep(&project->from_files, instance, is_there && is_from_file);
    if (set_keep(&project->with_pictures, instance, has_picture) || has_picture)
        project->pictures_version++;
}

static void announce(instance *instance) {
    const project_hooks *hooks = &instance->project->hooks;
    update_sets(instance);
    if (hooks->changed)
        hooks->changed(hooks->owner, instance);
}

static void free_removed(project *project) {
    EACH (instance, project->gone) {
        update_sets(*instance);
        if (project->hooks.removed)
            project->hooks.removed(project->hooks.owner, *instance);
    }
    EACH (instance, project->gone)
        instance_free(*instance);
    ARRAY_CLEAR(project->gone);
}

static bool changes_shape(const project *project) {
    bool changes = arrlenu(project->gone);
    for (sync_step step = 0; step < REFILL; step++)
        changes |= arrlenu(project->pending[step]) > 0;
    return changes;
}

void project_sync(project *project) {
    bool reshapes = changes_shape(project);
    if (reshapes) {
        project->shape_version++;
        project->pictures_version++;
        follow_subpatch_types(project);
        retype_all(project);
        run_step(project, JOIN_PORTS, subpatch_join_ports);
        // The node or pin that a broken link names may have been added anywhere in the patch.
        for (size_t i = 0; i < set_count(&project->with_broken_links); i++)
            sync_request(set_at(&project->with_broken_links, i), RESOLVE);
        run_step(project, RESOLVE, connections_resolve);
        run_step(project, RESHAPE, shape_update);
    }
    run_step(project, REFILL, inputs_refill);
    if (reshapes) {
        run_step(project, RELINK, connections_link);
        graph_schedule(project->graph);
    }
    run_step(project, ANNOUNCE, announce);
    free_removed(project);
}
