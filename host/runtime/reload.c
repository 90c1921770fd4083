#include "runtime/reload.h"

#include "base/array.h"
#include "base/cache.h"
#include "base/file.h"
#include "base/loop.h"
#include "base/number.h"
#include "base/object.h"
#include "base/text.h"
#include "base/watch.h"
#include "loader/definition.h"

typedef enum source_kind { LIBRARY, PLUGIN_FOLDER, NODE_FILE, PATCH_FILE } source_kind;

typedef struct source {
    uv_work_t request;
    runtime *runtime;
    source_kind kind;
    char *path;
    watch **watches;
    bool is_busy, changed_again;

    probe_result probed;      // of a library
    node_type *type, *result; // of a file: the latest try, and the one under way
    library *opener;
    char *contents; // fingerprints of the files that `type` was made from
} source;

struct reloader {
    source **sources;
    uint64_t followed_version; // of the catalog
    size_t followed_documents;
};

static void note_change(void *context);

static void unwatch(source *source) {
    EACH (watch, source->watches)
        watch_stop(*watch);
    arrfree(source->watches);
}

static char *fingerprint_files(const node_type *type) {
    builder all = {0};
    EACH (path, type->files) {
        char *bytes;
        size_t size;
        builder_add(&all, file_read(*path, PATCH_MAX_BYTES, &bytes, &size) == 0
                              ? fingerprint_of(bytes, size).text
                              : "-");
        free(bytes);
    }
    return builder_take(&all);
}

// Takes the reference over.
static void follow_type(source *source, node_type *type) {
    watch **watches = NULL;
    EACH (path, type->files)
        arrput(watches, watch_start(*path, note_change, source));
    unwatch(source);
    source->watches = watches;
    object_release(source->type);
    source->type = type;
}

static source *add_source(runtime *runtime, source_kind kind, const char *path) {
    EACH (known, runtime->reloader->sources)
        if ((*known)->kind == kind && text_equal((*known)->path, path))
            return NULL;
    source *added = NEW(source);
    *added = (source){{.data = added}, runtime, kind, text_copy(path)};
    if (kind != NODE_FILE)
        arrput(added->watches, watch_start(path, note_change, added));
    arrput(runtime->reloader->sources, added);
    return added;
}

static void prepare(uv_work_t *request) {
    source *source = request->data;
    number_pin_locale();
    if (source->kind == LIBRARY) {
        source->probed = file_exists(source->path) ? probe_library(source->path) : (probe_result){0};
        return;
    }
    char *contents = fingerprint_files(source->type);
    // Saving the same text again is no reason to start the nodes afresh.
    if (!text_equal(contents, source->contents)) {
        source->result = define_from_file(source->opener, source->path);
        free(source->contents);
        // Only if they were taken before the files were read do they tell what was read.
        source->contents =
            arrlenu(source->result->files) == arrlenu(source->type->files) ? text_copy(contents) : NULL;
    }
    free(contents);
}

static void take_effect(source *source, problem **problems) {
    catalog *catalog = source->runtime->project->catalog;
    if (source->probed.file || source->probed.error)
        catalog_load(catalog, source->path, source->probed, problems);
    if (source->result) {
        catalog_replace(catalog, source->result);
        if (source->result->error)
            problems_add(problems, source->result->error_kind, NULL, "%s", source->result->error);
        follow_type(source, source->result);
        source->changed_again = true; // the new watches know nothing of what was saved during the translation
    }
}

static void report_all(const runtime *runtime, problem **problems) {
    EACH (problem, *problems)
        if (runtime->report)
            runtime->report(runtime->report_context, problem);
    problems_free(problems);
}

static void finish(uv_work_t *request, int status) {
    (void)status;
    source *source = request->data;
    runtime *runtime = source->runtime;
    problem *problems = NULL;
    source->is_busy = false;
    if (source->probed.file || source->probed.error || source->result) {
        take_effect(source, &problems);
        project_retype(runtime->project, source->kind == LIBRARY);
    }
    source->probed = (probe_result){0};
    source->result = NULL;
    object_release(source->opener);
    report_all(runtime, &problems);
    if (source->changed_again)
        note_change(source);
}

static void note_library(const char *path, void *runtime) {
    source *added = add_source(runtime, LIBRARY, path);
    if (added && !catalog_has_tried(added->runtime->project->catalog, path))
        note_change(added);
}

// One that could not be read has no owner to look after it.
static bool is_followed(const runtime *runtime, const document *document) {
    return document->path && catalog_is_patch(document->path) && (runtime->follows_patches || !document->patch);
}

static void reload_patch(runtime *runtime, const char *path) {
    document *changed = document_open(runtime->project, path);
    if (!is_followed(runtime, changed))
        return;
    bool was_unreadable = !changed->patch;
    problem *problems = NULL;
    runtime->reloads += document_reload(changed, &problems);
    if (was_unreadable)
        project_retype(runtime->project, false);
    report_all(runtime, &problems);
}

static void note_change(void *context) {
    source *source = context;
    source->changed_again = source->is_busy;
    if (source->kind == PLUGIN_FOLDER) {
        catalog_walk_plugins(source->path, note_library, source->runtime);
    } else if (source->kind == PATCH_FILE) {
        reload_patch(source->runtime, source->path);
    } else if (!source->is_busy) {
        source->is_busy = true;
        source->opener = object_retain(catalog_opener(source->runtime->project->catalog, source->path));
        uv_queue_work(event_loop(), &source->request, prepare, finish);
    }
}

static void follow_new_documents(runtime *runtime) {
    while (runtime->reloader->followed_documents < arrlenu(runtime->project->documents)) {
        const document *document = runtime->project->documents[runtime->reloader->followed_documents++];
        source *added = is_followed(runtime, document) ? add_source(runtime, PATCH_FILE, document->path) : NULL;
        if (added)
            watch_since(added->watches[0], document->stamp);
    }
}

void reload_follow(runtime *runtime) {
    if (!runtime->reloader)
        runtime->reloader = NEW(struct reloader);
    follow_new_documents(runtime);
    catalog *catalog = runtime->project->catalog;
    if (runtime->reloader->followed_version == catalog_version(catalog))
        return;
    runtime->reloader->followed_version = catalog_version(catalog);
    char *const *folders = catalog_plugin_folders(catalog);
    EACH (folder, folders) {
        source *added = add_source(runtime, PLUGIN_FOLDER, *folder);
        if (added)
            note_change(added);
    }
    node_type **types = catalog_file_types(catalog);
    EACH (type, types) {
        source *added = (*type)->owner ? add_source(runtime, NODE_FILE, (*type)->files[0]) : NULL;
        if (added) {
            follow_type(added, object_retain(*type));
            added->contents = fingerprint_files(*type);
        }
    }
    arrfree(types);
}

void reload_stop(runtime *runtime) {
    if (!runtime->reloader)
        return;
    for (size_t i = 0; i < arrlenu(runtime->reloader->sources); i++)
        while (runtime->reloader->sources[i]->is_busy)
            uv_run(event_loop(), UV_RUN_ONCE);
    EACH (source, runtime->reloader->sources) {
        unwatch(*source);
        object_release((*source)->type);
        free((*source)->contents);
        free((*source)->path);
        free(*source);
    }
    arrfree(runtime->reloader->sources);
    free(runtime->reloader);
}
