// A world that may spin, hold air and change, as seen by those who turn with it.
#pragma once

#include "experiments/jump/model/gravity.h"
#include "numerics/portable_math.h"

// In rad/s.
static inline double habitat_spin(const JumpParameters *world) {
    return world->rotation_rate * RADIANS_PER_DEGREE;
}

// The scale of weights, in m/s²: surface_gravity, and what the spin adds on the ground.
static inline double habitat_nominal_weight(const JumpParameters *world) {
    return world->surface_gravity + habitat_spin(world) * habitat_spin(world) * world->radius;
}

// √(R/g0): the time in which the article's law changes a jump by a factor of e.
static inline double habitat_unit_time(const JumpParameters *world) {
    return sqrt(world->radius / habitat_nominal_weight(world));
}

// Gravity alone. With none, this is 0 even where the law is infinite.
static inline double habitat_field(const Gravity *gravity, Level level) {
    return gravity->parameters->surface_gravity > 0 ? gravity_strength(gravity, level) : 0;
}

// The weight of a unit mass that moves along the ground at `across`, in the world as it is at the
// start. It is positive away from the center.
double habitat_weight(const Gravity *gravity, Level level, double across);

// k in a deceleration of k v², in 1/m; 0 without air.
double habitat_drag(const JumpParameters *world);

typedef struct {
    double least_radius, most_radius;
} HabitatExtremes;

// Over the whole of the change.
HabitatExtremes habitat_extremes(const JumpParameters *world);

// It points into itself, so it must stay where it was set up.
typedef struct {
    JumpParameters unit_world; // with a surface gravity of 1
    Gravity unit_gravity;
    double spin, drag;
    WorldKeyframe start, ramp_end;
    const WorldKeyframe *keyframes; // after the start
    size_t keyframe_count;
} Habitat;

bool habitat_set_up(Habitat *habitat, const JumpParameters *world, Arena *arena, Error *error);

typedef struct {
    double radius, gravity;
    double growth;      // of the radius, in m/s
    double rise;        // of the ground since the start, in m; it keeps its digits in a large world
    double valid_until; // when the rates next change; inf if never
} HabitatState;

// At the time of a keyframe, the rates are those that follow it.
HabitatState habitat_state(const Habitat *habitat, double time);

// The world after its last change.
WorldKeyframe habitat_last(const Habitat *habitat);

// Places are in the axes of place.h, for the world as it starts. Heights are over the ground as it
// then is.
Level habitat_level(const Habitat *habitat, const HabitatState *state, Vec2 place);

// What a body at rest there feels: gravity, and the centrifugal acceleration.
double habitat_gravity(const Habitat *habitat, const HabitatState *state, Level level);

Vec2 habitat_acceleration(const Habitat *habitat, double time, Vec2 place, Vec2 velocity);
