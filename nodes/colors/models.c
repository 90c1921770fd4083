// Between colors and the numbers that describe them.
#include "colors/colors.h"

#define UNIT_PIN(name, help, initial_value) \
    { name, help, .initial = (initial_value), .maximum = 1 }
#define HUE_PIN UNIT_PIN("Hue", "In cycles: red at 0, green at 1/3, blue at 2/3.", "0.3333333333333333")
#define SATURATION_PIN(name, initial_value) UNIT_PIN(name, "From grey at 0 to pure at 1.", initial_value)
#define LIGHTNESS_PIN(initial_value) \
    UNIT_PIN("Lightness", "From black at 0, by the pure hue at 0.5, to white at 1.", initial_value)
#define VALUE_PIN UNIT_PIN("Value", "From black at 0 to the brightest at 1.", "1")
#define RGB_PINS \
    WEFT_PINS(UNIT_PIN("Red", "The red light, from 0 to 1.", "1"), \
              UNIT_PIN("Green", "The green light, from 0 to 1.", "1"), \
              UNIT_PIN("Blue", "The blue light, from 0 to 1.", "1"), ALPHA_PIN)
#define HSL_PINS WEFT_PINS(HUE_PIN, SATURATION_PIN("Saturation", "1"), LIGHTNESS_PIN("1"), ALPHA_PIN)
#define HSV_PINS WEFT_PINS(HUE_PIN, SATURATION_PIN("Saturation", "0"), VALUE_PIN, ALPHA_PIN)

SLICEWISE(join_rgb) {
    COLOR_OUT(0) = (weft_color){IN(0), IN(1), IN(2), IN(3)};
}

const weft_node_type join_rgb_type = {
    .name = "RGB (Color Join)",
    .help = "Makes a color from red, green and blue.",
    .inputs = RGB_PINS,
    .outputs = WEFT_PINS(COLOR_PIN("Output")),
    .kernel = join_rgb,
};

SLICEWISE(split_rgb) {
    OUT(0) = COLOR_IN(0).r;
    OUT(1) = COLOR_IN(0).g;
    OUT(2) = COLOR_IN(0).b;
    OUT(3) = COLOR_IN(0).a;
}

const weft_node_type split_rgb_type = {
    .name = "RGB (Color Split)",
    .help = "Gives a color's red, green and blue.",
    .inputs = WEFT_PINS(COLOR_PIN("Input")),
    .outputs = RGB_PINS,
    .kernel = split_rgb,
};

// What HSL and HSV both describe: the middle between the strongest and the weakest primary, and their distance.
typedef struct tone {
    double lightness, chroma;
} tone;

INLINE double ratio_or_zero(double part, double whole) {
    double ratio = part / whole;
    return whole > 0 ? ratio : 0;
}

INLINE tone tone_of_hsl(double saturation, double lightness) {
    double light = clamped(lightness, 0, 1);
    return (tone){light, clamped(saturation, 0, 1) * (1 - fabs(2 * light - 1))};
}

INLINE tone tone_of_hsv(double saturation, double value) {
    double strongest = clamped(value, 0, 1), chroma = clamped(saturation, 0, 1) * strongest;
    return (tone){strongest - chroma / 2, chroma};
}

INLINE tone tone_of_color(weft_color color) {
    double strongest = MAX(color.r, MAX(color.g, color.b)), weakest = MIN(color.r, MIN(color.g, color.b));
    return (tone){(strongest + weakest) / 2, strongest - weakest};
}

// These two write the saturation to an output, and the lightness or the value to the next.
INLINE void output_hsl(const weft_run *run, size_t i, size_t pin, tone tone) {
    OUT(pin) = ratio_or_zero(tone.chroma, 1 - fabs(2 * tone.lightness - 1));
    OUT(pin + 1) = tone.lightness;
}

INLINE void output_hsv(const weft_run *run, size_t i, size_t pin, tone tone) {
    double value = tone.lightness + tone.chroma / 2;
    OUT(pin) = ratio_or_zero(tone.chroma, value);
    OUT(pin + 1) = value;
}

