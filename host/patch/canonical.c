// The text that a patch is saved as. A node always takes four lines, so an edit changes one of them, and
// the last keeps git's hunks for neighbouring nodes apart.
#include "base/array.h"
#include "patch/json.h"
#include "patch/schema.h"

static void print_member(builder *out, const char *separator, const cJSON *member) {
    builder_add(out, separator);
    json_print_string(out, member->string);
    builder_add(out, ": ");
    json_print_sorted(out, member);
}

// The keys that have no fixed place, of a node or, with no id, of the document.
static void print_other_keys(builder *out, const char *separator, const char *id, const cJSON *object) {
    const cJSON **members = json_sorted_members(object);
    EACH (member, members) {
        const char *key = (*member)->string;
        bool is_printed_first = id && (text_equal(key, "type") || text_equal(key, "at"));
        if (!is_printed_first && !schema_reserves((patch_place){PATCH_KEY, id, key}))
            print_member(out, separator, *member);
    }
    arrfree(members);
}

static void print_section(builder *out, const char *start, const cJSON *section) {
    builder_add(out, start);
    if (section)
        json_print_sorted(out, section);
    else
        builder_add(out, "{}");
}

static void print_node(builder *out, const cJSON *node) {
    json_print_string(out, node->string);
    print_member(out, ": { ", patch_member(node, "type"));
    const cJSON *at = patch_member(node, "at");
    if (at)
        print_member(out, ", ", at);
    print_other_keys(out, ", ", node->string, node);
    print_section(out, ",\n      \"pins\": ", patch_member(node, "pins"));
    print_section(out, ",\n      \"links\": ", patch_member(node, "links"));
    builder_add(out, "\n    }");
}

char *patch_print(const patch *patch) {
    const cJSON *document = patch_json(patch);
    builder out = {0};
    print_member(&out, "{\n  ", patch_member(document, "weft"));
    print_other_keys(&out, ",\n  ", NULL, document);
    builder_add(&out, ",\n  \"nodes\": {");
    const cJSON **nodes = json_sorted_members(patch_member(document, "nodes"));
    EACH (node, nodes) {
        builder_add(&out, node == nodes ? "\n    " : ",\n    ");
        print_node(&out, *node);
    }
    arrfree(nodes);
    builder_add(&out, "\n  }\n}\n");
    return builder_take(&out);
}
