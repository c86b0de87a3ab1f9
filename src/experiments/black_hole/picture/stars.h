// A random field of point stars, in tiers from the few bright to the many faint.
#pragma once

#include "experiments/black_hole/picture/color.h"
#include "numerics/random.h"

enum { STAR_TIERS = 3, BRIGHT_STARS = 300, MIDDLING_STARS = 3000, FAINT_STARS = 24000 };
enum { STAR_COUNT = BRIGHT_STARS + MIDDLING_STARS + FAINT_STARS };

// A tier of n stars has a grid of this times √n cells along each side. That makes 2.25 cells for
// each star, so 3 leave room for the one more that each tier needs.
#define STAR_GRID_FINENESS 1.5
enum { STAR_CELLS = 3 * STAR_COUNT };

// Light from the sky that has no temperature of its own is shifted as if it had this one, which is
// sRGB's white.
#define SKY_KELVIN 6500

typedef struct {
    float x, y, z; // a unit vector
    float warmth;  // log₂ of its temperature over SKY_KELVIN
    Color flux;    // radiance times steradians
} Star;

// Its stars are sorted into a square grid over y and z.
typedef struct {
    Color mean_radiance;
    int count, side, first_cell;
    int spare; // a device aligns a Color to its size
} StarTier;

typedef struct {
    StarTier tiers[STAR_TIERS];
    Star stars[STAR_COUNT];
    int cell_starts[STAR_CELLS]; // in `stars`; by tier, z and y, and one more for each tier's end
} StarField;

#ifndef ON_DEVICE
const StarField *stars_acquire(RandomStream stream, Cache *cache, Error *error);
#endif

// The row or column of the grid that holds this coordinate; the nearest, if it is past ±1.
static inline int star_cell(DEVICE_MEMORY const StarTier *tier, float coordinate) {
    int cell = (int)((coordinate + 1) * 0.5F * (float)tier->side);
    return cell < 0 ? 0 : cell < tier->side ? cell : tier->side - 1;
}
