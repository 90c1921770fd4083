// Arithmetic on values.
#include "common/arithmetic.h"

#include <float.h>
#include <string.h>

#define UNROLLED _Pragma("GCC unroll 4") NO_OVERLAP

// Combines all inputs from the left.
INLINE void fold(const weft_run *run, double (*combine)(double, double)) {
    size_t input_count = run->node->input_count;
    if (input_count == 1) {
        memcpy(run->out[0], run->in[0], run->count * sizeof(double));
        return;
    }
    double first = *(const double *)run->in[0], second = *(const double *)run->in[1];
    if (run->constant & 2) {
        UNROLLED for (size_t i = 0; i < run->count; i++) OUT(0) = combine(IN(0), second);
    } else if (run->constant & 1) {
        UNROLLED for (size_t i = 0; i < run->count; i++) OUT(0) = combine(first, IN(1));
    } else {
        UNROLLED for (size_t i = 0; i < run->count; i++) OUT(0) = combine(IN(0), IN(1));
    }
    for (size_t pin = 2; pin < input_count; pin++) {
        NO_OVERLAP for (size_t i = 0; i < run->count; i++) OUT(0) = combine(OUT(0), IN(pin));
    }
}

// Defines a kernel by what it makes of `a` and `b`.
#define FOLD(name, formula) \
    INLINE double name##_pair(double a, double b) { \
        return formula; \
    } \
    WEFT_VECTORIZED static void name##_many(const weft_run *run) { \
        fold(run, name##_pair); \
    } \
    /* For one slice, getting ready to work on many would take most of the time. */ \
    static void name(const weft_run *run) { \
        if (run->count == 1 && run->node->input_count == 2) \
            *(double *)run->out[0] = name##_pair(*(const double *)run->in[0], *(const double *)run->in[1]); \
        else \
            name##_many(run); \
    }

FOLD(add, (a + b))
FOLD(subtract, (a - b))
FOLD(multiply, (a * b))
FOLD(minimum, MIN(a, b))
FOLD(maximum, MAX(a, b))
FOLD(remainders, remainder_of(a, b))
FOLD(power, power_of(a, b))

static const weft_node_type add_type = {
    .name = "Add (Value)",
    .help = "Adds its inputs.",
    .inputs = WEFT_PINS({"Input", "A term.", .flags = WEFT_REPEATS}),
    .outputs = WEFT_PINS({"Output", "The sum."}),
    .kernel = add,
};

static const weft_node_type subtract_type = {
    .name = "Subtract (Value)",
    .help = "Takes the other inputs away from the first.",
    .inputs = WEFT_PINS({"Input", "A term.", .flags = WEFT_REPEATS}),
    .outputs = WEFT_PINS({"Output", "The difference."}),
    .kernel = subtract,
};

static const weft_node_type multiply_type = {
    .name = "Multiply (Value)",
    .help = "Multiplies its inputs.",
    .inputs = WEFT_PINS({"Input", "A factor.", .initial = "1", .flags = WEFT_REPEATS}),
    .outputs = WEFT_PINS({"Output", "The product."}),
    .kernel = multiply,
};

static const weft_node_type minimum_type = {
    .name = "Min (Value)",
    .help = "Gives the smallest of its inputs.",
    .inputs = WEFT_PINS({"Input", "A candidate.", .flags = WEFT_REPEATS}),
    .outputs = WEFT_PINS({"Output", "The smallest."}),
    .kernel = minimum,
};

static const weft_node_type maximum_type = {
    .name = "Max (Value)",
    .help = "Gives the largest of its inputs.",
    .inputs = WEFT_PINS({"Input", "A candidate.", .flags = WEFT_REPEATS}),
    .outputs = WEFT_PINS({"Output", "The largest."}),
    .kernel = maximum,
};

static const weft_node_type power_type = {
    .name = "Power (Value)",
    .help = "Raises the first input to the power of the second.",
    .inputs = WEFT_PINS({"Input", "The base, and then the exponents.", .initial = "1", .flags = WEFT_REPEATS}),
    .outputs = WEFT_PINS({"Output", "The power; its real part if it is complex."}),
    .kernel = power,
};

INLINE bool has_zero(const weft_run *run, size_t pin) {
    int64_t zeros = 0;
    for (size_t i = 0; i < run->count; i++)
        zeros += IN(pin) == 0;
    return zeros > 0;
}

SLICEWISE(quotients) {
    OUT(0) = quotient_of(IN(0), IN(1));
    OUT(1) = IN(1) == 0 ? 0 : 1;
}

enum { REPORT, IGNORE };

WEFT_VECTORIZED static void divide(const weft_run *run) {
    const weft_spread *style = run->in[2];
    quotients(run);
    if ((!style->count || WEFT_AT(weft_enum, *style, 0).index == REPORT) && has_zero(run, 1))
        weft->fail(run->node, WEFT_RUNTIME, "Input 2: cannot divide by zero");
}

static const weft_node_type divide_type = {
    .name = "Divide (Value)",
    .help = "Divides the first input by the second.",
    .inputs = WEFT_PINS({"Input", "The dividend.", .initial = "1"}, {"Input 2", "The divisor.", .initial = "1"},
                        {"Error Handling Style", "Whether a divisor of 0 turns the node red.", WEFT_ENUM,
                         .entries = WEFT_ENTRIES("Report", "Ignore"), .flags = WEFT_WHOLE | WEFT_UNSEEN}),
    .outputs = WEFT_PINS({"Output", "The quotient; 0 where the divisor is 0."},
                         {"Success", "0 where the divisor is 0.", .flags = WEFT_TOGGLE}),
    .kernel = divide,
};

