#include "experiments/shell/report.h"

#include "experiments/shell/sampling/block.h"

#include <math.h>

static const char *reason_for_miss(const ShellJob *job, const ShellParameters *parameters,
                                   bool is_hopeless, bool looks_met) {
    if (parameters->method == SHELL_QUADRATURE) {
        return is_hopeless ? "cannot be met where the field is infinite"
                           : "is finer than rounding allows at some probes: raise it";
    }
    if (is_hopeless) {
        return "cannot be met where the variance is infinite";
    }
    if (!looks_met) {
        return "was not met within max_samples: raise either";
    }
    return job->samples < (uint64_t)parameters->max_samples
               ? "stopped the sampling on error bars that may be too small, at undersampled "
                 "probes: set sample_until_trusted to true, or use quadrature"
               : "does not count as met at an undersampled probe: raise max_samples, or use "
                 "quadrature";
}

static void report_target(const ShellJob *job, const ShellParameters *parameters) {
    double target = parameters->target_error;
    for (size_t i = 0; i < job->probe_count; i++) {
        bool is_hopeless = shell_has_infinite_variance(job, i, FIELD_X);
        bool looks_met =
            !is_hopeless && !shell_misses_rock(job) && job->estimates[i].error[FIELD_X] <= target;
        bool is_met = looks_met && !shell_is_undersampled(job, i);
        point_set_small(job->point, SHELL_TARGET_MET, i, is_met);
        if (!is_met) {
            run_note(job->context, "target_error %s; see `target_met`",
                     reason_for_miss(job, parameters, is_hopeless, looks_met));
        }
    }
}

static void report_flags(const ShellJob *job, size_t i) {
    const Probe *probe = &job->probes[i];
    bool diverges = world_field_divergence(job->world, probe) != 0;
    bool has_infinite_variance = shell_has_infinite_variance(job, i, FIELD_X);
    bool is_undersampled = shell_is_undersampled(job, i);
    point_set_small(job->point, SHELL_UNDERSAMPLED, i, is_undersampled);
    point_set_small(job->point, SHELL_REGION, i, (int)probe->region);
    point_set_small(job->point, SHELL_DIVERGENT, i, diverges);
    point_set_small(job->point, SHELL_INFINITE_VARIANCE, i, has_infinite_variance);
    point_set_small(job->point, SHELL_POTENTIAL_INFINITE_VARIANCE, i,
                    shell_has_infinite_variance(job, i, POTENTIAL));
    point_set_small(job->point, SHELL_PRINCIPAL_VALUE, i,
                    !diverges && probe->region == REGION_ROCK && job->world->force_exponent >= 3);
    if (diverges) {
        run_note(job->context, "the field diverges at some probes%s; see `divergent`",
                 shell_job_method(job)->samples_points ? ", where a finite value is only noise"
                                                       : "");
    } else if (has_infinite_variance) {
        run_note(job->context,
                 "point sampling has infinite variance on and in the rock, so error "
                 "bars there are too small; see `infinite_variance`, or use quadrature");
    } else if (is_undersampled) {
        run_note(job->context,
                 "too few points fall near some probes, so error bars there may be far "
                 "too small; see `undersampled`, and raise samples or use quadrature");
    }
}

static void report_probes(const ShellJob *job) {
    Point *point = job->point;
    const World *world = job->world;
    double to_si = shell_si_factor(point->parameters);
    // The closed forms cost more than quadrature does.
    bool wants_exact = point->outputs[SHELL_FIELD_EXACT] || point->outputs[SHELL_POTENTIAL_EXACT] ||
                       point->outputs[SHELL_RMS_ERROR];
    double square_error = 0;
    double compared = 0;
    for (size_t i = 0; i < job->probe_count; i++) {
        const Probe *probe = &job->probes[i];
        const Estimate *estimate = &job->estimates[i];
        Exact exact = wants_exact ? world_exact(world, probe) : (Exact){NAN, NAN};
        point_set_real(point, SHELL_PROBE_POSITION, i, probe->x);
        if (world->inner_radius > 0) {
            point_set_real(point, SHELL_RELATIVE_HEIGHT, i,
                           (world->inner_radius - probe->from_cavity) / world->inner_radius);
        }
        point_set_real(point, SHELL_FIELD, i, estimate->value[FIELD_X]);
        point_set_real(point, SHELL_FIELD_ERROR, i, estimate->error[FIELD_X]);
        point_set_real(point, SHELL_FIELD_EXACT, i, exact.field);
        point_set_real(point, SHELL_POTENTIAL, i, estimate->value[POTENTIAL]);
        point_set_real(point, SHELL_POTENTIAL_ERROR, i, estimate->error[POTENTIAL]);
        point_set_real(point, SHELL_POTENTIAL_EXACT, i, exact.potential);
        point_set_real(point, SHELL_ACCELERATION, i, to_si * estimate->value[FIELD_X]);
        point_set_real(point, SHELL_ACCELERATION_ERROR, i, to_si * estimate->error[FIELD_X]);
        point_set_real(point, SHELL_SPECIFIC_ENERGY, i, to_si * estimate->value[POTENTIAL]);
        report_flags(job, i);
        if (isfinite(exact.field)) {
            double error = estimate->value[FIELD_X] - exact.field;
            square_error += error * error;
            compared++;
        }
    }
    point_set_integer(point, SHELL_SAMPLES_USED, 0, (int64_t)job->samples);
    point_set_real(point, SHELL_RMS_ERROR, 0, compared > 0 ? sqrt(square_error / compared) : NAN);
}

static void report_cube(const ShellJob *job) {
    Point *point = job->point;
    double density = (double)job->samples / shell_sampled_volume(job); // of the points
    point_set_integer(point, SHELL_ACCEPTED_POINTS, 0, (int64_t)job->accepted);
    point_set_real(point, SHELL_EXPECTED_POINTS, 0,
                   density * world_volume_beyond(job->world, job->world->inner_radius));
    for (size_t i = 0; i < job->probe_count; i++) {
        point_set_real(point, SHELL_RAW_SUM, i, density * job->estimates[i].value[FIELD_X]);
    }
    if (shell_misses_rock(job)) {
        run_note(job->context,
                 "fewer than %d points fell in the rock, too few for error bars; "
                 "raise samples",
                 LEAST_POINTS_IN_ROCK);
    }
    if (point->outputs[SHELL_SAMPLED_POINTS]) {
        size_t *length = &point->lengths[SHELL_AXIS_POINT];
        *length = KERNEL_FOR(job->context->simd,
                             shell_list_points)(job, point->outputs[SHELL_SAMPLED_POINTS], *length);
        if (*length < job->accepted) {
            run_note(job->context, "sampled_points holds only the first max_sampled_points");
        }
    }
}

void shell_report(const ShellJob *job) {
    const ShellParameters *parameters = job->point->parameters;
    report_probes(job);
    point_set_real(job->point, SHELL_MASS, 0, parameters->density * world_mass(job->world));
    if (shell_has_target(parameters)) {
        report_target(job, parameters);
    }
    if (job->kind == SHELL_CUBE) {
        report_cube(job);
    }
}
