// Nodes with a memory, frame by frame.
#include "base/text.h"
#include "support/picture.h"
#include "support/slices.h"

#include <math.h>
#include <stdlib.h>

// A patch with the node `n`, and `a` and `b` for it to link to: formulas of the frame's number, f.
static void write_scene(const char *type, const char *pins, const char *links, const char *a, const char *b) {
    write_patch(
        "'count': {'type': 'FrameCounter (Animation)', 'pins': {'Enable': 1}},"
        "'f': {'type': 'Add (Value)', 'pins': {'Input 2': -1}, 'links': {'Input 1': 'count.Frame Count'}},"
        "'a': {'type': 'Expr (Value)', 'pins': {'Variable Names': 'f', 'Term': '%s'}, 'links': {'f': "
        "'f.Output'}},"
        "'b': {'type': 'Expr (Value)', 'pins': {'Variable Names': 'f', 'Term': '%s'}, 'links': {'f': "
        "'f.Output'}},"
        "'ones': {'type': 'LinearSpread (Spreads)', 'pins': {'Input': 1, 'Width': 0}, 'links': {'Spread "
        "Count': 'b.Output'}},"
        "'n': {'type': '%s', 'pins': {%s}, 'links': {%s}}",
        a, b, type, pins, links);
}

// The one value on an output of `n` in frames 0, 1, 2 and so on.
#define assert_course(output, ...) check_course("n." output, (double[]){__VA_ARGS__, NAN}, __LINE__)
static void check_course(const char *pin, const double *expected, int line) {
    for (int frame = 0; !isnan(expected[frame]); frame++) {
        double value = 0;
        read_values(pin, frame + 1, &value, 1);
        check_near(value, expected[frame], 1e-9, __FILE__, line);
    }
}

static void latches_keep_their_state(void **state) {
    (void)state;
    write_scene("FlipFlop (Animation)", "", "'Set': 'a.Output', 'Reset': 'b.Output'", "(f=1) + (f=3)", "f=3");
    assert_course("Output", 0, 1, 1, 0, 0);
    write_scene("Toggle (Animation)", "'Input': 1", "'Reset': 'a.Output'", "f=2", "0");
    assert_course("Inverse Output", 0, 1, 1, 0, 1);
    write_scene("MultiFlipFlop (Animation)", "", "'Set 2': 'a.Output', 'Set 3': 'b.Output'", "f=3", "f % 2");
    assert_course("Output", 0, 2, 2, 1, 1);
    write_scene("Hysteresis (Animation)", "'Low Level': 0.5, 'High Level': 1.5", "'Input': 'a.Output'",
                "2 - abs(f - 2)", "0");
    assert_course("Output", 0, 0, 1, 1, 0);
}

static void the_counter_wraps_clamps_or_goes_on(void **state) {
    (void)state;
    write_patch("'n': {'type': 'Counter (Animation)', 'pins': {'Up': 1, 'Maximum': 2, 'Mode': ['Wrap', "
                "'Clamp', 'Unlimited']}}");
    assert_pin("n.Output", 4, "[1, 2, 4]");
    assert_pin("n.Overflow", 3, "[1, 1, 0]");
    assert_pin("n.Overflow", 4, "[0, 1, 0]");
    write_scene("Counter (Animation)", "'Minimum': 1, 'Maximum': 5, 'Default': 2",
                "'Down': 'a.Output', 'Reset': 'b.Output'", "f>0", "f=4");
    assert_course("Output", 2, 1, 5, 4, 2);
    assert_course("Underflow", 0, 0, 1, 0);
    write_patch("'n': {'type': 'Counter (Animation)', 'pins': {'Up': 1, 'Maximum': 0.3, 'Increment': 0.1}}");
    assert_course("Output", 0.1, 0.2, 0.3, 0, 0.1);
}

