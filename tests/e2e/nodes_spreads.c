// Nodes that make spreads of values, and those that sum up, sort and search them.
#include "support/program.h"

#include <cJSON.h>

static void integers_count_both_ways(void **state) {
    (void)state;
    const char *type = "I (Spreads)";
    assert_node(type, "'[ From ..': [2, 1, 7], '.. To [': [5, -2, 7]", "Output", "[2, 3, 4, 1, 0, -1]");
    assert_node(type, "'.. To [': 4, 'Phase': -0.25", "Output", "[3, 0, 1, 2]");
    assert_node(type, "'.. To [': 2, 'Phase': ['NaN', 0.99]", "Output", "[0, 1, 0, 1]");
    assert_node(type, "'.. To [': []", "Output", "[]");
    write_patch("'n': {'type': 'I (Spreads)', 'pins': {'.. To [': 'Infinity'}}");
    assert_problem("runtime", "a pin holds at most");
}

static void circles_peaks_and_bars(void **state) {
    (void)state;
    assert_node("CircularSpread (Spreads)", "'Spread Count': 4, 'Input X': 1, 'Height': 4", "Output X",
                "[1.5, 1, 0.5, 1]");
    assert_pin("n.Output Y", 1, "[0, 2, 0, -2]");
    assert_node("CircularSpread (Spreads)", "'Spread Count': [2, 1], 'Factor': 0.5, 'Phase': 0.25", "Output X",
                "[0, -0.5, 0]");
    assert_node("PeakSpread (Spreads)", "'Input': [1.2, 9], 'Spread Count': [3, 2]", "Output",
                "[0, 1, 0, 0, 0]");
    assert_node("BarSpread (Spreads)", "'Input': [1.2, -1], 'Spread Count': [3, 2]", "Output",
                "[1, 1, 0, 0, 0]");
}

static void crosses_run_through_x_first(void **state) {
    (void)state;
    assert_node("Cross (2d)", "'X In': [1, 2, 3], 'Y In': [7, 8]", "X Out", "[1, 2, 3, 1, 2, 3]");
    assert_pin("n.Y Out", 1, "[7, 7, 7, 8, 8, 8]");
    assert_node("Cross (2d)", "'X In': [1, 2, 3], 'Y In': [7, 8, 9], 'Include Lower': 0, 'Include Equal': 0",
                "X Out", "[2, 3, 3]");
    assert_pin("n.Y Out", 1, "[7, 7, 8]");
    assert_node("Cross (2d)", "'X In': [1, 2], 'Y In': [7, 8, 9], 'Include Upper': 0", "X Out",
                "[1, 1, 2, 1, 2]");
    assert_node("Cross (2d)", "'X In': []", "Y Out", "[]");
    assert_node("Cross (3d)", "'X In': [1, 2], 'Y In': [3, 4], 'Z In': [5, 6]", "Y Out",
                "[3, 3, 4, 4, 3, 3, 4, 4]");
    assert_pin("n.Z Out", 1, "[5, 5, 5, 5, 6, 6, 6, 6]");
    // Over many blocks: each of 0 to 299 comes 300 times.
    write_patch(
        "'i': {'type': 'I (Spreads)', 'pins': {'.. To [': 300}},"
        "'cross': {'type': 'Cross (2d)', 'links': {'X In': 'i.Output', 'Y In': 'i.Output'}},"
        "'n': {'type': 'Add (Value Spectral)', 'pins': {'Bin Size': -2}, 'links': {'Input': 'cross.Y Out'}}");
    assert_pin("n.Output", 1, "[3352500, 10102500]");
}

#define assert_resampled(pins, expected) assert_node("Resample (Spreads)", pins, "Output", expected)

