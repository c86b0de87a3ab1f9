// The glow around bright things: equal parts of ever wider blurs, from a pyramid of ever smaller
// copies of the picture.
#pragma once

#include "base/workers.h"
#include "experiments/black_hole/picture/tile.h"

enum { BLOOM_CELL = 4 }; // pixels along the side of a cell of the largest copy
enum { CELLS_PER_TILE = TILE_SIDE / BLOOM_CELL };
enum { BLOOM_SMALLEST_SIDE = 12, BLOOM_MAX_LEVELS = 16 };

typedef struct {
    int width, height;
    DEVICE_MEMORY Color *cells;
} BloomLevel;

// The cell whose top left pixel this is, in rows that are `stride` apart.
static inline Color bloom_cell_mean(const Color *pixel, int stride) {
    Color sum = COLOR_BLACK;
    for (int line = 0; line < BLOOM_CELL; line++, pixel += stride) {
        sum += (pixel[0] + pixel[1]) + (pixel[2] + pixel[3]);
    }
    return sum / (BLOOM_CELL * BLOOM_CELL);
}

// The next smaller copy, as yet with no cells.
static inline BloomLevel bloom_halved(const BloomLevel *level) {
    return (BloomLevel){(level->width + 1) / 2, (level->height + 1) / 2};
}

// The cells at the border go on beyond it.
static inline int bloom_clamp(int index, int count) {
    return index < 0 ? 0 : index < count ? index : count - 1;
}

static inline DEVICE_MEMORY Color *bloom_row(const BloomLevel *level, int row) {
    return level->cells + (size_t)bloom_clamp(row, level->height) * (size_t)level->width;
}

// On the way down, a coarse cell takes four fine ones along each side, with binomial weights.
static inline Color bloom_blur_four(Color a, Color b, Color c, Color d) {
    return 0.125F * (a + d) + 0.375F * (b + c);
}

// On the way up, a fine cell interpolates between the coarse one that it lies in and the next.
static inline Color bloom_blur_two(Color nearer, Color farther) {
    return 0.75F * nearer + 0.25F * farther;
}

static inline int bloom_farther(int fine_index) {
    return fine_index / 2 + (fine_index % 2 ? 1 : -1);
}

// How much of its own a copy keeps on the way up, so that all end with equal shares. The base keeps
// none, as its square cells would show.
static inline float bloom_own_share(int level, int last) {
    return level > 0 ? 1 / (float)(last - level + 1) : 0;
}

#ifndef ON_DEVICE
// Sets the sizes of the copies after the first, and returns the number of the last.
int bloom_plan(BloomLevel levels[BLOOM_MAX_LEVELS]);

bool bloom_level_create(BloomLevel *level, int width, int height, Arena *arena, Error *error);

// Replaces the picture's cells with their glow, which has the same total light.
bool bloom_spread(BloomLevel *base, Workers *workers, Arena *arena, Error *error);
#endif
