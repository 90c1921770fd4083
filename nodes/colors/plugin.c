// Colors.
#include "colors/colors.h"

WEFT_PLUGIN(&join_rgb_type, &split_rgb_type, &join_hsl_type, &split_hsl_type, &join_hsv_type, &split_hsv_type,
            &hsl_to_hsv_type, &hsv_to_hsl_type, &set_alpha_type, &blend_type, &morph_type, &add_type,
            &multiply_type, &complement_type);
