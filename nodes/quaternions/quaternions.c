// Rotations as quaternions: x, y and z are the axis times the sine of half the angle, and w is its cosine.
#include "common/matrix.h"
#include "common/turn.h"
#include "common/vector.h"

typedef vector4 quaternion;

#define QUATERNION_PIN(name, help) \
    { name, help, .initial = "[0, 0, 0, 1]", .width = 4 }
#define ROTATION_PIN QUATERNION_PIN("Quaternion XYZW", "The rotation.")
#define ANGLE_PIN \
    { "Angle", "In cycles." }

INLINE vector3 axis_part(quaternion q) {
    return (vector3){q.x, q.y, q.z};
}

INLINE double dot4(quaternion a, quaternion b) {
    return dot3(axis_part(a), axis_part(b)) + a.w * b.w;
}

INLINE quaternion weighted_sum(quaternion a, double weight_a, quaternion b, double weight_b) {
    return (quaternion){a.x * weight_a + b.x * weight_b, a.y * weight_a + b.y * weight_b,
                        a.z * weight_a + b.z * weight_b, a.w * weight_a + b.w * weight_b};
}

// All zeros gives no rotation.
INLINE quaternion unit4(quaternion q) {
    double length = sqrt(dot4(q, q)), scale = 1 / (length > 0 ? length : 1);
    return (quaternion){q.x * scale, q.y * scale, q.z * scale, length > 0 ? q.w * scale : 1};
}

// The rotation that does `first` and then `second`.
INLINE quaternion product(quaternion first, quaternion second) {
    vector3 a = axis_part(first), b = axis_part(second);
    vector3 axis = sum3(sum3(scaled3(a, second.w), scaled3(b, first.w)), cross3(b, a));
    return (quaternion){axis.x, axis.y, axis.z, first.w * second.w - dot3(a, b)};
}

// For a unit axis.
INLINE quaternion from_axis_angle(vector3 axis, double angle) {
    vector3 part = scaled3(axis, sine(angle / 2));
    return (quaternion){part.x, part.y, part.z, cosine(angle / 2)};
}

// For a unit quaternion.
INLINE vector3 rotated(vector3 point, quaternion q) {
    vector3 twice_cross = scaled3(cross3(axis_part(q), point), 2);
    return sum3(point, sum3(scaled3(twice_cross, q.w), cross3(axis_part(q), twice_cross)));
}

// About z, then x, then y, as Rotate (Transform) does.
INLINE quaternion from_euler(vector3 angles) {
    return product(
        product(from_axis_angle((vector3){0, 0, 1}, angles.z), from_axis_angle((vector3){1, 0, 0}, angles.x)),
        from_axis_angle((vector3){0, 1, 0}, angles.y));
}

SLICEWISE(euler) {
    OUT_AS(quaternion, 0) = from_euler(gather3(run, i, 0));
}

static const weft_node_type euler_type = {
    .name = "Euler (Quaternion Set)",
    .help = "Makes a quaternion that rolls, then pitches, then yaws.",
    .inputs = WEFT_PINS({"Pitch", "Cycles about x."}, {"Yaw", "Cycles about y."}, {"Roll", "Cycles about z."}),
    .outputs = WEFT_PINS(ROTATION_PIN),
    .kernel = euler,
};

SLICEWISE(euler_vector) {
    OUT_AS(quaternion, 0) = from_euler(IN_AS(vector3, 0));
}

static const weft_node_type euler_vector_type = {
    .name = "Euler (Quaternion Set Vector)",
    .help = "Makes a quaternion that turns about z, then x, then y.",
    .inputs = WEFT_PINS({"Rotate XYZ", "Cycles about each axis.", .width = 3}),
    .outputs = WEFT_PINS(ROTATION_PIN),
    .kernel = euler_vector,
};

SLICEWISE(from_axis) {
    OUT_AS(quaternion, 0) = unit4(from_axis_angle(unit3(IN_AS(vector3, 0)), IN(1)));
}

static const weft_node_type from_axis_type = {
    .name = "AxisAngle (Quaternion Set Vector)",
    .help = "Makes a quaternion that turns about an axis.",
    .inputs =
        WEFT_PINS({"Axis XYZ", "Its length does not matter.", .initial = "[0, 1, 0]", .width = 3}, ANGLE_PIN),
    .outputs = WEFT_PINS(ROTATION_PIN),
    .kernel = from_axis,
};