static void edges_and_changes_bang_for_one_frame(void **state) {
    (void)state;
    write_scene("TogEdge (Animation)", "", "'Input': 'a.Output'", "(f<1) + (f>2)", "0");
    assert_course("Up Edge", 0, 0, 0, 1, 0);
    assert_course("Down Edge", 0, 1, 0, 0);
    write_scene("Change (Animation)", "", "'Input': 'a.Output'", "if(f<2, 5, sqrt(-1))", "0");
    assert_course("OnChange", 0, 0, 1, 0);
    write_scene("OnOpen (Animation)", "", "'Simulate': 'a.Output'", "f=2", "0");
    assert_course("Bang", 1, 0, 1, 0);
    write_scene("FrameDifference (Animation)", "", "'Input': 'a.Output'", "5 + min(f, 2)^2", "0");
    assert_course("Output", 0, 1, 3, 0);
    write_scene("FrameVelocity (Animation)", "", "'Position': 'a.Output'", "min(f, 1)", "0");
    assert_course("Velocity", 0, 60, 0);
}

static void new_slices_bang_only_if_asked_to(void **state) {
    (void)state;
    const char *nodes[][2] = {{"Change (Animation)", "n.OnChange"}, {"TogEdge (Animation)", "n.Up Edge"}};
    for (size_t i = 0; i < 2; i++) {
        write_scene(nodes[i][0], "'Bang On Create': [1, 0]", "'Input': 'ones.Output'", "0",
                    "if(f=2, 0, min(f + 2, 3))");
        assert_pin(nodes[i][1], 1, "[1, 0]");
        assert_pin(nodes[i][1], 2, "[0, 0, 1]");
        assert_pin(nodes[i][1], 3, "[]");
        assert_pin(nodes[i][1], 4, "[1, 0, 1]");
    }
}

static void strings_are_watched_held_and_delayed(void **state) {
    (void)state;
    write_patch(
        "'f': {'type': 'FrameCounter (Animation)', 'pins': {'Enable': 1}},"
        "'entry': {'type': 'Ord2Enum (Enum)', 'pins': {'Entries': ['', 'a', 'a', 'b']}, 'links': {'Ord Value': "
        "'f.Frame Count'}},"
        "'text': {'type': 'Enum2String (Enum)', 'links': {'Enum': 'entry.Enum'}},"
        "'n': {'type': 'Change (Animation)', 'links': {'Input': 'text.String Value'}},"
        "'held': {'type': 'S+H (Animation)', 'pins': {'Set': [0, 1]}, 'links': {'Input': 'text.String Value'}},"
        "'late': {'type': 'FrameDelay (Animation)', 'pins': {'Default 1': 'first'}, 'links': {'Input 1': "
        "'text.String Value'}}");
    assert_course("OnChange", 0, 0, 1);
    assert_pin("held.Output", 3, "['a', 'b']");
    assert_pin("late.Output 1", 1, "['first']");
    assert_pin("late.Output 1", 4, "['b']");
    assert_node("S+H (Animation)", "'Input': ['a', 'b'], 'Set On Create': 0", "Output", "['']");
}

static void a_sample_is_held(void **state) {
    (void)state;
    write_scene("S+H (Animation)", "", "'Input': 'a.Output', 'Set': 'b.Output'", "f + 10", "(f=2) + (f=3)");
    assert_course("Output", 10, 10, 12, 13, 13);
    write_scene("S+H (Animation)", "'Set On Create': 0", "'Input': 'ones.Output', 'Set': 'a.Output'", "f % 2",
                "3 - f");
    assert_pin("n.Output", 1, "[0]");
    assert_pin("n.Output", 3, "[1, 1]");
    assert_pin("n.Output", 4, "[]");
}

static void a_frame_delay_closes_a_loop(void **state) {
    (void)state;
    write_patch(
        "'f': {'type': 'LFO (Animation)', 'pins': {'Period': 0.05}},"
        "'n': {'type': 'FrameDelay (Animation)', 'pins': {'Default 1': 1, 'Default 2': [1, 2]}, 'links': "
        "{'Input 1': 'twice.Output', 'Initialize': 'f.Change'}},"
        "'twice': {'type': 'Multiply (Value)', 'pins': {'Input 2': 2}, 'links': {'Input 1': 'n.Output 1'}}");
    assert_course("Output 1", 1, 2, 4, 1, 2);
    assert_pin("n.Output 2", 1, "[1, 2]");
    assert_pin("n.Output 2", 2, "[0]");
    // Behind a Switch, it has kept what came in the frame before it is first needed.
    write_patch("'f': {'type': 'FrameCounter (Animation)', 'pins': {'Enable': 1}},"
                "'late': {'type': 'FrameDelay (Animation)', 'pins': {'Default 1': 9}, 'links': {'Input 1': "
                "'f.Frame Count'}},"
                "'n': {'type': 'Switch (Value Input)', 'links': {'Switch': 'f.Frame Count', 'Input 1': "
                "'late.Output 1'}}");
    assert_pin("n.Output", 2, "[1]");
}

