#include "numerics/lanes.h"
#include "numerics/random.h"
#include "support/unit.h"

// The known answers that come with Random123 for Philox4x32-10.
static void philox_matches_its_published_vectors(void **state) {
    (void)state;
    RandomBlock zero = random_block((RandomStream){0, 0, 0}, 0);
    assert_int_equal(zero.words[0], 0x6627e8d5);
    assert_int_equal(zero.words[3], 0x9b00dbd8);
    RandomStream digits_of_pi = {0x299f31d0a4093822, 0x13198a2e, 0x03707344};
    assert_int_equal(random_block(digits_of_pi, 0x85a308d3243f6a88).words[0], 0xd16cfe09);
}

static void normal_numbers_have_unit_variance(void **state) {
    (void)state;
    enum { COUNT = 40000 };
    double sum = 0;
    double squares = 0;
    for (uint64_t i = 0; i < COUNT; i++) {
        double x = random_normal((RandomStream){1, 0, 0}, i);
        sum += x;
        squares += x * x;
    }
    assert_near(sum / COUNT, 0, 4 / sqrt(COUNT));
    assert_near(squares / COUNT, 1, 4 * sqrt(2.0 / COUNT));
}

static void lanes_have_the_bits_of_scalars(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 1000; i++) {
        double x = 20 * random_uniform((RandomStream){2, 0, 0}, i);
        Doubles lanes = doubles_splat(x);
        assert_near(doubles_sin(lanes)[1], portable_sin(x), 0);
        assert_near(doubles_pow(lanes, doubles_splat(0.4))[1], portable_pow(x, 0.4), 0);
        assert_near(portable_log(x), log(x), 1e-15);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(philox_matches_its_published_vectors),
        cmocka_unit_test(normal_numbers_have_unit_variance),
        cmocka_unit_test(lanes_have_the_bits_of_scalars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
