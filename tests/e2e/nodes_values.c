// Arithmetic, logic, curves, noise, complex numbers and enums, against values worked out from their
// definitions.
#include "support/slices.h"

#include <math.h>

static void arithmetic_folds_from_the_left(void **state) {
    (void)state;
    assert_node("Subtract (Value)", "'Input 1': [10, 20, 30], 'Input 2': [1, 2], 'Input 3': 4", "Output",
                "[5, 14, 25]");
    assert_node("Subtract (Value)", "'Input 2': []", "Output", "[]");
    assert_node("Min (Value)", "'Input 1': [1, 5], 'Input 2': 3, 'Input 3': [2, 4, -1]", "Output",
                "[1, 3, -1]");
    assert_node("Max (Value)", "'Input 1': [1, 5], 'Input 2': 3", "Output", "[3, 5]");
    assert_node("Mod (Value)", "'Input 1': [7, -7, 5.5], 'Input 2': [3, 3, 2]", "Output", "[1, -1, 1.5]");
    assert_node("Power (Value)",
                "'Input 1': [2, -2, -4, -8, 0], 'Input 2': [10, 3, 0.5, 0.3333333333333333, 0]", "Output",
                "[1024, -8, 0, 1, 1]");
    assert_node("Log (Value)", "'Input': [8, 0.01, 1], 'Input 2': [2, 10, 1]", "Output", "[3, -2, 0]");
}

static void a_zero_divisor_is_reported_and_gives_zero(void **state) {
    (void)state;
    assert_node("Divide (Value)", "'Input': [1, 6], 'Input 2': [4, 0, -2], 'Error Handling Style': 'Ignore'",
                "Output", "[0.25, 0, -0.5]");
    assert_also("Success", "[1, 0, 1]");
    write_patch("'n': {'type': 'Divide (Value)', 'pins': {'Input 2': [1, 0]}}");
    assert_problem("runtime", "Input 2: cannot divide by zero");
    write_patch("'n': {'type': 'Mod (Value)', 'pins': {'Input 3': 0}}");
    assert_problem("runtime", "Input 3: cannot divide by zero");
}

static void values_are_split_and_rounded(void **state) {
    (void)state;
    assert_node("Frac (Value)", "'Input': [2.25, -0.25, 3]", "Whole Part", "[2, -1, 3]");
    assert_also("Real Part", "[0.25, 0.75, 0]");
    assert_node("Sign (Value)", "'Input': [-2, 0, 3]", "Sign Part", "[-1, 0, 1]");
    assert_also("Absolute Part", "[2, 0, 3]");
    assert_node("Round (Value)", "'Input': [2.5, -2.5, 1.256, 1e300], 'Digits': [0, 'NaN', 2, 99]", "Output",
                "[3, -3, 1.26, 1e300]");
    assert_node("Round (Value)", "'Input': [2.5, 3.5], 'Digits': 0, 'Rounding': 'ToEven'", "Output", "[2, 4]");
    assert_node("Pi (Value)", "", "2 Pi", "[6.2831853]");
    assert_node("Infinity (Value)", "", "Output", "['Infinity']");
}

static void comparisons_chain_and_gates_count(void **state) {
    (void)state;
    assert_node("GT (Value)", "'Input 1': [1, 2, 3, 'NaN'], 'Input 2': 2", "Output", "[0, 0, 1, 0]");
    assert_node("GE (Value)", "'Input 1': [1, 2, 3], 'Input 2': 2", "Output", "[0, 1, 1]");
    assert_node("LE (Value)", "'Input 1': [1, 2, 3], 'Input 2': 2", "Output", "[1, 1, 0]");
    assert_node("LT (Value)", "'Input 2': [-1, 0.5, 1], 'Input 3': 1", "Output", "[0, 1, 0]");
    assert_node("EQ (Value)",
                "'Input 1': [1, 1.5, 1.6, 'Infinity'], 'Input 2': [1, 1, 1, 'Infinity'], 'Epsilon': 0.5",
                "Output", "[1, 1, 0, 1]");
    assert_also("Inverse Output", "[0, 0, 1, 0]");
    const char *pairs = "'Input 1': [0, 0.49, 0.5, 7], 'Input 2': [-1, 1]";
    assert_node("AND (Boolean)", pairs, "Output", "[0, 0, 0, 1]");
    assert_node("OR (Boolean)", pairs, "Output", "[0, 1, 1, 1]");
    assert_node("XOR (Boolean)", pairs, "Output", "[0, 1, 1, 0]");
    assert_node("XOR (Boolean)", "'Input 1': 1, 'Input 2': 1, 'Input 3': 1", "Output", "[1]");
    assert_node("AND (Boolean)", "", "Output", "[1]");
    assert_node("NOT (Boolean)", "'Input': [0, 1, 'NaN']", "Output", "[1, 0, 1]");
}

