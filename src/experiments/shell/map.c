// The field over the plane y = 0, which holds both the cavity's offset and the flattening.
#include "experiments/shell/method.h"

#include <math.h>

static double grid_position(const ShellParameters *parameters, size_t index) {
    double last = (double)(parameters->map_resolution - 1);
    return parameters->map_extent * (2 * (double)index - last) / last;
}

static void report_row(const ShellJob *job, size_t row) {
    Point *point = job->point;
    double to_si = shell_si_factor(point->parameters);
    point_set_real(point, SHELL_MAP_X, row, grid_position(point->parameters, row));
    point_set_real(point, SHELL_MAP_Z, row, grid_position(point->parameters, row));
    for (size_t column = 0; column < job->probe_count; column++) {
        const double *value = job->estimates[column].value;
        const double *error = job->estimates[column].error;
        size_t i = row * job->probe_count + column;
        if (isfinite(value[FIELD_X])) { // else the components are undefined
            point_set_real(point, SHELL_MAP_FIELD_X, i, value[FIELD_X]);
            point_set_real(point, SHELL_MAP_FIELD_Z, i, value[FIELD_Z]);
            point_set_real(point, SHELL_MAP_ACCELERATION_X, i, to_si * value[FIELD_X]);
            point_set_real(point, SHELL_MAP_ACCELERATION_Z, i, to_si * value[FIELD_Z]);
        }
        double strength = sqrt(value[FIELD_X] * value[FIELD_X] + value[FIELD_Z] * value[FIELD_Z]);
        point_set_real(point, SHELL_MAP_FIELD_STRENGTH, i, strength);
        point_set_real(point, SHELL_MAP_ACCELERATION, i, to_si * strength);
        point_set_real(point, SHELL_MAP_FIELD_ERROR, i,
                       sqrt(error[FIELD_X] * error[FIELD_X] + error[FIELD_Z] * error[FIELD_Z]));
        point_set_real(point, SHELL_MAP_POTENTIAL, i, value[POTENTIAL]);
    }
}

// The world is its own mirror image in z.
static void report_mirrored_row(const ShellJob *job, size_t row) {
    for (size_t column = 0; column < job->probe_count; column++) {
        job->estimates[column].value[FIELD_Z] *= -1;
    }
    report_row(job, job->probe_count - 1 - row);
}

bool shell_draw_map(Point *point, const RunContext *context) {
    const ShellParameters *parameters = point->parameters;
    size_t side = (size_t)parameters->map_resolution;
    size_t rows = shell_map_rows(parameters);
    ShellJob job; // one row at a time
    if (!shell_job_begin(&job, point, context, SHELL_PART_MAP, shell_map_method(parameters),
                         side)) {
        return false;
    }
    const ShellMethod *method = shell_job_method(&job);
    job.samples = shell_method_samples(method, (uint64_t)parameters->map_samples);
    job.tolerance = shell_tolerance(parameters);
    job.progress /= (double)rows;
    for (size_t row = 0; row < rows; row++) {
        job.stage = FIRST_MAP_STAGE + row;
        if (point_has_passed(point, job.stage)) {
            continue;
        }
        double z = grid_position(parameters, row);
        for (size_t column = 0; column < side; column++) {
            job.probes[column] = world_probe(job.world, grid_position(parameters, column), z);
        }
        if (!method->estimate(&job)) {
            return false;
        }
        report_row(&job, row);
        if (row < side - rows) {
            report_mirrored_row(&job, row);
        }
    }
    return true;
}
