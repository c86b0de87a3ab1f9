// The time after the warmup is cut into equal blocks. A measure has one value for each, and their
// spread gives its standard error. These functions allow for blocks that are not independent.
#pragma once

#include "numerics/average.h"

enum { TIME_BLOCKS = 32, BLOCK_ENDS = TIME_BLOCKS + 1 };

// ρ(lag), the correlation between blocks that are `lag` apart. NaN if the blocks are all alike.
double blocks_correlation(const double blocks[TIME_BLOCKS], int lag);

// How many blocks are worth one independent sample.
double blocks_per_sample(const double blocks[TIME_BLOCKS]);

// The mean, with an error that is never less than the one for independent blocks.
Average blocks_correlated_average(const double blocks[TIME_BLOCKS]);
