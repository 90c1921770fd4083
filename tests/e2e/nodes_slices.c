// Nodes that rearrange, choose and keep slices of any type.
#include "support/picture.h"

#include "base/text.h"

#include <stdlib.h>

#define LETTERS "['a', 'b', 'c', 'd', 'e']"

static void get_slice_picks_bins_and_goes_round(void **state) {
    (void)state;
    const char *type = "GetSlice (Spreads)";
    assert_node(type, "'Input': " LETTERS ", 'Index': [1, -1, 7, 2.5, 'NaN', 1e300]", "Output",
                "['b', 'e', 'c', 'c', 'a', 'c']");
    assert_node(type, "'Input': " LETTERS ", 'Bin Size': [1, 2], 'Index': [3, 0]", "Output", "['e', 'a', 'a']");
    assert_pin("n.Output Bins", 1, "[2, 1]");
    assert_node(type, "'Input': [[1,0,0,1], [0,1,0,1]], 'Index': 1", "Output", "[[0, 1, 0, 1]]");
    assert_node(type, "'Input': []", "Output", "[]");
    assert_node(type, "'Index': []", "Output", "[]");
}

static void get_spread_takes_runs(void **state) {
    (void)state;
    const char *type = "GetSpread (Spreads)";
    assert_node(type, "'Input': " LETTERS ", 'Offset': [3, 1, 1], 'Count': [3, 0, -2]", "Output",
                "['d', 'e', 'a', 'a', 'e']");
    assert_pin("n.Output Bin Size", 1, "[3, 0, 2]");
    assert_node(type, "'Input': [1, 2, 3, 4], 'Input Bin Size': 2, 'Offset': 1, 'Count': 5", "Output",
                "[2, 1, 2, 1, 2, 4, 3, 4, 3, 4]");
    assert_node(type, "'Input': [], 'Count': 3", "Output", "[]");
}

static void select_drops_and_repeats(void **state) {
    (void)state;
    assert_node("Select (Value)", "'Input': " LETTERS ", 'Select': [2, -1, 1]", "Output",
                "['a', 'a', 'c', 'd', 'd']");
    assert_pin("n.Former Slice", 1, "[0, 0, 2, 3, 3]");
    assert_node("Select (Value)", "'Input': [1, 2, 3, 4], 'Select': [0, 2], 'Vector Size': 2", "Output",
                "[3, 4, 3, 4]");
    assert_node("Select (Value Bin)", "'Input': [1, 2, 3, 4], 'Input Bin Size': [1, 3], 'Select': [1, 2, 1]",
                "Output", "[1, 2, 3, 4, 2, 3, 4, 1]");
    assert_pin("n.Output Bin Size", 1, "[1, 6, 1]");
    write_patch("'n': {'type': 'Select (Value)', 'pins': {'Input': 'a', 'Select': [1, 'Infinity']}}");
    assert_problem("runtime", "a pin holds at most");
}

static void spreads_are_counted_and_parted(void **state) {
    (void)state;
    assert_node("Count (Value)", "'Input': " LETTERS, "Count", "[5]");
    assert_node("Count (Value)", "'Input': [1, 2, 3], 'Vector Size': 2", "Count", "[2]");
    assert_node("Count (Value)", "'Input': []", "High", "[-1]");
    assert_node("CAR (Spreads)", "'Input': " LETTERS ", 'Bin Size': [2, 0, 3]", "First Slice", "['a', 'c']");
    assert_pin("n.Remainder", 1, "['b', 'd', 'e']");
    assert_node("CDR (Spreads)", "'Input': [1, 2, 3, 4], 'Vector Size': 2", "Last Slice", "[3, 4]");
    assert_pin("n.Remainder", 1, "[1, 2]");
    assert_node("CDR (Spreads)", "'Input': []", "Last Slice", "[]");
    assert_node("Pairwise (Spreads)", "'Input': [1, 2, 3, 4, 5], 'Input Bin Size': [3, 2]", "Output 1",
                "[1, 2, 4]");
    assert_pin("n.Output 2", 1, "[2, 3, 5]");
    assert_pin("n.Output Bin Size", 1, "[2, 1]");
    assert_node("SplitAt (Spreads)", "'Input': [1, 2, 3], 'Index': [-1, 9]", "Left", "[1, 2, 1, 2, 3]");
    assert_pin("n.Right", 1, "[3]");
}

