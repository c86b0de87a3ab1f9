// The glow around bright things: equal parts of ever wider blurs, from a pyramid of ever smaller
// copies of the picture.
#pragma once

#include "base/workers.h"
#include "experiments/black_hole/picture/color.h"

enum { BLOOM_CELL = 4 }; // pixels along the side of a cell of the largest copy

typedef struct {
    int width, height;
    Color *cells;
} BloomLevel;

bool bloom_level_create(BloomLevel *level, int width, int height, Arena *arena, Error *error);

// Replaces the picture's cells with their glow, which has the same total light.
bool bloom_spread(BloomLevel *base, Workers *workers, Arena *arena, Error *error);
