// Commands on the code of users' own nodes.
#include "base/array.h"
#include "base/file.h"
#include "base/path.h"
#include "editor/commands.h"
#include "editor/files.h"
#include "loader/scaffold.h"

const char *source_of(const instance *instance) {
    const node_type *type = instance->type;
    const char *path = !type ? NULL : type->files ? type->files[0] : type->owner ? type->owner->source : NULL;
    return path && file_exists(path) ? path : NULL;
}

// VISUAL may hold options too, as in "code --wait". It is split at its spaces, and no shell sees the path.
void open_in_text_editor(editor *editor, const char *path) {
    const char *chosen = getenv("VISUAL"), **arguments = NULL;
    char *words = text_copy(chosen && chosen[strspn(chosen, " ")] ? chosen : "xdg-open"),
         *whole = path_real(path);
    for (char *rest = words, *word; (word = strsep(&rest, " "));)
        if (*word)
            arrput(arguments, word);
    arrput(arguments, whole);
    arrput(arguments, NULL);
    launch(editor, arguments);
    arrfree(arguments);
    free(whole);
    free(words);
}

static void make_effect(editor *editor, const char *path) {
    char *cause = scaffold_effect(path);
    if (cause) {
        editor_notify(editor, true, "%s", cause);
    } else {
        drop_file(editor, path, to_patch(editor, rect_middle(editor->canvas)));
        open_in_text_editor(editor, path);
    }
    free(cause);
}

void new_effect(editor *editor) {
    choose_file(editor, &(file_request){"New effect", .new_name = "effect.fx", .done = make_effect});
}

// The user has made this plugin here, so it is trusted, and loads once it is built.
static void make_plugin(editor *editor, const char *folder) {
    plugin_names names;
    char *cause = scaffold_plugin(folder, &names), *source = path_join(folder, names.source);
    char *built = path_join(folder, "build"), *prefix = path_installed("");
    problem *problems = NULL;
    if (cause) {
        editor_notify(editor, true, "%s", cause);
    } else {
        engine_add_plugins(editor->engine, built, &problems);
        editor_notify(
            editor, false,
            "To have the node %s, run this in %s, and again after each change:\n"
            "cmake -B build -DCMAKE_PREFIX_PATH=%s && cmake --build build\nNext time, start weft with "
            "--plugins %s",
            names.type, folder, prefix, built);
        editor->notice.until += 30;
        open_in_text_editor(editor, source);
    }
    problems_free(&problems);
    free(prefix);
    free(built);
    free(source);
    free(cause);
}

void new_plugin(editor *editor) {
    choose_file(editor, &(file_request){"New plugin folder", .new_name = "ripple", .done = make_plugin});
}
