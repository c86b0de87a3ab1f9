// Where energy is kept, the speed for an apex follows from it. Any other target is searched for,
// from slow launches to fast ones. The order matters: the flight time peaks near the speed to the
// center, so most times are also met by a second, faster launch.
#include "experiments/jump/aim.h"

#include "experiments/jump/course/course.h"
#include "experiments/jump/exact/exact.h"
#include "experiments/jump/stepped/stepped.h"
#include "numerics/root.h"

// How near to its target a flight must come, as a share of it. In float32 the outcome moves in
// steps, as the speed and each frame are rounded.
static const double TARGET_TOLERANCE = 1e-7, FLOAT32_TARGET_TOLERANCE = 1e-5;

// The search tries even steps up to speed_scale, and then doubles the speed 31 times.
enum { EVEN_TRIALS = 8, TRIALS = 40 };

typedef struct {
    Jump *jump;
    const Habitat *habitat;
    SimdPath simd;
    const char *key;
    double target; // in the parameter's unit
} SpeedSearch;

static bool fly_course(const SpeedSearch *search, bool by_steps, Flight *flight) {
    Error *error = search->jump->point->error;
    CourseRequest request = course_request(&search->jump->launch, search->habitat, search->simd);
    Course course;
    if (!course_follow(&request, &course, error)) {
        return false;
    }
    request = course_request_by_frames(request, &course);
    if (by_steps && !course_follow(&request, &course, error)) {
        return false;
    }
    *flight = course.flight;
    if (isfinite(course.end_time) && isinf(flight->time)) { // short of the platform, so too slow
        flight->time = flight->landing_angle = 0;
    }
    return true;
}

static bool fly(const SpeedSearch *search, Flight *flight) {
    Jump *jump = search->jump;
    bool by_steps = jump_aims_by_steps(jump->launch.gravity.parameters);
    if (search->habitat) {
        return fly_course(search, by_steps, flight);
    }
    jump_solve_exact(&jump, 1, search->simd);
    *flight = jump->exact;
    if (!jump->solved || !by_steps) {
        return jump->solved;
    }
    jump->point->error->kind = ERROR_NONE;
    stepped_fly(&jump, 1, search->simd, flight);
    return jump->point->error->kind == ERROR_NONE;
}

// What the target measures, at this launch speed; NaN if the flight cannot be solved.
static double outcome(const SpeedSearch *search, double speed) {
    Launch *launch = &search->jump->launch;
    launch_set_speed(launch, speed);
    Flight flight;
    if (!fly(search, &flight)) {
        return NAN;
    }
    switch (launch->gravity.parameters->launch_kind) {
    case JUMP_BY_APEX:
        return flight.apex.height;
    case JUMP_BY_TIME:
        return flight.time;
    default:
        return flight.landing_angle / RADIANS_PER_DEGREE;
    }
}

static double miss(const void *context, double speed) {
    const SpeedSearch *search = context;
    return outcome(search, speed) - search->target;
}

// The speed up to which trials are evenly spaced: the speed to the center. A flight by steps is
// costly far above the answer, so there it is at most twice what flat ground would need.
static double speed_scale(const SpeedSearch *search) {
    const Launch *launch = &search->jump->launch;
    const JumpParameters *world = launch->gravity.parameters;
    double weight = habitat_nominal_weight(world);
    bool has_center_speed =
        launch->center_speed > 0 && isfinite(launch->center_speed) && world->rotation_rate == 0;
    double scale = has_center_speed ? launch->center_speed : sqrt(weight * world->radius);
    if (!search->habitat && !jump_aims_by_steps(world)) {
        return scale;
    }
    double across_time = search->target * RADIANS_PER_DEGREE * world->radius / launch->across;
    double flat = world->launch_kind == JUMP_BY_APEX   ? sqrt(2 * weight * search->target)
                  : world->launch_kind == JUMP_BY_TIME ? weight * search->target / 2
                                                       : weight * across_time / 2;
    return flat > 0 ? fmin(scale, 2 * flat) : scale;
}

