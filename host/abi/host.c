#include "abi/host.h"

#include "abi/background.h"
#include "abi/live.h"
#include "abi/loading.h"
#include "base/array.h"
#include "base/file.h"
#include "base/object.h"
#include "base/path.h"
#include "base/text.h"
#include "base/workers.h"
#include "gfx/context.h"
#include "loader/definition.h"
#include "typeset/typeset.h"

#include <uv.h>

static bool allows_network;

void host_allow_network(void) {
    allows_network = true;
}

static const weft_controls *read_controls(weft_node *node) {
    set_keep(&services_of(node)->controls_readers, instance_of(node), true);
    return services_of(node)->controls;
}

static const weft_devices host_devices = {sizeof host_devices, read_controls};

static const void *find_ability(const char *name) {
    if (text_equal(name, WEFT_TEXT))
        return typeset_load();
    const struct {
        const char *name;
        const void *table;
    } abilities[] = {{WEFT_GFX, &host_gfx},
                     {WEFT_SHADERS, &host_shaders},
                     {WEFT_DEVICES, &host_devices},
                     {WEFT_OPENGL, &host_opengl},
                     {WEFT_LIVE, &host_live},
                     {WEFT_LOADING, &host_loading},
                     {WEFT_NETWORK, allows_network ? &allows_network : NULL}};
    for (size_t i = 0; i < COUNT_OF(abilities); i++)
        if (text_equal(name, abilities[i].name))
            return abilities[i].table;
    return NULL;
}

// A name may have come into a subpatch through a pin, so the patches around it are tried too.
static const char *locate(weft_node *node, const char *name) {
    const char *found = NULL;
    for (const instance *caller = instance_of(node); caller && !(found && file_exists(found));
         caller = caller->parent) {
        char *path = path_locate(caller->document->folder, name);
        if (!found || file_exists(path)) {
            object_release(found);
            found = object_string("%s", path);
        }
        free(path);
    }
    return found;
}

// Names are never freed, so a patch must not be able to make them without end.
static const char *entry_name(const char *text) {
    enum { MAX_NAME_LENGTH = 255, MAX_NAMES = 1 << 16 };
    static struct {
        const char *key;
        bool value;
    } * made;
    if (*text && shgeti(made, text) < 0) {
        if (strlen(text) > MAX_NAME_LENGTH || shlenu(made) == MAX_NAMES)
            return NULL;
        const char *name = text_intern(text);
        shput(made, name, true);
    }
    return text_intern(text);
}

static weft_patch describe_patch(weft_node *node) {
    instance *caller = instance_of(node);
    set_keep(&services_of(node)->patch_readers, caller, true);
    return (weft_patch){caller->document->path, caller->parent ? caller->parent->nesting.use : 0,
                        arrlenu(caller->document->users)};
}

static const char *read_text(const char *path, size_t limit, const char **error) {
    char *text;
    size_t size;
    int result = file_read_text(path, limit, &text, &size);
    if (result < 0) {
        *error = result == UV_EILSEQ ? "invalid UTF-16; save the file as UTF-8" : uv_strerror(result);
        return NULL;
    }
    while (size > 0 && text[size - 1] == '\0') // some programs pad their files
        size--;
    char *string = NULL;
    if (strlen(text) < size)
        *error = "it holds zero bytes, so it is not text, or is UTF-16 without a byte-order mark";
    else if ((string = object_try_new(size + 1, NULL)))
        memcpy(string, text, size);
    else
        *error = uv_strerror(UV_ENOMEM);
    free(text);
    return string;
}

static const char *node_id(weft_node *node) {
    return instance_of(node)->id;
}

static const weft_host host = {
    .size = sizeof host,
    .ability = find_ability,
    .input = graph_read,
    .pin = graph_describe,
    .slices = graph_slices,
    .spread_max = graph_spread_max,
    .changed = graph_changed,
    .linked = graph_linked,
    .output = graph_write,
    .copy = spread_copy,
    .generate = graph_generate,
    .stream = graph_stream,
    .again = graph_again,
    .fail = graph_fail,
    .object = library_new_object,
    .retain = object_retain,
    .release = object_release,
    .string = object_string,
    .locate = locate,
    .background = background_start,
    .patch = describe_patch,
    .define = definition_define,
    .refuse = definition_refuse,
    .depend = definition_depend,
    .entry_name = entry_name,
    .share = workers_for_each,
    .read_text = read_text,
    .id = node_id,
};

// Appends the folders that the user has asked for, on the command line and then in a variable.
static void list_chosen(char ***folders, const char **given, const char *variable, problem **problems) {
    EACH (folder, given) {
        if (!file_exists(*folder))
            problems_add(problems, PROBLEM_MISSING_FILE, NULL, "%s: there is no such folder", *folder);
        arrput(*folders, text_copy(*folder));
    }
    for (const char *rest = getenv(variable); rest && *rest; rest += *rest == ':') {
        int length = (int)strcspn(rest, ":");
        // Unlike in PATH, an empty entry does not mean the current folder: that would load code by accident.
        if (length)
            arrput(*folders, text_format("%.*s", length, rest));
        rest += length;
    }
}

catalog *host_open(const char **plugin_folders, const char **search_folders, problem **problems) {
    static const weft_pin_type *const own_types[] = {
        &value_type,   &string_type, &color_type,  &enum_type,         &transform_type,
        &texture_type, &mesh_type,   &effect_type, &render_state_type, &layer_type};
    catalog *catalog = catalog_new(&host);
    for (size_t i = 0; i < COUNT_OF(own_types); i++)
        catalog_add_pin_type(catalog, own_types[i]);

    char **folders = NULL;
    arrput(folders, path_installed("lib/weft"));
    list_chosen(&folders, plugin_folders, "WEFT_PLUGIN_PATH", problems);
    arrput(folders, path_in_user_folder(USER_DATA, "plugins"));
    EACH (folder, folders) {
        catalog_add_plugins(catalog, *folder, folder == folders, problems);
        free(*folder);
    }
    ARRAY_CLEAR(folders);

    list_chosen(&folders, search_folders, "WEFT_PATH", problems);
    arrput(folders, path_in_user_folder(USER_DATA, "shaders"));
    arrput(folders, path_installed("share/weft/shaders"));
    EACH (folder, folders) {
        catalog_add_folder(catalog, *folder);
        free(*folder);
    }
    arrfree(folders);
    return catalog;
}

bool host_try_library(const char *path) {
    problem *problems = NULL;
    return library_open(path, path, &host, &problems);
}

void host_close(catalog *catalog) {
    shading_close();
    catalog_free(catalog);
    gfx_close();
}
