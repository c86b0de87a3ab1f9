// The shell's integrals on one core, through the experiment's own `prepare` and `run`.
#include "experiments/shell/shell.h"
#include "support/bench.h"

#include <cubature.h>
#include <gsl/gsl_monte_vegas.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { PROBES = 21, SEEDS = 5, CUBE_SAMPLES = 500000 };
static const double INNER = 50, OUTER = 100;

typedef struct {
    ShellMethodKind method;
    double exponent, offset, flattening;
    double target;       // 0 for none
    unsigned dimensions; // of hcubature's integral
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
                                            .cavity_offset = trial->offset,
                                            .flattening = trial->flattening,
                                            .center_density = 1,
                                            .force_exponent = trial->exponent},
                                  .density = NAN,
                                  .method = (int)trial->method,
                                  .samples = trial->samples,
                                  .max_samples = INTEGER_AUTO,
                                  .target_error = trial->target > 0 ? trial->target : NAN};
    bool wanted[SHELL_OUTPUT_COUNT] = {[SHELL_FIELD] = true};
    void *outputs[SHELL_OUTPUT_COUNT] = {[SHELL_FIELD] = trial->field};
    RunContext run = {.simd = simd_best_path(), .wanted = wanted};
    Arena arena = {0};
    Error error = {0};
    Plan plan = {0};
    double progress = 0;
    Point point = {&parameters, trial->seed, 0, outputs, plan.lengths, &arena, &error, &progress};
    if (!shell_plan(&parameters, &run, &arena, &plan, &error) || !shell_run(&point, &run)) {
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

typedef struct {
    const Trial *trial;
    double x; // of the probe
} RayOrigin;

// ∫ s^(2−p) ds from a probe inside a surface to that surface, times 3 − p. `length2` is that of the
// direction with z stretched.
static double ray_to_surface(double x, double radius, double cosine, double length2, double p) {
    double toward = -x * cosine;
    double half = sqrt(fmax(0, toward * toward + length2 * (radius * radius - x * x)));
    return pow((toward + half) / length2, 3 - p);
}

// Over cos θ from the x axis, and the azimuth over the quarter turn that mirrors the rest.
static int ray_pull(unsigned dimensions, const double *at, void *context, unsigned count,
                    double *value) {
    (void)count;
    const RayOrigin *origin = context;
    const Trial *trial = origin->trial;
    double length2 = 1;
    if (dimensions == 2) {
        double q = 1 - trial->flattening;
        double sine = sin(at[1]);
        length2 += (1 / (q * q) - 1) * (1 - at[0] * at[0]) * sine * sine;
    }
    double p = trial->exponent;
    *value = (dimensions == 2 ? 4 : 2 * M_PI) * at[0] / (3 - p) *
             (ray_to_surface(origin->x, OUTER, at[0], length2, p) -
              ray_to_surface(origin->x - trial->offset, INNER, at[0], length2, p));
    return 0;
}

static void run_hcubature(void *context) {
    Trial *trial = context;
    for (int i = 0; i < PROBES; i++) {
        RayOrigin origin = {trial, trial->offset + probe_position(i)};
        double error = 0;
        hcubature(1, ray_pull, &origin, trial->dimensions, (double[]){-1, 0},
                  (double[]){1, M_PI / 2}, 0, trial->target, 0, ERROR_INDIVIDUAL, &trial->field[i],
                  &error);
    }
}

// Both are asked for the same error at every probe, as a share of the field on the wall, and must
// deliver it.
static void race_hcubature(const char *name, Trial world, double share) {
    Trial exact = world;
    run_product(&exact);
    Trial ours = world;
    ours.target = share * fabs(exact.field[0]);
    Trial peer = ours;
    double our_seconds = bench_seconds(run_product, &ours, 300);
    double peer_seconds = bench_seconds(run_hcubature, &peer, 30);
    for (int i = 0; i < PROBES; i++) {
        if (!(fabs(ours.field[i] - exact.field[i]) <= ours.target &&
              fabs(peer.field[i] - exact.field[i]) <= 10 * ours.target)) {
            abort();
        }
    }
    char what[100];
    (void)snprintf(what, sizeof what, "shell: quadrature to %.0e, %s, against %uD hcubature", share,
                   name, world.dimensions);
    bench_at_least(what, peer_seconds / our_seconds, 3);
    bench_figure("  time for 21 probes", 1e6 * our_seconds, "us");
}

static void bench_quadrature(void) {
    Trial round = {.method = SHELL_QUADRATURE, .exponent = 2.5, .samples = INTEGER_AUTO};
    Trial flattened = round;
    flattened.flattening = 0.3;
    flattened.offset = 20;
    flattened.dimensions = 2;
    const double shares[] = {1e-4, 1e-8};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        // A peer that knows the world to be round can leave out the azimuth.
        for (round.dimensions = 2; round.dimensions > 0; round.dimensions--) {
            race_hcubature("round", round, shares[i]);
        }
        race_hcubature("flat and offset", flattened, shares[i]);
    }
}

int main(void) {
    bench_quadrature();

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
