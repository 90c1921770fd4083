#pragma once

#include <weft/weft.h>

// complex.c
extern const weft_node_type add_type, subtract_type, multiply_type, divide_type, power_type, square_type,
    root_type, exponential_type, logarithm_type, conjugate_type, length_type, angle_type, trigonometric_type;
// swizzles.c
extern const weft_node_type insert_x_type, insert_y_type, insert_z_type, insert_w_type, remove_x_type,
    remove_y_type, remove_z_type, remove_w_type;
// dates.c
extern const weft_node_type time_type;
// palettes.c
extern const weft_node_type retro_type;
// select.c
extern const weft_node_type select_type;
// spell.c
extern const weft_node_type spell_type;
// stallone.c
extern const weft_node_type stallone_type;
