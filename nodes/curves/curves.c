// Takes values from one range to another, in a straight line or along a curve.
#include "common/slicewise.h"
#include "common/turn.h"

#include <string.h>

enum { FLOAT, WRAP, MIRROR, CLAMP };

// Rises from 0 to 1, and is back at 0 at 2.
INLINE double mirrored(double ratio) {
    return fabs(ratio - 2 * rint(ratio / 2));
}

// Where a value lies in a range, as 0 to 1.
INLINE double ratio_in(double value, double start, double width, double mapping) {
    double quotient = (value - start) / width, ratio = width == 0 ? 0 : quotient;
    double wrapped = fraction(ratio), reflected = mirrored(ratio), held = clamped(ratio, 0, 1);
    ratio = mapping == WRAP ? wrapped : ratio;
    ratio = mapping == MIRROR ? reflected : ratio;
    return mapping == CLAMP ? held : ratio;
}

#define MAPPING_PIN \
    { \
        "Mapping", "Beyond the source range: goes on, starts again, turns back or stops.", WEFT_ENUM, \
            .entries = WEFT_ENTRIES("Float", "Wrap", "Mirror", "Clamp") \
    }

SLICEWISE(map) {
    OUT(0) = IN(3) + (IN(4) - IN(3)) * ratio_in(IN(0), IN(1), IN(2) - IN(1), ENTRY(5));
}

static const weft_node_type map_type = {
    .name = "Map (Value)",
    .help = "Takes a value from one range to another; each is given by its ends.",
    .inputs = WEFT_PINS({"Input", "The value.", .initial = "0.5"},
                        {"Source Minimum", "The input that gives Destination Minimum."},
                        {"Source Maximum", "The input that gives Destination Maximum.", .initial = "1"},
                        {"Destination Minimum", "Where the output's range starts."},
                        {"Destination Maximum", "Where the output's range ends.", .initial = "1"}, MAPPING_PIN),
    .outputs = WEFT_PINS({"Output", "The value in the new range."}),
    .kernel = map,
};

SLICEWISE(map_range) {
    OUT(0) = IN(3) + IN(4) * (ratio_in(IN(0), IN(1) - IN(2) / 2, IN(2), ENTRY(5)) - 0.5);
}

static const weft_node_type map_range_type = {
    .name = "MapRange (Value)",
    .help = "Takes a value from one range to another; each is given by its middle and its width.",
    .inputs = WEFT_PINS({"Input", "The value.", .initial = "0.5"},
                        {"Source Center", "The middle of the input's range.", .initial = "0.5"},
                        {"Source Width", "The width of the input's range.", .initial = "1"},
                        {"Destination Center", "The middle of the output's range.", .initial = "0.5"},
                        {"Destination Width", "The width of the output's range.", .initial = "1"}, MAPPING_PIN),
    .outputs = WEFT_PINS({"Output", "The value in the new range."}),
    .kernel = map_range,
};

enum { LINEAR, INVERSE, TRIANGLE, SINE, RECTANGLE };

// Defines a kernel that gives the slices of one shape a formula of their input, `x`.
#define SHAPE(name, entry, formula) \
    SLICEWISE(name) { \
        double x = IN(0), others = OUT(0), shape = ENTRY(1); \
        OUT(0) = shape == (entry) ? (formula) : others; \
    }

SHAPE(make_inverse, INVERSE, 1 - x)
SHAPE(make_triangle, TRIANGLE, mirrored(2 * x))
SHAPE(make_sine, SINE, 0.5 + cosine(x) / 2)
SHAPE(make_rectangle, RECTANGLE, x == 1 ? 1 : floor(2 * fraction(x)))

// Runs one loop for each shape in use. A single loop over all shapes has too many cases for the compiler to
// vectorise.
static void shape_wave(const weft_run *run) {
    static weft_kernel *const kernels[] = {NULL, make_inverse, make_triangle, make_sine, make_rectangle};
    unsigned used_shapes = 0;
    for (size_t i = 0; i < run->count; i++)
        used_shapes |= 1U << ENTRY(1);
    memcpy(run->out[0], run->in[0], run->count * sizeof(double));
    for (int shape = LINEAR + 1; shape <= RECTANGLE; shape++)
        if (used_shapes >> shape & 1)
            kernels[shape](run);
}

static const weft_node_type wave_shaper_type = {
    .name = "WaveShaper (Value)",
    .help = "Bends a ramp from 0 to 1, such as an LFO's, into a wave.",
    .inputs = WEFT_PINS({"Input", "The ramp.", .maximum = 1},
                        {"Shape", "Triangle and Rectangle start at 0, Sine and Inverse at 1.", WEFT_ENUM,
                         .entries = WEFT_ENTRIES("Linear", "Inverse", "Triangle", "Sine", "Rectangle")}),
    .outputs = WEFT_PINS({"Output", "The wave, from 0 to 1."}),
    .kernel = shape_wave,
};

SLICEWISE(bend) {
    OUT(0) = copysign(pow(fabs(IN(0)), IN(1)), IN(0));
}

static const weft_node_type gamma_type = {
    .name = "Gamma (Value)",
    .help = "Bends the range from 0 to 1 and leaves its ends in place.",
    .inputs = WEFT_PINS({"Input", "The value; it keeps its sign.", .initial = "1", .maximum = 1},
                        {"Gamma", "The exponent: above 1 the middle sinks, below 1 it rises.", .initial = "1"}),
    .outputs = WEFT_PINS({"Output", "Input to the power of Gamma."}),
    .kernel = bend,
};

SLICEWISE(morph) {
    neighbours pair = morphed_inputs(run, i);
    OUT(0) = pair.amount == 0 ? IN(pair.from) : mix(IN(pair.from), IN(pair.to), pair.amount);
}

static const weft_node_type morph_type = {
    .name = "InputMorph (Value)",
    .help = "Fades from one input to the next.",
    .inputs = WEFT_PINS(MORPH_PIN, {"Input", "A value on the way.", .flags = WEFT_REPEATS}),
    .outputs = WEFT_PINS({"Output", "The mixture."}),
    .kernel = morph,
};

WEFT_PLUGIN(&map_type, &map_range_type, &wave_shaper_type, &gamma_type, &morph_type);
