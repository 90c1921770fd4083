#include "slices/slices.h"

WEFT_PLUGIN(&get_slice_type, &get_spread_type, &select_type, &select_bins_type, &count_type, &car_type,
            &cdr_type, &split_at_type, &pairwise_type, &set_slice_type, &set_spread_type, &insert_slice_type,
            &delete_slice_type, &swap_type, &reverse_type, &shift_type, &swap_dimensions_type, &cons_type,
            &zip_type, &zip_bins_type, &unzip_type, &unzip_bins_type, &switch_input_type, &switch_output_type,
            &avoid_nil_type, &queue_type, &ring_buffer_type, &buffer_type, &store_type);
