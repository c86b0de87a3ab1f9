// Closed forms for g = g0 r/R. They are arranged so that nothing cancels in a large world or near
// the speed to the center.
//
// With ω² = g0/R the position obeys x″ = ω² x, so it is a e^(ωt) + b e^(−ωt): a hyperbola. Take the
// first axis through the launch at r0, and divide speeds by ω to make them lengths. Then
//     a = (r0 − up, across)/2,    b = (r0 + up, −across)/2,    where r0 − up is `shortfall`.
// With A = |a|², B = |b|² and C = 2 a·b, the distance from the center is
//     r² = A e^(2ωt) + B e^(−2ωt) + C = r_apex² + 4√(AB) sinh² ω(t − t_apex).
// The squares of the half axes are r_apex² = 2√(AB) + C and width² = 2√(AB) − C, and
//     r0² − r_apex² = (√B − √A)²,    where √B − √A = r0 up/(√A + √B).
#pragma once

#include "experiments/jump/exact/flight_lanes.h"

// The most vectors that linear_solve takes at once.
enum { LINEAR_BLOCK = 16 };

typedef struct {
    Doubles unit_time;              // 1/ω
    Doubles apex, width;            // the half axes
    Doubles rise, drop;             // r0² − r_apex², and R² − r0²
    Doubles cross;                  // 2√(AB)
    Doubles rise_sinh2, fall_sinh2; // sinh² ωt, for the time up to the apex and the time down
    Doubles rise_phase;             // ωt on the way up
    bool is_upright;                // see all_are_upright
} Hyperbola;

// Whether every lane goes straight up from the ground. Several square roots, which are most of the
// cost, can then be skipped with no change of bits, as √(x²) is exactly |x|.
LANES_INLINE bool all_are_upright(const LaunchLanes *launch) {
    const double least_speed = 1e-100; // whose square does not underflow
    return doubles_mask_bits((launch->across == 0) & (launch->height == 0) &
                             (launch->up > least_speed)) == ALL_LANES;
}

// e^(ωt) − 1 from sinh² ωt, so that ωt is log1p of it.
LANES_INLINE Doubles growth_of(Doubles square) {
    return doubles_sqrt(square) + square / (1 + doubles_sqrt(1 + square));
}

// Seen from the apex, the path is (r_apex cosh ωt, width · sinh ωt), so the tangent of its angle is
// width · tanh ωt / r_apex. This adds the angles of the rise and the fall by their tangents.
LANES_INLINE Doubles swept_angle(Doubles apex, Doubles width, Doubles rise_sinh2,
                                 Doubles fall_sinh2) {
    Doubles rise = width * doubles_sqrt(rise_sinh2 / (1 + rise_sinh2));
    Doubles fall = width * doubles_sqrt(fall_sinh2 / (1 + fall_sinh2));
    return doubles_atan2(apex * (rise + fall), apex * apex - rise * fall);
}

LANES_INLINE void find_hyperbola(const LaunchLanes *launch, Hyperbola *path) {
    const Doubles zero = {0};
    bool is_upright = path->is_upright = all_are_upright(launch);
    Doubles start = launch->start;
    Doubles up = launch->up * path->unit_time;
    Doubles across = launch->across * path->unit_time;
    Doubles shortfall = launch->shortfall * path->unit_time;

    Doubles root_a = 0.5 * (is_upright ? doubles_abs(shortfall)
                                       : doubles_sqrt(shortfall * shortfall + across * across));
    Doubles root_b =
        0.5 *
        (is_upright ? start + up : doubles_sqrt((start + up) * (start + up) + across * across));
    Doubles c = 0.5 * (shortfall * (start + up) - across * across);
    path->cross = 2 * root_a * root_b;

    // The half axes multiply to r0 · across; take the larger one first.
    Doubles larger = doubles_sqrt(path->cross + doubles_abs(c));
    Doubles smaller = is_upright ? zero : doubles_select(larger > 0, start * across / larger, zero);
    path->apex = doubles_select(c > 0, larger, smaller);
    path->width = doubles_select(c > 0, smaller, larger);

    Doubles rise_root = doubles_select(up * start > 0, up * start / (root_a + root_b), zero);
    path->rise = rise_root * rise_root;
    path->drop = launch->height * (launch->radius + start);
    path->rise_sinh2 = path->rise / (2 * path->cross);
    path->fall_sinh2 =
        is_upright ? path->rise_sinh2 : (path->rise + path->drop) / (2 * path->cross);
}

LANES_INLINE Doubles impact_down(const LaunchLanes *launch, const Hyperbola *path) {
    if (path->is_upright) {
        return launch->up;
    }
    Doubles tilt = launch->across / launch->radius;
    return doubles_sqrt(launch->up * launch->up +
                        path->drop * (launch->gravity / launch->radius + tilt * tilt));
}

LANES_INLINE void follow_hyperbola(const LaunchLanes *launch, const Hyperbola *path,
                                   FlightLanes *flight) {
    const Doubles zero = {0};
    Doubles fall_phase = !path->is_upright && doubles_mask_bits(path->drop != 0)
                             ? doubles_log1p(growth_of(path->fall_sinh2))
                             : path->rise_phase;
    Doubles angle =
        doubles_select(launch->shortfall * path->unit_time < 0, doubles_splat(PI), zero);
    DoubleMask runs = launch->across * path->unit_time != 0;
    if (!path->is_upright && doubles_mask_bits(runs)) {
        angle = doubles_select(
            runs, swept_angle(path->apex, path->width, path->rise_sinh2, path->fall_sinh2), angle);
    }

    DoubleMask rises = launch->up * path->unit_time * launch->start > 0;
    DoubleMask hovers = path->cross == 0;
    Doubles forever = doubles_splat(INFINITY);
    Doubles climb = doubles_select(rises, path->rise / (launch->start + path->apex), zero);
    flight->apex_radius = path->apex;
    flight->apex_height = doubles_select(path->apex < 0.5 * launch->start,
                                         launch->radius - path->apex, launch->height + climb);
    flight->apex_time = doubles_select(
        rises, doubles_select(hovers, forever, path->rise_phase * path->unit_time), zero);
    flight->time =
        doubles_select(hovers, forever, (path->rise_phase + fall_phase) * path->unit_time);
    flight->landing_angle = angle;
    flight->impact_down = impact_down(launch, path);
    flight->solved = zero == 0;
}

// Neighbors in a sweep often share what depends on the world alone.
LANES_INLINE bool share_world(const LaunchLanes *a, const LaunchLanes *b) {
    return doubles_mask_bits((a->radius == b->radius) & (a->gravity == b->gravity)) == ALL_LANES;
}

// Each step waits for the last, so short loops let the processor overlap several vectors.
LANES_INLINE void linear_solve(const LaunchLanes *launches, size_t count, FlightLanes *flights) {
    Hyperbola paths[LINEAR_BLOCK];
    Doubles unit_time = {0};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || !share_world(&launches[i], &launches[i - 1])) {
            unit_time = doubles_sqrt(launches[i].radius / launches[i].gravity);
        }
        paths[i].unit_time = unit_time;
        find_hyperbola(&launches[i], &paths[i]);
    }
    for (size_t i = 0; i < count; i++) {
        paths[i].rise_phase = growth_of(paths[i].rise_sinh2);
    }
    for (size_t i = 0; i < count; i++) {
        paths[i].rise_phase = doubles_log1p(paths[i].rise_phase);
    }
    for (size_t i = 0; i < count; i++) {
        follow_hyperbola(&launches[i], &paths[i], &flights[i]);
    }
}
