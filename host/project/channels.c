// Nodes that send and receive by name.
#include "project/internal.h"

#include "base/array.h"
#include "project/values.h"

struct channel {
    char *key;
    set senders, receivers;
};

static const char *name_of(const instance *instance) {
    if (instance->sync.is_gone || !instance_is_typed(instance) ||
        !(instance->type->public.flags & (WEFT_SENDS | WEFT_RECEIVES)))
        return NULL;
    const char *name = values_first_text(inputs_value(instance, BOX_NAME));
    return name && *name ? name : NULL;
}

static void resolve_all(const set *members) {
    for (size_t i = 0; i < set_count(members); i++)
        sync_request(set_at(members, i), RESOLVE);
}

static void set_roles(instance *instance, unsigned flags) {
    project *project = instance->project;
    char *name = instance->connections.channel;
    if (!project->channels)
        sh_new_strdup(project->channels);
    if (shgeti(project->channels, name) < 0)
        shputs(project->channels, ((struct channel){name}));
    struct channel *channel = shgetp(project->channels, name);
    set_keep(&channel->receivers, instance, flags & WEFT_RECEIVES);
    if (set_keep(&channel->senders, instance, flags & WEFT_SENDS) || (flags & WEFT_SENDS)) {
        resolve_all(&channel->senders);
        resolve_all(&channel->receivers);
    }
    if (set_count(&channel->senders) || set_count(&channel->receivers))
        return;
    set_free(&channel->senders);
    set_free(&channel->receivers);
    (void)shdel(project->channels, name);
    if (!shlenu(project->channels))
        shfree(project->channels);
}

void channels_follow(instance *instance) {
    if (instance->connections.channel)
        set_roles(instance, 0);
    free(instance->connections.channel);
    instance->connections.channel = text_copy(name_of(instance));
    if (instance->connections.channel)
        set_roles(instance, instance->type->public.flags);
}

// Of several senders, the one whose id sorts first is used, as the order of the nodes changes with edits and
// with saving.
instance *channels_sender(const instance *member) {
    const char *name = member->connections.channel;
    const set *senders = name ? &shgetp(member->project->channels, name)->senders : NULL;
    instance *first = NULL;
    for (size_t i = 0; senders && i < set_count(senders); i++) {
        instance *sender = set_at(senders, i);
        if (!first || text_compare_naturally(sender->id, first->id) < 0)
            first = sender;
    }
    return first;
}

void channels_free(project *project) {
    for (size_t i = 0; i < shlenu(project->channels); i++) {
        set_free(&project->channels[i].senders);
        set_free(&project->channels[i].receivers);
    }
    shfree(project->channels);
}
