// The picture is made in tiles of 8 by 8 pixels, whose rays are one batch, row by row.
#pragma once

#include "experiments/black_hole/parameters.h"
#include "experiments/black_hole/picture/color.h"
#include "experiments/black_hole/rays/rays.h"

enum { TILE_SIDE = 8, TILE_PIXELS = TILE_SIDE * TILE_SIDE };

// The pixel of a RayBatch's ray. On a device, a tile is a work group of such batches.
static inline int tile_pixel(int ray) {
#ifdef ON_DEVICE
    return (int)get_local_id(0) + ray;
#else
    _Static_assert((int)TILE_PIXELS == (int)RAY_BATCH, "a tile is a batch");
    return ray;
#endif
}

typedef float TileValues[RAY_BATCH];

typedef struct {
    Color pixels[RAY_BATCH];
} TileColors;

#ifndef ON_DEVICE
static inline float azimuth_in_turns(const CameraParameters *camera) {
    return (float)(remainder(camera->azimuth, 360) / 360);
}
#endif

// From 0 to 2³², and far apart for neighboring pixels: the steps are 2³² over the plastic number
// and over its square.
static inline uint32_t even_scatter(uint32_t row, uint32_t column) {
    return column * 0xc13fa9a9U + row * 0x91e10da5U;
}

// The purposes of the point's streams of random numbers.
enum { RANDOM_TURBULENCE, RANDOM_STARS, RANDOM_GALAXY };
