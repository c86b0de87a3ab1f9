// The picture is made in tiles of 8 by 8 pixels, whose rays are one batch, row by row.
#pragma once

#include "experiments/black_hole/picture/color.h"
#include "experiments/black_hole/rays/rays.h"

enum { TILE_SIDE = 8 };
_Static_assert(TILE_SIDE *TILE_SIDE == RAY_BATCH, "a tile is a batch");

typedef float TileValues[RAY_BATCH];

typedef struct {
    Color pixels[RAY_BATCH];
} TileColors;

// Why the stream of random numbers is drawn from.
enum { RANDOM_TURBULENCE, RANDOM_STARS, RANDOM_GALAXY };
