// Reading vvvv's XML, and the table that maps its names.
#include "support/check.h"

#include "base/array.h"
#include "base/text.h"
#include "vvvv/v4p.h"
#include "vvvv/v4p_table.h"

#include <string.h>

static const char sample[] =
    "<!DOCTYPE PATCH SYSTEM 'http://vvvv.org/versions/vvvv45beta27.2.dtd' >\n"
    "<PATCH>\n"
    "<LINK srcnodeid='2' srcpinname='Out' dstnodeid='1' dstpinname='In'><LINKPOINT x='1' y='2'/></LINK>\n"
    "<NODE id='1' systemname='A (B)' nodename='a.v4p' filename='x\\a.v4p' componentmode='InABox'>\n"
    " <BOUNDS type='Node' left='15' top='15'/><BOUNDS type='Box' left='150' top='-30' width='45' "
    "height='60'/>\n"
    " <BOUNDS type='Window' left='9' top='9'/>\n"
    " <PIN pinname='Text' values='|a,&cr;&lf;b||&tab;|,c'/><PIN pinname='Nil' slicecount='0' values='7'/>\n"
    " <PIN pinname='Shown' visible='1'/><PIN pinname='Out' pintype='Output' values='1'/>\n"
    " <PIN pinname='Bytes' encoded='1' values='aGkA6Q=='/>\n"
    "</NODE>\n"
    "<INFO><PIN pinname='Stray' values='1'/></INFO>\n"
    "</PATCH>\n";

static v4p_file *parse(const char *text, problem **problems) {
    return v4p_parse(text, strlen(text), "p.v4p", problems);
}

static void a_file_gives_its_nodes_and_links(void **state) {
    (void)state;
    v4p_file *file = parse(sample, NULL);
    assert_string_equal(file->version, "27.2");
    assert_int_equal(arrlenu(file->links), 1);
    assert_string_equal(file->links->from, "2");
    assert_string_equal(file->links->input, "In");
    const v4p_node *node = file->nodes;
    assert_string_equal(node->filename, "x\\a.v4p");
    assert_memory_equal(&node->bounds, (&(v4p_bounds){10, -2, 3, 4}), sizeof node->bounds);
    assert_int_equal(arrlenu(node->pins), 3);
    assert_string_equal(node->pins[0].slices[0], "a,\r\nb|\t");
    assert_string_equal(node->pins[0].slices[1], "c");
    assert_int_equal(node->pins[1].count, 0);
    assert_string_equal(node->pins[2].slices[0], "hi␀é");
    v4p_free(file);
}

static void old_files_lack_a_doctype(void **state) {
    (void)state;
    v4p_file *file = parse("<PATCH><NODE><PIN pinname='a' values='é&lf;'/></NODE></PATCH>", NULL);
    assert_string_equal(file->version, "");
    assert_string_equal(file->nodes->pins->slices[0], "é\n");
    v4p_free(file);
}

static void values_are_cut_at_commas_outside_bars(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"", "[]"},
                                           {"||", "[]"},
                                           {"1,2", "[1][2]"},
                                           {",", "[][]"},
                                           {"||,||", "[][]"},
                                           {"||||", "[|]"},
                                           {"|a,b|,c", "[a,b][c]"},
                                           {"|||a|||", "[|a|]"},
                                           {"|open,", "[open,]"},
                                           {"|", "[]"}};
    arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        v4p_pin pin;
        builder slices = {0};
        v4p_split(&pin, cases[i][0], &arena);
        for (size_t k = 0; k < pin.count; k++)
            builder_format(&slices, "[%s]", pin.slices[k]);
        assert_made(builder_take(&slices), cases[i][1]);
    }
    arena_free(&arena);
}

static void assert_refused(const char *text, const char *message) {
    problem *problems = NULL;
    assert_null(parse(text, &problems));
    assert_int_equal(problems->kind, PROBLEM_SYNTAX);
    assert_contains(problems->message, message);
    problems_free(&problems);
}

static void assert_made_refused(char *text, const char *message) {
    assert_refused(text, message);
    free(text);
}

static void assert_refused_repeated(const char *start, const char *part, int count, const char *message) {
    builder text = {0};
    builder_add(&text, start);
    while (count-- > 0)
        builder_add(&text, part);
    assert_made_refused(text.text, message);
}

static void bad_xml_gets_a_line_and_a_cause(void **state) {
    (void)state;
    assert_refused("", "p.v4p:1:1: the file is empty or ends before <PATCH>");
    assert_refused("<PATCH>\n<NODE>\n</PATCH>", "p.v4p:3:3: mismatched tag");
    assert_refused("<PATCH>\n<NODE/>\n", "p.v4p:3:1: the file ends before </PATCH>");
    assert_refused("<html/>", "this is no vvvv patch");
    assert_refused("<!DOCTYPE PATCH [<!ENTITY other SYSTEM 'other.txt'>]><PATCH>&other;</PATCH>",
                   "declarations of its own");
    assert_refused("<!DOCTYPE PATCH [<!ENTITY a '<NODE/>'><!ENTITY b '&a;&a;&a;'>]><PATCH>&b;&b;</PATCH>",
                   "declarations of its own");
    assert_refused_repeated("<PATCH>", "<A>", 300, "nested more than 256");
    assert_refused_repeated("<PATCH><NODE>", "<PIN values=''/>", 5000, "too many values");
    assert_refused_repeated("<PATCH>", "<LINK/>", 5000, "too many links");
}

