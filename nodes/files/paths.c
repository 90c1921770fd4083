// Paths as strings. A backslash separates as a slash does, so that patches from Windows work.
#include "files/files.h"

#include <ctype.h>
#include <limits.h>
#include <uv.h>

#define SLASHES "/\\"

static bool is_slash(char letter) {
    return letter == '/' || letter == '\\';
}

// Just after the last slash.
static const char *base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_slash(name[-1]))
        name--;
    return name;
}

// `path` is empty or ends in a slash. False if it has no folder to leave.
static bool go_up(text *path) {
    const char *start = text_peek(path);
    if (!*start || strcmp(start, "/") == 0)
        return *start;
    const char *name = start + path->length - 1;
    while (name > start && name[-1] != '/')
        name--;
    if (strcmp(name, "../") == 0)
        return false;
    path->length = (size_t)(name - start);
    return true;
}

// As in C:\ and in %VVVV%\, which stands for the folder that vvvv is installed in.
static bool starts_at_windows_root(const char *components) {
    static const char vvvv[] = "%VVVV%";
    bool has_drive = isalpha((unsigned char)components[0]) && components[1] == ':' &&
                     (!components[2] || is_slash(components[2]));
    return has_drive || strncmp(components, vvvv, strlen(vvvv)) == 0;
}

// Appends `components` and resolves . and .. in it. Leaves a slash at the end, unless the path is empty.
static void add_components(text *path, const char *components) {
    if (is_slash(*components) || starts_at_windows_root(components))
        path->length = 0;
    if (is_slash(*components))
        text_add(path, "/");
    for (size_t length; *(components += strspn(components, SLASHES)); components += length) {
        length = strcspn(components, SLASHES);
        bool is_dots = length <= 2 && strspn(components, ".") == length;
        if (is_dots && (length == 1 || go_up(path)))
            continue;
        text_append(path, components, length);
        text_add(path, "/");
    }
}

static void add_patch_folder(text *path) {
    const char *folder = weft->locate(path->node, ".");
    char current[PATH_MAX];
    if (uv_cwd(current, &(size_t){sizeof current}) == 0)
        add_components(path, current);
    add_components(path, folder);
    weft->release(folder);
}

static void make_path(weft_node *node, output_builder *out) {
    text path = {node};
    for (size_t i = 0, total = weft->spread_max(node); i < total && composing(node); i++) {
        bool is_folder = true;
        if (weft_is_on(WEFT_AT(double, weft->input(node, 0), i)))
            add_patch_folder(&path);
        for (size_t pin = 1; pin < node->input_count; pin++) {
            const char *part = WEFT_AT(char *, weft->input(node, pin), i);
            add_components(&path, part);
            is_folder = *part ? !*base_name(part) : is_folder;
        }
        if (!is_folder && path.length > 1)
            path.length--; // drops the last slash
        put_object(out, text_finish(&path));
    }
}

const weft_node_type make_path_type = {
    .name = "MakePath (String)",
    .help = "Joins the parts of a path with slashes, and works out . and .. in it.",
    .inputs = WEFT_PINS({"Prepend Patch Path", "Starts at the patch's folder.", .flags = WEFT_TOGGLE},
                        {"Input", "A part. One that starts with a slash or a drive starts anew.", WEFT_STRING,
                         .flags = WEFT_REPEATS}),
    .outputs = WEFT_PINS({"Output", "The path.", WEFT_STRING}),
    COMPOSED(make_path),
};

static void split_file_name(const weft_run *run) {
    text part = {run->node};
    for (size_t i = 0; i < run->count; i++) {
        const char *name = base_name(STRING(0)), *dot = strrchr(name, '.'), *end = name + strlen(name);
        const char *cuts[] = {STRING(0), name, dot ? dot : end, end};
        for (size_t pin = 0; pin < 3; pin++) {
            text_add_range(&part, cuts[pin], cuts[pin + 1]);
            OUT_AS(const char *, pin) = text_finish(&part);
        }
    }
}

const weft_node_type file_name_type = {
    .name = "FileName (File Split)",
    .help = "Splits a path into its folder, name and ending.",
    .inputs = WEFT_PINS({"Filename", "The path.", WEFT_STRING, .flags = WEFT_FILENAME}),
    .outputs = WEFT_PINS({"Path", "The folder, with its last slash.", WEFT_STRING},
                         {"Shortname", "The name, without the ending.", WEFT_STRING},
                         {"Extension", "The ending, with its dot.", WEFT_STRING}),
    .kernel = split_file_name,
};

static void system_folder(weft_node *node, output_builder *out) {
    enum { CURRENT_PATCH = 1 };
    // In the order of the entries.
    static const struct {
        int (*find)(char *path, size_t *size);
        const char *components;
    } folders[] = {{uv_exepath, "../.."}, {NULL, ""},           {uv_os_homedir, ""}, {uv_os_homedir, "Desktop"},
                   {uv_os_tmpdir, ""},    {NULL, "/usr/share"}, {NULL, "%VVVV%"}};
    weft_spread entries = weft->input(node, 0);
    text path = {node};
    for (size_t i = 0; i < entries.count && composing(node); i++) {
        int entry = WEFT_AT(weft_enum, entries, i).index;
        char start[PATH_MAX] = "";
        if (entry == CURRENT_PATCH)
            add_patch_folder(&path);
        else if (folders[entry].find && folders[entry].find(start, &(size_t){sizeof start}) != 0)
            FAIL_COMPOSITION(node, "Folder: the system does not tell where it is");
        add_components(&path, start);
        add_components(&path, folders[entry].components);
        put_object(out, text_finish(&path));
    }
}

const weft_node_type system_folder_type = {
    .name = "SystemFolder (File)",
    .help = "Tells where a well-known folder is.",
    .inputs = WEFT_PINS(
        {"Folder",
         "Which one. Application is where weft is installed, and vvvv where its patches keep their assets.",
         WEFT_ENUM,
         .entries =
             WEFT_ENTRIES("Application", "CurrentPatch", "UserHome", "UserDesktop", "Temp", "System", "vvvv")}),
    .outputs = WEFT_PINS({"Output", "Its whole path, with a slash at the end.", WEFT_STRING}),
    COMPOSED(system_folder),
};

static void describe_patch(weft_node *node) {
    enum { FILENAME, INSTANCE_COUNT, INSTANCE_INDEX };
    weft_patch patch = weft->patch(node);
    const char **filename = weft->output(node, FILENAME, 1);
    if (filename)
        *filename = weft->string("%s", patch.path ? patch.path : "");
    output_value(node, INSTANCE_COUNT, (double)patch.use_count);
    output_value(node, INSTANCE_INDEX, (double)patch.use);
}

const weft_node_type self_type = {
    .name = "Self (Patch)",
    .help = "Tells of the patch that it is in.",
    .outputs = WEFT_PINS({"Filename", "Its path; empty while it is untitled.", WEFT_STRING},
                         {"Instance Count", "How many nodes are this patch.", .flags = WEFT_INTEGER},
                         {"Instance Index", "Which of them this is, from 0.", .flags = WEFT_INTEGER}),
    .update = describe_patch,
};
