// Choosing a file: type a name or a path, or pick from the folder's list.
#include "base/array.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "editor/files.h"

#include <limits.h>

enum { CHOOSER_WIDTH = 580, MAX_SHOWN_FOLDER_LENGTH = 56 };

static struct {
    file_request request;
    char *folder, *ending, *chosen; // the ending is that of a new file
} choosing;

static void replace(char **text, char *with) {
    free(*text);
    *text = with;
}

static char *resolve(const char *typed) {
    char home[PATH_MAX] = "";
    if (!text_starts_with(typed, "~/"))
        return path_join(choosing.folder, typed);
    uv_os_homedir(home, &(size_t){sizeof home});
    return path_join(home, typed + 2);
}

static bool has_wanted_ending(const char *name) {
    const char *const *ending = choosing.request.endings;
    while (ending && *ending && !text_ends_with(name, *ending))
        ending++;
    return choosing.ending ? text_ends_with(name, choosing.ending) : !ending || *ending;
}

static const char *list_folder(void *context, const char *typed) {
    (void)context;
    const char *name = path_name(typed);
    char *way = text_format("%.*s", (int)(name - typed), typed), *folder = resolve(way);
    for (int folders = 1; folders >= 0; folders--) {
        uv_fs_t request;
        uv_dirent_t entry;
        bool readable = uv_fs_scandir(NULL, &request, folder, 0, NULL) >= 0;
        while (readable && uv_fs_scandir_next(&request, &entry) == 0) {
            char *path = path_join(folder, entry.name),
                 *value = text_format("%s%s%s", way, entry.name, folders ? "/" : "");
            bool is_folder = entry.type != UV_DIRENT_FILE && file_is_folder(path);
            if ((entry.name[0] != '.' || name[0] == '.') && is_folder == folders &&
                (folders || has_wanted_ending(entry.name)))
                chooser_add(
                    (choice){value + strlen(way), .value = value, .dot = folders ? COLOR_FAINT : COLOR_ACCENT});
            free(value);
            free(path);
        }
        uv_fs_req_cleanup(&request);
    }
    chooser_add((choice){"../", "the folder above", .value = "..", .dot = COLOR_FAINT});
    free(folder);
    free(way);
    return choosing.ending && text_ends_with(name, choosing.ending) ? "" : name;
}

static void show(editor *editor, const char *typed);

static void answer_replace(void *editor, int button) {
    if (button == 0)
        choosing.request.done(editor, choosing.chosen);
    else
        show(editor, path_name(choosing.chosen));
}

static void finish_new(editor *editor) {
    if (!text_ends_with(choosing.chosen, choosing.ending))
        replace(&choosing.chosen, text_format("%s%s", choosing.chosen, choosing.ending));
    if (file_exists(choosing.chosen))
        question_open("Replace this file?", choosing.chosen, (const char *const[]){"Replace", "Cancel", NULL},
                      answer_replace, editor);
    else
        choosing.request.done(editor, choosing.chosen);
}

static void pick(void *editor, const char *value, const char *typed) {
    // A file's whole name goes before what else it matches.
    replace(&choosing.chosen, resolve(typed));
    if (value && (choosing.ending || !file_exists(choosing.chosen) || file_is_folder(choosing.chosen)))
        replace(&choosing.chosen, resolve(value));
    if (file_is_folder(choosing.chosen)) {
        replace(&choosing.folder, path_real(choosing.chosen));
        show(editor,
             choosing.ending && value && text_ends_with(typed, choosing.ending) ? path_name(typed) : "");
    } else if (choosing.ending) {
        finish_new(editor);
    } else if (file_exists(choosing.chosen)) {
        choosing.request.done(editor, choosing.chosen);
    } else {
        editor_notify(editor, true, "There is no file %s.", choosing.chosen);
        show(editor, typed);
    }
}

static void show(editor *editor, const char *typed) {
    size_t length = strlen(choosing.folder);
    const char *tail = length > MAX_SHOWN_FOLDER_LENGTH
                           ? strchr(choosing.folder + length - MAX_SHOWN_FOLDER_LENGTH, '/')
                           : NULL;
    char *title = text_format("%s  \u00b7  %s%s", choosing.request.title, tail ? "\u2026" : "",
                              tail ? tail : choosing.folder);
    chooser_open((chooser){"Type a name or a path",
                           title,
                           {rect_middle(editor->window).x - CHOOSER_WIDTH / 2.0F, 70},
                           CHOOSER_WIDTH,
                           pick,
                           list_folder,
                           .context = editor,
                           .picks_typed = choosing.ending != NULL},
                 typed);
    free(title);
}

void choose_file(editor *editor, const file_request *request) {
    choosing.request = *request;
    const char *name = request->new_name, *dot = name ? strrchr(name, '.') : NULL;
    replace(&choosing.folder, path_real(request->folder ? request->folder : editor->board.document->folder));
    replace(&choosing.ending, name ? text_copy(dot ? dot : "") : NULL);
    show(editor, name ? name : "");
}