static void slices_are_set_inserted_and_deleted(void **state) {
    (void)state;
    assert_node("SetSlice (Spreads)", "'Spread': " LETTERS ", 'Input': ['x', 'y', 'z'], 'Index': [-1, 1, 1]",
                "Output", "['a', 'z', 'c', 'd', 'x']");
    assert_node("SetSlice (Spreads)", "'Spread': [1, 2, 3], 'Input': [7, 8, 9], 'Bin Size': 2, 'Index': [1, 0]",
                "Output", "[9, 7, 7, 8]");
    assert_pin("n.Output Bin Size", 1, "[2, 2]");
    assert_node("SetSlice (Spreads)", "'Spread': [1, 2], 'Index': []", "Output", "[1, 2]");
    assert_node("SetSlice (Spreads)", "'Spread': []", "Output", "[]");
    assert_node("InsertSlice (Spreads)",
                "'Spread': ['a', 'b'], 'Input': ['w', 'x', 'y', 'z'], 'Index': [1, -1, 0, 1]", "Output",
                "['y', 'a', 'w', 'z', 'b', 'x']");
    assert_node("InsertSlice (Spreads)", "'Spread': [1, 2, 3], 'Input': [8, 9], 'Bin Size': [1, 2], 'Index': 1",
                "Output", "[1, 8, 9, 2, 3]");
    assert_node("InsertSlice (Spreads)", "'Spread': [], 'Input': [8, 9], 'Index': [0, 5]", "Output", "[8, 9]");
    assert_node("DeleteSlice (Spreads)", "'Input': " LETTERS ", 'Index': [1, -1, 6]", "Output",
                "['a', 'c', 'd']");
    assert_node("DeleteSlice (Spreads)", "'Input': [1, 2, 3, 4], 'Bin Size': [1, 3]", "Output", "[2, 3, 4]");
    assert_node("SetSpread (Spreads)", "'Spread': [0, 0, 0], 'Input': 1, 'Count': [2, 3, 1]", "Output",
                "[1,1,0, 1,1,1, 1,0,0]");
    assert_node("SetSpread (Spreads)",
                "'Spread': ['a', 'b', 'c'], 'Input': ['x', 'y'], 'Count': -1, 'Offset': 2", "Output",
                "['y', 'b', 'x']");
    assert_node("Swap (Spreads)", "'Input': [1, 2, 3], 'Source Index': -4, 'Target Index': [1, 2]", "Output",
                "[3, 1, 2]");
}

static void slices_change_their_order(void **state) {
    (void)state;
    assert_node("Reverse (Spreads)", "'Input': " LETTERS, "Output", "['e', 'd', 'c', 'b', 'a']");
    assert_node("Reverse (Spreads)", "'Input': [1, 2, 3, 4], 'Vector Size': 2", "Output", "[3, 4, 1, 2]");
    assert_node("Reverse (Spreads)", "'Input': [1, 2, 3, 4], 'Bin Size': 2, 'Reverse': [0, 1, 1]", "Output",
                "[1, 2, 4, 3, 2, 1]");
    assert_node("Shift (Spreads)", "'Input': [1, 2, 3, 4], 'Phase': [0.25, 0], 'Steps': [0, -1]", "Output",
                "[4, 1, 2, 3, 2, 3, 4, 1]");
    assert_node("SwapDim (Spreads)", "'Input': [1, 2, 3, 4, 5], 'Column Count': 3, 'Row Count': 2", "Output",
                "[1, 4, 2, 5, 3, 1]");
    assert_node("SwapDim (Spreads)",
                "'Input': [1,2, 3,4, 5,6, 7,8], 'Column Count': 2, 'Row Count': 2, 'Bin Size': 2", "Output",
                "[1,2, 5,6, 3,4, 7,8]");
}

