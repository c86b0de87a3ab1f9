#include "experiments/shell/sampling/block.h"
#include "support/unit.h"

static void philox_lanes_match_the_library(void **state) {
    (void)state;
    Point point = {.seed = 0x123456789ABCDEF, .replicate = 7};
    ShellJob job = {.point = &point};
    Block block = {.job = &job, .first = 5ULL << 32, .count = CHUNK};
    for (SimdPath path = SIMD_BASELINE; path <= simd_best_path(); path++) {
        UnitPoints points;
        KERNEL_FOR(path, shell_random_points)(&block, block.first, &points);
        for (size_t i = 0; i < CHUNK; i++) {
            RandomBlock bits = random_block(point_random(&point, STREAM_POINTS), block.first + i);
            for (int k = 0; k < 3; k++) {
                assert_near(points.coordinates[k][i], (bits.words[k] + 0.5) * 0x1p-32, 0);
            }
        }
    }
}

// Sobol's first three coordinates are a (1, m, 3)-net, and scrambling must keep them one: every
// binary box of twice the volume of a point's share holds two points.
static void scrambled_points_are_a_net(void **state) {
    (void)state;
    enum { BITS = 11, CHUNKS = (1 << BITS) / CHUNK };
    Point point = {.seed = 3};
    ShellJob job = {.point = &point};
    Block block = {.job = &job, .scramble = 5, .count = 1 << BITS};
    static UnitPoints chunks[CHUNKS];
    for (size_t i = 0; i < CHUNKS; i++) {
        KERNEL_FOR(simd_best_path(), shell_sobol_points)(&block, i * CHUNK, 3, &chunks[i]);
    }
    for (int x_bits = 0; x_bits < BITS; x_bits++) {
        for (int y_bits = 0; x_bits + y_bits < BITS; y_bits++) {
            int bits[] = {x_bits, y_bits, BITS - 1 - x_bits - y_bits};
            int counts[1 << (BITS - 1)] = {0};
            for (size_t i = 0; i < block.count; i++) {
                int box = 0;
                for (int k = 0; k < 3; k++) {
                    box = box << bits[k] |
                          (int)ldexp(chunks[i / CHUNK].coordinates[k][i % CHUNK], bits[k]);
                }
                assert_in_range(++counts[box], 1, 2);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(philox_lanes_match_the_library),
                                       cmocka_unit_test(scrambled_points_are_a_net)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
