// Nodes for strings.
#include "support/program.h"

#include "base/text.h"

#include <stdlib.h>

static void strings_are_joined(void **state) {
    (void)state;
    assert_node("Add (String)",
                "'Input 1': ['雪', 'снег'], 'Input 2': 'x', 'Input 3': '', 'Intersperse': 'Colon'", "Output",
                "['雪:x:', 'снег:x:']");
    assert_node("Add (String)", "'Input 1': 'a', 'Intersperse': 'Comma', 'Intersperse String': ['', '••']",
                "Output", "['a,', 'a••']");
    assert_node("Add (String)", "'Input 2': []", "Output", "[]");
    assert_node("Add (String Spectral)",
                "'Input': ['a', 'b', 'c'], 'Bin Size': [2, 0, 2], 'Intersperse': 'LineFeed'", "Output",
                "['a\\nb', '', 'c\\na']");
    assert_node("Add (String Spectral)", "'Input': []", "Output", "['']");
    assert_node("Format (String)",
                "'Input': '{1}, {0}{{0}} {7} {', 'Argument 1': ['a', 'b'], 'Argument 2': 'ü'", "Output",
                "['ü, a{0} {7} {', 'ü, b{0} {7} {']");
    assert_node("Quote (String)", "'Input': 'a', 'Quote Mode': ['French', 'HTMLComment', 'Pipe']", "Output",
                "['«a»', '<!--a-->', '|a|']");
}

static void strings_are_taken_apart(void **state) {
    (void)state;
    const char *type = "Separate (String)";
    assert_node(type, "'Input': ['a,,b,', ''], 'Intersperse': 'Comma'", "Output", "['a', '', 'b', '', '']");
    assert_pin("n.Former Index", 1, "[0, 0, 0, 0, 1]");
    assert_node(
        type,
        "'Input': 'a |b c||d| e', 'Intersperse': 'Space', 'Ignore between': 'Pipe', 'Keep Quotes': [0, 1]",
        "Output", "['a', 'b c|d', 'e', 'a', '|b c||d|', 'e']");
    assert_node(type, "'Input': 'a\\r\\nb\\nc\\rd', 'Intersperse': 'NewLineAutoDetection'", "Output",
                "['a', 'b', 'c', 'd']");
    assert_node(type, "'Input': 'a→→b→c', 'Intersperse String': ['→→', '']", "Output",
                "['a', 'b→c', 'a→→b→c']");
    assert_node("Split (String)", "'Input': ['añ😀', '', 'xyz'], 'Count': [1, 1, 2]", "Output",
                "['a', 'ñ', '😀', 'xy', 'z']");
    assert_pin("n.Former Index", 1, "[0, 0, 0, 2, 2]");
}

static void lengths_and_positions_count_characters(void **state) {
    (void)state;
    assert_node("Length (String)", "'Input': ['', 'größe', '雪😀']", "Count", "[0, 5, 2]");
    assert_node("Copy (String)", "'Input': 'größer', 'Index': [2, -4, 5, 1e30]", "Output",
                "['öße', 'grö', 'r', '']");
    assert_node("Clean (String)", "'Input': [' \\t a b\\r\\n', '  ']", "Output", "['a b', '']");
    assert_node(
        "Pad (String)",
        "'Input': 'äbc', 'Padding': '·x', 'Size': [6, 6, 6, 1, 1, 1], 'Align': ['Left', 'Center', 'Right']",
        "Output", "['äbc···', '·äbc··', '···äbc', 'ä', 'b', 'c']");
    assert_node("Repeat (String)", "'Text': 'ñ-', 'Count': [2, -1]", "Output", "['ñ-ñ-', '']");
    write_patch("'n': {'type': 'Repeat (String)', 'pins': {'Text': 'a', 'Count': 1e8}}");
    assert_problem("runtime", "longer than");
    write_patch("'n': {'type': 'Pad (String)', 'pins': {'Size': 'Infinity'}}");
    assert_problem("runtime", "more than");
}

static void case_is_known_in_all_alphabets(void **state) {
    (void)state;
    assert_node("Caps (String)",
                "'Input': 'ärгеR', 'Caps Mode': ['None', 'LowerCase', 'UpperCase', 'FirstChar']", "Output",
                "['ärгеR', 'ärгеr', 'ÄRГЕR', 'ÄrгеR']");
    assert_node("EQ (String)",
                "'Input 1': 'Öl', 'Input 2': ['Öl', 'öL', 'öL', 'öle'], 'Case Sensitive': [1, 1, 0, 0]",
                "Output", "[1, 0, 1, 0]");
    assert_pin("n.Inverse Output", 1, "[0, 1, 0, 1]");
    assert_node("Sort (String)", "'Input': ['b', 'C', 'a', 'b'], 'Alphabetic Sorting': 1", "Former Index",
                "[2, 0, 3, 1]");
    assert_node(
        "Sort (String)",
        "'Input': ['b', 'C', 'a', 'b'], 'Sort Key': [2, 1, 'NaN'], 'Allow Duplicates': 0, 'Reverse Sorting': 1",
        "Output", "['a', 'b', 'C']");
}

