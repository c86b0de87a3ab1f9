// The shell's integrals on one core, through the experiment's own `prepare` and `run`.
#include "experiments/shell/shell.h"
#include "support/bench.h"

#include <gsl/gsl_monte_vegas.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

enum { PROBES = 21, SEEDS = 5, CUBE_SAMPLES = 500000 };
static const double INNER = 50, OUTER = 100;

typedef struct {
    ShellMethodKind method;
    double exponent;
    int64_t samples;
    uint64_t seed;
    double field[PROBES];
} Trial;

static double probe_position(int i) {
    return INNER - INNER * i / (PROBES - 1);
}

static void run_product(void *context) {
    Trial *trial = context;
    ShellParameters parameters = {.world = {.inner_radius = INNER,
                                            .outer_radius = OUTER,
                                            .center_density = 1,
                                            .force_exponent = trial->exponent},
                                  .method = (int)trial->method,
                                  .samples = trial->samples,
                                  .target_error = NAN};
    bool wanted[SHELL_OUTPUT_COUNT] = {[SHELL_FIELD] = true};
    void *outputs[SHELL_OUTPUT_COUNT] = {[SHELL_FIELD] = trial->field};
    RunContext run = {.simd = simd_best_path(), .wanted = wanted};
    Arena arena = {0};
    Error error = {0};
    Plan plan = {0};
    double progress = 0;
    Point point = {&parameters, trial->seed, 0, outputs, plan.lengths, &arena, &error, &progress};
    if (!shell_prepare(&parameters, &run, &arena, &plan, &error) || !shell_run(&point, &run)) {
        abort();
    }
    arena_free(&arena);
}

// The article's program in C: floats, a normalized direction, and powf.
static void run_article(void *context) {
    static float points[CUBE_SAMPLES][3];
    Trial *trial = context;
    gsl_rng *generator = gsl_rng_alloc(gsl_rng_taus2);
    size_t count = 0;
    for (int i = 0; i < CUBE_SAMPLES; i++) {
        float square = 0;
        for (int k = 0; k < 3; k++) {
            points[count][k] = (float)(OUTER * (2 * gsl_rng_uniform(generator) - 1));
            square += points[count][k] * points[count][k];
        }
        count += square < OUTER * OUTER && square > INNER * INNER;
    }
    for (int probe = 0; probe < PROBES; probe++) {
        float position = (float)probe_position(probe);
        float sum = 0;
        for (size_t i = 0; i < count; i++) {
            float x = points[i][0] - position;
            float square = x * x + points[i][1] * points[i][1] + points[i][2] * points[i][2];
            if (square >= 1e-6F) {
                sum += x / sqrtf(square) / powf(sqrtf(square), 3);
            }
        }
        trial->field[probe] = sum;
    }
    gsl_rng_free(generator);
}

// Spherical coordinates suit VEGAS best: the rock fills their box.
static double newton_pull(double *at, size_t dimensions, void *probe) {
    (void)dimensions;
    double along = at[0] * at[1] - *(const double *)probe;
    double square = along * along + at[0] * at[0] * (1 - at[1] * at[1]);
    return at[0] * at[0] * along / (square * sqrt(square));
}

// As GSL's manual has it: a short call to adapt the grid, then one that keeps it.
static void run_gsl_vegas(void *context) {
    Trial *trial = context;
    gsl_rng *generator = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(generator, trial->seed);
    for (int i = 0; i < PROBES; i++) {
        double probe = probe_position(i);
        double low[] = {INNER, -1, 0};
        double high[] = {OUTER, 1, 2 * M_PI};
        double error = 0;
        gsl_monte_function function = {newton_pull, 3, &probe};
        gsl_monte_vegas_state *state = gsl_monte_vegas_alloc(3);
        for (size_t share = 50; share >= 5; share /= 10) { // each call makes five passes
            gsl_monte_vegas_integrate(&function, low, high, 3, (size_t)trial->samples / share,
                                      generator, state, &trial->field[i], &error);
        }
        gsl_monte_vegas_free(state);
    }
    gsl_rng_free(generator);
}

// Newton's field in the cavity is zero, so the estimate is the error.
static double median_error(void (*method)(void *context), Trial *trial) {
    double surface = 4 * M_PI / 3 * (OUTER - INNER * INNER * INNER / (OUTER * OUTER));
    double errors[SEEDS];
    for (trial->seed = 1; trial->seed <= SEEDS; trial->seed++) {
        method(trial);
        errors[trial->seed - 1] =
            sqrt(gsl_stats_tss_m(trial->field, 1, PROBES, 0) / PROBES) / surface;
    }
    return gsl_stats_median(errors, 1, SEEDS);
}

// Raises the samples by `growth` until the median error is 1e-4, and times that run.
static double seconds_to_target(void (*method)(void *context), Trial *trial, double growth,
                                int repeats) {
    while (median_error(method, trial) > 1e-4) {
        trial->samples = (int64_t)(growth * (double)trial->samples);
    }
    return bench_seconds(method, trial, repeats);
}

int main(void) {
    Trial cube = {.method = SHELL_CUBE, .exponent = 3, .samples = CUBE_SAMPLES};
    double cube_seconds = bench_seconds(run_product, &cube, 10);
    bench_at_least("shell: cube at exponent 3, against the article's loop in C",
                   bench_seconds(run_article, &cube, 5) / cube_seconds, 8);
    bench_figure("  time for 500,000 points and 21 probes", 1e3 * cube_seconds, "ms");

    Trial rays = {.method = SHELL_RAYS, .exponent = 2, .samples = 256};
    Trial vegas = {.samples = 50000};
    double ray_seconds = seconds_to_target(run_product, &rays, 2, 200);
    double vegas_seconds = seconds_to_target(run_gsl_vegas, &vegas, 1.5, 2);
    bench_at_least("shell: 21 probes to an RMS error of 1e-4, against GSL VEGAS",
                   vegas_seconds / ray_seconds, 1000);
    bench_figure("  rays", 1e3 * ray_seconds, "ms");
    bench_figure("  rays for each probe", (double)rays.samples, "");
    bench_figure("  VEGAS", 1e3 * vegas_seconds, "ms");
    bench_figure("  VEGAS samples for each probe", (double)vegas.samples, "");
    return 0;
}