static void what_the_conversion_would_multiply_is_limited(void **state) {
    (void)state;
    assert_made_refused(text_format("<PATCH><NODE systemname='%01025d'/></PATCH>", 0), "a name is too long");
    builder fan = {0};
    builder_add(&fan, "<PATCH>");
    for (int i = 0; i < 5000; i++)
        builder_format(&fan, "<LINK srcnodeid='a' dstnodeid='%d'/>", i);
    assert_made_refused(fan.text, "too many links");
}

static void damaged_text_is_read_or_refused(void **state) {
    (void)state;
    seed_random(1);
    for (int round = 0; round < 3000; round++) {
        size_t length = random_below(4) ? sizeof sample - 1 : 1 + random_below(sizeof sample - 1);
        char *text = memcpy(memory_zeroed(length, 1), sample, length);
        for (size_t changes = random_below(4); changes-- > 0;)
            text[random_below(length)] = random_below(2) ? sample[random_below(length)] : (char)random_bits();
        problem *problems = NULL;
        v4p_file *file = v4p_parse(text, length, "p.v4p", &problems);
        assert_int_equal(arrlenu(problems), !file);
        problems_free(&problems);
        v4p_free(file);
        free(text);
    }
}

static void patterns_have_stars_and_choices(void **state) {
    (void)state;
    assert_true(v4p_matches("Cons ({String,Color}{, Legacy})", "CONS (color legacy)"));
    assert_true(v4p_matches("* (String*", "Add (String Spectral)"));
    assert_true(v4p_matches("[ From ..", "[ from .."));
    assert_true(v4p_matches("{a,}", ""));
    assert_false(v4p_matches("Cons ({String,Color})", "Cons (String Legacy)"));
    assert_false(v4p_matches("Input", "Input 1"));
    assert_false(v4p_matches("Input 1", "Input"));
    arena arena = {0};
    assert_string_equal(v4p_renamed("{Old,Older} * Size", "Size *", "Old 12 Size", &arena), "Size 12");
    assert_string_equal(v4p_renamed("* Transform", "*", "A B Transform", &arena), "A B");
    arena_free(&arena);
}

static void assert_renames(const char *version, const char *node, const char *pin, const char *expected) {
    static const char text[] = "# A comment\nlist\t$KINDS\tB,C\r\nword\tEX9\tLayer\n"
                               "node\tA (B)\tbefore 27.2\n\tin\tP\tOlder\n"
                               "node\tA ({$KINDS})\n\tin\tP\tOld\tbefore 34.101\n\n"
                               "node\t*\n\tin\tP\t\tNew\n";
    v4p_table table = {0};
    assert_true(v4p_table_parse(&table, text, version, "t.tsv", NULL));
    const v4p_rule **rules = v4p_rules_for(&table, node);
    assert_string_equal(v4p_find_rule(rules, V4P_IN, pin)->cells[1], expected);
    assert_string_equal(v4p_reworded(&table, "Group (ex9 Priority)", &table.arena), "Group (Layer Priority)");
    assert_string_equal(v4p_reworded(&table, "A (EX9.Other)", &table.arena), "A (EX9.Other)");
    arrfree(rules);
    v4p_table_free(&table);
}

static void the_first_row_for_the_version_stands(void **state) {
    (void)state;
    assert_renames("9.10", "A (B)", "P", "Older");
    assert_renames("27.2", "A (B)", "P", "Old");
    assert_renames("34.9", "A (C)", "p", "Old");
    assert_renames("34.101", "A (C)", "P", "New");
    assert_renames("", "A (B)", "P", "New");
}

static void a_faulty_row_is_refused_by_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"\nnode\tA\nrename\tB", "t.tsv:3: the row starts with an unknown"},
                                           {"in\tA B", "t.tsv:1: the row has too few"},
                                           {"drop\tA\tB", "t.tsv:1: the row has too many"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        v4p_table table = {0};
        problem *problems = NULL;
        assert_false(v4p_table_parse(&table, cases[i][0], "", "t.tsv", &problems));
        assert_contains(problems->message, cases[i][1]);
        problems_free(&problems);
        v4p_table_free(&table);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_gives_its_nodes_and_links),
        cmocka_unit_test(old_files_lack_a_doctype),
        cmocka_unit_test(values_are_cut_at_commas_outside_bars),
        cmocka_unit_test(bad_xml_gets_a_line_and_a_cause),
        cmocka_unit_test(what_the_conversion_would_multiply_is_limited),
        cmocka_unit_test(damaged_text_is_read_or_refused),
        cmocka_unit_test(patterns_have_stars_and_choices),
        cmocka_unit_test(the_first_row_for_the_version_stands),
        cmocka_unit_test(a_faulty_row_is_refused_by_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
