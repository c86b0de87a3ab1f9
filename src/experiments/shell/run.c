// Estimates the field at the probes, to a target if there is one, and writes it with its flags.
#include "experiments/shell/sampling/block.h"

#include <math.h>

// A point at distance s adds s^−2p to the variance, over a volume of s² ds.
static bool has_infinite_variance(const ShellJob *job, const ShellMethod *method, size_t i) {
    const Probe *probe = &job->probes[i];
    return world_field_divergence(job->world, probe) != 0 ||
           (method->samples_points && job->world->force_exponent >= 1.5 &&
            probe_touches_rock(probe));
}

// Over the probes whose standard error means something.
static double worst_error(const ShellJob *job, const ShellMethod *method) {
    double worst = 0;
    for (size_t i = 0; i < job->probe_count; i++) {
        if (!has_infinite_variance(job, method, i)) {
            worst = fmax(worst, job->estimates[i].error[FIELD_X]);
        }
    }
    // A thin shell can slip between a few points, which then show no scatter.
    bool is_sparse =
        method->estimate == shell_estimate_by_cube && job->accepted < LEAST_POINTS_IN_ROCK;
    return is_sparse ? INFINITY : worst;
}

static bool any_undersampled(const ShellJob *job, const ShellMethod *method) {
    for (size_t i = 0; i < job->probe_count; i++) {
        if (!has_infinite_variance(job, method, i) && shell_is_undersampled(job, method, i)) {
            return true;
        }
    }
    return false;
}

static bool estimate_round(ShellJob *job, const ShellMethod *method) {
    job->stage = job->samples;
    return method->estimate(job);
}

// Each round starts afresh, so the result is that of a plain run with `samples_used` samples.
static bool estimate_to_target(ShellJob *job, const ShellMethod *method,
                               const ShellParameters *parameters) {
    uint64_t limit = shell_method_samples(method, (uint64_t)parameters->max_samples);
    double share = job->progress;
    while (job->samples < limit && point_has_passed(job->point, job->samples)) {
        job->samples = 2 * job->samples < limit ? 2 * job->samples : limit;
    }
    for (;;) {
        job->progress = share * (double)job->samples / (2 * (double)limit);
        if (!estimate_round(job, method)) {
            return false;
        }
        double excess = worst_error(job, method) / parameters->target_error;
        bool is_doubted = parameters->sample_until_trusted && any_undersampled(job, method);
        if ((excess <= 1 && !is_doubted) || job->samples >= limit) {
            return true;
        }
        job->samples *= excess > 8 ? 4 : 2;
        job->samples = job->samples < limit ? job->samples : limit;
    }
}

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

static void report_target(const ShellJob *job, const ShellMethod *method,
                          const ShellParameters *parameters) {
    double target = parameters->target_error;
    bool is_sparse = isinf(worst_error(job, method));
    for (size_t i = 0; i < job->probe_count; i++) {
        bool is_hopeless = has_infinite_variance(job, method, i);
        bool looks_met = !is_hopeless && !is_sparse && job->estimates[i].error[FIELD_X] <= target;
        bool is_met = looks_met && !shell_is_undersampled(job, method, i);
        point_set_small(job->point, SHELL_TARGET_MET, i, is_met);
        if (!is_met) {
            run_note(job->context, "target_error %s; see `target_met`",
                     reason_for_miss(job, parameters, is_hopeless, looks_met));
        }
    }
}

static void report_flags(const ShellJob *job, const ShellMethod *method, size_t i) {
    const Probe *probe = &job->probes[i];
    bool diverges = world_field_divergence(job->world, probe) != 0;
    bool is_wild = has_infinite_variance(job, method, i);
    bool is_undersampled = shell_is_undersampled(job, method, i);
    point_set_small(job->point, SHELL_UNDERSAMPLED, i, is_undersampled);
    point_set_small(job->point, SHELL_REGION, i, (int)probe->region);
    point_set_small(job->point, SHELL_DIVERGENT, i, diverges);
    point_set_small(job->point, SHELL_INFINITE_VARIANCE, i, is_wild);
    point_set_small(job->point, SHELL_POTENTIAL_INFINITE_VARIANCE, i,
                    world_potential_diverges(job->world, probe) ||
                        (method->samples_points && job->world->force_exponent >= 2.5 &&
                         probe_touches_rock(probe)));
    point_set_small(job->point, SHELL_PRINCIPAL_VALUE, i,
                    !diverges && probe->region == REGION_ROCK && job->world->force_exponent >= 3);
    if (diverges) {
        run_note(job->context, "the field diverges at some probes%s; see `divergent`",
                 method->samples_points ? ", where a finite value is only noise" : "");
    } else if (is_wild) {
        run_note(job->context,
                 "point sampling has infinite variance on and in the rock, so error "
                 "bars there are too small; see `infinite_variance`, or use quadrature");
    } else if (is_undersampled) {
        run_note(job->context,
                 "too few points fall near some probes, so error bars there may be far "
                 "too small; see `undersampled`, and raise samples or use quadrature");
    }
}