static void spreads_are_joined_and_dealt_out(void **state) {
    (void)state;
    assert_node("Cons (Spreads)", "'Input 1': [], 'Input 2': ['a', 'b'], 'Input 3': 'c'", "Output",
                "['a', 'b', 'c']");
    assert_pin("n.Output Bin Size", 1, "[0, 2, 1]");
    assert_node("Zip (Value)", "'Input 1': [1, 2, 3], 'Input 2': [8, 9]", "Output", "[1, 8, 2, 9, 3, 8]");
    assert_node("Zip (Value)", "'Input 1': [1, 2, 3], 'Input 2': 9, 'Vector Size': 2", "Output",
                "[1, 2, 9, 9, 3, 1, 9, 9]");
    assert_node("Zip (Value)", "'Input 1': []", "Output", "[]");
    assert_node("Zip (Value)", "'Input 1': 'a', 'Input 2': [], 'Input 3': ['b', 'c'], 'Allow Empty Spreads': 1",
                "Output", "['a', 'b', 'a', 'c']");
    assert_node("Zip (Value Bin)", "'Input 1': [1, 2, 3], 'Input Bin Size 1': [1, 2], 'Input 2': [8, 9]",
                "Output", "[1, 8, 9, 2, 3, 8, 9]");
    assert_pin("n.Output Bin Size", 1, "[1, 2, 2, 2]");
    assert_node("Unzip (Value)", "'Input': " LETTERS, "Output 2", "['b', 'd', 'a']");
    assert_node("Unzip (Value)", "'Input': []", "Output 1", "[]");
    assert_node("Unzip (Value Bin)", "'Input': [1, 2, 3, 4]", "Output 2", "[3, 4]");
    assert_node("Unzip (Value Bin)", "'Input': [1, 2, 3, 4], 'Input Bin Size': [1, 1, 2]", "Output 1",
                "[1, 3, 4]");
    assert_pin("n.Output Bin Size 2", 1, "[1, 1]");
    assert_node("Stallone (Spreads)", "'Input Count': 2, 'Input 1': [1, 2], 'Input 2': 9, 'Spread Count': 5",
                "Output 1", "[1, 9, 2, 9, 1]");
    assert_node("Stallone (Spreads)",
                "'Input Count': 2, 'Output Count': 3, 'Input 1': ['a', 'b', 'c'], 'Input 2': ['x', 'y', 'z'], "
                "'Input Sort': 'Pin', 'Output Sort': 'Pin', 'Spread Count': 2",
                "Output 2", "['c', 'x']");
    assert_node("Stallone (Spreads)", "'Output Count': 2, 'Input 1': [1, 2, 3, 4], 'Spread Count': 2",
                "Output 2", "[2, 4]");
}

static void switches_pick_and_leave_the_rest_at_rest(void **state) {
    (void)state;
    const char *type = "Switch (Value Input)";
    assert_node(type, "'Switch': -1, 'Input 1': [], 'Input 3': ['a', 'b']", "Output", "['a', 'b']");
    assert_node(type, "'Switch': [0, 1], 'Input 1': [1, 2, 3], 'Input 2': 9, 'Input 3': []", "Output",
                "[1, 9, 3]");
    assert_node(type, "'Switch': [0, 1], 'Input 1': []", "Output", "[]");
    assert_node(type, "'Switch': []", "Output", "[]");
    write_patch("'bad': {'type': 'I (Spreads)', 'pins': {'.. To [': 1e12}},"
                "'n': {'type': '%s', 'pins': {'Input 1': 5}, 'links': {'Input 2': 'bad.Output'}}",
                type);
    assert_int_equal(WEFT("eval", "patch.json", "n.Output").status, 0);
    assert_int_equal(WEFT("eval", "patch.json", "n.Output", "--set", "n.Switch=1").status, 1);
    assert_node("Switch (Value Output)", "'Switch': [0, 1], 'Input': ['a', 'b', 'c']", "Output 1",
                "['a', '', 'c']");
    assert_node("Switch (Value Output)", "'Input': [[0, 0, 0, 1]]", "Output 2", "[[1, 1, 1, 1]]");
    assert_node("AvoidNIL (Spreads)", "'Input': [], 'Default': [4, 5]", "Output", "[4, 5]");
    assert_node("AvoidNIL (Spreads)", "'Input': 'a', 'Default': 'b'", "Output", "['a']");
}