static void resample_has_a_mode_for_each_need(void **state) {
    (void)state;
    assert_resampled(
        "'Input': [1, 2, 3], 'Spread Count': 5, 'Mode': ['Repeat', 'Point', 'Mirror', 'BorderLeft', "
        "'BorderCenter', 'BorderRight', 'Linear']",
        "[1,2,3,1,2, 1,1,2,2,3, 1,2,3,3,2, 1,2,3,3,3, 1,1,2,3,3, 1,1,1,2,3, 1,1.5,2,2.5,3]");
    assert_resampled("'Input': [1, 2, 4, 8], 'Spread Count': 2, 'Mode': ['Point', 'Linear', 'BorderCenter']",
                     "[1, 4, 1.5, 6, 2, 4]");
    assert_resampled("'Input': [0, 4], 'Spread Count': 4, 'Mode': 'Linear', 'Cyclic Spread': 1",
                     "[0, 2, 4, 2]");
    assert_resampled("'Input': [0.9, 0.3], 'Spread Count': 3, 'Mode': 'Linear', 'Cyclic Values': 1",
                     "[0.9, 0.1, 0.3]");
    assert_resampled(
        "'Input': [0, 16, 0], 'Spread Count': 5, 'Mode': ['Cubic', 'Hermite'], 'Hermite Tension': 1",
        "[0,9,16,9,0, 0,8,16,8,0]");
    assert_resampled("'Input': [0, 6, 0], 'Spread Count': 3, 'Mode': 'Spline'", "[1, 4, 1]");
    assert_resampled("'Input': [0, 10, 2, 20], 'Vector Size': 2, 'Spread Count': 3, 'Mode': 'Linear'",
                     "[0, 10, 1, 15, 2, 20]");
    assert_resampled("'Input': [1, 2, 3], 'BinSize': [1, 0, 2], 'Spread Count': [2, 5, 3]", "[1, 1, 2, 3, 2]");
    assert_resampled("'Input': [], 'Spread Count': 3", "[]");
}

static void bins_follow_the_rules(void **state) {
    (void)state;
    const char *type = "Add (Value Spectral)";
    assert_node(type, "'Input': [1, 2, 4, 8, 16]", "Output", "[31]");
    assert_node(type, "'Input': [1, 2, 4, 8, 16], 'Bin Size': 2", "Output", "[3, 12, 17]");
    assert_node(type, "'Input': [1, 2, 4, 8, 16], 'Bin Size': -2", "Output", "[7, 25]");
    assert_node(type, "'Input': [1, 2, 4, 8, 16], 'Bin Size': [1, 0, 2]", "Output", "[1, 0, 6, 8, 0, 17]");
    assert_node(type, "'Input': [1, 2], 'Bin Size': [0, 'NaN']", "Output", "[0, 0]");
    assert_node(type, "'Input': [1, 2, 4, 8, 16], 'Vector Size': 2", "Output", "[21, 11]");
    assert_node(type, "'Input': [], 'Bin Size': [2, 3]", "Output", "[0, 0]");
    assert_node(type, "'Bin Size': []", "Output", "[]");
    write_patch("'n': {'type': '%s', 'pins': {'Bin Size': 1e15}}", type);
    assert_problem("runtime", "bin sizes");
}

static void spectral_nodes_sum_up_each_bin(void **state) {
    (void)state;
    const char *pins = "'Input': [1, 4, 2, 8], 'Bin Size': [2, 0, 2]";
    assert_node("Multiply (Value Spectral)", pins, "Output", "[4, 1, 16]");
    assert_node("Mean (Spectral)", pins, "Output", "[2.5, 0, 5]");
    assert_node("MeanSquare (Spectral)", pins, "Output", "[8.5, 0, 34]");
    assert_node("RootMeanSquare (Spectral)", "'Input': [1, -7]", "Output", "[5]");
    assert_node("GeometricMean (Spectral)", pins, "Output", "[2, 0, 4]");
    assert_node("HarmonicMean (Spectral)", pins, "Output", "[1.6, 0, 3.2]");
    assert_node("Variance (Spectral)", pins, "Unbiased Estimate Of Variance", "[4.5, 0, 18]");
    assert_pin("n.Maximum Likelihood Estimate Of Variance", 1, "[2.25, 0, 9]");
    assert_pin("n.Variance Of Sample Mean", 1, "[2.25, 0, 9]");
    assert_node("Bounds (Spectral)", "'Input': ['NaN', 3, -1, 2]", "Center", "[1]");
    assert_pin("n.Width", 1, "[4]");
    assert_pin("n.Minimum", 1, "[-1]");
    assert_pin("n.Maximum", 1, "[3]");
    assert_node("AND (Boolean Spectral)", "'Input': [1, 0.5, 1, 0, 0, 0.4], 'Bin Size': 2", "Output",
                "[1, 0, 0]");
    assert_node("OR (Boolean Spectral)", "'Input': [1, 0.5, 1, 0, 0, 0.4], 'Bin Size': 2", "Output",
                "[1, 1, 0]");
}

