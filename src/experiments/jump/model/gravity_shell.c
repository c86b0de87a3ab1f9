// The field of the `shell` experiment's uniform rock, scaled to the surface gravity.
#include "experiments/jump/model/gravity.h"
#include "experiments/shell/ball.h"
#include "numerics/gauss.h"
#include "numerics/portable_math.h"

// The field in the cavity is the difference of two pulls, and only p − 2 of their size.
static const double LEAST_EXPONENT_OVER_NEWTONS = 2.001;

static double thickness_of(const JumpParameters *world) {
    return world->outer_radius - world->radius;
}

// That of the outer ball, less that of the ball that would fill the cavity.
static double field(const JumpParameters *world, double radius, double height, double outer_gap) {
    double p = world->force_exponent;
    return ball_field((BallProbe){world->outer_radius, radius, fabs(outer_gap)}, p) -
           ball_field((BallProbe){world->radius, radius, fabs(height)}, p);
}

static double field_at(const JumpParameters *world, Level level) {
    return field(world, level.radius, level.height, level.height + thickness_of(world));
}

static double reference_field(const JumpParameters *world) {
    double height = world->reference_height;
    return fabs(field_at(world, (Level){world->radius - height, height}));
}

static bool check(JumpParameters *world, Error *error) {
    double p = world->force_exponent;
    if (p == 2 && !jump_enters_rock(world) && world->rotation_rate == 0) {
        return FAIL_PARAMETER(error, "gravity.force_exponent",
                              "under Newton's law a shell has no gravity inside; raise "
                              "gravity.force_exponent, set shaft to true, or give stairs or a "
                              "rotation_rate");
    }
    if (p > 2 && p < LEAST_EXPONENT_OVER_NEWTONS) {
        return FAIL_PARAMETER(error, "gravity.force_exponent",
                              "gravity.force_exponent must be 2, or at least %g: in between, "
                              "the field in the cavity is lost in rounding",
                              LEAST_EXPONENT_OVER_NEWTONS);
    }
    if (p >= 3 && jump_is_stepped(world) && world->launch_height == 0) {
        return FAIL_PARAMETER(error, "integrator",
                              "the shell's field is infinite on the ground, where no step can "
                              "start; give a launch_height, or use the integrator \"exact\"");
    }
    if (p >= 3 && jump_has_run_up(world) && world->launch_height == 0) {
        return FAIL_PARAMETER(
            error, "run_up",
            "the shell's field is infinite on the ground, and so is a runner's "
            "weight; give run_up a launch_height, or lower gravity.force_exponent");
    }
    if (p > 3 && jump_needs_course(world) && !jump_has_stairs(world) &&
        (world->launch_height <= 0 || world->landing_height == 0)) {
        return FAIL_PARAMETER(error, "gravity.force_exponent",
                              "above 3, the field at the ground is too steep for a flight with "
                              "spin, drag, change or a platform; lower gravity.force_exponent, or "
                              "give both a launch_height and a landing_height");
    }
    resolve_auto(&world->reference_height, p == 2  ? -thickness_of(world)
                                           : p < 3 ? 0
                                                   : world->radius / 100);
    double reference = world->reference_height < world->radius ? reference_field(world) : 0;
    if (reference == 0 || !isfinite(reference)) {
        return FAIL_PARAMETER(error, "gravity.reference_height",
                              "the shell's field is %s at a height of %g m, so it cannot be "
                              "scaled there; change gravity.reference_height",
                              reference == 0 ? "zero" : "infinite", world->reference_height);
    }
    return true;
}

static bool set_up(Gravity *gravity, Arena *arena, Error *error) {
    const JumpParameters *world = gravity->parameters;
    (void)arena;
    (void)error;
    gravity->scale = world->surface_gravity / reference_field(world);
    gravity->weightless_radius = world->force_exponent == 2 ? world->radius : 0;
    return true;
}

static double strength(const Gravity *gravity, Level level) {
    return gravity->scale * field_at(gravity->parameters, level);
}

// A stretch of the radius. Places in it are counted from its origin, which is the center or the
// nearest wall, so that they keep their digits where the field is singular.
typedef struct {
    double end_height;
    Level origin;
    double sense; // 1 if the stretch lies beyond its origin, −1 if before
} Zone;

static double gauss_rule(const JumpParameters *world, const Zone *zone, double gap, double length) {
    double origin_to_outer = zone->origin.height + thickness_of(world);
    double sum = 0;
    for (int i = 0; i < GAUSS_POINTS; i++) {
        double offset = zone->sense * (gap + 0.5 * length * (1 + gauss_nodes[i]));
        Level level = level_outward(zone->origin, offset);
        sum +=
            gauss_weights[i] * field(world, level.radius, level.height, origin_to_outer - offset);
    }
    return 0.5 * length * sum;
}

// Gauss's rule in pieces that shrink toward the wall. Each is at most three times as long as its
// gap from the wall, which holds the rule to 1e-15.
static double graded_rule(const JumpParameters *world, const Zone *zone, double gap,
                          double length) {
    // The work within a gap s of the wall goes as s^(4−p). The first piece holds only this share of
    // it, so its error does not matter.
    const double negligible = 1e-14;
    const double least_length = 1e-300; // keeps the piece from underflowing to 0
    double shortest = length * portable_pow(negligible, 1 / (4 - world->force_exponent));
    double sum = 0;
    while (length > 0) {
        double piece = fmin(length, fmax(3 * gap, fmax(shortest, least_length)));
        sum += gauss_rule(world, zone, gap, piece);
        gap += piece;
        length -= piece;
    }
    return sum;
}

static double work(const Gravity *gravity, Level origin, double start, double length) {
    const JumpParameters *world = gravity->parameters;
    Level ground = {world->radius, 0};
    Level surface = {world->outer_radius, -thickness_of(world)};
    const Zone zones[] = {
        {world->radius / 2, {0, world->radius}, 1}, // the cavity's inner half, which is smooth
        {0, ground, -1},                            // its outer half
        {surface.height / 2, ground, 1},            // the rock's inner half
        {surface.height, surface, -1},              // its outer half
        {-INFINITY, surface, 1},                    // outside
    };
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(zones) && length > 0; i++) {
        const Zone *zone = &zones[i];
        double end = origin.height - zone->end_height; // counted from `origin`, as `start` is
        if (end <= start) {
            continue;
        }
        double part = fmin(end - start, length);
        double wall = origin.height - zone->origin.height;
        double gap = zone->sense > 0 ? start - wall : (end - start) - part;
        sum += i == 0 ? gauss_rule(world, zone, origin.radius + start, part)
                      : graded_rule(world, zone, gap, part);
        start = end;
        length -= part;
    }
    return gravity->scale * sum;
}

static bool kink(const Gravity *gravity, size_t index, Level *level) {
    *level = (Level){gravity->parameters->radius, 0};
    return index == 0;
}

const GravityLaw gravity_shell_law = {check, set_up, strength, work, kink};
