#include "base/array.h"
#include "base/file.h"

#include "cli/commands.h"

static void save(job *job, const char *path) {
    document *document = project_main(job->runtime->project);
    // What goes to a pipe has no folder of its own.
    bool is_printed = text_equal(path, "-");
    document_tidy(document, is_printed || text_starts_with(path, "/dev/") ? job->options->arguments[0] : path);
    char *text = patch_print(document->patch);
    builder printed = {0};
    int result = is_printed ? 0 : file_write(path, text, strlen(text));
    if (is_printed) {
        builder_add_bytes(&printed, text, strlen(text) - 1); // printing ends the last line
        job_print(job, &printed);
    }
    if (result < 0)
        problems_add(&job->problems, PROBLEM_RUNTIME, NULL, "%s: cannot be written: %s", path,
                     uv_strerror(result));
    free(text);
}

// Unknown nodes and pins are kept as they are, and are for `weft check` to tell of.
static void forgive_the_document(job *job) {
    problem *faults = NULL;
    project_list_problems(job->runtime->project, &faults);
    if (arrlenu(faults) == arrlenu(job->problems))
        problems_free(&job->problems);
    problems_free(&faults);
}

int command_fmt(const options *options) {
    const char *path = options->arguments[0], *output = options->output ? options->output : path;
    if (document_is_foreign(output))
        return usage_error("%s: weft never writes a .v4p; convert it with -o OUT.json", output);
    job job = {0};
    job_start(&job, options);
    if (catalog_is_file(job.catalog, path) && !catalog_is_patch(path))
        problems_add(&job.problems, PROBLEM_SYNTAX, NULL, "%s: is no patch", path);
    else if (job_load(&job, path))
        forgive_the_document(&job);
    if (!job.problems)
        save(&job, output);
    return job_end(&job);
}