static void integral_and_differential(void **state) {
    (void)state;
    assert_node("Integral (Spreads)", "'Input': [1, 2, 3, 4], 'Input Bin Size': 2, 'Offset': [0, 10]", "Output",
                "[0, 1, 3, 10, 13, 17]");
    assert_pin("n.Output Bin Size", 1, "[3, 3]");
    assert_node("Integral (Spreads)", "'Input': [1, 2, 3, 4], 'Vector Size': 2, 'Append Offset': 0", "Output",
                "[1, 2, 4, 6]");
    assert_node("Integral (Spreads)", "'Input': [], 'Offset': 5", "Output", "[5]");
    assert_node("Integral (Spreads)", "'Input': [], 'Append Offset': 0", "Output", "[]");
    assert_node("Integral (Spreads)", "'Input': [], 'Keep Nil': 1", "Output", "[]");
    assert_node("Differential (Spreads)", "'Input': []", "Output", "[]");
    assert_pin("n.Offset", 1, "[0]");
    assert_node("Differential (Spreads)", "'Input': [1, 3, 7, 9], 'Input Bin Size': [3, 0, 1]", "Output",
                "[2, 4]");
    assert_pin("n.Offset", 1, "[1, 0, 9]");
    assert_pin("n.Output Bin Size", 1, "[2, 0, 0]");
}

static void sorting_and_searching(void **state) {
    (void)state;
    assert_node("Sort (Spreads)", "'Input': [2, 'NaN', 0, '-Infinity', -0.0, 2, -1]", "Former Index",
                "[3, 6, 2, 4, 0, 5, 1]");
    assert_node("Sort (Spreads)", "'Input': [5, 4, 9], 'Input Bin Size': 2", "Output", "[4, 5, 5, 9]");
    assert_pin("n.Former Index", 1, "[1, 0, 0, 2]");
    assert_node("Sift (Value)", "'Input': [4, 7, 4, 5], 'Filter': [5, 9, 4]", "Input Index", "[3, 0]");
    assert_pin("n.Hits", 1, "[1, 0, 0, 1]");
    assert_pin("n.Filter Index", 1, "[0, 2]");
    assert_node("Sift (Value)", "'Input': [5, 7, 4, 3], 'Filter': 4, 'Epsilon': 1, 'Find': 'All'",
                "Input Index", "[0, 2, 3]");
    assert_node("Sift (Value)", "'Input': [5, 7, 4, 3], 'Filter': 4, 'Epsilon': 1, 'Find': 'Last'",
                "Input Index", "[3]");
    assert_node("Substitute (Spreads)", "'Input': [1, 2, 3], 'From': [3, 1], 'To': [30, 10]", "Output",
                "[10, 2, 30]");
    assert_node("CountIndices (Spreads)", "'Indices': [2, 0, 2, -1], 'Spread Count': 4", "Index Hit Count",
                "[1, 0, 2, 1]");
    assert_node("Interval (Spreads)", "'Input': [-1, 0, 4.5, 9], 'Intervals': [0, 1, 4, 6]", "Index",
                "[-1, 0, 2, 3]");
}

