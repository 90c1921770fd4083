// Nodes that exist so that old vvvv patches open. Each has the flag WEFT_LEGACY.
#include "legacy/legacy.h"

WEFT_PLUGIN(&add_type, &subtract_type, &multiply_type, &divide_type, &power_type, &square_type, &root_type,
            &exponential_type, &logarithm_type, &conjugate_type, &length_type, &angle_type, &trigonometric_type,
            &insert_x_type, &insert_y_type, &insert_z_type, &insert_w_type, &remove_x_type, &remove_y_type,
            &remove_z_type, &remove_w_type, &time_type, &retro_type, &select_type, &spell_type, &stallone_type);
