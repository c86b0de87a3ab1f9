// The steps from one pixel's radiance to its levels, for the kernels.
#pragma once

#include "experiments/black_hole/picture/develop.h"
#include "numerics/quick_math.h"

// Below the knee, sRGB is linear with this slope. Above it, it is 1.055 x^(1/2.4) − 0.055.
#define SRGB_KNEE 0.0031308F
#define SRGB_SLOPE 12.92F

// The curve below takes radiance times this gain. It has long reached white at the ceiling, which
// keeps its squares finite.
#define FILMIC_GAIN 0.6F
#define FILMIC_CEILING 100

// Narkowicz's fit to the ACES curve.
LANES_INLINE Floats filmic(Floats x) {
    x = FILMIC_GAIN * floats_min(x, floats_splat(FILMIC_CEILING));
    return x * (2.51F * x + 0.03F) / (x * (2.43F * x + 0.59F) + 0.14F);
}

// From 0 to 255. The power 1/2.4 is a polynomial in the fourth root, good to 0.03 of a level.
LANES_INLINE Floats encode_srgb(Floats x) {
    x = floats_clamp(x, 0, 1);
    if (!floats_mask_bits(x >= SRGB_KNEE)) { // as most of the sky is
        return (255 * SRGB_SLOPE) * x;
    }
    Floats square_root = floats_sqrt(x);
    Floats root = floats_sqrt(square_root);
    Floats curve =
        (-16.6329F + 51.1263F * root) + square_root * (283.578F - 82.8367F * root) + 19.7787F * x;
    return floats_select(x < SRGB_KNEE, (255 * SRGB_SLOPE) * x, curve);
}

// From 0 to 1, to the rounding of 16 bits.
LANES_INLINE Floats encode_srgb_finely(Floats x) {
    x = floats_clamp(x, 0, 1);
    Floats power = quick_exp2(quick_log2(floats_max(x, floats_splat(SRGB_KNEE))) * (1 / 2.4F));
    return floats_select(x < SRGB_KNEE, SRGB_SLOPE * x, 1.055F * power - 0.055F);
}

// The caller rounds the result of each of these three functions down.
LANES_INLINE Floats nearest_level(Floats x) {
    return encode_srgb(x) + 0.5F;
}

LANES_INLINE Floats nearest_fine_level(Floats x) {
    return UINT16_MAX * encode_srgb_finely(x) + 0.5F;
}

LANES_INLINE Floats dithered_level(Floats x, Floats rounding) {
    return floats_min(encode_srgb(x) + rounding, floats_splat(UINT8_MAX));
}

// Dither spreads what is added to a level evenly from 0 to 1, so a patch keeps its mean, and black
// stays black. The pattern is the same in every frame.
LANES_INLINE float dither_rounding(int row, int column) {
    return 0x1p-8F * ((float)(even_scatter((uint32_t)row, (uint32_t)column) >> 24) + 0.5F);
}

// The two rows of cells that a row of pixels lies between.
typedef struct {
    DEVICE_MEMORY const Color *upper, *lower;
    float upper_gain, lower_gain;
} GlowRows;

LANES_INLINE GlowRows glow_rows(const Darkroom *darkroom, DEVICE_MEMORY const Color *glow,
                                int row) {
    int below = (row + BLOOM_CELL / 2) / BLOOM_CELL;
    float down = ((float)((row + BLOOM_CELL / 2) % BLOOM_CELL) + 0.5F) / BLOOM_CELL;
    size_t width = (size_t)darkroom->glow_width;
    return (GlowRows){glow + (size_t)(below > 0 ? below - 1 : 0) * width,
                      glow + (size_t)(below < darkroom->glow_height ? below : below - 1) * width,
                      darkroom->glow_gain * (1 - down), darkroom->glow_gain * down};
}

LANES_INLINE Color glow_of_cell(GlowRows rows, int cell) {
    return rows.upper_gain * rows.upper[cell] + rows.lower_gain * rows.lower[cell];
}

// At pixel `k` of a cell. The glow rises by `rise` from the cell before, and by `next_rise` to the
// next.
LANES_INLINE Color glow_in_cell(Color here, Color rise, Color next_rise, int k) {
    float from_middle = ((float)k + 0.5F) / BLOOM_CELL - 0.5F;
    return here + from_middle * (from_middle < 0 ? rise : next_rise);
}
