#include "base/path.h"

#include "base/file.h"
#include "base/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <uv.h>

enum { MAX_LINKS = 40 }; // as many as Linux follows

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_stem(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return text_format("%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

char *path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return text_copy(".");
    return text_format("%.*s", slash == path ? 1 : (int)(slash - path), path);
}

char *path_join(const char *folder, const char *name) {
    if (name[0] == '/' || text_equal(folder, "."))
        return text_copy(name);
    return text_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

// The text that uv_fs_realpath or uv_fs_readlink gives, or NULL.
static char *query_path(int (*query)(uv_loop_t *, uv_fs_t *, const char *, uv_fs_cb), const char *path) {
    uv_fs_t request;
    char *answer = query(NULL, &request, path, NULL) == 0 ? text_copy(request.ptr) : NULL;
    uv_fs_req_cleanup(&request);
    return answer;
}

static char *resolve(const char *path, int *links_left) {
    char *real = query_path(uv_fs_realpath, path);
    if (real)
        return real;
    // A path that is too long to name a file is not taken apart, which would copy it for each of its folders.
    bool is_too_long = strlen(path) >= PATH_MAX;
    char *unresolved_folder = path_folder(is_too_long ? "." : path);
    char *folder =
        text_equal(unresolved_folder, path) ? text_copy(".") : resolve(unresolved_folder, links_left);
    const char *name = is_too_long ? path : path_name(path);
    if (text_equal(name, ".."))
        real = path_folder(folder);
    else if (!name[0] || text_equal(name, "."))
        real = text_copy(folder);
    else
        real = path_join(folder, name);
    // A link to a file that is yet to be made still says where that file belongs.
    char *link = query_path(uv_fs_readlink, real);
    if (link && (*links_left)-- > 0) {
        char *target = path_join(folder, link);
        free(real);
        real = resolve(target, links_left);
        free(target);
    }
    free(link);
    free(folder);
    free(unresolved_folder);
    return real;
}

char *path_real(const char *path) {
    int links_left = MAX_LINKS;
    return resolve(path, &links_left);
}

bool path_is_within(const char *path, const char *folder) {
    size_t length = text_equal(folder, "/") ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

char *path_relative(const char *path, const char *folder) {
    // The file's own name stays, even if it is a symbolic link.
    char *parent = path_folder(path), *target = path_real(parent), *common = path_real(folder);
    builder relative = {0};
    while (common[0] == '/' && !path_is_within(target, common)) {
        char *next_parent = path_folder(common);
        free(common);
        common = next_parent;
        builder_add(&relative, "../");
    }
    const char *rest = common[0] == '/' ? target + strlen(common) : target;
    if (*rest)
        builder_format(&relative, "%s/", rest + (*rest == '/'));
    builder_add(&relative, path_name(path));
    free(common);
    free(target);
    free(parent);
    return builder_take(&relative);
}

// The existing path that differs from this one at most in letter case; NULL if there is none, or more than one.
static char *match_case(const char *path) {
    if (file_exists(path))
        return text_copy(path);
    char *unresolved_folder = path_folder(path),
         *folder = text_equal(unresolved_folder, path) ? NULL : match_case(unresolved_folder);
    free(unresolved_folder);
    if (!folder)
        return NULL;
    char *match = path_join(folder, path_name(path));
    if (!file_exists(match)) {
        free(match);
        match = NULL;
        size_t count = 0;
        uv_fs_t request;
        uv_dirent_t entry;
        bool readable = uv_fs_scandir(NULL, &request, folder, 0, NULL) >= 0;
        while (readable && uv_fs_scandir_next(&request, &entry) == 0) {
            if (text_equal_ignoring_case(entry.name, path_name(path))) {
                free(match);
                match = count++ ? NULL : path_join(folder, entry.name);
            }
        }
        uv_fs_req_cleanup(&request);
    }
    free(folder);
    return match;
}

// Finds a file in vvvv's folder. That is $VVVV if it is set, and otherwise the nearest folder from `folder`
// upwards that has the file. NULL if there is no such folder.
static char *locate_in_vvvv(const char *folder, const char *name) {
    const char *named = getenv("VVVV");
    if (named && *named)
        return path_locate(named, name);
    char *parent = path_real(folder), *path = path_locate(parent, name);
    while (!file_exists(path) && strlen(parent) > 1) {
        char *next_parent = path_folder(parent);
        free(parent);
        free(path);
        parent = next_parent;
        path = path_locate(parent, name);
    }
    free(parent);
    if (file_exists(path))
        return path;
    free(path);
    return NULL;
}

char *path_locate(const char *folder, const char *name) {
    static const char variable_name[] = "%VVVV%";
    if (text_starts_with(name, variable_name) && !strstr(name + 1, variable_name)) {
        const char *rest = name + strlen(variable_name);
        char *in_vvvv = locate_in_vvvv(folder, rest + strspn(rest, "/\\"));
        if (in_vvvv)
            return in_vvvv;
    }
    char *path = path_join(folder, name);
    if (file_exists(path) || strlen(path) >= PATH_MAX)
        return path;
    for (char *letter = path + strlen(path) - strlen(name); *letter; letter++)
        if (*letter == '\\')
            *letter = '/';
    char *match = match_case(path);
    if (!match)
        return path;
    free(path);
    return match;
}

char *path_installed(const char *name) {
    char program[PATH_MAX] = "";
    uv_exepath(program, &(size_t){sizeof program});
    char *programs = path_folder(program), *prefix = path_folder(programs);
    char *path = path_join(prefix, name);
    free(prefix);
    free(programs);
    return path;
}

char *path_in_user_folder(user_folder folder, const char *name) {
    static const struct {
        const char *variable, *fallback;
    } folders[] = {
        [USER_CACHE] = {"XDG_CACHE_HOME", ".cache"},
        [USER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
        [USER_DATA] = {"XDG_DATA_HOME", ".local/share"},
        [USER_STATE] = {"XDG_STATE_HOME", ".local/state"},
    };
    const char *chosen = getenv(folders[folder].variable);
    if (chosen && chosen[0] == '/') // the XDG specification says to ignore relative paths
        return text_format("%s/weft/%s", chosen, name);
    char home[PATH_MAX] = "";
    uv_os_homedir(home, &(size_t){sizeof home});
    return text_format("%s/%s/weft/%s", home, folders[folder].fallback, name);
}
