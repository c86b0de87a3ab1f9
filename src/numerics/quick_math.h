// Inline single-precision functions for pictures, good to about 2e-7, for *.kernel.c files. They
// take finite arguments only, and cost a fraction of a call to SLEEF. Angles are in turns.
#pragma once

#include "numerics/lanes.h"

LANES_INLINE Floats floats_from_ints(Ints x) {
    return __builtin_convertvector(x, Floats);
}

LANES_INLINE Floats floats_clamp(Floats x, float low, float high) {
    return floats_min(floats_max(x, floats_splat(low)), floats_splat(high));
}

// For |x| < 2²², ties to even.
LANES_INLINE Floats floats_round(Floats x) {
    return (x + 0x1.8p23F) - 0x1.8p23F;
}

// Rises from 0 to 1 as x does, level at both ends.
LANES_INLINE Floats floats_smooth_step(Floats x) {
    x = floats_clamp(x, 0, 1);
    return x * x * (3 - 2 * x);
}

LANES_INLINE Floats floats_negate_where(FloatMask mask, Floats x) {
    return (Floats)((Ints)x ^ (mask & INT32_MIN));
}

LANES_INLINE void quick_sin_cos(Floats turns, Floats *sine, Floats *cosine) {
    Floats half_turns = floats_round(2 * turns);
    FloatMask odd = (__builtin_convertvector(half_turns, Ints) & 1) != 0;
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
    Floats t = floats_min(rise, run) / floats_max(floats_max(rise, run), floats_splat(1e-30F));
    Floats s = t * t;
    Floats low = -0.3333314528F + s * (0.1999355085F + s * (-0.1420889944F + s * 0.1065626393F));
    Floats high = -0.0752896400F + s * (0.0429096138F + s * (-0.0161657367F + s * 0.0028662257F));
    Floats turns = (float)(0.5 / PI) * (t + t * s * (low + (s * s) * (s * s) * high));
    turns = floats_select(rise > run, 0.25F - turns, turns);
    return floats_negate_where(y < 0, floats_select(x < 0, 0.5F - turns, turns));
}

// For x > 0, by the series of artanh about the nearest power of two.
LANES_INLINE Floats quick_log2(Floats x) {
    const int32_t bits_of_root_half = 0x3f3504f3;
    Ints exponent = ((Ints)x - bits_of_root_half) >> 23;
    Floats mantissa = (Floats)((Words)x - ((Words)exponent << 23));
    Floats t = (mantissa - 1) / (mantissa + 1);
    Floats s = t * t;
    Floats series = t * (1 + s * (1.F / 3 + s * (1.F / 5 + s * (1.F / 7))));
    return floats_from_ints(exponent) + (float)(2 / M_LN2) * series;
}

// The argument is clamped to ±60, which keeps products of results clear of subnormal numbers.
LANES_INLINE Floats quick_exp2(Floats x) {
    x = floats_clamp(x, -60, 60);
    Floats whole = floats_round(x);
    Floats t = (float)M_LN2 * (x - whole);
    Floats tail = 1.F / 6 + t * (1.F / 24 + t * (1.F / 120 + t * (1.F / 720)));
    Words power = (Words)(__builtin_convertvector(whole, Ints) + 127) << 23;
    return (1 + t * (1 + t * (0.5F + t * tail))) * (Floats)power;
}