INLINE double primary(double hue, tone tone, double primary_hue) {
    return tone.lightness + tone.chroma * clamped(6 * fabs(fraction(hue - primary_hue) - 0.5) - 1.5, -0.5, 0.5);
}

INLINE weft_color color_of(double hue, tone tone, double alpha) {
    return (weft_color){primary(hue, tone, 0), primary(hue, tone, 1.0 / 3), primary(hue, tone, 2.0 / 3), alpha};
}

// 0 for a grey.
INLINE double hue_of(weft_color color) {
    double r = color.r, g = color.g, b = color.b, chroma = tone_of_color(color).chroma;
    double sixths;
    if (r >= MAX(g, b))
        sixths = g - b;
    else if (g >= b)
        sixths = 2 * chroma + b - r;
    else
        sixths = 4 * chroma + r - g;
    return fraction(ratio_or_zero(sixths, 6 * chroma));
}

SLICEWISE(join_hsl) {
    COLOR_OUT(0) = color_of(IN(0), tone_of_hsl(IN(1), IN(2)), IN(3));
}

const weft_node_type join_hsl_type = {
    .name = "HSL (Color Join)",
    .help = "Makes a color from hue, saturation and lightness.",
    .inputs = HSL_PINS,
    .outputs = WEFT_PINS(COLOR_PIN("Output")),
    .kernel = join_hsl,
};

SLICEWISE(split_hsl) {
    weft_color color = COLOR_IN(0);
    OUT(0) = hue_of(color);
    output_hsl(run, i, 1, tone_of_color(color));
    OUT(3) = color.a;
}

const weft_node_type split_hsl_type = {
    .name = "HSL (Color Split)",
    .help = "Gives a color's hue, saturation and lightness.",
    .inputs = WEFT_PINS(COLOR_PIN("Input")),
    .outputs = HSL_PINS,
    .kernel = split_hsl,
};

SLICEWISE(join_hsv) {
    COLOR_OUT(0) = color_of(IN(0), tone_of_hsv(IN(1), IN(2)), IN(3));
}

const weft_node_type join_hsv_type = {
    .name = "HSV (Color Join)",
    .help = "Makes a color from hue, saturation and value.",
    .inputs = HSV_PINS,
    .outputs = WEFT_PINS(COLOR_PIN("Output")),
    .kernel = join_hsv,
};

SLICEWISE(split_hsv) {
    weft_color color = COLOR_IN(0);
    OUT(0) = hue_of(color);
    output_hsv(run, i, 1, tone_of_color(color));
    OUT(3) = color.a;
}

const weft_node_type split_hsv_type = {
    .name = "HSV (Color Split)",
    .help = "Gives a color's hue, saturation and value.",
    .inputs = WEFT_PINS(COLOR_PIN("Input")),
    .outputs = HSV_PINS,
    .kernel = split_hsv,
};

#define HSL_TONE_PINS WEFT_PINS(SATURATION_PIN("Saturation (HSL)", "1"), LIGHTNESS_PIN("0.5"))
#define HSV_TONE_PINS WEFT_PINS(SATURATION_PIN("Saturation (HSV)", "1"), VALUE_PIN)

SLICEWISE(hsl_to_hsv) {
    output_hsv(run, i, 0, tone_of_hsl(IN(0), IN(1)));
}

const weft_node_type hsl_to_hsv_type = {
    .name = "HSLtoHSV (Color)",
    .help = "Says in HSV what is given in HSL; the hue is the same in both.",
    .inputs = HSL_TONE_PINS,
    .outputs = HSV_TONE_PINS,
    .kernel = hsl_to_hsv,
};

SLICEWISE(hsv_to_hsl) {
    output_hsl(run, i, 0, tone_of_hsv(IN(0), IN(1)));
}

const weft_node_type hsv_to_hsl_type = {
    .name = "HSVtoHSL (Color)",
    .help = "Says in HSL what is given in HSV; the hue is the same in both.",
    .inputs = HSV_TONE_PINS,
    .outputs = HSL_TONE_PINS,
    .kernel = hsv_to_hsl,
};
