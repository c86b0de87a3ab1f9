// From linear radiance to 8-bit sRGB: bloom, exposure and tone mapping.
#pragma once

#include "experiments/black_hole/picture/bloom.h"
#include "numerics/kernel.h"

typedef struct {
    int width;
    float direct_gain, glow_gain; // exposure, shared between the sharp picture and its glow
    const BloomLevel *glow;       // or NULL
    bool filmic;
} Darkroom;

// `radiance` and `pixels` are this row's, with three values for each pixel.
KERNEL_DECLARE(void, develop_row,
               (const Darkroom *darkroom, int row, const float *radiance, uint8_t *pixels));
