// g = g0 (r/R)^n.
#include "experiments/jump/model/gravity.h"
#include "numerics/portable_math.h"

static double strength(const Gravity *gravity, Level level) {
    const JumpParameters *world = gravity->parameters;
    return world->surface_gravity * portable_pow(level.radius / world->radius, world->exponent);
}

// g0 R/m · (x_outer^m − x_inner^m), with x = r/R and m = n + 1. The difference is taken as
// −x_outer^m expm1(−m ln(x_outer/x_inner)), which does not cancel.
static double work(const Gravity *gravity, Level origin, double start, double length) {
    double inner = origin.radius + start;
    const JumpParameters *world = gravity->parameters;
    double m = world->exponent + 1;
    double outer = (inner + length) / world->radius;
    double scale = world->surface_gravity * world->radius;
    if (outer != 1) {
        scale *= portable_pow(outer, m);
    }
    if (inner <= 0) {
        return m > 0 ? scale / m : INFINITY;
    }
    double log_ratio = portable_log1p(length / inner);
    return m == 0 ? scale * log_ratio : -scale * portable_expm1(-m * log_ratio) / m;
}

const GravityLaw gravity_power_law = {.strength = strength, .work = work};
