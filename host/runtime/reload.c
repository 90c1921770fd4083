#include "runtime/reload.h"

#include "base/array.h"
#include "base/cache.h"
#include "base/file.h"
#include "base/loop.h"
#include "base/number.h"
#include "base/object.h"
#include "base/path.h"
#include "base/text.h"
#include "base/watch.h"
#include "loader/definition.h"
#include "vvvv/import.h"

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
    patch *patch; // of a patch file: as it has been read, or else why not
    problem *problems;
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

// Has the catalog make the types that a patch names, so that the frame in which it takes effect need not.
static void load_types(catalog *catalog, const patch *patch, const char *path, char ***seen) {
    char *folder = path_folder(path);
    for (size_t i = 0; i < patch_node_count(patch); i++) {
        const char *name = patch_member(patch_node_at(patch, i).json, "type")->valuestring;
        char *inner_path = catalog_find_patch(catalog, name, folder),
             *real = inner_path ? path_real(inner_path) : NULL;
        bool is_new = real != NULL;
        EACH (known, *seen)
            is_new &= !text_equal(*known, real);
        problem *problems = NULL; // they are reported when the subpatch is opened
        struct patch *inner = is_new ? import_or_read(catalog, real, &problems) : NULL;
        if (is_new)
            arrput(*seen, text_copy(real));
        if (inner)
            load_types(catalog, inner, inner_path, seen);
        else if (!real)
            catalog_find(catalog, name, folder);
        patch_free(inner);
        problems_free(&problems);
        free(inner_path);
        free(real);
    }
    free(folder);
}

static void read_patch(source *source) {
    catalog *catalog = source->runtime->project->catalog;
    source->patch = import_or_read(catalog, source->path, &source->problems);
    char **seen = NULL;
    if (source->patch)
        load_types(catalog, source->patch, source->path, &seen);
    EACH (path, seen)
        free(*path);
    arrfree(seen);
}

static void prepare(uv_work_t *request) {
    source *source = request->data;
    number_use_c_locale();
    if (source->kind == PATCH_FILE) {
        read_patch(source);
        return;
    }
    if (source->kind == LIBRARY) {
        source->probed = file_exists(source->path) ? probe_library(source->path) : (probe_result){0};
        return;
    }
    char *contents = fingerprint_files(source->type);
    // Saving the same text again is no reason to start the nodes afresh.
    if (!text_equal(contents, source->contents)) {
        source->result = define_from_file(source->opener, source->path);
        free(source->contents);
        // The fingerprints are valid only if they cover all files that were read, so not after a file was added
        // or dropped.
        source->contents =
            arrlenu(source->result->files) == arrlenu(source->type->files) ? text_copy(contents) : NULL;
    }
    free(contents);
}

static void apply_result(source *source, problem **problems) {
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

// A document that could not be read is always watched here, as the runtime's owner does not know of it.
static bool is_followed(const runtime *runtime, const document *document) {
    return document->path && catalog_is_patch(document->path) && (runtime->follows_patches || !document->patch);
}

static void replace_patch(source *source) {
    runtime *runtime = source->runtime;
    document *changed = document_open(runtime->project, source->path);
    if (!is_followed(runtime, changed)) {
        patch_free(source->patch);
        problems_free(&source->problems);
    } else if (source->patch) {
        document_replace(changed, source->patch);
        runtime->reloads++;
    } else {
        document_refuse(changed, &arrlast(source->problems));
    }
    source->patch = NULL;
    report_all(runtime, &source->problems);
}

static void finish(uv_work_t *request, int status) {
    (void)status;
    source *source = request->data;
    runtime *runtime = source->runtime;
    problem *problems = NULL;
    source->is_busy = false;
    if (source->kind == PATCH_FILE)
        replace_patch(source);
    if (source->probed.file || source->probed.error || source->result) {
        apply_result(source, &problems);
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

static void note_change(void *context) {
    source *source = context;
    source->changed_again = source->is_busy;
    if (source->kind == PLUGIN_FOLDER) {
        catalog_walk_plugins(source->path, note_library, source->runtime);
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
            watch_since(added->watches[0], document->version);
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
    while (reload_is_busy(runtime))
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

bool reload_is_busy(const runtime *runtime) {
    for (size_t i = 0; runtime->reloader && i < arrlenu(runtime->reloader->sources); i++)
        if (runtime->reloader->sources[i]->is_busy)
            return true;
    return false;
}
