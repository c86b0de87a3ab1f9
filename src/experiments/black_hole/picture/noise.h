// Fractal value noise, for the kernels. Users' golden pictures depend on these bits.
#pragma once

#include "numerics/quick_math.h"

// A lattice point's key is the seed plus each coordinate times one of these. They, and the other
// hexadecimal constants here, are only large odd numbers whose bits look random.
#define NOISE_X_KEY 0x9e3779b1U
#define NOISE_Y_KEY 0x85ebca77U
#define NOISE_Z_KEY 0xc2b2ae3dU

typedef struct {
    Words cell;
    Floats weight; // of the next cell
} NoiseAxis;

LANES_INLINE NoiseAxis noise_axis(Floats x) {
    Floats below = floats_round(x - 0.5F);
    Floats t = x - below;
    return (NoiseAxis){(Words)ints_from_floats(below), t * t * (3 - 2 * t)};
}

// The value at a lattice point, spread evenly from −2³¹ to 2³¹.
LANES_INLINE Floats noise_corner(Words key) {
    return floats_from_ints((Ints)((key ^ (key >> 15)) * 0x2c1b3c6dU));
}

LANES_INLINE Floats noise_mix(Floats low, Floats high, Floats weight) {
    return low + weight * (high - low);
}

// A face of a cell. `left` and `right` are the keys of its two edges along y.
LANES_INLINE Floats noise_face(Words left, Words right, Floats x_weight, Floats y_weight) {
    return noise_mix(
        noise_mix(noise_corner(left), noise_corner(right), x_weight),
        noise_mix(noise_corner(left + NOISE_Y_KEY), noise_corner(right + NOISE_Y_KEY), x_weight),
        y_weight);
}

// From −1 to 1, with features one unit across. It repeats along x after `x_mask` + 1 cells, a power
// of two. `flat` promises that z is 0, which halves the work.
LANES_INLINE Floats noise_at(Floats x, Floats y, Floats z, uint32_t x_mask, uint32_t seed,
                             bool flat) {
    NoiseAxis i = noise_axis(x);
    NoiseAxis j = noise_axis(y);
    Words row = j.cell * NOISE_Y_KEY + seed;
    Words left = (i.cell & x_mask) * NOISE_X_KEY + row;
    Words right = ((i.cell + 1) & x_mask) * NOISE_X_KEY + row;
    if (flat) {
        return 0x1p-31F * noise_face(left, right, i.weight, j.weight);
    }
    NoiseAxis k = noise_axis(z);
    left += k.cell * NOISE_Z_KEY;
    right += k.cell * NOISE_Z_KEY;
    return 0x1p-31F *
           noise_mix(noise_face(left, right, i.weight, j.weight),
                     noise_face(left + NOISE_Z_KEY, right + NOISE_Z_KEY, i.weight, j.weight),
                     k.weight);
}

// Each octave has features half as large, and `gain` times as strong.
LANES_INLINE Floats noise_fractal(Floats x, Floats y, Floats z, uint32_t x_mask, uint32_t seed,
                                  bool flat, int octaves, float gain) {
    Floats sum = floats_splat(0);
    float strength = 1;
#pragma GCC unroll 6 // so that the processor overlaps them
    for (int octave = 0; octave < octaves; octave++) {
        sum += strength * noise_at(x, y, z, x_mask, seed, flat);
        x = 2 * x + 0.37F; // the offsets keep the octaves' lattices apart
        y = 2 * y + 0.61F;
        z = 2 * z;
        x_mask = 2 * x_mask + 1;
        seed += 0x68e31da5U;
        strength *= gain;
    }
    return sum;
}
