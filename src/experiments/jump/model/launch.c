#include "experiments/jump/model/launch.h"

#include "numerics/root.h"

#include <math.h>

// In meters. Near n = −1 the apex lies at r0 exp(−v²/2gR), which soon underflows. So the path is
// not followed nearer to the center than this. The rest of the way takes no time, and the ratio of
// any other radius to this one is still finite.
static const double LEAST_RADIUS = 1e-280;

static Level center_of(const Launch *launch) {
    return (Level){0, launch->gravity.parameters->radius};
}

static double work_from_center(const Launch *launch, double radius) {
    return gravity_work(&launch->gravity, center_of(launch), radius);
}

// Negative where the center is downhill, in the rock of a shell.
static double center_speed2(const Launch *launch) {
    // The outer half is counted from the launch, which keeps its digits where the field is
    // singular.
    double lower = launch->level.radius / 2;
    return 2 * (work_from_center(launch, lower) -
                gravity_work(&launch->gravity, launch->level, -lower));
}

static double center_speed(const Launch *launch) {
    const JumpParameters *world = launch->gravity.parameters;
    if (jump_is_linear(world)) {
        return sqrt(world->surface_gravity * world->radius) *
               (launch->level.radius / world->radius);
    }
    if (world->law == JUMP_LAW_SHELL) {
        return sqrt(fmax(0, center_speed2(launch)));
    }
    return sqrt(2 * work_from_center(launch, launch->level.radius));
}

bool launch_set_up(Launch *launch, const JumpParameters *parameters, Arena *arena, Error *error) {
    if (!gravity_set_up(&launch->gravity, parameters, arena, error)) {
        return false;
    }
    launch->level =
        (Level){parameters->radius - parameters->launch_height, parameters->launch_height};
    if (parameters->shaft &&
        launch->level.height <= launch_floor(launch).height * (1 - JUMP_DEPTH_ROUNDING)) {
        launch->level = launch_floor(launch);
    }
    launch->across = parameters->horizontal_speed;
    launch->center_speed = center_speed(launch);
    launch_set_speed(launch,
                     parameters->launch_kind == JUMP_BY_SPEED ? parameters->launch_speed : 0);
    if (parameters->launch_kind == JUMP_BY_RATIO) {
        launch->up = parameters->launch_speed_ratio * launch->center_speed;
        launch->shortfall = (1 - parameters->launch_speed_ratio) * launch->center_speed;
    }
    return true;
}

Level launch_floor(const Launch *launch) {
    const JumpParameters *world = launch->gravity.parameters;
    double radius = jump_enters_rock(world) ? world->outer_radius : world->radius;
    return (Level){radius, world->radius - radius};
}

// What the horizontal speed, which goes as 1/r, gives to the radial speed squared.
static double from_across(const Launch *launch, double distance, double radius) {
    if (launch->across == 0) {
        return 0;
    }
    double tilt = launch->across / radius;
    return tilt * distance * (tilt * (radius + launch->level.radius));
}

double launch_speed2_at(const Launch *launch, double distance) {
    return launch->up * launch->up + 2 * gravity_work(&launch->gravity, launch->level, distance) +
           from_across(launch, distance, launch->level.radius + distance);
}

// The same at a radius, which keeps its digits near the center. A fast jump counts its energy from
// the center, where up² − center_speed² is known through `shortfall`.
static double speed2_at_radius(const void *context, double radius) {
    const Launch *launch = context;
    double rise = launch->level.radius - radius;
    double across = from_across(launch, -rise, radius);
    if (launch->up > 0.5 * launch->center_speed && launch->center_speed > 0) {
        return 2 * work_from_center(launch, radius) + across -
               launch->shortfall * (launch->center_speed + launch->up);
    }
    Level level = level_outward(center_of(launch), radius);
    return launch->up * launch->up - 2 * gravity_work(&launch->gravity, level, rise) + across;
}

static double speed2_after_rise(const void *launch, double rise) {
    return launch_speed2_at(launch, -rise);
}

static double speed2_after_fall(const void *launch, double fall) {
    return launch_speed2_at(launch, fall);
}

static Turn turn_at_radius(const Launch *launch, double radius, double speed2) {
    return (Turn){level_outward(center_of(launch), radius), launch->level.radius - radius, speed2};
}

Turn launch_inner_turn(const Launch *launch) {
    if (launch->up == 0 && gravity_strength(&launch->gravity, launch->level) >= 0) {
        return (Turn){.level = launch->level};
    }
    double at_center = speed2_at_radius(launch, 0);
    if (launch->across == 0 && at_center >= 0) {
        return turn_at_radius(launch, 0, at_center);
    }
    // A turn inward of `middle` is sought as a radius, and any other as a rise: each keeps its
    // digits there. Near the speed to the center `middle` moves out, as only the radius uses
    // `shortfall`, and under a steep law such a jump can still turn far from the center.
    bool is_near_critical = launch->up > 0.99 * launch->center_speed && launch->across < launch->up;
    double middle = (is_near_critical ? 0.9 : 0.5) *
                    fmin(launch->level.radius, launch->gravity.parameters->radius);
    if (speed2_at_radius(launch, middle) > 0) {
        double at_least = speed2_at_radius(launch, LEAST_RADIUS);
        if (at_least > 0) {
            return turn_at_radius(launch, LEAST_RADIUS, at_least);
        }
        return turn_at_radius(launch, root_below(speed2_at_radius, launch, middle), 0);
    }
    double rise = launch->level.radius - middle;
    if (speed2_after_rise(launch, rise) < 0) {
        rise = root_below(speed2_after_rise, launch, rise);
    }
    return (Turn){level_outward(launch->level, -rise), rise, 0};
}

Turn launch_outer_turn(const Launch *launch) {
    Level floor = launch_floor(launch);
    double fall = launch->level.height - floor.height;
    double speed2 = launch_speed2_at(launch, fall);
    if (speed2 >= 0) {
        return (Turn){floor, fall, speed2};
    }
    bool starts_there = launch->up == 0 && gravity_strength(&launch->gravity, launch->level) < 0;
    fall = starts_there ? 0 : root_below(speed2_after_fall, launch, fall);
    return (Turn){level_outward(launch->level, fall), fall, 0};
}
