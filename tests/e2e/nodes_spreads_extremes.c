// Every node for spreads, strings and bytes, on seeded extremes that change in every frame. A node may fail,
// but the program must come to its end, with no word from a sanitizer.
#include "support/program.h"

#include "base/text.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 6, SOURCES = 24, FRAMES = 12, MIN_TYPES = 100 };

#define PICK(list) ((list)[random_below(sizeof(list) / sizeof *(list))])

static const char *const values[] = {"0",    "1",      "1",     "1",          "2",          "3",
                                     "7",    "0.5",    "-1",    "-1",         "-2",         "-9",
                                     "1e15", "-1e300", "'NaN'", "'Infinity'", "'-Infinity'"};
static const char *const strings[] = {"''",   "'a'",    "'a,b a'", "'|,|'", "'{0}{'", "'&#x110000;&'",
                                      "'%f'", "'-.e+'", "'雪é'"};

// The node "KIND NUMBER" gives another spread in each frame.
static void add_source(builder *nodes, const char *kind, int number) {
    builder_format(nodes,
                   ", '%s %d': {'type': 'Switch (Value Input)', 'links': {'Switch': 'frame.Cycles'}, 'pins': {",
                   kind, number);
    for (int frame = 1; frame <= FRAMES; frame++) {
        builder_format(nodes, "%s'Input %d': [", frame > 1 ? ", " : "", frame);
        for (size_t left = random_below(12) ? 1 + random_below(5) : 0; left > 0; left--)
            builder_format(nodes, "%s%s", strcmp(kind, "value") == 0 ? PICK(values) : PICK(strings),
                           left > 1 ? ", " : "");
        builder_add(nodes, "]");
    }
    builder_add(nodes, "}}");
}

static const char *member_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
}

static void add_node(builder *nodes, const cJSON *type, const char *generic) {
    builder pins = {0}, links = {0};
    const cJSON *pin;
    cJSON_ArrayForEach (pin, cJSON_GetObjectItem(type, "inputs")) {
        const char *name = member_text(pin, "name"), *kind = member_text(pin, "type");
        const cJSON *entries = cJSON_GetObjectItem(pin, "entries");
        if (entries)
            builder_format(
                &pins, ", '%s': '%s'", name,
                cJSON_GetArrayItem(entries, (int)random_below(cJSON_GetArraySize(entries)))->valuestring);
        else if (strcmp(kind, "any") == 0 || random_below(4))
            builder_format(&links, ", '%s': '%s %zu.Output'", name, strcmp(kind, "any") == 0 ? generic : kind,
                           random_below(SOURCES));
    }
    builder_format(nodes, ", '%s': {'type': '%s', 'pins': {%s}, 'links': {%s}}", type->string, type->string,
                   pins.text ? pins.text + 1 : "", links.text ? links.text + 1 : "");
    free(pins.text);
    free(links.text);
}

// Each type's description, under its name.
static cJSON *describe_types(void) {
    static const char *const libraries[] = {"/spreads.so", "/slices.so", "/analysis.so",
                                            "/strings.so", "/raw.so",    "/legacy.so"};
    cJSON *all = cJSON_Parse(WEFT("nodes", "--json").out), *types = cJSON_CreateObject(), *entry;
    cJSON_ArrayForEach (entry, all) {
        const char *name = member_text(entry, "type");
        for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++)
            if (strstr(member_text(entry, "library"), libraries[i]))
                cJSON_AddItemToObject(types, name, cJSON_Parse(WEFT("describe", name, "--json").out));
    }
    cJSON_Delete(all);
    return types;
}

static void no_input_brings_the_program_down(void **state) {
    (void)state;
    seed_random(11);
    cJSON *types = describe_types(), *type;
    assert_true(cJSON_GetArraySize(types) >= MIN_TYPES);
    for (int round = 0; round < ROUNDS; round++) {
        builder nodes = {0};
        for (int i = 0; i < SOURCES; i++) {
            add_source(&nodes, "value", i);
            add_source(&nodes, "string", i);
            builder_format(
                &nodes, ", 'raw %d': {'type': 'AsRaw (String)', 'links': {'Input': 'string %d.Output'}}", i, i);
        }
        cJSON_ArrayForEach (type, types)
            add_node(&nodes, type, round % 2 ? "string" : "value");
        write_patch("'frame': {'type': 'LFO (Animation)', 'pins': {'Period': 0.016666}}%s", nodes.text);
        free(nodes.text);
        outcome checked = WEFT("check", "patch.json", "--json", "--frames", "24");
        assert_in_range(checked.status, 0, 1);
        assert_contains(checked.out, "\"runtime\""); // some limit was met, so the nodes have run
    }
    cJSON_Delete(types);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_input_brings_the_program_down)};
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
