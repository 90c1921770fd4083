#include "base/file.h"
#include "patch_samples.h"

#include <unistd.h>

static char *take_message(problem **problems, problem_kind kind) {
    assert_int_equal(arrlenu(*problems), 1);
    assert_true(*problems && (*problems)->kind == kind);
    char *message = text_copy(*problems ? (*problems)->message : NULL);
    problems_free(problems);
    return message;
}

static void faults_of_structure_are_placed_and_named(void **state) {
    (void)state;
#define NODES "{'weft': 1, 'nodes': {\n"
    static const char *const cases[][2] = {
        {" []", "p:1:2: this is no patch"},
        {"{'nodes': {}}", "p:1:1: this is no patch: it lacks the format version"},
        {"{'weft': 1.5}", "p:1:2: \"weft\" is the format version, a whole number"},
        {"{'weft': '1'}", "p:1:2: \"weft\" is the format version"},
        {"{'weft': 0}", "p:1:2: \"weft\" is the format version"},
        {"{'nodes': [],\n'weft': 2}", "p:2:1: this patch has the newer format version 2"},
        {"{'weft': 1, 'nodes': []}", "p:1:13: \"nodes\" must be an object"},
        {"{'weft': 1,\n'weft': 1}", "p:2:1: duplicate key \"weft\"; the first is on line 1"},
        {"{'weft': 1, 'x': {'a': 1,\n'a': 1}}", "p:2:1: duplicate key \"a\""},
        {NODES "'a': {'type': 'T'},\n 'a': {'type': 'T'}}}",
         "p:3:2: duplicate id \"a\"; the first is on line 2"},
        {NODES "'a': {'type': 'T', 'pins': {'X': 1,\n'X': 2}}}}", "p:3:1: duplicate key \"X\""},
        {NODES "'': {'type': 'T'}}}", "p:2:1: a node's id cannot be empty"},
        {NODES "'a.b': {'type': 'T'}}}", "p:2:1: the id \"a.b\" has a dot"},
        {NODES "'a': 'T'}}", "p:2:1: the node \"a\" must be an object"},
        {NODES "'a': {'Type': 'T'}}}", "p:2:1: the node \"a\" has no \"type\""},
        {NODES "'a': {'type': 1}}}", "p:2:7: the \"type\" of \"a\" must be a string"},
        {NODES "'a': {'type': 'T', 'pins': []}}}", "p:2:20: the \"pins\" of \"a\" must be an object"},
        {NODES "'a': {'type': 'T', 'links': null}}}", "p:2:20: the \"links\" of \"a\" must be an object"},
        {NODES "'a': {'type': 'T', 'links': {'In': ['b.Out']}}}}", "p:2:30: the link to \"a.In\" must be one"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        problem *problems = NULL;
        char *text = requoted(cases[i][0]);
        assert_null(patch_parse(text, strlen(text), "p", &problems));
        char *message = take_message(&problems, PROBLEM_SYNTAX);
        assert_contains(message, cases[i][1]);
        free(message);
        free(text);
    }
}

static void limits_and_missing_files_are_refused(void **state) {
    (void)state;
    problem *problems = NULL;
    assert_null(patch_read("none.json", &problems));
    assert_made(take_message(&problems, PROBLEM_MISSING_FILE), "none.json: no such file or directory");
    assert_null(patch_read(".", &problems));
    assert_made(take_message(&problems, PROBLEM_SYNTAX), ".: this is a folder, not a patch");

    write_text("huge.json", "");
    assert_int_equal(truncate("huge.json", PATCH_MAX_BYTES + 1), 0);
    assert_null(patch_read("huge.json", &problems));
    assert_made(take_message(&problems, PROBLEM_SYNTAX),
                "huge.json: too large: the limit for a patch is 256 MiB");

    builder text = {0};
    builder_add(&text, "{\"nodes\": {");
    for (int i = 0; i <= PATCH_MAX_NODES; i++)
        builder_add(&text, "\n\"\":0,");
    assert_null(patch_parse(text.text, text.length, "p", &problems));
    assert_made(take_message(&problems, PROBLEM_SYNTAX), "p:1000002:1: too many nodes: the limit is 1000000");
    free(text.text);
}

static void files_from_windows_load(void **state) {
    (void)state;
    static const char text[] = "{\"weft\": 1,\r\n\"nodes\": {\"a\": {\"type\": \"T\"}}}\r\n";
    char wide[2 * sizeof text] = "\xFF\xFE", *marked = text_format("\xEF\xBB\xBF%s", text);
    for (size_t i = 0; text[i]; i++)
        wide[2 + 2 * i] = text[i];
    assert_int_equal(file_write("wide.json", wide, sizeof wide), 0);
    write_text("marked.json", marked);
    problem *problems = NULL;
    patch *loaded[] = {patch_read("wide.json", &problems), patch_read("marked.json", &problems)};
    assert_null(problems);
    for (size_t i = 0; i < COUNT_OF(loaded); i++) {
        assert_nodes(loaded[i], "'a': {'type': 'T'}");
        patch_free(loaded[i]);
    }
    free(marked);
}

static void the_text_is_canonical(void **state) {
    (void)state;
    char *text =
        requoted("{'nodes': {'n10': {'links': {'In 10': 'n2.B', 'In 9': 'n2.A'}, 'z': {'b': 1, 'a': 2},"
                 "'alias': 1, 'at': [4.0e1, -0], 'type': 'T'}, 'n2': {'pins': {'X': 1e999}, 'links': {},"
                 "'type': 'U'}}, 'zoom': 0.1, 'about': null, 'weft': 1.0}");
    char *expected = requoted("{\n"
                              "  'weft': 1,\n"
                              "  'about': null,\n"
                              "  'zoom': 0.1,\n"
                              "  'nodes': {\n"
                              "    'n2': { 'type': 'U',\n"
                              "      'pins': { 'X': 1e999 },\n"
                              "      'links': {}\n"
                              "    },\n"
                              "    'n10': { 'type': 'T', 'at': [40, -0], 'alias': 1, 'z': { 'a': 2, 'b': 1 },\n"
                              "      'pins': {},\n"
                              "      'links': { 'In 9': 'n2.A', 'In 10': 'n2.B' }\n"
                              "    }\n"
                              "  }\n"
                              "}\n");
    patch *loaded = load(text);
    assert_string_equal(patch_node_at(loaded, 0).id, "n10");
    assert_made(patch_print(loaded), expected);
    patch_free(loaded);
    free(expected);
    free(text);
}

static void save(const patch *patch, const char *path) {
    char *text = patch_print(patch);
    write_text(path, text);
    free(text);
}

static void edits_of_neighbours_merge_in_git(void **state) {
    (void)state;
    static const char nodes[] = "'a': {'type': 'T'}, 'b': {'type': 'T'}";
    patch *ours = patch_of(nodes), *theirs = patch_of(nodes);
    save(ours, "base");
    // The last line of one node that an edit can touch, and the first of the next.
    patch_set(ours, LINK("a", "In"), json_of("'b.Out'"));
    patch_set(theirs, KEY("b", "at"), json_of("[1, 2]"));
    save(ours, "ours");
    save(theirs, "theirs");
    patch_set(ours, KEY("b", "at"), json_of("[1, 2]"));
    save(ours, "both");
    patch_free(ours);
    patch_free(theirs);
    int status = run_tool((const char *[]){"git", "merge-file", "ours", "base", "theirs", NULL});
    if (status < 0)
        skip();
    assert_int_equal(status, 0);
    char *both = read_text("both");
    assert_made(read_text("ours"), both);
    free(both);
}

static size_t lines_that_differ(const char *a, const char *b) {
    size_t count = 0;
    while (*a && *b) {
        size_t length = strcspn(a, "\n") + 1;
        count += strncmp(a, b, length) != 0;
        a += length;
        b += strcspn(b, "\n") + 1;
    }
    assert_true(!*a && !*b);
    return count;
}

static void one_pin_is_one_line(void **state) {
    (void)state;
    seed_random(2);
    patch *edited = patch_of("'a': {'type': 'T'}, 'b': {'type': 'T'}");
    for (int round = 0; round < 200; round++) {
        patch_place place = PIN(random_below(2) ? "a" : "b", random_below(2) ? "X" : "Y");
        cJSON *value = random_below(2) ? random_value(2) : NULL;
        bool same = json_equal(value, patch_get(edited, place));
        char *before = patch_print(edited);
        assert_true(patch_set(edited, place, value));
        char *after = patch_print(edited);
        assert_int_equal(lines_that_differ(before, after), !same);
        free(before);
        free(after);
    }
    patch_free(edited);
}

static void note(void *log, patch_place place, const cJSON *before, const cJSON *after) {
    builder_format(log, "%s.%s ", place.id ? place.id : "", place.key ? place.key : "");
    json_print(log, before);
    builder_add(log, ">");
    json_print(log, after);
    builder_add(log, ";");
}

static void listeners_hear_what_makes_a_difference(void **state) {
    (void)state;
    patch *edited = patch_of("'a': {'type': 'T'}");
    builder log = {0};
    patch_listen(edited, note, &log);
    assert_true(patch_set(edited, NODE("a"), json_of("{'pins': {}, 'type': 'T'}")));
    assert_true(patch_set(edited, PIN("a", "X"), NULL));
    assert_true(patch_set(edited, PIN("a", "X"), json_of("1")));
    assert_true(patch_set(edited, PIN("a", "X"), json_of("1.0")));
    assert_true(patch_set(edited, PIN("a", "X"), json_of("[2]")));
    // These names belong to what is being removed.
    assert_true(patch_set(edited, PIN("a", patch_get(edited, PIN("a", "X"))->string), NULL));
    assert_true(patch_set(edited, NODE(patch_node_at(edited, 0).id), NULL));
    patch_unlisten(edited, note, &log);
    assert_true(patch_set(edited, KEY(NULL, "about"), json_of("1")));
    assert_made(builder_take(&log), "a.X null>1;a.X 1>[2];a.X [2]>null;a. { \"type\": \"T\" }>null;");
    patch_free(edited);
}

static cJSON *nested(int depth) {
    cJSON *array = cJSON_CreateArray();
    if (depth > 1)
        cJSON_AddItemToArray(array, nested(depth - 1));
    return array;
}

static void edits_that_would_not_load_are_refused(void **state) {
    (void)state;
    patch *edited = patch_of("'a': {'type': 'T'}");
    cJSON *twice = json_of("{'x': 1}");
    cJSON_AddNullToObject(twice, "x");
    const struct {
        patch_place place;
        cJSON *value;
    } cases[] = {
        {PIN("missing", "X"), json_of("1")},
        {PIN(NULL, "X"), json_of("1")},
        {PIN("a", "\xFF"), json_of("1")},
        {PIN("a", "X"), cJSON_CreateString("\xFF")},
        {PIN("a", "X"), cJSON_CreateRaw("]")},
        {PIN("a", "X"), twice},
        {PIN("a", "X"), nested(253)},
        {LINK("a", "X"), json_of("1")},
        {KEY("a", "type"), NULL},
        {KEY("a", "pins"), json_of("1")},
        {KEY(NULL, "weft"), json_of("2")},
        {KEY(NULL, "nodes"), NULL},
        {NODE("b.c"), json_of("{'type': 'T'}")},
        {NODE("b"), json_of("{}")},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_false(patch_set(edited, cases[i].place, cases[i].value));
    assert_nodes(edited, "'a': {'type': 'T'}");

    assert_true(patch_set(edited, PIN("a", "X"), nested(252)));
    char *text = patch_print(edited);
    patch_free(load(text));
    free(text);
    patch_free(edited);
}

static void what_is_saved_loads_the_same(void **state) {
    (void)state;
    seed_random(3);
    for (int round = 0; round < 100; round++) {
        patch *made = random_patch(1500);
        char *text = patch_print(made);
        patch *loaded = load(text);
        assert_same(loaded, made);
        patch_free(loaded);
        patch_free(made);
        free(text);
    }
}

static void become_reaches_any_model(void **state) {
    (void)state;
    seed_random(4);
    patch *target = patch_new();
    for (int round = 0; round < 200; round++) {
        patch *model = random_patch(round % 2 ? 1500 : 10);
        patch_assign(target, model);
        assert_same(target, model);
        patch_free(model);
    }
    patch_free(target);
}

static void become_touches_only_what_differs(void **state) {
    (void)state;
    patch *target = patch_of("'a': {'type': 'T', 'pins': {'X': 1, 'Y': 2, 'Z': 3}}, 'b': {'type': 'T'}");
    patch *model = patch_of("'b': {'type': 'T'}, 'a': {'type': 'T', 'pins': {'Z': 4, 'X': 1}}");
    builder log = {0};
    patch_listen(target, note, &log);
    patch_assign(target, model);
    assert_made(builder_take(&log), "a.Y 2>null;a.Z 3>4;");
    patch_free(target);
    patch_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_of_structure_are_placed_and_named),
        cmocka_unit_test(limits_and_missing_files_are_refused),
        cmocka_unit_test(files_from_windows_load),
        cmocka_unit_test(the_text_is_canonical),
        cmocka_unit_test(edits_of_neighbours_merge_in_git),
        cmocka_unit_test(one_pin_is_one_line),
        cmocka_unit_test(listeners_hear_what_makes_a_difference),
        cmocka_unit_test(edits_that_would_not_load_are_refused),
        cmocka_unit_test(what_is_saved_loads_the_same),
        cmocka_unit_test(become_reaches_any_model),
        cmocka_unit_test(become_touches_only_what_differs),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
