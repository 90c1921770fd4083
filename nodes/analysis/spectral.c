// Nodes that reduce each bin to one value, or to one vector.
#include "analysis/analysis.h"

enum { INPUT, BIN_SIZE, VECTOR_SIZE, KEEP_NIL };
enum { MAX_OUTPUTS = 4 };

// One coordinate of one bin.
typedef struct column {
    const double *values;
    size_t count, stride;
} column;

// A type's `data`.
typedef struct reduction {
    composer composer;
    void (*reduce)(column column, double *results);
    double empty_result; // what an empty bin gives
} reduction;

static void reduce_bins(weft_node *node, output_builder *out) {
    const reduction *reduction = node->data;
    if (keeps_nil(node, KEEP_NIL))
        return;
    bins bins = cut_input_vectors(node, INPUT, BIN_SIZE, VECTOR_SIZE);
    const double *values = binned_values(node, &bins);
    for (size_t pin = 0; pin < node->output_count; pin++)
        output_expect(&out[pin], bins.spread, bins.count * bins.width);
    for (size_t i = 0; i < bins.count && composing(node); i++) {
        bin bin = bin_at(&bins, i);
        for (size_t axis = 0; axis < bins.width; axis++) {
            double results[MAX_OUTPUTS] = {reduction->empty_result};
            if (bin.count)
                reduction->reduce((column){values + bin.first + axis, bin.count / bins.width, bins.width},
                                  results);
            for (size_t pin = 0; pin < node->output_count; pin++)
                put_value(&out[pin], results[pin]);
        }
    }
}

static double value_at(column column, size_t index) {
    return column.values[index * column.stride];
}

static void sum(column column, double *result) {
    double total = 0;
    for (size_t i = 0; i < column.count; i++)
        total += value_at(column, i);
    *result = total;
}

static void product(column column, double *result) {
    double total = 1;
    for (size_t i = 0; i < column.count; i++)
        total *= value_at(column, i);
    *result = total;
}

static void mean(column column, double *result) {
    sum(column, result);
    *result /= (double)column.count;
}

static double mean_square_from(column column, double center) {
    double total = 0;
    for (size_t i = 0; i < column.count; i++)
        total += (value_at(column, i) - center) * (value_at(column, i) - center);
    return total / (double)column.count;
}

static void mean_square(column column, double *result) {
    *result = mean_square_from(column, 0);
}

static void root_mean_square(column column, double *result) {
    *result = sqrt(mean_square_from(column, 0));
}

// By logarithms, as the product of many values would overflow.
static void geometric_mean(column column, double *result) {
    double total = 0;
    bool is_negative = false;
    for (size_t i = 0; i < column.count; i++) {
        total += log(fabs(value_at(column, i)));
        is_negative = is_negative != (value_at(column, i) < 0);
    }
    double root = exp(total / (double)column.count);
    if (column.count == 1)
        *result = value_at(column, 0);
    else
        *result = is_negative && root != 0 ? NAN : root;
}

static void harmonic_mean(column column, double *result) {
    double total = 0;
    for (size_t i = 0; i < column.count; i++)
        total += 1 / value_at(column, i);
    *result = (double)column.count / total;
}

static void variance(column column, double *results) {
    double center, count = (double)column.count;
    mean(column, &center);
    results[1] = mean_square_from(column, center);
    results[2] = count > 1 ? results[1] / (count - 1) : 0;
    results[0] = results[2] * count;
}

// Ignores NaN.
static void bounds(column column, double *results) {
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < column.count; i++) {
        low = MIN(value_at(column, i), low);
        high = MAX(value_at(column, i), high);
    }
    if (low <= high)
        memcpy(results, (double[]){low / 2 + high / 2, high - low, low, high}, MAX_OUTPUTS * sizeof *results);
}

static size_t count_on(column column) {
    size_t count = 0;
    for (size_t i = 0; i < column.count; i++)
        count += weft_is_on(value_at(column, i));
    return count;
}