static void report_probes(const ShellJob *job, const ShellMethod *method) {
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
        report_flags(job, method, i);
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
    double density = (double)job->samples / shell_cube_volume(job->world); // of the points
    point_set_integer(point, SHELL_ACCEPTED_POINTS, 0, (int64_t)job->accepted);
    point_set_real(point, SHELL_EXPECTED_POINTS, 0,
                   density * world_volume_beyond(job->world, job->world->inner_radius));
    for (size_t i = 0; i < job->probe_count; i++) {
        point_set_real(point, SHELL_RAW_SUM, i, density * job->estimates[i].value[FIELD_X]);
    }
    if (job->accepted < LEAST_POINTS_IN_ROCK) {
        run_note(job->context, "fewer than 100 points fell in the rock, too few for error bars; "
                               "raise samples");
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

static bool start_job(ShellJob *job, Point *point, const RunContext *context, ShellPart part) {
    const ShellParameters *parameters = point->parameters;
    size_t count = parameters->probes.count;
    Probe *probes = ARENA_NEW(point->scratch, Probe, count, point->error);
    *job = (ShellJob){.world = &parameters->world,
                      .probes = probes,
                      .probe_count = count,
                      .point = point,
                      .context = context,
                      .progress = shell_part_share(parameters, context, part),
                      .estimates = ARENA_NEW(point->scratch, Estimate, count, point->error)};
    if (!probes || !job->estimates) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        probes[i] = world_probe(job->world, parameters->probes.values[i], 0);
    }
    return true;
}

static bool run_reference(Point *point, const RunContext *context) {
    ShellJob job;
    if (!start_job(&job, point, context, SHELL_PART_REFERENCE)) {
        return false;
    }
    job.stage = REFERENCE_STAGE;
    if (!shell_estimate_by_quadrature(&job)) {
        return false;
    }
    for (size_t i = 0; i < job.probe_count; i++) {
        point_set_real(point, SHELL_FIELD_REFERENCE, i, job.estimates[i].value[FIELD_X]);
        point_set_real(point, SHELL_POTENTIAL_REFERENCE, i, job.estimates[i].value[POTENTIAL]);
    }
    return true;
}

static bool run_probes(Point *point, const RunContext *context) {
    const ShellParameters *parameters = point->parameters;
    const ShellMethod *method = shell_method(parameters->method);
    ShellJob job;
    if (!start_job(&job, point, context, SHELL_PART_PROBES)) {
        return false;
    }
    job.samples = shell_method_samples(method, (uint64_t)parameters->samples);
    job.tolerance = shell_tolerance(parameters);
    bool has_target = !isnan(parameters->target_error);
    bool in_rounds = has_target && parameters->method != SHELL_QUADRATURE;
    if (!(in_rounds ? estimate_to_target(&job, method, parameters)
                    : estimate_round(&job, method))) {
        return false;
    }
    report_probes(&job, method);
    point_set_real(point, SHELL_MASS, 0, parameters->density * world_mass(job.world));
    if (has_target) {
        report_target(&job, method, parameters);
    }
    if (parameters->method == SHELL_CUBE) {
        report_cube(&job);
    }
    return true;
}

bool shell_run(Point *point, const RunContext *context) {
    bool needs_reference = shell_part_wanted(context, SHELL_PART_REFERENCE) &&
                           !point_has_passed(point, REFERENCE_STAGE);
    bool needs_probes = shell_part_wanted(context, SHELL_PART_PROBES) &&
                        !point_has_passed(point, FIRST_MAP_STAGE - 1);
    return (!needs_reference || run_reference(point, context)) &&
           (!needs_probes || run_probes(point, context)) &&
           (!shell_part_wanted(context, SHELL_PART_MAP) || shell_draw_map(point, context));
}
