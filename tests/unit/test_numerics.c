#include "numerics/gauss.h"
#include "numerics/quick_doubles.h"
#include "numerics/quick_math.h"
#include "numerics/random.h"
#include "numerics/root.h"
#include "numerics/small_matrix.h"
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

// Against the C library, to the accuracy that their headers state.
static void quick_functions_are_as_good_as_they_say(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 1000; i++) {
        double x = 8 * random_uniform((RandomStream){3, 0, 0}, i) - 4;
        Doubles lanes = doubles_splat(x);
        assert_near(doubles_quick_exp(lanes)[0] / exp(x), 1, 1e-12);
        assert_near(doubles_quick_log(doubles_splat(exp(x)))[0], x, 1e-12);
        assert_near(quick_upper_angle(doubles_splat(1), lanes)[0], atan2(1, x), 1e-15);
        float turns = (float)x;
        Floats sine, cosine;
        quick_sin_cos(floats_splat(turns), &sine, &cosine);
        assert_near(sine[0], sin(2 * PI * turns), 3e-7);
        assert_near(cosine[0], cos(2 * PI * turns), 3e-7);
        assert_near(quick_atan2(sine, cosine)[0], remainder(turns, 1), 2e-7);
        assert_near(quick_exp2(floats_splat(turns))[0] / exp2((double)turns), 1, 3e-7);
    }
}

static void gauss_rule_is_exact_up_to_degree_31(void **state) {
    (void)state;
    for (int degree = 0; degree < 2 * GAUSS_POINTS; degree++) {
        double values[GAUSS_POINTS];
        for (int i = 0; i < GAUSS_POINTS; i++) {
            values[i] = pow(gauss_nodes[i], degree);
        }
        Legendre series = legendre_fit(values);
        double end = degree < GAUSS_POINTS ? 0.3 : 1; // the fit itself is exact up to degree 15
        assert_near(legendre_integral(&series, end),
                    (pow(end, degree + 1) - pow(-1, degree + 1)) / (degree + 1), 1e-15);
    }
}

static double log_over(const void *root, double x) {
    return log(x / *(const double *)root);
}

static double sine_at(const void *context, double x) {
    (void)context;
    return sin(x);
}

static void roots_and_peaks_are_found(void **state) {
    (void)state;
    assert_near(root_between(sine_at, NULL, 2, 4), PI, 2e-15);
    assert_near(root_between(sine_at, NULL, 1, 3), 3, 0);              // no change of sign
    assert_near(root_between(log_over, &(double){2}, 0, 5), 2, 2e-15); // infinite at one end
    assert_near(root_below(log_over, &(double){1e-200}, 1) / 1e-200, 1, 1e-15);
    assert_near(peak_between(sine_at, NULL, 0, 3), PI / 2, 3e-8);
}

static void small_matrices_are_solved_and_diagonalized(void **state) {
    (void)state;
    const double matrix[3][3] = {{0, 2, 1}, {2, 5, -3}, {1, -3, 4}}; // its first pivot is 0
    double work[3][3], vectors[3][3];
    double sides[] = {7, 3, 7}; // the matrix times (1, 2, 3)
    memcpy(work, matrix, sizeof work);
    matrix_solve((double *)work, 3, sides, 1);
    memcpy(work, matrix, sizeof work);
    matrix_diagonalize((double *)work, 3, (double *)vectors);
    for (int i = 0; i < 3; i++) {
        assert_near(sides[i], i + 1, 1e-14);
        for (int j = 0; j < 3; j++) {
            double rebuilt = 0;
            for (int k = 0; k < 3; k++) {
                rebuilt += vectors[k][i] * work[k][k] * vectors[k][j];
            }
            assert_near(rebuilt, matrix[i][j], 1e-14);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(philox_matches_its_published_vectors),
        cmocka_unit_test(normal_numbers_have_unit_variance),
        cmocka_unit_test(lanes_have_the_bits_of_scalars),
        cmocka_unit_test(quick_functions_are_as_good_as_they_say),
        cmocka_unit_test(gauss_rule_is_exact_up_to_degree_31),
        cmocka_unit_test(roots_and_peaks_are_found),
        cmocka_unit_test(small_matrices_are_solved_and_diagonalized),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