static void a_frame_delay_feeds_a_picture_back(void **state) {
    (void)state;
    write_patch(
        "'n': {'type': 'FrameDelay (Animation)', 'pins': {'Default 1': []}, 'links': {'Input 1': "
        "'screen.Texture Out'}},"
        "'old': {'type': 'Template (Effect)', 'links': {'Texture': 'n.Output 1'}},"
        "'f': {'type': 'FrameCounter (Animation)', 'pins': {'Enable': 1}},"
        "'tint': {'type': 'RetroColors (Color)', 'pins': {'Mode': 'CGA'}, 'links': {'Index': 'f.Frame Count'}},"
        "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'old.Layer', 'Background Color': "
        "'tint.Output'}}");
    // Each frame has a background of its own, and shows the one before at half the size.
    picture nested = RENDER("32x32", "--frames", "3", "--node", "screen");
    assert_color(pixel_at(nested, 2, 16), 0, 170, 170, 255, 1);
    assert_color(pixel_at(nested, 10, 16), 0, 170, 0, 255, 1);
    assert_color(pixel_at(nested, 16, 16), 0, 0, 170, 255, 1);
}

static void a_delay_looks_back_in_time(void **state) {
    (void)state;
    write_scene("Delay (Animation)",
                "'Time': [0, 0.05, 0.025, 0.025, 9], 'Mode': ['Linear', 'Linear', 'Linear', 'Step', 'Linear']",
                "'Input': 'a.Output'", "10 + f", "0");
    assert_pin("n.Output", 100, "[109, 106, 107.5, 107, 10]");
    // The input has been at rest for a while before it jumps, and is again afterwards.
    write_scene("Delay (Animation)", "'Time': 0.025", "'Input': 'a.Output'", "f>4", "0");
    assert_course("Output", 0, 0, 0, 0, 0, 0, 0.5, 1, 1);
    write_scene("Delay (Animation)", "'Time': 0.01666666666666667, 'Reset Value': 7",
                "'Input': 'a.Output', 'Reset': 'b.Output'", "f", "f=2");
    assert_course("Output", 0, 0, 7, 7, 3);
    write_scene("Delay (Animation)", "'Time': 0", "'Input': 'a.Output', 'Insert': 'b.Output'", "f + 1", "f=2");
    assert_course("Output", 1, 1, 3, 3);
    write_scene("Delay (Animation)", "'Time': 0.05", "'Input': 'ones.Output'", "0", "f");
    assert_pin("n.Output", 1, "[]");
    assert_pin("n.Output", 4, "[1, 1, 1]");
}

static void timers_end_on_the_same_frame(void **state) {
    (void)state;
    write_scene("MonoFlop (Animation)", "'Time': 0.05, 'Retriggerable': 0", "'Set': 'a.Output'",
                "(f=1) + (f=2)", "0");
    assert_course("Output", 0, 1, 1, 1, 0);
    write_scene("MonoFlop (Animation)", "'Time': 0.05", "'Set': 'a.Output', 'Reset': 'b.Output'",
                "(f<3) + (f=6)", "f=7");
    assert_course("Output", 1, 1, 1, 1, 1, 0, 1, 0);
    write_scene("MonoFlop (Animation Framebased)", "'Frames': 2", "'Set': 'a.Output'", "(f=1) + (f=2)", "0");
    assert_course("Output", 0, 1, 1, 1, 0);
    write_scene("TimerFlop (Animation)", "'Time': 0.05", "'Set': 'a.Output'", "(f>0) * (f<6)", "0");
    assert_course("Output", 0, 0, 0, 0, 1, 1, 0);
    assert_course("Running", 0, 0, 1 / 3.0, 2 / 3.0, 1, 1, 0);
}

