// Inline functions that cost a fraction of a call to SLEEF, for *.kernel.c files. Those in single
// precision are for pictures: they take finite arguments only, are good to about 2e-7, and have
// their angles in turns.
#pragma once

#include "numerics/lanes.h"

LANES_INLINE Floats floats_clamp(Floats x, float low, float high) {
    return floats_min(floats_max(x, floats_splat(low)), floats_splat(high));
}

// For |x| < 2²², ties to even. The sum is so large that it has no bits left for a fraction.
LANES_INLINE Floats floats_round(Floats x) {
    return (x + 0x1.8p23F) - 0x1.8p23F;
}

// The same for |x| < 2⁵¹.
LANES_INLINE Doubles doubles_round(Doubles x) {
    return (x + 1.5 * DOUBLE_WHOLE) - 1.5 * DOUBLE_WHOLE;
}

// Rises from 0 to 1 as x does, level at both ends.
LANES_INLINE Floats floats_smooth_step(Floats x) {
    x = floats_clamp(x, 0, 1);
    return x * x * (3 - 2 * x);
}

// Taylor's series for |x| ≤ π/2, after taking out whole half turns. The cosine's last coefficient
// is 1/12!, less what the next term takes at π/2.
LANES_INLINE void quick_sin_cos(Floats turns, Floats *sine, Floats *cosine) {
    Floats half_turns = floats_round(2 * turns);
    FloatMask odd = (ints_from_floats(half_turns) & 1) != 0;
    Floats x = (float)PI * (2 * turns - half_turns);
    Floats s = x * x;
    Floats sine_tail = 1.F / 120 + s * (-1.F / 5040 + s * (1.F / 362880 - s * (1.F / 39916800)));
    Floats cosine_tail = -1.F / 720 + s * (1.F / 40320 + s * (-1.F / 3628800 + s * 2.06e-9F));
    *sine = floats_negate_where(odd, x + x * s * (-1.F / 6 + s * sine_tail));
    *cosine = floats_negate_where(odd, 1 + s * (-0.5F + s * (1.F / 24 + s * cosine_tail)));
}

// From −1/2 to 1/2. The polynomial is formula 4.4.49 of Abramowitz and Stegun.
LANES_INLINE Floats quick_atan2(Floats y, Floats x) {
    Floats rise = floats_abs(y);
    Floats run = floats_abs(x);
    const Floats tiny = floats_splat(1e-30F); // so that the origin gives 0, not 0/0
    Floats t = floats_min(rise, run) / floats_max(floats_max(rise, run), tiny);
    Floats s = t * t;
    Floats low = -0.3333314528F + s * (0.1999355085F + s * (-0.1420889944F + s * 0.1065626393F));
    Floats high = -0.0752896400F + s * (0.0429096138F + s * (-0.0161657367F + s * 0.0028662257F));
    Floats turns = (float)(0.5 / PI) * (t + t * s * (low + (s * s) * (s * s) * high));
    turns = floats_select(rise > run, 0.25F - turns, turns);
    return floats_negate_where(y < 0, floats_select(x < 0, 0.5F - turns, turns));
}

// For x > 0. With x = 2^n m and m from √½ to √2, ln m is 2 artanh t for t = (m − 1)/(m + 1).
LANES_INLINE Floats quick_log2(Floats x) {
    const int32_t bits_of_root_half = 0x3f3504f3;
    Ints exponent = ((Ints)floats_bits(x) - bits_of_root_half) >> 23;
    Floats mantissa = floats_from_bits(floats_bits(x) - ((Words)exponent << 23));
    Floats t = (mantissa - 1) / (mantissa + 1);
    Floats s = t * t;
    Floats series = t * (1 + s * (1.F / 3 + s * (1.F / 5 + s * (1.F / 7))));
    return floats_from_ints(exponent) + (float)(2 / M_LN2) * series;
}

// Taylor's series about the nearest whole number. The argument is clamped to ±60, which keeps
// products of results clear of subnormal numbers.
LANES_INLINE Floats quick_exp2(Floats x) {
    x = floats_clamp(x, -60, 60);
    Floats whole = floats_round(x);
    Floats t = (float)M_LN2 * (x - whole);
    Floats tail = 1.F / 6 + t * (1.F / 24 + t * (1.F / 120 + t * (1.F / 720)));
    Words power = (Words)(ints_from_floats(whole) + 127) << 23;
    return (1 + t * (1 + t * (0.5F + t * tail))) * floats_from_bits(power);
}

// atan2 in radians for y ≥ 0, to a few units in the last place. One argument may be infinite.
LANES_INLINE Doubles quick_upper_angle(Doubles y, Doubles x) {
    // A polynomial in t² that interpolates (atan(t)/t − 1)/t² at Chebyshev's nodes, for t up to
    // tan(π/8) = √2 − 1. A larger t is first turned by π/4, to (t − 1)/(t + 1).
    const double c[] = {-0.3333333333333333,  0.19999999999995513,  -0.1428571428466518,
                        0.11111111015146714,  -0.0909090457366906,  0.07692183087342025,
                        -0.06664509989818035, 0.05858136251906062,  -0.050853834888423544,
                        0.03922974453659738,  -0.019174543572001743};
    Doubles run = doubles_abs(x);
    Doubles low = doubles_min(y, run);
    Doubles high = doubles_max(y, run);
    DoubleMask turned = low > (M_SQRT2 - 1) * high;
    Doubles t = doubles_select(turned, low - high, low) / doubles_select(turned, low + high, high);
    Doubles s = t * t;
    Doubles s2 = s * s;
    Doubles s4 = s2 * s2;
    Doubles series = (c[0] + c[1] * s + s2 * (c[2] + c[3] * s)) +
                     s4 * (c[4] + c[5] * s + s2 * (c[6] + c[7] * s)) +
                     s4 * s4 * (c[8] + c[9] * s + s2 * c[10]);
    Doubles angle = t + t * s * series;
    angle = doubles_select(turned, PI / 4 + angle, angle);
    angle = doubles_select(y > run, PI / 2 - angle, angle);
    return doubles_select(x < 0, PI - angle, angle);
}
