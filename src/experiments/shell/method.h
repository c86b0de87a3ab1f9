// The methods that estimate the field and the potential at a set of probes.
#pragma once

#include "experiments/saved_state.h"
#include "experiments/shell/world.h"

enum { FIELD_X, FIELD_Z, POTENTIAL, QUANTITY_COUNT }; // the point methods give no FIELD_Z

typedef struct {
    double value[QUANTITY_COUNT], error[QUANTITY_COUNT];
} Estimate;

// The purposes of the experiment's random streams.
enum { STREAM_POINTS, STREAM_SCRAMBLES, STREAM_VEGAS };

// One estimate by one method at a set of probes.
typedef struct {
    const World *world;
    ShellMethodKind kind;
    Probe *probes;
    size_t probe_count;
    uint64_t samples; // from shell_method_samples; quadrature sets it to the directions it took
    double tolerance; // of quadrature, as shell_tolerance gives it
    Point *point;     // for its random streams, progress and error
    const RunContext *context;
    double progress; // this job's share of the point
    uint64_t stage;  // for saving

    Estimate *estimates; // one for each probe
    uint64_t accepted;   // the points that fell in the rock
} ShellJob;

// Sets up a job for one part of a point. The caller fills in its probes, samples, tolerance and
// stage.
bool shell_job_begin(ShellJob *job, Point *point, const RunContext *context, ShellPart part,
                     ShellMethodKind kind, size_t probe_count);

// A point's stages (see saved_state.h) are the reference curve, the rounds at the probes, and the
// rows of the map. A round is numbered by its count of samples, which lies between these two.
#define REFERENCE_STAGE 0
#define FIRST_MAP_STAGE (UINT64_C(1) << 63)

typedef struct {
    bool (*estimate)(ShellJob *job);
    bool samples_points; // of the rock, and not rays; such a method is called a point method
    bool is_scrambled;   // it takes Sobol's points, so its count of samples is a power of two
    uint64_t least_samples;
    uint64_t first_round, default_limit; // samples and max_samples, where they are "auto"
    double least_near_points; // see undersampling.c; two standard errors then cover about 90%

    // For the plan: the error falls as samples^−convergence, from about `spread` surface fields.
    double convergence, spread;
    double seconds, general_seconds; // of a sample at a probe: for p = 2 or 3, and for others
} ShellMethod;

const ShellMethod *shell_method(int kind);

static inline const ShellMethod *shell_job_method(const ShellJob *job) {
    return shell_method((int)job->kind);
}

// The least count, from `asked` up, that the method can use.
uint64_t shell_method_samples(const ShellMethod *method, uint64_t asked);

enum { LEAST_POINTS_IN_ROCK = 100 }; // for error bars

// A thin shell can slip between the points of `cube`, which then show no scatter.
static inline bool shell_misses_rock(const ShellJob *job) {
    return job->kind == SHELL_CUBE && job->accepted < LEAST_POINTS_IN_ROCK;
}

// Whether too few points fall in the rock near the probe for its standard errors to hold.
bool shell_is_undersampled(const ShellJob *job, size_t probe);

// Whether no count of samples makes the standard error of FIELD_X, or of POTENTIAL, hold.
bool shell_has_infinite_variance(const ShellJob *job, size_t probe, int quantity);

// The integral along a ray is exact, so where it diverges the answer is known. This writes it.
void shell_set_divergences(const World *world, const Probe *probe, Estimate *estimate);

bool shell_estimate_by_quadrature(ShellJob *job);
bool shell_estimate_by_rays(ShellJob *job);
bool shell_estimate_by_points(ShellJob *job); // cube, uniform and sobol
bool shell_estimate_by_vegas(ShellJob *job);

// What a point method draws its points from: a box for `cube`, and a shell for the others.
double shell_sampled_volume(const ShellJob *job);

// The article leaves out points nearer to the probe than this: 1 mm for a radius of 100 m.
static inline double shell_cutoff_squared(const World *world) {
    return 1e-10 * world->outer_radius * world->outer_radius;
}
