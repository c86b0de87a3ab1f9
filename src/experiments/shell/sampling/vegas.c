// Lepage's adaptive VEGAS through GSL, in spherical coordinates: one integral for each quantity at
// each probe.
#include "experiments/shell/method.h"
#include "numerics/portable_math.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_monte_vegas.h>
#include <stdatomic.h>

// GSL's generator interface over a counter-based stream.
typedef struct {
    RandomStream stream;
    uint64_t drawn;
    RandomBlock block;
} WordSource;

static unsigned long next_word(void *state) {
    WordSource *source = state;
    if (source->drawn % 4 == 0) {
        source->block = random_block(source->stream, source->drawn / 4);
    }
    return source->block.words[source->drawn++ % 4];
}

static double next_real(void *state) {
    return ((double)next_word(state) + 0.5) * 0x1p-32;
}

static const gsl_rng_type source_type = {"philox", UINT32_MAX, 0,        sizeof(WordSource),
                                         NULL,     next_word,  next_real};

typedef struct {
    const World *world;
    double probe;
    int quantity;
} VegasIntegrand;

// `at` is the stretched radius, the cosine from the x axis, and the azimuth.
static double integrand(double *at, size_t dimensions, void *context) {
    const VegasIntegrand *what = context;
    const World *world = what->world;
    (void)dimensions;
    double radius2 = at[0] * at[0];
    double x = at[0] * at[1];
    double off_axis2 = radius2 * (1 - at[1] * at[1]);
    double from_cavity = x - world->cavity_offset;
    if (from_cavity * from_cavity + off_axis2 < world->inner_radius * world->inner_radius) {
        return 0;
    }
    double squeeze = world_squeeze(world);
    if (squeeze != 1) {
        double sine = portable_sin(at[2]);
        off_axis2 *= 1 - (1 - squeeze * squeeze) * sine * sine;
    }
    double along = x - what->probe;
    double distance2 = along * along + off_axis2;
    if (distance2 < shell_cutoff_squared(world)) {
        return 0;
    }
    double p = world->force_exponent;
    double mass =
        squeeze * radius2 * (world->center_density + world_density_slope(world) * radius2);
    double pull = p == 3   ? mass / (distance2 * distance2)
                  : p == 2 ? mass / (distance2 * sqrt(distance2))
                           : mass * portable_pow(distance2, -0.5 * (p + 1));
    if (what->quantity == FIELD_X) {
        return pull * along;
    }
    return pull * distance2 * (p == 1 ? 0.5 * portable_log(distance2) : 1 / (1 - p));
}

// A quarter of the samples adapt the grid, and the rest give the answer in a single pass: GSL's
// average over several passes weights each by its own variance, which biases it.
static bool integrate(const ShellJob *job, size_t probe, int quantity,
                      gsl_monte_vegas_state *state) {
    enum { ADAPTING_PASSES = 4 };
    VegasIntegrand what = {job->world, job->probes[probe].x, quantity};
    gsl_monte_function function = {integrand, 3, &what};
    WordSource source = {.stream = point_random(job->point, STREAM_VEGAS)};
    gsl_rng generator = {&source_type, &source};
    double low[] = {world_hollow_radius(job->world), -1, 0};
    double high[] = {job->world->outer_radius, 1, 2 * PI};
    size_t calls[] = {job->samples / 4 / ADAPTING_PASSES, job->samples - job->samples / 4};
    Estimate *estimate = &job->estimates[probe];
    for (int stage = 0; stage < 2; stage++) {
        gsl_monte_vegas_params settings;
        gsl_monte_vegas_params_get(state, &settings);
        settings.stage = stage;
        settings.iterations = stage == 0 ? ADAPTING_PASSES : 1;
        gsl_monte_vegas_params_set(state, &settings);
        if (gsl_monte_vegas_integrate(&function, low, high, 3, calls[stage], &generator, state,
                                      &estimate->value[quantity],
                                      &estimate->error[quantity]) != GSL_SUCCESS) {
            return false;
        }
    }
    return true;
}

typedef struct {
    const ShellJob *job;
    size_t integrals, next;
    atomic_bool failed;
} VegasWork;

static void vegas_fields(SavedState *state, void *owner) {
    VegasWork *vegas = owner;
    size_t done = vegas->failed ? 0 : vegas->next; // after a failure, start over
    state_field(state, state->restoring ? &vegas->next : &done, sizeof done);
    state_field(state, vegas->job->estimates, vegas->job->probe_count * sizeof(Estimate));
}

static void run_integral(void *context, size_t index) {
    VegasWork *vegas = context;
    const ShellJob *job = vegas->job;
    gsl_monte_vegas_state *state = gsl_monte_vegas_alloc(3);
    int quantity = index < job->probe_count ? FIELD_X : POTENTIAL;
    if (!state || !integrate(job, index % job->probe_count, quantity, state)) {
        vegas->failed = true;
    }
    gsl_monte_vegas_free(state);
    point_progress(job->point, job->context, job->progress / (double)vegas->integrals);
}

bool shell_estimate_by_vegas(ShellJob *job) {
    const bool *wanted = job->context->wanted;
    bool wants_potential =
        wanted[SHELL_POTENTIAL] || wanted[SHELL_POTENTIAL_ERROR] || wanted[SHELL_SPECIFIC_ENERGY];
    size_t quantities = wants_potential ? 2 : 1;
    VegasWork vegas = {.job = job, .integrals = quantities * job->probe_count};
    Resumable work = {job->point, job->context, vegas_fields, &vegas, job->stage};
    point_restore(&work);
    point_run_blocks(&work, &vegas.next, vegas.integrals, run_integral, &vegas);
    if (vegas.failed) {
        return FAIL_MEMORY(job->point->error);
    }
    for (size_t i = 0; i < job->probe_count; i++) {
        if (isnan(job->estimates[i].value[FIELD_X] + job->estimates[i].value[POTENTIAL])) {
            return FAIL_PARAMETER(job->point->error, "method",
                                  "VEGAS broke down at the probe at %g m; use more samples, or "
                                  "the method \"rays\"",
                                  job->probes[i].x);
        }
    }
    return true;
}
