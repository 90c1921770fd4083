// `weft nodes --reference`: the manual's page of node types, in Markdown.
#include "base/array.h"
#include "cli/commands.h"

#include <strings.h>

// The first word of the category.
static const char *section_of(const char *name, int *length) {
    const char *category = strstr(name, " (") + 2;
    *length = (int)strcspn(category, " )");
    return category;
}

static int compare_by_section(const void *first, const void *second) {
    const char *a = *(const char *const *)first, *b = *(const char *const *)second;
    int a_length, b_length;
    const char *a_section = section_of(a, &a_length), *b_section = section_of(b, &b_length);
    int order = strncasecmp(a_section, b_section, MIN(a_length, b_length));
    return order ? order : a_length != b_length ? a_length - b_length : strcasecmp(a, b);
}

static void add_cell(builder *out, const char *text) {
    for (; *text; text++)
        builder_format(out, strchr("|*<_", *text) ? "\\%c" : "%c", *text == '\n' ? ' ' : *text);
}

static void add_pins(builder *out, pin_list list) {
    builder_add(out, " | ");
    for (size_t i = 0; i < pin_count(list, 1); i++) {
        builder_add(out, i ? ", " : "");
        add_cell(out, list.pins[i].name);
        builder_add(out, i < list.fixed ? "" : " 1\u2026");
    }
}

void write_reference(builder *out, document *within, const char **names) {
    builder_add(out, "# Nodes\n\nThis page is written by `weft nodes --reference`. `weft describe TYPE` gives "
                     "each pin's type, "
                     "default and help, and F1\nin the editor opens a patch that shows the node at work.");
    qsort(names, arrlenu(names), sizeof *names, compare_by_section);
    const char *section = "";
    int section_length = 0;
    EACH (name, names) {
        int length;
        const char *next = section_of(*name, &length);
        if (length != section_length || strncasecmp(next, section, length) != 0)
            builder_format(out, "\n\n## %.*s\n\n| Type | Does | Inputs | Outputs |\n|---|---|---|---|", length,
                           next);
        section = next;
        section_length = length;
        const node_type *type = document_find_type(within, *name, &(document *){NULL});
        builder_format(out, "\n| `%s` | ", *name);
        add_cell(out, type->error ? type->error : type->public.help);
        add_pins(out, type->inputs);
        add_pins(out, type->outputs);
        builder_add(out, " |");
    }
}
