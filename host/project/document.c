#include "project/document.h"

#include "base/array.h"
#include "base/file.h"
#include "base/object.h"
#include "base/path.h"
#include "patch/json.h"
#include "project/internal.h"
#include "project/values.h"

typedef struct port {
    const char *id, *name;
    const cJSON *json;
    const node_type *type;
    double x, y;
} port;

bool document_is_foreign(const char *path) {
    return text_ends_with(path, ".v4p");
}

void document_move(document *document, const char *path) {
    char *real = path ? path_real(path) : NULL, *folder = path ? path_folder(path) : text_copy(".");
    char *given_path = text_copy(path);
    free(document->path);
    free(document->given_path);
    free(document->folder);
    document->given_path = given_path;
    document->path = real;
    document->folder = folder;
}

static void adopt(document *document, patch *patch) {
    object_release(document->type);
    document->type = NULL;
    document->patch = patch;
    document->outdated = true;
    patch_listen(patch, sync_note_edit, document);
}

document *document_add(project *project, patch *patch, const char *path) {
    document *added = NEW(document);
    *added = (document){.project = project, .version = path ? file_version(path) : 0};
    document_move(added, path);
    if (patch)
        adopt(added, patch);
    arrput(project->documents, added);
    return added;
}

static void refuse(document *document, const problem *cause) {
    object_release(document->type);
    document->type = node_type_new(document->path);
    node_type_refuse(document->type, cause->kind, "%s", cause->message);
}

static document *find_document(project *project, const char *path) {
    char *real = path_real(path);
    document *found = NULL;
    EACH (known, project->documents)
        if (text_equal((*known)->path, real))
            found = *known;
    free(real);
    return found;
}

document *document_open(project *project, const char *path) {
    document *found = find_document(project, path);
    if (found)
        return found;
    found = document_add(project, NULL, path);
    problem *problems = NULL;
    patch *read = project->hooks.read(project->catalog, found->path, &problems);
    if (read)
        adopt(found, read);
    else
        refuse(found, &arrlast(problems));
    problems_free(&problems);
    return found;
}

document *document_supply(project *project, patch *patch, const char *path) {
    document *found = find_document(project, path);
    if (!found)
        return document_add(project, patch, path);
    document_replace(found, patch);
    return found;
}

void document_replace(document *document, patch *patch) {
    if (document->patch) {
        patch_assign(document->patch, patch);
        patch_free(patch);
    } else {
        adopt(document, patch);
        project_retype(document->project, false);
    }
}

void document_refuse(document *document, const problem *cause) {
    if (document->patch)
        return;
    refuse(document, cause);
    project_retype(document->project, false);
}

bool document_reload(document *document, problem **problems) {
    document->version = file_version(document->path);
    patch *read = document->project->hooks.read(document->project->catalog, document->path, problems);
    if (read) {
        document_replace(document, read);
    } else {
        document_refuse(document, &arrlast(*problems));
    }
    return read;
}

static void free_ids(char ***ids) {
    EACH (id, *ids)
        free(*id);
    arrfree(*ids);
}

void document_free(document *document) {
    if (document->patch)
        patch_free(document->patch);
    object_release(document->type);
    free_ids(&document->input_boxes);
    free_ids(&document->output_boxes);
    arrfree(document->users);
    free(document->path);
    free(document->given_path);
    free(document->folder);
    free(document);
}

node_type *document_find_type(document *document, const char *name, struct document **inner) {
    catalog *catalog = document->project->catalog;
    node_type *listed = catalog_plugin_type(catalog, name);
    *inner = NULL;
    if (listed && !listed->public.file)
        return listed;
    char *path = catalog_find_patch(catalog, name, document->folder);
    *inner = path ? document_open(document->project, path) : NULL;
    free(path);
    if (!*inner)
        return catalog_find(catalog, name, document->folder);
    document_describe(*inner);
    return (*inner)->type;
}

static size_t count_nodes(document *outer, size_t depth) {
    if (!outer || !outer->patch || depth > MAX_NESTED_PATCHES)
        return 0;
    if (outer->counted_in == outer->project->shape_version)
        return outer->total;
    outer->counted_in = outer->project->shape_version;
    outer->total = 0; // for where it contains itself, which is refused
    size_t total = patch_node_count(outer->patch);
    for (size_t i = 0; i < patch_node_count(outer->patch) && total <= PATCH_MAX_NODES; i++) {
        const char *type = patch_member(patch_node_at(outer->patch, i).json, "type")->valuestring;
        char *path = catalog_find_patch(outer->project->catalog, type, outer->folder);
        total += path ? count_nodes(document_open(outer->project, path), depth + 1) : 0;
        free(path);
    }
    return outer->total = total;
}

size_t document_count_nodes(document *document) {
    return count_nodes(document, 0);
}

