// A project that has followed any edits is the same as one that is loaded from the result.
#include "support/program.h"

#include "abi/host.h"
#include "base/array.h"
#include "project/project.h"
#include "project/values.h"
#include "vvvv/import.h"

#include <stdio.h>

enum { NODES = 9 };
#define PICK(array) ((array)[random_below(COUNT_OF(array))])

static catalog *types;
static size_t announced;

static int set_up(void **state) {
    problem *problems = NULL;
    int status = enter_sandbox(state);
    types = host_open(NULL, NULL, &problems);
    return status;
}

static int tear_down(void **state) {
    host_close(types);
    return leave_sandbox(state);
}

static void count_change(void *owner, instance *instance) {
    (void)owner, (void)instance;
    announced++;
}

static project *open_project(patch *patch) {
    project *opened = project_new(types, patch, "patch.json",
                                  (project_hooks){.read = import_or_read, .changed = count_change});
    opened->graph->is_inert = true;
    return opened;
}

static void edit(patch *patch, patch_place place, const char *json) {
    char *text = json ? with_double_quotes(json) : NULL;
    patch_set(patch, place, cJSON_Parse(text));
    free(text);
}

// Links go from lower to higher numbers, and only the first node of the main patch sends, as which link of a
// cycle is cut may depend on the order of edits.
static void edit_at_random(patch *patch, bool is_main) {
    static const char *const nodes[] = {
        "{'type': 'Add (Value)'}",    "{'type': 'Switch (Value Input)'}",
        "{'type': 'Cons (Spreads)'}", "{'type': 'Renderer (Layer)'}",
        "{'type': 'Lost (Value)'}",   "{'type': 'IOBox (Value)', 'pins': {'Name': 'Input 1'}}",
        "{'type': 'IOBox (String)'}", "{'type': 'IOBox (Node)', 'pins': {'Name': 'Output'}}",
        "{'type': 'Unzip (Value)'}",  "{'type': 'IOBox (Node)', 'pins': {'Name': 'Input'}}",
        "{'type': 'part.json'}",      "{'type': 'R (Patch)', 'pins': {'Receive String': 'a'}}",
        "{'type': 'part.json'}",      NULL};
    static const char *const inputs[] = {"Input", "Input", "Input 1", "Input 2", "Input 4", "Switch"};
    static const char *const outputs[] = {"Output", "Output", "Output", "Output 3", "Texture Out"};
    static const char *const values[] = {"1", "[2, 3]", "'text'", "'#ff0000'", NULL, NULL};
    size_t index = random_below(NODES), choice = random_below(10);
    char id[8], link[32];
    snprintf(id, sizeof id, "n%zu", index);
    snprintf(link, sizeof link, "'n%zu.%s'", random_below(MAX(index, 1)), PICK(outputs));
    const char *node = PICK(nodes);
    if (index == 0 && is_main && choice < 2)
        node = choice ? "{'type': 'S (Patch)', 'pins': {'Send String': 'a'}}" : NULL;
    if (choice < 2 && (is_main || !node || !strstr(node, "part.json")))
        edit(patch, (patch_place){PATCH_NODE, id}, node);
    else if (choice < 6 && index > 0)
        edit(patch, (patch_place){PATCH_LINK, id, PICK(inputs)}, random_below(4) ? link : NULL);
    else if (choice < 9)
        edit(patch, (patch_place){PATCH_PIN, id, PICK(inputs)}, PICK(values));
    else
        edit(patch, (patch_place){PATCH_KEY, id, "count"}, random_below(2) ? "3" : NULL);
}

static void describe_problems(builder *out, const problem *problems) {
    EACH (problem, problems) // a hint may name any of several ids that are equally near
        builder_format(out, "  %.*s\n", (int)strcspn(problem->message, ";"), problem->message);
}

static char *describe(const instance *instance) {
    builder out = {0};
    builder_format(&out, "%s: %s\n", instance->id, instance_type_name(instance));
    const graph_input *input;
    for (size_t i = 0; (input = instance_input(instance, i)); i++) {
        builder_format(&out, "  %s %s ", input->pin->name, input->value.view.type->name);
        values_print(&out, input->value.view);
        if (input->source)
            builder_format(&out, " from %s %td", instance_of(&input->source->node->public)->id,
                           input->source - input->source->node->outputs);
        builder_add(&out, "\n");
    }
    describe_problems(&out, instance->own_problems);
    describe_problems(&out, instance->link_problems);
    return builder_take(&out);
}

static void compare_with_fresh_load(project *edited, patch *part) {
    patch *copy = patch_new();
    patch_assign(copy, project_main(edited)->patch);
    project *fresh = open_project(copy);
    patch_assign(document_open(fresh, "part.json")->patch, part);
    problem *edited_problems = NULL, *fresh_problems = NULL;
    project_list_problems(edited, &edited_problems);
    project_list_problems(fresh, &fresh_problems);
    assert_int_equal(shlenu(edited->instances), shlenu(fresh->instances));
    for (size_t i = 0; i < shlenu(fresh->instances); i++) {
        char *expected = describe(fresh->instances[i].value);
        assert_made(describe(project_find(edited, fresh->instances[i].key)), expected);
        free(expected);
    }
    assert_int_equal(arrlenu(edited_problems), arrlenu(fresh_problems));
    assert_int_equal(set_count(&edited->with_pictures), set_count(&fresh->with_pictures));
    assert_int_equal(edited->graph->node_count, fresh->graph->node_count);
    problems_free(&edited_problems);
    problems_free(&fresh_problems);
    project_free(fresh);
}

static void any_edits_give_what_loading_gives(void **state) {
    (void)state;
    write_text("part.json", "{\"weft\": 1, \"nodes\": {}}");
    seed_random(1);
    project *edited = open_project(patch_new());
    patch *part = document_open(edited, "part.json")->patch;
    for (int round = 0; round < 4000; round++) {
        for (size_t edits = 1 + random_below(3); edits > 0; edits--) {
            bool is_main = random_below(2);
            edit_at_random(is_main ? project_main(edited)->patch : part, is_main);
        }
        compare_with_fresh_load(edited, part);
    }
    project_free(edited);
}

static void an_edit_concerns_only_the_nodes_that_it_touches(void **state) {
    (void)state;
    project *chain = open_project(patch_new());
    patch *patch = project_main(chain)->patch;
    for (int i = 0; i < 1000; i++) {
        char id[8], link[32];
        snprintf(id, sizeof id, "n%d", i);
        snprintf(link, sizeof link, "'n%d.Output'", i - 1);
        edit(patch, (patch_place){PATCH_NODE, id}, "{'type': 'Add (Value)'}");
        edit(patch, (patch_place){PATCH_LINK, id, "Input 1"}, i ? link : NULL);
    }
    project_sync(chain);
    uint32_t rank = project_find(chain, "n500")->node->rank;
    announced = 0;
    edit(patch, (patch_place){PATCH_NODE, "new"},
         "{'type': 'Add (Value)', 'links': {'Input 1': 'n10.Output'}}");
    edit(patch, (patch_place){PATCH_LINK, "n990", "Input 2"}, "'new.Output'");
    edit(patch, (patch_place){PATCH_PIN, "n3", "Input 2"}, "5");
    assert_int_equal(project_find(chain, "n500")->node->rank, rank);
    assert_int_equal(announced, 3);
    project_free(chain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_edits_give_what_loading_gives),
        cmocka_unit_test(an_edit_concerns_only_the_nodes_that_it_touches),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
