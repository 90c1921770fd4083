#pragma once

#include "common/slicewise.h"

#define COLOR_IN(pin) IN_AS(weft_color, pin)
#define COLOR_OUT(pin) OUT_AS(weft_color, pin)

#define ALPHA_PIN \
    { "Alpha", "From clear at 0 to opaque at 1.", .initial = "1", .maximum = 1 }
#define COLOR_PIN(name) \
    { name, "The color.", WEFT_COLOR }

// models.c
extern const weft_node_type join_rgb_type, split_rgb_type, join_hsl_type, split_hsl_type, join_hsv_type,
    split_hsv_type, hsl_to_hsv_type, hsv_to_hsl_type;
// mixing.c
extern const weft_node_type set_alpha_type, blend_type, morph_type, add_type, multiply_type, complement_type;
