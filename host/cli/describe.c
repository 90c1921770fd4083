// `weft nodes` and `weft describe`.
#include "base/array.h"
#include "cli/commands.h"
#include "patch/json.h"
#include "project/values.h"

static void add_member(builder *out, const char *before, const char *key, const char *text) {
    builder_format(out, "%s\"%s\": ", before, key);
    json_print_string(out, text);
}

// Finding a subpatch's type needs a runtime, so this makes an empty one.
static document *empty_document(session *session) {
    if (!session->runtime)
        session->runtime = runtime_new(session->catalog, patch_new(), NULL);
    return project_main(session->runtime->project);
}

static const node_type *find_type(session *session, const char *name) {
    return document_find_type(empty_document(session), name, &(document *){NULL});
}

static void list_types(builder *out, session *session, const char **names) {
    bool json = session->options->json;
    builder_add(out, json ? "[" : "");
    EACH (name, names) {
        const node_type *type = find_type(session, *name);
        const char *help = type->error ? type->error : type->public.help;
        if (json) {
            add_member(out, name == names ? "\n  {" : ",\n  {", "type", *name);
            add_member(out, ", ", "library", type->library);
            add_member(out, ", ", "help", help);
            builder_add(out, "}");
        } else {
            builder_format(out, "%s%-32s %.*s", name == names ? "" : "\n", *name, (int)strcspn(help, "\n"),
                           help);
        }
    }
    builder_add(out, json ? "\n]" : "");
}

int command_nodes(const options *options) {
    session session = {0};
    session_start(&session, options);
    const char **names = catalog_names(session.catalog);
    builder out = {0};
    if (options->reference && names)
        write_reference(&out, empty_document(&session), names);
    else
        list_types(&out, &session, names);
    session_print(&session, &out);
    arrfree(names);
    return session_end(&session);
}

// As it is written in a patch: one item by itself, several as an array.
static void add_default(builder *out, catalog *catalog, const weft_pin *pin) {
    const weft_pin_type *type = catalog_pin_type(catalog, pin->type);
    spread values = spread_of(type ? type : &value_type);
    values_read_initial(&values, pin);
    if (values.view.count == 1)
        values_print_item(out, values.view, 0);
    else
        values_print(out, values.view);
    spread_free(&values);
}

static void add_pin_json(builder *out, catalog *catalog, const weft_pin *pin, const char *name, bool is_input) {
    add_member(out, "\n  {", "name", name);
    add_member(out, ", ", "type", pin->type);
    if (is_input) {
        builder_add(out, ", \"default\": ");
        add_default(out, catalog, pin);
    }
    for (size_t i = 0; pin->entries && pin->entries[i]; i++) {
        builder_add(out, i ? ", " : ", \"entries\": [");
        json_print_string(out, pin->entries[i]);
        builder_add(out, pin->entries[i + 1] ? "" : "]");
    }
    if (pin->minimum < pin->maximum) {
        builder_add(out, ", \"min\": ");
        json_print_number(out, pin->minimum);
        builder_add(out, ", \"max\": ");
        json_print_number(out, pin->maximum);
    }
    add_member(out, ", ", "help", pin->help);
    builder_add(out, "}");
}

static void add_pin_text(builder *out, catalog *catalog, const weft_pin *pin, const char *name, bool is_input) {
    const weft_pin_type *type = catalog_pin_type(catalog, pin->type);
    builder_format(out, "\n  %-22s %s", name, pin->type);
    if (is_input &&
        (type == &value_type || type == &color_type || type == &enum_type || type == &string_type)) {
        builder_add(out, " = ");
        add_default(out, catalog, pin);
    }
    for (size_t i = 0; pin->entries && pin->entries[i]; i++)
        builder_format(out, "%s%s%s", i ? ", " : " (", pin->entries[i], pin->entries[i + 1] ? "" : ")");
    if (*pin->help)
        builder_format(out, "\n  %-22s %s", "", pin->help);
}

static void add_pins(builder *out, const session *session, pin_list list, bool is_input) {
    bool json = session->options->json;
    builder_format(out, json ? ",\n\"%s\": [" : "\n\n%s:", is_input ? "inputs" : "outputs");
    for (size_t i = 0; i < pin_count(list, DEFAULT_REPEATS); i++) {
        char name[PIN_NAME_SIZE];
        builder_add(out, json && i ? "," : "");
        (json ? add_pin_json : add_pin_text)(out, session->catalog, pin_at(list, i), pin_name(list, i, name),
                                             is_input);
    }
    builder_add(out, json ? "\n]" : list.repeating ? "\n  ..." : "");
}

static void describe(session *session, const char *name, const node_type *type) {
    builder out = {0};
    if (session->options->json) {
        add_member(&out, "{", "type", name);
        add_member(&out, ", ", "help", type->public.help);
    } else {
        builder_format(&out, "%s\n%s", name, type->public.help);
    }
    add_pins(&out, session, type->inputs, true);
    add_pins(&out, session, type->outputs, false);
    builder_add(&out, session->options->json ? "}" : "");
    session_print(session, &out);
}

int command_describe(const options *options) {
    session session = {0};
    session_start(&session, options);
    const char *name = options->arguments[0];
    const node_type *type = find_type(&session, name);
    if (!type)
        problems_add(&session.problems, PROBLEM_MISSING_NODE, NULL, "%s: there is no such node type%s", name,
                     catalog_hint(session.catalog, name));
    else if (type->error)
        problems_add(&session.problems, type->error_kind, NULL, "%s", type->error);
    else
        describe(&session, name, type);
    return session_end(&session);
}