static void modulo(const weft_run *run) {
    remainders(run);
    for (size_t pin = 1; pin < run->node->input_count; pin++)
        if (has_zero(run, pin))
            weft->fail(run->node, WEFT_RUNTIME, "Input %zu: cannot divide by zero", pin + 1);
}

static const weft_node_type modulo_type = {
    .name = "Mod (Value)",
    .help = "Gives what is left when the first input is divided by the second.",
    .inputs =
        WEFT_PINS({"Input", "The dividend, and then the divisors.", .initial = "1", .flags = WEFT_REPEATS}),
    .outputs = WEFT_PINS({"Output", "The remainder, with the dividend's sign; 0 where a divisor is 0."}),
    .kernel = modulo,
};

SLICEWISE(logarithm) {
    OUT(0) = logarithm_of(IN(0), IN(1));
}

static const weft_node_type logarithm_type = {
    .name = "Log (Value)",
    .help = "Gives the logarithm of the first input to the base of the second.",
    .inputs = WEFT_PINS({"Input", "A number above 0.", .initial = "1"},
                        {"Input 2", "The base, such as 2 or 10.", .initial = "1"}),
    .outputs = WEFT_PINS({"Output", "The power of the base that equals Input."}),
    .kernel = logarithm,
};

SLICEWISE(split_fraction) {
    OUT(0) = floor(IN(0));
    OUT(1) = fraction(IN(0));
}

static const weft_node_type fraction_type = {
    .name = "Frac (Value)",
    .help = "Splits a value into a whole number and the rest.",
    .inputs = WEFT_PINS({"Input", "The value."}),
    .outputs = WEFT_PINS({"Whole Part", "The value rounded down.", .flags = WEFT_INTEGER},
                         {"Real Part", "The rest, from 0 to 1."}),
    .kernel = split_fraction,
};

SLICEWISE(split_sign) {
    double value = IN(0);
    OUT(0) = sign_of(value);
    OUT(1) = fabs(value);
}

static const weft_node_type sign_type = {
    .name = "Sign (Value)",
    .help = "Splits a value into its sign and its size.",
    .inputs = WEFT_PINS({"Input", "The value."}),
    .outputs = WEFT_PINS({"Sign Part", "-1, 0 or 1.", .flags = WEFT_INTEGER},
                         {"Absolute Part", "The value without its sign."}),
    .kernel = split_sign,
};

enum { AWAY_FROM_ZERO, TO_EVEN, CEILING, FLOOR, TRUNCATE };

INLINE double to_nearest(double value, double digits, int mode) {
    static const double scales[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    double scale = scales[(size_t)clamped(digits, 0, 15)], scaled = value * scale;
    if (fabs(scaled) >= 0x1p52)
        return value;
    return (mode == TO_EVEN ? rint(scaled) : round(scaled)) / scale;
}

// Digits below 0 give tens, hundreds and so on.
static double in_one_direction(double value, double digits, int mode) {
    double scale = pow(10, clamped(fabs(digits), 0, DBL_MAX_10_EXP));
    double multiplier = digits < 0 ? 1 : scale, divisor = digits < 0 ? scale : 1;
    double scaled = value * multiplier / divisor;
    // 0.29 * 100 is slightly below 29, but 0.29 has two digits already and must stay as it is.
    if (fabs(scaled) >= 0x1p52 || rint(scaled) * divisor / multiplier == value)
        return value;
    double whole;
    if (mode == CEILING)
        whole = ceil(scaled);
    else if (mode == FLOOR)
        whole = floor(scaled);
    else
        whole = trunc(scaled);
    return whole * divisor / multiplier;
}

SLICEWISE(round_off) {
    int mode = ENTRY(2);
    OUT(0) =
        mode <= TO_EVEN ? to_nearest(IN(0), rint(IN(1)), mode) : in_one_direction(IN(0), rint(IN(1)), mode);
}

static const weft_node_type round_type = {
    .name = "Round (Value)",
    .help = "Rounds a value.",
    .inputs = WEFT_PINS(
        {"Input", "The value.", .initial = "1"},
        {"Digits", "How many to keep after the point.", .initial = "1", .flags = WEFT_INTEGER, .maximum = 15},
        {"Rounding",
         "To the nearest, with a half going away from 0 or to an even digit; or up, down or towards 0.",
         WEFT_ENUM, .entries = WEFT_ENTRIES("AwayFromZero", "ToEven", "Ceiling", "Floor", "Truncate")}),
    .outputs = WEFT_PINS({"Output", "The rounded value."}),
    .kernel = round_off,
};

// The type's `data` holds a value for each output.
static void constants(weft_node *node) {
    for (size_t pin = 0; pin < node->output_count; pin++)
        output_value(node, pin, ((const double *)node->data)[pin]);
}

static const weft_node_type pi_type = {
    .name = "Pi (Value)",
    .help = "Gives the ratio of a circle's circumference to its diameter.",
    .outputs = WEFT_PINS({"Pi", "Half a cycle in radians."}, {"2 Pi", "A cycle in radians."},
                         {"Pi / 2", "A quarter of a cycle in radians."}),
    .update = constants,
    .data = (const double[]){M_PI, 2 * M_PI, M_PI / 2},
};

static const weft_node_type infinity_type = {
    .name = "Infinity (Value)",
    .help = "Gives a value above all others.",
    .outputs = WEFT_PINS({"Output", "Positive infinity."}),
    .update = constants,
    .data = (const double[]){INFINITY},
};

WEFT_PLUGIN(&add_type, &subtract_type, &multiply_type, &divide_type, &modulo_type, &power_type, &logarithm_type,
            &minimum_type, &maximum_type, &fraction_type, &sign_type, &round_type, &pi_type, &infinity_type);
