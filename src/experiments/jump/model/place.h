// A place in the plane of the jump, for the methods that take steps. The origin is on the ground
// below the launch, x is along the run, and y points at the center. So for a vertical jump y is the
// article's height.
#pragma once

#include "experiments/jump/model/gravity.h"
#include "numerics/portable_math.h"

// R² − r², which is negative under the ground. In this form it does not cancel in a large world.
static inline double place_clearance(Vec2 place, double world_radius) {
    return place.y * (2 * world_radius - place.y) - place.x * place.x;
}

static inline Level place_level(Vec2 place, double world_radius) {
    double down = world_radius - place.y;
    double radius = sqrt(place.x * place.x + down * down);
    return (Level){radius, place_clearance(place, world_radius) / (world_radius + radius)};
}

// At the center, from the launch.
static inline double place_angle(Vec2 place, double world_radius) {
    return portable_atan2(place.x, world_radius - place.y);
}
