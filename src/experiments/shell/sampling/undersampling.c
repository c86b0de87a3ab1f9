// A point method learns its error from the scatter of its points. Near a wall most of the variance
// comes from the little rock beside the probe, and a run that puts no point there misses both that
// rock's pull and the error of missing it.
//
// Let there be n points in unit volume, each pulling with f, and let M_k = ∫ f^k dV. The scatter
// that they show has a relative variance of M₄/(n M₂²), so in effect it rests on n M₂²/M₄ points.
// For a flat slab whose faces are at z = a and b from the probe, f = z/s^(p + 1) and
//     M_k = 2π/(k(p + 1) − 2) ∫ z^(2 − kp) dz.
// The rock on each side of the cavity is taken as such a slab.
#include "experiments/shell/method.h"
#include "numerics/portable_math.h"

enum { LEAST_POINTS_IN_CAVITY = 5 }; // expected; the chance of none is then below 1%

static double slab_moment(double k, double p, double gap, double thickness) {
    double power = 3 - k * p;
    double log_ratio = portable_log1p(thickness / gap);
    double integral = power == 0 ? log_ratio : portable_expm1(power * log_ratio) / power;
    return 2 * PI / (k * (p + 1) - 2) * portable_pow(gap, power) * integral;
}

// M₂²/M₄, in cubed outer radii.
static double variance_volume(const World *world, const Probe *probe) {
    // A gentler pull is treated as p = 1. Sobol's points and VEGAS remove most of the far rock's
    // scatter, so the near rock still matters most.
    double p = fmax(world->force_exponent, 1);
    double outer = world->outer_radius;
    double second = 0;
    double fourth = 0;
    for (int side = -1; side <= 1; side += 2) {
        double wall = world->inner_radius + side * world->cavity_offset;
        double thickness = outer - wall;
        double gap = fmax(wall - side * probe->x, side * probe->x - outer);
        // Below p = 1.5 the variance no longer gathers at the probe once the rock surrounds it.
        gap = fmax(gap, p < 1.5 ? thickness : sqrt(shell_cutoff_squared(world)));
        second += slab_moment(2, p, gap / outer, thickness / outer);
        fourth += slab_moment(4, p, gap / outer, thickness / outer);
    }
    return second * second / fourth;
}

bool shell_is_undersampled(const ShellJob *job, size_t probe) {
    const ShellMethod *method = shell_job_method(job);
    if (!method->samples_points) {
        return false;
    }
    const World *world = job->world;
    double outer = world->outer_radius;
    double volume = shell_sampled_volume(job);
    double density = (double)job->samples / volume;
    double rock = world_volume_beyond(world, world->inner_radius);
    // From afar all points pull alike, and a small cavity that they miss outweighs their scatter.
    const Estimate *estimate = &job->estimates[probe];
    bool misses_cavity =
        density * (volume - rock) < LEAST_POINTS_IN_CAVITY &&
        (volume - rock) / rock * fabs(estimate->value[FIELD_X]) > estimate->error[FIELD_X];
    if (misses_cavity || density * rock < LEAST_POINTS_IN_ROCK) {
        return true;
    }
    // Flattening may bring a wall nearer, by this factor at most.
    double unit = outer * world_squeeze(world);
    return world->force_exponent > 0 &&
           density * unit * unit * unit * variance_volume(world, &job->probes[probe]) <
               method->least_near_points;
}
