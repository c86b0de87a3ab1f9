// Moves jumps in and out of vector lanes, for the kernels of exact.h.
#pragma once

#include "experiments/jump/exact/exact.h"
#include "numerics/lanes.h"

typedef struct {
    Doubles radius, gravity, exponent;
    Doubles start, height; // of the launch: its distance from the center, and from the ground
    Doubles up, across, center_speed, shortfall;
} LaunchLanes;

typedef struct {
    Doubles apex_radius, apex_height, apex_time, time, landing_angle, impact_down;
    DoubleMask solved;
} FlightLanes;

// Lanes past `count` repeat the last jump.
LANES_INLINE LaunchLanes launch_lanes_load(Jump *const *jumps, size_t count) {
    const Launch *launches[DOUBLE_LANES];
    for (size_t i = 0; i < DOUBLE_LANES; i++) {
        launches[i] = &jumps[i < count ? i : count - 1]->launch;
    }
    return (LaunchLanes){
        .radius = GATHER(launches, gravity.parameters->radius),
        .gravity = GATHER(launches, gravity.parameters->surface_gravity),
        .exponent = GATHER(launches, gravity.parameters->exponent),
        .start = GATHER(launches, level.radius),
        .height = GATHER(launches, level.height),
        .up = GATHER(launches, up),
        .across = GATHER(launches, across),
        .center_speed = GATHER(launches, center_speed),
        .shortfall = GATHER(launches, shortfall),
    };
}

LANES_INLINE Doubles impact_across(const LaunchLanes *launch) {
    return launch->across * (launch->start / launch->radius);
}

LANES_INLINE void flight_lanes_store(const LaunchLanes *launch, const FlightLanes *flight,
                                     Jump *const *jumps, size_t count) {
    Doubles across = impact_across(launch);
    for (size_t i = 0; i < DOUBLE_LANES && i < count; i++) {
        jumps[i]->solved = flight->solved[i] != 0;
        jumps[i]->exact = (Flight){.apex = {flight->apex_radius[i], flight->apex_height[i]},
                                   .apex_time = flight->apex_time[i],
                                   .time = flight->time[i],
                                   .landing_angle = flight->landing_angle[i],
                                   .impact_down = flight->impact_down[i],
                                   .impact_across = across[i]};
    }
}

LANES_INLINE void solve_in_lanes(Jump *const *jumps, size_t count,
                                 FlightLanes (*solve)(const LaunchLanes *launch)) {
    for (size_t first = 0; first < count; first += DOUBLE_LANES) {
        LaunchLanes launch = launch_lanes_load(jumps + first, count - first);
        FlightLanes flight = solve(&launch);
        flight_lanes_store(&launch, &flight, jumps + first, count - first);
    }
}