static void clocks_add_up(void **state) {
    (void)state;
    write_scene("Stopwatch (Animation)", "", "'Run': 'a.Output', 'Reset': 'b.Output'", "f<>2", "f=5");
    assert_course("Output", 0, 1 / 60.0, 2 / 60.0, 2 / 60.0, 3 / 60.0, 0, 1 / 60.0);
    write_scene("Integrate (Differential)", "", "'Position In': 'a.Output'", "if(f=2, sqrt(-1), 60 * (f + 1))",
                "0");
    assert_course("Position Out", 0, 1, 3, 3, 7);
    write_patch("'open': {'type': 'OnOpen (Animation)'}, 'not': {'type': 'NOT (Boolean)', 'links': {'Input': "
                "'open.Bang'}},"
                "'n': {'type': 'LFO (Animation)', 'pins': {'Phase': 0.375}, 'links': {'Pause': 'not.Output'}}");
    assert_course("Output", 0.375, 0.375, 0.375);
}

// The goal jumps from 5 to 6 in frame 1, so frame 31 is half a second later.
static void write_jump(const char *type, const char *pins) {
    write_scene(type, pins, "'Go To Position': 'a.Output'", "5 + (f>0)", "0");
}

static void filters_follow_their_curves_and_arrive(void **state) {
    (void)state;
    write_jump("LinearFilter (Animation)", "'FilterTime': [2, 0.5, 0, 'NaN']");
    assert_pin("n.Position Out", 1, "[5, 5, 5, 5]");
    assert_pin("n.Position Out", 32, "[5.25, 6, 6, 6]");
    assert_pin("n.Velocity Out", 32, "[0.5, 0, 0, 0]");
    write_jump("Damper (Animation)", "'FilterTime': [1, 0]");
    assert_pin("n.Position Out", 32, "[5.8210256, 6]"); // 6 - (1 + pi) / e^pi
    assert_pin("n.Velocity Out", 32, "[0.8530087, 0]"); // 2 pi^2 / e^pi
    write_jump("Oscillator (Animation)", "");
    assert_pin("n.Position Out", 32, "[6.0432139]"); // 6 + 1 / e^pi
    double position = 0;
    read_values("n.Position Out", 300, &position, 1);
    assert_true(position == 6);
    write_jump("Newton (Animation)", "'Acceleration': [1, 9, 16, 0]");
    assert_pin("n.Position Out", 32, "[5.125, 5.875, 6, 5]");
    assert_pin("n.Velocity Out", 32, "[0.5, 1.5, 0, 0]");
}

static void filters_go_round_and_get_over_nan(void **state) {
    (void)state;
    write_scene("LinearFilter (Animation)", "'Cyclic': ['Cyclic', 'NotCyclic']", "'Go To Position': 'a.Output'",
                "if(f>0, 0.2, 0.9)", "0");
    assert_pin("n.Position Out", 32, "[0.05, 0.55]");
    write_scene("Damper (Animation)", "", "'Go To Position': 'a.Output'", "if(f=1, sqrt(-1), f)", "0");
    assert_pin("n.Position Out", 3, "[2]");
}

// A change of the pace that is too small to matter starts a new journey in each frame.
static void a_journey_may_be_broken_off_anywhere(void **state) {
    (void)state;
    const char *filters[][2] = {{"Damper (Animation)", "FilterTime"},
                                {"Oscillator (Animation)", "FilterTime"},
                                {"Newton (Animation)", "Acceleration"}};
    for (size_t i = 0; i < 3; i++) {
        double positions[2];
        char *links = text_format("'Go To Position': 'a.Output', '%s': 'b.Output'", filters[i][1]);
        for (size_t broken = 0; broken < 2; broken++) {
            write_scene(filters[i][0], "", links, "(f>0) - 1.2 * (f>20)", broken ? "3 + f * 1e-12" : "3");
            read_values("n.Position Out", 90, &positions[broken], 1);
        }
        free(links);
        assert_near(positions[0], positions[1], 1e-7);
    }
}

