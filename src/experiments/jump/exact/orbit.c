// The motion is symmetric about the apex, so one pass outward from there describes all of it.
#include "experiments/jump/exact/orbit.h"

#include "numerics/portable_math.h"

// e^phase overflows soon after this. Only a jump that never lands gets so far, and it is at the
// center by then.
static const double MOST_PHASE = 700;

// Of its rise: a jump that creeps is solved as one that turns this much short of its goal.
static const double CREEP_GAP = 1e-11;

// With X along the launch radius: X = r0 cosh ωt − (up/ω) sinh ωt, and Y = (across/ω) sinh ωt.
// Since r0 = (shortfall + up)/ω, X is also (shortfall cosh ωt + up e^−ωt)/ω, which does not cancel.
Bearing orbit_linear_bearing(const Launch *launch, double time) {
    const JumpParameters *world = launch->gravity.parameters;
    double unit_time = sqrt(world->radius / world->surface_gravity);
    double phase = fmin(time / unit_time, MOST_PHASE);
    double growth = portable_expm1(phase);
    double decay = growth / (1 + growth); // 1 − e^−phase
    double shortfall = launch->shortfall * unit_time;
    double up = launch->up * unit_time;
    double gain = 0.5 * shortfall * growth * decay - up * decay; // X − r0
    double x = shortfall * (1 + 0.5 * growth * decay) + up / (1 + growth);
    double y = 0.5 * launch->across * unit_time * (growth + decay);
    double radius = sqrt(x * x + y * y);
    double start = launch->level.radius;
    // r − r0, as (r² − r0²)/(r + r0) while the jumper is near the launch.
    double fall =
        x > 0.5 * start ? (gain * (start + x) + y * y) / (radius + start) : radius - start;
    Vec2 velocity = {launch->across * (1 + 0.5 * growth * decay),
                     launch->up / (1 + growth) - 0.5 * launch->shortfall * (growth + decay)};
    return (Bearing){{radius, launch->level.height - fall}, portable_atan2(y, x), velocity};
}

static Bearing resting_bearing(const Orbit *orbit, double time) {
    (void)time;
    return (Bearing){.level = orbit->launch->level};
}

// A critical jump is one at exactly the speed to the center. With k = (n − 1)/2 its speed is
// v0 (r/r0)^(k + 1), so r = r0 |1 + k v0 t/r0|^(−1/k). For k < 0 it reaches the center, and
// returns.
static Bearing critical_bearing(const Orbit *orbit, double time) {
    const Launch *launch = orbit->launch;
    double k = (launch->gravity.parameters->exponent - 1) / 2;
    double phase = launch->up * time / launch->level.radius;
    double log_base = k * phase > -1 ? portable_log1p(k * phase) : portable_log(-1 - k * phase);
    double rise = -launch->level.radius * portable_expm1(k == 0 ? -phase : -log_base / k);
    double speed = launch->up * portable_exp(k == 0 ? -phase : -log_base * (k + 1) / k);
    return (Bearing){level_outward(launch->level, -rise), 0, {0, k * phase > -1 ? speed : -speed}};
}

// The time between the center and `radius` for such a jump, which is finite for n < 1.
static double critical_time(const Launch *launch, double radius) {
    double k = (launch->gravity.parameters->exponent - 1) / 2;
    double start = launch->level.radius;
    return k < 0 ? -start / (k * launch->up) * portable_pow(radius / start, -k) : INFINITY;
}

static void solve_critical(Orbit *orbit) {
    const Launch *launch = orbit->launch;
    double radius = launch->gravity.parameters->radius;
    double fall_time = critical_time(launch, launch_floor(launch).radius);
    orbit->bearing = critical_bearing;
    orbit->flight.apex = (Level){0, radius};
    orbit->flight.apex_time = critical_time(launch, launch->level.radius);
    orbit->flight.time = orbit->flight.apex_time + fall_time;
    orbit->rock_time = fall_time - critical_time(launch, radius);
}

// The time from the apex to the outer end of the motion.
static double half_swing(const Orbit *orbit) {
    return orbit->inner.time + orbit->outer.time;
}

static Bearing leg_bearing(const Orbit *orbit, double time) {
    double since_apex = time - orbit->start.time;
    double passes = since_apex > 0 ? 1 : 0; // of the apex
    if (isfinite(orbit->period) && since_apex > 0) {
        double swing = 2 * half_swing(orbit);
        passes = ceil(since_apex / swing);
        since_apex = remainder(since_apex, swing);
    } else if (isinf(orbit->flight.time)) {
        since_apex = fmin(since_apex, 0);
    }
    bool is_inner = fabs(since_apex) <= orbit->inner.time;
    const RadialLeg *leg = is_inner ? &orbit->inner : &orbit->outer;
    LegPlace place =
        leg_at_time(leg, is_inner ? fabs(since_apex) : half_swing(orbit) - fabs(since_apex));
    double angle = orbit->passes_center ? PI * fmod(passes, 2)
                                        : orbit->start.angle + copysign(place.angle, since_apex);
    Bearing bearing = {level_outward(leg->anchor, leg->sense * place.distance), angle};
    if (orbit->wants_velocity) {
        double speed = leg_speed(leg, place.distance);
        bearing.velocity =
            polar_velocity(angle, since_apex > 0 ? speed : -speed,
                           leg->momentum > 0 ? leg->momentum / bearing.level.radius : 0);
    }
    return bearing;
}

