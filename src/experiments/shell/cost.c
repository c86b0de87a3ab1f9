// Estimates the time that a point takes, on one core. The times are rounded from measurements, and
// change no result.
#include "experiments/shell/method.h"
#include "numerics/portable_math.h"

static double seconds_per_sample(const World *world, int kind, double probes) {
    const ShellMethod *method = shell_method(kind);
    bool is_common = (world->force_exponent == 2 || world->force_exponent == 3) &&
                     (world->center_density == 1 || method->samples_points);
    const double drawing_seconds = 8e-9; // the probes share each sample
    return drawing_seconds + probes * (is_common ? method->seconds : method->general_seconds);
}

// As a scale for errors. It is about right for Newton's law, where it is 4π/3 times the radius.
static double surface_field(const World *world) {
    return 4 * portable_pow(world->outer_radius, 3 - world->force_exponent);
}

// With a target, the rounds before the last add about as many samples again.
static double likely_samples(const ShellParameters *parameters) {
    const ShellMethod *method = shell_method(parameters->method);
    double first = (double)shell_method_samples(method, (uint64_t)parameters->samples);
    if (!shell_has_target(parameters)) {
        return first;
    }
    double needed =
        portable_pow(method->spread * surface_field(&parameters->world) / parameters->target_error,
                     1 / method->convergence);
    return fmax(first, 2 * fmin(needed, (double)parameters->max_samples));
}

// For a probe, fitted to timings: flattening makes both the rings and the panels finer.
static double quadrature_seconds(const World *world, double tolerance) {
    if (world->flattening == 0) {
        return 1.5e-6;
    }
    double share = fmin(fmax(tolerance / surface_field(world), 1e-14), 1e-3);
    double effort = portable_log10(share) / -14; // 1 for all the digits
    return effort * (3e-6 + 1e-5 / world_squeeze(world));
}

static double probes_seconds(const ShellParameters *parameters) {
    const World *world = &parameters->world;
    double probes = (double)parameters->probes.count;
    if (parameters->method == SHELL_QUADRATURE) {
        return probes * quadrature_seconds(world, shell_tolerance(parameters));
    }
    return likely_samples(parameters) * seconds_per_sample(world, parameters->method, probes);
}

double shell_map_rays(const ShellParameters *parameters) {
    return (double)shell_method_samples(shell_method(SHELL_RAYS),
                                        (uint64_t)parameters->map_samples);
}

static double map_seconds(const ShellParameters *parameters) {
    const World *world = &parameters->world;
    double side = (double)parameters->map_resolution;
    if (shell_map_method(parameters) == SHELL_QUADRATURE) {
        return (double)shell_map_rows(parameters) * side *
               quadrature_seconds(world, shell_tolerance(parameters));
    }
    return side * shell_map_rays(parameters) * seconds_per_sample(world, SHELL_RAYS, side);
}

static double part_seconds(const ShellParameters *parameters, const RunContext *context,
                           ShellPart part) {
    if (!shell_part_wanted(context, part)) {
        return 0;
    }
    if (part == SHELL_PART_REFERENCE) {
        return (double)parameters->probes.count * quadrature_seconds(&parameters->world, 0);
    }
    return part == SHELL_PART_MAP ? map_seconds(parameters) : probes_seconds(parameters);
}

double shell_seconds(const ShellParameters *parameters, const RunContext *context) {
    double seconds = 0;
    for (ShellPart part = 0; part < SHELL_PART_COUNT; part++) {
        seconds += part_seconds(parameters, context, part);
    }
    return seconds;
}

double shell_part_share(const ShellParameters *parameters, const RunContext *context,
                        ShellPart part) {
    return part_seconds(parameters, context, part) / shell_seconds(parameters, context);
}