// Its Cycles are the number of the frame.
#define FRAME_NODE "'frame': {'type': 'LFO (Animation)', 'pins': {'Period': 0.016666}},"

// Beside the node "n" is one that bangs in frames 3, 6 and so on.
static void write_timed(const char *type, const char *pins, const char *links) {
    write_patch(FRAME_NODE "'beat': {'type': 'LFO (Animation)', 'pins': {'Period': 0.04999}},"
                           "'n': {'type': '%s (Spreads)', 'pins': {%s}, 'links': {%s}}",
                type, pins, links);
}

static void a_queue_keeps_the_newest_first(void **state) {
    (void)state;
    write_timed("Queue", "'Insert': 1, 'Frame Count': 3", "'Input': 'frame.Cycles'");
    assert_pin("n.Output", 2, "[1, 0]");
    assert_pin("n.Output", 6, "[5, 4, 3]");
    write_timed("Queue", "'Frame Count': -1", "'Input': 'frame.Cycles', 'Insert': 'beat.Change'");
    assert_pin("n.Output", 3, "[]");
    assert_pin("n.Output", 11, "[9, 6, 3]");
    write_timed("Queue", "'Input': ['a', 'b'], 'Insert': 1, 'Frame Count': 2", "'Reset': 'beat.Change'");
    assert_pin("n.Output Bin Size", 3, "[2, 2]");
    assert_pin("n.Output", 4, "['a', 'b']");
    assert_pin("n.Output", 5, "['a', 'b', 'a', 'b']");
    // It fills up with a value that changes only now and then.
    write_timed("Queue", "'Insert': 1, 'Frame Count': 2", "'Input': 'beat.Cycles'");
    assert_pin("n.Output", 7, "[2, 1]");
    assert_pin("n.Output", 8, "[2, 2]");
}

static void a_queue_takes_textures_round_a_cycle(void **state) {
    (void)state;
    // In each frame, what was drawn before moves a pixel to the right, and the next color comes in at the left.
    write_patch(
        "'past': {'type': 'Queue (Spreads)', 'pins': {'Insert': 1}, 'links': {'Input': 'screen.Texture Out'}},"
        "'step': {'type': 'Translate (Transform)', 'pins': {'X': 0.25}},"
        "'full': {'type': 'Scale (Transform)', 'pins': {'X': 2, 'Y': 2}, 'links': {'Transform In': "
        "'step.Transform Out'}},"
        "'quad': {'type': 'Template (Effect)', 'links': {'Texture': 'past.Output', 'Transform': "
        "'full.Transform Out'}},"
        "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'quad.Layer', 'Background Color': "
        "'color.Output'}}," FRAME_NODE "'color': {'type': 'GetSlice (Spreads)', 'pins': {'Input': ['#ff0000', "
        "'#00ff00', '#0000ff']}, 'links': {'Index': 'frame.Cycles'}}");
    picture trail = RENDER("8x8", "--frames", "3", "--node", "screen");
    assert_color(pixel_at(trail, 0, 4), 0, 0, 255, 255, 1);
    assert_color(pixel_at(trail, 1, 4), 0, 255, 0, 255, 1);
    assert_color(pixel_at(trail, 2, 4), 255, 0, 0, 255, 1);
}