// From the apex to a place that lies these distances from the two ends.
static LegPlace place_between(const Orbit *orbit, double from_inner, double from_outer) {
    if (from_outer >= orbit->outer.length) {
        return leg_at_distance(&orbit->inner, from_inner);
    }
    double time = half_swing(orbit) - leg_at_distance(&orbit->outer, from_outer).time;
    return (LegPlace){from_inner, time, 0};
}

static bool solve_between(Orbit *orbit, Turn inner, Turn outer, Error *error) {
    const Launch *launch = orbit->launch;
    if (launch->across > 0 && inner.speed2 > 0) { // it turns nearer than the path is followed
        return FAIL_POINT(error, "the jump misses the center by less than double precision holds; "
                                 "set horizontal_speed to 0, or raise it");
    }
    double length = inner.distance + outer.distance;
    // Only the rock of a shell pulls back. The outer leg takes half of the way through it.
    bool swings = outer.level.height < 0 && outer.speed2 == 0 &&
                  gravity_strength(&launch->gravity, outer.level) < 0;
    double outer_length = swings ? fmin(length, -outer.level.height) / 2 : 0;
    orbit->inner = (RadialLeg){.gravity = &launch->gravity,
                               .momentum = launch->across * launch->level.radius,
                               .anchor = inner.level,
                               .anchor_speed2 = inner.speed2,
                               .sense = 1,
                               .length = length - outer_length,
                               .mark = inner.distance};
    orbit->outer = (RadialLeg){
        .gravity = &launch->gravity, .anchor = outer.level, .sense = -1, .length = outer_length};
    if (!leg_integrate(&orbit->inner, error) || !leg_integrate(&orbit->outer, error)) {
        return false;
    }
    orbit->bearing = leg_bearing;
    orbit->passes_center = inner.speed2 > 0 && inner.level.radius == 0;
    orbit->start = place_between(orbit, inner.distance, outer.distance);
    orbit->rock_time = half_swing(orbit) - leg_at_distance(&orbit->inner, inner.level.height).time;
    orbit->period = swings ? (orbit->passes_center ? 4 : 2) * half_swing(orbit) : NAN;
    orbit->flight.apex = inner.level;
    orbit->flight.apex_time = orbit->start.time;
    orbit->flight.time = swings ? INFINITY : orbit->start.time + orbit->inner.time;
    orbit->flight.landing_angle =
        orbit->passes_center ? PI : orbit->start.angle + orbit->inner.angle;
    return true;
}

// Where gravity fades smoothly to nothing, a jump at the speed to the center creeps up to that edge
// forever. One that turns a hair short of it follows the same path until then.
static bool solve_creep(Orbit *orbit, Level edge, Turn outer, Error *error) {
    const Launch *launch = orbit->launch;
    double rise = launch->level.radius - edge.radius;
    Turn inner = {level_outward(edge, CREEP_GAP * rise), (1 - CREEP_GAP) * rise, 0};
    if (!solve_between(orbit, inner, outer, error)) {
        return false;
    }
    orbit->flight = (Flight){.apex = edge, .apex_time = INFINITY, .time = INFINITY};
    orbit->rock_time = orbit->period = NAN;
    return true;
}

bool orbit_solve(Orbit *orbit, const Launch *launch, Error *error) {
    const Gravity *gravity = &launch->gravity;
    *orbit = (Orbit){.launch = launch,
                     .flight = {.apex = launch->level, .time = INFINITY},
                     .rock_time = NAN,
                     .period = NAN,
                     .lowest_height = launch->level.height,
                     .bearing = resting_bearing};
    if (launch->up == 0 && launch->across == 0 &&
        (launch->level.radius == 0 || gravity_strength(gravity, launch->level) == 0)) {
        return true;
    }
    Turn outer = launch_outer_turn(launch);
    orbit->flight.impact_down = sqrt(outer.speed2);
    orbit->flight.impact_across = launch->across * (launch->level.radius / outer.level.radius);
    bool is_critical = launch->across == 0 && launch->shortfall == 0 && launch->up > 0;
    Level edge = {gravity->weightless_radius,
                  gravity->parameters->radius - gravity->weightless_radius};
    bool solved = true;
    if (is_critical && gravity->parameters->law == JUMP_LAW_POWER) {
        solve_critical(orbit);
    } else if (is_critical && gravity_strength(gravity, edge) == 0) {
        solved = solve_creep(orbit, edge, outer, error);
    } else {
        solved = solve_between(orbit, launch_inner_turn(launch), outer, error);
    }
    if (isfinite(orbit->flight.apex_time)) {
        orbit->lowest_height = outer.level.height;
    }
    return solved;
}

void orbit_free(Orbit *orbit) {
    leg_free(&orbit->inner);
    leg_free(&orbit->outer);
}
