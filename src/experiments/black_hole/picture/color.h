// Linear sRGB, and the colors of blackbodies.
#pragma once

#include "base/cache.h"
#include "numerics/kernel_language.h"

#include <stdint.h>
#include <string.h>

// Red, green, blue, and a fourth lane that makes it one register.
#ifdef ON_DEVICE
typedef float4 Color;
#define COLOR(red, green, blue, fourth) ((Color)(red, green, blue, fourth))
#else
typedef float Color __attribute__((vector_size(16), aligned(4)));
#define COLOR(red, green, blue, fourth) ((Color){red, green, blue, fourth})
#endif
#define COLOR_BLACK COLOR(0, 0, 0, 0)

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
    Color colors[BLACKBODY_STEPS + 2]; // both ends, and one more for the last to interpolate to
} BlackbodyTable;

// `octaves` is log₂ of the temperature over the reference.
static inline Color blackbody_at(DEVICE_MEMORY const BlackbodyTable *table, float octaves) {
    float place = (octaves + BLACKBODY_OCTAVES_BELOW) * BLACKBODY_STEPS_PER_OCTAVE;
    place = place > 0 ? (place < BLACKBODY_STEPS ? place : BLACKBODY_STEPS) : 0;
    DEVICE_MEMORY const Color *below = table->colors + (int)place;
    return below[0] + (place - (float)(int)place) * (below[1] - below[0]);
}

#ifndef ON_DEVICE
// CIE's Y, by the weights of the sRGB standard.
static inline float color_luminance(Color color) {
    return 0.2126F * color[0] + 0.7152F * color[1] + 0.0722F * color[2];
}

const BlackbodyTable *blackbody_acquire(double reference_kelvin, Cache *cache, Error *error);
#endif