static void buffers_keep_spreads_in_places(void **state) {
    (void)state;
    write_timed("RingBuffer", "'Set': 1, 'Frame Count': 3", "'Input': 'frame.Cycles'");
    assert_pin("n.Output Bin Size", 2, "[1, 1, 0]");
    assert_pin("n.Output", 5, "[3, 4, 2]");
    assert_pin("n.Phase", 5, "[0.5]");
    write_timed("Buffer", "'Input': ['x', 'y'], 'Default': '-', 'Frame Count': 4",
                "'Index': 'frame.Cycles', 'Set': 'beat.Change'");
    assert_pin("n.Output", 1, "['-', '-', '-', '-']");
    assert_pin("n.Output Bin Size", 8, "[1, 1, 2, 2]");
    write_timed("Buffer", "'Frame Count': 1e12", "");
    assert_problem("runtime", "at most");
    write_timed("Store", "'Index': -1", "'Input': 'frame.Cycles', 'Insert': 'beat.Change'");
    assert_pin("n.Output", 11, "[3, 6, 9]");
    write_timed("Store", "'Input': " LETTERS ", 'Index': [1, 1], 'Flush': 1, 'Remove': [1, 0], 'Set': [0, 1]",
                "");
    assert_pin("n.Output", 1, "['a', 'b', 'd', 'e']");
    // The beat comes in frames 3, 6 and so on.
    write_timed("Buffer", "'Frame Count': 9", "'Index': 'frame.Cycles', 'Set': 'beat.Change'");
    assert_pin("n.Phase", 3, "[0]");
    assert_pin("n.Phase", 6, "[0.375]");
    assert_pin("n.Phase", 7, "[0.75]");
    write_timed("Buffer", "'Index': []", "");
    assert_pin("n.Output", 1, "[]");
}

static char *random_strings(size_t count) {
    builder list = {0};
    for (size_t i = 0; i < count; i++)
        builder_format(&list, "%s'%zu'", i ? ", " : "[", random_below(1000));
    builder_add(&list, "]");
    return builder_take(&list);
}

static void what_is_taken_apart_comes_together_again(void **state) {
    (void)state;
    seed_random(5);
    for (int round = 0; round < 10; round++) {
        size_t width = 1 + random_below(3), vectors = 2 * (1 + random_below(40)), steps = random_below(200);
        char *input = random_strings(width * vectors);
        write_patch(
            "'a': {'type': 'Unzip (Value)', 'pins': {'Input': %1$s, 'Vector Size': %2$zu}},"
            "'b': {'type': 'Zip (Value)', 'pins': {'Vector Size': %2$zu}, 'links': {'Input 1': 'a.Output 2', "
            "'Input 2': 'a.Output 1'}},"
            "'c': {'type': 'Reverse (Spreads)', 'pins': {'Vector Size': %2$zu, 'Bin Size': 2}, 'links': "
            "{'Input': 'b.Output'}},"
            "'d': {'type': 'Shift (Spreads)', 'pins': {'Steps': %3$zu}, 'links': {'Input': 'c.Output'}},"
            "'e': {'type': 'GetSpread (Spreads)', 'pins': {'Offset': %3$zu, 'Count': %4$zu}, 'links': "
            "{'Input': 'd.Output'}},"
            "'f': {'type': 'SplitAt (Spreads)', 'pins': {'Index': %3$zu}, 'links': {'Input': 'e.Output'}},"
            "'n': {'type': 'Cons (Spreads)', 'links': {'Input 1': 'f.Left', 'Input 2': 'f.Right'}}",
            input, width, steps, width * vectors);
        assert_pin("n.Output", 1, input);
        free(input);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(get_slice_picks_bins_and_goes_round),
        cmocka_unit_test(get_spread_takes_runs),
        cmocka_unit_test(select_drops_and_repeats),
        cmocka_unit_test(spreads_are_counted_and_parted),
        cmocka_unit_test(slices_are_set_inserted_and_deleted),
        cmocka_unit_test(slices_change_their_order),
        cmocka_unit_test(spreads_are_joined_and_dealt_out),
        cmocka_unit_test(switches_pick_and_leave_the_rest_at_rest),
        cmocka_unit_test(a_queue_keeps_the_newest_first),
        cmocka_unit_test(a_queue_takes_textures_round_a_cycle),
        cmocka_unit_test(buffers_keep_spreads_in_places),
        cmocka_unit_test(what_is_taken_apart_comes_together_again),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