static double number_in(const cJSON *json, const char *key, int index) {
    const cJSON *number = cJSON_GetArrayItem(patch_member(json, key), index);
    return cJSON_IsNumber(number) ? number->valuedouble : 0;
}

static int left_to_right(const void *first, const void *second) {
    const port *a = first, *b = second;
    if (a->x != b->x || a->y != b->y)
        return (a->x != b->x ? a->x < b->x : a->y < b->y) ? -1 : 1;
    return text_compare_naturally(a->id, b->id);
}

// The named boxes. One that is fed from within the patch is an output, and any other an input.
static port *find_ports(document *document, bool outputs) {
    port *ports = NULL;
    for (size_t i = 0; i < patch_node_count(document->patch); i++) {
        patch_node node = patch_node_at(document->patch, i);
        const node_type *type =
            catalog_plugin_type(document->project->catalog, patch_member(node.json, "type")->valuestring);
        if (!type || !(type->public.flags & WEFT_BOX))
            continue;
        const cJSON *name = patch_member(patch_member(node.json, "pins"), type->public.inputs[BOX_NAME].name);
        const char *text = values_first_text(name);
        bool is_linked = patch_member(patch_member(node.json, "links"), type->public.inputs[BOX_CONTENT].name);
        if (text && *text && is_linked == outputs)
            arrput(ports, ((port){node.id, text, node.json, type, number_in(node.json, "at", 0),
                                  number_in(node.json, "at", 1)}));
    }
    if (ports)
        qsort(ports, arrlenu(ports), sizeof *ports, left_to_right);
    return ports;
}

static const char *print_initial(arena *texts, const weft_pin *pin, const cJSON *value) {
    if (!value || text_equal(pin->type, WEFT_STRING) || text_equal(pin->type, WEFT_ENUM))
        return values_first_text(value);
    builder text = {0};
    json_print(&text, value);
    const char *initial = arena_text(texts, text.text);
    free(text.text);
    return initial;
}

// Of boxes that share a name, the first is the pin. Also writes all that matters of the pins to `summary`.
static weft_pin *list_pins(document *document, bool outputs, char ***ids, builder *summary, arena *texts) {
    port *ports = find_ports(document, outputs);
    weft_pin *pins = NULL;
    free_ids(ids);
    EACH (port, ports) {
        bool taken = strlen(port->name) >= PIN_NAME_SIZE / 2;
        EACH (pin, pins) {
            taken |= text_equal(pin->name, port->name);
            // vvvv's own modules have such pairs, and run.
            if (text_equal(pin->name, port->name) && !(document->path && document_is_foreign(document->path)))
                document->shared_name = text_intern(port->name);
        }
        if (taken)
            continue;
        const char *help = cJSON_GetStringValue(patch_member(port->json, "help"));
        const weft_pin *content = &port->type->public.inputs[BOX_CONTENT];
        const char *initial =
            print_initial(texts, content, patch_member(patch_member(port->json, "pins"), content->name));
        double low = number_in(port->json, "range", 0), high = number_in(port->json, "range", 1);
        arrput(pins, ((weft_pin){port->name, help, content->type, initial, .minimum = low, .maximum = high}));
        arrput(*ids, text_copy(port->id));
        builder_format(summary, "%d\n%s\n%s\n%s\n%s\n%s\n%a %a\n", outputs, port->id, port->name, content->type,
                       help ? help : "", initial ? initial : "", low, high);
    }
    arrput(pins, (weft_pin){0});
    arrfree(ports);
    return pins;
}

void document_describe(document *document) {
    if (!document->outdated || !document->patch)
        return;
    document->outdated = false;
    document->shared_name = NULL;
    builder summary = {0};
    arena texts = {0};
    const char *help = cJSON_GetStringValue(patch_get(document->patch, (patch_place){PATCH_KEY, NULL, "help"}));
    builder_add(&summary, help ? help : "");
    weft_pin *inputs = list_pins(document, false, &document->input_boxes, &summary, &texts);
    weft_pin *outputs = list_pins(document, true, &document->output_boxes, &summary, &texts);
    builder_add(&summary, document->shared_name ? document->shared_name : "");
    if (!document->type || !text_equal(document->type->public.data, summary.text)) {
        object_release(document->type);
        node_type *type = document->type = node_type_new(document->path ? document->path : "");
        type->is_patch = true;
        weft_node_type description = {document->path ? path_name(document->path) : "", help ? help : "A patch.",
                                      inputs, outputs, .data = arena_text(&type->arena, summary.text)};
        node_type_describe(type, &description, &own_sizes);
    }
    arrfree(inputs);
    arrfree(outputs);
    free(summary.text);
    arena_free(&texts);
}

node_type *document_type_of(catalog *catalog, patch *patch) {
    document unused = {.project = &(project){.catalog = catalog}, .patch = patch, .outdated = true};
    document_describe(&unused);
    free_ids(&unused.input_boxes);
    free_ids(&unused.output_boxes);
    return unused.type;
}
