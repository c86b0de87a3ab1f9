// The light of rays that escape.
#pragma once

#include "experiments/black_hole/picture/panorama.h"
#include "experiments/black_hole/picture/stars.h"
#include "experiments/black_hole/picture/tile.h"

typedef struct {
    const StarField *stars;   // or NULL
    const Panorama *panorama; // or NULL
    float star_brightness, galaxy_brightness, panorama_brightness;
    float camera_azimuth; // in turns
    uint32_t galaxy_seed;
    int supersampling;
} Sky;

// For a tile whose rays have ended. Those that did not escape are black. False if all are.
KERNEL_DECLARE(bool, sky_shade,
               (const Sky *sky, const Scene *scene, const RayBatch *rays, TileColors *colors));
