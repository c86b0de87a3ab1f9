#include "numerics/random.h"

#include "numerics/portable_math.h"

#include <Random123/philox.h>

RandomBlock random_block(RandomStream stream, uint64_t index) {
    philox4x32_key_t key = {{(uint32_t)stream.seed, (uint32_t)(stream.seed >> 32)}};
    philox4x32_ctr_t counter = {
        {(uint32_t)index, (uint32_t)(index >> 32), stream.replicate, stream.purpose}};
    philox4x32_ctr_t bits = philox4x32(counter, key);
    return (RandomBlock){{bits.v[0], bits.v[1], bits.v[2], bits.v[3]}};
}

static uint64_t join(const uint32_t words[2]) {
    return (uint64_t)words[0] << 32 | words[1];
}

// The middle of one of 2⁵² equal cells, so never 0 or 1.
static double open_unit_interval(const uint32_t words[2]) {
    return ((double)(join(words) >> 12) + 0.5) * 0x1p-52;
}

double random_uniform(RandomStream stream, uint64_t index) {
    return open_unit_interval(random_block(stream, index).words);
}

// Box and Muller's transform.
double random_normal(RandomStream stream, uint64_t index) {
    RandomBlock block = random_block(stream, index);
    double radius = sqrt(-2 * portable_log(open_unit_interval(block.words)));
    return radius * portable_cos(2 * PI * open_unit_interval(block.words + 2));
}

uint64_t random_below(RandomStream stream, uint64_t index, uint64_t bound) {
    return join(random_block(stream, index).words) % bound; // biased by bound / 2^64 at most
}
