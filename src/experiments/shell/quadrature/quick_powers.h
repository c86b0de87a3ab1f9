// The exponential and the logarithm, inline, at a fraction of SLEEF's cost. Those of
// numerics/quick_doubles.h stop at 1e-12, and quadrature needs every digit.
#pragma once

#include "numerics/quick_math.h"

// Added to a small whole number, this leaves that number as a biased exponent in the lowest bits.
static const double WHOLE_AND_BIAS = DOUBLE_WHOLE + DOUBLE_EXPONENT_BIAS;

typedef struct {
    Doubles value, less_one; // each good to a few units in its own last place
} Exponential;

// For |x| < 700. With x = n ln 2 + r, Taylor's series to r¹³ leaves 1e-17.
LANES_INLINE Exponential quick_exponential(Doubles x) {
    const double ln2_high = 0x1.62e42fee00000p-1; // short, so that its product with n is exact
    const double ln2_low = 0x1.a39ef35793c76p-33;
    Doubles n = doubles_round(x * M_LOG2E);
    Doubles r = (x - n * ln2_high) - n * ln2_low;
    Doubles r2 = r * r;
    Doubles r4 = r2 * r2;
    Doubles low = (1. / 2 + r * (1. / 6)) + r2 * (1. / 24 + r * (1. / 120));
    Doubles middle = (1. / 720 + r * (1. / 5040)) + r2 * (1. / 40320 + r * (1. / 362880));
    Doubles high =
        (1. / 3628800 + r * (1. / 39916800)) + r2 * (1. / 479001600 + r * (1. / 6227020800));
    Doubles series = r + r2 * (low + r4 * (middle + r4 * high));
    Doubles two_to_n = doubles_from_bits(doubles_bits(n + WHOLE_AND_BIAS) << DOUBLE_FRACTION_BITS);
    Doubles growth = two_to_n * series;
    return (Exponential){two_to_n + growth, (two_to_n - 1) + growth};
}

// For a normal x > 0, to a few units in the last place. With x = 2^n m and m near 1, ln m is
// 2 artanh t for t = (m − 1)/(m + 1), whose series to t¹⁹ leaves 1e-17.
LANES_INLINE Doubles quick_logarithm(Doubles x) {
    const uint64_t bits_of_root_half = 0x3fe6a09e667f3bcd;
    const uint64_t bits_of_one = 0x3ff0000000000000;
    LongWords biased =
        (doubles_bits(x) + (bits_of_one - bits_of_root_half)) >> DOUBLE_FRACTION_BITS;
    Doubles n =
        doubles_from_bits(biased | doubles_bits(doubles_splat(DOUBLE_WHOLE))) - WHOLE_AND_BIAS;
    Doubles m = doubles_from_bits(doubles_bits(x) - (biased << DOUBLE_FRACTION_BITS) + bits_of_one);
    Doubles t = (m - 1) / (m + 1);
    Doubles s = t * t;
    Doubles s2 = s * s;
    Doubles s4 = s2 * s2;
    Doubles low = (2. / 3 + s * (2. / 5)) + s2 * (2. / 7 + s * (2. / 9));
    Doubles high = (2. / 11 + s * (2. / 13)) + s2 * (2. / 15 + s * (2. / 17));
    return n * M_LN2 + (2 * t + t * s * (low + s4 * (high + s4 * (2. / 19))));
}
