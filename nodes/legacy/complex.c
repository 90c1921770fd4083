// Complex numbers, each on two pins.
#include "common/vector.h"
#include "legacy/legacy.h"

#include <complex.h>

#define PARTS(name, pin_flags) \
    {name " Real", "The real part.", .flags = (pin_flags)}, { \
        name " Imaginary", "The imaginary part.", .flags = (pin_flags) \
    }
#define ONE_INPUT PARTS("Input", 0)
#define ONE_OUTPUT WEFT_PINS(PARTS("Output", 0))

// Unlike re + im * I, this does not let an infinite part spoil the other.
INLINE double complex complex_in(const weft_run *run, size_t i, size_t pin) {
    union {
        double parts[2];
        double complex whole;
    } number = {{IN(pin), IN(pin + 1)}};
    return number.whole;
}

INLINE void complex_out(const weft_run *run, size_t i, double complex z) {
    OUT(0) = creal(z);
    OUT(1) = cimag(z);
}

// Defines `name`_type by what it makes of `z`.
#define FUNCTION(function, type_name, type_help, formula) \
    SLICEWISE(function) { \
        double complex z = complex_in(run, i, 0); \
        complex_out(run, i, formula); \
    } \
    const weft_node_type function##_type = {.name = type_name " (Complex)", \
                                            .help = (type_help), \
                                            .inputs = WEFT_PINS(ONE_INPUT), \
                                            .outputs = ONE_OUTPUT, \
                                            .kernel = (function), \
                                            .flags = WEFT_LEGACY}

FUNCTION(square, "Sqr", "Multiplies a complex number by itself.", (z * z));
FUNCTION(root, "Sqrt", "Gives the square root whose real part is not negative.", csqrt(z));
FUNCTION(exponential, "Exp", "Raises e to a complex power.", cexp(z));
FUNCTION(logarithm, "Ln", "Gives the natural logarithm whose imaginary part lies within pi of 0.", clog(z));
FUNCTION(conjugate, "Conjugate", "Mirrors a complex number in the real axis.", conj(z));

// The same by what it makes of the result so far, `z`, and the next input, `w`.
#define FOLD(function, type_name, type_help, formula) \
    SLICEWISE(function) { \
        double complex z = complex_in(run, i, 0); \
        for (size_t pin = 2; pin < run->node->input_count; pin += 2) { \
            double complex w = complex_in(run, i, pin); \
            z = (formula); \
        } \
        complex_out(run, i, z); \
    } \
    const weft_node_type function##_type = {.name = type_name " (Complex)", \
                                            .help = (type_help), \
                                            .inputs = WEFT_PINS(PARTS("Input", WEFT_REPEATS)), \
                                            .outputs = ONE_OUTPUT, \
                                            .kernel = (function), \
                                            .flags = WEFT_LEGACY}

FOLD(add, "Add", "Adds complex numbers.", (z + w));
FOLD(subtract, "Subtract", "Takes the other complex numbers away from the first.", (z - w));
FOLD(multiply, "Multiply", "Multiplies complex numbers: their lengths multiply, and their angles add up.",
     (z * w));
FOLD(divide, "Divide", "Divides the first complex number by the others; 0 where one of them is 0.",
     (w == 0 ? 0 : z / w));
FOLD(power, "Power", "Raises the first complex number to the power of the second.",
     (z == 0 ? w == 0 : cpow(z, w)));

SLICEWISE(length) {
    OUT(0) = length3((vector3){IN(0), IN(1)});
}

const weft_node_type length_type = {
    .name = "Abs (Complex)",
    .help = "Gives a complex number's distance from 0.",
    .inputs = WEFT_PINS(ONE_INPUT),
    .outputs = WEFT_PINS({"Output", "The distance."}),
    .kernel = length,
    .flags = WEFT_LEGACY,
};

SLICEWISE(angle) {
    OUT(0) = 2 * M_PI * angle_of(IN(0), IN(1));
}

const weft_node_type angle_type = {
    .name = "Arg (Complex)",
    .help = "Gives a complex number's angle to the real axis.",
    .inputs = WEFT_PINS(ONE_INPUT),
    .outputs = WEFT_PINS({"Output", "In radians, from -pi to pi."}),
    .kernel = angle,
    .flags = WEFT_LEGACY,
};

SLICEWISE(trigonometric) {
    static double complex (*const functions[])(double complex) = {csin, ccos, ctan, csinh, ccosh, ctanh};
    complex_out(run, i, functions[ENTRY(2)](complex_in(run, i, 0)));
}

const weft_node_type trigonometric_type = {
    .name = "Function (Complex)",
    .help = "Applies a trigonometric or hyperbolic function to a complex number.",
    .inputs = WEFT_PINS(ONE_INPUT, {"Function", "Which one; angles are in radians.", WEFT_ENUM,
                                    .entries = WEFT_ENTRIES("Sin", "Cos", "Tan", "Sinh", "Cosh", "Tanh")}),
    .outputs = ONE_OUTPUT,
    .kernel = trigonometric,
    .flags = WEFT_LEGACY,
};
