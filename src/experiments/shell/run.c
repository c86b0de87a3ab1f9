// Runs the parts of a point, and samples in rounds toward a target if there is one.
#include "experiments/shell/report.h"

#include <math.h>

// An error this many times the target will not be met by doubling, so the samples grow fourfold.
static const double FAR_FROM_TARGET = 8;

// Over the probes whose standard error means something.
static double worst_error(const ShellJob *job) {
    double worst = 0;
    for (size_t i = 0; i < job->probe_count; i++) {
        if (!shell_has_infinite_variance(job, i, FIELD_X)) {
            worst = fmax(worst, job->estimates[i].error[FIELD_X]);
        }
    }
    return shell_misses_rock(job) ? INFINITY : worst;
}

static bool any_undersampled(const ShellJob *job) {
    for (size_t i = 0; i < job->probe_count; i++) {
        if (!shell_has_infinite_variance(job, i, FIELD_X) && shell_is_undersampled(job, i)) {
            return true;
        }
    }
    return false;
}

static bool estimate_round(ShellJob *job) {
    job->stage = job->samples;
    return shell_job_method(job)->estimate(job);
}

// Each round starts afresh, so the result is that of a plain run with `samples_used` samples.
static bool estimate_to_target(ShellJob *job, const ShellParameters *parameters) {
    uint64_t limit =
        shell_method_samples(shell_job_method(job), (uint64_t)shell_sample_limit(parameters));
    double share = job->progress;
    // A resumed point skips to the round that it was saved in.
    while (job->samples < limit && point_has_passed(job->point, job->samples)) {
        job->samples = 2 * job->samples < limit ? 2 * job->samples : limit;
    }
    for (;;) {
        job->progress = share * (double)job->samples / (2 * (double)limit);
        if (!estimate_round(job)) {
            return false;
        }
        double excess = worst_error(job) / parameters->target_error;
        bool is_doubted = parameters->sample_until_trusted && any_undersampled(job);
        if ((excess <= 1 && !is_doubted) || job->samples >= limit) {
            return true;
        }
        job->samples *= excess > FAR_FROM_TARGET ? 4 : 2;
        job->samples = job->samples < limit ? job->samples : limit;
    }
}

static bool begin_at_probes(ShellJob *job, Point *point, const RunContext *context, ShellPart part,
                            ShellMethodKind kind) {
    RealList positions = ((const ShellParameters *)point->parameters)->probes;
    if (!shell_job_begin(job, point, context, part, kind, positions.count)) {
        return false;
    }
    for (size_t i = 0; i < positions.count; i++) {
        job->probes[i] = world_probe(job->world, positions.values[i], 0);
    }
    return true;
}

static bool run_reference(Point *point, const RunContext *context) {
    ShellJob job;
    if (!begin_at_probes(&job, point, context, SHELL_PART_REFERENCE, SHELL_QUADRATURE)) {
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
    ShellJob job;
    if (!begin_at_probes(&job, point, context, SHELL_PART_PROBES,
                         (ShellMethodKind)parameters->method)) {
        return false;
    }
    job.samples = shell_method_samples(shell_job_method(&job), (uint64_t)parameters->samples);
    job.tolerance = shell_tolerance(parameters);
    if (!(shell_samples_to_target(parameters) ? estimate_to_target(&job, parameters)
                                              : estimate_round(&job))) {
        return false;
    }
    shell_report(&job);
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