SLICEWISE(to_axis) {
    quaternion q = IN_AS(quaternion, 0);
    OUT_AS(vector3, 0) = unit3(axis_part(q));
    OUT(1) = 2 * angle_of(q.w, length3(axis_part(q)));
}

static const weft_node_type to_axis_type = {
    .name = "AxisAngle (Quaternion Get Vector)",
    .help = "Gives the axis that a quaternion turns about, and how far.",
    .inputs = WEFT_PINS(ROTATION_PIN),
    .outputs = WEFT_PINS({"Axis XYZ", "Of length 1, or 0 if it does not turn.", .width = 3}, ANGLE_PIN),
    .kernel = to_axis,
};

#define PAIR_PINS \
    QUATERNION_PIN("Quaternion 1 XYZW", "The first rotation."), \
        QUATERNION_PIN("Quaternion 2 XYZW", "The second rotation.")

SLICEWISE(multiply) {
    OUT_AS(quaternion, 0) = product(IN_AS(quaternion, 0), IN_AS(quaternion, 1));
}

static const weft_node_type multiply_type = {
    .name = "Multiply (Quaternion)",
    .help = "Gives the rotation that does the first and then the second.",
    .inputs = WEFT_PINS(PAIR_PINS),
    .outputs = WEFT_PINS(ROTATION_PIN),
    .kernel = multiply,
};

SLICEWISE(slerp) {
    quaternion from = unit4(IN_AS(quaternion, 1)), to = unit4(IN_AS(quaternion, 2));
    // q and -q are the same rotation, and the nearer of them is the shorter way.
    double cos_arc = dot4(from, to), arc = acos(MIN(fabs(cos_arc), 1)) / (2 * M_PI);
    double from_weight = arc > 0 ? sine((1 - IN(0)) * arc) : 1, to_weight = sine(IN(0) * arc);
    OUT_AS(quaternion, 0) = unit4(weighted_sum(from, from_weight, to, cos_arc < 0 ? -to_weight : to_weight));
}

static const weft_node_type slerp_type = {
    .name = "Slerp (Quaternion)",
    .help = "Turns from one rotation to another, evenly and by the shorter way.",
    .inputs = WEFT_PINS({"Input", "From the first at 0 to the second at 1.", .maximum = 1}, PAIR_PINS),
    .outputs = WEFT_PINS(ROTATION_PIN),
    .kernel = slerp,
};

SLICEWISE(normalize) {
    OUT_AS(quaternion, 0) = unit4(IN_AS(quaternion, 0));
}

static const weft_node_type normalize_type = {
    .name = "Normalize (Quaternion Vector)",
    .help = "Gives a quaternion the length 1, which many products in a row wear away.",
    .inputs = WEFT_PINS(QUATERNION_PIN("XYZW", "The rotation.")),
    .outputs = WEFT_PINS(QUATERNION_PIN("XYZW", "The same rotation.")),
    .kernel = normalize,
};

SLICEWISE(rotate_points) {
    OUT_AS(vector3, 0) = rotated(IN_AS(vector3, 1), unit4(IN_AS(quaternion, 0)));
}

static const weft_node_type rotate_points_type = {
    .name = "Rotate (Quaternion Point Vector)",
    .help = "Turns points about the origin.",
    .inputs = WEFT_PINS(ROTATION_PIN, {"XYZ In", "The point.", .width = 3}),
    .outputs = WEFT_PINS({"XYZ Out", "Where it ends up.", .width = 3}),
    .kernel = rotate_points,
};

SLICEWISE(rotate) {
    quaternion q = unit4(IN_AS(quaternion, 1));
    vector3 x = rotated((vector3){1, 0, 0}, q), y = rotated((vector3){0, 1, 0}, q), z = cross3(x, y);
    weft_transform own = {{{x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {z.x, z.y, z.z, 0}, {0, 0, 0, 1}}};
    OUT_AS(weft_transform, 0) = matrix_product(own, IN_AS(weft_transform, 0));
}

static const weft_node_type rotate_type = {
    .name = "Rotate (Quaternion Vector)",
    .help = "Makes a transform of a quaternion.",
    .inputs = WEFT_PINS({"Transform In", "What happens after the rotation.", WEFT_TRANSFORM}, ROTATION_PIN),
    .outputs = WEFT_PINS({"Transform Out", "The rotation, then Transform In.", WEFT_TRANSFORM}),
    .kernel = rotate,
};

WEFT_PLUGIN(&euler_type, &euler_vector_type, &from_axis_type, &to_axis_type, &multiply_type, &slerp_type,
            &normalize_type, &rotate_points_type, &rotate_type);
