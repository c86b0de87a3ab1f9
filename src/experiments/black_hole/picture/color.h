// Linear sRGB, and the colors of blackbodies.
#pragma once

#include "base/cache.h"

#include <stdint.h>
#include <string.h>

// Red, green, blue, and a fourth lane that makes it one register.
typedef float Color __attribute__((vector_size(16), aligned(4)));

// At a luminance of 1.
Color blackbody_color(double kelvin);

// Blackbodies by the logarithm of their temperature over a reference, whose luminance is 1.
enum {
    BLACKBODY_STEPS_PER_OCTAVE = 64,
    BLACKBODY_OCTAVES_BELOW = 8,
    BLACKBODY_OCTAVES_ABOVE = 16,
    BLACKBODY_STEPS =
        (BLACKBODY_OCTAVES_BELOW + BLACKBODY_OCTAVES_ABOVE) * BLACKBODY_STEPS_PER_OCTAVE,
};

typedef struct {
    Color colors[BLACKBODY_STEPS + 2];
} BlackbodyTable;

const BlackbodyTable *blackbody_acquire(double reference_kelvin, Cache *cache, Error *error);