// Tries rising speeds until the outcome crosses the target. Without a crossing, returns the speed
// that comes nearest.
static double search_speed(const SpeedSearch *search) {
    double scale = speed_scale(search);
    double speeds[TRIALS] = {0};
    double first_miss = miss(search, 0);
    double least_miss = fabs(first_miss);
    int nearest = 0;
    for (int i = 1; i < TRIALS && least_miss > 0; i++) {
        speeds[i] = i <= EVEN_TRIALS ? scale * i / EVEN_TRIALS : 2 * speeds[i - 1];
        double here = miss(search, speeds[i]);
        if (isnan(here)) {
            break;
        }
        if ((here < 0) != (first_miss < 0)) {
            return root_between(miss, search, speeds[i - 1], speeds[i]);
        }
        if (fabs(here) < least_miss) {
            least_miss = fabs(here);
            nearest = i;
        }
    }
    if (first_miss >= 0 || nearest == TRIALS - 1 || speeds[nearest + 1] == 0) {
        return speeds[nearest];
    }
    // Every trial fell short, but the peak between two of them may reach the target.
    double low = speeds[nearest > 0 ? nearest - 1 : 0];
    return root_between(miss, search, low, peak_between(miss, search, low, speeds[nearest + 1]));
}

static bool aim_at_apex(Launch *launch, Error *error) {
    const JumpParameters *world = launch->gravity.parameters;
    bool is_center = world->target_apex == world->radius;
    double rise = world->target_apex - launch->level.height;
    double speed = is_center ? launch->center_speed : sqrt(fabs(launch_speed2_at(launch, -rise)));
    if (!isfinite(speed) || (is_center && launch->across > 0)) {
        return FAIL_PARAMETER(error, "target_apex_height",
                              "no speed reaches the center with this law and horizontal_speed; "
                              "lower target_apex_height");
    }
    double highest = world->radius - launch->gravity.weightless_radius;
    if (launch->across == 0 && rise > 0 && world->target_apex > highest) {
        return FAIL_PARAMETER(error, "target_apex_height",
                              "there is no gravity above %g m to stop a jump; lower "
                              "target_apex_height",
                              highest);
    }
    launch_set_speed(launch, speed);
    // Near the speed to the center, center_speed − speed cancels. The difference of their squares
    // is twice the work from the center to the apex, which does not.
    bool is_near_center_speed =
        !is_center && launch->across == 0 && speed >= 0.9 * launch->center_speed;
    double to_spare = is_near_center_speed
                          ? 2 * gravity_work(&launch->gravity, (Level){0, world->radius},
                                             world->radius - world->target_apex)
                          : 0;
    if (to_spare > 0) {
        launch->shortfall = to_spare / (launch->center_speed + speed);
    }
    return true;
}

static SpeedSearch search_for(Jump *jump, const Habitat *habitat, SimdPath simd) {
    const JumpParameters *world = jump->launch.gravity.parameters;
    switch (world->launch_kind) {
    case JUMP_BY_APEX:
        return (SpeedSearch){jump, habitat, simd, "target_apex_height", world->target_apex};
    case JUMP_BY_TIME:
        return (SpeedSearch){jump, habitat, simd, "target_flight_time", world->target_time};
    default:
        return (SpeedSearch){jump, habitat, simd, "target_landing_angle", world->target_angle};
    }
}

bool jump_aim(Jump *jump, const Habitat *habitat, SimdPath simd) {
    const JumpParameters *world = jump->launch.gravity.parameters;
    Error *error = jump->point->error;
    if (jump_aims_by_energy(world)) {
        return aim_at_apex(&jump->launch, error);
    }
    SpeedSearch search = search_for(jump, habitat, simd);
    double speed = search_speed(&search);
    if (error->kind == ERROR_SYSTEM) {
        return false;
    }
    error->kind = ERROR_NONE; // a trial far from the answer may have failed
    double reached = outcome(&search, speed);
    if (error->kind != ERROR_NONE) {
        return false;
    }
    bool is_float32 = jump_aims_by_steps(world) && world->precision == JUMP_FLOAT32;
    double tolerance = is_float32 ? FLOAT32_TARGET_TOLERANCE : TARGET_TOLERANCE;
    if (!(fabs(reached - search.target) <= tolerance * search.target)) {
        return FAIL_PARAMETER(error, search.key,
                              "no launch speed gives a %s of %g; the nearest is %.9g, "
                              "at %.17g m/s",
                              search.key, search.target, reached, speed);
    }
    return true;
}
