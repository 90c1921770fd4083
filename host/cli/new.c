#include "base/path.h"
#include "cli/commands.h"
#include "loader/scaffold.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// So that it can be pasted into a shell.
static char *quoted(const char *text) {
    if (*text != '-' &&
        !text[strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./")])
        return text_copy(text);
    builder out = {0};
    builder_add(&out, *text == '-' ? "'./" : "'");
    for (; *text; text++)
        builder_format(&out, *text == '\'' ? "'\\'%c" : "%c", *text);
    builder_add(&out, "'");
    return out.text;
}

static void print_build_steps(const char *folder, const plugin_names *names) {
    char *installation = path_installed(""), *prefix = quoted(installation), *here = quoted(folder);
    printf("Wrote %s/%s, with the node %s. Build it and use it:\n\n"
           "  cmake -S %s -B %s/build -DCMAKE_PREFIX_PATH=%s\n"
           "  cmake --build %s/build\n"
           "  weft --plugins %s/build\n\n"
           "Build it again while weft runs, and the node changes in place.\n",
           folder, names->source, names->type, here, here, prefix, here, here);
    free(here);
    free(prefix);
    free(installation);
}

int command_new(const options *options) {
    const char *kind = options->arguments[0], *path = options->arguments[1];
    bool is_plugin = text_equal(kind, "plugin");
    if (!is_plugin && !text_equal(kind, "effect"))
        return usage_error("`weft new` makes a plugin or an effect, not \"%s\"", kind);
    plugin_names names;
    char *cause = is_plugin ? scaffold_plugin(path, &names) : scaffold_effect(path);
    if (cause)
        fprintf(stderr, "%s\n", cause);
    else if (is_plugin)
        print_build_steps(path, &names);
    else
        printf("Wrote %s. Drop it on the canvas, or give its path as a node's type. It reloads as you save.\n",
               path);
    int status = cause ? STATUS_PROBLEMS : STATUS_DONE;
    free(cause);
    return status;
}
