#include "base/array.h"
#include "cli/commands.h"
#include "editor/app.h"
#include "gfx/context.h"

#include <stdio.h>

// Gives whether there were any.
static bool print_problems(problem **problems) {
    bool has_any = arrlenu(*problems);
    EACH (problem, *problems)
        fprintf(stderr, "%s\n", problem->message);
    problems_free(problems);
    return has_any;
}

int command_edit(const options *options) {
    const char *path = arrlenu(options->arguments) ? options->arguments[0] : NULL;
    problem *problems = NULL;
    engine *engine = engine_start(
        &(engine_options){options->plugin_folders, options->search_folders, options->allow_network}, &problems);
    print_problems(&problems); // a plugin that does not load matters only to a patch that has its nodes
    const char *cause = display_open();
    if (cause)
        problems_add(&problems, PROBLEM_RUNTIME, NULL, "%s: %s", path ? path : "weft", cause);
    else if (path && !catalog_is_patch(path))
        problems_add(&problems, PROBLEM_SYNTAX, NULL, "%s: is no patch; a patch's name ends in .json", path);
    else
        app_run(engine, path, options->size, options->end_frame, &problems);
    engine_stop(engine);
    gfx_close();
    display_close();
    return print_problems(&problems) ? STATUS_PROBLEMS : STATUS_DONE;
}
