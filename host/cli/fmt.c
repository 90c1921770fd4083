#include "base/array.h"
#include "base/file.h"

#include "cli/commands.h"

static void save(session *session, const char *path) {
    document *document = project_main(session->runtime->project);
    // What goes to a pipe has no folder of its own.
    bool is_printed = text_equal(path, "-");
    document_tidy(document,
                  is_printed || text_starts_with(path, "/dev/") ? session->options->arguments[0] : path);
    char *text = patch_print(document->patch);
    builder printed = {0};
    int result = is_printed ? 0 : file_write(path, text, strlen(text));
    if (is_printed) {
        builder_add_bytes(&printed, text, strlen(text) - 1); // printing ends the last line
        session_print(session, &printed);
    }
    if (result < 0)
        problems_add(&session->problems, PROBLEM_RUNTIME, NULL, "%s: cannot be written: %s", path,
                     uv_strerror(result));
    free(text);
}

// Unknown nodes and pins are kept as they are, and `weft check` is the command that reports them.
static void ignore_document_problems(session *session) {
    problem *document_problems = NULL;
    project_list_problems(session->runtime->project, &document_problems);
    if (arrlenu(document_problems) == arrlenu(session->problems))
        problems_free(&session->problems);
    problems_free(&document_problems);
}

int command_fmt(const options *options) {
    const char *path = options->arguments[0], *output = options->output ? options->output : path;
    if (document_is_foreign(output))
        return usage_error("%s: weft never writes a .v4p; convert it with -o OUT.json", output);
    session session = {0};
    session_start(&session, options);
    if (catalog_is_file(session.catalog, path) && !catalog_is_patch(path))
        problems_add(&session.problems, PROBLEM_SYNTAX, NULL, "%s: is no patch", path);
    else if (session_load(&session, path))
        ignore_document_problems(&session);
    if (!session.problems)
        save(&session, output);
    return session_end(&session);
}
