#include "project/internal.h"

#include "base/array.h"
#include "base/text.h"

// Each search for a near id goes through all nodes, so a huge patch with many broken links gets no hints.
enum { MAX_NODES_FOR_HINTS = 2000 };

static void add_main_nodes(project *project) {
    document *main = project_main(project);
    for (size_t i = 0; i < patch_node_count(main->patch); i++)
        instance_new(main, NULL, patch_node_at(main->patch, i));
}

project *project_new(catalog *catalog, patch *patch, const char *path, project_hooks hooks) {
    project *made = NEW(project);
    *made = (project){.catalog = catalog, .hooks = hooks, .graph = graph_new(), .shape_version = 1};
    made->graph->refuse = connections_refuse_cycle;
    document *main = document_add(made, patch, path);
    arrput(main->users, NULL);
    add_main_nodes(made);
    return made;
}

// As all go at once, no node has to be taken out of the others' lists.
static void free_all_nodes(project *project) {
    size_t count = shlenu(project->instances);
    for (size_t i = 0; i < count; i++) {
        instance_unbuild(project->instances[i].value);
        if (project->hooks.removed)
            project->hooks.removed(project->hooks.owner, project->instances[i].value);
    }
    for (size_t i = 0; i < count; i++)
        instance_free(project->instances[i].value);
    shfree(project->instances);
    channels_free(project);
    set_free(&project->with_problems);
    set_free(&project->with_pictures);
    set_free(&project->with_broken_links);
    set_free(&project->from_files);
    for (sync_step step = 0; step < SYNC_STEPS; step++)
        arrfree(project->pending[step]);
    for (size_t i = 1; i < arrlenu(project->documents); i++)
        ARRAY_CLEAR(project->documents[i]->users);
}

void project_rebuild(project *project) {
    free_all_nodes(project);
    project->shape_version++;
    add_main_nodes(project);
}

void project_free(project *project) {
    project_end_bangs(project);
    free_all_nodes(project);
    EACH (document, project->documents)
        document_free(*document);
    arrfree(project->documents);
    graph_free(project->graph);
    arrfree(project->gone);
    free(project);
}

// A configured type is the node's own, and would come out as a new one each time.
static bool keeps_configured_type(const instance *instance) {
    const node_type *listed =
        instance->type ? catalog_plugin_type(instance->project->catalog, instance->type->public.name) : NULL;
    return listed && listed->public.configure && listed->owner == instance->type->owner;
}

void project_retype(project *project, bool all) {
    for (size_t i = 0; i < set_count(&project->from_files); i++)
        sync_request(set_at(&project->from_files, i), RETYPE);
    if (!all)
        return;
    for (size_t i = 0; i < shlenu(project->instances); i++) {
        instance *instance = project->instances[i].value;
        sync_request(instance, keeps_configured_type(instance) ? RESHAPE : RETYPE);
    }
    EACH (document, project->documents)
        (*document)->outdated = true;
}

void project_blank_broken_links(project *project) {
    for (size_t i = 0; i < set_count(&project->with_broken_links); i++) {
        instance *holder = set_at(&project->with_broken_links, i);
        sync_request(holder, RESOLVE);
        // Linked anew, an input that closes a cycle also starts from the clear texture.
        for (const connection *link = TAILQ_FIRST(&holder->connections.held); link;
             link = TAILQ_NEXT(link, among_held)) {
            graph_input *input = instance_input(link->to, link->input);
            if (input && input->bypasses)
                graph_link(input, NULL);
        }
    }
}

instance *project_find(project *project, const char *id) {
    project_sync(project);
    return shget(project->instances, id);
}

const char *project_hint(project *project, const char *id) {
    suggestion suggestion = {.wanted = id};
    size_t count = shlenu(project->instances);
    for (size_t i = 0; i < count && count <= MAX_NODES_FOR_HINTS; i++)
        suggestion_consider(&suggestion, project->instances[i].key);
    return suggestion_hint(&suggestion);
}

static void copy_problems(const problem *from, problem **to) {
    EACH (problem, from)
        problems_add(to, problem->kind, problem->node, "%s", problem->message);
}

static int compare_serials(const void *a, const void *b) {
    return (*(instance *const *)a)->serial < (*(instance *const *)b)->serial ? -1 : 1;
}

void project_list_problems(project *project, problem **problems) {
    project_sync(project);
    instance **with_problems = NULL;
    for (size_t i = 0; i < set_count(&project->with_problems); i++)
        arrput(with_problems, set_at(&project->with_problems, i));
    if (with_problems)
        qsort(with_problems, arrlenu(with_problems), sizeof *with_problems, compare_serials);
    EACH (instance, with_problems) {
        copy_problems((*instance)->own_problems, problems);
        copy_problems((*instance)->link_problems, problems);
    }
    arrfree(with_problems);
}
