#include "experiments/shell/method.h"

#include "experiments/shell/sampling/block.h"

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
    [SHELL_CUBE] = {.estimate = shell_estimate_by_cube,
                    .samples_points = true,
                    .least_near_points = 5,
                    .least_samples = 2,
                    .first_round = 1 << 14,
                    .default_limit = 1 << 27,
                    .convergence = 0.5,
                    .spread = 3,
                    .seconds = 6e-10,
                    .general_seconds = 4e-9},
    [SHELL_UNIFORM] = {.estimate = shell_estimate_by_uniform,
                       .samples_points = true,
                       .least_near_points = 5,
                       .least_samples = 2,
                       .first_round = 1 << 14,
                       .default_limit = 1 << 27,
                       .convergence = 0.5,
                       .spread = 2,
                       .seconds = 1.5e-9,
                       .general_seconds = 8e-9},
    [SHELL_SOBOL] = {.estimate = shell_estimate_by_sobol,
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
