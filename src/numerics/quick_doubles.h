// exp and log in double precision without a call, for kernels that must compile with no library.
// Both are good to 1e-12.
#pragma once

#include "numerics/lanes.h"

#define QUICK_LN2 0.6931471805599453
#define MOST_EXPONENT BY_PRECISION(300, 40)

// With x = n ln 2 + t, this is 2^n times Taylor's series in t. The argument is clamped to
// ±MOST_EXPONENT, which keeps a product of two results normal.
LANES_INLINE Doubles doubles_quick_exp(Doubles x) {
    // Adding this rounds to a whole number, and leaves that number in the low bits.
    const double shift = 1.5 * DOUBLE_WHOLE + DOUBLE_EXPONENT_BIAS;
    x = doubles_min(doubles_max(x, doubles_splat(-MOST_EXPONENT)), doubles_splat(MOST_EXPONENT));
    Doubles shifted = x * (1 / QUICK_LN2) + shift;
    Doubles t = x - (shifted - shift) * QUICK_LN2;
    Doubles t2 = t * t;
    Doubles t4 = t2 * t2;
    Doubles low = (1 + t) + t2 * (1.0 / 2 + t * (1.0 / 6));
    Doubles middle = (1.0 / 24 + t * (1.0 / 120)) + t2 * (1.0 / 720 + t * (1.0 / 5040));
    Doubles high = (1.0 / 40320 + t * (1.0 / 362880)) + t2 * (1.0 / 3628800);
    return (low + t4 * (middle + t4 * high)) *
           doubles_from_bits(doubles_bits(shifted) << DOUBLE_FRACTION_BITS);
}

// For a normal x > 0. With 2^n the power of two nearest to x, ln x is n ln 2 + 2 artanh t for
// t = (x − 2^n)/(x + 2^n).
LANES_INLINE Doubles doubles_quick_log(Doubles x) {
    // Adding the bits between √½ and 1 makes the exponent that of the nearest power of two.
    LongWords offset = doubles_bits(doubles_splat(1)) - doubles_bits(doubles_splat(0.70710678));
    LongWords biased = (doubles_bits(x) + offset) >> DOUBLE_FRACTION_BITS;
    Doubles power = doubles_from_bits(biased << DOUBLE_FRACTION_BITS);
    Doubles exponent = doubles_from_bits(biased | doubles_bits(doubles_splat(DOUBLE_WHOLE))) -
                       (DOUBLE_WHOLE + DOUBLE_EXPONENT_BIAS);
    Doubles t = (x - power) / (x + power);
    Doubles s = t * t;
    Doubles s2 = s * s;
    Doubles series = (1 + s * (1.0 / 3)) + s2 * (1.0 / 5 + s * (1.0 / 7)) +
                     s2 * s2 * (1.0 / 9 + s * (1.0 / 11) + s2 * (1.0 / 13));
    return exponent * QUICK_LN2 + 2 * t * series;
}
