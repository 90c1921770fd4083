// Pins for vectors and their coordinates.
#pragma once

#define X_PIN \
    { "X", "The first coordinate." }
#define Y_PIN \
    { "Y", "The second coordinate." }
#define Z_PIN \
    { "Z", "The third coordinate." }
#define W_PIN \
    { "W", "The fourth coordinate.", .initial = "1" }
#define XY_PIN(help) \
    { "XY", help, .width = 2 }
#define XYZ_PIN(help) \
    { "XYZ", help, .width = 3 }
#define XYZW_PIN(help) \
    { "XYZW", help, .width = 4 }

// A coordinate of slice `i` on a pin of vectors.
#define COORDINATE(pins, pin, width, axis) (((double *)run->pins[pin])[i * (width) + (axis)])
