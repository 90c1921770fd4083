#include "loader/definition.h"

#include "base/array.h"
#include "base/file.h"
#include "base/guard.h"
#include "base/object.h"
#include "base/path.h"
#include "base/text.h"

struct weft_definition {
    node_type *type;
    bool defined;
    // One of the two.
    const weft_file_kind *kind;
    const node_type *configured;
    const weft_spread *inputs;
};

void definition_define(weft_definition *definition, const weft_node_type *type) {
    if (definition->defined)
        return;
    definition->defined = true;
    node_type_describe(definition->type, type, definition->type->owner->entry);
    object_retain(definition->type->public.data);
    definition->type->owns_data = true;
}

void definition_refuse(weft_definition *definition, weft_problem kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *cause = text_format_list(format, arguments);
    va_end(arguments);
    node_type_refuse(definition->type, (problem_kind)kind, "%s", cause);
    free(cause);
}

void definition_depend(weft_definition *definition, const char *path) {
    node_type *type = definition->type;
    EACH (known, type->files)
        if (text_equal(*known, path))
            return;
    arrput(type->files, arena_text(&type->arena, path));
}

static void call_plugin(void *argument) {
    weft_definition *definition = argument;
    if (definition->kind)
        definition->kind->open(definition, definition->type->files[0]);
    else
        definition->configured->public.configure(definition, definition->inputs);
}

static node_type *finish(weft_definition *definition, const char *source) {
    node_type *type = definition->type;
    if (!type->error && !guard_call(call_plugin, definition)) {
        char *crash = guard_describe_crash();
        node_type_refuse(type, PROBLEM_RUNTIME, "%s: its plugin crashed with %s", source, crash);
        free(crash);
    }
    if (!definition->defined)
        node_type_refuse(type, PROBLEM_COMPILE, "%s: its plugin made no node type of it", source);
    if (type->error)
        type->inputs = type->outputs = (pin_list){0};
    return type;
}

char *type_name_for_file(arena *arena, const char *path, const char *category) {
    char *stem = path_stem(path);
    bool has_category = strstr(stem, " (") && text_ends_with(stem, ")");
    char *name = has_category ? arena_text(arena, stem) : arena_format(arena, "%s (%s)", stem, category);
    free(stem);
    return name;
}

node_type *define_from_file(library *library, const char *path) {
    weft_definition definition = {library_new_type(library),
                                  .kind = library ? library_file_kind(library, path) : NULL};
    node_type *type = definition.type;
    char *real_path = path_real(path);
    definition_depend(&definition, real_path);
    free(real_path);
    if (!definition.kind)
        node_type_refuse(type, PROBLEM_MISSING_NODE, "%s: no plugin makes nodes of such files", path);
    else if (!file_exists(path))
        node_type_refuse(type, PROBLEM_MISSING_FILE, "%s: there is no such file", path);
    finish(&definition, path)->public.name =
        type_name_for_file(&type->arena, path, definition.kind ? definition.kind->category : "File");
    return type;
}

node_type *define_from_settings(const node_type *type, const weft_spread *inputs) {
    weft_definition definition = {library_new_type(type->owner), .configured = type, .inputs = inputs};
    node_type *made = finish(&definition, type->public.name);
    made->public.name = arena_text(&made->arena, type->public.name);
    return made;
}