static void ranges_are_mapped(void **state) {
    (void)state;
    assert_node("Map (Value)",
                "'Input': [7, 7, 7, 7, 1, 1, 1, 1], 'Source Minimum': 2, 'Source Maximum': 6, 'Destination "
                "Minimum': 10, 'Destination Maximum': 50, 'Mapping': ['Float', 'Wrap', 'Mirror', 'Clamp']",
                "Output", "[60, 20, 40, 50, 0, 40, 20, 10]");
    assert_node("Map (Value)", "'Source Maximum': 0, 'Destination Minimum': 3", "Output", "[3]");
    assert_node("Map (Value)", "'Mapping': []", "Output", "[]");
    assert_node("MapRange (Value)",
                "'Input': [-1, 0.5, 9], 'Source Center': 0, 'Source Width': 2, 'Destination Center': 10, "
                "'Destination Width': -4, 'Mapping': 'Clamp'",
                "Output", "[12, 9, 8]");
}

static void curves_bend_and_morph(void **state) {
    (void)state;
    assert_node("WaveShaper (Value)",
                "'Input': 0.125, 'Shape': ['Linear', 'Inverse', 'Triangle', 'Sine', 'Rectangle']", "Output",
                "[0.125, 0.875, 0.25, 0.8535534, 0]");
    assert_node("WaveShaper (Value)", "'Input': [0.5, 0.75, 1, -0.25], 'Shape': 'Triangle'", "Output",
                "[1, 0.5, 0, 0.5]");
    assert_node("WaveShaper (Value)", "'Input': [0.5, 1, 1.25], 'Shape': 'Rectangle'", "Output", "[1, 1, 0]");
    assert_node("Gamma (Value)", "'Input': [0.25, -0.25], 'Gamma': [2, 0.5]", "Output", "[0.0625, -0.5]");
    assert_node("InputMorph (Value)",
                "'Switch': [0.5, 1.25, 2, 2.5, -1, 'NaN'], 'Input 1': 2, 'Input 2': 4, 'Input 3': 8", "Output",
                "[3, 5, 8, 5, 8, 2]");
}

static void splines_blend_their_controls(void **state) {
    (void)state;
    const char *type = "B-Spline (Value)";
    // Four clamped controls make a Bezier curve.
    assert_node(type, "'Input': [-0.5, 0, 0.5, 9], 'Control': [0, 8, 16, 0]", "Output", "[0, 9, 0, 0]");
    assert_contains(WEFT("eval", "patch.json", "n.Out'").out, "[24, 6, -48, -48]");
    assert_contains(WEFT("eval", "patch.json", "n.Out''").out, "[0, -72, -144, -144]");
    // At a knot, a uniform cubic weighs three controls as 1 : 4 : 1.
    assert_node(
        type,
        "'Input': [0, 0.25, 1.5], 'Control': [6, 12, 0, 0], 'Input Room': 'Normal 0..1', 'Topology': 'Closed'",
        "Output", "[9, 2, 1]");
    assert_node(type, "'Input': [-0.5, 0.5], 'Control': [6, 12, 0, 0], 'Topology': 'Open (No Phantom Points)'",
                "Output", "[9, 2]");
    assert_node(
        type,
        "'Input': [-0.25, 0.25], 'Control': [0, 4, 2, 10, 20], 'Controls per Curve': [3, 0, 2], 'Degree': 1",
        "Output", "[2, 3, 12.5, 17.5]");
    assert_also("Curve Count", "[3]");
    assert_node(type, "'Input': [-0.25, 0.25], 'Inputs per Curve': 1, 'Control': [0, 4], 'Degree': [0, 99]",
                "Output", "[0, 3]");
    assert_node(type, "'Control': []", "Output", "[]");
}

