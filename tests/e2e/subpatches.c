// A patch file as a node, and links without a line.
#include "support/program.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

static void keep_as(const char *path) {
    char *text = read_text("patch.json");
    write_text(path, text);
    free(text);
}

static void write_ramp(void) {
    write_patch(
        "'period': {'type': 'IOBox (Value)', 'at': [100, 0], 'pins': {'Name': 'Period', 'Input': 2}},"
        "'gain': {'type': 'IOBox (Value)', 'at': [0, 0], 'pins': {'Name': 'Gain', 'Input': 10}},"
        "'lfo': {'type': 'LFO (Animation)', 'links': {'Period': 'period.Output'}},"
        "'scaled': {'type': 'Multiply (Value)', 'links': {'Input 1': 'lfo.Output', 'Input 2': 'gain.Output'}},"
        "'out': {'type': 'IOBox (Value)', 'pins': {'Name': 'Ramp'}, 'links': {'Input': 'scaled.Output'}}");
    keep_as("parts/ramp.json");
}

static void named_boxes_are_pins_and_each_use_has_its_own_state(void **state) {
    (void)state;
    write_ramp();
    write_patch("'plain': {'type': 'parts/ramp.json'},"
                "'quick': {'type': 'parts\\\\Ramp.json', 'pins': {'Period': [1, 0.75]}, 'links': {'Gain': "
                "'plain.Ramp'}}");
    assert_pin("plain.Ramp", 31, "[2.5]");
    assert_pin("quick.Ramp", 31, "[1.25, 1.6666667]");
    assert_pin("quick.lfo.Output", 31, "[0.5, 0.6666667]");
    assert_json(WEFT("describe", "ramp (Patch)", "--path", "parts", "--json").out,
                "{'type': 'ramp (Patch)', 'help': 'A patch.', 'inputs': [{'name': 'Gain', 'type': 'value', "
                "'default': 10, 'help': ''},"
                "{'name': 'Period', 'type': 'value', 'default': 2, 'help': ''}], 'outputs': [{'name': 'Ramp', "
                "'type': 'value', 'help': ''}]}");
}

static void a_generic_pin_takes_each_uses_type(void **state) {
    (void)state;
    write_patch("'in': {'type': 'IOBox (Node)', 'pins': {'Name': 'In'}},"
                "'out': {'type': 'IOBox (Node)', 'pins': {'Name': 'Out'}, 'links': {'Input': 'in.Output'}}");
    keep_as("through.json");
    write_patch("'red': {'type': 'IOBox (Color)', 'pins': {'Input': '#ff0000'}},"
                "'a': {'type': 'through.json', 'links': {'In': 'red.Output'}}, 'b': {'type': 'through.json', "
                "'pins': {'In': 'text'}}");
    assert_pin("a.Out", 1, "[[1, 0, 0, 1]]");
    assert_pin("b.Out", 1, "['text']");
}

static void problems_name_the_way_in(void **state) {
    (void)state;
    write_patch("'typo': {'type': 'Ad (Value)'}");
    keep_as("broken.json");
    write_patch("'part': {'type': 'broken.json'}");
    assert_problem("missing-node", "part.typo: there is no node type");
    assert_contains(WEFT("check", "patch.json", "--set", "part.typo.Input 1=2").err, "is inside a subpatch");
    write_patch("'a': {'type': 'IOBox (Value)', 'pins': {'Name': 'X'}}, 'b': {'type': 'IOBox (Value)', 'pins': "
                "{'Name': 'X'}}");
    keep_as("broken.json");
    write_patch("'part': {'type': 'broken.json'}");
    assert_problem("bad-value", "two IOBoxes in broken.json have the Name");
    write_text("broken.json", "{");
    assert_problem("syntax", "broken.json:1:");
    write_ramp();
    write_patch("'part': {'type': 'parts/ramp.json', 'pins': {'Gian': 1}}");
    assert_problem("missing-pin", "did you mean \"Gain\"?");
}

static void nesting_has_limits(void **state) {
    (void)state;
    write_patch("'back': {'type': 'patch.json'}");
    keep_as("other.json");
    write_patch("'forth': {'type': 'other.json'}");
    assert_problem("runtime", "patch.json: the patch contains itself (node forth.back)");
    for (int depth = 70; depth >= 0; depth--) {
        write_patch("'n': {'type': 'deep%d.json'}", depth + 1);
        char name[32];
        snprintf(name, sizeof name, "deep%d.json", depth);
        keep_as(name);
    }
    assert_problem("runtime", "nested more than 64 deep");
}

static void what_is_sent_is_received_in_any_patch(void **state) {
    (void)state;
    write_patch("'r': {'type': 'R (Patch)', 'pins': {'Receive String': 'speed'}}");
    keep_as("listener.json");
    write_patch("'s': {'type': 'S (Patch)', 'pins': {'Send String': 'speed', 'Input': [3, 4]}}, 'part': "
                "{'type': 'listener.json'},"
                "'unheard': {'type': 'R (Patch)', 'pins': {'Receive String': 'other', 'Default': 7}}");
    assert_pin("part.r.Output", 1, "[3, 4]");
    assert_pin("unheard.Output", 1, "[7]");
    write_patch("'a': {'type': 'S (Patch)', 'pins': {'Send String': 'x'}}, 'b': {'type': 'S (Patch)', 'pins': "
                "{'Send String': 'x'}}");
    assert_problem("bad-link", "b.Send String: a already sends as \"x\"");
}

static void the_order_of_senders_does_not_matter(void **state) {
    (void)state;
#define SENDER(id, value) "'" id "': {'type': 'S (Patch)', 'pins': {'Send String': 'x', 'Input': " #value "}},"
#define RECEIVER "'r': {'type': 'R (Patch)', 'pins': {'Receive String': 'x'}}"
    const char *patches[] = {SENDER("s2", 2) SENDER("s10", 10) RECEIVER,
                             SENDER("s10", 10) SENDER("s2", 2) RECEIVER};
    for (size_t i = 0; i < COUNT_OF(patches); i++) {
        write_patch("%s", patches[i]);
        assert_json(WEFT("eval", "patch.json", "r.Output").out, "{'r.Output': [2]}");
        assert_problem("bad-link", "s10.Send String: s2 already sends");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_boxes_are_pins_and_each_use_has_its_own_state),
        cmocka_unit_test(a_generic_pin_takes_each_uses_type),
        cmocka_unit_test(problems_name_the_way_in),
        cmocka_unit_test(nesting_has_limits),
        cmocka_unit_test(what_is_sent_is_received_in_any_patch),
        cmocka_unit_test(the_order_of_senders_does_not_matter),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
