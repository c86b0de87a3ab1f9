// The parts of the panel solver, each against something that it does not use.
#include "experiments/boat/panels/solution.h"
#include "numerics/bessel.h"
#include "numerics/complex_system.h"
#include "numerics/small_matrix.h"
#include "support/unit.h"

static void test_bessel_against_the_c_library(void **state) {
    (void)state;
    for (int step = 0; step < 280; step++) {
        double x = 1e-3 * pow(1.05, step);
        Bessel found = bessel_at(x);
        assert_near(found.j[0], j0(x), 1e-10);
        assert_near(found.j[1], j1(x), 1e-10);
        assert_near(found.y[0], y0(x), 1e-10);
        assert_near(found.y[1], y1(x), 1e-10);
    }
}

// F and ∂F/∂X from their definition. Midpoints that lie evenly about the pole give its principal
// value.
static void principal_values(double x, double y, double values[2]) {
    const double step = 0.002;
    values[0] = values[1] = 0;
    for (int i = 0; i * step * y < 25; i++) {
        double t = (i + 0.5) * step;
        values[0] += 2 * step * exp(-t * y) * j0(t * x) / (t - 1);
        values[1] -= 2 * step * exp(-t * y) * t * j1(t * x) / (t - 1);
    }
}

static void test_green_function_against_its_integral(void **state) {
    (void)state;
    Error error;
    Cache *cache = cache_create(0, NULL, &error);
    const GreenTable *table = green_acquire(cache, &error);
    static const double places[][2] = {{0, 0.5},  {0.03, 0.2}, {0.7, 0.15}, {2.9, 1.3},
                                       {11, 0.4}, {0.2, 7},    {40, 3},     {25, 30}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        double x = places[i][0];
        double y = places[i][1];
        double exact[2];
        principal_values(x, y, exact);
        FourFloats found = green_at(table, (float)x, (float)y, (float)exp(-y));
        assert_near(found[0], exact[0], 1e-3);
        assert_near(found[1], exact[1], 4e-3);
        assert_near(found[2], 2 * PI * exp(-y) * j0(x), 1e-3);
        assert_near(found[3], -2 * PI * exp(-y) * j1(x), 1e-3);
    }
    cache_release(cache, table);
    cache_destroy(cache);
}

// The matrix has a zero diagonal, so every column needs its pivot. The solution is x_j = 1 + ij/n.
static void test_complex_system_of_awkward_sizes(void **state) {
    (void)state;
    static const size_t sizes[] = {2, 16, 17, 50};
    for (size_t k = 0; k < COUNT_OF(sizes); k++) {
        size_t size = sizes[k];
        Arena arena = {0};
        Error error;
        ComplexSystem system;
        assert_true(complex_system_create(&system, size, &arena, &error));
        for (size_t i = 0; i < size; i++) {
            float *row = complex_system_row(&system, i);
            double complex side = 0;
            for (size_t j = 0; j < size; j++) {
                row[j] = i == j ? 0 : (float)sin((double)(i * i + 7 * j * j + 3 * i * j + 1));
                row[system.width + j] = i == j ? 0 : (float)cos((double)(5 * i * j + j));
                side += CMPLX(row[j], row[system.width + j]) * CMPLX(1, (double)j / (double)size);
            }
            complex_system_sides(&system, i)[3] = (float)creal(side);
            complex_system_sides(&system, i)[system.width + 3] = (float)cimag(side);
        }
        KERNEL_FOR(simd_best_path(), complex_system_solve)(&system);
        for (size_t i = 0; i < size; i++) {
            const float *sides = complex_system_sides(&system, i);
            assert_near(sides[3], 1, 1e-4);
            assert_near(sides[system.width + 3], (double)i / (double)size, 1e-4);
        }
        arena_free(&arena);
    }
}

static double least_damping(const WaveMemory *memory, double frequency) {
    Radiation fit = memory_radiation(memory, frequency);
    double vectors[MOTIONS * MOTIONS];
    matrix_diagonalize((double *)fit.damping, MOTIONS, vectors);
    double least = INFINITY;
    for (size_t m = 0; m < MOTIONS; m++) {
        least = fmin(least, fit.damping[m][m]);
    }
    return least;
}

// The catamaran's resonances make a plain fit swing below zero.
static void test_memory_takes_energy_at_every_frequency(void **state) {
    (void)state;
    Error error;
    RunContext context = {simd_best_path(), .cache = cache_create(0, NULL, &error)};
    static const ShapeKind shapes[] = {SHAPE_PLANING, SHAPE_CATAMARAN};
    for (size_t k = 0; k < COUNT_OF(shapes); k++) {
        HullParameters shape = {.shape = (int)shapes[k], 6, 2.4, 1, 2, 18, 300, .scale = 1};
        assert_true(hull_resolve(&shape, &error));
        const Hull *hull = hull_acquire(&shape, context.cache, &error);
        Hydrostatics floating = hydrostatics_at_level(&hull->surface, (Attitude){0, 0}, 0.4);
        const PanelSolution *solution =
            panel_solution_acquire(&(PanelRequest){hull, &floating, 200}, &context, &error);
        assert_non_null(solution);
        for (int step = 0; step < 1000; step++) { // the dampings peak near 0.1
            assert_true(least_damping(&solution->memory, 0.01 * pow(1.01, step)) > -1e-6);
        }
        assert_true(shapes[k] == SHAPE_CATAMARAN || solution->memory_error < 0.03);
        cache_release(context.cache, solution);
        cache_release(context.cache, hull);
    }
    cache_destroy(context.cache);
}

typedef struct {
    int rises;
    double shown, highest;
} ProgressLog;

static void log_progress(void *listener, double gain) {
    ProgressLog *log = listener;
    log->rises += gain > 0;
    log->shown += gain;
    log->highest = fmax(log->highest, log->shown);
}

static void test_progress_rises_with_each_frequency_and_falls_back(void **state) {
    (void)state;
    Error error;
    ProgressLog log = {0};
    RunContext context = {simd_best_path(), .cache = cache_create(0, NULL, &error),
                          .progress = log_progress, .listener = &log};
    HullParameters shape = {.shape = SHAPE_PLANING, 6, 2.4, 1, 2, 18, 100, .scale = 1};
    assert_true(hull_resolve(&shape, &error));
    const Hull *hull = hull_acquire(&shape, context.cache, &error);
    Hydrostatics floating = hydrostatics_at_level(&hull->surface, (Attitude){0, 0}, 0.4);
    const PanelSolution *solution = panel_solution_acquire(
        &(PanelRequest){hull, &floating, 64, .share = 0.8}, &context, &error);
    assert_non_null(solution);
    assert_int_equal(log.rises, MEMORY_FREQUENCIES + 1);
    assert_near(log.highest, 0.8, 1e-12);
    assert_near(log.shown, 0, 1e-12);
    cache_release(context.cache, solution);
    cache_release(context.cache, hull);
    cache_destroy(context.cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_bessel_against_the_c_library),
        cmocka_unit_test(test_green_function_against_its_integral),
        cmocka_unit_test(test_complex_system_of_awkward_sizes),
        cmocka_unit_test(test_memory_takes_energy_at_every_frequency),
        cmocka_unit_test(test_progress_rises_with_each_frequency_and_falls_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