static void random_numbers_repeat_from_run_to_run_but_not_from_node_to_node(void **state) {
    (void)state;
    enum { COUNT = 2000 };
    static double first[COUNT], again[COUNT], other[COUNT], later[COUNT];
    write_patch(
        "'s': {'type': 'LinearSpread (Spreads)', 'pins': {'Input': 2, 'Width': 0, 'Spread Count': 2000}},"
        "'a': {'type': 'Random (Value)', 'links': {'Scale': 's.Output'}},"
        "'b': {'type': 'Random (Value)', 'links': {'Scale': 's.Output'}},"
        "'gap': {'type': 'Subtract (Value)', 'links': {'Input 1': 'a.Output', 'Input 2': 'b.Output'}}");
    read_values("a.Output", 2, first, COUNT);
    read_values("a.Output", 2, again, COUNT);
    read_values("a.Output", 3, later, COUNT);
    read_values("gap.Output", 2, other, COUNT);
    assert_memory_equal(first, again, sizeof first);
    double sum = 0, spread = 0;
    for (size_t i = 0; i < COUNT; i++) {
        assert_true(first[i] >= 0 && first[i] < 2 && first[i] != later[i]);
        sum += first[i];
        spread += fabs(other[i]);
    }
    assert_near(sum / COUNT, 1, 0.05);
    assert_near(spread / COUNT, 2.0 / 3, 0.05); // the mean gap between two independent draws
}

static void random_integers_include_the_scale_and_avoid_doubles(void **state) {
    (void)state;
    write_patch("'n': {'type': 'Random (Value)', 'pins': {'Is Integer': 1, 'Scale': [1, -1, 0, 5], 'Enabled': "
                "[1, 1, 1, 0]}}");
    double before[4], after[4];
    for (int frames = 1; frames < 5; frames++) {
        read_values("n.Output", frames, before, 4);
        read_values("n.Output", frames + 1, after, 4);
        assert_true(before[0] + after[0] == 1 && before[1] + after[1] == -1 && after[2] == 0 && after[3] == 0);
    }
}

static void random_numbers_depend_only_on_the_id_and_the_frame(void **state) {
    (void)state;
    double alone, among_others, woken, renamed, inner[2];
    write_patch("'n': {'type': 'Random (Value)'}");
    read_values("n.Output", 5, &alone, 1);
    write_patch("'m': {'type': 'Random (Value)'}");
    read_values("m.Output", 5, &renamed, 1);
    assert_true(renamed != alone);

    // The other Random runs first, and the Switch wakes `n` only in frame 3.
    write_patch(
        "'early': {'type': 'Random (Value)'}, 'n': {'type': 'Random (Value)'},"
        "'both': {'type': 'Cons (Spreads)', 'links': {'Input 1': 'early.Output', 'Input 2': 'n.Output'}},"
        "'last': {'type': 'CDR (Spreads)', 'links': {'Input': 'both.Output'}},"
        "'ramp': {'type': 'LFO (Animation)', 'pins': {'Period': 0.05}},"
        "'late': {'type': 'Switch (Value Input)', 'links': {'Switch': 'ramp.Cycles', 'Input 1': "
        "'early.Output', 'Input 2': 'n.Output'}}");
    read_values("last.Last Slice", 5, &among_others, 1);
    read_values("late.Output", 5, &woken, 1);
    assert_true(among_others == alone && woken == alone);

    write_text("dice.json", "{\"weft\": 1, \"nodes\": {\"n\": {\"type\": \"Random (Value)\"}}}");
    write_patch("'a': {'type': 'dice.json'}, 'b': {'type': 'dice.json'}");
    read_values("a.n.Output", 5, &inner[0], 1);
    read_values("b.n.Output", 5, &inner[1], 1);
    assert_true(inner[0] != inner[1] && inner[0] != alone);
}

