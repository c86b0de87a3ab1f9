// Counter-based random numbers (Philox4x32-10): a value depends on its stream and index alone,
// never on the order of drawing. Users' golden files depend on these bits, so they are fixed.
#pragma once

#include <stdint.h>

// Philox's key is the seed; its counter is (index low, index high, replicate, purpose).
typedef struct {
    uint64_t seed;
    uint32_t replicate;
    uint32_t purpose; // tells apart the uses within one experiment; the top value is the sweep's
} RandomStream;

#define RANDOM_PURPOSE_SWEEP UINT32_MAX

typedef struct {
    uint32_t words[4];
} RandomBlock;

RandomBlock random_block(RandomStream stream, uint64_t index);

// Each takes the block at `index`, so do not use one index for two of them.
double random_uniform(RandomStream stream, uint64_t index); // in (0, 1)
double random_normal(RandomStream stream, uint64_t index);
uint64_t random_below(RandomStream stream, uint64_t index, uint64_t bound);
