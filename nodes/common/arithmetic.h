// The operations that both a node and a formula offer, so that the two give the same for every input.
#pragma once

#include "common/slicewise.h"
#include "common/turn.h"

// Dividing by zero gives 0, so that the rest of the patch goes on with a number.
INLINE double quotient_of(double dividend, double divisor) {
    double quotient = dividend / divisor; // before the choice, so that loops are vectorised
    return divisor == 0 ? 0 : quotient;
}

// With the dividend's sign.
INLINE double remainder_of(double dividend, double divisor) {
    return divisor == 0 ? 0 : fmod(dividend, divisor);
}

// The real part, where the power is complex.
INLINE double power_of(double base, double exponent) {
    bool is_complex = base < 0 && exponent != floor(exponent);
    return is_complex ? pow(-base, exponent) * cosine(exponent / 2) : pow(base, exponent);
}

INLINE double logarithm_of(double value, double base) {
    return value == 1 ? 0 : log2(value) / log2(base);
}

// 0 for NaN.
INLINE double sign_of(double value) {
    return value > 0 ? 1 : value < 0 ? -1 : 0;
}