static void perlin_noise_is_smooth_bounded_and_layered(void **state) {
    (void)state;
    enum { COUNT = 4000 };
    static double plain[COUNT], changed[COUNT];
    const char *types[] = {"Perlin (2d)", "Perlin (3d)"};
    for (size_t k = 0; k < 2; k++) {
        write_patch(
            "'x': {'type': 'LinearSpread (Spreads)', 'pins': {'Width': 80, 'Spread Count': 4000}},"
            "'plain': {'type': '%s', 'links': {'X': 'x.Output'}},"
            "'seeded': {'type': '%s', 'pins': {'Random Seed': 1}, 'links': {'X': 'x.Output'}},"
            "'mute': {'type': '%s', 'pins': {'Octaves': [0, 3], 'Persistence': [0.5, 0]}, 'links': {'X': "
            "'x.Output'}},"
            "'rough': {'type': '%s', 'pins': {'Octaves': 1, 'Persistence': 0.25}, 'links': {'X': 'x.Output'}}",
            types[k], types[k], types[k], types[k]);
        read_values("plain.Output", 1, plain, COUNT);
        double highest = 0, lowest = 0;
        for (size_t i = 1; i < COUNT; i++) {
            assert_near(plain[i], plain[i - 1], 0.06);
            highest = fmax(highest, plain[i]);
            lowest = fmin(lowest, plain[i]);
        }
        assert_true(highest > 0.25 && highest < 1 && lowest < -0.25 && lowest > -1);
        read_values("mute.Output", 1, changed, COUNT);
        assert_memory_equal(plain, changed, sizeof plain);
        read_values("seeded.Output", 1, changed, COUNT);
        assert_memory_not_equal(plain, changed, sizeof plain);
        read_values("rough.Output", 1, changed, COUNT);
        assert_memory_not_equal(plain, changed, sizeof plain);
        for (size_t i = 0; i < COUNT; i++)
            assert_near(changed[i], plain[i], 0.25);
    }
}

