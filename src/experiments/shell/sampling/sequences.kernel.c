// Points of the unit cube: independent ones, and Owen-scrambled Sobol points. Users' golden files
// depend on these bits.
#include "experiments/shell/sampling/block.h"
#include "numerics/lanes.h"

#include <Random123/philox.h>

static size_t chunk_length(const Block *block, uint64_t first) {
    uint64_t left = block->first + block->count - first;
    return left < CHUNK ? left : CHUNK;
}

// The middle of the cell that a word names; the word is the low half of each lane.
LANES_INLINE Doubles unit_interval(LongWords word) {
    const uint64_t two_to_20 = 0x4130000000000000; // its last bit is worth 2^−32
    return doubles_from_bits((word & UINT32_MAX) | two_to_20) - 0x1p20 + 0x1p-33;
}

LANES_INLINE LongWords multiply_low_halves(LongWords a, uint64_t b) {
#ifdef X86
    typedef long long Register __attribute__((vector_size(VECTOR_BYTES)));
    return (LongWords)X86(mul_epu32)((Register)a, (Register)(b + (LongWords){0}));
#else
    return (a & UINT32_MAX) * b;
#endif
}

// The words of random_block in lanes: Random123 has no vector form of Philox4x32-10. The high half
// of each lane holds rubbish, which the multiplications ignore.
void KERNEL(shell_random_points)(const Block *block, uint64_t first, UnitPoints *points) {
    enum { WAYS = 4 }; // independent vectors, to fill the pipeline
    static const uint64_t offsets[MAX_DOUBLE_LANES] = {0, 1, 2, 3};
    RandomStream stream = point_random(block->job->point, STREAM_POINTS);
    const LongWords zero = {0};
    LongWords index;
    memcpy(&index, offsets, sizeof index);
    index += first;
    points->count = chunk_length(block, first);
    for (size_t i = 0; i < points->count; i += WAYS * DOUBLE_LANES) {
        LongWords a[WAYS], b[WAYS], c[WAYS], d[WAYS];
#pragma GCC unroll 4
        for (int way = 0; way < WAYS; way++, index += DOUBLE_LANES) {
            a[way] = index;
            b[way] = index >> 32;
            c[way] = zero + stream.replicate;
            d[way] = zero + stream.purpose;
        }
        LongWords low_key = zero + stream.seed;
        LongWords high_key = low_key >> 32;
#pragma GCC unroll 10
        for (int round = 0; round < 10;
             round++, low_key += PHILOX_W32_0, high_key += PHILOX_W32_1) {
#pragma GCC unroll 4
            for (int way = 0; way < WAYS; way++) {
                LongWords from_a = multiply_low_halves(a[way], PHILOX_M4x32_0);
                LongWords from_c = multiply_low_halves(c[way], PHILOX_M4x32_1);
                a[way] = from_c >> 32 ^ b[way] ^ low_key;
                c[way] = from_a >> 32 ^ d[way] ^ high_key;
                b[way] = from_c;
                d[way] = from_a;
            }
        }
#pragma GCC unroll 4
        for (size_t way = 0; way < WAYS; way++) {
            doubles_store(&points->coordinates[0][i + way * DOUBLE_LANES], unit_interval(a[way]));
            doubles_store(&points->coordinates[1][i + way * DOUBLE_LANES], unit_interval(b[way]));
            doubles_store(&points->coordinates[2][i + way * DOUBLE_LANES], unit_interval(c[way]));
        }
    }
}

// Sobol's direction numbers for the polynomials 1, x + 1 and x² + x + 1, with their bits reversed:
// bit 0 is the digit worth a half.
static void direction_numbers(int dimension, uint32_t numbers[32]) {
    numbers[0] = 1;
    numbers[1] = dimension == 0 ? 2 : 3;
    for (int bit = 2; bit < 32; bit++) {
        uint32_t last = numbers[bit - 1];
        uint32_t earlier = numbers[bit - 2];
        numbers[bit] = dimension == 0   ? last << 1
                       : dimension == 1 ? last ^ last << 1
                                        : last ^ earlier ^ earlier << 2;
    }
}

// Owen's scrambling flips each digit by a random function of those before it. With the digits
// reversed, sums and products do just that (Burley, Practical Hash-based Owen Scrambling, 2020).
// The two constants are even, so that no digit flips itself.
LANES_INLINE Words scrambled(Words digits, RandomBlock key) {
    for (int round = 0; round < 2; round++) {
        digits += key.words[2 * round];
        digits ^= digits * 0x6C50B47C;
        digits *= key.words[2 * round + 1] | 1;
        digits ^= digits * 0xB82F1E52;
    }
    return digits;
}

LANES_INLINE Words reversed(Words x) {
    x = (x >> 1 & 0x55555555) | (x & 0x55555555) << 1;
    x = (x >> 2 & 0x33333333) | (x & 0x33333333) << 2;
    x = (x >> 4 & 0x0F0F0F0F) | (x & 0x0F0F0F0F) << 4;
    x = (x >> 8 & 0x00FF00FF) | (x & 0x00FF00FF) << 8;
    return x >> 16 | x << 16;
}

// `count` is a power of two, and at least a vector.
static void sobol_coordinate(int dimension, uint32_t first, size_t count, RandomBlock key,
                             double *coordinates) {
    uint32_t numbers[32];
    direction_numbers(dimension, numbers);
    uint32_t digits[CHUNK];
    digits[0] = 0;
    for (int bit = 0; bit < 32; bit++) {
        digits[0] ^= first >> bit & 1 ? numbers[bit] : 0;
    }
    for (size_t known = 1, bit = 0; known < count; known *= 2, bit++) {
        for (size_t i = 0; i < known; i++) {
            digits[known + i] = digits[i] ^ numbers[bit];
        }
    }
    for (size_t i = 0; i < count; i += FLOAT_LANES) {
        Words words;
        memcpy(&words, digits + i, sizeof words);
        words = reversed(scrambled(words, key));
        for (size_t lane = 0; lane < FLOAT_LANES; lane++) {
            coordinates[i + lane] = (words[lane] + 0.5) * 0x1p-32;
        }
    }
}

void KERNEL(shell_sobol_points)(const Block *block, uint64_t first, int dimensions,
                                UnitPoints *points) {
    RandomStream stream = point_random(block->job->point, STREAM_SCRAMBLES);
    points->count = chunk_length(block, first);
    for (int dimension = 0; dimension < dimensions; dimension++) {
        RandomBlock key = random_block(stream, 3 * block->scramble + (uint32_t)dimension);
        sobol_coordinate(dimension, (uint32_t)first, points->count, key,
                         points->coordinates[dimension]);
    }
}
