// Nodes that rearrange, choose and keep slices of any type.
#pragma once

#include "common/bins.h"

#define SPREAD_PIN(name, help) \
    { name, help, WEFT_ANY, .flags = WEFT_WHOLE }
#define INDEX_PIN(help) \
    { "Index", help, .flags = WEFT_INTEGER }

extern const weft_node_type get_slice_type, get_spread_type, select_type, select_bins_type, count_type,
    car_type, cdr_type, split_at_type, pairwise_type;
extern const weft_node_type set_slice_type, set_spread_type, insert_slice_type, delete_slice_type, swap_type;
extern const weft_node_type reverse_type, shift_type, swap_dimensions_type;
extern const weft_node_type cons_type, zip_type, zip_bins_type, unzip_type, unzip_bins_type;
extern const weft_node_type switch_input_type, switch_output_type, avoid_nil_type;
extern const weft_node_type queue_type, ring_buffer_type, buffer_type, store_type;
