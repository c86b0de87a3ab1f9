#include "experiments/shell/method.h"

#include "experiments/shell/sampling/block.h"

// A scrambled method needs a whole vector of 8 points in each scrambling. The rounds are sized by
// what a sample costs, and the last four members are rounded from measurements.
static const ShellMethod methods[] = {
    [SHELL_RAYS] = {.estimate = shell_estimate_by_rays,
                    .is_scrambled = true,
                    .least_samples = 8 * SCRAMBLES,
                    .first_round = 1 << 10,
                    .default_limit = 1 << 24,
                    .convergence = 1.5,
                    .spread = 40,
                    .seconds = 3e-9,
                    .general_seconds = 2e-8},
    [SHELL_CUBE] = {.estimate = shell_estimate_by_points,
                    .samples_points = true,
                    .least_near_points = 5,
                    .least_samples = 2,
                    .first_round = 1 << 14,
                    .default_limit = 1 << 27,
                    .convergence = 0.5,
                    .spread = 3,
                    .seconds = 6e-10,
                    .general_seconds = 4e-9},
    [SHELL_UNIFORM] = {.estimate = shell_estimate_by_points,
                       .samples_points = true,
                       .least_near_points = 5,
                       .least_samples = 2,
                       .first_round = 1 << 14,
                       .default_limit = 1 << 27,
                       .convergence = 0.5,
                       .spread = 2,
                       .seconds = 1.5e-9,
                       .general_seconds = 8e-9},
    [SHELL_SOBOL] = {.estimate = shell_estimate_by_points,
                     .samples_points = true,
                     .least_near_points = 20,
                     .is_scrambled = true,
                     .least_samples = 8 * SCRAMBLES,
                     .first_round = 1 << 14,
                     .default_limit = 1 << 27,
                     .convergence = 0.8,
                     .spread = 5,
                     .seconds = 1.5e-9,
                     .general_seconds = 8e-9},
    [SHELL_VEGAS] = {.estimate = shell_estimate_by_vegas,
                     .samples_points = true,
                     .least_near_points = 1,
                     .least_samples = 2048,
                     .first_round = 1 << 12,
                     .default_limit = 1 << 21,
                     .convergence = 0.8,
                     .spread = 5,
                     .seconds = 1.5e-7,
                     .general_seconds = 3e-7},
    // It chooses its own directions, in one round.
    [SHELL_QUADRATURE] = {.estimate = shell_estimate_by_quadrature,
                          .least_samples = 1,
                          .first_round = 1,
                          .default_limit = 1},
};

const ShellMethod *shell_method(int kind) {
    return &methods[kind];
}

uint64_t shell_method_samples(const ShellMethod *method, uint64_t asked) {
    uint64_t samples = method->least_samples;
    while (samples < asked) {
        samples = method->is_scrambled ? 2 * samples : asked;
    }
    return samples;
}

bool shell_job_begin(ShellJob *job, Point *point, const RunContext *context, ShellPart part,
                     ShellMethodKind kind, size_t probe_count) {
    const ShellParameters *parameters = point->parameters;
    *job = (ShellJob){.world = &parameters->world,
                      .kind = kind,
                      .probes = ARENA_NEW(point->scratch, Probe, probe_count, point->error),
                      .probe_count = probe_count,
                      .point = point,
                      .context = context,
                      .progress = shell_part_share(parameters, context, part)};
    job->estimates = ARENA_NEW(point->scratch, Estimate, probe_count, point->error);
    return job->probes && job->estimates;
}

double shell_sampled_volume(const ShellJob *job) {
    const World *world = job->world;
    double side = 2 * world->outer_radius;
    return job->kind == SHELL_CUBE ? side * side * side * world_squeeze(world)
                                   : world_volume_beyond(world, world_hollow_radius(world));
}

// A point at distance s adds s^−2p to the field's variance, over a volume of s² ds. That diverges
// at the probe from p = 1.5 on. The potential's power is one less.
bool shell_has_infinite_variance(const ShellJob *job, size_t probe, int quantity) {
    const Probe *place = &job->probes[probe];
    bool diverges = quantity == POTENTIAL ? world_potential_diverges(job->world, place)
                                          : world_field_divergence(job->world, place) != 0;
    double power = job->world->force_exponent - (quantity == POTENTIAL ? 1 : 0);
    return diverges ||
           (shell_job_method(job)->samples_points && power >= 1.5 && probe_touches_rock(place));
}

void shell_set_divergences(const World *world, const Probe *probe, Estimate *estimate) {
    double divergence = world_field_divergence(world, probe);
    if (divergence != 0) {
        estimate->value[FIELD_X] = divergence;
        estimate->error[FIELD_X] = INFINITY;
    }
    if (world_potential_diverges(world, probe)) {
        estimate->value[POTENTIAL] = -INFINITY;
        estimate->error[POTENTIAL] = INFINITY;
    }
}
