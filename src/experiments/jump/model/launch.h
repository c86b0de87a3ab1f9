// A jump's start, and what the conservation of energy and angular momentum says about it.
#pragma once

#include "experiments/jump/model/gravity.h"

typedef struct {
    Gravity gravity;
    Level level;
    double up, across;   // speeds toward the center and along the ground
    double center_speed; // the vertical speed that just reaches the center
    double shortfall;    // center_speed − up, which keeps its digits when the ratio is given
} Launch;

// With a target in place of a speed, `up` is left at 0. A run-up has yet to set `across`.
bool launch_set_up(Launch *launch, const JumpParameters *parameters, Arena *arena, Error *error);

static inline void launch_set_speed(Launch *launch, double up) {
    launch->up = up;
    launch->shortfall = launch->center_speed - up;
}

// The ground, or the outer surface if a shaft or stairs lead there.
Level launch_floor(const Launch *launch);

// The radial speed squared at `distance` outward from the launch; negative out of reach.
double launch_speed2_at(const Launch *launch, double distance);

// Where the motion along the radius turns or ends.
typedef struct {
    Level level;
    double distance; // from the launch
                     // The radial speed squared. It is 0 at a true turn, but not at the floor, at
                     // the center, or
    // where the path is too near the center to follow.
    double speed2;
} Turn;

Turn launch_inner_turn(const Launch *launch);
Turn launch_outer_turn(const Launch *launch);