static void parts_are_found_and_replaced(void **state) {
    (void)state;
    assert_node(
        "Find (String)",
        "'Input': 'öxöxö', 'Substring': ['x', 'x', 'ö', ''], 'Occurence Mode': ['First', 'Last', 'All']",
        "Position", "[1, 3, 0, 2, 4]");
    assert_pin("n.Count", 1, "[1, 1, 3, 0]");
    assert_node("Subtract (String)",
                "'Operand 1': 'a-b-c', 'Operand 2': '-', 'Occurence Mode': ['First', 'Last', 'All']", "Result",
                "['ab-c', 'a-bc', 'abc']");
    assert_node("Substitute (String)",
                "'Input': ['x+y+x', 'y'], 'From': ['x', 'y'], 'To': ['1', '2', '3', '4']", "Output",
                "['1+2+1', '4']");
    assert_node("Substitute (String)", "'Input': 'aa', 'From': ['', 'a'], 'To': 'aa'", "Output", "['aaaa']");
    assert_node("Sift (String)",
                "'Input': ['Öl', 'oil', 'öle'], 'Filter': ['x', 'ö?'], 'Comparison': 'MatchesAny'", "Hits",
                "[1, 0, 0]");
    assert_pin("n.Filter Index", 1, "[1]");
    assert_node(
        "Sift (String)",
        "'Input': ['aB', 'ööb', 'b'], 'Filter': ['b', 'b', 'c'], 'Comparison': 'Contains', 'Case Sensitive': 1",
        "Input Index", "[1]");
    assert_pin("n.Found At Position", 1, "[2]");
}

static void values_become_strings_and_back(void **state) {
    (void)state;
    assert_node("AsString (Value)",
                "'Input': [1.23456, -7.6, -1e-9, -0.2, 'NaN'], 'SubType': ['Real', 'Integer']", "Output",
                "['1.2346', '-8', '0.0000', '0', 'NaN']");
    assert_node("FormatValue (String)",
                "'Input': -1234567.891, 'Characters after Comma': 2, 'Thousands Symbol': 'Dot', 'Comma "
                "Symbol': 'Comma'",
                "Output", "['-1.234.567,89']");
    assert_node("FormatValue (String)",
                "'Input': [7, 7, -7, -7], 'Characters before Comma': 3, 'Leading Zeroes': [0, 1]", "Output",
                "['  7', '007', ' -7', '-007']");
    assert_node("AsValue (String)",
                "'Input': ['10.5e2', ' 12 eggs', '-1,2e-2', 'x-.5.', '0x10', 'info', '', '-INF', 'MaxInt'], "
                "'Default': 42",
                "Output", "[1050, 12, -0.012, -0.5, 0, 42, 42, '-Infinity', 2147483647]");
    assert_node("Ord (String)",
                "'Input': 'aÿ雪', 'Offset': [0, 1, 0, 2, 3], 'Format': ['Unsigned8Bit', 'Signed8Bit', "
                "'Unsigned16Bit', 'Unicode']",
                "Output", "[97, -1, 65377, 38634, 0]");
    assert_node("Ord (String)", "'Input': '7fa', 'Format': 'HexUnsigned8Bit'", "Output", "[127]");
    assert_node("TimeToString (String)", "'Time': [36526.75, 'NaN']", "String", "['2000-01-01 18:00:00', '']");
}

static void numbers_are_spelled(void **state) {
    (void)state;
    const char *type = "SpellValue (String)";
    assert_node(type, "'Input': [0, -42, 300, 2000115]", "Output",
                "['zero', 'minus forty-two', 'three hundred', 'two million one hundred fifteen']");
    assert_node(type, "'Input': [1, 31, 1101, 1021000], 'Mode': 'German'", "Output",
                "['eins', 'einunddreißig', 'eintausendeinhunderteins', 'eine Million einundzwanzigtausend']");
    assert_node(type,
                "'Input': [1994, 48, 10, 26, 372, 128512, -1], 'Mode': ['Roman', 'LowercaseRoman', 'Hex', "
                "'VisiCalc', 'Ascii', 'Unicode', 'Unicode']",
                "Output", "['MCMXCIV', 'xlviii', '0A', 'AA', 't', '😀', '�']");
}

