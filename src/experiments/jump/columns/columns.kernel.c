// From columns of parameters to columns of outputs. The arithmetic on either side of the solver is
// that of launch.c and report.c, in lanes; tests/cli/test_columns.py holds them to the same bits.
#include "experiments/jump/columns/columns.h"
#include "experiments/jump/exact/linear_lanes.h"
#include "experiments/jump/report/report.h"

enum { BLOCK_JUMPS = LINEAR_BLOCK * DOUBLE_LANES };

typedef struct {
    size_t first, count, vectors;
    LaunchLanes launches[LINEAR_BLOCK];
    FlightLanes flights[LINEAR_BLOCK];
} JumpBlock;

// Lanes past `count` repeat the last jump.
LANES_INLINE Doubles load_column(JumpColumn column, size_t first, size_t count) {
    if (!column.values) {
        return doubles_splat(column.shared);
    }
    if (first + DOUBLE_LANES <= count) {
        return doubles_load(column.values + first);
    }
    double padded[DOUBLE_LANES];
    for (size_t i = 0; i < DOUBLE_LANES; i++) {
        padded[i] = column.values[first + i < count ? first + i : count - 1];
    }
    return doubles_load(padded);
}

static void load_launches(JumpColumns jumps, JumpBlock *block) {
    Doubles from_ground = {0}; // the speed to the center
    for (size_t i = 0, vectors = block->vectors; i < vectors; i++) {
        LaunchLanes *launch = &block->launches[i];
        size_t first = block->first + i * DOUBLE_LANES;
        launch->radius = load_column(jumps.radius, first, jumps.count);
        launch->gravity = load_column(jumps.gravity, first, jumps.count);
        launch->height = load_column(jumps.height, first, jumps.count);
        launch->across = load_column(jumps.across, first, jumps.count);
        launch->start = launch->radius - launch->height;
        if (i == 0 || !share_world(launch, launch - 1)) {
            from_ground = doubles_sqrt(launch->gravity * launch->radius);
        }
        launch->center_speed = doubles_mask_bits(launch->height != 0)
                                   ? from_ground * (launch->start / launch->radius)
                                   : from_ground;
        Doubles given = load_column(jumps.launch, first, jumps.count);
        launch->up = jumps.is_by_ratio ? given * launch->center_speed : given;
        launch->shortfall =
            jumps.is_by_ratio ? (1 - given) * launch->center_speed : launch->center_speed - given;
    }
}

LANES_INLINE Doubles if_landed(const FlightLanes *flight, Doubles value) {
    return doubles_select(flight->time < INFINITY, value, doubles_splat(NAN));
}

LANES_INLINE Doubles impact_speed(const LaunchLanes *launch, const FlightLanes *flight) {
    if (all_are_upright(launch)) {
        return flight->impact_down;
    }
    Doubles across = impact_across(launch);
    return doubles_sqrt(flight->impact_down * flight->impact_down + across * across);
}

LANES_INLINE Doubles peak_turn_rate(const LaunchLanes *launch, const FlightLanes *flight) {
    Doubles momentum = launch->across * launch->start;
    Doubles vertical = doubles_select(launch->shortfall < 0, doubles_splat(INFINITY), (Doubles){0});
    return doubles_select(momentum > 0,
                          momentum / flight->apex_radius / flight->apex_radius * DEGREES_PER_RADIAN,
                          vertical);
}

LANES_INLINE Doubles real_output(size_t output, const LaunchLanes *launch,
                                 const FlightLanes *flight) {
    switch (output) {
    case JUMP_SPEED_TO_CENTER:
        return launch->center_speed;
    case JUMP_TAKEOFF_SPEED:
        return launch->up;
    case JUMP_APEX_HEIGHT:
    case JUMP_APEX_HEIGHT_EXACT:
        return flight->apex_height;
    case JUMP_APEX_TIME:
        return flight->apex_time;
    case JUMP_FLIGHT_TIME:
    case JUMP_FLIGHT_TIME_EXACT:
        return flight->time;
    case JUMP_LANDING_ANGLE:
        return if_landed(flight, flight->landing_angle * DEGREES_PER_RADIAN);
    case JUMP_IMPACT_SPEED:
        return if_landed(flight, impact_speed(launch, flight));
    case JUMP_IMPACT_ANGLE:
        return if_landed(flight, doubles_atan2(impact_across(launch), flight->impact_down) *
                                     DEGREES_PER_RADIAN);
    case JUMP_LANDING_DISTANCE:
        return if_landed(flight, flight->landing_angle * launch->radius);
    case JUMP_PEAK_TURN_RATE:
        return peak_turn_rate(launch, flight);
    default: // the measures of a shaft, a run-up or stairs, which other points of the sweep have
        return doubles_splat(NAN);
    }
}

LANES_INLINE void store_reals(const JumpBlock *block, size_t output, double *column) {
    double padded[BLOCK_JUMPS];
    double *values = block->count == BLOCK_JUMPS ? column + block->first : padded;
    for (size_t i = 0, vectors = block->vectors; i < vectors; i++) {
        Doubles value = real_output(output, &block->launches[i], &block->flights[i]);
        // Any NaN becomes NAN itself, as run_columns promises.
        doubles_store(values + i * DOUBLE_LANES,
                      doubles_select(value <= INFINITY, value, doubles_splat(NAN)));
    }
    if (values == padded) {
        memcpy(column + block->first, padded, block->count * sizeof *padded);
    }
}

static void store_lands(const JumpBlock *block, int8_t *column) {
    for (size_t i = 0; i < block->count; i++) {
        column[block->first + i] =
            (int8_t)(block->flights[i / DOUBLE_LANES].time[i % DOUBLE_LANES] < INFINITY);
    }
}

bool KERNEL(jump_solve_columns)(const JumpColumns *jumps, void *const *outputs) {
    JumpBlock block;
    unsigned endless = 0;
    for (block.first = 0; block.first < jumps->count; block.first += BLOCK_JUMPS) {
        size_t left = jumps->count - block.first;
        block.count = left < BLOCK_JUMPS ? left : BLOCK_JUMPS;
        block.vectors = (block.count + DOUBLE_LANES - 1) / DOUBLE_LANES;
        load_launches(*jumps, &block);
        linear_solve(block.launches, block.vectors, block.flights);
        for (size_t i = 0; i < block.vectors; i++) {
            endless |= doubles_mask_bits(block.flights[i].time == INFINITY);
        }
#pragma GCC unroll 64 // so that each output gets a loop of its own
        for (size_t output = 0; output < JUMP_OUTPUT_COUNT; output++) {
            if (outputs[output] && output == JUMP_LANDS) {
                store_lands(&block, outputs[output]);
            } else if (outputs[output]) {
                store_reals(&block, output, outputs[output]);
            }
        }
    }
    return endless == 0;
}
