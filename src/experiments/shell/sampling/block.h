// A range of a job's samples, which one thread sums with a vector kernel.
#pragma once

#include "experiments/shell/method.h"

enum {
    // Independent scramblings of the Sobol sequence. By Student's t, two standard errors from 32
    // cover 94.6%.
    SCRAMBLES = 32,
    CHUNK = 512,      // samples drawn at a time, and then used for every probe
    MAX_BLOCKS = 256, // enough for many threads; each has its own sums for every probe
};

typedef struct {
    double sum[QUANTITY_COUNT], square[QUANTITY_COUNT];
} Sums;

typedef struct {
    const ShellJob *job;
    uint32_t scramble;
    uint64_t first, count; // `first` is a multiple of CHUNK
    Sums *sums;            // one for each probe, zeroed
    uint64_t accepted;
} Block;

// Points of the unit cube. They may be read in whole vectors past `count`.
typedef struct {
    double coordinates[3][CHUNK];
    size_t count;
} UnitPoints;

// Each fills in the chunk that starts at sample `first` of the block's sequence.
KERNEL_DECLARE(void, shell_random_points, (const Block *block, uint64_t first, UnitPoints *points));
KERNEL_DECLARE(void, shell_sobol_points,
               (const Block *block, uint64_t first, int dimensions, UnitPoints *points));

// Each adds the block's samples to its sums. The estimate is the mean over rays, or the mean over
// points times the volume that they were drawn from.
KERNEL_DECLARE(void, shell_sum_rays, (Block * block));
KERNEL_DECLARE(void, shell_sum_points, (Block * block));

// Writes x, y and z of the first `capacity` points that `cube` accepts, and returns their count.
KERNEL_DECLARE(size_t, shell_list_points,
               (const ShellJob *job, double *positions, size_t capacity));