static void envelopes_rise_and_fall(void **state) {
    (void)state;
    write_scene("Decay (Animation)", "'Decay': 0.05", "'Input': 'a.Output'", "f=1", "0");
    assert_course("Output", 0, 1, 2 / 3.0, 1 / 3.0, 0, 0);
    write_scene("Decay (Animation)",
                "'Attack': 1, 'Decay': 0.25, 'Terrain': ['Ascending', 'Descending', 'Valley', 'Hill']",
                "'Input': 'a.Output'", "if(f>0, 9, -0.1)", "0");
    assert_pin("n.Output", 31, "[0.4, 1.9, 0.475, 1.6]");
    write_scene("ADSR (Animation)",
                "'Attack Time': 0.03333333333333333, 'Decay Time': 0.03333333333333333, 'Sustain Level': 0.6, "
                "'Release Time': 0.05",
                "'Input': 'a.Output'", "(f>0) * (f<6)", "0");
    assert_course("Output", 0, 0.5, 1, 0.8, 0.6, 0.6, 0.4, 0.2, 0, 0);
}

static void a_frame_turns_a_framebased_monoflop_on_or_off_but_not_both(void **state) {
    (void)state;
    const char *type = "MonoFlop (Animation Framebased)";
    write_scene(type, "'Frames': 2, 'Set': 1, 'Retriggerable': 0", "", "0", "0");
    assert_course("Output", 1, 1, 0, 1, 1, 0, 1);
    write_scene(type, "'Frames': 2, 'Set': 1", "", "0", "0");
    assert_course("Output", 1, 1, 1, 1);
    write_scene(type, "'Frames': 0, 'Set': 1", "", "0", "0");
    assert_course("Output", 1, 0, 1, 0);
    write_scene(type, "'Frames': 2.4", "'Set': 'a.Output'", "f=0", "0");
    assert_course("Output", 1, 1, 0);
    write_scene(type, "'Frames': 9", "'Set': 'a.Output', 'Reset': 'b.Output'", "f=0", "(f=0) + (f=2)");
    assert_course("Output", 1, 1, 0, 0);
}

static void change_compares_raw_slices_by_their_bytes(void **state) {
    (void)state;
    write_patch(
        "'ramp': {'type': 'LFO (Animation)', 'pins': {'Period': 0.05}},"
        "'sum': {'type': 'Add (Value)', 'links': {'Input 1': 'ramp.Cycles', 'Input 2': 'ramp.Output'}},"
        "'bytes': {'type': 'AsRaw (Value)', 'pins': {'Format': 'Byte'}, 'links': {'Input': 'sum.Output'}},"
        "'n': {'type': 'Change (Animation)', 'links': {'Input': 'bytes.Output'}}");
    assert_course("OnChange", 0, 0, 0, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(latches_keep_their_state),
        cmocka_unit_test(the_counter_wraps_clamps_or_goes_on),
        cmocka_unit_test(edges_and_changes_bang_for_one_frame),
        cmocka_unit_test(new_slices_bang_only_if_asked_to),
        cmocka_unit_test(strings_are_watched_held_and_delayed),
        cmocka_unit_test(a_sample_is_held),
        cmocka_unit_test(a_frame_delay_closes_a_loop),
        cmocka_unit_test(a_frame_delay_feeds_a_picture_back),
        cmocka_unit_test(a_delay_looks_back_in_time),
        cmocka_unit_test(timers_end_on_the_same_frame),
        cmocka_unit_test(clocks_add_up),
        cmocka_unit_test(filters_follow_their_curves_and_arrive),
        cmocka_unit_test(filters_go_round_and_get_over_nan),
        cmocka_unit_test(a_journey_may_be_broken_off_anywhere),
        cmocka_unit_test(envelopes_rise_and_fall),
        cmocka_unit_test(a_frame_turns_a_framebased_monoflop_on_or_off_but_not_both),
        cmocka_unit_test(change_compares_raw_slices_by_their_bytes),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