static void all(column column, double *result) {
    *result = count_on(column) == column.count;
}

static void any(column column, double *result) {
    *result = count_on(column) > 0;
}

#define SPECTRAL(input, input_flags, ...) \
    .inputs = WEFT_PINS({"Input", "The values.", .initial = #input, .flags = WEFT_WHOLE | (input_flags)}, \
                        BIN_SIZE_PIN("Bin Size", -1), VECTOR_SIZE_PIN, KEEP_NIL_PIN), \
    .data = &(const reduction){{reduce_bins}, __VA_ARGS__}, .update = composer_update, COMPOSER_STATE
#define ONE_RESULT(result_flags) \
    .outputs = WEFT_PINS({"Output", "The result for each bin.", .flags = (result_flags)})

const weft_node_type sum_type = {
    .name = "Add (Value Spectral)",
    .help = "Adds all values of a spread, or of each bin.",
    ONE_RESULT(0),
    SPECTRAL(0, 0, sum),
};

const weft_node_type product_type = {
    .name = "Multiply (Value Spectral)",
    .help = "Multiplies all values of a spread, or of each bin.",
    ONE_RESULT(0),
    SPECTRAL(1, 0, product, 1),
};

const weft_node_type mean_type = {
    .name = "Mean (Spectral)",
    .help = "Gives the average of a spread, or of each bin.",
    ONE_RESULT(0),
    SPECTRAL(0, 0, mean),
};

const weft_node_type mean_square_type = {
    .name = "MeanSquare (Spectral)",
    .help = "Gives the average of the squares of the values.",
    ONE_RESULT(0),
    SPECTRAL(0, 0, mean_square),
};

const weft_node_type root_mean_square_type = {
    .name = "RootMeanSquare (Spectral)",
    .help = "Gives the root of the average of the squares, such as the loudness of a signal.",
    ONE_RESULT(0),
    SPECTRAL(0, 0, root_mean_square),
};

const weft_node_type geometric_mean_type = {
    .name = "GeometricMean (Spectral)",
    .help = "Gives the n-th root of the product of n values. That product must not be below 0.",
    ONE_RESULT(0),
    SPECTRAL(1, 0, geometric_mean),
};

const weft_node_type harmonic_mean_type = {
    .name = "HarmonicMean (Spectral)",
    .help = "Gives the reciprocal of the average of the reciprocals.",
    ONE_RESULT(0),
    SPECTRAL(1, 0, harmonic_mean),
};

const weft_node_type variance_type = {
    .name = "Variance (Spectral)",
    .help = "Measures how widely values scatter round their mean.",
    .outputs =
        WEFT_PINS({"Unbiased Estimate Of Variance", "The sum of the squared distances, over the count less 1."},
                  {"Maximum Likelihood Estimate Of Variance", "The same sum, over the count."},
                  {"Variance Of Sample Mean", "The unbiased estimate, over the count."}),
    SPECTRAL(1, 0, variance),
};

const weft_node_type bounds_type = {
    .name = "Bounds (Spectral)",
    .help = "Finds the range of a spread, or of each bin.",
    .outputs = WEFT_PINS({"Center", "Halfway between Minimum and Maximum."}, {"Width", "Maximum less Minimum."},
                         {"Minimum", "The lowest value."}, {"Maximum", "The highest value."}),
    SPECTRAL(0, 0, bounds),
};

const weft_node_type all_type = {
    .name = "AND (Boolean Spectral)",
    .help = "Tells whether all slices of a spread, or of each bin, are on.",
    ONE_RESULT(WEFT_TOGGLE),
    SPECTRAL(0, WEFT_TOGGLE, all, 1),
};

const weft_node_type any_type = {
    .name = "OR (Boolean Spectral)",
    .help = "Tells whether any slice of a spread, or of each bin, is on.",
    ONE_RESULT(WEFT_TOGGLE),
    SPECTRAL(0, WEFT_TOGGLE, any),
};
