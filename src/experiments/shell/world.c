#include "experiments/shell/world.h"

#include "experiments/shell/ball.h"
#include "numerics/portable_math.h"

#include <gsl/gsl_sf_ellint.h>

// A probe that a range or a map's grid puts within rounding of a wall is on it.
static double snapped_distance(double x, double z, double center, double radius) {
    double distance = sqrt((x - center) * (x - center) + z * z);
    const double rounding = 1e-14;
    return fabs(distance - radius) <= rounding * (radius + fabs(center)) ? radius : distance;
}

Probe world_probe(const World *world, double x, double z) {
    double stretched = z / world_squeeze(world);
    double inner = world->inner_radius;
    double outer = world->outer_radius;
    Probe probe = {x, z, snapped_distance(x, stretched, 0, outer),
                   snapped_distance(x, stretched, world->cavity_offset, inner), REGION_ROCK};
    if (probe.from_center >= outer) {
        probe.region = probe.from_center > outer ? REGION_OUTSIDE : REGION_OUTER_WALL;
    } else if (inner > 0 && probe.from_cavity <= inner) {
        probe.region = probe.from_cavity < inner ? REGION_CAVITY : REGION_INNER_WALL;
    }
    return probe;
}

double world_hollow_radius(const World *world) {
    return fmax(0, world->inner_radius - fabs(world->cavity_offset));
}

double world_volume_beyond(const World *world, double inner) {
    double outer = world->outer_radius;
    return 4 * PI / 3 * world_squeeze(world) * (outer * outer * outer - inner * inner * inner);
}

// Of a solid with the world's shape. Over a ball the mean of r² is 3/5 radius² + center².
static double solid_mass(const World *world, double radius, double center) {
    double mean_square = 0.6 * radius * radius + center * center;
    return 4 * PI / 3 * world_squeeze(world) * radius * radius * radius *
           (world->center_density + world_density_slope(world) * mean_square);
}

double world_mass(const World *world) {
    return solid_mass(world, world->outer_radius, 0) -
           solid_mass(world, world->inner_radius, world->cavity_offset);
}

// Rock at a small distance s from the probe pulls as 1/s to this power. Where the density is 0, as
// it can be at the center, it grows as s² and takes two from the power.
static double local_exponent(const World *world, const Probe *probe) {
    bool is_massless = world->center_density == 0 && probe->from_center == 0;
    return world->force_exponent - (is_massless ? 2 : 0);
}

// A layer of rock at distance s has a volume of s² ds, so the field on a wall goes as ∫ s^(2−p) ds,
// and the potential as ∫ s^(3−p) ds.
double world_field_divergence(const World *world, const Probe *probe) {
    double p = local_exponent(world, probe);
    if (p >= 3 && probe->region == REGION_INNER_WALL) {
        return copysign(INFINITY, probe->x - world->cavity_offset);
    }
    if (p >= 3 && probe->region == REGION_OUTER_WALL) {
        return copysign(INFINITY, -probe->x);
    }
    // In the rock the two sides cancel, but for the density's gradient.
    double slope = world_density_slope(world);
    if (p >= 4 && probe->region == REGION_ROCK && slope != 0 && probe->from_center > 0) {
        return copysign(INFINITY, slope * probe->x);
    }
    return 0;
}

bool world_potential_diverges(const World *world, const Probe *probe) {
    return local_exponent(world, probe) >= 4 && probe_touches_rock(probe);
}

// A uniform spheroid under Newton's law, on its long axis, by Carlson's integrals (Chandrasekhar,
// Ellipsoidal Figures of Equilibrium, chapter 3).
static Exact newton_spheroid(double radius, double squeeze, double distance) {
    double x = distance / radius;
    double equator = fmax(1, x * x); // the squared half axes of the confocal spheroid through x
    double pole = equator - 1 + squeeze * squeeze;
    double field =
        -4 * PI / 3 * squeeze * x * gsl_sf_ellint_RD(equator, pole, equator, GSL_PREC_DOUBLE);
    double potential =
        -2 * PI * squeeze * gsl_sf_ellint_RF(equator, pole, equator, GSL_PREC_DOUBLE) -
        x * field / 2;
    return (Exact){field * radius, potential * radius * radius};
}

// A uniform solid with the world's shape. `side` has the sign of x from its center.
static Exact solid(const World *world, double radius, double distance, double side) {
    BallProbe probe = {radius, distance, fabs(distance - radius)};
    Exact exact = world->flattening > 0 && radius > 0
                      ? newton_spheroid(radius, world_squeeze(world), distance)
                      : (Exact){ball_field(probe, world->force_exponent),
                                ball_potential(probe, world->force_exponent)};
    return (Exact){side < 0 ? -exact.field : exact.field, exact.potential};
}

// The integral of 4π ρ r^(power − 1) from `from` to `to`.
static double layer_moment(const World *world, double power, double from, double to) {
    double uniform = (portable_pow(to, power) - portable_pow(from, power)) / power;
    double graded = (portable_pow(to, power + 2) - portable_pow(from, power + 2)) / (power + 2);
    return 4 * PI * (world->center_density * uniform + world_density_slope(world) * graded);
}

// Newton's theorem: the layers below pull as a point, and those above not at all.
static Exact newton_layers(const World *world, const Probe *probe) {
    double r = probe->from_center;
    double level = fmin(fmax(r, world->inner_radius), world->outer_radius);
    double below =
        r > world->inner_radius ? layer_moment(world, 3, world->inner_radius, level) / r : 0;
    return (Exact){below > 0 ? -below / probe->x : 0,
                   -below - layer_moment(world, 2, level, world->outer_radius)};
}

Exact world_exact(const World *world, const Probe *probe) {
    bool is_newton = world->force_exponent == 2;
    Exact exact = {NAN, NAN};
    if (world->center_density == 1 && (is_newton || world->flattening == 0)) {
        Exact whole = solid(world, world->outer_radius, probe->from_center, probe->x);
        Exact cavity =
            solid(world, world->inner_radius, probe->from_cavity, probe->x - world->cavity_offset);
        exact = (Exact){whole.field - cavity.field, whole.potential - cavity.potential};
    } else if (is_newton && world->flattening == 0 && world->cavity_offset == 0) {
        exact = newton_layers(world, probe);
    }
    double divergence = world_field_divergence(world, probe);
    return (Exact){divergence != 0 ? divergence : exact.field,
                   world_potential_diverges(world, probe) ? -INFINITY : exact.potential};
}