static void the_escapes_of_the_web(void **state) {
    (void)state;
    assert_node("Encode (String HTML)", "'Input': '<é&雪>'", "Output", "['&lt;&#233;&amp;雪&gt;']");
    assert_node("Encode (String HTML Attribute)", "'Input': '<é\\u0022>'", "Output", "['&lt;é&quot;>']");
    assert_node("Decode (String HTML)", "'Input': '&yuml;&#x41;&#66;&amp;lt;&euro;&what; &'", "Output",
                "['ÿAB&lt;€&what; &']");
    assert_node("Encode (String URL)", "'Input': 'a b/é'", "Output", "['a+b%2f%c3%a9']");
    assert_node("Decode (String URL)", "'Input': 'a+%2F%c3%a9%ff%00%2'", "Output", "['a /é�%2']");
}

static void any_text_survives_a_round_trip(void **state) {
    (void)state;
    static const char *const pieces[] = {"a", "Z", " ", "&", "%",  "+", ";",
                                         "#", "4", "<", "é", "雪", "😀", "\\n"};
    seed_random(3);
    builder list = {0};
    for (int i = 0; i < 50; i++) {
        builder_add(&list, i ? "', '" : "['");
        for (size_t length = 1 + random_below(300); length > 0; length--)
            builder_add(&list, pieces[random_below(sizeof pieces / sizeof *pieces)]);
    }
    builder_add(&list, "']");
    write_patch(
        "'a': {'type': 'Encode (String HTML)', 'pins': {'Input': %s}},"
        "'b': {'type': 'Encode (String URL)', 'links': {'Input': 'a.Output'}},"
        "'c': {'type': 'Decode (String URL)', 'links': {'Input': 'b.Output'}},"
        "'d': {'type': 'Decode (String HTML)', 'links': {'Input': 'c.Output'}},"
        "'length': {'type': 'Length (String)', 'links': {'Input': 'd.Output'}},"
        "'e': {'type': 'Split (String)', 'links': {'Input': 'd.Output'}},"
        "'f': {'type': 'Ord (String)', 'pins': {'Format': 'Unicode'}, 'links': {'Input': 'e.Output'}},"
        "'g': {'type': 'SpellValue (String)', 'pins': {'Mode': 'Unicode'}, 'links': {'Input': 'f.Output'}},"
        "'n': {'type': 'Add (String Spectral)', 'links': {'Input': 'g.Output', 'Bin Size': 'length.Count'}}",
        list.text);
    assert_pin("n.Output", 1, list.text);
    free(list.text);
}

static void format_aligns_and_passes_over_formats_for_numbers(void **state) {
    (void)state;
    assert_node("Format (String)",
                "'Input': ['[{0,5}]', '[{0,-5}]', '[{0,1}]', '{1:D3}', '{1 , 3 :0.00}', '{{{1}}}', '{0,} "
                "{0:'], 'Argument 1': 'süß', 'Argument 2': '7'",
                "Output", "['[  süß]', '[süß  ]', '[süß]', '7', '  7', '{7}', '{0,} {0:']");
    write_patch("'n': {'type': 'Format (String)', 'pins': {'Input': '{0,99999999999999999999}'}}");
    assert_problem("runtime", "would take more than");
}

static void web_codes_reach_all_of_unicode(void **state) {
    (void)state;
    assert_node("Encode (String HTML)", "'Input': 'a😀'", "Output", "['a&#128512;']");
    assert_node("Decode (String HTML)",
                "'Input': ['&AElig;&Omega;&thetasym;&rarr;&hearts;&oelig;&apos;', '&#x0001F600;&#0000000065;', "
                "'&#xD800;&#1114112;&#-5;&#x0x41;&#;&thetasyms;']",
                "Output", "['ÆΩϑ→♥œ\\u0027', '😀A', '&#xD800;&#1114112;&#-5;&#x0x41;&#;&thetasyms;']");
    assert_node("Decode (String URL)", "'Input': ['%u20AC%41%u00e9', '%uD83D%uDE00', '%uD83D%u0041', '%u12+%']",
                "Output", "['€Aé', '😀', '�A', '%u12 %']");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strings_are_joined),
        cmocka_unit_test(strings_are_taken_apart),
        cmocka_unit_test(lengths_and_positions_count_characters),
        cmocka_unit_test(case_is_known_in_all_alphabets),
        cmocka_unit_test(parts_are_found_and_replaced),
        cmocka_unit_test(values_become_strings_and_back),
        cmocka_unit_test(numbers_are_spelled),
        cmocka_unit_test(the_escapes_of_the_web),
        cmocka_unit_test(any_text_survives_a_round_trip),
        cmocka_unit_test(format_aligns_and_passes_over_formats_for_numbers),
        cmocka_unit_test(web_codes_reach_all_of_unicode),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
