// ray_bearing, in the single precision that pictures need, for the kernels.
#pragma once

#include "experiments/black_hole/picture/tile.h"
#include "numerics/quick_math.h"

#define TURNS_PER_RADIAN (0.5 / PI)

typedef struct {
    Floats x, y, z;
} Vectors;

LANES_INLINE Floats vectors_dot(Vectors a, Vectors b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE Vectors vectors_cross(Vectors a, Vectors b) {
    return (Vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Before the twist. `angle` is in turns.
LANES_INLINE Vectors untwisted_bearing(const Observer *camera, Floats angle, Floats tangent_south,
                                       Floats tangent_east) {
    float sin_polar = (float)camera->sin_polar;
    float cos_polar = (float)camera->cos_polar;
    Floats along;
    Floats outward;
    quick_sin_cos(angle, &along, &outward);
    Floats south = along * tangent_south;
    return (Vectors){outward * sin_polar + south * cos_polar, along * tangent_east,
                     outward * cos_polar - south * sin_polar};
}
