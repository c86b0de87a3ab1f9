// The light of rays that escape.
#pragma once

#include "experiments/black_hole/picture/panorama_texels.h"
#include "experiments/black_hole/picture/stars.h"
#include "experiments/black_hole/picture/tile.h"

typedef struct {
    float star_brightness, galaxy_brightness, panorama_brightness;
    float camera_azimuth; // in turns
    uint32_t galaxy_seed;
    int32_t blend_stars;
} SkyLook;

typedef struct {
    DEVICE_MEMORY const StarField *stars;   // or NULL
    DEVICE_MEMORY const Panorama *panorama; // or NULL
    // About SKY_KELVIN; NULL unless the sky is shifted.
    DEVICE_MEMORY const BlackbodyTable *blackbody;
    SkyLook look;
} Sky;

// Where a batch's rays end on the sky. It holds for a camera at any azimuth.
typedef struct {
    RaySet escaped;
    TileValues x, y, z;   // before the twist
    TileValues twist;     // in turns
    TileValues log_shift; // log₂ of seen over emitted frequency; set only for a shifted sky
} SkyEnds;

// How finely a batch's rays sample the screen.
typedef struct {
    float per_pixel; // steps between its rays in a pixel's side
    float per_step;  // rays of all passes in one such step
} RaySpacing;

static inline bool sky_is_black(const Sky *sky) {
    return !sky->stars && !sky->panorama && sky->look.galaxy_brightness == 0;
}

// Roughly; before any shift.
float sky_mean_luminance(const Sky *sky);

// For a batch whose rays have ended.
KERNEL_DECLARE(void, sky_find_ends,
               (const Scene *scene, const RayBatch *rays, bool shifted, SkyEnds *ends));

// Rays that did not escape are black. False if all are.
KERNEL_DECLARE(bool, sky_shade,
               (const Sky *sky, const SkyEnds *ends, RaySpacing spacing, TileColors *colors));