static void sets_ignore_order_and_repeats(void **state) {
    (void)state;
    const char *pins = "'Input 1': [8, 1, 3, 8.25, 1], 'Input 2': [7.75, 5, 1.25], 'Epsilon': 0.25";
    assert_node("Unify (Spreads Sets)", pins, "Output", "[1, 3, 5, 8]");
    assert_node("Subtract (Spreads Sets)", pins, "Output", "[3]");
    assert_node("Intersect (Spreads Sets)", pins, "Output", "[1, 8]");
    assert_pin("n.Former Index 1", 1, "[1, 0]");
    assert_pin("n.Former Index 2", 1, "[2, 0]");
    assert_node("EQ (Spreads Sets)", pins, "Output", "[0]");
    assert_node("EQ (Spreads Sets)", "'Input 1': [2, 1, 1], 'Input 2': [1, 2]", "Output", "[1]");
    assert_node("Unify (Spreads Sets)", "'Input 1': [], 'Input 2': []", "Output", "[]");
    assert_node("Subtract (Spreads Sets)", "'Input 1': [2, 1, 2], 'Input 2': []", "Output", "[1, 2]");
}

enum { SAMPLES = 20000 };

static void read_samples(const char *pin, double values[SAMPLES]) {
    cJSON *result = cJSON_Parse(WEFT("eval", "patch.json", pin).out), *slice;
    assert_int_equal(cJSON_GetArraySize(result->child), SAMPLES);
    cJSON_ArrayForEach (slice, result->child)
        *values++ = slice->valuedouble;
    cJSON_Delete(result);
}

static void gaussian_values_have_their_shape_and_sort_stably(void **state) {
    (void)state;
    static double values[SAMPLES], sorted[SAMPLES], former[SAMPLES];
    // The second half repeats the first, so every value has an equal.
    write_patch("'g': {'type': 'GaussianSpread (Spreads)', 'pins': {'Input': 1, 'Standard Deviation': 2, "
                "'Random Seed': [7, 7], 'Spread Count': %d}}, 'n': {'type': 'Sort (Spreads)', 'links': "
                "{'Input': 'g.Output'}}",
                SAMPLES / 2);
    read_samples("g.Output", values);
    read_samples("n.Output", sorted);
    read_samples("n.Former Index", former);
    for (size_t i = 0; i < SAMPLES; i++) {
        assert_true(sorted[i] == values[(size_t)former[i]]);
        assert_true(i == 0 || sorted[i - 1] < sorted[i] ||
                    (sorted[i - 1] == sorted[i] && former[i - 1] < former[i]));
    }
    // One deviation below the mean, the mean, and two above it.
    assert_float_equal(sorted[SAMPLES * 1587 / 10000], -1, 0.1);
    assert_float_equal(sorted[SAMPLES / 2], 1, 0.1);
    assert_float_equal(sorted[SAMPLES * 9772 / 10000], 5, 0.2);
}

static void a_geometric_mean_is_the_root_of_the_product(void **state) {
    (void)state;
    assert_node("GeometricMean (Spectral)", "'Input': [-2, -8, -3, -5, 0], 'Bin Size': [2, 1, 2]", "Output",
                "[4, -3, 0]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_count_both_ways),
        cmocka_unit_test(circles_peaks_and_bars),
        cmocka_unit_test(crosses_run_through_x_first),
        cmocka_unit_test(resample_has_a_mode_for_each_need),
        cmocka_unit_test(bins_follow_the_rules),
        cmocka_unit_test(spectral_nodes_sum_up_each_bin),
        cmocka_unit_test(integral_and_differential),
        cmocka_unit_test(sorting_and_searching),
        cmocka_unit_test(sets_ignore_order_and_repeats),
        cmocka_unit_test(gaussian_values_have_their_shape_and_sort_stably),
        cmocka_unit_test(a_geometric_mean_is_the_root_of_the_product),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