static void complex_numbers_follow_their_algebra(void **state) {
    (void)state;
    const char *pair =
        "'Input Real 1': 1, 'Input Imaginary 1': 2, 'Input Real 2': [3, 0], 'Input Imaginary 2': [4, 0]";
    const char *one = "'Input Real': [3, -4], 'Input Imaginary': [4, 0]";
    const struct {
        const char *type, *pins, *real, *imaginary;
    } cases[] = {
        {"Add (Complex)", pair, "[4, 1]", "[6, 2]"},
        {"Subtract (Complex)", pair, "[-2, 1]", "[-2, 2]"},
        {"Multiply (Complex)", pair, "[-5, 0]", "[10, 0]"},
        {"Divide (Complex)", pair, "[0.44, 0]", "[0.08, 0]"},
        {"Power (Complex)", "'Input Imaginary 1': 1, 'Input Imaginary 2': 1", "[0.2078796]", "[0]"},
        {"Sqr (Complex)", one, "[-7, 16]", "[24, 0]"},
        {"Sqrt (Complex)", one, "[2, 0]", "[1, 2]"},
        {"Conjugate (Complex)", one, "[3, -4]", "[-4, 0]"},
        {"Ln (Complex)", one, "[1.6094379, 1.3862944]", "[0.9272952, 3.1415927]"},
        {"Exp (Complex)", "'Input Imaginary': 3.141592653589793", "[-1]", "[0]"},
        {"Function (Complex)", "'Input Imaginary': 1, 'Function': ['Sin', 'Cos', 'Cosh']",
         "[0, 1.5430806, 0.5403023]", "[1.1752012, 0, 0]"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_node(cases[i].type, cases[i].pins, "Output Real", cases[i].real);
        assert_also("Output Imaginary", cases[i].imaginary);
    }
    assert_node("Abs (Complex)", one, "Output", "[5, 4]");
    assert_node("Arg (Complex)", one, "Output", "[0.9272952, 3.1415927]");
}

static void enums_turn_into_numbers_and_names_and_back(void **state) {
    (void)state;
    assert_node("Ord2Enum (Enum)", "'Ord Value': [0, 4, -1], 'Entries': ['a', 'b', 'c']", "Enum",
                "['a', 'b', 'c']");
    assert_node("Enum2Ord (Enum)", "'Enum': ['c', 'a'], 'Entries': ['a', 'b', 'c']", "Ord Value", "[2, 0]");
    assert_node("Enum2String (Enum)", "'Enum': ['c', 'a']", "String Value", "['c', 'a']");
    assert_node("String2Enum (Enum)", "'String Value': ['b', 'x'], 'Entries': ['a', 'b']", "Enum",
                "['b', 'a']");
    assert_also("Valid Input", "[1, 0]");
    write_patch("'n': {'type': 'Enum2Ord (Enum)', 'pins': {'Enum': 'x'}}");
    assert_problem("bad-value", "\"x\" is not among them");
    write_patch("'n': {'type': 'String2Enum (Enum)', 'pins': {'String Value': '%0300d'}}", 0);
    assert_problem("runtime", "too long");
}

static void entries_without_a_list_fit_the_input_that_they_feed(void **state) {
    (void)state;
    write_patch(
        "'number': {'type': 'Ord2Enum (Enum)', 'pins': {'Ord Value': [1, 2, 2, 5, -4]}},"
        "'name': {'type': 'String2Enum (Enum)', 'pins': {'String Value': 'Inverse'}},"
        "'a': {'type': 'WaveShaper (Value)', 'pins': {'Input': 0.1}, 'links': {'Shape': 'number.Enum'}},"
        "'b': {'type': 'WaveShaper (Value)', 'pins': {'Input': 0.1}, 'links': {'Shape': 'name.Enum'}}");
    assert_pin("a.Output", 1, "[0.9, 0.2, 0.2, 0.1, 0.9]");
    assert_pin("b.Output", 1, "[0.9]");
}

static void round_goes_up_down_or_towards_zero(void **state) {
    (void)state;
    const char *type = "Round (Value)";
    assert_node(type, "'Input': [1.21, -1.29, 1.1], 'Rounding': 'Ceiling'", "Output", "[1.3, -1.2, 1.1]");
    assert_node(type, "'Input': [1.29, -1.21], 'Rounding': 'Floor'", "Output", "[1.2, -1.3]");
    assert_node(type, "'Input': [1.29, -1.29], 'Rounding': 'Truncate'", "Output", "[1.2, -1.2]");
    assert_node(type, "'Input': 1234, 'Digits': [-1, -2, 400], 'Rounding': 'Ceiling'", "Output",
                "[1240, 1300, 1234]");
    assert_node(type, "'Input': [0.29, 1.1], 'Digits': 2, 'Rounding': ['Floor', 'Ceiling']", "Output",
                "[0.29, 1.1]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_folds_from_the_left),
        cmocka_unit_test(a_zero_divisor_is_reported_and_gives_zero),
        cmocka_unit_test(values_are_split_and_rounded),
        cmocka_unit_test(comparisons_chain_and_gates_count),
        cmocka_unit_test(ranges_are_mapped),
        cmocka_unit_test(curves_bend_and_morph),
        cmocka_unit_test(splines_blend_their_controls),
        cmocka_unit_test(random_numbers_repeat_from_run_to_run_but_not_from_node_to_node),
        cmocka_unit_test(random_integers_include_the_scale_and_avoid_doubles),
        cmocka_unit_test(random_numbers_depend_only_on_the_id_and_the_frame),
        cmocka_unit_test(perlin_noise_is_smooth_bounded_and_layered),
        cmocka_unit_test(complex_numbers_follow_their_algebra),
        cmocka_unit_test(enums_turn_into_numbers_and_names_and_back),
        cmocka_unit_test(entries_without_a_list_fit_the_input_that_they_feed),
        cmocka_unit_test(round_goes_up_down_or_towards_zero),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
