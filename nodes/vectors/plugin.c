// Vectors in two, three and four dimensions.
#include "vectors/vectors.h"

WEFT_PLUGIN(&join_2d_type, &join_3d_type, &join_4d_type, &split_2d_type, &split_3d_type, &split_4d_type,
            &cartesian_2d_type, &cartesian_2d_vector_type, &cartesian_3d_type, &cartesian_3d_vector_type,
            &polar_2d_type, &polar_2d_vector_type, &polar_3d_type, &polar_3d_vector_type,
            &points_to_vector_type, &vector_to_points_type, &dot_type, &cross_type, &normalize_2d_vector_type,
            &normalize_3d_type, &normalize_3d_vector_type, &distance_2d_type, &distance_3d_type,
            &transform_3d_type, &transform_3d_vector_type, &transform_4d_vector_type);
